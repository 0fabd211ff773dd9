//! What the copy holds of the folders above a project, and of the files that git ignores.

use std::fs::File;
use std::path::Path;

use hazmut::results::Status::Killed;
use walkdir::WalkDir;

use super::chart::{self, TEST, expect_one_of_two_killed};
use super::{MAVEN_OPTIONS, Project, mutants, one_build_at_a_time};
use crate::support::cli::{HAZMUT, Ran, hazmut};
use crate::support::tools::{self, Tool};

const BULKY: u64 = 20 << 20;

fn size_of(folder: &Path) -> u64 {
    WalkDir::new(folder).into_iter().flatten().map(|entry| entry.metadata().unwrap().len()).sum()
}

fn write_bulky(project: &Project, path: &str) {
    project.write(path, "");
    File::options().write(true).open(project.root.join(path)).unwrap().set_len(BULKY).unwrap();
}

/// In the shape of React Native and Flutter: settings and a module above, and output too.
#[test]
fn a_build_gets_what_it_reads_above_its_folder_and_writes_nothing_there() {
    let project = Project::copy_to("tests/projects/chart", "apps/mobile/android");
    let script = "
        layout.buildDirectory = file('../build')
        dependencies { implementation project(':plugin') }
        test.systemProperty 'strict', file('../../strict').exists() && file('../../strict').text == 'yes'";
    chart::add_gradle(&project, "", script);
    let include =
        "\ninclude ':plugin'\nproject(':plugin').projectDir = file('../node_modules/plugin')";
    project.replace("settings.gradle", "\n", include);
    project.write("../node_modules/plugin/build.gradle", "plugins { id 'java' }");
    project.write("../node_modules/plugin/src/main/java/Plugin.java", "class Plugin {}");
    project.write("../../strict", "no");
    write_bulky(&project, "../ios/Pods.a");
    let strict = "double east = Chart.unchecked(new Location());
        if (Boolean.getBoolean(\"strict\")) Assert.assertEquals(2, east, 0);";
    project.replace(TEST, "Chart.unchecked(new Location());", strict);
    project.git("init -q ../..");
    project.git("add ../../strict .");
    project.git("commit -qm all");

    project.expect_one_switched_build("");
    assert!(size_of(&project.out()) < BULKY / 2);
    for output in ["../build", "../node_modules/plugin/build"] {
        assert!(project.in_copy(output).is_dir() && !project.root.join(output).exists());
    }
    hazmut(&project.root, "run ..").ends(1, "has no Gradle or Maven build");

    project.write("../../strict", "yes");
    assert_eq!(mutants(&project.run(""), "unchecked")[0].verdict.status, Killed);
    let printed = project.ran("select", "--since HEAD").text();
    assert!(printed.contains("../../strict: changed, and the build reads it"), "{printed}");
    assert!(printed.contains("Selected 2 of 2"), "{printed}");
}

#[test]
fn a_large_ignored_file_is_copied_only_if_the_build_looks_for_it() {
    let project = chart::with_maven("");
    project.write(".gitignore", "captures/\n");
    let assumption = "org.junit.Assume.assumeTrue(new java.io.File(\"captures/track\").length() > 1000);\nAssert.assertEquals(";
    project.replace(TEST, "Assert.assertEquals(", assumption);
    project.commit_all();
    for name in ["captures/heap.hprof", "captures/track"] {
        write_bulky(&project, name);
    }
    let changes = hazmut(&project.root, "select --since HEAD --format changes");
    assert_eq!(changes.text(), "");
    assert!(size_of(&project.out()) < BULKY / 2);

    project.expect_one_switched_build("");
    assert!((BULKY..2 * BULKY).contains(&size_of(&project.out())));
}

#[test]
fn where_lookups_are_not_recorded_a_failure_tells_what_is_missing() {
    let project = chart::with_maven("");
    project.write("../fixes/expected", "1");
    let read = "Assert.assertEquals(read(),";
    project.replace(TEST, "Assert.assertEquals(1,", read);
    let method = "public class ChartTest { static int read() {
        try { return new java.io.FileReader(\"../fixes/expected\").read() - '0'; }
        catch (java.io.IOException missing) { throw new Error(missing); }
    }";
    project.replace(TEST, "public class ChartTest {", method);
    let steps = r#"mkdir ../disk hazmut-out && mount -t tmpfs -o noatime tmpfs ../disk &&
        "$0" run --out ../disk/out && cp ../disk/out/results.json hazmut-out && find ../disk/out -type l"#;
    let mut command = tools::command("unshare", &[Tool::Maven]);
    command.current_dir(&project.root).env("MAVEN_OPTS", MAVEN_OPTIONS);
    command.args(["--map-current-user", "--keep-caps", "--mount", "bash", "-c", steps, HAZMUT]);
    let _turn = one_build_at_a_time();
    let printed = Ran::of(&mut command).text();
    assert!(!printed.contains("../disk/out/work"), "{printed}");
    expect_one_of_two_killed(&project.results());
}
