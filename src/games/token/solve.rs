//! Token's solver.
//!
//! For one token the graph is the game, so the engine's backward pass runs on it directly, without hashing. Nimbers
//! follow by peeling off vertices whose successors all have one, which leaves exactly those that can reach a cycle.
//! Both are O(n + m). Several tokens are the sum of their nimbers if all have one, and otherwise go to the engine.

use bytemuck::Zeroable;

use super::{Rules, Token};
use crate::board::{Csr, Links, Maze};
use crate::engine::{Cell, mex, settle};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::machine::buffer::zeroed;
use crate::solver::{Monitor, Solver};

/// A value and a nimber: all that a vertex of a maze costs.
const BYTES_PER_VERTEX: u64 = (size_of::<Cell>() + size_of::<Nimber>()) as u64;

/// A vertex's nimber, if it has one. All zeros is none.
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Nimber(u32);

impl Nimber {
    pub fn new(nimber: u32) -> Self {
        Self(nimber + 1)
    }

    pub fn get(self) -> Option<u32> {
        self.0.checked_sub(1)
    }

    /// The nimber of a vertex that is known to have one.
    fn known(self) -> u32 {
        self.0 - 1
    }
}

pub fn solve<'a>(rules: Rules<'a>, mut starts: Vec<u32>, limits: &Limits) -> Result<Token<'a>> {
    let graph = rules.graph;
    starts.sort_unstable();
    let Some(&highest) = starts.last() else {
        return Err(Error::input("the game needs at least one token"));
    };
    graph.check(highest)?;
    graph.afford_search(BYTES_PER_VERTEX, limits)?;

    let (cells, nimbers) = match &graph.links {
        Links::Rows(after) if graph.is_directed() => {
            solve_rows(rules, after, &after.reversed(limits)?, limits)?
        }
        Links::Rows(both_ways) => solve_rows(rules, both_ways, both_ways, limits)?,
        Links::Maze(maze) => solve_maze(rules, maze)?,
    };

    let mut token = Token {
        rules,
        starts,
        cells,
        nimbers,
        joint: None,
    };
    if token.starts.len() > 1 && token.nimber().is_none() {
        let solver = Solver::within(limits.holding(graph.bytes() + token.bytes()));
        token.joint = Some(solver.solve_in_memory(rules, [token.starts.clone()])?);
    }
    Ok(token)
}

/// The value and the nimber of a lone token on each vertex, whose successors are `after` and predecessors `before`.
fn solve_rows(
    rules: Rules,
    after: &Csr,
    before: &Csr,
    limits: &Limits,
) -> Result<(Vec<Cell>, Vec<Nimber>)> {
    let mut cells = unsettled_cells(rules, after)?;
    settle::<false>(&mut cells, before, 0, &mut Monitor::new(limits))?;
    let nimbers = if rules.misere {
        zeroed(after.len())?
    } else {
        peel(after, before)?
    };
    Ok((cells, nimbers))
}

/// The same in a maze. Every move there can be taken back, so a token that is not walled in draws.
fn solve_maze(rules: Rules, maze: &Maze) -> Result<(Vec<Cell>, Vec<Nimber>)> {
    let mut cells = zeroed(maze.vertex_count())?;
    let mut nimbers = zeroed(maze.vertex_count())?;
    maze.cells().enumerate().for_each(|(vertex, cell)| {
        let exits = maze.around(cell).map(|next| u32::from(maze.is_open(next)));
        let degree = exits.iter().sum();
        if degree > 0 {
            cells[vertex] = Cell::open(degree, false);
            return;
        }
        cells[vertex] = Cell::settled(rules.stuck(), 0);
        if !rules.misere {
            nimbers[vertex] = Nimber::new(0);
        }
    });
    Ok((cells, nimbers))
}

/// A cell for each vertex, of which only the dead ends are settled.
fn unsettled_cells(rules: Rules, csr: &Csr) -> Result<Vec<Cell>> {
    let mut cells = zeroed(csr.len())?;
    for (vertex, cell) in (0..).zip(&mut cells) {
        *cell = match csr.degree(vertex) as u32 {
            0 => Cell::settled(rules.stuck(), 0),
            degree @ ..=Cell::MAX => Cell::open(degree, false),
            _ => {
                return Err(Error::limit(
                    "a vertex has more than the limit of 2^30 edges",
                ));
            }
        };
    }
    Ok(cells)
}

/// The nimber of each vertex that cannot reach a cycle.
fn peel(after: &Csr, before: &Csr) -> Result<Vec<Nimber>> {
    let mut nimbers = zeroed::<Nimber>(after.len())?;
    // For each vertex: its successors that have no nimber yet.
    let mut waiting = zeroed::<u32>(after.len())?;
    // Every candidate is written to the queue, and kept only if it is ready. That spares a branch.
    let mut queue = zeroed::<u32>(after.len() + 1)?;
    let mut tail = 0;
    for (vertex, waiting) in (0..).zip(&mut waiting) {
        *waiting = after.degree(vertex) as u32;
        queue[tail] = vertex;
        tail += usize::from(*waiting == 0);
    }

    let mut scratch = Vec::new();
    let mut head = 0;
    while head < tail {
        after.look_ahead(&queue[..tail], head);
        before.look_ahead(&queue[..tail], head);
        let vertex = queue[head];
        head += 1;
        let options = after
            .row(vertex)
            .iter()
            .map(|&next| nimbers[next as usize].known());
        nimbers[vertex as usize] = Nimber::new(mex(options, &mut scratch));
        for &earlier in before.row(vertex) {
            waiting[earlier as usize] -= 1;
            queue[tail] = earlier;
            tail += usize::from(waiting[earlier as usize] == 0);
        }
    }
    Ok(nimbers)
}
