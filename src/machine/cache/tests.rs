//! The cache against a map that forgets nothing.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Cache, WAYS, hash_of};
use crate::machine::threads;
use crate::testing::config;

/// Only its group is hashed, so the keys of one group differ in nothing that the cache sees but `==`.
#[derive(Clone, PartialEq, Eq)]
struct Key {
    group: u8,
    member: u8,
    /// Counts the keys that are alive.
    token: Arc<()>,
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.group.hash(hasher);
    }
}

#[derive(Clone, Debug)]
enum Action {
    Store { group: u8, member: u8, cost: u8 },
    Grow { spare_bytes: usize, threads: usize },
    Shrink,
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let store = (0..40u8, 0..3u8, 0..4u8).prop_map(|(group, member, cost)| Action::Store {
        group,
        member,
        cost,
    });
    let grow = (0..6000usize, 1..=3usize).prop_map(|(spare_bytes, threads)| Action::Grow {
        spare_bytes,
        threads,
    });
    let action = prop_oneof![30 => store, 4 => grow, 1 => Just(Action::Shrink)];
    vec(action, 0..150)
}

fn contents(cache: &Cache<Key, usize>, keys: &HashMap<Key, usize>) -> HashMap<Key, usize> {
    let look_up = |key: &Key| Some((key.clone(), cache.get(hash_of(key), key)?));
    keys.keys().filter_map(look_up).collect()
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn it_may_forget_but_never_errs_or_leaks(actions in actions()) {
        let token = Arc::new(());
        let mut cache = Cache::new().unwrap();
        let mut held = HashMap::new();
        for (time, action) in actions.into_iter().enumerate() {
            let mut max_forgotten = 0;
            match action {
                Action::Store { group, member, cost } => {
                    let key = Key { group, member, token: token.clone() };
                    let mut merged = None;
                    let is_new = cache.update(hash_of(&key), &key, cost, |old| {
                        merged = old;
                        time
                    });
                    prop_assert_eq!(cache.get(hash_of(&key), &key), Some(time));
                    prop_assert_eq!(merged, held.insert(key, time));
                    prop_assert_eq!(is_new, merged.is_none());
                    max_forgotten = usize::from(is_new);
                }
                Action::Grow { spare_bytes, threads } => {
                    let before = cache.bytes();
                    let has_grown = cache.grow(spare_bytes, threads, || Ok(())).unwrap();
                    prop_assert_eq!(has_grown, cache.bytes() > before);
                    prop_assert!(cache.bytes() <= before + spare_bytes);
                }
                Action::Shrink => {
                    let before = cache.capacity();
                    prop_assert_eq!(cache.shrink(), before > WAYS);
                    max_forgotten = before - cache.capacity();
                }
            }
            let left = contents(&cache, &held);
            prop_assert!(left.iter().all(|(key, value)| held[key] == *value));
            prop_assert!(held.len() - left.len() <= max_forgotten);
            held = left;
            prop_assert_eq!(Arc::strong_count(&token), 1 + 2 * held.len());
        }
        drop(cache);
        prop_assert_eq!(Arc::strong_count(&token), 1 + held.len());
    }
}

#[test]
fn the_cheapest_entry_is_replaced() {
    let cache = Cache::<u64, ()>::new().unwrap();
    assert_eq!(cache.capacity(), WAYS);
    for (key, cost) in (0..).zip([7, 3, 9, 2, 8, 5, 6]) {
        cache.update(hash_of(&key), &key, cost, |_| ());
    }
    let kept = (0..7).filter(|key| cache.get(hash_of(key), key).is_some());
    assert_eq!(Vec::from_iter(kept), [0, 2, 4, 5, 6]);
}

#[test]
fn threads_lose_no_update() {
    const THREADS: usize = 3;
    const UPDATES: usize = if cfg!(miri) { 20 } else { 20_000 };
    let cache = Cache::<usize, usize>::new().unwrap();
    threads::map(THREADS, 0..THREADS, |_| {
        for key in (0..WAYS).cycle().take(UPDATES) {
            cache.update(hash_of(&key), &key, 1, |old| old.unwrap_or(0) + 1);
        }
    });
    for key in 0..WAYS {
        let count = cache.get(hash_of(&key), &key);
        assert_eq!(count, Some(THREADS * UPDATES / WAYS));
    }
}
