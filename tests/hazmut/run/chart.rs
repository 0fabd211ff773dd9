//! tests/projects/chart, whose sources have one checked and one unchecked mutant, and builds for it.

use std::fs;

use hazmut::results::Results;
use hazmut::results::Status::{Killed, Survived};

use super::{Project, mutants};

pub const SOURCE: &str = "src/main/java/kayak/Chart.java";
pub const TEST: &str = "src/test/java/kayak/ChartTest.java";

/// With a POM in which `surefire` follows that plugin's version.
pub fn with_maven(surefire: &str) -> Project {
    let project = Project::copy("tests/projects/chart");
    project.write("pom.xml", &pom("chart", "", surefire));
    project
}

/// `body` goes among the project's own elements.
pub fn pom(name: &str, body: &str, surefire: &str) -> String {
    format!(
        "<project><modelVersion>4.0.0</modelVersion>
        <groupId>kayak</groupId><artifactId>{name}</artifactId><version>1</version>{body}
        <properties><maven.compiler.release>11</maven.compiler.release><library>core</library></properties>
        <dependencies>
          <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
        </dependencies>
        <build><plugins>
          <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
          <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
          <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version>{surefire}</plugin>
        </plugins></build></project>"
    )
}

impl Project {
    #[track_caller]
    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.root.join(file)).unwrap();
        assert!(text.contains(old), "{file} lacks {old:?}");
        self.write(file, &text.replacen(old, new, 1));
    }
}

#[track_caller]
pub fn expect_one_of_two_killed(results: &Results) {
    let statuses = ["checked", "unchecked"].map(|case| mutants(results, case)[0].verdict.status);
    assert_eq!(statuses, [Killed, Survived], "{:#?}", results.mutants);
}
