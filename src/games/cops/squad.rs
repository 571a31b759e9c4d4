//! The cops in one component, and how soon they catch a robber there.
//!
//! As a rule that is a look-up in their table. But spare cops start on the component's first vertex, and mostly stay
//! there, where they make the table many times larger and change little. So while such a squad has no table, its time
//! is first bracketed: it is no slower than a *detachment*, the squad less some cops on the first vertex, and no
//! quicker than the robber lasts by running away. Only if the two differ is the squad's own table solved.

use std::cell::OnceCell;

use super::component::Component;
use super::memo::{Memo, Subgame, if_affordable};
use super::pacer::Pacer;
use super::table::{Table, Wanted};
use super::{marches, order, reach};
use crate::error::{ErrorKind, Result};
use crate::limits::MIB;

/// The largest table that is solved for a bound on a squad whose own table does not fit.
const MAX_DETACHMENT_BYTES: u64 = 16 * MIB;

/// Where the robber is, by the component's own numbers, and whose turn it is.
#[derive(Clone, Copy)]
pub enum Robber {
    /// He is about to choose any vertex of the component.
    Unplaced,
    /// He is on this vertex, and to move.
    ToMove(u32),
    /// He is on this vertex, and the cops are to move.
    Waiting(u32),
}

/// At least one cop in a component. Its capture times are in rounds, and `None` where the robber escapes.
pub struct Squad<'a> {
    memo: &'a Memo,
    pub subgame: Subgame,
    /// Sorted, by the component's own numbers.
    cops: Vec<u32>,
    /// The ranks of the marches, ascending. They serve every vertex that a robber may wait on.
    march_ranks: OnceCell<Vec<usize>>,
    /// Each vertex's distance from the nearest cop.
    distances: OnceCell<Vec<u32>>,
}

impl<'a> Squad<'a> {
    pub fn new(memo: &'a Memo, component: usize, cops: Vec<u32>) -> Self {
        Self {
            memo,
            subgame: Subgame {
                component,
                cops: cops.len(),
            },
            cops,
            march_ranks: OnceCell::new(),
            distances: OnceCell::new(),
        }
    }

    /// The capture time.
    pub fn time(&self, robber: Robber, pacer: &Pacer) -> Result<Option<u32>> {
        self.time_at_least(robber, 0, pacer)
    }

    /// The greater of the capture time and `floor`. A higher floor makes it easier to tell.
    pub fn time_at_least(&self, robber: Robber, floor: u32, pacer: &Pacer) -> Result<Option<u32>> {
        if let Some(time) = self.obvious_time(robber) {
            return Ok(Some(time.max(floor)));
        }
        if self.is_bracketed() {
            let floor = floor.max(self.lower_bound(robber, pacer)?);
            if self.detachment_within(robber, floor, pacer)?.is_some() {
                return Ok(Some(floor));
            }
        }
        Ok(self.look_up(robber, pacer)?.map(|time| time.max(floor)))
    }

    /// Whether the capture time is at most `rounds`.
    pub fn wins_within(&self, robber: Robber, rounds: u32, pacer: &Pacer) -> Result<bool> {
        if self.is_bracketed() && self.lower_bound(robber, pacer)? > rounds {
            return Ok(false);
        }
        Ok(self.time_at_least(robber, rounds, pacer)? == Some(rounds))
    }

    /// Whether the capture time is more than `rounds`, as far as that shows without a table for spare cops.
    pub fn surely_exceeds(&self, robber: Robber, rounds: u32, pacer: &Pacer) -> Result<bool> {
        if self.is_bracketed() {
            return Ok(self.lower_bound(robber, pacer)? > rounds);
        }
        Ok(!self.wins_within(robber, rounds, pacer)?)
    }

