//! Arguments that several commands share.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};

use crate::analysis::{Analysis, Filter};
use crate::out::{self, Out};
use crate::project::Project;
use crate::run::harness::Checkout;
use crate::run::process;
use crate::select::version::Version;

#[derive(Args, Debug)]
pub struct ProjectArgs {
    /// The project's root folder
    #[arg(default_value = ".", value_hint = ValueHint::DirPath)]
    pub dir: PathBuf,

    /// The folder that hazmut writes to [default: DIR/hazmut-out]
    #[arg(long, value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,
}

impl ProjectArgs {
    pub fn out_path(&self) -> PathBuf {
        let default = || self.dir.join(out::DEFAULT_NAME);
        self.out.clone().unwrap_or_else(default)
    }

    pub fn discover(&self) -> Result<Project> {
        Project::discover(&self.dir)
    }

    /// For a command that may build the project: Ctrl-C is caught from here on.
    pub fn with_checkout<T>(&self, work: impl FnOnce(Checkout) -> Result<T>) -> Result<T> {
        let project = &self.discover()?;
        let out = &self.claim_out(project)?;
        let version = &Version::read(project, out.path());
        process::catch_interrupts()?;
        work(Checkout {
            project,
            version,
            out,
        })
    }

    pub fn claim_out(&self, project: &Project) -> Result<Out> {
        Out::claim_for(&self.out_path(), &project.root)
    }
}

#[derive(Args, Debug)]
pub struct FilterArgs {
    /// Only these operators, by acronym
    #[arg(long = "operator", value_name = "A,B", value_delimiter = ',')]
    pub operators: Vec<String>,

    /// Only these device APIs, by the name of their pack
    #[arg(long = "api", value_name = "A,B", value_delimiter = ',')]
    pub apis: Vec<String>,

    /// Every replacement at each site, not just the most plausible
    #[arg(long)]
    pub exhaustive: bool,
}

impl FilterArgs {
    pub fn analyse(&self, project: Project) -> Result<Analysis> {
        let filter = Filter {
            operators: tidy(&self.operators),
            apis: tidy(&self.apis),
            exhaustive: self.exhaustive,
        };
        Analysis::of(project, &filter)
    }

    /// For reports, so that the score of a part does not pass for that of the whole.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let filters = [("--operator", &self.operators), ("--api", &self.apis)];
        filters.into_iter().filter_map(|(option, names)| {
            let names = tidy(names).join(",");
            (!names.is_empty()).then(|| format!("Only the mutants of {option} {names} are here."))
        })
    }
}

/// `--operator "A, B,"` is as clear as `--operator A,B`.
fn tidy(names: &[String]) -> Vec<String> {
    let names = names.iter().map(|name| name.trim().to_owned());
    names.filter(|name| !name.is_empty()).collect()
}
