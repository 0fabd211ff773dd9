//! Sources as people save them, broken ones, and ones past the limits.

use std::fs;
use std::process::Command;

use hazmut::analysis::{Analysis, Filter};
use hazmut::emit;
use hazmut::source::{Language, SourceFile};
use hazmut::syntax::{self, MAX_DEPTH, MAX_FILE_BYTES};

use super::rewrites::{cases, path};
use super::{analyse, try_analyse};

fn places(analysis: &Analysis) -> Vec<(String, u32)> {
    analysis.mutants.iter().map(|mutant| (mutant.id.to_string(), mutant.line())).collect()
}

fn savings(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let mixed: String = clean
        .split_inclusive('\n')
        .enumerate()
        .map(|(at, line)| if at % 2 == 0 { line.replace('\n', "\r\n") } else { line.into() })
        .collect();
    let latin1 = clean
        .replace("// =>", "// caf\u{1}")
        .bytes()
        .map(|byte| if byte == 1 { 0xe9 } else { byte })
        .collect();
    vec![
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("mixed line ends", mixed.into()),
        ("a byte-order mark", format!("\u{feff}{clean}").into()),
        ("Latin-1 in comments", latin1),
        ("emoji in comments", clean.replace("// =>", "// 🚗").into()),
        ("tabs", clean.replace("    ", "\t").into()),
        ("no final newline", clean.trim_end().into()),
    ]
}

#[test]
fn however_a_file_is_saved_it_gives_the_same_mutants_and_keeps_its_other_bytes() {
    for language in [Language::Java, Language::Kotlin] {
        let clean: Vec<_> = cases(language)
            .into_iter()
            .enumerate()
            .map(|(at, (_, source))| {
                (
                    path(language).replace("Example", &format!("p{at}/Example")),
                    format!("package p{at};\n{source}"),
                )
            })
            .collect();
        let expected = places(&analyse(
            &clean.iter().map(|(path, source)| (&path[..], &source[..])).collect::<Vec<_>>(),
        ));
        let saved: Vec<_> = clean.iter().map(|(_, source)| savings(source)).collect();
        for (way, (name, _)) in saved[0].iter().enumerate() {
            let files: Vec<_> = clean
                .iter()
                .zip(&saved)
                .map(|((path, _), ways)| (&path[..], &ways[way].1[..]))
                .collect();
            let analysis = try_analyse(&files, &Filter::default()).unwrap();
            assert_eq!(places(&analysis), expected, "{language:?} with {name}");
            for mutant in
                analysis.mutants.iter().filter(|mutant| mutant.operator.as_str() == "RCTDGM")
            {
                let (original, mutated) = (&mutant.source.bytes, emit::mutated_source(mutant));
                assert!(
                    mutated.starts_with(&original[..mutant.span.start as usize])
                        && mutated.ends_with(&original[mutant.span.end as usize..]),
                    "{mutant:?} with {name}"
                );
            }
        }
    }
}

#[test]
fn every_mutant_parses_and_keeps_its_lines() {
    for language in [Language::Java, Language::Kotlin] {
        for (_, source) in cases(language) {
            let filter = Filter { exhaustive: true, ..Filter::default() };
            for mutant in
                try_analyse(&[(path(language), source.as_bytes())], &filter).unwrap().mutants
            {
                let mutated = SourceFile::new(
                    mutant.source.path.clone(),
                    language,
                    emit::mutated_source(&mutant),
                );
                assert_eq!(syntax::parse(&mutated).damage, [], "{mutant:?}");
                let appended = String::from_utf8_lossy(&mutated.bytes)
                    .lines()
                    .skip(source.lines().count())
                    .all(|line| line.contains("fun <T> hazmutNull"));
                assert!(
                    appended
                        && mutated.line(mutated.bytes.len() as u32)
                            >= mutant.source.line(source.len() as u32),
                    "{mutant:?}"
                );
            }
        }
    }
}

