//! Builds the catalog from the built-in packs and a project's own.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::annotate::Annotator;
use super::built_in::{self, VOCABULARY};
use super::dormant::{Mention, SignatureFile};
use super::model::{Catalog, Class, Pack};
use super::pack::{FORMAT, PackFile};
use super::signatures;
use crate::source::{Language, SourceFile};
use crate::types::TypeName;
use crate::yaml;

/// One of the project's own packs.
struct OwnPack {
    file: String,
    pack: PackFile,
    classes: Vec<Class>,
    /// Its YAML and its signatures, which may name built-in classes.
    texts: Vec<String>,
}

impl Catalog {
    /// The built-in packs, then `extra_packs`, which may amend them.
    pub fn load(extra_packs: &[PathBuf]) -> Result<Self> {
        Self::assemble(extra_packs, true)
    }

    /// The same without the signatures that only some projects need. Call [`Self::load_for`] before
    /// resolving any code.
    pub fn load_core(extra_packs: &[PathBuf]) -> Result<Self> {
        Self::assemble(extra_packs, false)
    }

    /// Adds every built-in class that these sources can reach.
    pub fn load_for<'s>(&mut self, sources: impl IntoIterator<Item = &'s SourceFile>) {
        let sources: Vec<_> = sources.into_iter().collect();
        let mentions = sources
            .par_iter()
            .flat_map_iter(|source| self.dormant.mentions(&source.bytes, source.language));
        let mentions: FxHashSet<Mention> = mentions.collect();
        let files = self.dormant.take(&mentions);
        if files.is_empty() {
            return;
        }
        let added = self.add_built_in(&files, &[], true).expect("the built-in packs are valid");
        self.complete(&added);
    }

    fn assemble(extra_packs: &[PathBuf], is_whole: bool) -> Result<Self> {
        let vocabulary = built_in::text(Path::new(VOCABULARY))?;
        let mut catalog =
            Self { vocabulary: yaml::read(VOCABULARY, vocabulary.as_bytes())?, ..Self::default() };
        let mut own_packs = read_own_packs(extra_packs)?;
        for read in built_in::packs().into_par_iter().map(read_built_in).collect::<Vec<_>>() {
            let (file, mut pack) = read?;
            if own_packs.iter().all(|own| own.pack.name.value != pack.name.value) {
                catalog.vocabulary.append(&mut pack.vocabulary);
                let has_classes = !pack.signatures.is_empty() && !pack.only_supports();
                catalog.list(&pack, has_classes);
                catalog.dormant.add(file, pack)?;
            }
        }
        let own_classes = catalog.add_own_classes(&mut own_packs)?;
        let files = if is_whole {
            catalog.dormant.take_all()
        } else {
            let texts = own_packs.iter().flat_map(|own| &own.texts);
            let mentions =
                texts.flat_map(|text| catalog.dormant.mentions(text.as_bytes(), Language::Java));
            catalog.dormant.take(&mentions.collect())
        };
        let mut added = own_classes.concat();
        added.extend(catalog.add_built_in(&files, &added, !is_whole || !own_packs.is_empty())?);
        let own_roles = own_packs.iter().flat_map(|own| own.pack.vocabulary.roles());
        let is_built_in = |word: &&String| catalog.vocabulary.roles().any(|known| known == *word);
        catalog.redefined = own_roles.filter(is_built_in).cloned().collect();
        let first_own_family = Some(catalog.families.len());
        for own in &mut own_packs {
            catalog.vocabulary.append(&mut own.pack.vocabulary);
        }
        for (OwnPack { file, pack, .. }, own) in own_packs.iter().zip(&own_classes) {
            Annotator { catalog: &mut catalog, file, own, within: None, first_own_family }
                .apply(pack)?;
            let has_device_class = own.iter().any(|name| catalog.classes[name].api.is_some());
            catalog.list(pack, has_device_class);
        }
        catalog.complete(&added);
        Ok(catalog)
    }

    /// Counts a pack among the device APIs, if it is one.
    fn list(&mut self, pack: &PackFile, has_device_class: bool) {
        // A flag belongs to the API that it is passed to.
        if has_device_class || pack.families.iter().any(|family| family.role.value != "flag") {
            self.packs
                .push(Pack { name: pack.name.as_str().into(), summary: pack.summary.clone() });
        }
    }

    /// Moves in the classes of `packs`, and gives back each pack's names.
    fn add_own_classes(&mut self, packs: &mut [OwnPack]) -> Result<Vec<Vec<TypeName>>> {
        let names = |own: &OwnPack| own.classes.iter().map(|class| class.name.clone()).collect();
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

    /// Parses built-in files and applies the built-in packs, to their classes and to `own_classes`.
    /// A class that the project's packs have too stays theirs. Gives the names that it added.
    fn add_built_in(
        &mut self,
        files: &[SignatureFile],
        own_classes: &[TypeName],
        is_partial: bool,
    ) -> Result<Vec<TypeName>> {
        let parsed: Result<Vec<_>> =
            files.par_iter().map(|file| signatures::parse(&file.name, file.text)).collect();
        let mut within: FxHashSet<_> = own_classes.iter().cloned().collect();
        let mut by_pack = vec![Vec::new(); self.dormant.packs.len()];
        for (file, classes) in files.iter().zip(parsed?) {
            for class in classes {
                if self.classes.contains_key(&class.name) {
                    ensure!(is_partial, "{}: {} is in two built-in files", file.name, class.name);
                    within.remove(&class.name);
                    continue;
                }
                within.insert(class.name.clone());
                by_pack[file.pack].push(class.name.clone());
                self.classes.insert(class.name.clone(), class);
            }
        }
        let packs = std::mem::take(&mut self.dormant.packs);
        let within = is_partial.then_some(&within);
        for ((file, pack), own) in packs.iter().zip(&by_pack) {
            Annotator { catalog: self, file, own, within, first_own_family: None }.apply(pack)?;
        }
        self.dormant.packs = packs;
        Ok(by_pack.concat())
    }
}

fn read_built_in(path: &Path) -> Result<(String, PackFile)> {
    let file = path.display().to_string();
    let pack = yaml::read(&file, built_in::text(path)?.as_bytes())?;
    Ok((file, pack))
}

fn read_own_packs(paths: &[PathBuf]) -> Result<Vec<OwnPack>> {
    let paths = yaml::files(paths)?;
    let mut packs: Vec<OwnPack> = Vec::new();
    for own in paths.par_iter().map(|path| read_own_pack(path)).collect::<Vec<_>>() {
        let own = own?;
        let name = &own.pack.name;
        if let Some(other) = packs.iter().find(|other| other.pack.name.value == name.value) {
            bail!("{}:{}: {} is also named `{}`", own.file, name.line, other.file, name.value);
        }
        packs.push(own);
    }
    Ok(packs)
}

fn read_own_pack(path: &Path) -> Result<OwnPack> {
    let file = path.display().to_string();
    let pack: PackFile = yaml::read_file(path)?;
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
    let mut texts =
        vec![std::fs::read_to_string(path).with_context(|| format!("cannot read {file}"))?];
    for entry in pack.signatures.iter() {
        let path = path.with_file_name(&entry.value);
        let text = std::fs::read_to_string(&path)
            .with_context(|| format!("{file}:{}: cannot read {}", entry.line, path.display()))?;
        classes.extend(signatures::parse(&path.display().to_string(), &text)?);
        texts.push(text);
    }
    Ok(OwnPack { file, pack, classes, texts })
}

pub(super) fn is_pack_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}

#[cfg(test)]
mod tests;
