//! A Gradle project of any size, made from the files in templates/.

use std::fs;
use std::path::Path;

use anyhow::Result;

/// Each plain file has this many methods, which makes about 130 lines.
const PLAIN_METHODS: usize = 10;

#[derive(Clone, Copy)]
pub struct Shape {
    /// Classes that use a device.
    pub trackers: usize,
    /// How often each of them repeats its methods, and so its mutants.
    pub copies: usize,
    /// Test classes for each of them.
    pub suites: usize,
    pub plain_files: usize,
}

impl Shape {
    pub fn of(trackers: usize) -> Self {
        Self { trackers, copies: 1, suites: 1, plain_files: trackers * 4 }
    }

    /// This shape with ten times the files, the mutants, and the tests.
    pub fn tenfold(self) -> [(&'static str, Self); 3] {
        let mut shapes = [("files", self), ("mutants", self), ("tests", self)];
        shapes[0].1.plain_files = (self.plain_files + self.trackers) * 10 - self.trackers;
        shapes[1].1.copies *= 10;
        shapes[2].1.suites *= 10;
        shapes
    }

    pub fn write(self, root: &Path) -> Result<()> {
        let [main, test] = ["main", "test"].map(|set| root.join(format!("src/{set}/java/app")));
        fs::create_dir_all(&main)?;
        fs::create_dir_all(&test)?;
        let build = include_str!("templates/build.gradle");
        fs::write(root.join("build.gradle"), build)?;
        fs::write(root.join("settings.gradle"), "")?;
        // The framework's own call native code, which a mock of a service would run.
        let binder = include_str!("../../samples/carfinder/src/test/java/android/os/Binder.java");
        let log = include_str!("../../samples/carfinder/src/test/java/android/util/Log.java");
        fs::write(test.join("Binder.java"), binder)?;
        fs::write(test.join("Log.java"), log)?;
        for class in 0..self.trackers {
            let text = expand(include_str!("templates/Tracker.java"), class, self.copies);
            fs::write(main.join(format!("Tracker{class}.java")), text)?;
            let template = include_str!("templates/TrackerTest.java");
            for suite in 0..self.suites {
                let text =
                    expand(template, class, self.copies).replace("_SUITE_", &suite.to_string());
                fs::write(test.join(format!("Tracker{class}Test{suite}.java")), text)?;
            }
        }
        for class in 0..self.plain_files {
            let text = expand(include_str!("templates/Ledger.java"), class, PLAIN_METHODS);
            fs::write(main.join(format!("Ledger{class}.java")), text)?;
        }
        Ok(())
    }
}

fn expand(template: &str, class: usize, copies: usize) -> String {
    let mut text = String::new();
    for part in template.split("// end\n") {
        let (fixed, repeated) = part.split_once("// repeat\n").unwrap_or((part, ""));
        text += fixed;
        text.extend((0..copies).map(|copy| repeated.replace("_COPY_", &copy.to_string())));
    }
    text.replace("_CLASS_", &class.to_string()).replace("_COPIES_", &copies.to_string())
}
