//! The named values of a Gradle build: variables, `ext`, constants, properties and version catalogs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::script::{Statement, Token, names};
use crate::api::ApiLevel;

/// Words that fetch or convert a value, and are no part of its name.
const GLUE: &[&str] = &[
    "as",
    "ext",
    "extra",
    "findProperty",
    "findVersion",
    "get",
    "getProperty",
    "gradleProperty",
    "Int",
    "int",
    "Integer",
    "libs",
    "parseInt",
    "project",
    "properties",
    "property",
    "providers",
    "requiredVersion",
    "rootProject",
    "set",
    "String",
    "toInt",
    "toInteger",
    "toString",
    "valueOf",
    "versions",
];
/// More names than this make an expression a computation, not a reference.
const MAX_NAMES: usize = 8;
/// How many names the search for one value follows.
const MAX_LOOKUPS: usize = 256;
const MAX_VALUE_TOKENS: usize = 128;

/// What build scripts, properties files and version catalogs assign to each name.
#[derive(Clone, Default)]
pub struct Values(FxHashMap<String, Vec<Vec<Token>>>);

impl Values {
    /// Reads `name = value` lines, as gradle.properties and a catalog's `[versions]` have them.
    pub fn add_table(&mut self, text: &str) {
        for line in text.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#')) {
            if let Some((name, value)) = line.split_once(['=', ':']) {
                let value = value.split('#').next().unwrap_or_default();
                let value = value.trim().trim_matches(['"', '\'']);
                self.add(&[name], &[Token::Text(value.into())]);
            }
        }
    }

    pub fn add_script(&mut self, statements: &[Statement]) {
        for statement in statements {
            for at in 0..statement.tokens.len() {
                let (before, rest) = statement.tokens.split_at(at);
                let (Some(name), Some(value)) = (rest[0].name(), defined_as(before, &rest[1..]))
                else {
                    continue;
                };
                self.add(&[name], value);
                // `object Wear { const val minSdk = 30 }` is also `Wear.minSdk`.
                if let Some(owner) = statement.scope.last() {
                    self.add(&[owner, name], value);
                }
            }
        }
    }

    fn add(&mut self, name: &[&str], value: &[Token]) {
        self.0.entry(key(name)).or_default().push(value.to_vec());
    }

    /// Where a name has several values, the lowest: a level too low only makes mutants more careful.
    pub fn level(&self, expression: &[Token]) -> Option<ApiLevel> {
        self.level_avoiding(expression, &mut FxHashSet::default())
    }

    fn level_avoiding(
        &self,
        expression: &[Token],
        seen: &mut FxHashSet<String>,
    ) -> Option<ApiLevel> {
        let names = names(expression).filter(|name| !GLUE.contains(name));
        let (numbers, names): (Vec<_>, Vec<_>) =
            names.take(MAX_NAMES).partition(|name| name.parse::<ApiLevel>().is_ok());
        // The longest tail that is defined: `Config.Sdk.min`, `Sdk.min`, `min`.
        let named = (0..names.len()).find_map(|from| {
            let key = key(&names[from..]);
            let values =
                self.0.get(&key).filter(|_| seen.len() < MAX_LOOKUPS && seen.insert(key))?;
            values.iter().filter_map(|value| self.level_avoiding(value, seen)).min()
        });
        // A number beside a name is its default, as in `findProperty("minSdk") ?: 21`.
        named.or_else(|| numbers.first()?.parse().ok())
    }

    /// The strings in what a variable is set to.
    pub fn texts(&self, name: &str) -> impl Iterator<Item = &str> {
        let values = self.0.get(&key(&[name])).into_iter().flatten();
        values.flat_map(|value| super::script::texts(value))
    }
}

/// Catalogs turn `min-sdk` into `min.sdk`, and constants spell it `MIN_SDK`.
fn key(names: &[&str]) -> String {
    let mut key = names.concat().to_lowercase();
    key.retain(char::is_alphanumeric);
    key
}

/// The value that a name is given, if the tokens around the name give it one.
fn defined_as<'a>(before: &[Token], after: &'a [Token]) -> Option<&'a [Token]> {
    use Token::Mark;
    let value = match (before, after) {
        (_, [Mark('='), Mark('='), ..]) | ([.., Mark(':')], _) => return None,
        (_, [Mark(':'), _, Mark('='), value @ ..] | [Mark(']'), Mark('='), value @ ..]) => value,
        (_, [Mark('=' | ':'), value @ ..]) => value,
        (_, [word, value @ ..]) if word.is_word(&["to", "by"]) => value,
        ([.., call, Mark('(')], [Mark(','), value @ ..]) if call.is_word(&["set"]) => value,
        _ => return None,
    };
    let value = &value[..value.len().min(MAX_VALUE_TOKENS)];
    let is_list = value
        .first()
        .is_some_and(|token| *token == Mark('[') || token.is_word(&["listOf", "setOf"]));
    if is_list { Some(value) } else { value.split(|token| *token == Mark(',')).next() }
}
