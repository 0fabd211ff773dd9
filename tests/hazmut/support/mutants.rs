//! Finding the mutants of a few source files, and compiling all of them in one run of javac.

use std::fs;
use std::path::{Path, PathBuf};

use hazmut::analysis::{Analysis, Filter};
use hazmut::emit::{self, BlockId, Numbering, Probe, Switched};
use hazmut::mutate::Mutant;
use hazmut::mutate::MutantIndex;
use hazmut::project::Project;
use hazmut::source::SourceFile;
use tempfile::TempDir;

use super::tools;

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A folder of the given files, by their paths.
pub fn folder_of(files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, content) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

pub fn mutants_in(folder: &Path, filter: &Filter) -> Vec<Mutant> {
    mutants_beside_skipped(folder, filter, &[])
}

/// `skipped` gives the line and reason of every site that is skipped.
pub fn mutants_beside_skipped(folder: &Path, filter: &Filter, skipped: &[&str]) -> Vec<Mutant> {
    let project = Project::discover(folder).unwrap();
    let analysis = Analysis::of(project, filter).unwrap();
    let found = analysis.skipped.iter().map(|site| format!("{}: {}", site.line, site.reason));
    assert_eq!(Vec::from_iter(found), skipped);
    analysis.mutants
}

/// Each mutant's file must stand alone, since it is compiled in a package named after the mutant.
pub fn assert_all_compile(mutants: &[Mutant], class_path: &[PathBuf], stand_ins: &[PathBuf]) {
    let path_of = |mutant: &Mutant| {
        format!("{}/{}", mutant.id, mutant.source.path.as_str().rsplit('/').next().unwrap())
    };
    let folder = folder_of(mutants.iter().enumerate().map(|(number, mutant)| {
        let source = String::from_utf8(emit::mutated_source(mutant)).unwrap();
        (path_of(mutant), source.replacen("package ", &format!("package m{number}."), 1))
    }));
    let output = tools::javac()
        .current_dir(folder.path())
        .args(["-J-XX:TieredStopAtLevel=1", "-nowarn", "-proc:none", "-d", "classes", "-cp"])
        .arg(tools::join(class_path))
        .args(mutants.iter().map(path_of))
        .args(stand_ins)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// The fenced blocks of one language in a page of the docs.
pub fn blocks_in_docs(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(in_repository(&format!("docs/{page}"))).unwrap();
    let blocks =
        text.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    blocks.map(str::to_owned).collect()
}

/// The file of some mutants with all of them behind the switch, and with `probes`.
pub fn switched(source: &SourceFile, mutants: &[Mutant], probes: &[Probe]) -> Switched {
    let numbering =
        Numbering { mutant_count: mutants.len() as u32, block_count: probes.len() as u32 };
    let probes = Vec::from_iter((0..).map(BlockId).zip(probes.iter().copied()));
    emit::switched_source(
        source,
        &Vec::from_iter(MutantIndex::enumerate(mutants)),
        &probes,
        numbering,
    )
}
