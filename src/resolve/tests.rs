//! Snippets in which `«expression»type«»` marks an expression and the type that it must have.

use std::sync::LazyLock;

use regex::Regex;

use super::{File, Program, Resolver};
use crate::api::Catalog;
use crate::source::{Language, RelativePath, SourceFile, Span};

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::load(&[]).unwrap());

/// The file without its marks, and the type that each marked span must have.
fn unmark(name: &str, marked: &str) -> (File, Vec<(Span, String)>) {
    let mark = Regex::new("«(.*?)»(.*?)«»").unwrap();
    let (mut text, mut expected, mut read) = (String::new(), Vec::new(), 0);
    for found in mark.captures_iter(marked) {
        text += &marked[read..found.get_match().start()];
        let start = text.len() as u32;
        text += &found[1];
        expected.push((Span::new(start, text.len() as u32), found[2].to_owned()));
        read = found.get_match().end();
    }
    text += &marked[read..];
    let language = Language::of(name.as_ref()).unwrap();
    (File::parse(SourceFile::new(RelativePath::new(name), language, text.into())), expected)
}

/// Types are compared without their packages, and `?` is the unknown type.
#[track_caller]
fn check(files: &[(&str, &str)]) {
    let files: Vec<_> = files.iter().map(|(name, text)| unmark(name, text)).collect();
    assert!(files.iter().any(|(_, expected)| !expected.is_empty()), "nothing is marked");
    let program = Program::new(&CATALOG, files.iter().map(|(file, _)| file));
    let package = Regex::new(r"\b([a-z][a-z0-9]*\.)+").unwrap();
    let mut wrong = Vec::new();
    for (file, expected) in &files {
        assert_eq!(file.tree.damage, []);
        let resolver = Resolver::new(&program, file);
        for (span, expected) in expected {
            let node = file.tree.nodes().find(|&node| file.tree.span(node) == *span);
            let place = file.at(node.expect("a mark is around one expression"));
            let found = resolver.type_of(place).to_string();
            if package.replace_all(&found, "") != *expected {
                wrong.push(format!("{} is {found}, not {expected}", place.text()));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[track_caller]
fn java(members: &str) {
    let imports = "import android.location.*; import android.content.Context; import java.util.*;";
    check(&[("A.java", &format!("{imports}\nclass A {{\n{members}\n}}\n"))]);
}

#[track_caller]
fn kotlin(code: &str) {
    check(&[("A.kt", &format!("import android.location.*\n{code}\n"))]);
}

#[test]
fn the_nearest_declaration_of_a_name_wins() {
    java(
        "Location here;
        void field() { use(«here»Location«»); }
        void parameter(String here) { use(«here»String«», «this.here»Location«»); }
        void local() { use(«here»Location«»); { int here = 0; use(«here»int«»); } use(«here»Location«»); }",
    );
    kotlin(
        "class A(val here: Location) {
            fun property() = «here»Location«»
            fun local() { val here = 1L; use(«here»long«») }
        }",
    );
}

#[test]
fn arithmetic_is_promoted_as_the_language_does() {
    java(
        r#"void f(Location fix, int n) {
            use(«fix.getSpeed() * n»float«», «fix.getTime() + n»long«», «n / fix.getLatitude()»double«»);
            use(«n < 2»boolean«», «"at " + n»String«», «(short) n»short«»);
        }"#,
    );
}

#[test]
fn type_arguments_reach_results_through_supertypes_and_methods() {
    java(
        "class Track extends ArrayList<Location> {}
        <T> T first(List<T> all) { return all.get(0); }
        void f(Track track, Map<String, List<Location>> byName, Location[] some) {
            use(«track.get(0)»Location«», «first(track)»Location«», «some[0]»Location«»);
            use(«byName.get(null)»List<Location>«»);
            var kept = track.get(0);
            for (var each : track) use(«each»Location«», «kept»Location«»);
        }",
    );
}

#[test]
fn arguments_choose_the_overload() {
    java(
        r#"Location find(int number) { return null; }
        String find(String name) { return null; }
        long find(int first, int... rest) { return 0; }
        void f() { use(«find(1)»Location«», «find("a")»String«», «find(1, 2, 3)»long«»); }"#,
    );
}

#[test]
fn a_lambda_s_parameter_has_the_type_that_its_interface_gives() {
    java(
        r#"void f(LocationManager manager, List<Location> all) {
            LocationListener listener = fix -> use(«fix»Location«»);
            all.forEach(fix -> use(«fix»Location«»));
        }"#,
    );
    kotlin(
        "fun f(all: List<Location>) {
            all.forEach { use(«it»Location«») }
            use(«all.map { it.time }.first()»long«»)
        }",
    );
}

