//! The Java under runtime/, compiled on first use with the user's JDK and kept in OUT.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use include_dir::Dir;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

use crate::embedded;
use crate::out::Out;
use crate::process;
use crate::source::RelativePath;

/// The one class that switched code calls.
pub const SWITCH_SOURCE: &str = "hazmut/runtime/Hazmut.java";

/// The list that the agent shares with selection.
pub const JDK_SETTERS: &str = include_str!("../../runtime/jdk-setters.txt");

/// What the switch's jar is called among Java modules.
const MODULE_NAME: &str = "hazmut.runtime";

/// These are compiled against the project's own JUnit or Maven.
const NEED_LIBRARIES: [&str; 3] = ["hazmut/frameworks", "hazmut/device", "hazmut/maven"];

/// These go on the boot class path, where the JDK's own code can call them.
const BOOT_CLASSES: [&str; 5] =
    ["java/", "hazmut/bytecode/", "hazmut/events/", "hazmut/instrument/", "hazmut/state/"];

/// The test APK uses members of the switch that the app does not, which R8 would remove.
const KEEP_RULE: &str = "-keep class hazmut.runtime.Hazmut { *; }\n";

/// The text of a file under runtime/.
pub fn source(path: &str) -> &'static [u8] {
    embedded::RUNTIME.get_file(path).expect("the runtime's files are embedded").contents()
}

/// Writes one of the scripts in runtime/gradle into OUT.
pub fn script(out: &Out, name: &str) -> Result<PathBuf> {
    let path = format!("gradle/{name}");
    out.write(Path::new("runtime").join(&path), source(&path))
}

/// The jar of hazmut's extension for Maven. It is compiled on first use, against the Maven in `home`.
pub fn maven_extension(out: &Out, home: impl FnOnce() -> Result<PathBuf>) -> Result<PathBuf> {
    let wire = embedded::RUNTIME.get_file("hazmut/agent/Wire.java");
    let files: Vec<_> = embedded::RUNTIME
        .get_dir("hazmut/maven")
        .into_iter()
        .flat_map(Dir::files)
        .chain(wire)
        .collect();
    let name = digest(files.iter().map(|file| file.contents()));
    let folder = Path::new("runtime").join(format!("maven-{name}"));
    let name = folder.join("hazmut-maven.jar");
    if out.path().join(&name).is_file() {
        return Ok(out.path().join(name));
    }
    let sources = files
        .iter()
        .map(|file| out.write(folder.join(file.path()), file.contents()))
        .collect::<Result<Vec<_>>>()?;
    let libraries = home()?.join("lib");
    let jars: Vec<_> = fs::read_dir(&libraries)
        .with_context(|| format!("cannot read {}", libraries.display()))?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    let jars = jars.into_iter().filter(|path| path.is_file());
    let mut classes = compile(out, &find_javac()?, &sources, &Vec::from_iter(jars))?;
    let components = RelativePath::new("META-INF/plexus/components.xml");
    classes.push((components, source("maven/components.xml").to_vec()));
    out.write(name, &jar(&classes, &[])?)
}

/// A jar that holds nothing but a class path. One may be too long for a command line, and Windows
/// reads a file of arguments in its local code page.
pub fn class_path_jar(class_path: &[PathBuf]) -> Result<Vec<u8>> {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');
    let url = |path: &PathBuf| {
        let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let start = if text.starts_with('/') { "" } else { "/" };
        let end = if path.is_dir() { "/" } else { "" };
        format!("file:{start}{}{end}", utf8_percent_encode(&text, ESCAPED))
    };
    let urls: Vec<_> = class_path.iter().map(url).collect();
    jar([], &[("Class-Path", &urls.join(" "))])
}

/// The compiled forms of hazmut's Java and Gradle code.
#[derive(Clone, Debug)]
pub struct Runtime {
    /// Only the switch: what the app is compiled against.
    pub switch_jar: PathBuf,
    /// The switch, the agent and the worker.
    pub agent_jar: PathBuf,
    /// Below OUT. Its name changes with the sources.
    folder: PathBuf,
    pub javac: PathBuf,
}

fn java_files() -> impl Iterator<Item = &'static include_dir::File<'static>> {
    let tops = ["hazmut", "java"].into_iter().filter_map(|top| embedded::RUNTIME.get_dir(top));
    tops.flat_map(Dir::dirs).flat_map(Dir::files)
}

impl Runtime {
    pub fn prepare(out: &Out) -> Result<Self> {
        let runtime = Self::locate(out)?;
        runtime.compile(out)?;
        Ok(runtime)
    }

    /// Where it will be once it is compiled. This removes that of any other release.
    pub fn locate(out: &Out) -> Result<Self> {
        let name = digest(java_files().map(|file| file.contents()).chain([JDK_SETTERS.as_bytes()]));
        let folder = Path::new("runtime").join(name);
        if !out.path().join(&folder).is_dir() {
            out.remove("runtime")?;
        }
        Ok(Self {
            switch_jar: out.path().join(&folder).join("hazmut-runtime.jar"),
            agent_jar: out.path().join(&folder).join("hazmut-agent.jar"),
            folder,
            javac: find_javac()?,
        })
    }

