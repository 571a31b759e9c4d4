//! Under `cfg(test)` blocks, pages and buffers hold a few keys each, so small games cross all their boundaries, and a
//! budget of some kilobytes sends them to disk and through many passes.

mod cluster;
mod scores;

use std::collections::HashMap;
use std::fmt::Debug;
use std::fs;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::sample::select;

use crate::error::Result;
use crate::machine::key::Key;
use crate::{ErrorKind, Game, Moves, Outcome, Pack, Solver, Table};

const POSITIONS: u32 = if cfg!(miri) { 30 } else { 400 };
const BUDGETS: &[u64] = &[0, 2_000, 10_000, 1 << 30];

/// A position's number, which packs into keys that are dense, sparse, or in far clusters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State<K> {
    number: u32,
    spread: u32,
    key: PhantomData<K>,
}

const NUMBER_BITS: u32 = 10;
const SPREAD_BITS: u32 = 2;

impl<K: Key> Pack for State<K> {
    type Key = K;

    fn pack(&self) -> K {
        let number = u128::from(self.number);
        let noise = match self.spread {
            0 => 0,
            1 => number * number,
            2 => (number % 3) << (K::BITS - NUMBER_BITS - SPREAD_BITS - 2),
            _ => fastrand::Rng::with_seed(self.number.into()).u128(..),
        };
        K::truncate((noise << NUMBER_BITS | number) << SPREAD_BITS | u128::from(self.spread))
    }

    fn unpack(key: K) -> Self {
        Self {
            number: (key.low() >> SPREAD_BITS & u64::mask(NUMBER_BITS)) as u32,
            spread: (key.low() & u64::mask(SPREAD_BITS)) as u32,
            key: PhantomData,
        }
    }
}

/// A seeded tangle of moves, with extra turns, repeated moves, symmetry and every kind of ending.
#[derive(Clone, Copy, Debug)]
struct Shape {
    seed: u32,
    /// The positions in a tier.
    width: u32,
    /// The fewest and the most tiers that a move goes up.
    rise: (u32, u32),
    max_moves: u32,
    /// One position in so many is finished.
    endings: u32,
    starts: u32,
    spread: u32,
}

fn shapes() -> impl Strategy<Value = Shape> {
    let width = select(&[1, 3, 40, 150, POSITIONS][..]);
    let rise = select(&[(0, 0), (0, 1), (1, 1), (1, 3), (0, 200)][..]);
    let sizes = (2..12u32, 3..40u32, 0..POSITIONS / 2, 0..4u32);
    (any::<u32>(), width, rise, sizes).prop_map(
        |(seed, width, rise, (max_moves, endings, starts, spread))| Shape {
            seed,
            width,
            rise,
            max_moves,
            endings,
            starts,
            spread,
        },
    )
}

#[derive(Clone, Copy)]
struct Tangle<K>(Shape, PhantomData<K>);

impl<K: Key> Tangle<K> {
    fn state(&self, number: u32) -> State<K> {
        State {
            number,
            spread: self.0.spread,
            key: PhantomData,
        }
    }

    fn starts(&self) -> impl Iterator<Item = State<K>> {
        (0..self.0.starts).map(|start| self.state(start * start % POSITIONS))
    }

    fn random(&self, state: &State<K>) -> fastrand::Rng {
        let number = self.canonical(*state).number;
        fastrand::Rng::with_seed(u64::from(self.0.seed) << 32 | u64::from(number))
    }
}

impl<K: Key> Game for Tangle<K> {
    type State = State<K>;

    fn moves(&self, state: &State<K>, moves: &mut Moves<State<K>>) {
        let Shape { width, rise, .. } = self.0;
        let mut random = self.random(state);
        for _ in 0..random.u32(..self.0.max_moves) {
            let tier = self.canonical(*state).number / width + random.u32(rise.0..=rise.1);
            let number = tier * width + random.u32(..width);
            if number >= POSITIONS {
                continue;
            }
            let next = self.state(number + POSITIONS * random.u32(..2));
            match random.u8(..5) {
                0 => moves.again(next),
                _ => moves.push(next),
            }
        }
    }

    fn outcome(&self, state: &State<K>) -> Option<Outcome> {
        let mut random = self.random(state).fork();
        let outcome = random.choice(Outcome::ALL);
        outcome.filter(|_| random.u32(..self.0.endings) == 0)
    }

