//! The 88 mutation points of Kuroishi, Paiva, Maldonado and Vincenzi, "Designing Mutation Operators
//! for Android Device Components" (2025), under the authors' names. The choice of an operator for
//! each point is model-labelled; docs/mutation-points.md gives the less obvious ones.
//!
//! In tests/fixtures/points, `// Point OPERATOR: expectation` marks the next line of code.

use std::fs;
use std::path::PathBuf;

use hazmut::analysis::Filter;
use hazmut::emit;
use hazmut::mutate::{Mutant, Rewrite};
use regex::Regex;
use walkdir::WalkDir;

use crate::support::mutants::{assert_all_compile, folder_of, in_repository, mutants_in};
use crate::support::tools;

struct Point {
    name: String,
    operator: String,
    expectation: String,
    file: String,
    line: u32,
}

fn java_files(folder: &str) -> Vec<PathBuf> {
    WalkDir::new(in_repository(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
        .collect()
}

fn points_in(file: &str, source: &str) -> Vec<Point> {
    let marker = Regex::new(r"^\s*// (\w+) ([A-Z]+): (.+)$").unwrap();
    let lines: Vec<_> = source.lines().collect();
    let point = |(index, line): (usize, &&str)| {
        let (_, [name, operator, expectation]) = marker.captures(line)?.extract();
        let markers = lines[index..].iter().take_while(|line| marker.is_match(line)).count();
        Some(Point {
            name: name.to_owned(),
            operator: operator.to_owned(),
            expectation: expectation.to_owned(),
            file: file.to_owned(),
            line: (index + markers + 1) as u32,
        })
    };
    lines.iter().enumerate().filter_map(point).collect()
}

impl Point {
    fn is_met_by(&self, mutant: &Mutant) -> bool {
        (mutant.source.path.as_str(), mutant.line(), mutant.operator.as_str())
            == (&self.file, self.line, &self.operator)
            && self.expects(mutant)
    }

    fn expects(&self, mutant: &Mutant) -> bool {
        let replacement = emit::replacement(mutant);
        let number = |text: &str| text.trim_matches(['(', ')', 'L']).parse::<f64>().unwrap();
        match self.expectation.split(' ').collect::<Vec<_>>()[..] {
            ["trap"] => mutant.is_trap(),
            ["removed"] => matches!(mutant.rewrite, Rewrite::Skip { .. }),
            ["moved"] => matches!(mutant.rewrite, Rewrite::Move { .. }),
            ["without", setter] => !emit::changed_lines(mutant).concat().contains(setter),
            ["more", "than", original] => number(&replacement) > number(original),
            ["less", "than", original] => number(&replacement) < number(original),
            _ => replacement.contains(&self.expectation),
        }
    }
}

#[test]
fn each_mutation_point_yields_its_mutant_and_every_mutant_compiles() {
    let read = |path: PathBuf| {
        let name = path.file_name().unwrap().to_str().unwrap();
        (format!("src/main/java/points/{name}"), fs::read_to_string(&path).unwrap())
    };
    let mut files: Vec<_> = java_files("tests/fixtures/points").into_iter().map(read).collect();
    let points: Vec<_> = files.iter().flat_map(|(file, source)| points_in(file, source)).collect();
    assert_eq!(points.len(), 88);

    files.push(("hazmut.yaml".to_owned(), "min_sdk: 31".to_owned()));
    let mutants = mutants_in(folder_of(files).path(), &Filter::default());
    let missed: Vec<_> = points
        .iter()
        .filter(|point| !mutants.iter().any(|mutant| point.is_met_by(mutant)))
        .map(|point| format!("{} at {}:{}", point.name, point.file, point.line))
        .collect();
    assert!(missed.is_empty(), "{missed:#?}");

    let libraries =
        [tools::android_all(), tools::artifact("org.altbeacon:android-beacon-library:2.21.2:aar")];
    assert_all_compile(&mutants, &libraries, &java_files("tests/fixtures/play-services"));
}
