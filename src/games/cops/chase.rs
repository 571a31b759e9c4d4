//! A game of cops and robber in progress. A move is the sorted vertices of the side that makes it.

use super::deployment::Deployment;
use super::memo::Memo;
use super::pacer::Pacer;
use super::squad::{Robber, Squad};
use super::{Cops, marches};
use crate::error::{ErrorKind, Result};
use crate::limits::Limits;
use crate::value::{Outcome, Value};

/// What valuing a move costs beside any table, in steps.
pub const STEPS_PER_MOVE: usize = 128;

/// A position of a solved game.
#[derive(Clone)]
pub struct Chase<'a> {
    pub game: &'a Cops<'a>,
    /// Sorted, and empty until they are placed.
    pub cops: Vec<u32>,
    pub robber: Option<u32>,
    /// The plies so far.
    pub played: u64,
    /// The value for the side to move.
    pub value: Value,
    /// In a draw: the robber's best move at his latest turn.
    escape: Option<Escape>,
}

/// The robber's first move that holds the draw. A drawn line soon comes to rest, with the cops on their lowest
/// neighbours and the robber on his lowest safe one, so remembering this spares all further search.
#[derive(Clone, Copy)]
struct Escape {
    from: Option<u32>,
    to: u32,
}

impl<'a> Chase<'a> {
    pub fn new(game: &'a Cops<'a>) -> Self {
        Self {
            game,
            cops: Vec::new(),
            robber: None,
            played: 0,
            value: game.value(),
            escape: None,
        }
    }

    pub fn cops_to_move(&self) -> bool {
        self.played.is_multiple_of(2)
    }

    pub fn is_over(&self) -> bool {
        self.is_caught_by(&self.cops)
    }

    /// The rounds that are left, the present one counted if the cops are still to move in it.
    pub fn rounds(&self) -> Option<u64> {
        let plies = self.value.plies()?;
        if self.played == 0 {
            return Some((plies - 1) / 2);
        }
        Some((plies + u64::from(self.cops_to_move())) / 2)
    }

    /// Makes a legal move. If that fails, the position is as it was.
    pub fn make_move(&mut self, choice: &[u32], limits: &Limits) -> Result<()> {
        let pacer = Pacer::new(limits);
        if self.cops_to_move() {
            self.move_cops(choice, &pacer)?;
        } else {
            self.move_robber(choice[0], &pacer)?;
        }
        self.played += 1;
        Ok(())
    }

    fn move_cops(&mut self, cops: &[u32], pacer: &Pacer) -> Result<()> {
        let value = self.value_after_cops(cops, pacer)?;
        let is_at_rest =
            self.cops == cops && self.escape.is_some_and(|escape| escape.from == self.robber);
        if value != Value::DRAW {
            self.escape = None;
        } else if !is_at_rest {
            self.escape = self.first_escape(cops, pacer)?;
        }
        self.value = value;
        cops.clone_into(&mut self.cops);
        Ok(())
    }

    fn move_robber(&mut self, to: u32, pacer: &Pacer) -> Result<()> {
        let is_the_escape = self.escape.is_some_and(|escape| escape.to == to);
        if !is_the_escape {
            self.value = value_for_cops(self.deployment().time_before_cops(to, pacer)?);
        }
        self.robber = Some(to);
        Ok(())
    }

    /// The first of the best moves, unless the game is over. It does not value every move.
    pub fn best_move(&self, limits: &Limits) -> Result<Option<Vec<u32>>> {
        if self.is_over() {
            return Ok(None);
        }
        let pacer = Pacer::new(limits);
        let choice = match (self.cops_to_move(), self.robber) {
            (true, None) => self.game.placement.clone(),
            (true, Some(robber)) => self.best_march(robber, &pacer)?,
            (false, _) => vec![self.best_run(&pacer)?],
        };
        Ok(Some(choice))
    }

