//! An island as Java or Kotlin source. Statements are written in what the two have in common.

use std::collections::{BTreeMap, BTreeSet};

use super::grammar::{Class, Effect, Function, Habit, Island, Mark, Step, Test, Value};

/// What each check has seen, by its number.
pub type Values = BTreeMap<usize, BTreeSet<String>>;

const STORE_IMPORTS: &str =
    "import java.nio.file.*; import java.util.*; import java.util.concurrent.*;";

struct Renderer<'a> {
    island: &'a Island,
    values: Option<&'a Values>,
}

/// Each with its path. Without `values`, each check records what it sees.
pub fn files(island: &Island, values: Option<&Values>) -> Vec<(String, String)> {
    let (renderer, name) = (Renderer { island, values }, island.name());
    let file = |set: &str, class: &str, text: String| {
        let path =
            renderer.say(format!("java/{name}/{class}.java"), format!("kotlin/{name}/{class}.kt"));
        (format!("src/{set}/{path}"), format!("package {name};\n{}\n", text.replace("NAME", &name)))
    };
    let mut files = vec![
        file("main", "App", renderer.app()),
        file("main", "Store", renderer.store()),
        (
            format!("src/main/java/{name}/plugin/Plugin.java"),
            format!("package {name}.plugin;\npublic interface Plugin {{}}\n"),
        ),
        (
            format!("src/main/java/{name}/plugin/Map.java"),
            format!(
                "package {name}.plugin;\npublic class Map implements Plugin {{ {} }}\n",
                island.plugin
            ),
        ),
        (
            format!("src/main/resources/META-INF/services/{name}.plugin.Plugin"),
            format!("{name}.plugin.Map\n"),
        ),
    ];
    files.extend(
        island
            .data
            .iter()
            .enumerate()
            .map(|(place, number)| (format!("data/{name}/notice-{place}.txt"), number.to_string())),
    );
    for (place, class) in island.classes.iter().enumerate() {
        let name = format!("C{place}Test");
        files.push(file("test", &name, renderer.class(class, &name)));
    }
    files
}

