//! Loading packs, refusing bad ones, and drafting one from a library.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use hazmut::api::{Catalog, Constant, Method};
use tempfile::TempDir;

use crate::support::mutants::folder_of;
use crate::support::tools;

const RADIO: &str = "hazmut-signatures 1
class com.acme.Radio : java.lang.Object
  static int MODE_LOW = 0
  static int MODE_HIGH = 1
  static java.lang.String MODE_NAME = \"mode\"
  static java.lang.String ACTION_ON = \"on\"
  static java.lang.String ACTION_OFF = \"off\"
  static com.acme.Radio KITCHEN
  static com.acme.Radio GARAGE
  int band
  int level
  float[] spectrum
  int getChannel()
  int getGain()
  java.lang.String getName()
  int hashCode()
  void setMode(int)
  void setName(java.lang.String)
  void shutDown() throws java.io.IOException, java.lang.IllegalStateException
class com.acme.CarRadio : com.acme.Radio
  void shutDown()
";

const HEAD: &str = "format: 1\nname: radio\nsignatures: radio.sig\n";

fn load(pack: &str) -> Result<Catalog, String> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("radio.sig"), RADIO).unwrap();
    fs::write(folder.path().join("radio.yaml"), pack).unwrap();
    Catalog::load(&[folder.path().to_owned()]).map_err(|error| format!("{error:#}"))
}

fn method<'a>(catalog: &'a Catalog, class: &str, name: &str) -> &'a Method {
    catalog.classes[class].methods.iter().find(|method| method.name == name).unwrap()
}

#[test]
fn a_projects_pack_gives_roles_that_subtypes_inherit() {
    let catalog = load(&format!(
        "{HEAD}vocabulary: {{classes: {{tuner: Receives.}}}}
classes: {{tuner: Radio}}
methods:
  release: Radio.shutDown
  query: [get*|has*, not getName]
confused: Radio.getChannel|getGain"
    ))
    .unwrap();
    assert!(catalog.packs.iter().any(|pack| pack.name == "radio"));
    assert_eq!(catalog.classes["com.acme.CarRadio"].roles, ["tuner"]);
    assert_eq!(method(&catalog, "com.acme.CarRadio", "shutDown").roles, ["release"]);
    let radio = |name| method(&catalog, "com.acme.Radio", name);
    assert_eq!(radio("getGain").roles, ["query"]);
    assert_eq!(radio("getGain").confused_with, ["getChannel"]);
    assert!(radio("getName").roles.is_empty());
    assert_eq!(radio("hashCode").roles, ["identity"]);
    let checked: Vec<_> = radio("shutDown").throws.iter().map(|name| name.as_str()).collect();
    assert_eq!(checked, ["java.io.IOException"]);
}

#[test]
fn instance_fields_take_roles_readings_and_replacements() {
    let catalog = load(&format!(
        "{HEAD}fields: {{query: Radio.band|level}}
confused: Radio.level|band
quantities: [{{unit: dbm, fields: Radio.level|spectrum}}]"
    ))
    .unwrap();
    let fields = &catalog.classes["com.acme.Radio"].fields;
    let field = |name| fields.iter().find(|field| field.name == name).unwrap();
    assert_eq!(field("level").roles, ["query"]);
    assert_eq!(field("level").confused_with, ["band"]);
    assert_eq!(field("spectrum").reading.as_ref().unwrap().unit, "dbm");
    assert_eq!(field("band").reading, None);
}

#[test]
fn a_family_keeps_its_order_and_takes_fields_without_a_constant_value() {
    let catalog = load(&format!(
        "{HEAD}families:
  - {{role: outcome, members: MODE_HIGH|MODE_* -> int}}
  - {{role: option, members: GARAGE|KITCHEN}}"
    ))
    .unwrap();
    let own = catalog.families.iter().filter(|family| family.api == "radio");
    let members = own.flat_map(|family| &family.members).map(|member| member.field.as_str());
    assert_eq!(Vec::from_iter(members), ["MODE_HIGH", "MODE_LOW", "GARAGE", "KITCHEN"]);
}

#[test]
fn a_projects_pack_amends_or_replaces_a_built_in_one() {
    let adapter = "android.bluetooth.BluetoothAdapter";
    let amended =
        load(&format!("format: 1\nname: ours\nmethods: {{release: not {adapter}.disable}}"))
            .unwrap();
    assert!(method(&amended, adapter, "disable").roles.is_empty());
    assert!(!amended.packs.iter().any(|pack| pack.name == "ours"));

    let replaced = load("format: 1\nname: bluetooth\nsignatures: radio.sig").unwrap();
    assert!(!replaced.classes.contains_key(adapter));
}

