//! A solution in memory as its parts, and back; and what shows one whose game is not `Show`.

use crate::answer::own::Words;
use crate::engine::Starts;
use crate::study::Study;
use crate::{Error, Game, Outcome, Solution, Solver, Summary, Value};

/// The entries of `Solution::iter` from `first` on, for an iterator that cannot borrow.
pub fn positions<G: Game>(
    solution: &Solution<G>,
    first: usize,
) -> impl Iterator<Item = (&G::State, Value)> {
    solution.entries(first)
}

/// The canonical starts of a solution.
pub fn starts<G: Game>(solution: &Solution<G>) -> impl Iterator<Item = &G::State> {
    solution.starts()
}

/// The starts of a solution as they were given.
pub fn given_starts<G: Game>(solution: &Solution<G>) -> &Starts<G::State> {
    solution.given()
}

/// The solution that had these parts. It does not ask the rules.
pub fn restore<G: Game>(
    solver: &Solver,
    game: G,
    given: Starts<G::State>,
    starts: Vec<G::State>,
    positions: impl Iterator<Item = (G::State, Value)>,
) -> Result<Solution<G>, Error> {
    Solution::restore(solver, game, given, starts, positions)
}

/// The value that has these parts. A score decides alone.
pub fn value(outcome: Outcome, plies: Option<u64>, score: Option<i64>) -> Value {
    match (score, plies) {
        (Some(score), _) => Value::of_score(score),
        (None, Some(plies)) => Value::new(outcome, plies),
        (None, None) => Value::of_outcome(outcome),
    }
}

/// What plays and shows a solution.
pub fn study<'a, G: Game>(
    solution: &'a Solution<G>,
    start: G::State,
    words: Words<'a, G::State>,
) -> Result<Study<'a>, Error> {
    Study::new(solution, start, words)
}

/// A summary as a fragment of HTML, with a chart.
pub fn summary_html<S>(summary: &Summary<S>) -> String {
    crate::draw::own::summary(summary.digest())
}
