//! How long tests may take. The limits from the baseline's times are short, and only end a first try.
//! A test hangs if it outlasts [`HANG_SECONDS`] too, in a second.

use std::time::Duration;

/// For a test or an app's start on a device, while nothing is known of either.
pub const FIRST_ON_DEVICE: Duration = Duration::from_secs(5 * 60);

/// A test that waits for something, and then goes on, does so within this time.
pub const HANG_SECONDS: u64 = 90;

/// Where a test is seen to be in one wait that has an end, it gets this many times its limit.
pub const FACTOR_FOR_WAITS: u32 = 10;

/// For one test, given the slowest of its class and the longest warm-up in its suite: whichever
/// test comes first pays for the set-up. Radios, animations and cables are slower and less even.
pub fn for_test(slowest: Duration, warm_up: Duration, is_remote: bool) -> Duration {
    (slowest + warm_up) * 3 + Duration::from_secs(if is_remote { 7 } else { 2 })
}

/// For something that is seen only as a whole and `took` this long with no mutant: a suite under
/// the build tool or a test command, or the start of an app.
pub fn for_suite(took: Duration) -> Duration {
    took * 3 + Duration::from_secs(10)
}
