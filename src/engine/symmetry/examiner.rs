//! Holds a real position against its canonical form.
//!
//! A state that ends as its form does, and has the same moves up to `canonical`, must have its value. So under a true
//! symmetry few values are looked up, which matters in a table.

use std::time::Duration;

use foldhash::{HashMap, HashSet};

use crate::engine::faults::{describe, overflow};
use crate::engine::game::Game;
use crate::engine::lookup::{Lookup, State, value_of_move};
use crate::engine::moves::{Moves, Step};
use crate::engine::verify::wrong;
use crate::error::{Error, Result};
use crate::machine::clock::Instant;
use crate::value::{Outcome, Value};

/// The forms that a spot check values by itself. This also bounds the depth of its recursion.
const MAX_UNLISTED: usize = 128;
/// Real states are giants once the rules have taken so many times as long over them as over their forms, and this
/// much more. No pause of the machine is likely to be so long.
const GIANT_RATIO: u32 = 100;
const GIANT_SLACK: Duration = Duration::from_millis(250);

/// What a real position must have in common with its form.
#[derive(Clone, Copy, PartialEq)]
pub enum Rigour {
    /// The outcome or the score, as far as that can be told.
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

/// What the moves of a position make it.
struct Appraisal<'a, S> {
    /// The best value that is known to be within reach.
    best: Option<Value>,
    /// Where a move leads whose value is not known. It may be better than any other.
    unknown: Option<&'a S>,
}

pub struct Examiner<'a, L: Lookup> {
    solved: &'a L,
    rigour: Rigour,
    scratch: Moves<State<L>>,
    /// Forms that the solver has not listed, and their values where those could be found.
    unlisted: HashMap<State<L>, Option<Value>>,
    /// What the rules have taken over real states that are not canonical, and over their forms.
    time_of_states: Duration,
    time_of_forms: Duration,
}

impl<'a, L: Lookup> Examiner<'a, L> {
    pub fn new(solved: &'a L, rigour: Rigour) -> Self {
        Self {
            solved,
            rigour,
            scratch: Moves::new(),
            unlisted: HashMap::default(),
            time_of_states: Duration::ZERO,
            time_of_forms: Duration::ZERO,
        }
    }

    /// Fails if `state` differs from its form, and otherwise returns the states that its moves lead to.
    pub fn examine(&mut self, state: &State<L>) -> Result<Vec<State<L>>> {
        let form = self.solved.game().canonical(state.clone());
        let prospect = if form == *state {
            self.ask(state)?
        } else {
            self.compare(state, &form)?
        };
        Ok(prospect.steps.into_iter().map(|step| step.state).collect())
    }

    /// Whether real states have grown too large to go on, as a number does that each move squares and `canonical` reduces.
    pub fn has_met_giants(&self) -> bool {
        self.time_of_states > self.time_of_forms * GIANT_RATIO + GIANT_SLACK
    }

    /// Returns the prospect of `state`.
    fn compare(&mut self, state: &State<L>, form: &State<L>) -> Result<Prospect<State<L>>> {
        let began = Instant::now();
        let of_state = self.ask(state)?;
        let between = Instant::now();
        let of_form = self.ask(form)?;
        self.time_of_states += between - began;
        self.time_of_forms += between.elapsed();

        if !self.are_alike(&of_state, &of_form) {
            self.compare_values(state, &of_state, form)?;
        }
        Ok(of_state)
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

    /// Holds the value of `form` against the moves from `state`.
    fn compare_values(
        &mut self,
        state: &State<L>,
        prospect: &Prospect<State<L>>,
        form: &State<L>,
    ) -> Result<()> {
        let Appraisal { best, unknown } = self.appraise(state, prospect)?;
        if let (Some(best), Some(stored)) = (best, self.value_of(form)?) {
            let order = self.compared(best).cmp(&self.compared(stored));
            if order.is_gt() || (order.is_lt() && unknown.is_none()) {
                let bound = if unknown.is_some() { " or better" } else { "" };
                let difference = format!(
                    "the second is solved as a {stored}, and then the rules make the first a {best}{bound}"
                );
                return Err(self.merged(state, form, &difference));
            }
        }
        if let Some(next) = unknown
            && self.rigour == Rigour::Values
        {
            let next = describe(self.solved.game(), next);
            let difference = format!(
                "the first has a move to {next}, and no move from the second leads to its canonical form"
            );
            return Err(self.merged(state, form, &difference));
        }
        Ok(())
    }

    fn appraise<'p>(
        &mut self,
        state: &State<L>,
        prospect: &'p Prospect<State<L>>,
    ) -> Result<Appraisal<'p, State<L>>> {
        let mut best = prospect.ending;
        let mut unknown = None;
        for step in &prospect.steps {
            let form = self.solved.game().canonical(step.state.clone());
            let Some(after) = self.value_of(&form)? else {
                unknown.get_or_insert(&step.state);
                continue;
            };
            let Some(worth) = value_of_move(step, after) else {
                return Err(overflow(&describe(self.solved.game(), state)));
            };
            best = best.max(Some(worth));
        }
        Ok(Appraisal { best, unknown })
    }

    /// If `form` is not listed, a spot check tries to find the value that the solver would have.
    fn value_of(&mut self, form: &State<L>) -> Result<Option<Value>> {
        let stored = self.solved.get(form)?;
        if stored.is_some() || self.rigour == Rigour::Values {
            return Ok(stored);
        }
        if let Some(&found) = self.unlisted.get(form) {
            return Ok(found);
        }
        if self.unlisted.len() >= MAX_UNLISTED {
            return Ok(None);
        }

        // A cycle comes back to this entry, and so its values stay unknown.
        self.unlisted.insert(form.clone(), None);
        let prospect = self.ask(form)?;
        let Appraisal { best, unknown } = self.appraise(form, &prospect)?;
        let found = best.filter(|_| unknown.is_none());
        self.unlisted.insert(form.clone(), found);
        Ok(found)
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
