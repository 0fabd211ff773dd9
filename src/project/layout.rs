//! Where a module keeps which kind of source, and the names by which builds commonly say so.

use super::SourceKind;
use super::model::{self, SetRole};
use super::tree::OUTPUT_FOLDERS;
use crate::api::ApiLevel;
use crate::source::RelativePath;
use crate::syntax::header::Header;

/// The targets of Kotlin Multiplatform that cannot call Android.
const FOREIGN_TARGETS: [&str; 11] =
    ["apple", "ios", "js", "linux", "macos", "mingw", "native", "tvos", "wasm", "watchos", "web"];

/// What a module's build files say about it.
#[derive(Debug, Default)]
pub struct Layout {
    pub name: String,
    pub dir: RelativePath,
    pub min_sdk: Option<ApiLevel>,
    pub is_android: bool,
    /// The whole module is tests that run against another app.
    pub is_test_app: bool,
    /// Source folders besides the usual `src/SET/java` and `src/SET/kotlin`.
    pub roots: Vec<Root>,
    /// Usual source folders that the build has replaced with others.
    pub replaced: Vec<RelativePath>,
    /// Flavours and build types, which are app code whatever their names suggest.
    pub variants: Vec<String>,
    /// Source sets that a JVM test task runs, whatever their names suggest.
    pub test_sets: Vec<String>,
    /// The build names source folders that only running it would reveal.
    pub has_unknown_roots: bool,
}

/// A source folder, and the source set that it belongs to.
#[derive(Clone, Debug)]
pub struct Root {
    pub dir: RelativePath,
    pub set: String,
}

impl Layout {
    /// Takes what the build says of the module over what its scripts seemed to say. The SDK level
    /// stays, so that a site has the same mutants in `run` as in `list` and `generate`.
    pub fn follow(&mut self, module: &model::Module) {
        self.name.clone_from(&module.name);
        self.dir = RelativePath::new(&module.dir);
        self.has_unknown_roots &= module.source_sets.is_empty();
        if let Some(android) = &module.android {
            (self.is_android, self.is_test_app) = (true, android.is_test_app);
        }
        let mut roots = Vec::new();
        for set in &module.source_sets {
            roots.extend(
                set.dirs
                    .iter()
                    .map(|dir| Root { dir: RelativePath::new(dir), set: set.name.clone() }),
            );
            match set.role {
                Some(SetRole::App) => self.variants.push(set.name.clone()),
                Some(SetRole::Test) => self.test_sets.push(set.name.clone()),
                None => {}
            }
        }
        let is_told = |dir: &RelativePath| roots.iter().any(|root| root.dir == *dir);
        self.roots.retain(|root| !is_told(&root.dir));
        // A usual folder may belong to another set than its name says.
        self.replaced.extend(roots.iter().map(|root| root.dir.clone()));
        self.roots.extend(roots);
    }

    /// The innermost source folder that holds `file`.
    pub fn root_of(&self, file: &RelativePath) -> Option<Root> {
        let declared = self.roots.iter().filter(|root| file.starts_with(&root.dir));
        let usual = self.usual_root_of(file);
        let roots = usual.iter().chain(declared);
        // A folder that both the app and its tests compile is the app's.
        let rank = |root: &&Root| {
            (root.dir.as_str().len(), self.kind_of(&root.set) == Some(SourceKind::Main))
        };
        roots.max_by_key(rank).cloned()
    }

    fn usual_root_of(&self, file: &RelativePath) -> Option<Root> {
        let names: Vec<_> = file.below(&self.dir)?.splitn(4, '/').collect();
        let ["src", set, language @ ("java" | "kotlin"), _] = names[..] else {
            return None;
        };
        let dir = self.dir.join(&format!("src/{set}/{language}"))?;
        let set = set.to_owned();
        (!self.replaced.contains(&dir)).then_some(Root { dir, set })
    }

    /// `None` for a source set that is not compiled for Android at all.
    pub fn kind_of(&self, set: &str) -> Option<SourceKind> {
        if self.is_test_app {
            return Some(SourceKind::DeviceTest);
        }
        if self.variants.iter().any(|variant| variant == set) {
            return Some(SourceKind::Main);
        }
        if self.test_sets.iter().any(|name| name == set) {
            return Some(SourceKind::UnitTest);
        }
        let words = words(set);
        let is_multiplatform =
            words.len() > 1 && matches!(&*words[words.len() - 1], "main" | "test");
        let is_foreign = is_multiplatform && FOREIGN_TARGETS.contains(&&*words[0]);
        (!is_foreign).then(|| kind_by_name(set))
    }
}

/// What the name of a source set or a source folder says that it holds.
pub fn kind_by_name(name: &str) -> SourceKind {
    let words = words(name);
    let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
    if has(&["test", "tests"]) || name == "it" {
        let on_device =
            has(&["android", "instrument", "instrumented", "instrumentation", "device"]);
        if on_device && !has(&["unit", "host"]) {
            SourceKind::DeviceTest
        } else {
            SourceKind::UnitTest
        }
    } else if has(&["gen", "generated"]) {
        SourceKind::Generated
    } else {
        SourceKind::Main
    }
}

/// The words of `androidUnitTest` or `integration-test`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    spaced.split([' ', '-', '_']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The kind of a file that no build describes, at `path` in its module; `None` for build output.
/// Folders that spell its package say nothing: a package may be named `test` or `build`.
pub fn guess_kind(header: &Header, path: &str) -> Option<SourceKind> {
    let root = RelativePath::new(path).source_root(&header.package());
    if root.names().any(|folder| OUTPUT_FOLDERS.contains(&folder)) {
        return None;
    }
    let by_imports =
        if header.imports_test_framework() { SourceKind::UnitTest } else { SourceKind::Main };
    Some(
        root.names().map(kind_by_name).find(|&kind| kind != SourceKind::Main).unwrap_or(by_imports),
    )
}
