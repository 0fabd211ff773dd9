//! The methods that a call may mean, and the type of its result.

use std::rc::Rc;

use super::expressions::Meaning;
use super::generics::Bindings;
use super::hierarchy::ClassRef;
use super::overloads::{Callee, Candidate, Formal, Match, unboxed};
use super::scope::{local_functions, may_be_local};
use super::{Place, Resolver};
use crate::api::{CONSTRUCTOR, Class, ClassForm, Method};
use crate::syntax::interop::{properties_of, property_name};
use crate::syntax::{Argument, BinaryOperator, Call, FunctionForm, Kind};
use crate::types::{Type, TypeName};

pub(super) fn arguments(call: Place<'_>) -> &[Argument] {
    match call.kind() {
        Kind::Call(call) => &call.arguments,
        Kind::New(new) => &new.arguments,
        _ => &[],
    }
}

/// A call being resolved.
struct Search<'r, 'p> {
    resolver: &'r Resolver<'p>,
    at: Place<'p>,
    type_arguments: Vec<Type>,
}

type Found<'p> = Option<Vec<Match<'p>>>;

impl<'p> Search<'_, 'p> {
    fn among(&self, candidates: Vec<Candidate<'p>>) -> Found<'p> {
        Some(self.resolver.best(self.at, arguments(self.at), candidates))
            .filter(|matches| !matches.is_empty())
    }

    fn candidate(&self, callee: Callee<'p>, bindings: Bindings) -> Candidate<'p> {
        self.resolver.candidate(callee, bindings, &self.type_arguments)
    }

    fn call(&self, call: &'p Call) -> Found<'p> {
        let name = call.callee.name.as_str();
        let is_known = || {
            self.resolver.program.name_filter.may_be_declared(name)
                || self.at.receiver().is_none() && may_be_local(self.at, name)
        };
        if self.at.is_kotlin() && !is_known() {
            return None;
        }
        let Some(receiver) = self.at.receiver() else {
            return self.unqualified(name);
        };
        match self.resolver.receiver_meaning(receiver) {
            Meaning::Class(class) => self.on_class(&class, name),
            Meaning::Package(package) if let Some(found) = self.in_package(&package, name) => {
                Some(found)
            }
            Meaning::Package(package) if self.resolver.existing_type(&package, name).is_some() => {
                self.constructors(&Type::named(format!("{package}.{name}")))
            }
            meaning => {
                let ty = self.resolver.value_type(meaning);
                self.methods(&ty, name).or_else(|| self.extensions(&ty, name, true))
            }
        }
    }

    fn unqualified(&self, name: &str) -> Found<'p> {
        let (resolver, at) = (self.resolver, self.at);
        if let Some(local) =
            self.functions(local_functions(at, name).filter(|_| at.is_kotlin()).collect())
        {
            return Some(local);
        }
        let top_level =
            self.functions(resolver.top_level(at.file, name)).or_else(|| self.imported(name));
        for receiver in resolver.implicit_receivers(at) {
            // `run { }` and `T.run { }` differ in nothing that we use.
            let extension =
                || self.extensions(&receiver.ty, name, false).filter(|_| top_level.is_none());
            if let Some(found) = self.methods(&receiver.ty, name).or_else(extension) {
                let is_device =
                    matches!(found[0].callee, Callee::Library(class, _) if class.api.is_some());
                return (!(receiver.may_be_hidden && is_device)).then_some(found);
            }
        }
        top_level
            .or_else(|| {
                resolver
                    .imported_from(at.file, name)
                    .into_iter()
                    .find_map(|(class, name)| self.on_class(&class, name))
            })
            .or_else(|| {
                self.invoked(&resolver.value_type(
                    resolver.variable_in_scope(at, name).filter(|_| at.is_kotlin())?.meaning,
                ))
            })
            .or_else(|| {
                self.constructors(&resolver.instantiate(
                    &resolver.find_type(at, name).filter(|_| at.is_kotlin())?,
                    &self.type_arguments,
                ))
            })
            .or_else(|| {
                let class = resolver.find_type(at, name).filter(|_| at.is_kotlin())?;
                self.methods(&resolver.value_type(Meaning::Class(class)), "invoke")
            })
            // The receiver may be one of a class or lambda that we have no signatures for.
            .or_else(|| self.library_extensions(&Type::Unknown, name, true))
    }

    /// A library's top-level function, by the name that the file imports it under.
    fn imported(&self, name: &str) -> Found<'p> {
        let index = &self.resolver.program.library.methods;
        let imported = self.resolver.imported(index, self.at.file, name);
        self.top_level(imported.iter().map(|found| (found.class, found.member)))
    }

    /// A library's top-level function, by its full name.
    fn in_package(&self, package: &str, name: &str) -> Found<'p> {
        let listed = self.resolver.program.library.methods.get(name)?;
        self.top_level(listed.iter().copied().filter(|(class, _)| class.import_path() == package))
    }

    fn top_level(&self, methods: impl Iterator<Item = (&'p Class, &'p Method)>) -> Found<'p> {
        let functions =
            methods.filter(|(_, method)| method.receiver.is_none() && method.property.is_none());
        let callees = functions.map(|(class, method)| Callee::Library(class, method));
        self.among(callees.map(|callee| self.candidate(callee, Bindings::default())).collect())
    }

    fn on_class(&self, class: &TypeName, name: &str) -> Found<'p> {
        let ty = self.resolver.instantiate(class, &[]);
        self.methods(&ty, name)
            .or_else(|| {
                self.resolver
                    .companions(&ty)
                    .iter()
                    .find_map(|companion| self.methods(companion, name))
            })
            .or_else(|| {
                self.constructors(
                    &self
                        .resolver
                        .instantiate(&self.resolver.nested_type(&ty, name)?, &self.type_arguments),
                )
            })
            .or_else(|| {
                self.extensions(
                    &self.resolver.value_type(Meaning::Class(class.clone())),
                    name,
                    true,
                )
            })
    }

    fn functions(&self, declared: Vec<Place<'p>>) -> Found<'p> {
        let plain = declared
            .into_iter()
            .filter(|place| place.function().is_some_and(|function| function.receiver.is_none()));
        self.among(
            plain.map(|place| self.candidate(Callee::Source(place), Bindings::default())).collect(),
        )
    }

    fn methods(&self, ty: &Type, name: &str) -> Found<'p> {
        let mut candidates = Vec::new();
        for ancestor in &self.resolver.lineage(ty).ancestors {
            let callees: Vec<Callee> = match ancestor.class {
                Some(ClassRef::Library(class)) => class
                    .methods
                    .iter()
                    .filter(|method| method.name == name && method.receiver.is_none())
                    .filter(|method| method.property.is_none() || !self.at.is_kotlin())
                    .map(|method| Callee::Library(class, method))
                    .collect(),
                Some(ClassRef::Source(class)) => {
                    self.source_methods(class, name).into_iter().map(Callee::Source).collect()
                }
                None => Vec::new(),
            };
            candidates.extend(
                callees.into_iter().map(|callee| self.candidate(callee, ancestor.bindings.clone())),
            );
        }
        self.among(candidates).or_else(|| self.invoked(ty).filter(|_| name == "invoke"))
    }

    /// Java calls a record's component by its name, and a Kotlin property by its getter's. An
    /// annotation may give a field a getter too.
    fn source_methods(&self, class: Place<'p>, name: &str) -> Vec<Place<'p>> {
        let mut methods: Vec<_> = class
            .members(name)
            .filter(|member| member.function().is_some_and(|function| function.receiver.is_none()))
            .collect();
        if class.is_kotlin() && !self.at.is_kotlin() {
            methods.extend(
                property_name(name)
                    .into_iter()
                    .flat_map(|property| class.members(&property))
                    .filter(|member| matches!(member.kind(), Kind::Variable(_))),
            );
        } else if !class.is_kotlin() {
            methods.extend(class.members(name).filter(|member| {
                matches!(member.kind(), Kind::Variable(_)) && member.parent() == Some(class)
            }));
            if methods.is_empty() {
                let fields =
                    properties_of(name).into_iter().flat_map(|field| class.members(&field));
                let is_getter = !name.starts_with("set");
                methods.extend(
                    fields.filter(|&field| is_getter && self.resolver.has_generated_getter(field)),
                );
            }
        }
        methods
    }

    fn extensions(&self, receiver: &Type, name: &str, is_explicit: bool) -> Found<'p> {
        let functions = self
            .resolver
            .extensions(self.at, name)
            .into_iter()
            .filter(|place| matches!(place.kind(), Kind::Function(_)));
        let applicable = functions.filter_map(|extension| {
            let mut candidate = self.candidate(Callee::Source(extension), Bindings::default());
            self.resolver
                .accepts_receiver(extension, receiver, is_explicit, &mut candidate.bindings)
                .then_some(candidate)
        });
        self.among(applicable.collect())
            .or_else(|| self.library_extensions(receiver, name, is_explicit))
    }

    fn library_extensions(&self, receiver: &Type, name: &str, is_explicit: bool) -> Found<'p> {
        let (resolver, arguments) = (self.resolver, &self.type_arguments);
        let mut candidates =
            resolver.library_extensions(self.at, receiver, name, is_explicit, arguments);
        candidates.retain(|candidate| {
            matches!(candidate.callee, Callee::Library(_, method) if method.property.is_none())
        });
        self.among(candidates)
    }

    fn undeclared(&self, callee: Callee<'p>, parameters: Vec<Type>, result: Type) -> Found<'p> {
        let formals = parameters.into_iter().map(Formal::plain).collect();
        self.among(vec![Candidate {
            callee,
            formals,
            bindings: Bindings::default(),
            result: Some(result),
            distance: 0,
        }])
    }

    fn invoked(&self, function: &Type) -> Found<'p> {
        let shape = self.resolver.shape(function)?;
        self.undeclared(Callee::Value, shape.parameters, shape.result)
    }

    fn constructors(&self, ty: &Type) -> Found<'p> {
        let lineage = self.resolver.lineage(ty);
        let own = lineage.ancestors.first()?;
        let callees: Vec<Callee> = match own.class? {
            // `Listener { .. }`, or a collection through Kotlin's alias for it.
            class if class.is_interface() => {
                return self.undeclared(
                    Callee::Conversion,
                    vec![ty.clone(); arguments(self.at).len()],
                    ty.clone(),
                );
            }
            ClassRef::Library(class) => class
                .methods
                .iter()
                .filter(|method| method.name == CONSTRUCTOR)
                .map(|method| Callee::Library(class, method))
                .collect(),
            ClassRef::Source(class) => {
                let declared = class.children().filter(|member| {
                    member
                        .function()
                        .is_some_and(|function| function.form == FunctionForm::Constructor)
                });
                declared.chain([class]).map(Callee::Source).collect()
            }
        };
        let result = Type::Class(
            own.name.clone(),
            own.class?.type_parameters().into_iter().map(Type::Variable).collect(),
        );
        let candidate = |callee| Candidate {
            result: Some(result.clone()),
            ..self.candidate(callee, own.bindings.clone())
        };
        self.among(callees.into_iter().map(candidate).collect())
    }
}

