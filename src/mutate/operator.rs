//! Rule files: one operator each, with its documentation and examples.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::parameters::Parameters;
use super::{Acronym, OperatorSettings, Target};
use crate::api::{ApiLevel, Catalog};
use crate::embedded;
use crate::source::Language;
use crate::yaml::{self, Located, OneOrMany, one_or_many};

/// A mutation operator, as its rule file describes it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Operator {
    /// The version of this file's format: 1.
    format: Located<u32>,
    /// Capital letters and digits. It names the operator in ids, reports and on the command line.
    pub acronym: Acronym,
    /// Other acronyms that mean the same operator.
    #[serde(default, deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<String>")]
    pub aliases: Vec<String>,
    pub name: String,
    pub category: Category,
    /// The set that it is scored in. The default is `own`.
    #[serde(default)]
    pub set: OperatorSet,
    /// The HAZOP guide word from which it is derived, such as "no answer".
    pub guide_word: Option<String>,
    /// What is changed, and into what.
    pub summary: String,
    /// The real fault that its mutants stand for.
    pub fault: String,
    /// What a test should assert to kill them.
    pub advice: String,
    /// The kind of rewrite.
    pub kind: RuleKind,
    /// The defaults, which hazmut.yaml may override.
    #[serde(default, rename = "parameters")]
    pub settings: OperatorSettings,
    #[serde(default)]
    pub examples: Vec<Located<Example>>,
    /// Names the rule file in messages.
    #[serde(skip)]
    pub file: String,
    #[serde(skip)]
    pub(super) parameters: Parameters,
}

/// A group of operators with a score of its own.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum OperatorSet {
    /// The 16 operators of Kuroishi et al., which break an app's requests.
    Paper,
    /// The operators that break how an app takes a device's answers.
    Extended,
    /// The project's own operators, which run beside either set.
    #[default]
    Own,
}

impl OperatorSet {
    pub fn name(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::Extended => "extended",
            Self::Own => "own",
        }
    }
}

/// The group in which an operator is listed.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Category {
    Null,
    Trap,
    Switch,
    Deletion,
    Shift,
    Replacement,
}

/// Where two operators make the same mutant, the one whose kind comes first keeps it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum RuleKind {
    /// A new object of a class with one of the roles becomes null.
    NullCreation,
    /// The value given to a variable of a device type becomes null.
    NullVariable,
    /// A reference argument of a device method becomes null.
    NullArgument,
    /// A method that overrides one of a class with one of the roles fails on entry.
    Trap,
    /// The boolean result of a method with one of the roles becomes a constant.
    ForceResult,
    /// A boolean argument of a device method is negated.
    NegateArgument,
    /// A call of a method with one of the roles is removed.
    DeleteCall,
    /// A call of a method with one of the roles runs earlier or later.
    MoveCall,
    /// A number with a unit becomes larger or smaller.
    ChangeNumber,
    /// A new object loses the calls of its setters with one of the roles.
    StripConfiguration,
    /// A constant of a family with one of the roles becomes another of that family.
    SwapConstant,
    /// A call of a method with one of the roles becomes a call of another of the same type.
    SwapGetter,
    /// A check that is tied to a device always comes out the same.
    ForceCheck,
    /// A handler of a device's exception passes it on.
    Rethrow,
    /// A statement of the app's own, around its device calls, is removed.
    DeleteStatement,
    /// A lock, a change of thread or a time limit around device calls has no effect.
    Bypass,
    /// A payload or a device's number is read or converted wrongly.
    Misread,
}

impl RuleKind {
    /// What an operator of this kind can be aimed at.
    pub fn targets(self) -> &'static [Target] {
        use Target::*;
        match self {
            Self::ForceCheck => {
                &[Null, Outcome, State, Permission, Level, Reading, Identity, OwnState]
            }
            Self::DeleteStatement => &[Reset, Wrapper, HandOver, Timer],
            Self::Bypass => &[Lock, Thread, TimeLimit],
            Self::Misread => &[Offset, Order, Operand],
            _ => &[],
        }
    }

    /// Whether its sites are the app's own code, tied to a device by what flows to or from it.
    pub(super) fn is_indirect(self) -> bool {
        self >= Self::ForceCheck
    }
}

/// A small source file, and the mutants that the operator makes of it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub language: Language,
    pub min_sdk: Option<ApiLevel>,
    /// A whole file.
    pub before: String,
    /// For each mutant, its changed lines without indentation. Empty where nothing must match.
    #[serde(default, deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<String>")]
    pub after: Vec<String>,
}

