//! Groovy and Kotlin build scripts as flat statements, each with the blocks around it.
//!
//! A script is a program, and only Gradle can run it. This reads the declarative part, which is
//! spelt almost alike in both languages, and passes over the rest.

use std::sync::LazyLock;

use regex::Regex;
use smol_str::SmolStr;

/// Blocks nested deeper than this add nothing to a statement's scope.
const MAX_SCOPE_NAMES: usize = 32;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x)
        (?<comment> //[^\r\n]* | /\*(?s:.*?)\*/ )
      | (?<long> """(?s:.*?)""" | '''(?s:.*?)''' )
      | (?<text> "(?: \$\{[^}\n]*\} | \\. | [^"\\\n] )*" | '(?: \\. | [^'\\\n] )*' | `[^`\n]*` )
      | (?<word> \w+ )
      | [\S\r\n]"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// A word, string or punctuation mark of a build script.
#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A name or a number.
    Word(SmolStr),
    /// A string without its quotes.
    Text(SmolStr),
    Mark(char),
}

impl Token {
    /// Scripts name things by word and by string alike: `main` is `getByName("main")`.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Word(name) | Self::Text(name) => Some(name),
            Self::Mark(_) => None,
        }
    }

    pub fn is_word(&self, any: &[&str]) -> bool {
        matches!(self, Self::Word(word) if any.contains(&word.as_str()))
    }
}

pub fn names(tokens: &[Token]) -> impl DoubleEndedIterator<Item = &str> {
    tokens.iter().filter_map(Token::name)
}

pub fn texts(tokens: &[Token]) -> impl Iterator<Item = &str> {
    tokens.iter().filter(|token| matches!(token, Token::Text(_))).filter_map(Token::name)
}

/// A statement of a build script, with the names of the blocks around it.
#[derive(Clone, Debug)]
pub struct Statement {
    /// The names that open the blocks around it, outermost first.
    pub scope: Vec<SmolStr>,
    pub tokens: Vec<Token>,
}

impl Statement {
    pub fn starts_with(&self, any: &[&str]) -> bool {
        self.tokens.first().is_some_and(|token| token.is_word(any))
    }

    pub fn is_in(&self, any: &[&str]) -> bool {
        self.scope.iter().any(|name| any.contains(&name.as_str()))
    }

    /// The first of these words, and the tokens after it.
    pub fn after(&self, any: &[&str]) -> Option<(usize, &[Token])> {
        let at = self.tokens.iter().position(|token| token.is_word(any))?;
        Some((at, &self.tokens[at + 1..]))
    }

    /// The names that lead to token `at`, so that `a { b.c }` and `a.b.c` read the same.
    pub fn path_to(&self, at: usize) -> impl Iterator<Item = &str> {
        self.scope.iter().map(SmolStr::as_str).chain(names(&self.tokens[..at]))
    }
}

/// A block's opening is a statement too.
pub fn parse(text: &str) -> Vec<Statement> {
    let mut statements = Vec::new();
    let mut scope: Vec<SmolStr> = Vec::new();
    let mut block_starts = Vec::new();
    let mut tokens = Vec::new();
    let mut brackets = 0_usize;
    let mut rest = tokenize(text).into_iter().peekable();
    while let Some(token) = rest.next() {
        let goes_on = brackets > 0
            || matches!(tokens.last(), Some(Token::Mark(',' | '=' | '+' | '.' | ':' | '\\')))
            || matches!(rest.peek(), Some(Token::Mark('.' | '?' | '{')));
        let end = match token {
            Token::Mark('\n' | '\r') if goes_on => continue,
            Token::Mark(end @ ('\n' | '\r' | ';' | '{' | '}')) => end,
            _ => {
                match token {
                    Token::Mark('(' | '[') => brackets += 1,
                    Token::Mark(')' | ']') => brackets = brackets.saturating_sub(1),
                    _ => {}
                }
                tokens.push(token);
                continue;
            }
        };
        // A block also ends any open bracket, so that a misread one costs a statement, not the file.
        brackets = 0;
        let statement = Statement { scope: scope.clone(), tokens: std::mem::take(&mut tokens) };
        if end == '{' {
            block_starts.push(scope.len());
            scope.extend(names(&statement.tokens).map(SmolStr::new));
            scope.truncate(MAX_SCOPE_NAMES);
        } else if end == '}' {
            scope.truncate(block_starts.pop().unwrap_or(0));
        }
        if !statement.tokens.is_empty() {
            statements.push(statement);
        }
    }
    statements
}

/// Ends with a `;`, which closes the last statement.
fn tokenize(text: &str) -> Vec<Token> {
    let tokens = TOKEN.captures_iter(text).filter_map(|found| {
        let whole = &found[0];
        let inside = |quotes: usize| Token::Text(whole[quotes..whole.len() - quotes].into());
        match ["long", "text", "word", "comment"].map(|group| found.name(group).is_some()) {
            [true, ..] => Some(inside(3)),
            [_, true, ..] => Some(inside(1)),
            [_, _, true, _] => Some(Token::Word(whole.into())),
            [.., true] => None,
            _ => whole.chars().next().map(Token::Mark),
        }
    });
    tokens.chain([Token::Mark(';')]).collect()
}
