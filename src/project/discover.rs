//! Finds the builds in a folder, and gives each source file to its module.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::layout::{Layout, Root, kind_by_name};
use super::model::Model;
use super::tree::{GRADLE_BUILDS, GRADLE_SETTINGS, MANIFEST, OUTPUT_FOLDERS, POM, Sighting, Tree};
use super::{BuildSystem, Config, Module, SourceKind, SourcePath, gradle, maven, xml};
use crate::source::RelativePath;
use crate::syntax::header::Header;

/// Where a folder has both builds, its wrapper tells which one its team uses; failing that, Maven.
pub fn build_in(tree: &Tree, dir: &RelativePath, wanted: Option<BuildSystem>) -> BuildSystem {
    let has_gradle = tree.has(dir, &GRADLE_SETTINGS) || tree.has(dir, &GRADLE_BUILDS);
    let prefers_gradle = match wanted {
        Some(wanted) => wanted == BuildSystem::Gradle,
        None => tree.has(dir, &["gradlew"]) && !tree.has(dir, &["mvnw"]),
    };
    if tree.has(dir, &[POM]) && !(has_gradle && prefers_gradle) {
        BuildSystem::Maven
    } else if has_gradle {
        BuildSystem::Gradle
    } else {
        BuildSystem::None
    }
}

pub fn modules(tree: &mut Tree, config: &Config, model: Option<&Model>) -> Vec<Module> {
    let builds = outermost_builds(tree);
    let mut layouts = Vec::new();
    for dir in &builds {
        match build_in(tree, dir, config.build_tool) {
            BuildSystem::Maven => layouts.extend(maven::layouts(tree, dir)),
            _ => layouts.extend(gradle::layouts(tree, dir)),
        }
    }
    for module in model.iter().flat_map(|model| &model.modules) {
        let dir = RelativePath::new(&module.dir);
        let read = layouts.iter().position(|layout| layout.dir == dir);
        let mut layout = read.map(|at| layouts.remove(at)).unwrap_or_default();
        layout.follow(module);
        layouts.insert(read.unwrap_or(layouts.len()), layout);
    }
    let sightings = tree.sources();

    // Build files that account for no source at all have been misread, or describe something else.
    let is_placed = |sighting: &Sighting| {
        layouts.iter().any(|layout| layout.root_of(&sighting.seen_at).is_some())
    };
    let trusted = if sightings.iter().any(is_placed) { &builds[..] } else { &[] };
    for dir in unbuilt_modules(tree, &sightings) {
        if !trusted.iter().any(|build| dir.starts_with(build)) {
            add_unbuilt(&mut layouts, dir);
        }
    }
    for dir in &config.source_dirs {
        if let Some(owner) = innermost(&layouts, dir) {
            let (dir, set) = (dir.clone(), "main".to_owned());
            layouts[owner].roots.push(Root { dir, set });
        }
    }
    for layout in &mut layouts {
        xml::apply_manifest(tree, layout);
    }
    fill(tree, layouts, config)
}

/// Folders with a build file that lie in no other such folder.
pub fn outermost_builds(tree: &Tree) -> Vec<RelativePath> {
    let names = [&GRADLE_SETTINGS[..], &GRADLE_BUILDS, &[POM]].concat();
    let mut builds: Vec<RelativePath> = Vec::new();
    for dir in tree.folders_with(&RelativePath::default(), &names) {
        if !builds.iter().any(|outer| dir.starts_with(outer)) {
            builds.push(dir);
        }
    }
    builds
}

/// The folders that look like modules with no build file to say so: the root, those with the usual
/// source folders, and those with a manifest at their top, as Ant and Eclipse have it.
fn unbuilt_modules(tree: &Tree, sightings: &[Sighting]) -> BTreeSet<RelativePath> {
    let root = RelativePath::default();
    let mut dirs = tree.folders_with(&root, &[MANIFEST]);
    dirs.retain(|dir| {
        dir.names().nth_back(1) != Some("src") && !matches!(dir.name(), "bin" | "src")
    });
    dirs.extend(sightings.iter().filter_map(|sighting| usual_module_of(&sighting.seen_at)));
    dirs.insert(root);
    dirs
}

/// The folder above `src/SET/java` or `src/SET/kotlin`.
fn usual_module_of(file: &RelativePath) -> Option<RelativePath> {
    let names: Vec<_> = file.names().collect();
    let is_usual = |names: &[&str]| matches!(names, ["src", _, "java" | "kotlin"]);
    let above = &names[..names.windows(3).position(is_usual)?];
    let is_output = above.iter().any(|name| OUTPUT_FOLDERS.contains(name));
    (!is_output).then(|| RelativePath::new(above.join("/")))
}

