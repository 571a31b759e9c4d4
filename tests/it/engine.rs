//! The engine, against the naive solver and at its limits.

use std::error::Error;
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{panic, thread};

use outplay::{ErrorKind, Game, Graph, Impartial, Moves, Options, Outcome, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::naive::{Move, Naive, Turn, Worth, worth};

const OUTCOMES: &[Outcome] = &[Outcome::Win, Outcome::Draw, Outcome::Loss];

/// In a random game, so many positions are finished for so many that are not.
const FINISHED: u32 = 3;
const UNFINISHED: u32 = 37;

/// A game from a function, in the form that the naive solver takes.
pub struct Rules<S, F> {
    turn: F,
    state: PhantomData<fn(S)>,
}

pub fn rules<S, F: Fn(&S) -> Turn<S>>(turn: F) -> Rules<S, F> {
    Rules {
        turn,
        state: PhantomData,
    }
}

impl<S, F> Game for Rules<S, F>
where
    S: Clone + Eq + Hash + Send + Sync,
    F: Fn(&S) -> Turn<S> + Sync,
{
    type State = S;

    fn moves(&self, state: &S, moves: &mut Moves<S>) {
        let Turn::Moves(choices) = (self.turn)(state) else {
            panic!("a finished position is asked for moves");
        };
        for Move { next, keeps_turn } in choices {
            if keeps_turn {
                moves.again(next);
            } else {
                moves.push(next);
            }
        }
    }

    fn outcome(&self, state: &S) -> Option<Outcome> {
        match (self.turn)(state) {
            Turn::Over(outcome) => Some(outcome),
            Turn::Moves(_) => None,
        }
    }
}

/// A position's number. It is on the heap, so that the engine must clone and drop states properly.
pub type Numbered = Box<usize>;

/// Games as tables, with cycles, loops, repeated moves, extra turns and every kind of ending.
pub fn any_game() -> impl Strategy<Value = Vec<Turn<Numbered>>> {
    let chance_of_extra_turn = select(&[0.0, 0.125, 0.25, 0.375][..]);
    (1..=300usize, 3..=5usize, chance_of_extra_turn).prop_flat_map(
        |(positions, max_moves, chance)| {
            let next = (0..positions).prop_map(Box::new);
            let choice = (next, proptest::bool::weighted(chance))
                .prop_map(|(next, keeps_turn)| Move { next, keeps_turn });
            let turn = prop_oneof![
                FINISHED => select(OUTCOMES).prop_map(Turn::Over),
                UNFINISHED => vec(choice, 0..=max_moves).prop_map(Turn::Moves),
            ];
            vec(turn, positions)
        },
    )
}

fn check_against_the_naive_solver(table: &[Turn<Numbered>], starts: usize) {
    const LINE: usize = 8;
    let turn = |state: &Numbered| table[**state].clone();
    let starts: Vec<_> = (0..starts.min(table.len())).map(Box::new).collect();
    let naive = Naive::solve(starts.clone(), turn);
    let solution = outplay::solve(rules(turn), starts).unwrap();

    assert_eq!(solution.len(), naive.len() as u64);
    for (state, value) in solution.iter() {
        assert_eq!(worth(value), naive.value(&state));

        let line = solution.line(&state).map(|step| step.state);
        assert!(line.take(LINE).eq(naive.line(&state).take(LINE)));

        let mut expected = naive.moves(&state);
        expected.retain(|&(_, after)| after == worth(value));
        let best = solution
            .best_moves(&state)
            .into_iter()
            .map(|step| step.state);
        assert!(best.eq(expected.into_iter().map(|(next, _)| next)));
    }

    let never_reached = Box::new(table.len());
    assert_eq!(solution.value(&never_reached), None);
    assert_eq!(solution.line(&never_reached).next(), None);
    solution.verify().unwrap();
}

proptest! {
    #![proptest_config(crate::config(300))]

    #[test]
    fn agrees_with_the_naive_solver(table in any_game(), starts in 1..=5usize) {
        check_against_the_naive_solver(&table, starts);
    }
}

/// A game like those of [`any_game`], large enough to be shared among threads.
pub fn large_game() -> Vec<Turn<Numbered>> {
    const POSITIONS: usize = 150_000;
    let mut random = fastrand::Rng::with_seed(2);
    let mut table = Vec::new();
    for _ in 0..POSITIONS {
        if random.u32(..FINISHED + UNFINISHED) < FINISHED {
            table.push(Turn::Over(*random.choice(OUTCOMES).unwrap()));
            continue;
        }
        let mut moves = Vec::new();
        for _ in 0..random.usize(..=5) {
            let next = Box::new(random.usize(..POSITIONS));
            let keeps_turn = random.u32(..4) == 0;
            moves.push(Move { next, keeps_turn });
        }
        table.push(Turn::Moves(moves));
    }
    table
}

#[test]
fn values_are_the_same_on_any_threads() {
    let table = large_game();
    let game = rules(|state: &Numbered| table[**state].clone());
    let starts = (0..9).map(Box::new);
    let serial = Solver::new()
        .threads(1)
        .solve(&game, starts.clone())
        .unwrap();
    let parallel = Solver::new().threads(5).solve(&game, starts).unwrap();

    assert!(serial.len() > 100_000);
    assert_eq!(serial.len(), parallel.len());
    for (state, value) in serial.iter() {
        assert_eq!(parallel.value(&state), Some(value));
    }
    parallel.verify().unwrap();
}

const MILLION: u32 = 1_000_000;

#[test]
fn depth_has_no_ceiling() {
    let countdown = rules(|count: &u32| Turn::passing(count.checked_sub(1)));
    let solution = outplay::solve(countdown, [MILLION]).unwrap();
    let value = solution.value(&MILLION).unwrap();
    assert_eq!(worth(value), Worth::LossIn(MILLION.into()));
    assert_eq!(solution.line(&MILLION).count(), MILLION as usize);
}

#[test]
fn width_has_no_ceiling() {
    const START: u32 = 0;
    const END: u32 = MILLION + 1;
    let fan = rules(|&state: &u32| match state {
        START => Turn::passing(1..=MILLION),
        END => Turn::passing([]),
        _ => Turn::passing([END]),
    });
    let solution = outplay::solve(fan, [START]).unwrap();
    assert_eq!(worth(solution.value(&START).unwrap()), Worth::LossIn(2));
    assert_eq!(solution.best_moves(&START).len(), MILLION as usize);
}

/// An infinite binary tree, whose root is 1.
fn endless(node: &u64) -> Turn<u64> {
    let left = node.wrapping_mul(2);
    Turn::passing([left, left + 1])
}

#[test]
fn an_infinite_game_ends_at_the_budget() {
    let solver = Solver::new().max_memory(8 << 20);
    let error = solver.solve(rules(endless), [1]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    let message = error.to_string();
    assert!(
        message.contains("8 MiB ran out while listing positions"),
        "{message}"
    );
    assert_was_growing(&error);
    assert!(message.ends_with("use `Solver::tabulate`"), "{message}");
}

/// The error says that the count had no end in sight, and has nothing like "5 of 8".
fn assert_was_growing(error: &outplay::Error) {
    let message = error.to_string();
    assert!(message.contains("was still growing"), "{message}");
    assert!(!has_fraction(&message), "{message}");
}

fn has_fraction(message: &str) -> bool {
    let mut places = message.match_indices(" of ");
    places.any(|(place, _)| message[..place].ends_with(|last: char| last.is_ascii_digit()))
}

#[test]
fn a_game_that_is_listed_and_then_outgrows_the_budget_gives_its_size() {
    // Its moves form cycles, so they must be reversed, which holds them twice.
    const POSITIONS: u64 = 1000;
    let clique = rules(|_: &u64| Turn::passing(0..POSITIONS));
    let solver = Solver::new().max_memory(6 << 20);
    let message = solver.solve(clique, [0]).unwrap_err().to_string();
    assert!(message.contains("after all 1000 positions"), "{message}");
    assert!(message.ends_with("use `Solver::tabulate`"), "{message}");
    assert!(!has_fraction(&message), "{message}");
}

#[test]
fn a_built_in_game_does_not_suggest_a_table() {
    const VERTICES: u32 = 1000;
    let ring = (0..VERTICES).map(|vertex| (vertex, (vertex + 1) % VERTICES));
    let graph = Graph::directed(VERTICES, ring).unwrap();
    let solver = Solver::new().max_memory(1 << 20);
    let error = solver.token(&graph, [0, 1, 2, 3]).unwrap_err();
    assert_was_growing(&error);
    assert!(!error.to_string().contains("tabulate"), "{error}");
}

#[test]
fn an_infinite_game_ends_on_request() {
    let found = Arc::new(AtomicU64::new(0));
    let reported = Arc::clone(&found);
    let solver = Solver::new()
        .on_progress(move |progress| reported.store(progress.total(), Relaxed))
        .cancel_when(move || found.load(Relaxed) > 1000);
    let error = solver.solve(rules(endless), [1]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert_was_growing(&error);
    assert!(!error.to_string().contains("tabulate"), "{error}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_budget_sees_the_heap_memory_of_states() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Heavy {
        number: u32,
        ballast: Vec<u8>,
    }
    let heavy = |number| Heavy {
        number,
        ballast: vec![1; 30_000],
    };
    let game = rules(|state: &Heavy| {
        if state.number < 40_000 {
            Turn::passing([heavy(state.number + 1)])
        } else {
            Turn::passing([])
        }
    });
    let solver = Solver::new().max_memory(30 << 20);
    let error = solver.solve(game, [heavy(0)]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn a_panic_in_the_rules_reaches_the_caller() {
    let game = rules(|node: &u64| {
        if *node == 300_000 {
            panic!("my rules");
        }
        endless(node)
    });
    let run = || Solver::new().threads(4).solve(game, [1]);
    let payload = panic::catch_unwind(run).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&"my rules"));
}

#[test]
fn a_failure_in_the_rules_reaches_the_caller() {
    struct Failing;

    impl Game for Failing {
        type State = ();

        fn moves(&self, (): &(), moves: &mut Moves<()>) {
            moves.fail(std::fmt::Error);
        }
    }

    let error = outplay::solve(Failing, [()]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rules);
    assert!(error.source().unwrap().is::<std::fmt::Error>());
}

#[test]
fn one_thread_means_the_callers_own() {
    let caller = thread::current().id();
    let game = rules(|node: &u64| {
        assert_eq!(thread::current().id(), caller);
        if *node < 50_000 {
            endless(node)
        } else {
            Turn::Over(Outcome::Draw)
        }
    });
    let solution = Solver::new().threads(1).solve(game, [1]).unwrap();
    solution.verify().unwrap();
}

/// Take one or two from a heap. A heap of one chosen size may also grow, which makes a cycle.
struct Subtraction {
    growing_heap: Option<u32>,
}

const ACYCLIC: Subtraction = Subtraction { growing_heap: None };

impl Impartial for Subtraction {
    type State = u32;

    fn options(&self, &heap: &u32, options: &mut Options<u32>) {
        for taken in 1..=heap.min(2) {
            options.push([heap - taken]);
        }
        if self.growing_heap == Some(heap) {
            options.push([heap + 1]);
        }
    }
}

#[test]
fn nimbers_need_no_recursion() {
    let nimbers = outplay::nimbers(ACYCLIC, [300_002, 7, 0]).unwrap();
    assert_eq!(nimbers, [2, 1, 0]);
}

#[test]
fn nimbers_refuse_a_cycle() {
    let cyclic = Subtraction {
        growing_heap: Some(5),
    };
    let error = outplay::nimbers(cyclic, [5]).unwrap_err();
    assert!(error.to_string().contains("from itself"), "{error}");
}

#[test]
fn nimbers_end_at_the_budget() {
    let solver = Solver::new().max_memory(1 << 20);
    let error = solver.nimbers(ACYCLIC, [1 << 30]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert_was_growing(&error);
    assert!(!error.to_string().contains("tabulate"), "{error}");
}
