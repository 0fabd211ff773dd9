//! Which values come from a device, followed through variables, arithmetic and conversions.

use super::DeviceCode;
use crate::api::Class;
use crate::mutate::roles;
use crate::mutate::site::{Subject, device_subject};
use crate::resolve::{Invocation, Place, Symbol};
use crate::syntax::{BinaryOperator, ClassForm, JumpForm, Kind, UnaryOperator, VariableForm};
use crate::types::{Primitive, Type};

/// What a device's value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::mutate) enum Nature {
    /// An object of a device's class.
    Object,
    /// What a command returned, or a whole number that a callback was given: mostly a status.
    Code,
    /// A measurement, or a number out of a payload.
    Reading,
    /// Raw bytes, or a buffer or stream of them.
    Payload,
    /// Any other information, such as a name or a type.
    Detail,
}

/// Where a value comes from.
#[derive(Clone)]
pub(in crate::mutate) struct Origin {
    pub subject: Subject,
    pub nature: Nature,
}

impl Origin {
    fn with(self, nature: Nature) -> Self {
        Self { nature, ..self }
    }
}

impl<'p> DeviceCode<'_, 'p> {
    /// The origin of an expression's or a variable's value, if that is a device.
    pub fn origin(&self, place: Place<'p>) -> Option<Origin> {
        if let Some(known) = self.origins.borrow().get(&place) {
            return known.clone();
        }
        // A value that depends on itself has the origin of its other parts.
        self.origins.borrow_mut().insert(place, None);
        let origin =
            self.resolver.deeper(|| self.device_object(place).or_else(|| self.traced(place)));
        let origin = origin.filter(|origin| !self.defined.contains(&origin.subject.api));
        self.origins.borrow_mut().insert(place, origin.clone());
        origin
    }

    fn device_object(&self, place: Place<'p>) -> Option<Origin> {
        if !matches!(
            place.kind(),
            Kind::Name(_) | Kind::Member(_) | Kind::Call(_) | Kind::Variable(_)
        ) {
            return None;
        }
        let ty = self.resolver.type_of(place);
        let class = self.resolver.program.catalog.classes.get(ty.class_name()?)?;
        let nature = if self.holds_bytes(&ty) { Nature::Payload } else { Nature::Object };
        Some(Origin { subject: Subject::class(class)?, nature })
    }

    fn traced(&self, place: Place<'p>) -> Option<Origin> {
        let of = |node| self.origin(place.at(node));
        match place.kind() {
            Kind::Parentheses(inner)
            | Kind::NotNull(inner)
            | Kind::Cast { value: inner, .. }
            | Kind::Assign { value: inner, operator: None, .. }
            | Kind::Unary { operator: UnaryOperator::Minus, operand: inner, .. } => of(*inner),
            Kind::Binary { operator: BinaryOperator::Elvis, left, .. } => of(*left),
            Kind::Binary { operator, left, right, .. } if !operator.gives_boolean() => {
                let is_text = self.resolver.type_of(place).is_reference();
                let is_number = |origin: &Origin| {
                    matches!(origin.nature, Nature::Code | Nature::Reading | Nature::Detail)
                };
                let origin = [*left, *right].into_iter().filter_map(of).find(is_number)?;
                (!is_text).then(|| origin.with(Nature::Reading))
            }
            Kind::Index(indexed) => {
                let is_numbers =
                    |origin: &Origin| matches!(origin.nature, Nature::Payload | Nature::Reading);
                Some(of(*indexed).filter(is_numbers)?.with(Nature::Reading))
            }
            Kind::If { then, otherwise, .. } => {
                then.iter().chain(otherwise).find_map(|&branch| of(place.tree().result(branch)?))
            }
            Kind::Variable(_) => self.stored_in(place),
            Kind::This(_) => {
                let function = place.ancestors().find(|outer| outer.function().is_some())?;
                self.index.origin_of(function).cloned()
            }
            Kind::Name(_) | Kind::Member(_) | Kind::Call(_) => self.read_at(place),
            _ => None,
        }
    }

    fn read_at(&self, place: Place<'p>) -> Option<Origin> {
        let invocation = self.invocation(place);
        if let Some(origin) = invocation.as_ref().and_then(|call| self.answer_of(place, call)) {
            return Some(origin);
        }
        match (self.resolver.symbol(place), place.kind()) {
            (Symbol::Variable(variable), _) => self.origin(variable),
            (Symbol::Field(class, field), _) if class.api.is_some() && !field.is_static => {
                let nature = if field.reading.is_some() { Nature::Reading } else { Nature::Detail };
                Some(Origin { subject: Subject::member(class, &field.name)?, nature })
            }
            (_, Kind::Name(name)) if name == "it" => {
                let takes_it = |outer: &Place| matches!(outer.kind(), Kind::Lambda(lambda) if lambda.parameters.is_empty());
                self.given_to(place.ancestors().find(takes_it)?, place)
            }
            (_, Kind::Name(_)) => None,
            _ => self.derived(place),
        }
    }

    /// The result of a device's method, or of reading an intent's extra under a device's key.
    fn answer_of(&self, place: Place<'p>, invocation: &Invocation<'p>) -> Option<Origin> {
        let has = |role| roles::has(&invocation.method.roles, role);
        let primitive = self.resolver.primitive_of(place);
        if has(roles::READ_EXTRA) {
            let (class, key) = self.resolver.library_field(invocation.arguments.first()?.value)?;
            let nature = match primitive {
                Some(Primitive::Int) => Nature::Code,
                Some(_) => Nature::Reading,
                None => Nature::Detail,
            };
            return Some(Origin { subject: Subject::member(class, &key.name)?, nature });
        }
        let nature = match primitive {
            None if has(roles::PAYLOAD)
                && invocation.method.returns != Type::named("java.lang.String") =>
            {
                Nature::Payload
            }
            Some(_) if has(roles::PAYLOAD) || invocation.method.reading.is_some() => {
                Nature::Reading
            }
            Some(Primitive::Long | Primitive::Float | Primitive::Double) => Nature::Reading,
            Some(_) if has(roles::START) || has(roles::RELEASE) => Nature::Code,
            _ => Nature::Detail,
        };
        Some(Origin { subject: device_subject(invocation)?, nature })
    }

    /// The result of a conversion, of a function of the project, or of a member of a device's value.
    fn derived(&self, place: Place<'p>) -> Option<Origin> {
        let ty = self.resolver.type_of(place);
        let is_primitive = self.resolver.primitive_of(place).is_some();
        let callee = self.resolver.source_callee(place);
        if let Some(origin) = callee.and_then(|callee| self.returned_by(callee)) {
            return Some(origin);
        }
        // Such as `withTimeout(..) { read() }`, whose result is its lambda's.
        if let Some(Kind::Lambda(lambda)) = place.children().next_back().map(Place::kind)
            && place.receiver().is_none()
            && self.resolver.standard_function(place).is_some()
            && let Some(result) = place.tree().result(lambda.body).map(|result| place.at(result))
            && self.resolver.type_of(result) == ty
        {
            return self.origin(result);
        }
        let inputs = place.children().filter(|input| !matches!(input.kind(), Kind::Lambda(_)));
        let (input, origin) = inputs
            .filter_map(|input| Some((input, self.origin(input)?)))
            .find(|(_, origin)| origin.nature != Nature::Object)?;
        let is_receiver = place.receiver() == Some(input);
        // A method of another object, such as a map's `get`, answers for that object.
        let is_conversion = is_receiver
            || place.receiver().is_none_or(|receiver| self.resolver.names_class(receiver));
        match origin.nature {
            _ if !is_conversion => None,
            Nature::Payload if self.holds_bytes(&ty) => Some(origin),
            Nature::Payload if is_primitive => Some(origin.with(Nature::Reading)),
            Nature::Payload => self.carries_bytes(&ty).then_some(origin),
            Nature::Code if self.is_own_enum(&ty) => Some(origin),
            _ if callee.is_some() => None,
            Nature::Reading => {
                (is_primitive || is_receiver && ty == Type::Unknown).then_some(origin)
            }
            _ => (is_receiver && place.children().count() == 1).then_some(origin),
        }
    }

    fn returned_by(&self, function: Place<'p>) -> Option<Origin> {
        let body = function.at(function.function()?.body?);
        let only = match body.kind() {
            Kind::Block { .. } => body.children().next_back()?,
            _ => return self.origin(body),
        };
        let last = only.at(only.tree().result(only.node)?);
        match last.kind() {
            Kind::Jump(jump) if jump.form == JumpForm::Return => self.origin(last.at(jump.value?)),
            _ => None,
        }
    }

    fn stored_in(&self, variable: Place<'p>) -> Option<Origin> {
        let holder = variable.parent()?;
        match holder.kind() {
            Kind::Function(_) | Kind::Lambda(_)
                if variable.variable()?.form == VariableForm::Parameter =>
            {
                self.given_to(holder, variable).or_else(|| self.index.origin_of(variable).cloned())
            }
            _ => self.values_of(variable).into_iter().find_map(|value| self.origin(value)),
        }
    }

    /// The origin of a parameter of a callback, or of a lambda that is applied to a device's value.
    fn given_to(&self, function: Place<'p>, parameter: Place<'p>) -> Option<Origin> {
        let ty = self.resolver.type_of(parameter);
        let nature = match self.resolver.primitive_of(parameter) {
            Some(Primitive::Int) => Nature::Code,
            Some(Primitive::Boolean) => Nature::Detail,
            Some(_) => Nature::Reading,
            None if self.holds_bytes(&ty) => Nature::Payload,
            None => Nature::Detail,
        };
        let is_lambda = matches!(function.kind(), Kind::Lambda(_));
        if let Some(subject) =
            if is_lambda { self.callback(function) } else { self.implemented_callback(function) }
        {
            return Some(Origin { subject, nature });
        }
        let call = function.parent().filter(|_| is_lambda)?;
        let source =
            self.origin(call.receiver()?).filter(|origin| origin.nature != Nature::Object)?;
        match (source.nature, nature) {
            (Nature::Payload, Nature::Payload)
            | (Nature::Code | Nature::Reading, Nature::Code | Nature::Reading) => Some(source),
            (Nature::Detail, Nature::Code | Nature::Reading) => Some(source),
            _ => None,
        }
    }

    fn holds_bytes(&self, ty: &Type) -> bool {
        let is_buffer = |class: &&Class| roles::has(&class.roles, roles::BUFFER);
        matches!(ty, Type::Array(element) if **element == Type::Primitive(Primitive::Byte))
            || self.resolver.library_classes(ty).iter().any(is_buffer)
    }

    /// Whether a type is a stream or a collection of payloads.
    fn carries_bytes(&self, ty: &Type) -> bool {
        matches!(ty, Type::Class(_, arguments) if arguments.iter().any(|inner| self.holds_bytes(inner)))
    }

    fn is_own_enum(&self, ty: &Type) -> bool {
        let class = self.resolver.source_class(ty).map(Place::kind);
        matches!(class, Some(Kind::Class(class)) if class.form == ClassForm::Enum)
    }
}
