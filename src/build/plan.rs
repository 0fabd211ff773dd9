//! Which parts of a build are compiled and tested, and what a report says of that.

use std::collections::{BTreeMap, BTreeSet};

use crate::mutate::Mutant;
use crate::project::Project;
use crate::project::model::{Model, Module, Suite};

/// A list in a note is cut after this many items.
const MOST_NAMED: usize = 8;

/// The modules, suites and compile tasks that a run covers.
#[derive(Default)]
pub struct Plan<'a> {
    /// Those that hold a mutant or test one. What they depend on is built with them.
    pub modules: Vec<&'a Module>,
    pub suites: Vec<&'a Suite>,
    /// They compile the mutants, which is how app code that no suite reaches is still scored.
    pub compile_tasks: BTreeSet<&'a str>,
    /// Running no test is no fault: the mutated modules have no suite, or others' suites are spared.
    pub may_run_no_test: bool,
}

impl<'a> Plan<'a> {
    /// For testing `mutants`, or without them for running every chosen suite.
    pub fn new(project: &'a Project, model: &'a Model, mutants: Option<&[Mutant]>) -> Self {
        let mut sets = BTreeMap::<&str, BTreeSet<&str>>::new();
        for mutant in mutants.unwrap_or_default() {
            if let Some((module, source)) = project.source(&mutant.source.path) {
                sets.entry(&module.name).or_default().insert(&source.set);
            }
        }
        let mut plan = Self::default();
        for module in &model.modules {
            let is_named = model.is_among(module, &project.settings.modules);
            let tests_a_mutant =
                module.dependencies.iter().any(|name| sets.contains_key(name.as_str()));
            let own_sets = sets.get(module.name.as_str());
            let has_suite = module.chosen_suites().next().is_some();
            if own_sets.is_none()
                && !(is_named && has_suite && (tests_a_mutant || mutants.is_none()))
            {
                plan.may_run_no_test |= has_suite;
                continue;
            }
            plan.modules.push(module);
            plan.suites.extend(module.chosen_suites());
            for set in own_sets.into_iter().flatten() {
                let own = module.source_set(set).and_then(|set| set.compile_task.as_ref());
                let tasks = module.compile_tasks.iter().chain(own);
                plan.compile_tasks.extend(tasks.map(String::as_str));
            }
        }
        plan.may_run_no_test =
            mutants.is_some() && (plan.may_run_no_test || plan.suites.is_empty());
        plan
    }

    /// What is tested, where the build offers a choice, and what is left out.
    pub fn notes(&self, model: &Model) -> Vec<String> {
        let mut notes = Vec::from_iter(self.variant_note());
        let suites = self.modules.iter().flat_map(|module| &module.suites);
        let idle: Vec<_> =
            suites.filter(|suite| !suite.is_chosen).map(|suite| suite.name.as_str()).collect();
        if !idle.is_empty() {
            let idle = listed(idle);
            notes.push(format!("These tests were not run: {idle}. --task names the ones to run."));
        }
        let is_untested = |module: &&&Module| {
            let mut users = self.modules.iter();
            module.chosen_suites().next().is_none()
                && !users.any(|user| {
                    user.dependencies.contains(&module.name)
                        && user.chosen_suites().next().is_some()
                })
        };
        let untested: Vec<_> =
            self.modules.iter().filter(is_untested).map(|module| shown(module)).collect();
        if !untested.is_empty() && model.suites().any(|suite| suite.is_chosen) {
            notes.push(format!("No JVM test task reaches {}.", listed(untested)));
        }
        notes
    }

    fn variant_note(&self) -> Option<String> {
        let (mut tested, mut others) = (BTreeMap::<&str, Vec<&str>>::new(), BTreeSet::new());
        for module in &self.modules {
            if let Some(android) = &module.android {
                tested.entry(&android.variant).or_default().push(shown(module));
                let variants = android.variants.iter();
                others.extend(variants.filter(|variant| **variant != android.variant));
            }
        }
        let tested: Vec<_> = tested
            .into_iter()
            .map(|(variant, modules)| format!("{variant} of {}", listed(modules)))
            .collect();
        if tested.is_empty() {
            return None;
        }
        let mut note = format!("The tested variant is {}.", tested.join("; "));
        if !others.is_empty() {
            let others = listed(others.into_iter().map(String::as_str).collect());
            note += &format!(" Left out: {others}. --variant chooses another.");
        }
        Some(note)
    }
}

fn shown(module: &Module) -> &str {
    match module.name.as_str() {
        ":" => "the root module",
        name => name,
    }
}

fn listed(names: Vec<&str>) -> String {
    match names.split_at_checked(MOST_NAMED) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}
