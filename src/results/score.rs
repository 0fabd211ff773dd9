//! Counts of verdicts, and the scores that follow from them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{MutantRecord, Results, Status};
use crate::mutate::OperatorSet;

/// A share of mutants that were detected. It exists only where there is a mutant to detect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub detected: usize,
    pub of: usize,
}

impl Score {
    fn new(detected: usize, of: usize) -> Option<Self> {
        (of > 0).then_some(Self { detected, of })
    }

    /// Rounded down to a tenth, so that 100.0 means all, and a score never shows as one it misses.
    pub fn percent(self) -> f64 {
        (self.detected * 1000 / self.of) as f64 / 10.0
    }

    pub fn reaches(self, percent: f64) -> bool {
        (self.detected * 100) as f64 / self.of as f64 >= percent
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1}%", self.percent()))
    }
}

/// How many mutants have each status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    counts: [usize; Status::ALL.len()],
    /// Those of the ignored mutants that the tested build leaves out.
    pub unbuilt: usize,
}

impl Tally {
    fn add(&mut self, mutant: &MutantRecord) {
        self.counts[mutant.verdict.status as usize] += 1;
        self.unbuilt += usize::from(mutant.verdict.is_unbuilt());
    }

    pub fn count(&self, status: Status) -> usize {
        self.counts[status as usize]
    }

    fn count_where(&self, wanted: fn(Status) -> bool) -> usize {
        let statuses = Status::ALL.into_iter().filter(|&status| wanted(status));
        statuses.map(|status| self.count(status)).sum()
    }

    pub fn total(&self) -> usize {
        self.counts.iter().sum()
    }

    pub fn detected(&self) -> usize {
        self.count_where(Status::is_detected)
    }

    pub fn undetected(&self) -> usize {
        self.count_where(Status::is_undetected)
    }

    /// Errors, ignored mutants and those not yet tested, which say nothing about the tests.
    pub fn unscored(&self) -> usize {
        self.total() - self.detected() - self.undetected()
    }

    pub fn score(&self) -> Option<Score> {
        Score::new(self.detected(), self.detected() + self.undetected())
    }

    /// The score if every mutant that ended in a runtime error is undetected, as each may be.
    pub fn assured_score(&self) -> Option<Score> {
        let doubtful = self.count(Status::RuntimeError);
        Score::new(self.detected(), self.detected() + self.undetected() + doubtful)
    }

    /// The score over the mutants that some test reaches.
    pub fn covered_score(&self) -> Option<Score> {
        Score::new(self.detected(), self.detected() + self.count(Status::Survived))
    }
}

/// The mutants of one operator, set, API, category or file.
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    pub name: &'a str,
    pub tally: Tally,
}

impl Results {
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.mutants.iter().for_each(|mutant| tally.add(mutant));
        tally
    }

    /// Includes the operators that found no site.
    pub fn by_operator(&self) -> Vec<Group<'_>> {
        let all = self.operators.iter().map(|operator| operator.acronym.as_str());
        self.group(all, |mutant| &mutant.operator)
    }

    /// In the order of [`OperatorSet`], with the sets that were applied and found no site.
    pub fn by_set(&self) -> Vec<Group<'_>> {
        let all: BTreeSet<_> = self.operators.iter().filter_map(|operator| operator.set).collect();
        let group = |set: OperatorSet| {
            let mut tally = Tally::default();
            let is_in = |mutant: &&MutantRecord| {
                self.operator(&mutant.operator).is_some_and(|operator| operator.set == Some(set))
            };
            self.mutants.iter().filter(is_in).for_each(|mutant| tally.add(mutant));
            Group { name: set.name(), tally }
        };
        all.into_iter().map(group).collect()
    }

    pub fn by_api(&self) -> Vec<Group<'_>> {
        self.group([], |mutant| &mutant.api)
    }

    pub fn by_category(&self) -> Vec<Group<'_>> {
        let all = self.operators.iter().map(|operator| operator.category.as_str());
        self.group(all, |mutant| {
            self.operator(&mutant.operator).map_or("", |operator| &operator.category)
        })
    }

    /// The file with the most undetected mutants comes first.
    pub fn by_file(&self) -> Vec<Group<'_>> {
        let mut files = self.group([], |mutant| mutant.file.as_str());
        files.sort_by_key(|file| Reverse(file.tally.undetected()));
        files
    }

    /// How many mutants no test reaches in each file that has any, the most first.
    pub fn uncovered_files(&self) -> Vec<(&str, usize)> {
        let mut files: Vec<_> = self
            .by_file()
            .into_iter()
            .map(|file| (file.name, file.tally.count(Status::NoCoverage)))
            .collect();
        files.retain(|(_, count)| *count > 0);
        files.sort_by_key(|&(name, count)| (Reverse(count), name));
        files
    }

    fn group<'a>(
        &'a self,
        even_if_empty: impl IntoIterator<Item = &'a str>,
        name_of: impl Fn(&'a MutantRecord) -> &'a str,
    ) -> Vec<Group<'a>> {
        let empty = even_if_empty.into_iter().map(|name| (name, Tally::default()));
        let mut tallies: BTreeMap<_, _> = empty.collect();
        for mutant in &self.mutants {
            tallies.entry(name_of(mutant)).or_default().add(mutant);
        }
        tallies.into_iter().map(|(name, tally)| Group { name, tally }).collect()
    }
}
