//! The devices of a run. Each has its own executor, whose work moves to another if it drops out.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::adb::{Link, Lost};
use super::apks::Suite;
use super::phone::{FIRST_PATIENCE, Phone};
use super::survey::survey;
use super::{Bench, DeviceOptions};
use crate::results::TestId;
use crate::run::baseline::Baseline;
use crate::run::executor::{Execution, Executor, Goal, State, Trial};
use crate::run::process::{self, Interrupted};
use crate::run::progress::Progress;

/// A mutant may be what cuts the link, as when it turns Wi-Fi off.
const MOST_LOSSES_IN_A_TRIAL: usize = 3;
const POLL: Duration = Duration::from_millis(250);

pub struct Lab<'a> {
    seats: Vec<Mutex<Seat>>,
    suites: Vec<Suite>,
    /// The tests of the baseline, once it is known.
    trusted: OnceLock<Vec<TestId>>,
    wait: Duration,
    is_deserted: AtomicBool,
    progress: &'a Progress,
}

struct Seat {
    phone: Phone,
    condition: Condition,
    is_proven: bool,
    /// Every test of the baseline passes on it.
    agrees: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Condition {
    Bare,
    Installed,
    Lost { look_again: Instant },
    Unfit,
}

impl<'a> Lab<'a> {
    /// `places` is one more than the highest number in the app.
    pub fn new(options: &DeviceOptions, places: u32, progress: &'a Progress) -> Self {
        let seat = |link: &Link| Seat {
            phone: Phone::new(link.clone(), places, options.may_replace),
            condition: Condition::Bare,
            is_proven: false,
            agrees: false,
        };
        Self {
            seats: options.links.iter().map(seat).map(Mutex::new).collect(),
            suites: Vec::new(),
            trusted: OnceLock::new(),
            wait: options.wait,
            is_deserted: AtomicBool::new(false),
            progress,
        }
    }

    /// Does some work on one device, and anew on another if that one is lost.
    fn on_device<T>(&self, home: usize, work: impl Fn(&mut Seat) -> Result<T>) -> Result<T> {
        let mut losses = 0;
        loop {
            let mut seat = self.find_seat(home)?;
            let error = match self.prepare(&mut seat).and_then(|()| self.compare(&mut seat)) {
                Ok(()) => match work(&mut seat) {
                    Err(error) if error.is::<Lost>() => error,
                    other => return other,
                },
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => error,
            };
            self.give_up(&mut seat, &error);
            losses += usize::from(error.is::<Lost>());
            if losses == MOST_LOSSES_IN_A_TRIAL {
                return Err(error);
            }
        }
    }

    fn give_up(&self, seat: &mut Seat, error: &anyhow::Error) {
        let link = &seat.phone.link;
        seat.condition = if error.is::<Lost>() {
            self.progress.say(&format!("{error:#}. Its work will be done again"));
            let look_again = Instant::now() + POLL;
            Condition::Lost { look_again }
        } else {
            self.progress.say(&format!("Leaving {link} out: {error:#}"));
            Condition::Unfit
        };
    }

    fn find_seat(&self, home: usize) -> Result<MutexGuard<'_, Seat>> {
        let deadline = Instant::now() + self.wait;
        loop {
            self.ensure_open()?;
            let mut may_return = false;
            for seat in self.seats.iter().cycle().skip(home).take(self.seats.len()) {
                let mut seat = lock(seat);
                let now = Instant::now();
                match seat.condition {
                    Condition::Bare | Condition::Installed => return Ok(seat),
                    Condition::Unfit => continue,
                    Condition::Lost { look_again } if now < look_again => {}
                    Condition::Lost { .. } if seat.phone.has_booted() => {
                        self.progress.say(&format!("{} is back", seat.phone.link));
                        // An emulator may come back from a snapshot, with other apps on it.
                        seat.condition = Condition::Bare;
                        return Ok(seat);
                    }
                    Condition::Lost { .. } => {
                        // One that is frozen makes each look slow.
                        let look_again = now + POLL.max(now.elapsed() * 10);
                        seat.condition = Condition::Lost { look_again };
                    }
                }
                may_return = true;
            }
            process::check_interrupt()?;
            if may_return && Instant::now() < deadline {
                std::thread::sleep(POLL)
            } else {
                self.is_deserted.store(true, Ordering::Relaxed)
            }
        }
    }

    fn prepare(&self, seat: &mut Seat) -> Result<()> {
        if seat.condition == Condition::Bare {
            seat.phone.install(&self.suites)?;
            seat.condition = Condition::Installed;
        }
        if !seat.is_proven {
            self.suites.iter().try_for_each(|suite| seat.phone.prove(suite))?;
            seat.is_proven = true;
        }
        Ok(())
    }

