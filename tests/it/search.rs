//! Searches at their limits. The engine's own tests hold their values against a negamax.

use std::panic::catch_unwind;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use outplay::{Error, ErrorKind, Game, Move, Moves, Outcome, Solver, search, solve};

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;
const MILLION: u64 = 1_000_000;

/// A game on numbers, from a function that lists the moves.
struct Numbers<F> {
    is_scored: bool,
    moves: F,
}

impl<F: Fn(u64, &mut Moves<u64>) + Sync> Numbers<F> {
    fn plain(moves: F) -> Self {
        let is_scored = false;
        Self { is_scored, moves }
    }

    fn scored(moves: F) -> Self {
        let is_scored = true;
        Self { is_scored, moves }
    }
}

impl<F: Fn(u64, &mut Moves<u64>) + Sync> Game for Numbers<F> {
    type State = u64;

    fn moves(&self, &number: &u64, moves: &mut Moves<u64>) {
        (self.moves)(number, moves);
    }

    fn is_scored(&self) -> bool {
        self.is_scored
    }
}

/// Cram: cover two free neighbours on a board that is `COLUMNS` wide. A state has a bit for each free cell.
fn cram(free: u64, moves: &mut Moves<u64>) {
    const COLUMNS: u32 = 5;
    for cell in (0..u64::BITS - COLUMNS).filter(|cell| free >> cell & 1 == 1) {
        let flat = (cell % COLUMNS < COLUMNS - 1).then_some(0b11 << cell);
        let upright = Some((1 << COLUMNS | 1) << cell);
        for domino in [flat, upright].into_iter().flatten() {
            if free & domino == domino {
                moves.push(free ^ domino);
            }
        }
    }
}

const FOUR_ROWS: u64 = (1 << 20) - 1;
/// Far too large to be decided.
const ELEVEN_ROWS: u64 = (1 << 55) - 1;

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn any_budget_and_any_threads_give_the_value_that_solve_does() {
    let game = Numbers::plain(cram);
    let solution = solve(&game, [FOUR_ROWS]).unwrap();
    let mut starts = vec![FOUR_ROWS];
    starts.extend(
        solution
            .moves(&FOUR_ROWS)
            .iter()
            .take(6)
            .map(|(step, _)| step.state),
    );

    for (threads, budget) in [(1, 1), (3, 1), (2, 50 * KIB), (8, 100 * MIB)] {
        let solver = Solver::new().threads(threads).max_memory(budget);
        for start in &starts {
            let found = solver.search(&game, *start).unwrap();
            let outcome = solution.value(start).unwrap().outcome();
            assert_eq!(found.value().outcome(), outcome);

            let moves = solution.moves(start);
            let (_, worth) = moves
                .iter()
                .find(|(step, _)| Some(step) == found.step())
                .unwrap();
            assert_eq!(worth.outcome(), outcome);
        }
    }
}

/// Each line into a position shifts the question by other gains, so bounds alone would never answer it.
#[test]
fn large_gains_take_no_more_than_a_few_searches_of_each_position() {
    const LEN: u64 = 200;
    const POSITIONS: u64 = (LEN + 1) * (LEN + 2) / 2;
    let mut random = fastrand::Rng::with_seed(1);
    let row = Vec::from_iter((0..LEN).map(|_| random.i64(1..=1_000_000_000)));
    let asked = AtomicU64::new(0);
    let state_of = |first, end| first * (LEN + 1) + end;
    let deque = Numbers::scored(|state, moves| {
        asked.fetch_add(1, Relaxed);
        let first = state / (LEN + 1);
        let end = state % (LEN + 1);
        if first < end {
            moves.add(Move::to(state_of(first + 1, end)).gain(row[first as usize]));
            moves.add(Move::to(state_of(first, end - 1)).gain(row[end as usize - 1]));
        }
    });
    let start = state_of(0, LEN);
    let found = Solver::new().threads(1).search(&deque, start).unwrap();
    assert!(asked.load(Relaxed) < 20 * POSITIONS);
    assert_eq!(
        Some(found.value()),
        solve(&deque, [start]).unwrap().value(&start)
    );
}

#[test]
fn depth_has_no_ceiling() {
    let solver = Solver::new().threads(3);
    let steps = Numbers::plain(|number, moves| {
        if number > 0 {
            moves.push(number - 1);
        }
    });
    let found = solver.search(steps, MILLION + 1).unwrap();
    assert_eq!(found.value().to_string(), "win");

    let points = Numbers::scored(|number, moves| {
        if number > 0 {
            moves.add(Move::to(number - 1).gain(1).again());
        }
    });
    let found = solver.search(points, MILLION / 4).unwrap();
    assert_eq!(found.value().to_string(), "win by 250000");
}

#[test]
fn a_long_line_leaves_the_cache_its_share() {
    const HEAP: u64 = 100_000;
    let asked = AtomicU64::new(0);
    let subtraction = Numbers::plain(|heap, moves| {
        assert!(asked.fetch_add(1, Relaxed) < 100 * HEAP, "it thrashes");
        for taken in [1, 3, 4].into_iter().filter(|&taken| taken <= heap) {
            moves.push(heap - taken);
        }
    });
    let solver = Solver::new().threads(2).max_memory(4 * MIB);
    let found = solver.search(subtraction, HEAP).unwrap();
    // The heaps that lose leave 0 or 2 when divided by 7.
    assert!([0, 2].contains(&(found.step().unwrap().state % 7)));
}

