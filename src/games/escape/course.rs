//! Best play from one spot: how it ends, and which moves keep to that.
//!
//! The runner is bound for some *goals*: the nearest safe exits, or the safe vertices that burn last. A move is among the
//! best exactly if a goal is then no farther than the plies that are left. So the distances to the goals serve for as
//! long as he makes best moves, and any other move calls for a new course.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::solve::Spot;
use crate::board::Graph;
use crate::kernels::{Phases, Tiling};
use crate::machine::threads::lock;
use crate::value::{Outcome, Value};

/// A vertex with fewer edges has them looked through each time.
const MIN_HUB_EDGES: usize = 64;

/// How best play ends, and after how many plies. A worse ending compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Burns(u32),
    Never,
    Escapes(Reverse<u32>),
}

impl Ending {
    pub fn escapes_in(plies: u32) -> Self {
        Self::Escapes(Reverse(plies))
    }

    /// The ending of a runner who stays where he is at this `time`, on a vertex that `burns` later or never.
    pub fn of_waiting(time: u64, burns: Option<u64>) -> Self {
        burns.map_or(Self::Never, |burns| Self::Burns((burns - time - 1) as u32))
    }

    /// The same ending, seen from so many plies earlier.
    pub fn delayed(self, more: u32) -> Self {
        match self {
            Self::Burns(plies) => Self::Burns(plies + more),
            Self::Never => Self::Never,
            Self::Escapes(Reverse(plies)) => Self::escapes_in(plies + more),
        }
    }

    pub fn before_move(self) -> Self {
        self.delayed(1)
    }

    /// The same ending after a best move, if there is one.
    fn after_move(self) -> Option<Self> {
        match self {
            Self::Burns(plies) => plies.checked_sub(1).map(Self::Burns),
            Self::Never => None,
            Self::Escapes(Reverse(plies)) => plies.checked_sub(1).map(Self::escapes_in),
        }
    }

    pub fn value(self) -> Value {
        match self {
            Self::Burns(plies) => Value::new(Outcome::Loss, plies.into()),
            Self::Never => Value::DRAW,
            Self::Escapes(Reverse(plies)) => Value::new(Outcome::Win, plies.into()),
        }
    }
}

/// The distances to the goals, of all vertices that best play can reach.
#[derive(Debug)]
pub enum Guide {
    /// Each distance plus 1, or 0.
    Depths(Vec<u32>),
    Phases(Tiling, Phases),
}

/// The first of the best moves from a vertex, at some time. The best moves only get fewer as time passes, so it stays the
/// first for as long as it is one.
#[derive(Clone, Copy, Debug)]
struct Choice {
    to: u32,
    since: u64,
}

#[derive(Clone, Debug)]
pub struct Course {
    pub spot: Spot,
    /// `None` if the spot burns, as only a start can.
    pub ending: Option<Ending>,
    /// There is none without a best move.
    guide: Option<Arc<Guide>>,
    /// From the spot to the nearest goal.
    distance: u64,
    /// For the vertices with many edges, to which a runner who waits for the fire may come again and again.
    choices: Arc<Mutex<HashMap<u32, Choice>>>,
}

impl Course {
    pub fn new(spot: Spot, ending: Option<Ending>, guide: Guide, distance: u64) -> Self {
        Self {
            guide: Some(guide.into()),
            distance,
            ..Self::unguided(spot, ending)
        }
    }

    pub fn unguided(spot: Spot, ending: Option<Ending>) -> Self {
        Self {
            spot,
            ending,
            guide: None,
            distance: 0,
            choices: Arc::default(),
        }
    }

    pub fn bytes(&self) -> u64 {
        match self.guide.as_deref() {
            Some(Guide::Depths(depths)) => size_of_val(&depths[..]) as u64,
            Some(Guide::Phases(_, phases)) => phases.bytes(),
            None => 0,
        }
    }

    pub fn value(&self) -> Value {
        self.ending.unwrap_or(Ending::Burns(0)).value()
    }

    /// Whether there is no legal move.
    pub fn is_over(&self) -> bool {
        self.value().plies() == Some(0)
    }

    /// The course after the first of the best moves. A draw has none.
    pub fn best(&self, graph: &Graph) -> Option<Self> {
        let Spot { vertex, time } = self.spot;
        let row = graph.row(vertex);
        let is_hub = row.len() >= MIN_HUB_EDGES;
        if is_hub
            && let Some(choice) = lock(&self.choices).get(&vertex)
            && choice.since <= time
            && let Some(onward) = self.after(graph, choice.to)
        {
            return Some(onward);
        }
        let targets = row.iter().copied().chain([vertex]);
        let to = targets
            .filter(|&to| self.distance_after(graph, to).is_some())
            .min()?;
        if is_hub {
            lock(&self.choices).insert(vertex, Choice { to, since: time });
        }
        self.after(graph, to)
    }

    /// The course after a step or a stay, if that is among the best moves.
    pub fn after(&self, graph: &Graph, to: u32) -> Option<Self> {
        Some(Self {
            distance: self.distance_after(graph, to)?,
            spot: self.spot.next(to),
            ending: self.ending?.after_move(),
            ..self.clone()
        })
    }

    fn distance_after(&self, graph: &Graph, to: u32) -> Option<u64> {
        let distance = match self.guide.as_deref()? {
            Guide::Depths(depths) => u64::from(depths[to as usize]).checked_sub(1)?,
            Guide::Phases(tiling, phases) => {
                phases.distance_beside(tiling.block(graph.maze()?, to), self.distance)?
            }
        };
        (distance < self.value().plies()?).then_some(distance)
    }
}
