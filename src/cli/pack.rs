//! `hazmut pack`: tools for writing the pack of a library.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};

use super::{Exit, output};
use crate::api::{Draft, Selection};

/// The subcommands of `hazmut pack`.
#[derive(Subcommand)]
pub enum PackCommand {
    /// Read a library and write its signatures and a pack with proposed roles to review
    Draft(DraftArgs),
}

/// The arguments of `hazmut pack draft`.
#[derive(Args)]
pub struct DraftArgs {
    /// The library's jar or aar files
    #[arg(required = true, value_name = "LIB")]
    libraries: Vec<PathBuf>,
    /// The pack's name [default: the first file's name, without its version]
    #[arg(long)]
    name: Option<String>,
    /// The folder for NAME.yaml and NAME.sig
    #[arg(long, default_value = ".", value_name = "DIR")]
    out: PathBuf,
    /// Take only the classes whose full names match, such as 'com.acme.radio.*'
    #[arg(long, value_delimiter = ',', value_name = "PATTERN,..")]
    include: Vec<String>,
    /// Leave out the classes whose full names match
    #[arg(long, value_delimiter = ',', value_name = "PATTERN,..")]
    exclude: Vec<String>,
    /// Write NAME.sig alone, replacing an earlier draft's: for a new version of the library
    #[arg(long)]
    signatures_only: bool,
    /// Keep only what this table of Android API levels lists
    #[arg(long, value_name = "FILE", hide = true)]
    levels: Option<PathBuf>,
}

pub fn execute(PackCommand::Draft(args): PackCommand) -> Result<Exit> {
    let name = args.name.unwrap_or_else(|| default_name(&args.libraries[0]));
    let selection = Selection { include: args.include, exclude: args.exclude, levels: args.levels };
    let draft = Draft::of(&name, &args.libraries, &selection)?;
    let (pack, signatures) =
        (args.out.join(format!("{name}.yaml")), args.out.join(format!("{name}.sig")));
    ensure!(
        args.signatures_only || !pack.exists(),
        "{} exists; pass --signatures-only to keep it and renew the signatures",
        pack.display()
    );
    match fs::read(&signatures) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        old => ensure!(
            old.is_ok_and(|old| Draft::wrote(&old)),
            "{} exists and is no earlier draft's; move it, or pass another --name",
            signatures.display()
        ),
    }
    fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot create {}", args.out.display()))?;
    fs::write(&signatures, &draft.signatures)
        .with_context(|| format!("cannot write {}", signatures.display()))?;
    output::print(format!("Wrote {} classes to {}\n", draft.class_count, signatures.display()))?;
    if !args.signatures_only {
        File::create_new(&pack)
            .and_then(|mut file| file.write_all(draft.pack.as_bytes()))
            .with_context(|| format!("cannot write {}", pack.display()))?;
        output::print(format!(
            "Wrote {}: review its roles, then list it under `packs` in hazmut.yaml\n",
            pack.display()
        ))?;
    }
    Ok(Exit::Done)
}

/// `scanner` for `scanner-1.6.0.aar`.
fn default_name(library: &Path) -> String {
    let stem = library.file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let is_version = |(position, word): &(usize, &str)| {
        *position > 0 && word.starts_with(|c: char| c.is_ascii_digit())
    };
    let words: Vec<_> =
        words.enumerate().take_while(|word| !is_version(word)).map(|(_, word)| word).collect();
    words.join("-")
}
