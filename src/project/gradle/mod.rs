//! The modules of a Gradle build, read from its scripts without running them.

mod script;
mod source_sets;
mod values;

use std::collections::BTreeMap;
use std::path::Path;

use self::script::{Statement, Token, names, texts};
use self::values::Values;
use super::layout::Layout;
use super::tree::{GRADLE_BUILDS, GRADLE_SETTINGS, MANIFEST, Tree, has_file, read_text};
use crate::api::ApiLevel;
use crate::source::RelativePath;

const MIN_SDK: &[&str] = &["minSdk", "minSdkVersion", "setMinSdkVersion"];
const EVERY_PROJECT: &[&str] = &["subprojects", "allprojects"];
const PLUGIN_PLUGINS: [&str; 3] = ["kotlin-dsl", "java-gradle-plugin", "groovy-gradle-plugin"];

pub fn project_path(dir: &RelativePath) -> String {
    format!(":{}", dir.as_str().replace('/', ":"))
}

/// Also takes the build's own code, such as buildSrc, out of the tree.
pub fn layouts(tree: &mut Tree, root: &RelativePath) -> Vec<Layout> {
    let settings = read_script(tree, root, &GRADLE_SETTINGS, root);
    let root_script = read_script(tree, root, &GRADLE_BUILDS, root);
    let mut conventions = take_build_logic(tree, root);
    let mut values = values_around(tree, root);
    for script in [&settings, &root_script, &conventions] {
        values.add_script(script);
    }
    let for_all: Vec<_> =
        root_script.iter().filter(|statement| statement.is_in(EVERY_PROJECT)).cloned().collect();
    conventions.extend(for_all.iter().chain(&settings).cloned());

    let modules = modules(tree, root, &settings, &values);
    let layout_of = |(dir, name): (RelativePath, String)| {
        // Large builds name each script after its module.
        let files = ["build", dir.name()]
            .map(|stem| [".gradle", ".gradle.kts"].map(|end| format!("{stem}{end}")));
        let mut script = read_script(tree, &dir, files.as_flattened(), root);
        script.retain(|statement| !statement.is_in(&["subprojects"]));
        let mut values = values.clone();
        values.add_table(
            &dir.join("gradle.properties").and_then(|path| tree.read(&path)).unwrap_or_default(),
        );
        values.add_script(&script);

        let plugins = plugins(&script);
        let is_android =
            plugins.iter().any(|plugin| plugin.contains("android") && !plugin.ends_with(".lint"))
                || script.iter().any(|statement| statement.is_in(&["android", "androidLibrary"]))
                || dir.join("src/main").is_some_and(|main| tree.has(&main, &[MANIFEST]));
        let mut layout = Layout {
            name,
            dir,
            min_sdk: is_android.then(|| min_sdk(&script, &conventions, &values)).flatten(),
            is_android,
            is_test_app: plugins.iter().any(|plugin| {
                plugin.ends_with(".android.test") || plugin.ends_with(".androidtest")
            }),
            ..Layout::default()
        };
        for statement in for_all.iter().chain(&script) {
            source_sets::apply(&mut layout, statement, &values, root);
        }
        layout
    };
    let mut all: Vec<_> = modules.into_iter().map(layout_of).collect();
    for dir in included_builds(&settings, &values, root) {
        all.retain(|layout| !layout.dir.starts_with(&dir));
        all.extend(layouts(tree, &dir));
    }
    all
}

/// The builds below `root` that its settings include, other than for their plugins.
fn included_builds(
    settings: &[Statement],
    values: &Values,
    root: &RelativePath,
) -> Vec<RelativePath> {
    let mut dirs = Vec::new();
    for statement in settings {
        if let Some((_, path)) = statement.after(&["includeBuild"])
            && !statement.is_in(&["pluginManagement"])
        {
            dirs.extend(source_sets::folders(path, values, root, root).0);
        }
    }
    dirs.retain(|dir| dir != root && dir.starts_with(root));
    dirs
}

/// The first of `files` that `dir` has, followed by the project's scripts that it applies.
fn read_script(
    tree: &mut Tree,
    dir: &RelativePath,
    files: &[impl AsRef<str>],
    root: &RelativePath,
) -> Vec<Statement> {
    let mut paths = files.iter().filter_map(|file| dir.join(file.as_ref()));
    let mut statements =
        script::parse(&paths.find_map(|path| tree.read(&path)).unwrap_or_default());
    let mut applied = Vec::new();
    let mut next = 0;
    while let Some(statement) = statements.get(next).cloned() {
        next += 1;
        let Some((_, file)) =
            statement.after(&["from"]).filter(|_| statement.starts_with(&["apply"]))
        else {
            continue;
        };
        for path in source_sets::folders(file, &Values::default(), dir, root).0 {
            if !applied.contains(&path) {
                for mut inner in script::parse(&tree.read(&path).unwrap_or_default()) {
                    inner.scope.splice(..0, statement.scope.iter().cloned());
                    statements.push(inner);
                }
                applied.push(path);
            }
        }
    }
    statements
}

/// The code of buildSrc and of the modules that build Gradle plugins.
fn take_build_logic(tree: &mut Tree, root: &RelativePath) -> Vec<Statement> {
    let mut dirs = tree.folders_with(root, &GRADLE_BUILDS);
    dirs.retain(|dir| {
        let plugins = plugins(&read_script(tree, dir, &GRADLE_BUILDS, root));
        dir != root
            && plugins.iter().any(|plugin| PLUGIN_PLUGINS.iter().any(|name| plugin.ends_with(name)))
    });
    dirs.extend(root.join("buildSrc"));
    let files: Vec<_> = dirs.iter().flat_map(|dir| tree.take(dir)).collect();
    let is_code = |file: &&RelativePath| {
        let extension = file.name().rsplit('.').next();
        matches!(extension, Some("kt" | "kts" | "gradle" | "groovy" | "java"))
    };
    let texts = files.iter().filter(is_code).filter_map(|file| tree.read(file));
    texts.flat_map(|text| script::parse(&text)).collect()
}