impl<'p> Resolver<'p> {
    /// Does not look inside lambdas, whose parameters depend on the answer.
    pub(super) fn selection(&self, at: Place<'p>) -> Rc<[Match<'p>]> {
        self.memoised(&self.selections, &at, || {
            let search = |type_arguments| Search { resolver: self, at, type_arguments };
            let found = match at.kind() {
                Kind::Call(call) => {
                    search(call.type_arguments.iter().map(|ty| self.resolve_type(at, ty)).collect())
                        .call(call)
                }
                Kind::New(new) => search(Vec::new()).constructors(&self.resolve_type(at, &new.ty)),
                _ => None,
            };
            found.unwrap_or_default().into()
        })
    }

    /// The type of the parameter that takes `argument`, as far as all possible callees agree on it.
    pub(super) fn parameter_type(&self, call: Place<'p>, argument: Place<'p>) -> Type {
        let Some(position) =
            arguments(call).iter().position(|passed| passed.value == argument.node)
        else {
            return Type::Unknown;
        };
        let selection = self.selection(call);
        let types =
            selection.iter().map(|found| found.bindings.substitute(&found.parameters[position].1));
        types.reduce(|a, b| shared_part(&a, &b)).unwrap_or_default()
    }

    pub(super) fn call_result(&self, at: Place<'p>) -> Type {
        let selection = self.selection(at);
        let fitting = selection
            .iter()
            .filter(|found| selection.len() == 1 || self.takes_lambda_result(at, found));
        let result = agreed(fitting.map(|found| self.result_of(at, found)));
        match at.kind() {
            Kind::Call(call) if result == Type::Unknown => {
                self.looked_up(at, call).unwrap_or_default()
            }
            _ => result,
        }
    }

