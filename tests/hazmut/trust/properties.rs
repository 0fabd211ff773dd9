//! What holds for any program, tried on seeded random ones.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use hazmut::analysis::{Analysis, Filter};
use hazmut::project::Project;
use hazmut::source::SourceFile;
use hazmut::{emit, syntax};
use tempfile::TempDir;

use crate::support::cli::{column, hazmut, script};
use crate::support::mutants::folder_of;
use crate::support::on_deep_stack;

const SEEDS: std::ops::Range<u64> = 0..12;

/// In a template, `%S` stands for a statement, `%B` for a block, `%C` for a condition and `%N` for a
/// number. `~` is where a line may break.
struct Grammar {
    extension: &'static str,
    head: &'static str,
    method: &'static str,
    statements: &'static [&'static str],
    conditions: &'static [&'static str],
    numbers: &'static [&'static str],
    unrelated: &'static str,
}

const JAVA: Grammar = Grammar {
    extension: "java",
    head: "import android.bluetooth.*;\nimport android.content.*;\nimport android.location.*;\n\n\
           class Example {\n    BluetoothGatt gatt;\n    BluetoothAdapter adapter;\n    LocationManager manager;\n\
           Location fix;\n    LocationListener listener;\n    Context context;\n",
    method: "void NAME() %B",
    statements: &[
        "gatt.close();",
        "adapter~.cancelDiscovery();",
        "manager.removeUpdates(~listener);",
        "manager.requestLocationUpdates(LocationManager.GPS_PROVIDER, ~1000, 5f, ~place -> %B);",
        "fix = manager~.getLastKnownLocation(\"network\");",
        "gatt.setCharacteristicNotification(null, ~%C);",
        "context.sendBroadcast(new Intent(~BluetoothDevice.ACTION_FOUND));",
        "use(\"é\" + ~%N);",
        "if (%C) ~%S",
        "if (%C) %B else ~%S",
        "while (%C) %B",
        "try %B finally %B",
        "switch (mode) { case 1: ~%S break; default: ~%S }",
        "gatt = device.connectGatt(context, false, new BluetoothGattCallback() {\n\
         @Override public void onServicesDiscovered(BluetoothGatt found, int status) %B\n});",
    ],
    conditions: &["adapter.isEnabled()", "!fix~.hasAccuracy()", "%N > 3", "%C && ~%C", "(%C)"],
    numbers: &["fix.getAccuracy()", "fix~.getLatitude()", "%N - ~%N", "(%C ? %N : ~%N)", "-(%N)"],
    unrelated: "count++;",
};

const KOTLIN: Grammar = Grammar {
    extension: "kt",
    head: "import android.bluetooth.*\nimport android.content.*\nimport android.location.*\n\n\
           class Example(var gatt: BluetoothGatt?, val adapter: BluetoothAdapter, val manager: LocationManager,\n\
           var fix: Location, val listener: LocationListener, val context: Context) {\n",
    method: "fun NAME() %B",
    statements: &[
        "gatt?.close()",
        "adapter~.cancelDiscovery()",
        "manager.removeUpdates(~listener)",
        "manager.requestLocationUpdates(LocationManager.GPS_PROVIDER, ~1000, 5f) %B",
        "fix = manager~.getLastKnownLocation(\"network\") ?: return",
        "gatt!!.setCharacteristicNotification(null, ~%C)",
        "context.sendBroadcast(Intent(~BluetoothDevice.ACTION_FOUND))",
        "use(\"é ${fix.time}\", ~%N)",
        "if (%C) ~%S",
        "if (%C) %B else %B",
        "while (%C) %B",
        "try %B finally %B",
        "when (mode) {\n1 -> %S\nelse -> %B\n}",
        "gatt?.apply {\ndisconnect()\n%S\n}",
        "use(object : BluetoothGattCallback() {\n\
         override fun onServicesDiscovered(found: BluetoothGatt, status: Int) %B\n})",
    ],
    conditions: &["adapter.isEnabled", "!fix~.hasAccuracy()", "%N > 3", "%C && ~%C", "(%C)"],
    numbers: &["fix.accuracy", "fix~.latitude", "%N - ~%N", "(if (%C) %N else %N)", "-(%N)"],
    unrelated: "count++",
};