fn spell_as_in_yaml(value: &impl Serialize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.pad(serde_json::to_value(value).map_err(|_| fmt::Error)?.as_str().unwrap_or_default())
}

impl Category {
    /// Its name in reports: that in YAML, with a capital.
    pub fn title(self) -> String {
        let name = self.to_string();
        name[..1].to_uppercase() + &name[1..]
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        spell_as_in_yaml(self, f)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        spell_as_in_yaml(self, f)
    }
}

impl fmt::Display for RuleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        spell_as_in_yaml(self, f)
    }
}

impl Operator {
    /// The built-in operators and those in `own`, which are files or folders of them.
    pub fn load_all(catalog: &Catalog, own: &[PathBuf]) -> Result<Vec<Self>> {
        let mut operators = Vec::new();
        for file in embedded::OPERATORS.files() {
            let name = format!("operators/{}", file.path().display());
            operators.push(Self::checked(
                yaml::read(&name, file.contents())?,
                name,
                catalog,
                false,
            )?);
        }
        for path in yaml::files(own)? {
            let operator =
                Self::checked(yaml::read_file(&path)?, path.display().to_string(), catalog, true)?;
            // Its rule may be older than the extended operator that has its name.
            operators.retain(|other| {
                other.set != OperatorSet::Extended
                    || !operator.names().any(|name| other.is_called(name))
            });
            if let Some(taken) =
                operators.iter().find(|other| operator.names().any(|name| other.is_called(name)))
            {
                bail!(
                    "{}: acronym: {} is taken by {}",
                    operator.file,
                    operator.acronym,
                    taken.file
                );
            }
            operators.push(operator);
        }
        operators.sort_by(|a, b| {
            (a.set == OperatorSet::Extended, a.category, &a.acronym).cmp(&(
                b.set == OperatorSet::Extended,
                b.category,
                &b.acronym,
            ))
        });
        Ok(operators)
    }

    fn checked(mut self, file: String, catalog: &Catalog, is_own: bool) -> Result<Self> {
        ensure!(
            self.format.value == 1,
            "{file}:{}: format {}; this hazmut reads format 1",
            self.format.line,
            self.format.value
        );
        self.acronym.0 = self.acronym.0.to_ascii_uppercase().into();
        let acronym = self.acronym.as_str();
        let is_plain = (1..=16).contains(&acronym.len())
            && acronym.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        ensure!(is_plain, "{file}: acronym: `{acronym}` must be 1 to 16 letters and digits");
        self.parameters.apply(&self.settings, self.kind, catalog, &file, is_own)?;
        let missing = match self.kind {
            RuleKind::NullVariable
            | RuleKind::NullArgument
            | RuleKind::NegateArgument
            | RuleKind::Rethrow => None,
            kind if kind.is_indirect() => self.parameters.targets.is_empty().then_some("targets"),
            RuleKind::ChangeNumber => self.parameters.scales.is_empty().then_some("scales"),
            _ if self.parameters.roles.is_empty() => Some("roles"),
            RuleKind::ForceResult => self.parameters.values.is_empty().then_some("values"),
            _ => None,
        };
        if let Some(key) = missing {
            bail!("{file}: parameters: an operator of kind `{}` needs `{key}`", self.kind);
        }
        Ok(Self { file, ..self })
    }

    /// Applies a project's overrides, which stand in `file`.
    pub fn configure(
        operators: &mut [Self],
        overrides: &BTreeMap<String, Located<OperatorSettings>>,
        catalog: &Catalog,
        file: &str,
    ) -> Result<()> {
        for (name, settings) in overrides {
            let index = Self::position(operators, name)
                .with_context(|| format!("{file}:{}: operators", settings.line))?;
            let operator = &mut operators[index];
            operator.parameters.apply(settings, operator.kind, catalog, file, true)?;
        }
        Ok(())
    }

    /// Finds an operator by its acronym, an alias or its name, in any case.
    pub fn position(operators: &[Self], name: &str) -> Result<usize> {
        let acronyms = operators.iter().map(|operator| operator.acronym.as_str());
        operators
            .iter()
            .position(|operator| operator.is_called(name))
            .with_context(|| yaml::unknown("operator", name, acronyms))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [self.acronym.as_str(), &self.name]
            .into_iter()
            .chain(self.aliases.iter().map(String::as_str))
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names().any(|own| own.eq_ignore_ascii_case(name.trim()))
    }

    pub fn is_enabled(&self) -> bool {
        !self.parameters.is_disabled
    }
}
