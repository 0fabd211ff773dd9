//! A comment for a pull request: the score, the tables, and as many survivors as fit.

use super::wording::{self, COLUMNS, counted, printable};
use crate::results::{Group, MutantRecord, Results, Status};

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_BYTES: usize = 60_000;
const MAX_LISTED: usize = 15;

pub fn render(results: &Results) -> String {
    let mut page = format!("## hazmut: {}\n\n", text(&results.project));
    for notice in wording::partial_notice(results).iter().chain(&wording::notes(results)) {
        page += &format!("> {}\n\n", prose(notice));
    }
    page += &format!("**{}**\n\n", wording::headline(results));
    if results.mutants.is_empty() {
        return page;
    }
    if !results.by_set().is_empty() {
        page += &table("Set", &results.by_set());
    }
    page += &table("Operator", &results.by_operator());
    page += "<details><summary>By API and category</summary>\n\n";
    page += &table("API", &results.by_api());
    page += &table("Category", &results.by_category());
    page += "</details>\n\n";
    if !results.set_aside.is_empty() {
        page += &format!(
            "{} failed or proved flaky with no mutant, and killed nothing.\n\n",
            counted(results.set_aside.len(), "test")
        );
    }
    let uncovered = results
        .uncovered_files()
        .into_iter()
        .map(|(file, count)| format!("{}: {}", code(file), counted(count, "mutant")));
    page += &folded_list("Files with mutants that no test reaches", uncovered);
    let skipped = results.skipped.iter().map(|skipped| {
        format!(
            "{}: {}",
            code(&format!("{}:{}", skipped.file, skipped.line)),
            prose(&skipped.reason)
        )
    });
    page += &folded_list("Skipped code and stale marks", skipped);
    let unresolved = results.device_calls.unresolved.iter().map(|call| {
        format!("{}: {}", code(&format!("{}:{}", call.file, call.line)), code(&call.member))
    });
    page += &folded_list("Unresolved device calls", unresolved);

    let mut left_out = 0;
    for group in results.by_operator() {
        let Some(operator) =
            results.operator(group.name).filter(|_| group.tally.count(Status::Survived) > 0)
        else {
            continue;
        };
        let mut heading = Some(format!(
            "### {}: {} survived\n\n**Real fault:** {}\n\n**Test to write:** {}\n\n",
            text(group.name),
            group.tally.count(Status::Survived),
            prose(&operator.fault),
            prose(&operator.advice)
        ));
        let survived = |mutant: &&MutantRecord| {
            mutant.operator == group.name && mutant.verdict.status == Status::Survived
        };
        for mutant in results.mutants.iter().filter(survived) {
            let entry = heading.take().unwrap_or_default() + &survivor(mutant);
            if left_out == 0 && page.len() + entry.len() <= MAX_BYTES {
                page += &entry
            } else {
                left_out += 1
            }
        }
    }
    if left_out > 0 {
        page += &format!("See report.html for {left_out} more.\n");
    }
    page
}

fn table(title: &str, groups: &[Group]) -> String {
    let mut table =
        format!("| {title} | {} |\n|:--|{}\n", COLUMNS.join(" | "), "--:|".repeat(COLUMNS.len()));
    for group in groups.iter().filter(|group| group.tally.total() > 0) {
        table +=
            &format!("| {} | {} |\n", text(group.name), wording::cells(&group.tally).join(" | "));
    }
    table + "\n"
}

/// Nothing at all if there are no items.
fn folded_list(title: &str, items: impl ExactSizeIterator<Item = String>) -> String {
    let count = items.len();
    let more = (count > MAX_LISTED).then(|| format!("and {} more", count - MAX_LISTED));
    let items: String =
        items.take(MAX_LISTED).chain(more).map(|item| format!("- {item}\n")).collect();
    match count {
        0 => items,
        _ => format!("<details><summary>{title} ({count})</summary>\n\n{items}\n</details>\n\n"),
    }
}

/// No line of the diff can close its fence, as each starts with its sign.
fn survivor(mutant: &MutantRecord) -> String {
    format!(
        "{}: {} ({})\n```diff\n{}\n```\n\n",
        code(&wording::place(mutant)),
        prose(&mutant.description),
        code(&mutant.id),
        wording::changed_lines(&mutant.diff).join("\n")
    )
}

fn code(content: &str) -> String {
    let longest_run = content.split(|letter| letter != '`').map(str::len).max();
    match longest_run.unwrap_or(0) {
        0 => format!("`{}`", printable(content)),
        run => format!("{0} {1} {0}", "`".repeat(run + 1), printable(content)),
    }
}

/// Text in which backticks mark code.
fn prose(content: &str) -> String {
    let parts: Vec<_> = content
        .split('`')
        .enumerate()
        .filter(|(_, part)| !part.is_empty())
        .map(|(at, part)| match at % 2 {
            0 => text(part),
            // A space keeps it from fusing with code that follows at once.
            _ if content.contains("``") => code(part) + " ",
            _ => code(part),
        })
        .collect();
    parts.concat()
}

fn text(content: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(content).chars() {
        match letter {
            '<' => escaped += "&lt;",
            // A zero-width space, so that `@Override` notifies nobody.
            '@' => escaped += "@&#8203;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '|' | '&' | '#' | '~' | '$' => {
                escaped.extend(['\\', letter])
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}
