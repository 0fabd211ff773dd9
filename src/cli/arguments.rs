//! Arguments that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};

use crate::analysis::{Analysis, Filter, Search};
use crate::mutate::OperatorSet;
use crate::out::{self, Out};
use crate::project::Project;
use crate::{log, process};

/// The arguments that name a project and its settings.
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

    pub fn claim_out(&self, project: &Project) -> Result<Out> {
        Out::claim_for(&self.out_path(), &project.root)
    }

    /// OUT, for a command that starts other programs. From now on it is logged, and Ctrl-C ends it in good order.
    pub fn claim_out_to_build(&self, project: &Project) -> Result<Arc<Out>> {
        let out = self.claim_out(project)?;
        log::open(&out)?;
        process::catch_interrupts()?;
        Ok(Arc::new(out))
    }
}

/// What to build. Each takes the place of its key in hazmut.yaml.
#[derive(Args, Debug)]
#[command(next_help_heading = "Build")]
pub struct BuildArgs {
    /// The Android variant to test, such as freeDebug [default: the one that Android Studio opens]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,

    /// Only these modules, such as :app or a Maven artifact [default: all]
    #[arg(long = "module", value_name = ":A,:B", value_delimiter = ',')]
    modules: Vec<String>,

    /// The Gradle tasks or Surefire executions that run the tests [default: the usual ones]
    #[arg(long = "task", value_name = "NAME,..", value_delimiter = ',')]
    tasks: Vec<String>,

    /// Arguments for Gradle or Maven
    #[arg(last = true, value_name = "BUILD ARGUMENTS")]
    arguments: Vec<String>,
}

impl BuildArgs {
    pub fn apply_to(&self, mut project: Project) -> Project {
        let settings = &mut project.settings;
        settings.variant = self.variant.clone().or(settings.variant.take());
        for (given, setting) in [
            (tidy(&self.modules), &mut settings.modules),
            (tidy(&self.tasks), &mut settings.tasks),
            (self.arguments.clone(), &mut settings.arguments),
        ] {
            if !given.is_empty() {
                *setting = given;
            }
        }
        project
    }
}

/// The arguments that narrow which mutants are found.
#[derive(Args, Debug)]
pub struct FilterArgs {
    /// Only these sets of operators [default: paper,extended]
    #[arg(long = "set", value_name = "SET", value_delimiter = ',', ignore_case = true)]
    sets: Vec<SetName>,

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

#[derive(Clone, Copy, Debug, ValueEnum)]
enum SetName {
    /// The 16 operators that break an app's requests to a device
    Paper,
    /// The operators that break how an app takes a device's answers
    Extended,
}

impl FilterArgs {
    pub fn analyse(&self, project: Project) -> Result<Analysis> {
        Ok(self.search(&project)?.analyse(project))
    }

    pub fn search(&self, project: &Project) -> Result<Search> {
        let set = |name: &SetName| match name {
            SetName::Paper => OperatorSet::Paper,
            SetName::Extended => OperatorSet::Extended,
        };
        let filter = Filter {
            sets: self.sets.iter().map(set).collect(),
            operators: tidy(&self.operators),
            apis: tidy(&self.apis),
            exhaustive: self.exhaustive,
        };
        Search::new(&project.config, &filter)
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
    names.iter().map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect()
}
