//! Searches of random games against a plain negamax. In these tests the cache starts with five entries, and threads
//! meet every few positions.

use std::hash::{Hash, Hasher};

use proptest::prelude::*;
use proptest::sample::select;

use crate::testing::config;
use crate::{Error, ErrorKind, Game, Move, Moves, Outcome, Solver, Step};

const POSITIONS: usize = 70;
/// How far down a move can lead.
const REACH: usize = 12;
const EXTREMES: &[i64] = &[0, 0, 0, 1, -1, i64::MAX, i64::MIN, i64::MIN + 1];

#[derive(Clone, Debug, PartialEq, Eq)]
struct State {
    /// On the heap, so that a state which is cloned or dropped wrongly shows.
    number: Box<usize>,
    is_mirrored: bool,
    /// All that is hashed, so that it may stand for many numbers.
    digest: usize,
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.digest.hash(hasher);
    }
}

#[derive(Clone, Debug, Default)]
struct Position {
    steps: Vec<Step<State>>,
    outcome: Option<Outcome>,
    margin: i64,
}

#[derive(Clone, Copy, Debug)]
enum Points {
    None,
    UpTo(i64),
    Extreme,
}

#[derive(Clone, Debug)]
struct Random {
    positions: Vec<Position>,
    points: Points,
    digests: usize,
}

impl Random {
    /// Each move leads to a lower number, but for the last of so many `loops`.
    fn new(seed: u64, points: Points, digests: usize, loops: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut game = Self {
            positions: Vec::new(),
            points,
            digests,
        };
        for number in 0..POSITIONS {
            let mut position = Position::default();
            for _ in 0..random.usize(0..=6).min(number) {
                let next = random.usize(number.saturating_sub(REACH)..number);
                position.steps.push(game.step(next, &mut random));
            }
            position.margin = game.points(&mut random);
            if !game.is_scored() && random.usize(..6) == 0 {
                position.outcome = random.choice([Outcome::Win, Outcome::Draw, Outcome::Loss]);
            }
            game.positions.push(position);
        }
        for _ in 0..loops {
            let step = game.step(random.usize(..POSITIONS), &mut random);
            game.positions[random.usize(..POSITIONS)].steps.push(step);
        }
        game
    }

    fn points(&self, random: &mut fastrand::Rng) -> i64 {
        match self.points {
            Points::None => 0,
            Points::UpTo(most) => random.i64(-most..=most),
            Points::Extreme => EXTREMES[random.usize(..EXTREMES.len())],
        }
    }

    fn step(&self, next: usize, random: &mut fastrand::Rng) -> Step<State> {
        Step {
            state: self.state(next, random.bool()),
            again: random.usize(..4) == 0,
            gain: self.points(random),
            name: None,
        }
    }

    fn state(&self, number: usize, is_mirrored: bool) -> State {
        State {
            number: Box::new(number),
            is_mirrored,
            digest: number % self.digests,
        }
    }

    /// The worth of each position, from the lowest. The game must have no loops.
    fn negamax(&self) -> Vec<i128> {
        let mut worths = Vec::new();
        for position in &self.positions {
            let steps = position.steps.iter();
            let best = steps.map(|step| worth_of_step(step, &worths)).max();
            worths.push(match (position.outcome, best) {
                (Some(outcome), _) => worth_of_outcome(outcome),
                (None, Some(best)) => best,
                (None, None) if self.is_scored() => position.margin.into(),
                (None, None) => -1,
            });
        }
        worths
    }

    /// Requires a search to find the true worth and a real move that keeps it, or else returns its error.
    fn check(&self, solver: &Solver, number: usize, worths: &[i128]) -> Result<(), Error> {
        let start = self.state(number, true);
        let found = solver.search(self, start.clone())?;
        let value = found.value();
        let worth = worths[number];
        assert_eq!(worth_of_outcome(value.outcome()), worth.signum());
        assert_eq!(
            value.score().map(i128::from),
            self.is_scored().then_some(worth)
        );
        assert_eq!(value.plies(), None);

        let position = &self.positions[number];
        let is_over = position.outcome.is_some() || position.steps.is_empty();
        assert_eq!(found.step().is_none(), is_over);
        if let Some(step) = found.step() {
            assert!(self.steps(&start).any(|real| real == *step));
            assert_eq!(worth_of_step(step, worths), worth);
        }
        Ok(())
    }

