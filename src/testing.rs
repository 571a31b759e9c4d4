//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::board::Graph;
use crate::error::{ErrorKind, Result};
use crate::kernels::Label;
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

/// A small directed graph with two routes to a dead end, and a cycle.
pub fn tangle() -> Graph {
    let arcs = [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4), (2, 5), (5, 2)];
    Graph::directed(6, arcs).unwrap()
}

/// Whether a check has found a wrong answer.
pub fn is_refuted(checked: Result<()>) -> bool {
    checked.is_err_and(|error| error.kind() == ErrorKind::Verify)
}

/// The same with weights, where the cycle is free.
pub fn weighted_tangle() -> Graph {
    let arcs = [
        (0, 1, 4),
        (0, 2, 1),
        (1, 3, 1),
        (2, 3, 7),
        (3, 4, 2),
        (2, 5, 0),
        (5, 2, 0),
    ];
    Graph::weighted_directed(6, arcs).unwrap()
}

/// Copies of some labels, each with one of them wrong.
pub fn corruptions(sound: &[Label]) -> Vec<Vec<Label>> {
    let mut copies = Vec::new();
    for (place, &label) in sound.iter().enumerate() {
        let others = [
            Label::END,
            Label::ENDLESS,
            label.before_move(0.into()),
            label.before_move(1.into()),
        ];
        for other in others.into_iter().filter(|&other| other != label) {
            let mut copy = sound.to_vec();
            copy[place] = other;
            copies.push(copy);
        }
    }
    copies
}
