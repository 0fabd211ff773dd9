//! One stage of a run: it goes on from the journal, and records each verdict that a strategy gives.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use super::baseline::Baseline;
use super::build::{Build, Report};
use super::device::DeviceOptions;
use super::executor::Goal;
use super::journal::{Journal, Suite};
use super::process::{self, Interrupted};
use super::progress::Progress;
use super::rebuild::Rebuilder;
use super::schedule::{Record, Schedule};
use super::secrets::Secrets;
use super::{Finished, Options, Strategy};
use crate::emit;
use crate::mutate::Mutant;
use crate::out::Out;
use crate::project::Project;
use crate::project::snapshot::Snapshot;
use crate::results::Verdict;

/// With `devices`, the tests there; without, those on the JVM.
pub fn run_stage(
    project: &Project,
    mutants: &[Mutant],
    wanted: &[u32],
    out: &Out,
    options: &Options,
    devices: Option<&DeviceOptions>,
) -> Result<Finished> {
    let progress = Progress::start();
    progress.phase("Copying the project");
    // Probes must go into the very text that the mutants were found in.
    let mutated = mutants
        .iter()
        .map(|it| (&it.source.path, &it.source))
        .collect::<BTreeMap<_, _>>()
        .into_iter()
        .map(|(path, file)| (path.clone(), file.bytes.clone()));
    let version = Snapshot::read(project, out.path()).with(mutated.collect());
    let mut build = Build::new(project, out, version.originals(), Some(mutants))?;
    let notes = build.notes();

    let mut fingerprint = version.fingerprint() + &options.settings(project);
    // Which tests a run knows of depends on the modules that its mutants lie in.
    fingerprint.extend(build.plan.suites.iter().map(|suite| suite.name.as_str()));
    let name = match devices {
        Some(devices) => {
            fingerprint += &devices.fingerprint;
            "journal-devices.jsonl".to_owned()
        }
        None => format!("journal-{:?}.jsonl", options.strategy).to_lowercase(),
    };
    let forgotten: Vec<_> =
        wanted.iter().filter(|_| options.is_fresh).map(|&it| key(&mutants[it as usize])).collect();
    let journal = Journal::open(out, &name, fingerprint, &forgotten)?;
    let stored = |&number: &u32| {
        let verdict = journal.verdict(&key(&mutants[number as usize]))?;
        Some((number, verdict.clone()))
    };
    let verdicts: BTreeMap<_, _> = wanted.iter().filter_map(stored).collect();
    let open: Vec<_> = wanted.iter().filter(|it| !verdicts.contains_key(it)).copied().collect();
    if !verdicts.is_empty() {
        progress.say(&format!(
            "Going on from an earlier run, which judged {} of {} mutants in these very sources; \
             --fresh redoes them",
            verdicts.len(),
            wanted.len()
        ));
    }

    if !open.is_empty() && devices.is_none() {
        notes.iter().for_each(|note| progress.say(note));
    }

    let run = Run {
        mutants,
        options,
        progress,
        ledger: Mutex::new(Ledger { journal, verdicts, secrets: Secrets::default() }),
    };
    let ended = match (devices, options.strategy) {
        _ if open.is_empty() => Ok(()),
        (Some(devices), _) => run.on_devices(build, devices, &open),
        (None, Strategy::Switch) => run.switch(&mut build, &version, &open),
        (None, Strategy::Rebuild) => run.rebuild(&mut build, &open),
    };
    let was_interrupted = match ended {
        Err(error) if !error.is::<Interrupted>() => return Err(error),
        other => other.is_err(),
    };
    let mut ledger = run.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
    if devices.is_none() {
        ledger.journal.suite.notes.splice(..0, notes);
    }
    Ok(Finished { suite: ledger.journal.suite, verdicts: ledger.verdicts, was_interrupted })
}

/// Rules and packs from outside the project may change what an id stands for.
fn key(mutant: &Mutant) -> String {
    let change = blake3::hash(emit::replacement(mutant).as_bytes()).to_hex();
    format!("{} {}", mutant.id, &change[..16])
}

pub struct Run<'a> {
    pub mutants: &'a [Mutant],
    pub options: &'a Options,
    pub progress: Progress,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    journal: Journal,
    verdicts: BTreeMap<u32, Verdict>,
    secrets: Secrets,
}

impl Run<'_> {
    /// Stores what the baseline found, and returns the mutants that this build can test.
    pub fn begin(
        &self,
        build: &Build,
        report: &Report,
        mut suite: Suite,
        open: &[u32],
    ) -> Result<(Vec<u32>, Rebuilder)> {
        let secrets = Secrets::gather(build.project, report, self.mutants);
        suite.libraries.add(&build.workspace.read_above());
        let reasons = suite.set_aside.iter_mut().map(|test| &mut test.reason);
        for text in reasons.chain(&mut suite.notes) {
            secrets.hide(text);
        }
        self.ledger().secrets = secrets;
        suite.tests.sort();
        suite.set_aside.sort_by(|a, b| a.test.cmp(&b.test));
        let (passing, set_aside) = (suite.tests.len(), suite.set_aside.len());
        self.progress.say(&format!("Tests: {passing} passing, {set_aside} set aside"));
        let untrusted = suite.set_aside.iter().map(|it| it.test.clone());
        let rebuilder = Rebuilder::new(report, &suite.tests, untrusted, self.goal());
        self.ledger().journal.add_suite(suite)?;

        let is_unbuilt =
            |number: &&u32| report.left_uncompiled(&self.mutants[**number as usize].source.path);
        let (unbuilt, built): (Vec<u32>, Vec<u32>) = open.iter().partition(is_unbuilt);
        for number in unbuilt {
            self.record(number, Verdict::unbuilt())?;
        }
        Ok((built, rebuilder))
    }

    pub fn record(&self, number: u32, mut verdict: Verdict) -> Result<()> {
        // Ctrl-C may have reached a test process first, which would look like a crash.
        process::check_interrupt()?;
        self.progress.judged(verdict.status);
        let mut ledger = self.ledger();
        ledger.secrets.hide_in_verdict(&mut verdict);
        ledger.verdicts.insert(number, verdict.clone());
        let key = key(&self.mutants[number as usize]);
        ledger.journal.add_verdict(key, verdict)
    }

    /// It learns from the verdicts so far, as it would have if it had reached them.
    pub fn schedule<'a>(
        &'a self,
        baseline: &'a Baseline,
        numbers: &[u32],
        record: Record,
    ) -> Result<Schedule<'a>> {
        let schedule = Schedule::new(self.mutants, numbers, baseline, self.goal(), record)?;
        for (&number, verdict) in &self.ledger().verdicts {
            schedule.learn(number, verdict);
        }
        Ok(schedule)
    }

    pub fn goal(&self) -> Goal {
        if self.options.names_all_killers { Goal::AllOutcomes } else { Goal::FirstFailure }
    }

    pub fn verdicts(&self) -> BTreeMap<u32, Verdict> {
        self.ledger().verdicts.clone()
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
