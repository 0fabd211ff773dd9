//! What it means that a declaration was added, removed or changed.

use super::marks::{Dependents, Depth, Scope};
use super::owners::Owner;
use crate::api::Constant;
use crate::change::declared_tests;
use crate::change::impact::Region;
use crate::project::snapshot::Source;
use crate::syntax::{
    BinaryOperator, ClassForm, Code, Function, FunctionForm, Kind, NodeId, interop,
};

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

/// Annotations that only compilers and checkers read.
const INERT: [&str; 18] = [
    "CallSuper",
    "CheckResult",
    "Deprecated",
    "JvmField",
    "JvmStatic",
    "Keep",
    "NonNull",
    "NotNull",
    "Nullable",
    "OptIn",
    "Override",
    "PublishedApi",
    "RequiresApi",
    "RequiresPermission",
    "Suppress",
    "SuppressLint",
    "SuppressWarnings",
    "VisibleForTesting",
];

/// Whether a framework or an annotation processor may look for a member.
pub(super) fn is_annotated(code: Code, member: NodeId) -> bool {
    member != code.tree.root() && code.annotations(member).any(|name| !INERT.contains(&name))
}

/// Whether working out a field's initial value can do anything besides, such as throw.
pub fn has_effect(code: Code, node: NodeId) -> bool {
    let acts = match code.kind(node) {
        Kind::Lambda(_) | Kind::Function(_) => return false,
        Kind::Call(_) | Kind::New(_) | Kind::Assign { .. } | Kind::Index(_) => true,
        Kind::Cast { .. } | Kind::NotNull(_) | Kind::Jump(_) | Kind::Damaged => true,
        Kind::Variable(variable) => variable.delegate.is_some(),
        Kind::Binary {
            operator: BinaryOperator::Divide | BinaryOperator::Remainder,
            right,
            ..
        } => {
            !matches!(code.kind(*right), Kind::Literal(divisor) if !matches!(divisor.value, None | Some(Constant::Integer(0))))
        }
        _ => code.tree.written_by(node).is_some(),
    };
    acts || code.tree.children(node).into_iter().any(|child| has_effect(code, child))
}

impl<'a> Dependents<'a> {
    /// Any declaration in a file of the old version may be gone, or mean something else.
    pub fn mark_old_file(&mut self, source: &'a Source) {
        let code = source.code();
        if !code.tree.damage.is_empty() {
            self.mark_modules(&source.file.path);
        }
        self.mark_code(source, Region::Within(code.tree.span(code.tree.root())));
        for member in code.tree.nodes().filter(|&node| code.is_member(node)) {
            self.mark_declaration(source, member, code.tree.parent(member).unwrap_or(member));
        }
    }

    /// Old code can only reach what is new by a name that meant something else before.
    pub fn mark_new_file(&mut self, source: &'a Source) {
        let code = source.code();
        if !code.tree.damage.is_empty() {
            self.mark_modules(&source.file.path);
        }
        for member in code.members(code.tree.root()) {
            self.mark_unnamed_uses(source, member);
            self.mark_reflected("class", code, member);
            if !code.modifiers(member).is_private() {
                self.mark_names_of(code, member, source);
            }
        }
    }

    /// A member of the old version.
    pub fn mark_declaration(&mut self, source: &'a Source, member: NodeId, holder: NodeId) {
        let code = source.code();
        if !matches!(code.kind(member), Kind::Class(_)) {
            self.mark_code(source, Region::Within(code.tree.span(member)));
            return self.mark_addition(source, member, source, holder);
        }
        self.mark_unnamed_uses(source, member);
        let is_enum =
            matches!(code.kind(member), Kind::Class(class) if class.form == ClassForm::Enum);
        let has_arguments =
            || code.tree.children(member).iter().any(|&child| !code.is_member(child));
        if code.is_singleton(member) && (is_enum || has_arguments()) {
            self.mark_static_initialiser(source, member);
        }
        self.mark_class(source, member, Depth::Shape);
    }

