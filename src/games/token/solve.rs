//! Token's solver.
//!
//! For one token the graph is the game, so the engine's backward pass runs on it directly, without hashing. Nimbers
//! follow by peeling off vertices whose successors all have one, which leaves exactly those that can reach a cycle.
//! Both are O(n + m). Several tokens are the sum of their nimbers if all have one, and otherwise go to the engine.

use bytemuck::Zeroable;

use super::{Rules, Token};
use crate::board::Csr;
use crate::engine::{Cell, mex, settle};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::machine::buffer::zeroed;
use crate::solver::{Monitor, Solver};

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
    graph.afford_search(limits)?;

    let before = graph.predecessors(limits)?;
    let mut cells = unsettled_cells(rules)?;
    settle::<false>(&mut cells, &before, &mut Monitor::new(limits))?;
    let nimbers = if rules.misere {
        zeroed(graph.csr.len())?
    } else {
        peel(&graph.csr, &before)?
    };
    drop(before);

    let mut token = Token {
        rules,
        starts,
        cells,
        nimbers,
        joint: None,
    };
    if token.starts.len() > 1 && token.nimber().is_none() {
        let solver = Solver::within(limits.holding(graph.bytes() + token.bytes()));
        token.joint = Some(solver.solve(rules, [token.starts.clone()])?);
    }
    Ok(token)
}

/// A cell for each vertex, of which only the dead ends are settled.
fn unsettled_cells(rules: Rules) -> Result<Vec<Cell>> {
    let csr = &rules.graph.csr;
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
