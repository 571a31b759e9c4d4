//! Escape's solver.
//!
//! Call a vertex *safe* if the runner can be on it before it burns. Every shortest path to a safe vertex is safe
//! throughout, for a fire that met him on the way would follow that path and arrive no later. So his own distances and
//! the fire's decide all: he takes the nearest safe exit or, with none, waits on the safe vertex that burns last. That
//! burns never only if his own does not, since a fire there could go wherever he can.
//!
//! A search of the fire and one of the runner give the value, and a third, back from where he is bound, gives the best
//! moves: O(n + m) time. A maze has searches of its own, in `maze`.

use std::sync::OnceLock;

use super::course::{Course, Ending, Guide};
use super::detours::valued_moves;
use super::maze::Chase;
use super::reach::Reach;
use super::steps_of;
use crate::board::{Graph, Maze};
use crate::error::{Result, count};
use crate::kernels::{self, Tiling, Until};
use crate::limits::Limits;
use crate::value::Value;

/// What a search keeps for a vertex: its depth.
const BYTES_PER_DEPTH: u64 = 4;
/// What it takes besides, where it keeps its queue: a place there, and the start of a layer.
const BYTES_PER_QUEUED_VERTEX: u64 = 8;
/// What an arc takes while it is turned round.
const BYTES_PER_REVERSED_ARC: u64 = 8;
/// A move in a list of vertices, and in one with values.
const BYTES_PER_MOVE: u64 = (size_of::<u32>() + size_of::<(u32, Value)>()) as u64;

/// Where the runner is, and after how many plies.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub vertex: u32,
    pub time: u64,
}

impl Spot {
    pub fn start(vertex: u32) -> Self {
        Self { vertex, time: 0 }
    }

    /// Where a move to `vertex` takes him.
    pub fn next(self, vertex: u32) -> Self {
        let time = self.time + 1;
        Self { vertex, time }
    }
}

/// When each vertex catches fire.
#[derive(Clone, Copy)]
pub struct BurnTimes<'a> {
    /// The time plus 1, or 0 for never.
    pub depths: &'a [u32],
}

impl BurnTimes<'_> {
    #[inline(always)]
    pub fn of(self, vertex: u32) -> Option<u64> {
        u64::from(self.depths[vertex as usize]).checked_sub(1)
    }

    #[inline(always)]
    pub fn is_safe(self, spot: Spot) -> bool {
        self.of(spot.vertex).is_none_or(|burns| spot.time < burns)
    }
}

/// A board with its fires and exits.
#[derive(Clone, Debug)]
pub struct Ground<'a> {
    pub graph: &'a Graph,
    /// In board order, each once.
    pub fires: Vec<u32>,
    pub exits: Vec<u32>,
    /// A maze is solved without them.
    burn_depths: OnceLock<Vec<u32>>,
}

/// The steps of a win alone.
pub fn steps(
    graph: &Graph,
    start: u32,
    fires: Vec<u32>,
    exits: Vec<u32>,
    limits: &Limits,
) -> Result<Option<u64>> {
    graph.check(start)?;
    let ground = Ground::new(graph, fires, exits)?;
    let ending = ground.ending(Spot::start(start), limits)?;
    Ok(ending.and_then(|ending| steps_of(ending.value())))
}

impl<'a> Ground<'a> {
    pub fn new(graph: &'a Graph, mut fires: Vec<u32>, mut exits: Vec<u32>) -> Result<Self> {
        for vertices in [&mut fires, &mut exits] {
            vertices.sort_unstable();
            vertices.dedup();
            vertices.last().map_or(Ok(()), |&last| graph.check(last))?;
        }
        Ok(Self {
            graph,
            fires,
            exits,
            burn_depths: OnceLock::new(),
        })
    }

    /// The memory that it holds, with the burn times unless only a scene will want those.
    pub fn bytes(&self) -> u64 {
        let listed = size_of::<u32>() * (self.fires.len() + self.exits.len());
        let times = match self.tiled_maze() {
            Some(_) => 0,
            None => BYTES_PER_DEPTH * u64::from(self.graph.vertex_count()),
        };
        listed as u64 + times
    }

    pub fn is_exit(&self, vertex: u32) -> bool {
        self.exits.binary_search(&vertex).is_ok()
    }

