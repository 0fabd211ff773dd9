//! What hazmut puts on a device and takes off again, with no harm to the apps of its owner.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use super::adb::Link;
use crate::backend::apks::{Package, TestApks};
use crate::process::quote;

pub const MUTANT_PROPERTY: &str = "debug.hazmut.mutant";
pub const COUNTERS_PROPERTY: &str = "debug.hazmut.counters";
pub const PLAN_FILE: &str = "/data/local/tmp/hazmut-plan";
/// Followed by a package: the stamp of hazmut's own install, which outlives a hazmut that is killed.
const RECEIPT: &str = "/data/local/tmp/hazmut-installed-";
/// The first API level with runtime permissions.
const MARSHMALLOW: u32 = 23;

/// The packages that hazmut has put on one device.
pub struct Installation {
    link: Link,
    may_replace: bool,
    packages: BTreeMap<String, Installed>,
}

#[derive(Default)]
struct Installed {
    /// `None` while the install is under way.
    stamp: Option<String>,
    /// The runtime permissions that the install granted.
    permissions: Vec<String>,
}

#[derive(PartialEq)]
enum Owner {
    Nobody,
    Hazmut,
    User,
}

impl Installation {
    pub fn new(link: Link, may_replace: bool) -> Self {
        Self { link, may_replace, packages: BTreeMap::new() }
    }

    /// Fails if installing would replace an app of the owner's without consent.
    pub fn check(&self, suites: &[TestApks]) -> Result<()> {
        for Package { id, .. } in suites.iter().flat_map(TestApks::packages) {
            ensure!(
                self.may_replace || self.owner(id)? != Owner::User,
                "{id} is on {}, and hazmut did not put it there. Testing would remove it with all \
                 its data: allow that with --replace-app, or use another device",
                self.link
            );
        }
        Ok(())
    }

    pub fn install(&mut self, suites: &[TestApks], api_level: u32) -> Result<()> {
        self.check(suites)?;
        let abis = self.link.ask("getprop ro.product.cpu.abilist")?;
        let abis: Vec<_> = abis.trim().split(',').map(str::to_owned).collect();
        let options: &[_] = match api_level {
            MARSHMALLOW.. => &["-t", "-g"],
            _ => &["-t"],
        };
        let mut seen = BTreeMap::new();
        for suite in suites {
            for package @ Package { id, .. } in suite.packages() {
                if let Some(other) = seen.insert(id, &suite.settings.name) {
                    let this = &suite.settings.name;
                    bail!("{other} and {this} both install {id}; choose one with --module");
                }
                if self.owner(id)? != Owner::Nobody {
                    self.uninstall(id)?;
                }
                self.packages.insert(id.clone(), Installed::default());
                self.link.install(package.apk(&abis), options)?;
                let details = self.details(id)?;
                let (stamp, receipt) = (stamp(&details), receipt(id));
                let installed =
                    Installed { stamp: Some(stamp.clone()), permissions: granted(&details) };
                self.packages.insert(id.clone(), installed);
                self.link.ask(&format!("echo {stamp} > {receipt}"))?;
            }
        }
        Ok(())
    }

    /// Brings a suite's packages back to how they were installed. Clearing revokes permissions.
    pub fn clear(&self, suite: &TestApks) -> Result<()> {
        for package in suite.packages() {
            let id = quote(&package.id);
            let permissions = &self.packages[&package.id].permissions;
            let grants: Vec<_> = permissions.iter().map(|permission| quote(permission)).collect();
            let grants = grants.join(" ");
            let script = format!("pm clear {id}; for p in {grants}; do pm grant {id} $p; done");
            let reply = self.link.shell(&script)?.text;
            ensure!(
                reply.lines().any(|line| line == "Success"),
                "cannot clear the data of {id} on {}: {}",
                self.link,
                reply.trim()
            );
        }
        Ok(())
    }

    /// The packages that may be on the device because of this run.
    pub fn packages(&self) -> Vec<&str> {
        self.packages.keys().map(String::as_str).collect()
    }

    pub fn remove(&mut self) -> Result<()> {
        if self.packages.is_empty() {
            return Ok(());
        }
        self.link.ask(&format!(
            "setprop {MUTANT_PROPERTY} ''; setprop {COUNTERS_PROPERTY} ''; rm -f {PLAN_FILE}"
        ))?;
        while let Some(id) = self.packages.keys().next_back().cloned() {
            if self.owner(&id)? == Owner::Hazmut {
                self.uninstall(&id)?;
            }
            self.link.ask(&format!("rm -f {}", receipt(&id)))?;
            self.packages.remove(&id);
        }
        Ok(())
    }

    fn uninstall(&self, id: &str) -> Result<()> {
        let reply = self.link.shell(&format!("pm uninstall {}", quote(id)))?;
        let (link, reply) = (&self.link, reply.text.trim());
        ensure!(
            reply.lines().any(|line| line == "Success"),
            "cannot remove {id} from {link}: {reply}"
        );
        Ok(())
    }

    fn owner(&self, id: &str) -> Result<Owner> {
        // `-u` adds apps that were removed with their data kept, and dumpsys those of other profiles.
        let listed = self.link.shell("pm list packages -u")?.text;
        let is_listed = |id| listed.lines().any(|line| line.strip_prefix("package:") == Some(id));
        if !is_listed("android") {
            return Err(self.link.lost("its package manager does not answer"));
        }
        let details = self.details(id)?;
        if details.is_empty() {
            return Ok(if is_listed(id) { Owner::User } else { Owner::Nobody });
        }
        let own_stamp = match self.packages.get(id).map(|installed| installed.stamp.clone()) {
            Some(None) => return Ok(Owner::Hazmut),
            Some(Some(stamp)) => stamp,
            None => self.link.shell(&format!("cat {}", receipt(id)))?.text,
        };
        Ok(if own_stamp.trim() == stamp(&details) { Owner::Hazmut } else { Owner::User })
    }

    /// What the system knows of a package; empty if it has none of that name.
    fn details(&self, id: &str) -> Result<String> {
        let dump = self.link.ask(&format!("dumpsys package {}", quote(id)))?;
        let found = dump.split_once(&format!("Package [{id}]"));
        Ok(found.unwrap_or_default().1.to_owned())
    }
}

fn receipt(id: &str) -> String {
    quote(&format!("{RECEIPT}{id}"))
}

/// Changes with each install of a package.
fn stamp(details: &str) -> String {
    let keys = ["codePath=", "lastUpdateTime="];
    let values = keys.map(|key| details.lines().find(|line| line.trim_start().starts_with(key)));
    blake3::hash(values.map(Option::unwrap_or_default).concat().as_bytes()).to_string()
}

fn granted(details: &str) -> Vec<String> {
    let section = details.lines().map(str::trim).skip_while(|line| *line != "runtime permissions:");
    let entries = section.skip(1).map_while(|line| line.split_once(": granted="));
    let granted = entries.filter(|(_, state)| state.starts_with("true"));
    granted.map(|(name, _)| name.to_owned()).collect()
}
