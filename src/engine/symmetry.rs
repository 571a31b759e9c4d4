//! Checks `canonical`, by walking the real positions that the stored ones stand for.
//!
//! A solver asks the rules only about canonical forms, so its values agree with each other even if `canonical` merges
//! states that differ. A real position shows that: its moves give it another value than its form has. Where no real
//! position does, the induction of `verify` holds for the real game too.
//!
//! Real positions may be without number, so a walk is bounded in moves. It goes breadth-first from the starts, which is
//! a proof if it ends. Otherwise it goes on with seeded games, which reach the endings.
//!
//! A state that ends as its form does, and has the same moves up to `canonical`, must have its value. So under a true
//! symmetry few values are looked up, which matters in a table.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};

use foldhash::HashSet;

use super::faults::{broken, describe, overflow};
use super::game::Game;
use super::lookup::{self, Line, Lookup, State, value_of_move};
use super::moves::{Moves, Step};
use super::verify::wrong;
use crate::error::{Error, ErrorKind, Result};
use crate::solver::Monitor;
use crate::value::{Outcome, Value};

/// The moves that `verify` follows breadth-first, and then in games.
const NEAR_MOVES: u64 = if cfg!(test) { 1 << 8 } else { 1 << 20 };
const SAMPLED_MOVES: u64 = NEAR_MOVES / 4;
/// The positions of the breadth-first walk may take one part in so many of the budget.
const BUDGET_DIVISOR: u64 = 8;
/// What a state that owns heap memory is taken to have there.
const HEAP_BYTES: usize = 256;

/// The moves that a spot check follows: one for so many positions, within these bounds. A quarter are breadth-first.
const POSITIONS_PER_SPOT_MOVE: u64 = 4;
const MIN_SPOT_MOVES: u64 = 512;
const MAX_SPOT_MOVES: u64 = 4096;
const SPOT_NEAR_DIVISOR: u64 = 4;

/// A sampled game opens with up to so many random moves.
const MAX_RANDOM_PLIES: usize = 256;
/// Best play in a draw may never end.
const MAX_DRAWN_PLIES: u64 = 1024;

/// Holds whole values against the rules. The stored positions must have been verified.
pub(super) fn verify_symmetry<L: Lookup>(solved: &L) -> Result<()> {
    if !solved.game().may_merge_states() {
        return Ok(());
    }
    // A state is held in the set and in the queue, and either may be half empty.
    let heap_bytes = usize::from(std::mem::needs_drop::<State<L>>()) * HEAP_BYTES;
    let bytes_each = 4 * size_of::<State<L>>().max(1) + 2 * heap_bytes;
    let room = solved.begin().max_memory() / BUDGET_DIVISOR / bytes_each as u64;
    Walk::new(solved, Rigour::Values).run(NEAR_MOVES, room, SAMPLED_MOVES)
}

/// Holds a few outcomes against the rules. A `canonical` that changes nothing but plies passes.
///
/// So do rules that fail on a state that is not canonical. No solver has asked them about one, so their values stand.
pub(super) fn spot_check<L: Lookup>(solved: &L) -> Result<()> {
    if !solved.game().may_merge_states() {
        return Ok(());
    }
    let moves = (solved.len() / POSITIONS_PER_SPOT_MOVE).clamp(MIN_SPOT_MOVES, MAX_SPOT_MOVES);
    let near = moves / SPOT_NEAR_DIVISOR;
    let walk = || Walk::new(solved, Rigour::Outcomes).run(near, near, moves - near);
    let check = || solved.game().excusing_failures(&walk);
    let Ok(Err(error)) = catch_unwind(AssertUnwindSafe(check)) else {
        return Ok(());
    };
    match error.kind() {
        ErrorKind::Verify => Err(broken(error.message())),
        ErrorKind::Rules => Ok(()),
        _ => Err(error),
    }
}

/// What a real position must have in common with its form.
#[derive(Clone, Copy, PartialEq)]
enum Rigour {
    /// The outcome or the score, as far as the positions that are listed can tell.
    Outcomes,
    /// The whole value; and every move must lead to a position that is listed.
    Values,
}

/// What the rules say of a position.
struct Prospect<S> {
    /// Its value, if the game is over.
    ending: Option<Value>,
    steps: Vec<Step<S>>,
}

struct Walk<'a, L: Lookup> {
    solved: &'a L,
    rigour: Rigour,
    monitor: Monitor<'static>,
    random: fastrand::Rng,
    scratch: Moves<State<L>>,
    visited: usize,
    /// The moves that this part of the walk may still follow.
    allowance: u64,
}

impl<'a, L: Lookup> Walk<'a, L> {
    fn new(solved: &'a L, rigour: Rigour) -> Self {
        Self {
            solved,
            rigour,
            monitor: Monitor::owning(solved.begin().unmetered()),
            random: fastrand::Rng::with_seed(0),
            scratch: Moves::new(),
            visited: 0,
            allowance: 0,
        }
    }

    /// Follows `near` moves breadth-first, among at most `room` positions. Unless that was all, it follows `sampled` more.
    fn run(mut self, near: u64, room: u64, sampled: u64) -> Result<()> {
        let starts = self.solved.given_starts()?;
        self.allowance = near;
        let has_seen_all = self.breadth_first(starts.kept(), room)?;
        if has_seen_all && starts.are_all_kept() {
            return Ok(());
        }
        self.allowance = sampled;
        while self.allowance > 0
            && let Some(start) = self.random.choice(starts.kept())
        {
            self.play_a_game(start.clone())?;
        }
        Ok(())
    }

