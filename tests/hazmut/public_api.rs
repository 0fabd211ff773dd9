//! No replacement is hidden API or newer than minSdk.
//!
//! The yardstick is Android Scents' signatures of the public SDK. The packs take these levels from
//! Gummy Bears instead, so a fault in the packs' data shows here.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::fs;

use hazmut::analysis::Filter;
use hazmut::api::{ApiLevel, Catalog, Class};
use hazmut::emit;
use hazmut::mutate::Rewrite;
use tempfile::TempDir;

use crate::support::mutants::{folder_of, in_repository, mutants_in};
use crate::support::tools;

const LEVELS: [(ApiLevel, &str); 4] =
    [(21, "5.0.1_r2"), (23, "6.0_r3"), (26, "8.0.0_r2"), (32, "12_r1")];

/// The first of `LEVELS` that has each `class` and each `class member`.
struct Sdk(HashMap<String, ApiLevel>);

impl Sdk {
    fn read() -> Self {
        let folder = TempDir::new().unwrap();
        for (level, version) in LEVELS {
            let file = tools::artifact(&format!(
                "net.sf.androidscents.signature:android-api-level-{level}:{version}:signature"
            ));
            fs::copy(file, folder.path().join(format!("{level}.signature"))).unwrap();
        }
        let output = tools::java()
            .args(["-XX:TieredStopAtLevel=1", "-cp"])
            .arg(tools::join(tools::with_dependencies(&["org.codehaus.mojo:animal-sniffer:1.24"])))
            .args([&in_repository("scripts/signatures/ApiLevels.java"), folder.path()])
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let mut levels = HashMap::new();
        for line in String::from_utf8(output.stdout).unwrap().lines() {
            let (level, name) = line.split_once(' ').unwrap();
            // The return type is left off, so that a method is known by its name and parameters.
            levels.insert(name.split(')').next().unwrap().to_owned(), level.parse().unwrap());
        }
        Self(levels)
    }

    fn has(&self, name: &str, level: ApiLevel) -> bool {
        self.0.get(name).is_some_and(|&since| since <= level)
    }
}

/// One use of a platform member, on a line of its own.
struct Use<'a> {
    class: &'a Class,
    code: String,
    /// For a method, its descriptor up to the closing bracket.
    parameters: String,
}

fn descriptor(ty: &hazmut::types::Type) -> String {
    use hazmut::types::{Primitive, Type};
    match ty {
        Type::Primitive(Primitive::Boolean) => "Z".to_owned(),
        Type::Primitive(Primitive::Long) => "J".to_owned(),
        Type::Primitive(other) => other.keyword()[..1].to_uppercase(),
        Type::Array(element) => format!("[{}", descriptor(element)),
        other => format!("L{};", other.class_name().unwrap().as_str().replace('.', "/")),
    }
}

/// Every query and every constant of a family, in the platform's classes.
fn uses(catalog: &Catalog) -> Vec<Use<'_>> {
    let mut uses = Vec::new();
    for class in
        catalog.classes.values().filter(|class| class.name.as_str().starts_with("android."))
    {
        for field in class.fields.iter().filter(|field| field.family.is_some()) {
            let code = format!("() {{ return {}.{}; }}", class.name, field.name);
            let code = if field.name.contains("ACTION") {
                code.replace("return ", "return new android.content.Intent(").replace(';', ");")
            } else {
                code
            };
            uses.push(Use { class, code, parameters: String::new() });
        }
        for method in
            class.methods.iter().filter(|method| method.roles.iter().any(|role| role == "query"))
        {
            let types = || method.parameters.iter().map(|parameter| &parameter.ty).enumerate();
            let declared: String = types().map(|(index, ty)| format!(", {ty} p{index}")).collect();
            let passed: Vec<_> = types().map(|(index, _)| format!("p{index}")).collect();
            uses.push(Use {
                class,
                code: format!(
                    "({} it{declared}) {{ return it.{}({}); }}",
                    class.name,
                    method.name,
                    passed.join(", ")
                ),
                parameters: format!(
                    "({}",
                    types().map(|(_, ty)| descriptor(ty)).collect::<String>()
                ),
            });
        }
    }
    uses
}

/// The members that mutants put in the place of `uses`, in an app with this minSdk.
fn replacements(uses: &[&Use], min_sdk: ApiLevel) -> BTreeSet<String> {
    let mut source = "class Uses {\n".to_owned();
    for (number, written) in uses.iter().enumerate() {
        writeln!(source, "Object use{number}{}", written.code).unwrap();
    }
    let folder = folder_of([
        ("src/Uses.java", source + "}\n"),
        ("hazmut.yaml", format!("min_sdk: {min_sdk}")),
    ]);
    // The default replacement is one of those that an exhaustive search gives.
    let filter = Filter {
        operators: ["RCTDGM", "RAIDD", "RLPDR", "RLRBPDR"].map(String::from).into(),
        exhaustive: true,
        ..Filter::default()
    };
    let mut members = BTreeSet::new();
    for mutant in mutants_in(folder.path(), &filter) {
        let original = uses[mutant.line() as usize - 2];
        let (replacement, class) = (emit::replacement(&mutant), &original.class.name);
        members.insert(match &mutant.rewrite {
            Rewrite::Rename { name, .. } => format!("{class} {name}{}", original.parameters),
            _ => {
                replacement.rsplit_once('.').map(|(class, name)| format!("{class} {name}")).unwrap()
            }
        });
    }
    members
}

#[test]
fn every_replacement_is_public_api_at_the_apps_min_sdk() {
    let (sdk, catalog) = (Sdk::read(), Catalog::load(&[]).unwrap());
    let uses = uses(&catalog);
    let missing = |members: &BTreeSet<String>, level| -> Vec<String> {
        members.iter().filter(|member| !sdk.has(member, level)).cloned().collect()
    };
    let mut members = BTreeSet::new();
    for (level, _) in LEVELS {
        // An app guards its use of a newer class, which then sets the level that its members need.
        let usable: Vec<_> =
            uses.iter().filter(|used| sdk.has(used.class.name.as_str(), level)).collect();
        members = replacements(&usable, level);
        assert!(members.len() > 150, "only {} replacements at level {level}", members.len());
        assert_eq!(missing(&members, level), [""; 0], "at level {level}");
    }

    let too_new = missing(&members, 21);
    assert!(
        too_new.contains(&"android.bluetooth.BluetoothDevice getAlias(".to_owned()),
        "the check cannot fail"
    );
    assert!(!sdk.has("android.bluetooth.BluetoothDevice getAliasName(", 32), "hidden API passes");
}
