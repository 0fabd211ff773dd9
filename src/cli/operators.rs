//! `hazmut operators`: what each operator does, in the words and examples of its rule file.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};

use super::{Exit, output};
use crate::analysis::Rules;
use crate::mutate::{Operator, OperatorSettings};
use crate::project::Config;
use crate::reference;
use crate::usage::UsageError;

/// The arguments of `hazmut operators`.
#[derive(Args)]
pub struct OperatorsArgs {
    /// The operator to show in full [default: a list of all]
    acronym: Option<String>,
    /// The project whose own operators and settings to include
    #[arg(long, default_value = ".", value_hint = ValueHint::DirPath)]
    dir: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    /// With no acronym, the whole reference
    Markdown,
}

pub fn execute(args: OperatorsArgs) -> Result<Exit> {
    let config = super::check::config_of(&args.dir)?;
    let Rules { catalog, operators } = Rules::load(&config)?.configured(&config)?;
    let chosen = args
        .acronym
        .map(|name| Operator::position(&operators, &name))
        .transpose()
        .map_err(|error| UsageError(error.to_string()))?;
    output::print(match (chosen.map(|index| &operators[index]), args.format) {
        (None, Format::Text) => reference::overview(&operators),
        (None, Format::Markdown) => reference::page(&catalog, &operators),
        (Some(operator), Format::Text) => {
            reference::description(operator, overrides(&config, operator))
        }
        (Some(operator), Format::Markdown) => reference::section(operator),
    })?;
    Ok(Exit::Done)
}

fn overrides<'a>(
    config: &'a Config,
    operator: &'a Operator,
) -> impl Iterator<Item = &'a OperatorSettings> {
    let own = config.operators.iter().filter(|(name, _)| operator.is_called(name));
    own.map(|(_, settings)| &settings.value)
}