    /// Returns whether it has visited every position.
    fn breadth_first(&mut self, starts: &[State<L>], room: u64) -> Result<bool> {
        let mut seen = HashSet::default();
        let mut queue = VecDeque::new();
        let mut has_room = true;
        let mut found = starts.to_vec();
        loop {
            for state in found {
                if seen.len() as u64 >= room {
                    has_room &= seen.contains(&state);
                } else if seen.insert(state.clone()) {
                    queue.push_back(state);
                }
            }
            let Some(state) = queue.pop_front() else {
                return Ok(has_room);
            };
            if self.allowance == 0 {
                return Ok(false);
            }
            found = self.visit(&state)?;
        }
    }

    /// Plays at random for a while. `verify` then plays best to the end, which random play may never find.
    fn play_a_game(&mut self, mut state: State<L>) -> Result<()> {
        for _ in 0..self.random.usize(1..=MAX_RANDOM_PLIES) {
            let next = self.visit(&state)?;
            match self.random.choice(next) {
                Some(next) if self.allowance > 0 => state = next,
                _ => return Ok(()),
            }
        }
        if self.rigour == Rigour::Outcomes {
            return Ok(());
        }

        let max_plies = match lookup::value(self.solved, &state)? {
            Some(value) if value.score().is_some() => self.solved.len(),
            value => value.and_then(Value::plies).unwrap_or(MAX_DRAWN_PLIES),
        };
        self.visit(&state)?;
        let mut line = Line::new(self.solved, state);
        for _ in 0..max_plies {
            let Some(step) = line.advance()? else {
                break;
            };
            self.visit(&step.state)?;
        }
        Ok(())
    }

    /// Checks a real position, and returns those that its moves lead to.
    fn visit(&mut self, state: &State<L>) -> Result<Vec<State<L>>> {
        self.monitor
            .report_growing("checking symmetry", self.visited as u64)?;
        self.visited += 1;

        let prospect = self.ask(state)?;
        let cost = 1 + prospect.steps.len() as u64;
        self.allowance = self.allowance.saturating_sub(cost);

        let form = self.solved.game().canonical(state.clone());
        if form != *state {
            let of_form = self.ask(&form)?;
            if !self.are_alike(&prospect, &of_form) {
                self.compare_values(state, &prospect, &form)?;
            }
        }
        Ok(prospect.steps.into_iter().map(|step| step.state).collect())
    }

    fn ask(&mut self, state: &State<L>) -> Result<Prospect<State<L>>> {
        let game = self.solved.game();
        if let Some(outcome) = game.outcome(state) {
            return Ok(Prospect {
                ending: Some(Value::new(outcome, 0)),
                steps: Vec::new(),
            });
        }
        self.scratch.ask(game, state)?;
        let steps = Vec::from_iter(self.scratch.drain());
        let ending = steps.is_empty().then(|| match game.is_scored() {
            true => Value::of_score(game.score(state)),
            false => Value::new(Outcome::Loss, 0),
        });
        Ok(Prospect { ending, steps })
    }

    /// Whether two positions end alike, or have the same moves up to `canonical`.
    fn are_alike(&self, one: &Prospect<State<L>>, other: &Prospect<State<L>>) -> bool {
        let game = self.solved.game();
        let reduce = |step: &Step<State<L>>| {
            let form = game.canonical(step.state.clone());
            (form, step.again, step.gain)
        };
        let reduced = |steps: &[Step<State<L>>]| HashSet::from_iter(steps.iter().map(reduce));
        one.ending == other.ending && reduced(&one.steps) == reduced(&other.steps)
    }

    /// Holds the value that is stored for `form` against the moves from `state`.
    fn compare_values(
        &self,
        state: &State<L>,
        prospect: &Prospect<State<L>>,
        form: &State<L>,
    ) -> Result<()> {
        let game = self.solved.game();
        let mut best = prospect.ending;
        let mut unlisted = None;
        for step in &prospect.steps {
            let Some(after) = lookup::value(self.solved, &step.state)? else {
                unlisted.get_or_insert(&step.state);
                continue;
            };
            let Some(worth) = value_of_move(step, after) else {
                return Err(overflow(&describe(game, state)));
            };
            best = best.max(Some(worth));
        }

        if let (Some(best), Some(stored)) = (best, self.solved.get(form)?) {
            // A move to a position that is not listed may be better than any other.
            let order = self.compared(best).cmp(&self.compared(stored));
            if order.is_gt() || (order.is_lt() && unlisted.is_none()) {
                let bound = if unlisted.is_some() { " or better" } else { "" };
                let difference = format!(
                    "the second is solved as a {stored}, and then the rules make the first a {best}{bound}"
                );
                return Err(self.merged(state, form, &difference));
            }
        }
        if let Some(next) = unlisted
            && self.rigour == Rigour::Values
        {
            let next = describe(game, next);
            let difference = format!(
                "the first has a move to {next}, and no move from the second leads to its canonical form"
            );
            return Err(self.merged(state, form, &difference));
        }
        Ok(())
    }

    /// As much of a value as is compared.
    fn compared(&self, value: Value) -> Value {
        if self.rigour == Rigour::Outcomes && value.score().is_none() {
            return Value::of_outcome(value.outcome());
        }
        value
    }

    #[cold]
    fn merged(&self, state: &State<L>, form: &State<L>, difference: &str) -> Error {
        let state = describe(self.solved.game(), state);
        let form = describe(self.solved.game(), form);
        wrong(format!(
            "canonical merges {state} with {form}, but they are not symmetric: {difference}"
        ))
    }
}
