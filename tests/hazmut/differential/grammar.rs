//! An island: some app code, a place where it keeps state, and tests with ordinary habits. And edits to one.

use fastrand::Rng;

use super::checkout::{Framework, Setup};
use super::stores::{self, Store};

#[derive(Clone)]
pub struct Island {
    pub number: usize,
    pub is_kotlin: bool,
    pub store: &'static Store,
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    /// The number in each file of a folder that tests read whole.
    pub data: Vec<u8>,
    /// Further members of a class that only a service loader and reflection reach.
    pub plugin: &'static str,
    /// Says how it differs from the original.
    pub edit: String,
    checks: usize,
}

/// A function of the app, which reads a fix and returns a number.
#[derive(Clone, Debug)]
pub struct Function {
    pub effect: Effect,
    /// Is added to what it reads.
    pub offset: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    None,
    Stores,
    StoresIfAccurate,
    StoresIfVague,
    StoresIfFar,
    Accumulates,
    ReadsOnlyOnceStored,
    Caches,
    IsInitialiser,
    InitialiserStores,
}

const EFFECTS: [Effect; 12] = {
    use Effect::*;
    [
        None,
        None,
        Stores,
        Stores,
        StoresIfAccurate,
        StoresIfVague,
        StoresIfFar,
        Accumulates,
        ReadsOnlyOnceStored,
        Caches,
        IsInitialiser,
        InitialiserStores,
    ]
};

#[derive(Clone)]
pub struct Class {
    pub habit: Habit,
    /// The function whose value a habit's fixture or parameter has.
    pub source: usize,
    pub before: Vec<Step>,
    pub after: Vec<Step>,
    pub tests: Vec<Test>,
    pub is_disabled: bool,
}

/// How a class of tests is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    JUnit4,
    JUnit4SetUp,
    JUnit4Parameterized,
    JUnit4Suite,
    Jupiter,
    JupiterSetUp,
    JupiterOneInstance,
    JupiterNested,
    JupiterExtension,
    JupiterParameterized,
    TestNg,
    TestNgProvider,
    Kotest,
}

#[derive(Clone)]
pub struct Test {
    pub number: usize,
    pub mark: Mark,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    None,
    /// The build excludes it.
    Slow,
    Ignored,
    /// It is skipped unless this function gives more than it usually does.
    Assumes(usize),
    /// It fails after its last step.
    Fails,
    /// An annotation of the project's own makes it a test.
    Composed,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Call(usize),
    /// Into a field of the test's instance.
    Keep(usize),
    Put(u8),
    Clear,
    /// With a number of its own. It expects what it saw in the original.
    Check(usize, Value),
}

#[derive(Clone, Copy, Debug)]
pub enum Value {
    Of(usize),
    Stored,
    IsStored,
    Kept,
    Data,
    Plugins,
}

impl Island {
    pub fn new(number: usize, setup: Setup, random: &mut Rng) -> Self {
        let is_kotlin = setup.has_kotlin && random.u8(..4) > 0;
        let store = match number {
            _ if is_kotlin => random.choice(&stores::KOTLIN).unwrap(),
            1 if setup.sets_time_zone => &stores::TIME_ZONE,
            _ => random.choice(&stores::JAVA).unwrap(),
        };
        let mut island = Self {
            number,
            is_kotlin,
            store,
            functions: (0..3)
                .map(|_| Function { effect: random.choice(EFFECTS).unwrap(), offset: 0 })
                .collect(),
            classes: Vec::new(),
            data: vec![1],
            plugin: "",
            edit: String::new(),
            checks: number * 1000,
        };
        island.classes =
            (0..random.usize(1..=3)).map(|_| island.new_class(setup, random)).collect();
        island
    }

    pub fn name(&self) -> String {
        format!("island{}", self.number)
    }