#[test]
fn kotlin_s_scope_functions_delegates_and_casts_keep_the_type() {
    kotlin(
        r#"val fix by lazy { Location("gps") }
        fun Location.twin() = this
        fun f(maybe: Location?, any: Any) {
            use(«fix»Location«», «fix.twin()»Location«», «maybe ?: fix»Location«», «maybe!!»Location«»)
            fix.apply { use(«latitude»double«») }
            maybe?.let { use(«it.speed»float«») }
            if (any is Location) use(«any.time»long«»)
        }"#,
    );
}

#[test]
fn what_is_not_declared_or_depends_on_itself_is_unknown() {
    java(
        "void f(Location fix) { use(«missing»?«», «fix.missing()»?«», «Maps.last().copy()»?«»); }",
    );
    kotlin("val a = b\nval b = a\nfun f() = «a»?«»");
}

#[test]
fn java_sees_a_kotlin_file_under_the_name_that_the_compiler_gives_it() {
    let last = "fun last(): android.location.Location = TODO()";
    check(&[
        ("named/Tools.kt", &format!("@file:JvmName(\"Fixes\")\npackage named\n{last}")),
        ("small/geo-tools.kt", &format!("package small\n{last}")),
        (
            "User.java",
            "class User { void f() {
                use(«named.Fixes.last()»Location«», «named.ToolsKt.last()»?«»);
                use(«small.Geo_toolsKt.last()»Location«»);
            } }",
        ),
    ]);
}

#[test]
fn var_in_a_record_pattern_has_the_type_of_its_component() {
    java(
        "record Moved(long at, Location fix) {}
        sealed interface Result<T> {}
        record Ok<V>(V value) implements Result<V> {}
        void f(Object any, Result<Location> result, Result<Ok<String>> nested) {
            if (any instanceof A.Moved(var at, final var fix)) use(«at»long«», «fix»Location«»);
            if (any instanceof Moved(_, var fix)) use(«fix»Location«»);
            if (any instanceof Ok(Moved(long _, var fix))) use(«fix»Location«»);
            if (any instanceof Ok(var unknown)) use(«unknown»?«»);
            if (result instanceof Ok<Location>(var fix)) use(«fix»Location«»);
            if (nested instanceof Ok(Ok(var text))) use(«text»String«»);
            switch (result) { case Ok(var fix) when «fix»Location«» != null -> use(«fix»Location«»); }
        }",
    );
}

#[test]
fn what_a_guard_proves_holds_in_its_branch() {
    java(
        "void f(Object a, Object b) {
            switch (a) {
                case String s when b instanceof Location at -> use(«at»Location«»);
                default -> use(«at»?«»);
            }
        }",
    );
    kotlin(
        "fun f(a: Any, b: Any) = when (a) {
            is String if b is Location -> «b.time»long«»
            else if a is Location -> «a.time»long«»
            else -> «b.time»?«»
        }",
    );
}

#[test]
fn a_compact_source_file_sees_its_own_members_and_the_base_module() {
    check(&[
        (
            "Main.java",
            "import android.location.Location;
            List<Location> all;
            Location last() { return «all.get(0)»Location«»; }
            void main() { use(«last()»Location«»); }",
        ),
        (
            "Other.java",
            "import module java.base;
            class Other { void f(List<String> some) { use(«some.get(0)»String«», «last()»?«»); } }",
        ),
    ]);
}

