//! Splits Kotlin into tokens, and blanks what the grammar is better off without.
//!
//! - Annotations: it reads `@Composable () -> Unit` as a call, and an annotated declaration as an
//!   expression.
//! - Comments: one between two lines can join or part them.
//! - Plain imports, which are read here. Such lines are a sixth of an app, and slow to parse.
//! - Bytes in a string that its lexer stumbles on.

use super::tokens::Entry;
use crate::source::Span;
use crate::syntax::Import;
use crate::syntax::tokens::is_word_byte;

/// The input after blanking, and what was found in it. Each list is in source order.
#[derive(Default)]
pub(super) struct Scanned {
    pub input: Vec<u8>,
    pub tokens: Vec<Entry>,
    pub comments: Vec<Span>,
    pub annotations: Vec<Span>,
    pub imports: Vec<Import>,
    /// The most strings that lie within one another.
    pub text_depth: usize,
}

/// What the scanner is inside of.
#[derive(Clone, Copy)]
enum Nest {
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

pub(super) fn scan(input: Vec<u8>) -> Scanned {
    let mut scanner = Scanner::default();
    scanner.scanned.tokens.reserve(input.len() / 8);
    scanner.scanned.input = input;
    while scanner.at < scanner.scanned.input.len() {
        match scanner.nests.last() {
            Some(&(Nest::Text { is_raw, dollars }, _)) => scanner.text(is_raw, dollars),
            _ => scanner.code(),
        }
    }
    scanner.scanned.annotations.sort();
    scanner.scanned
}

#[derive(Default)]
struct Scanner {
    scanned: Scanned,
    at: usize,
    /// Each with the index of the token that opens it.
    nests: Vec<(Nest, u32)>,
    open_texts: usize,
}

impl Scanner {
    fn rest(&self) -> &[u8] {
        self.scanned.input.get(self.at..).unwrap_or_default()
    }

    fn previous(&self) -> u8 {
        self.at.checked_sub(1).map_or(b'\n', |at| self.scanned.input[at])
    }

    /// Whether an `@` here belongs to a label, as in `loop@` or `super<A>@B`.
    fn may_be_at_label(&self) -> bool {
        let before = &self.scanned.input[..self.at];
        is_word_byte(self.previous()) || before.ends_with(b">") && !before.ends_with(b"->")
    }

    fn run_length(&self, wanted: impl Fn(u8) -> bool) -> usize {
        self.rest().iter().take_while(|&&byte| wanted(byte)).count()
    }

    fn blank_from(&mut self, start: usize) -> Span {
        self.at = self.at.min(self.scanned.input.len());
        self.scanned.input[start..self.at]
            .iter_mut()
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
        Span::new(start as u32, self.at as u32)
    }

    /// Takes the next `length` bytes as a token, and gives its index.
    fn token(&mut self, length: usize) -> u32 {
        let Scanned { input, tokens, .. } = &mut self.scanned;
        let (start, index) = (self.at, tokens.len() as u32);
        self.at = input.len().min(start + length);
        tokens.push(Entry {
            span: Span::new(start as u32, self.at as u32),
            starts_line: tokens
                .last()
                .is_none_or(|last| input[last.span.end as usize..start].contains(&b'\n')),
            holder: self.nests.last().map(|&(_, opening)| opening),
            partner: index,
        });
        index
    }

    fn open(&mut self, nest: Nest, length: usize) {
        let opening = self.token(length);
        self.nests.push((nest, opening));
    }

    fn close(&mut self, length: usize) {
        let nest = self.nests.pop();
        let closing = self.token(length);
        match nest {
            Some((Nest::AnnotationArguments { start }, opening)) => {
                self.scanned.tokens.truncate(opening as usize);
                self.end_annotation(start);
            }
            Some((_, opening)) => {
                self.scanned.tokens[opening as usize].partner = closing;
                self.scanned.tokens[closing as usize].partner = opening;
            }
            None => {}
        }
    }

    fn text(&mut self, is_raw: bool, dollars: usize) {
        match self.rest() {
            [b'\\', ..] if !is_raw => self.at += 2,
            // The grammar takes the first for an escape, and the second for the end of the file.
            [b'\\' | b'\0', ..] => self.scanned.input[self.at] = b' ',
            [b'"', ..] if !is_raw => self.close_text(1),
            // It stays counted, since to the grammar a string with no end is still open.
            [b'\n', ..] if !is_raw => _ = self.nests.pop(),
            [b'"', b'"', b'"', ..] => self.close_text(self.run_length(|byte| byte == b'"')),
            [b'$', ..] => {
                let (start, signs) = (self.at, self.run_length(|byte| byte == b'$'));
                self.at += signs;
                if signs < dollars {
                    self.scanned.input[start..self.at].fill(b' ');
                } else if self.rest().starts_with(b"{") {
                    self.at -= 1;
                    self.open(Nest::Brackets, 2);
                }
            }
            _ => self.at += 1,
        }
    }

