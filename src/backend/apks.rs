//! The APKs that Gradle has built, and how their tests are to be run.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use smol_str::SmolStr;
use walkdir::WalkDir;

/// What is compiled into the test APK, beside the user's tests.
pub const TEST_SOURCES: [&str; 5] = [
    "hazmut/agent/Wire.java",
    "hazmut/device/Canary.java",
    "hazmut/device/Channel.java",
    "hazmut/device/Plan.java",
    "hazmut/device/TestClassInfo.java",
];

/// The instrumented tests of one module, and the app that they test.
#[derive(Debug)]
pub struct TestApks {
    pub settings: Settings,
    /// A library has none: its test APK holds its code.
    pub app: Option<Package>,
    pub tests: Package,
}

/// What a module's build says about running its instrumented tests.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The Gradle task that would run the tests.
    pub name: SmolStr,
    pub runner: Option<String>,
    pub arguments: BTreeMap<String, String>,
    pub disables_animations: bool,
    is_orchestrated: bool,
    module: String,
    variant: String,
    outputs: PathBuf,
    is_app: bool,
}

/// An `output-metadata.json`.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Package {
    #[serde(rename = "applicationId")]
    pub id: String,
    variant_name: String,
    elements: Vec<Apk>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Apk {
    output_file: PathBuf,
    #[serde(default)]
    filters: Vec<Filter>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Filter {
    filter_type: String,
    value: String,
}

/// The APKs that device.gradle lists in its `answer`. Each of `modules` is a Gradle path.
pub fn read(answer: &[u8], modules: &[String]) -> Result<Vec<TestApks>> {
    let all: Vec<Settings> =
        serde_json::from_slice(answer).context("cannot read what Gradle reported")?;
    ensure!(
        modules.is_empty() || all.iter().any(|suite| modules.contains(&suite.module)),
        "{} is no Android app or library with instrumented tests",
        modules.join(" or ")
    );
    let with_packages = |settings: Settings| {
        let find = |suffix| Package::find(&settings.outputs, &settings.variant, suffix);
        Ok(TestApks {
            app: settings.is_app.then(|| find("")).transpose()?,
            tests: find("AndroidTest")?,
            settings,
        })
    };
    all.into_iter().map(with_packages).collect()
}

impl TestApks {
    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        self.app.iter().chain([&self.tests])
    }

    /// The package in whose process the tests run.
    pub fn target(&self) -> &str {
        &self.app.as_ref().unwrap_or(&self.tests).id
    }

    pub fn clears_between_tests(&self) -> bool {
        let asked = self.settings.arguments.get("clearPackageData");
        asked.is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// Each test has a process of its own.
    pub fn is_isolated(&self) -> bool {
        self.settings.is_orchestrated || self.clears_between_tests()
    }
}

impl Package {
    fn find(outputs: &Path, variant: &str, suffix: &str) -> Result<Self> {
        let variant = format!("{variant}{suffix}");
        let files = WalkDir::new(outputs)
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .map(walkdir::DirEntry::into_path);
        for path in files.filter(|path| path.ends_with("output-metadata.json")) {
            let mut package: Self = serde_json::from_slice(&fs::read(&path)?)
                .with_context(|| format!("cannot read {}", path.display()))?;
            if package.variant_name.eq_ignore_ascii_case(&variant) && !package.elements.is_empty() {
                for apk in &mut package.elements {
                    apk.output_file = path.with_file_name("").join(&apk.output_file);
                }
                return Ok(package);
            }
        }
        anyhow::bail!("no output-metadata.json in {} lists an APK of {variant}", outputs.display())
    }

    /// The universal APK, or else the split for the earliest of `abis`, or else any.
    pub fn apk(&self, abis: &[String]) -> &Path {
        let distance = |apk: &&Apk| {
            let abi = apk.filters.iter().find(|filter| filter.filter_type == "ABI");
            let place = |abi: &Filter| abis.iter().position(|own| *own == abi.value);
            let place = abi.map(|abi| place(abi).unwrap_or(usize::MAX));
            (place, apk.filters.len())
        };
        let nearest = self.elements.iter().min_by_key(distance);
        &nearest.expect("a package has an APK").output_file
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn of_split_apks_the_device_gets_the_one_for_its_processor() {
        let split = |abi: &str| json!({ "outputFile": abi, "filters": [{ "filterType": "ABI", "value": abi }] });
        let mut splits = vec![split("x86"), split("armeabi-v7a"), split("arm64-v8a")];
        let chosen = |splits: &[serde_json::Value]| {
            let metadata = json!({ "applicationId": "a", "variantName": "b", "elements": splits });
            let package: Package = serde_json::from_value(metadata).unwrap();
            let abis = ["arm64-v8a".to_owned(), "armeabi-v7a".to_owned()];
            package.apk(&abis).to_owned()
        };
        assert_eq!(chosen(&splits), Path::new("arm64-v8a"));
        splits.push(json!({ "outputFile": "universal", "filters": [] }));
        assert_eq!(chosen(&splits), Path::new("universal"));
    }
}
