//! Solving into a table: games of every shape, broken rules, and runs that are stopped.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use outplay::{Error, ErrorKind, Game, Moves, Outcome, Pack, Progress, Solver, Table};
use proptest::prelude::*;
use proptest::sample::select;
use tempfile::TempDir;

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// Rules that are given as functions, so that one type serves all the tests.
pub struct Rules {
    moves: Box<MovesFn>,
    tier: Box<dyn Fn(u64) -> u64 + Sync>,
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
}

/// Random moves among so many `layers` of `width` positions. The first layer is the starts.
#[derive(Clone, Copy, Debug)]
pub struct Layers {
    pub seed: u64,
    pub layers: u64,
    pub width: u64,
    /// The fewest and the most layers that a move goes on.
    pub rise: (u64, u64),
    /// A position's key is its number times this.
    pub stride: u64,
}

impl Layers {
    pub const SMALL: Self = Self {
        seed: 1,
        layers: 10,
        width: 2000,
        rise: (1, 1),
        stride: 1,
    };

    pub fn rules(self) -> Rules {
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

    pub fn tabulate(self, solver: &Solver, path: &Path) -> Result<u64, Error> {
        let rules = self.rules();
        solver.tabulate(&rules, self.starts(), path)?;
        Ok(rules.asked.load(Relaxed))
    }

    fn starts(self) -> impl Iterator<Item = u64> {
        (0..self.width).map(move |number| number * self.stride)
    }
}

/// A path for a table, in a folder of its own.
pub struct Place {
    folder: TempDir,
    pub path: PathBuf,
}

impl Place {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.outplay");
        Self { folder, path }
    }

    pub fn files(&self) -> usize {
        self.folder.path().read_dir().unwrap().count()
    }

    pub fn bytes(&self) -> Vec<u8> {
        fs::read(&self.path).unwrap()
    }
}

/// The bytes of a table that one run has made.
pub fn bytes_of(game: Layers) -> Vec<u8> {
    let place = Place::new();
    game.tabulate(&Solver::new(), &place.path).unwrap();
    place.bytes()
}

/// A solver, and all that it reports.
pub fn listening(solver: Solver) -> (Solver, Arc<Mutex<Vec<Progress>>>) {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&reports);
    let caller = std::thread::current().id();
    let listener = move |progress: &Progress| {
        assert_eq!(std::thread::current().id(), caller);
        heard.lock().unwrap().push(progress.clone());
    };
    (solver.on_progress(listener), reports)
}

pub fn notes(reports: &Mutex<Vec<Progress>>) -> Vec<String> {
    let reports = reports.lock().unwrap();
    let notes = reports.iter().filter_map(Progress::note);
    notes.map(String::from).collect()
}

/// Runs until a stage has got to a tier.
fn cancel_at(game: Layers, stage: &'static str, tier: u64, path: &Path) {
    let is_there = Arc::new(AtomicBool::new(false));
    let seen = Arc::clone(&is_there);
    let listener = move |progress: &Progress| {
        let here = progress.stage().starts_with(stage) && progress.tier() == Some(tier);
        seen.fetch_or(here, Relaxed);
    };
    let solver = Solver::new().on_progress(listener);
    let solver = solver.cancel_when(move || is_there.load(Relaxed));
    let error = game.tabulate(&solver, path).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!(
        error.to_string().ends_with("the next run resumes it"),
        "{error}"
    );
}

proptest! {
    #![proptest_config(crate::config(10))]

    #[test]
    fn a_table_answers_as_a_solution_does(
        seed: u64,
        (layers, width) in select(&[(1, 90_000), (3, 40_000), (60, 1000), (4000, 5)][..]),
        rise in select(&[(0, 0), (0, 2), (1, 1), (1, 50)][..]),
        stride in select(&[1, 1001, 100_000_000_000_003][..]),
        threads in 1..5usize,
        budget in select(&[KIB, 5 * MIB, 200 * MIB][..]),
    ) {
        let game = Layers { seed, layers, width, rise, stride };
        let rules = game.rules();
        let place = Place::new();
        let solver = Solver::new().threads(threads).max_memory(budget);
        let table = solver.tabulate(&rules, game.starts(), &place.path).unwrap();
        let solution = outplay::solve(&rules, game.starts()).unwrap();

        let entries: HashMap<_, _> = table.iter().map(Result::unwrap).collect();
        prop_assert!(entries == solution.iter().collect());
        for start in game.starts().take(20) {
            prop_assert_eq!(table.moves(&start).unwrap(), solution.moves(&start));
            let line: Vec<_> = table.line(&start).take(30).map(Result::unwrap).collect();
            prop_assert_eq!(line, Vec::from_iter(solution.line(&start).take(30)));
        }

        let tabulated = place.bytes();
        solution.save(&place.path).unwrap();
        prop_assert!(place.bytes() == tabulated);
    }
}