#[test]
fn git_applies_each_patch_and_gets_the_mutant_s_tree() {
    let root = tempfile::tempdir().unwrap();
    for language in [Language::Java, Language::Kotlin] {
        let path = path(language).replace("Example", "café au lait/Example");
        let file = root.path().join(&path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        for (name, bytes) in savings(&cases(language)[0].1) {
            for mutant in try_analyse(&[(&path, &bytes)], &Filter::default()).unwrap().mutants {
                fs::write(&file, &bytes).unwrap();
                fs::write(root.path().join("mutant.patch"), emit::patch(&mutant)).unwrap();
                let git = Command::new("git")
                    .current_dir(root.path())
                    .args(["apply", "mutant.patch"])
                    .output()
                    .unwrap();
                assert!(
                    git.status.success(),
                    "{mutant:?} with {name}: {}",
                    String::from_utf8_lossy(&git.stderr)
                );
                assert_eq!(
                    fs::read(&file).unwrap(),
                    emit::mutated_source(&mutant),
                    "{mutant:?} with {name}"
                );
            }
        }
    }
}

#[test]
fn columns_count_utf16_units_and_names_may_be_in_any_script() {
    let source = "\u{feff}class 車 { long 時(android.location.Location 位置) { return /*🚗*/ 位置.getTime(); } }";
    let mutant = &analyse(&[("src/main/java/車.java", source)]).mutants[0];
    assert_eq!(mutant.source.position(mutant.span.start).column, 64);
    assert_eq!(emit::replacement(mutant), "位置.getElapsedRealtimeNanos()");
}

fn lines_mutated_and_skipped(analysis: &Analysis) -> (Vec<u32>, Vec<u32>) {
    (
        analysis.mutants.iter().map(|mutant| mutant.line()).collect(),
        analysis.skipped.iter().map(|skipped| skipped.line).collect(),
    )
}

#[test]
fn a_syntax_error_costs_only_its_own_statement() {
    let java = "import android.location.Location;\nclass A {\nlong a(Location fix) {\nlong sum = fix.getTime();\nsum += fix.getTime() +* ;\nreturn sum + fix.getTime();\n}\nlong b(Location fix) { return fix.getTime(); }\n}\n";
    assert_eq!(
        lines_mutated_and_skipped(&analyse(&[("src/main/java/A.java", java)])),
        (vec![4, 6, 8], vec![5])
    );
    let kotlin = "import android.location.Location\nclass A {\nfun a(fix: Location): Long {\nvar sum = fix.time\nprint(fix.time, , 1)\nreturn sum + fix.time\n}\nfun b(fix: Location) = fix.time\n}\n";
    assert_eq!(
        lines_mutated_and_skipped(&analyse(&[("src/main/java/A.kt", kotlin)])),
        (vec![4, 6, 8], vec![5])
    );
}

#[test]
fn a_file_cut_off_anywhere_is_analysed_without_a_crash() {
    for language in [Language::Java, Language::Kotlin] {
        let whole: String = cases(language).into_iter().map(|(_, source)| source).collect();
        let cuts: Vec<_> = (1..60)
            .map(|step| {
                (
                    path(language).replace("Example", &format!("Cut{step}")),
                    &whole.as_bytes()[..step * 191],
                )
            })
            .collect();
        let analysis = try_analyse(
            &cuts.iter().map(|(path, bytes)| (&path[..], *bytes)).collect::<Vec<_>>(),
            &Filter::default(),
        )
        .unwrap();
        assert!(!analysis.skipped.is_empty());
        for mutant in &analysis.mutants {
            assert_ne!(emit::mutated_source(mutant), mutant.source.bytes);
        }
    }
}

#[test]
fn nesting_past_the_limit_costs_only_that_expression() {
    let nested = |depth: usize, open: &str, close: &str| {
        format!("{}fix.getTime(){}", open.repeat(depth), close.repeat(depth))
    };
    for (open, close) in [("(", ")"), ("", " + y"), ("", ".next()"), ("f(", ")")] {
        let (deep, allowed) =
            (nested(MAX_DEPTH * 20, open, close), nested(MAX_DEPTH / 2 - 20, open, close));
        let java = format!(
            "class A {{ void f(android.location.Location fix) {{\nx = {deep};\nx = {allowed};\n}} }}"
        );
        let kotlin =
            format!("fun f(fix: android.location.Location) {{\nx = {deep}\nx = {allowed}\n}}\n");
        for file in [("src/main/java/A.java", &java[..]), ("src/main/java/A.kt", &kotlin[..])] {
            let analysis = analyse(&[file]);
            assert_eq!(
                lines_mutated_and_skipped(&analysis),
                (vec![3], vec![2]),
                "{open}{close} in {}",
                file.0
            );
            assert_eq!(
                analysis.skipped[0].reason,
                "this line is nested more than 1000 levels deep"
            );
        }
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused_unparsed() {
    let analysis = analyse(&[("src/main/java/A.java", &"(".repeat(MAX_FILE_BYTES + 1))]);
    assert_eq!(analysis.skipped[0].reason, "this line is in a file larger than 16 MiB");
}
