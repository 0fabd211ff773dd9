//! The modules of a Maven build and their source folders, read from its POMs.

use std::collections::BTreeMap;

use super::layout::{Layout, Root};
use super::tree::{POM, Tree};
use super::xml::Element;
use crate::source::RelativePath;

/// Properties by name, and the two source folders by the name of their element.
type Inherited = BTreeMap<String, String>;

const SOURCE_FOLDERS: [(&str, &str); 2] =
    [("sourceDirectory", "main"), ("testSourceDirectory", "test")];

const MAX_PATH_BYTES: usize = 1024;

pub fn layouts(tree: &mut Tree, dir: &RelativePath) -> Vec<Layout> {
    let mut layouts = Vec::new();
    add_module(tree, dir, Inherited::new(), &mut layouts);
    layouts
}

fn add_module(
    tree: &mut Tree,
    dir: &RelativePath,
    mut values: Inherited,
    layouts: &mut Vec<Layout>,
) {
    if layouts.iter().any(|layout| layout.dir == *dir) {
        return;
    }
    let pom = dir.join(POM).and_then(|path| Element::read(tree, &path));
    let mut layout =
        Layout { dir: dir.clone(), has_unknown_roots: pom.is_none(), ..Layout::default() };
    let pom = pom.unwrap_or_default();
    for element in [pom.all("properties/*"), pom.all("build/*")].concat() {
        values.insert(element.name.clone(), element.text.clone());
    }
    layout.name = pom.text_at("artifactId").unwrap_or(dir.name()).to_owned();
    layout.is_android = matches!(pom.text_at("packaging"), Some("apk" | "aar" | "apklib"));
    for (element, set) in SOURCE_FOLDERS {
        if let Some(folder) = values.get(element) {
            layout.replaced.extend(dir.join(&format!("src/{set}/java")));
            add_root(&mut layout, folder, set, &values);
        }
    }
    for (folder, set) in plugin_folders(&pom) {
        add_root(&mut layout, folder, set, &values);
    }
    layouts.push(layout);

    let listed = ["modules/*", "subprojects/*", "profiles/profile/modules/*"];
    for module in listed.iter().flat_map(|path| pom.all(path)) {
        if let Some(dir) = dir.join(module.text.trim_end_matches(POM)) {
            add_module(tree, &dir, values.clone(), layouts);
        }
    }
}

/// The folders that the build-helper and Kotlin plugins add, each with its source set.
fn plugin_folders(pom: &Element) -> Vec<(&str, &'static str)> {
    let mut folders = Vec::new();
    for plugin in pom.all("build/plugins/plugin") {
        let list = match plugin.text_at("artifactId") {
            Some("build-helper-maven-plugin") => "configuration/sources/*",
            Some("kotlin-maven-plugin") => "configuration/sourceDirs/*",
            _ => continue,
        };
        for holder in plugin.all("executions/execution").into_iter().chain([plugin]) {
            let is_test = holder.all("goals/goal").iter().any(|goal| goal.text.contains("test"));
            let set = if is_test { "test" } else { "main" };
            folders.extend(holder.all(list).iter().map(|element| (element.text.as_str(), set)));
        }
    }
    folders
}

fn add_root(layout: &mut Layout, folder: &str, set: &str, values: &Inherited) {
    let mut folder = folder.to_owned();
    for (name, value) in values {
        // Properties that each repeat the next would grow without bound.
        if folder.len().max(value.len()) <= MAX_PATH_BYTES {
            folder = folder.replace(&format!("${{{name}}}"), value);
        }
    }
    let folder = folder.replace("${project.basedir}", ".").replace("${basedir}", ".");
    if folder.contains("${") {
        layout.has_unknown_roots |= !folder.contains("${project.build.");
    } else if let Some(dir) = layout.dir.join(&folder) {
        let set = set.to_owned();
        layout.roots.push(Root { dir, set });
    }
}
