//! The safe vertices from one spot, by breadth-first search. A search costs as much as it reaches, so many small ones
//! can share a `Reach`.

use super::course::Ending;
use super::solve::{BurnTimes, Ground, Spot};
use crate::board::Graph;
use crate::error::{Result, count};
use crate::limits::{Limits, Progress};
use crate::machine::bits::{self, WORD_BITS};
use crate::machine::buffer::{reserve, zeroed};

/// A vertex's place and its visit, and its entry among the goals.
const BYTES_PER_VERTEX: u64 = (2 * size_of::<u32>() + size_of::<Visit>()) as u64;
/// The vertices that are scanned between reports of progress: a tenth of a second's work, or so.
const REPORT_INTERVAL: usize = if cfg!(test) { 1 << 8 } else { 1 << 20 };

/// A safe vertex, and the fewest steps to it.
#[derive(Clone, Copy)]
pub struct Visit {
    pub vertex: u32,
    pub steps: u32,
}

pub struct Reach<'a> {
    graph: &'a Graph,
    pub times: BurnTimes<'a>,
    exits: Vec<u64>,
    /// When the last search began.
    time: u64,
    /// What it has reached, the nearest first.
    pub visits: Vec<Visit>,
    /// For each vertex, its place among the visits plus 1, or 0.
    places: Vec<u32>,
    limits: &'a Limits,
}

impl<'a> Reach<'a> {
    pub fn new(ground: &'a Ground, limits: &'a Limits) -> Result<Self> {
        let times = ground.burn_times(limits)?;
        let vertices = ground.graph.links.len();
        let job = || format!("a search of {}", count(vertices as u64, "vertex"));
        limits.afford(Self::bytes(ground.graph), job)?;

        let mut exits = zeroed(vertices.div_ceil(WORD_BITS))?;
        for &exit in &ground.exits {
            bits::insert(&mut exits, exit as usize);
        }
        let mut visits = Vec::new();
        reserve(&mut visits, vertices)?;
        Ok(Self {
            graph: ground.graph,
            times,
            exits,
            time: 0,
            visits,
            places: zeroed(vertices)?,
            limits,
        })
    }

    /// The most memory that it holds.
    pub fn bytes(graph: &Graph) -> u64 {
        BYTES_PER_VERTEX * u64::from(graph.vertex_count())
    }

    pub fn is_exit(&self, vertex: u32) -> bool {
        bits::contains(&self.exits, vertex as usize)
    }

    /// A vertex's place among the visits, if it is reached.
    pub fn place(&self, vertex: u32) -> Option<usize> {
        (self.places[vertex as usize] as usize).checked_sub(1)
    }

    /// How best play ends from `spot`, unless that burns. The search stops with the layer of the first exit.
    pub fn ending(&mut self, spot: Spot) -> Result<Option<Ending>> {
        self.search(spot, true)?;
        Ok(self.visits.iter().map(|&visit| self.ending_on(visit)).max())
    }

    /// Reaches all safe vertices that are not beyond an exit.
    pub fn explore(&mut self, spot: Spot) -> Result<()> {
        self.search(spot, false)
    }

    /// The vertices on which the last search has this `ending`.
    pub fn into_goals(self, ending: Option<Ending>) -> Vec<u32> {
        let visits = self.visits.iter();
        let goals = visits.filter(|&&visit| Some(self.ending_on(visit)) == ending);
        goals.map(|visit| visit.vertex).collect()
    }

    /// The ending of a runner who gets to a vertex in so many steps, and goes no further.
    pub fn ending_on(&self, Visit { vertex, steps }: Visit) -> Ending {
        if self.is_exit(vertex) {
            return Ending::escapes_in(steps);
        }
        Ending::of_waiting(self.time, self.times.of(vertex))
    }

    fn search(&mut self, spot: Spot, stops_at_an_exit: bool) -> Result<()> {
        for visit in self.visits.drain(..) {
            self.places[visit.vertex as usize] = 0;
        }
        self.time = spot.time;
        let graph = self.graph;
        let mut nearest_exit = self.visit(spot.vertex, 0);
        let mut next = 0;
        while let Some(&Visit { vertex, steps }) = self.visits.get(next) {
            next += 1;
            self.report(next)?;
            if stops_at_an_exit && nearest_exit == Some(steps) {
                break;
            }
            if !self.is_exit(vertex) {
                for &to in graph.row(vertex).iter() {
                    nearest_exit = nearest_exit.or(self.visit(to, steps + 1));
                }
            }
        }
        Ok(())
    }

    /// Tells now and then how many visits a pass has `done`, and fails if the run is cancelled.
    #[inline(always)]
    pub fn report(&self, done: usize) -> Result<()> {
        if !done.is_multiple_of(REPORT_INTERVAL) {
            return Ok(());
        }
        let total = self.visits.len() as u64;
        self.limits.report(&Progress::growing(
            "searching the graph",
            done as u64,
            total,
        ))
    }

    /// Adds a vertex that is new and safe. It gives the steps back if that is an exit.
    #[inline(always)]
    fn visit(&mut self, vertex: u32, steps: u32) -> Option<u32> {
        let time = self.time + u64::from(steps);
        if self.place(vertex).is_some() || !self.times.is_safe(Spot { vertex, time }) {
            return None;
        }
        self.visits.push(Visit { vertex, steps });
        self.places[vertex as usize] = self.visits.len() as u32;
        self.is_exit(vertex).then_some(steps)
    }
}
