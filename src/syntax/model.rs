//! The kinds of node that both languages are lowered to.

use smol_str::SmolStr;

use super::{BinaryOperator, NodeId, UnaryOperator};
use crate::api::Constant;
use crate::source::Span;
use crate::types::Primitive;

/// A node's children are all the nodes within it, whether or not its kind names them.
#[derive(Debug)]
pub enum Kind {
    File,
    Class(Box<Class>),
    Function(Box<Function>),
    Variable(Box<Variable>),
    /// A statement or member that declares variables. Kotlin's `val (a, b) = pair` has a `source`.
    Declaration {
        source: Option<NodeId>,
    },
    TypeAlias(Box<TypeAlias>),

    /// Statements may be inserted at `open` (after `{` or a lambda's `->`) and at `close`.
    Block {
        open: u32,
        close: u32,
    },
    /// An expression that stands as a statement. In Kotlin the last one of a block may be its value.
    Statement(NodeId),
    /// An `if`, or with `is_ternary` Java's `a ? b : c`.
    If {
        condition: NodeId,
        then: Option<NodeId>,
        otherwise: Option<NodeId>,
        is_ternary: bool,
    },
    Loop(Box<Loop>),
    /// `element` is a variable or a declaration.
    ForEach {
        element: NodeId,
        iterable: NodeId,
        body: Option<NodeId>,
    },
    /// `switch` and `when`; the cases are its children. The subject may be a declaration.
    Switch {
        subject: Option<NodeId>,
    },
    Case(Box<Case>),
    /// Resources come before `body`, and catch clauses after it.
    Try {
        body: NodeId,
        finally: Option<NodeId>,
    },
    Catch {
        body: NodeId,
    },
    Labeled(Box<Labeled>),
    Jump(Box<Jump>),
    Synchronized {
        body: NodeId,
    },
    Assert,

    Name(SmolStr),
    This(Option<Box<str>>),
    Super,
    Null,
    Literal(Box<Literal>),
    /// A string whose children are interpolated. `$name` has no braces around its child.
    Template,
    Member(Box<Member>),
    Call(Box<Call>),
    /// Java's `new`, Kotlin's `object :`, and a call of `this(..)` or a superclass's constructor.
    New(Box<New>),
    NewArray(Option<Box<TypeRef>>),
    Lambda(Box<Lambda>),
    /// `receiver::name`, by its name.
    MethodReference(SmolStr),
    ClassLiteral(Box<TypeRef>),
    Cast {
        value: NodeId,
        ty: Box<TypeRef>,
        is_safe: bool,
    },
    /// In a case label the subject is tested, and `value` is absent. Java's bindings are children. A
    /// record pattern has a child for each component: a binding, a test with no `value`, or `Other`.
    TypeTest {
        value: Option<NodeId>,
        ty: Box<TypeRef>,
        is_negated: bool,
    },
    NotNull(NodeId),
    Parentheses(NodeId),
    Index(NodeId),
    /// In this and the next two, `token` is where the operator stands.
    Unary {
        operator: UnaryOperator,
        token: Span,
        operand: NodeId,
    },
    Binary {
        operator: BinaryOperator,
        token: Span,
        left: NodeId,
        right: NodeId,
    },
    /// `operator` is the `+` of `+=`.
    Assign {
        operator: Option<BinaryOperator>,
        token: Span,
        target: NodeId,
        value: NodeId,
    },

    /// Anything that no stage needs to tell apart.
    Other,
    /// What the grammar could not read. Its children are the whole declarations found in it.
    Damaged,
}

/// A type as written.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum TypeRef {
    Unknown,
    Void,
    Primitive(Primitive),
    Named { path: Vec<SmolStr>, arguments: Vec<TypeRef> },
    Array(Box<TypeRef>),
    Function { receiver: Option<Box<TypeRef>>, parameters: Vec<TypeRef>, result: Box<TypeRef> },
}

/// The declaration of a type variable.
#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: SmolStr,
    pub bound: Option<TypeRef>,
}

/// Who may use a declaration, as far as its own modifiers say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    /// None is written: the package in Java, and everyone in Kotlin.
    #[default]
    Unstated,
    Public,
    Protected,
    Internal,
    Private,
}

/// The modifiers of a declaration, in terms that hold for both languages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    pub visibility: Visibility,
    pub is_static: bool,
    /// Java's `final` and Kotlin's `val`.
    pub is_final: bool,
    /// May be a compile-time constant: Java's `final` and Kotlin's `const`.
    pub is_const: bool,
    pub is_abstract: bool,
    pub is_override: bool,
    pub is_operator: bool,
}

impl Modifiers {
    /// `has` tells whether a keyword is written. Each language decides the rest.
    pub(super) fn from_keywords(has: impl Fn(&str) -> bool) -> Self {
        use Visibility::{Internal, Private, Protected, Public};
        let levels = [
            ("public", Public),
            ("protected", Protected),
            ("internal", Internal),
            ("private", Private),
        ];
        Self {
            visibility: levels.into_iter().find(|(word, _)| has(word)).unwrap_or_default().1,
            is_abstract: has("abstract"),
            is_override: has("override"),
            is_operator: has("operator"),
            ..Self::default()
        }
    }

    pub fn is_private(self) -> bool {
        self.visibility == Visibility::Private
    }
}

/// The kinds of class declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassForm {
    Class,
    Interface,
    Enum,
    Annotation,
    Object,
    Companion,
    Anonymous,
}

/// Its members are its children. A Kotlin primary constructor's parameters are children too.
#[derive(Debug)]
pub struct Class {
    pub name: SmolStr,
    pub form: ClassForm,
    pub is_record: bool,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    pub supertypes: Vec<TypeRef>,
}

