//! The meaning of each kind of expression.

use smol_str::SmolStr;

use super::hierarchy::ClassRef;
use super::overloads::unboxed;
use super::program::qualified;
use super::{Place, Resolver};
use crate::api;
use crate::syntax::{BinaryOperator, ClassForm, Kind, Member, NodeId, UnaryOperator};
use crate::types::{Primitive, Type, TypeName};

const STRING: &str = "java.lang.String";

/// What an expression stands for: a value, or the name of a class or package.
#[derive(Clone)]
pub(super) enum Meaning {
    Value(Type),
    Class(TypeName),
    /// Also any name that is not known to be something else.
    Package(SmolStr),
}

/// The declaration that a name or member access refers to.
#[derive(Clone, Copy, Default)]
pub enum Symbol<'p> {
    #[default]
    None,
    /// The project's own: a variable, or a Java getter that Kotlin reads as one.
    Variable(Place<'p>),
    Field(&'p api::Class, &'p api::Field),
    Getter(&'p api::Class, &'p api::Method),
}

/// An expression's meaning, and the declaration that gives it.
#[derive(Clone)]
pub(super) struct Resolved<'p> {
    pub meaning: Meaning,
    pub symbol: Symbol<'p>,
}

impl<'p> Resolved<'p> {
    pub fn value(ty: Type, symbol: Symbol<'p>) -> Self {
        Self { meaning: Meaning::Value(ty), symbol }
    }
}

impl From<Meaning> for Resolved<'_> {
    fn from(meaning: Meaning) -> Self {
        Self { meaning, symbol: Symbol::None }
    }
}

impl Default for Resolved<'_> {
    fn default() -> Self {
        Meaning::Value(Type::Unknown).into()
    }
}

impl<'p> Resolver<'p> {
    /// The type of an expression, of a variable, of a function's result, or that an alias stands for.
    pub fn type_of(&self, place: Place<'p>) -> Type {
        let resolved = self.resolved(place);
        let declared = self.value_type(resolved.meaning);
        let may_be_narrowed = place.is_kotlin()
            && matches!(place.kind(), Kind::Name(_) | Kind::Member(_) | Kind::This(_));
        let is_narrowest =
            matches!(declared, Type::Primitive(_)) || matches!(resolved.symbol, Symbol::Getter(..));
        if may_be_narrowed && !is_narrowest {
            self.smart_cast(place).unwrap_or(declared)
        } else {
            declared
        }
    }

    /// The primitive type of a number or boolean, boxed or not.
    pub fn primitive_of(&self, place: Place<'p>) -> Option<Primitive> {
        unboxed(&self.type_of(place))
    }