#[test]
fn a_win_may_take_a_million_plies_in_as_many_tiers_or_in_one() {
    const PLIES: u64 = 1_000_001;

    let count_down = |state: u64, moves: &mut Moves<u64>| {
        if let Some(next) = state.checked_sub(1) {
            moves.push(next);
        }
    };
    for has_tiers in [true, false] {
        let rules = Rules::new(count_down, move |state| {
            (PLIES - state) * u64::from(has_tiers)
        });
        let place = Place::new();
        let solver = Solver::new().max_memory(16 * MIB);
        let table = solver.tabulate(&rules, [PLIES], &place.path).unwrap();
        let value = table.value(&PLIES).unwrap().unwrap();
        assert_eq!(
            (value.outcome(), value.plies()),
            (Outcome::Win, Some(PLIES))
        );
        assert_eq!(table.count(Outcome::Loss), PLIES.div_ceil(2));
        assert!(place.bytes().len() as u64 <= 3 * PLIES);
    }
}

#[test]
fn keys_and_tiers_may_be_as_large_as_their_types() {
    let climb = |state: u64, moves: &mut Moves<u64>| {
        if state < u64::MAX {
            moves.push(state << 1 | 1);
            moves.push(u64::MAX);
        }
    };
    let rules = Rules::new(climb, |state| state);
    let place = Place::new();
    let table = Solver::new().tabulate(&rules, [0], &place.path).unwrap();
    assert_eq!((table.len(), table.count(Outcome::Win)), (65, 64));
    table.verify().unwrap();
}

#[test]
fn a_move_that_lowers_the_tier_is_shown() {
    let step =
        |state: u64, moves: &mut Moves<u64>| moves.push(if state == 777 { 555 } else { state + 1 });
    let rules = Rules::new(step, |state| state / 100);
    let place = Place::new();
    let error = Solver::new()
        .tabulate(&rules, [0], &place.path)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rules);
    assert_eq!(
        error.to_string(),
        "a move lowers the tier: from 777 in tier 7 to 555 in tier 5"
    );
    assert_eq!(place.files(), 0);
}

#[test]
fn a_state_that_does_not_come_back_from_its_key_is_shown() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Heap(u16);

    impl Pack for Heap {
        type Key = u64;

        fn pack(&self) -> u64 {
            u64::from(self.0 as u8)
        }

        fn unpack(key: u64) -> Self {
            Self(key as u16)
        }
    }

    struct Grow;

    impl Game for Grow {
        type State = Heap;

        fn moves(&self, heap: &Heap, moves: &mut Moves<Heap>) {
            if heap.0 < 300 {
                moves.push(Heap(heap.0 + 100));
            }
        }
    }

    let place = Place::new();
    let errors = [
        Solver::new()
            .tabulate(Grow, [Heap(0)], &place.path)
            .unwrap_err(),
        Solver::new()
            .tabulate(Grow, [Heap(300)], &place.path)
            .unwrap_err(),
        outplay::solve(Grow, [Heap(0)])
            .unwrap()
            .save(&place.path)
            .unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::Rules);
        assert_eq!(
            error.to_string(),
            "pack does not round-trip: Heap(300) has the key 44, which unpacks as Heap(44)"
        );
    }
    assert_eq!(place.files(), 0);
}

#[test]
fn rules_that_change_their_moves_on_the_way_down_are_caught() {
    static IS_DOWN: AtomicBool = AtomicBool::new(false);

    let step = |state: u64, moves: &mut Moves<u64>| {
        if state < 50 {
            moves.push(state + 10 + u64::from(IS_DOWN.load(Relaxed)));
        }
    };
    let rules = Rules::new(step, |state| state / 10);
    let solver = Solver::new().on_progress(|progress| {
        IS_DOWN.fetch_or(progress.stage() == "solving positions", Relaxed);
    });
    let place = Place::new();
    let error = solver.tabulate(&rules, [0], &place.path).unwrap_err();
    assert!(
        error.to_string().contains("changed their answers"),
        "{error}"
    );
    assert_eq!(place.files(), 0);
}

