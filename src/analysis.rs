//! The stages from a project to its mutants.

use std::collections::BTreeSet;
use std::io::Read;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use crate::api::{ApiLevel, Catalog};
use crate::mutate::{
    self, DeviceIndex, Example, Findings, Mutant, Operator, OperatorSet, Options, Skipped,
};
use crate::project::snapshot::Snapshot;
use crate::project::{CONFIG_FILE, Config, Project, SourceKind, SourcePath};
use crate::resolve::{File, Program};
use crate::source::{Language, RelativePath, SourceFile};
use crate::usage::UsageError;
use crate::wrappers::{self, Wrapper};
use crate::{emit, syntax, yaml};

/// For a module whose build files name none: the oldest level that hazmut's runtime supports.
const DEFAULT_MIN_SDK: ApiLevel = 21;

/// Empty lists select everything.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub sets: Vec<OperatorSet>,
    pub operators: Vec<String>,
    pub apis: Vec<String>,
    pub exhaustive: bool,
}

/// Everything is in the order of modules, files and lines.
pub struct Analysis {
    pub project: Project,
    pub mutants: Vec<Mutant>,
    /// Marked as equivalent in a comment or in hazmut.yaml, each with the reason given.
    pub ignored: Vec<(Mutant, String)>,
    pub skipped: Vec<Skipped>,
    /// Those that were applied.
    pub operators: Vec<Operator>,
    /// The imported device libraries that have no pack.
    pub wrappers: Vec<Wrapper>,
}

/// The packs and operators of a project.
pub struct Rules {
    pub catalog: Catalog,
    pub operators: Vec<Operator>,
}

impl Rules {
    /// The operators as their rule files have them.
    pub fn load(config: &Config) -> Result<Self> {
        Self::with(Catalog::load(&config.packs)?, config)
    }

    fn with(catalog: Catalog, config: &Config) -> Result<Self> {
        let operators = Operator::load_all(&catalog, &config.rules)?;
        Ok(Self { catalog, operators })
    }

    pub fn configured(mut self, config: &Config) -> Result<Self> {
        Operator::configure(&mut self.operators, &config.operators, &self.catalog, CONFIG_FILE)?;
        Ok(self)
    }
}

/// The rules to search a project with, and a filter that is known to fit them.
pub struct Search {
    rules: Rules,
    filter: Filter,
    /// The operators that the filter lets through.
    pub applied: Vec<Operator>,
}

impl Analysis {
    pub fn of(project: Project, filter: &Filter) -> Result<Self> {
        Ok(Search::new(&project.config, filter)?.analyse(project))
    }

    /// Leaves out the mutants of all other modules.
    pub fn keep_modules(&mut self, names: &BTreeSet<String>) {
        let is_kept = |mutant: &Mutant| {
            let module = self.project.module_of(&mutant.source.path);
            module.is_some_and(|module| names.contains(&module.name))
        };
        self.mutants.retain(is_kept);
        self.ignored.retain(|(mutant, _)| is_kept(mutant));
    }
}

impl Search {
    pub fn new(config: &Config, filter: &Filter) -> Result<Self> {
        // Settings may name a class that the core lacks, and the whole gives better hints.
        let core = Catalog::load_core(&config.packs)
            .and_then(|catalog| Rules::with(catalog, config)?.configured(config));
        let rules = core.or_else(|_| Rules::load(config)?.configured(config))?;
        let Rules { catalog, operators } = &rules;
        let applied = selected_operators(operators, filter, config)
            .map_err(|error| UsageError(format!("{error:#}")))?;
        for api in &filter.apis {
            let known = || catalog.packs.iter().map(|pack| pack.name.as_str());
            ensure!(
                known().any(|name| name.eq_ignore_ascii_case(api)),
                UsageError(format!("--api: {}", yaml::unknown("API", api, known())))
            );
        }
        Ok(Self { rules, filter: filter.clone(), applied })
    }

    pub fn analyse(self, project: Project) -> Analysis {
        self.analyse_snapshot(project, &Snapshot::default())
    }

