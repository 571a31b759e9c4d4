//! The real positions of a solved game, numbered as they are met.

use std::cell::RefCell;

use foldhash::HashMap;

use super::words::{self, ShowState};
use crate::engine::lookup::{self, Lookup, State, value_of_move};
use crate::engine::{self, Step, describe, overflow};
use crate::error::{Error, ErrorKind, Result};
use crate::value::Value;

/// The number of a real position.
pub type Id = usize;

/// What is known of a position.
pub struct Node {
    /// For the player to move.
    pub value: Value,
    /// In the rules' order. There is none if the game is over.
    pub choices: Vec<Choice>,
}

/// A move.
pub struct Choice {
    /// Safe to print, on one line.
    pub name: Option<String>,
    pub to: Id,
    pub again: bool,
    pub gain: i64,
    /// For its maker.
    pub value: Value,
}

impl Node {
    /// The index of the first of the best moves.
    pub fn best(&self) -> Option<usize> {
        crate::value::best(self.choices.iter().map(|choice| choice.value).enumerate())
    }
}

/// A solved game without the type of its states.
pub trait Atlas {
    fn node(&self, id: Id) -> Result<Node>;

    /// The state as the user shows it.
    fn show(&self, id: Id) -> Result<String>;
}

pub struct Numbering<'a, L: Lookup> {
    solved: &'a L,
    show: ShowState<'a, State<L>>,
    states: RefCell<Vec<State<L>>>,
    ids: RefCell<HashMap<State<L>, Id>>,
}

impl<'a, L: Lookup> Numbering<'a, L> {
    /// `start` gets the first number.
    pub fn new(solved: &'a L, start: State<L>, show: ShowState<'a, State<L>>) -> Self {
        let numbering = Self {
            solved,
            show,
            states: RefCell::default(),
            ids: RefCell::default(),
        };
        numbering.id_of(start);
        numbering
    }

    /// Whether one of about so many moves, breadth-first from the start, passes the turn. It looks no value up.
    pub fn passes_the_turn_within(&self, max_moves: usize) -> Result<bool> {
        let mut moves_seen = 0;
        let mut id = 0;
        while moves_seen < max_moves && id < self.states.borrow().len() {
            for step in engine::moves(self.solved.game(), &self.state(id))? {
                if !step.again {
                    return Ok(true);
                }
                self.id_of(step.state);
                moves_seen += 1;
            }
            id += 1;
        }
        Ok(false)
    }

    fn state(&self, id: Id) -> State<L> {
        self.states.borrow()[id].clone()
    }

    fn id_of(&self, state: State<L>) -> Id {
        let mut states = self.states.borrow_mut();
        let number = |state: &State<L>| {
            states.push(state.clone());
            states.len() - 1
        };
        *self
            .ids
            .borrow_mut()
            .entry(state)
            .or_insert_with_key(number)
    }

    fn choice(&self, from: &State<L>, step: Step<State<L>>) -> Result<Choice> {
        let game = self.solved.game();
        let Some(after) = lookup::value(self.solved, &step.state)? else {
            let from = describe(game, from);
            let to = describe(game, &step.state);
            let cause = format!(
                "a move leads from {from} to {to}, which was never solved: verify can tell whether canonical is at fault"
            );
            return Err(Error::new(ErrorKind::Rules, cause));
        };
        let value = value_of_move(&step, after).ok_or_else(|| overflow(&describe(game, from)))?;
        Ok(Choice {
            name: step.name.as_deref().and_then(words::name),
            to: self.id_of(step.state),
            again: step.again,
            gain: step.gain,
            value,
        })
    }
}

impl<L: Lookup> Atlas for Numbering<'_, L> {
    fn node(&self, id: Id) -> Result<Node> {
        let game = self.solved.game();
        let state = self.state(id);
        let Some(value) = lookup::value(self.solved, &state)? else {
            let state = describe(game, &state);
            let cause = format!("the position {state} is never reached");
            return Err(Error::input(cause));
        };
        let steps = engine::moves(game, &state)?.into_iter();
        let choices = steps.map(|step| self.choice(&state, step));
        Ok(Node {
            value,
            choices: choices.collect::<Result<_>>()?,
        })
    }

    fn show(&self, id: Id) -> Result<String> {
        (self.show)(&self.state(id))
    }
}