    /// A member of `source`, in either version, as part of a class or file of the old one.
    pub fn mark_addition(
        &mut self,
        source: &'a Source,
        member: NodeId,
        old: &'a Source,
        holder: NodeId,
    ) {
        let code = source.code();
        self.mark_unnamed_uses(source, member);
        let kinds: &[_] = match code.kind(member) {
            Kind::Function(_) => &["methods"],
            Kind::Declaration { .. } if code.dialect().has_properties => &["fields", "methods"],
            _ => &["fields"],
        };
        kinds.iter().for_each(|kind| self.mark_reflected(kind, old.code(), holder));
        self.mark_reflected("class", code, member);
        match code.kind(member) {
            Kind::Function(function) => self.mark_function(source, member, function, old, holder),
            Kind::Class(class) if class.form == ClassForm::Companion => {
                for inner in code.members(member) {
                    self.mark_addition(source, inner, old, holder);
                }
            }
            Kind::Class(_) | Kind::TypeAlias(_) => {
                let is_known =
                    |other: &NodeId| old.code().signature(*other) == code.signature(member);
                let is_class = matches!(code.kind(member), Kind::Class(_));
                if !is_class || !old.code().members(holder).iter().any(is_known) {
                    self.mark_names_of(code, member, old);
                }
                // A property that a constructor declares may hide another.
                for variable in code.variables(member).into_iter().filter(|_| is_class) {
                    self.mark_name(&variable.name, Some(old));
                }
            }
            field => {
                self.mark_names_of(code, member, old);
                self.mark_initialiser(code, member, old, holder);
                let is_entry = matches!(field, Kind::Variable(_));
                if is_entry {
                    self.mark_static_initialiser(old, holder);
                }
                let is_reflected = is_annotated(code, member) || code.modifiers(member).is_override;
                if !code.is_static(member) || is_entry || is_reflected {
                    self.mark_class(old, holder, Depth::Shape);
                }
            }
        }
    }

    /// A field of the old version whose initial value may differ. The compiler copies a constant
    /// into the code that names it.
    pub fn mark_value(&mut self, source: &'a Source, field: NodeId, holder: NodeId) {
        let code = source.code();
        self.mark_code(source, Region::Within(code.tree.span(field)));
        self.mark_reflected("fields", code, holder);
        self.mark_names_of(code, field, source);
        self.mark_initialiser(code, field, source, holder);
    }

    pub fn mark_initialiser(&mut self, code: Code, field: NodeId, old: &'a Source, holder: NodeId) {
        let is_static = code.is_static(field);
        if is_static && has_effect(code, field) {
            self.mark_static_initialiser(old, holder);
        }
        let is_read_unnamed = is_annotated(code, field)
            || code.modifiers(field).is_override
            || code.names(field) == ["serialVersionUID"];
        if !is_static || is_read_unnamed {
            self.mark_class(old, holder, Depth::Behaviour);
        }
    }

    /// What a new body leaves in a static field, a later test may read. Coverage cannot show that.
    pub fn mark_static_writes(&mut self, code: Code, body: NodeId, old: &'a Source) {
        let is_type = |node: Option<NodeId>| match node.map(|node| code.kind(node)) {
            Some(Kind::Name(name)) => name.starts_with(char::is_uppercase),
            _ => false,
        };
        for target in code.tree.subtree(body).filter_map(|node| code.tree.written_by(node)) {
            match code.kind(target) {
                Kind::Member(member) if is_type(member.receiver) => {
                    self.mark_name(&member.name, None)
                }
                Kind::Name(name) => {
                    let is_field = |&node: &NodeId| {
                        matches!(code.kind(node), Kind::Declaration { .. })
                            && code.is_member(node)
                            && code.is_static(node)
                            && code.names(node).contains(name)
                    };
                    for field in code.tree.nodes().filter(is_field) {
                        self.mark_names_of(code, field, old);
                    }
                }
                _ => {}
            }
        }
    }

