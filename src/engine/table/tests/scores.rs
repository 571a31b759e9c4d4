//! Scored tables against a plain negamax.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::marker::PhantomData;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::select;

use super::cluster::{self, clusters};
use super::{POSITIONS, Shape, Tangle, check_resuming, shapes, short_runs, solvers};
use crate::{Error, ErrorKind, Game, Move, Moves, Solver, Step, Table};

type State = super::State<u64>;

/// It has no factor in common with `POSITIONS`, so multiplying by it shuffles them.
const SHUFFLE: u32 = 157;

/// What moves gain, and what endings score.
#[derive(Clone, Copy, Debug)]
struct Points {
    max_gain: i64,
    max_margin: i64,
    /// One number in so many is the least or the greatest that there is.
    extremes: u32,
    /// One in so many of the moves that could close a cycle is kept.
    cycles: u32,
}

const NEVER: u32 = u32::MAX;

fn points() -> impl Strategy<Value = Points> {
    let sizes = || select(&[0, 3, 1 << 20, 1 << 45, 1 << 54][..]);
    let rarely = || select(&[NEVER, NEVER, NEVER, 1000, 100, 5][..]);
    (sizes(), sizes(), rarely(), rarely()).prop_map(|(max_gain, max_margin, extremes, cycles)| {
        Points {
            max_gain,
            max_margin,
            extremes,
            cycles,
        }
    })
}

/// The moves of a tangle that go forwards in an order which is not that of the keys.
#[derive(Clone, Copy)]
struct Scored(Tangle<u64>, Points);

impl Scored {
    fn order(&self, state: State) -> (u64, u32) {
        let state = self.canonical(state);
        (self.tier(&state), state.number * SHUFFLE % POSITIONS)
    }

    fn number(&self, max: i64, random: &mut fastrand::Rng) -> i64 {
        if max > 0 && random.u32(..self.1.extremes) == 0 {
            return random.choice([i64::MIN, i64::MAX]).unwrap();
        }
        random.i64(-max..=max)
    }

    /// The moves, to canonical states.
    fn steps(&self, state: State) -> Vec<Step<State>> {
        let mut moves = Moves::new();
        self.moves(&state, &mut moves);
        let canonical = |step: Step<_>| Step {
            state: self.canonical(step.state),
            ..step
        };
        moves.drain().map(canonical).collect()
    }

    /// The positions that one move or more lead to.
    fn after(&self, start: State) -> HashSet<State> {
        let mut seen = HashSet::new();
        let mut stack = vec![start];
        while let Some(state) = stack.pop() {
            let next = self.steps(state).into_iter().map(|step| step.state);
            stack.extend(next.filter(|&next| seen.insert(next)));
        }
        seen
    }
}

impl Game for Scored {
    type State = State;

    fn moves(&self, &state: &State, moves: &mut Moves<State>) {
        let mut tangled = Moves::new();
        self.0.moves(&state, &mut tangled);
        let mut random = self.0.random(&state).fork();
        for step in tangled.drain() {
            if self.order(step.state) > self.order(state) || random.u32(..self.1.cycles) == 0 {
                let new = Move::to(step.state).gain(self.number(self.1.max_gain, &mut random));
                moves.add(if step.again { new.again() } else { new });
            }
        }
    }

    fn canonical(&self, state: State) -> State {
        self.0.canonical(state)
    }

    fn tier(&self, state: &State) -> u64 {
        self.0.tier(state)
    }

    fn is_scored(&self) -> bool {
        true
    }

    fn score(&self, state: &State) -> i64 {
        self.number(self.1.max_margin, &mut self.0.random(state).fork())
    }

    fn describe(&self, state: &State) -> Option<String> {
        Some(format!("#{}#", state.number))
    }
}

#[derive(Default)]
struct Negamax {
    /// By number. There is none if play from there can meet a cycle or an overflow.
    scores: HashMap<u32, Option<i64>>,
    overflows: HashSet<u32>,
}