    /// Takes from `snapshot` the sources that it has, so that no later stage parses them again.
    /// Filters apply last, so they change no id and let no twin of a left-out mutant in.
    pub fn analyse_snapshot(self, project: Project, snapshot: &Snapshot) -> Analysis {
        let Self { rules: Rules { mut catalog, operators }, filter, applied } = self;
        let (Findings { mutants, mut ignored, noise, mut skipped }, wrappers) =
            search(&project, snapshot, &mut catalog, &operators, filter.exhaustive);

        let marks = &project.config.ignore;
        let is_found = |id: &str| {
            mutants
                .iter()
                .chain(ignored.iter().map(|(mutant, _)| mutant))
                .chain(noise.iter().map(|(mutant, _)| mutant))
                .any(|mutant| mutant.id.as_str() == id)
        };
        skipped.extend(marks.iter().filter(|(id, _)| !is_found(id)).map(|(id, reason)| Skipped {
            file: RelativePath::new(CONFIG_FILE),
            line: reason.line,
            reason: format!("the ignored id {id} matches no mutant"),
        }));
        let (marked, mut mutants): (Vec<_>, Vec<_>) =
            mutants.into_iter().partition(|mutant| marks.contains_key(mutant.id.as_str()));
        ignored.extend(marked.into_iter().map(|mutant| {
            let reason = marks[mutant.id.as_str()].value.clone();
            (mutant, reason)
        }));

        let is_selected = |mutant: &Mutant| {
            let is_api = filter.apis.is_empty()
                || filter.apis.iter().any(|api| api.eq_ignore_ascii_case(&mutant.api));
            is_api && applied.iter().any(|operator| operator.acronym == mutant.operator)
        };
        mutants.retain(is_selected);
        ignored.retain(|(mutant, _)| is_selected(mutant));
        let noise = noise.iter().filter(|(mutant, _)| is_selected(mutant));
        skipped.extend(noise.map(|(mutant, reason)| Skipped {
            file: mutant.source.path.clone(),
            line: mutant.line(),
            reason: format!("{}: {reason}", mutant.operator),
        }));
        skipped.sort();
        skipped.dedup();
        Analysis { project, mutants, ignored, skipped, operators: applied, wrappers }
    }
}

/// The command line's choice of sets or operators takes the place of the sets in `config`.
fn selected_operators(
    operators: &[Operator],
    filter: &Filter,
    config: &Config,
) -> Result<Vec<Operator>> {
    let has_choice = !filter.sets.is_empty() || !filter.operators.is_empty();
    let sets = if has_choice { &filter.sets } else { &config.set };
    let is_in_sets = |operator: &Operator| {
        sets.is_empty() || operator.set == OperatorSet::Own || sets.contains(&operator.set)
    };
    let mut named = Vec::new();
    for name in &filter.operators {
        let operator = &operators
            [Operator::position(operators, name).map_err(|error| error.context("--operator"))?];
        ensure!(
            operator.is_enabled(),
            "--operator: {} is switched off in {CONFIG_FILE}",
            operator.acronym
        );
        ensure!(
            is_in_sets(operator),
            "--operator: {} is in the set {}, which --set leaves out",
            operator.acronym,
            operator.set.name()
        );
        named.push(&operator.acronym);
    }
    Ok(operators
        .iter()
        .filter(|operator| operator.is_enabled() && is_in_sets(operator))
        .filter(|operator| named.is_empty() || named.contains(&&operator.acronym))
        .cloned()
        .collect())
}

