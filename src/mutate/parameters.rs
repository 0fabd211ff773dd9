//! An operator's parameters, as its rule file gives them and hazmut.yaml overrides them.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use globset::{Glob, GlobSet, GlobSetBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RuleKind;
use crate::api::{Catalog, Class, Role};
use crate::yaml::{self, Located, Names, OneOrMany};

/// The parameters of one operator. What hazmut.yaml leaves out stays as the rule file has it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OperatorSettings {
    /// Whether the operator is applied.
    pub enabled: Option<bool>,
    /// Decides this operator's random choices, in place of the project's seed.
    pub seed: Option<u64>,
    /// The roles of the classes, methods or families of constants that are sites.
    pub roles: Option<Names>,
    /// Only these classes and members are sites: `Location.getTime`, `BluetoothGatt.*`, `close`.
    pub include: Option<Names>,
    /// These classes and members are not sites.
    pub exclude: Option<Names>,
    /// For `force-check`, `delete-statement`, `bypass` and `misread`: the sorts of code that are sites.
    pub targets: Option<Located<OneOrMany<Target>>>,
    /// For `force-result`: the values that a query is forced to.
    pub values: Option<Located<OneOrMany<bool>>>,
    /// For `change-number`: the size of a step, by unit.
    pub scales: BTreeMap<String, Located<Scale>>,
    /// For `swap-getter`, `swap-constant` and `move-call`: what takes a member's place, the likeliest first.
    pub replacements: BTreeMap<String, Located<OneOrMany<String>>>,
}

/// A sort of code that an operator is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// A guard against a device's null.
    #[serde(rename = "null-guard")]
    Null,
    /// A check of a status, or of what a command returned.
    Outcome,
    /// A check of a device's state.
    State,
    /// A check of a permission that a device needs.
    Permission,
    /// A check of the API level around device code.
    Level,
    /// A check of a reading's range or a payload's length.
    Reading,
    /// A check in a callback of what an answer is from.
    Identity,
    /// A check of the app's own fields before a device call, or at the start of a callback.
    OwnState,
    /// The reset of a field, where a device is released or reports back.
    Reset,
    /// A call of the app's own function that starts or releases a device.
    Wrapper,
    /// A call in a callback that tells the rest of the app.
    HandOver,
    /// A call that sets or cancels the timer of a task that starts or releases a device.
    Timer,
    /// A lock that is held during a device call.
    Lock,
    /// The hand-over of a device call to another thread.
    Thread,
    /// The longest time that code waits for a device.
    TimeLimit,
    /// A position in a payload.
    Offset,
    /// The byte order of a payload.
    Order,
    /// A factor, offset, shift, mask or bound that is applied to a device's number.
    Operand,
}

/// With a factor, more is the value times it and at least `step`, and less is the value divided by
/// it. Without one, `step` is added or taken away.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scale {
    pub factor: Option<u32>,
    pub step: f64,
}

/// Settings after checking.
#[derive(Clone, Debug, Default)]
pub(super) struct Parameters {
    pub is_disabled: bool,
    pub seed: Option<u64>,
    pub roles: Vec<Role>,
    include: GlobSet,
    exclude: GlobSet,
    pub targets: Vec<Target>,
    pub values: Vec<bool>,
    pub scales: BTreeMap<String, Scale>,
    replacements: Vec<(String, Vec<String>)>,
}

