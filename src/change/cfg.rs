//! The control-flow graph of one function, initialiser or lambda.
//!
//! It is built from the end backwards: each step is given the vertex that follows it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use smol_str::SmolStr;

use super::outline::outline;
use crate::syntax::{
    BinaryOperator, Case, Code, Fingerprint, Jump, JumpForm, Kind, Loop, NodeId, UnaryOperator,
    VariableForm,
};

/// An index into [`Graph::vertices`].
pub type VertexId = usize;

const EXIT: VertexId = 0;

/// The control-flow graph of one member.
pub struct Graph {
    pub vertices: Vec<Vertex>,
    pub entry: VertexId,
}

/// A statement or condition in a graph.
pub struct Vertex {
    pub label: Fingerprint,
    /// An offset in code that has been entered whenever control gets here.
    pub at: u32,
    /// The bodies and classes that it declares. Vertices of one label have them in the same places.
    pub nested: Vec<NodeId>,
    pub edges: Vec<(Edge, VertexId)>,
}

/// The label of a way out of a vertex.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Next,
    True,
    False,
    /// Into an expression that branches, or into one clause of a `try`.
    Part(usize),
    Case(Fingerprint),
    Default,
    /// To the end of a construct by a way that the graph does not show, such as a jump from a lambda.
    Past,
}

impl Vertex {
    pub fn follow(&self, edge: Edge) -> Option<VertexId> {
        self.edges.iter().find(|(own, _)| *own == edge).map(|(_, target)| *target)
    }
}

/// Where the jumps out of one statement lead.
struct Target {
    label: Option<SmolStr>,
    /// The jumps that it takes even if they have no label.
    takes: &'static [JumpForm],
    after: VertexId,
    again: VertexId,
}

struct Builder<'a> {
    code: Code<'a>,
    vertices: Vec<Vertex>,
    targets: Vec<Target>,
}

impl Graph {
    pub fn of(code: Code, body: NodeId) -> Self {
        let mut builder = Builder { code, vertices: Vec::new(), targets: Vec::new() };
        let at = match code.kind(body) {
            Kind::Block { open, .. } => *open,
            _ => code.start(body),
        };
        builder.mark("exit", at, Vec::new());
        let first = match code.kind(body) {
            Kind::Block { .. } => builder.sequence(&code.tree.children(body), EXIT),
            _ if !code.dialect().blocks_have_values => builder.step(body, vec![(Edge::Next, EXIT)]),
            _ => builder.flow(body, EXIT),
        };
        Self {
            entry: builder.mark("entry", at, vec![(Edge::Next, first)]),
            vertices: builder.vertices,
        }
    }
}

