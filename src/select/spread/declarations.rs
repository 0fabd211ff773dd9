//! What it means that a declaration was added, removed or changed.

use super::{Depth, Scope, Spread};
use crate::select::code::Code;
use crate::select::declared;
use crate::select::impact::Site;
use crate::select::version::Source;
use crate::syntax::{BinaryOperator, ClassForm, Function, FunctionForm, Kind, NodeId};

/// Methods that the platform calls on any class that has them.
const HOOKS: [&str; 10] = [
    "clone",
    "equals",
    "finalize",
    "hashCode",
    "readObject",
    "readObjectNoData",
    "readResolve",
    "toString",
    "writeObject",
    "writeReplace",
];

/// A class of the project in one of these stands in for the platform's, which libraries call.
const PLATFORM: [&str; 6] = ["android.", "androidx.", "com.android.", "dalvik.", "java.", "javax."];

/// Code that spells one of these finds members without naming them.
const LISTINGS: &str = "getDeclaredFields getDeclaredMethods getFields getMethods declaredFields \
    declaredFunctions declaredMemberFunctions declaredMemberProperties declaredMembers declaredMethods \
    memberFunctions memberProperties";

const ACCESSOR_PREFIXES: [&str; 3] = ["get", "set", "is"];

/// What working out a field's initial value can do besides.
#[derive(PartialEq)]
pub enum Effect {
    None,
    Any,
}

impl Effect {
    pub fn of(code: Code, node: NodeId) -> Self {
        let acts = match code.kind(node) {
            Kind::Lambda(_) | Kind::Function(_) => return Self::None,
            Kind::Call(_) | Kind::New(_) | Kind::Assign { .. } | Kind::Index(_) => true,
            Kind::Cast { .. } | Kind::NotNull(_) | Kind::Jump(_) | Kind::Damaged => true,
            Kind::Variable(variable) => variable.delegate.is_some(),
            Kind::Binary {
                operator: BinaryOperator::Divide | BinaryOperator::Other,
                right,
                ..
            } => {
                let text = code.source.slice(code.tree.span(*right));
                !text.first().is_some_and(|it| (b'1'..=b'9').contains(it))
                    && code.source.slice(code.tree.span(node)).iter().any(|it| b"/%".contains(it))
            }
            _ => code.tree.written_by(node).is_some(),
        };
        let mut children = code.tree.children(node).into_iter();
        if acts || children.any(|it| Self::of(code, it) == Self::Any) {
            Self::Any
        } else {
            Self::None
        }
    }
}

impl<'a> Spread<'a> {
    /// Any declaration in a file of the old version may be gone, or mean something else.
    pub fn whole_file(&mut self, source: &'a Source) {
        let code = source.code();
        if !code.tree.damage.is_empty() {
            self.whole_modules(&source.file.path);
        }
        self.touch(source, Site::Within(code.tree.span(code.tree.root())));
        for (member, holder) in code.tree.subtree(code.tree.root()).filter_map(|node| {
            Some((node, code.tree.parent(node).filter(|_| code.is_member(node))?))
        }) {
            self.declaration(source, member, holder);
        }
    }

    /// Old code can only reach what is new by a name that meant something else before.
    pub fn new_file(&mut self, source: &'a Source) {
        let code = source.code();
        if !code.tree.damage.is_empty() {
            self.whole_modules(&source.file.path);
        }
        for member in code.members(code.tree.root()) {
            self.beyond_names(source, member);
            if !code.modifiers(member).is_private {
                self.names_of(code, member, source);
            }
        }
    }

    /// A member of the old version.
    pub fn declaration(&mut self, source: &'a Source, member: NodeId, holder: NodeId) {
        let code = source.code();
        if !matches!(code.kind(member), Kind::Class(_)) {
            self.touch(source, Site::Within(code.tree.span(member)));
            return self.addition(source, member, source, holder);
        }
        self.beyond_names(source, member);
        let is_enum = matches!(code.kind(member), Kind::Class(it) if it.form == ClassForm::Enum);
        let has_arguments = || code.tree.children(member).iter().any(|&it| !code.is_member(it));
        if code.is_singleton(member) && (is_enum || has_arguments()) {
            self.initialisation(source, member);
        }
        self.class(source, member, Depth::Shape);
    }

