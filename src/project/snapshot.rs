//! A project at one moment: its sources, and a hash of every other file that a build may read.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;

use super::inputs::{Input, Inputs, Overlay};
use super::model::Model;
use super::{Project, SourceKind};
use crate::source::{Language, RelativePath, SourceFile};
use crate::syntax::{self, Code, Tree};

const INDEX: &str = "snapshot.json";
const SCRIPT_ENDINGS: [&str; 4] = [".gradle", ".kts", "pom.xml", ".versions.toml"];

/// Of the JVM's other languages, in which Spock's tests are written for one.
const UNPARSED_ENDINGS: [&str; 3] = [".aj", ".groovy", ".scala"];

/// One version of a project. Every stage of a command reads sources from here, so all see the same
/// text, and each file is parsed once at most.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Snapshot {
    pub hashes: BTreeMap<RelativePath, String>,
    /// The folder of each module, by its name.
    pub modules: BTreeMap<String, RelativePath>,
    /// The text of the build's own files.
    pub scripts: BTreeMap<RelativePath, String>,
    /// The text of the sources in other languages.
    pub unparsed: BTreeMap<RelativePath, String>,
    /// Absent where the build was not asked.
    pub model: Option<Model>,
    /// The only modules whose tests run, if the user named some.
    pub named_modules: Vec<String>,
    origins: BTreeMap<RelativePath, Origin>,
    #[serde(skip)]
    pub sources: BTreeMap<RelativePath, Arc<Source>>,
}

/// The module and source set in which a file is compiled, and what for.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub module: String,
    pub set: String,
    pub role: SourceRole,
    language: Language,
}

/// What a source file is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SourceRole {
    #[default]
    App,
    /// The build may write it anew, so it takes no probes.
    Generated,
    /// It runs inside a compiler, so it takes no probes either.
    Processor,
    UnitTest,
    DeviceTest,
}

/// A source file of a snapshot, which is parsed on first use.
pub struct Source {
    pub file: Arc<SourceFile>,
    pub origin: Origin,
    tree: OnceLock<Arc<Tree>>,
}

impl Source {
    pub fn tree(&self) -> &Arc<Tree> {
        self.tree.get_or_init(|| Arc::new(syntax::parse(&self.file)))
    }

    pub fn code(&self) -> Code<'_> {
        Code { source: &self.file, tree: self.tree() }
    }

    pub fn is_test(&self) -> bool {
        matches!(self.origin.role, SourceRole::UnitTest | SourceRole::DeviceTest)
    }
}

impl Snapshot {
    pub fn read(project: &Project, out: &Path) -> Self {
        let named_modules = project.settings.modules.clone();
        let mut snapshot = Self { model: project.model.clone(), named_modules, ..Self::default() };
        let inputs = Inputs::scan(&project.root, out);
        // A file that cannot be read is none that a build depends on.
        let read =
            |path: &RelativePath| Some((path.clone(), fs::read(path.under(&project.root)).ok()?));
        let mut texts = Overlay::new();
        for module in &project.modules {
            snapshot.modules.insert(module.name.clone(), module.dir.clone());
            for source in &module.sources {
                let role = match source.kind {
                    SourceKind::Main | SourceKind::Excluded if project.is_processor(module) => {
                        SourceRole::Processor
                    }
                    SourceKind::Main | SourceKind::Excluded => SourceRole::App,
                    SourceKind::Generated => SourceRole::Generated,
                    SourceKind::UnitTest => SourceRole::UnitTest,
                    SourceKind::DeviceTest => SourceRole::DeviceTest,
                };
                let (module, set) = (module.name.clone(), source.set.clone());
                if (source.kind == SourceKind::Main || inputs.files.contains_key(&source.path))
                    && let Some((path, bytes)) = read(&source.path)
                {
                    snapshot.origins.insert(
                        path.clone(),
                        Origin { module, set, role, language: source.language },
                    );
                    texts.insert(path, bytes);
                }
            }
        }
        let scripts = inputs.files.iter().filter(|(path, input)| {
            (is_script(path) || is_unparsed(path)) && matches!(input, Input::File(_))
        });
        texts.extend(scripts.filter_map(|(path, _)| read(path)));
        let others = inputs.files.par_iter().filter(|(path, _)| !texts.contains_key(path));
        let hash = |path: &RelativePath| Some((path.clone(), inputs.hash(&project.root, path)?));
        snapshot.hashes.par_extend(others.filter_map(|(path, _)| hash(path)));
        snapshot.with(texts)
    }

    /// This snapshot with other bytes in some files.
    pub fn with(mut self, files: Overlay) -> Self {
        for (path, bytes) in files {
            self.hashes.insert(path.clone(), blake3::hash(&bytes).to_string());
            if let Some(origin) = self.origins.get(&path).cloned() {
                let file = Arc::new(SourceFile::new(path.clone(), origin.language, bytes));
                self.sources.insert(path, Arc::new(Source { file, origin, tree: OnceLock::new() }));
            } else if is_script(&path) {
                self.scripts.insert(path, String::from_utf8_lossy(&bytes).into_owned());
            } else if is_unparsed(&path) {
                self.unparsed.insert(path, String::from_utf8_lossy(&bytes).into_owned());
            }
        }
        self
    }

    /// This snapshot with the sources that it has in common with `other` shared, and so parsed once.
    pub fn sharing(mut self, other: &Self) -> Self {
        for (path, source) in &mut self.sources {
            if let Some(twin) = other.sources.get(path)
                && (&twin.origin, other.hashes.get(path)) == (&source.origin, self.hashes.get(path))
            {
                *source = Arc::clone(twin);
            }
        }
        self
    }

    /// A hash that changes whenever any file does.
    pub fn fingerprint(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for (path, hash) in &self.hashes {
            hasher.update(format!("{path}\0{hash}\0").as_bytes());
        }
        hasher.finalize().to_string()
    }

    /// The sources as they are, for a copy of the project to go back to.
    pub fn originals(&self) -> Overlay {
        self.sources
            .iter()
            .map(|(path, source)| (path.clone(), source.file.bytes.clone()))
            .collect()
    }

    /// An archive of the sources and the hashes. No other file's content is in it but the build's.
    pub fn pack(&self) -> Result<Vec<u8>> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let options =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file(INDEX, options)?;
        archive.write_all(&serde_json::to_vec(self)?)?;
        for (index, source) in self.sources.values().enumerate() {
            archive.start_file(index.to_string(), options)?;
            archive.write_all(&source.file.bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }

    pub fn unpack(path: &Path) -> Result<Self> {
        let mut archive = zip::ZipArchive::new(Cursor::new(fs::read(path)?))?;
        let mut read = |name: &str| {
            let mut bytes = Vec::new();
            archive.by_name(name)?.read_to_end(&mut bytes)?;
            anyhow::Ok(bytes)
        };
        let snapshot: Self = serde_json::from_slice(&read(INDEX)?)?;
        let paths = snapshot.origins.keys().enumerate();
        let files = paths
            .map(|(index, path)| Ok((path.clone(), read(&index.to_string())?)))
            .collect::<Result<_>>()?;
        Ok(snapshot.with(files))
    }
}

fn is_script(path: &RelativePath) -> bool {
    let is_build_logic = |name| matches!(name, "buildSrc" | "build-logic");
    SCRIPT_ENDINGS.iter().any(|ending| path.as_str().ends_with(ending))
        || path.names().any(is_build_logic) && Language::of(path.as_str().as_ref()).is_some()
}

fn is_unparsed(path: &RelativePath) -> bool {
    UNPARSED_ENDINGS.iter().any(|ending| path.as_str().ends_with(ending))
}