impl Builder<'_> {
    fn mark(&mut self, label: &str, at: u32, edges: Vec<(Edge, VertexId)>) -> VertexId {
        self.vertices.push(Vertex {
            label: blake3::hash(label.as_bytes()),
            at,
            nested: Vec::new(),
            edges,
        });
        self.vertices.len() - 1
    }

    /// Shows where a construct begins or ends, since moving code across that changes its meaning.
    fn boundary(&mut self, label: &str, node: NodeId, next: VertexId) -> VertexId {
        self.mark(label, self.code.start(node), vec![(Edge::Next, next)])
    }

    fn step(&mut self, node: NodeId, edges: Vec<(Edge, VertexId)>) -> VertexId {
        let code = self.code;
        self.step_with(node, edges, |inner| code.branches(inner))
    }

    /// One vertex for straight code. Each expression in it that branches hangs off the vertex, as
    /// it need not be evaluated at all: `a?.f(b && c)`.
    fn step_with(
        &mut self,
        node: NodeId,
        mut edges: Vec<(Edge, VertexId)>,
        is_part: impl Fn(NodeId) -> bool,
    ) -> VertexId {
        let outline = outline(self.code, node, is_part);
        for (index, &part) in outline.parts.iter().enumerate() {
            let done = self.mark("value", self.code.start(part), Vec::new());
            edges.push((Edge::Part(index), self.flow(part, done)));
        }
        self.vertices.push(Vertex {
            label: outline.fingerprint,
            at: self.code.start(node),
            nested: outline.nested,
            edges,
        });
        self.vertices.len() - 1
    }

    fn sequence(&mut self, nodes: &[NodeId], next: VertexId) -> VertexId {
        nodes.iter().rev().fold(next, |next, &node| self.flow(node, next))
    }

    fn flow(&mut self, node: NodeId, next: VertexId) -> VertexId {
        let code = self.code;
        match code.kind(node) {
            Kind::Block { .. } => {
                let statements = code.tree.children(node);
                let next = if statements.iter().any(|&statement| !code.names(statement).is_empty())
                {
                    self.boundary("end of scope", node, next)
                } else {
                    next
                };
                self.sequence(&statements, next)
            }
            Kind::Statement(inner) | Kind::Parentheses(inner) => self.flow(*inner, next),
            Kind::If { condition, then, otherwise, .. } => {
                let then = self.sequence(then.as_slice(), next);
                let otherwise = self.sequence(otherwise.as_slice(), next);
                self.condition(*condition, then, otherwise)
            }
            Kind::Binary { operator: BinaryOperator::And | BinaryOperator::Or, .. } => {
                let [yes, no] = ["true", "false"].map(|value| self.boundary(value, node, next));
                self.condition(node, yes, no)
            }
            Kind::Binary { operator: BinaryOperator::Elvis, left, right, .. } => {
                let edges = vec![(Edge::True, next), (Edge::False, self.flow(*right, next))];
                let test = self.mark("?:", code.start(node), edges);
                self.step(*left, vec![(Edge::Next, test)])
            }
            Kind::Loop(repetition) => self.repetition(node, repetition, next),
            Kind::ForEach { element, iterable, body } => {
                let head = self.step(*element, Vec::new());
                let body = self.loop_body(node, *body, head, next);
                self.vertices[head].edges.extend([(Edge::True, body), (Edge::False, next)]);
                let first = self.step(*iterable, vec![(Edge::Next, head)]);
                self.boundary("for each", node, first)
            }
            Kind::Switch { subject } => self.switch(node, *subject, next),
            Kind::Try { body, finally } => self.attempt(node, *body, *finally, next),
            Kind::Synchronized { body } => {
                let end = self.boundary("end of lock", node, next);
                let first = self.flow(*body, end);
                let first = self.sequence(&code.tree.children(node)[..1], first);
                self.boundary("lock", node, first)
            }
            Kind::Labeled(labeled) => {
                self.targets.push(Target {
                    label: Some(labeled.label.clone()),
                    takes: &[],
                    after: next,
                    again: EXIT,
                });
                let first = self.flow(labeled.body, next);
                self.targets.pop();
                // A jump from a lambda may name the label, and has no edge of its own.
                let edges = vec![(Edge::Next, first), (Edge::Past, next)];
                self.mark(&format!("{}:", labeled.label), code.start(node), edges)
            }
            Kind::Jump(jump) => {
                let edges = vec![(Edge::Next, self.target(jump))];
                self.step_with(node, edges, |inner| inner != node && code.branches(inner))
            }
            _ => self.step(node, vec![(Edge::Next, next)]),
        }
    }

    fn condition(&mut self, node: NodeId, yes: VertexId, no: VertexId) -> VertexId {
        match *self.code.kind(node) {
            Kind::Parentheses(inner) => self.condition(inner, yes, no),
            Kind::Unary { operator: UnaryOperator::Not, operand, .. } => {
                self.condition(operand, no, yes)
            }
            Kind::Binary { operator: BinaryOperator::And, left, right, .. } => {
                let right = self.condition(right, yes, no);
                self.condition(left, right, no)
            }
            Kind::Binary { operator: BinaryOperator::Or, left, right, .. } => {
                let right = self.condition(right, yes, no);
                self.condition(left, yes, right)
            }
            _ => self.test(node, yes, no),
        }
    }

    fn test(&mut self, node: NodeId, yes: VertexId, no: VertexId) -> VertexId {
        self.step(node, vec![(Edge::True, yes), (Edge::False, no)])
    }

    fn target(&self, jump: &Jump) -> VertexId {
        let is_meant = |target: &&Target| match &jump.label {
            _ if matches!(jump.form, JumpForm::Return | JumpForm::Throw) => false,
            Some(_) => target.label == jump.label,
            None => target.takes.contains(&jump.form),
        };
        match self.targets.iter().rfind(is_meant) {
            Some(target) if jump.form == JumpForm::Continue => target.again,
            Some(target) => target.after,
            None => EXIT,
        }
    }

    fn repetition(&mut self, node: NodeId, repetition: &Loop, next: VertexId) -> VertexId {
        let head = self.mark("loop", self.code.start(node), vec![(Edge::Past, next)]);
        let test = |this: &mut Self, yes: VertexId| match repetition.condition {
            Some(condition) => this.condition(condition, yes, next),
            None => yes,
        };
        let first = if repetition.is_do_while {
            let again = test(self, head);
            self.vertices[head].edges.push((Edge::Part(0), again));
            self.loop_body(node, repetition.body, again, next)
        } else {
            let again = self.sequence(&repetition.updates, head);
            let body = self.loop_body(node, repetition.body, again, next);
            test(self, body)
        };
        self.vertices[head].edges.push((Edge::Next, first));
        let start = self.sequence(&repetition.start, head);
        self.boundary("start of loop", node, start)
    }

    fn loop_body(
        &mut self,
        repetition: NodeId,
        body: Option<NodeId>,
        again: VertexId,
        after: VertexId,
    ) -> VertexId {
        let label = match self.code.parent_kind(repetition) {
            Kind::Labeled(labeled) => Some(labeled.label.clone()),
            _ => None,
        };
        self.targets.push(Target {
            label,
            takes: &[JumpForm::Break, JumpForm::Continue],
            after,
            again,
        });
        let first = self.sequence(body.as_slice(), again);
        self.targets.pop();
        first
    }

    fn switch(&mut self, node: NodeId, subject: Option<NodeId>, next: VertexId) -> VertexId {
        let code = self.code;
        let case = |child| match code.kind(child) {
            Kind::Case(case) => Some(&**case),
            _ => None,
        };
        let cases: Vec<&Case> = code.tree.children(node).into_iter().filter_map(case).collect();
        let end = self.boundary("end of switch", node, next);
        self.targets.push(Target {
            label: None,
            takes: match code.parent_kind(node) {
                _ if !code.dialect().has_jump_tables => &[],
                Kind::Statement(_) => &[JumpForm::Break],
                _ => &[JumpForm::Yield],
            },
            after: end,
            again: EXIT,
        });
        let mut bodies: Vec<(&Case, VertexId)> = Vec::new();
        for &case in cases.iter().rev() {
            let below = bodies.last().filter(|_| case.falls_through);
            let first = self.sequence(&case.body, below.map_or(end, |&(_, first)| first));
            bodies.push((case, first));
        }
        self.targets.pop();

        let mut otherwise =
            bodies.iter().find(|(case, _)| case.is_default).map_or(end, |&(_, first)| first);
        let is_pattern = |&label: &NodeId| matches!(code.kind(label), Kind::TypeTest { .. });
        let is_ordered = !code.dialect().has_jump_tables
            || cases.iter().any(|case| case.labels.iter().any(is_pattern));
        let mut edges = vec![(Edge::Past, end)];
        for (case, mut body) in bodies {
            if let Some(guard) = case.guard {
                body = self.condition(guard, body, otherwise);
            }
            for &label in case.labels.iter().rev() {
                match subject {
                    None => otherwise = self.condition(label, body, otherwise),
                    Some(_) if is_ordered => otherwise = self.test(label, body, otherwise),
                    Some(_) => edges.push((Edge::Case(code.fingerprint(label)), body)),
                }
            }
        }
        edges.push((Edge::Default, otherwise));
        // A variable of one case is in scope in the next, without its declaration having run.
        let shared: Vec<_> = cases
            .iter()
            .filter(|case| case.falls_through)
            .flat_map(|case| &case.body)
            .flat_map(|&statement| code.variables(statement))
            .filter(|variable| variable.form == VariableForm::Local)
            .map(|variable| (&variable.name, &variable.ty))
            .collect();
        let shared = BuildHasherDefault::<DefaultHasher>::new().hash_one(shared);
        let choice = self.mark(&format!("switch {shared}"), code.start(node), edges);
        self.sequence(subject.as_slice(), choice)
    }

    /// Any statement may throw, so the clauses hang off the start of the `try`.
    fn attempt(
        &mut self,
        node: NodeId,
        body: NodeId,
        finally: Option<NodeId>,
        next: VertexId,
    ) -> VertexId {
        let code = self.code;
        let cleanup = self.sequence(finally.as_slice(), next);
        let end = self.boundary("end of try", node, cleanup);
        let mut label = format!("try {}", finally.is_some());
        let mut edges = vec![(Edge::Past, cleanup)];
        let mut resources = Vec::new();
        for child in code.tree.children(node) {
            if let Kind::Catch { body } = *code.kind(child) {
                label += &code.fingerprint_without(child, |inner| inner == body).to_hex();
                edges.push((Edge::Part(edges.len()), self.flow(body, end)));
            } else if child != body && Some(child) != finally {
                resources.push(child);
            }
        }
        let first = self.flow(body, end);
        let first = self.boundary("end of resources", node, first);
        edges.push((Edge::Next, self.sequence(&resources, first)));
        self.mark(&label, code.start(node), edges)
    }
}
