//! The library reads whatever the format allows, however another writer has cut it.

use std::collections::BTreeMap;
use std::fs;

use outplay::internal::{Archive, archive, save_keys, table_positions};
use outplay::{ErrorKind, Game, Moves, Pack, Solver, Table, solve};
use proptest::prelude::*;

use super::games::{Countdown, Funnel, Margins, Tangle};
use super::plain::{Contents, code};
use super::{assert_fails, assert_same, file_of};

/// A funnel's table, in bands of so many tiers and blocks of so many keys.
pub fn funnel_bytes(game: Funnel, band_tiers: usize, block_keys: usize) -> Vec<u8> {
    let solution = solve(game, [Funnel::START]).unwrap();
    Contents::of(&solution, [Funnel::START], band_tiers, block_keys).write()
}

#[test]
fn blocks_may_have_any_length_and_any_offset() {
    let game = Funnel {
        width: 300,
        narrow: 12,
        rows: 16,
    };
    let solution = solve(game, [Funnel::START]).unwrap();
    for (band_tiers, block_keys) in [(1, 1), (1, 32), (3, 33), (16, 64), (2, 1 << 16)] {
        let contents = Contents::of(&solution, [Funnel::START], band_tiers, block_keys);
        let file = file_of(&contents.write_with(b"padding", &mut |number| number));
        assert_same(&Table::open(game, &file).unwrap(), &solution);
    }

    let solution = solve(Tangle, Tangle::starts()).unwrap();
    for block_keys in [1, 100, 1 << 16] {
        let file = file_of(&Contents::of(&solution, Tangle::starts(), 1, block_keys).write());
        assert_same(&Table::open(Tangle, &file).unwrap(), &solution);
    }
}

#[test]
fn threads_share_a_table_that_is_larger_than_its_cache() {
    const POSITIONS: u128 = 600_000;
    const LONGEST_BLOCK: usize = 1 << 16;
    /// A gap that takes 15 bytes.
    const GAP: u128 = 1 << 100;

    let positions = Vec::from_iter((0..POSITIONS).map(|place| (place * GAP, place)));
    let file = file_of(&Contents::untiered(&positions, LONGEST_BLOCK, 0).write());
    let archive = Archive::open(&Solver::new().threads(3).max_memory(1), &file).unwrap();
    std::thread::scope(|scope| {
        for stride in [11, 13, 17] {
            let positions = positions.iter().step_by(stride);
            scope.spawn(|| {
                for &(key, stored) in positions.clone().chain(positions) {
                    assert_eq!(archive.find(key).unwrap().map(code), Some(stored));
                }
            });
        }
    });
    archive.verify().unwrap();
}

/// Keys with gaps of every width, and codes of one byte or more.
fn positions() -> impl Strategy<Value = BTreeMap<u128, u128>> {
    let key = (any::<u128>(), 0..128u32).prop_map(|(bits, shift)| bits >> shift);
    let key = prop_oneof![key, 0..400u128, Just(u128::MAX)];
    prop::collection::btree_map(key, 0..400u128, 1..200).prop_map(|mut positions| {
        let codes = 2 * positions.len() as u128 + 1;
        positions.values_mut().for_each(|code| *code %= codes);
        positions
    })
}

proptest! {
    #![proptest_config(crate::config(200))]

    #[test]
    fn an_archive_answers_as_a_map_does(positions in positions(), block_keys in 1..100usize, first in 0..210usize) {
        let listed = Vec::from_iter(positions.clone());
        let contents = Contents::untiered(&listed, block_keys, listed[0].0);
        let archive = Archive::open(&Solver::new(), file_of(&contents.write())).unwrap();

        for &key in positions.keys() {
            for near in [key.wrapping_sub(1), key, key.wrapping_add(1)] {
                assert_eq!(archive.find(near).unwrap().map(code), positions.get(&near).copied());
            }
        }
        let entries = archive.entries(first as u64).map(Result::unwrap);
        assert!(entries.map(|(key, value)| (key, code(value))).eq(listed.into_iter().skip(first)));
        archive.verify().unwrap();
    }
}

