use super::*;
use crate::source::{Language, RelativePath, SourceFile};

impl SharedState {
    /// One test changes something, and another uses it.
    pub fn shared(changer: &TestId, user: &TestId, scope: StateScope) -> Self {
        let stores = BTreeSet::from([match scope {
            StateScope::Project => Store::Variable(0),
            StateScope::Libraries => Store::Library("Bus".into()),
            StateScope::Files => Store::Files,
        }]);
        let access = |changes| Access { changes, uses: stores.clone(), ..Access::default() };
        let changing = (changer.clone(), access(stores.clone()));
        Self {
            by_test: [(user.clone(), access(BTreeSet::new())), changing].into(),
            by_block: HashMap::new(),
        }
    }
}

fn with_code<T>(language: Language, text: &str, look: impl FnOnce(Code) -> T) -> T {
    let source = &SourceFile::new(RelativePath::default(), language, text.into());
    let tree = &crate::syntax::parse(source);
    assert_eq!(tree.damage, [], "{text}");
    look(Code { source, tree })
}

/// All that a file does, as if one test ran it.
fn changed(language: Language, text: &str) -> Vec<String> {
    with_code(language, text, |code| {
        let statics = variables::declared(&[code]);
        let mut accesses = variables::accesses(code, &statics);
        accesses.extend(outside::accesses(code, &outside::classes(&[code])));
        let mut all = Access::default();
        accesses.iter().for_each(|(_, access)| all.add(access));
        let name = |store: &Store| match store {
            Store::Variable(number) => statics[*number].variable.name.to_string(),
            Store::Library(name) => name.to_string(),
            Store::Files => "files".to_owned(),
        };
        all.changed().map(name).collect()
    })
}

fn changed_in_java(body: &str) -> Vec<String> {
    let text = format!(
        "import com.lib.Bus; import com.lib.ViewCompat; import java.io.File; import java.util.*;
        class Own {{
            static final int[] TABLE = {{1}};
            void run(int[] given, File file) {{ {body} }}
        }}"
    );
    changed(Language::Java, &text)
}

#[test]
fn only_variables_that_can_change_are_followed() {
    let text = "
        enum class Mode(val value: Int) { LOW(1) }
        object Radio {
            var isOn = false
            var level = 0
            val seen = mutableListOf<String>()
            val TAG = Radio::class.java.simpleName
            val USUAL = Mode.LOW
            val TABLE = intArrayOf(1)
            fun use() { isOn = true; print(level, seen, TAG, USUAL, TABLE[0]) }
        }
        class Scan { var isOver = false; fun end() { isOver = true } }";
    assert_eq!(changed(Language::Kotlin, text), ["isOn", "seen"]);
}

#[test]
fn a_table_of_constants_changes_if_it_is_filled_under_any_name() {
    for body in [
        "TABLE[0]++;",
        "int[] alias = TABLE; alias[0] = 2;",
        "run(TABLE, file); given[0] = 2;",
        "Arrays.fill(TABLE, 2);",
        "System.arraycopy(given, 0, TABLE, 0, 1);",
    ] {
        assert_eq!(changed_in_java(body), ["TABLE"], "{body}");
    }
    for body in [
        "given[0] = 2;",
        "int[] copy = new int[1]; copy[0] = TABLE[0];",
        "int[] copy = new int[1]; System.arraycopy(TABLE, 0, copy, 0, 1);",
    ] {
        assert_eq!(changed_in_java(body), [""; 0], "{body}");
    }
}

#[test]
fn a_library_changes_through_its_static_members() {
    for (body, library) in [
        ("System.setProperty(a, b);", "System"),
        ("Locale.setDefault(a);", "Locale"),
        ("Bus.getInstanceFor(a).listen(b);", "Bus"),
        ("Bus.LISTENERS.add(a);", "Bus"),
        ("Bus.isOn = true;", "Bus"),
        ("org.other.Hub.register(a);", "Hub"),
    ] {
        assert_eq!(changed_in_java(body), [library], "{body}");
    }
    for body in [
        "System.getProperty(a); System.setOut(a);",
        "Calendar.getInstance(); Collections.addAll(a, b);",
        "Bus.parse(Bus.isOn); ViewCompat.setElevation(a, 1);",
        "Own.setUp(); bus.register(a); android.provider.Settings.Secure.putInt(a, b, 1);",
    ] {
        assert_eq!(changed_in_java(body), [""; 0], "{body}");
    }
}

#[test]
fn files_change_by_being_written_or_deleted() {
    for body in ["new java.io.FileWriter(a);", "file.delete();", "Files.writeString(a, b);"] {
        assert_eq!(changed_in_java(body), ["files"], "{body}");
    }
    assert_eq!(changed_in_java("file.exists(); out.write(a);"), [""; 0]);
    let kotlin = |text| changed(Language::Kotlin, text);
    assert_eq!(kotlin("fun a() = File(b).writeText(c)"), ["files"]);
    assert_eq!(kotlin("fun a() = row.delete()"), [""; 0]);
}

#[test]
fn an_initialiser_that_calls_on_other_objects_does_more_than_build_a_value() {
    for (member, expected) in [
        ("static final A a = new A.Builder().set(HERE).build();", true),
        ("final A a = new A(HERE);", false),
        ("static final A a = A.open(HERE);", false),
        ("static final A a = new A(other.set(HERE));", false),
        ("static final A a = new A(last = HERE);", false),
        ("static final A a = new A(() -> HERE);", false),
        ("static A a() { return new A(HERE); }", false),
    ] {
        let text = format!("class Own {{ {member} }}");
        let at = text.find("HERE").unwrap() as u32;
        let found = with_code(Language::Java, &text, |code| only_builds_a_value(code, at));
        assert_eq!(found, expected, "{member}");
    }
}
