//! States as keys, and games that are solved into files.

use std::fmt::{Debug, Display};
use std::fs;
use std::hash::Hash;
use std::path::Path;
use std::time::Duration;

use outplay::{
    ErrorKind, Game, Moves, Outcome, Pack, Progress, Solution, Solver, Step, Summary, Table, Value,
};

use crate::support::{Coins, Result, Sticks, implements, states, worded_steps, yields};
use crate::{failure, path};

/// Only making a table asks for `Debug`.
#[allow(dead_code)]
fn making<G: Game<State: Pack + Debug>, S: IntoIterator<Item = G::State>, P: AsRef<Path>>() {
    let _: fn(&Solver, G, S, P) -> Result<Table<G>> = Solver::tabulate;
    let _: fn(&Solution<G>, P) -> Result<()> = Solution::save;
}

#[allow(dead_code)]
fn counting<G: Game>() {
    let _: fn(&Table<G>) -> &G = Table::game;
    let _: fn(&Table<G>) -> u64 = Table::len;
    let _: fn(&Table<G>) -> bool = Table::is_empty;
    let _: fn(&Table<G>, Outcome) -> u64 = Table::count;
    implements!(Table<G>: Sync + Debug);
}

#[allow(dead_code)]
fn asking<G: Game<State: Pack>, P: AsRef<Path>>() {
    let _: fn(G, P) -> Result<Table<G>> = Table::open;
    let _: fn(&Solver, G, P) -> Result<Table<G>> = Solver::open;
    let _: fn(&Table<G>, &G::State) -> Result<Option<Value>> = Table::value;
    let _: fn(&Table<G>, &G::State) -> Result<Vec<(Step<G::State>, Value)>> = Table::moves;
    let _: fn(&Table<G>, &G::State) -> Result<Vec<Step<G::State>>> = Table::best_moves;
    let _: fn(&Table<G>, &G::State) -> Result<Vec<Step<G::State>>> = Table::winning_moves;
    let _: fn(&Table<G>) -> Result<Summary<G::State>> = Table::summary;
    let _: fn(&Table<G>) -> Result<()> = Table::verify;
}

#[allow(dead_code)]
fn iterators(table: &Table<Sticks>) {
    yields::<Result<(u32, Value)>>(table.iter());
    yields::<Result<Step<u32>>>(table.line(&0));
}

#[allow(dead_code)]
fn a_line_outlives_its_start<G: Game<State: Pack>>(
    table: &Table<G>,
    start: G::State,
) -> impl Iterator<Item = Result<Step<G::State>>> {
    table.line(&start)
}

#[allow(dead_code)]
fn a_table_is_as_movable_as_its_game<G: Game<State: Unpin> + Send + Unpin>() {
    implements!(Table<G>: Send + Unpin);
}

#[allow(dead_code)]
fn progress() {
    let _: fn(&Progress) -> Option<u64> = Progress::tier;
    let _: fn(&Progress) -> Option<Duration> = Progress::time_left;
    let _: fn(&Progress) -> Option<&str> = Progress::note;
}

/// What generic code may assume of any key.
#[allow(dead_code)]
fn keys<S: Pack>() {
    let _: fn(&S) -> S::Key = S::pack;
    let _: fn(S::Key) -> S = S::unpack;
    implements!(S::Key: Copy + Ord + Hash + Debug + Display + Send + Sync + From<u64> + Into<u128>);
}

/// The least that packs: no other trait, and either width.
struct Bare<K>(K);

impl Pack for Bare<u64> {
    type Key = u64;

    fn pack(&self) -> u64 {
        self.0
    }

    fn unpack(key: u64) -> Self {
        Self(key)
    }
}

impl Pack for Bare<u128> {
    type Key = u128;

    fn pack(&self) -> u128 {
        self.0
    }

    fn unpack(key: u128) -> Self {
        Self(key)
    }
}

#[track_caller]
fn packs<S: Pack + PartialEq + Debug>(state: S, key: S::Key) {
    assert_eq!(state.pack(), key);
    assert_eq!(S::unpack(key), state);
}

#[test]
fn the_keys_of_plain_types() {
    packs(7u8, 7u64);
    packs(7u16, 7u64);
    packs(7u32, 7u64);
    packs(7usize, 7u64);
    packs(u64::MAX, u64::MAX);
    packs(u128::MAX, u128::MAX);
    packs(-1i8, 0xffu64);
    packs(-1i16, 0xffffu64);
    packs(-1i32, 0xffff_ffffu64);
    packs(-1i64, u64::MAX);
    packs(-1isize, u64::MAX);
    packs(-1i128, u128::MAX);
    packs(true, 1u64);
    packs('A', 65u64);
    assert_eq!(Bare::<u64>::unpack(7).pack(), 7);
    assert_eq!(Bare::<u128>::unpack(7).pack(), 7);
}