    /// The capture time, if it is 0 or 1.
    pub fn obvious_time(&self, robber: Robber) -> Option<u32> {
        let component = self.component();
        let is_held = |vertex: u32| self.cops.binary_search(&vertex).is_ok();
        let is_guarded = |vertex: u32| component.is_guarded(vertex, &self.cops);
        let is_caught = match robber {
            Robber::Unplaced => component.vertices().all(is_held),
            Robber::ToMove(vertex) | Robber::Waiting(vertex) => is_held(vertex),
        };
        if is_caught {
            return Some(0);
        }
        let is_trapped = match robber {
            Robber::Unplaced => component.vertices().all(is_guarded),
            Robber::ToMove(vertex) => component.near(vertex).iter().copied().all(is_guarded),
            Robber::Waiting(vertex) => is_guarded(vertex),
        };
        if is_trapped { Some(1) } else { None }
    }

    /// The first of the best moves against a waiting robber, whose capture takes so many `rounds`.
    ///
    /// If that takes a table that does not fit, it is the best move of a detachment that is as quick.
    pub fn best_march(&self, robber: u32, rounds: u32, pacer: &Pacer) -> Result<Vec<u32>> {
        if let Some(capture) = self.first_capture(robber) {
            return Ok(capture);
        }
        if self.is_bracketed()
            && let Some(detachment) =
                self.detachment_within(Robber::Waiting(robber), rounds, pacer)?
        {
            let first = self.first_march_within(robber, rounds, detachment.cops.len(), pacer);
            if let Some(first) = if_affordable(first)?.flatten() {
                return Ok(first);
            }
            let march = detachment.tabled_march(robber, pacer)?;
            return Ok(order::padded(&march, self.cops.len()));
        }
        self.tabled_march(robber, pacer)
    }

