//! Where a file's basic blocks begin, and the form of probe that fits there.

use super::code::{Code, words};
use crate::emit::Probe;
use crate::source::Span;
use crate::syntax::{
    BinaryOperator, ClassForm, Damage, Kind, Lambda, Member, NodeId, TypeRef, UnaryOperator,
    VariableForm,
};
use crate::types::Primitive;

pub struct Block {
    pub node: NodeId,
    /// Code in this span runs only after the probe has. Inner blocks lie within it.
    pub region: Span,
    pub probe: Probe,
}

struct Finder<'a> {
    code: Code<'a>,
    blocks: Vec<Block>,
}

/// Ordered by where they start, outer ones first.
pub fn find(code: Code) -> Vec<Block> {
    let mut finder = Finder { code, blocks: Vec::new() };
    finder.visit(code.tree.root(), false);
    let mut blocks = finder.blocks;
    blocks.sort_by_key(|it| (it.region.start, std::cmp::Reverse(it.region.end)));
    blocks
}

/// The starts of the statements and conditions, which tell what lines a block has.
pub fn statements(code: Code) -> Vec<u32> {
    let start = |node: NodeId| match (code.kind(node), code.parent_kind(node)) {
        (Kind::Statement(inner), _) if code.branches(*inner) => None,
        (Kind::Statement(_) | Kind::Jump(_) | Kind::ForEach { .. } | Kind::Assert, _) => Some(node),
        (Kind::Variable(it), _) if it.form == VariableForm::Local => it.value,
        (Kind::If { condition, .. }, _) => Some(*condition),
        (Kind::Loop(repetition), _) => repetition.condition,
        (Kind::Switch { subject }, _) => *subject,
        (Kind::Block { .. }, _) => None,
        _ => code.is_body(node).then_some(node),
    };
    code.tree.subtree(code.tree.root()).filter_map(start).map(|it| code.start(it)).collect()
}

