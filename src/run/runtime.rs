//! The Java under runtime/, compiled on first use with the user's JDK and kept in OUT.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use include_dir::Dir;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

use super::process;
use crate::embedded;
use crate::out::Out;
use crate::source::RelativePath;

/// The one class that switched code calls.
pub const SWITCH_SOURCE: &str = "hazmut/runtime/Hazmut.java";

/// These are compiled against the project's own JUnit.
const NEED_JUNIT: [&str; 2] = ["hazmut/junit", "hazmut/device"];

/// The test APK uses members of the switch that the app does not, which R8 would remove.
const KEEP_RULE: &str = "-keep class hazmut.runtime.Hazmut { *; }\n";

const MANIFEST: &str = "Manifest-Version: 1.0\r\nPremain-Class: hazmut.agent.Agent\r\n\r\n";

/// The text of a file under runtime/.
pub fn source(path: &str) -> &'static [u8] {
    let file = embedded::RUNTIME.get_file(path);
    file.expect("the runtime's files are embedded").contents()
}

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

impl Runtime {
    pub fn prepare(out: &Out) -> Result<Self> {
        let packages = embedded::RUNTIME
            .get_dir("hazmut")
            .into_iter()
            .flat_map(Dir::dirs);
        let files: Vec<_> = packages.flat_map(Dir::files).collect();
        let name = digest(files.iter().map(|file| file.contents()));
        let folder = Path::new("runtime").join(name);
        let runtime = Self {
            switch_jar: out.path().join(&folder).join("hazmut-runtime.jar"),
            agent_jar: out.path().join(&folder).join("hazmut-agent.jar"),
            folder,
            javac: find_javac()?,
        };
        if runtime.agent_jar.is_file() {
            return Ok(runtime);
        }
        out.remove("runtime")?;
        let mut core = Vec::new();
        for file in files {
            let path = out.write(runtime.folder.join(file.path()), file.contents())?;
            let needs_junit = NEED_JUNIT.iter().any(|it| file.path().starts_with(it));
            core.extend((!needs_junit).then_some(path));
        }
        let classes = compile(out, &runtime.javac, &core, &[])?;
        let is_switch = |class: &&Class| class.0.as_str().starts_with("hazmut/runtime/");
        let rules = RelativePath::new("META-INF/proguard/hazmut.pro");
        let rules = (rules, KEEP_RULE.into());
        let switch = jar(classes.iter().filter(is_switch).chain([&rules]), None)?;
        out.write(runtime.folder.join("hazmut-runtime.jar"), &switch)?;
        let agent = jar(&classes, Some(MANIFEST))?;
        out.write(runtime.folder.join("hazmut-agent.jar"), &agent)?;
        Ok(runtime)
    }

    /// A jar of the named classes of `hazmut.junit`, compiled against the project's own JUnit.
    pub fn adapters(
        &self,
        out: &Out,
        names: &[&str],
        java_home: &Path,
        junit: &[PathBuf],
    ) -> Result<PathBuf> {
        let inputs = junit.iter().map(|jar| jar.as_os_str().as_encoded_bytes());
        let name = self.folder.join(format!("junit-{}.jar", digest(inputs)));
        if out.path().join(&name).is_file() {
            return Ok(out.path().join(name));
        }
        // The tests' own JDK is sure to read their jars. Java 8's home is a folder inside it.
        let homes = java_home.ancestors().take(2);
        let own = homes.filter_map(javac_in).next();
        let source = |name| self.folder.join(format!("hazmut/junit/{name}.java"));
        let sources: Vec<_> = names.iter().map(|it| out.path().join(source(it))).collect();
        let classpath = [junit, std::slice::from_ref(&self.agent_jar)].concat();
        let javac = own.as_ref().unwrap_or(&self.javac);
        out.write(
            name,
            &jar(&compile(out, javac, &sources, &classpath)?, None)?,
        )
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
    ensure!(
        finished.success,
        "{javac} cannot compile hazmut's runtime:\n{log}"
    );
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
    manifest: Option<&str>,
) -> Result<Vec<u8>> {
    let mut jar = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let manifest = manifest.map(|text| ("META-INF/MANIFEST.MF", text.as_bytes()));
    let classes = classes.into_iter().map(|it| (it.0.as_str(), &it.1[..]));
    for (name, bytes) in manifest.into_iter().chain(classes) {
        jar.start_file(name, SimpleFileOptions::default())?;
        jar.write_all(bytes)?;
    }
    Ok(jar.finish()?.into_inner())
}

/// Looks where Gradle and Maven look for Java.
fn find_javac() -> Result<PathBuf> {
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
