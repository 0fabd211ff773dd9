//! The conditions that CI can put on results: lowest scores, and no new survivor.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::JSON_FILE;
use super::wording::{self, counted, printable};
use crate::mutate::OperatorSet;
use crate::results::{OperatorRecord, Results, Status, Tally};

/// The conditions that results must meet for an exit code of 0.
#[derive(Debug, Default)]
pub struct Gates {
    pub thresholds: Vec<Threshold>,
    pub known_survivors: Option<KnownSurvivors>,
}

/// `80`, `DDM=80` or `each=80`.
#[derive(Clone, Debug, PartialEq)]
pub struct Threshold {
    scope: Scope,
    percent: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Overall,
    Operator(String),
    /// Every operator that has no threshold of its own.
    EachOperator,
}

impl FromStr for Threshold {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (scope, number) = match text.split_once('=').map(|(name, number)| (name.trim(), number))
        {
            Some((name, number)) if name.eq_ignore_ascii_case("each") => {
                (Scope::EachOperator, number)
            }
            Some((name, number)) => (Scope::Operator(name.to_owned()), number),
            None => (Scope::Overall, text),
        };
        let number = number.trim();
        match number.trim_end_matches('%').parse::<f64>() {
            // Read as a percentage, a fraction would let nearly every suite pass.
            Ok(percent) if percent > 0.0 && percent < 1.0 && !number.ends_with('%') => {
                Err(format!(
                    "a score is a percentage: write {:.0}, or {number}% if you mean that",
                    percent * 100.0
                ))
            }
            Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(Self { scope, percent }),
            _ => Err("expected a percentage from 0 to 100, as in 80, DDM=80 or each=80".to_owned()),
        }
    }
}

/// What an earlier run tried, and the status of each mutant by id.
#[derive(Debug)]
pub struct KnownSurvivors {
    statuses: BTreeMap<String, Status>,
    /// Unknown for a report from before there were sets, which had all but the extended ones.
    operators: Option<Vec<String>>,
}

impl KnownSurvivors {
    fn had(&self, operator: &OperatorRecord) -> bool {
        match &self.operators {
            Some(acronyms) => acronyms.iter().any(|acronym| *acronym == operator.acronym),
            None => operator.set != Some(OperatorSet::Extended),
        }
    }

    /// A runtime error may hide a survivor, so it counts as one unless it was there before.
    fn is_new(&self, id: &str, status: Status) -> bool {
        let earlier = self.statuses.get(id).copied();
        let is_known = earlier.is_some_and(|earlier| earlier.is_undetected() || earlier == status);
        (status.is_undetected() || status == Status::RuntimeError) && !is_known
    }

    /// Reads a report.json, or the one in a run's output folder.
    pub fn load(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Report {
            files: BTreeMap<String, File>,
            #[serde(default)]
            config: Config,
        }
        #[derive(Default, Deserialize)]
        struct Config {
            operators: Option<Vec<String>>,
        }
        #[derive(Deserialize)]
        struct File {
            mutants: Vec<Mutant>,
        }
        #[derive(Deserialize)]
        struct Mutant {
            id: String,
            status: Status,
        }
        let path = if path.is_dir() { &path.join(JSON_FILE) } else { path };
        let bytes = fs::read(path)
            .with_context(|| format!("cannot read the earlier report {}", path.display()))?;
        let report: Report = serde_json::from_slice(&bytes)
            .with_context(|| format!("{} is not a {JSON_FILE}", path.display()))?;
        let mutants: Vec<_> = report.files.into_values().flat_map(|file| file.mutants).collect();
        ensure!(
            mutants.iter().all(|mutant| mutant.status != Status::Pending),
            "{} is partial, and so does not tell which survivors are new; \
             use the report of a whole run",
            path.display()
        );
        let statuses = mutants.into_iter().map(|mutant| (mutant.id, mutant.status));
        Ok(Self { statuses: statuses.collect(), operators: report.config.operators })
    }
}

/// The error of a `--fail-under` value that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("--fail-under: {0}")]
pub struct BadThreshold(String);

impl Gates {
    pub fn is_empty(&self) -> bool {
        self.thresholds.is_empty() && self.known_survivors.is_none()
    }

    /// Needs no verdicts, so a slip in the arguments shows before a run and not after it.
    pub fn check(&self, results: &Results) -> Result<(), BadThreshold> {
        self.percents(results).map(drop)
    }