    /// Some overloads differ only in the type of number that their lambda gives.
    fn takes_lambda_result(&self, at: Place<'p>, found: &Match<'p>) -> bool {
        let Some((argument, (_, formal))) = arguments(at).last().zip(found.parameters.last())
        else {
            return true;
        };
        let lambda = at.at(argument.value);
        let Some(shape) = self.shape(formal).filter(|_| matches!(lambda.kind(), Kind::Lambda(_)))
        else {
            return true;
        };
        match (&shape.result, unboxed(&self.lambda_result(lambda))) {
            (wanted @ (Type::Primitive(_) | Type::Class(..)), Some(given)) => {
                unboxed(wanted) == Some(given)
            }
            _ => true,
        }
    }

    fn result_of(&self, at: Place<'p>, found: &Match<'p>) -> Type {
        let declared = match (&found.result, found.callee) {
            (Some(result), _) => result.clone(),
            (None, Callee::Library(_, method)) => method.returns.clone(),
            (None, Callee::Source(function)) => self.type_of(function),
            (None, Callee::Value | Callee::Conversion) => Type::Unknown,
        };
        let mut bindings = found.bindings.clone();
        if bindings.substitute(&declared) != declared {
            for (argument, (_, formal)) in arguments(at).iter().zip(&found.parameters) {
                let lambda = at.at(argument.value);
                let is_function =
                    matches!(lambda.kind(), Kind::Lambda(_) | Kind::MethodReference(_));
                let Some(shape) = is_function.then(|| self.shape(formal)).flatten() else {
                    continue;
                };
                if shape.result != Type::Void {
                    let result = match lambda.kind() {
                        Kind::MethodReference(name) => {
                            let first = shape.parameters.first().map(|ty| bindings.substitute(ty));
                            self.reference_result(lambda, name, first).unwrap_or_default()
                        }
                        _ => self.lambda_result(lambda),
                    };
                    self.infer(&mut bindings, &shape.result, &result);
                }
                if let Some(builder) = &shape.receiver {
                    self.infer_from_builder(&mut bindings, builder, lambda);
                }
            }
        }
        bindings.substitute(&declared)
    }

