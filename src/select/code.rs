//! Code reduced to what a compiler reads, so that two versions of it can be compared.

use std::collections::BTreeSet;

use crate::mutate::Mutant;
use crate::source::{Language, SourceFile, Span};
use crate::syntax::{BinaryOperator, JumpForm, Kind, NodeId, Tree, UnaryOperator};

/// Equal for code that differs only in comments and formatting.
pub type Print = blake3::Hash;

const OPEN: u8 = 1;
const CLOSE: u8 = 2;
const HOLE: u8 = 3;

#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub source: &'a SourceFile,
    pub tree: &'a Tree,
}

/// A statement or declaration without what is compared on its own.
pub struct Outline {
    pub print: Print,
    /// Bodies of functions and lambdas, and classes.
    pub nested: Vec<NodeId>,
    /// Expressions that branch or jump.
    pub parts: Vec<NodeId>,
}

impl<'a> Code<'a> {
    /// The file that a mutant is in, without the mutant.
    pub fn of(mutant: &'a Mutant) -> Self {
        Self { source: &mutant.source, tree: &mutant.tree }
    }

    pub fn kind(self, node: NodeId) -> &'a Kind {
        self.tree.kind(node)
    }

    pub fn parent_kind(self, node: NodeId) -> &'a Kind {
        self.kind(self.tree.parent(node).unwrap_or(node))
    }

    pub fn start(self, node: NodeId) -> u32 {
        self.tree.span(node).start
    }

    pub fn is_java(self) -> bool {
        self.source.language == Language::Java
    }

    pub fn holds(self, node: NodeId, is_wanted: impl Fn(&Kind) -> bool) -> bool {
        self.tree.subtree(node).any(|inner| is_wanted(self.kind(inner)))
    }

    pub fn is_body(self, node: NodeId) -> bool {
        match self.parent_kind(node) {
            Kind::Function(function) => function.body == Some(node),
            Kind::Lambda(lambda) => lambda.body == node,
            _ => false,
        }
    }

    pub fn branches(self, node: NodeId) -> bool {
        use BinaryOperator::{And, Elvis, Or};
        match self.kind(node) {
            Kind::If { .. } | Kind::Switch { .. } | Kind::Try { .. } | Kind::Jump(_) => true,
            Kind::Binary { operator, .. } => matches!(operator, And | Or | Elvis),
            _ => false,
        }
    }

    /// The `this(..)` or `super(..)` that opens the body of a Java constructor.
    pub fn delegation(self, body: NodeId) -> Option<NodeId> {
        let first = *self.tree.children(body).first()?;
        let Kind::Statement(call) = self.kind(first) else {
            return None;
        };
        matches!(self.kind(*call), Kind::New(new) if new.is_delegation).then_some(first)
    }

    /// The deepest node at an offset.
    pub fn node_at(self, offset: u32) -> NodeId {
        let inner = |&node: &NodeId| {
            self.tree
                .children(node)
                .into_iter()
                .find(|&child| self.tree.span(child).range().contains(&(offset as usize)))
        };
        let root = self.tree.root();
        std::iter::successors(Some(root), inner).last().unwrap_or(root)
    }

    pub fn print(self, node: NodeId) -> Print {
        self.print_without(node, |_| false)
    }

    pub fn print_without(self, node: NodeId, is_left_out: impl Fn(NodeId) -> bool) -> Print {
        let mut text = Vec::new();
        self.write(node, &mut text, &mut |inner, _| is_left_out(inner));
        blake3::hash(&text)
    }

    pub fn print_of_span(self, span: Span) -> Print {
        let mut text = Vec::new();
        self.write_tokens(span, &mut text);
        blake3::hash(&text)
    }

    /// `is_part` picks the expressions that get vertices of their own.
    pub fn outline(self, root: NodeId, is_part: impl Fn(NodeId) -> bool) -> Outline {
        let (mut text, mut nested, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        self.write(root, &mut text, &mut |node, text| {
            if node != root && self.is_member(node) {
                return true;
            }
            if node != root && self.is_body(node) {
                nested.push(node);
                if let Some(delegation) = self.delegation(node) {
                    text.extend(self.print(delegation).as_bytes());
                }
            } else if is_part(node) {
                parts.push(node);
            } else {
                nested.extend(matches!(self.kind(node), Kind::Class(_)).then_some(node));
                return false;
            }
            text.push(HOLE);
            if self.decides_a_type(node) {
                self.write_type(node, text);
            }
            true
        });
        Outline { print: blake3::hash(&text), nested, parts }
    }

    /// Stays the same while the type of an expression surely does.
    pub fn print_of_type(self, node: NodeId) -> Print {
        let mut text = Vec::new();
        self.write_type(node, &mut text);
        blake3::hash(&text)
    }

    /// Whether code that does not run can still change, through its type, what the code around it
    /// means: `"" + (ok ? 1 : 2.0)`.
    fn decides_a_type(self, node: NodeId) -> bool {
        let parent = self.tree.parent(node).unwrap_or(node);
        match self.kind(parent) {
            // Callers of a member are found by its name.
            Kind::Function(function) => function.returns.is_none() && !self.is_member(parent),
            Kind::Lambda(_) if self.is_body(node) && self.is_java() => self.branches(node),
            Kind::Lambda(_) => {
                let call = self.tree.parent(parent).unwrap_or(parent);
                let is_conversion = |name: &str| name.starts_with(char::is_uppercase);
                match self.kind(call) {
                    Kind::Call(it) if is_conversion(&it.callee.name) => false,
                    Kind::Call(_) => !matches!(self.parent_kind(call), Kind::Statement(_)),
                    _ => true,
                }
            }
            _ if self.is_java() => true,
            Kind::Jump(_) | Kind::Assign { .. } => false,
            Kind::Variable(variable) => variable.ty.is_none(),
            _ => true,
        }
    }

    fn write_type(self, root: NodeId, text: &mut Vec<u8>) {
        use BinaryOperator::{And, Contains, Equal, NotEqual, Or, Order};
        self.write(root, text, &mut |node, text| {
            let results: Vec<NodeId> = match self.kind(node) {
                _ if node != root && self.is_member(node) => Vec::new(),
                Kind::Literal(literal) => {
                    text.extend(format!("{:?}", literal.primitive).as_bytes());
                    return true;
                }
                Kind::Template => return true,
                Kind::Binary {
                    operator: And | Or | Equal | NotEqual | Order | Contains, ..
                }
                | Kind::Unary { operator: UnaryOperator::Not, .. } => Vec::new(),
                Kind::If { then, otherwise, .. } => then.iter().chain(otherwise).copied().collect(),
                Kind::Switch { .. } => self.results_of_switch(node),
                Kind::Try { finally, .. } => self
                    .tree
                    .children(node)
                    .into_iter()
                    .filter(|it| Some(*it) != *finally)
                    .collect(),
                Kind::Jump(_) | Kind::Loop(_) | Kind::ForEach { .. } | Kind::Assign { .. }
                    if !self.is_java() =>
                {
                    Vec::new()
                }
                Kind::Block { .. } => {
                    self.write_type_of_block(node, text);
                    return true;
                }
                _ => return false,
            };
            let types = results.iter().map(|&it| *self.print_of_type(it).as_bytes());
            text.extend(types.collect::<BTreeSet<_>>().iter().flatten());
            true
        });
    }

    fn results_of_switch(self, switch: NodeId) -> Vec<NodeId> {
        let result = |node: NodeId| match self.kind(node) {
            Kind::Case(case) if self.tree.parent(node) == Some(switch) && !case.falls_through => {
                case.body.last().copied()
            }
            Kind::Jump(jump) if jump.form == JumpForm::Yield => jump.value,
            _ => None,
        };
        self.tree.subtree(switch).filter_map(result).collect()
    }

    /// A Kotlin block's value, and the declarations that it draws on.
    fn write_type_of_block(self, block: NodeId, text: &mut Vec<u8>) {
        let mut statements = self.tree.children(block);
        let Some(last) = statements.pop().filter(|_| !self.is_java()) else {
            return;
        };
        self.write_type(last, text);
        let mut used = self.source.text(self.tree.span(last)).into_owned();
        for statement in statements.into_iter().rev() {
            let names = self.names(statement);
            if names.iter().any(|name| used.contains(name.as_str())) {
                self.write_type(statement, text);
                used += &self.source.text(self.tree.span(statement));
            }
        }
    }

    /// `stands_in` may write something in a node's place, and then says so.
    fn write(
        self,
        node: NodeId,
        text: &mut Vec<u8>,
        stands_in: &mut dyn FnMut(NodeId, &mut Vec<u8>) -> bool,
    ) {
        if stands_in(node, text) {
            return;
        }
        let is_verbatim =
            matches!(self.kind(node), Kind::Literal(_) | Kind::Template | Kind::Damaged);
        let write_gap = |from: u32, to: u32, text: &mut Vec<u8>| match is_verbatim {
            _ if to <= from => {}
            true => text.extend(self.source.slice(Span::new(from, to))),
            false => self.write_tokens(Span::new(from, to), text),
        };
        let mut children = self.tree.children(node);
        children.sort_by_key(|&child| self.start(child));
        let Span { mut start, end } = self.tree.span(node);
        // The brackets keep apart what only spacing does in the source: `a - -b`, or a Kotlin line break.
        text.push(OPEN);
        for child in children {
            write_gap(start, self.start(child), text);
            self.write(child, text, stands_in);
            start = start.max(self.tree.span(child).end);
        }
        write_gap(start, end, text);
        text.push(CLOSE);
    }

    fn write_tokens(self, span: Span, text: &mut Vec<u8>) {
        let bytes = self.tree.without_comments(self.source, span);
        // Annotations and quoted names have no nodes for their strings.
        let is_quote = |byte: &u8| b"\"'`".contains(byte);
        let first = bytes.iter().position(is_quote).unwrap_or(bytes.len());
        let quoted = first..bytes.iter().rposition(is_quote).unwrap_or_default();
        let (mut previous, mut was_space) = (b' ', false);
        for (at, &byte) in bytes.iter().enumerate() {
            if !quoted.contains(&at) {
                if byte.is_ascii_whitespace() || byte == b';' && !self.is_java() {
                    was_space = true;
                    continue;
                }
                if was_space && is_word_byte(previous) && is_word_byte(byte) {
                    text.push(b' ');
                }
                if previous == b',' && b")]}".contains(&byte) {
                    text.pop();
                }
            }
            text.push(byte);
            (previous, was_space) = (byte, false);
        }
    }
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// The words of a text, each with its offset.
pub fn words(text: &[u8]) -> impl Iterator<Item = (u32, &[u8])> {
    let mut next = 0;
    let pieces = text.split(|&byte| !is_word_byte(byte)).map(move |piece| {
        let at = next;
        next += piece.len() as u32 + 1;
        (at, piece)
    });
    pieces.filter(|(_, word)| !word.is_empty())
}
