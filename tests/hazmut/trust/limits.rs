//! Each limit in docs/limits.md, met by the real binary under a cap on memory and processor time.

use std::fs::File;
use std::path::Path;

use crate::support::cli::{Ran, script};
use crate::support::mutants::folder_of;
use crate::support::results::LOCATOR;

/// Three stacks of 64 MiB count towards the memory. The time only ends a runaway.
fn capped(project: &Path) -> Ran {
    let list = "ulimit -d 786432 -t 60 && exec \"$0\" list";
    script(project, "RAYON_NUM_THREADS=2", list)
}

fn with(path: &str, content: &str) -> Ran {
    capped(folder_of([LOCATOR, (path, content)]).path())
}

#[track_caller]
fn assert_costs_only_itself(ran: Ran, cause: &str) {
    ran.ends(0, cause);
    ran.ends(0, "5 mutants in 1 file");
}

/// The file has holes, and so takes no room on the disk.
fn with_four_gigabytes_in(path: &str) -> Ran {
    let project = folder_of([LOCATOR]);
    File::create(project.path().join(path)).unwrap().set_len(4 << 30).unwrap();
    capped(project.path())
}

#[test]
fn huge_files_are_refused_unread() {
    assert_costs_only_itself(with_four_gigabytes_in("src/main/java/Huge.kt"), "larger than 16 MiB");
    for build in ["build.gradle", "pom.xml"] {
        assert_costs_only_itself(
            with_four_gigabytes_in(build),
            "a build file may hold at most 2 MiB",
        );
    }
    with_four_gigabytes_in("hazmut.yaml").ends(1, "larger than the limit of 8 MiB");
}

#[test]
fn deep_code_costs_only_itself() {
    let nested =
        |open: &str, middle: &str, close: &str| open.repeat(5000) + middle + &close.repeat(5000);
    let java = [
        nested("{", "", "}"),
        nested("if (a) b(); else ", "c();", ""),
        nested("class B {", "", "}"),
        format!("x = {};", nested("a -> ", "1", "")),
        format!("x = {};", nested("a ? b : ", "c", "")),
        format!("int[] x = {};", nested("{", "", "}")),
        format!("{} x;", nested("L<", "A", ">")),
    ];
    let kotlin = [
        nested("run {", "", "}"),
        nested("if (a) b() else ", "c()", ""),
        nested("class B {\n", "", "\n}"),
        format!("x = {}", nested("\"${", "1", "}\"")),
        format!("x = {}", nested("-", " 1", "").replace("--", "- -").replace("--", "- -")),
        nested("x = \"${)\n", "", ""),
        nested("\"\n${", "", ""),
        format!("val x: {}", nested("L<", "A", ">")),
    ];
    let java = java.map(|code| ("java", format!("class A {{ void f() {{\n{code}\n}} }}")));
    let kotlin = kotlin.map(|code| ("kt", format!("fun f() {{\n{code}\n}}")));
    for (extension, source) in java.iter().chain(&kotlin) {
        let ran = with(&format!("src/main/java/Deep.{extension}"), source);
        assert!(
            ran.code == Some(0) && ran.stderr.contains("5 mutants in 1 file"),
            "{}: {}",
            &source[..50],
            ran.stderr
        );
        assert!(
            ran.stderr.contains("00 levels deep") || source.contains("L<"),
            "{}: {}",
            &source[..50],
            ran.stderr
        );
    }
}

#[test]
fn long_chains_of_declarations_end_as_unknown() {
    let chain = |link: fn(usize) -> String| (0..4000).map(link).collect::<String>();
    let classes = chain(|at| format!("class C{at} extends C{} {{}}\n", at + 1));
    let constants = chain(|at| format!("static final int K{at} = K{} + 1;\n", at + 1));
    let java = format!("{classes}class A {{ {constants} void f(C0 c) {{ c.requestMtu(K0); }} }}");
    assert_costs_only_itself(with("src/main/java/A.java", &java), "");
    let kotlin = chain(|at| format!("val v{at} = v{}.next\n", at + 1));
    assert_costs_only_itself(with("src/main/java/A.kt", &kotlin), "");
}

#[test]
fn yaml_that_expands_or_nests_too_far_is_refused() {
    let aliases = |each: &str| (0..150).map(|at| format!("  k{at}: {each}\n")).collect::<String>();
    let values =
        format!("operators:\n  a: &a {{exclude: [{}]}}\n{}", "x,".repeat(9000), aliases("*a"));
    let text = format!("ignore:\n  a: &a {}\n{}", "x".repeat(100_000), aliases("*a"));
    let merges = (1..40).map(|at| format!("  k{at}: &a{at} {{<<: [*a{0}, *a{0}]}}\n", at - 1));
    let merges = format!("operators:\n  k0: &a0 {{seed: 1}}\n{}", String::from_iter(merges));
    let nested = format!("operators: {}{{}}{}", "{<<: ".repeat(100), "}".repeat(100));
    for settings in [values, text, nested] {
        with("hazmut.yaml", &settings).ends(1, "past the limit for a YAML file");
    }
    with("hazmut.yaml", &merges).ends(1, "hazmut.yaml:");
    with("hazmut.yaml", &format!("include: {}", "[".repeat(100_000))).ends(1, "hazmut.yaml:1:");
    assert_costs_only_itself(
        with("hazmut.yaml", &format!("ignore:\n  a: &a one reason\n{}", aliases("*a"))),
        "",
    );
}

#[test]
fn build_files_that_expand_or_nest_without_end_are_read_as_far_as_they_make_sense() {
    let properties = (10..70).map(|at| format!("<p{at}>${{p{0}}}${{p{0}}}</p{at}>", at + 1));
    let properties = format!(
        "<project><properties>{}</properties><build><sourceDirectory>${{p10}}</sourceDirectory></build></project>",
        String::from_iter(properties)
    );
    let entities = (1..30).map(|at| format!("<!ENTITY e{at} \"&e{0};&e{0};&e{0};\">", at - 1));
    let entities =
        format!("<!DOCTYPE p [<!ENTITY e0 \"x\">{}]><p>&e29;</p>", String::from_iter(entities));
    for pom in [properties, entities, "<a>".repeat(200_000) + &"</a>".repeat(200_000)] {
        assert_costs_only_itself(with("pom.xml", &pom), "");
    }
    let names: String = (0..10_000).map(|at| format!("v{at} = v{}\n", at + 1)).collect();
    for gradle in [
        "a {".repeat(20_000),
        "a = ".repeat(20_000),
        names + "android { minSdk v0 }",
        "apply from: 'build.gradle'".into(),
    ] {
        assert_costs_only_itself(with("build.gradle", &gradle), "");
    }
}