#[test]
fn the_first_field_has_the_highest_bits() {
    packs([1u8, 2, 3], 0x01_02_03u128);
    packs([0xffu8; 16], u128::MAX);
    packs(([1u8, 2], (-1i8, 3u16)), 0x01_02_ff_0003u128);
    packs((true, 'A'), 1u128 << 21 | 65);
    packs((true, 5usize), 1u128 << 64 | 5);
    packs((1u8,), 1u128);
    packs((true, false, true), 0b101u128);
    packs((true, false, true, true), 0b1011u128);
    packs((true, false, true, true, false), 0b10110u128);
    packs((true, false, true, true, false, false), 0b101100u128);
    packs((true, false, true, true, false, false, true), 0b1011001u128);
    packs(
        (1u8, 2u8, 3u8, 4u8, 5u8, 6u8, 7u8, 8u8),
        0x0102_0304_0506_0708u128,
    );
}

fn check_sticks(table: &Table<Sticks>) {
    assert_eq!((table.len(), table.is_empty()), (22, false));
    let outcomes = [Outcome::Win, Outcome::Loss, Outcome::Draw];
    assert_eq!(outcomes.map(|outcome| table.count(outcome)), [16, 6, 0]);
    assert_eq!(table.summary().unwrap().count(Outcome::Loss), 6);
    assert_eq!(
        table.value(&21).unwrap().unwrap().to_string(),
        "win in 11 plies"
    );
    assert_eq!(table.value(&22).unwrap(), None);

    assert_eq!(
        worded_steps(&table.moves(&5).unwrap()),
        [
            "4: win in 3 plies",
            "3: loss in 2 plies",
            "2: loss in 2 plies"
        ]
    );
    assert!(table.moves(&22).unwrap().is_empty());
    assert_eq!(states(table.best_moves(&4).unwrap()), [3, 2, 1]);
    assert!(table.winning_moves(&4).unwrap().is_empty());
    assert_eq!(states(table.line(&6).map(Result::unwrap)), [4, 3, 0]);

    let mut entries: Vec<_> = table.iter().map(Result::unwrap).collect();
    entries.sort();
    let lost = entries
        .iter()
        .map(|(sticks, value)| (*sticks, value.outcome() == Outcome::Loss));
    assert!(lost.eq((0..=21).map(|sticks| (sticks, sticks % 4 == 0))));
    table.verify().unwrap();
}

#[test]
fn a_table_is_made_saved_and_opened() {
    let folder = tempfile::tempdir().unwrap();
    let made = folder.path().join("made");
    let solver = Solver::new().threads(2).max_memory(1 << 28);
    check_sticks(&solver.tabulate(Sticks, [21], &made).unwrap());
    check_sticks(&solver.open(Sticks, &made).unwrap());
    check_sticks(&Table::open(Sticks, path("boards/sticks.outplay")).unwrap());

    let saved = folder.path().join("saved");
    outplay::solve(Sticks, [21]).unwrap().save(&saved).unwrap();
    assert_eq!(fs::read(saved).unwrap(), fs::read(made).unwrap());
}

#[test]
fn a_table_of_scores_replaces_an_older_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table");
    assert!(
        Solver::new()
            .tabulate(Sticks, [], &file)
            .unwrap()
            .is_empty()
    );
    Solver::new().tabulate(Coins, [3], &file).unwrap();
    for file in [file, path("boards/coins.outplay")] {
        let table = Table::open(Coins, file).unwrap();
        let scores = [0, 1, 2, 3].map(|coins| table.value(&coins).unwrap().unwrap().score());
        assert_eq!(scores, [-3, -2, 5, 6].map(Some));
        assert_eq!(states(table.best_moves(&3).unwrap()), [2]);
        assert_eq!(states(table.winning_moves(&3).unwrap()), [2, 1]);
        assert!(table.game().is_scored());
    }
}

/// Its one move lowers the tier.
struct Sinking;

impl Game for Sinking {
    type State = u32;

    fn moves(&self, &depth: &u32, moves: &mut Moves<u32>) {
        if depth > 0 {
            moves.push(depth - 1);
        }
    }

    fn tier(&self, &depth: &u32) -> u64 {
        depth.into()
    }
}

#[test]
fn faults_of_tables() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table");
    assert_eq!(
        failure(Solver::new().tabulate(Sinking, [1], &file)),
        ErrorKind::Rules
    );
    assert_eq!(failure(Table::open(Sticks, &file)), ErrorKind::Io);

    let sticks = path("boards/sticks.outplay");
    assert_eq!(failure(Table::open(Coins, &sticks)), ErrorKind::Rules);
    assert_eq!(
        failure(Table::open(Sticks, path("boards/country.txt"))),
        ErrorKind::Input
    );
    let bytes = fs::read(sticks).unwrap();
    fs::write(&file, &bytes[..bytes.len() - 1]).unwrap();
    assert_eq!(failure(Table::open(Sticks, &file)), ErrorKind::Input);
}
