//! The order in which a mutant meets its tests.

use std::cmp::Reverse;
use std::time::Duration;

use super::baseline::Test;
use crate::results::TestId;

/// Finer differences in time vary from run to run, and the killer would vary with them.
const SLOW_TEST: Duration = Duration::from_secs(1);

/// The first of `likely` that can goes ahead and alone. Then come whole classes, since each has a
/// set-up to pay: that named after the mutant's file first, and the quick before the slow.
pub fn rank<'a>(covering: &[&'a Test], file_name: &str, likely: &[TestId]) -> Vec<&'a Test> {
    let can_lead = |id: &TestId| covering.iter().find(|it| it.id == *id && !it.is_indivisible);
    let lead = likely.iter().find_map(can_lead).copied();

    let stem = file_name.split('.').next().unwrap_or_default();
    let is_rest = |test: &&Test| lead.is_none_or(|lead| lead.id != test.id);
    let rest: Vec<_> = covering.iter().copied().filter(is_rest).collect();
    let mut classes: Vec<_> = rest.chunk_by(|a, b| a.shares_class(b)).collect();
    classes.sort_by_cached_key(|class| {
        let first = &class[0].id;
        let is_slow = class.iter().any(|test| test.duration > SLOW_TEST);
        let is_sandboxed = !class[0].is_reloadable;
        (Reverse(first.class().contains(stem)), is_slow, is_sandboxed, class.len(), first)
    });
    lead.into_iter().chain(classes.concat()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(tests: &[Test], likely: &[&str]) -> String {
        let likely: Vec<_> = likely.iter().map(|it| Test::named(it).id).collect();
        let ranked = rank(&Vec::from_iter(tests), "Radio.kt", &likely);
        Vec::from_iter(ranked.iter().map(|it| it.id.name.as_str())).join(" ")
    }

    #[test]
    fn the_file_s_own_class_comes_first_and_a_slow_one_last() {
        let mut tests = ["A#slow", "B#one", "B#two", "C#one", "RadioTest#one"].map(Test::named);
        tests[0].duration = Duration::from_secs(2);
        assert_eq!(order(&tests, &[]), "RadioTest#one C#one B#one B#two A#slow");
        tests[1].is_reloadable = true;
        assert_eq!(order(&tests, &[]), "RadioTest#one B#one B#two C#one A#slow");
    }

    #[test]
    fn a_likely_killer_leads_unless_its_class_must_run_whole() {
        let mut tests = ["A#one", "A#two", "B#one", "B#two"].map(Test::named);
        assert_eq!(order(&tests, &["C#one", "B#two", "A#two"]), "B#two B#one A#one A#two");
        tests[2..].iter_mut().for_each(|it| it.is_indivisible = true);
        assert_eq!(order(&tests, &["B#two", "A#two"]), "A#two A#one B#one B#two");
    }
}
