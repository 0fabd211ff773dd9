//! The extended operators mutate only code that is tied to a device, and noise is skipped with a reason.

use hazmut::analysis::{Analysis, Filter};
use hazmut::mutate::OperatorSet;

use super::{analyse, try_analyse};

const IMPORTS: &str = "package app
import android.bluetooth.*
import android.content.*
import android.location.*
import android.util.Log
";

fn kotlin(files: &[(&str, &str)]) -> Analysis {
    let with_imports = |(name, code): &(&str, &str)| {
        let imports = if code.starts_with("package") { "" } else { IMPORTS };
        (format!("src/main/kotlin/app/{name}.kt"), format!("{imports}{code}"))
    };
    let files: Vec<_> = files.iter().map(with_imports).collect();
    analyse(&Vec::from_iter(files.iter().map(|(path, code)| (path.as_str(), code.as_str()))))
}

/// Each mutant of an extended operator, as its acronym and description.
fn extended(analysis: &Analysis) -> Vec<String> {
    let is_extended = |acronym| {
        analysis
            .operators
            .iter()
            .any(|own| own.acronym == acronym && own.set == OperatorSet::Extended)
    };
    let mutants = analysis.mutants.iter().filter(|mutant| is_extended(mutant.operator.clone()));
    mutants.map(|mutant| format!("{} {}", mutant.operator, mutant.description)).collect()
}

fn reasons(analysis: &Analysis) -> Vec<&str> {
    analysis.skipped.iter().map(|skipped| skipped.reason.as_str()).collect()
}

#[test]
fn code_of_the_same_shape_beside_device_code_gets_no_mutant() {
    let analysis = kotlin(&[(
        "Store",
        r#"class Store(private val gatt: BluetoothGatt, private val file: java.io.Reader?) {
            private var isOpen = true
            fun drop() = gatt.disconnect()
            fun close(status: Int, bytes: ByteArray, context: Context): Int {
                if (!isOpen || status != 0) return bytes[1] * 1000
                if (context.checkSelfPermission("android.permission.CAMERA") != android.content.pm.PackageManager.PERMISSION_GRANTED) return 1
                try { synchronized(this) { file?.close() } } catch (e: Exception) { isOpen = false }
                return if (android.os.Build.VERSION.SDK_INT >= 31) 2 else 3
            }
        }"#,
    )]);
    assert_eq!(extended(&analysis), [""; 0]);
}

#[test]
fn a_device_call_is_followed_through_an_interface_into_a_file_with_no_device_import() {
    let link = "interface Link { fun drop() }
        class GattLink(private val gatt: BluetoothGatt) : Link { override fun drop() { gatt.disconnect() } }";
    let screen = "package app
        class Screen(private val link: Link) {
            fun leave() { println(1); link.drop() }
            fun fail() { try { link.drop() } catch (e: SecurityException) { println(2) } }
        }";
    assert_eq!(
        extended(&kotlin(&[("Link", link), ("Screen", screen)])),
        [
            "DWC drop is never called",
            "DWC drop is never called",
            "UDE the SecurityException is not handled"
        ]
    );
}

#[test]
fn a_payload_is_followed_into_the_parser_that_it_is_given_to() {
    let callback = "class Pulse : BluetoothGattCallback() {
        override fun onCharacteristicChanged(gatt: BluetoothGatt, source: BluetoothGattCharacteristic, value: ByteArray) {
            println(parse(value))
        }
    }";
    let parser = "package app
        fun parse(data: ByteArray) = if (data.size < 2) { println(0); null } else second(data)
        private fun second(data: ByteArray) = data[1] * 10
        fun other(data: ByteArray) = data[1] * 10";
    let found = extended(&kotlin(&[("Pulse", callback), ("Parser", parser)]));
    assert_eq!(found, ["SPO the offset `1` is one too large", "DUC the factor `10` is left out"]);
}

#[test]
fn a_function_that_a_callback_calls_resets_state_for_the_device() {
    let analysis = kotlin(&[(
        "Tag",
        "abstract class Device : BluetoothGattCallback() {
            abstract fun onGone()
            override fun onServiceChanged(gatt: BluetoothGatt) { onGone() }
        }
        class Tag : Device() {
            private var isRinging = true
            override fun onGone() { isRinging = false }
            fun mute() { isRinging = false }
        }",
    )]);
    assert_eq!(extended(&analysis), ["LHO onGone is never called", "SNR `isRinging` is not reset"]);
}

#[test]
fn a_flag_of_the_platform_s_counts_only_where_it_reaches_a_device() {
    let analysis = kotlin(&[(
        "Updates",
        "import android.app.PendingIntent
        fun target(context: Context, intent: Intent) = PendingIntent.getBroadcast(context, 0, intent, PendingIntent.FLAG_MUTABLE)
        fun notice(context: Context, intent: Intent) = PendingIntent.getActivity(context, 0, intent, PendingIntent.FLAG_IMMUTABLE)
        fun stop(manager: LocationManager, context: Context, intent: Intent) = manager.removeUpdates(target(context, intent))",
    )]);
    assert_eq!(extended(&analysis), ["ODO FLAG_IMMUTABLE instead of FLAG_MUTABLE"]);
}

#[test]
fn two_checks_that_decide_a_condition_alike_give_one_mutant() {
    let analysis = kotlin(&[(
        "State",
        "fun isBusy(state: Int) = state == BluetoothProfile.STATE_DISCONNECTED && state == BluetoothProfile.STATE_CONNECTING",
    )]);
    assert_eq!(
        extended(&analysis),
        ["ADR `state == BluetoothProfile.STATE_DISCONNECTED` is always false"]
    );
}

