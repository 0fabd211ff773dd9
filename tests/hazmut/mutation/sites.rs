//! Sites are found by resolved type, across files and languages, and never by name.

use super::{analyse, replacements};

const READS_FIX: &str = "class Reader { double north(Location fix) { return fix.getLatitude(); } }";

#[test]
fn a_class_of_the_same_package_hides_a_wildcard_import_but_not_a_single_one() {
    let own = (
        "src/main/java/app/Location.java",
        "package app; class Location { double getLatitude() { return 0; } }",
    );
    let reader = |import: &str| format!("package app; import {import}; {READS_FIX}");
    let found = |import: &str| {
        replacements(&analyse(&[own, ("src/main/java/app/Reader.java", &reader(import))]))
    };
    assert_eq!(found("android.location.*"), [""; 0]);
    assert_eq!(found("android.location.Location"), ["RCTDGM fix.getLongitude()"]);
}

#[test]
fn an_unknown_class_with_a_device_class_s_name_gives_no_mutant() {
    let reader = format!("import android.location.*; import com.maps.Location; {READS_FIX}");
    assert_eq!(replacements(&analyse(&[("src/main/java/Reader.java", &reader)])), [""; 0]);
}

#[test]
fn tests_and_generated_code_are_not_mutated() {
    let reader = format!("import android.location.Location; {READS_FIX}");
    let paths = [
        "src/main/java/Reader.java",
        "src/test/java/Reader.java",
        "src/androidTest/java/Reader.java",
        "build/generated/Reader.java",
    ];
    let mut files = paths.map(|path| (path, reader.as_str())).to_vec();
    files.push(("build.gradle", "plugins { id 'java' }"));
    let mutated: Vec<_> =
        analyse(&files).mutants.iter().map(|mutant| mutant.source.path.to_string()).collect();
    assert_eq!(mutated, [paths[0]]);
}

#[test]
fn each_language_sees_the_other_s_declarations() {
    let analysis = analyse(&[
        ("src/main/java/app/Store.java", "package app; public class Store { public android.location.Location getLast() { return null; } }"),
        (
            "src/main/java/app/Sky.kt",
            "package app
            import android.location.Location
            object Sky { val fixes = mutableListOf<Location>() }
            class Tower { companion object { fun nearest(store: Store) = store.last } }
            fun newest() = Sky.fixes.last()
            fun Store.height() = last.altitude
            ",
        ),
        (
            "src/main/java/app/User.java",
            "package app; class User { Object use(Store s) {
                return Sky.INSTANCE.getFixes().get(0).getSpeed() + Tower.Companion.nearest(s).getTime() + SkyKt.newest().getLatitude();
            } }",
        ),
    ]);
    let expected = [
        "RCTDGM last.latitude",
        "RCTDGM Sky.INSTANCE.getFixes().get(0).getBearing()",
        "RCTDGM Tower.Companion.nearest(s).getElapsedRealtimeNanos()",
        "RCTDGM SkyKt.newest().getLongitude()",
    ];
    assert_eq!(replacements(&analysis), expected);
}

#[test]
fn a_service_lookup_is_typed_in_an_activity_of_an_unknown_library() {
    let analysis = analyse(&[(
        "src/main/kotlin/Main.kt",
        "import android.bluetooth.BluetoothManager
        class Main : com.vendor.BaseActivity() {
            fun cast() = (getSystemService(BLUETOOTH_SERVICE) as BluetoothManager).adapter.name
            fun literal() = getSystemService(BluetoothManager::class.java).adapter.name
            fun generic() = requireContext().getSystemService<BluetoothManager>()?.adapter?.name
        }
        ",
    )]);
    assert_eq!(
        analysis.mutants.iter().map(|mutant| mutant.line()).collect::<Vec<_>>(),
        [3, 4, 5, 5]
    );
}

#[test]
fn a_lookup_that_names_no_class_takes_the_type_of_the_other_branch() {
    let found = |otherwise: &str| {
        let reader = format!(
            "fun north(intent: android.content.Intent, isNew: Boolean): Double? {{
                return (if (isNew) {{
                    intent.getParcelableExtra(KEY, android.location.Location::class.java)!!
                }} else {{
                    {otherwise} ?: return null
                }}).getLatitude()
            }}"
        );
        replacements(&analyse(&[("src/main/java/Reader.kt", &reader)])).len()
    };
    assert_eq!(found("intent.getParcelableExtra(KEY)"), 1);
    assert_eq!(found("somethingUnknown()"), 0);
}

#[test]
fn a_class_s_name_is_no_property_of_the_receiver() {
    let code = "enum class WriteType { QUICK }
        fun android.bluetooth.BluetoothGattCharacteristic.quick() = WriteType.QUICK
        fun android.bluetooth.BluetoothGattCharacteristic.usual() = writeType";
    let analysis = analyse(&[("src/main/java/Types.kt", code)]);
    let lines = analysis.mutants.iter().map(|mutant| mutant.line());
    assert_eq!(Vec::from_iter(lines), [3]);
}

