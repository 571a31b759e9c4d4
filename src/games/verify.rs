//! Rechecks the fast solvers' answers in linear time, with plain code that shares only the board with them.

use std::collections::VecDeque;

use super::fire::Fire;
use super::race::Race;
use super::siege::Siege;
use super::token::Token;
use crate::board::Grid;
use crate::error::{Error, ErrorKind, Result};
use crate::value::{Outcome, Value};

pub(super) fn agree<T: PartialEq + std::fmt::Debug>(
    found: T,
    plain: T,
    what: impl FnOnce() -> String,
) -> Result<()> {
    if found == plain {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::Verify,
        format!(
            "the check failed: {} is {found:?}, but should be {plain:?}",
            what()
        ),
    ))
}

/// The value of a position from those that its moves hand to the opponent.
pub(super) fn value_before(after: impl Iterator<Item = Value>, stuck: Outcome) -> Value {
    let (mut quickest_win, mut draws, mut slowest_loss) = (u64::MAX, false, 0);
    for value in after {
        match (value.outcome(), value.plies()) {
            (Outcome::Loss, Some(plies)) => quickest_win = quickest_win.min(plies + 1),
            (Outcome::Win, Some(plies)) => slowest_loss = slowest_loss.max(plies + 1),
            _ => draws = true,
        }
    }
    match (quickest_win, slowest_loss) {
        (u64::MAX, _) if draws => Value::DRAW,
        (u64::MAX, 0) => Value::new(stuck, 0),
        (u64::MAX, plies) => Value::new(Outcome::Loss, plies),
        (plies, _) => Value::new(Outcome::Win, plies),
    }
}

impl Fire<'_> {
    /// Checks every vertex of a game that was solved to the end.
    pub(crate) fn verify(&self) -> Result<()> {
        let (rows, mut days) = (&self.graph.csr, vec![0; self.days.len()]);
        let mut queue = VecDeque::from([self.start]);
        days[self.start as usize] = 1;
        while let Some(vertex) = queue.pop_front() {
            let tomorrow = days[vertex as usize] + 1;
            for &next in rows.row(vertex) {
                if days[next as usize] == 0 {
                    days[next as usize] = tomorrow;
                    queue.push_back(next);
                }
            }
            let safe = rows
                .row(vertex)
                .iter()
                .filter(|&&next| days[next as usize] == tomorrow);
            let plain = value_before(safe.map(|&next| self.value_at(next)), Outcome::Loss);
            agree(self.value_at(vertex), plain, || {
                format!("the value of vertex {:?}", self.graph.name(vertex))
            })?;
        }
        (0..)
            .zip(self.days.iter().zip(&days))
            .try_for_each(|(vertex, (found, plain))| {
                agree(found, plain, || {
                    format!("the day of vertex {:?}", self.graph.name(vertex))
                })
            })
    }
}

impl Race<'_> {
    /// Each distance must be one more than the least one step on, which only the true distances satisfy.
    pub(crate) fn verify(&self) -> Result<()> {
        let players = u64::from(self.players);
        for (vertex, played) in
            (0..self.graph.vertex_count()).flat_map(|v| (1..=players).map(move |p| (v, p)))
        {
            let steps = self
                .graph
                .csr
                .row(vertex)
                .iter()
                .filter_map(|&next| self.value_at(next, played + 1).plies());
            let plain = if vertex == self.goal {
                (played == 1).then_some(0)
            } else {
                steps.min().map(|plies| plies + 1)
            };
            let what = || format!("the distance from vertex {:?}", self.graph.name(vertex));
            agree(self.value_at(vertex, played).plies(), plain, what)?;
        }
        Ok(())
    }
}

impl Siege<'_> {
    /// Does both floods cell by cell.
    pub(crate) fn verify(&self) -> Result<()> {
        let grid = self.grid;
        let (all, points) = (0..grid.rows() * grid.columns(), |cell| grid.cells.get(cell));
        let inner = touched(grid, all.clone().filter(|&cell| points(cell) < 0), |cell| {
            points(cell) <= 0
        });
        let outer = touched(
            grid,
            all.clone().filter(|&cell| grid.on_border(cell)),
            |cell| !inner[cell],
        );
        let hits = |cell: usize| u128::try_from(points(cell) - i64::from(inner[cell])).ok();
        let plain = all
            .filter(|&cell| outer[cell])
            .map(hits)
            .sum::<Option<u128>>();
        agree(self.safe_hits().map(u128::from), plain, || {
            "the number of safe hits".into()
        })
    }
}

