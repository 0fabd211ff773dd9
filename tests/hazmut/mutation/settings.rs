//! What hazmut.yaml, rule files, filters and marks do to the mutants.

use hazmut::analysis::Filter;

use super::{analyse, replacements, try_analyse};

const SOURCE: (&str, &str) = (
    "src/main/java/A.java",
    "import android.bluetooth.*; import android.location.*;
    class A {
        boolean on(BluetoothAdapter adapter) { return adapter.isEnabled(); }
        double north(Location fix) { return fix.getLatitude(); }
        boolean near(BluetoothGatt gatt) { return gatt.requestMtu(100); }
    }",
);

fn configured(yaml: &str) -> Vec<String> {
    replacements(&analyse(&[SOURCE, ("hazmut.yaml", yaml)]))
}

fn refusal(files: &[(&str, &str)]) -> String {
    let files: Vec<_> =
        files.iter().chain([&SOURCE]).map(|(path, text)| (*path, text.as_bytes())).collect();
    format!("{:#}", try_analyse(&files, &Filter::default()).err().expect("a refusal"))
}

#[test]
fn a_project_overrides_each_kind_of_parameter() {
    assert_eq!(
        configured(""),
        ["SCDM true", "SCDM false", "RCTDGM fix.getLongitude()", "DDM true", "DVO 200", "DVO 50"]
    );
    let overridden = configured(
        "operators:
          scdm: {values: false}
          RCTDGM: {replacements: {Location.getLatitude: getAltitude}}
          DVO: {scales: {bytes: {step: 10}}}",
    );
    assert_eq!(
        overridden,
        ["SCDM false", "RCTDGM fix.getAltitude()", "DDM true", "DVO 110", "DVO 90"]
    );
    let narrowed = configured(
        "operators: {SCDM: {enabled: false}, RCTDGM: {exclude: Location}, DVO: {include: [BluetoothGatt.request*]}}",
    );
    assert_eq!(narrowed, ["DDM true", "DVO 200", "DVO 50"]);
}

#[test]
fn the_seed_decides_where_no_replacement_is_likelier() {
    let source = (
        "src/main/java/A.java",
        "class A { String f(android.location.Address address) { return address.getPhone(); } }",
    );
    let picked =
        |seed: u32| replacements(&analyse(&[source, ("hazmut.yaml", &format!("seed: {seed}"))]));
    assert_eq!(picked(1), picked(1));
    assert!((2..6).any(|seed| picked(seed) != picked(1)));
}

#[test]
fn filters_keep_ids_and_exhaustive_adds_the_other_replacements() {
    let filtered =
        |filter: Filter| try_analyse(&[(SOURCE.0, SOURCE.1.as_bytes())], &filter).unwrap();
    let located = filtered(Filter { apis: vec!["location".into()], ..Filter::default() });
    assert_eq!(
        located.mutants.iter().map(|mutant| &mutant.id).collect::<Vec<_>>(),
        [&analyse(&[SOURCE]).mutants[2].id]
    );
    let all = filtered(Filter {
        operators: vec!["rctdgm".into(), "RCPDM".into()],
        exhaustive: true,
        ..Filter::default()
    });
    assert_eq!(replacements(&all), ["RCTDGM fix.getLongitude()", "RCTDGM fix.getAltitude()"]);
    assert_eq!(all.mutants[0].id, located.mutants[0].id);
}

#[test]
fn a_bad_setting_is_refused_with_its_file_line_and_nearest_name() {
    for (yaml, expected) in [
        (
            "seed: 1\noperators:\n  SCMD: {enabled: false}",
            "hazmut.yaml:3: operators: unknown operator `SCMD`; did you mean `SCDM`?",
        ),
        (
            "operators:\n  DDM:\n    roles: [relase]",
            "hazmut.yaml:3: roles: unknown role `relase`; did you mean `release`?",
        ),
        (
            "operators:\n  DDM:\n    exclude: [BluetoothGatt.clse]",
            "hazmut.yaml:3: exclude: unknown class or member `BluetoothGatt.clse`; did you mean `BluetoothGatt.close`?",
        ),
        (
            "operators:\n  DDM:\n    values: [true]",
            "hazmut.yaml:3: `values` means nothing to an operator of kind `delete-call`",
        ),
        (
            "operators:\n  DVO:\n    scales: {milis: {step: 1}}",
            "hazmut.yaml:3: scales: unknown unit `milis`; did you mean `millis`?",
        ),
        (
            "operators:\n  RCTDGM:\n    replacements: {Location.getLatitude: getTime}",
            "hazmut.yaml:3: replacements: `getTime` is not of the type",
        ),
    ] {
        let message = refusal(&[("hazmut.yaml", yaml)]);
        assert!(message.contains(expected), "{message}");
    }
}

