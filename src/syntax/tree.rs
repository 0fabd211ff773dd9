//! A lowered file, and the ways to move about in it.

use smol_str::SmolStr;

use super::{Damage, Kind, Member, UnaryOperator};
use crate::source::{Language, SourceFile, Span};

/// The index of a node in its [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(super) u32);

/// One construct of the model, with its span and its parent.
#[derive(Debug)]
pub(super) struct Node {
    pub kind: Kind,
    pub span: Span,
    /// The root is its own parent.
    pub parent: NodeId,
    /// Nodes are stored after their children, so a subtree is the range from here to the node.
    pub first: NodeId,
}

/// An import statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    pub path: Vec<SmolStr>,
    pub alias: Option<SmolStr>,
    pub is_wildcard: bool,
}

/// An annotation as written.
#[derive(Debug)]
pub struct Annotation {
    pub span: Span,
    /// The simple name: `Test` in `@org.junit.Test(timeout = 5)`, and `JvmName` in `@file:JvmName("A")`.
    pub name: SmolStr,
}

impl Annotation {
    pub(super) fn at(source: &SourceFile, span: Span) -> Self {
        let text = source.text(span);
        let path = text.split(['(', '<']).next().unwrap_or_default();
        Self { span, name: path.rsplit(['@', '.', ':']).next().unwrap_or_default().trim().into() }
    }
}

impl Import {
    /// The one name that this import brings into scope.
    pub fn name(&self) -> Option<&SmolStr> {
        self.alias.as_ref().or(self.path.last()).filter(|_| !self.is_wildcard)
    }
}

/// One source file in the model that Java and Kotlin share.
#[derive(Debug, Default)]
pub struct Tree {
    pub(super) nodes: Vec<Node>,
    pub package: SmolStr,
    pub imports: Vec<Import>,
    /// The modules whose packages a Java file imports, by `import module`.
    pub modules: Vec<SmolStr>,
    /// In source order.
    pub comments: Vec<Span>,
    /// In source order. They have no nodes; a declaration's span includes its own.
    pub annotations: Vec<Annotation>,
    pub damage: Vec<Damage>,
}

impl Tree {
    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub fn root(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn kind(&self, id: NodeId) -> &Kind {
        &self.node(id).kind
    }

    pub fn span(&self, id: NodeId) -> Span {
        self.node(id).span
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        Some(self.node(id).parent).filter(|&parent| parent != id)
    }

    /// All of the file's nodes, children before parents.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> + use<> {
        self.subtree(self.root())
    }

    /// The node, and then its ancestors.
    pub fn outwards(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// From the parent outwards.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self.outwards(id).skip(1)
    }

    /// Each step outwards from a node, as (child, parent).
    pub fn climb(&self, id: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> + '_ {
        self.outwards(id).zip(self.ancestors(id))
    }

    /// The node and all within it, children before parents.
    pub fn subtree(&self, id: NodeId) -> impl DoubleEndedIterator<Item = NodeId> + use<> {
        (self.node(id).first.0..=id.0).map(NodeId)
    }

    pub fn is_within(&self, id: NodeId, outer: NodeId) -> bool {
        (self.node(outer).first..=outer).contains(&id)
    }

    /// The children of `parent` that were lowered before `end`, the last first.
    fn children_before(&self, parent: NodeId, end: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let first = self.node(parent).first;
        let before = move |end: NodeId| (end > first).then(|| NodeId(end.0 - 1));
        std::iter::successors(before(end), move |&child| before(self.node(child).first))
    }

    pub fn children(&self, id: NodeId) -> Vec<NodeId> {
        let mut children: Vec<_> = self.children_before(id, id).collect();
        children.reverse();
        children
    }

    pub fn last_child(&self, id: NodeId) -> Option<NodeId> {
        self.children_before(id, id).next()
    }

    /// The nearest first.
    pub fn earlier_siblings(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self.children_before(self.node(id).parent, self.node(id).first)
    }

    pub fn without_parentheses(&self, mut id: NodeId) -> NodeId {
        while let Kind::Parentheses(inner) = self.kind(id) {
            id = *inner;
        }
        id
    }

    /// The `receiver.name` of a member access or a call.
    pub fn member(&self, id: NodeId) -> Option<&Member> {
        match self.kind(id) {
            Kind::Member(member) => Some(member),
            Kind::Call(call) => Some(&call.callee),
            _ => None,
        }
    }

    /// The call or member access that has this node as its receiver.
    pub fn selected_by(&self, id: NodeId) -> Option<NodeId> {
        self.parent(id)
            .filter(|&parent| self.member(parent).is_some_and(|member| member.receiver == Some(id)))
    }