#[test]
fn a_context_parameter_is_a_variable_of_the_body_and_no_argument() {
    kotlin(
        "context(fix: Location, _: Any)
        fun north(scale: Int) = «fix.latitude»double«»
        context(fix: Location) val time get() = «fix.time»long«»
        fun f() = use(«north(2)»double«», «time»long«», «fix»?«»)",
    );
}

#[test]
fn destructuring_goes_by_name_in_round_brackets_with_val_and_otherwise_by_position() {
    kotlin(
        "data class Moved(val at: Long, val fix: Location)
        fun f(moved: Moved, all: List<Moved>) {
            (val fix, val time = at) = moved
            [val first, val second] = moved
            use(«fix»Location«», «time»long«», «first»long«», «second»Location«»)
            all.forEach { (val here = fix) -> use(«here»Location«») }
        }",
    );
}

#[test]
fn a_flow_s_element_passes_through_its_operators() {
    kotlin(
        "import kotlinx.coroutines.*
        import kotlinx.coroutines.flow.*
        suspend fun f(on: Flow<Boolean>, fixes: Flow<Location>, scope: CoroutineScope) {
            on.flatMapLatest { fixes }.debounce(50).onEach { use(«it»Location«») }.launchIn(scope)
            combine(on, fixes) { _, fix -> use(«fix»Location«») }
            fixes.runningReduce { old, new -> if («new»Location«».hasSpeed()) new else old }
            use(«fixes.map { it.time }.stateIn(scope, SharingStarted.Lazily, 0L).value»long«»)
            MutableStateFlow(emptyList<Location>()).update { «it»List<Location>«» }
            use(«scope.async { fixes.first() }.await()»Location«»)
        }",
    );
}

#[test]
fn a_builder_takes_its_type_from_what_it_is_given() {
    kotlin(
        "import kotlinx.coroutines.flow.*
        fun f(fix: Location) {
            use(«flow { emit(fix) }»Flow<Location>«», «buildList { add(fix) }»List<Location>«»)
            use(«callbackFlow { LocationListener { trySend(it) } }»Flow<Location>«»)
        }",
    );
}

#[test]
fn a_library_s_extension_needs_its_import_and_takes_any_alias() {
    kotlin("fun f(fixes: kotlinx.coroutines.flow.Flow<Location>) = «fixes.conflate()»?«»");
    kotlin(
        "import kotlinx.coroutines.flow.conflate as latest
        fun f(fixes: kotlinx.coroutines.flow.Flow<Location>) = «fixes.latest()»Flow<Location>«»",
    );
}

#[test]
fn an_imported_extension_types_its_lambda_on_an_unknown_receiver() {
    kotlin(
        "import kotlinx.coroutines.launch
        fun f() = vendorScope.launch { use(«this»CoroutineScope«») }",
    );
}

#[test]
fn state_holders_and_delegates_give_their_value() {
    kotlin(
        "import androidx.compose.runtime.*
        import androidx.compose.runtime.livedata.observeAsState
        import androidx.lifecycle.*
        import kotlin.properties.Delegates
        fun f(live: LiveData<Location>, flow: kotlinx.coroutines.flow.Flow<Location>, fix: Location) {
            val observed by live.observeAsState()
            val collected by flow.collectAsState(null)
            val kept by remember(fix) { mutableStateOf(fix) }
            var watched by Delegates.observable(fix) { _, _, new -> use(«new»Location«») }
            use(«observed»Location«», «collected»Location«», «kept»Location«», «watched»Location«»)
            live.map { it.time }.observeForever { use(«it»long«») }
            live.asFlow().collect { use(«it»Location«») }
        }",
    );
}

#[test]
fn injection_wrappers_give_what_they_hold() {
    java(
        "void f(javax.inject.Provider<Location> a, dagger.Lazy<Location> b, Optional<Location> c) {
            use(«a.get()»Location«», «b.get()»Location«», «c.orElseThrow()»Location«»);
        }",
    );
    kotlin(
        "import org.koin.core.component.*
        class A : KoinComponent {
            val manager by inject<LocationManager>()
            fun f() = use(«manager»LocationManager«», «get<Geocoder>()»Geocoder«»)
        }",
    );
}