impl Grammar {
    /// The deeper, the likelier are the first few choices, which hold no others.
    fn expand(&self, template: &str, depth: u32, rng: &mut Rng) -> String {
        let mut parts = template.split('%');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let is_deep = rng.u32(..4) < depth;
            let mut among = |all: &[&'static str], plain: usize| {
                all[rng.usize(..if is_deep { plain } else { all.len() })]
            };
            let choice = match &part[..1] {
                "S" => among(self.statements, 3),
                "C" => among(self.conditions, 2),
                "N" => among(self.numbers, 2),
                _ => among(&["{\n%S\n}", "{\n%S\n%S\n}"], 1),
            };
            text += &self.expand(choice, depth + u32::from(&part[..1] != "B"), rng);
            text += &part[1..];
        }
        text
    }

    fn methods(&self, seed: u64) -> Vec<String> {
        let mut rng = Rng::with_seed(seed);
        let method = |at| self.expand(&self.method.replace("NAME", &format!("m{at}")), 0, &mut rng);
        (0..3).map(method).collect()
    }

    /// The methods in a file with line breaks, comments and line ends as `rng` has them.
    fn save(&self, package: u64, methods: &[String], rng: &mut Rng) -> (String, Vec<u8>) {
        let text = format!("package p{package};\n{}{}\n}}", self.head, methods.join("\n"));
        let line_ends = rng.choice([["\n"; 2], ["\r\n"; 2], ["\n", "\r\n"]]).unwrap();
        let mut bytes = if rng.bool() { "\u{feff}".into() } else { Vec::new() };
        for byte in text.bytes() {
            let (remark, breaks): (&[u8], bool) = match (byte, rng.u8(..8)) {
                (b'~' | b'\n', 0) => (b" // caf\xe9", true),
                (b'~', 1) => (b"/* } */", false),
                (b'~', 2) | (b'\n', _) => (b"", true),
                (b'~', _) => (b"", false),
                _ => (&[byte], false),
            };
            bytes.extend(remark);
            if breaks {
                bytes.extend(rng.choice(line_ends).unwrap().bytes());
                bytes.extend(rng.choice(["", "\t", "    "]).unwrap().bytes());
            }
        }
        if rng.bool() {
            bytes.extend(line_ends[0].bytes());
        }
        (format!("src/main/java/p{package}/Ex ample.{}", self.extension), bytes)
    }
}

/// A file for each seed. `edit` changes its methods, and `layout` decides how it is saved.
fn project(
    grammar: &Grammar,
    seeds: std::ops::Range<u64>,
    layout: u64,
    edit: impl Fn(&mut Vec<String>, &mut Rng),
) -> TempDir {
    let mut rng = Rng::with_seed(layout);
    folder_of(seeds.map(|seed| {
        let mut methods = grammar.methods(seed);
        edit(&mut methods, &mut rng);
        grammar.save(seed, &methods, &mut rng)
    }))
}

fn analyse(project: &TempDir, exhaustive: bool) -> Analysis {
    let filter = Filter { exhaustive, ..Filter::default() };
    let analysis =
        on_deep_stack(|| Analysis::of(Project::discover(project.path())?, &filter)).unwrap();
    assert!(analysis.skipped.iter().all(|own| own.reason.starts_with("NDID: Kotlin")));
    assert!(analysis.mutants.len() > 100);
    analysis
}

#[test]
fn every_mutant_parses_alone_and_with_all_the_others() {
    for grammar in [&JAVA, &KOTLIN] {
        let analysis = analyse(&project(grammar, SEEDS, 1, |_, _| {}), true);
        for of_file in analysis.mutants.chunk_by(|a, b| a.source.path == b.source.path) {
            let source = &of_file[0].source;
            let switched = crate::support::mutants::switched(source, of_file, &[]);
            for bytes in of_file.iter().map(emit::mutated_source).chain([switched.bytes]) {
                let mutated = SourceFile::new(source.path.clone(), source.language, bytes);
                let damage = syntax::parse(&mutated).damage;
                let spoilt: Vec<_> =
                    damage.iter().map(|damage| mutated.text(damage.span)).collect();
                assert_eq!(spoilt, [""; 0], "{}", source.path);
            }
        }
    }
}

#[test]
fn each_patch_and_its_tree_agree() {
    for grammar in [&JAVA, &KOTLIN] {
        let project = project(grammar, SEEDS.start..SEEDS.end / 2, 2, |_, _| {});
        hazmut(project.path(), "generate").text();
        // Undoing the patch in the tree must give back the user's file.
        let undo = r#"set -e; for home in hazmut-out/mutants/*; do
            git apply --reverse --whitespace=nowarn --directory "$home/tree" "$home/mutant.patch"; done"#;
        let listing = hazmut(project.path(), "list --format json").json();
        let mutants: Vec<_> = column(&listing["mutants"], "id")
            .into_iter()
            .zip(column(&listing["mutants"], "file"))
            .collect();
        let count_originals = || {
            let read = |path: String| fs::read(project.path().join(path)).unwrap();
            let is_original = |(id, file): &&(String, String)| {
                read(format!("hazmut-out/mutants/{id}/tree/{file}")) == read(file.clone())
            };
            mutants.iter().filter(is_original).count()
        };
        assert_eq!(count_originals(), 0);
        script(project.path(), "", undo).text();
        assert!(mutants.len() > 50 && count_originals() == mutants.len());
    }
}

#[test]
fn ids_survive_reformatting_reordering_and_new_code() {
    for grammar in [&JAVA, &KOTLIN] {
        let named = |project| -> BTreeSet<_> {
            let mutants = analyse(&project, false).mutants;
            // The description of a moved call ends in a line number, and quoted code keeps its spaces.
            let what = |text: &str| {
                text.split(" line ").next().unwrap().rsplit('`').next().unwrap().to_owned()
            };
            mutants.into_iter().map(|mutant| (mutant.id, what(&mutant.description))).collect()
        };
        let before = named(project(grammar, SEEDS, 3, |_, _| {}));
        let after = named(project(grammar, SEEDS, 4, |methods, rng| {
            for method in methods.iter_mut() {
                *method = method.replacen("{\n", &format!("{{\n{}\n", grammar.unrelated), 1);
            }
            methods.push(methods[0].replacen("m0", "twin", 1));
            rng.shuffle(methods);
        }));
        let lost: Vec<_> = before.difference(&after).collect();
        assert!(lost.is_empty(), "{lost:?}");
        assert!(after.len() > before.len());
    }
}
