//! The values of all moves from one spot, without a search for each.
//!
//! After a stay, or a step that can be taken back, the runner can get anywhere at most 2 plies later than he could
//! before. So best play from there keeps to the positions that are at most that *late*: three on each safe vertex. No
//! move makes him less late, and one that leaves him as late goes a layer outwards. One pass backwards over them thus
//! gives all these moves their values, in O(n + m) time.
//!
//! A step along a one-way arc may do better by a later route. It has a search of its own, unless the pass has found it a
//! value that no such route could beat.

use super::course::Ending;
use super::reach::{Reach, Visit};
use super::solve::{Ground, Spot};
use crate::board::Graph;
use crate::error::{Result, count};
use crate::limits::Limits;
use crate::solver::Monitor;
use crate::value::Value;

/// A step, and the step back.
const MAX_LATENESS: usize = 2;

/// The ending of each position on a vertex, by its lateness, with its plies counted from the spot. `None` if it burns.
type Endings = [Option<Ending>; MAX_LATENESS + 1];

/// Those of the moves to `targets` that are safe, with their values.
pub fn valued_moves(
    ground: &Ground,
    spot: Spot,
    targets: &[u32],
    limits: &Limits,
) -> Result<Vec<(u32, Value)>> {
    let graph = ground.graph;
    let mut reach = Reach::new(ground, limits)?;
    reach.explore(spot)?;
    let visits = reach.visits.len() as u64;
    let bytes = Reach::bytes(graph) + size_of::<Endings>() as u64 * visits;
    limits.afford(bytes, || {
        format!("the moves on {}", count(visits, "vertex"))
    })?;
    let table = tabulate(graph, &reach, spot)?;

    let mut moves = Vec::new();
    for &to in targets {
        if let Some(ending) = ending_at(&table, &reach, to, 1) {
            moves.push((to, ending.value()));
        }
    }
    let best = ending_at(&table, &reach, spot.vertex, 0).expect("the spot is safe");
    let bound = best_if_too_late(best).value();
    let mut monitor = Monitor::new(limits);
    let total = moves.len();
    for (done, (to, value)) in moves.iter_mut().enumerate() {
        let can_return = *to == spot.vertex || graph.row(*to).contains(&spot.vertex);
        let is_exact = can_return || *value >= bound;
        if !is_exact && let Some(ending) = reach.ending(spot.next(*to))? {
            *value = ending.before_move().value();
            monitor.check("valuing moves", done, total, 0)?;
        }
    }
    Ok(moves)
}

/// A bound on how play can end beyond `MAX_LATENESS`, where it can end no better than `best` at all.
fn best_if_too_late(best: Ending) -> Ending {
    match best {
        Ending::Escapes(_) => best.delayed(MAX_LATENESS as u32 + 1),
        Ending::Burns(_) | Ending::Never => best,
    }
}

fn tabulate(graph: &Graph, reach: &Reach, spot: Spot) -> Result<Vec<Endings>> {
    let mut table = vec![Endings::default(); reach.visits.len()];
    for lateness in (0..=MAX_LATENESS).rev() {
        for (place, &Visit { vertex, steps }) in reach.visits.iter().enumerate().rev() {
            reach.report(reach.visits.len() - place)?;
            let steps = steps + lateness as u32;
            let time = spot.time + u64::from(steps);
            if !reach.times.is_safe(Spot { vertex, time }) {
                continue;
            }
            let mut best = Some(reach.ending_on(Visit { vertex, steps }));
            // A stay is never needed: it cannot better going on at once, or waiting for good.
            if !reach.is_exit(vertex) {
                for &to in graph.row(vertex).iter() {
                    best = best.max(ending_at(&table, reach, to, steps + 1));
                }
            }
            table[place][lateness] = best;
        }
    }
    Ok(table)
}

/// The ending of being on a vertex after so many steps, if that is safe and not too late.
fn ending_at(table: &[Endings], reach: &Reach, vertex: u32, steps: u32) -> Option<Ending> {
    let place = reach.place(vertex)?;
    let lateness = steps - reach.visits[place].steps;
    *table[place].get(lateness as usize)?
}
