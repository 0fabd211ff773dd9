//! The tests that the sources declare, by which new, removed and switched ones are known before any build.

use std::collections::{BTreeMap, HashMap, HashSet};

use smol_str::SmolStr;

use crate::coverage::store::Coverage;
use crate::project::snapshot::{Snapshot, Source};
use crate::results::TestId;
use crate::syntax::{ClassForm, Code, Fingerprint, Kind, NodeId, TypeRef};

/// Stands for the tests of a class that does not declare them as methods, as Kotest's do not.
pub const ANY_METHOD: &str = "*";

/// A test with one of these runs under no condition.
const SWITCHED_OFF: [&str; 2] = ["Ignore", "Disabled"];

/// A test method as its source declares it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct DeclaredTest {
    pub module: String,
    pub set: String,
    pub class: String,
    pub method: SmolStr,
}

impl DeclaredTest {
    /// Also for each run of a parameterised test.
    pub fn stands_for(&self, test: &TestId) -> bool {
        test.class == self.class
            && (test.declared_method() == self.method || self.method == ANY_METHOD)
    }
}

/// What decides whether the build runs a test.
#[derive(Clone, Copy, PartialEq)]
pub struct Conditions {
    /// Of its header, those of the classes around and above it, and those of the project's annotations on any of them.
    /// For a class with no test method, of all its code.
    headers: Fingerprint,
    /// It is switched off, and so runs in no build.
    pub is_off: bool,
    /// It has no annotation but the one that makes it a test, and its classes have none.
    pub is_plain: bool,
}

/// Whether a test framework is sure to call a method, by what it is called or annotated with.
pub fn is_test(code: Code, member: NodeId) -> bool {
    let Kind::Function(function) = code.kind(member) else {
        return false;
    };
    // JUnit 3 goes by the name, in a subclass of its TestCase.
    let is_named_so = function.name.starts_with("test")
        && function.parameters.is_empty()
        && !function.modifiers.is_private()
        && matches!(code.parent_kind(member), Kind::Class(class) if !class.supertypes.is_empty());
    is_named_so || code.annotations(member).any(marks_test)
}

fn marks_test(annotation: &str) -> bool {
    annotation.ends_with("Test")
        && !annotation.starts_with("Before")
        && !annotation.starts_with("After")
        || matches!(annotation, "TestFactory" | "TestTemplate" | "Theory")
}

pub fn has_tests(code: Code) -> bool {
    code.tree.nodes().any(|node| is_test(code, node))
}

type Class<'a> = (&'a Source, NodeId);

/// The classes of one kind of tests, by their simple names.
struct Classes<'a> {
    by_name: HashMap<&'a str, Vec<Class<'a>>>,
    /// The annotations that make a method a test, and the supertypes that give a class tests of
    /// another kind, as far as the tests that have run and the project's own annotations show.
    markers: HashSet<&'a str>,
    bases: HashSet<&'a str>,
}

/// Those of the kind that `coverage` is about, with inherited ones.
pub fn tests(snapshot: &Snapshot, coverage: &Coverage) -> BTreeMap<DeclaredTest, Conditions> {
    let classes = Classes::of(snapshot, coverage);
    let mut declared = BTreeMap::new();
    for &(source, node) in classes.by_name.values().flatten() {
        let code = source.code();
        let is_concrete = matches!(code.kind(node), Kind::Class(class) if class.form == ClassForm::Class)
            && !code.modifiers(node).is_abstract;
        let Some(class) = code.binary_name(node).filter(|_| is_concrete) else {
            continue;
        };
        let lineage = classes.lineage((source, node));
        let members = lineage.iter().flat_map(|&(source, node)| {
            source.code().members(node).into_iter().map(move |member| (source, member))
        });
        let mut methods: Vec<_> = members
            .filter(|&(source, member)| classes.is_test(source.code(), member))
            .filter_map(|method| Some((method.0.code().names(method.1).pop()?, Some(method))))
            .collect();
        if methods.is_empty() && classes.has_other_tests(&class, &lineage) {
            methods.push((ANY_METHOD.into(), None));
        }
        let outer =
            code.tree.ancestors(node).filter(|&outer| matches!(code.kind(outer), Kind::Class(_)));
        let around: Vec<_> =
            outer.map(|outer| (source, outer)).chain(lineage.iter().copied()).collect();
        // A subclass's method comes first, and hides the one that it overrides.
        for (method, member) in methods {
            let test = DeclaredTest {
                module: source.origin.module.clone(),
                set: source.origin.set.clone(),
                class: class.clone(),
                method,
            };
            declared
                .entry(test)
                .or_insert_with(|| classes.conditions((source, node), member, &around));
        }
    }
    declared
}