    /// Learns a builder's type arguments from what its lambda passes to it, as in `flow { emit(x) }`.
    fn infer_from_builder(&self, bindings: &mut Bindings, builder: &Type, lambda: Place<'p>) {
        let is_open = |bindings: &Bindings| match bindings.substitute(builder) {
            Type::Class(_, arguments) => arguments.contains(&Type::Unknown),
            _ => false,
        };
        if !matches!(builder, Type::Class(..)) || !is_open(bindings) {
            return;
        }
        let lineage = self.lineage(builder);
        for call in lambda.subtree().filter(|inner| inner.receiver().is_none()) {
            let [argument] = arguments(call) else { continue };
            let Some(Callee::Library(class, method)) =
                self.selection(call).first().map(|found| found.callee)
            else {
                continue;
            };
            let owner = lineage.ancestors.iter().find(|ancestor| ancestor.name == class.name);
            if let Some((owner, parameter)) = owner.zip(method.parameters.first()) {
                let formal = owner.bindings.substitute(&parameter.ty);
                self.infer(bindings, &formal, &self.type_of(call.at(argument.value)));
            }
        }
    }

    /// A service lookup gives the class that it is asked for, whatever it is called on: its receiver
    /// is most often an activity of a library that we have no signatures for.
    fn looked_up(&self, at: Place<'p>, call: &'p Call) -> Option<Type> {
        if !self.program.lookups.contains(call.callee.name.as_str()) {
            return None;
        }
        let given = || {
            self.arguments_as(&self.type_of(at.at(call.arguments.last()?.value)), "java.lang.Class")
                .first()
                .cloned()
        };
        call.type_arguments.first().map(|ty| self.resolve_type(at, ty)).or_else(given)
    }

