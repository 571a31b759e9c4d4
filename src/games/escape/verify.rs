//! Rechecks the value with two plain queues, and then walks the best line to see that the rules allow it.

use std::collections::VecDeque;

use super::Escape;
use crate::answer::agree;
use crate::board::Graph;
use crate::error::Result;
use crate::limits::Limits;
use crate::value::{Outcome, Value};

const NEVER: u32 = u32::MAX;
/// Two distances, and a place in a queue that doubles.
const BYTES_PER_VERTEX: u64 = 16;

pub fn verify(escape: &Escape, limits: &Limits) -> Result<()> {
    let graph = escape.ground.graph;
    let bytes = BYTES_PER_VERTEX * u64::from(graph.vertex_count());
    limits.afford(bytes, || "checking the answer".into())?;
    let start = escape.course.spot.vertex;
    let burns = distances(graph, &escape.ground.fires);
    let value = plain_value(&distances(graph, &[start]), &burns, &escape.ground.exits);
    agree(escape.value(), value, || "the value".into())?;

    let mut here = start;
    let mut time = 0;
    for next in escape.line() {
        time += 1;
        let is_a_move = next == here || graph.row(here).contains(&next);
        let is_legal = is_a_move && time < burns[next as usize];
        agree(is_legal, true, || {
            format!("whether ply {time} of the line is legal")
        })?;
        here = next;
    }
    agree(u64::from(time), value.plies().unwrap_or(0), || {
        "the length of the line".into()
    })?;
    let is_out = escape.ground.exits.contains(&here) && time < burns[here as usize];
    agree(is_out, value.outcome() == Outcome::Win, || {
        "whether the line gets out".into()
    })
}

fn plain_value(arrives: &[u32], burns: &[u32], exits: &[u32]) -> Value {
    let is_safe = |&vertex: &usize| arrives[vertex] < burns[vertex];
    let safe_exits = exits.iter().map(|&exit| exit as usize).filter(is_safe);
    if let Some(steps) = safe_exits.map(|exit| arrives[exit]).min() {
        return Value::new(Outcome::Win, steps.into());
    }
    let safe = (0..burns.len()).filter(is_safe);
    match safe.map(|vertex| burns[vertex]).max() {
        Some(NEVER) => Value::DRAW,
        Some(latest) => Value::new(Outcome::Loss, u64::from(latest) - 1),
        None => Value::new(Outcome::Loss, 0),
    }
}

fn distances(graph: &Graph, sources: &[u32]) -> Vec<u32> {
    let mut distances = vec![NEVER; graph.vertex_count() as usize];
    for &source in sources {
        distances[source as usize] = 0;
    }
    let mut queue = VecDeque::from(sources.to_vec());
    while let Some(vertex) = queue.pop_front() {
        for &next in graph.row(vertex).iter() {
            if distances[next as usize] == NEVER {
                distances[next as usize] = distances[vertex as usize] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
