use std::path::Path;
use std::sync::LazyLock;

use super::*;
use crate::analysis::{Analysis, Filter};
use crate::project::Project;
use crate::run::script::Script;
use crate::run::script::Step::{Fail, Interrupt, Omit, Pass};

/// Enough for batches of ten.
static MUTANTS: LazyLock<Vec<Mutant>> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/carfinder");
    let analysis = Analysis::of(Project::discover(&root).unwrap(), &Filter::default());
    let mutants = analysis.unwrap().mutants;
    let (traps, others): (Vec<_>, Vec<_>) = mutants.into_iter().partition(Mutant::is_trap);
    others.into_iter().chain(traps).collect()
});

/// A#a, B#b and C#c, which all reach `numbers`.
fn baseline(numbers: &[u32]) -> Baseline {
    let test = |name| Test { reaches: numbers.to_vec(), ..Test::named(name) };
    Baseline { tests: ["A#a", "B#b", "C#c"].map(test).into(), ..Baseline::default() }
}

/// In the order in which they were reached.
fn verdicts(
    baseline: &Baseline,
    wanted: &[u32],
    goal: Goal,
    scripts: &mut [&mut dyn Executor],
) -> Result<Vec<(u32, Verdict)>> {
    let recorded = Mutex::new(Vec::new());
    let record = |number, verdict| {
        recorded.lock().unwrap().push((number, verdict));
        Ok(())
    };
    Schedule::new(&MUTANTS, wanted, baseline, goal, &record)?.run(scripts, &record)?;
    Ok(recorded.into_inner().unwrap())
}

#[test]
fn coverage_alone_decides_traps_and_mutants_that_no_test_reaches() {
    let trap = MUTANTS.len() as u32 - 1;
    let mut baseline = baseline(&[trap]);
    baseline.tests[0].reaches.clear();
    for (goal, killers) in [(Goal::FirstFailure, "b"), (Goal::AllOutcomes, "bc")] {
        let found = verdicts(&baseline, &[0, trap], goal, &mut [&mut Script::default()]).unwrap();
        let statuses = Vec::from_iter(found.iter().map(|it| it.1.status));
        assert_eq!(statuses, [Status::NoCoverage, Status::Killed]);
        let methods = |tests: &[TestId]| String::from_iter(tests.iter().map(TestId::method));
        assert_eq!(methods(&found[1].1.killed_by), killers);
        assert_eq!(methods(&found[1].1.covered_by), "bc");
    }
}

#[test]
fn a_killer_leads_only_within_its_batch() {
    let (wanted, mut script) = ([11, 19, 20], Script::of(&[Fail, Pass, Fail, Pass, Pass]));
    verdicts(&baseline(&wanted), &wanted, Goal::FirstFailure, &mut [&mut script]).unwrap();
    assert_eq!(script.log[3..5], ["on Warm cab", "on Warm abc"]);
}

#[test]
fn code_that_runs_once_comes_last_with_its_own_suite_and_doubts_after_that() {
    let (wanted, mut script) = ([1, 2, 3], Script::of(&[Omit, Pass, Pass, Pass]));
    let mut baseline = baseline(&wanted);
    baseline.run_once.insert(1);
    baseline.tests[0].reaches.clear();
    baseline.tests.push(Test { id: TestId::new(":other", "D#d"), ..Test::named("") });
    let found = verdicts(&baseline, &wanted, Goal::FirstFailure, &mut [&mut script]).unwrap();
    let order = Vec::from_iter(found.iter().map(|it| (it.0, it.1.is_static)));
    assert_eq!(order, [(3, false), (1, true), (2, false)]);
    assert_eq!(script.log[4], "on NewProcess abc");
}

#[test]
fn an_interruption_ends_the_run() {
    let (wanted, mut script) = ([1, 2], Script::of(&[Interrupt]));
    let ended = verdicts(&baseline(&wanted), &wanted, Goal::FirstFailure, &mut [&mut script]);
    assert!(ended.is_err());
    assert_eq!(script.log, ["on Warm abc", "reset"]);
}

#[test]
fn a_kill_is_seen_twice_only_where_executors_share_a_machine() {
    let trials = |count| {
        let script = |_| Script { is_always_fresh: true, ..Script::of(&[Fail, Pass, Fail]) };
        let mut scripts = Vec::from_iter((0..count).map(script));
        let executors = scripts.iter_mut().map(|it| it as &mut dyn Executor);
        let executors = &mut Vec::from_iter(executors);
        verdicts(&baseline(&[1]), &[1], Goal::FirstFailure, executors).unwrap();
        scripts.iter().map(|it| it.leads.len()).sum::<usize>()
    };
    assert_eq!([1, 2, 3].map(trials), [2, 3, 3]);
}

#[test]
fn a_method_that_runs_once_survives_only_in_a_new_process() {
    let (mut baseline, mut script) = (baseline(&[1]), Script::of(&[Pass, Pass]));
    baseline.run_once.insert(1);
    baseline.tests.iter_mut().for_each(|it| it.is_reloadable = true);
    verdicts(&baseline, &[1], Goal::FirstFailure, &mut [&mut script]).unwrap();
    assert_eq!(script.log[..2], ["on Reloaded abc", "on NewProcess abc"]);
}