#[test]
fn a_view_model_has_the_class_that_is_asked_for() {
    kotlin(
        "import androidx.activity.viewModels
        import androidx.hilt.navigation.compose.hiltViewModel
        class Model(val last: Location)
        class Main : com.vendor.BaseActivity() {
            val model by viewModels<Model>()
            fun f() = use(«model.last»Location«», «hiltViewModel<Model>().last»Location«»)
        }",
    );
}

#[test]
fn lombok_adds_getters_and_infers_variables() {
    let trip = "import android.location.Location; import lombok.*;
        @Data class Trip { private Location start; static class Leg { Location end; } }
        class Stop { @lombok.Getter(lazy = true) Location at; Location next; }
        class User { void f(Trip trip, Trip.Leg leg, Stop stop, java.util.List<Location> all) {
            use(«trip.getStart()»Location«», «stop.getAt()»Location«»);
            use(«leg.getEnd()»?«», «stop.getNext()»?«»);
            val first = all.get(0);
            for (val each : all) use(«each»Location«», «first»Location«»);
        } }";
    let other = "import com.vendor.Getter;
        class Other { @Getter android.location.Location at; Object f() { return «getAt()»?«»; } }";
    check(&[("Trip.java", trip), ("Other.java", other)]);
}

#[test]
fn collection_functions_keep_the_element() {
    java(
        "void f(List<Location> all) { use(«all.getFirst()»Location«», «all.reversed().getLast()»Location«»); }",
    );
    kotlin(
        "fun f(all: List<Location>, some: Array<Location>, byName: Map<String, Location>) {
            use(«all.asSequence().windowed(2).first().last()»Location«», «some.getOrNull(1)»Location«»)
            use(«all.sumOf { it.latitude }»double«», «all.map { it.time }.sum()»long«»)
            use(«byName.mapValues { it.value }.values.maxBy { it.time }»Location«»)
            for ((index, fix) in all.withIndex()) use(«index»int«», «fix»Location«»)
            all.onEach { use(«it»Location«») }.zip(all) { a, b -> use(«b»Location«») }
        }",
    );
}

#[test]
fn a_duration_is_built_and_read_through_its_companion() {
    kotlin(
        "import kotlin.time.Duration
        import kotlin.time.Duration.Companion.seconds
        fun f() = use(«5.seconds.inWholeMilliseconds»long«», «Duration.ZERO»Duration«»)",
    );
}

#[test]
fn an_observable_s_element_passes_through_its_operators() {
    java(
        "void f(com.polidea.rxandroidble2.RxBleDevice device, UUID id) {
            device.establishConnection(false)
                .flatMap(link -> «link»RxBleConnection«».setupNotification(id))
                .flatMap(values -> values)
                .subscribe(bytes -> use(«bytes»byte[]«»), error -> {});
        }",
    );
}

#[test]
fn a_method_reference_gives_its_method_s_result() {
    java(
        "Address near(Location fix) { return null; }
        void f(Optional<Location> last) {
            use(«last.map(Location::getProvider).get()»String«», «last.map(this::near).get()»Address«»);
        }",
    );
    kotlin(
        "class Stop(val at: Location)
        fun place(name: String) = Location(name)
        fun f(stops: List<Stop>, names: List<String>) {
            use(«stops.map(Stop::at).first()»Location«», «names.map(::place).first()»Location«»)
        }",
    );
}

#[test]
fn an_array_is_one_value_of_a_kotlin_vararg_unless_it_is_spread() {
    kotlin(
        "fun f(some: Array<Location>) {
            use(«listOf(some)»List<Location[]>«», «listOf(*some)»List<Location>«»)
            use(«arrayOf(some)»Location[][]«», «some.get(0)»Location«»)
        }",
    );
}

#[test]
fn a_function_with_a_class_s_name_is_found_by_its_full_name() {
    kotlin("fun f(id: String) = «com.juul.kable.Peripheral(id) {}.name»String«»");
}
