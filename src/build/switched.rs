//! The one build that holds every mutant behind a switch and every probe, less those that would break it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;

use super::outcome::Ending;
use super::report::{Built, Report};
use super::request::{Request, Task};
use super::tool::Build;
use super::{diagnostics, generated};
use crate::coverage::probes::Probes;
use crate::coverage::state::{Place, SharedState};
use crate::coverage::surroundings::JvmSettings;
use crate::emit::{self, Numbering};
use crate::mutate::{Mutant, MutantIndex};
use crate::progress::Progress;
use crate::project::inputs::Overlay;
use crate::project::libraries::Libraries;
use crate::project::snapshot::Snapshot;
use crate::source::RelativePath;

/// After this many builds that probes broke, they leave whole source sets and not single files.
const BUILDS_FOR_SINGLE_FILES: usize = 2;

/// The first build of a run, and what it showed.
pub struct SwitchedBuild {
    /// The mutants that are in it. Each of the others needs a build of its own.
    pub mutants: BTreeSet<MutantIndex>,
    pub numbering: Numbering,
    /// The build tool's own run, with no mutant on.
    pub report: Box<Report>,
    /// What it used outside the project, that above the project's folder included.
    pub libraries: Libraries,
    pub read_above: Vec<PathBuf>,
    /// OUT, in which it lies.
    pub out: PathBuf,
    /// The project's folder in there.
    pub root: PathBuf,
    /// Running no test is no fault, since no suite can reach the mutants.
    pub may_run_no_test: bool,
}

/// The switched files of one try at that build.
#[derive(Default)]
struct Sources {
    overlay: Overlay,
    lines: Vec<(MutantIndex, u32)>,
    left_out: Vec<MutantIndex>,
}

impl Sources {
    fn of(
        mutants: &[Mutant],
        chosen: &BTreeSet<MutantIndex>,
        probes: &Probes,
        numbering: Numbering,
    ) -> Self {
        let mut files: BTreeMap<_, _> = probes
            .files()
            .map(|(source, probes)| (&source.path, (source, Vec::new(), probes)))
            .collect();
        for &index in chosen {
            let mutant = &mutants[index];
            let (_, in_file, _) =
                files.entry(&mutant.source.path).or_insert((&mutant.source, Vec::new(), &[]));
            in_file.push((index, mutant));
        }
        let mut all = Self::default();
        for (path, (source, in_file, probes)) in files {
            let switched = emit::switched_source(source, &in_file, probes, numbering);
            all.overlay.insert(path.clone(), switched.bytes);
            all.lines.extend(switched.lines);
            all.left_out.extend(switched.left_out);
        }
        all
    }
}

impl SwitchedBuild {
    /// Builds as `request` says. `probes` loses those that do not build. If the project does not
    /// build even without mutants, the error says whose fault that is.
    pub fn make(
        build: &mut Build,
        request: Request,
        mutants: &[Mutant],
        probes: &mut Probes,
        progress: &Progress,
    ) -> Result<Self> {
        let numbering =
            Numbering { mutant_count: mutants.len() as u32, block_count: probes.block_count() };
        let request = Request { numbering, lists_libraries: true, ..request };
        let project = build.project;
        // A compiler runs its processors with no mutant on.
        let is_in_processor = |mutant: &Mutant| {
            project
                .module_of(&mutant.source.path)
                .is_some_and(|module| project.is_processor(module))
        };
        let mut chosen: BTreeSet<_> = MutantIndex::enumerate(mutants)
            .filter(|(_, mutant)| !is_in_processor(mutant))
            .map(|(index, _)| index)
            .collect();
        let (mut was_cleared, mut withdrawals) = (false, 0);
        loop {
            let sources = Sources::of(mutants, &chosen, probes, numbering);
            chosen.retain(|index| !sources.left_out.contains(index));
            let log = match build.run(&sources.overlay, &request)? {
                Built::Yes(report) if report.ending == Ending::Finished => {
                    return Ok(Self::new(build, chosen, numbering, report));
                }
                Built::Yes(report) => return build.explain(&report.log, request.task),
                Built::No { log, .. } => log,
            };
            progress.phase("Finding out why the build failed");
            let errors = diagnostics::errors(&log);
            let is_blamed = |&&(index, line): &&(MutantIndex, u32)| {
                errors
                    .iter()
                    .any(|error| error.line == line && error.is_in(&mutants[index].source.path))
            };
            let blamed: BTreeSet<_> =
                sources.lines.iter().filter(is_blamed).map(|(index, _)| *index).collect();
            if !blamed.is_disjoint(&chosen) {
                chosen = &chosen - &blamed;
                continue;
            }
            let is_faulty = |file: &RelativePath| errors.iter().any(|error| error.is_in(file));
            if probes.withdraw(is_faulty, withdrawals >= BUILDS_FOR_SINGLE_FILES) {
                withdrawals += 1;
                continue;
            }
            if was_cleared || chosen.is_empty() {
                if probes.withdraw(|_| true, true) {
                    continue;
                }
                return build.explain(&log, request.task);
            }
            let is_near_error = |mutant: &Mutant| {
                let lines = mutant.lines_of_member();
                errors
                    .iter()
                    .any(|error| error.is_in(&mutant.source.path) && lines.contains(&error.line))
            };
            let (suspects, others): (Vec<_>, Vec<_>) =
                chosen.iter().partition(|&&index| is_near_error(&mutants[index]));
            let task = if request.task == Task::Test { Task::Compile } else { request.task };
            let mut bisection = Bisection {
                build,
                request: Request { task, ..request },
                mutants,
                sound: BTreeSet::new(),
            };
            if let Built::No { log, .. } = bisection.build_with(&[])? {
                return build.explain(&log, request.task);
            }
            bisection.admit(&others)?;
            bisection.admit(&suspects)?;
            // If every mutant compiles, the fault lies in running the tests, and may recur.
            was_cleared = bisection.sound == chosen;
            chosen = bisection.sound;
        }
    }