    fn component(&self) -> &'a Component {
        &self.memo.components[self.subgame.component]
    }

    /// How many cops stand on the first vertex.
    fn reserves(&self) -> usize {
        self.cops.partition_point(|&cop| cop == 0)
    }

    /// Whether bounds are tried before its table.
    fn is_bracketed(&self) -> bool {
        self.cops.len() > 1 && self.reserves() > 0 && !self.memo.is_tabled(self.subgame)
    }

    /// The rounds that the robber lasts by running away.
    fn lower_bound(&self, robber: Robber, pacer: &Pacer) -> Result<u32> {
        let component = self.component();
        pacer.advance(
            component.entries(),
            "measuring distances",
            0,
            component.len(),
        )?;
        let distances = self
            .distances
            .get_or_init(|| component.distances(&self.cops));
        Ok(match robber {
            Robber::Unplaced => distances.iter().copied().max().unwrap_or(0),
            Robber::ToMove(vertex) => reach::rounds_by_running(component, distances, vertex, 0),
            Robber::Waiting(vertex) => reach::rounds_by_running(component, distances, vertex, 1),
        })
    }

    /// The smallest detachment that is found to win within `rounds`.
    fn detachment_within(
        &self,
        robber: Robber,
        rounds: u32,
        pacer: &Pacer,
    ) -> Result<Option<Self>> {
        let own_table_fits = self.memo.table_fits(self.subgame, pacer);
        let fewest = (self.cops.len() - self.reserves()).max(1);
        for cops in fewest..self.cops.len() {
            let subgame = self.subgame.with_cops(cops);
            pacer.advance(cops, "sharing the cops", cops, self.cops.len())?;
            let is_cheap = self.memo.table_bytes(subgame) <= MAX_DETACHMENT_BYTES;
            if !(own_table_fits || is_cheap || self.memo.is_tabled(subgame)) {
                continue;
            }
            let members = self.cops[self.cops.len() - cops..].to_vec();
            let detachment = Self::new(self.memo, subgame.component, members);
            match detachment.look_up(robber, pacer) {
                Ok(Some(time)) if time <= rounds => return Ok(Some(detachment)),
                Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
                _ => {}
            }
        }
        Ok(None)
    }

    /// The capture time by the table, where it is not obvious.
    fn look_up(&self, robber: Robber, pacer: &Pacer) -> Result<Option<u32>> {
        self.consult(pacer, |table| {
            let rank = table.order.rank(&self.cops);
            Ok(match robber {
                Robber::Unplaced => table.highest_level(rank),
                Robber::ToMove(vertex) => table.level(rank, vertex),
                Robber::Waiting(vertex) => {
                    let best = self.lowest_level(table, vertex, pacer)?;
                    best.map(|march| march.level + 1)
                }
            })
        })
    }

    /// Asks the table. If it has no answer and was cut short, it is played to the end and asked again.
    fn consult<T>(
        &self,
        pacer: &Pacer,
        ask: impl Fn(&Table) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let table = self.memo.table(self.subgame, Wanted::Line, pacer)?;
        let answer = ask(&table)?;
        if answer.is_some() || table.is_complete {
            return Ok(answer);
        }
        drop(table);
        ask(&*self.memo.table(self.subgame, Wanted::All, pacer)?)
    }

    /// The first of the marches that leave the robber the lowest level.
    fn lowest_level(
        &self,
        table: &Table,
        robber: u32,
        pacer: &Pacer,
    ) -> Result<Option<RankedMarch>> {
        let ranks = self.march_ranks(table, pacer)?;
        pacer.advance(ranks.len(), marches::STAGE, 0, ranks.len())?;
        let ranked = |&rank: &usize| {
            let level = table.level(rank, robber)?;
            Some(RankedMarch { level, rank })
        };
        Ok(ranks.iter().filter_map(ranked).min())
    }

    fn march_ranks(&self, table: &Table, pacer: &Pacer) -> Result<&[usize]> {
        if let Some(ranks) = self.march_ranks.get() {
            return Ok(ranks);
        }
        let near = |cop| self.component().near(cop).iter().copied();
        let marches = marches::list(&self.cops, near, &self.memo.room(pacer), pacer)?;
        let ranks = marches.into_iter().map(|march| table.order.rank(&march));
        Ok(self.march_ranks.get_or_init(|| ranks.collect()))
    }

    /// The first of the best moves by the table, against a robber who can be caught.
    fn tabled_march(&self, robber: u32, pacer: &Pacer) -> Result<Vec<u32>> {
        let march = self.consult(pacer, |table| {
            let best = self.lowest_level(table, robber, pacer)?;
            Ok(best.map(|march| table.order.placement(self.cops.len(), march.rank)))
        })?;
        Ok(march.expect("the cops win"))
    }

    /// The first move that ends on the robber. All cops but one go to their lowest neighbours.
    fn first_capture(&self, robber: u32) -> Option<Vec<u32>> {
        let component = self.component();
        let lowest_step = |&cop: &u32| component.near(cop)[0];
        // The march is least if the step that it goes without is the highest.
        let can_capture = |&cop: &usize| component.are_near(self.cops[cop], robber);
        let captors = (0..self.cops.len()).filter(can_capture);
        let captor = captors.max_by_key(|&cop| lowest_step(&self.cops[cop]))?;
        let mut march: Vec<u32> = self.cops.iter().map(lowest_step).collect();
        march[captor] = robber;
        march.sort_unstable();
        Some(march)
    }

    /// The first move that wins within `rounds`, given that a detachment of so many cops has one.
    ///
    /// That move leaves the first vertex with no fewer cops than the detachment's does. So no more of the reserves
    /// need be moved than the detachment has cops.
    fn first_march_within(
        &self,
        robber: u32,
        rounds: u32,
        detached: usize,
        pacer: &Pacer,
    ) -> Result<Option<Vec<u32>>> {
        let movers = &self.cops[self.reserves().saturating_sub(detached)..];
        let near = |cop| self.component().near(cop).iter().copied();
        for march in marches::list(movers, near, &self.memo.room(pacer), pacer)? {
            let march = order::padded(&march, self.cops.len());
            let after = Self::new(self.memo, self.subgame.component, march);
            if after.wins_within(Robber::ToMove(robber), rounds - 1, pacer)? {
                return Ok(Some(after.cops));
            }
        }
        Ok(None)
    }
}

/// A march, ordered by the level that it leaves the robber and then by its rank.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RankedMarch {
    level: u32,
    rank: usize,
}