    fn new_class(&mut self, setup: Setup, random: &mut Rng) -> Class {
        use Habit::*;
        let habits: &[_] = match setup.framework {
            // Gradle 9.3 itself fails on some suites unless the JUnit Platform runs them.
            Framework::JUnit4 if setup.is_gradle => {
                &[JUnit4, JUnit4, JUnit4SetUp, JUnit4Parameterized]
            }
            Framework::JUnit4 => &[JUnit4, JUnit4, JUnit4SetUp, JUnit4Parameterized, JUnit4Suite],
            Framework::TestNg => &[TestNg, TestNg, TestNgProvider],
            Framework::Platform => &[
                JUnit4,
                JUnit4Parameterized,
                JUnit4Suite,
                Jupiter,
                Jupiter,
                JupiterSetUp,
                JupiterOneInstance,
                JupiterNested,
                JupiterExtension,
                JupiterParameterized,
            ],
        };
        let is_spec =
            self.is_kotlin && setup.framework == Framework::Platform && random.u8(..4) == 0;
        let clears =
            |random: &mut Rng| Vec::from_iter((random.u8(..4) == 0).then_some(Step::Clear));
        Class {
            habit: if is_spec { Kotest } else { *random.choice(habits).unwrap() },
            source: random.usize(..3),
            before: clears(random),
            after: clears(random),
            tests: (0..random.usize(1..=3)).map(|number| self.new_test(number, random)).collect(),
            is_disabled: random.u8(..15) == 0,
        }
    }

    fn new_test(&mut self, number: usize, random: &mut Rng) -> Test {
        let mark = match random.u8(..20) {
            0 => Mark::Slow,
            1 => Mark::Ignored,
            2 | 3 => Mark::Assumes(random.usize(..3)),
            4 => Mark::Fails,
            5 | 6 => Mark::Composed,
            _ => Mark::None,
        };
        Test {
            number,
            mark,
            steps: (0..random.usize(1..=3)).map(|_| self.new_step(random)).collect(),
        }
    }

    fn new_step(&mut self, random: &mut Rng) -> Step {
        let function = random.usize(..3);
        let value = match random.u8(..24) {
            0..7 => return Step::Call(function),
            7..9 => return Step::Keep(function),
            9 => return Step::Put(random.u8(1..4)),
            10 => return Step::Clear,
            11..14 => Value::Of(function),
            14..18 => Value::Stored,
            18 | 19 => Value::IsStored,
            20 | 21 => Value::Kept,
            22 => Value::Data,
            _ => Value::Plugins,
        };
        self.checks += 1;
        Step::Check(self.checks, value)
    }

    /// With one edit. A new check expects nothing, and so fails.
    pub fn edited(&self, setup: Setup, random: &mut Rng) -> Self {
        let mut new = self.clone();
        let (step, added_class) = (new.new_step(random), new.new_class(setup, random));
        let added_test = new.new_test(9, random);
        let function = &mut new.functions[random.usize(..3)];
        let place = random.usize(..new.classes.len());
        let class = &mut new.classes[place];
        let marked = class.tests.iter().position(|test| test.mark != Mark::None);
        let test = random.usize(..class.tests.len());
        let what = match random.u8(..14) {
            0 | 1 => {
                function.offset = 5;
                "another value in the app"
            }
            2 | 3 => {
                function.effect = random.choice(EFFECTS).unwrap();
                "another effect in the app"
            }
            4 | 5 => {
                class.tests[test]
                    .steps
                    .push(random.choice([step, Step::Put(7), Step::Clear]).unwrap());
                "a step added"
            }
            6 => {
                class.tests[test].steps.remove(0);
                "a step removed"
            }
            7 => {
                let steps = if random.bool() { &mut class.before } else { &mut class.after };
                *steps = Vec::from_iter(steps.is_empty().then_some(Step::Clear));
                "another set-up"
            }
            8 if class.tests.len() > 1 => {
                class.tests.remove(test);
                "a test removed"
            }
            9 if class.is_disabled || marked.is_some() => {
                class.is_disabled = false;
                class.tests[marked.unwrap_or(test)].mark = Mark::None;
                "a test switched on"
            }
            10 => {
                if random.bool() {
                    new.data[0] = 2
                } else {
                    new.data.push(3)
                }
                "other data"
            }
            11 => {
                new.plugin = random
                    .choice([
                        "public Map(int zoom) {}",
                        "public void unnamed() {}",
                        "public int field;",
                    ])
                    .unwrap();
                "a member added to the plugin"
            }
            // Under another name, a class would move all others to other forks.
            12 if !setup.has_forks() => {
                new.classes.push(added_class);
                "a class added"
            }
            _ => {
                class.tests.push(added_test);
                "a test added"
            }
        };
        Self { edit: format!("{what}, in class {place}"), ..new }
    }
}
