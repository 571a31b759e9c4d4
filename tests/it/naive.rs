//! The slow, obvious solver: list the positions, then settle those of 0 plies, 1 ply, and so on.

use std::collections::HashMap;
use std::hash::Hash;

use outplay::{Outcome, Value};

pub type Worth = (Outcome, Option<u64>);

pub fn worth(value: Value) -> Worth {
    (value.outcome(), value.plies())
}

/// A position's next positions, each with whether the turn is kept; or how the game has ended.
pub type Options<S> = Result<Vec<(S, bool)>, Outcome>;

pub struct Naive<S> {
    options: HashMap<S, Options<S>>,
    values: HashMap<S, Worth>,
}

fn first_best<T>(moves: Vec<(T, Worth)>) -> Option<(T, Worth)> {
    moves
        .into_iter()
        .min_by_key(|(_, (outcome, plies))| match outcome {
            Outcome::Win => (0, plies.unwrap() as i64),
            Outcome::Draw => (1, 0),
            Outcome::Loss => (2, -(plies.unwrap() as i64)),
        })
}

impl<S: Clone + Eq + Hash> Naive<S> {
    pub fn solve(mut todo: Vec<S>, rules: impl Fn(&S) -> Options<S>) -> Self {
        let mut naive = Self {
            options: HashMap::new(),
            values: HashMap::new(),
        };
        while let Some(state) = todo.pop() {
            naive.options.entry(state).or_insert_with_key(|state| {
                let options = rules(state);
                todo.extend(options.iter().flatten().map(|(next, _)| next.clone()));
                options
            });
        }
        for plies in 0.. {
            let settle = |(state, options): (&S, &Options<S>)| {
                let ended = (
                    options.as_ref().err().copied().unwrap_or(Outcome::Loss),
                    Some(0),
                );
                let value = first_best(naive.moves(state)).map_or(ended, |(_, value)| value);
                (value.0 != Outcome::Draw && value.1 == Some(plies)).then(|| (state.clone(), value))
            };
            let settled: Vec<_> = naive.options.iter().filter_map(settle).collect();
            if settled.is_empty() {
                break;
            }
            naive.values.extend(settled);
        }
        naive
    }

    pub fn len(&self) -> usize {
        self.options.len()
    }

    pub fn value(&self, state: &S) -> Worth {
        self.values
            .get(state)
            .copied()
            .unwrap_or((Outcome::Draw, None))
    }

    pub fn moves(&self, state: &S) -> Vec<(S, Worth)> {
        let value = |(next, again): &(S, bool)| match (self.value(next), again) {
            ((Outcome::Draw, _), _) => (next.clone(), (Outcome::Draw, None)),
            ((Outcome::Win, plies), true) | ((Outcome::Loss, plies), false) => {
                (next.clone(), (Outcome::Win, plies.map(|p| p + 1)))
            }
            ((_, plies), _) => (next.clone(), (Outcome::Loss, plies.map(|p| p + 1))),
        };
        self.options[state].iter().flatten().map(value).collect()
    }

    pub fn line(&self, state: &S) -> impl Iterator<Item = S> {
        let next = |state: &S| first_best(self.moves(state)).map(|(next, _)| next);
        std::iter::successors(next(state), next)
    }
}