    /// Whether a branch ends in a lookup that names no class, and so takes the other branch's type.
    pub(super) fn is_open_lookup(&self, branch: Place<'p>) -> bool {
        let result = branch.tree().result(branch.node).map(|result| branch.at(result));
        match result.map(Place::kind) {
            Some(
                Kind::NotNull(inner)
                | Kind::Binary { operator: BinaryOperator::Elvis, left: inner, .. },
            ) => self.is_open_lookup(branch.at(*inner)),
            Some(Kind::Call(call)) => {
                call.type_arguments.is_empty()
                    && self.program.lookups.contains(call.callee.name.as_str())
            }
            _ => false,
        }
    }

    /// The project's function that a call runs, as far as its receiver's static type tells.
    pub fn source_callee(&self, call: Place<'p>) -> Option<Place<'p>> {
        match self.selection(call).first()?.callee {
            Callee::Source(function) => Some(function),
            _ => None,
        }
    }

    /// Whether an expression makes a new object, with `new` or by calling a class.
    pub fn is_creation(&self, place: Place<'p>) -> bool {
        match place.kind() {
            Kind::New(new) => !new.is_delegation,
            Kind::Call(_) if place.is_kotlin() => {
                self.selection(place).first().is_some_and(|found| {
                    found.result.is_some() && !matches!(found.callee, Callee::Value)
                })
            }
            _ => false,
        }
    }

    /// Whether a call is Kotlin's `Listener { .. }`.
    pub fn is_conversion(&self, call: Place<'p>) -> bool {
        matches!(call.kind(), Kind::Call(_))
            && matches!(
                self.selection(call).first(),
                Some(Match { callee: Callee::Conversion, .. })
            )
    }

    /// The name by which Kotlin may pass the last argument of a call of a Kotlin function.
    pub fn last_parameter_name(&self, call: Place<'p>) -> Option<smol_str::SmolStr> {
        let callee = self.selection(call).first()?.callee;
        if matches!(callee, Callee::Source(function) if !function.is_kotlin()) {
            return None;
        }
        self.candidate(callee, Bindings::default(), &[]).formals.pop()?.name
    }

    /// The name of the function that a call runs, if it is from a Kotlin library that is no device API.
    pub fn standard_function(&self, call: Place<'p>) -> Option<&'p str> {
        match self.selection(call).first()?.callee {
            Callee::Library(class, method)
                if class.form != ClassForm::Java && class.api.is_none() =>
            {
                Some(&method.name)
            }
            _ => None,
        }
    }

    /// Whether a call surely declares no checked exception.
    pub fn throws_nothing_checked(&self, call: Place<'p>) -> bool {
        let selection = self.selection(call);
        !selection.is_empty()
            && selection.iter().all(|found| match found.callee {
                Callee::Library(_, method) => method.throws.is_empty(),
                Callee::Source(function) => {
                    function.function().is_some_and(|function| !function.throws)
                }
                Callee::Value | Callee::Conversion => true,
            })
    }
}

/// What two types have in common, with the type arguments in which they differ unknown.
fn shared_part(a: &Type, b: &Type) -> Type {
    match (a, b) {
        _ if a == b => a.clone(),
        (Type::Class(name, own), Type::Class(other, theirs))
            if name == other && own.len() == theirs.len() =>
        {
            let arguments = own.iter().zip(theirs.iter()).map(|(a, b)| shared_part(a, b));
            Type::Class(name.clone(), arguments.collect())
        }
        _ => Type::Unknown,
    }
}

pub(super) fn agreed(mut types: impl Iterator<Item = Type>) -> Type {
    let first = types.next().unwrap_or_default();
    if types.all(|other| other == first) { first } else { Type::Unknown }
}
