//! report.html in headless Chromium.

use std::collections::BTreeSet;

use hazmut::report::{self, Format};
use hazmut::results::Status::{Killed, NoCoverage, Survived};
use hazmut::results::{Results, TestId};

use super::{HOSTILE, HOSTILE_FILE, hostile, mixed};
use crate::support::browser::Browser;
use crate::support::mutants::folder_of;
use crate::support::results::{LOCATOR, judged};

/// Also checks that the page logs nothing, throws nothing and fetches nothing.
fn on_page(results: &Results, fragment: &str, visit: impl FnOnce(&mut Browser)) {
    let folder = folder_of([("report.html", report::render(results, Format::Html).unwrap())]);
    let mut page = Browser::start();
    page.emulate(1280, "light");
    page.open(&folder.path().join("report.html"), fragment);
    visit(&mut page);
    assert!(page.complaints.is_empty(), "{:#?}", page.complaints);
}

#[test]
fn a_reader_filters_and_opens_mutants_by_mouse_and_by_keyboard() {
    let results = mixed();
    on_page(&results, "", |page| {
        assert_eq!(page.texts("#score"), ["60.0%"]);
        assert_eq!(page.texts(".acronym"), ["DDM", "SCDM", "RCTDGM", "SDMC"]);
        assert_eq!(page.texts(".pair .c-score")[..2], ["0.0%", "75.0%"]);
        assert_eq!(page.texts("button.chip"), ["!SCDM", "○DDM"]);

        page.click("button.chip");
        let operator = results.operator("SCDM").unwrap();
        assert_eq!(page.texts(".advice dd"), [&*operator.fault, &operator.advice]);
        assert_eq!(page.texts(".content mark").concat(), "fix.hasAccuracy()gatt.close();");
        assert_eq!(page.texts(".diff mark").concat(), "fix.hasAccuracy()true");
        assert_eq!(page.texts(".panel .tests li").len(), 2);

        page.click("input[value=Survived]");
        page.click("input[value=Killed]");
        assert_eq!(page.texts("button.chip"), ["✓RCTDGM", "○DDM"]);
        page.click("button.chip");
        page.click(".panel details:last-of-type summary");
        assert_eq!(page.texts(".log"), [&*results.mutants[0].verdict.log]);
        page.click(".file:nth-child(2)");
        assert_eq!(page.texts(".t-keyword")[..2], ["package", "fun"]);

        page.click(".chart.of-sets .link");
        assert_eq!(page.eval("document.forms[0].set.value"), "paper");
        page.click(".chart.of-operators .link");
        assert_eq!(page.eval("document.forms[0].operator.value"), "DDM");
        assert_eq!(page.texts("#shown"), ["1 of 7 mutants"]);
        page.click("#show-all");

        page.press("n");
        page.press("n");
        assert_eq!(page.texts(".panel h4"), ["hasAccuracy is always true"]);
        page.press("Escape");
        assert_eq!(page.texts(".panel"), [""; 0]);
        page.press("Tab");
        page.press("Enter");
        assert_eq!(page.texts(".panel h4"), ["hasAccuracy is always false"]);
        for key in ["/", "w", "a", "t", "c", "h", "Enter"] {
            page.press(key);
        }
        assert_eq!(page.texts("#shown"), ["2 of 7 mutants"]);
        assert_eq!(page.texts(".panel .reason"), ["both clocks will do"]);

        let background = "getComputedStyle(document.body).backgroundColor";
        let light = page.eval(background);
        page.emulate(360, "dark");
        page.eval("new Promise((done) => requestAnimationFrame(() => done()))");
        assert_ne!(page.eval(background), light);
        assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);
        page.click("#theme");
        assert_eq!(page.eval(background), light);
    });
}

#[test]
fn a_user_s_text_stays_text() {
    let results = hostile();
    let link = format!("#mutant={}", results.mutants[1].id);
    on_page(&results, &link, |page| {
        page.click(".panel details:last-of-type summary");
        page.click("#appendix summary");
        for selector in ["#project", ".reason", ".log", ".panel .tests li"] {
            assert_eq!(page.texts(selector)[0], HOSTILE, "{selector}");
        }
        assert_eq!(page.texts(".source-head h3"), [HOSTILE_FILE]);
        assert!(page.texts(".line code")[0].contains(HOSTILE));
        assert!(page.texts("#appendix li")[0].starts_with(HOSTILE));
        assert_eq!(page.texts("img, b[x]"), [""; 0]);
        assert_eq!(page.texts("script").len(), 2);
    });
}

#[test]
fn results_with_no_mutants_show_no_score() {
    on_page(&judged(&[], &[]), "", |page| {
        assert_eq!(page.texts(".lead"), ["No score: there are no mutants."]);
    });
}

/// The page is quick because it draws little, which can be tested with no clock.
#[test]
fn of_ten_thousand_mutants_few_are_drawn_and_each_can_be_reached() {
    let (head, members) = LOCATOR.1.strip_suffix("}\n").unwrap().split_once("{\n").unwrap();
    let copies = (0..2000).map(|at| members.replace("(android", &format!("{at}(android")));
    let source = format!("{head}{{\n{}}}\n", String::from_iter(copies));
    let mut results = judged(&[(LOCATOR.0, &source)], &[Survived, Killed, NoCoverage]);
    let ids: BTreeSet<_> = results.mutants.iter().map(|mutant| &mutant.id).collect();
    assert_eq!(ids.len(), 10_000);
    let tests = (0..2000).map(|at| TestId::parse(":app", &format!("app.LocatorTest#t{at}")));
    results.mutants[9999].verdict.covered_by = tests.collect();

    on_page(&results, "", |page| {
        assert_eq!(page.texts("#shown"), ["6,667 of 10,000 mutants"]);
        page.click("#show-all");
        page.click("[aria-label=Previous]");
        assert_eq!(
            page.texts(".command"),
            [format!("hazmut run --mutant {}", results.mutants[9999].id)]
        );
        assert!(page.eval("document.querySelectorAll('*').length").as_u64().unwrap() < 5000);
        page.click(".panel summary");
        assert_eq!(page.texts(".panel .tests li").len(), 2000);
    });
}
