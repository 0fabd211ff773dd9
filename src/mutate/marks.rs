//! Comments that mark mutants as equivalent: `// hazmut: ignore RCTDGM,SCDM the reason`.

use super::Operator;
use crate::resolve::File;
use crate::source::Span;

const USAGE: &str = "write `hazmut: ignore OPERATOR[,OPERATOR] reason`";

/// A comment that tells hazmut to ignore the mutants of a line.
pub struct Mark {
    pub line: u32,
    /// The line whose mutants are meant: the mark's own if it follows code, or else the next with code.
    pub target: u32,
    /// Indices of operators; none means all.
    pub operators: Vec<usize>,
    pub reason: String,
}

/// The marks in a file. One that cannot be read comes as its line and what is wrong with it.
pub(super) fn read(file: &File, operators: &[Operator]) -> Vec<Result<Mark, (u32, String)>> {
    let mark = |&comment: &Span| {
        let text = file.source.text(comment);
        let request = text.trim_start_matches(['/', '*', ' ', '\t']).strip_prefix("hazmut")?;
        let lacks_colon = request.starts_with(" ignore ").then_some(request);
        let request = request.strip_prefix(':').or(lacks_colon)?.trim_end_matches("*/");
        let line = file.source.line(comment.start);
        let mark = parse(request, operators).map(|(operators, reason)| Mark {
            line,
            target: file.code().line_commented_by(comment),
            operators,
            reason,
        });
        Some(mark.map_err(|fault| (line, format!("this mark has no effect: {fault}"))))
    };
    file.tree.comments.iter().filter_map(mark).collect()
}

fn parse(request: &str, operators: &[Operator]) -> Result<(Vec<usize>, String), String> {
    let mut words = request.split_whitespace().peekable();
    words.next_if_eq(&"ignore").ok_or(USAGE)?;
    let mut list = words.next().ok_or(USAGE)?.to_owned();
    while let Some(more) = words.next_if(|_| list.ends_with(',')) {
        list += more;
    }
    let names =
        list.trim_end_matches(':').split(',').filter(|name| !name.eq_ignore_ascii_case("all"));
    let chosen = names
        .map(|name| Operator::position(operators, name).map_err(|error| error.to_string()))
        .collect::<Result<_, _>>()?;
    let reason = words.collect::<Vec<_>>().join(" ");
    if reason.is_empty() {
        Err(format!("it gives no reason; {USAGE}"))
    } else {
        Ok((chosen, reason))
    }
}