const OWN_RULE: &str = "format: 1\nacronym: MTU\nname: Mtu\ncategory: replacement\nsummary: s\nfault: f\nadvice: a\nkind: change-number\n";

#[test]
fn an_own_operator_takes_the_place_of_an_extended_one_of_its_name() {
    let rule =
        format!("{}parameters: {{scales: {{bytes: {{step: 1}}}}}}", OWN_RULE.replace("MTU", "UDE"));
    let analysis =
        analyse(&[SOURCE, ("hazmut.yaml", "rules: rules\nset: paper"), ("rules/mtu.yaml", &rule)]);
    assert_eq!(replacements(&analysis)[6..], ["UDE 101", "UDE 99"]);
}

#[test]
fn a_project_s_own_operator_needs_no_rust() {
    let rule = format!("{OWN_RULE}parameters: {{scales: {{bytes: {{step: 1}}}}}}");
    let analysis = analyse(&[SOURCE, ("hazmut.yaml", "rules: rules"), ("rules/mtu.yaml", &rule)]);
    assert_eq!(replacements(&analysis)[6..], ["MTU 101", "MTU 99"]);
}

#[test]
fn a_bad_rule_file_is_refused_by_name() {
    let refused = |rule: &str| refusal(&[("hazmut.yaml", "rules: mtu.yaml"), ("mtu.yaml", rule)]);
    assert!(
        refused(OWN_RULE)
            .ends_with("mtu.yaml: parameters: an operator of kind `change-number` needs `scales`")
    );
    assert!(
        refused(&OWN_RULE.replace("change-number", "chnage-number"))
            .contains("mtu.yaml:8:7: unknown value `chnage-number`; did you mean `change-number`?")
    );
    assert!(
        refused(&OWN_RULE.replace("MTU", "DVO").replace("change-number", "null-variable"))
            .contains("acronym: DVO is taken")
    );
}

#[test]
fn marks_move_mutants_out_with_their_reason_and_stale_ones_are_reported() {
    let source = SOURCE.1.replace("isEnabled(); }", "isEnabled(); } // hazmut ignore SCDM always on").replace(
        "boolean near",
        "// hazmut: ignore RCTDGM gone\n// hazmut: ignore DVO\n// hazmut: ignore ndid, dvo: any size will do\n@Deprecated\nboolean near",
    );
    let id = analyse(&[SOURCE]).mutants[2].id.clone();
    let analysis = analyse(&[
        (SOURCE.0, &source),
        ("hazmut.yaml", &format!("ignore:\n  {id}: on the equator\n  DDM-0123456789: old")),
    ]);
    assert_eq!(replacements(&analysis), ["DDM true"]);
    let reasons: Vec<_> = analysis.ignored.iter().map(|(_, reason)| reason).collect();
    assert_eq!(
        reasons,
        ["always on", "always on", "any size will do", "any size will do", "on the equator"]
    );
    let skipped: Vec<_> = analysis
        .skipped
        .iter()
        .map(|skipped| (skipped.line, skipped.reason.split(';').next().unwrap()))
        .collect();
    let expected = [
        (3, "the ignored id DDM-0123456789 matches no mutant"),
        (5, "this mark matches no mutant"),
        (6, "this mark has no effect: it gives no reason"),
    ];
    assert_eq!(skipped, expected);
}

#[test]
fn a_project_s_own_families_and_roles_stand_beside_built_in_ones_of_the_same_name() {
    let pack = "format: 1\nname: own\nvocabulary: {methods: {transfer: Ours.}}
methods: {transfer: android.bluetooth.BluetoothGatt.requestConnectionPriority}
families: [{role: priority, members: android.bluetooth.BluetoothGatt.CONNECTION_PRIORITY_HIGH|CONNECTION_PRIORITY_BALANCED}]";
    let rule = OWN_RULE.replace("change-number", "delete-call") + "parameters: {roles: transfer}";
    let source = "import android.bluetooth.BluetoothGatt; class A {
        void fast(BluetoothGatt gatt) { gatt.requestConnectionPriority(BluetoothGatt.CONNECTION_PRIORITY_HIGH); }
        void read(BluetoothGatt gatt, android.bluetooth.BluetoothGattDescriptor it) { gatt.readDescriptor(it); }
    }";
    let settings = ("hazmut.yaml", "packs: own.yaml\nrules: rule.yaml");
    let analysis =
        analyse(&[(SOURCE.0, source), settings, ("own.yaml", pack), ("rule.yaml", &rule)]);
    let operators = analysis.mutants.iter().map(|mutant| mutant.operator.as_str());
    assert_eq!(Vec::from_iter(operators), ["MTU", "RLRBPDR", "DDM", "NRDM"]);
}