    fn code(&mut self) {
        match self.rest() {
            [byte, ..] if byte.is_ascii_whitespace() => {
                self.at += self.run_length(|byte| byte.is_ascii_whitespace())
            }
            [byte, ..] if is_word_byte(*byte) => {
                self.import().unwrap_or_else(|| _ = self.token(self.run_length(is_word_byte)))
            }
            [b'/', b'/' | b'*', ..] => self.comment(),
            [b'"' | b'$', ..] => self.open_text(),
            [b'@', ..] if !self.may_be_at_label() => self.annotation(),
            [b'{' | b'(' | b'[', ..] => self.open(Nest::Brackets, 1),
            // A stray bracket does not end an interpolation.
            [b')' | b']', ..] if matches!(self.nests[..], [.., (Nest::Text { .. }, _), _]) => {
                self.at += 1
            }
            [b'}' | b')' | b']', ..] => self.close(1),
            rest => _ = self.token(sign_length(rest)),
        }
    }

    fn open_text(&mut self) {
        let dollars = self.run_length(|byte| byte == b'$');
        let quotes = &self.rest()[dollars..];
        if !quotes.starts_with(b"\"") {
            self.at += dollars;
            return;
        }
        let is_raw = quotes.starts_with(b"\"\"\"");
        let length = dollars + if is_raw { 3 } else { 1 };
        self.open(Nest::Text { is_raw, dollars: dollars.max(1) }, length);
        self.open_texts += 1;
        self.scanned.text_depth = self.scanned.text_depth.max(self.open_texts);
    }

    fn close_text(&mut self, length: usize) {
        self.close(length);
        self.open_texts -= 1;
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
        self.scanned.comments.push(comment);
    }

    fn annotation(&mut self) {
        let start = self.at;
        self.at += 1;
        self.at += self.run_length(|byte| is_word_byte(byte) || matches!(byte, b'.' | b':'));
        if self.rest().starts_with(b"<") {
            self.at += self.run_length(|byte| !matches!(byte, b'>' | b'\n'));
            self.at += self.run_length(|byte| byte == b'>');
        }
        if self.rest().starts_with(b" (") && !starts_function_type(&self.rest()[1..]) {
            self.at += 1;
        }
        match self.rest() {
            [b'(' | b'[', ..] => self.open(Nest::AnnotationArguments { start }, 1),
            _ => self.end_annotation(start),
        }
    }

    fn end_annotation(&mut self, start: usize) {
        let annotation = self.blank_from(start);
        self.scanned.annotations.push(annotation);
    }

    /// `import a.b.C`, on a line of its own.
    fn import(&mut self) -> Option<()> {
        let is_outside = self.previous() == b'\n' && self.nests.is_empty();
        let rest = self.rest().strip_prefix(b"import ").filter(|_| is_outside)?;
        let line = rest.split(|&byte| byte == b'\n').next()?;
        let names = str::from_utf8(line).ok()?.trim().split('.');
        let is_name = |name: &&str| !name.is_empty() && name.bytes().all(is_word_byte);
        let path = names.map(|name| Some(name).filter(is_name).map(Into::into));
        let import = Import { path: path.collect::<Option<_>>()?, alias: None, is_wildcard: false };
        let start = self.at;
        self.at += "import ".len() + line.len();
        self.blank_from(start);
        self.scanned.imports.push(import);
        Some(())
    }
}

/// The length of a character literal, a quoted name or an operator. Only the operators that a
/// repair must tell apart are longer than a byte.
fn sign_length(code: &[u8]) -> usize {
    let past = |from: usize, most: usize, is_end: fn(&u8) -> bool| {
        from + code.iter().skip(from).take(most).position(is_end).map_or(0, |at| at + 1)
    };
    match code {
        [b'\'', b'\\', ..] => past(3, 5, |&byte| byte == b'\''),
        [b'\'', _, b'\'', ..] => 3,
        [b'`', ..] => past(1, usize::MAX, |byte| matches!(byte, b'`' | b'\n')),
        [b'?', b':', b':', ..] => 1,
        [b'-', b'>', ..] | [b':' | b'?', b':', ..] | [b'=' | b'!' | b'<' | b'>', b'=', ..] => 2,
        _ => 1,
    }
}

/// Whether the brackets that `code` starts with hold an arrow or stand before one.
fn starts_function_type(code: &[u8]) -> bool {
    const LONGEST_PARAMETER_LIST: usize = 2000;
    let mut depth = 0;
    for at in 0..code.len().min(LONGEST_PARAMETER_LIST) {
        match &code[at..] {
            [b'-', b'>', ..] => return true,
            [b'(', ..] => depth += 1,
            [b')', ..] if depth > 1 => depth -= 1,
            [b')', rest @ ..] => return rest.trim_ascii_start().starts_with(b"->"),
            _ => {}
        }
    }
    false
}