/// The properties and catalogs of the build. When hazmut is pointed at one module of a build, those
/// lie above it, with the root script.
fn values_around(tree: &Tree, root: &RelativePath) -> Values {
    let dir = root.under(&tree.root);
    let top = dir.ancestors().find(|dir| has_file(dir, &GRADLE_SETTINGS)).unwrap_or(&dir);
    let text = |file: &Path| read_text(file).unwrap_or_default();
    let mut values = Values::default();
    values.add_table(&text(&top.join("gradle.properties")));
    for entry in top.join("gradle").read_dir().into_iter().flatten().flatten() {
        if entry.path().extension().is_some_and(|extension| extension == "toml") {
            values.add_table(&text(&entry.path()));
        }
    }
    if top != dir {
        for file in GRADLE_BUILDS {
            values.add_script(&script::parse(&text(&top.join(file))));
        }
    }
    values
}

/// Each module's Gradle path by its folder.
fn modules(
    tree: &Tree,
    root: &RelativePath,
    settings: &[Statement],
    values: &Values,
) -> BTreeMap<RelativePath, String> {
    let mut included = BTreeMap::from([(String::from(":"), Some(root.clone()))]);
    let mut is_complete = tree.has(root, &GRADLE_SETTINGS);
    let mut renamed = BTreeMap::new();
    let absolute = |path: &str| format!(":{}", path.trim_start_matches(':'));
    for statement in settings {
        let first_text = texts(&statement.tokens).next().map(absolute);
        if let Some((_, paths)) = statement.after(&["include"]) {
            is_complete &= !paths.iter().any(|token| matches!(token, Token::Word(_)));
            for path in texts(paths) {
                is_complete &= !path.contains('$');
                // Including `:a:b` includes `:a`.
                for (end, _) in format!("{path}:").match_indices(':').filter(|(end, _)| *end > 0) {
                    included
                        .entry(absolute(&path[..end]))
                        .or_insert(root.join(&path[..end].replace(':', "/")));
                }
            }
        } else if let Some((_, dir)) = statement.after(&["projectDir"]) {
            let dir = source_sets::folders(dir, values, root, root).0.pop();
            match first_text.filter(|_| statement.starts_with(&["project"])) {
                Some(path) => _ = included.insert(path, dir),
                None => is_complete = false,
            }
        } else if let (Some(path), Some((_, name))) = (first_text, statement.after(&["name"]))
            && statement.starts_with(&["project"])
            && let (Some((parent, _)), Some(name)) = (path.rsplit_once(':'), texts(name).next())
            && path != ":"
        {
            renamed.insert(path.clone(), format!("{parent}:{name}"));
        }
    }
    // Plugins and loops include modules too, so settings that name none prove nothing.
    is_complete &= included.len() > 1
        || root.join("src").is_some_and(|sources| sources.under(&tree.root).is_dir());

    let mut modules = BTreeMap::new();
    if !is_complete {
        for dir in tree.folders_with(root, &GRADLE_BUILDS) {
            let path = project_path(&RelativePath::new(dir.below(root).unwrap_or_default()));
            modules.insert(dir, path);
        }
    }
    for (path, dir) in included {
        modules.extend(dir.map(|dir| (dir, renamed.remove(&path).unwrap_or(path))));
    }
    // Builds that lie side by side in one folder each have an `:app`.
    if root.parent().is_some() {
        for path in modules.values_mut() {
            *path = format!("{}{}", project_path(root), path.trim_end_matches(':'));
        }
    }
    modules
}

/// The plugins that a script applies, each as its names joined by dots, in lower case.
fn plugins(script: &[Statement]) -> Vec<String> {
    let applies = |statement: &&Statement| {
        let is_plugin = statement.is_in(&["plugins"])
            || statement.starts_with(&["apply"]) && statement.after(&["plugin"]).is_some();
        is_plugin && statement.after(&["false"]).is_none()
    };
    let name = |statement: &Statement| {
        let names: Vec<_> =
            names(&statement.tokens).take_while(|&word| word != "version").collect();
        names.join(".").to_lowercase()
    };
    script.iter().filter(applies).map(name).collect()
}

/// The lowest level of any variant. A module that sets no default takes that of the conventions.
fn min_sdk(script: &[Statement], conventions: &[Statement], values: &Values) -> Option<ApiLevel> {
    let lowest = |statements: &[Statement], of_flavours: bool| {
        let settings = statements.iter().filter_map(|statement| {
            let (at, value) = match statement.after(MIN_SDK) {
                Some(found) => found,
                // `minSdk { version = release(24) }`
                None => statement.after(&["release"]).filter(|_| statement.is_in(MIN_SDK))?,
            };
            let is_in = |any: &[&str]| statement.path_to(at).any(|name| any.contains(&name));
            let is_variable = is_in(&["ext", "extra"])
                || at > 0 && statement.tokens[at - 1].is_word(&["val", "var", "def", "int"]);
            let is_read =
                statement.tokens[..at].iter().any(|token| matches!(token, Token::Mark('=' | '(')))
                    && !statement.starts_with(&["getByName", "named", "the", "version"]);
            (!is_variable && !is_read && is_in(&["productFlavors"]) == of_flavours).then_some(value)
        });
        settings.filter_map(|value| values.level(value)).min()
    };
    let default = lowest(script, false).or_else(|| lowest(conventions, false));
    [default, lowest(script, true), lowest(conventions, true)].into_iter().flatten().min()
}
