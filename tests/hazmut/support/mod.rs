//! Helpers that several topics share.

pub mod browser;
pub mod cli;
pub mod mutants;
pub mod results;
pub mod tools;

/// Runs `work` on a stack as large as the command line gives.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().stack_size(64 << 20).build().unwrap().install(work)
}
