//! Builds the catalog from the built-in packs and a project's own.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use include_dir::Dir;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::annotate::{Annotator, add};
use super::model::{Catalog, Class, Pack};
use super::pack::{FORMAT, PackFile};
use super::signatures;
use crate::embedded;
use crate::types::{Type, TypeName};
use crate::yaml;

/// Where the built-in packs lie among the embedded operators.
const BUILT_IN: &str = "apis";

/// The one YAML file among the built-in packs that is no pack.
const VOCABULARY: &str = "roles.yaml";

const OUTRANKS: [(&str, &str); 2] = [("required", "configure"), ("identity", "query")];

const UNCHECKED: [&str; 2] = ["java.lang.RuntimeException", "java.lang.Error"];

#[derive(Clone, Copy)]
enum Origin<'a> {
    BuiltIn(&'a Path),
    Project(&'a Path),
}

struct Loaded {
    file: String,
    is_built_in: bool,
    pack: PackFile,
    classes: Vec<Class>,
}

impl Catalog {
    /// The built-in packs, then `extra_packs`, which may amend them.
    pub fn load(extra_packs: &[PathBuf]) -> Result<Self> {
        let mut catalog = Self {
            vocabulary: yaml::read(VOCABULARY, built_in(Path::new(VOCABULARY))?.as_bytes())?,
            ..Self::default()
        };
        let mut packs = read_packs(extra_packs)?;
        let own_classes = catalog.add_classes(&mut packs)?;
        for loaded in &mut packs {
            catalog.vocabulary.append(&mut loaded.pack.vocabulary);
        }
        for (Loaded { file, pack, .. }, own) in packs.iter().zip(&own_classes) {
            Annotator { catalog: &mut catalog, file, own }.apply(pack)?;
            let has_device_class = own.iter().any(|name| catalog.classes[name].api.is_some());
            if has_device_class || !pack.families.is_empty() {
                let (name, summary) = (pack.name.as_str().into(), pack.summary.clone());
                catalog.packs.push(Pack { name, summary });
            }
        }
        catalog.inherit();
        catalog.drop_unchecked_exceptions();
        catalog.cancel_outranked_roles();
        Ok(catalog)
    }

    /// Every known supertype of `class`, the nearest first.
    pub fn ancestors<'a>(&'a self, class: &'a Class) -> Vec<&'a Class> {
        let mut found = vec![class];
        let mut next = 0;
        while let Some(&current) = found.get(next) {
            next += 1;
            let names = current.supertypes.iter().filter_map(Type::class_name);
            for parent in names.filter_map(|name| self.classes.get(name)) {
                if !found.iter().any(|&known| std::ptr::eq(known, parent)) {
                    found.push(parent);
                }
            }
        }
        found.split_off(1)
    }

    /// Moves in the classes of `packs`, and gives back each pack's names.
    fn add_classes(&mut self, packs: &mut [Loaded]) -> Result<Vec<Vec<TypeName>>> {
        let names =
            |loaded: &Loaded| loaded.classes.iter().map(|class| class.name.clone()).collect();
        let names: Vec<Vec<_>> = packs.iter().map(names).collect();
        for index in 0..packs.len() {
            for class in std::mem::take(&mut packs[index].classes) {
                if let Some(twin) = self.classes.insert(class.name.clone(), class) {
                    let owner = names.iter().position(|own| own.contains(&twin.name));
                    bail!(
                        "{}:{}: {} is already in the pack `{}`; take it out of these signatures",
                        packs[index].file,
                        packs[index].pack.signatures.line,
                        twin.name,
                        packs[owner.unwrap_or(index)].pack.name.value
                    );
                }
            }
        }
        Ok(names)
    }

    /// Gives subtypes and overriding methods what packs say of their ancestors.
    fn inherit(&mut self) {
        let lineages: Vec<(TypeName, Vec<TypeName>)> = self
            .classes
            .values()
            .map(|class| {
                (
                    class.name.clone(),
                    self.ancestors(class).iter().map(|class| class.name.clone()).collect(),
                )
            })
            .collect();
        for (name, ancestors) in &lineages {
            for ancestor in ancestors {
                if let [Some(class), Some(ancestor)] =
                    self.classes.get_disjoint_mut([name, ancestor])
                {
                    inherit_from(class, ancestor);
                }
            }
        }
    }

    /// Wildcards select too much: `set*` takes required setters, and `has*` takes `hashCode`.
    fn cancel_outranked_roles(&mut self) {
        for method in self.classes.values_mut().flat_map(|class| &mut class.methods) {
            for (stronger, weaker) in OUTRANKS {
                if method.roles.iter().any(|role| role == stronger) {
                    method.roles.retain(|role| role != weaker);
                }
            }
        }
    }

    /// Class files list unchecked exceptions too, and only the whole catalog tells which those are.
    fn drop_unchecked_exceptions(&mut self) {
        let is_root = |class: &Class| UNCHECKED.contains(&class.name.as_str());
        let unchecked: FxHashSet<_> = self
            .classes
            .values()
            .filter(|class| is_root(class) || self.ancestors(class).into_iter().any(is_root))
            .map(|class| class.name.clone())
            .collect();
        for method in self.classes.values_mut().flat_map(|class| &mut class.methods) {
            method.throws.retain(|name| !unchecked.contains(name));
        }
    }
}

fn inherit_from(class: &mut Class, ancestor: &Class) {
    for role in &ancestor.roles {
        add(&mut class.roles, role);
    }
    for overridden in
        ancestor.methods.iter().filter(|method| method.is_overridable() && method.is_annotated())
    {
        let overrides = |method: &&mut super::Method| {
            method.name == overridden.name && method.has_parameters_of(overridden)
        };
        for method in class.methods.iter_mut().filter(overrides) {
            for role in &overridden.roles {
                add(&mut method.roles, role);
            }
            for name in &overridden.confused_with {
                add(&mut method.confused_with, name);
            }
            method.reading = method.reading.take().or(overridden.reading.clone());
            for (parameter, inherited) in method.parameters.iter_mut().zip(&overridden.parameters) {
                parameter.quantity = parameter.quantity.take().or(inherited.quantity.clone());
                parameter.family = parameter.family.or(inherited.family);
            }
        }
    }
}

fn read_packs(extra_packs: &[PathBuf]) -> Result<Vec<Loaded>> {
    let is_pack = |path: &&Path| {
        path.extension().is_some_and(|extension| extension == "yaml")
            && *path != Path::new(VOCABULARY)
    };
    let files = embedded::OPERATORS.get_dir(BUILT_IN).into_iter().flat_map(Dir::files);
    let mut paths: Vec<_> =
        files.filter_map(|file| file.path().strip_prefix(BUILT_IN).ok()).filter(is_pack).collect();
    paths.sort();
    let mut origins: Vec<_> = paths.into_iter().map(Origin::BuiltIn).collect();
    let own = yaml::files(extra_packs)?;
    origins.extend(own.iter().map(|path| Origin::Project(path)));
    let mut packs: Vec<Loaded> = Vec::new();
    for loaded in origins.into_par_iter().map(read_pack).collect::<Vec<_>>() {
        let loaded = loaded?;
        let name = &loaded.pack.name;
        match packs.iter_mut().find(|other| other.pack.name.value == name.value) {
            Some(other) if other.is_built_in => *other = loaded,
            Some(other) => bail!(
                "{}:{}: {} is also named `{}`",
                loaded.file,
                name.line,
                other.file,
                name.value
            ),
            None => packs.push(loaded),
        }
    }
    Ok(packs)
}

fn read_pack(origin: Origin) -> Result<Loaded> {
    let (Origin::BuiltIn(path) | Origin::Project(path)) = origin;
    let file = path.display().to_string();
    let is_built_in = matches!(origin, Origin::BuiltIn(_));
    let pack: PackFile = if is_built_in {
        yaml::read(&file, built_in(path)?.as_bytes())?
    } else {
        yaml::read_file(path)?
    };
    let (format, name) = (&pack.format, &pack.name);
    ensure!(
        format.value == FORMAT,
        "{file}:{}: this hazmut reads packs of format {FORMAT}, not {}",
        format.line,
        format.value
    );
    ensure!(
        is_pack_name(name),
        "{file}:{}: a pack's name is made of letters, digits, `-` and `_`",
        name.line
    );
    let mut classes = Vec::new();
    for entry in pack.signatures.iter() {
        let path = path.with_file_name(&entry.value);
        let text = if is_built_in {
            Cow::Borrowed(built_in(&path)?)
        } else {
            Cow::Owned(std::fs::read_to_string(&path).with_context(|| {
                format!("{file}:{}: cannot read {}", entry.line, path.display())
            })?)
        };
        classes.extend(signatures::parse(&path.display().to_string(), &text)?);
    }
    Ok(Loaded { file, is_built_in, pack, classes })
}

pub(super) fn is_pack_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}

pub(super) fn built_in(path: &Path) -> Result<&'static str> {
    let file = embedded::OPERATORS.get_file(Path::new(BUILT_IN).join(path));
    let text = file.and_then(|file| file.contents_utf8());
    text.with_context(|| format!("{} is not built in", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_supertype_of_a_built_in_class_is_known() {
        let catalog = Catalog::load(&[]).unwrap();
        let supertypes = catalog.classes.values().flat_map(|class| &class.supertypes);
        let names = supertypes.filter_map(Type::class_name);
        let unknown: Vec<_> = names.filter(|name| !catalog.classes.contains_key(*name)).collect();
        assert!(unknown.is_empty(), "{unknown:?}");
    }
}