#[test]
fn what_is_not_worth_a_test_is_skipped_with_its_reason() {
    for (code, reason) in [
        (
            r#"fun f(status: Int) { if (status != BluetoothGatt.GATT_SUCCESS) Log.w("a", "failed") }"#,
            "IFS: the check only decides what is logged",
        ),
        (
            "fun f(gatt: BluetoothGatt) { if (android.os.Build.VERSION.SDK_INT >= 21) gatt.requestConnectionPriority(1) }",
            "FAL: the module's minSdk already decides the check",
        ),
        (
            "fun f(any: Any) { val fix = any as Location }",
            "NDID: Kotlin's types rule this null out",
        ),
        (
            "fun f(draft: LocationRequest.Builder) { draft.setDurationMillis(Long.MAX_VALUE) }",
            "DVO: the value means no limit, however it is scaled",
        ),
        (
            "fun f(gatt: BluetoothGatt) { gatt.requestMtu(600) }",
            "DVO: the value is beyond the range that the API accepts",
        ),
        (
            "import androidx.compose.ui.tooling.preview.Preview
            @Preview annotation class Themes
            @Themes fun f(fix: Location) = fix.latitude",
            "RCTDGM: a preview never runs in the app",
        ),
    ] {
        assert_eq!(reasons(&kotlin(&[("Noise", code)])), [reason]);
    }
}

#[test]
fn a_value_that_is_stored_on_its_way_to_a_log_is_not_skipped() {
    let analysis = kotlin(&[(
        "Saver",
        r#"var last = 0.0
        fun save(north: Double): Boolean { last = north; return true }
        fun label(north: Double) = "at $north"
        fun stored(fix: Location) { Log.d("a", "saved: ${save(fix.latitude)}") }
        fun shown(fix: Location) { Log.d("a", label(fix.altitude)) }"#,
    )]);
    let originals = analysis.mutants.iter().map(|mutant| mutant.source.text(mutant.span));
    assert_eq!(Vec::from_iter(originals), ["fix.latitude"]);
    assert_eq!(reasons(&analysis), ["RCTDGM: the value only reaches a log call"]);
}

#[test]
fn the_command_line_s_choice_takes_the_place_of_the_set_in_the_settings() {
    let source = format!("{IMPORTS}fun stop(gatt: BluetoothGatt?) {{ gatt?.close() }}");
    let operators = |settings: &str, filter: Filter| {
        let files =
            [("src/main/kotlin/Stop.kt", source.as_bytes()), ("hazmut.yaml", settings.as_bytes())];
        let mutants = try_analyse(&files, &filter).map(|analysis| analysis.mutants);
        mutants.map(|all| Vec::from_iter(all.iter().map(|own| own.operator.to_string())).join(" "))
    };
    let sets = |set| Filter { sets: vec![set], ..Filter::default() };
    let named = |filter| Filter { operators: vec!["UNA".into()], ..filter };
    assert_eq!(operators("", Filter::default()).unwrap(), "DDM UNA");
    assert_eq!(operators("set: paper", Filter::default()).unwrap(), "DDM");
    assert_eq!(operators("set: paper", sets(OperatorSet::Extended)).unwrap(), "UNA");
    assert_eq!(operators("set: paper", named(Filter::default())).unwrap(), "UNA");
    let error = operators("", named(sets(OperatorSet::Paper))).unwrap_err();
    assert!(
        error.to_string().contains("UNA is in the set extended, which --set leaves out"),
        "{error}"
    );
}

#[test]
fn a_registration_for_other_broadcasts_and_a_handler_around_a_reading_are_no_device_code() {
    let analysis = kotlin(&[(
        "Shared",
        r#"class Both : BroadcastReceiver() {
            override fun onReceive(context: Context, intent: Intent) = println(BluetoothDevice.ACTION_FOUND)
        }
        fun listen(context: Context, fix: Location) {
            context.registerReceiver(Both(), IntentFilter(Intent.ACTION_SCREEN_ON))
            try { save(fix.latitude) } catch (full: java.io.IOException) { println(full) }
        }"#,
    )]);
    let operators = analysis.mutants.iter().map(|mutant| mutant.operator.as_str());
    assert_eq!(Vec::from_iter(operators), ["RAIDD", "RCTDGM"]);
}

#[test]
fn a_handler_around_a_static_getter_is_no_device_code() {
    let analysis = kotlin(&[(
        "Filters",
        r#"package app
        import org.altbeacon.beacon.BeaconManager
        fun filter() {
            try { println(BeaconManager.getRssiFilterImplClass().newInstance()) } catch (e: Exception) { println(e) }
        }"#,
    )]);
    assert_eq!(extended(&analysis), [""; 0]);
}

#[test]
fn a_check_that_throws_is_forced_past_its_throw_whatever_the_message_names() {
    let mutants = |message: &str| {
        let code = format!(
            r#"fun parse(from: BluetoothGattCharacteristic) {{
                val length = from.value.size
                if (length != 2) throw IllegalArgumentException({message})
                println("parsed")
            }}"#
        );
        extended(&kotlin(&[("Parser", &code)]))
    };
    let plain = mutants(r#""bad length""#);
    assert!(plain.iter().any(|mutant| mutant.starts_with("AIR")), "{plain:?}");
    assert_eq!(mutants(r#""bad length " + length"#), plain);
}
