//! Damaged results.json files and stores of verdicts.

use std::fs;
use std::path::Path;

use clap::ValueEnum;
use hazmut::out::Out;
use hazmut::report::gates::Gates;
use hazmut::report::{self, Format};
use hazmut::results::{self, MutantRecord, Results, Shard, Status, Verdict};
use hazmut::run::history::store::{Entry, Store};

use crate::support::results::{LOCATOR, judged};

/// Small, so that the damage falls on structure more than on prose.
fn seed() -> Results {
    let statuses = [Status::Killed, Status::Survived, Status::RuntimeError];
    let mut results = judged(&[LOCATOR], &statuses);
    results.mutants.truncate(statuses.len());
    let used: Vec<_> = results.mutants.iter().map(|mutant| mutant.operator.clone()).collect();
    results.operators.retain(|operator| used.contains(&operator.acronym));
    for operator in &mut results.operators {
        (operator.fault, operator.advice) = ("a `fault`".into(), "advice".into());
    }
    results.has_kill_matrix = true;
    results
}

#[test]
fn results() {
    let shard = Results { shard: Some(Shard { number: 1, count: 1 }), ..seed() };
    let seeds = [seed(), shard].map(|results| results.to_bytes().unwrap());
    let gates = Gates {
        thresholds: vec!["50".parse().unwrap(), "each=50".parse().unwrap()],
        ..Gates::default()
    };
    super::fuzz("results", seeds.into(), 1000, |input| {
        let Ok(read) = Results::from_bytes(input) else {
            return false;
        };
        assert_eq!(Results::from_bytes(&read.to_bytes().unwrap()).unwrap(), read);
        for &format in Format::value_variants() {
            let rendered = report::render(&read, format);
            assert!(rendered.is_ok() || format == Format::KillMatrix && !read.has_kill_matrix);
        }
        let junit = String::from_utf8(report::render(&read, Format::Junit).unwrap()).unwrap();
        roxmltree::Document::parse(&junit).unwrap();
        assert!(!gates.failures(&read).unwrap().is_empty() || !read.is_partial());
        if let Ok(merged) = results::merge(&[("shard".into(), read.clone())]) {
            assert_eq!(merged.mutants, read.mutants);
        }
        true
    });
}

#[test]
fn verdicts() {
    let folder = tempfile::tempdir().unwrap();
    let (out, name) = (Out::claim(folder.path()).unwrap(), Path::new("verdicts.jsonl"));
    let entry = |mutant: &MutantRecord| {
        (
            mutant.id.to_string(),
            Entry { verdict: mutant.verdict.clone(), footprint: None, ..Entry::default() },
        )
    };
    let stored = Store { entries: seed().mutants.iter().map(entry).collect(), ..Store::default() };
    let file = stored.write(&out, name).unwrap();
    let added =
        Entry { verdict: Verdict::new(Status::Killed), footprint: None, ..Entry::default() };
    super::fuzz("verdicts", vec![fs::read(&file).unwrap()], 500, |input| {
        fs::write(&file, input).unwrap();
        // Whatever is salvaged stays, and so does what is added after the damage.
        let mut salvaged = Store::read(&file).unwrap_or_default();
        salvaged.write(&out, name).unwrap();
        Store::append(&file, "added", &added).unwrap();
        salvaged.entries.insert("added".into(), added.clone());
        assert_eq!(Store::read(&file).unwrap().entries, salvaged.entries);
        salvaged.entries.len() > 1
    });
}