#[test]
fn a_wide_position_is_searched_unless_its_moves_outgrow_the_budget() {
    let fan = Numbers::plain(|number, moves| match number {
        MILLION => (1..MILLION)
            .rev()
            .chain([0])
            .for_each(|next| moves.push(next)),
        0 => {}
        _ => moves.push(0),
    });
    assert_eq!(search(&fan, MILLION).unwrap().step().unwrap().state, 0);
    let tight = Solver::new().max_memory(MIB).search(&fan, MILLION);
    assert_fails(tight, ErrorKind::Limit, "one position has more moves");
}

#[test]
fn an_infinite_game_ends_at_the_budget() {
    let endless = Numbers::plain(|number, moves| moves.push(number + 1));
    let result = Solver::new()
        .threads(2)
        .max_memory(4 * MIB)
        .search(endless, 0);
    assert_fails(
        result,
        ErrorKind::Limit,
        "4 MiB ran out while searching a line that is",
    );
}

#[test]
fn a_repeat_is_shown_and_points_to_solve() {
    // From 10 on, play leads into a long ring that starts at 7.
    let ring = |number, moves: &mut Moves<u64>| match number {
        7 => moves.push(100_000),
        10 | 11 => moves.push(7),
        _ => moves.push(number - 1),
    };
    let unscored = search(Numbers::plain(ring), 10);
    assert_fails(
        unscored,
        ErrorKind::Rules,
        "position 7 can repeat, and a search cannot decide play that goes on for ever: use `solve`",
    );
    let scored = search(Numbers::scored(ring), 10);
    assert_fails(
        scored,
        ErrorKind::Rules,
        "position 7 can repeat, and a scored game may have no cycle",
    );
}

#[test]
fn it_reports_on_the_callers_thread_and_can_be_cancelled() {
    let caller = thread::current().id();
    let counts = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&counts);
    let seen = Arc::clone(&counts);
    let solver = Solver::new()
        .threads(2)
        .on_progress(move |progress| {
            assert_eq!(thread::current().id(), caller);
            assert_eq!(progress.stage(), "searching positions");
            heard.lock().unwrap().push(progress.done());
        })
        .cancel_when(move || seen.lock().unwrap().last() > Some(&50_000));
    let result = solver.search(Numbers::plain(cram), ELEVEN_ROWS);
    assert_fails(result, ErrorKind::Cancelled, "while searching positions");
    assert!(counts.lock().unwrap().is_sorted());
}

#[test]
fn slow_rules_are_not_asked_for_long_after_a_cancel() {
    const PATIENCE: u64 = 10;
    let asked = Arc::new(AtomicU64::new(0));
    let slow = Numbers::plain(|number, moves| {
        asked.fetch_add(1, Relaxed);
        thread::sleep(Duration::from_millis(5));
        moves.push(number + 1);
    });
    let seen = Arc::clone(&asked);
    let solver = Solver::new().threads(1);
    let solver = solver.cancel_when(move || seen.load(Relaxed) > PATIENCE);
    assert_fails(solver.search(slow, 0), ErrorKind::Cancelled, "cancelled");
    assert!(asked.load(Relaxed) < 2 * PATIENCE);
}

#[test]
fn a_failure_or_a_panic_on_another_thread_reaches_the_caller() {
    let caller = thread::current().id();
    let solver = || Solver::new().threads(2);
    let failing = Numbers::plain(|free, moves| {
        if thread::current().id() != caller {
            moves.fail("the oracle is away");
        }
        cram(free, moves);
    });
    assert_fails(
        solver().search(failing, ELEVEN_ROWS),
        ErrorKind::Rules,
        "the oracle is away",
    );

    let panicking = Numbers::plain(|free, moves| {
        assert!(thread::current().id() == caller, "my own panic");
        cram(free, moves);
    });
    let panic = catch_unwind(|| solver().search(panicking, ELEVEN_ROWS)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"my own panic"));
}

#[test]
fn gains_need_scores_and_scores_allow_no_outcome() {
    struct Ending;

    impl Game for Ending {
        type State = u8;

        fn moves(&self, &number: &u8, moves: &mut Moves<u8>) {
            moves.push(number - 1);
        }

        fn outcome(&self, &number: &u8) -> Option<Outcome> {
            (number == 0).then_some(Outcome::Draw)
        }

        fn is_scored(&self) -> bool {
            true
        }
    }

    for start in [0, 3] {
        assert_fails(
            search(Ending, start),
            ErrorKind::Rules,
            "outcome ends the game at 0",
        );
    }
    let gaining = Numbers::plain(|_, moves| moves.add(Move::to(0).gain(1)));
    assert_fails(
        search(gaining, 5),
        ErrorKind::Rules,
        "a move from 5 gains points",
    );
}
