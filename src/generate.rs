//! Writes each mutant into OUT, as a patch and as a tree.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::analysis::Analysis;
use crate::emit;
use crate::mutate::Mutant;
use crate::out::Out;
use crate::project::inputs::{Input, Inputs, link_within};

pub const FOLDER: &str = "mutants";
const PATCH: &str = "mutant.patch";
pub const TREE: &str = "tree";

/// Replaces the mutants in OUT, and returns their folder. With `is_full`, each tree is a whole project.
pub fn write_all(analysis: &Analysis, out: &Out, is_full: bool) -> Result<PathBuf> {
    let root = &analysis.project.root;
    let inputs = if is_full { Inputs::scan(root, out.path()) } else { Inputs::default() };
    let folder = out.private_folder(FOLDER)?;
    for entry in fs::read_dir(&folder)?.flatten() {
        if entry.path().join(PATCH).is_file() {
            out.remove(Path::new(FOLDER).join(entry.file_name()))?;
        }
    }
    analysis.mutants.par_iter().try_for_each(|mutant| {
        let home = folder.join(mutant.id.as_str());
        write_mutant(mutant, &home, root, &inputs)
            .with_context(|| format!("cannot write {}", home.display()))
    })?;
    Ok(folder)
}

fn write_mutant(mutant: &Mutant, home: &Path, root: &Path, inputs: &Inputs) -> io::Result<()> {
    let (tree, changed) = (home.join(TREE), &mutant.source.path);
    // First, since the next `generate` knows the folder by it.
    fs::create_dir_all(home)?;
    fs::write(home.join(PATCH), emit::patch(mutant))?;
    fs::create_dir_all(changed.parent().unwrap_or_default().under(&tree))?;
    create_like(&changed.under(&tree), &changed.under(root))?
        .write_all(&emit::mutated_source(mutant))?;
    for folder in &inputs.folders {
        fs::create_dir_all(folder.under(&tree))?;
    }
    for (path, input) in inputs.files.iter().filter(|(path, _)| *path != changed) {
        let original = path.under(root);
        match input {
            Input::Link(target) => link_within(&tree, path, target)?,
            // A file that cannot be read is none that a build depends on.
            Input::File(_) => {
                if let Ok(mut file) = File::open(&original) {
                    io::copy(&mut file, &mut create_like(&path.under(&tree), &original)?)?;
                }
            }
        }
    }
    Ok(())
}

/// Permissions come before content, so that a copy of a keystore is never more open than it is.
fn create_like(path: &Path, original: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    file.set_permissions(original.metadata()?.permissions())?;
    Ok(file)
}