    /// The variable or member that an assignment, `++` or `--` writes to.
    pub fn written_by(&self, id: NodeId) -> Option<NodeId> {
        match self.kind(id) {
            Kind::Assign { target, .. }
            | Kind::Unary {
                operator: UnaryOperator::Increment | UnaryOperator::Decrement,
                operand: target,
                ..
            } => Some(*target),
            _ => None,
        }
    }

    /// Whether an assignment, `++` or `--` writes to this node.
    pub fn is_written(&self, id: NodeId) -> bool {
        self.parent(id).and_then(|parent| self.written_by(parent)) == Some(id)
    }

    /// `x`, `this.x` or `a.b.c`: reading it twice is the same as reading it once.
    pub fn is_path(&self, id: NodeId) -> bool {
        match self.kind(id) {
            Kind::Name(_) | Kind::This(_) => true,
            Kind::Member(member) => member.receiver.is_some_and(|receiver| self.is_path(receiver)),
            Kind::Parentheses(inner) | Kind::NotNull(inner) => self.is_path(*inner),
            _ => false,
        }
    }

    /// The expression that gives a block, branch or body its value.
    pub fn result(&self, id: NodeId) -> Option<NodeId> {
        match self.kind(id) {
            Kind::Block { .. } => self.result(self.last_child(id)?),
            Kind::Statement(expression) => Some(*expression),
            Kind::Declaration { .. } | Kind::Function(_) | Kind::Class(_) => None,
            _ => Some(id),
        }
    }

    /// Whether control surely leaves by a jump instead of reaching the node's end.
    pub fn always_jumps(&self, id: NodeId) -> bool {
        match self.kind(id) {
            Kind::Jump(_) => true,
            Kind::Block { .. } | Kind::Statement(_) => {
                self.last_child(id).is_some_and(|last| self.always_jumps(last))
            }
            Kind::If { then: Some(then), otherwise: Some(otherwise), .. } => {
                self.always_jumps(*then) && self.always_jumps(*otherwise)
            }
            _ => false,
        }
    }

    /// Whether a node still means the same with spaces for its line breaks.
    pub fn fits_one_line(&self, source: &SourceFile, id: NodeId) -> bool {
        let has_break =
            |id: NodeId| source.line(self.span(id).start) != source.line(self.span(id).end);
        self.subtree(id).filter(|&inner| has_break(inner)).all(|inner| match self.kind(inner) {
            Kind::Literal(_) | Kind::Template | Kind::Damaged => false,
            _ if source.language == Language::Java => true,
            Kind::Block { .. } => self.children(inner).len() <= 1,
            other => !matches!(other, Kind::Class(_) | Kind::Switch { .. }),
        })
    }

    /// Where the annotations start that end at `at`. The span of a Kotlin expression leaves them out.
    pub fn before_annotations(&self, source: &SourceFile, mut at: u32) -> u32 {
        let count = self.annotations.partition_point(|annotation| annotation.span.start < at);
        for Annotation { span, .. } in self.annotations[..count].iter().rev() {
            if self.skip_blanks(source, span.end) < at {
                break;
            }
            at = at.min(span.start);
        }
        at
    }

    /// The first offset from `at` on that is neither white space nor in a comment.
    pub(super) fn skip_blanks(&self, source: &SourceFile, mut at: u32) -> u32 {
        loop {
            at = (source.bytes.len() - source.bytes[at as usize..].trim_ascii_start().len()) as u32;
            match self.comments.binary_search_by_key(&at, |comment| comment.start) {
                Ok(found) => at = self.comments[found].end,
                Err(_) => return at,
            }
        }
    }

    pub fn is_in_comment(&self, at: u32) -> bool {
        let count = self.comments.partition_point(|comment| comment.start <= at);
        self.comments[..count].last().is_some_and(|comment| comment.holds(at))
    }

    pub fn is_in_annotation(&self, at: u32) -> bool {
        self.annotations.iter().any(|annotation| annotation.span.holds(at))
    }

    /// The bytes of a span with each comment replaced by a space.
    pub fn without_comments(&self, source: &SourceFile, span: Span) -> Vec<u8> {
        let first = self.comments.partition_point(|comment| comment.start < span.start);
        let mut code = Vec::new();
        let mut from = span.start;
        for comment in self.comments[first..].iter().take_while(|comment| comment.end <= span.end) {
            code.extend(source.slice(Span::new(from, comment.start)));
            code.push(b' ');
            from = comment.end;
        }
        code.extend(source.slice(Span::new(from, span.end)));
        code
    }
}