    pub fn compile(&self, out: &Out) -> Result<()> {
        if self.agent_jar.is_file() {
            return Ok(());
        }
        let mut core = Vec::new();
        for file in java_files() {
            let path = out.write(self.folder.join(file.path()), file.contents())?;
            if !NEED_LIBRARIES.iter().any(|folder| file.path().starts_with(folder)) {
                core.push(path);
            }
        }
        let classes = compile(out, &self.javac, &core, &[])?;
        let is_switch = |class: &&Class| class.0.as_str().starts_with("hazmut/runtime/");
        let rules = RelativePath::new("META-INF/proguard/hazmut.pro");
        let rules = (rules, KEEP_RULE.into());
        let switch = classes.iter().filter(is_switch).chain([&rules]);
        let switch = jar(switch, &[("Automatic-Module-Name", MODULE_NAME)])?;
        out.write(self.folder.join("hazmut-runtime.jar"), &switch)?;
        let is_boot =
            |class: &&Class| BOOT_CLASSES.iter().any(|start| class.0.as_str().starts_with(start));
        out.write(self.folder.join("hazmut-boot.jar"), &jar(classes.iter().filter(is_boot), &[])?)?;
        let attributes = [
            ("Premain-Class", "hazmut.agent.Agent"),
            ("Boot-Class-Path", "hazmut-boot.jar"),
            ("Can-Retransform-Classes", "true"),
        ];
        let setters = (RelativePath::new("hazmut/jdk-setters.txt"), JDK_SETTERS.into());
        let agent = jar(classes.iter().chain([&setters]), &attributes)?;
        out.write(self.folder.join("hazmut-agent.jar"), &agent).map(drop)
    }

    /// A jar with one class of `hazmut.frameworks`, compiled against the project's own JUnit.
    pub fn adapter(
        &self,
        out: &Out,
        class: &str,
        java_home: &Path,
        junit: &[PathBuf],
    ) -> Result<PathBuf> {
        let inputs = junit.iter().map(|jar| jar.as_os_str().as_encoded_bytes());
        let name = self.folder.join(format!("{class}-{}.jar", digest(inputs)));
        if out.path().join(&name).is_file() {
            return Ok(out.path().join(name));
        }
        // The tests' own JDK is sure to read their jars. Java 8's home is a folder inside it.
        let own = java_home.ancestors().take(2).filter_map(javac_in).next();
        let sources =
            [out.path().join(&self.folder).join(format!("hazmut/frameworks/{class}.java"))];
        let classpath = [junit, std::slice::from_ref(&self.agent_jar)].concat();
        let javac = own.as_ref().unwrap_or(&self.javac);
        out.write(name, &jar(&compile(out, javac, &sources, &classpath)?, &[])?)
    }
}

type Class = (RelativePath, Vec<u8>);

fn compile(
    out: &Out,
    javac: &Path,
    files: &[PathBuf],
    classpath: &[PathBuf],
) -> Result<Vec<Class>> {
    let folder = out.scratch()?;
    let mut command = Command::new(javac);
    command.args(["-source", "8", "-target", "8", "-proc:none", "-nowarn"]);
    command.args(["-J-XX:TieredStopAtLevel=1", "-classpath"]);
    let classpath = classpath.iter().map(PathBuf::as_path);
    command.arg(env::join_paths(classpath.chain([folder.path()]))?);
    command.arg("-d").arg(folder.path()).args(files);
    let finished = process::run_plainly(command)?;
    let (javac, log) = (javac.display(), finished.log.trim_end());
    ensure!(finished.success, "{javac} cannot compile hazmut's runtime:\n{log}");
    let mut classes = Vec::new();
    for entry in WalkDir::new(folder.path()).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            let name = RelativePath::new(path.strip_prefix(folder.path())?);
            classes.push((name, fs::read(path)?));
        }
    }
    Ok(classes)
}

fn jar<'a>(
    classes: impl IntoIterator<Item = &'a Class>,
    attributes: &[(&str, &str)],
) -> Result<Vec<u8>> {
    let mut manifest = b"Manifest-Version: 1.0\r\n".to_vec();
    for (name, value) in attributes {
        // A line holds at most 72 bytes, and goes on in the next after a space.
        let line = format!("{name}: {value}");
        manifest.extend(Vec::from_iter(line.as_bytes().chunks(68)).join(&b"\r\n "[..]));
        manifest.extend(b"\r\n");
    }
    let mut jar = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let manifest = [("META-INF/MANIFEST.MF", &manifest[..])];
    let classes = classes.into_iter().map(|(path, bytes)| (path.as_str(), &bytes[..]));
    for (name, bytes) in manifest.into_iter().chain(classes) {
        jar.start_file(name, SimpleFileOptions::default())?;
        jar.write_all(bytes)?;
    }
    Ok(jar.finish()?.into_inner())
}

/// Looks where Gradle and Maven look for Java.
pub fn find_javac() -> Result<PathBuf> {
    let home = env::var_os("JAVA_HOME").and_then(|home| javac_in(home.as_ref()));
    home.or_else(|| which::which("javac").ok())
        .context("found no JDK: set JAVA_HOME, or put javac on PATH")
}

fn javac_in(home: &Path) -> Option<PathBuf> {
    which::which(home.join("bin/javac")).ok()
}

fn digest<'a>(parts: impl Iterator<Item = &'a [u8]>) -> String {
    let mut hasher = blake3::Hasher::new();
    parts.for_each(|part| _ = hasher.update(part));
    hasher.finalize().to_hex()[..12].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_path_reaches_the_jvm_as_ascii_in_short_lines() {
        let jar = class_path_jar(&vec![PathBuf::from("/Users/Loïc/my app.jar"); 9]).unwrap();
        let mut jar = zip::ZipArchive::new(Cursor::new(jar)).unwrap();
        let manifest = std::io::read_to_string(jar.by_index(0).unwrap()).unwrap();
        assert!(manifest.is_ascii() && manifest.lines().all(|line| line.len() <= 70));
        let urls = manifest.replace("\r\n ", "");
        assert_eq!(urls.matches("file:/Users/Lo%C3%AFc/my%20app.jar").count(), 9);
    }
}
