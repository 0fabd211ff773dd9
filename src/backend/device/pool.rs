//! The devices of a run. Each has its own executor, whose work moves to another if it drops out.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use parking_lot::{Mutex, MutexGuard};

use super::adb::{Adb, Link, Lost};
use super::runner::Device;
use crate::backend::apks::TestApks;
use crate::backend::contract::{Backend, Capabilities, Suite};
use crate::backend::executor::{BackendLost, Execution, Executor, Goal, Trial};
use crate::backend::packager::Packager;
use crate::backend::timeouts::FIRST_ON_DEVICE;
use crate::build::switched::SwitchedBuild;
use crate::build::tool::Build;
use crate::coverage::probes::Probes;
use crate::mutate::Mutant;
use crate::process::{self, Interrupted};
use crate::progress::Progress;
use crate::results::TestId;

/// A mutant may be what cuts the link, as when it turns Wi-Fi off.
const MOST_LOSSES_IN_A_TRIAL: usize = 3;
const POLL: Duration = Duration::from_millis(250);

/// The devices to test on, and how.
pub struct DeviceOptions {
    /// Never empty.
    pub links: Vec<Link>,
    /// The first one's model and build of Android.
    pub system: String,
    /// The user lets hazmut remove an installed app of the same id, with its data.
    may_replace: bool,
    /// For a device to come back, once none is left.
    wait: Duration,
}

impl DeviceOptions {
    /// Claims the devices with these `serials`, or else the only one, for the project in `root`.
    pub fn claim(
        root: &Path,
        serials: &[String],
        may_replace: bool,
        wait: Duration,
    ) -> Result<Self> {
        let links = Adb::find(root)?.choose(serials)?;
        Ok(Self { system: links[0].system()?, links, may_replace, wait })
    }
}

/// The back end that runs instrumented tests. Dropping it takes the app off the devices.
pub struct DevicePool<'a> {
    packager: Packager<'a>,
    devices: Vec<Mutex<PooledDevice>>,
    /// The tests of the baseline, once it is known.
    trusted: Option<Vec<TestId>>,
    wait: Duration,
    all_lost: AtomicBool,
    progress: &'a Progress,
}

struct PooledDevice {
    device: Device,
    condition: Condition,
    passed_canary: bool,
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

impl<'a> DevicePool<'a> {
    pub fn new(build: Build<'a>, options: &DeviceOptions, progress: &'a Progress) -> Result<Self> {
        let pooled = |link: &Link| {
            let device = Device::new(link.clone(), options.may_replace);
            Mutex::new(PooledDevice {
                device,
                condition: Condition::Bare,
                passed_canary: false,
                agrees: false,
            })
        };
        Ok(Self {
            packager: Packager::new(build, true)?,
            devices: options.links.iter().map(pooled).collect(),
            trusted: None,
            wait: options.wait,
            all_lost: AtomicBool::new(false),
            progress,
        })
    }

    /// Does some work on the device at `first`, and anew on another if that one is lost.
    fn on_device<T>(
        &self,
        first: usize,
        work: impl Fn(&mut PooledDevice) -> Result<T>,
    ) -> Result<T> {
        let mut losses = 0;
        loop {
            let mut pooled = self.find_device(first)?;
            let error = match self.prepare(&mut pooled).and_then(|()| self.compare(&mut pooled)) {
                Ok(()) => match work(&mut pooled) {
                    Err(error) if error.is::<Lost>() => error,
                    other => return other,
                },
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => error,
            };
            self.give_up(&mut pooled, &error);
            losses += usize::from(error.is::<Lost>());
            if losses == MOST_LOSSES_IN_A_TRIAL {
                return Err(error);
            }
        }
    }

