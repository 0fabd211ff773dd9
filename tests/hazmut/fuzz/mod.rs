//! Feeds damaged input to the readers that hazmut has of its own: briefly and always alike in
//! `cargo test`, and for as long as asked in `scripts/fuzz`.

mod damage;
mod lowering;
mod protocols;
mod stored;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use fastrand::Rng;

use self::damage::Corpus;

fn setting(name: &str) -> Option<u64> {
    let value = env::var(name).ok()?;
    Some(value.parse().expect("a whole number"))
}

/// `check` panics on a fault, and says whether it accepted the input. Some accepted inputs join the
/// seeds, so that damage adds up. The input of a crash stays in target/tmp/fuzz, as `NAME.last`.
fn fuzz(name: &str, seeds: Vec<Vec<u8>>, rounds: u64, check: impl Fn(&[u8]) -> bool + Sync) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzz");
    fs::create_dir_all(&folder).unwrap();
    let length = setting("HAZMUT_FUZZ_SECONDS").map(Duration::from_secs);
    let seed = setting("HAZMUT_FUZZ_SEED").unwrap_or(1);
    let (started, mut done, mut accepted) = (Instant::now(), 0, 0);
    let mut faults = BTreeMap::new();
    let work = || {
        assert!(seeds.iter().all(|seed| check(seed)), "a seed is refused");
        let mut corpus = Corpus::new(seeds, Rng::with_seed(seed));
        while length.map_or(done < rounds, |length| started.elapsed() < length) {
            let input = corpus.damaged();
            fs::write(folder.join(format!("{name}.last")), &input).unwrap();
            done += 1;
            match catch_unwind(AssertUnwindSafe(|| check(&input))) {
                Ok(false) => {}
                Ok(true) => {
                    accepted += 1;
                    corpus.offer(input);
                }
                Err(_) => {
                    let file = folder.join(format!("{name}-{seed}-{done}"));
                    fs::write(&file, &input).unwrap();
                    faults.insert(input.len(), file);
                }
            }
        }
    };
    crate::support::on_deep_stack(work);
    println!("{name}: seed {seed}, {done} executions, {accepted} accepted");
    assert!(faults.is_empty(), "failing inputs by size: {faults:#?}");
    assert!(accepted > 0, "no damaged input got past the first check");
}
