//! The slow, obvious solver: list the positions, then settle those of 0 plies, 1 ply, and so on.

use std::collections::HashMap;
use std::hash::Hash;

use outplay::{Outcome, Value};

/// A value that a test can write down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    WinIn(u64),
    Draw,
    LossIn(u64),
}

/// A value as a `Worth`. A win or a loss must have its plies.
pub fn worth(value: Value) -> Worth {
    match (value.outcome(), value.plies()) {
        (Outcome::Win, Some(plies)) => Worth::WinIn(plies),
        (Outcome::Draw, None) => Worth::Draw,
        (Outcome::Loss, Some(plies)) => Worth::LossIn(plies),
        _ => panic!("{value:?} has no worth"),
    }
}

impl Worth {
    pub fn outcome(self) -> Outcome {
        match self {
            Self::WinIn(_) => Outcome::Win,
            Self::Draw => Outcome::Draw,
            Self::LossIn(_) => Outcome::Loss,
        }
    }

    pub fn plies(self) -> Option<u64> {
        match self {
            Self::WinIn(plies) | Self::LossIn(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// The worth, to its maker, of a move to a position of this worth.
    fn before_move(self, keeps_turn: bool) -> Self {
        match (self, keeps_turn) {
            (Self::Draw, _) => Self::Draw,
            (Self::WinIn(plies), true) | (Self::LossIn(plies), false) => Self::WinIn(plies + 1),
            (Self::LossIn(plies), true) | (Self::WinIn(plies), false) => Self::LossIn(plies + 1),
        }
    }

    /// Less is better: quick wins, slow wins, draws, slow losses, quick losses.
    pub fn rank(self) -> i64 {
        match self {
            Self::WinIn(plies) => i64::MIN + plies as i64,
            Self::Draw => 0,
            Self::LossIn(plies) => i64::MAX - plies as i64,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Move<S> {
    pub next: S,
    pub keeps_turn: bool,
}

/// What the rules say of a position.
#[derive(Clone, Debug)]
pub enum Turn<S> {
    Over(Outcome),
    Moves(Vec<Move<S>>),
}

impl<S> Turn<S> {
    /// Moves to these positions, each of which passes the turn.
    pub fn passing(positions: impl IntoIterator<Item = S>) -> Self {
        let pass = |next| Move {
            next,
            keeps_turn: false,
        };
        Self::Moves(positions.into_iter().map(pass).collect())
    }

    fn moves(&self) -> &[Move<S>] {
        match self {
            Self::Over(_) => &[],
            Self::Moves(moves) => moves,
        }
    }
}

pub struct Naive<S> {
    turns: HashMap<S, Turn<S>>,
    /// The wins and the losses. What is never settled is a draw.
    settled: HashMap<S, Worth>,
}

impl<S: Clone + Eq + Hash> Naive<S> {
    pub fn solve(starts: Vec<S>, rules: impl Fn(&S) -> Turn<S>) -> Self {
        let mut naive = Self {
            turns: list(starts, rules),
            settled: HashMap::new(),
        };
        for plies in 0.. {
            let layer = naive.decided_in(plies);
            if layer.is_empty() {
                break;
            }
            naive.settled.extend(layer);
        }
        naive
    }

    /// The positions that end in exactly so many plies, given that all quicker ones are settled.
    fn decided_in(&self, plies: u64) -> Vec<(S, Worth)> {
        let mut layer = Vec::new();
        for (state, turn) in &self.turns {
            let worth = match turn {
                Turn::Over(Outcome::Win) => Worth::WinIn(0),
                Turn::Over(Outcome::Draw) => Worth::Draw,
                Turn::Over(Outcome::Loss) => Worth::LossIn(0),
                Turn::Moves(_) => match self.first_best(state) {
                    Some((_, worth)) => worth,
                    None => Worth::LossIn(0),
                },
            };
            if worth.plies() == Some(plies) {
                layer.push((state.clone(), worth));
            }
        }
        layer
    }

    fn first_best(&self, state: &S) -> Option<(S, Worth)> {
        self.moves(state)
            .into_iter()
            .min_by_key(|(_, worth)| worth.rank())
    }

    pub fn len(&self) -> usize {
        self.turns.len()
    }

    pub fn value(&self, state: &S) -> Worth {
        self.settled.get(state).copied().unwrap_or(Worth::Draw)
    }

    /// Each next position, with the worth of going there.
    pub fn moves(&self, state: &S) -> Vec<(S, Worth)> {
        let mut moves = Vec::new();
        for Move { next, keeps_turn } in self.turns[state].moves() {
            moves.push((next.clone(), self.value(next).before_move(*keeps_turn)));
        }
        moves
    }

    pub fn line(&self, state: &S) -> impl Iterator<Item = S> {
        let best = |state: &S| self.first_best(state).map(|(next, _)| next);
        std::iter::successors(best(state), best)
    }
}

/// Every position that can be reached.
fn list<S: Clone + Eq + Hash>(
    starts: Vec<S>,
    rules: impl Fn(&S) -> Turn<S>,
) -> HashMap<S, Turn<S>> {
    let mut turns = HashMap::new();
    let mut stack = starts;
    while let Some(state) = stack.pop() {
        if turns.contains_key(&state) {
            continue;
        }
        let turn = rules(&state);
        for choice in turn.moves() {
            stack.push(choice.next.clone());
        }
        turns.insert(state, turn);
    }
    turns
}
