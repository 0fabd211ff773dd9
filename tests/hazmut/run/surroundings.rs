//! What lies around the project's files: libraries, temporary files, and what an earlier run left.

use std::fs;
use std::path::Path;

use hazmut::results::Status::{Killed, Survived};

use super::{Project, expect};

const APP: &str = "package app;
class App {
    static boolean exact(android.location.Location fix) {
        return fix.hasAccuracy(); // case: exact
    }
}";

/// It is strict only if a folder on its class path says so. A mutant has it leave a
/// temporary file, and name that in NOTE.
const TEST: &str = r#"package app;
import java.nio.file.*;
public class AppTest {
    @org.junit.Test public void exact() throws Exception {
        org.junit.Assert.assertFalse(new java.io.File("lock").exists());
        boolean isExact = App.exact(new android.location.Location("test"));
        if (isExact) Files.writeString(Path.of(NOTE), Files.createTempFile("a", null).toString());
        org.junit.Assert.assertFalse(isExact && getClass().getResource("/strict") != null);
    }
}"#;

#[test]
fn a_changed_library_is_noticed_and_no_file_of_a_test_outlasts_its_run() {
    let project = Project::copy("tests/projects/verdicts");
    fs::remove_dir_all(project.root.join("src")).unwrap();
    project.write("src/main/java/app/App.java", APP);
    let note = project.root.with_file_name("note");
    project.write("src/test/java/app/AppTest.java", &TEST.replace("NOTE", &format!("{note:?}")));
    let library = project.root.with_file_name(".m2").join("library");
    fs::create_dir_all(&library).unwrap();
    let pom = fs::read_to_string(project.root.join("pom.xml")).unwrap();
    let added = format!(
        "<additionalClasspathElements><element>{}</element></additionalClasspathElements><runOrder>",
        library.display()
    );
    project.write("pom.xml", &pom.replace("<runOrder>", &added));
    expect(&project.run(""), "exact", [Survived; 2]);
    let leftover = fs::read_to_string(note).unwrap();
    assert!(!Path::new(&leftover).exists(), "{leftover} is still there");

    // As a test would have left it whose run was killed.
    fs::write(project.in_copy("lock"), "").unwrap();
    fs::write(library.join("strict"), "").unwrap();
    expect(&project.run(""), "exact", [Killed, Survived]);
}
