//! Damaged Java and Kotlin, through every stage from parsing to the text of each mutant.

use std::collections::BTreeSet;

use hazmut::api::Catalog;
use hazmut::coverage::blocks;
use hazmut::emit;
use hazmut::mutate::{self, Operator, Options};
use hazmut::resolve::{File, Program};
use hazmut::source::{Language, RelativePath, SourceFile};

use walkdir::WalkDir;

use crate::mutation::rewrites::{cases, path};
use crate::mutation::syntax::{JAVA, KOTLIN};
use crate::support::mutants::in_repository;

fn seeds(language: Language, operators: &[Operator]) -> Vec<Vec<u8>> {
    let cases = cases(language).into_iter().map(|(_, source)| source);
    let examples = operators
        .iter()
        .flat_map(|operator| &operator.examples)
        .filter(|example| example.language == language);
    let newest = if language == Language::Java { JAVA } else { KOTLIN };
    let written =
        cases.chain([newest.to_owned()]).chain(examples.map(|example| example.before.clone()));
    let samples = WalkDir::new(in_repository("samples"))
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| {
            !["test", "build", "hazmut-out"].contains(&&*entry.file_name().to_string_lossy())
        })
        .map(|entry| entry.unwrap().into_path())
        .filter(|file| Language::of(file) == Some(language))
        .map(|file| std::fs::read(file).unwrap());
    written.map(String::into_bytes).chain(samples).collect()
}

fn fuzz_language(name: &str, language: Language) {
    let catalog = Catalog::load(&[]).unwrap();
    let operators = Operator::load_all(&catalog, &[]).unwrap();
    let options = Options { min_sdk: 21, seed: 0, is_exhaustive: false };
    super::fuzz(name, seeds(language, &operators), 150, |input| {
        let source = SourceFile::new(RelativePath::new(path(language)), language, input.into());
        let file = File::parse(source);
        for node in file.tree.subtree(file.tree.root()) {
            let span = file.tree.span(node);
            assert!(span.start <= span.end && span.end as usize <= input.len());
            assert!(file.tree.parent(node).is_some() || node == file.tree.root());
        }
        let program = Program::new(&catalog, [&file]);
        let index = mutate::DeviceIndex::new(&program, &[&file]);
        let mutants = mutate::search(&program, &index, &file, &operators, options).mutants;
        let ids: BTreeSet<_> = mutants.iter().map(|mutant| &mutant.id).collect();
        assert_eq!(ids.len(), mutants.len(), "two mutants share an id");
        let breaks = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
        // A Kotlin file may get one helper after its last line.
        let lines = breaks(input)..=breaks(input) + 2 * usize::from(language == Language::Kotlin);
        // Hundreds of copies of one line are alike, and each would cost a pass over the file.
        for mutant in mutants.iter().take(40) {
            let mutated = emit::mutated_source(mutant);
            assert!(mutated != input, "{mutant:?} changes nothing");
            assert!(lines.contains(&breaks(&mutated)), "{mutant:?} moves lines");
            assert!(
                file.source.position(mutant.span.start) < file.source.position(mutant.span.end)
            );
        }
        let probes: Vec<_> = blocks::find(file.code()).iter().map(|block| block.probe).collect();
        let switched = crate::support::mutants::switched(&file.source, &mutants, &probes);
        assert!(lines.contains(&breaks(&switched.bytes)), "the switches move lines");
        file.tree.damage.is_empty()
    });
}

#[test]
fn java() {
    fuzz_language("java", Language::Java);
}

#[test]
fn kotlin() {
    fuzz_language("kotlin", Language::Kotlin);
}
