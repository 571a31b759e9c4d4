//! Dominating sets: placements with a cop near every vertex. They win in one round, and need no table.
//!
//! Finding the smallest is NP-hard. So there is a backtracking search that may give up, a greedy method that may use
//! too many cops, and a bound that may count too few.

use super::component::Component;
use super::order;
use super::pacer::Pacer;
use crate::error::Result;

const STAGE: &str = "looking for a dominating set";

/// The steps of a search that may spare a table: a few tenths of a second.
pub const FULL_PATIENCE: usize = 1 << 27;

/// How a search has ended.
pub enum Search {
    Found(Vec<u32>),
    Impossible,
    GaveUp,
}

impl Search {
    pub fn found(self) -> Option<Vec<u32>> {
        match self {
            Self::Found(placement) => Some(placement),
            Self::Impossible | Self::GaveUp => None,
        }
    }
}

/// Looks for the first dominating placement of so many cops, for at most `patience` steps.
pub fn first(component: &Component, cops: usize, patience: usize, pacer: &Pacer) -> Result<Search> {
    let widest = widest_neighbourhood(component);
    // Cops beyond one for each vertex would only repeat vertex 0.
    let depth = cops.min(component.len());
    let mut guards = Guards::new(component);
    let mut chosen = Vec::new();
    let mut candidate = 0;
    let mut steps = 0;
    while steps < patience {
        let Some(open) = guards.first_open() else {
            chosen.resize(depth, candidate);
            return Ok(Search::Found(order::padded(&chosen, cops)));
        };
        let mut work = open as usize + 1;
        if component.vertices().contains(&candidate) {
            work += component.near(candidate).len() - 1;
        }
        pacer.advance(work, STAGE, steps, patience)?;
        steps += work;

        let has_cops_enough = guards.open <= (depth - chosen.len()) * widest;
        // The cops are placed in order, so the open vertex must be near one that is still to come.
        if has_cops_enough && component.near(open).last() >= Some(&candidate) {
            chosen.push(candidate);
            guards.add(candidate);
        } else if let Some(last) = chosen.pop() {
            guards.remove(last);
            candidate = last + 1;
        } else {
            return Ok(Search::Impossible);
        }
    }
    Ok(Search::GaveUp)
}

/// How many cops are near each vertex. A vertex without any is *open*.
struct Guards<'a> {
    component: &'a Component,
    counts: Vec<u32>,
    open: usize,
}

impl<'a> Guards<'a> {
    fn new(component: &'a Component) -> Self {
        Self {
            component,
            counts: vec![0; component.len()],
            open: component.len(),
        }
    }

    #[inline]
    fn first_open(&self) -> Option<u32> {
        let vertex = self.counts.iter().position(|&count| count == 0)?;
        Some(vertex as u32)
    }

    #[inline]
    fn add(&mut self, cop: u32) {
        for &vertex in self.component.near(cop) {
            self.open -= usize::from(self.counts[vertex as usize] == 0);
            self.counts[vertex as usize] += 1;
        }
    }

    #[inline]
    fn remove(&mut self, cop: u32) {
        for &vertex in self.component.near(cop) {
            self.counts[vertex as usize] -= 1;
            self.open += usize::from(self.counts[vertex as usize] == 0);
        }
    }
}

/// Some dominating placement: each vertex that is still open gets the cop near it who guards the most open ones.
pub fn greedy(component: &Component, pacer: &Pacer) -> Result<Vec<u32>> {
    let mut is_open = vec![true; component.len()];
    let mut gains: Vec<usize> = component.neighbourhoods().map(<[u32]>::len).collect();
    let mut chosen = Vec::new();
    for vertex in component.vertices() {
        if !is_open[vertex as usize] {
            continue;
        }
        let near = component.near(vertex).iter().copied();
        let cop = near
            .max_by_key(|&cop| gains[cop as usize])
            .unwrap_or(vertex);
        chosen.push(cop);
        for &guarded in component.near(cop) {
            if !is_open[guarded as usize] {
                continue;
            }
            is_open[guarded as usize] = false;
            let rivals = component.near(guarded);
            pacer.advance(rivals.len(), STAGE, vertex as usize, component.len())?;
            for &rival in rivals {
                gains[rival as usize] -= 1;
            }
        }
    }
    chosen.sort_unstable();
    Ok(chosen)
}

/// No fewer cops than this dominate the component.
///
/// None guards more than the widest neighbourhood, and vertices whose neighbourhoods are disjoint need a cop each.
pub fn lower_bound(component: &Component, pacer: &Pacer) -> Result<usize> {
    let mut narrowest_first: Vec<&[u32]> = component.neighbourhoods().collect();
    narrowest_first.sort_by_key(|near| near.len());
    let mut is_taken = vec![false; component.len()];
    let mut disjoint = 0;
    for (done, near) in narrowest_first.into_iter().enumerate() {
        pacer.advance(near.len(), STAGE, done, component.len())?;
        if near.iter().any(|&vertex| is_taken[vertex as usize]) {
            continue;
        }
        disjoint += 1;
        for &vertex in near {
            is_taken[vertex as usize] = true;
        }
    }
    let by_width = component.len().div_ceil(widest_neighbourhood(component));
    Ok(by_width.max(disjoint))
}

fn widest_neighbourhood(component: &Component) -> usize {
    component
        .neighbourhoods()
        .map(<[u32]>::len)
        .max()
        .unwrap_or(1)
}
