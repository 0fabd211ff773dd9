//! The order of mutants and tests, with executors that play a script.

use std::path::Path;
use std::sync::{Barrier, LazyLock};

use super::*;
use crate::analysis::{Analysis, Filter};
use crate::project::Project;
use crate::run::baseline::suite::Standing;
use crate::run::fake_executor::Step::{self, Fail, Interrupt, Omit, Pass};
use crate::run::fake_executor::{FakeExecutor, test_named};

/// As many as make batches of ten. The last is a trap.
static MUTANTS: LazyLock<Vec<Mutant>> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/carfinder");
    let analysis = Analysis::of(Project::discover(&root).unwrap(), &Filter::default()).unwrap();
    let (traps, others): (Vec<_>, Vec<_>) = analysis.mutants.into_iter().partition(Mutant::is_trap);
    others.into_iter().take(10 * FEWEST_BATCHES - 1).chain(traps.into_iter().take(1)).collect()
});

fn counter(place: u32) -> Counter {
    Counter::Mutant(MutantIndex(place))
}

/// A#a, B#b and C#c, which all reach the mutants at `places`.
fn baseline(places: &[u32]) -> Baseline {
    let test =
        |name| Test { reaches: places.iter().copied().map(counter).collect(), ..test_named(name) };
    Baseline { tests: ["A#a", "B#b", "C#c"].map(test).into(), ..Baseline::default() }
}

/// Lends a fake to the schedule, so that its log can be read afterwards.
impl Executor for &mut FakeExecutor {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        (**self).execute(trial)
    }

    fn reset(&mut self) {
        (**self).reset();
    }
}

/// The verdicts in the order in which they were reached.
fn verdicts(
    baseline: &Baseline,
    places: &[u32],
    goal: Goal,
    executors: &mut [Box<dyn Executor + Send + '_>],
    capabilities: Capabilities,
) -> Result<Vec<(u32, Verdict)>> {
    let recorded = Mutex::new(Vec::new());
    let record = |MutantIndex(place), verdict, _| {
        recorded.lock().push((place, verdict));
        Ok(())
    };
    let schedule =
        Schedule::new(&MUTANTS, baseline, Rules { goal, patience: Duration::ZERO }, &record);
    let queue =
        schedule.decide_by_coverage(&Vec::from_iter(places.iter().copied().map(MutantIndex)))?;
    schedule.test_switched(&queue, executors, capabilities)?;
    Ok(recorded.into_inner())
}

/// Those of one executor, and what it was asked for.
fn played(
    baseline: &Baseline,
    places: &[u32],
    steps: &[Step],
) -> (Result<Vec<(u32, Verdict)>>, Vec<String>) {
    let mut fake = FakeExecutor::of(steps);
    let found = verdicts(
        baseline,
        places,
        Goal::FirstFailure,
        &mut [Box::new(&mut fake)],
        Capabilities::default(),
    );
    (found, fake.log)
}

#[test]
fn coverage_alone_decides_traps_and_mutants_that_no_test_reaches() {
    let trap = MUTANTS.len() as u32 - 1;
    let mut baseline = baseline(&[trap]);
    baseline.tests[0].reaches.clear();
    for (goal, killers) in [(Goal::FirstFailure, "b"), (Goal::AllOutcomes, "bc")] {
        let found = verdicts(
            &baseline,
            &[0, trap],
            goal,
            &mut [Box::new(FakeExecutor::default())],
            Capabilities::default(),
        )
        .unwrap();
        let [(_, unreached), (_, sprung)] = &found[..] else { panic!("{found:?}") };
        assert_eq!([unreached.status, sprung.status], [Status::NoCoverage, Status::Killed]);
        let methods =
            |tests: &[TestId]| String::from_iter(tests.iter().map(|test| test.method.as_str()));
        assert_eq!([methods(&sprung.killed_by), methods(&sprung.covered_by)], [killers, "bc"]);
    }
}

#[test]
fn a_class_that_must_run_whole_covers_as_one() {
    let mut baseline = baseline(&[]);
    baseline.tests.extend(
        ["Whole#d", "Whole#e"].map(|name| Test { is_indivisible: true, ..test_named(name) }),
    );
    baseline.tests[4].reaches.insert(counter(1));
    assert_eq!(played(&baseline, &[1], &[Pass]).1[0], "on quick de");
}

#[test]
fn a_killer_runs_first_only_within_its_batch() {
    let places = [11, 19, 20];
    let (_, log) = played(&baseline(&places), &places, &[Fail, Pass, Fail, Pass, Pass]);
    assert_eq!(log[3..5], ["on quick cab", "on quick abc"]);
}

#[test]
fn code_that_runs_once_comes_last_with_its_own_suite_and_retests_after_that() {
    let mut baseline = baseline(&[1, 2, 3]);
    baseline.run_once.insert(counter(1));
    baseline.tests[0].reaches.clear();
    baseline.tests.push(Test { id: TestId::parse(":other", "D#d"), ..test_named("") });
    let (found, log) = played(&baseline, &[1, 2, 3], &[Omit, Pass, Pass, Pass]);
    let order =
        Vec::from_iter(found.unwrap().iter().map(|(place, verdict)| (*place, verdict.is_static)));
    assert_eq!(order, [(3, false), (1, true), (2, false)]);
    assert_eq!(log[3], "on Reloaded abc");
}

#[test]
fn an_interruption_ends_the_run() {
    let (found, log) = played(&baseline(&[1, 2]), &[1, 2], &[Interrupt]);
    assert!(found.is_err());
    assert_eq!(log, ["on quick abc", "reset"]);
}

#[test]
fn a_mutant_that_only_a_skipped_test_reaches_is_tried_and_has_no_coverage_unless_it_is_killed() {
    let mut baseline = baseline(&[1]);
    baseline.tests.iter_mut().for_each(|test| test.standing = Standing::Skipped);
    let status = |steps| played(&baseline, &[1], steps).0.unwrap()[0].1.status;
    assert_eq!(
        [status(&[Pass]), status(&[Fail, Pass, Fail])],
        [Status::NoCoverage, Status::Killed]
    );
}

/// Starts each trial only when another executor starts one too.
struct InStep<'a>(FakeExecutor, &'a Barrier);

impl Executor for InStep<'_> {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        self.1.wait();
        self.0.execute(trial)
    }
}

/// Under a lock that they share, the two would wait for each other for ever.
#[test]
fn remote_executors_confirm_their_kills_at_the_same_time() {
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let barrier = &Barrier::new(2);
        let mut executors =
            [(); 2].map(|()| Box::new(InStep(FakeExecutor::of(&[Fail, Pass, Fail]), barrier)) as _);
        let remote = Capabilities { is_remote: true, ..Capabilities::default() };
        sender.send(verdicts(
            &baseline(&[1, 20]),
            &[1, 20],
            Goal::FirstFailure,
            &mut executors,
            remote,
        ))
    });
    let found =
        receiver.recv_timeout(Duration::from_secs(60)).expect("one waits for the other").unwrap();
    assert_eq!(
        Vec::from_iter(found.iter().map(|(_, verdict)| verdict.status)),
        [Status::Killed; 2]
    );
}
