//! What the project's functions do with a device and are given by one, across files.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Action, DeviceCode, Effect, Nature, Origin};
use crate::mutate::site::Subject;
use crate::mutate::{logging, roles, usage};
use crate::resolve::{File, Place, Program, Resolver};
use crate::syntax::{ClassForm, FunctionForm, Kind};

/// How many of the project's functions may lie between a call and the device. Further away,
/// nearly every function of a device app would count as device code.
const MAX_DISTANCE: usize = 2;

/// The most lines of a function that counts as a wrapper of its device call.
const MAX_WRAPPER_LINES: u32 = 45;

/// The project's wrappers of device calls, and the parameters that take a device's answers.
#[derive(Default)]
pub struct DeviceIndex<'p> {
    /// For a function, the nearest effect of each action, as its callers see it.
    effects: FxHashMap<Place<'p>, Vec<Effect>>,
    /// Of those functions, each with the number of calls that have it.
    names: FxHashMap<&'p str, usize>,

    /// By their roots, what the files that have been read do with a device themselves.
    direct: FxHashMap<Place<'p>, Vec<(Place<'p>, Effect)>>,
    /// The functions that a device's callback calls, with that callback.
    handlers: FxHashMap<Place<'p>, Subject>,
    /// By parameter, or by function for its receiver.
    origins: FxHashMap<Place<'p>, Origin>,
    /// By their roots: the files that import a device API, or are given its answers.
    files: FxHashSet<Place<'p>>,
    /// The names under which loggers take a warning or an error. The app's own go by the same.
    warnings: FxHashSet<&'p str>,
}

