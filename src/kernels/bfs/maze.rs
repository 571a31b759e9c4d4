//! Breadth-first search in a maze, on cells and without a list of edges.
//!
//! The queue holds cells, and a copy of the maze's bits holds those that are open and not yet found. So one test tells
//! both whether a cell is a wall and whether it is seen. A layer costs a few instructions, which matters in a
//! corridor, where each cell is one. O(n) time.
//!
//! Memory: 4 bytes a vertex and a bit a cell; and either the widest layers, or 4 more bytes a vertex for their order.

use std::ops::Range;

use super::{REPORT_INTERVAL, Until, report};
use crate::board::{Maze, SIDES};
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::bits;
use crate::machine::buffer::{reserve, zeroed};
use crate::machine::simd::tuned;

/// A queue that keeps no order has room for at least so many cells, so that it seldom slides.
const MIN_QUEUE: usize = if cfg!(test) { 8 } else { 1 << 14 };

/// The open cells that can be reached from a source.
pub(crate) struct Wave {
    /// For each vertex, its distance plus 1; 0 if it was not reached.
    pub depths: Vec<u32>,
    /// The cells, layer by layer. Those from `fringe` on are the last layer of a search that stopped early.
    pub order: Vec<u32>,
    pub fringe: usize,
}

impl Wave {
    /// Searches from the vertex `source`. A long search reports its progress, and can be cancelled.
    pub fn search(maze: &Maze, source: u32, until: Until, limits: &Limits) -> Result<Self> {
        let whole_queue = maze.vertex_count();
        Search::new(maze, whole_queue, limits)?.run(&[source], until)
    }

    /// The depths alone, from any number of `sources`, for which the queue keeps only its last layers.
    pub fn depths(maze: &Maze, sources: &[u32], until: Until, limits: &Limits) -> Result<Vec<u32>> {
        let short_queue = MIN_QUEUE.max(sources.len()).min(maze.vertex_count());
        let wave = Search::new(maze, short_queue, limits)?.run(sources, until)?;
        Ok(wave.depths)
    }

    /// Whether no layer lies beyond these.
    pub fn is_complete(&self) -> bool {
        self.fringe == self.order.len()
    }
}

struct Search<'a> {
    maze: &'a Maze,
    /// The open cells that are not found yet.
    unseen: Vec<u64>,
    depths: Vec<u32>,
    /// With a place for each vertex it never has to make room, and so keeps them all.
    queue: Vec<u32>,
    limits: &'a Limits,
}

impl<'a> Search<'a> {
    fn new(maze: &'a Maze, queue_len: usize, limits: &'a Limits) -> Result<Self> {
        let mut unseen = zeroed(maze.open().len())?;
        unseen.copy_from_slice(maze.open());
        Ok(Self {
            maze,
            unseen,
            depths: zeroed(maze.vertex_count())?,
            queue: zeroed(queue_len)?,
            limits,
        })
    }

    fn run(mut self, sources: &[u32], until: Until) -> Result<Wave> {
        let mut width = 0;
        for &source in sources {
            let cell = self.maze.cell_of(source);
            if bits::contains(&self.unseen, cell as usize) {
                bits::remove(&mut self.unseen, cell as usize);
                self.queue[width] = cell;
                width += 1;
            }
        }
        let fringe = tuned(
            #[inline(always)]
            || self.spread(0..width, until),
        )?;
        self.queue.truncate(fringe.end);
        Ok(Wave {
            depths: self.depths,
            order: self.queue,
            fringe: fringe.start,
        })
    }

    /// Finds layer after layer, and returns the place in the queue of the one that it stops at.
    #[inline(always)]
    fn spread(&mut self, mut frontier: Range<usize>, until: Until) -> Result<Range<usize>> {
        let vertices = self.depths.len();
        let mut depth = 0;
        // Each cell counts as if all its sides were open.
        let mut explored = 0usize;
        let mut next_report = REPORT_INTERVAL;
        while !frontier.is_empty() {
            let arcs = SIDES * frontier.len();
            if self.queue.len() < vertices.min(frontier.end + arcs) {
                frontier = self.make_room(frontier)?;
            }
            depth += 1;
            let end = self.step(frontier.clone(), depth);
            explored = explored.saturating_add(arcs);
            if until.is_met(|vertex| self.depths[vertex], explored) {
                break;
            }
            if explored >= next_report {
                report(explored / SIDES, vertices, self.limits)?;
                next_report = explored.saturating_add(REPORT_INTERVAL);
            }
            frontier = frontier.end..end;
        }
        Ok(frontier)
    }

    /// Writes the frontier's depth, appends the unseen cells around it, and returns the queue's new end.
    #[inline(always)]
    fn step(&mut self, frontier: Range<usize>, depth: u32) -> usize {
        let queue = &mut self.queue[..];
        let unseen = &mut self.unseen[..];
        let mut end = frontier.end;
        for index in frontier {
            let cell = queue[index];
            self.depths[self.maze.vertex_of(cell) as usize] = depth;
            for next in self.maze.around(cell) {
                // A branch is as quick as none in a wide layer, and twice as quick in a corridor, where it is foreseen.
                if bits::contains(unseen, next as usize) {
                    bits::remove(unseen, next as usize);
                    queue[end] = next;
                    end += 1;
                }
            }
        }
        end
    }

    /// Slides the frontier to the front of the queue, with room behind it for several more layers.
    #[cold]
    fn make_room(&mut self, frontier: Range<usize>) -> Result<Range<usize>> {
        let width = frontier.len();
        self.queue.copy_within(frontier, 0);
        let wanted = (2 * SIDES * width).min(self.depths.len());
        if let Some(more) = wanted.checked_sub(self.queue.len()) {
            let held = size_of_val(&self.depths[..]) + size_of_val(&self.unseen[..]);
            let limits = self.limits.holding(self.maze.bytes() + held as u64);
            let job = || format!("searching a maze in {width} places at once");
            limits.afford((wanted * size_of::<u32>()) as u64, job)?;
            reserve(&mut self.queue, more)?;
            self.queue.resize(wanted, 0);
        }
        Ok(0..width)
    }
}
