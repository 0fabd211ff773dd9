//! Starts the build tool, and starts it again where the copy or a style check was in the way.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, anyhow};

use super::events::Decoder;
use super::failure::{LOG_FILE, OLDEST_ANDROID_PLUGIN, OLDEST_GRADLE};
use super::outcome::Ending;
use super::report::{Built, Report};
use super::request::{Request, Task};
use super::tool::Build;
use super::{gradle, maven, observed};
use crate::emit::Numbering;
use crate::out::WORK;
use crate::project::BuildSystem;
use crate::project::inputs::Overlay;
use crate::{log, process};

/// In OUT: where hazmut and the build tool exchange files. Only its owner can read it, which matters
/// because JVMs report their environment there.
pub const EXCHANGE: &str = "exchange";

impl Build<'_> {
    /// Builds the user's project with `overlay` on it.
    pub fn run(&mut self, overlay: &Overlay, request: &Request) -> Result<Built> {
        loop {
            let built = self.run_with_all_files(overlay, request)?;
            match &built {
                Built::No { checks, .. } if !overlay.is_empty() && self.may_skip(checks)? => {}
                _ => return self.out.write(LOG_FILE, built.log().as_bytes()).map(|_| built),
            }
        }
    }

    /// Whether some failed steps object only to what hazmut changed. If so, they are now skipped.
    fn may_skip(&mut self, checks: &[String]) -> Result<bool> {
        let plain = Request { task: Task::Compile, ..Request::default() };
        let may_skip = checks.iter().any(|check| !self.skipped.contains(check))
            && matches!(self.run_with_all_files(&Overlay::new(), &plain)?, Built::Yes(_));
        if may_skip {
            self.skipped.extend_from_slice(checks);
        }
        Ok(may_skip)
    }

    /// Builds again whenever the copy lacked something that the build looked for.
    fn run_with_all_files(&mut self, overlay: &Overlay, request: &Request) -> Result<Built> {
        let mut overlay = overlay.clone();
        if request.runtime.is_some() {
            self.add_runtime(&mut overlay);
        }
        loop {
            self.workspace.stop_watching()?;
            self.workspace.apply_overlay(&overlay)?;
            self.workspace.watch_deferred()?;
            let built = self.rerun(request)?;
            let is_broken = matches!(built, Built::No { .. }) && overlay.is_empty();
            if self.workspace.copy_missed(&built.failure(), is_broken)? {
                continue;
            }

            return Ok(built);
        }
    }

    /// Builds the copy as it is, and takes from it what the tests leave.
    pub fn rerun(&self, request: &Request) -> Result<Built> {
        self.out.remove(EXCHANGE)?;
        self.workspace.stop_watching()?;
        let built = self.start_tool(request, &self.out.private_folder(EXCHANGE)?);
        let room = self.out.ensure_room();
        self.out.remove(EXCHANGE)?;
        room.and(self.workspace.restore()).and(built)
    }

    fn start_tool(&self, request: &Request, exchange: &Path) -> Result<Built> {
        let started = Instant::now();
        let agent = request.runtime.or(request.agent).map(|runtime| {
            let switch = request.numbering.of_switch(request.mutant.into());
            let hang = request.hang_limit.unwrap_or_default().as_millis();
            format!(
                "-javaagent:{}={switch},{hang},{}",
                runtime.agent_jar.display(),
                exchange.display()
            )
        });
        let mut built = match (request.task, self.project.build) {
            (Task::Describe, BuildSystem::Maven) => {
                read_models(maven::describe(self, exchange)?, exchange)?
            }
            (Task::Describe, _) => read_models(gradle::describe(self, exchange)?, exchange)?,
            (_, BuildSystem::Maven) => maven::run(self, request, agent, exchange)?,
            _ => gradle::run(self, request, agent, exchange)?,
        };
        log::keep("build", built.log());
        if let Built::Yes(report) = &mut built {
            report.jvms =
                observed::read_all(exchange, self.project.build, &self.decoder(request.numbering))?;
            report.tool_outcomes = report.outcomes.clone();
            if !request.keeps_tool_names {
                report.use_observed_names();
            }
            if let Some(jvm) = report.jvms.iter().find(|jvm| jvm.has_hung) {
                report.ending = Ending::TimedOut { during: Vec::from_iter(jvm.unfinished.clone()) };
            }
            report.duration = started.elapsed();
        }
        Ok(built)
    }

    /// For the records of a JVM that runs tests in the copy.
    pub fn decoder(&self, numbering: Numbering) -> Decoder {
        Decoder::new(numbering, self.out.path().join(WORK), self.workspace.root().to_owned())
    }

    /// The error for a failure that no mutant or probe caused. What failed in `log` is tried once
    /// more with nothing of hazmut's in it, since only that tells the project's fault from hazmut's.
    pub fn explain<T>(&mut self, log: &str, task: Task) -> Result<T> {
        self.workspace.stop_watching()?;
        self.workspace.apply_overlay(&Overlay::new())?;
        let bare = process::run_plainly(match self.project.build {
            BuildSystem::Maven => maven::bare_command(self, log)?,
            _ => gradle::bare_command(self, log, task)?,
        })?;
        log::keep("build", &bare.log);
        if !bare.success {
            _ = self.out.write(LOG_FILE, bare.log.as_bytes());
            return Err(self.failed("the project does not build, even with no mutant", &bare.log));
        }
        let remedy = match self.project.model {
            Some(_) => {
                "--strategy rebuild builds with no switch and no agent, and --module and --task \
                        leave parts out"
                    .to_owned()
            }
            None => format!(
                "hazmut needs Maven 3.8, or Gradle {OLDEST_GRADLE} with Android Gradle plugin \
                 {OLDEST_ANDROID_PLUGIN}, or later ones"
            ),
        };
        Err(anyhow!(
            "the project builds by itself, but not as hazmut steers it. The fault is hazmut's:\n\n\
             {}\n\n{remedy}. {}",
            self.excerpt(log),
            self.log_pointer()
        ))
    }
}

fn read_models(finished: process::Finished, exchange: &Path) -> Result<Built> {
    let mut models = Vec::new();
    for entry in fs::read_dir(exchange)?.flatten() {
        if entry.file_name().to_string_lossy().starts_with("model") {
            models.push(fs::read(entry.path())?);
        }
    }
    Ok(if finished.success && !models.is_empty() {
        Built::Yes(Box::new(Report { models, log: finished.log, ..Report::default() }))
    } else {
        Built::No { log: finished.log, checks: Vec::new() }
    })
}