    /// With the names by which the other language knows a property or its accessors.
    pub fn mark_names_of(&mut self, code: Code, member: NodeId, old: &'a Source) {
        for listing in LISTINGS.split_whitespace() {
            self.mark_name(listing, None);
        }
        for name in code.names(member) {
            if code.modifiers(member).is_private() {
                self.mark_name(&name, Some(old));
                continue;
            }
            let owner = Owner::of(code, member);
            self.mark_name_in(&name, Scope::All, owner.clone());
            let has_properties = code.dialect().has_properties;
            let aliases = match code.kind(member) {
                Kind::Function(_) if !has_properties => interop::properties_of(&name),
                Kind::Declaration { .. } if has_properties => interop::accessors_of(&name).into(),
                _ => Vec::new(),
            };
            for alias in aliases {
                self.mark_name_in(
                    &alias,
                    Scope::Dialect { has_properties: !has_properties },
                    owner.clone(),
                );
            }
        }
    }

    fn mark_function(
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
            FunctionForm::Initializer if is_static => {
                return self.mark_static_initialiser(old, holder);
            }
            FunctionForm::Initializer | FunctionForm::Constructor => {
                return self.mark_class(old, holder, Depth::Behaviour);
            }
            _ => self.mark_names_of(code, member, old),
        }
        let (name, modifiers) = (function.name.as_str(), function.modifiers);
        if source.is_test() && declared_tests::is_test(code, member) {
            return;
        }
        let is_virtual = !modifiers.is_private() && !modifiers.is_static;
        let has_supertypes = match old.code().kind(holder) {
            Kind::Class(class) => {
                !class.supertypes.is_empty() || class.form == ClassForm::Anonymous
            }
            _ => return,
        };
        // Where the JVM has said what libraries declare and which classes they search, nothing is guessed.
        let is_inherited =
            self.coverage.and_then(|coverage| Some(coverage.classes.as_ref()?.may_inherit(name)));
        let may_override = modifiers.is_override
            || !code.dialect().marks_overrides_and_constants
                && is_virtual
                && has_supertypes
                && is_inherited != Some(false);
        let may_be_property = is_inherited.is_none() && !interop::properties_of(name).is_empty();
        if is_virtual && may_be_property || is_annotated(code, member) {
            self.mark_class(old, holder, Depth::Shape);
        } else if may_override || code.modifiers(member).is_operator || HOOKS.contains(&name) {
            self.mark_class(old, holder, Depth::Behaviour);
        } else if is_virtual && is_inherited != Some(false) {
            self.mark_class(old, holder, Depth::Heritage);
        }
    }

    /// The static initialiser of a class or file has changed.
    fn mark_static_initialiser(&mut self, source: &'a Source, holder: NodeId) {
        let before = std::mem::replace(&mut self.initialises, true);
        self.mark_class(source, holder, Depth::Behaviour);
        self.initialises = before;
    }

    /// Code may depend on a declaration without naming it, or have no source here: a library's, or
    /// generated code.
    fn mark_unnamed_uses(&mut self, source: &Source, member: NodeId) {
        let code = source.code();
        let package = format!("{}.", code.tree.package);
        let stands_in = source.is_test()
            && PLATFORM.iter().any(|platform| package.starts_with(platform))
            && !declared_tests::has_tests(code);
        let holder = code.tree.parent(member).unwrap_or(member);
        let has_body =
            matches!(code.kind(member), Kind::Function(function) if function.body.is_some());
        let is_processed = is_annotated(code, member) || !has_body && is_annotated(code, holder);
        let is_processed = is_processed && self.has_processors && !declared_tests::has_tests(code);
        let is_extension =
            matches!(code.kind(member), Kind::Function(function) if function.receiver.is_some());
        let is_unnamed = is_extension && code.modifiers(member).is_operator
            || code.annotations(member).any(|name| name == "JvmName");
        if stands_in || is_processed || is_unnamed {
            self.mark_modules(&source.file.path);
        }
    }
}
