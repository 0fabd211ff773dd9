//! Results with real mutants and made-up verdicts, for tests of what follows a run.

use hazmut::analysis::{Analysis, Filter};
use hazmut::project::Project;
use hazmut::report;
use hazmut::results::{Results, Status, TestId, Verdict};

use super::mutants::folder_of;

/// Its mutants, in order: RCTDGM and two of SCDM for Location, then DDM and SDMC for Bluetooth.
pub const LOCATOR: (&str, &str) = (
    "src/main/java/app/Locator.java",
    "package app;
class Locator {
    double north(android.location.Location fix) { return fix.getLatitude(); }
    boolean isExact(android.location.Location fix) { return fix.hasAccuracy(); }
    void stop(android.bluetooth.BluetoothGatt gatt) {
        stopping();
        gatt.close();
    }
}
",
);

/// The mutants of these files, which get the `statuses` by turns.
pub fn judged(files: &[(&str, &str)], statuses: &[Status]) -> Results {
    let folder = folder_of(files.iter().copied());
    let project = Project::discover(folder.path()).unwrap();
    let analysis = super::on_deep_stack(|| Analysis::of(project, &Filter::default())).unwrap();
    let tests =
        ["app.LocatorTest#kills", "app.LocatorTest#passes"].map(|name| TestId::parse(":app", name));
    let mut results =
        Results { project: "app".into(), tests: tests.to_vec(), ..report::pending(&analysis) };
    let open = results.mutants.iter_mut().take(analysis.mutants.len());
    for (mutant, &status) in open.zip(statuses.iter().cycle()) {
        mutant.verdict = Verdict::new(status);
        if status.is_detected() || status == Status::Survived {
            mutant.verdict.covered_by = tests.to_vec();
        }
        if status.is_detected() {
            mutant.verdict.killed_by = tests[..1].to_vec();
            mutant.verdict.reason = Some("expected:<1> but was:<2>".into());
            mutant.verdict.log = "java.lang.AssertionError\n\tat app.LocatorTest.kills".into();
        }
    }
    results
}
