//! `hazmut report`, in each format but the page.

use std::fs;

use hazmut::results::Status::{Killed, Pending, Survived};
use hazmut::results::{Results, TestId};
use serde_json::{Value, json};

use super::{HOSTILE, HOSTILE_FILE, hostile, mixed, stored};
use crate::support::cli::{column, hazmut, script};
use crate::support::results::{LOCATOR, judged};

fn report(results: &Results, format: &str) -> String {
    hazmut(stored(results).path(), &format!("report --format {format}")).text()
}

fn json(results: &Results, format: &str) -> Value {
    serde_json::from_str(&report(results, format)).unwrap()
}

fn rows(results: &Results, format: &str) -> Vec<Vec<String>> {
    let text = report(results, format);
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[track_caller]
fn assert_lines(text: &str, expected: &[&str]) {
    let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    for line in expected {
        assert!(text.lines().any(|found| squeezed(found) == *line), "no {line:?} in:\n{text}");
    }
}

#[test]
fn the_summary_scores_each_api_category_and_operator_and_names_stale_marks() {
    assert_lines(
        &report(&mixed(), "text"),
        &[
            "API Mutants Killed Survived No coverage Unscored Score Of covered",
            "bluetooth 2 0 0 1 1 0.0% -",
            "location 5 3 1 0 1 75.0% 75.0%",
            "Replacement 3 2 0 0 1 100.0% 100.0%",
            "Switch 2 1 1 0 0 50.0% 50.0%",
            "SDMC 1 0 0 0 1 - -",
            "TDC 0 0 0 0 0 - -",
            "+ boolean isExact(android.location.Location fix) { return true; }",
            "src/main/java/app/Locator.java: 1 mutant",
            "src/main/kotlin/app/Watch.kt:4: this mark matches no mutant",
            "Mutation score 60.0%: 3 of 5 mutants detected; 75.0% of those that tests reach.",
            "2 killed, 1 timeout, 1 survived, 1 no coverage, 1 runtime error, 1 ignored",
        ],
    );
}

#[test]
fn a_chosen_mutant_is_shown_with_its_tests_and_output_or_with_advice() {
    let results = mixed();
    let shown = |at: usize| {
        let text = hazmut::report::terminal::mutant(&results, &results.mutants[at]);
        console::strip_ansi_codes(&text).into_owned()
    };
    assert_lines(
        &shown(0),
        &[
            "Killed by",
            "app.LocatorTest#kills",
            "at app.LocatorTest.kills",
            "killed: expected:<1> but was:<2>",
        ],
    );
    let advice = format!("Test to write: {}", results.operator("SCDM").unwrap().advice);
    assert_lines(&shown(1), &["Covered by", "survived", &advice]);
}

#[test]
fn json_places_each_mutant_in_its_source_and_links_it_to_its_tests() {
    let report = json(&mixed(), "json");
    assert_eq!(report["schemaVersion"], "2");
    let file = &report["files"][LOCATOR.0];
    assert_eq!((&file["language"], &file["source"]), (&json!("java"), &json!(LOCATOR.1)));
    let mutants = &file["mutants"];
    assert_eq!(column(mutants, "mutatorName"), ["RCTDGM", "SCDM", "SCDM", "DDM", "SDMC"]);
    assert_eq!(
        column(mutants, "status"),
        ["Killed", "Survived", "Timeout", "NoCoverage", "RuntimeError"]
    );
    assert_eq!(
        mutants[0]["location"],
        json!({ "start": { "line": 3, "column": 58 }, "end": { "line": 3, "column": 75 } })
    );
    let tests = column(&report["testFiles"]["app/LocatorTest"]["tests"], "id");
    assert_eq!(
        (&mutants[0]["coveredBy"], &mutants[0]["killedBy"]),
        (&json!(tests), &json!(tests[..1]))
    );
    let ignored = &report["files"][super::WATCH.0]["mutants"][1];
    assert_eq!(
        (&ignored["status"], &ignored["statusReason"]),
        (&json!("Ignored"), &json!("both clocks will do"))
    );
}

#[test]
fn tests_of_one_name_in_two_modules_stay_two() {
    let mut results = mixed();
    results.tests.push(TestId::parse(":lib", "app.LocatorTest#kills"));
    let tests = column(&json(&results, "json")["testFiles"]["app/LocatorTest"]["tests"], "id");
    assert_eq!(
        tests,
        [":app/app.LocatorTest#kills", "app.LocatorTest#passes", ":lib/app.LocatorTest#kills"]
    );
}

#[test]
fn csv_has_a_row_for_each_operator_mutant_or_test() {
    let mut results = mixed();
    assert_lines(
        &report(&results, "csv"),
        &[
            "operator,name,category,mutants,killed,timeout,survived,no_coverage,compile_error,runtime_error,ignored,pending,score,covered_score",
            "SCDM,SwitchConditionalDeviceMethod,Switch,2,0,1,1,0,0,0,0,0,50.0,50.0",
            "TDC,TrapDeviceCallback,Trap,0,0,0,0,0,0,0,0,0,,",
        ],
    );
    let mutants = rows(&results, "csv-mutants");
    assert_eq!(mutants.len(), 1 + 7);
    assert_eq!(
        mutants[1][1..8],
        ["RCTDGM", "Replacement", "location", LOCATOR.0, "3", "58", "Killed"]
    );
    assert_eq!(
        mutants[1][10..],
        ["fix.getLatitude()", "fix.getLongitude()", "2", "app.LocatorTest#kills"]
    );

    hazmut(stored(&results).path(), "report --format kill-matrix").ends(1, "run --kill-matrix");
    results.has_kill_matrix = true;
    let matrix = rows(&results, "kill-matrix");
    assert_eq!(matrix[0][1], results.mutants[0].id);
    assert_eq!(matrix[1], ["app.LocatorTest#kills", "1", "0", "1", "", "1"]);
    assert_eq!(matrix[2], ["app.LocatorTest#passes", "0", "0", "0", "", "0"]);
}

#[test]
fn sarif_has_an_alert_for_each_undetected_mutant() {
    let results = mixed();
    let run = &json(&results, "sarif")["runs"][0];
    assert_eq!(column(&run["results"], "ruleId"), ["SCDM", "DDM"]);
    assert_eq!(column(&run["results"], "level"), ["warning", "note"]);
    assert_eq!(column(&run["tool"]["driver"]["rules"], "id").len(), results.operators.len());
    let alert = &run["results"][0];
    let place = &alert["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], LOCATOR.0);
    assert_eq!(
        place["region"],
        json!({ "startLine": 4, "startColumn": 61, "endLine": 4, "endColumn": 78 })
    );
    assert_eq!(alert["partialFingerprints"]["hazmutId/v1"], *results.mutants[1].id);
    assert!(
        alert["message"]["text"]
            .as_str()
            .unwrap()
            .ends_with(&results.operator("SCDM").unwrap().advice)
    );
}

#[test]
fn junit_fails_the_undetected_and_skips_the_unscored() {
    let text = report(&mixed(), "junit");
    let xml = roxmltree::Document::parse(&text).unwrap();
    for (attribute, tag, count) in
        [("tests", "testcase", 7), ("failures", "failure", 2), ("skipped", "skipped", 2)]
    {
        assert_eq!(xml.root_element().attribute(attribute), Some(&*count.to_string()));
        assert_eq!(xml.descendants().filter(|element| element.has_tag_name(tag)).count(), count);
    }
}

#[test]
fn markdown_says_what_to_test_and_fits_a_comment() {
    let mut results = mixed();
    let advice = format!("**Test to write:** {}", results.operator("SCDM").unwrap().advice);
    assert_lines(
        &report(&results, "markdown"),
        &[
            "| location | 5 | 3 | 1 | 0 | 1 | 75.0% | 75.0% |",
            "### SCDM: 1 survived",
            &advice,
            "- `src/main/java/app/Locator.java`: 1 mutant",
            "- `src/main/kotlin/app/Watch.kt:4`: this mark matches no mutant",
        ],
    );
    results.mutants = vec![results.mutants[1].clone(); 1000];
    let long = report(&results, "markdown");
    let shown = long.matches("```diff").count();
    assert!(long.len() < 65_536 && shown > 100);
    assert!(long.ends_with(&format!("See report.html for {} more.\n", 1000 - shown)));
}

#[test]
fn a_user_s_text_stays_text_in_every_format() {
    let results = hostile();
    let mutant = &json(&results, "json")["files"][HOSTILE_FILE]["mutants"][1];
    assert_eq!(mutant["killedBy"], json!([HOSTILE]));

    let (mutants, quoted) = (rows(&results, "csv-mutants"), format!("'{HOSTILE}"));
    assert_eq!(mutants[2][4], format!("'{HOSTILE_FILE}"));
    assert_eq!(
        [&mutants[2][8], &mutants[2][13], &rows(&results, "kill-matrix")[1][0]],
        [&quoted; 3]
    );

    let junit = report(&results, "junit");
    let xml = roxmltree::Document::parse(&junit).unwrap();
    let failure = xml.descendants().find(|element| element.has_tag_name("failure")).unwrap();
    assert!(failure.text().unwrap().contains(HOSTILE));
    assert_eq!(failure.parent().unwrap().attribute("file"), Some(HOSTILE_FILE));

    let alert = &json(&results, "sarif")["runs"][0]["results"][0];
    assert_eq!(
        alert["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "%3Dcmd%20%3Cb%20x%3D%221%22%3E/%3Cscript%3E%27a%27%23%25%60.java"
    );

    let text = report(&results, "text");
    assert!(text.contains(HOSTILE) && !text.contains('\u{1b}'));

    use pulldown_cmark::{Event, Options, Parser, Tag};
    let (markdown, mut shown) = (report(&results, "markdown"), String::new());
    for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Html(html) | Event::InlineHtml(html) => {
                assert!(
                    html.starts_with("<details><summary>") || &*html == "</details>\n",
                    "{html}"
                );
            }
            Event::Start(tag) => {
                assert!(!matches!(tag, Tag::Link { .. } | Tag::Image { .. } | Tag::Emphasis))
            }
            Event::Text(text) | Event::Code(text) => shown += &text,
            _ => {}
        }
    }
    assert!(shown.starts_with(&format!("hazmut: {}", HOSTILE.replace('@', "@\u{200b}"))));
    assert!(shown.contains(&format!("{HOSTILE_FILE}:1")) && shown.contains(HOSTILE));
}

#[test]
fn every_format_tells_that_results_are_partial() {
    let results = judged(&[LOCATOR], &[Killed, Pending, Survived]);
    for format in ["text", "markdown", "sarif", "html"] {
        assert!(report(&results, format).contains("Partial results: 2 of 5 mutants not tested."));
    }
    assert_eq!(json(&results, "json")["config"]["partial"], true);
    for format in ["csv", "csv-mutants", "junit"] {
        let ran = hazmut(stored(&results).path(), &format!("report --format {format}"));
        ran.ends(0, "these results are partial");
        assert!(ran.stdout.to_lowercase().contains("pending"));
    }
}

#[test]
fn results_are_found_by_project_folder_or_file_and_bad_ones_are_refused() {
    let project = stored(&mixed());
    let report = |arguments: &str| hazmut(project.path(), &format!("report {arguments}"));
    for place in ["hazmut-out", "hazmut-out/results.json", "--out hazmut-out"] {
        assert_eq!(report(place).text(), report("").text());
    }
    report("--out elsewhere").ends(1, "there are no results at elsewhere");
    let whole = String::from_utf8(mixed().to_bytes().unwrap()).unwrap();
    for (content, cause) in [
        (&whole[..500], "damaged or incomplete"),
        (&whole.replacen("\"format\":1", "\"format\":2", 1), "it has format 2"),
        (&report("--format json").text(), "not a results.json"),
    ] {
        fs::write(project.path().join("bad.json"), content).unwrap();
        report("bad.json").ends(1, cause);
    }
}

#[test]
fn only_a_terminal_gets_colour_and_not_under_no_color() {
    let project = stored(&mixed());
    let has_colour = |variables: &str, command: &str| {
        let wrapper = format!("-u NO_COLOR -u CLICOLOR -u CLICOLOR_FORCE TERM=xterm {variables}");
        script(project.path(), &wrapper, command).stdout.contains('\u{1b}')
    };
    for arguments in ["report", "report --out missing", "--help"] {
        let on_terminal = format!("script -qec \"'$0' {arguments}\" /dev/null");
        assert!(has_colour("", &on_terminal), "{arguments}");
        assert!(!has_colour("NO_COLOR=1", &on_terminal), "{arguments}");
        assert!(!has_colour("", &format!("\"$0\" {arguments} 2>&1")), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_no_failed_gate() {
    let mut results = mixed();
    results.mutants = vec![results.mutants[1].clone(); 2000];
    let project = stored(&results);
    let piped = |arguments: &str| {
        let command = format!("set -o pipefail; \"$0\" {arguments} | head -c 1");
        script(project.path(), "", &command)
    };
    for arguments in ["report", "report --format html", "operators", "completions zsh"] {
        let ran = piped(arguments);
        assert_eq!((ran.code, &*ran.stderr), (Some(0), ""), "{arguments}");
    }
    assert_eq!(piped("report --fail-under 50 2>&1").code, Some(3));
    script(project.path(), "", "\"$0\" report >/dev/full")
        .ends(1, "cannot write to standard output");
}