    fn canonical(&self, state: State<K>) -> State<K> {
        self.state(state.number % POSITIONS)
    }

    fn tier(&self, state: &State<K>) -> u64 {
        u64::from(state.number / self.0.width) * 7
    }
}

/// Holds a table against `solve`, and its bytes against `save`.
fn check<K: Key>(shape: Shape, solver: &Solver) {
    let game = Tangle::<K>(shape, PhantomData);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tabulated");
    let table = solver.tabulate(game, game.starts(), &path).unwrap();
    let solution = crate::solve(game, game.starts()).unwrap();

    let entries: HashMap<_, _> = table.iter().map(Result::unwrap).collect();
    assert_eq!(entries, solution.iter().collect());
    assert_eq!(table.len(), solution.len());
    table.verify().unwrap();
    Table::open(game, &path).unwrap();

    let saved = folder.path().join("saved");
    solution.save(&saved).unwrap();
    assert!(fs::read(path).unwrap() == fs::read(saved).unwrap());
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

type Tabulate = dyn Fn(&Solver, &Path) -> Result<()>;

/// Tabulates, and gives up at the report with this number. Returns whether it has finished.
fn run_until(tabulate: &Tabulate, solver: &Solver, reports: u64, path: &Path) -> bool {
    let heard = Arc::new(AtomicU64::new(0));
    let is_cancelled = move || heard.fetch_add(1, Relaxed) >= reports;
    let solver = solver.clone().cancel_when(is_cancelled);
    match tabulate(&solver, path) {
        Ok(()) => true,
        Err(error) if error.kind() == ErrorKind::Cancelled => false,
        Err(error) => panic!("{error}"),
    }
}

/// Cuts one of the files of the work in progress short, or flips a byte of it.
fn damage(folder: &Path, random: &mut fastrand::Rng) {
    let mut files = Vec::from_iter(
        folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path()),
    );
    files.sort();
    let Some(file) = random.choice(files) else {
        return;
    };
    let mut bytes = fs::read(&file).unwrap();
    if bytes.is_empty() {
        return;
    }
    let place = random.usize(..bytes.len());
    if random.bool() {
        bytes.truncate(place);
    } else {
        bytes[place] ^= random.u8(1..);
    }
    fs::write(file, bytes).unwrap();
}

fn solvers() -> impl Strategy<Value = Solver> {
    let solver = |(threads, bytes)| Solver::new().threads(threads).max_memory(bytes);
    (1..5usize, select(BUDGETS)).prop_map(solver)
}

/// Each run's solver, the report at which it gives up, and whether its work is then damaged.
fn short_runs() -> impl Strategy<Value = Vec<(Solver, u64, bool)>> {
    prop::collection::vec((solvers(), 0..30u64, any::<bool>()), 1..8)
}

fn check_resuming(tabulate: &Tabulate, runs: Vec<(Solver, u64, bool)>, seed: u32) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    assert!(run_until(tabulate, &Solver::new(), u64::MAX, &path));
    let expected = fs::read(&path).unwrap();
    fs::remove_file(&path).unwrap();

    let mut random = fastrand::Rng::with_seed(seed.into());
    for (solver, reports, is_damaged) in runs {
        if run_until(tabulate, &solver, reports, &path) {
            assert!(fs::read(&path).unwrap() == expected);
            fs::remove_file(&path).unwrap();
        }
        assert!(!path.exists());
        if is_damaged {
            damage(folder.path(), &mut random);
        }
    }
    assert!(run_until(tabulate, &Solver::new(), u64::MAX, &path));
    assert!(fs::read(&path).unwrap() == expected);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

proptest! {
    #![proptest_config(crate::testing::config(200))]

    #[test]
    #[cfg_attr(miri, ignore)]
    fn a_table_is_what_solve_gives(shape in shapes(), solver in solvers(), is_wide: bool) {
        if is_wide {
            check::<u128>(shape, &solver);
        } else {
            check::<u64>(shape, &solver);
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::config(60))]

    #[test]
    #[cfg_attr(miri, ignore)]
    fn runs_that_are_cut_short_end_in_the_same_bytes(shape in shapes(), runs in short_runs()) {
        let game = Tangle::<u64>(shape, PhantomData);
        let tabulate = move |solver: &Solver, path: &Path| solver.tabulate(game, game.starts(), path).map(drop);
        check_resuming(&tabulate, runs, shape.seed);
    }
}