impl<'a> Classes<'a> {
    fn of(snapshot: &'a Snapshot, coverage: &Coverage) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        let (mut markers, mut bases) = (HashSet::new(), HashSet::new());
        let ran: HashSet<_> = coverage
            .tests
            .iter()
            .map(|test| (test.id.class.as_str(), test.id.declared_method()))
            .collect();
        let with_tests: HashSet<_> = ran.iter().map(|&(class, _)| class).collect();
        for source in snapshot.sources.values().filter(|source| source.origin.role == coverage.role)
        {
            let code = source.code();
            for node in code.tree.nodes() {
                let Kind::Class(class) = code.kind(node) else { continue };
                by_name.entry(class.name.as_str()).or_default().push((&**source, node));
                let Some(name) =
                    code.binary_name(node).filter(|name| with_tests.contains(name.as_str()))
                else {
                    continue;
                };
                let has_run = |&member: &NodeId| {
                    code.names(member).iter().any(|method| ran.contains(&(&name, method)))
                };
                let tests: Vec<_> = code.members(node).into_iter().filter(has_run).collect();
                bases.extend(supertypes(code, node).filter(|_| tests.is_empty()));
                let unexplained = tests.into_iter().filter(|&test| !is_test(code, test));
                markers.extend(unexplained.flat_map(|test| code.annotations(test)));
            }
        }
        Self { by_name, markers, bases }
    }

    /// A class, and all above it that the tests' sources have.
    fn lineage(&self, class: Class<'a>) -> Vec<Class<'a>> {
        self.closure(vec![class], |code, node| supertypes(code, node).collect())
    }

    /// Some declarations, and the project's annotations on them and on those.
    fn with_annotations(&self, declarations: Vec<Class<'a>>) -> Vec<Class<'a>> {
        self.closure(declarations, |code, node| code.annotations(node).collect())
    }

    fn closure(
        &self,
        mut all: Vec<Class<'a>>,
        names: impl Fn(Code<'a>, NodeId) -> Vec<&'a str>,
    ) -> Vec<Class<'a>> {
        let mut next = 0;
        while let Some(&(source, node)) = all.get(next) {
            next += 1;
            for &found in names(source.code(), node)
                .into_iter()
                .flat_map(|name| self.by_name.get(name))
                .flatten()
            {
                if !all.iter().any(|known| std::ptr::eq(known.0, found.0) && known.1 == found.1) {
                    all.push(found);
                }
            }
        }
        all
    }

    fn is_test(&self, code: Code<'a>, member: NodeId) -> bool {
        let composed = code.annotations(member).flat_map(|name| self.by_name.get(name)).flatten();
        let composed = self.with_annotations(composed.copied().collect());
        let inner = composed.into_iter().flat_map(|(source, node)| source.code().annotations(node));
        is_test(code, member)
            || matches!(code.kind(member), Kind::Function(_))
                && code
                    .annotations(member)
                    .chain(inner)
                    .any(|name| marks_test(name) || self.markers.contains(name))
    }

    /// Whether a class with no test method may have tests all the same, as a suite or a spec does.
    fn has_other_tests(&self, name: &str, lineage: &[Class<'a>]) -> bool {
        let is_named_so = |name: &str| {
            ["Spec", "Suite", "Test", "Tests"].iter().any(|ending| name.ends_with(ending))
        };
        let (source, class) = lineage[0];
        let mut above = lineage.iter().flat_map(|&(source, node)| supertypes(source.code(), node));
        let mut annotations = source.code().annotations(class);
        let has_nested = source.code().members(class).into_iter().any(|member| {
            source.code().tree.subtree(member).any(|inner| is_test(source.code(), inner))
        });
        !has_nested
            && (above.any(|base| {
                is_named_so(name) || base.ends_with("Spec") || self.bases.contains(base)
            }) || annotations.any(|annotation| {
                marks_test(annotation) || ["RunWith", "Suite"].contains(&annotation)
            }))
    }

    /// `around` are the classes around and above its `class`.
    fn conditions(
        &self,
        class: Class<'a>,
        method: Option<Class<'a>>,
        around: &[Class<'a>],
    ) -> Conditions {
        let all = self.with_annotations(method.iter().chain(around).copied().collect());
        let mut hasher = blake3::Hasher::new();
        for &(source, node) in &all {
            let code = source.code();
            let is_inside = |inner| inner != node && (code.is_member(inner) || code.is_body(inner));
            hasher.update(code.fingerprint_without(node, is_inside).as_bytes());
        }
        // Any edit to a spec may add a test.
        if method.is_none() {
            hasher.update(class.0.code().fingerprint(class.1).as_bytes());
        }
        let annotations = |(source, node): Class<'a>| source.code().annotations(node);
        Conditions {
            headers: hasher.finalize(),
            is_off: method
                .into_iter()
                .chain([class])
                .flat_map(annotations)
                .any(|name| SWITCHED_OFF.contains(&name)),
            is_plain: method.is_some()
                && class.0.code().tree.parent(class.1) == Some(class.0.code().tree.root())
                && all.iter().copied().flat_map(annotations).count() <= 1,
        }
    }
}

fn supertypes(code: Code<'_>, class: NodeId) -> impl Iterator<Item = &str> {
    let all = match code.kind(class) {
        Kind::Class(class) => &class.supertypes[..],
        _ => &[],
    };
    all.iter().filter_map(TypeRef::simple_name)
}