    pub fn launches(&self) -> Vec<JvmSettings<'_>> {
        let jvms = self.report.jvms.iter();
        let settings = jvms.filter_map(|jvm| {
            let launch = jvm.launch.as_ref()?;
            Some(JvmSettings {
                suite: jvm.suite.as_deref()?,
                home: &launch.java_home,
                arguments: &launch.arguments,
                variables: &launch.variables,
                properties: &launch.properties,
            })
        });
        settings.collect()
    }

    /// A hash of what the build has made for the tests: on their class paths, and in the files that
    /// they open, such as Android's resources. `None` if the class paths are not known.
    pub fn generated(&self, snapshot: &Snapshot, state: &SharedState) -> Option<String> {
        let mut launches = self.report.jvms.iter().flat_map(|jvm| &jvm.launch).peekable();
        launches.peek()?;
        let class_paths = launches.flat_map(|launch| launch.classpath.iter().cloned());
        let opened = state.iter().filter_map(|(key, users)| match key.place() {
            Place::ProjectFile(path) if users.writers.is_empty() => Some(RelativePath::new(path)),
            _ => None,
        });
        let made = opened.filter(|path| !snapshot.hashes.contains_key(path));
        let files = made.map(|path| self.root.join(path.as_str())).filter(|path| path.is_file());
        let places = class_paths.filter(|place| place.starts_with(&self.out)).chain(files);
        Some(generated::hash(&places.collect(), snapshot))
    }

    fn new(
        build: &Build,
        mutants: BTreeSet<MutantIndex>,
        numbering: Numbering,
        report: Box<Report>,
    ) -> Self {
        let launches = report.jvms.iter().flat_map(|jvm| &jvm.launch);
        let used =
            launches.flat_map(|launch| &launch.classpath).chain(report.libraries.iter().flatten());
        let outside = used.filter(|path| !path.starts_with(build.out.path()));
        let read_above = build.workspace.read_above();
        let mut libraries = Libraries::of(outside.chain(&read_above).cloned());
        libraries.is_incomplete = report.libraries.is_none();
        Self {
            mutants,
            numbering,
            report,
            libraries,
            read_above,
            out: build.out.path().to_owned(),
            root: build.workspace.root().to_owned(),
            may_run_no_test: build.plan.may_run_no_test,
        }
    }
}

/// Grows a set of mutants that compile together.
struct Bisection<'a, 'b> {
    build: &'a mut Build<'b>,
    request: Request<'a>,
    mutants: &'a [Mutant],
    sound: BTreeSet<MutantIndex>,
}

impl Bisection<'_, '_> {
    fn admit(&mut self, candidates: &[MutantIndex]) -> Result<()> {
        if candidates.is_empty() || matches!(self.build_with(candidates)?, Built::Yes(_)) {
            self.sound.extend(candidates);
        } else if candidates.len() > 1 {
            let (left, right) = candidates.split_at(candidates.len() / 2);
            self.admit(left)?;
            self.admit(right)?;
        }
        Ok(())
    }

    /// Builds with the sound mutants and these.
    fn build_with(&mut self, candidates: &[MutantIndex]) -> Result<Built> {
        let chosen = self.sound.iter().chain(candidates).copied().collect();
        let sources =
            Sources::of(self.mutants, &chosen, &Probes::default(), self.request.numbering);
        self.build.run(&sources.overlay, &self.request)
    }
}
