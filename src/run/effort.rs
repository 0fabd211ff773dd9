//! What the testing of mutants cost, beside what its tests cost in the baseline.

use serde::{Deserialize, Serialize};

pub const EFFORT_FILE: &str = "effort.json";

/// The figures in that file, which benchmarks read.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Effort {
    /// Those that had tests run.
    pub mutants: usize,
    /// Confirmations count too.
    pub tests_run: usize,
    pub seconds: f64,
    /// Of those, the ones spent on trials that timed out.
    pub hung_seconds: f64,
    /// What the tests that ran took in the baseline's warm pass.
    pub warm_seconds: f64,
}
