//! The tokens of a Kotlin file, and what their neighbours say about them before any parse.

use crate::source::Span;
use crate::syntax::tokens::is_word_byte;

/// How many tokens a repair looks at in one direction, which keeps its cost linear.
const REACH: usize = 200;

/// A word, a sign or a bracket. The quotes of a string and its `${` count as brackets.
pub(super) struct Entry {
    pub span: Span,
    pub starts_line: bool,
    /// The innermost opening bracket around it.
    pub holder: Option<u32>,
    /// The other bracket of a pair. Any other token is its own partner.
    pub partner: u32,
}

/// A file's tokens, without its comments, annotations and plain imports.
pub(super) struct Tokens<'t> {
    input: &'t [u8],
    entries: &'t [Entry],
    annotations: &'t [Span],
}

impl<'t> Tokens<'t> {
    pub fn new(input: &'t [u8], entries: &'t [Entry], annotations: &'t [Span]) -> Self {
        Self { input, entries, annotations }
    }

    pub fn iter(&self) -> impl Iterator<Item = Token<'_>> {
        (0..self.entries.len()).map(|at| Token { all: self, at })
    }
}

/// A handle to an [`Entry`]. Past either end of the file it is a token with no text.
#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    all: &'t Tokens<'t>,
    at: usize,
}

impl<'t> Token<'t> {
    fn entry(self) -> Option<&'t Entry> {
        self.all.entries.get(self.at)
    }

    pub fn span(self) -> Span {
        self.entry().map_or(Span::empty_at(0), |entry| entry.span)
    }

    pub fn text(self) -> &'t [u8] {
        &self.all.input[self.span().range()]
    }

    pub fn is(self, text: &str) -> bool {
        self.text() == text.as_bytes()
    }

    pub fn is_any(self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    /// A name, a keyword or a number.
    pub fn is_word(self) -> bool {
        self.text().first().is_some_and(|&byte| is_word_byte(byte) || byte == b'`')
    }

    pub fn starts_line(self) -> bool {
        self.entry().is_none_or(|entry| entry.starts_line)
    }

    pub fn gap_before(self) -> Span {
        let end = self.span().start;
        Span::new(self.previous().span().end.min(end), end)
    }

    pub fn follows_annotation(self) -> bool {
        let (all, gap) = (self.all.annotations, self.gap_before());
        let first = all.partition_point(|annotation| annotation.start < gap.start);
        all.get(first).is_some_and(|annotation| annotation.start < gap.end)
    }

    pub fn next(self) -> Self {
        Self { at: self.at.wrapping_add(1), ..self }
    }

    pub fn previous(self) -> Self {
        Self { at: self.at.wrapping_sub(1), ..self }
    }

    pub fn partner(self) -> Self {
        Self { at: self.entry().map_or(self.at, |entry| entry.partner as usize), ..self }
    }

    pub fn holder(self) -> Option<Self> {
        Some(Self { at: self.entry()?.holder? as usize, ..self })
    }

    /// The later tokens within the same brackets. A pair of brackets is given by its opening one.
    pub fn later_siblings(self) -> impl Iterator<Item = Self> {
        let after = |token: &Self| Self { at: token.at.max(token.partner().at), ..*token }.next();
        std::iter::successors(Some(after(&self)), move |token| Some(after(token)))
            .take_while(move |token| token.is_sibling_of(self) && token.partner().at >= token.at)
            .take(REACH)
    }

    /// The earlier tokens within the same brackets, the nearest first. A pair of brackets is given
    /// by its closing one.
    pub fn earlier_siblings(self) -> impl Iterator<Item = Self> {
        let before =
            |token: &Self| Self { at: token.at.min(token.partner().at), ..*token }.previous();
        std::iter::successors(Some(before(&self)), move |token| Some(before(token)))
            .take_while(move |token| token.is_sibling_of(self))
            .take(REACH)
    }

    fn is_sibling_of(self, other: Self) -> bool {
        self.entry().zip(other.entry()).is_some_and(|(own, other)| own.holder == other.holder)
    }

    /// Whether it has the spelling of a modifier. Any of them may also be a name.
    pub fn may_be_modifier(self) -> bool {
        let of_classes = matches!(
            self.text(),
            b"annotation" | b"data" | b"inner" | b"sealed" | b"value" | b"actual" | b"expect"
        );
        let of_members = matches!(
            self.text(),
            b"abstract" | b"final" | b"open" | b"override" | b"const" | b"lateinit"
        );
        let of_functions = matches!(
            self.text(),
            b"external" | b"infix" | b"inline" | b"operator" | b"suspend" | b"tailrec"
        );
        let of_access = matches!(self.text(), b"public" | b"protected" | b"internal" | b"private");
        of_classes || of_members || of_functions || of_access
    }

    pub fn is_declaration_keyword(self) -> bool {
        match self.text() {
            b"class" => !self.previous().is("::"),
            b"fun" | b"val" | b"var" | b"interface" | b"object" | b"typealias" => true,
            b"enum" => self.next().is("class"),
            b"companion" => self.next().is("object"),
            b"constructor" => self.next().is("(") && !self.previous().is_any(&[".", "fun"]),
            _ => false,
        }
    }

    /// The token itself, or the first after the modifiers that it starts.
    pub fn past_modifiers(self) -> Self {
        let mut run = std::iter::once(self).chain(self.later_siblings());
        run.find(|token| !token.modifies_next()).unwrap_or(self)
    }

    /// At the end of a line, a word such as `data` or `value` is more likely a name.
    pub fn modifies_next(self) -> bool {
        let is_rare_name = || {
            self.is_any(&["override", "abstract", "suspend", "public", "protected", "private"])
                && (self.starts_line() || self.previous().may_be_modifier())
        };
        self.may_be_modifier() && (!self.next().starts_line() || is_rare_name())
    }

    /// Whether it is the `get` or `set` of an accessor that has a body.
    pub fn opens_accessor(self) -> bool {
        let brackets = self.next();
        let has_body = brackets.is("(") && brackets.partner().next().is_any(&["=", "{", ":"]);
        let follows_variable = || {
            let keyword = self.earlier_siblings().find(|token| token.is_declaration_keyword());
            keyword.is_some_and(|keyword| keyword.is("var"))
        };
        match self.text() {
            b"get" => has_body && brackets.next().is(")"),
            b"set" => has_body && (self.is_among_members() || follows_variable()),
            _ => false,
        }
    }

    /// Whether it stands directly in a file or a class's body, and not among statements.
    pub fn is_among_members(self) -> bool {
        let Some(brace) = self.holder() else {
            return true;
        };
        match brace.header_start() {
            _ if !brace.is("{") => false,
            Some(start) if !start.is("}") => start.is_any(&["class", "interface", "object"]),
            // The body of an enum's entry has no keyword.
            _ => brace.holder().is_some_and(Self::opens_enum),
        }
    }

    pub fn opens_enum(self) -> bool {
        self.header_start().is_some_and(|start| start.is("class") && start.previous().is("enum"))
    }

    /// The nearest token before a `{` that shows whose body it opens, or that ends earlier code.
    fn header_start(self) -> Option<Self> {
        self.earlier_siblings().find(|token| {
            token.is_any(&["=", ";", "}", "init"])
                || token.is_declaration_keyword() && !token.is("constructor")
        })
    }
}
