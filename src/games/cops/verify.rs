//! Rechecks every level of every table against the rules, with plain code, and the answer against the tables.
//!
//! Levels that satisfy the rules everywhere are the true ones: a finite level leads down to a capture, and from a
//! position without one the robber can always reach another.

use std::collections::HashMap;

use super::part::Part;
use super::table::{Table, Wanted};
use super::{Chase, Cops, order};
use crate::answer::agree;
use crate::error::Result;
use crate::machine::threads::lock;

const NEVER: u32 = u32::MAX;

impl Cops<'_> {
    pub(crate) fn verify(&self) -> Result<()> {
        let claims = lock(&self.known).fastest.clone();
        for ((part, cops), claim) in claims {
            let (own, what) = (&self.parts[part], || {
                format!("the capture time of {cops} cops")
            });
            let plain = match &claim {
                Some((0 | 1, placement)) => {
                    let watched = |near: &Vec<u32>| {
                        near.iter()
                            .any(|vertex| placement.binary_search(vertex).is_ok())
                    };
                    own.near
                        .iter()
                        .all(watched)
                        .then_some(u32::from(cops < own.len()))
                }
                _ => {
                    let positions =
                        order::Order::size(own.len(), cops).saturating_mul(own.len() as u64);
                    let limits = self.limits.holding(self.bytes());
                    limits.afford(positions.saturating_mul(6), || {
                        format!("checking {positions} positions")
                    })?;
                    check(own, cops, &*self.table(part, cops, Wanted::All)?)?
                }
            };
            agree(claim.map(|(rounds, _)| rounds), plain, what)?;
        }
        let mut chase = Chase::new(self);
        chase.play(&self.placement)?;
        agree(self.value(), chase.value.before_move(false), || {
            "the value of the placement".into()
        })
    }
}

/// Checks a whole table, and returns the capture time from its best placement.
fn check(part: &Part, cops: usize, table: &Table) -> Result<Option<u32>> {
    let (vertices, mut placements) = (part.len(), Vec::new());
    order::each(vertices, cops, |placement| {
        placements.push(placement.to_vec())
    });
    let row = |rank| {
        (0..vertices as u32)
            .map(|robber| table.level(rank, robber).unwrap_or(NEVER))
            .collect()
    };
    let levels: HashMap<&[u32], Vec<u32>> = placements
        .iter()
        .enumerate()
        .map(|(rank, all)| (&all[..], row(rank)))
        .collect();
    let mut fastest = NEVER;
    for placement in &placements {
        let mut marches = vec![Vec::new()];
        for &cop in placement {
            let steps = |some: &Vec<u32>| {
                part.near[cop as usize]
                    .iter()
                    .map(|&next| [&some[..], &[next]].concat())
                    .collect::<Vec<_>>()
            };
            marches = marches.iter().flat_map(steps).collect();
            marches.iter_mut().for_each(|march| march.sort_unstable());
            marches.sort_unstable();
            marches.dedup();
        }
        let mut times = vec![NEVER; vertices];
        for march in &marches {
            times
                .iter_mut()
                .zip(&levels[&march[..]])
                .for_each(|(time, level)| *time = level.saturating_add(1).min(*time));
        }
        placement.iter().for_each(|&cop| times[cop as usize] = 0);
        let slowest = |(near, &time): (&Vec<u32>, &u32)| {
            near.iter()
                .map(|&next| if time == 0 { 0 } else { times[next as usize] })
                .max()
        };
        let plain: Vec<u32> = part.near.iter().zip(&times).filter_map(slowest).collect();
        agree(&levels[&placement[..]], &plain, || {
            format!("the row of levels for the placement {placement:?}")
        })?;
        fastest = fastest.min(times.into_iter().max().unwrap_or(0));
    }
    Ok((fastest != NEVER).then_some(fastest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ErrorKind, Graph, Solver};

    #[test]
    fn corrupted_answers_are_caught() {
        let ring = |n: u32, chord: u32| {
            Graph::undirected(n, (0..n).map(|v| (v, (v + 1) % n)).chain([(0, chord)])).unwrap()
        };
        let (graph, other) = (ring(9, 1), ring(9, 4));
        let fails = |game: &Cops| {
            game.verify()
                .is_err_and(|error| error.kind() == ErrorKind::Verify)
        };
        let [sound, mut slow, hasty, swapped] = [(); 4].map(|()| crate::cops(&graph).unwrap());
        slow.rounds = slow.rounds.map(|rounds| rounds + 1);
        lock(&hasty.known)
            .fastest
            .insert((0, 1), Some((1, vec![0])));
        lock(&swapped.known).tables.insert(
            (0, 2),
            crate::cops(&other)
                .unwrap()
                .table(0, 2, Wanted::All)
                .unwrap(),
        );
        assert!(sound.verify().is_ok() && fails(&slow) && fails(&hasty) && fails(&swapped));
    }

    /// In tests, jobs are small, so these boards cross the edges of words, tiles, jobs and threads.
    #[test]
    fn wide_rows_on_threads_keep_the_rules() {
        let mut random = fastrand::Rng::with_seed(30);
        for (vertices, cops) in if cfg!(miri) {
            vec![(9, 2)]
        } else {
            vec![(300, 1), (64, 2), (131, 2), (25, 3), (18, 4)]
        } {
            let tree = (1..vertices)
                .map(|v| (v, v - random.u32(1..=v.min(3))))
                .collect::<Vec<_>>();
            let graph = Graph::undirected(
                vertices,
                tree.into_iter().chain([(0, 7), (2, vertices - 1)]),
            )
            .unwrap();
            Solver::new()
                .threads(3)
                .fixed_cops(&graph, cops)
                .unwrap()
                .verify()
                .unwrap();
        }
    }
}
