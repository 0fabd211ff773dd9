//! A run that is split, by shards or by a full disk, ends as the whole run does.

use std::fs;
use std::sync::LazyLock;

use hazmut::results::Status::{Ignored, Killed, NoCoverage, Pending, Survived};
use hazmut::results::{Results, Shard};

use super::{Project, one_build_at_a_time};
use crate::support::cli::{HAZMUT, Ran, column, hazmut, script};
use crate::support::tools::{self, Tool};

const APP: &str = "package app;
class App {
    static boolean exact(android.location.Location fix) { return fix.hasAccuracy(); }
    static boolean moving(android.location.Location fix) { return fix.hasSpeed(); }
    static boolean high(android.location.Location fix) { return fix.hasAltitude(); }
    static boolean turned(android.location.Location fix) {
        return fix.hasBearing(); // hazmut: ignore SCDM never shown
    }
}";

/// No pack knows `Exchanger`.
const BLIND: &str = "package app;
class Blind {
    long time(java.util.concurrent.Exchanger<android.location.Location> fixes) throws Exception {
        return fixes.exchange(null).getTime();
    }
}";

/// Where FILL leads to a file, a mutant of `moving` makes it as large as the disk allows.
const TEST: &str = r#"package app;
import static org.junit.Assert.*;
public class AppTest {
    final android.location.Location fix = new android.location.Location("test");
    @org.junit.Test public void exact() { assertFalse(App.exact(fix)); }
    @org.junit.Test public void both() { assertFalse(App.exact(fix) && !App.moving(fix)); }
    @org.junit.Test public void fills() {
        if (!App.moving(fix)) return;
        try (var file = new java.io.FileOutputStream(System.getenv().getOrDefault("FILL", "/dev/full"), true)) {
            while (true) file.write(new byte[4096]);
        } catch (java.io.IOException full) {}
    }
}"#;

fn project() -> Project {
    let project = Project::copy("tests/projects/verdicts");
    fs::remove_dir_all(project.root.join("src")).unwrap();
    project.write("src/main/java/app/App.java", APP);
    project.write("src/main/java/app/Blind.java", BLIND);
    project.write("src/test/java/app/AppTest.java", TEST);
    project.write("local.properties", "password=hunter2");
    project
}

const REPORTS: [&str; 2] = ["report.json", "kill-matrix.csv"];

fn reports(project: &Project) -> [String; 2] {
    REPORTS.map(|name| fs::read_to_string(project.out().join(name)).unwrap())
}

static WHOLE: LazyLock<(Results, [String; 2])> = LazyLock::new(|| {
    let project = project();
    let mut command = project.command("run", "--kill-matrix --fail-under 17");
    command.env("TOKEN", "hunter2");
    let _turn = one_build_at_a_time();
    let ran = Ran::of(&mut command);
    ran.ends(3, "the score is 16.6%, under 17%");
    assert!(!ran.stderr.contains(['\r', '\u{1b}']), "{:?}", ran.stderr);
    for line in [
        "\nsrc/main/java/app/Blind.java:4: android.location.Location.getTime\n",
        "\nNote: 4 of 5 device calls resolved",
    ] {
        assert!(ran.stdout.contains(line), "{}", ran.stdout);
    }
    for name in ["report.html", "results.json"].iter().chain(&REPORTS) {
        let text = fs::read_to_string(project.out().join(name)).unwrap();
        assert!(!text.contains("hunter2"), "{name} holds a secret");
    }
    let modes = script(&project.out(), "", "stat -c %a work history").text();
    assert_eq!(modes, "700\n700\n", "these hold copies of build files");
    (project.results(), reports(&project))
});

#[test]
fn the_kill_matrix_names_every_killer_and_marked_mutants_stay_visible() {
    let (results, [_, matrix]) = &*WHOLE;
    let statuses: Vec<_> = results.mutants.iter().map(|mutant| mutant.verdict.status).collect();
    assert_eq!(
        statuses,
        [Killed, Survived, Survived, Survived, NoCoverage, NoCoverage, Ignored, Ignored]
    );
    let rows: Vec<_> = matrix.lines().skip(1).collect();
    assert_eq!(
        rows,
        ["app.AppTest#both,1,0,,,,", "app.AppTest#exact,1,0,,,,", "app.AppTest#fills,,,0,0,,"]
    );
}

#[test]
fn three_shards_merged_equal_one_whole_run() {
    let merged = project();
    for number in 1..=3 {
        let (machine, shard) = (project(), Shard { number, count: 3 });
        let results = machine.run(&format!("--kill-matrix --shard {shard}"));
        for mutant in results.mutants.iter().filter(|mutant| mutant.verdict.status != Ignored) {
            assert_eq!(mutant.verdict.status == Pending, !shard.holds(&mutant.id));
        }
        if number == 1 {
            let again = machine.run(&format!("--kill-matrix --shard {shard}"));
            assert_eq!(again.device_calls, WHOLE.0.device_calls);
        }
        fs::copy(machine.out().join("results.json"), merged.root.join(format!("{number}.json")))
            .unwrap();
    }
    hazmut(&merged.root, "merge 1.json 2.json 3.json").text();
    assert_eq!(reports(&merged), WHOLE.1);
    assert_eq!(merged.results().device_calls, WHOLE.0.device_calls);
}

/// OUT is a small disk that only this test's own mount namespace has.
#[test]
fn a_full_disk_ends_the_run_with_no_score_and_the_next_run_goes_on() {
    let project = project();
    let steps = r#"mkdir ../disk && mount -t tmpfs -o size=24m tmpfs ../disk || exit
        run() { "$0" run --kill-matrix --jobs 1 --out ../disk/out; }
        export FILL=$PWD/../fill
        ln -s disk/filler ../fill && run && exit 9
        ls ../disk/out | grep report && exit 8
        rm ../disk/filler && ln -sf /dev/full ../fill && run && cp -r ../disk/out hazmut-out"#;
    let mut command = tools::command("unshare", &[Tool::Maven]);
    command.current_dir(&project.root).args([
        "--map-current-user",
        "--keep-caps",
        "--mount",
        "bash",
        "-c",
        steps,
        HAZMUT,
    ]);
    command.env("MAVEN_OPTS", super::MAVEN_OPTIONS);
    let expected = &WHOLE.1;
    let _turn = one_build_at_a_time();
    let ran = Ran::of(&mut command);
    ran.ends(0, "No space left on device");
    ran.ends(0, "an earlier run, which judged");
    assert_eq!(&reports(&project), expected);
}

#[test]
fn a_full_tree_builds_by_itself_and_fails_the_test_that_kills_its_mutant() {
    let project = project();
    let id = &column(&hazmut(&project.root, "list --format json").json()["mutants"], "id")[0];
    hazmut(&project.root, "generate --full --out ../trees").text();
    fs::remove_dir_all(&project.root).unwrap();
    let mut maven = tools::mvn();
    maven.current_dir(project.root.with_file_name("trees").join(format!("mutants/{id}/tree")));
    maven.args(["--batch-mode", "test"]).env("MAVEN_OPTS", super::MAVEN_OPTIONS);
    let _turn = one_build_at_a_time();
    let log = Ran::of(&mut maven).stdout;
    assert!(log.contains("Tests run: 3, Failures: 2, Errors: 0"), "{log}");
}
