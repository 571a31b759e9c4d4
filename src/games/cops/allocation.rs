//! Shares a number of cops among the components, so that the slowest chase is as short as can be.
//!
//! Each component first gets the fewest cops that win there. Then the slowest ones get more, a round at a time, for as
//! long as there are enough to hasten them all. A table costs many times the one with a cop fewer, so none is solved
//! that a cheaper argument makes needless: one round is a matter of dominating sets, distances say how many cops a
//! quicker chase needs at least, and the cheapest table is always tried first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::component::Component;
use super::domination::{self, FULL_PATIENCE, Search};
use super::memo::{Memo, Subgame, fewest_cops, if_affordable};
use super::pacer::Pacer;
use super::reach;
use crate::error::Result;

/// The steps of a search that can only make a best placement into the first best one: some 10 ms.
const BRIEF_PATIENCE: usize = FULL_PATIENCE / 32;

/// The capture time, and the cops that each component needs for it. Any others are *spare*.
pub struct Allocation {
    pub rounds: u32,
    pub counts: Vec<usize>,
}

impl Allocation {
    pub fn total(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The allocation of the fewest cops that win, unless those are more than `max_cops`.
    pub fn fewest(memo: &Memo, max_cops: usize, pacer: &Pacer) -> Result<Option<Self>> {
        let wins = |subgame| Ok(memo.rounds(subgame, pacer)?.is_some());
        match fewest_cops(memo.components.len(), max_cops, wins)? {
            Some(counts) => Self::timed(memo, counts, pacer),
            None => Ok(None),
        }
    }

    /// The best allocation of so many cops, unless they are too few.
    pub fn best(memo: &Memo, cops: usize, pacer: &Pacer) -> Result<Option<Self>> {
        let components = &memo.components;
        if cops < components.len() {
            return Ok(None);
        }
        if cops >= components.vertex_count() {
            let counts = components.iter().map(Component::len).collect();
            return Ok(Some(Self { rounds: 0, counts }));
        }
        if components.len() == 1 {
            return Self::timed(memo, vec![cops], pacer);
        }
        if let Some(counts) = dominating_counts(memo, cops, pacer)? {
            return Ok(Some(Self { rounds: 1, counts }));
        }

        let Some(mut best) = Self::fewest(memo, cops, pacer)? else {
            return Ok(None);
        };
        // Only a cop on every vertex does better than one round.
        while best.rounds > 1
            && let Some(quicker) = best.hastened(memo, cops, pacer)?
        {
            best = quicker;
        }
        Ok(Some(best))
    }

    /// These counts with their capture time, unless the robber escapes in some component.
    fn timed(memo: &Memo, counts: Vec<usize>, pacer: &Pacer) -> Result<Option<Self>> {
        let mut rounds = 0;
        for subgame in subgames(&counts) {
            pacer.advance(
                subgame.cops,
                "sharing the cops",
                subgame.component,
                counts.len(),
            )?;
            let Some(own) = memo.rounds(subgame, pacer)? else {
                return Ok(None);
            };
            rounds = rounds.max(own);
        }
        Ok(Some(Self { rounds, counts }))
    }

    /// The allocation of the fewest cops that save a round, unless those are more than `max_cops`.
    fn hastened(&self, memo: &Memo, max_cops: usize, pacer: &Pacer) -> Result<Option<Self>> {
        let target = self.rounds - 1;
        let is_too_slow = |subgame| -> Result<bool> {
            Ok(memo
                .rounds(subgame, pacer)?
                .is_none_or(|rounds| rounds > target))
        };
        let mut shares = Shares::new(self.counts.clone(), max_cops);
        let mut slowest = Vec::new();
        for subgame in subgames(&self.counts) {
            if is_too_slow(subgame)? {
                slowest.push(subgame.with_cops(subgame.cops + 1));
            }
        }
        if !slowest.iter().all(|&subgame| shares.raise(subgame)) {
            return Ok(None);
        }

        let mut cheapest_first = BinaryHeap::new();
        for mut subgame in slowest {
            let max_cops = shares.max_for(subgame.component);
            subgame.cops = reach::cops_needed(memo, subgame, target, max_cops, pacer)?;
            if !shares.raise(subgame) {
                return Ok(None);
            }
            cheapest_first.push(Reverse((memo.table_bytes(subgame), subgame)));
        }
        while let Some(Reverse((_, mut subgame))) = cheapest_first.pop() {
            if is_too_slow(subgame)? {
                subgame.cops += 1;
                if !shares.raise(subgame) {
                    return Ok(None);
                }
                cheapest_first.push(Reverse((memo.table_bytes(subgame), subgame)));
            }
        }
        Self::timed(memo, shares.counts, pacer)
    }
}

/// Each component with its count of cops.
pub fn subgames(counts: &[usize]) -> impl Iterator<Item = Subgame> {
    let subgame = |(component, &cops)| Subgame { component, cops };
    counts.iter().enumerate().map(subgame)
}

/// The cops that each component is known to need, and how many that leaves.
struct Shares {
    counts: Vec<usize>,
    spare: usize,
}

impl Shares {
    fn new(counts: Vec<usize>, cops: usize) -> Self {
        let spare = cops - counts.iter().sum::<usize>();
        Self { counts, spare }
    }

