//! `hazmut schema`: JSON Schemas, with which editors complete and check hazmut's YAML files.

use anyhow::Result;
use clap::{Args, ValueEnum};
use schemars::Schema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::{Exit, output};
use crate::analysis::Rules;
use crate::api::PackFile;
use crate::mutate::Operator;
use crate::project::Config;

/// The arguments of `hazmut schema`.
#[derive(Args)]
pub struct SchemaArgs {
    /// The kind of file
    #[arg(value_enum)]
    file: FileKind,
}

#[derive(Clone, Copy, ValueEnum)]
enum FileKind {
    /// hazmut.yaml
    Config,
    /// An operator's rule file
    Rule,
    /// An API pack
    Pack,
}

pub fn execute(args: SchemaArgs) -> Result<Exit> {
    // Draft 7 is the newest that all of the usual YAML editors read.
    let generator = SchemaSettings::draft07().into_generator();
    let Rules { catalog, operators } = Rules::load(&Config::default())?;
    let schema = match args.file {
        FileKind::Config => {
            let mut schema = generator.into_root_schema_for::<Config>();
            let names = operators
                .iter()
                .map(|operator| (operator.acronym.as_str(), operator.summary.as_str()));
            suggest_keys(&mut schema, "operators", names);
            schema
        }
        FileKind::Rule => generator.into_root_schema_for::<Operator>(),
        FileKind::Pack => {
            let mut schema = generator.into_root_schema_for::<PackFile>();
            let roles = &catalog.vocabulary;
            for (key, roles) in [("classes", &roles.classes), ("methods", &roles.methods)] {
                let roles = roles.iter().map(|(role, meaning)| (role.as_str(), meaning.as_str()));
                suggest_keys(&mut schema, key, roles);
            }
            schema
        }
    };
    output::print(serde_json::to_string_pretty(&schema)? + "\n")?;
    Ok(Exit::Done)
}

/// Offers the built-in keys of a mapping, each with its meaning. A project's own keys stay valid.
fn suggest_keys<'a>(
    schema: &mut Schema,
    mapping: &str,
    keys: impl Iterator<Item = (&'a str, &'a str)>,
) {
    let Some(mapping) = schema.pointer_mut(&format!("/properties/{mapping}")) else {
        return;
    };
    let value = mapping["additionalProperties"].clone();
    let suggestion = |(key, meaning): (&str, &str)| {
        (key.to_owned(), json!({"description": meaning, "allOf": [value]}))
    };
    mapping["properties"] = Value::Object(keys.map(suggestion).collect());
}
