//! Rule files as documentation, for the terminal and as the Markdown reference.

use std::collections::BTreeMap;

use console::style;

use crate::api::Catalog;
use crate::mutate::{Example, Operator, OperatorSet, OperatorSettings};
use crate::project::CONFIG_FILE;
use crate::source::Language;

const WIDTH: usize = 100;

/// In the order of the reference.
const GUIDE_WORDS: [&str; 5] =
    ["no answer", "late", "refused", "other than expected", "out of range"];

/// A line an operator.
pub fn overview(operators: &[Operator]) -> String {
    let width =
        operators.iter().map(|operator| operator.acronym.as_str().len()).max().unwrap_or_default();
    let row = |operator: &Operator| {
        let acronym = style(format!("{:width$}", operator.acronym)).bold();
        let state = if operator.is_enabled() { "" } else { " (off)" };
        let set = if operator.set == OperatorSet::Extended { " (extended)" } else { "" };
        let summary = wrapped(&operator.summary, width + 2);
        format!("{acronym}  {} ({}){set}{state}\n{summary}", operator.name, operator.category)
    };
    operators.iter().map(row).collect::<String>()
        + "\nFor an operator's parameters and examples: hazmut operators ACRONYM\n"
}

/// All of one operator, with what the project's settings change.
pub fn description<'a>(
    operator: &Operator,
    overrides: impl Iterator<Item = &'a OperatorSettings>,
) -> String {
    let part = |title: &str, body: String| {
        if body.is_empty() { body } else { format!("\n{}\n{body}", style(title).bold()) }
    };
    let overrides: String = overrides.map(parameters).collect();
    let mut text = [
        format!(
            "{} {} ({})\n",
            style(&operator.acronym).bold(),
            operator.name,
            facts(operator, "")
        ),
        wrapped(&operator.summary, 2),
        part("The fault it stands for", wrapped(&operator.fault, 2)),
        part("To kill it", wrapped(&operator.advice, 2)),
        part("Parameters", indented(&parameters(&operator.settings))),
        part(&format!("Changed in {CONFIG_FILE}"), indented(&overrides)),
    ]
    .concat();
    for example in &operator.examples {
        text += &part(&format!("Example in {}", setting(example)), indented(&example.before));
        for (number, after) in (1..).zip(&example.after) {
            text += &format!("\n  Mutant {number}:\n{}", style(indented(&indented(after))).green());
        }
        if example.after.is_empty() {
            text += "\n  No mutant.\n";
        }
    }
    text
}

/// The whole reference, which is docs/operators.md.
pub fn page(catalog: &Catalog, operators: &[Operator]) -> String {
    let row = |operator: &Operator, group: &dyn std::fmt::Display| {
        let (acronym, anchor) = (&operator.acronym, operator.acronym.as_str().to_lowercase());
        format!("| {group} | [{acronym}](#{anchor}) | {} |\n", cell(&operator.summary))
    };
    let (mut extended, others): (Vec<_>, Vec<_>) =
        operators.iter().partition(|operator| operator.set == OperatorSet::Extended);
    let word = |operator: &Operator| operator.guide_word.clone().unwrap_or_default();
    extended.sort_by_key(|operator| GUIDE_WORDS.iter().position(|known| *known == word(operator)));
    let vocabulary = &catalog.vocabulary;
    [
        "<!-- Generated from the rule files by `hazmut operators --format markdown`. -->\n\n\
         # Operators\n\n\
         There are two sets of operators. Both are applied, unless `--set` or `set` in hazmut.yaml names one. They find\n\
         their sites by resolved type and by the [roles](#roles) that [API packs](packs.md) give.\n\
         [Tuning and writing operators](own-operators.md) explains the parameters.\n\n\
         ## The set `paper`\n\n\
         These are the operators of Kuroishi, Paiva, Maldonado and Vincenzi, *Designing Mutation Operators for\n\
         Android Device Components* (2025). They break what an app asks of a device.\n\n\
         | category | operator | mutant |\n|---|---|---|\n"
            .to_owned(),
        others.iter().map(|operator| row(operator, &operator.category)).collect(),
        "\n## The set `extended`\n\n\
         These break how an app takes a device's answers. Like the paper's, they come from a HAZOP study: each guide word\n\
         names a way in which an answer can deviate, and each operator removes one of the app's defences against that.\n\
         A site must be [tied to a device](own-operators.md#what-counts-as-device-code).\n\n\
         | guide word | operator | mutant |\n|---|---|---|\n"
            .to_owned(),
        extended.iter().map(|operator| row(operator, &word(operator))).collect(),
        operators.iter().map(|operator| format!("\n{}", section(operator))).collect(),
        "\n## Roles\n".to_owned(),
        table("role of a class", &vocabulary.classes),
        table("role of a method", &vocabulary.methods),
        table("role of a family of constants", &vocabulary.families),
        table("unit", &vocabulary.units),
    ]
    .concat()
}