    /// Cops who cannot catch the robber have only equal moves, of which the first is to their lowest neighbours.
    fn best_march(&self, robber: u32, pacer: &Pacer) -> Result<Vec<u32>> {
        let components = &self.memo().components;
        let mut march = Vec::with_capacity(self.cops.len());
        let mut idle = self.cops.clone();
        if let Some(rounds) = self.rounds()
            && let Some((squad, vertex)) = self.deployment().squad_at(robber)
        {
            let component = squad.subgame.component;
            for to in squad.best_march(vertex, rounds as u32, pacer)? {
                march.push(components.in_graph(component, to));
            }
            idle.retain(|&cop| components.home(cop).component as usize != component);
        }
        let lowest_step = |&cop: &u32| components.near(cop).next().unwrap_or(cop);
        march.extend(idle.iter().map(lowest_step));
        march.sort_unstable();
        Ok(march)
    }

    /// The robber's first move that lasts longest. If that takes a table that does not fit, any that does.
    fn best_run(&self, pacer: &Pacer) -> Result<u32> {
        if let Some(escape) = self.escape {
            return Ok(escape.to);
        }
        let rounds = self.rounds().expect("a drawn robber has an escape") as u32;
        let Some(one_fewer) = rounds.checked_sub(1) else {
            // There is a cop on every vertex.
            return Ok(0);
        };
        let lasts = |squad: &Squad, robber| Ok(!squad.wins_within(robber, one_fewer, pacer)?);
        let surely_lasts = |squad: &Squad, robber| squad.surely_exceeds(robber, one_fewer, pacer);
        match self.first_run(lasts, pacer) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                self.first_run(surely_lasts, pacer)?.ok_or(error)
            }
            first => Ok(first?.expect("some move keeps the value")),
        }
    }

    /// The robber's first move that `is_good`, where every component that he can go to has a squad.
    fn first_run(
        &self,
        is_good: impl Fn(&Squad, Robber) -> Result<bool>,
        pacer: &Pacer,
    ) -> Result<Option<u32>> {
        let deployment = self.deployment();
        let count = self.breadth() as usize;
        for (done, to) in self.runs().enumerate() {
            pacer.advance(STEPS_PER_MOVE, marches::STAGE, done, count)?;
            if let Some((squad, vertex)) = deployment.squad_at(to)
                && is_good(squad, Robber::Waiting(vertex))?
            {
                return Ok(Some(to));
            }
        }
        Ok(None)
    }

    /// The robber's first move that holds the draw against these cops.
    fn first_escape(&self, cops: &[u32], pacer: &Pacer) -> Result<Option<Escape>> {
        let deployment = Deployment::new(self.memo(), cops);
        for (done, to) in self.runs().enumerate() {
            pacer.advance_growing(STEPS_PER_MOVE, marches::STAGE, done)?;
            if deployment.is_safe(to, pacer)? {
                let from = self.robber;
                return Ok(Some(Escape { from, to }));
            }
        }
        Ok(None)
    }

    /// The value for the robber, once the cops have made this move.
    pub fn value_after_cops(&self, cops: &[u32], pacer: &Pacer) -> Result<Value> {
        // The cops cannot lose, so where they cannot win, all their moves are equal.
        if self.value == Value::DRAW {
            return Ok(Value::DRAW);
        }
        if self.is_caught_by(cops) {
            return Ok(Value::new(Outcome::Loss, 0));
        }
        let time = Deployment::new(self.memo(), cops).time_before_robber(self.robber, pacer)?;
        Ok(value_for_cops(time).before_move(false))
    }

    /// Where the robber may go, ascending.
    pub fn runs(&self) -> Box<dyn Iterator<Item = u32> + 'a> {
        let components = &self.memo().components;
        match self.robber {
            Some(robber) => Box::new(components.near(robber)),
            None => Box::new(0..components.vertex_count() as u32),
        }
    }

    fn is_caught_by(&self, cops: &[u32]) -> bool {
        self.robber
            .is_some_and(|robber| cops.binary_search(&robber).is_ok())
    }

    pub fn deployment(&self) -> Deployment<'a> {
        Deployment::new(self.memo(), &self.cops)
    }

    pub fn memo(&self) -> &'a Memo {
        &self.game.memo
    }
}

/// The value for the cops, to move, if they need so many rounds. The last round ends with their move.
pub fn value_for_cops(rounds: Option<u32>) -> Value {
    match rounds {
        Some(rounds) => Value::new(Outcome::Win, (2 * u64::from(rounds)).saturating_sub(1)),
        None => Value::DRAW,
    }
}
