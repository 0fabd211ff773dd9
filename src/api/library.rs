//! Extracts the public classes of jar and aar files. The only module that knows `zip`.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use zip::ZipArchive;

use super::class_file::{self, ClassFile};
use super::jvm_signature::{is_nameable, source_name};
use super::model::{ApiLevel, CONSTRUCTOR, Class};
use super::pattern::wildcard_matches;
use crate::types::{Type, TypeName};

/// No class file, nor the classes.jar of an aar, unpacks to more than this.
const MAX_ENTRY_BYTES: u64 = 512 << 20;

type Archive = ZipArchive<Cursor<Vec<u8>>>;

/// Which classes to take from the archives.
#[derive(Debug, Default)]
pub struct Selection {
    /// Patterns over full class names. None at all selects every class.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    /// A table of the platform's public API; whatever it lacks is hidden.
    pub levels: Option<PathBuf>,
}

pub fn public_classes(paths: &[PathBuf], selection: &Selection) -> Result<Vec<Class>> {
    let mut library = Library::default();
    for path in paths {
        library
            .add(path)
            .with_context(|| format!("cannot read {} as a jar or aar", path.display()))?;
    }
    library.levels = selection.levels.as_deref().map(read_levels).transpose()?;
    let matches = |patterns: &[String], name: &TypeName| {
        patterns.iter().any(|pattern| wildcard_matches(pattern, name.as_str()))
    };
    let names: Vec<_> = library
        .entries
        .keys()
        .filter(|name| selection.include.is_empty() || matches(&selection.include, name))
        .filter(|name| !matches(&selection.exclude, name))
        .cloned()
        .collect();
    let mut classes = Vec::new();
    for name in names {
        classes.extend(library.public_class(&name)?);
    }
    for pattern in &selection.include {
        let is_used = classes.iter().any(|class| wildcard_matches(pattern, class.name.as_str()));
        ensure!(is_used, "no public class matches `{pattern}`");
    }
    ensure!(!classes.is_empty(), "found no public class");
    Ok(classes)
}

/// Lines of `LEVEL class`, `LEVEL class field` and `LEVEL class method(descriptor)`.
fn read_levels(path: &Path) -> Result<FxHashMap<String, ApiLevel>> {
    let text =
        std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let entry = |(number, line): (usize, &str)| {
        let entry = line
            .split_once(' ')
            .and_then(|(level, key)| Some((key.to_owned(), level.parse().ok()?)));
        entry.with_context(|| {
            format!("{}:{number}: expected an API level and a name", path.display())
        })
    };
    (1..).zip(text.lines()).map(entry).collect()
}

#[derive(Default)]
struct Library {
    archives: Vec<(PathBuf, Archive)>,
    /// The archive and the entry that hold each class.
    entries: BTreeMap<TypeName, (usize, String)>,
    levels: Option<FxHashMap<String, ApiLevel>>,
}

impl Library {
    fn add(&mut self, path: &Path) -> Result<()> {
        let mut archive = Archive::new(Cursor::new(std::fs::read(path)?))?;
        if archive.index_for_name("classes.jar").is_some() {
            archive = Archive::new(Cursor::new(unpack(&mut archive, "classes.jar")?))?;
        }
        // The JDK's modules keep their classes in a folder.
        let is_module = path.extension().is_some_and(|extension| extension == "jmod");
        for entry in archive.file_names() {
            let entry = entry?;
            let name = entry.strip_prefix(if is_module { "classes/" } else { "" });
            if let Some(name) = name.and_then(|name| name.strip_suffix(".class"))
                && is_nameable(name)
            {
                let place = (self.archives.len(), entry.to_string());
                self.entries.entry(source_name(name)).or_insert(place);
            }
        }
        self.archives.push((path.to_owned(), archive));
        Ok(())
    }

    fn read(&mut self, name: &TypeName) -> Result<Option<ClassFile>> {
        let Some((archive, entry)) = self.entries.get(name) else {
            return Ok(None);
        };
        let (path, archive) = &mut self.archives[*archive];
        let file = unpack(archive, entry).and_then(|bytes| class_file::read(&bytes));
        Ok(Some(file.with_context(|| format!("cannot read {entry} in {}", path.display()))?))
    }