impl Finder<'_> {
    fn add(&mut self, node: NodeId, region: Span, probe: Probe) {
        let is_in_damage = |span: Span| span.overlaps(Span::new(region.start, region.start + 1));
        let mut damage = self.code.tree.damage.iter().map(|it| it.span);
        let is_wrap = !matches!(probe, Probe::Statement(_) | Probe::Initializer(_));
        if !damage.any(|span| is_in_damage(span) || is_wrap && span.overlaps(region)) {
            let block = Block { node, region, probe };
            self.blocks.push(block);
        }
    }

    /// Only code that `runs` in a body gets probes: a field's initialiser may have to stay constant.
    fn visit(&mut self, node: NodeId, mut runs: bool) {
        let code = self.code;
        match code.kind(node) {
            Kind::Damaged => return,
            _ if self.is_contract(node) => return,
            Kind::Class(_) => {
                self.construction(node);
                runs = false;
            }
            Kind::Variable(variable) if variable.modifiers.is_const => {
                runs &= code.holds(node, |it| matches!(it, Kind::Call(_) | Kind::New(_)));
            }
            _ if code.is_body(node) => {
                self.body(node);
                runs = true;
            }
            _ => {}
        }
        if runs {
            self.branches(node);
        }
        let labels = match code.kind(node) {
            Kind::Case(case) if code.is_java() => &case.labels[..],
            _ => &[],
        };
        for child in code.tree.children(node) {
            self.visit(child, runs && !labels.contains(&child));
        }
    }

    /// Kotlin reads a contract while compiling, and wants it first in its function.
    fn is_contract(&self, node: NodeId) -> bool {
        let Kind::Statement(call) = self.code.kind(node) else {
            return false;
        };
        let is_named = |it: &Member| it.name == "contract";
        !self.code.is_java() && self.code.tree.member(*call).is_some_and(is_named)
    }

    /// Tells who makes an instance, even by reflection or with no constructor written.
    fn construction(&mut self, node: NodeId) {
        use ClassForm::{Annotation, Anonymous, Interface};
        let code = self.code;
        let has_none = match code.kind(node) {
            Kind::Class(class) => matches!(class.form, Interface | Annotation | Anonymous),
            _ => true,
        };
        let first =
            code.members(node).into_iter().find(|&it| !matches!(code.kind(it), Kind::Variable(_)));
        if let Some(first) = first.filter(|_| !has_none && !code.has_keyword(node, "record")) {
            let (region, at) = (Span::empty_at(code.start(node)), code.start(first));
            let is_damaged = |it: &Damage| it.span.range().contains(&(at as usize));
            if !code.tree.damage.iter().any(is_damaged) {
                self.add(node, region, Probe::Initializer(at));
            }
        }
    }

    fn body(&mut self, body: NodeId) {
        let (code, span) = (self.code, self.code.tree.span(body));
        match (code.kind(body), code.parent_kind(body)) {
            (Kind::Block { .. }, _) => self.branch(body),
            (_, Kind::Lambda(lambda)) if code.is_java() => {
                if let Some(probe) = self.java_lambda(lambda) {
                    self.add(body, span, probe);
                }
            }
            _ if self.is_closed(span) => self.add(body, span, Probe::Value(span)),
            _ => {}
        }
    }

    fn branches(&mut self, node: NodeId) {
        let code = self.code;
        match code.kind(node) {
            Kind::Block { close, .. } => self.joins(&code.tree.children(node), close + 1),
            Kind::If { condition, then: Some(then), otherwise: Some(otherwise) }
                if self.is_ternary(*condition) =>
            {
                // Passing through a call would hide what the condition binds or assigns.
                let binds = |it: &Kind| matches!(it, Kind::Variable(_) | Kind::Assign { .. });
                for (&arm, when) in [(then, true), (otherwise, false)] {
                    let probe = Probe::Arm(code.tree.span(*condition), when);
                    if !code.holds(*condition, binds) {
                        self.add(arm, code.tree.span(arm), probe);
                    }
                }
            }
            Kind::If { then, otherwise, .. } => {
                then.iter().chain(otherwise).for_each(|&it| self.branch(it))
            }
            Kind::Loop(repetition) => repetition.body.into_iter().for_each(|it| self.branch(it)),
            Kind::ForEach { body, .. } => body.iter().for_each(|&it| self.branch(it)),
            Kind::Catch { body } => self.branch(*body),
            Kind::Try { finally, .. } => finally.iter().for_each(|&it| self.branch(it)),
            Kind::Case(case) => match case.body[..] {
                [first, ..] if case.falls_through => {
                    let (start, end) = (code.start(first), code.tree.span(node).end);
                    self.add(first, Span::new(start, end), Probe::Statement(start));
                    self.joins(&case.body, end);
                }
                [only] if self.yields(node, only) => {
                    let span = code.tree.span(only);
                    self.add(only, span, Probe::Yield(span));
                }
                [only] => self.branch(only),
                _ => {}
            },
            Kind::Binary { operator, right, .. } => {
                let span = code.tree.span(*right);
                match operator {
                    BinaryOperator::And => self.add(*right, span, Probe::AfterAnd(span.start)),
                    BinaryOperator::Or => self.add(*right, span, Probe::AfterOr(span.start)),
                    BinaryOperator::Elvis if self.is_closed(span) => {
                        self.add(*right, span, Probe::Value(span));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn is_ternary(&self, condition: NodeId) -> bool {
        self.code.is_java() && self.after(self.code.tree.span(condition)).0.starts_with(b"?")
    }

    /// Whether an arrow's right side is the value of a Java `switch`.
    fn yields(&self, case: NodeId, body: NodeId) -> bool {
        let code = self.code;
        let switch = code.tree.parent(case).unwrap_or(case);
        let is_arrow_body =
            |it| matches!(code.parent_kind(it), Kind::Case(it) if !it.falls_through);
        let is_value = match (code.tree.parent(switch), code.parent_kind(switch)) {
            (Some(statement), Kind::Statement(_)) => is_arrow_body(statement),
            _ => true,
        };
        code.is_java() && is_value && matches!(code.kind(body), Kind::Statement(_))
    }

    fn branch(&mut self, node: NodeId) {
        let (code, span) = (self.code, self.code.tree.span(node));
        if let Kind::Block { open, close } = *code.kind(node) {
            let first = code.tree.children(node).first().copied();
            let opening = code.delegation(node).or(first.filter(|&it| self.is_contract(it)));
            let probe = match opening.map(|it| code.tree.span(it).end) {
                Some(end) if !code.is_java() => Probe::AfterContract(end),
                end => Probe::Statement(end.unwrap_or(open)),
            };
            self.add(node, Span::new(open, close + 1), probe);
        } else if code.is_java()
            || !code.source.slice(span).starts_with(b"{") && self.is_closed(span)
        {
            let whole = Span::new(code.tree.before_annotations(code.source, span.start), span.end);
            self.add(node, span, Probe::Braces(whole));
        }
    }

    /// A block begins again after each statement that branches.
    fn joins(&mut self, statements: &[NodeId], end: u32) {
        let code = self.code;
        let branches = |kind: &Kind| {
            matches!(
                kind,
                Kind::If { .. }
                    | Kind::Loop(_)
                    | Kind::ForEach { .. }
                    | Kind::Switch { .. }
                    | Kind::Try { .. }
                    | Kind::Jump(_)
            )
        };
        for pair in statements.windows(2) {
            // A stray `;` may stand where a statement would be unreachable.
            if code.holds(pair[0], branches) && !matches!(code.kind(pair[1]), Kind::Other) {
                let start = code.start(pair[1]);
                let probe = Probe::Statement(code.tree.before_annotations(code.source, start));
                self.add(pair[1], Span::new(start, end), probe);
            }
        }
    }

    /// The code that follows a span, and whether it is on a later line.
    fn after(&self, span: Span) -> (&[u8], bool) {
        let Code { source, tree } = self.code;
        let mut at = span.end as usize;
        loop {
            at = source.bytes.len() - source.bytes[at..].trim_ascii_start().len();
            match tree.comments.binary_search_by_key(&at, |it| it.start as usize) {
                Ok(comment) => at = tree.comments[comment].end as usize,
                Err(_) => break,
            }
        }
        let is_later = source.line(at as u32) > source.line(span.end);
        (&source.bytes[at..], is_later)
    }

    /// Whether a Kotlin expression surely ends where the grammar says. If it went on, braces
    /// around it would change what it means.
    fn is_closed(&self, span: Span) -> bool {
        let (rest, is_later) = self.after(span);
        let word = words(rest).next().filter(|it| it.0 == 0).map(|it| it.1);
        match (rest.first(), word) {
            (None | Some(b'}' | b')' | b']' | b',' | b';'), _) => true,
            (_, Some(b"else" | b"while")) => true,
            (Some(b'.' | b'?' | b'&' | b'|' | b'{'), _) | (_, Some(b"as")) => false,
            _ => is_later,
        }
    }

    /// Only its target type tells whether `x -> f(x)` returns a value, so it cannot be given a block.
    fn java_lambda(&self, lambda: &Lambda) -> Option<Probe> {
        let code = self.code;
        let operand = self.first_operand(lambda.body);
        if let Some(operand) = operand.filter(|&it| code.tree.fits_one_line(code.source, it)) {
            return Some(Probe::Operand(code.tree.span(operand)));
        }
        let callee = code.tree.member(lambda.body)?;
        let results = |node| match code.kind(node) {
            Kind::Function(it) if it.name == callee.name => Some(&it.returns),
            _ => None,
        };
        let results: Vec<_> = code.tree.subtree(code.tree.root()).filter_map(results).collect();
        let is_void = !results.is_empty() && results.iter().all(|it| **it == Some(TypeRef::Void));
        (is_void && callee.receiver.is_none()).then(|| Probe::VoidCall(code.tree.span(lambda.body)))
    }

    /// A name or literal that is evaluated before anything else in an expression can throw.
    fn first_operand(&self, node: NodeId) -> Option<NodeId> {
        let code = self.code;
        let is_simple = |it| matches!(code.kind(it), Kind::Name(_) | Kind::This(_));
        match code.kind(node) {
            Kind::Name(_) | Kind::This(_) | Kind::Null => Some(node),
            // As an operand of `?:`, a number could no longer be narrowed to a byte.
            Kind::Literal(it) => {
                matches!(it.primitive, None | Some(Primitive::Boolean)).then_some(node)
            }
            Kind::Parentheses(first)
            | Kind::Index(first)
            | Kind::Cast { value: first, .. }
            | Kind::If { condition: first, .. }
            | Kind::Binary { left: first, .. }
            | Kind::TypeTest { value: Some(first), .. }
            | Kind::Unary { operator: UnaryOperator::Not, operand: first } => {
                self.first_operand(*first)
            }
            Kind::Assign { target, value, .. } if is_simple(*target) => self.first_operand(*value),
            Kind::Assign { target, .. } | Kind::Unary { operand: target, .. }
                if !is_simple(*target) =>
            {
                self.first_operand(*target)
            }
            Kind::New(new) => self.first_argument(new.arguments.first()?.value),
            Kind::Member(member) => self.first_receiver(member.receiver?),
            Kind::Call(call) => {
                let receiver = call.callee.receiver;
                receiver.and_then(|it| self.first_receiver(it)).or_else(|| {
                    let first = call.arguments.first()?.value;
                    self.first_argument(first)
                })
            }
            _ => None,
        }
    }

    fn first_argument(&self, argument: NodeId) -> Option<NodeId> {
        let (code, mut earlier) = (self.code, self.code.tree.earlier_siblings(argument));
        let is_first = earlier.all(|it| matches!(code.kind(it), Kind::Name(_) | Kind::Super));
        match code.kind(argument) {
            _ if !is_first => None,
            Kind::Literal(_) => Some(argument),
            _ => self.first_operand(argument),
        }
    }

    /// A name before a dot may be a class or a package, unless the file has such a variable.
    fn first_receiver(&self, receiver: NodeId) -> Option<NodeId> {
        let code = self.code;
        match code.kind(receiver) {
            Kind::Name(name) => {
                let declares = |it: &Kind| matches!(it, Kind::Variable(it) if it.name == *name);
                code.holds(code.tree.root(), declares).then_some(receiver)
            }
            _ => self.first_operand(receiver),
        }
    }
}