    /// With each operator under its acronym.
    fn percents(&self, results: &Results) -> Result<BTreeMap<Scope, f64>, BadThreshold> {
        let mut percents = BTreeMap::new();
        for Threshold { scope, percent } in &self.thresholds {
            let scope = match scope {
                Scope::Operator(name) => Scope::Operator(acronym_of(results, name)?.to_owned()),
                other => other.clone(),
            };
            // `72,5` is a decimal comma to its writer, and must not pass for 5.
            if let Some(other) = percents.insert(scope, *percent) {
                return Err(BadThreshold(format!(
                    "{other} and {percent} are given for the same score; a fraction is written 72.5"
                )));
            }
        }
        Ok(percents)
    }

    /// Why the results fail; nothing if they pass.
    pub fn failures(&self, results: &Results) -> Result<Vec<String>, BadThreshold> {
        let percents = self.percents(results)?;
        let percent = |scope| percents.get(&scope).copied();
        if !self.is_empty()
            && (results.is_partial() || results.shard.is_some_and(|shard| shard.count > 1))
        {
            return Ok(vec!["partial results pass no gate".to_owned()]);
        }
        let mut failures = Vec::from_iter(
            percent(Scope::Overall)
                .and_then(|least| shortfall("the score", &results.tally(), least)),
        );
        for group in results.by_operator() {
            let percent =
                percent(Scope::Operator(group.name.into())).or(percent(Scope::EachOperator));
            let subject = format!("the score of {}", group.name);
            failures.extend(percent.and_then(|least| shortfall(&subject, &group.tally, least)));
        }
        failures
            .extend(self.known_survivors.as_ref().and_then(|known| new_survivors(results, known)));
        Ok(failures)
    }
}

fn acronym_of<'a>(results: &'a Results, name: &str) -> Result<&'a str, BadThreshold> {
    let operators = &results.operators;
    let named = operators.iter().find(|operator| {
        operator
            .aliases
            .iter()
            .chain([&operator.acronym])
            .any(|alias| alias.eq_ignore_ascii_case(name))
    });
    let known = operators.iter().map(|operator| operator.acronym.as_str());
    named.map(|operator| operator.acronym.as_str()).ok_or_else(|| {
        let known = Vec::from_iter(known).join(", ");
        BadThreshold(format!("`{name}` is not among the operators of this run: {known}"))
    })
}

/// With nothing to test there is nothing to miss. Mutants that were not built, or that failed to
/// run, prove nothing, though.
fn shortfall(subject: &str, tally: &Tally, percent: f64) -> Option<String> {
    let errors = tally.count(Status::RuntimeError);
    let (Some(score), Some(assured)) = (tally.score(), tally.assured_score()) else {
        return no_score(subject, tally);
    };
    if assured.reaches(percent) {
        None
    } else if errors == 0 {
        Some(format!("{subject} is {score}, under {percent}%"))
    } else {
        Some(format!(
            "{subject} is {assured} with {} counted as undetected, under {percent}%",
            counted(errors, "runtime error")
        ))
    }
}

fn no_score(subject: &str, tally: &Tally) -> Option<String> {
    if tally.total() > tally.count(Status::Ignored) {
        let breakdown = wording::breakdown(tally);
        Some(format!("{subject} is unknown: {breakdown}"))
    } else if tally.unbuilt > 0 {
        Some(format!(
            "{subject} is unknown: the tested build leaves out its {}; --variant tests another",
            counted(tally.unbuilt, "mutant")
        ))
    } else {
        None
    }
}

fn new_survivors(results: &Results, known: &KnownSurvivors) -> Option<String> {
    let lines: Vec<_> = results
        .mutants
        .iter()
        .filter(|mutant| known.is_new(&mutant.id, mutant.verdict.status))
        .filter(|mutant| results.operator(&mutant.operator).is_none_or(|own| known.had(own)))
        .map(|mutant| {
            printable(&format!(
                "  {}: {} [{}] ({})",
                wording::place(mutant),
                mutant.description,
                mutant.id,
                mutant.verdict.status
            ))
        })
        .collect();
    let tally = results.tally();
    match lines.len() {
        0 => shortfall("the score", &tally, 0.0),
        count => Some(format!(
            "{} since the earlier report:\n{}",
            counted(count, "new survivor"),
            lines.join("\n")
        )),
    }
}
