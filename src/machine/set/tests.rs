use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::*;
use crate::error::ErrorKind;

/// A key, and a pointer whose count tells how many members are alive.
type Member = (usize, Arc<()>);

fn list_of(key: usize) -> List {
    List::ALL[key % 7 / 2]
}

fn add(writer: &mut Writer<Member>, key: usize, alive: &Arc<()>) -> Slot {
    let member = (key, Arc::clone(alive));
    writer.add(HashCode::of(&member), member, |member| list_of(member.0))
}

/// The keys of all the work that a writer can get.
fn drain_work(writer: &mut Writer<Member>) -> Vec<usize> {
    let mut keys = Vec::new();
    while let Some((key, _)) = writer.work().members.first() {
        keys.push(*key);
        writer.advance(1);
    }
    keys
}

/// Checks that the set has so many members, finds each where it lies, and drops each once.
fn assert_sound(set: Set<Member>, len: usize, alive: &Arc<()>) {
    for span in set.spans() {
        for (place, member) in (span.first..).zip(span.members) {
            let slot = set.find(member).unwrap();
            assert_eq!(slot.list(), span.list);
            assert_eq!(slot.place(), place);
        }
    }
    assert_eq!(set.len(), len);
    assert_eq!(Arc::strong_count(alive), 1 + len);
    drop(set);
    assert_eq!(Arc::strong_count(alive), 1);
}

#[test]
fn threads_add_each_member_once_and_drop_it_once() {
    const KEYS: usize = if cfg!(miri) { 40 } else { 3000 };

    let mut set = Set::new();
    let alive = Arc::new(());
    let mut expected = BTreeSet::new();
    let mut worked = Vec::new();
    for stride in 1..=4 {
        let keys: Vec<_> = (0..KEYS).map(|step| step * stride % 5003).collect();
        let writers = set.writers(&[KEYS; 3], 3).unwrap();
        let work = threads::map(3, writers, |mut writer| {
            for &key in &keys {
                add(&mut writer, key, &alive);
            }
            drain_work(&mut writer)
        });
        worked.extend(work.concat());
        expected.extend(keys);
    }
    assert_sound(set, expected.len(), &alive);

    worked.sort_unstable();
    expected.retain(|&key| list_of(key) == List::Unfinished);
    assert_eq!(worked, Vec::from_iter(expected));
}

#[test]
fn overdrawing_a_quota_panics_and_leaves_the_set_sound() {
    for quota in [0, 1, BLOCK, 9, 37] {
        let mut set = Set::new();
        let alive = Arc::new(());
        // The first writer's quota is of no use to the second.
        let mut writers = set.writers(&[5, quota], 1).unwrap();
        let writer = &mut writers[1];
        let slots: Vec<_> = (0..quota).map(|key| add(writer, key, &alive)).collect();

        let overdrawn = catch_unwind(AssertUnwindSafe(|| add(writer, quota, &alive)));
        let message = *overdrawn.unwrap_err().downcast::<&str>().unwrap();
        assert!(message.contains("quota"), "{message}");

        // Finding a member takes none of the quota.
        for (key, slot) in slots.into_iter().enumerate() {
            assert_eq!(add(writer, key, &alive), slot);
        }
        add(&mut writers[0], quota, &alive);
        drop(writers);
        assert_sound(set, quota + 1, &alive);
    }
}

#[test]
fn quotas_beyond_all_slots_are_refused() {
    let mut set = Set::<u8>::new();
    for quotas in [[Slot::MAX_PLACES, 1], [usize::MAX, 2]] {
        let error = set.writers(&quotas, 1).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Limit);
    }
}