/// Whether `short` is `full`, or its end after a dot.
fn names(short: &str, full: &str) -> bool {
    full.strip_suffix(short).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

impl Parameters {
    pub fn selects_role(&self, roles: &[Role]) -> bool {
        roles.iter().any(|role| self.roles.contains(role))
    }

    pub fn admits(&self, subject: &str) -> bool {
        (self.include.is_empty() || self.include.is_match(subject))
            && !self.exclude.is_match(subject)
    }

    pub fn replacements_of(&self, subject: &str) -> Option<&[String]> {
        self.replacements
            .iter()
            .rfind(|(member, _)| names(member, subject))
            .map(|(_, others)| &others[..])
    }

    /// Lays `settings` over what is there. `file` names their file in errors.
    pub fn apply(
        &mut self,
        settings: &OperatorSettings,
        kind: RuleKind,
        catalog: &Catalog,
        file: &str,
        is_own: bool,
    ) -> Result<()> {
        let checker = Checker { kind, catalog, file, is_own };
        self.is_disabled = settings.enabled.map_or(self.is_disabled, |enabled| !enabled);
        self.seed = settings.seed.or(self.seed);
        if let Some(roles) = &settings.roles {
            self.roles = roles.iter().map(|role| checker.role(role)).collect::<Result<_>>()?;
        }
        if let Some(patterns) = &settings.include {
            self.include = checker.patterns("include", patterns)?;
        }
        if let Some(patterns) = &settings.exclude {
            self.exclude = checker.patterns("exclude", patterns)?;
        }
        if let Some(targets) = &settings.targets {
            self.targets = targets.to_vec();
            if let Some(other) = self.targets.iter().find(|own| !kind.targets().contains(own)) {
                bail!(
                    "{file}:{}: targets: an operator of kind `{kind}` cannot be aimed at `{other}`",
                    targets.line
                );
            }
        }
        if let Some(values) = &settings.values {
            checker.suits("values", values.line, &[RuleKind::ForceResult])?;
            self.values = values.to_vec();
        }
        for (unit, scale) in &settings.scales {
            checker.scale(unit, scale)?;
            self.scales.insert(unit.clone(), scale.value);
        }
        for (member, others) in &settings.replacements {
            checker.replacements(member, others)?;
            self.replacements.push((member.clone(), others.to_vec()));
        }
        Ok(())
    }
}

struct Checker<'a> {
    kind: RuleKind,
    catalog: &'a Catalog,
    file: &'a str,
    /// Whether the project wrote the settings.
    is_own: bool,
}

fn member_names(class: &Class) -> impl Iterator<Item = &str> {
    class
        .methods
        .iter()
        .map(|method| method.name.as_str())
        .chain(class.fields.iter().map(|field| field.name.as_str()))
}

