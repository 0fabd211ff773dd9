//! The APKs that Gradle builds, steered through runtime/gradle/device.gradle.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;
use smol_str::SmolStr;
use walkdir::WalkDir;

use crate::project::BuildSystem;
use crate::project::model::{Model, is_older};
use crate::run::build::Build;
use crate::run::runtime::{self, Runtime};

const ANSWER: &str = "device/suites.json";

/// What is compiled into the test APK, beside the user's tests.
pub const TEST_SOURCES: [&str; 5] = [
    "hazmut/agent/Wire.java",
    "hazmut/device/Canary.java",
    "hazmut/device/Channel.java",
    "hazmut/device/Plan.java",
    "hazmut/worker/Traits.java",
];

/// The instrumented tests of one module.
#[derive(Debug)]
pub struct Suite {
    pub settings: Settings,
    /// A library has none: its test APK holds its code.
    pub app: Option<Package>,
    pub tests: Package,
}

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

/// From now on, `build` makes APKs and runs no test. `with_plan` adds hazmut's own test classes.
pub fn ask_for(
    build: &mut Build,
    runtime: &Runtime,
    modules: &[String],
    with_plan: bool,
) -> Result<()> {
    let out = build.out;
    let model = build.project.model.as_ref();
    check_plugin(model.and_then(Model::android_plugin_version))?;
    let mut variants = BTreeMap::new();
    for (module, android) in model.into_iter().flat_map(Model::android_modules) {
        if let Some(variant) = &android.device_variant
            && (modules.is_empty() || modules.contains(&module.name))
        {
            variants.insert(&module.name, variant);
        }
    }
    out.remove("device")?;
    for path in TEST_SOURCES {
        out.write(Path::new("device/java").join(path), runtime::source(path))?;
    }
    let request = json!({
        "answer": out.path().join(ANSWER),
        "runtime": runtime.switch_jar,
        "sources": with_plan.then(|| out.path().join("device/java")),
        "variants": variants,
    });
    let request = out.write("device/request.json", request.to_string().as_bytes())?;
    let script = runtime::script(out, "device.gradle")?;
    build.packaging = Some(vec![
        "--init-script".into(),
        script.into(),
        format!("-Phazmut.device={}", request.display()).into(),
        ":hazmutApks".into(),
    ]);
    Ok(())
}

/// Older releases do not describe their APKs in an `output-metadata.json`.
fn check_plugin(version: Option<&str>) -> Result<()> {
    match version.filter(|version| is_older(version, [4, 1])) {
        Some(version) => anyhow::bail!(
            "instrumented tests need Android Gradle plugin 4.1 or later, and this build has {version}"
        ),
        None => Ok(()),
    }
}

/// What the latest build made.
pub fn built(build: &Build, modules: &[String]) -> Result<Vec<Suite>> {
    let all: Vec<Settings> = match build.project.build {
        BuildSystem::Gradle => serde_json::from_slice(&fs::read(build.out.path().join(ANSWER))?)
            .context("cannot read what Gradle reported")?,
        _ => Vec::new(),
    };
    let has_tests = all.iter().any(|suite| modules.contains(&suite.module));
    ensure!(
        modules.is_empty() || has_tests,
        "{} is no Android app or library with instrumented tests",
        modules.join(" or ")
    );
    let suite = |settings: Settings| {
        let find = |suffix| Package::find(&settings.outputs, &settings.variant, suffix);
        Ok(Suite {
            app: settings.is_app.then(|| find("")).transpose()?,
            tests: find("AndroidTest")?,
            settings,
        })
    };
    all.into_iter().map(suite).collect()
}

impl Suite {
    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        self.app.iter().chain([&self.tests])
    }

    /// The package in whose process the tests run.
    pub fn target(&self) -> &str {
        &self.app.as_ref().unwrap_or(&self.tests).id
    }

    pub fn clears_between_tests(&self) -> bool {
        let asked = self.settings.arguments.get("clearPackageData");
        asked.is_some_and(|it| it.eq_ignore_ascii_case("true"))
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
        for path in files.filter(|it| it.ends_with("output-metadata.json")) {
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
            let abi = apk.filters.iter().find(|it| it.filter_type == "ABI");
            let place = |abi: &Filter| abis.iter().position(|it| *it == abi.value);
            let place = abi.map(|abi| place(abi).unwrap_or(usize::MAX));
            (place, apk.filters.len())
        };
        let nearest = self.elements.iter().min_by_key(distance);
        &nearest.expect("a package has an APK").output_file
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_plugin_is_refused_before_the_build() {
        let refusal = check_plugin(Some("3.4.2")).unwrap_err().to_string();
        assert!(refusal.contains("4.1 or later, and this build has 3.4.2"));
        for version in ["4.1.0", "8.13.2", "10.0.0-alpha01"] {
            check_plugin(Some(version)).unwrap();
        }
    }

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