    fn max_for(&self, component: usize) -> usize {
        self.counts[component] + self.spare
    }

    /// Gives a component the cops of this subgame, and tells whether there are so many.
    fn raise(&mut self, subgame: Subgame) -> bool {
        let Some(spare) = self.max_for(subgame.component).checked_sub(subgame.cops) else {
            return false;
        };
        self.counts[subgame.component] = subgame.cops;
        self.spare = spare;
        true
    }
}

/// The cops that dominate each component, if they are found to be at most `cops` in all.
fn dominating_counts(memo: &Memo, cops: usize, pacer: &Pacer) -> Result<Option<Vec<usize>>> {
    let mut shares = Shares::new(vec![1; memo.components.len()], cops);
    let mut greedy_total = 0;
    for (component, graph) in memo.components.iter().enumerate() {
        let cops = domination::lower_bound(graph, pacer)?;
        if !shares.raise(Subgame { component, cops }) {
            return Ok(None);
        }
        greedy_total += domination::greedy(graph, pacer)?.len();
    }

    let is_certain = greedy_total <= cops;
    for component in 0..memo.components.len() {
        let cops = shares.counts[component];
        let least = Subgame { component, cops };
        let found = dominate(memo, least, shares.max_for(component), is_certain, pacer)?;
        if !found.is_some_and(|subgame| shares.raise(subgame)) {
            return Ok(None);
        }
    }
    Ok(Some(shares.counts))
}

/// The fewest cops, from `least` up to `max_cops`, that dominate a component; or the greedy number, where that is too
/// hard to tell. `is_certain` says that the greedy number will do.
fn dominate(
    memo: &Memo,
    least: Subgame,
    max_cops: usize,
    is_certain: bool,
    pacer: &Pacer,
) -> Result<Option<Subgame>> {
    let component = &memo.components[least.component];
    if component.len() == 1 {
        return Ok(Some(least));
    }
    for cops in least.cops..=max_cops {
        let subgame = least.with_cops(cops);
        // The first placement is always sought as far as tables could find it, and by one cop more.
        let is_large = !memo.table_fits(least.with_cops(cops - 1), pacer);
        let patience = if is_certain && is_large {
            BRIEF_PATIENCE
        } else {
            FULL_PATIENCE
        };
        let placement = match domination::first(component, cops, patience, pacer)? {
            Search::Found(placement) => placement,
            Search::Impossible => continue,
            Search::GaveUp if !memo.table_fits(subgame, pacer) => {
                domination::greedy(component, pacer)?
            }
            Search::GaveUp => match if_affordable(memo.rounds(subgame, pacer))? {
                Some(Some(1)) => return Ok(Some(subgame)),
                Some(_) => continue,
                None => domination::greedy(component, pacer)?,
            },
        };
        let subgame = least.with_cops(placement.len());
        memo.note_dominating(least.component, placement);
        return Ok(Some(subgame));
    }
    Ok(None)
}
