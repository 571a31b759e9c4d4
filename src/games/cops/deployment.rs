//! The cops on the whole graph, as a squad for each component that has any. All vertices here are the graph's.
//!
//! The cost of a question depends on the cops and the robber's component, never on how many components there are.

use super::component::Home;
use super::memo::Memo;
use super::pacer::Pacer;
use super::squad::{Robber, Squad};
use crate::error::Result;

/// A placement of the cops. Its capture times are in rounds, and `None` where the robber escapes.
pub struct Deployment<'a> {
    memo: &'a Memo,
    /// In the order of their components.
    squads: Vec<Squad<'a>>,
}

impl<'a> Deployment<'a> {
    pub fn new(memo: &'a Memo, cops: &[u32]) -> Self {
        let mut homes: Vec<Home> = cops.iter().map(|&cop| memo.components.home(cop)).collect();
        homes.sort_unstable();
        let mut squads = Vec::new();
        for together in homes.chunk_by(|a, b| a.component == b.component) {
            let cops = together.iter().map(|home| home.vertex).collect();
            squads.push(Squad::new(memo, together[0].component as usize, cops));
        }
        Self { memo, squads }
    }

    /// The squad in a vertex's component, if there is one, and the vertex's number there.
    pub fn squad_at(&self, vertex: u32) -> Option<(&Squad<'a>, u32)> {
        let home = self.memo.components.home(vertex);
        let component = home.component as usize;
        let index = self
            .squads
            .binary_search_by_key(&component, |squad| squad.subgame.component);
        Some((&self.squads[index.ok()?], home.vertex))
    }

    /// The capture time if the cops are to move.
    pub fn time_before_cops(&self, robber: u32, pacer: &Pacer) -> Result<Option<u32>> {
        match self.squad_at(robber) {
            Some((squad, vertex)) => squad.time(Robber::Waiting(vertex), pacer),
            None => Ok(None),
        }
    }

    /// The capture time if the robber is to move, or to choose his vertex.
    pub fn time_before_robber(&self, robber: Option<u32>, pacer: &Pacer) -> Result<Option<u32>> {
        let Some(robber) = robber else {
            return self.time_before_placing(pacer);
        };
        match self.squad_at(robber) {
            Some((squad, vertex)) => squad.time(Robber::ToMove(vertex), pacer),
            None => Ok(None),
        }
    }

    fn time_before_placing(&self, pacer: &Pacer) -> Result<Option<u32>> {
        if self.squads.len() < self.memo.components.len() {
            return Ok(None);
        }
        // A draw in one component spares the tables of all the others.
        for squad in &self.squads {
            if !self.memo.can_win(squad.subgame, pacer)? {
                return Ok(None);
            }
        }
        // The first component has the spare cops, and is easiest to time once the others have set a floor.
        let mut slowest = 0;
        for squad in self.squads.iter().rev() {
            let Some(time) = squad.time_at_least(Robber::Unplaced, slowest, pacer)? else {
                return Ok(None);
            };
            slowest = time;
        }
        Ok(Some(slowest))
    }

    /// Whether a robber on this vertex escapes, with the cops to move. It times no chase where the cops are enough.
    pub fn is_safe(&self, robber: u32, pacer: &Pacer) -> Result<bool> {
        let Some((squad, vertex)) = self.squad_at(robber) else {
            return Ok(true);
        };
        if self.memo.can_win(squad.subgame, pacer)? {
            return Ok(false);
        }
        Ok(squad.time(Robber::Waiting(vertex), pacer)?.is_none())
    }
}
