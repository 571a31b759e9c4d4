//! Strips dominated vertices, which keeps the cop number.
//!
//! A vertex is *dominated* by a neighbour that is near everything that it is near. The cops can chase the robber's
//! image on that neighbour, and catch the robber himself a round after his image. So one cop wins exactly if a single
//! vertex is left (Nowakowski and Winkler; Quilliot).
//!
//! A vertex can only become dominated when a neighbour goes, so only then is it queued again.

use std::collections::VecDeque;

use super::component::Component;
use super::pacer::Pacer;
use crate::error::Result;

const STAGE: &str = "stripping dominated vertices";

/// What is left of a component when no vertex is dominated, with the vertices numbered afresh.
pub fn core(component: &Component, pacer: &Pacer) -> Result<Component> {
    let mut kept = vec![true; component.len()];
    let mut queued = vec![true; component.len()];
    let mut queue: VecDeque<u32> = component.vertices().collect();
    let mut near = Vec::new();
    let mut stripped = 0;
    while let Some(vertex) = queue.pop_front() {
        queued[vertex as usize] = false;
        let all_near = component.near(vertex);
        pacer.advance(all_near.len(), STAGE, stripped, component.len())?;
        near.clear();
        near.extend(all_near.iter().filter(|&&other| kept[other as usize]));

        let on_work = |steps| pacer.advance(steps, STAGE, stripped, component.len());
        if !is_dominated(component, vertex, &near, on_work)? {
            continue;
        }
        kept[vertex as usize] = false;
        stripped += 1;
        for &other in &near {
            if other != vertex && !queued[other as usize] {
                queued[other as usize] = true;
                queue.push_back(other);
            }
        }
    }
    Ok(induced(component, &kept))
}

/// Whether some other vertex among `near`, the kept vertices near `vertex`, is near all of them.
fn is_dominated(
    component: &Component,
    vertex: u32,
    near: &[u32],
    on_work: impl Fn(usize) -> Result<()>,
) -> Result<bool> {
    for &rival in near {
        if rival == vertex {
            continue;
        }
        let is_missed = |&other: &u32| !component.are_near(rival, other);
        let missed = near.iter().position(is_missed);
        on_work(missed.unwrap_or(near.len()))?;
        if missed.is_none() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The subgraph on the `kept` vertices.
fn induced(component: &Component, kept: &[bool]) -> Component {
    let mut numbers = Vec::with_capacity(kept.len());
    let mut count = 0;
    for &is_kept in kept {
        numbers.push(count);
        count += u32::from(is_kept);
    }

    let is_kept = |&vertex: &u32| kept[vertex as usize];
    let mut subgraph = Component::with_capacity(count as usize);
    let mut near = Vec::new();
    for vertex in component.vertices().filter(is_kept) {
        let kept_near = component.near(vertex).iter().copied().filter(is_kept);
        near.clear();
        near.extend(kept_near.map(|other| numbers[other as usize]));
        subgraph.push(&near);
    }
    subgraph
}
