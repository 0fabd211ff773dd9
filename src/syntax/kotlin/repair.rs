//! Rewrites what the Kotlin grammar misreads into what it reads well, keeping every offset.

use crate::source::Span;
use crate::syntax::Import;
use crate::syntax::concrete::{Node, span};

/// The text that the grammar gets, and what was blanked out of it.
pub(super) struct Repaired {
    pub input: Vec<u8>,
    pub comments: Vec<Span>,
    pub annotations: Vec<Span>,
    pub imports: Vec<Import>,
    /// The most strings that lie within one another.
    pub text_depth: usize,
}

/// Those that also serve as names.
const MODIFIERS: [&[u8]; 15] = [
    b"open",
    b"final",
    b"abstract",
    b"data",
    b"inner",
    b"value",
    b"sealed",
    b"actual",
    b"expect",
    b"external",
    b"internal",
    b"annotation",
    b"operator",
    b"inline",
    b"dynamic",
];

/// What the scanner is inside of.
#[derive(Clone, Copy)]
enum Nest {
    Braces,
    /// `dollars` signs start an interpolation: more than one in `$$"..."`.
    Text {
        is_raw: bool,
        dollars: usize,
    },
    AnnotationArguments {
        start: usize,
    },
    Brackets,
}

/// - Annotations are blanked: the grammar reads `@Composable () -> Unit` as a call, and an annotated
///   declaration as an expression.
/// - Comments are blanked: one between two lines can join or part them.
/// - A `}` gets a line of its own where a space allows it: one-line class bodies fail without.
/// - Soft keywords used as names are respelt.
/// - A second modifier before `class` is blanked: `internal sealed class` passes for an infix call.
/// - A plain import is read here and blanked. Such lines are a sixth of an app, and slow to parse.
pub(super) fn before_parsing(input: Vec<u8>) -> Repaired {
    let mut scanner = Scanner {
        repaired: Repaired {
            input,
            comments: Vec::new(),
            annotations: Vec::new(),
            imports: Vec::new(),
            text_depth: 0,
        },
        at: 0,
        nests: Vec::new(),
        open_texts: 0,
    };
    while scanner.at < scanner.repaired.input.len() {
        match scanner.nests.last() {
            Some(&Nest::Text { is_raw, dollars }) => scanner.text(is_raw, dollars),
            _ => scanner.code(),
        }
    }
    scanner.repaired.annotations.sort();
    scanner.repaired
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

struct Scanner {
    repaired: Repaired,
    at: usize,
    nests: Vec<Nest>,
    open_texts: usize,
}

impl Scanner {
    fn rest(&self) -> &[u8] {
        self.repaired.input.get(self.at..).unwrap_or_default()
    }

    fn previous(&self) -> u8 {
        self.at.checked_sub(1).map_or(b'\n', |at| self.repaired.input[at])
    }

    fn run_length(&self, wanted: impl Fn(u8) -> bool) -> usize {
        self.rest().iter().take_while(|&&byte| wanted(byte)).count()
    }

    fn blank_from(&mut self, start: usize) -> Span {
        self.at = self.at.min(self.repaired.input.len());
        self.repaired.input[start..self.at]
            .iter_mut()
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
        Span::new(start as u32, self.at as u32)
    }

    fn text(&mut self, is_raw: bool, dollars: usize) {
        match self.rest() {
            [b'\\', ..] if !is_raw => self.at += 2,
            [b'"', ..] if !is_raw => self.close_text(1),
            // It stays counted, since to the grammar a string with no end is still open.
            [b'\n', ..] if !is_raw => _ = self.nests.pop(),
            [b'"', b'"', b'"', ..] => self.close_text(self.run_length(|byte| byte == b'"')),
            [b'$', ..] => {
                let (start, signs) = (self.at, self.run_length(|byte| byte == b'$'));
                self.at += signs;
                if signs < dollars {
                    self.repaired.input[start..self.at].fill(b' ');
                } else if self.rest().starts_with(b"{") {
                    self.nests.push(Nest::Braces);
                    self.at += 1;
                }
            }
            _ => self.at += 1,
        }
    }

    fn code(&mut self) {
        match self.rest() {
            [b'/', b'/' | b'*', ..] => self.comment(),
            [b'"' | b'$', ..] => self.open_text(),
            [b'\'', b'\\', ..] => {
                self.at += 3 + self
                    .rest()
                    .iter()
                    .skip(3)
                    .take(5)
                    .position(|&byte| byte == b'\'')
                    .map_or(0, |at| at + 1)
            }
            [b'\'', _, b'\'', ..] => self.at += 3,
            [b'`', ..] => {
                self.at += 1;
                self.at += self.run_length(|byte| !matches!(byte, b'`' | b'\n')) + 1;
            }
            [b'@', ..] if !is_name_byte(self.previous()) && self.previous() != b'>' => {
                self.annotation()
            }
            [b'{', ..] => self.open(Nest::Braces),
            [b'(' | b'[', ..] => self.open(Nest::Brackets),
            // A stray bracket does not end an interpolation.
            [b')' | b']', ..] if matches!(self.nests[..], [.., Nest::Text { .. }, _]) => {
                self.at += 1
            }
            [closer @ (b'}' | b')' | b']'), ..] => {
                if *closer == b'}' && matches!(self.previous(), b' ' | b'\t') {
                    self.repaired.input[self.at - 1] = b'\n';
                }
                self.at += 1;
                if let Some(Nest::AnnotationArguments { start }) = self.nests.pop() {
                    self.end_annotation(start);
                }
            }
            [byte, ..] if is_name_byte(*byte) => self.import().unwrap_or_else(|| self.word()),
            _ => self.at += 1,
        }
    }

    fn open(&mut self, nest: Nest) {
        self.nests.push(nest);
        self.at += 1;
    }

    fn open_text(&mut self) {
        let (start, dollars) = (self.at, self.run_length(|byte| byte == b'$'));
        self.at += dollars;
        if self.rest().starts_with(b"\"") {
            self.blank_from(start);
            let is_raw = self.rest().starts_with(b"\"\"\"");
            self.nests.push(Nest::Text { is_raw, dollars: dollars.max(1) });
            self.at += if is_raw { 3 } else { 1 };
            self.open_texts += 1;
            self.repaired.text_depth = self.repaired.text_depth.max(self.open_texts);
        }
    }

    fn close_text(&mut self, length: usize) {
        self.nests.pop();
        self.open_texts -= 1;
        self.at += length;
    }

    fn comment(&mut self) {
        let start = self.at;
        if self.rest().starts_with(b"//") {
            self.at += self.run_length(|byte| !matches!(byte, b'\n' | b'\r'));
        } else {
            let mut depth = 0;
            loop {
                let (length, change) = match self.rest() {
                    [b'/', b'*', ..] => (2, 1),
                    [b'*', b'/', ..] => (2, -1),
                    _ => (1, 0),
                };
                self.at += length;
                depth += change;
                if depth == 0 || self.rest().is_empty() {
                    break;
                }
            }
        }
        let comment = self.blank_from(start);
        self.repaired.comments.push(comment);
    }

    fn annotation(&mut self) {
        let start = self.at;
        self.at += 1;
        self.at += self.run_length(|byte| is_name_byte(byte) || matches!(byte, b'.' | b':'));
        if self.rest().starts_with(b"<") {
            self.at += self.run_length(|byte| !matches!(byte, b'>' | b'\n'));
            self.at += self.run_length(|byte| byte == b'>');
        }
        // After a space, brackets are a function type's if an arrow follows.
        let line = &self.rest()[..self.run_length(|byte| !matches!(byte, b'\n' | b'{'))];
        if line.starts_with(b" (")
            && !line.ends_with(b"(")
            && !line.windows(2).any(|pair| pair == b"->")
        {
            self.at += 1;
        }
        match self.rest() {
            [b'(' | b'[', ..] => self.open(Nest::AnnotationArguments { start }),
            _ => self.end_annotation(start),
        }
    }

    fn end_annotation(&mut self, start: usize) {
        let annotation = self.blank_from(start);
        self.repaired.annotations.push(annotation);
    }

    /// `import a.b.C`, on a line of its own.
    fn import(&mut self) -> Option<()> {
        let is_outside = self.previous() == b'\n' && self.nests.is_empty();
        let rest = self.rest().strip_prefix(b"import ").filter(|_| is_outside)?;
        let line = rest.split(|&byte| byte == b'\n').next()?;
        let names = str::from_utf8(line).ok()?.trim().split('.');
        let is_name = |name: &&str| !name.is_empty() && name.bytes().all(is_name_byte);
        let path = names.map(|name| Some(name).filter(is_name).map(Into::into));
        let import = Import { path: path.collect::<Option<_>>()?, alias: None, is_wildcard: false };
        let start = self.at;
        self.at += "import ".len() + line.len();
        self.blank_from(start);
        self.repaired.imports.push(import);
        Some(())
    }

    fn word(&mut self) {
        let start = self.at;
        self.at += self.run_length(is_name_byte);
        let (before, after) = (self.repaired.input[..start].trim_ascii_end(), self.rest());
        let follows_word = before.last().is_some_and(|&byte| is_name_byte(byte))
            && before.len() + 1 == start
            && self.repaired.input[start - 1] == b' ';
        let next = after.iter().find(|byte| !matches!(byte, b' ' | b'\t'));
        let is_name = match &self.repaired.input[start..self.at] {
            b"where" => !next.is_some_and(|&byte| byte.is_ascii_uppercase()),
            b"get" | b"set" if next == Some(&b'(') => !opens_accessor(after),
            b"get" | b"set" => {
                !follows_word
                    && self
                        .repaired
                        .annotations
                        .last()
                        .is_none_or(|last| last.end as usize <= before.len())
            }
            word if MODIFIERS.contains(&word) => {
                let declares_class = [" class ", " interface ", " object "]
                    .iter()
                    .any(|keyword| after.starts_with(keyword.as_bytes()));
                if follows_word && declares_class {
                    self.blank_from(start);
                    return;
                }
                next.is_some_and(|&byte| !is_name_byte(byte) && !byte.is_ascii_whitespace())
            }
            _ => false,
        };
        if is_name {
            self.repaired.input[start] = b'_';
        }
    }
}

/// Whether a body or type follows the brackets that `code` starts with.
fn opens_accessor(code: &[u8]) -> bool {
    let after_brackets = code.splitn(2, |&byte| byte == b')').nth(1).unwrap_or_default();
    match after_brackets.trim_ascii_start() {
        [b'=', b'=', ..] => false,
        rest => matches!(rest, [b'=' | b'{' | b':', ..]),
    }
}

/// The grammar joins a line that starts with `(` to the line before, as a call. Puts a `;` between
/// the two, and says whether there was such a place.
pub(super) fn part_joined_lines(root: Node, input: &mut [u8]) -> bool {
    let gap_before = |call: Node| {
        let at = span(call).start as usize;
        let gap = input[..at].trim_ascii_end().len();
        (input.get(at) == Some(&b'(')
            && input[gap..at].contains(&b'\n')
            && ends_statement_at_newline(call))
        .then_some(gap)
    };
    let calls = root.subtree().filter(|node| node.kind() == "call_suffix");
    let joined: Vec<_> = calls.filter_map(gap_before).collect();
    for &gap in &joined {
        input[gap] = b';';
    }
    !joined.is_empty()
}

/// Inside round brackets a line break means nothing.
fn ends_statement_at_newline(node: Node) -> bool {
    let mut holders =
        std::iter::successors(node.parent(), Node::parent).map(|holder| holder.kind());
    let nearest = holders.find(|kind| {
        matches!(
            *kind,
            "statements" | "when_entry" | "value_arguments" | "parenthesized_expression"
        )
    });
    matches!(nearest, Some("statements" | "when_entry"))
}