/// The cells that a flood passes or is stopped by.
fn touched(
    grid: &Grid,
    sources: impl Iterator<Item = usize>,
    passes: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let (mut seen, mut queue) = (
        vec![false; grid.rows() * grid.columns()],
        VecDeque::from_iter(sources),
    );
    queue.iter().for_each(|&cell| seen[cell] = true);
    while let Some(cell) = queue.pop_front() {
        if passes(cell) {
            queue.extend(
                grid.sides(cell)
                    .filter(|&side| !std::mem::replace(&mut seen[side], true)),
            );
        }
    }
    seen
}

impl Token<'_> {
    pub(crate) fn verify(&self) -> Result<()> {
        let (rows, stuck) = (
            &self.graph.csr,
            if self.misere {
                Outcome::Win
            } else {
                Outcome::Loss
            },
        );
        let nimbers = if self.misere {
            vec![None; rows.len()]
        } else {
            self.nimbers_depth_first()
        };
        for (vertex, nimber) in (0..).zip(nimbers) {
            let plain = value_before(
                rows.row(vertex).iter().map(|&next| self.value_at(next)),
                stuck,
            );
            let what = || {
                format!(
                    "the value and nimber of vertex {:?}",
                    self.graph.name(vertex)
                )
            };
            agree(
                (self.value_at(vertex), self.nimber_at(vertex)),
                (plain, nimber),
                what,
            )?;
        }
        self.joint.as_ref().map_or(Ok(()), |joint| joint.verify())
    }

    /// A successor that is still on the stack has no nimber yet, and rightly passes none on: it closes a cycle.
    fn nimbers_depth_first(&self) -> Vec<Option<u64>> {
        let rows = &self.graph.csr;
        let (mut nimbers, mut seen) = (vec![None; rows.len()], vec![false; rows.len()]);
        for root in 0..self.graph.vertex_count() {
            let mut stack = Vec::new();
            if !std::mem::replace(&mut seen[root as usize], true) {
                stack.push((root, rows.row(root).iter()));
            }
            while let Some((vertex, rest)) = stack.last_mut() {
                if let Some(&next) =
                    rest.find(|&&next| !std::mem::replace(&mut seen[next as usize], true))
                {
                    stack.push((next, rows.row(next).iter()));
                    continue;
                }
                let taken: Option<foldhash::HashSet<u64>> = rows
                    .row(*vertex)
                    .iter()
                    .map(|&next| nimbers[next as usize])
                    .collect();
                nimbers[*vertex as usize] =
                    taken.and_then(|taken| (0..).find(|nimber| !taken.contains(nimber)));
                stack.pop();
            }
        }
        nimbers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Cell;
    use crate::kernels::Until;
    use crate::{Graph, Solver};

    #[test]
    fn corrupted_answers_are_caught() {
        let graph =
            Graph::directed(6, [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4), (2, 5), (5, 2)]).unwrap();
        let fails =
            |result: Result<()>| result.is_err_and(|error| error.kind() == ErrorKind::Verify);
        for vertex in 0..6 {
            let fire = Solver::new().fire_until(&graph, 0, Until::End).unwrap();
            let (mut late, mut slow) = (fire.clone(), fire.clone());
            late.days[vertex] += 1;
            slow.scores[vertex] ^= 2;
            assert!(fire.verify().is_ok() && fails(late.verify()) && fails(slow.verify()));

            let mut race = Solver::new().shared_race(&graph, 0, 4, 2).unwrap();
            assert!(race.verify().is_ok());
            race.depths[2 * vertex + 1] += 2;
            assert!(fails(race.verify()));

            let [mut value, mut nimber] = [0, 1].map(|_| crate::token(&graph, [0]).unwrap());
            assert!(value.verify().is_ok());
            value.cells[vertex] = Cell::settled(Outcome::Win, 9);
            nimber.nimbers[vertex] += 1;
            assert!(fails(value.verify()) && fails(nimber.verify()));
        }
        let grid = Grid::new(3, 3, [1, 1, 1, 1, -1, 1, 1, 1, 1]).unwrap();
        for safe_hits in [None, Some(4), Some(6)] {
            let mut siege = crate::siege(&grid).unwrap();
            siege.safe_hits = safe_hits;
            assert_eq!(fails(siege.verify()), safe_hits != Some(4));
        }
    }
}