    /// A member of `source`, in either version, as part of a class or file of the old one.
    pub fn addition(
        &mut self,
        source: &'a Source,
        member: NodeId,
        old: &'a Source,
        holder: NodeId,
    ) {
        let code = source.code();
        self.beyond_names(source, member);
        match code.kind(member) {
            Kind::Function(function) => self.function(source, member, function, old, holder),
            Kind::Class(class) if class.form == ClassForm::Companion => {
                for inner in code.members(member) {
                    self.addition(source, inner, old, holder);
                }
            }
            Kind::Class(_) | Kind::TypeAlias(_) => {
                let is_known = |it: &NodeId| old.code().key(*it) == code.key(member);
                let is_class = matches!(code.kind(member), Kind::Class(_));
                if !is_class || !old.code().members(holder).iter().any(is_known) {
                    self.names_of(code, member, old);
                }
                // A property that a constructor declares may hide another.
                for variable in code.variables(member).into_iter().filter(|_| is_class) {
                    self.name(&variable.name, Some(old));
                }
            }
            field => {
                self.names_of(code, member, old);
                self.initialiser(code, member, old, holder);
                let is_entry = matches!(field, Kind::Variable(_));
                if is_entry {
                    self.initialisation(old, holder);
                }
                let is_reflected =
                    code.is_annotated(member) || code.has_keyword(member, "override");
                if !code.is_static(member) || is_entry || is_reflected {
                    self.class(old, holder, Depth::Shape);
                }
            }
        }
    }

    /// A field of the old version whose initial value may differ. The compiler copies a constant
    /// into the code that names it.
    pub fn value(&mut self, source: &'a Source, field: NodeId, holder: NodeId) {
        let code = source.code();
        self.touch(source, Site::Within(code.tree.span(field)));
        self.names_of(code, field, source);
        self.initialiser(code, field, source, holder);
    }

    pub fn initialiser(&mut self, code: Code, field: NodeId, old: &'a Source, holder: NodeId) {
        let is_static = code.is_static(field);
        if is_static && Effect::of(code, field) == Effect::Any {
            self.initialisation(old, holder);
        }
        let is_read_unnamed = code.is_annotated(field)
            || code.has_keyword(field, "override")
            || code.names(field) == ["serialVersionUID"];
        if !is_static || is_read_unnamed {
            self.class(old, holder, Depth::Behaviour);
        }
    }

    /// What a new body leaves in a static field, a later test may read. Coverage cannot show that.
    pub fn static_writes(&mut self, code: Code, body: NodeId, old: &'a Source) {
        let is_type = |node: Option<NodeId>| match node.map(|it| code.kind(it)) {
            Some(Kind::Name(name)) => name.starts_with(char::is_uppercase),
            _ => false,
        };
        for target in code.tree.subtree(body).filter_map(|it| code.tree.written_by(it)) {
            match code.kind(target) {
                Kind::Member(member) if is_type(member.receiver) => self.name(&member.name, None),
                Kind::Name(name) => {
                    let is_field = |&it: &NodeId| {
                        matches!(code.kind(it), Kind::Declaration { .. })
                            && code.is_member(it)
                            && code.is_static(it)
                            && code.names(it).contains(name)
                    };
                    for field in code.tree.subtree(code.tree.root()).filter(is_field) {
                        self.names_of(code, field, old);
                    }
                }
                _ => {}
            }
        }
    }

