//! Solving into a table. These are the games and the places that the tests share.

mod games;
#[cfg(target_os = "linux")]
mod process;
mod scores;
mod work;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use outplay::{Error, Game, Moves, Outcome, Progress, Solver};
use tempfile::TempDir;

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// Rules that are given as functions, so that one type serves all the tests.
struct Rules {
    moves: Box<MovesFn>,
    tier: Box<dyn Fn(u64) -> u64 + Sync>,
    /// The last margin, if the game is scored.
    score: Option<fn(u64) -> i64>,
    outcome: fn(u64) -> Option<Outcome>,
    describe: fn(u64) -> Option<String>,
    asked: AtomicU64,
}

type MovesFn = dyn Fn(u64, &mut Moves<u64>) + Sync;

impl Rules {
    fn new(
        moves: impl Fn(u64, &mut Moves<u64>) + Sync + 'static,
        tier: impl Fn(u64) -> u64 + Sync + 'static,
    ) -> Self {
        Self {
            moves: Box::new(moves),
            tier: Box::new(tier),
            score: None,
            outcome: |_| None,
            describe: |_| None,
            asked: AtomicU64::new(0),
        }
    }
}

impl Game for Rules {
    type State = u64;

    fn moves(&self, &state: &u64, moves: &mut Moves<u64>) {
        self.asked.fetch_add(1, Relaxed);
        (self.moves)(state, moves);
    }

    fn tier(&self, &state: &u64) -> u64 {
        (self.tier)(state)
    }

    fn outcome(&self, &state: &u64) -> Option<Outcome> {
        (self.outcome)(state)
    }

    fn is_scored(&self) -> bool {
        self.score.is_some()
    }

    fn score(&self, &state: &u64) -> i64 {
        self.score.unwrap()(state)
    }

    fn describe(&self, &state: &u64) -> Option<String> {
        (self.describe)(state)
    }
}

/// Random moves among so many `layers` of `width` positions. The first layer is the starts.
#[derive(Clone, Copy, Debug)]
struct Layers {
    seed: u64,
    layers: u64,
    width: u64,
    /// The fewest and the most layers that a move goes on.
    rise: (u64, u64),
    /// A position's key is its number times this.
    stride: u64,
}

impl Layers {
    const SMALL: Self = Self {
        seed: 1,
        layers: 10,
        width: 2000,
        rise: (1, 1),
        stride: 1,
    };

    fn rules(self) -> Rules {
        let layer_of = move |state| state / self.stride / self.width;
        let moves = move |state: u64, moves: &mut Moves<u64>| {
            let mut random = fastrand::Rng::with_seed(state ^ self.seed.reverse_bits());
            for _ in 0..random.u8(..6) {
                let layer = layer_of(state) + random.u64(self.rise.0..=self.rise.1);
                let next = (layer * self.width + random.u64(..self.width)) * self.stride;
                match random.u8(..8) {
                    _ if layer >= self.layers => {}
                    0 => moves.again(next),
                    _ => moves.push(next),
                }
            }
        };
        Rules::new(moves, layer_of)
    }

    fn tabulate(self, solver: &Solver, path: &Path) -> Result<u64, Error> {
        let rules = self.rules();
        solver.tabulate(&rules, self.starts(), path)?;
        Ok(rules.asked.load(Relaxed))
    }

    fn starts(self) -> impl Iterator<Item = u64> {
        (0..self.width).map(move |number| number * self.stride)
    }
}

/// A path for a table, in a folder of its own.
struct Place {
    folder: TempDir,
    path: PathBuf,
}

impl Place {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.outplay");
        Self { folder, path }
    }

    fn files(&self) -> usize {
        self.folder.path().read_dir().unwrap().count()
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(&self.path).unwrap()
    }
}

/// The bytes of a table that one run has made.
fn bytes_of(game: Layers) -> Vec<u8> {
    let place = Place::new();
    game.tabulate(&Solver::new(), &place.path).unwrap();
    place.bytes()
}

/// A solver, and all that it reports.
fn listening(solver: Solver) -> (Solver, Arc<Mutex<Vec<Progress>>>) {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&reports);
    let caller = std::thread::current().id();
    let listener = move |progress: &Progress| {
        assert_eq!(std::thread::current().id(), caller);
        heard.lock().unwrap().push(progress.clone());
    };
    (solver.on_progress(listener), reports)
}

fn notes(reports: &Mutex<Vec<Progress>>) -> Vec<String> {
    let reports = reports.lock().unwrap();
    let notes = reports.iter().filter_map(Progress::note);
    notes.map(String::from).collect()
}