    pub fn symbol(&self, place: Place<'p>) -> Symbol<'p> {
        match place.kind() {
            Kind::Name(_) | Kind::Member(_) => self.resolved(place).symbol,
            _ => Symbol::None,
        }
    }

    /// The project's variable that a name or member access refers to.
    pub fn declaration_of(&self, place: Place<'p>) -> Option<Place<'p>> {
        match self.symbol(place) {
            Symbol::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// The name of a Kotlin object is also its one instance.
    pub(super) fn value_type(&self, meaning: Meaning) -> Type {
        match meaning {
            Meaning::Value(ty) => ty,
            Meaning::Class(name) => {
                match self.declared_type(name.as_str()).map(|class| (class, class.kind())) {
                    Some((place, Kind::Class(class)))
                        if matches!(class.form, ClassForm::Object | ClassForm::Companion) =>
                    {
                        self.own_type(place)
                    }
                    _ if self.is_library_singleton(&name) => Type::Class(name, [].into()),
                    _ => self
                        .companions(&Type::named(name.as_str()))
                        .into_iter()
                        .next()
                        .unwrap_or_default(),
                }
            }
            Meaning::Package(_) => Type::Unknown,
        }
    }

    pub(super) fn is_library_singleton(&self, name: &TypeName) -> bool {
        self.program.catalog.classes.get(name).is_some_and(api::Class::is_singleton)
    }

    pub(super) fn resolved(&self, place: Place<'p>) -> Resolved<'p> {
        self.memoised(&self.meanings, &place, || match place.kind() {
            Kind::Name(name) => self.name(place, name),
            Kind::Member(member) => self.member(place, member).unwrap_or_default(),
            _ => Meaning::Value(self.computed_type(place).unwrap_or_default()).into(),
        })
    }

    /// What a receiver means, after any smart cast.
    pub(super) fn receiver_meaning(&self, receiver: Place<'p>) -> Meaning {
        match self.resolved(receiver).meaning {
            Meaning::Class(class) => Meaning::Class(class),
            Meaning::Package(package) if self.type_of(receiver) == Type::Unknown => {
                Meaning::Package(package)
            }
            _ => Meaning::Value(self.upper_bound(receiver, self.type_of(receiver))),
        }
    }

    fn member(&self, at: Place<'p>, member: &'p Member) -> Option<Resolved<'p>> {
        let name = member.name.as_str();
        match self.receiver_meaning(at.receiver()?) {
            Meaning::Class(class) => {
                let nested = || {
                    self.nested_type(&self.instantiate(&class, &[]), name)
                        .map(|nested| Meaning::Class(nested).into())
                };
                self.static_property(at, &class, name).or_else(nested).or_else(|| {
                    let instance = self.value_type(Meaning::Class(class.clone()));
                    self.extension_property(at, &instance, name, false)
                })
            }
            Meaning::Package(package) => Some(match self.existing_type(&package, name) {
                Some(class) => Meaning::Class(class).into(),
                None => self
                    .extension_property(at, &Type::Unknown, name, true)
                    .unwrap_or_else(|| Meaning::Package(qualified(&package, name)).into()),
            }),
            Meaning::Value(ty) => self
                .property(at, &ty, name)
                .or_else(|| self.extension_property(at, &ty, name, true)),
        }
    }

    fn computed_type(&self, place: Place<'p>) -> Option<Type> {
        let of = |node: NodeId| self.type_of(place.at(node));
        let boolean = Type::Primitive(Primitive::Boolean);
        Some(match place.kind() {
            Kind::Variable(variable) => self.variable_type(place, variable)?,
            Kind::Function(function) => match &function.returns {
                Some(ty) => self.resolve_type(place, ty),
                None => of(function.body?),
            },
            Kind::TypeAlias(alias) => self.resolve_type(place, &alias.ty),
            Kind::This(label) => self.this_type(place, label.as_deref())?,
            Kind::Super => {
                let class =
                    place.ancestors().find(|outer| matches!(outer.kind(), Kind::Class(_)))?;
                let supertypes = self.supertypes(ClassRef::Source(class));
                let is_interface = |ty: &Type| {
                    ty.class_name()
                        .and_then(|name| self.class(name.as_str()))
                        .is_some_and(ClassRef::is_interface)
                };
                supertypes.iter().find(|ty| !is_interface(ty)).or(supertypes.first())?.clone()
            }
            // A jump yields nothing, so like null it leaves the other branch's type standing.
            Kind::Null | Kind::Jump(_) => Type::Null,
            Kind::Literal(literal) => {
                literal.primitive.map_or_else(|| Type::named(STRING), Type::Primitive)
            }
            Kind::Template => Type::named(STRING),
            Kind::Call(_) => self.call_result(place),
            Kind::New(new) => match (new.body, self.resolve_type(place, &new.ty)) {
                (Some(body), _) => self.own_type(place.at(body)),
                (None, Type::Class(name, arguments)) if arguments.is_empty() => {
                    match self.call_result(place) {
                        Type::Unknown => Type::Class(name, arguments),
                        inferred => inferred,
                    }
                }
                (None, written) => written,
            },
            Kind::NewArray(ty) => self.resolve_type(place, ty.as_ref()?),
            Kind::ClassLiteral(ty) => {
                Type::Class(TypeName::new("java.lang.Class"), [self.resolve_type(place, ty)].into())
            }
            Kind::Cast { ty, .. } => self.resolve_type(place, ty),
            Kind::TypeTest { .. } | Kind::Unary { operator: UnaryOperator::Not, .. } => boolean,
            Kind::NotNull(inner)
            | Kind::Parentheses(inner)
            | Kind::Statement(inner)
            | Kind::Unary { operand: inner, .. } => of(*inner),
            Kind::Assign { target, .. } if !place.is_kotlin() => of(*target),
            Kind::Index(indexed) => self.indexed_type(&of(*indexed)),
            Kind::Binary { operator, left, right, .. } => {
                self.binary_type(*operator, || (of(*left), of(*right)))
            }
            Kind::Block { .. } => of(place.tree().result(place.node)?),
            Kind::If { then, otherwise, .. } => {
                match [(*then)?, (*otherwise)?].map(|branch| (of(branch), place.at(branch))) {
                    [(known, _), (Type::Unknown, open)] | [(Type::Unknown, open), (known, _)]
                        if self.is_open_lookup(open) =>
                    {
                        known
                    }
                    [(then, _), (otherwise, _)] => self.common_type(then, otherwise),
                }
            }
            Kind::Case(case) if !case.falls_through => of(*case.body.last()?),
            Kind::Catch { body } => of(*body),
            Kind::Switch { .. } | Kind::Try { .. } => {
                let is_branch = |child: &Place| {
                    matches!(child.kind(), Kind::Case(_) | Kind::Catch { .. })
                        || matches!(place.kind(), Kind::Try { body, .. } if *body == child.node)
                };
                place
                    .children()
                    .filter(is_branch)
                    .map(|branch| self.type_of(branch))
                    .reduce(|a, b| self.common_type(a, b))?
            }
            _ => return None,
        })
    }

    fn this_type(&self, at: Place<'p>, label: Option<&str>) -> Option<Type> {
        let mut receivers = self.implicit_receivers(at).into_iter();
        match label {
            Some(label) => receivers.find(|receiver| receiver.label.as_deref() == Some(label)),
            None => receivers.next().filter(|receiver| {
                !(receiver.may_be_hidden
                    && receiver
                        .ty
                        .class_name()
                        .is_some_and(|name| self.program.catalog.classes.contains_key(name)))
            }),
        }
        .map(|receiver| receiver.ty)
    }

    fn indexed_type(&self, indexed: &Type) -> Type {
        let value = self.arguments_as(indexed, "java.util.Map").get(1).cloned();
        match value.unwrap_or_else(|| self.element_type(indexed)) {
            Type::Unknown => self.method_result(indexed, "get").unwrap_or_default(),
            element => element,
        }
    }

    fn binary_type(
        &self,
        operator: BinaryOperator,
        operands: impl FnOnce() -> (Type, Type),
    ) -> Type {
        use BinaryOperator::{Add, Divide, Elvis, Multiply, Pair, Subtract};
        match operator {
            _ if operator.gives_boolean() => Type::Primitive(Primitive::Boolean),
            Pair => Type::Class(TypeName::new("kotlin.Pair"), <[Type; 2]>::from(operands()).into()),
            Elvis => match operands() {
                // Most often the right is a call that throws, or an empty collection.
                (left, Type::Unknown) => left,
                (left, right) => self.common_type(left, right),
            },
            Add | Subtract | Multiply | Divide => {
                let (left, right) = operands();
                match (unboxed(&left), unboxed(&right)) {
                    (Some(a), Some(b)) => Type::Primitive(
                        [a, b, Primitive::Int]
                            .into_iter()
                            .max_by_key(|&primitive| primitive as u8)
                            .unwrap_or(a),
                    ),
                    _ if [&left, &right].contains(&&Type::named(STRING)) && operator == Add => {
                        Type::named(STRING)
                    }
                    _ => Type::Unknown,
                }
            }
            _ => Type::Unknown,
        }
    }
}
