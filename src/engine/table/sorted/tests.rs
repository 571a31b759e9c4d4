//! Sorted keys against a tree, with stores that are large, small and empty.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::engine::table::crew::Crew;
use crate::engine::table::plan::Plan;
use crate::testing::unlimited;

fn with_merger(room: usize, test: impl for<'a> FnOnce(&'a Merger<'a, u64>)) {
    let folder = tempfile::tempdir().unwrap();
    let limits = unlimited(3);
    let crew = Crew::new(&limits, Plan::new::<u64>(&limits));
    let store = Store::new(&folder.path().join("table"), room, &crew.plan);
    test(&Merger::new(&store, &crew));
    assert_eq!(store.list_bytes(), 0);
}

fn keys_of(run: &Run<u64>) -> Vec<u64> {
    let mut all = Vec::new();
    let mut keys = Vec::new();
    for piece in run.pieces(5) {
        piece.read(&mut keys).unwrap();
        all.extend(&keys);
    }
    all
}

/// Keys that often repeat, and lie at all distances up to both ends of their range.
fn keys() -> impl Strategy<Value = u64> {
    prop_oneof![
        0..300u64,
        (0..64u32, 0..9u64).prop_map(|(shift, low)| !(low << shift))
    ]
}

fn rooms() -> impl Strategy<Value = usize> {
    select(&[0, 2000, 1 << 20][..])
}

proptest! {
    #![proptest_config(crate::testing::config(60))]

    #[test]
    #[cfg_attr(miri, ignore)]
    fn a_queue_gives_each_numbers_keys_in_order(
        room in rooms(),
        numbers in select(&[1, 3, 500u64][..]),
        entries in prop::collection::vec((any::<u64>(), keys()), 0..3000),
    ) {
        let mut expected = BTreeMap::<u64, BTreeSet<u64>>::new();
        for &(number, key) in &entries {
            expected.entry(number % numbers).or_default().insert(key);
        }
        with_merger(room, |merger| {
            let numbered = entries.iter().map(|&(number, key)| Ok((number % numbers, key)));
            let queue = Queue::of(numbered, merger).unwrap();
            queue.compact(entries.len() as u64 % 2000).unwrap();
            for (number, keys) in expected {
                let (popped, run) = queue.pop().unwrap().unwrap();
                assert_eq!((popped, keys_of(&run)), (number, Vec::from_iter(keys)));
            }
            assert_eq!(queue.first(), None);
        });
    }

    #[test]
    #[cfg_attr(miri, ignore)]
    fn only_new_keys_pass_those_that_are_seen(
        room in rooms(),
        layers in prop::collection::vec(prop::collection::btree_set(keys(), 0..60), 0..20),
    ) {
        with_merger(room, |merger| {
            let mut seen = Seen::new();
            let mut all = BTreeSet::new();
            for layer in layers {
                let queue = Queue::of(layer.iter().map(|&key| Ok((0, key))), merger).unwrap();
                let new = queue.take(0, &seen).unwrap();
                assert_eq!(keys_of(&new), Vec::from_iter(&layer - &all));
                seen.add(new, merger).unwrap();
                all.extend(layer);
            }
            assert_eq!(keys_of(&seen.into_run(merger).unwrap()), Vec::from_iter(all));
        });
    }
}
