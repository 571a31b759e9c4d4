//! What distances alone say of a chase. The bounds spare tables, each of which costs many times the one before it.
//!
//! A robber who stands still, r steps from the nearest cop, lasts r rounds. So a placement that wins within r rounds
//! has a cop within r steps of every vertex: it dominates the r-th power of the component.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::component::Component;
use super::domination::{self, FULL_PATIENCE, Search};
use super::memo::{Memo, Subgame};
use super::pacer::Pacer;
use crate::error::Result;

/// Beyond this, a power takes too long to build, and a table of two cops over 16 GiB.
const MAX_POWER_VERTICES: usize = 1 << 12;
/// A power has up to n² entries, in a vector that may be half empty.
const POWER_BYTES_PER_PAIR: u64 = 2 * size_of::<u32>() as u64;

/// No fewer cops than this win within `rounds`, given that fewer than the subgame's do not. The count stops rising
/// once it is above `max_cops`.
pub fn cops_needed(
    memo: &Memo,
    subgame: Subgame,
    rounds: u32,
    max_cops: usize,
    pacer: &Pacer,
) -> Result<usize> {
    let Some(power) = power(memo, subgame.component, rounds, pacer)? else {
        return Ok(subgame.cops);
    };
    let mut cops = subgame.cops.max(domination::lower_bound(&power, pacer)?);
    while cops <= max_cops {
        match domination::first(&power, cops, patience(memo, subgame.with_cops(cops)), pacer)? {
            Search::Impossible => cops += 1,
            Search::Found(_) | Search::GaveUp => break,
        }
    }
    Ok(cops)
}

/// The first placement with a cop within `rounds` steps of every vertex, if a short search finds it. No earlier one
/// wins within so many rounds.
pub fn first_candidate(
    memo: &Memo,
    subgame: Subgame,
    rounds: u32,
    pacer: &Pacer,
) -> Result<Option<Vec<u32>>> {
    let Some(power) = power(memo, subgame.component, rounds, pacer)? else {
        return Ok(None);
    };
    Ok(domination::first(&power, subgame.cops, patience(memo, subgame), pacer)?.found())
}

/// A search is worth about a step for each byte of the table that it may spare.
fn patience(memo: &Memo, subgame: Subgame) -> usize {
    memo.table_bytes(subgame).min(FULL_PATIENCE as u64) as usize
}

/// The power of a component, unless it is too large.
fn power<'a>(
    memo: &'a Memo,
    component: usize,
    radius: u32,
    pacer: &Pacer,
) -> Result<Option<Cow<'a, Component>>> {
    let component = &memo.components[component];
    if radius == 1 {
        return Ok(Some(Cow::Borrowed(component)));
    }
    if component.len() > MAX_POWER_VERTICES {
        return Ok(None);
    }
    let pairs = (component.len() as u64).pow(2);
    if !memo.room(pacer).fits(pairs * POWER_BYTES_PER_PAIR) {
        return Ok(None);
    }
    Ok(Some(Cow::Owned(component.power(radius, pacer)?)))
}

/// The rounds that a robber lasts if he runs from `start`, by vertices that he leaves before a cop can be there, and
/// then stands still. `distances` are from the nearest cop, and the cops move `head_start` times before he does.
pub fn rounds_by_running(
    component: &Component,
    distances: &[u32],
    start: u32,
    head_start: u32,
) -> u32 {
    let mut is_seen = vec![false; component.len()];
    is_seen[start as usize] = true;
    // Each vertex comes with how often the cops have moved by the time that he can leave it.
    let mut queue = VecDeque::from([(start, head_start)]);
    let mut rounds = 0;
    while let Some((vertex, moves)) = queue.pop_front() {
        let distance = distances[vertex as usize];
        rounds = rounds.max(distance);
        if distance <= moves {
            continue;
        }
        for &next in component.near(vertex) {
            if !is_seen[next as usize] {
                is_seen[next as usize] = true;
                queue.push_back((next, moves + 1));
            }
        }
    }
    rounds
}