    /// With the names by which the other language knows a property or its accessors.
    pub fn names_of(&mut self, code: Code, member: NodeId, old: &'a Source) {
        for listing in LISTINGS.split_whitespace() {
            self.name(listing, None);
        }
        for name in code.names(member) {
            if code.modifiers(member).is_private {
                self.name(&name, Some(old));
                continue;
            }
            self.name(&name, None);
            let aliases = match (code.kind(member), property_of(&name)) {
                (Kind::Function(_), Some(stem)) if code.is_java() => {
                    let lower = stem[..1].to_lowercase() + &stem[1..];
                    vec![lower, stem.to_lowercase(), format!("is{stem}")]
                }
                (Kind::Declaration { .. }, stem) if !code.is_java() => {
                    let mut letters = name.chars();
                    let first = letters.next().into_iter().flat_map(char::to_uppercase);
                    let upper: String = first.chain(letters).collect();
                    vec![format!("get{upper}"), format!("set{}", stem.unwrap_or(&upper))]
                }
                _ => Vec::new(),
            };
            for alias in aliases {
                self.name_in(&alias, Scope::NotIn(code.source.language));
            }
        }
    }

    fn function(
        &mut self,
        source: &'a Source,
        member: NodeId,
        function: &Function,
        old: &'a Source,
        holder: NodeId,
    ) {
        let code = source.code();
        let is_static = code.is_static(member);
        match function.form {
            FunctionForm::Initializer if is_static => return self.initialisation(old, holder),
            FunctionForm::Initializer | FunctionForm::Constructor => {
                return self.class(old, holder, Depth::Behaviour);
            }
            _ => self.names_of(code, member, old),
        }
        let (name, modifiers) = (function.name.as_str(), function.modifiers);
        if source.is_test() && declared::is_test(code, member) {
            return;
        }
        let is_virtual = !modifiers.is_private && !modifiers.is_static;
        let has_supertypes = match old.code().kind(holder) {
            Kind::Class(class) => {
                !class.supertypes.is_empty() || class.form == ClassForm::Anonymous
            }
            _ => return,
        };
        let may_override = if code.is_java() {
            is_virtual && has_supertypes
        } else {
            code.has_keyword(member, "override")
        };
        if is_virtual && property_of(name).is_some() || code.is_annotated(member) {
            self.class(old, holder, Depth::Shape);
        } else if may_override || is_operator(code, member) || HOOKS.contains(&name) {
            self.class(old, holder, Depth::Behaviour);
        } else if is_virtual {
            self.class(old, holder, Depth::Heritage);
        }
    }

    /// The static initialiser of a class or file has changed.
    fn initialisation(&mut self, source: &'a Source, holder: NodeId) {
        let before = std::mem::replace(&mut self.initialises, true);
        self.class(source, holder, Depth::Behaviour);
        self.initialises = before;
    }

    /// Code may depend on a declaration without naming it, or have no source here: a library's, or
    /// generated code.
    fn beyond_names(&mut self, source: &Source, member: NodeId) {
        let code = source.code();
        let package = format!("{}.", code.tree.package);
        let stands_in = source.is_test()
            && PLATFORM.iter().any(|it| package.starts_with(it))
            && !declared::has_tests(code);
        let holder = code.tree.parent(member).unwrap_or(member);
        let has_body = matches!(code.kind(member), Kind::Function(it) if it.body.is_some());
        let is_processed = code.is_annotated(member) || !has_body && code.is_annotated(holder);
        let is_processed = is_processed && self.has_processors && !declared::has_tests(code);
        let is_extension = matches!(code.kind(member), Kind::Function(it) if it.receiver.is_some());
        let is_unnamed = is_extension && is_operator(code, member)
            || code.annotations(member).contains(&"JvmName".into());
        if stands_in || is_processed || is_unnamed {
            self.whole_modules(&source.file.path);
        }
    }
}

fn is_operator(code: Code, function: NodeId) -> bool {
    !code.is_java() && code.has_keyword(function, "operator")
}

/// `Name` in `getName`.
fn property_of(accessor: &str) -> Option<&str> {
    let mut stems = ACCESSOR_PREFIXES.iter().filter_map(|it| accessor.strip_prefix(it));
    stems.find(|stem| stem.starts_with(|first: char| first.is_ascii_uppercase()))
}