    fn level(&self, key: &str) -> Option<ApiLevel> {
        self.levels.as_ref().map_or(Some(1), |levels| levels.get(key).copied())
    }

    fn public_class(&mut self, name: &TypeName) -> Result<Option<Class>> {
        let Some(since) = self.level(name.as_str()) else {
            return Ok(None);
        };
        let Some(mut file) = self.read(name)?.filter(|file| file.is_visible) else {
            return Ok(None);
        };
        self.absorb_hidden_supertypes(&mut file)?;
        let ClassFile { mut class, descriptors, .. } = file;
        class.since = since;
        let keep = |member: String, since: &mut ApiLevel| {
            self.level(&format!("{name} {member}")).map(|level| *since = level).is_some()
        };
        class.fields.retain_mut(|field| keep(field.name.to_string(), &mut field.since));
        let mut descriptors = descriptors.iter();
        class.methods.retain_mut(|method| {
            let descriptor = descriptors.next().map_or("", String::as_str);
            keep(format!("{}{descriptor}", method.name), &mut method.since)
        });
        Ok(Some(class))
    }

    /// Apps cannot name a hidden supertype, yet they inherit its members and its supertypes.
    fn absorb_hidden_supertypes(&mut self, file: &mut ClassFile) -> Result<()> {
        let mut pending = std::mem::take(&mut file.class.supertypes);
        pending.reverse();
        let mut seen = FxHashSet::default();
        while let Some(supertype) = pending.pop() {
            let Type::Class(name, _) = &supertype else {
                continue;
            };
            if !seen.insert(name.clone()) {
                continue;
            }
            let is_listed = self.level(name.as_str()).is_some();
            match self.read(name)? {
                Some(hidden) if !(is_listed && hidden.is_visible) => {
                    pending.extend(absorb(file, hidden).into_iter().rev())
                }
                _ if is_listed => file.class.supertypes.push(supertype),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Moves the members of `hidden` into `file`, and gives back its supertypes.
fn absorb(file: &mut ClassFile, hidden: ClassFile) -> Vec<Type> {
    let variables = &hidden.class.type_parameters;
    let parameters_of = |descriptor: &str| descriptor.split(')').next().map(str::to_owned);
    for (mut method, descriptor) in hidden.class.methods.into_iter().zip(hidden.descriptors) {
        let is_overridden = file.class.methods.iter().zip(&file.descriptors).any(|(own, other)| {
            own.name == method.name && parameters_of(other) == parameters_of(&descriptor)
        });
        if !is_overridden && method.name != CONSTRUCTOR {
            method.returns = forget(&method.returns, variables);
            for parameter in &mut method.parameters {
                parameter.ty = forget(&parameter.ty, variables);
            }
            file.class.methods.push(method);
            file.descriptors.push(descriptor);
        }
    }
    for mut field in hidden.class.fields {
        if file.class.fields.iter().all(|own| own.name != field.name) {
            field.ty = forget(&field.ty, variables);
            file.class.fields.push(field);
        }
    }
    hidden.class.supertypes.iter().map(|ty| forget(ty, variables)).collect()
}

/// The type parameters of a hidden class mean nothing in the class that absorbs it.
fn forget(ty: &Type, variables: &[smol_str::SmolStr]) -> Type {
    match ty {
        Type::Variable(name) if variables.contains(name) => Type::Unknown,
        Type::Array(element) => match forget(element, variables) {
            Type::Unknown => Type::Unknown,
            element => Type::Array(element.into()),
        },
        Type::Class(name, arguments) => Type::Class(
            name.clone(),
            arguments.iter().map(|argument| forget(argument, variables)).collect(),
        ),
        other => other.clone(),
    }
}

fn unpack(archive: &mut Archive, entry: &str) -> Result<Vec<u8>> {
    let file = archive.by_name(entry)?;
    ensure!(file.size() <= MAX_ENTRY_BYTES, "{entry} is larger than {} MB", MAX_ENTRY_BYTES >> 20);
    let mut bytes = Vec::new();
    file.take(MAX_ENTRY_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
