//! Scored games in memory, against a plain negamax and at their limits.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use outplay::{Error, ErrorKind, Game, Move, Moves, Outcome, Solution, Solver, Step};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Choice {
    next: usize,
    gain: i64,
    again: bool,
}

impl Choice {
    fn passing(next: usize, gain: i64) -> Self {
        let again = false;
        Self { next, gain, again }
    }

    fn of(step: &Step<Numbered>) -> Self {
        Self {
            next: *step.state,
            gain: step.gain,
            again: step.again,
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Position {
    choices: Vec<Choice>,
    margin: i64,
}

/// A position's number, or that plus `MIRROR`. It is on the heap, so that the engine must clone and drop states properly.
type Numbered = Box<usize>;
const MIRROR: usize = 1 << 30;

/// A game from a function of a position's number.
struct Scored<F>(F);

impl<F: Fn(usize) -> Position + Sync> Game for Scored<F> {
    type State = Numbered;

    fn moves(&self, state: &Numbered, moves: &mut Moves<Numbered>) {
        for choice in self.0(**state % MIRROR).choices {
            let new = Move::to(Box::new(choice.next)).gain(choice.gain);
            moves.add(if choice.again { new.again() } else { new });
        }
    }

    fn canonical(&self, state: Numbered) -> Numbered {
        Box::new(*state % MIRROR)
    }

    fn is_scored(&self) -> bool {
        true
    }

    fn score(&self, state: &Numbered) -> i64 {
        let position = self.0(**state % MIRROR);
        assert!(position.choices.is_empty(), "a margin is asked too soon");
        position.margin
    }

    fn describe(&self, state: &Numbered) -> Option<String> {
        Some(format!("<{state}>"))
    }
}

/// Scores in 128 bits, where none overflows. The game must have no cycle.
struct Negamax<'a> {
    table: &'a [Position],
    scores: HashMap<usize, i128>,
}

impl Negamax<'_> {
    fn score(&mut self, state: usize) -> i128 {
        if let Some(&score) = self.scores.get(&state) {
            return score;
        }
        let best = self.moves(state).iter().map(|&(_, worth)| worth).max();
        let score = best.unwrap_or(self.table[state].margin.into());
        self.scores.insert(state, score);
        score
    }

    fn moves(&mut self, state: usize) -> Vec<(Choice, i128)> {
        let mut moves = Vec::new();
        for &choice in &self.table[state].choices {
            let next = self.score(choice.next % MIRROR);
            let rest = if choice.again { next } else { -next };
            moves.push((choice, i128::from(choice.gain) + rest));
        }
        moves
    }

    fn best_moves(&mut self, state: usize) -> Vec<Choice> {
        let score = self.score(state);
        let mut moves = self.moves(state);
        moves.retain(|&(_, worth)| worth == score);
        moves.into_iter().map(|(choice, _)| choice).collect()
    }

    fn overflows(&mut self, state: usize) -> bool {
        let moves = self.moves(state);
        moves
            .iter()
            .any(|&(_, worth)| i64::try_from(worth).is_err())
    }
}

/// Games as tables, in which every move leads to a lower number.
fn acyclic_game(
    max_positions: usize,
    points: impl Strategy<Value = i64> + Clone,
) -> impl Strategy<Value = Vec<Position>> {
    let choice = (any::<Index>(), points.clone(), any::<[bool; 2]>());
    vec((vec(choice, 0..=4), points), 1..=max_positions).prop_map(|rows| {
        let mut table = Vec::new();
        for (state, (drawn, margin)) in rows.into_iter().enumerate() {
            let mut choices = Vec::new();
            for (next, gain, [again, is_mirrored]) in drawn.into_iter().take(state) {
                let next = next.index(state) + MIRROR * usize::from(is_mirrored);
                choices.push(Choice { next, gain, again });
            }
            table.push(Position { choices, margin });
        }
        table
    })
}

/// The position that an error of the rules shows.
fn shown(error: &Error, cause: &str) -> usize {
    let message = error.to_string();
    assert_eq!(error.kind(), ErrorKind::Rules, "{message}");
    assert!(message.contains(cause), "{message}");
    message.split(['<', '>']).nth(1).unwrap().parse().unwrap()
}

fn check_against_negamax(table: &[Position], starts: &[usize], threads: usize) {
    let scores = HashMap::new();
    let mut negamax = Negamax { table, scores };
    for &start in starts {
        negamax.score(start);
    }
    let mut overflowing: Vec<_> = negamax.scores.keys().copied().collect();
    overflowing.retain(|&state| negamax.overflows(state));

    let game = Scored(|state: usize| table[state].clone());
    let starts = starts.iter().copied().map(Box::new);
    let solved = Solver::new().threads(threads).solve(&game, starts);
    if overflowing.is_empty() {
        check_solution(&solved.unwrap(), &mut negamax);
    } else {
        assert!(overflowing.contains(&shown(&solved.unwrap_err(), "overflows")));
    }
}

fn check_solution(solution: &Solution<impl Game<State = Numbered>>, negamax: &mut Negamax) {
    assert_eq!(solution.len(), negamax.scores.len() as u64);
    assert_eq!(solution.iter().count(), negamax.scores.len());
    for (state, value) in solution.iter() {
        let score = negamax.score(*state);
        assert_eq!(value.score().map(i128::from), Some(score));
        assert_eq!(value.outcome().cmp(&Outcome::Draw), score.cmp(&0));
        assert_eq!(value.plies(), None);
        assert_eq!(solution.value(&Box::new(*state + MIRROR)), Some(value));

        let moves = solution.moves(&state).into_iter();
        let moves = moves.map(|(step, worth)| (Choice::of(&step), worth.score().unwrap().into()));
        assert!(moves.eq(negamax.moves(*state)));
        let best = solution.best_moves(&state);
        assert!(best.iter().map(Choice::of).eq(negamax.best_moves(*state)));

        let mut now = *state;
        for step in solution.line(&state) {
            assert_eq!(Choice::of(&step), negamax.best_moves(now)[0]);
            now = *step.state % MIRROR;
        }
        assert_eq!(negamax.moves(now), []);
    }
    solution.verify().unwrap();
}

/// Whether some moves lead from a position back to itself.
fn is_on_cycle(table: &[Position], state: usize) -> bool {
    let mut is_seen = vec![false; table.len()];
    let mut open = vec![state];
    while let Some(from) = open.pop() {
        for choice in &table[from].choices {
            let next = choice.next % MIRROR;
            if !std::mem::replace(&mut is_seen[next], true) {
                open.push(next);
            }
        }
    }
    is_seen[state]
}

const EXTREMES: &[i64] = &[0, 0, 0, 0, 1, -1, i64::MAX, i64::MIN, i64::MIN + 1];

proptest! {
    #![proptest_config(crate::config(200))]

    #[test]
    fn agrees_with_negamax(
        table in (0..48).prop_flat_map(|bits| acyclic_game(200, (-1i64 << bits)..=(1i64 << bits))),
        starts in vec(any::<Index>(), 0..40),
        threads in 1..=3usize,
    ) {
        let starts: Vec<_> = starts.iter().map(|start| start.index(table.len())).collect();
        check_against_negamax(&table, &starts, threads);
    }

    #[test]
    fn extreme_scores_are_exact_or_overflow(table in acyclic_game(6, select(EXTREMES))) {
        for start in 0..table.len() {
            check_against_negamax(&table, &[start], 1);
        }
    }

    #[test]
    fn a_cycle_shows_a_position_on_it(mut table in acyclic_game(40, -3..=3i64), [from, to]: [Index; 2]) {
        let states = 0..table.len();
        let back = Choice::passing(to.index(table.len()) + MIRROR, 0);
        from.get_mut(&mut table).choices.push(back);
        if states.clone().any(|state| is_on_cycle(&table, state)) {
            let game = Scored(|state: usize| table[state].clone());
            let error = outplay::solve(game, states.map(Box::new)).unwrap_err();
            prop_assert!(is_on_cycle(&table, shown(&error, "can repeat")));
        } else {
            check_against_negamax(&table, &Vec::from_iter(states), 1);
        }
    }
}

#[test]
fn a_game_that_threads_share_agrees_with_negamax() {
    const POSITIONS: usize = 200_000;
    let mut random = fastrand::Rng::with_seed(2);
    let mut table = vec![Position::default()];
    for state in 1..POSITIONS {
        let choice = |_| Choice {
            next: random.usize(state / 2..state),
            gain: random.i64(-200..200),
            again: random.bool(),
        };
        let choices = (0..state % 4).map(choice).collect();
        let margin = random.i64(-5..5);
        table.push(Position { choices, margin });
    }
    let mut starts = Vec::from_iter(0..POSITIONS);
    random.shuffle(&mut starts);
    check_against_negamax(&table, &starts, 3);
}

const MILLION: usize = 1_000_000;

/// Counts down, for a point a move, while the turn is kept.
fn countdown() -> impl Game<State = Numbered> {
    Scored(|state: usize| {
        let down = |next| Choice {
            next,
            gain: 1,
            again: true,
        };
        let choices = state.checked_sub(1).map(down).into_iter().collect();
        Position { choices, margin: 0 }
    })
}

/// In this order the last position that is listed waits for all the others.
fn upwards() -> impl Iterator<Item = Numbered> {
    (0..=MILLION).map(Box::new)
}

#[test]
fn depth_has_no_ceiling() {
    let solver = Solver::new().threads(3);
    let solution = solver.solve(countdown(), upwards()).unwrap();
    let mut positions = solution.iter();
    assert!(positions.all(|(state, value)| value.score() == Some(*state as i64)));
}

#[test]
fn a_wide_cycle_at_the_end_of_a_long_path_is_found() {
    let mut last = vec![Choice::passing(MILLION + 1, 0); MILLION];
    last.push(Choice::passing(0, 0));
    let game = Scored(|state| {
        let choices = match state {
            0 => last.clone(),
            1..=MILLION => vec![Choice::passing(state - 1, 0)],
            _ => Vec::new(),
        };
        Position { choices, margin: 0 }
    });
    let error = outplay::solve(game, upwards()).unwrap_err();
    assert_eq!(shown(&error, "can repeat"), 0);
}

#[test]
fn scoring_reports_and_can_be_cancelled() {
    let is_scoring = Arc::new(AtomicBool::new(false));
    let heard = Arc::clone(&is_scoring);
    let solver = Solver::new()
        .on_progress(move |progress| heard.store(progress.stage().contains("scoring"), Relaxed))
        .cancel_when(move || is_scoring.load(Relaxed));
    let error = solver.solve(countdown(), upwards()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}

#[test]
fn an_infinite_game_ends_at_the_budget() {
    let endless = Scored(|state| Position {
        choices: vec![Choice::passing(state + 1, 1)],
        margin: 0,
    });
    let solver = Solver::new().max_memory(4 << 20);
    let error = solver.solve(endless, [Box::new(0)]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().ends_with("use `Solver::tabulate`"));
}

#[test]
fn verify_catches_a_changed_gain_or_margin() {
    let gain = AtomicI64::new(2);
    let margin = AtomicI64::new(5);
    let game = Scored(|state: usize| {
        let down = |next| Choice::passing(next, gain.load(Relaxed));
        Position {
            choices: state.checked_sub(1).map(down).into_iter().collect(),
            margin: margin.load(Relaxed),
        }
    });
    let solution = outplay::solve(game, [Box::new(3)]).unwrap();
    for number in [&gain, &margin] {
        number.fetch_add(1, Relaxed);
        assert_eq!(solution.verify().unwrap_err().kind(), ErrorKind::Verify);
        number.fetch_sub(1, Relaxed);
        solution.verify().unwrap();
    }
}

/// Counts down for a point a move, and has an outcome at 0.
struct Muddled {
    is_scored: bool,
}

impl Game for Muddled {
    type State = (u8, u8);

    fn moves(&self, &(count, tag): &(u8, u8), moves: &mut Moves<(u8, u8)>) {
        moves.add(Move::to((count - 1, tag)).gain(1));
    }

    fn outcome(&self, &(count, _): &(u8, u8)) -> Option<Outcome> {
        (count == 0).then_some(Outcome::Draw)
    }

    fn is_scored(&self) -> bool {
        self.is_scored
    }
}

#[test]
fn outcomes_and_scores_do_not_mix() {
    for (is_scored, count, cause) in [
        (true, 3, "outcome ends the game at (0, 7)"),
        (true, 0, "outcome ends the game at (0, 7)"),
        (false, 3, "a move from (3, 7) gains points"),
    ] {
        let error = outplay::solve(Muddled { is_scored }, [(count, 7)]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Rules);
        assert!(error.to_string().starts_with(cause), "{error}");
    }
}

#[test]
fn a_reference_forwards_every_method() {
    struct Spy(Mutex<Vec<&'static str>>);

    impl Spy {
        fn note<T>(&self, method: &'static str, answer: T) -> T {
            self.0.lock().unwrap().push(method);
            answer
        }
    }

    impl Game for Spy {
        type State = u8;

        fn moves(&self, _: &u8, _: &mut Moves<u8>) {
            self.note("moves", ());
        }

        fn outcome(&self, _: &u8) -> Option<Outcome> {
            self.note("outcome", None)
        }

        fn canonical(&self, _: u8) -> u8 {
            1
        }

        fn tier(&self, _: &u8) -> u64 {
            2
        }

        fn is_scored(&self) -> bool {
            true
        }

        fn score(&self, _: &u8) -> i64 {
            3
        }

        fn describe(&self, _: &u8) -> Option<String> {
            Some("four".into())
        }
    }

    let spy = Spy(Mutex::default());
    let solution = outplay::solve(&spy, [0]).unwrap();
    let (state, value) = solution.iter().next().unwrap();
    assert_eq!(state, 1);
    assert_eq!(value.score(), Some(3));
    assert_eq!(spy.0.lock().unwrap()[..2], ["outcome", "moves"]);
    assert_eq!(<&Spy>::tier(solution.game(), &0), 2);
    assert_eq!(<&Spy>::describe(solution.game(), &0).unwrap(), "four");
}
