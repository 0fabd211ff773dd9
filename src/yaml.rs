//! The one place that reads YAML, so that every file is read, limited and complained about alike.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::marker::PhantomData;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rustc_hash::FxHashSet;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use serde_saphyr::{Error, RenderOptions, SnippetMode, UserMessageFormatter};
use walkdir::WalkDir;

const MAX_BYTES: usize = 8 << 20;
/// With every alias written out.
const MAX_VALUES: usize = 100_000;
const MAX_DEPTH: usize = 64;

/// Each file once, with a folder standing for the YAML files directly in it.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        for entry in WalkDir::new(path).min_depth(1).max_depth(1).sort_by_file_name() {
            let file = entry?.into_path();
            let is_hidden =
                file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            if !is_hidden
                && file
                    .extension()
                    .is_some_and(|extension| extension == "yaml" || extension == "yml")
            {
                files.push(file);
            }
        }
        ensure!(files.len() > before, "{} holds no YAML file", path.display());
    }
    let mut seen = FxHashSet::default();
    files.retain(|file| seen.insert(dunce::canonicalize(file).unwrap_or_else(|_| file.clone())));
    Ok(files)
}

pub fn read_file<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    read(&path.display().to_string(), &bytes)
}

/// A file without content reads as an empty mapping. `name` stands for the file in errors.
pub fn read<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T> {
    ensure!(
        bytes.len() <= MAX_BYTES,
        "{name}: larger than the limit of {} MiB for a YAML file",
        MAX_BYTES >> 20
    );
    let text = std::str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n');
        anyhow!("{name}:{}: not UTF-8; save the file as UTF-8", line.count())
    })?;
    let text = text.trim_start_matches('\u{feff}');
    let has_content = |line: &str| !matches!(line, "" | "---" | "...") && !line.starts_with('#');
    if !text.split(['\n', '\r']).map(str::trim).any(has_content) {
        return serde_saphyr::from_str("{}").map_err(|_| anyhow!("{name}: the file is empty"));
    }
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_nodes: MAX_VALUES,
            max_depth: MAX_DEPTH,
            max_total_scalar_bytes: MAX_BYTES,
            // One reason for hundreds of ignored mutants is a fair use of an alias.
            enforce_alias_anchor_ratio: false,
        },
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| explain(name, text, &error))
}

fn explain(name: &str, text: &str, error: &Error) -> anyhow::Error {
    let error = error.without_snippet();
    let message = match error {
        Error::SerdeUnknownField { field, expected, .. } => {
            unknown("key", field, expected.iter().copied())
        }
        Error::SerdeUnknownVariant { variant, expected, .. } => {
            unknown("value", variant, expected.iter().copied())
        }
        Error::Unexpected { expected: "mapping start", .. } => {
            "expected `key: value` entries here".to_owned()
        }
        Error::UnknownAnchor { .. } => {
            "`*` starts an alias in YAML; put quotes around a pattern that begins with it"
                .to_owned()
        }
        Error::NullIntoString { .. } => "a value is missing here".to_owned(),
        _ if error.budget_breach().is_some() => format!(
            "past the limit for a YAML file: {MAX_VALUES} values, {} MiB of text and {MAX_DEPTH} levels, \
             with every alias written out",
            MAX_BYTES >> 20
        ),
        _ => {
            let mut options = RenderOptions::new(&UserMessageFormatter);
            options.snippets = SnippetMode::Off;
            error.render_with_options(options)
        }
    };
    let Some(place) = error.location() else {
        return anyhow!("{name}: {message}");
    };
    let (line, column) = (place.line(), place.column());
    let message = message.replace(&format!(" at line {line}, column {column}"), "");
    let quoted: String = text
        .lines()
        .nth((line as usize).saturating_sub(1))
        .unwrap_or_default()
        .chars()
        .take(160)
        .collect();
    anyhow!("{name}:{line}:{column}: {message}\n{line:>5} | {quoted}")
}

/// The candidate that `name` is most likely a slip for, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let likeness =
        |other: &str| strsim::normalized_damerau_levenshtein(&name, &other.to_lowercase());
    candidates
        .into_iter()
        .map(|candidate| (likeness(candidate), candidate))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))
        .map(|(_, candidate)| candidate)
}

/// Says that `name` is no known `what`, with the nearest candidate or else a short list of them.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let hint = match nearest(name, known.iter().copied()) {
        Some(nearest) => format!("; did you mean `{nearest}`?"),
        None if (1..=30).contains(&known.len()) => format!("; expected {}", known.join(", ")),
        None => String::new(),
    };
    format!("unknown {what} `{name}`{hint}")
}

/// A value with the line it stands on, for faults that only show after reading.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Located<T> {
    pub value: T,
    pub line: u32,
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spanned = serde_saphyr::Spanned::deserialize(deserializer)?;
        Ok(Self { line: spanned.referenced.line() as u32, value: spanned.value })
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: JsonSchema> JsonSchema for Located<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// For `#[serde(deserialize_with)]`: a key whose entries are all commented out has none.
pub fn blank_as_default<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// A list that may be written as its only element, or left blank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct OneOrMany<T>(pub Vec<T>);

/// For `#[serde(deserialize_with)]` on a plain `Vec`.
pub fn one_or_many<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_any(ListVisitor(PhantomData))
}

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for OneOrMany<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_or_many(deserializer).map(Self)
    }
}

impl<T: JsonSchema> JsonSchema for OneOrMany<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("OneOrMany_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let one = generator.subschema_for::<T>();
        json_schema!({ "anyOf": [one, { "type": "array", "items": one }, { "type": "null" }] })
    }
}

/// An untagged enum would do the same, but would hide the cause and the place of every error.
struct ListVisitor<T>(PhantomData<T>);

fn only<'de, D: Deserializer<'de>, T: Deserialize<'de>>(value: D) -> Result<Vec<T>, D::Error> {
    Ok(vec![T::deserialize(value)?])
}

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or a list of values")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Vec<T>, A::Error> {
        only(MapAccessDeserializer::new(map))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Vec<T>, E> {
        only(value.into_deserializer())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Vec<T>, E> {
        only(value.into_deserializer())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Vec<T>, E> {
        only(value.into_deserializer())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Vec<T>, E> {
        only(value.into_deserializer())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Vec<T>, E> {
        only(value.into_deserializer())
    }

    fn visit_unit<E: de::Error>(self) -> Result<Vec<T>, E> {
        Ok(Vec::new())
    }
}

/// One name or a list of them, each with its line.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(from = "Located<Written>")]
#[schemars(with = "OneOrMany<String>", inline, description = "One name, or a list of them.")]
pub struct Names {
    pub line: u32,
    items: Vec<Located<String>>,
}

impl Deref for Names {
    type Target = [Located<String>];

    fn deref(&self) -> &[Located<String>] {
        &self.items
    }
}

impl From<Located<Written>> for Names {
    fn from(Located { value, line }: Located<Written>) -> Self {
        let items = match value {
            Written::One(value) => vec![Located { value, line }],
            Written::Many(items) => items,
        };
        Self { line, items }
    }
}

/// `OneOrMany` cannot tell the line of a lone value.
enum Written {
    One(String),
    Many(Vec<Located<String>>),
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WrittenVisitor)
    }
}

struct WrittenVisitor;

impl<'de> de::Visitor<'de> for WrittenVisitor {
    type Value = Written;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name or a list of names")
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Written, E> {
        Ok(Written::One(value.to_owned()))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Written, E> {
        Ok(Written::Many(Vec::new()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Written, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Written::Many)
    }
}
