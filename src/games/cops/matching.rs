//! Tells which cop goes where in a move, which names only the vertices that they end on.
//!
//! It is a bipartite matching of cops to targets, grown one cop at a time by breadth-first augmenting paths.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use super::component::Components;
use crate::answer::Step;

/// A cop who looks for a target, and the target that he would give up for it.
#[derive(Clone, Copy)]
struct Seeker {
    cop: usize,
    held: Option<usize>,
}

/// For each of the sorted `targets`, the step of a cop of its own who stays or goes there; or `None` if the cops
/// cannot get there in one move.
pub fn steps(components: &Components, cops: &[u32], targets: &[u32]) -> Option<Vec<Step>> {
    let mut takers = vec![None; targets.len()];
    for newcomer in 0..cops.len() {
        if !augment(components, cops, targets, newcomer, &mut takers) {
            return None;
        }
    }
    let step = |(taker, &to): (Option<usize>, &u32)| Some(Step::new(cops[taker?], to));
    takers.into_iter().zip(targets).map(step).collect()
}

/// Finds a target for one more cop, if need be by moving others on. `takers` has the cop of each target.
fn augment(
    components: &Components,
    cops: &[u32],
    targets: &[u32],
    newcomer: usize,
    takers: &mut [Option<usize>],
) -> bool {
    let mut wanted_by = foldhash::HashMap::default();
    let mut queue = VecDeque::from([Seeker {
        cop: newcomer,
        held: None,
    }]);
    while let Some(seeker) = queue.pop_front() {
        for target in within_reach(components, cops[seeker.cop], targets) {
            let Entry::Vacant(entry) = wanted_by.entry(target) else {
                continue;
            };
            entry.insert(seeker);
            if let Some(cop) = takers[target] {
                let held = Some(target);
                queue.push_back(Seeker { cop, held });
                continue;
            }
            // Each cop on the path takes the target that he wants, and frees his own for the one before him.
            let mut free = Some(target);
            while let Some(target) = free {
                let seeker = wanted_by[&target];
                takers[target] = Some(seeker.cop);
                free = seeker.held;
            }
            return true;
        }
    }
    false
}

/// The indices of the targets that are near a cop, ascending. It goes through the shorter of the two lists.
fn within_reach(components: &Components, cop: u32, targets: &[u32]) -> Vec<usize> {
    let near = components.near(cop);
    if targets.len() < near.len() {
        let is_near = |&target: &usize| components.are_near(cop, targets[target]);
        return (0..targets.len()).filter(is_near).collect();
    }
    let mut indices = Vec::new();
    for to in near {
        let start = targets.partition_point(|&target| target < to);
        let end = targets.partition_point(|&target| target <= to);
        indices.extend(start..end);
    }
    indices
}
