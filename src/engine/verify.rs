//! Checks a solution against the rules alone.
//!
//! Each value must follow from the values one move on. That is enough: a win or a loss must lead to one with fewer
//! plies, so it cannot rest on a cycle, and then by induction on plies no win or loss can be passed off as a draw.

use super::Solution;
use super::game::{Game, Moves};
use crate::error::{Error, ErrorKind, Result};
use crate::machine::threads;
use crate::solver::Monitor;
use crate::value::{Outcome, Value};

/// Positions for each thread between two reports of progress.
const STRIDE: usize = 1 << 14;

impl<G: Game> Solution<G> {
    /// Checks every value against the rules, with code that is no part of the solver.
    ///
    /// An error of the kind [`ErrorKind::Verify`] most likely means that the rules change their answers.
    pub fn verify(&self) -> Result<()> {
        let (mut monitor, len) = (Monitor::new(&self.limits), self.len() as usize);
        let threads = self.limits.threads_for(len, STRIDE);
        for done in (0..len).step_by(threads * STRIDE) {
            monitor.check("verifying positions", done, len, 0)?;
            let checked = threads::map(threads, 0..threads, |thread| {
                let (mut entries, mut moves) = (
                    self.entries(done + thread * STRIDE).take(STRIDE),
                    Moves::new(),
                );
                entries.try_for_each(|(state, value)| self.check(state, value, &mut moves))
            });
            checked.into_iter().collect::<Result<()>>()?;
        }
        Ok(())
    }

    fn check(&self, state: &G::State, stored: Value, moves: &mut Moves<G::State>) -> Result<()> {
        let wrong = |cause: String| Error::new(ErrorKind::Verify, cause);
        let expected = match self.game.outcome(state) {
            Some(outcome) => Value::new(outcome, 0),
            None => {
                moves.ask(&self.game, state)?;
                let (mut quickest_win, mut draws, mut slowest_loss) = (u64::MAX, false, 0);
                for (next, again) in &moves.list {
                    let value = self.value(next).ok_or_else(|| {
                        wrong("a move leads to a position that is not listed".into())
                    })?;
                    match value.plies() {
                        None => draws = true,
                        Some(plies) if (value.outcome() == Outcome::Win) == *again => {
                            quickest_win = quickest_win.min(plies + 1)
                        }
                        Some(plies) => slowest_loss = slowest_loss.max(plies + 1),
                    }
                }
                match quickest_win {
                    u64::MAX if draws => Value::DRAW,
                    u64::MAX => Value::new(Outcome::Loss, slowest_loss),
                    plies => Value::new(Outcome::Win, plies),
                }
            }
        };
        if stored != expected {
            return Err(wrong(format!(
                "a position is stored as a {stored}, but the rules make it a {expected}"
            )));
        }
        if self.value(state) != Some(stored) {
            return Err(wrong(
                "a position is not found under its own canonical form".into(),
            ));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Cell;
    use crate::solver::Solver;

    /// A seeded tangle of moves, with extra turns and every kind of ending. With an even seed it has no cycles.
    struct Tangle(u64);

    impl Game for Tangle {
        type State = u32;

        fn moves(&self, &state: &u32, moves: &mut Moves<u32>) {
            let mut random = fastrand::Rng::with_seed(self.0 << 32 | u64::from(state));
            for _ in 0..random.u8(..4) {
                let next = if self.0 % 2 == 1 {
                    random.u32(..300)
                } else {
                    state / 40 * 40 + random.u32(40..80)
                };
                moves
                    .list
                    .extend((next < 300).then_some((next, random.u8(..5) == 0)));
            }
        }

        fn outcome(&self, &state: &u32) -> Option<Outcome> {
            [Outcome::Win, Outcome::Draw, Outcome::Loss]
                .get(state as usize % 40)
                .copied()
        }
    }

    #[test]
    fn small_rounds_on_threads_verify() {
        for seed in 0..if cfg!(miri) { 2 } else { 80 } {
            Solver::new()
                .threads(3)
                .solve(Tangle(seed), 0..200)
                .unwrap()
                .verify()
                .unwrap();
        }
    }

    #[test]
    #[cfg_attr(miri, ignore)]
    fn any_corrupted_value_is_caught() {
        let mut solution = crate::solve(Tangle(1), 0..300).unwrap();
        let unfinished = solution
            .set
            .runs()
            .filter(|run| run.0 == 0)
            .flat_map(|(_, first, run)| first..first + run.len());
        for id in unfinished.collect::<Vec<_>>() {
            let right = solution.cells[id];
            let plies = right.value().plies().unwrap_or(4) as u32;
            let others = [Outcome::Win, Outcome::Loss]
                .map(|outcome| [plies, plies + 2].map(|p| Cell::settled(outcome, p)));
            for &wrong in others
                .as_flattened()
                .iter()
                .chain([&Cell::open(1, false)])
                .filter(|cell| cell.value() != right.value())
            {
                solution.cells[id] = wrong;
                assert_eq!(solution.verify().unwrap_err().kind(), ErrorKind::Verify);
            }
            solution.cells[id] = right;
        }
        solution.verify().unwrap();
        solution.game = Tangle(2);
        assert!(solution.verify().is_err());
    }
}