/// One operator in Markdown.
pub fn section(operator: &Operator) -> String {
    let mut text = format!(
        "## {}\n\n{} ({}). {}\n\n- **The fault it stands for:** {}\n- **To kill it:** {}\n",
        operator.acronym,
        operator.name,
        facts(operator, "`"),
        operator.summary.trim(),
        operator.fault.trim(),
        operator.advice.trim(),
    );
    let defaults = parameters(&operator.settings);
    if !defaults.is_empty() {
        text += &format!("\nDefault parameters:\n\n{}", fenced("yaml", &defaults));
    }
    for example in &operator.examples {
        let language = language_name(example.language).to_lowercase();
        let changes: Vec<_> = example.after.iter().map(|after| after.trim()).collect();
        text += &format!("\nIn {}:\n\n{}\n", setting(example), fenced(&language, &example.before));
        text += &match changes.len() {
            0 => "No mutant.\n".to_owned(),
            1 => format!("The mutant's changed lines:\n\n{}", fenced(&language, changes[0])),
            count => format!(
                "The changed lines of its {count} mutants:\n\n{}",
                fenced(&language, &changes.join("\n\n"))
            ),
        };
    }
    text
}

fn facts(operator: &Operator, quote: &str) -> String {
    let aliases: String =
        operator.aliases.iter().map(|alias| format!(", also called {alias}")).collect();
    let state = if operator.is_enabled() { "" } else { ", off" };
    format!(
        "set {}, category {}, kind {quote}{}{quote}{aliases}{state}",
        operator.set.name(),
        operator.category,
        operator.kind
    )
}

fn language_name(language: Language) -> &'static str {
    match language {
        Language::Java => "Java",
        Language::Kotlin => "Kotlin",
    }
}

fn setting(example: &Example) -> String {
    let level = example.min_sdk.map(|level| format!(", with minSdk {level}"));
    format!("{}{}", language_name(example.language), level.unwrap_or_default())
}

/// The parameters that are set, as YAML that hazmut.yaml accepts.
fn parameters(settings: &OperatorSettings) -> String {
    fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
        let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
        format!("[{}]", items.join(", "))
    }
    let quoted = |name: &str| {
        if name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c)) {
            name.to_owned()
        } else {
            serde_json::json!(name).to_string()
        }
    };
    let nested =
        |lines: String| (!lines.is_empty()).then(|| format!("\n{}", indented(&lines).trim_end()));
    let scales = settings.scales.iter().map(|(unit, scale)| {
        let factor = scale.factor.map(|factor| format!("factor: {factor}, "));
        format!("{unit}: {{{}step: {}}}\n", factor.unwrap_or_default(), scale.step)
    });
    let replacements = settings
        .replacements
        .iter()
        .map(|(member, others)| format!("{member}: {}\n", list(others.iter())));
    let [roles, include, exclude] =
        [&settings.roles, &settings.include, &settings.exclude].map(|names| {
            names.as_ref().map(|names| format!(" {}", list(names.iter().map(|name| quoted(name)))))
        });
    let values = [
        ("enabled", settings.enabled.map(|enabled| format!(" {enabled}"))),
        ("seed", settings.seed.map(|seed| format!(" {seed}"))),
        ("roles", roles),
        ("include", include),
        ("exclude", exclude),
        ("targets", settings.targets.as_ref().map(|targets| format!(" {}", list(targets.iter())))),
        ("values", settings.values.as_ref().map(|values| format!(" {}", list(values.iter())))),
        ("scales", nested(scales.collect())),
        ("replacements", nested(replacements.collect())),
    ];
    values.into_iter().filter_map(|(key, value)| Some(format!("{key}:{}\n", value?))).collect()
}

fn table(title: &str, meanings: &BTreeMap<String, String>) -> String {
    let rows: String = meanings
        .iter()
        .map(|(name, meaning)| format!("| `{name}` | {} |\n", cell(meaning)))
        .collect();
    format!("\n| {title} | meaning |\n|---|---|\n{rows}")
}

fn cell(text: &str) -> String {
    text.trim().replace('|', "\\|").replace('\n', " ")
}

/// The fence is longer than any run of backticks in the code.
fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat((longest + 1).max(3));
    format!("{fence}{language}\n{}\n{fence}\n", code.trim_end())
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}

fn wrapped(text: &str, indent: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(" ".repeat(indent) + word),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