    pub fn burn_times(&self, limits: &Limits) -> Result<BurnTimes<'_>> {
        if self.burn_depths.get().is_none() {
            let depths = self.depths_from(&self.fires, 0, limits)?;
            self.burn_depths.get_or_init(|| depths);
        }
        let depths = self.burn_depths.get().expect("they are found");
        Ok(BurnTimes { depths })
    }

    /// Each vertex's distance from the `sources` plus 1, or 0. So many `others` of its kind may be held beside it.
    pub fn depths_from(&self, sources: &[u32], others: u64, limits: &Limits) -> Result<Vec<u32>> {
        let bytes_each = BYTES_PER_DEPTH * u64::from(self.graph.vertex_count());
        self.afford_search(others * bytes_each, limits)?;
        let symmetric = !self.graph.is_directed();
        kernels::depths_from(&self.graph.links, symmetric, sources, Until::End, limits)
    }

    /// How best play ends from `spot`. `None` if that burns.
    pub fn ending(&self, spot: Spot, limits: &Limits) -> Result<Option<Ending>> {
        match self.tiled_maze() {
            Some(maze) => Ok(Chase::run(self, maze, spot, limits)?.ending),
            None => Reach::new(self, limits)?.ending(spot),
        }
    }

    /// Best play from `spot`.
    pub fn course(&self, spot: Spot, limits: &Limits) -> Result<Course> {
        match self.tiled_maze() {
            Some(maze) => Chase::run(self, maze, spot, limits)?.into_course(limits),
            None => self.course_by_rows(spot, limits),
        }
    }

    /// The safe moves in board order, each with its value.
    pub fn moves(&self, course: &Course, limits: &Limits) -> Result<Vec<(u32, Value)>> {
        if course.is_over() {
            return Ok(Vec::new());
        }
        let spot = course.spot;
        let most = self.graph.row(spot.vertex).len() as u64 + 1;
        limits.afford(BYTES_PER_MOVE * most, || {
            format!("a list of {}", count(most, "move"))
        })?;
        let limits = &limits.holding(BYTES_PER_MOVE * most);
        let mut targets = self.graph.row(spot.vertex).to_vec();
        targets.push(spot.vertex);
        targets.sort_unstable();
        targets.dedup();

        if self.tiled_maze().is_none() {
            return valued_moves(self, spot, &targets, limits);
        }
        let mut moves = Vec::new();
        for to in targets {
            let ending = match course.after(self.graph, to) {
                Some(onward) => onward.ending,
                None => self.ending(spot.next(to), limits)?,
            };
            moves.extend(ending.map(|ending| (to, ending.before_move().value())));
        }
        Ok(moves)
    }

    pub(super) fn course_by_rows(&self, spot: Spot, limits: &Limits) -> Result<Course> {
        let mut reach = Reach::new(self, limits)?;
        let ending = reach.ending(spot)?;
        let unguided = Course::unguided(spot, ending);
        if unguided.value().plies().unwrap_or(0) == 0 {
            return Ok(unguided);
        }
        let goals = reach.into_goals(ending);
        // To escape he must get nearer with each move. To last he may also stray.
        let until = match ending {
            Some(Ending::Escapes(_)) => Until::Reached(spot.vertex),
            _ => Until::End,
        };
        let reversed_arcs = if self.graph.is_directed() {
            self.graph.edge_count()
        } else {
            0
        };
        self.afford_search(BYTES_PER_REVERSED_ARC * reversed_arcs, limits)?;
        let before = self.graph.predecessors(limits)?;
        let depths =
            kernels::depths_from(&before, !self.graph.is_directed(), &goals, until, limits)?;
        let distance = u64::from(depths[spot.vertex as usize]) - 1;
        Ok(Course::new(spot, ending, Guide::Depths(depths), distance))
    }

    fn tiled_maze(&self) -> Option<&'a Maze> {
        self.graph.maze().filter(|maze| Tiling::suits(maze))
    }

    /// Refuses a breadth-first search, with `more` bytes beside it.
    fn afford_search(&self, more: u64, limits: &Limits) -> Result<()> {
        let vertices = u64::from(self.graph.vertex_count());
        let for_queue = match self.graph.maze() {
            Some(maze) => maze.bytes() + BYTES_PER_DEPTH * self.fires.len() as u64,
            None => BYTES_PER_QUEUED_VERTEX * vertices,
        };
        let job = || format!("a search of {}", count(vertices, "vertex"));
        limits.afford(BYTES_PER_DEPTH * vertices + for_queue + more, job)
    }
}
