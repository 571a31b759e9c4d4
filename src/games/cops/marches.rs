//! Lists the moves of several cops. A *march* is a placement that they can reach in one move.
//!
//! The cops are added one at a time, and equal placements merged, so the work is bounded by the number of marches and
//! not by the product of the degrees.

use std::collections::BTreeSet;

use super::component::ALLOCATION_BYTES;
use super::order;
use super::pacer::Pacer;
use super::room::Room;
use crate::error::{Result, count};

pub const STAGE: &str = "listing moves";

/// While there are no more ways than this for the cops to move, no bound on their marches is worth working out.
const FEW_WAYS: u64 = 1 << 10;
/// The budget is asked whenever so many more marches are held.
const MARCHES_PER_CHECK: usize = 1 << 6;
/// What adding a march to a set costs, in steps.
const STEPS_PER_MARCH: usize = 64;

/// The marches of the sorted `cops`, in order. `near` gives a vertex and its neighbours.
pub fn list<N: ExactSizeIterator<Item = u32>>(
    cops: &[u32],
    near: impl Fn(u32) -> N,
    room: &Room,
    pacer: &Pacer,
) -> Result<BTreeSet<Vec<u32>>> {
    if at_most(cops, &near) > FEW_WAYS {
        afford(at_least(cops, &near), cops.len(), room)?;
    }
    let mut partial = BTreeSet::from([Vec::new()]);
    let mut joined = Vec::new();
    for (moved, &cop) in cops.iter().enumerate() {
        let mut longer = BTreeSet::new();
        for placement in &partial {
            for to in near(cop) {
                pacer.advance(STEPS_PER_MARCH + moved, STAGE, moved, cops.len())?;
                order::join(placement, to, &mut joined);
                let is_new = longer.insert(joined.clone());
                if is_new && longer.len().is_multiple_of(MARCHES_PER_CHECK) {
                    afford((partial.len() + longer.len()) as u64, cops.len(), room)?;
                }
            }
        }
        partial = longer;
    }
    Ok(partial)
}

/// The memory of so many marches of so many cops, in a set whose nodes may be half empty. It saturates.
pub fn bytes(marches: u64, cops: usize) -> u64 {
    let each = 2 * size_of::<Vec<u32>>() + cops * size_of::<u32>();
    marches.saturating_mul(each as u64 + ALLOCATION_BYTES)
}

/// Refuses to list so many moves, if they do not fit.
pub fn afford(moves: u64, cops: usize, room: &Room) -> Result<()> {
    let job = || format!("listing the moves of {}", count(cops as u64, "cop"));
    room.afford(bytes(moves, cops), job)
}

/// The ways in which the cops can move, if they are told apart. It saturates.
pub fn at_most<N: ExactSizeIterator>(cops: &[u32], near: impl Fn(u32) -> N) -> u64 {
    let mut ways = 1u64;
    for &cop in cops {
        ways = ways.saturating_mul(near(cop).len() as u64);
    }
    ways
}

/// A number of marches that there certainly are, so that astronomically many are refused before any is listed.
fn at_least<N: ExactSizeIterator<Item = u32>>(cops: &[u32], near: impl Fn(u32) -> N) -> u64 {
    // Cops who are spread out: if each stack of them keeps to vertices of its own, all their marches differ.
    let mut taken = foldhash::HashSet::default();
    let mut apart = 1u64;
    for stack in cops.chunk_by(|a, b| a == b) {
        let own = near(stack[0]).filter(|&to| taken.insert(to)).count();
        apart = apart.saturating_mul(order::count(own.max(1), stack.len()));
    }

    // Cops who share their neighbours: a march of k cops comes about in at most k! ways.
    let mut together = 1.0;
    let mut degrees: Vec<usize> = cops.iter().map(|&cop| near(cop).len()).collect();
    degrees.sort_unstable_by(|a, b| b.cmp(a));
    for (k, degree) in (1..).zip(degrees) {
        if degree > k {
            together *= degree as f64 / k as f64;
        }
    }
    apart.max(together as u64)
}
