//! A git revision of the project, written out as a folder. The user's repository is only read.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

use super::inputs::{Input, Inputs, link_within, symlink};
use crate::out::Out;
use crate::source::RelativePath;

const FOLDER: &str = "revision";
const SUBMODULE_MODE: &str = "160000 commit ";

/// Returns the root of the copy, in OUT. Files that git ignores, such as `local.properties`, are
/// the working tree's: a build needs them, and no revision has them.
pub fn check_out(root: &Path, revision: &str, out: &Out) -> Result<PathBuf> {
    git(root, None, &["rev-parse", "--git-dir"])
        .with_context(|| format!("--since needs a git repository around {}", root.display()))?;
    let commit = format!("{revision}^{{commit}}");
    let commit = git(root, None, &["rev-parse", "--verify", "--end-of-options", &commit])
        .map_err(|_| anyhow!("git knows no revision '{revision}' in {}", root.display()))?;
    out.remove(FOLDER)?;
    let name = root.file_name().unwrap_or("project".as_ref());
    let copy = out.private_folder(FOLDER)?.join(name);
    let export = Export {
        root,
        copy: &copy,
        index: out.path().join(FOLDER).join(".index"),
        inputs: Inputs::scan(root, out.path()),
    };
    export
        .folder(&RelativePath::default(), commit.trim())
        .with_context(|| format!("cannot read {} as it was at '{revision}'", root.display()))?;
    Ok(copy)
}

struct Export<'a> {
    root: &'a Path,
    copy: &'a Path,
    index: PathBuf,
    inputs: Inputs,
}

impl Export<'_> {
    /// `dir` is the project's root or a submodule.
    fn folder(&self, dir: &RelativePath, commit: &str) -> Result<()> {
        let (here, there) = (dir.under(self.root), dir.under(self.copy));
        fs::create_dir_all(&there)?;
        let tree = git(&here, None, &["rev-parse", "--verify", &format!("{commit}:./")])?;
        let git_dir = git(&here, None, &["rev-parse", "--absolute-git-dir"])?;
        let in_copy = |arguments: &[&str]| {
            let place = ["--git-dir", git_dir.trim_end(), "--work-tree", "."];
            let whole = ["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"];
            git(&there, Some(&self.index), &[&place, &whole, arguments].concat())
        };
        in_copy(&["read-tree", "--no-recurse-submodules", tree.trim()])?;
        in_copy(&["checkout-index", "--all", "--force"])?;
        for entry in in_copy(&["ls-tree", "-r", "-z", tree.trim()])?.split('\0') {
            let submodule = entry.strip_prefix(SUBMODULE_MODE);
            if let Some((commit, path)) = submodule.and_then(|entry| entry.split_once('\t'))
                && let Some(inner) = dir.join(path)
                && inner.under(self.root).join(".git").exists()
            {
                self.folder(&inner, commit)?;
            }
        }
        let listing = "ls-files -z --others --ignored --exclude-standard --directory";
        let ignored = git(&here, None, &listing.split(' ').collect::<Vec<_>>())?;
        let ignored = ignored.split_terminator('\0').filter_map(|path| dir.join(path));
        for path in ignored {
            let near = self
                .inputs
                .files
                .range(path.clone()..)
                .take_while(|(file, _)| file.as_str().starts_with(path.as_str()));
            for (file, input) in near.filter(|(file, _)| file.starts_with(&path)) {
                self.borrow(file, input).with_context(|| format!("cannot copy {file}"))?;
            }
        }
        Ok(())
    }

    fn borrow(&self, file: &RelativePath, input: &Input) -> std::io::Result<()> {
        let target = file.under(self.copy);
        let mut folders = target.ancestors().take_while(|folder| *folder != self.copy);
        if target.exists() || folders.any(Path::is_symlink) {
            return Ok(());
        }
        fs::create_dir_all(target.parent().unwrap_or(self.copy))?;
        match input {
            Input::Link(to) => link_within(self.copy, file, to),
            // Nothing is built in this folder, so nothing writes through the link.
            Input::File(_)
                if self.inputs.bulky.contains(file)
                    && symlink(file.under(self.root), &target).is_ok() =>
            {
                Ok(())
            }
            Input::File(_) => fs::copy(file.under(self.root), target).map(drop),
        }
    }
}

/// Whether a file lies in a repository that ignores it.
pub fn ignores(file: &Path) -> bool {
    let arguments = ["check-ignore".as_ref(), "--".as_ref(), file.as_os_str()];
    file.parent().is_some_and(|folder| git(folder, None, &arguments).is_ok())
}

/// Whether a file or folder differs from that of a revision. What git ignores, or what lies outside
/// the repository around `root`, is the same in every revision.
pub fn has_changed(root: &Path, revision: &str, path: &Path) -> bool {
    let lists_any = |words: &[&str]| {
        let mut arguments: Vec<&OsStr> = words.iter().map(AsRef::as_ref).collect();
        arguments.extend(["--".as_ref(), path.as_os_str()]);
        git(root, None, &arguments).is_ok_and(|names| !names.is_empty())
    };
    lists_any(&["--no-optional-locks", "diff", "--name-only", revision])
        || lists_any(&["ls-files", "--others", "--exclude-standard"])
}

/// Makes `copy` a repository with the history of the one at `top`, to which nothing can be pushed.
/// `scratch` is an empty folder on the same file system.
pub fn share_history(top: &Path, copy: &Path, scratch: &Path) -> Result<()> {
    let clone = ["clone", "--quiet", "--shared", "--no-checkout", "--"].map(OsStr::new);
    if git(copy, None, &[&clone[..], &[top.as_os_str(), scratch.as_os_str()]].concat()).is_err() {
        return git(copy, None, &["init", "--quiet"]).map(drop);
    }
    fs::rename(scratch.join(".git"), copy.join(".git"))?;
    // This fails, and need not do anything, where there is no commit yet.
    _ = git(copy, None, &["read-tree", "HEAD"]);
    git(copy, None, &["config", "remote.origin.pushurl", "nowhere"]).map(drop)
}

/// Git sets these for its hooks; they would lead a build that hazmut starts to the user's repository.
pub fn hide_git_variables(command: &mut Command) {
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        command.env_remove(name);
    }
}

fn git(dir: &Path, index: Option<&Path>, arguments: &[impl AsRef<OsStr>]) -> Result<String> {
    let mut command = Command::new("git");
    hide_git_variables(&mut command);
    command.envs(index.map(|index| ("GIT_INDEX_FILE", index)));
    crate::log::command(command.current_dir(dir).args(arguments));
    let output = command.output().context("cannot start git")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "git: {}", complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
