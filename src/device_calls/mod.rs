//! Counts the device calls in the app's class files, and finds those that analysis did not resolve.
//!
//! The compiler knows every type, so its output shows what [`crate::resolve`] missed. A call counts
//! once for the place that it is written in, however often compilers and mutants have copied it.

mod class_file;
mod mentions;
mod owners;
mod source_map;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tracing::debug;
use walkdir::WalkDir;

use self::class_file::{Call, CompiledClass};
use self::mentions::{Mentions, Resolution};
use self::owners::Owners;
use self::source_map::SourceName;
use crate::analysis;
use crate::api::Catalog;
use crate::build::report::ClassFolder;
use crate::project::snapshot::Snapshot;
use crate::project::{Project, SourceKind};
use crate::resolve::{File, Program, Resolver};
use crate::results::{DeviceCalls, UnresolvedCall};
use crate::source::{Language, RelativePath, SourceFile};

/// Counts in the sources that can be mutated and that the build has compiled into `folders`.
pub fn count(
    project: &Project,
    snapshot: &Snapshot,
    folders: &[ClassFolder],
) -> Result<DeviceCalls> {
    let compiled =
        Vec::from_iter(folders.iter().filter_map(|folder| Compiled::read(project, folder)));
    let classes = || compiled.iter().flat_map(|folder| &folder.classes);
    let sources: Vec<_> = project
        .sources()
        .filter(|source| !matches!(source.kind, SourceKind::UnitTest | SourceKind::DeviceTest))
        .collect();
    let files: Vec<_> = sources
        .par_iter()
        .filter_map(|source| analysis::parsed(project, snapshot, source).ok())
        .collect();
    let mut catalog = Catalog::load_core(&project.config.packs)?;
    catalog.load_for(files.iter().map(|file| &*file.source).chain([&names_in(classes())]));
    let owners = Owners::new(&catalog, classes());

    let mut calls = FxHashMap::<_, Vec<_>>::default();
    for (path, call) in compiled.iter().flat_map(|folder| folder.calls(snapshot)) {
        calls.entry(path).or_default().push(call);
    }
    calls.retain(|_, calls| calls.iter().any(|call| owners.device_class(call).is_some()));
    let program = Program::new(&catalog, &files);
    let per_file: Vec<_> = files
        .par_iter()
        .filter_map(|file| Some(count_in(&program, file, calls.get(&file.source.path)?, &owners)))
        .collect();
    let mut all = DeviceCalls::default();
    for counted in per_file {
        all.resolved += counted.resolved;
        all.unresolved.extend(counted.unresolved);
    }
    all.unresolved.sort();
    for UnresolvedCall { file, line, member } in &all.unresolved {
        debug!("unresolved: {file}:{line}: {member}");
    }
    debug!("device calls: {} resolved, {} not", all.resolved, all.unresolved.len());
    Ok(all)
}

/// The classes in one folder, and those of its sources that can be mutated.
struct Compiled<'a> {
    sources: Vec<&'a RelativePath>,
    classes: Vec<CompiledClass>,
}

impl<'a> Compiled<'a> {
    /// `None` for a folder with no such source, as that of the tests.
    fn read(project: &Project, folder: &'a ClassFolder) -> Option<Self> {
        let is_main = |path: &&RelativePath| {
            project.source(path).is_some_and(|(_, source)| source.kind == SourceKind::Main)
        };
        let sources: Vec<_> = folder.sources.iter().filter(is_main).collect();
        if sources.is_empty() {
            return None;
        }
        let entries = WalkDir::new(&folder.path).sort_by_file_name().into_iter().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.into_path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "class"));
        let read = |path: &Path| class_file::read(&fs::read(path)?);
        let classes = paths.par_iter().filter_map(|path| {
            read(path).inspect_err(|error| debug!("cannot read {}: {error}", path.display())).ok()
        });
        Some(Self { sources, classes: classes.collect() })
    }

    /// The calls that come from those sources, each with its file.
    fn calls(&self, snapshot: &Snapshot) -> Vec<(&'a RelativePath, &Call)> {
        let mut by_name = FxHashMap::default();
        for &path in &self.sources {
            let package = snapshot.sources.get(path).map(|source| source.tree().package.as_str());
            by_name.extend(package.map(|package| ((package, path.name()), path)));
        }
        let calls = self.classes.iter().flat_map(|class| &class.calls);
        let placed = calls.filter_map(|call| {
            let SourceName { package, file } = &call.origin.source;
            Some((*by_name.get(&(package.as_str(), file.as_str()))?, call))
        });
        placed.collect()
    }
}

/// A text that names each class that is called. The catalog needs it where no source names such
/// a class's package, as when another library hands out the instances.
fn names_in<'a>(classes: impl Iterator<Item = &'a CompiledClass>) -> SourceFile {
    let names: FxHashSet<_> =
        classes.flat_map(|class| &class.calls).map(|call| call.owner.as_str()).collect();
    let text = Vec::from_iter(names).join(";");
    SourceFile::new(RelativePath::default(), Language::Kotlin, text.into_bytes())
}

/// `calls` are all that were compiled from the file, to whatever class.
fn count_in<'p>(
    program: &'p Program<'p>,
    file: &'p File,
    calls: &[&Call],
    owners: &Owners,
) -> DeviceCalls {
    let (resolver, mentions) = (Resolver::new(program, file), Mentions::in_file(file));
    let own_apis = resolver.apis_defined_in(file);
    let mut namesakes = BTreeMap::<_, Vec<&Call>>::new();
    for &call in calls {
        namesakes.entry((call.origin.line, call.member())).or_default().push(call);
    }
    let (mut resolved, mut unresolved) = (FxHashSet::default(), FxHashMap::default());
    for ((_, member), calls) in namesakes {
        let (mut to_device, mut other_owners) = (Vec::new(), FxHashSet::default());
        for call in calls {
            match owners.device_class(call) {
                Some(class) if class.api.as_ref().is_some_and(|api| !own_apis.contains(api)) => {
                    to_device.push((call, class));
                }
                _ => _ = other_owners.insert(&call.owner),
            }
        }
        let Some(&(call, class)) = to_device.first() else { continue };
        let (mut open, mut others, mut unknown) = (to_device.len(), other_owners.len(), Vec::new());
        for mention in mentions.of(call) {
            match mention.resolution(&resolver, call) {
                Resolution::Device => {
                    resolved.insert((mention.place.node, member));
                    open = open.saturating_sub(1);
                }
                Resolution::Other => others = others.saturating_sub(1),
                Resolution::Unknown => unknown.push(mention),
            }
        }
        // The line's calls to other classes account for some of its unknown mentions.
        for mention in unknown.into_iter().skip(others).take(open) {
            let name = if call.is_constructor() { "new" } else { member };
            let record = UnresolvedCall {
                file: file.source.path.clone(),
                line: mention.line,
                member: format!("{}.{name}", class.name),
            };
            unresolved.insert((mention.place.node, member), record);
        }
    }
    DeviceCalls { resolved: resolved.len(), unresolved: unresolved.into_values().collect() }
}