impl Checker<'_> {
    fn suits(&self, key: &str, line: u32, kinds: &[RuleKind]) -> Result<()> {
        ensure!(
            kinds.contains(&self.kind),
            "{}:{line}: `{key}` means nothing to an operator of kind `{}`",
            self.file,
            self.kind
        );
        Ok(())
    }

    fn role(&self, role: &Located<String>) -> Result<Role> {
        let vocabulary = &self.catalog.vocabulary;
        let known = match self.kind {
            RuleKind::NullVariable | RuleKind::NullCreation | RuleKind::Trap => &vocabulary.classes,
            RuleKind::SwapConstant => &vocabulary.families,
            _ => &vocabulary.methods,
        };
        let known = || known.keys().map(|name| name.as_str());
        ensure!(
            known().any(|name| name == role.value),
            "{}:{}: roles: {}",
            self.file,
            role.line,
            yaml::unknown("role", role, known())
        );
        Ok(if self.is_own { self.catalog.own_role(role) } else { role.as_str().into() })
    }

    /// Every class and member by its full name.
    fn subjects(&self) -> Vec<String> {
        let of_class = |class: &Class| {
            member_names(class)
                .map(|member| format!("{}.{member}", class.name))
                .chain([class.name.to_string()])
                .collect::<Vec<_>>()
        };
        self.catalog.classes.values().flat_map(of_class).collect()
    }

    fn unknown_member(&self, key: &str, line: u32, written: &str) -> anyhow::Error {
        let subjects = self.subjects();
        let dots = written.matches('.').count();
        let same_length = subjects.iter().map(|full| {
            full.rmatch_indices('.').nth(dots).map_or(&full[..], |(dot, _)| &full[dot + 1..])
        });
        anyhow::anyhow!(
            "{}:{line}: {key}: {}",
            self.file,
            yaml::unknown("class or member", written, same_length)
        )
    }

    fn patterns(&self, key: &str, patterns: &[Located<String>]) -> Result<GlobSet> {
        let subjects = self.subjects();
        let mut set = GlobSetBuilder::new();
        for pattern in patterns {
            // A class's name stands for its members too.
            let glob = Glob::new(&format!("{{{0},*.{0},{0}.*,*.{0}.*}}", pattern.value)).map_err(
                |error| anyhow::anyhow!("{}:{}: {key}: {}", self.file, pattern.line, error.kind()),
            )?;
            let matcher = glob.compile_matcher();
            if !subjects.iter().any(|subject| matcher.is_match(subject)) {
                return Err(self.unknown_member(key, pattern.line, pattern));
            }
            set.add(glob);
        }
        Ok(set.build()?)
    }

    fn scale(&self, unit: &str, scale: &Located<Scale>) -> Result<()> {
        self.suits("scales", scale.line, &[RuleKind::ChangeNumber])?;
        let place = format!("{}:{}: scales", self.file, scale.line);
        let units = || self.catalog.vocabulary.units.keys().map(|name| name.as_str());
        ensure!(
            units().any(|known| known == unit),
            "{place}: {}",
            yaml::unknown("unit", unit, units())
        );
        ensure!(
            scale.step.is_finite() && scale.step > 0.0,
            "{place}: the step of `{unit}` must be above 0"
        );
        ensure!(
            scale.factor.is_none_or(|factor| (2..=1_000_000).contains(&factor)),
            "{place}: the factor of `{unit}` must be from 2 to 1000000"
        );
        Ok(())
    }

    fn replacements(&self, member: &str, others: &Located<OneOrMany<String>>) -> Result<()> {
        let line = others.line;
        self.suits(
            "replacements",
            line,
            &[RuleKind::SwapGetter, RuleKind::SwapConstant, RuleKind::MoveCall],
        )?;
        let name = member.rsplit('.').next().unwrap_or(member);
        let declares = |class: &&Class| {
            member_names(class).any(|own| own == name)
                && names(member, &format!("{}.{name}", class.name))
        };
        let classes: Vec<&Class> = self.catalog.classes.values().filter(declares).collect();
        if classes.is_empty() {
            return Err(self.unknown_member("replacements", line, member));
        }
        let alike: Vec<&str> = classes.iter().flat_map(|class| self.alike(class, name)).collect();
        if let Some(other) = others.iter().find(|other| !alike.contains(&other.as_str())) {
            let exists = classes.iter().any(|class| member_names(class).any(|own| own == other));
            let hint = yaml::unknown("replacement", other, alike.iter().copied());
            let fault = if exists {
                format!("`{other}` is not of the type or family of `{member}`: {hint}")
            } else {
                hint
            };
            bail!("{}:{line}: replacements: {fault}", self.file);
        }
        Ok(())
    }

    /// The members of a class that could take the place of the one called `name`.
    fn alike<'c>(&self, class: &'c Class, name: &str) -> Vec<&'c str> {
        let originals = || class.methods.iter().filter(|method| method.name == name);
        let methods = class.methods.iter().filter(|other| match self.kind {
            RuleKind::MoveCall => super::roles::has(&other.roles, super::roles::LIFECYCLE),
            _ => originals()
                .any(|method| method.returns == other.returns && method.has_parameters_of(other)),
        });
        let family =
            class.fields.iter().find(|field| field.name == name).and_then(|field| field.family);
        let fields = class.fields.iter().filter(|other| family.is_some() && other.family == family);
        methods
            .map(|method| method.name.as_str())
            .chain(fields.map(|field| field.name.as_str()))
            .filter(|other| *other != name)
            .collect()
    }
}
