//! Which tests share static variables. What one run leaves in such a variable can hide a failure
//! in the next, or cause one.
//!
//! Variables are matched by name, which errs towards more sharing.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::coverage::Coverage;
use super::version::Version;
use super::{Code, probes, words};
use crate::results::TestId;
use crate::syntax::{Class, ClassForm, Kind, NodeId, TypeRef, Variable, VariableForm};

/// Types of the two languages' libraries, and functions that make them, that no test can change.
const UNCHANGING: &str = "Boolean Byte Char Character Short Int Integer Long Float Double UByte \
    UShort UInt ULong String UUID Pattern Regex Charset Duration Instant Locale Class BigDecimal \
    BigInteger listOf setOf mapOf emptyList emptySet emptyMap";

/// Variables, each by a number of its own.
#[derive(Clone, Debug, Default)]
struct Access {
    changes: BTreeSet<usize>,
    /// Reads or changes.
    uses: BTreeSet<usize>,
}

impl Access {
    fn add(&mut self, other: &Self) {
        self.changes.extend(&other.changes);
        self.uses.extend(&other.uses);
    }
}

struct Static<'a> {
    home: Code<'a>,
    variable: &'a Variable,
    /// The name that another file must spell to reach it.
    holder: Option<&'a str>,
    /// Whoever reads the variable may change the object in it.
    holds_state: bool,
}

#[derive(Debug, Default)]
pub struct Statics {
    by_block: HashMap<u32, Access>,
    by_test: HashMap<TestId, Access>,
}

impl Statics {
    pub fn find(version: &Version, coverage: &Coverage) -> Self {
        let paths = coverage.files.keys().chain(coverage.unprobed(version));
        let files: Vec<_> = paths.map(|path| version.sources[path].code()).collect();
        let statics = declared(&files);
        let (mut by_block, mut everywhere) = (HashMap::<u32, Access>::new(), Access::default());
        for &code in &files {
            let blocks = coverage.files.get(&code.source.path);
            for (node, access) in accesses(code, &statics) {
                let at = code.start(node);
                match blocks.and_then(|all| Some(&all[probes::innermost(all, at)?])) {
                    Some(block) => by_block.entry(block.number).or_default().add(&access),
                    None if blocks.is_some() && is_in_static_initialiser(code, node) => {}
                    None => everywhere.add(&access),
                }
            }
        }
        let tests = coverage.tests.iter().map(|test| {
            let mut access = everywhere.clone();
            let entered = test
                .blocks
                .iter()
                .flatten()
                .filter_map(|it| by_block.get(it));
            entered.for_each(|it| access.add(it));
            (test.id.clone(), access)
        });
        Self {
            by_test: tests.collect(),
            by_block,
        }
    }

    /// The tests that may see what `tests` leave behind, also by way of each other.
    pub fn downstream<'t>(&self, tests: impl Iterator<Item = &'t TestId>) -> HashSet<&TestId> {
        let (mut found, mut changed) = (HashSet::new(), HashSet::new());
        let mut pending: Vec<_> = tests
            .filter_map(|it| self.by_test.get_key_value(it))
            .collect();
        while let Some((test, access)) = pending.pop() {
            for variable in &access.changes {
                if changed.insert((&test.module, variable)) {
                    let sees = |it: &(&TestId, &Access)| {
                        it.0.module == test.module && it.1.uses.contains(variable)
                    };
                    pending.extend(
                        self.by_test
                            .iter()
                            .filter(sees)
                            .filter(|it| found.insert(it.0)),
                    );
                }
            }
        }
        found
    }

    /// Tells which tests use a variable that `tests` or `blocks` change. `None` if they change none.
    pub fn users<'t>(
        &self,
        tests: impl Iterator<Item = &'t TestId>,
        blocks: impl Iterator<Item = &'t u32>,
    ) -> Option<impl Fn(&TestId) -> bool> {
        let usual = tests.filter_map(|it| self.by_test.get(it));
        let accesses = usual.chain(blocks.filter_map(|it| self.by_block.get(it)));
        let changed: BTreeSet<_> = accesses.flat_map(|it| &it.changes).copied().collect();
        (!changed.is_empty()).then_some(move |test: &TestId| {
            let access = self.by_test.get(test);
            access.is_some_and(|it| !it.uses.is_disjoint(&changed))
        })
    }
}

