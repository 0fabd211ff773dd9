//! The one build that holds every mutant behind a switch and every probe, less those that would break it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use anyhow::Result;

use super::build::{Build, Built, Report, Request, diagnostics};
use super::executor::Ending;
use super::progress::Progress;
use super::runtime::Runtime;
use super::workspace::Overlay;
use crate::coverage::probes::Probes;
use crate::emit;
use crate::mutate::Mutant;
use crate::source::RelativePath;

/// A mutant's number is its place in the list that the build was made from.
type Numbers = BTreeSet<u32>;

/// After this many builds that probes broke, they leave whole source sets and not single files.
const BUILDS_FOR_SINGLE_FILES: usize = 2;

pub struct SwitchedBuild {
    /// The mutants that are in it. Each of the others needs a build of its own.
    pub numbers: Numbers,
    /// The build tool's run of all tests, with no mutant on.
    pub report: Box<Report>,
}

struct Sources<'a> {
    overlay: Overlay,
    lines: Vec<(u32, &'a RelativePath, RangeInclusive<u32>)>,
    left_out: Vec<u32>,
}

impl<'a> Sources<'a> {
    fn of(mutants: &'a [Mutant], numbers: &Numbers, probes: &Probes) -> Self {
        let probed =
            probes.files().map(|(source, probes)| (&source.path, (source, Vec::new(), probes)));
        let mut files: BTreeMap<_, _> = probed.collect();
        for &number in numbers {
            let mutant = &mutants[number as usize];
            let in_file =
                files.entry(&mutant.source.path).or_insert((&mutant.source, Vec::new(), &[]));
            in_file.1.push((number, mutant));
        }
        let (mut overlay, mut lines, mut left_out) = (Overlay::new(), Vec::new(), Vec::new());
        for (path, (source, in_file, probes)) in files {
            let switched = emit::switched_source(source, &in_file, probes);
            overlay.insert(path.clone(), switched.bytes);
            let touched = switched.lines.into_iter();
            let file = |number: u32| &mutants[number as usize].source.path;
            lines.extend(touched.map(|(number, range)| (number, file(number), range)));
            left_out.extend(switched.left_out);
        }
        Self { overlay, lines, left_out }
    }
}

impl SwitchedBuild {
    /// Fails with [`super::BaselineFailed`] if the project does not build even without mutants.
    /// `probes` loses those that do not build.
    pub fn make(
        build: &mut Build,
        runtime: &Runtime,
        mutants: &[Mutant],
        probes: &mut Probes,
        progress: &Progress,
    ) -> Result<Self> {
        let request = Request { runtime: Some(runtime), ..Request::default() };
        let project = build.project;
        // A compiler runs its processors with no mutant on.
        let can_switch = |&number: &u32| {
            let module = project.module_of(&mutants[number as usize].source.path);
            !module.is_some_and(|module| project.is_processor(module))
        };
        let mut numbers: Numbers = (0..mutants.len() as u32).filter(can_switch).collect();
        let (mut was_cleared, mut withdrawals) = (false, 0);
        loop {
            let sources = Sources::of(mutants, &numbers, probes);
            numbers.retain(|number| !sources.left_out.contains(number));
            let log = match build.run(&sources.overlay, &request)? {
                Built::Yes(report) if report.ending == Ending::Finished => {
                    return Ok(Self { numbers, report });
                }
                Built::Yes(report) => return Err(build.explain(&report.log)),
                Built::No { log, .. } => log,
            };
            progress.phase("Finding out why the build failed");
            let errors = diagnostics::errors(&log);
            let on_lines = sources.lines.iter().filter(|(_, file, lines)| {
                errors.iter().any(|error| error.is_in(file) && lines.contains(&error.line))
            });
            let blamed: Numbers = on_lines.map(|(number, ..)| *number).collect();
            if !blamed.is_disjoint(&numbers) {
                numbers = &numbers - &blamed;
                continue;
            }
            let is_faulty = |file: &RelativePath| errors.iter().any(|error| error.is_in(file));
            if probes.withdraw(is_faulty, withdrawals >= BUILDS_FOR_SINGLE_FILES) {
                withdrawals += 1;
                continue;
            }
            if was_cleared || numbers.is_empty() {
                if probes.withdraw(|_| true, true) {
                    continue;
                }
                return Err(build.explain(&log));
            }
            let has_error = |number: &u32| is_faulty(&mutants[*number as usize].source.path);
            let (suspects, others): (Vec<u32>, Vec<u32>) =
                numbers.iter().copied().partition(has_error);
            let mut bisection = Bisection {
                build,
                request: Request { compiles_only: true, ..request },
                mutants,
                sound: Numbers::new(),
            };
            if let Some(log) = bisection.failure(&[])? {
                return Err(build.explain(&log));
            }
            bisection.admit(&others)?;
            bisection.admit(&suspects)?;
            // If every mutant compiles, the fault lies in running the tests, and may recur.
            was_cleared = bisection.sound == numbers;
            numbers = bisection.sound;
        }
    }
}

/// Grows a set of mutants that compile together.
struct Bisection<'a, 'b> {
    build: &'a mut Build<'b>,
    request: Request<'a>,
    mutants: &'a [Mutant],
    sound: Numbers,
}

impl Bisection<'_, '_> {
    fn admit(&mut self, candidates: &[u32]) -> Result<()> {
        if candidates.is_empty() || self.failure(candidates)?.is_none() {
            self.sound.extend(candidates);
        } else if candidates.len() > 1 {
            let (left, right) = candidates.split_at(candidates.len() / 2);
            self.admit(left)?;
            self.admit(right)?;
        }
        Ok(())
    }

    /// The log of a build with the sound mutants and these, unless it succeeds.
    fn failure(&mut self, candidates: &[u32]) -> Result<Option<String>> {
        let numbers = self.sound.iter().chain(candidates).copied().collect();
        let overlay = Sources::of(self.mutants, &numbers, &Probes::default()).overlay;
        Ok(match self.build.run(&overlay, &self.request)? {
            Built::Yes(_) => None,
            Built::No { log, .. } => Some(log),
        })
    }
}
