//! What hazmut says of the device code that it cannot see. run::parts and run::plugins have whole builds.

use std::fs;

use hazmut::analysis::{Analysis, Filter};
use hazmut::build::report::ClassFolder;
use hazmut::device_calls;
use hazmut::project::Project;
use hazmut::project::snapshot::Snapshot;

use crate::support::cli::{hazmut, script};
use crate::support::mutants::{folder_of, in_repository, switched};
use crate::support::tools;

/// Each `+` after `//` is a resolved call. No pack knows `Exchanger`.
const RADIO: &str = "package app;
import android.bluetooth.*;
import android.location.Location;
import java.util.concurrent.Exchanger;
class Radio {
    static class Fix extends Location {
        Fix() { super(\"own\"); }
        @Override public float getSpeed() { return super.getSpeed(); } // +
    }
    double inherited(Fix fix) { return fix.getLatitude() + fix.getSpeed(); } // +
    double twice(Location a, Location b) { return a.getLatitude() - b.getLatitude(); } // ++
    Object chained() {
        return new android.bluetooth.le.ScanSettings.Builder() // +
            .setReportDelay(1000) // +
            .build(); // +
    }
    void copied(BluetoothGatt gatt, BluetoothSocket socket) throws Exception {
        try (BluetoothSocket open = socket) {
            open.connect(); // +
        } finally {
            gatt.close(); // +
        }
    }
    double unknown(Exchanger<Location> fixes, Location last) throws Exception {
        return last.getAltitude() - fixes.exchange(null).getAltitude(); // +
    }
    boolean namesake(Exchanger<Thread> threads, BluetoothDevice device) throws Exception {
        return device.getName().equals(threads.exchange(null).getName()); // +
    }
    Runnable reference(Exchanger<BluetoothGatt> links) throws Exception {
        return links.exchange(null)::disconnect;
    }
}";

/// No source names this device class's package.
const UNNAMED: &str = "package app;
class Unnamed {
    boolean isOn(android.content.Context context) { return lib.Radios.nfc(context).isEnabled(); }
}";

const LIBRARY: &str = "package lib;
public class Radios { public static android.nfc.NfcAdapter nfc(Object context) { return null; } }";

const LEFT_OUT: &str = "package app;
class NAME { long time(android.location.Location fix) { return fix.getTime(); } }";

const COPY: &str = "package android.hardware;
public class Sensor {
    public int getType() { return 0; }
    public String getName() { return \"type \" + getType(); }
}";

#[test]
fn each_device_call_counts_once_whatever_the_compiler_and_the_mutants_add() {
    let folder = folder_of([
        ("src/main/java/app/Radio.java", RADIO),
        ("src/main/java/app/Unnamed.java", UNNAMED),
        ("src/main/java/app/Excluded.java", &LEFT_OUT.replace("NAME", "Excluded")),
        ("src/main/java/android/hardware/Sensor.java", COPY),
        ("src/test/java/app/RadioTest.java", &LEFT_OUT.replace("NAME", "RadioTest")),
        ("hazmut.yaml", "exclude: ['**/Excluded.java']"),
    ]);
    let project = Project::discover(folder.path()).unwrap();
    let snapshot = Snapshot::read(&project, &folder.path().join("hazmut-out"));
    let mutants = Analysis::of(project.clone(), &Filter::default()).unwrap().mutants;
    assert!(mutants.iter().all(|mutant| mutant.source.path.name() == "Radio.java"));
    let radio = &mutants[0].source;
    fs::write(radio.path.under(&project.root), switched(radio, &mutants, &[]).bytes).unwrap();

    let sources: Vec<_> = project.sources().map(|source| source.path.clone()).collect();
    let outside = folder_of([("Radios.java", LIBRARY)]);
    let mut javac = tools::javac();
    javac.args(["-J-XX:TieredStopAtLevel=1", "-proc:none", "-d"]).arg(outside.path());
    javac.arg("-cp").arg(tools::android_all()).arg(outside.path().join("Radios.java"));
    javac.arg(in_repository("runtime/hazmut/runtime/Hazmut.java"));
    let output = javac.args(sources.iter().map(|path| path.under(&project.root))).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let classes = ClassFolder { path: outside.path().to_owned(), sources };
    let calls = device_calls::count(&project, &snapshot, &[classes]).unwrap();
    let unresolved = calls.unresolved.iter();
    assert_eq!(
        Vec::from_iter(unresolved.map(|call| (call.file.name(), call.line, call.member.as_str()))),
        [
            ("Radio.java", 7, "android.location.Location.new"),
            ("Radio.java", 25, "android.location.Location.getAltitude"),
            ("Radio.java", 31, "android.bluetooth.BluetoothGatt.disconnect"),
            ("Unnamed.java", 3, "android.nfc.NfcAdapter.isEnabled"),
        ]
    );
    let marks = RADIO.lines().filter_map(|line| Some(line.split_once("// ")?.1.len()));
    assert_eq!(calls.resolved, marks.sum::<usize>());
}

const IMPORTS: &str = "package com.own.gps.ui
import android.gps.Hidden
import com.acme.fastble.BleManager
import com.acme.fastble.bluetooth.Link
import com.acme.grid.table.Row
import com.acme.memory.allocation.Arena
import com.acme.text.drawable.LocationPin
import com.acme.ui.location
import com.google.android.gms.location.LocationRequest
import com.other.nfc.R
import com.own.gps.generated.Fix
import com.wifi.*
import org.altbeacon.beacon.Beacon
import org.altbeacon.bluetooth.BleAdvertisement
";

#[test]
fn list_names_each_wrapper_with_no_pack_and_its_command_drafts_one() {
    let test = "import org.mock.gatt.FakeServer";
    let folder = folder_of([("src/main/kotlin/A.kt", IMPORTS), ("src/test/kotlin/B.kt", test)]);
    let notes = || {
        let stderr = hazmut(folder.path(), "list --format json").stderr;
        Vec::from_iter(stderr.lines().map(str::to_owned))
    };
    let [fastble, wifi] = &notes()[..] else { panic!("{:#?}", notes()) };
    assert!(fastble.starts_with("Note: com.acme.fastble looks like a device library"), "{fastble}");
    assert!(wifi.contains("--name wifi-library --include 'com.wifi.*'"), "{wifi}");

    let source = "package com.acme.fastble; public class BleManager { public void close() {} }";
    let library = folder_of([("BleManager.java", source)]);
    let mut javac = tools::javac();
    javac.current_dir(library.path()).args(["-d", ".", "BleManager.java"]);
    assert!(javac.status().unwrap().success());
    let mut jar = tools::Tool::Jdk.command("jar");
    jar.current_dir(library.path()).arg("cf").arg(folder.path().join("LIB")).arg("com");
    assert!(jar.status().unwrap().success());
    let (_, arguments) = fastble.split_once(": hazmut ").unwrap();
    script(folder.path(), "", &format!("\"$0\" {arguments}")).text();
    fs::write(folder.path().join("hazmut.yaml"), "packs: [packs]").unwrap();
    assert_eq!(notes(), std::slice::from_ref(wifi));
}