fn add_unbuilt(layouts: &mut Vec<Layout>, dir: RelativePath) {
    match layouts.iter_mut().find(|layout| layout.dir == dir) {
        Some(layout) => layout.has_unknown_roots = true,
        None => layouts.push(Layout {
            name: gradle::project_path(&dir),
            dir,
            has_unknown_roots: true,
            ..Layout::default()
        }),
    }
}

fn innermost(layouts: &[Layout], path: &RelativePath) -> Option<usize> {
    let around = (0..layouts.len()).filter(|&at| path.starts_with(&layouts[at].dir));
    around.max_by_key(|&at| layouts[at].dir.as_str().len())
}

fn fill(tree: &mut Tree, layouts: Vec<Layout>, config: &Config) -> Vec<Module> {
    let sightings = tree.sources();
    let places: Vec<_> =
        sightings.par_iter().map(|sighting| place(tree, &layouts, sighting)).collect();
    let mut modules: Vec<_> = layouts
        .iter()
        .map(|layout| Module {
            name: layout.name.clone(),
            dir: layout.dir.clone(),
            min_sdk: config.min_sdk.or(layout.min_sdk),
            is_android: layout.is_android,
            sources: Vec::new(),
        })
        .collect();
    let mut placed = BTreeSet::new();
    let mut unplaced = Vec::new();
    for (sighting, place) in sightings.iter().zip(places) {
        match place {
            Place::In(owner, mut source) if placed.insert(sighting.path) => {
                if source.kind == SourceKind::Main && !config.selects(&source.path) {
                    source.kind = SourceKind::Excluded;
                }
                modules[owner].sources.push(source);
            }
            Place::Stray => unplaced.push(sighting.path),
            _ => {}
        }
    }
    let unplaced: BTreeSet<_> = unplaced
        .into_iter()
        .filter(|path| !placed.contains(path) && config.selects(path))
        .filter_map(|path| stray_folder(&layouts, path))
        .collect();
    for dir in unplaced {
        let reason =
            "is in no source folder of the build; if it is compiled, list it under source_dirs";
        tree.leave_out(&dir, reason);
    }
    modules.retain(|module| !module.sources.is_empty());
    for module in &mut modules {
        module.sources.sort_by(|a, b| a.path.cmp(&b.path));
    }
    modules
}

enum Place {
    In(usize, SourcePath),
    /// Build output, or code for another platform.
    Irrelevant,
    /// Source that no module compiles.
    Stray,
}

fn place(tree: &Tree, layouts: &[Layout], sighting: &Sighting) -> Place {
    let file = &sighting.seen_at;
    let header = Header::read(&sighting.path.under(&tree.root));
    let around = innermost(layouts, file);
    let claims =
        layouts.iter().enumerate().filter_map(|(at, layout)| Some((at, layout.root_of(file)?)));
    let claim = claims.max_by_key(|(at, root)| (root.dir.as_str().len(), Some(*at) == around));
    let (owner, set, kind) = match (claim, around) {
        (Some((owner, root)), _) => {
            let layout = &layouts[owner];
            let mut folders = root.dir.below(&layout.dir).unwrap_or_default().split('/');
            let is_generated =
                folders.any(|name| name != root.set && kind_by_name(name) == SourceKind::Generated);
            let kind = layout.kind_of(&root.set);
            (
                owner,
                root.set,
                kind.map(|kind| if is_generated { SourceKind::Generated } else { kind }),
            )
        }
        (None, Some(owner)) if layouts[owner].has_unknown_roots => {
            let layout = &layouts[owner];
            let kind =
                super::layout::guess_kind(&header, file.below(&layout.dir).unwrap_or_default());
            let kind =
                kind.map(|kind| if layout.is_test_app { SourceKind::DeviceTest } else { kind });
            let set = match kind {
                Some(SourceKind::UnitTest) => "test",
                Some(SourceKind::DeviceTest) => "androidTest",
                _ => "main",
            };
            (owner, set.to_owned(), kind)
        }
        _ if super::layout::guess_kind(&header, file.as_str()) == Some(SourceKind::Main) => {
            return Place::Stray;
        }
        _ => return Place::Irrelevant,
    };
    let kind = match kind {
        Some(SourceKind::Main) if header.is_generated() => SourceKind::Generated,
        Some(kind) => kind,
        None => return Place::Irrelevant,
    };
    let (path, language) = (sighting.path.clone(), sighting.language);
    Place::In(owner, SourcePath { path, language, set, kind })
}

/// What to name in place of each of many stray files: their own module, or their top folder.
fn stray_folder(layouts: &[Layout], file: &RelativePath) -> Option<RelativePath> {
    let around = &layouts[innermost(layouts, file)?].dir;
    match usual_module_of(file) {
        Some(module) if module != *around => Some(module),
        _ => {
            let rest = file.below(around)?;
            let depth = if rest.starts_with("src/") { 3 } else { 1 };
            around.join(&rest.split('/').take(depth).collect::<Vec<_>>().join("/"))
        }
    }
}