#[test]
fn progress_shows_the_tier_and_on_the_way_down_the_time_left() {
    let (solver, reports) = listening(Solver::new().threads(3));
    Layers::SMALL.tabulate(&solver, &Place::new().path).unwrap();

    let reports = reports.lock().unwrap();
    let tiers = |stage| {
        let reports = reports.iter().filter(|report| report.stage() == stage);
        let mut tiers = Vec::from_iter(reports.map(|report| report.tier().unwrap()));
        tiers.dedup();
        tiers
    };
    assert_eq!(tiers("listing positions"), Vec::from_iter(0..10));
    assert_eq!(tiers("solving positions"), Vec::from_iter((0..10).rev()));
    let last = reports.last().unwrap();
    assert_eq!(last.done(), last.total());
    assert!(last.time_left().is_some());
}

#[test]
fn a_cancelled_run_resumes_and_says_so() {
    let game = Layers::SMALL;
    let afresh = game.tabulate(&Solver::new(), &Place::new().path).unwrap();
    for (stage, tier, news, most_asked) in [
        ("listing", 8, "which is listed up to tier 7", afresh * 3 / 4),
        ("solving", 2, "which is solved down to tier 3", afresh / 4),
    ] {
        let place = Place::new();
        cancel_at(game, stage, tier, &place.path);
        assert!(!place.path.exists());

        let (solver, reports) = listening(Solver::new().threads(1).max_memory(KIB));
        let asked = game.tabulate(&solver, &place.path).unwrap();
        assert!(asked < most_asked, "{asked} of {afresh}");
        assert_eq!(
            notes(&reports),
            [format!("resuming {}, {news}", place.path.display())]
        );
        assert!(place.bytes() == bytes_of(game));
        assert_eq!(place.files(), 1);
    }
}

#[test]
fn work_for_other_rules_or_starts_is_not_resumed() {
    let game = Layers::SMALL;
    let other_moves = Layers { seed: 2, ..game };
    let other_ending = Layers { layers: 9, ..game };
    let other_starts = Layers {
        width: 1999,
        ..game
    };
    for other in [other_moves, other_ending, other_starts] {
        let place = Place::new();
        cancel_at(other, "solving", 2, &place.path);
        let (solver, reports) = listening(Solver::new());
        game.tabulate(&solver, &place.path).unwrap();
        let notes = notes(&reports);
        assert!(notes[0].ends_with("afresh: the work in progress is for other rules or starts"));
        assert!(place.bytes() == bytes_of(game));
    }
}

#[test]
fn an_old_table_is_replaced_only_by_a_whole_one() {
    let old = Layers {
        seed: 2,
        ..Layers::SMALL
    };
    let place = Place::new();
    old.tabulate(&Solver::new(), &place.path).unwrap();
    let rules = old.rules();
    let opened = Table::open(&rules, &place.path).unwrap();

    cancel_at(Layers::SMALL, "solving", 0, &place.path);
    assert!(place.bytes() == bytes_of(old));
    Layers::SMALL.tabulate(&Solver::new(), &place.path).unwrap();
    assert!(place.bytes() == bytes_of(Layers::SMALL));
    opened.verify().unwrap();
}

#[test]
fn a_second_run_on_a_path_is_refused_and_harms_nothing() {
    let place = Place::new();
    let path = place.path.clone();
    let refusals = Arc::new(AtomicU64::new(0));
    let counted = Arc::clone(&refusals);
    let solver = Solver::new().on_progress(move |_| {
        let other = Layers {
            seed: 2,
            ..Layers::SMALL
        };
        let error = other.tabulate(&Solver::new(), &path).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Io);
        assert!(
            error
                .to_string()
                .ends_with("game.outplay: another run is writing this table")
        );
        counted.fetch_add(1, Relaxed);
    });
    Layers::SMALL.tabulate(&solver, &place.path).unwrap();
    assert!(refusals.load(Relaxed) >= 2 * Layers::SMALL.layers);
    assert!(place.bytes() == bytes_of(Layers::SMALL));
}

#[test]
fn a_path_that_cannot_hold_a_table_is_refused_before_any_work() {
    let place = Place::new();
    let rules = Layers::SMALL.rules();
    for (path, kind) in [
        (place.folder.path().into(), ErrorKind::Input),
        (place.folder.path().join("new/"), ErrorKind::Input),
        (place.path.join("below"), ErrorKind::Io),
    ] {
        let path: PathBuf = path;
        let error = Solver::new().tabulate(&rules, [0], &path).unwrap_err();
        assert_eq!(error.kind(), kind);
        assert!(
            error.to_string().starts_with(path.to_str().unwrap()),
            "{error}"
        );
    }
    assert_eq!(rules.asked.load(Relaxed), 0);
    assert_eq!(place.files(), 0);
}
