//! One version of a project: its sources, and a hash of every other file that a build may read.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;

use super::code::Code;
use crate::project::inputs::{Input, Inputs, Overlay};
use crate::project::model::Model;
use crate::project::{Project, SourceKind};
use crate::source::{Language, RelativePath, SourceFile};
use crate::syntax::{self, Tree};

const INDEX: &str = "version.json";
const SCRIPT_ENDINGS: [&str; 4] = [".gradle", ".kts", "pom.xml", ".versions.toml"];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Version {
    pub hashes: BTreeMap<RelativePath, String>,
    /// The folder of each module, by its name.
    pub modules: BTreeMap<String, RelativePath>,
    /// The text of the build's own files.
    pub scripts: BTreeMap<RelativePath, String>,
    /// Absent where the build was not asked.
    pub model: Option<Model>,
    /// The only modules whose tests run, if the user named some.
    pub named_modules: Vec<String>,
    homes: BTreeMap<RelativePath, Home>,
    #[serde(skip)]
    pub sources: BTreeMap<RelativePath, Arc<Source>>,
}

/// Where a source file is compiled.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Home {
    pub module: String,
    pub set: String,
    pub role: Role,
    language: Language,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    App,
    /// The build may write it anew, so it takes no probes.
    Generated,
    /// It runs inside a compiler, so it takes no probes either.
    Processor,
    UnitTest,
    DeviceTest,
}

pub struct Source {
    pub file: SourceFile,
    pub home: Home,
    tree: OnceLock<Tree>,
}

impl Source {
    fn new(path: &RelativePath, home: &Home, bytes: Vec<u8>) -> Arc<Self> {
        Arc::new(Self {
            file: SourceFile::new(path.clone(), home.language, bytes),
            home: home.clone(),
            tree: OnceLock::new(),
        })
    }

    /// Parses the file on first use.
    pub fn code(&self) -> Code<'_> {
        Code { source: &self.file, tree: self.tree.get_or_init(|| syntax::parse(&self.file)) }
    }

    pub fn is_test(&self) -> bool {
        matches!(self.home.role, Role::UnitTest | Role::DeviceTest)
    }
}

impl Version {
    pub fn read(project: &Project, out: &Path) -> Self {
        let mut version = Self {
            model: project.model.clone(),
            named_modules: project.settings.modules.clone(),
            ..Self::default()
        };
        for module in &project.modules {
            version.modules.insert(module.name.clone(), module.dir.clone());
            for source in &module.sources {
                let home = Home {
                    module: module.name.clone(),
                    set: source.set.clone(),
                    language: source.language,
                    role: match source.kind {
                        SourceKind::Main | SourceKind::Excluded if project.is_processor(module) => {
                            Role::Processor
                        }
                        SourceKind::Main | SourceKind::Excluded => Role::App,
                        SourceKind::Generated => Role::Generated,
                        SourceKind::UnitTest => Role::UnitTest,
                        SourceKind::DeviceTest => Role::DeviceTest,
                    },
                };
                version.homes.insert(source.path.clone(), home);
            }
        }
        let mut texts = Overlay::new();
        let mut others = Vec::new();
        let inputs = Inputs::survey(&project.root, out);
        for (path, input) in &inputs.files {
            let is_text = version.homes.contains_key(path) || is_script(path);
            // A file that cannot be read is none that a build depends on.
            if is_text && matches!(input, Input::File(_)) {
                texts.extend(fs::read(path.under(&project.root)).map(|it| (path.clone(), it)));
            } else {
                others.push(path);
            }
        }
        let hash = |path: &RelativePath| Some((path.clone(), inputs.hash(&project.root, path)?));
        version.hashes.par_extend(others.into_par_iter().filter_map(hash));
        version.homes.retain(|path, _| texts.contains_key(path));
        version.with(texts)
    }

    /// This version with other bytes in some files.
    pub fn with(mut self, files: Overlay) -> Self {
        for (path, bytes) in files {
            self.hashes.insert(path.clone(), blake3::hash(&bytes).to_string());
            if let Some(home) = self.homes.get(&path) {
                let source = Source::new(&path, home, bytes);
                self.sources.insert(path, source);
            } else if is_script(&path) {
                let text = String::from_utf8_lossy(&bytes).into_owned();
                self.scripts.insert(path, text);
            }
        }
        self
    }

    /// Changes whenever any file does.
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
        let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut archive = zip::ZipArchive::new(Cursor::new(file))?;
        let mut read = |name: &str| {
            let mut bytes = Vec::new();
            archive.by_name(name)?.read_to_end(&mut bytes)?;
            anyhow::Ok(bytes)
        };
        let version: Self = serde_json::from_slice(&read(INDEX)?)?;
        let paths = version.homes.keys().enumerate();
        let files = paths
            .map(|(index, path)| Ok((path.clone(), read(&index.to_string())?)))
            .collect::<Result<_>>()?;
        Ok(version.with(files))
    }
}

fn is_script(path: &RelativePath) -> bool {
    let is_build_logic = |name| matches!(name, "buildSrc" | "build-logic");
    SCRIPT_ENDINGS.iter().any(|it| path.as_str().ends_with(it))
        || path.names().any(is_build_logic) && Language::of(path.as_str().as_ref()).is_some()
}
