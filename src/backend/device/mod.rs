//! Instrumented tests on phones and emulators, through adb.

pub mod adb;
mod installation;
pub mod instrumentation;
mod logcat;
mod plan;
pub mod pool;
mod runner;