    /// Does some work on all devices at once. One that is lost meanwhile is no error.
    fn on_all(&self, work: impl Fn(&mut PooledDevice) -> Result<()> + Sync) -> Result<()> {
        let on_one = |pooled: &mut PooledDevice| match pooled.condition {
            Condition::Lost { .. } => Ok(()),
            _ => match work(pooled) {
                Err(error) if error.is::<Lost>() => {
                    self.give_up(pooled, &error);
                    Ok(())
                }
                other => other,
            },
        };
        process::in_threads(&self.devices, |pooled| on_one(&mut pooled.lock())).map(drop)
    }

    fn give_up(&self, pooled: &mut PooledDevice, error: &anyhow::Error) {
        pooled.condition = if error.is::<Lost>() {
            self.progress.say(&format!("{error:#}. Its work will be done again"));
            Condition::Lost { look_again: Instant::now() + POLL }
        } else {
            self.progress.say(&format!("Leaving {} out: {error:#}", pooled.device.link));
            Condition::Unfit
        };
    }

    fn find_device(&self, first: usize) -> Result<MutexGuard<'_, PooledDevice>> {
        let deadline = Instant::now() + self.wait;
        while !self.all_lost.load(Ordering::Relaxed) {
            let mut may_return = false;
            for pooled in self.devices.iter().cycle().skip(first).take(self.devices.len()) {
                let mut pooled = pooled.lock();
                let now = Instant::now();
                match pooled.condition {
                    Condition::Bare | Condition::Installed => return Ok(pooled),
                    Condition::Unfit => continue,
                    Condition::Lost { look_again } if now < look_again => {}
                    Condition::Lost { .. } if pooled.device.has_booted() => {
                        self.progress.say(&format!("{} is back", pooled.device.link));
                        // An emulator may come back from a snapshot, with other apps on it.
                        pooled.condition = Condition::Bare;
                        return Ok(pooled);
                    }
                    // One that is frozen makes each look slow.
                    Condition::Lost { .. } => {
                        pooled.condition =
                            Condition::Lost { look_again: now + POLL.max(now.elapsed() * 10) }
                    }
                }
                may_return = true;
            }
            process::check_interrupt()?;
            if may_return && Instant::now() < deadline {
                std::thread::sleep(POLL);
            } else {
                self.all_lost.store(true, Ordering::Relaxed);
            }
        }
        Err(BackendLost.into())
    }

    fn prepare(&self, pooled: &mut PooledDevice) -> Result<()> {
        if pooled.condition == Condition::Bare {
            pooled.device.install(&self.packager.apks)?;
            pooled.condition = Condition::Installed;
        }
        if !pooled.passed_canary {
            self.packager.apks.iter().try_for_each(|apks| pooled.device.check_canary(apks))?;
            pooled.passed_canary = true;
        }
        Ok(())
    }

    /// A device on which a test fails or is skipped would give other verdicts than the first.
    fn compare(&self, pooled: &mut PooledDevice) -> Result<()> {
        if let Some(trusted) = self.trusted.as_ref().filter(|_| !pooled.agrees) {
            let tests: Vec<_> = trusted.iter().collect();
            let execution = self.execute_on(
                pooled,
                &Trial::unmutated(&tests, Goal::AllOutcomes, FIRST_ON_DEVICE),
            )?;
            if let Some(test) = tests.iter().find(|test| !execution.passed(test)) {
                bail!("{test} does not pass on it, as it did for the baseline");
            }
            pooled.agrees = true;
        }
        Ok(())
    }

    fn execute_on(&self, pooled: &mut PooledDevice, trial: &Trial) -> Result<Execution> {
        trial.by_suite(|suite, part| pooled.device.execute(self.apks_of(suite)?, part))
    }

    fn apks_of(&self, suite: &str) -> Result<&TestApks> {
        let apks = self.packager.apks.iter().find(|apks| apks.settings.name == suite);
        apks.with_context(|| format!("the build has no {suite}"))
    }
}

