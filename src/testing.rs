//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::limits::{Budget, Limits};

/// Miri is about a thousand times slower.
const CASES_UNDER_MIRI: u32 = 2;

/// A property test of so many cases, which are the same in every run.
pub fn config(cases: u32) -> Config {
    Config {
        cases: if cfg!(miri) { CASES_UNDER_MIRI } else { cases },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// So many threads, and any amount of memory.
pub fn unlimited(threads: usize) -> Limits {
    Limits::new(threads, Budget::Given(u64::MAX))
}
