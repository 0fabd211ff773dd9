//! `hazmut generate`: each mutant on disk, as a patch and as a tree.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use clap::Args;
use rayon::prelude::*;

use super::arguments::{FilterArgs, ProjectArgs};
use super::{Exit, output};
use crate::emit;
use crate::mutate::Mutant;
use crate::project::inputs::{Input, Inputs, link_within};
use crate::report::{self, terminal};

pub const FOLDER: &str = "mutants";
const PATCH: &str = "mutant.patch";
pub const TREE: &str = "tree";

/// Write each mutant as a patch and a tree; needs no JDK and no build
#[derive(Args, Debug)]
#[command(after_help = "\
Writes OUT/mutants/ID/mutant.patch and OUT/mutants/ID/tree/, in place of any earlier mutants.

Examples:
  hazmut generate my-app
  hazmut generate --operator NDID --full --out ../mutants")]
pub struct GenerateArgs {
    #[command(flatten)]
    project: ProjectArgs,

    #[command(flatten)]
    filter: FilterArgs,

    /// Make each tree a whole project that builds by itself, not just the changed file
    #[arg(long)]
    full: bool,
}

pub fn execute(args: GenerateArgs) -> Result<Exit> {
    let analysis = args.filter.analyse(args.project.discover()?)?;
    let out = args.project.claim_out(&analysis.project)?;
    let root = &analysis.project.root;
    let inputs = if args.full { Inputs::scan(root, out.path()) } else { Inputs::default() };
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
    let results = report::pending(&analysis);
    let written: Vec<_> = results.mutants[..analysis.mutants.len()].iter().collect();
    output::note(terminal::inventory(&written, &results.skipped));
    output::print(format!("{}\n", output::shown(&folder).display()))?;
    Ok(Exit::Done)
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
