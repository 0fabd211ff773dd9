//! The source folders that a Gradle script adds or moves, and its flavours and build types.

use super::script::{Statement, Token};
use super::values::Values;
use crate::project::layout::{Layout, Root};
use crate::source::RelativePath;

const SETS_FOLDERS: &[&str] =
    &["srcDir", "srcDirs", "setSrcDirs", "directories", "setRoot", "root"];
/// Words that pick an element of a container, and are not its name.
const PICKERS: &[&str] = &[
    "apply",
    "by",
    "configure",
    "create",
    "creating",
    "get",
    "getByName",
    "getting",
    "it",
    "maybeCreate",
    "named",
    "register",
    "val",
    "with",
];
/// Words that wrap a path, and are not a variable that holds one.
const WRAPPERS: &[&str] = &[
    "add",
    "addAll",
    "arrayOf",
    "dir",
    "File",
    "file",
    "files",
    "layout",
    "listOf",
    "new",
    "project",
    "projectDir",
    "projectDirectory",
    "rootDir",
    "rootProject",
    "setOf",
    "settingsDir",
];
const MODULE_DIR: [&str; 4] =
    ["${project.projectDir}", "$project.projectDir", "${projectDir}", "$projectDir"];
const BUILD_ROOT: [&str; 7] = [
    "${rootProject.projectDir}",
    "$rootProject.projectDir",
    "${rootProject.rootDir}",
    "${project.rootDir}",
    "${rootDir}",
    "$rootDir",
    "$settingsDir",
];

pub fn apply(
    layout: &mut Layout,
    statement: &Statement,
    values: &Values,
    build_root: &RelativePath,
) {
    for container in ["productFlavors", "buildTypes"] {
        let path = inside(statement, statement.tokens.len(), container);
        layout.variants.extend(path.first().map(|&name| name.to_owned()));
    }
    let Some((at, arguments)) = statement.after(SETS_FOLDERS) else {
        return;
    };
    let moves_root = statement.tokens[at].is_word(&["setRoot", "root"]);
    let (set, languages) = match &inside(statement, at, "sourceSets")[..] {
        // Loops over all sets only ever add the usual `src/SET/kotlin`.
        ["all" | "configureEach" | "each" | "forEach", ..] => return,
        [set] if moves_root => (*set, vec!["java", "kotlin"]),
        [set, .., language @ ("java" | "kotlin")] => (*set, vec![*language]),
        _ => return,
    };
    let is_assigned = arguments.first() == Some(&Token::Mark('='));
    if moves_root || is_assigned || statement.tokens[at].is_word(&["setSrcDirs"]) {
        let usual = languages
            .iter()
            .filter_map(|language| layout.dir.join(&format!("src/{set}/{language}")));
        layout.replaced.extend(usual);
    }
    let (folders, is_complete) = folders(arguments, values, &layout.dir, build_root);
    layout.has_unknown_roots |= !is_complete && set == "main";
    for folder in folders {
        let dirs = if moves_root {
            languages.iter().filter_map(|language| folder.join(language)).collect()
        } else {
            vec![folder]
        };
        let roots = dirs.into_iter().map(|dir| Root { dir, set: set.to_owned() });
        layout.roots.extend(roots);
    }
}

/// The names between `container` and token `at`.
fn inside<'a>(statement: &'a Statement, at: usize, container: &str) -> Vec<&'a str> {
    let path = statement.path_to(at).skip_while(|&name| name != container);
    path.skip(1).filter(|name| !PICKERS.contains(name)).collect()
}

/// The folders that an expression names, and whether those are all that it stands for.
pub fn folders(
    expression: &[Token],
    values: &Values,
    dir: &RelativePath,
    build_root: &RelativePath,
) -> (Vec<RelativePath>, bool) {
    let is_output = |token: &Token| token.name().is_some_and(|name| name.contains("buildDir"));
    let mut folders = Vec::new();
    let mut is_complete = true;
    for item in expression.split(|token| *token == Token::Mark(',')) {
        if item.iter().any(is_output) {
            continue;
        }
        let from_root = item.iter().any(|token| token.is_word(&["rootDir", "rootProject"]));
        let base = if from_root { build_root } else { dir };
        for token in item {
            let paths: Vec<_> = match token {
                Token::Text(path) => vec![path.as_str()],
                Token::Word(name) if !token.is_word(WRAPPERS) => values.texts(name).collect(),
                _ => continue,
            };
            is_complete &= !paths.is_empty();
            for path in paths {
                let starting =
                    |any: &[&str]| any.iter().find_map(|prefix| path.strip_prefix(prefix));
                let (base, path) = match starting(&BUILD_ROOT) {
                    Some(rest) => (build_root, rest),
                    None => (base, starting(&MODULE_DIR).unwrap_or(path)),
                };
                if path.contains('$') {
                    is_complete &= path.contains("buildDir")
                } else {
                    folders.extend(base.join(path))
                }
            }
        }
    }
    (folders, is_complete)
}