/// The kinds of declaration that have a body of code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FunctionForm {
    Method,
    Constructor,
    Initializer,
    Getter,
    Setter,
}

/// The declaration of a method, constructor, initialiser or accessor.
#[derive(Debug)]
pub struct Function {
    pub name: SmolStr,
    pub form: FunctionForm,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    pub receiver: Option<TypeRef>,
    pub parameters: Vec<NodeId>,
    /// Absent where it is inferred from an expression body.
    pub returns: Option<TypeRef>,
    pub throws: bool,
    /// A block, or in Kotlin an expression.
    pub body: Option<NodeId>,
    /// Where the signature starts, after any annotations.
    pub signature: u32,
}

/// The kinds of variable declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableForm {
    /// A field or property, also one declared by a constructor parameter or record component.
    Field,
    Local,
    Parameter,
    EnumEntry,
}

/// A property's accessors are its children.
#[derive(Debug)]
pub struct Variable {
    pub name: SmolStr,
    pub form: VariableForm,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    pub receiver: Option<TypeRef>,
    /// Absent where it is inferred. A vararg has its array type.
    pub ty: Option<TypeRef>,
    pub is_vararg: bool,
    /// The initialiser, or a parameter's default.
    pub value: Option<NodeId>,
    pub delegate: Option<NodeId>,
    /// The property that it takes in Kotlin's destructuring by name: `b` in `(val a = b) = c`.
    pub taken_property: Option<SmolStr>,
}

impl Variable {
    pub(super) fn new(name: SmolStr, form: VariableForm, ty: Option<TypeRef>) -> Self {
        let modifiers = Modifiers::default();
        Self {
            name,
            form,
            modifiers,
            type_parameters: Vec::new(),
            receiver: None,
            ty,
            is_vararg: false,
            value: None,
            delegate: None,
            taken_property: None,
        }
    }
}

/// A Kotlin `typealias`.
#[derive(Debug)]
pub struct TypeAlias {
    pub name: SmolStr,
    pub type_parameters: Vec<TypeParameter>,
    pub ty: TypeRef,
}

/// A `for`, `while` or `do` loop.
#[derive(Debug, Default)]
pub struct Loop {
    pub start: Vec<NodeId>,
    pub condition: Option<NodeId>,
    pub updates: Vec<NodeId>,
    pub body: Option<NodeId>,
    pub is_do_while: bool,
}

/// One branch of a `switch` or `when`.
#[derive(Debug, Default)]
pub struct Case {
    pub labels: Vec<NodeId>,
    pub is_default: bool,
    pub guard: Option<NodeId>,
    pub body: Vec<NodeId>,
    /// Java's `case ..:`, as against an arrow.
    pub falls_through: bool,
}

/// A statement or expression with a label.
#[derive(Debug)]
pub struct Labeled {
    pub label: SmolStr,
    pub body: NodeId,
}

/// The kinds of jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpForm {
    Return,
    Throw,
    Break,
    Continue,
    Yield,
}

/// A statement that leaves the normal flow of control.
#[derive(Debug)]
pub struct Jump {
    pub form: JumpForm,
    pub label: Option<SmolStr>,
    pub value: Option<NodeId>,
}

/// A literal, with its value if that is known.
#[derive(Debug)]
pub struct Literal {
    /// Absent for a string.
    pub primitive: Option<Primitive>,
    /// Absent for characters, and for strings with escapes.
    pub value: Option<Constant>,
}

/// `receiver.name`, or a name alone in a call.
#[derive(Debug)]
pub struct Member {
    pub receiver: Option<NodeId>,
    /// Where the `.` or `?.` starts.
    pub dot: u32,
    pub is_safe: bool,
    pub name: SmolStr,
    pub name_span: Span,
}

/// A call of a method or function.
#[derive(Debug)]
pub struct Call {
    /// Calling a value, as in `handlers[0](x)`, has the name `invoke` with an empty span.
    pub callee: Member,
    pub type_arguments: Vec<TypeRef>,
    pub arguments: Vec<Argument>,
}

/// One argument of a call.
#[derive(Debug)]
pub struct Argument {
    pub value: NodeId,
    pub name: Option<SmolStr>,
    pub form: ArgumentForm,
}

/// How an argument is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentForm {
    Plain,
    Spread,
    /// A lambda after the call's brackets, if it has any. A comma is due if they hold arguments
    /// and end without one.
    Trailing {
        closing_bracket: Option<u32>,
        needs_comma: bool,
    },
}

/// The creation of an object, perhaps of an anonymous class.
#[derive(Debug)]
pub struct New {
    pub ty: TypeRef,
    pub arguments: Vec<Argument>,
    /// An anonymous class.
    pub body: Option<NodeId>,
    /// Hands over to another constructor and creates nothing.
    pub is_delegation: bool,
}

/// A lambda expression.
#[derive(Debug)]
pub struct Lambda {
    /// Variables, or declarations that destructure. Kotlin's `it` is not listed.
    pub parameters: Vec<NodeId>,
    /// A block, or an expression.
    pub body: NodeId,
    pub label: Option<SmolStr>,
    /// Kotlin's `fun(..) {}`, which `return` leaves.
    pub is_function: bool,
}

impl TypeRef {
    /// The last name of a class's path: `Entry` in `Map.Entry<K, V>`.
    pub fn simple_name(&self) -> Option<&str> {
        match self {
            Self::Named { path, .. } => path.last().map(SmolStr::as_str),
            _ => None,
        }
    }
}

impl Class {
    pub(super) fn anonymous(supertypes: Vec<TypeRef>) -> Self {
        let (name, modifiers, type_parameters) = Default::default();
        let form = ClassForm::Anonymous;
        Self { name, form, is_record: false, modifiers, type_parameters, supertypes }
    }
}