#[test]
fn a_projects_class_wins_over_a_built_in_one() {
    let signatures = "hazmut-signatures 1\nclass com.juul.kable.Peripheral\n  void hangUp()";
    let pack = "format: 1\nname: ours\nsignatures: ours.sig\nmethods: {release: hangUp}";
    let folder = folder_of([("ours.sig", signatures), ("ours.yaml", pack)]);
    let packs = [folder.path().to_owned()];
    for catalog in [Catalog::load(&packs).unwrap(), Catalog::load_core(&packs).unwrap()] {
        let peripheral = &catalog.classes["com.juul.kable.Peripheral"];
        assert_eq!(peripheral.api.as_deref(), Some("ours"));
        assert_eq!(peripheral.methods[0].roles, ["release"]);
        let scanner = &catalog.classes["com.juul.kable.Scanner"];
        assert_eq!(scanner.api.as_deref(), Some("kable"));
    }
}

#[test]
fn a_pack_saved_on_windows_loads_alike() {
    let pack =
        format!("\u{feff}{HEAD}methods:\n  release:\n    - Radio.shutDown\n").replace('\n', "\r\n");
    assert_eq!(method(&load(&pack).unwrap(), "com.acme.Radio", "shutDown").roles, ["release"]);
}

#[test]
fn a_bad_pack_is_refused_with_its_line_and_the_nearest_name() {
    let faults = [
        (
            "methods:\n  relase:\n    - Radio.shutDown",
            5,
            "unknown method role `relase`; did you mean `release`?",
        ),
        (
            "classes:\n  callback:\n    - Radio\n    - Raido",
            7,
            "unknown type `Raido`; did you mean `Radio`?",
        ),
        ("classes:\n  callback: Intent", 5, "write `android.content.Intent`"),
        (
            "methods:\n  release: [Radio.shutdown]",
            5,
            "unknown method `shutdown`; did you mean `shutDown`?",
        ),
        ("methods:\n  start: Radio.setMode(long)", 5, "no `setMode` has the types"),
        ("methods:\n  start: [Radio.setMode(int, int)]", 5, "put a pattern with a comma in quotes"),
        ("methods:\n  query: Radio|CarRadio.getGain", 5, "nothing that com.acme.CarRadio declares"),
        (
            "confused:\n  - Radio.getChannel|getName",
            5,
            "the return type int; did you mean `getGain`?",
        ),
        ("confused:\n  - Radio.getChannel", 5, "two or more members"),
        ("confused:\n  - Radio.ACTION_ON|ACTION_OFF", 5, "ACTION_ON is in no family"),
        ("families:\n  - role: actoin\n    members: ACTION_*", 5, "did you mean `action`?"),
        ("families:\n  - role: action\n    members: ACTION_OF", 6, "did you mean `ACTION_OFF`?"),
        (
            "families:\n  - role: status\n    members: MODE_*",
            6,
            "MODE_NAME is java.lang.String, so it cannot replace",
        ),
        (
            "families:\n  - role: action\n    members: ACTION_*\n    parameters: Radio.setMode",
            7,
            "is int, but the family's members are java.lang.String",
        ),
        ("quantities:\n  - unit: metres", 5, "did you mean `meters`?"),
        ("quantities:\n  - {unit: dbm, min: 3, max: 2}", 5, "no greater than `max`"),
        ("quantities:\n  - {unit: dbm, parameters: Radio.setName}", 5, "which is no number"),
        ("quantities:\n  - {unit: dbm, readings: Radio.getName}", 5, "which is no number"),
        ("quantities:\n  - {unit: dbm, fields: Radio.GARAGE}", 5, "which is no number"),
        ("confused:\n  - Radio.level|spectrum", 5, "an instance field of the type int"),
        ("method: {}", 4, "did you mean `methods`?"),
    ];
    for (body, line, cause) in faults {
        let message = load(&format!("{HEAD}{body}\n")).unwrap_err();
        assert!(
            message.contains(&format!("radio.yaml:{line}:")) && message.contains(cause),
            "{body}\nwas refused with: {message}"
        );
    }
}