#[test]
fn scores_are_saved_and_read_without_rules() {
    let solution = solve(Margins, Margins::starts()).unwrap();
    let keys = || solution.iter().map(|(score, _)| score.pack());
    let positions = keys().map(|key| (0, key));
    let value_of = |key| solution.value(&i64::unpack(key));
    let file = file_of(&[]);
    let solver = Solver::new();
    save_keys(&solver, file.path(), true, keys(), positions, value_of).unwrap();

    let archive = Archive::open(&solver, &file).unwrap();
    assert!(archive.is_scored());
    assert_eq!(archive.len(), solution.len());
    for score in Margins::starts() {
        let found = archive.find(score.pack().into()).unwrap();
        assert_eq!(found.unwrap().score(), Some(score));
    }
    archive.verify().unwrap();
}

#[test]
fn positions_come_from_any_rank() {
    let table = Table::open(Funnel::SMALL, file_of(&funnel_bytes(Funnel::SMALL, 2, 4))).unwrap();
    let all: Vec<_> = table.iter().map(Result::unwrap).collect();
    for first in (0..=table.len()).chain([u64::MAX]) {
        let rest: Vec<_> = table_positions(&table, first).map(Result::unwrap).collect();
        assert_eq!(rest, all[all.len().min(first as usize)..]);
    }
}

/// A number whose key drops its high bits, which no position has.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Lossy(u32);

impl Pack for Lossy {
    type Key = u128;

    fn pack(&self) -> u128 {
        (self.0 as u8).into()
    }

    fn unpack(key: u128) -> Self {
        Self(key as u32)
    }
}

struct LossyCountdown;

impl Game for LossyCountdown {
    type State = Lossy;

    fn moves(&self, state: &Lossy, moves: &mut Moves<Lossy>) {
        if state.0 > 0 {
            moves.push(Lossy(state.0 - 1));
        }
    }
}

#[test]
fn a_state_that_is_never_reached_has_no_value_and_no_moves() {
    let solution = solve(Countdown, [9]).unwrap();
    let file = file_of(&Contents::of(&solution, [9], 3, 2).write());

    let table = Table::open(Countdown, &file).unwrap();
    assert_eq!(table.value(&10).unwrap(), None);
    assert_eq!(table.moves(&10).unwrap(), []);
    assert_eq!(table.line(&10).count(), 0);
    assert_eq!(archive(&table).find(1 << 64 | 5).unwrap(), None);

    let lossy = Table::open(LossyCountdown, &file).unwrap();
    assert_eq!(lossy.value(&Lossy(5)).unwrap(), solution.value(&5));
    assert_eq!(lossy.value(&Lossy(256 + 5)).unwrap(), None);
}

#[test]
#[cfg(unix)]
fn a_table_outlives_its_path() {
    let game = Funnel::FROZEN;
    let file = file_of(&fs::read(super::frozen::path("funnel")).unwrap());
    let table = Table::open(game, &file).unwrap();
    fs::rename(file_of(b"another file"), &file).unwrap();
    table.verify().unwrap();
}

#[test]
fn a_copy_is_whole_or_absent() {
    let bytes = funnel_bytes(Funnel::SMALL, 2, 4);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("copy");
    let copy =
        |solver: Solver, bytes: &[u8]| Archive::open(&solver, file_of(bytes))?.copy_to(&path);
    fs::write(&path, "old").unwrap();

    let mut damaged = bytes.clone();
    damaged[100] ^= 1;
    assert_fails(
        copy(Solver::new(), &damaged),
        ErrorKind::Input,
        "fails its checksum",
    );
    let cancelled = Solver::new().cancel_when(|| true);
    assert_fails(copy(cancelled, &bytes), ErrorKind::Cancelled, "copying");
    assert_eq!(fs::read(&path).unwrap(), b"old");
    let archive = Archive::open(&Solver::new(), file_of(&bytes)).unwrap();
    assert_fails(
        archive.copy_to(&folder),
        ErrorKind::Input,
        "only a regular file",
    );

    copy(Solver::new(), &bytes).unwrap();
    Archive::open(&Solver::new(), &path)
        .unwrap()
        .copy_to(&path)
        .unwrap();
    assert_eq!(fs::read(&path).unwrap(), bytes);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