    /// A device on which a test fails or is skipped would give other verdicts than the first.
    fn compare(&self, seat: &mut Seat) -> Result<()> {
        let Some(trusted) = self.trusted.get().filter(|_| !seat.agrees) else {
            return Ok(());
        };
        let tests: Vec<_> = trusted.iter().collect();
        let execution = self.execute_on(seat, &plain_trial(&tests))?;
        if let Some(test) = tests.iter().find(|test| !execution.passed(test)) {
            bail!("{test} does not pass on it, as it did for the baseline");
        }
        seat.agrees = true;
        Ok(())
    }

    fn execute_on(&self, seat: &mut Seat, trial: &Trial) -> Result<Execution> {
        trial.by_suite(|name, trial| {
            let suite = self
                .suites
                .iter()
                .find(|it| it.settings.name == *name)
                .with_context(|| format!("the build has no {name}"))?;
            seat.phone.execute(suite, trial)
        })
    }
}

impl Bench for Lab<'_> {
    fn load(&mut self, suites: Vec<Suite>) -> Result<()> {
        ensure!(
            !suites.is_empty(),
            "no module has instrumented tests: --device needs an Android app or library, built by \
             Gradle, with tests in its androidTest source set"
        );
        self.suites = suites;
        for seat in &self.seats {
            let mut seat = lock(seat);
            // It is too late to compare a device with the baseline.
            if self.trusted.get().is_some() && !seat.agrees {
                seat.condition = Condition::Unfit;
            } else if seat.condition == Condition::Installed {
                seat.condition = Condition::Bare;
            }
        }
        Ok(())
    }

    fn prove(&self) -> Result<()> {
        let on_all = |work: &(dyn Fn(&mut Seat) -> Result<()> + Sync)| {
            let on_one = |seat: &Mutex<Seat>| {
                let mut seat = lock(seat);
                if matches!(seat.condition, Condition::Lost { .. }) {
                    return Ok(());
                }
                match work(&mut seat) {
                    Err(error) if error.is::<Lost>() => self.give_up(&mut seat, &error),
                    other => other?,
                }
                anyhow::Ok(())
            };
            std::thread::scope(|scope| {
                let threads: Vec<_> =
                    self.seats.iter().map(|it| scope.spawn(move || on_one(it))).collect();
                threads.into_iter().try_for_each(|thread| {
                    thread.join().unwrap_or_else(|it| std::panic::resume_unwind(it))
                })
            })
        };
        // No device is touched unless all may be.
        on_all(&|seat| seat.phone.installation.check(&self.suites))?;
        on_all(&|seat| self.prepare(seat))?;
        self.on_device(0, |_| Ok(()))
    }

    fn list(&self) -> Result<Vec<TestId>> {
        self.on_device(0, |seat| {
            let lists = self.suites.iter().map(|suite| seat.phone.list(suite));
            Ok(lists.collect::<Result<Vec<_>>>()?.concat())
        })
    }

    fn baseline(&self) -> Result<Baseline> {
        let baseline = self.on_device(0, |seat| {
            let mut all = Baseline::default();
            for suite in &self.suites {
                all.merge(survey(&mut seat.phone, suite)?);
            }
            seat.agrees = true;
            Ok(all)
        })?;
        self.trusted.get_or_init(|| baseline.tests.iter().map(|it| it.id.clone()).collect());
        Ok(baseline)
    }

    fn executors(&self, _: usize) -> Vec<Box<dyn Executor + '_>> {
        let executor = |home| Box::new(OnDevice { lab: self, home }) as _;
        (0..self.seats.len()).map(executor).collect()
    }

    fn ensure_open(&self) -> Result<()> {
        ensure!(
            !self.is_deserted.load(Ordering::Relaxed),
            "no device is left to test on. The verdicts so far are stored, and the same command \
             goes on from there"
        );
        Ok(())
    }
}

impl Drop for Lab<'_> {
    fn drop(&mut self) {
        for seat in &self.seats {
            let phone = &mut lock(seat).phone;
            if let Err(error) = process::despite_interrupt(|| phone.installation.remove()) {
                let (link, packages) = (&phone.link, phone.installation.packages().join(" and "));
                self.progress.say(&format!(
                    "Could not remove {packages} from {link}, where a mutant may stay on until it \
                     restarts. Uninstall them, or let the next run do so. The cause: {error:#}"
                ));
            }
        }
    }
}

struct OnDevice<'a> {
    lab: &'a Lab<'a>,
    home: usize,
}

impl Executor for OnDevice<'_> {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        self.lab.on_device(self.home, |seat| self.lab.execute_on(seat, trial))
    }

    /// Each trial has a new process and new data already.
    fn reset(&mut self) {}

    fn is_remote(&self) -> bool {
        true
    }
}

/// With no mutant, to the end.
pub fn plain_trial<'a>(tests: &'a [&'a TestId]) -> Trial<'a> {
    Trial {
        mutant: None,
        tests,
        has_lead: false,
        state: State::NewProcess,
        goal: Goal::AllOutcomes,
        patience: FIRST_PATIENCE,
    }
}

fn lock(seat: &Mutex<Seat>) -> MutexGuard<'_, Seat> {
    seat.lock().unwrap_or_else(PoisonError::into_inner)
}
