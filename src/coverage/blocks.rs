//! Where a file's basic blocks begin.

use crate::emit::Probe;
use crate::source::Span;
use crate::syntax::{BinaryOperator, Class, ClassForm, Code, Kind, NodeId, VariableForm};

/// The start of a basic block, with the probe that fits there.
pub struct BlockStart {
    pub node: NodeId,
    /// Code in this span runs only after the probe has. Inner blocks lie within it.
    pub region: Span,
    pub probe: Probe,
}

struct Finder<'a> {
    code: Code<'a>,
    blocks: Vec<BlockStart>,
}

/// Ordered by where they start, outer ones first.
pub fn find(code: Code) -> Vec<BlockStart> {
    let mut finder = Finder { code, blocks: Vec::new() };
    finder.visit(code.tree.root(), false);
    let mut blocks = finder.blocks;
    blocks.sort_by_key(|block| (block.region.start, std::cmp::Reverse(block.region.end)));
    blocks
}

/// The starts of the statements and conditions, which tell what lines a block has.
pub fn statements(code: Code) -> Vec<u32> {
    let start = |node: NodeId| match (code.kind(node), code.parent_kind(node)) {
        (Kind::Statement(inner), _) if code.branches(*inner) => None,
        (Kind::Statement(_) | Kind::Jump(_) | Kind::ForEach { .. } | Kind::Assert, _) => Some(node),
        (Kind::Variable(variable), _) if variable.form == VariableForm::Local => variable.value,
        (Kind::If { condition, .. }, _) => Some(*condition),
        (Kind::Loop(repetition), _) => repetition.condition,
        (Kind::Switch { subject }, _) => *subject,
        (Kind::Block { .. }, _) => None,
        _ => code.is_body(node).then_some(node),
    };
    code.tree.nodes().filter_map(start).map(|node| code.start(node)).collect()
}

impl Finder<'_> {
    fn add(&mut self, node: NodeId, region: Span, probe: Probe) {
        let is_in_damage = |span: Span| span.overlaps(Span::new(region.start, region.start + 1));
        let mut damage = self.code.tree.damage.iter().map(|damage| damage.span);
        let is_wrap = !matches!(probe, Probe::Statement(_) | Probe::Initializer(_));
        if !damage.any(|span| is_in_damage(span) || is_wrap && span.overlaps(region)) {
            let block = BlockStart { node, region, probe };
            self.blocks.push(block);
        }
    }

    /// Only code that `runs` in a body gets probes: a field's initialiser may have to stay constant.
    fn visit(&mut self, node: NodeId, mut runs: bool) {
        let code = self.code;
        match code.kind(node) {
            Kind::Damaged => return,
            _ if code.is_contract(node) => return,
            Kind::Class(class) => {
                self.construction(node, class);
                runs = false;
            }
            Kind::Variable(variable) if variable.modifiers.is_const => {
                runs &= code.holds(node, |kind| matches!(kind, Kind::Call(_) | Kind::New(_)));
            }
            _ if code.is_body(node) => {
                self.expression(node);
                runs = true;
            }
            _ => {}
        }
        if runs {
            self.branches(node);
        }
        let labels = match code.kind(node) {
            Kind::Case(case) if code.dialect().has_jump_tables => &case.labels[..],
            _ => &[],
        };
        for child in code.tree.children(node) {
            self.visit(child, runs && !labels.contains(&child));
        }
    }

    /// Adds a probe that tells who makes an instance, even by reflection or with no constructor written.
    fn construction(&mut self, node: NodeId, class: &Class) {
        use ClassForm::{Annotation, Anonymous, Interface};
        let code = self.code;
        let first = code
            .members(node)
            .into_iter()
            .find(|&member| !matches!(code.kind(member), Kind::Variable(_)));
        if let Some(at) = first.map(|member| code.start(member))
            && !matches!(class.form, Interface | Annotation | Anonymous)
            && !class.is_record
            && !code.tree.damage.iter().any(|damage| damage.span.holds(at))
        {
            self.add(node, Span::empty_at(code.start(node)), Probe::Initializer(at));
        }
    }

    fn expression(&mut self, node: NodeId) {
        if let Kind::Block { .. } = self.code.kind(node) {
            self.branch(node);
        } else if let Some(probe) = Probe::for_expression(self.code, node) {
            self.add(node, self.code.tree.span(node), probe);
        }
    }

    fn branches(&mut self, node: NodeId) {
        let code = self.code;
        match code.kind(node) {
            Kind::Block { close, .. } => self.joins(&code.tree.children(node), close + 1),
            Kind::If {
                condition,
                then: Some(then),
                otherwise: Some(otherwise),
                is_ternary: true,
            } => {
                // Passing through a call would hide what the condition binds or assigns.
                let binds = |kind: &Kind| matches!(kind, Kind::Variable(_) | Kind::Assign { .. });
                for (&arm, when) in [(then, true), (otherwise, false)] {
                    let probe = Probe::Arm(code.tree.span(*condition), when);
                    if !code.holds(*condition, binds) {
                        self.add(arm, code.tree.span(arm), probe);
                    }
                }
            }
            Kind::If { then, otherwise, .. } => {
                then.iter().chain(otherwise).for_each(|&branch| self.branch(branch))
            }
            Kind::Loop(repetition) => {
                repetition.body.into_iter().for_each(|branch| self.branch(branch))
            }
            Kind::ForEach { body, .. } => body.iter().for_each(|&branch| self.branch(branch)),
            Kind::Catch { body } => self.branch(*body),
            Kind::Try { finally, .. } => finally.iter().for_each(|&branch| self.branch(branch)),
            Kind::Case(case) => match case.body[..] {
                [first, ..] if case.falls_through => {
                    let (start, end) = (code.start(first), code.tree.span(node).end);
                    self.add(first, Span::new(start, end), Probe::Statement(start));
                    self.joins(&case.body, end);
                }
                [only] => self.branch(only),
                _ => {}
            },
            Kind::Binary { operator, right, .. } => {
                let span = code.tree.span(*right);
                match operator {
                    BinaryOperator::And => self.add(*right, span, Probe::AfterAnd(span.start)),
                    BinaryOperator::Or => self.add(*right, span, Probe::AfterOr(span.start)),
                    BinaryOperator::Elvis => self.expression(*right),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn branch(&mut self, node: NodeId) {
        let region = match *self.code.kind(node) {
            Kind::Block { open, close } => Span::new(open, close + 1),
            _ => self.code.tree.span(node),
        };
        if let Some(probe) = Probe::for_branch(self.code, node) {
            self.add(node, region, probe);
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
}
