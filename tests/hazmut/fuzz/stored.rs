//! Damaged results.json files and journals.

use std::fs;

use clap::ValueEnum;
use hazmut::out::Out;
use hazmut::report::gates::Gates;
use hazmut::report::{self, Format};
use hazmut::results::{self, Results, Shard, Status};
use hazmut::run::journal::{Journal, Suite};

use crate::support::results::{LOCATOR, judged};

/// Small, so that the damage falls on structure more than on prose.
fn seed() -> Results {
    let statuses = [Status::Killed, Status::Survived, Status::RuntimeError];
    let mut results = judged(&[LOCATOR], &statuses);
    results.mutants.truncate(statuses.len());
    let used: Vec<_> = results.mutants.iter().map(|it| it.operator.clone()).collect();
    results.operators.retain(|it| used.contains(&it.acronym));
    for operator in &mut results.operators {
        (operator.fault, operator.advice) = ("a `fault`".into(), "advice".into());
    }
    results.has_kill_matrix = true;
    results
}

#[test]
fn results() {
    let shard = Results { shard: Some(Shard { number: 1, count: 1 }), ..seed() };
    let seeds = [seed(), shard].map(|it| it.to_bytes().unwrap());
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
fn journal() {
    let folder = tempfile::tempdir().unwrap();
    let out = Out::claim(folder.path()).unwrap();
    let file = out.path().join("journal");
    let open = || Journal::open(&out, "journal", "fingerprint".into(), &[]).unwrap();
    let (results, mut journal) = (seed(), open());
    let suite = Suite { tests: results.tests.clone(), ..Suite::default() };
    journal.add_suite(suite).unwrap();
    for mutant in &results.mutants {
        journal.add_verdict(mutant.id.to_string(), mutant.verdict.clone()).unwrap();
    }
    super::fuzz("journal", vec![fs::read(&file).unwrap()], 500, |input| {
        fs::write(&file, input).unwrap();
        let verdicts = |journal: &Journal| -> Vec<_> {
            let ids = results.mutants.iter().map(|it| &it.id);
            ids.map(|id| journal.verdict(id).cloned()).collect()
        };
        // Whatever is salvaged stays, and so does what is added after the damage.
        let mut journal = open();
        let (salvaged, added) = (verdicts(&journal), &results.mutants[0].verdict);
        journal.add_verdict("added".into(), added.clone()).unwrap();
        let again = open();
        assert_eq!((&verdicts(&again), again.verdict("added")), (&salvaged, Some(added)));
        salvaged.iter().any(Option::is_some)
    });
}
