//! An escape in progress: its moves and its words.

use std::sync::{Arc, OnceLock};

use super::course::{Course, Ending};
use super::scene::Arrivals;
use super::{Escape, judge, steps_of};
use crate::answer::notation::check_edge;
use crate::answer::{Depict, Fact, Move, Play, Tell, Typed, ValuedMoves, name, noun, vertex_moves};
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::value::Value;

/// The moves of a position are valued unasked if that searches so many vertices and edges at most: a few hundredths of a
/// second's work.
const MAX_SEARCH_UNASKED: u64 = 1 << 19;

#[derive(Clone)]
pub struct Fugitive<'a, 'g> {
    pub(super) escape: &'a Escape<'g>,
    pub(super) course: Course,
    /// Found for the first scene that asks.
    pub(super) arrivals: OnceLock<Arc<Arrivals>>,
}

impl<'a, 'g> Fugitive<'a, 'g> {
    pub fn new(escape: &'a Escape<'g>) -> Self {
        let course = escape.course.clone();
        let arrivals = OnceLock::new();
        Self {
            escape,
            course,
            arrivals,
        }
    }

    fn name(&self, vertex: u32) -> String {
        name(self.escape.ground.graph, vertex)
    }

    /// The limits for a search beside the present course.
    fn begin(&self) -> Limits {
        let is_first_course = self.course.spot.time == 0;
        let held = if is_first_course {
            0
        } else {
            self.course.bytes()
        };
        self.escape.limits.renewed().holding(held)
    }
}

impl Play for Fugitive<'_, '_> {
    fn value(&self) -> Value {
        self.course.value()
    }

    fn turn(&self) -> usize {
        0
    }

    fn moves(&self, limits: &Limits) -> Result<ValuedMoves<'_>> {
        let moves = self.escape.ground.moves(&self.course, limits)?;
        Ok(vertex_moves(moves.into_iter()))
    }

    fn is_broad(&self) -> bool {
        self.search_size() > MAX_SEARCH_UNASKED
    }

    fn best(&mut self) -> Result<Option<Move>> {
        let onward = self.course.best(self.escape.ground.graph);
        Ok(onward.map(|course| Move::Vertex(course.spot.vertex)))
    }

    fn read(&self, typed: &Typed) -> Result<Move> {
        let ground = &self.escape.ground;
        let spot = self.course.spot;
        match self.course.ending {
            None => return Err(Error::input("the runner is in the fire")),
            Some(_) if ground.is_exit(spot.vertex) => {
                return Err(Error::input("the runner is out"));
            }
            Some(_) => {}
        }
        let to = typed.vertices(ground.graph, 1, "where to go, or where he is")?[0];
        if to != spot.vertex {
            check_edge(ground.graph, spot.vertex, to)?;
        }
        let is_best = self.course.after(ground.graph, to).is_some();
        if !is_best && ground.ending(spot.next(to), &self.begin())?.is_none() {
            let cause = format!("{} is on fire at time {}", self.name(to), spot.time + 1);
            return Err(Error::input(cause));
        }
        Ok(Move::Vertex(to))
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        let ground = &self.escape.ground;
        let to = choice.vertices()[0];
        let onward = self.course.after(ground.graph, to);
        if onward.is_none() || self.is_on_a_small_board() {
            self.arrivals.take();
        }
        self.course = match onward {
            Some(onward) => onward,
            None => ground.course(self.course.spot.next(to), &self.begin())?,
        };
        Ok(())
    }
}

impl Tell for Fugitive<'_, '_> {
    fn players(&self) -> &'static [&'static str] {
        &["the runner"]
    }

    fn rules(&self) -> String {
        let noun = noun(self.escape.ground.graph);
        format!(
            "In each ply the runner steps to a neighbouring {noun} or stays, and the fire spreads to every neighbour. \
             He must never be on a {noun} that burns, even as he arrives. He wins on an exit."
        )
    }

    fn sentence(&self) -> String {
        let here = self.name(self.course.spot.vertex);
        let plies = self.value().plies().unwrap_or(0);
        match self.course.ending {
            None => format!("The runner loses: {here} burns from the start."),
            Some(Ending::Escapes(_)) if plies == 0 => {
                format!("The runner escapes: he is on the exit {here}.")
            }
            Some(Ending::Escapes(_)) => format!(
                "The runner escapes in {} from {here}: no nearer exit can be reached before the fire.",
                count(plies, "step")
            ),
            Some(Ending::Never) => {
                format!("A draw: the runner can reach no exit, but {here} never burns.")
            }
            Some(Ending::Burns(0)) => format!("The runner loses: on {here} he has no safe move."),
            Some(Ending::Burns(_)) => format!(
                "The runner loses in {} from {here}: he can reach no exit before the fire, and can last no longer.",
                count(plies, "ply")
            ),
        }
    }

    fn reason(&self) -> String {
        let noun = noun(self.escape.ground.graph);
        let rule = format!(
            "It is time {}, and each ply adds 1. \
             He can reach a {noun} exactly if he can be there before the time at which it burns.",
            self.course.spot.time
        );
        let end = self.course.spot.time + self.value().plies().unwrap_or(0);
        match self.course.ending {
            None => "He is in the fire before he can move.".into(),
            Some(Ending::Escapes(_)) => {
                format!("{rule} He is on the nearest such exit at time {end}.")
            }
            Some(Ending::Never) => {
                format!("{rule} No exit is among those, but he may stay where he is for ever.")
            }
            Some(Ending::Burns(_)) => {
                format!(
                    "{rule} No exit is among those, and the last {noun} that he can reach burns at time {}.",
                    end + 1
                )
            }
        }
    }

    fn judges_answer(&self) -> Option<String> {
        let spot = self.course.spot;
        let is_a_case =
            spot.time == 0 && judge::poses(&self.escape.ground, spot.vertex, &self.begin());
        is_a_case.then(|| judge::explained(steps_of(self.value())))
    }

    fn tell(&self, choice: &Move) -> String {
        let to = choice.vertices()[0];
        let verb = if to == self.course.spot.vertex {
            "stays on"
        } else {
            "steps to"
        };
        format!("The runner {verb} {}.", self.name(to))
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::new("steps", steps_of(self.value()))]
    }

    fn praise(&self, is_best: bool) -> &'static str {
        if is_best {
            "You escape by a shortest route"
        } else {
            "You escape, but a route was shorter"
        }
    }
}
