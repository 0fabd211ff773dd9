//! Extracts the public classes of jar and aar files. The only module that knows `zip`.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use zip::ZipArchive;

use super::class_file::{self, ClassFile};
use super::jvm_signature::{is_nameable, source_name};
use super::kotlin::{Builtins, Outline};
use super::model::{ApiLevel, CONSTRUCTOR, Class, ClassForm, Method};
use super::pattern::short_type;
use super::selection::{Selection, matches_class};
use crate::types::{Type, TypeName};

/// No class file, nor the classes.jar of an aar, unpacks to more than this.
const MAX_ENTRY_BYTES: u64 = 512 << 20;

type Archive = ZipArchive<Cursor<Vec<u8>>>;

pub fn public_classes(paths: &[PathBuf], selection: &Selection) -> Result<Vec<Class>> {
    let mut library = Library {
        selection,
        builtins: Builtins::load()?,
        archives: Vec::new(),
        entries: BTreeMap::new(),
        levels: selection.levels.as_deref().map(read_levels).transpose()?,
    };
    for path in paths {
        library
            .add(path)
            .with_context(|| format!("cannot read {} as a jar or aar", path.display()))?;
    }
    let names: Vec<_> =
        library.entries.keys().filter(|name| selection.takes(name)).cloned().collect();
    let (mut found, mut classes) = (Vec::new(), Vec::new());
    for name in names {
        if let Some(class) = library.public_class(&name)? {
            found.push(name);
            classes.push(class);
        }
    }
    for pattern in &selection.include {
        let is_used = found.iter().any(|name| matches_class(pattern, name));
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

struct Library<'a> {
    selection: &'a Selection,
    builtins: Builtins,
    archives: Vec<(PathBuf, Archive)>,
    /// The archive and the entry that hold each class.
    entries: BTreeMap<TypeName, (usize, String)>,
    levels: Option<FxHashMap<String, ApiLevel>>,
}

impl Library<'_> {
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
        let mut file =
            file.with_context(|| format!("cannot read {entry} in {}", path.display()))?;
        let metadata = file.kotlin.take();
        let outline = metadata.and_then(|metadata| metadata.apply(&mut file.class, &self.builtins));
        if let Some(outline) = outline {
            file.descriptors = file.class.methods.iter().map(kotlin_descriptor).collect();
            let is_facade = file.class.form == ClassForm::Facade;
            file.is_visible = (file.is_visible || is_facade) && !matches!(outline, Outline::Hidden);
            if let Outline::Parts(parts) = outline {
                file.parts = parts;
            }
        }
        Ok(Some(file))
    }

    /// Whether apps can name a class and each Kotlin class around it.
    fn is_reachable(&mut self, name: &TypeName, file: &ClassFile) -> Result<bool> {
        // An annotation is of use only for its constants, or for a role that a pack gives it.
        let is_idle = file.is_annotation
            && file.class.fields.is_empty()
            && !self.selection.names_exactly(name);
        if !file.is_visible || is_idle {
            return Ok(false);
        }
        if file.class.form != ClassForm::Java {
            for (dot, _) in name.as_str().match_indices('.') {
                let outer = self.read(&TypeName::new(&name.as_str()[..dot]))?;
                if outer.is_some_and(|outer| !outer.is_visible) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// A facade of several Kotlin files has its declarations in a class for each.
    fn absorb_parts(&mut self, file: &mut ClassFile) -> Result<()> {
        for name in std::mem::take(&mut file.parts) {
            if let Some(mut part) = self.read(&source_name(&name))? {
                file.class.methods.append(&mut part.class.methods);
                file.class.fields.append(&mut part.class.fields);
                file.class.aliases.append(&mut part.class.aliases);
                file.descriptors.append(&mut part.descriptors);
            }
        }
        Ok(())
    }

    fn level(&self, key: &str) -> Option<ApiLevel> {
        self.levels.as_ref().map_or(Some(1), |levels| levels.get(key).copied())
    }

    fn public_class(&mut self, name: &TypeName) -> Result<Option<Class>> {
        let Some(since) = self.level(name.as_str()) else {
            return Ok(None);
        };
        let Some(mut file) = self.read(name)? else {
            return Ok(None);
        };
        if !self.is_reachable(name, &file)? {
            return Ok(None);
        }
        self.absorb_parts(&mut file)?;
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
        self.selection.prune(name, &mut class);
        let is_empty =
            class.methods.is_empty() && class.fields.is_empty() && class.aliases.is_empty();
        Ok(Some(class).filter(|class| !(is_empty && class.form == ClassForm::Facade)))
    }

    /// Apps cannot name a hidden supertype, yet they inherit its members and its supertypes. An
    /// excluded one counts as hidden.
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
            let is_listed = self.level(name.as_str()).is_some() && !self.selection.excludes(name);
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

/// Stands in for a descriptor, to tell which of Kotlin's methods override each other.
fn kotlin_descriptor(method: &Method) -> String {
    let parameters = method.parameters.iter().map(|parameter| &parameter.ty);
    let types: Vec<_> = method.receiver.iter().chain(parameters).map(short_type).collect();
    format!("({})", types.join(","))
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
            if file.class.form == ClassForm::Java {
                // A Java class is written without Kotlin's parts.
                if method.receiver.is_some() || method.is_suspend {
                    continue;
                }
                (method.property, method.is_nullable) = (None, false);
            }
            method.receiver = method.receiver.map(|ty| forget(&ty, variables));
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