    /// A mirrored state has the mirrored moves, in the opposite order.
    fn steps(&self, state: &State) -> impl Iterator<Item = Step<State>> + use<> {
        let mut steps = self.positions[*state.number].steps.clone();
        if state.is_mirrored {
            steps.reverse();
            steps
                .iter_mut()
                .for_each(|step| step.state.is_mirrored ^= true);
        }
        steps.into_iter()
    }

    fn is_on_cycle(&self, number: usize) -> bool {
        let mut is_seen = [false; POSITIONS];
        let mut open = vec![number];
        while let Some(from) = open.pop() {
            for step in &self.positions[from].steps {
                if !std::mem::replace(&mut is_seen[*step.state.number], true) {
                    open.push(*step.state.number);
                }
            }
        }
        is_seen[number]
    }
}

impl Game for Random {
    type State = State;

    fn moves(&self, state: &State, moves: &mut Moves<State>) {
        assert_eq!(self.outcome(state), None, "a finished game is played on");
        for step in self.steps(state) {
            let new = Move::to(step.state).gain(step.gain);
            moves.add(if step.again { new.again() } else { new });
        }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.positions[*state.number].outcome
    }

    fn canonical(&self, state: State) -> State {
        self.state(*state.number, false)
    }

    fn is_scored(&self) -> bool {
        !matches!(self.points, Points::None)
    }

    fn score(&self, state: &State) -> i64 {
        let position = &self.positions[*state.number];
        assert!(position.steps.is_empty(), "a margin is asked too soon");
        position.margin
    }

    fn describe(&self, state: &State) -> Option<String> {
        Some(format!("<{}>", state.number))
    }
}

fn worth_of_outcome(outcome: Outcome) -> i128 {
    match outcome {
        Outcome::Loss => -1,
        Outcome::Draw => 0,
        Outcome::Win => 1,
    }
}

fn worth_of_step(step: &Step<State>, worths: &[i128]) -> i128 {
    let next = worths[*step.state.number];
    i128::from(step.gain) + if step.again { next } else { -next }
}

/// The position that an error of the rules shows.
fn shown(error: &Error, cause: &str) -> usize {
    let message = error.to_string();
    assert_eq!(error.kind(), ErrorKind::Rules, "{message}");
    assert!(message.contains(cause), "{message}");
    message.split(['<', '>']).nth(1).unwrap().parse().unwrap()
}

/// From a cache that never grows to one that never replaces.
fn solvers() -> impl Strategy<Value = Solver> {
    let budgets = select(&[1, 3_000, 8_000, 20_000, u64::MAX][..]);
    (1..=3usize, budgets)
        .prop_map(|(threads, budget)| Solver::new().threads(threads).max_memory(budget))
}

fn digests() -> impl Strategy<Value = usize> {
    select(&[1, 7, POSITIONS][..])
}

const STARTS: [usize; 6] = [0, 1, 20, POSITIONS - 3, POSITIONS - 2, POSITIONS - 1];

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn outcomes_agree_with_negamax(seed: u64, digests in digests(), solver in solvers()) {
        let game = Random::new(seed, Points::None, digests, 0);
        for start in STARTS {
            game.check(&solver, start, &game.negamax()).unwrap();
        }
    }

    #[test]
    fn scores_agree_with_negamax(seed: u64, bits in select(&[0, 1, 3, 20, 55][..]), digests in digests(), solver in solvers()) {
        let game = Random::new(seed, Points::UpTo(1 << bits), digests, 0);
        for start in STARTS {
            game.check(&solver, start, &game.negamax()).unwrap();
        }
    }

    #[test]
    fn extreme_scores_are_exact_or_overflow(seed: u64, solver in solvers()) {
        let game = Random::new(seed, Points::Extreme, POSITIONS, 0);
        let worths = game.negamax();
        for start in 0..REACH {
            if let Err(error) = game.check(&solver, start, &worths) {
                let worth = worths[shown(&error, "overflows")];
                prop_assert!(i64::try_from(worth).is_err());
            }
        }
    }

    #[test]
    fn with_cycles_it_is_right_or_shows_one(seed: u64, loops in 1..40usize, solver in solvers()) {
        let game = Random::new(seed, Points::None, POSITIONS, loops);
        let states = || (0..POSITIONS).map(|number| game.state(number, false));
        let solution = crate::solve(&game, states()).unwrap();
        let outcomes = states().map(|state| solution.value(&state).unwrap().outcome());
        let worths = Vec::from_iter(outcomes.map(worth_of_outcome));
        for start in STARTS {
            if let Err(error) = game.check(&solver, start, &worths) {
                prop_assert!(game.is_on_cycle(shown(&error, "can repeat")));
            }
        }
    }
}