impl Renderer<'_> {
    fn say<T>(&self, java: T, kotlin: T) -> T {
        if self.island.is_kotlin { kotlin } else { java }
    }

    fn store(&self) -> String {
        let store = self.island.store;
        let bus = if store.get.contains("EventBus") {
            "import org.greenrobot.eventbus.EventBus;"
        } else {
            ""
        };
        self.say(
            format!(
                "{STORE_IMPORTS} {bus}\npublic class Store {{\n{}
                public static double get() throws Exception {{ {} }}
                public static void put(double value) throws Exception {{ {} }}
                public static void clear() throws Exception {{ {} }}\n}}",
                store.fields, store.get, store.put, store.clear
            ),
            format!(
                "object Store {{\n{}\nfun get(): Double {{ {} }}\nfun put(value: Double) {{ {} }}\nfun clear() {{ {} }}\n}}",
                store.fields, store.get, store.put, store.clear
            ),
        )
    }

    fn app(&self) -> String {
        let functions = self
            .island
            .functions
            .iter()
            .enumerate()
            .map(|(number, function)| self.function(number, function));
        let head = self.say("public class App", "object App");
        format!("import android.location.Location;\n{head} {{\n{}}}", String::from_iter(functions))
    }

    fn function(&self, number: usize, function: &Function) -> String {
        let reading = format!("fix.getLatitude() + {}", function.offset);
        let offset = format!("{}.0", function.offset + 1);
        let body = match function.effect {
            Effect::None | Effect::IsInitialiser => format!("return {reading};"),
            Effect::Stores | Effect::InitialiserStores => {
                format!("Store.put({reading}); return 1.0;")
            }
            Effect::StoresIfAccurate => {
                format!("if (fix.hasAccuracy()) {{ Store.put({offset}); }}\nreturn 1.0;")
            }
            Effect::StoresIfVague => {
                format!("if (!fix.hasAccuracy()) {{ Store.put(3.0); }}\nreturn {offset};")
            }
            Effect::StoresIfFar => {
                format!("if ({reading} > 1.5) {{ Store.put(2.0); }}\nreturn 1.0;")
            }
            Effect::Accumulates => format!("Store.put(Store.get() + {reading}); return 1.0;"),
            Effect::ReadsOnlyOnceStored => {
                format!("if (Store.get() > 0) {{ return {reading}; }}\nreturn 1.0;")
            }
            Effect::Caches => {
                format!("if (Store.get() == 0.0) {{ Store.put({reading}); }}\nreturn Store.get();")
            }
        };
        let runs_once =
            matches!(function.effect, Effect::IsInitialiser | Effect::InitialiserStores);
        let inner = format!("read{number}({}Location())", self.say("new ", ""));
        let holder = self.say(
            format!("static class Once{number} {{ static final double VALUE; static {{ try {{ VALUE = {inner}; }} catch (Exception e) {{ throw new Error(e); }} }} }}"),
            format!("object Once{number} {{ val VALUE = {inner} }}"),
        );
        let (holder, value) = if runs_once {
            (holder, format!("Once{number}.VALUE"))
        } else {
            (String::new(), inner)
        };
        self.say(
            format!("{holder}\npublic static double f{number}() throws Exception {{ return {value}; }}\nstatic double read{number}(Location fix) throws Exception {{\n{body}\n}}\n"),
            format!("{holder}\nfun f{number}(): Double {{ return {value} }}\nfun read{number}(fix: Location): Double {{\n{body}\n}}\n"),
        )
    }

    fn steps(&self, steps: &[Step]) -> String {
        let step = |step: &Step| match *step {
            Step::Call(function) => format!("App.f{function}();\n"),
            Step::Keep(function) => format!("kept = App.f{function}();\n"),
            Step::Put(value) => format!("Store.put({value}.0);\n"),
            Step::Clear => "Store.clear();\n".to_owned(),
            Step::Check(number, value) => self.check(number, value),
        };
        steps.iter().map(step).collect()
    }

    fn check(&self, number: usize, value: Value) -> String {
        let value = match value {
            Value::Of(function) => format!("App.f{function}()"),
            Value::Stored => "Store.get()".to_owned(),
            Value::IsStored => "Math.signum(Store.get())".to_owned(),
            Value::Kept => "kept".to_owned(),
            Value::Data => "support.Outside.sum(\"data/NAME\")".to_owned(),
            Value::Plugins => format!(
                "support.Outside.members(NAME.plugin.Plugin{})",
                self.say(".class", "::class.java")
            ),
        };
        match self.values {
            None => format!("support.Check.record({number}, {value});\n"),
            Some(values) => {
                let seen =
                    values.get(&number).into_iter().flatten().map(|seen| format!(", {seen}"));
                format!("support.Check.among({value}{});\n", String::from_iter(seen))
            }
        }
    }

    fn method(&self, annotations: &str, name: &str, parameter: &str, body: &str) -> String {
        self.say(
            format!(
                "{annotations} public void {name}({}) throws Exception {{\n{body}}}\n",
                parameter.replace(": Double", "").replace("given", "Double given")
            ),
            format!("{annotations} fun {name}({parameter}) {{\n{body}}}\n"),
        )
    }

    /// `returns` is a type that both languages have.
    fn static_method(&self, annotation: &str, returns: &str, body: &str) -> String {
        self.say(
            format!("{annotation} public static {returns} given() throws Exception {{ {body} }}\n"),
            format!("companion object {{ var fixture = 0.0; @JvmStatic {annotation} fun given(): {} {{ {body} }} }}\n", returns.replace("void", "Unit").replace("java.util.", "")),
        )
    }

    fn class(&self, class: &Class, name: &str) -> String {
        use Habit::*;
        let (habit, source) = (class.habit, format!("App.f{}()", class.source));
        if habit == Kotest {
            return self.spec(class, name);
        }
        let literal = |name: &str| format!("{name}{}", self.say(".class", "::class"));
        let cases = format!("return java.util.Arrays.asList({source}, 1.0);");
        let (import, before, after, ignore) = match habit {
            JUnit4 | JUnit4SetUp | JUnit4Parameterized | JUnit4Suite => {
                ("org.junit.*", "@Before", "@After", "@Ignore")
            }
            TestNg | TestNgProvider => {
                ("org.testng.annotations.*", "@BeforeMethod", "@AfterMethod", "@Ignore")
            }
            _ => ("org.junit.jupiter.api.*", "@BeforeEach", "@AfterEach", "@Disabled"),
        };
        let set_up = |annotation| {
            self.say("static double fixture;\n", "").to_owned()
                + &self.static_method(annotation, "void", &format!("fixture = {source};"))
        };
        let (annotation, members, start) = match habit {
            JUnit4SetUp => (String::new(), set_up("@BeforeClass"), "kept = fixture;\n"),
            JupiterSetUp => (String::new(), set_up("@BeforeAll"), "kept = fixture;\n"),
            JUnit4Parameterized => (
                format!(
                    "@org.junit.runner.RunWith({})",
                    literal("org.junit.runners.Parameterized")
                ),
                self.static_method(
                    "@org.junit.runners.Parameterized.Parameters(name = \"{0}\")",
                    "java.util.List<Double>",
                    &cases,
                ) + "@org.junit.runners.Parameterized.Parameter "
                    + self.say("public Double given;\n", "@JvmField var given: Double = 0.0\n"),
                "kept = given;\n",
            ),
            JupiterParameterized => {
                (String::new(), self.static_method("", "java.util.List<Double>", &cases), "")
            }
            JupiterOneInstance | JupiterNested => {
                (format!("@{name}.Scenario"), self.scenario(), "")
            }
            JupiterExtension => (
                format!(
                    "@org.junit.jupiter.api.extension.ExtendWith({})",
                    literal(&format!("{name}.Home"))
                ),
                self.extension(&source),
                "",
            ),
            TestNgProvider => {
                let provider = self.say(
                    format!("@DataProvider public Object[][] given() throws Exception {{ return new Object[][] {{{{{source}}}, {{1.0}}}}; }}\n"),
                    format!("@DataProvider fun given(): Array<Array<Any>> = arrayOf(arrayOf({source}), arrayOf(1.0))\n"),
                );
                (String::new(), provider, "")
            }
            _ => (String::new(), String::new(), ""),
        };
        let mut tests: Vec<_> =
            class.tests.iter().map(|test| self.test(habit, test, ignore)).collect();
        if habit == JupiterNested {
            let inner = String::from_iter(tests.split_off(1));
            tests.push(format!(
                "@Nested {} Inner {{\n{inner}}}\n",
                self.say("class", "inner class")
            ));
        }
        let body = format!(
            "{}{members}{}{}{}",
            self.say("double kept;\n", "var kept = 0.0\n"),
            self.method(before, "before", "", &(start.to_owned() + &self.steps(&class.before))),
            self.method(after, "after", "", &self.steps(&class.after)),
            tests.concat()
        );
        let (public, off) = (self.say("public ", ""), if class.is_disabled { ignore } else { "" });
        if habit != JUnit4Suite {
            let composed = if class.tests.iter().any(|test| test.mark == Mark::Composed)
                && import.contains("jupiter")
            {
                self.composed()
            } else {
                ""
            };
            return format!(
                "import {import};\n{off} {annotation} {public}class {name} {{\n{body}{composed}}}"
            );
        }
        format!(
            "import {import};\n@org.junit.runner.RunWith({}) @org.junit.runners.Suite.SuiteClasses({})\n{public}class {name} {{\n{}{off} {}class Member {{\n{body}}}\n}}",
            literal("org.junit.runners.Suite"),
            literal(&format!("{name}.Member")),
            self.static_method("@BeforeClass", "void", &format!("Store.put({source});")),
            self.say("public static ", ""),
        )
    }

    fn scenario(&self) -> String {
        let declaration = self.say("@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Scenario {}", "annotation class Scenario");
        format!("@TestInstance(TestInstance.Lifecycle.PER_CLASS) {declaration}\n")
    }

    fn composed(&self) -> &'static str {
        self.say("@Test @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Case {}\n", "@Test annotation class Case\n")
    }

    /// It keeps one value for all classes of its island.
    fn extension(&self, source: &str) -> String {
        let api = "org.junit.jupiter.api.extension";
        let store = format!("context.getRoot().getStore({api}.ExtensionContext.Namespace.GLOBAL)");
        self.say(
            format!(
                "static class Home implements {api}.ParameterResolver {{
                public boolean supportsParameter({api}.ParameterContext parameter, {api}.ExtensionContext context) {{ return true; }}
                public Object resolveParameter({api}.ParameterContext parameter, {api}.ExtensionContext context) {{
                    return {store}.getOrComputeIfAbsent(\"NAME\", key -> {{ try {{ return {source}; }} catch (Exception e) {{ throw new Error(e); }} }});
                }}\n}}\n"
            ),
            format!(
                "class Home : {api}.ParameterResolver {{
                override fun supportsParameter(parameter: {api}.ParameterContext, context: {api}.ExtensionContext) = true
                override fun resolveParameter(parameter: {api}.ParameterContext, context: {api}.ExtensionContext): Any {{
                    return {store}.getOrComputeIfAbsent(\"NAME\", {{ {source} }})
                }}\n}}\n"
            ),
        )
    }

    fn test(&self, habit: Habit, test: &Test, ignore: &str) -> String {
        use Habit::*;
        let (is_junit4, is_testng) = (
            matches!(habit, JUnit4 | JUnit4SetUp | JUnit4Parameterized | JUnit4Suite),
            matches!(habit, TestNg | TestNgProvider),
        );
        let mut options =
            Vec::from_iter((habit == TestNgProvider).then_some("dataProvider = \"given\""));
        options.extend(
            (test.mark == Mark::Slow)
                .then_some(self.say("groups = \"support.Slow\"", "groups = [\"support.Slow\"]")),
        );
        let marker = match habit {
            _ if is_testng => format!("@Test({})", options.join(", ")),
            _ if is_junit4 => "@Test".to_owned(),
            JupiterParameterized => format!(
                "@org.junit.jupiter.params.ParameterizedTest(name = \"test{} {{0}}\") @org.junit.jupiter.params.provider.MethodSource(\"given\")",
                test.number
            ),
            _ if test.mark == Mark::Composed => "@Case".to_owned(),
            _ => "@Test".to_owned(),
        };
        let mark = match test.mark {
            Mark::Slow if is_junit4 => format!(
                "@org.junit.experimental.categories.Category(support.Slow{})",
                self.say(".class", "::class")
            ),
            Mark::Slow if !is_testng => "@Tag(\"support.Slow\")".to_owned(),
            Mark::Ignored => ignore.to_owned(),
            _ => String::new(),
        };
        let takes_value = matches!(habit, JupiterExtension | JupiterParameterized | TestNgProvider);
        let mut body = if takes_value { "kept = given;\n" } else { "" }.to_owned();
        if let Mark::Assumes(function) = test.mark {
            body += &match habit {
                _ if is_testng => format!(
                    "if (App.f{function}() < 1.5) {{ throw {}org.testng.SkipException(\"\"); }}\n",
                    self.say("new ", "")
                ),
                _ if is_junit4 => format!("Assume.assumeTrue(App.f{function}() > 1.5);\n"),
                _ => format!("Assumptions.assumeTrue(App.f{function}() > 1.5);\n"),
            };
        }
        self.method(
            &format!("{marker} {mark}"),
            &format!("test{}", test.number),
            if takes_value { "given: Double" } else { "" },
            &(body + &self.body(test)),
        )
    }

    fn body(&self, test: &Test) -> String {
        self.steps(&test.steps)
            + if test.mark == Mark::Fails { "support.Check.among(0.0);\n" } else { "" }
    }

    fn spec(&self, class: &Class, name: &str) -> String {
        let test = |test: &Test| {
            let off = if test.mark == Mark::Ignored { "!" } else { "" };
            format!("\"{off}test{}\" {{\n{}}}\n", test.number, self.body(test))
        };
        format!(
            "class {name} : io.kotest.core.spec.style.StringSpec({{\nvar kept = 0.0\nbeforeTest {{ {} }}\nafterTest {{ {} }}\n{}}})",
            self.steps(&class.before),
            self.steps(&class.after),
            String::from_iter(class.tests.iter().map(test))
        )
    }
}
