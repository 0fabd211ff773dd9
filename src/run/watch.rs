//! An executor whose trials are shown to others.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::executor::{Execution, Executor, Trial};

pub trait Watcher: Send {
    /// `execution` is absent if the executor failed.
    fn saw(&mut self, trial: &Trial, execution: Option<&Execution>, took: Duration);

    /// The executor's processes have ended.
    fn saw_reset(&mut self) {}
}

pub struct Watched<'a, E> {
    pub executor: E,
    pub watchers: Vec<Box<dyn Watcher + 'a>>,
}

impl<E: Executor> Executor for Watched<'_, E> {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        let started = Instant::now();
        let execution = self.executor.execute(trial);
        for watcher in &mut self.watchers {
            watcher.saw(trial, execution.as_ref().ok(), started.elapsed());
        }
        execution
    }

    fn reset(&mut self) {
        self.watchers.iter_mut().for_each(|it| it.saw_reset());
        self.executor.reset();
    }

    fn tidy(&mut self) -> Result<()> {
        self.executor.tidy()
    }
}