/// What one file adds to the index.
#[derive(Default)]
struct Facts<'p> {
    direct: Vec<(Place<'p>, Effect)>,
    effects: Vec<(Place<'p>, Effect)>,
    origins: Vec<(Place<'p>, Origin)>,
    handlers: Vec<(Place<'p>, Subject)>,
}

impl<'p> DeviceIndex<'p> {
    pub fn new(program: &'p Program<'p>, files: &[&'p File]) -> Self {
        let imported = ImportedApis::new(program);
        let importing = files.iter().filter(|file| imported.is_any_in(file));
        let methods = program.catalog.classes.values().flat_map(|class| &class.methods);
        let warnings = methods.filter(|method| roles::has(&method.roles, roles::WARN));
        let mut index = Self {
            files: importing.map(|file| file.root()).collect(),
            warnings: warnings.map(|method| method.name.as_str()).collect(),
            ..Self::default()
        };
        for _ in 0..MAX_DISTANCE {
            let tied = files
                .par_iter()
                .filter(|file| index.is_relevant(file) || index.may_be_called_in(file));
            let facts: Vec<_> = tied.map(|file| (file, index.facts_of(program, file))).collect();
            facts.into_iter().for_each(|(file, facts)| index.add(file, facts));
        }
        let calls = files.par_iter().filter(|_| !index.names.is_empty()).flat_map_iter(|file| {
            file.root()
                .subtree()
                .filter(|&place| index.may_be_called(place))
                .filter_map(Place::last_name)
        });
        for name in calls.collect::<Vec<_>>() {
            *index.names.entry(name).or_default() += 1;
        }
        index
    }

    pub(super) fn is_relevant(&self, file: &'p File) -> bool {
        self.files.contains(&file.root())
    }

    pub(super) fn direct_effects_in(&self, file: &'p File) -> Option<&[(Place<'p>, Effect)]> {
        self.direct.get(&file.root()).map(Vec::as_slice)
    }

    pub(super) fn is_warning(&self, name: &str) -> bool {
        self.warnings.contains(name)
    }

    fn may_be_called_in(&self, file: &File) -> bool {
        !self.names.is_empty() && file.root().subtree().any(|place| self.may_be_called(place))
    }

    fn may_be_called(&self, place: Place) -> bool {
        matches!(place.kind(), Kind::Call(call) if self.names.contains_key(call.callee.name.as_str()))
    }

    pub(super) fn effects_of_call(&self, resolver: &Resolver<'p>, call: Place<'p>) -> &[Effect] {
        let callee = self.may_be_called(call).then(|| resolver.source_callee(call)).flatten();
        callee.and_then(|callee| self.effects.get(&callee)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_called_once(&self, function: Place<'p>) -> bool {
        function.function().is_some_and(|own| self.names.get(own.name.as_str()) == Some(&1))
    }

    /// The callback that calls a function, or one that it overrides.
    pub(super) fn callback_of(
        &self,
        resolver: &Resolver<'p>,
        function: Place<'p>,
    ) -> Option<&Subject> {
        let mut declarations = [function].into_iter().chain(resolver.overridden(function));
        declarations.find_map(|declaration| self.handlers.get(&declaration))
    }

    pub(super) fn origin_of(&self, parameter: Place<'p>) -> Option<&Origin> {
        self.origins.get(&parameter)
    }

    fn facts_of(&self, program: &'p Program<'p>, file: &'p File) -> Facts<'p> {
        let resolver = Resolver::new(program, file);
        let code = DeviceCode::new(&resolver, self, file);
        let (mut facts, is_first) = (Facts::default(), self.direct_effects_in(file).is_none());
        for (place, effect) in code.effects.iter().filter(|(_, own)| own.action != Action::Mention)
        {
            for holder in holders(&code, *place) {
                let is_wrapped = effect.is_wrapped && wraps(holder, *place, effect.distance);
                let effect = Effect { distance: effect.distance + 1, is_wrapped, ..effect.clone() };
                let declarations = resolver.overridden(holder).into_iter().chain([holder]);
                facts.effects.extend(declarations.map(|function| (function, effect.clone())));
            }
        }
        if self.is_relevant(file) {
            let is_in_function =
                |place: Place| place.ancestors().any(|outer| outer.function().is_some());
            let is_code = |place: &Place| match place.kind() {
                Kind::Lambda(_) => !is_in_function(*place),
                other => matches!(other, Kind::Function(_)),
            };
            for function in file.root().subtree().filter(is_code) {
                self.add_calls(&code, function, is_first, &mut facts);
            }
        }
        facts.direct =
            code.effects.into_iter().filter(|(_, effect)| effect.distance == 0).collect();
        facts
    }

    /// Notes what a function passes on of a device's answers. After the first reading of its file, only
    /// what it has been given since can add to that.
    fn add_calls(
        &self,
        code: &DeviceCode<'_, 'p>,
        function: Place<'p>,
        is_first: bool,
        facts: &mut Facts<'p>,
    ) {
        let callback = is_first.then(|| code.callback(function)).flatten();
        let has_answer = callback.is_some()
            || is_first && code.effect_in(function, Action::Query, 0).is_some()
            || function.children().chain([function]).any(|given| self.origins.contains_key(&given));
        for call in
            function.subtree().filter(|place| has_answer && matches!(place.kind(), Kind::Call(_)))
        {
            facts.origins.extend(passed_on(code, call));
            if let Some(callback) = &callback
                && let Some(handler) = handler(code, function, call)
            {
                facts.handlers.push((handler, callback.clone()));
            }
        }
    }

    fn add(&mut self, file: &'p File, facts: Facts<'p>) {
        self.direct.insert(file.root(), facts.direct);
        for (holder, effect) in facts.effects {
            self.names.extend(holder.function().map(|function| (function.name.as_str(), 0)));
            let known = self.effects.entry(holder).or_default();
            if known
                .iter()
                .all(|other| (other.action, other.is_wrapped) != (effect.action, effect.is_wrapped))
            {
                known.push(effect);
            }
        }
        for (handler, callback) in facts.handlers {
            self.files.insert(handler.file.root());
            self.handlers.entry(handler).or_insert(callback);
        }
        for (parameter, origin) in facts.origins {
            self.files.insert(parameter.file.root());
            self.origins.entry(parameter).or_insert(origin);
        }
    }
}

/// The functions through which other code can cause an effect at `place`. It is the device that
/// calls a callback, so what that does is no effect of the function that creates it.
fn holders<'p>(code: &DeviceCode<'_, 'p>, place: Place<'p>) -> Vec<Place<'p>> {
    let mut holders = Vec::new();
    for outer in place.ancestors() {
        match outer.kind() {
            Kind::Function(_) | Kind::Lambda(_) if code.implemented_callback(outer).is_some() => {
                break;
            }
            Kind::Function(function) if function.form == FunctionForm::Method => {
                holders.push(outer)
            }
            Kind::Class(class) if class.form != ClassForm::Anonymous => break,
            _ => {}
        }
    }
    holders
}

/// Whether a function is there for a call. One that reaches the device through another may have one
/// condition around that, and one that calls it itself two.
fn wraps(function: Place, call: Place, distance: usize) -> bool {
    let (source, span) = (&function.file.source, function.span());
    let between = || call.ancestors().take_while(|outer| *outer != function).map(Place::kind);
    source.line(span.end) - source.line(span.start) <= MAX_WRAPPER_LINES
        && !between().any(|outer| matches!(outer, Kind::Case(_) | Kind::Catch { .. }))
        && between().filter(|outer| matches!(outer, Kind::If { .. })).count() + distance <= 2
}

/// The project's function that a statement of a callback calls.
fn handler<'p>(
    code: &DeviceCode<'_, 'p>,
    callback: Place<'p>,
    call: Place<'p>,
) -> Option<Place<'p>> {
    let is_own = usage::stands_alone(call)
        && call.ancestors().find(|outer| outer.function().is_some()) == Some(callback);
    let callee = is_own.then(|| code.resolver.source_callee(call))??;
    (callee.function().is_some() && !logging::is_log_call(code.resolver, call)).then_some(callee)
}

/// The parameters to which a call passes a device's answer. Only payloads are followed into other
/// files, where a function that takes a number or a text mostly serves any caller.
fn passed_on<'p>(code: &DeviceCode<'_, 'p>, call: Place<'p>) -> Vec<(Place<'p>, Origin)> {
    let origin = |value| code.origin(value).filter(|origin| origin.nature != Nature::Object);
    if call.children().all(|value| origin(value).is_none()) {
        return Vec::new();
    }
    let mut passed = Vec::new();
    for (value, parameter) in code.resolver.source_parameters(call) {
        let is_near = std::ptr::eq(parameter.file, call.file);
        let origin = origin(value).filter(|origin| is_near || origin.nature == Nature::Payload);
        passed.extend(origin.map(|origin| (parameter, origin)));
    }
    passed
}

/// The packages of device classes, and the classes that hold a device's constants.
struct ImportedApis<'p>(FxHashSet<&'p str>);

impl<'p> ImportedApis<'p> {
    fn new(program: &Program<'p>) -> Self {
        let catalog = program.catalog;
        let devices = catalog.classes.values().filter(|class| class.api.is_some());
        let names = devices.map(|class| class.name.as_str());
        let packages = names.filter_map(|name| Some(name.rsplit_once('.')?.0));
        let members = catalog.families.iter().flat_map(|family| family.members.first());
        let holders = members.map(|member| member.class.as_str());
        let outer = holders.clone().filter_map(|name| Some(name.rsplit_once('.')?.0));
        let outer = outer.filter(|name| name.contains(char::is_uppercase));
        Self(packages.chain(holders).chain(outer).collect())
    }

    fn is_any_in(&self, file: &File) -> bool {
        file.tree.imports.iter().any(|import| {
            let path = import.path.join(".");
            self.0.contains(path.as_str())
                || path.rsplit_once('.').is_some_and(|(outer, _)| self.0.contains(outer))
        })
    }
}
