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

/// With a Gradle script that applies these plugins besides `java-library`, and ends in `script`.
pub fn with_gradle(plugins: &str, script: &str) -> Project {
    let project = Project::copy("tests/projects/chart");
    add_gradle(&project, plugins, script);
    project
}

pub fn add_gradle(project: &Project, plugins: &str, script: &str) {
    let junit = "dependencies { testImplementation 'junit:junit:4.13.2' }";
    let plugins = format!("plugins {{ id 'java-library'; {plugins} }}");
    project.write("build.gradle", &format!("{plugins}\n{junit}\n{script}\n"));
    let settings = "dependencyResolutionManagement.repositories.mavenCentral()\n";
    project.write("settings.gradle", settings);
}

impl Project {
    pub fn rename(&self, from: &str, to: &str) {
        let to = self.root.join(to);
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::rename(self.root.join(from), to).unwrap();
    }

    /// Runs hazmut, and checks that the chart's mutants were tested in workers from one build.
    #[track_caller]
    pub fn expect_one_switched_build(&self, arguments: &str) -> Results {
        let ran = self.ran("run", arguments);
        ran.ends(0, "against their covering tests");
        for sign in ["Finding out why", "a build for each", "with probes"] {
            assert!(!ran.stderr.contains(sign), "{}", ran.stderr);
        }
        let results = self.results();
        expect_one_of_two_killed(&results);
        assert_eq!(mutants(&results, "checked")[0].verdict.covered_by.len(), 1);
        results
    }
}

#[track_caller]
pub fn expect_one_of_two_killed(results: &Results) {
    let statuses = ["checked", "unchecked"].map(|case| mutants(results, case)[0].verdict.status);
    assert_eq!(statuses, [Killed, Survived], "{:#?}", results.mutants);
}