/// Those that can change.
fn declared<'a>(files: &[Code<'a>]) -> Vec<Static<'a>> {
    let nodes = || {
        let each = |&code: &Code<'a>| {
            code.tree
                .subtree(code.tree.root())
                .map(move |it| (code, it))
        };
        files.iter().flat_map(each)
    };
    let mut unchanging: HashSet<&str> = UNCHANGING.split_whitespace().collect();
    let (mut bases_of_objects, mut filled_arrays) = (HashSet::new(), HashSet::new());
    for (code, node) in nodes() {
        match code.kind(node) {
            // An enum's own fields are looked at by themselves.
            Kind::Class(class) if class.form == ClassForm::Enum => {
                _ = unchanging.insert(&class.name)
            }
            Kind::Class(class)
                if matches!(class.form, ClassForm::Object | ClassForm::Companion) =>
            {
                bases_of_objects.extend(class.supertypes.iter().filter_map(simple_name));
            }
            Kind::Index(array) if is_written(code, node) => {
                filled_arrays.extend(match code.kind(*array) {
                    Kind::Name(name) => Some(name),
                    _ => code.tree.member(*array).map(|it| &it.name),
                });
            }
            _ => {}
        }
    }
    let found = nodes().filter_map(|(code, node)| {
        let variable = field(code, node)?;
        let is_inherited = owner(code, node).is_some_and(|it| bases_of_objects.contains(&*it.name));
        let is_table = variable.modifiers.is_final
            && !variable.name.contains(char::is_lowercase)
            && !filled_arrays.contains(&variable.name);
        let holds_state = !is_unchanging(code, variable, is_table, &unchanging);
        let can_change = holds_state || !variable.modifiers.is_final;
        let classes = code.tree.ancestors(node).filter_map(|it| class(code, it));
        (can_change && (is_inherited || is_static(code, node))).then(|| Static {
            home: code,
            variable,
            holder: classes.last().filter(|_| !is_inherited).map(|it| &*it.name),
            holds_state,
        })
    });
    found.collect()
}

fn class(code: Code<'_>, node: NodeId) -> Option<&Class> {
    match code.kind(node) {
        Kind::Class(class) => Some(class),
        _ => None,
    }
}

fn owner(code: Code<'_>, node: NodeId) -> Option<&Class> {
    code.tree.ancestors(node).find_map(|it| class(code, it))
}

/// An extension property has no storage of its own.
fn field(code: Code<'_>, node: NodeId) -> Option<&Variable> {
    match code.kind(node) {
        Kind::Variable(it) if it.form == VariableForm::Field && it.receiver.is_none() => Some(it),
        _ => None,
    }
}

fn is_static(code: Code, node: NodeId) -> bool {
    use ClassForm::{Companion, Enum, Interface, Object};
    field(code, node).is_some_and(|variable| {
        variable.modifiers.is_static
            || owner(code, node).is_none_or(|class| {
                matches!(class.form, Object | Companion | Enum)
                    || class.form == Interface && code.is_java()
            })
    })
}

fn is_written(code: Code, node: NodeId) -> bool {
    code.tree
        .parent(node)
        .and_then(|it| code.tree.written_by(it))
        == Some(node)
}

fn is_in_static_initialiser(code: Code, node: NodeId) -> bool {
    code.tree.ancestors(node).any(|it| is_static(code, it))
}

fn simple_name(ty: &TypeRef) -> Option<&str> {
    match ty {
        TypeRef::Named { path, .. } => path.last().map(|it| it.as_str()),
        _ => None,
    }
}

