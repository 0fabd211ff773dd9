//! Finds the imported libraries that look like wrappers of a device API, and have no pack.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use smol_str::SmolStr;

use crate::api::Catalog;
use crate::syntax::{Import, Tree};
use crate::{embedded, yaml};

const SIGNS_FILE: &str = "apis/draft/wrappers.yaml";

/// A library whose calls get no mutants. It is shown with the way to change that.
#[derive(Debug)]
pub struct Wrapper {
    /// The package that all of its others lie in.
    package: String,
    /// A name that no pack has yet.
    pack: String,
}

/// The names by which a wrapper is recognised. The file explains each list.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Signs {
    words: Vec<SmolStr>,
    platform: Vec<SmolStr>,
    generated: Vec<SmolStr>,
}

/// Among the imports of the `mutated` files. `all` are those that declare the project's own packages.
pub fn without_pack<'a>(
    catalog: &Catalog,
    mutated: impl Iterator<Item = &'a Tree>,
    all: impl Iterator<Item = &'a Tree>,
) -> Vec<Wrapper> {
    let file = embedded::OPERATORS.get_file(SIGNS_FILE).expect("the file is embedded");
    let signs: Signs = yaml::read(SIGNS_FILE, file.contents()).expect("the file is valid");
    let mut seen = FxHashSet::default();
    let imports = mutated.flat_map(|tree| &tree.imports);
    let mut libraries: BTreeSet<_> = imports
        .filter(|import| seen.insert((&import.path, import.is_wildcard)))
        .filter_map(|import| signs.library_of(import))
        .collect();
    let own: FxHashSet<_> = all.map(|tree| tree.package.as_str()).collect();
    libraries.retain(|library| {
        !own.iter().any(|own| lies_in(own, library) || lies_in(library, own))
            && !catalog.classes.keys().any(|class| lies_in(class.as_str(), library))
    });
    libraries.into_iter().map(|package| Wrapper::new(package, catalog)).collect()
}

fn lies_in(name: &str, package: &str) -> bool {
    name.strip_prefix(package).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl Signs {
    /// The package of the wrapper that an import is from, if it looks like one.
    fn library_of(&self, import: &Import) -> Option<String> {
        let path = &import.path;
        if self.platform.contains(path.first()?) {
            return None;
        }
        let class = path.iter().position(|part| part.starts_with(char::is_uppercase));
        let (package, names) =
            path.split_at(class.unwrap_or(path.len() - usize::from(!import.is_wildcard)));
        let holds = |part: &SmolStr, word: &SmolStr| part.contains(word.as_str());
        let last =
            package.iter().position(|part| self.words.iter().any(|word| holds(part, word)))?;
        let is_sign = |word: &SmolStr| {
            package.iter().any(|part| holds(part, word))
                && package.iter().chain(names).any(|name| has_word(name, word))
        };
        let is_generated = path.iter().any(|part| self.generated.contains(part));
        (!is_generated && self.words.iter().any(is_sign)).then(|| package[..=last].join("."))
    }
}

/// Whether `word` is a whole word of a name, as `ble` is of `ble2`, `RxBleClient` and `BLEScanner`.
fn has_word(name: &str, word: &str) -> bool {
    let letters = name.as_bytes();
    let is_boundary = |at: usize| match (letters[..at].last(), letters.get(at)) {
        (Some(before), Some(after))
            if before.is_ascii_alphabetic() && after.is_ascii_alphabetic() =>
        {
            let starts_word = letters.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            after.is_ascii_uppercase() && (before.is_ascii_lowercase() || starts_word)
        }
        _ => true,
    };
    let lowered = name.to_ascii_lowercase();
    lowered.match_indices(word).any(|(at, _)| is_boundary(at) && is_boundary(at + word.len()))
}

impl Wrapper {
    fn new(package: String, catalog: &Catalog) -> Self {
        let without_domain = package.split_once('.').map_or(&*package, |(_, rest)| rest);
        let mut pack = without_domain.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        // A pack with another's name would replace it.
        if catalog.packs.iter().any(|other| other.name == pack) {
            pack += "-library";
        }
        Self { package, pack }
    }
}

impl fmt::Display for Wrapper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { package, pack } = self;
        write!(
            f,
            "{package} looks like a device library and has no pack, so its calls get no mutants. \
             To draft one, put its jar or aar for LIB in: \
             hazmut pack draft LIB --name {pack} --include '{package}.*' --out packs"
        )
    }
}