impl Backend for DevicePool<'_> {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            has_switch: true,
            sees_each_test: true,
            is_remote: true,
            ..Capabilities::default()
        }
    }

    fn build(
        &mut self,
        mutants: &[Mutant],
        probes: &mut Probes,
        progress: &Progress,
    ) -> Result<SwitchedBuild> {
        let switched = self.packager.build_switched(mutants, probes, progress)?;
        ensure!(
            !self.packager.apks.is_empty(),
            "no module has instrumented tests: --device needs an Android app or library, built by \
             Gradle, with tests in its androidTest source set"
        );
        for pooled in &mut self.devices {
            pooled.get_mut().device.numbering = switched.numbering;
        }
        // No device is touched unless all may be.
        self.on_all(|pooled| pooled.device.installation.check(&self.packager.apks))?;
        self.on_all(|pooled| self.prepare(pooled))?;
        self.on_device(0, |_| Ok(())).map(|()| switched)
    }

    fn suites(&mut self) -> Result<Vec<Suite>> {
        let list = |apks: &TestApks| {
            let tests = self
                .on_device(0, |pooled| pooled.device.list(apks))?
                .into_iter()
                .map(|test| (test, None))
                .collect();
            Ok(Suite { name: apks.settings.name.clone(), tests, timeout: FIRST_ON_DEVICE })
        };
        self.packager.apks.iter().map(list).collect()
    }

    fn trust(&mut self, tests: Vec<TestId>) {
        self.trusted = Some(tests);
        // If the baseline moved from one device to another, neither has run all of it.
        if self.devices.iter().filter(|pooled| pooled.lock().agrees).count() > 1 {
            self.devices.iter_mut().for_each(|pooled| pooled.get_mut().agrees = false);
        }
    }

    /// One for each device, whatever `jobs` is.
    fn executors(&mut self, _: usize) -> Vec<Box<dyn Executor + Send + '_>> {
        let pool = &*self;
        (0..pool.devices.len()).map(|first| Box::new(DeviceExecutor { pool, first }) as _).collect()
    }

    fn execute_in_own_build(
        &mut self,
        mutant: Option<&Mutant>,
        trial: &Trial,
    ) -> Result<Execution> {
        if self.packager.build_own(mutant)? {
            for pooled in self.devices.iter_mut().map(Mutex::get_mut) {
                // It is too late to compare a device with the baseline.
                if !pooled.agrees {
                    pooled.condition = Condition::Unfit;
                } else if pooled.condition == Condition::Installed {
                    pooled.condition = Condition::Bare;
                }
            }
        }
        DeviceExecutor { pool: self, first: 0 }.execute(trial)
    }
}

impl Drop for DevicePool<'_> {
    fn drop(&mut self) {
        for PooledDevice { device, .. } in self.devices.iter_mut().map(Mutex::get_mut) {
            if let Err(error) = process::despite_interrupt(|| device.installation.remove()) {
                let (link, packages) = (&device.link, device.installation.packages().join(" and "));
                self.progress.say(&format!(
                    "Could not remove {packages} from {link}, where a mutant may stay on until it \
                     restarts. Uninstall them, or let the next run do so. The cause: {error:#}"
                ));
            }
        }
    }
}

/// Runs trials on one device for as long as that is there. Each has a new process and new data.
struct DeviceExecutor<'a> {
    pool: &'a DevicePool<'a>,
    first: usize,
}

impl Executor for DeviceExecutor<'_> {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        self.pool.on_device(self.first, |pooled| self.pool.execute_on(pooled, trial))
    }

    fn execute_twice(&mut self, trial: &Trial, again: &[&TestId]) -> Result<[Execution; 2]> {
        let (apks, second) =
            (self.pool.apks_of(&trial.tests[0].suite)?, Trial { tests: again, ..*trial });
        self.pool.on_device(self.first, |pooled| {
            let passes = pooled.device.execute_twice(apks, [trial, &second])?;
            // The baseline is being taken on it.
            pooled.agrees = true;
            Ok(passes)
        })
    }
}
