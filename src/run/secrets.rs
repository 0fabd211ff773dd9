//! The values of environment variables and properties, which reports must not repeat.
//!
//! What a build tool prints is never stored in a verdict. A test's own message is, and may quote
//! such a value, as in `expected:<KEY> but was:<null>`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use regex::{Captures, Regex};

use crate::build::report::Report;
use crate::mutate::Mutant;
use crate::project::Project;
use crate::results::Verdict;

/// Shorter values, such as `true` or `en_US`, would match by chance.
const SHORTEST: usize = 6;

/// Each value with the name that stands in for it, the longest first.
pub struct Secrets(Vec<(String, String)>);

impl Secrets {
    /// Those of hazmut's environment, of the build's arguments and property files, and of the JVMs in `report`.
    pub fn gather(project: &Project, report: &Report, mutants: &[Mutant]) -> Self {
        let mut named = Vec::new();
        for (name, value) in env::vars_os() {
            named.push((name.display().to_string(), value.display().to_string()));
        }
        for argument in &project.settings.arguments {
            // `-Pkey=value`, `key=value` after `-P`, or `--project-prop=key=value`
            let long = argument.strip_prefix("--").and_then(|rest| rest.split_once('='));
            let setting = long.map_or(argument.as_str(), |(_, setting)| setting);
            named.extend(option(setting).or_else(|| assignment(setting)));
        }
        for file in property_files(project) {
            let bytes = fs::read(file).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            named.extend(text.lines().filter_map(assignment));
        }
        for launch in report.jvms.iter().filter_map(|jvm| jvm.launch.as_ref()) {
            named.extend(launch.variables.iter().chain(&launch.properties).cloned());
            named.extend(launch.arguments.iter().filter_map(|word| option(word)));
        }
        let mut sources: Vec<_> = mutants.iter().map(|mutant| &mutant.source).collect();
        sources.dedup_by_key(|source| &source.path);
        let sources = sources.iter().map(|source| &source.bytes);
        let published: String = sources.map(|text| String::from_utf8_lossy(text)).collect();
        Self::new(named, &published)
    }

    /// A value in the `published` sources, which reports show whole, is no secret. Nor is a path.
    fn new(mut named: Vec<(String, String)>, published: &str) -> Self {
        // A variable such as JAVA_TOOL_OPTIONS holds further settings.
        let words = named.iter().flat_map(|(_, value)| value.split_whitespace());
        let inner: Vec<_> = words.filter_map(option).collect();
        named.extend(inner);
        // A key of several lines may be quoted in part.
        let lines = named
            .iter()
            .flat_map(|(name, value)| value.lines().map(|line| (name.clone(), line.to_owned())));
        let named: Vec<_> = lines.collect();
        let mut names = BTreeMap::new();
        for (name, value) in named {
            let mut folders = Path::new(&value).ancestors();
            let is_path = Path::new(&value).is_absolute()
                && folders.any(|folder| folder.parent().is_some() && folder.exists());
            let is_own = name.starts_with("hazmut.") || value == "hazmut";
            if value.len() >= SHORTEST && !is_path && !is_own && !published.contains(&value) {
                names.entry(value).or_insert(name);
            }
        }
        let mut values = Vec::from_iter(names);
        values.sort_by_key(|(value, _)| Reverse(value.len()));
        Self(values)
    }

    /// Puts `${NAME}` in place of each value. A stack frame names only code, and stays.
    pub fn hide(&self, text: &mut String) {
        let mut lines: Vec<_> = text.split_inclusive('\n').map(str::to_owned).collect();
        for line in lines.iter_mut().filter(|line| !line.starts_with("\tat ")) {
            for (value, name) in &self.0 {
                if line.contains(value) {
                    *line = replace(line, value, &format!("${{{name}}}"));
                }
            }
        }
        *text = lines.concat();
    }

    pub fn hide_in_verdict(&self, verdict: &mut Verdict) {
        for text in verdict.reason.iter_mut().chain([&mut verdict.log]) {
            self.hide(text);
        }
    }
}

/// A value that is a plain word, as `runner` is in `USER`, is left alone within a longer name.
fn replace(line: &str, value: &str, stand_in: &str) -> String {
    if !value.chars().all(char::is_alphabetic) {
        return line.replace(value, stand_in);
    }
    let word = Regex::new(&format!(r"(^|[^\w.]){value}\b")).expect("letters are a pattern");
    word.replace_all(line, |found: &Captures| format!("{}{stand_in}", &found[1])).into_owned()
}

/// The `.properties` files beside the project's root script, and the user's own for Gradle.
fn property_files(project: &Project) -> Vec<PathBuf> {
    let entries = fs::read_dir(&project.root).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|end| end == "properties"));
    files.sort();
    let home = env::var_os("GRADLE_USER_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".gradle")));
    files.extend(home.map(|home| home.join("gradle.properties")));
    files
}

/// The name and value in `-Dname=value` or `-Pname=value`.
fn option(word: &str) -> Option<(String, String)> {
    assignment(word.strip_prefix("-D").or(word.strip_prefix("-P"))?)
}

fn assignment(line: &str) -> Option<(String, String)> {
    let (name, value) = line.split_once(['=', ':'])?;
    let value = value.trim().trim_matches(['"', '\'']);
    Some((name.trim().to_owned(), value.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_gives_way_to_its_name_unless_the_report_shows_it_anyway() {
        let named = [
            ("KEY", "AIza1234"),
            ("URL", "https://maps/AIza1234"),
            ("JAVA_TOOL_OPTIONS", "-Xss2m -Dproxy.password=hunter2"),
            ("BRANCH", "bluetooth"),
            ("CI", "true"),
            ("USER", "runner"),
        ]
        .map(|(name, value)| (name.to_owned(), value.to_owned()));
        let secrets = Secrets::new(named.to_vec(), "import android.bluetooth.*;");
        let mut text = "true AIza1234 https://maps/AIza1234 hunter2 bluetooth".to_owned();
        secrets.hide(&mut text);
        assert_eq!(text, "true ${KEY} ${URL} ${proxy.password} bluetooth");
        let mut text = "org.junit.runners.Fault: <runner>\n\tat runner.A.b()".to_owned();
        secrets.hide(&mut text);
        assert_eq!(text, "org.junit.runners.Fault: <${USER}>\n\tat runner.A.b()");
    }
}
