//! The built-in signature files that are not parsed yet, and which of them a project needs.
//!
//! Code reaches a library's class only by naming its package, or through a class that it reaches.

use std::path::Path;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::built_in;
use super::pack::PackFile;
use super::signatures::Packages;
use crate::source::Language;

/// The built-in packs, with the signature files that nothing has needed so far.
#[derive(Debug, Default)]
pub struct Dormant {
    /// Each with its file's name.
    pub packs: Vec<(String, PackFile)>,
    files: Vec<SignatureFile>,
    packages: FxHashSet<&'static [u8]>,
    /// The first parts of the names in `packages`.
    roots: FxHashSet<&'static [u8]>,
}

/// A built-in signature file.
#[derive(Debug)]
pub struct SignatureFile {
    /// An index into [`Dormant::packs`].
    pub pack: usize,
    pub name: String,
    pub text: &'static str,
    packages: Packages<'static>,
}

/// A package that some text names, and whether that text can call extensions.
pub type Mention = (&'static [u8], bool);

impl Dormant {
    pub fn add(&mut self, file: String, pack: PackFile) -> Result<()> {
        for name in pack.signatures.iter() {
            let text = built_in::text(Path::new(&name.value))?;
            let packages = Packages::listed_in(text);
            for package in packages.declared.iter().chain(&packages.extended) {
                self.packages.insert(package.as_bytes());
                self.roots.extend(package.split('.').next().map(str::as_bytes));
            }
            let (pack, name) = (self.packs.len(), name.value.clone());
            self.files.push(SignatureFile { pack, name, text, packages });
        }
        self.packs.push((file, pack));
        Ok(())
    }

    /// The packages of built-in signatures that a text names: in imports, in code or in strings.
    pub fn mentions(&self, text: &[u8], language: Language) -> FxHashSet<Mention> {
        let is_kotlin = language == Language::Kotlin;
        let mut found = FxHashSet::default();
        // Kotlin imports its standard library by itself.
        found.extend(is_kotlin.then_some((&b"kotlin"[..], true)));
        let mut rest = text;
        while let Some(start) = rest.iter().position(is_word_byte) {
            let (word, after) = split_word(&rest[start..]);
            rest = after;
            if !matches!(after.first(), Some(b'.' | b'\n' | b'\r')) || !self.roots.contains(word) {
                continue;
            }
            let (mut path, mut tail) = (word.to_vec(), after);
            loop {
                found.extend(self.packages.get(&path[..]).map(|&package| (package, is_kotlin)));
                let Some((part, after)) = next_part(tail) else { break };
                path.push(b'.');
                path.extend(part);
                (tail, rest) = (after, after);
            }
        }
        found
    }

    pub fn take_all(&mut self) -> Vec<SignatureFile> {
        std::mem::take(&mut self.files)
    }

    /// Takes the files of these packages, those that list no package, and all that they need.
    pub fn take(&mut self, mentions: &FxHashSet<Mention>) -> Vec<SignatureFile> {
        let is_named = |packages: &Packages| {
            let by_kotlin = |package: &&str| mentions.contains(&(package.as_bytes(), true));
            let by_java = |package: &&str| mentions.contains(&(package.as_bytes(), false));
            (packages.declared.is_empty() && packages.extended.is_empty())
                || packages.declared.iter().chain(&packages.extended).any(by_kotlin)
                || packages.declared.iter().any(by_java)
        };
        let mut taken: Vec<_> =
            self.files.extract_if(.., |file| is_named(&file.packages)).collect();
        let mut next = 0;
        while let Some(file) = taken.get(next) {
            next += 1;
            // A device pack may tie a parameter in one of its files to a family in another.
            let is_whole = !self.packs[file.pack].1.only_supports();
            let is_needed = |other: &mut SignatureFile| {
                (is_whole && other.pack == file.pack)
                    || !other.packages.declared.is_disjoint(&file.packages.used)
            };
            let needed: Vec<_> = self.files.extract_if(.., is_needed).collect();
            taken.extend(needed);
        }
        taken
    }
}

fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|byte| !is_word_byte(byte)).unwrap_or(text.len()))
}

/// The next part of a package's name. Formatters break long names at their dots, and Kotlin puts
/// a part in backticks if it is a keyword.
fn next_part(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.trim_ascii_start().strip_prefix(b".")?.trim_ascii_start();
    let (part, rest) = split_word(text.strip_prefix(b"`").unwrap_or(text));
    let rest = rest.strip_prefix(b"`").unwrap_or(rest);
    part.first().is_some_and(u8::is_ascii_lowercase).then_some((part, rest))
}
