//! The order in which a mutant meets its tests.

use std::cmp::Reverse;
use std::time::Duration;

use crate::results::TestId;
use crate::run::baseline::suite::Test;

/// Finer differences in time vary from run to run, and the killer would vary with them.
const SLOW_TEST: Duration = Duration::from_secs(1);

/// The first of `likely` that can goes ahead and alone. Then come whole classes, since each has a
/// set-up to pay: that named after the mutant's file first, and the quick before the slow.
pub fn rank<'a>(covering: &[&'a Test], file_name: &str, likely: &[TestId]) -> Vec<&'a Test> {
    let can_go_first =
        |id: &TestId| covering.iter().find(|test| test.id == *id && !test.is_indivisible);
    let likeliest = likely.iter().find_map(can_go_first).copied();

    let stem = file_name.split('.').next().unwrap_or_default();
    let is_rest = |test: &&Test| likeliest.is_none_or(|likeliest| likeliest.id != test.id);
    let rest: Vec<_> = covering.iter().copied().filter(is_rest).collect();
    let mut classes: Vec<_> = rest.chunk_by(|a, b| a.id.shares_root(&b.id)).collect();
    classes.sort_by_cached_key(|class| {
        let first = &class[0].id;
        let is_slow = class.iter().any(|test| test.duration > SLOW_TEST);

        (Reverse(first.root().contains(stem)), is_slow, class.len(), first)
    });
    likeliest.into_iter().chain(classes.concat()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::fake_executor::test_named;

    fn order(tests: &[Test], likely: &[&str]) -> String {
        let likely: Vec<_> = likely.iter().map(|name| test_named(name).id).collect();
        let ranked = rank(&Vec::from_iter(tests), "Radio.kt", &likely);
        Vec::from_iter(ranked.iter().map(|test| test.id.to_string())).join(" ")
    }

    #[test]
    fn the_file_s_own_class_comes_first_and_a_slow_one_last() {
        let mut tests = ["A#slow", "B#one", "B#two", "C#one", "RadioTest#one"].map(test_named);
        tests[0].duration = Duration::from_secs(2);
        assert_eq!(order(&tests, &[]), "RadioTest#one C#one B#one B#two A#slow");
    }

    #[test]
    fn a_likely_killer_leads_unless_its_class_must_run_whole() {
        let mut tests = ["A#one", "A#two", "B#one", "B#two"].map(test_named);
        assert_eq!(order(&tests, &["C#one", "B#two", "A#two"]), "B#two B#one A#one A#two");
        tests[2..].iter_mut().for_each(|other| other.is_indivisible = true);
        assert_eq!(order(&tests, &["B#two", "A#two"]), "A#two A#one B#one B#two");
    }
}