#[test]
fn a_pack_with_a_bad_head_is_refused() {
    for (pack, cause) in [
        ("format: 2\nname: radio", "radio.yaml:1: this hazmut reads packs of format 1, not 2"),
        ("format: 1\nname: a,b", "radio.yaml:2: a pack's name"),
        ("format: 1\nname: radio\nsignatures: lost.sig", "radio.yaml:3: cannot read"),
        (
            "format: 1\nname: radio\nsignatures: [radio.sig, radio.sig]",
            "com.acme.Radio is already in the pack `radio`",
        ),
    ] {
        let message = load(pack).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn commands_that_return_a_boolean_and_factories_are_no_queries() {
    let catalog = Catalog::load(&[]).unwrap();
    let is_query =
        |class, name| method(&catalog, class, name).roles.iter().any(|role| role == "query");
    assert!(is_query("android.bluetooth.BluetoothAdapter", "isEnabled"));
    for (class, name) in [
        ("android.bluetooth.BluetoothAdapter", "startDiscovery"),
        ("android.bluetooth.BluetoothAdapter", "getProfileProxy"),
        ("android.bluetooth.BluetoothAdapter", "getDefaultAdapter"),
        ("android.bluetooth.BluetoothGatt", "writeCharacteristic"),
        ("android.hardware.SensorManager", "getRotationMatrix"),
        ("android.location.LocationManager", "getCurrentLocation"),
        ("android.nfc.tech.Ndef", "get"),
        ("org.altbeacon.beacon.BeaconManager", "getInstanceForApplication"),
    ] {
        assert!(!is_query(class, name), "{class}.{name}");
    }
}

fn draft(folder: &Path, arguments: &[&str]) -> Output {
    let mut hazmut = Command::new(env!("CARGO_BIN_EXE_hazmut"));
    hazmut.current_dir(folder).args(["pack", "draft"]).args(arguments).output().unwrap()
}

#[test]
fn a_draft_holds_the_public_face_of_a_jar_and_never_overwrites_a_review() {
    let folder = TempDir::new().unwrap();
    let at = |name| folder.path().join(name);
    let source = "package com.acme;
        abstract class Base<B> implements java.io.Closeable { public void close() {} }
        public class Radio<T> extends Base<T> {
            public static final String ACTION_ON = \"on\\n\", ACTION_OFF = \"off\";
            public static final float GAIN = 0.1f;
            public interface Listener { void onTuned(int channel); }
            private static class Secret {}
            public static class Mangled$ {}
            public Mangled$ mangled;
            public class Dial { public Dial(long steps) {} }
            public <R> java.util.List<? extends R> scan(T from, R... to) throws java.io.IOException { return null; }
            public boolean isOn() { return new Object() {} == null; }
            public void setScanMillis(long millis) {}
            void internal() {}
        }";
    fs::write(at("Radio.java"), source).unwrap();
    let succeeds = |command: &mut Command| {
        assert!(command.current_dir(folder.path()).status().unwrap().success())
    };
    succeeds(tools::javac().args(["-d", "classes", "Radio.java"]));
    succeeds(tools::Tool::Jdk.command("jar").args([
        "cf",
        "acme-radio-1.2.jar",
        "-C",
        "classes",
        ".",
    ]));

    assert!(draft(folder.path(), &["acme-radio-1.2.jar"]).status.success());
    let signatures = fs::read_to_string(at("acme-radio.sig")).unwrap();
    assert_eq!(
        signatures.split_once("\n\n").unwrap().1,
        r#"class com.acme.Radio<T> : java.lang.Object, java.io.Closeable
  static java.lang.String ACTION_OFF = "off"
  static java.lang.String ACTION_ON = "on\n"
  static float GAIN = 0.1
  ? mangled
  <init>()
  boolean isOn()
  <R> java.util.List<R> scan(T, R...) throws java.io.IOException
  void setScanMillis(long)
  void close()

class com.acme.Radio.Dial : java.lang.Object
  <init>(long)

interface com.acme.Radio.Listener : java.lang.Object
  abstract void onTuned(int)
"#
    );
    let catalog = Catalog::load(&[at("acme-radio.yaml")]).unwrap();
    let radio = |name| method(&catalog, "com.acme.Radio", name);
    assert_eq!(catalog.classes["com.acme.Radio.Listener"].roles, ["listener"]);
    assert_eq!(radio("close").roles, ["release"]);
    assert_eq!(radio("isOn").roles, ["query"]);
    assert_eq!(radio("setScanMillis").parameters[0].quantity.as_ref().unwrap().unit, "millis");
    let actions = catalog.families.iter().find(|family| family.api == "acme-radio").unwrap();
    assert_eq!(actions.members[1].value, Constant::Text("on\n".into()));

    fs::copy(at("acme-radio-1.2.jar"), at("classes.jar")).unwrap();
    succeeds(tools::Tool::Jdk.command("jar").args(["cf", "wrapped.aar", "classes.jar"]));
    assert!(draft(folder.path(), &["wrapped.aar"]).status.success());
    let wrapped = fs::read_to_string(at("wrapped.sig")).unwrap();
    assert!(wrapped.lines().skip(2).eq(signatures.lines().skip(2)));

    let refusal = |arguments: &[&str]| {
        let output = draft(folder.path(), arguments);
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    fs::write(at("acme-radio.yaml"), "reviewed").unwrap();
    assert!(refusal(&["acme-radio-1.2.jar"]).contains("--signatures-only"));
    assert!(draft(folder.path(), &["acme-radio-1.2.jar", "--signatures-only"]).status.success());
    assert_eq!(fs::read_to_string(at("acme-radio.yaml")).unwrap(), "reviewed");

    fs::write(at("own.sig"), RADIO).unwrap();
    assert!(refusal(&["acme-radio-1.2.jar", "--name", "own"]).contains("no earlier draft's"));
    assert_eq!(fs::read_to_string(at("own.sig")).unwrap(), RADIO);
    assert!(refusal(&["Radio.java"]).contains("cannot read Radio.java as a jar or aar"));
    assert!(
        refusal(&["acme-radio-1.2.jar", "--include", "org.*"])
            .contains("no public class matches `org.*`")
    );
}