#[test]
fn a_receiver_that_an_unknown_function_may_have_replaced_gives_no_mutant() {
    let analysis = analyse(&[(
        "src/main/kotlin/Main.kt",
        "import android.bluetooth.BluetoothGatt
        fun BluetoothGatt.finish() {
            com.vendor.dialog { close() }
            repeat(2) { disconnect() }
        }
        ",
    )]);
    assert_eq!(
        analysis.mutants.iter().map(|mutant| &mutant.description).collect::<Vec<_>>(),
        ["disconnect is never called"]
    );
}

#[test]
fn a_replacement_exists_at_the_module_s_min_sdk() {
    let source = "class A { float f(android.location.Location fix) { return fix.getAccuracy(); } }";
    let at = |level: u32| {
        replacements(&analyse(&[
            ("hazmut.yaml", &format!("min_sdk: {level}")),
            ("src/main/java/A.java", source),
        ]))
    };
    assert_eq!(at(25), ["RCTDGM fix.getSpeed()"]);
    assert_eq!(at(26), ["RCTDGM fix.getVerticalAccuracyMeters()"]);
}

#[test]
fn a_value_that_only_reaches_a_log_is_reported_as_skipped() {
    let source = "class A { void f(android.location.Location fix) {\nandroid.util.Log.d(\"a\", \"at \" + fix.getTime()); } }";
    let analysis = analyse(&[("src/main/java/A.java", source)]);
    assert_eq!(replacements(&analysis), [""; 0]);
    let skipped: Vec<_> =
        analysis.skipped.iter().map(|skipped| (skipped.line, skipped.reason.as_str())).collect();
    assert_eq!(skipped, [(2, "RCTDGM: the value only reaches a log call")]);
}

#[test]
fn numbers_stay_in_the_api_s_range_and_in_their_type_s() {
    let source = "import android.bluetooth.*; class A { void f(BluetoothGatt gatt, BluetoothServerSocket server) throws Exception {
        boolean asked = gatt.requestMtu(300) && gatt.requestMtu(23);
        Object socket = server.accept(2_000_000_000);
    } }";
    let expected =
        ["DDM true", "DVO 517", "DVO 150", "DDM true", "DVO 46", "DVO 2147483647", "DVO 200000000"];
    assert_eq!(replacements(&analyse(&[("src/main/java/A.java", source)])), expected);
}

#[test]
fn cyclic_declarations_end_as_unknown() {
    let analysis = analyse(&[
        (
            "src/main/java/A.java",
            "class A extends B { Object f() { return missing.getTime(); } } class B extends A {}",
        ),
        (
            "src/main/java/C.kt",
            "typealias T = T\nval a = b\nval b = a\nconst val X = X\nfun f(t: T) = f(t).time + a.time + X\n",
        ),
    ]);
    assert_eq!(replacements(&analysis), [""; 0]);
}

#[test]
fn an_unknown_constant_is_not_replaced_by_its_namesake() {
    let source = "class A { void f(android.location.LocationManager manager) {
        manager.getLastKnownLocation(Unknown.PASSIVE_PROVIDER); } }";
    let filter = hazmut::analysis::Filter {
        operators: vec!["RLPDR".into()],
        exhaustive: true,
        ..Default::default()
    };
    let found =
        replacements(&super::try_analyse(&[("A.java", source.as_bytes())], &filter).unwrap());
    assert!(!found.is_empty() && !found.concat().contains("PASSIVE"), "{found:?}");
}

#[test]
fn the_last_call_in_a_library_s_unit_lambda_can_be_left_out() {
    let source = "fun watch(gatt: android.bluetooth.BluetoothGatt) =
        androidx.lifecycle.LifecycleEventObserver { _, _ -> gatt.connect() }";
    assert_eq!(replacements(&analyse(&[("src/main/java/A.kt", source)])), ["DDM Unit"]);
}

#[test]
fn a_library_s_own_source_is_not_its_user() {
    let file = |code: &str| format!("package no.nordicsemi.android.support.v18.scanner; {code}");
    let reads = "int f(ScanResult seen) { return seen.getRssi(); }";
    let analysis = analyse(&[
        ("src/main/java/Base.java", &file("class BluetoothLeScannerCompat {}")),
        (
            "src/main/java/Oreo.java",
            &file(&format!("class Oreo extends BluetoothLeScannerCompat {{ {reads} }}")),
        ),
        ("src/main/java/User.java", &file(&format!("class User {{ {reads} }}"))),
    ]);
    let files = analysis.mutants.iter().map(|mutant| mutant.source.path.name());
    assert_eq!(Vec::from_iter(files), ["User.java"]);
}