/// A logger only writes elsewhere. With `is_table`, an array is taken to hold constants.
fn is_unchanging(code: Code, variable: &Variable, is_table: bool, known: &HashSet<&str>) -> bool {
    let fits = |name: &str| {
        let is_array = name.ends_with("Array") || name.to_lowercase().ends_with("arrayof");
        known.contains(name) || name.contains("Logger") || is_array && is_table
    };
    let by_type = match &variable.ty {
        Some(TypeRef::Primitive(_)) => true,
        Some(TypeRef::Array(_)) => is_table,
        other => other.as_ref().and_then(simple_name).is_some_and(fits),
    };
    let first_of_chain = |&node: &NodeId| code.tree.member(node)?.receiver;
    let first = std::iter::successors(variable.value, first_of_chain).last();
    let by_value = first.is_some_and(|first| match code.kind(first) {
        Kind::Name(name) => fits(name),
        Kind::Call(call) => fits(&call.callee.name),
        Kind::Literal(_) | Kind::Template | Kind::ClassLiteral(_) | Kind::Unary { .. } => true,
        _ => false,
    });
    let is_constant = variable.modifiers.is_const && !code.is_java();
    let has_one_kind_of_value = variable.modifiers.is_final || variable.ty.is_none();
    is_constant || by_type || by_value && has_one_kind_of_value
}

fn accesses(code: Code, statics: &[Static]) -> Vec<(NodeId, Access)> {
    let spelt: HashSet<_> = words(&code.source.bytes).map(|it| it.1).collect();
    let mut visible = HashMap::<String, Vec<usize>>::new();
    for (number, found) in statics.iter().enumerate() {
        let is_named = found.holder.is_none_or(|it| spelt.contains(it.as_bytes()));
        if std::ptr::eq(found.home.tree, code.tree)
            || is_named && !found.variable.modifiers.is_private
        {
            let name = found.variable.name.to_lowercase();
            visible.entry(name).or_default().push(number);
        }
    }
    let tree = code.tree;
    let found = tree.subtree(tree.root()).filter_map(|node| {
        let is_written = is_written(code, node);
        let (name, is_written) = match code.kind(node) {
            Kind::Name(name) => (name.as_str(), is_written),
            Kind::Member(member) => (member.name.as_str(), is_written),
            // Java reaches a Kotlin property through accessors.
            Kind::Call(call) if code.is_java() => match call.callee.name.split_at_checked(3)? {
                (verb @ ("get" | "set"), name) => (name, verb == "set"),
                _ => return None,
            },
            _ => return None,
        };
        let is_meant = |&number: &usize| match code.kind(node) {
            Kind::Call(_) => !statics[number].home.is_java(),
            _ => statics[number].variable.name == name,
        };
        let numbers = visible
            .get(&name.to_lowercase())?
            .iter()
            .copied()
            .filter(is_meant);
        let changes = numbers
            .clone()
            .filter(|&it| is_written || statics[it].holds_state);
        let (changes, uses) = (changes.collect(), numbers.collect());
        Some((node, Access { changes, uses }))
    });
    found.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{Language, RelativePath, SourceFile};

    #[test]
    fn only_variables_that_can_change_are_followed() {
        let text = "
            enum class Mode(val value: Int) { LOW(1) }
            object Radio {
                var isOn = false
                val seen = mutableListOf<String>()
                val TAG = Radio::class.java.simpleName
                val USUAL = Mode.LOW
                val TABLE = intArrayOf(1)
                val COUNTS = intArrayOf(0)
                fun count(value: IntArray) { value[0] = COUNTS[0]++ }
            }
            class Scan { var isOver = false }";
        let source = &SourceFile::new(RelativePath::default(), Language::Kotlin, text.into());
        let tree = &crate::syntax::parse(source);
        let found = declared(&[Code { source, tree }]);
        let names = found.iter().map(|it| it.variable.name.as_str());
        assert_eq!(Vec::from_iter(names), ["isOn", "seen", "COUNTS"]);
    }
}