impl Negamax {
    fn of(game: Scored) -> Self {
        let mut negamax = Self::default();
        for start in game.0.starts() {
            negamax.score(game, start);
        }
        negamax
    }

    fn score(&mut self, game: Scored, state: State) -> Option<i64> {
        if let Some(&known) = self.scores.get(&state.number) {
            return known;
        }
        self.scores.insert(state.number, None);
        let mut worths = Vec::new();
        for step in game.steps(state) {
            let sign = if step.again { 1 } else { -1 };
            let next = self.score(game, step.state);
            let exact = next.map(|next| i128::from(step.gain) + sign * i128::from(next));
            let worth = exact.and_then(|exact| i64::try_from(exact).ok());
            if worth.is_none() && exact.is_some() {
                self.overflows.insert(state.number);
            }
            worths.push(worth);
        }
        let worths: Vec<i64> = worths.into_iter().collect::<Option<_>>()?;
        let score = worths.into_iter().max().unwrap_or(game.score(&state));
        self.scores.insert(state.number, Some(score));
        Some(score)
    }
}

/// Holds a table against the negamax and its bytes against `save`, or else its error and that of `solve` against the
/// rules.
fn check(shape: Shape, points: Points, solver: &Solver) {
    let game = Scored(Tangle(shape, PhantomData), points);
    let negamax = Negamax::of(game);

    let solved = crate::solve(game, game.0.starts());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tabulated");
    let table = match solver.tabulate(game, game.0.starts(), &path) {
        Ok(table) => table,
        Err(error) => {
            assert_eq!(folder.path().read_dir().unwrap().count(), 0);
            check_fault(game, &negamax, &error);
            check_fault(game, &negamax, &solved.unwrap_err());
            return;
        }
    };
    let entries = table.iter().map(Result::unwrap);
    let scores: HashMap<_, _> = entries
        .map(|(state, value)| (state.number, value.score()))
        .collect();
    assert_eq!(scores, negamax.scores);
    assert_eq!(table.len(), scores.len() as u64);
    table.verify().unwrap();
    Table::open(game, &path).unwrap();

    let saved = folder.path().join("saved");
    solved.unwrap().save(&saved).unwrap();
    assert!(fs::read(path).unwrap() == fs::read(saved).unwrap());
}

fn check_fault(game: Scored, negamax: &Negamax, error: &Error) {
    assert_eq!(error.kind(), ErrorKind::Rules);
    let message = error.to_string();
    let shown = message.split('#').nth(1).expect(&message).parse().unwrap();
    if message.contains("overflows") {
        assert!(negamax.overflows.contains(&shown), "{message}");
    } else {
        assert!(message.contains("can repeat"), "{message}");
        let state = game.0.state(shown);
        assert!(game.after(state).contains(&state), "{message}");
    }
}

proptest! {
    #![proptest_config(crate::testing::config(400))]

    #[test]
    #[cfg_attr(miri, ignore)]
    fn a_table_is_what_negamax_gives(shape in shapes(), points in points(), solver in solvers()) {
        check(shape, points, &solver);
    }
}

proptest! {
    #![proptest_config(crate::testing::config(200))]

    #[test]
    #[cfg_attr(miri, ignore)]
    fn hosts_give_one_machines_table_or_show_a_fault(shape in shapes(), points in points(), solvers in clusters()) {
        let game = Scored(Tangle(shape, PhantomData), points);
        for error in cluster::check(game, &Vec::from_iter(game.0.starts()), &solvers) {
            check_fault(game, &Negamax::of(game), &error);
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::config(30))]

    #[test]
    #[cfg_attr(miri, ignore)]
    fn runs_that_are_cut_short_end_in_the_same_bytes(shape in shapes(), points in points(), runs in short_runs()) {
        let sound = Points { extremes: NEVER, cycles: NEVER, ..points };
        let game = Scored(Tangle(shape, PhantomData), sound);
        let tabulate = move |solver: &Solver, path: &Path| solver.tabulate(game, game.0.starts(), path).map(drop);
        check_resuming(&tabulate, runs, shape.seed);
    }
}