/// Reads one byte past the size limit at most, which is enough for the parser to refuse the file.
pub fn read_source(project: &Project, source: &SourcePath) -> std::io::Result<SourceFile> {
    let mut bytes = Vec::new();
    std::fs::File::open(source.path.under(&project.root))?
        .take(syntax::MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(SourceFile::new(source.path.clone(), source.language, bytes))
}

/// A source with its tree, from the snapshot if that has it.
pub fn parsed(
    project: &Project,
    snapshot: &Snapshot,
    source: &SourcePath,
) -> std::io::Result<File> {
    match snapshot.sources.get(&source.path) {
        Some(known) => Ok(File::new(known.file.clone(), known.tree().clone())),
        None => read_source(project, source).map(File::parse),
    }
}

fn search(
    project: &Project,
    snapshot: &Snapshot,
    catalog: &mut Catalog,
    operators: &[Operator],
    is_exhaustive: bool,
) -> (Findings, Vec<Wrapper>) {
    let sources: Vec<_> = project
        .modules
        .iter()
        .flat_map(|module| module.sources.iter().map(move |source| (module, source)))
        .filter(|(_, source)| !matches!(source.kind, SourceKind::UnitTest | SourceKind::DeviceTest))
        .collect();
    let files: Vec<_> =
        sources.par_iter().map(|(_, source)| parsed(project, snapshot, source)).collect();
    catalog.load_for(files.iter().flatten().map(|file| &*file.source));
    let program = Program::new(catalog, files.iter().flatten());
    let index = DeviceIndex::new(&program, &Vec::from_iter(files.iter().flatten()));
    let unreadable = |file: &RelativePath, cause: &dyn std::fmt::Display| Skipped {
        file: file.clone(),
        line: 1,
        reason: cause.to_string(),
    };
    let per_file: Vec<Findings> = sources
        .par_iter()
        .zip(&files)
        .filter(|((_, source), _)| source.kind == SourceKind::Main)
        .map(|((module, source), file)| match file {
            Ok(file) => {
                let options = Options {
                    min_sdk: module.min_sdk.unwrap_or(DEFAULT_MIN_SDK),
                    seed: project.config.seed,
                    is_exhaustive,
                };
                mutate::search(&program, &index, file, operators, options)
            }
            Err(error) => Findings {
                skipped: vec![unreadable(
                    &source.path,
                    &format!("the file cannot be read: {error}"),
                )],
                ..Findings::default()
            },
        })
        .collect();
    drop(index);
    drop(program);
    let mutated =
        sources.iter().zip(&files).filter(|((_, source), _)| source.kind == SourceKind::Main);
    let wrappers = wrappers::without_pack(
        catalog,
        mutated.flat_map(|(_, file)| file).map(|file| &*file.tree),
        files.iter().flatten().map(|file| &*file.tree),
    );
    // On a large project, one thread takes a noticeable while over this.
    files.into_par_iter().for_each(drop);
    let mut all = Findings {
        skipped: project.unreadable.iter().map(|(path, cause)| unreadable(path, cause)).collect(),
        ..Findings::default()
    };
    for findings in per_file {
        all.mutants.extend(findings.mutants);
        all.ignored.extend(findings.ignored);
        all.noise.extend(findings.noise);
        all.skipped.extend(findings.skipped);
    }
    (all, wrappers)
}

/// The mutants that one of `operators` makes of an example, and what the parser could not read in it.
pub fn example_findings(
    catalog: &Catalog,
    operators: &[Operator],
    operator: &Operator,
    example: &Example,
) -> Findings {
    let name = match example.language {
        Language::Java => "Example.java",
        Language::Kotlin => "Example.kt",
    };
    let file = File::parse(SourceFile::new(
        RelativePath::new(name),
        example.language,
        example.before.clone().into_bytes(),
    ));
    let options = Options {
        min_sdk: example.min_sdk.unwrap_or(DEFAULT_MIN_SDK),
        seed: 0,
        is_exhaustive: false,
    };
    // Another operator of the same kind could claim the same mutants.
    let rivals: Vec<_> = operators
        .iter()
        .filter(|other| other.kind != operator.kind)
        .chain([operator])
        .cloned()
        .collect();
    let program = Program::new(catalog, [&file]);
    let index = DeviceIndex::new(&program, &[&file]);
    let mut findings = mutate::search(&program, &index, &file, &rivals, options);
    findings.mutants.retain(|mutant| mutant.operator == operator.acronym);
    findings
}

/// One complaint for each example whose mutants are not the ones that it shows.
pub fn check_examples(catalog: &Catalog, operators: &[Operator]) -> Vec<String> {
    let mut complaints = Vec::new();
    for operator in operators.iter().filter(|operator| operator.is_enabled()) {
        for example in &operator.examples {
            let place = format!("{}:{}", operator.file, example.line);
            let findings = example_findings(catalog, operators, operator, example);
            complaints.extend(findings.skipped.iter().map(|skipped| {
                format!("{place}: at line {} of the example, {}", skipped.line, skipped.reason)
            }));
            // An id depends on the whole example, so a trap's is not spelt out.
            let actual: Vec<String> = findings
                .mutants
                .iter()
                .map(|mutant| {
                    emit::changed_lines(mutant).join("\n").replace(mutant.id.as_str(), "ID")
                })
                .collect();
            if !actual.iter().map(String::as_str).eq(example.after.iter().map(|after| after.trim()))
            {
                complaints.push(format!(
                    "{place}: the example's mutants differ from `after`\n  \
                     shown: {:#?}\n  found: {actual:#?}",
                    example.after
                ));
            }
        }
    }
    complaints
}
