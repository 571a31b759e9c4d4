//! Lists the legal moves of a position with their values.
//!
//! A move of the cops is valued by one look-up in each table that it touches. The list is held in full, since a
//! look-up may call for a table and so fail, and it counts against the budget before the first move is valued.

use super::chase::{Chase, STEPS_PER_MOVE, value_for_cops};
use super::pacer::Pacer;
use super::{marches, order};
use crate::error::Result;
use crate::limits::Limits;
use crate::value::Value;

/// Moves as the vertices of the side that makes them, each with its value for that side.
pub type MoveList = Vec<(Vec<u32>, Value)>;

impl Chase<'_> {
    /// The legal moves in order, each with its value for its maker.
    pub fn list_moves(&self, limits: &Limits) -> Result<MoveList> {
        if self.is_over() {
            return Ok(Vec::new());
        }
        if !self.cops_to_move() {
            return self.robbers_moves(limits);
        }
        if self.robber.is_some() {
            return self.marches(limits);
        }
        self.placements(limits)
    }

    fn robbers_moves(&self, limits: &Limits) -> Result<MoveList> {
        let count = self.breadth();
        let pacer = self.make_room(count, 1, limits)?;
        let deployment = self.deployment();
        let mut moves = Vec::with_capacity(count as usize);
        for to in self.runs() {
            pacer.advance(STEPS_PER_MOVE, marches::STAGE, moves.len(), count as usize)?;
            let after = value_for_cops(deployment.time_before_cops(to, &pacer)?);
            moves.push((vec![to], after.before_move(false)));
        }
        Ok(moves)
    }

    fn marches(&self, limits: &Limits) -> Result<MoveList> {
        let pacer = Pacer::new(limits);
        let near = |cop| self.memo().components.near(cop);
        let marches = marches::list(&self.cops, near, &self.memo().room(&pacer), &pacer)?;
        let count = marches.len();
        let pacer = self.make_room(count as u64, self.cops.len(), limits)?;
        let mut moves = Vec::with_capacity(count);
        for march in marches {
            pacer.advance(
                STEPS_PER_MOVE + march.len(),
                marches::STAGE,
                moves.len(),
                count,
            )?;
            let after = self.value_after_cops(&march, &pacer)?;
            moves.push((march, after.before_move(false)));
        }
        Ok(moves)
    }

    fn placements(&self, limits: &Limits) -> Result<MoveList> {
        let cops = self.game.placement.len();
        let count = self.breadth();
        let pacer = self.make_room(count, cops, limits)?;
        let mut moves = Vec::with_capacity(count as usize);
        order::for_each(
            self.memo().components.vertex_count(),
            cops,
            |rank, placement| {
                let after = self.value_after_cops(placement, &pacer)?;
                moves.push((placement.to_vec(), after.before_move(false)));
                pacer.advance(STEPS_PER_MOVE + cops, marches::STAGE, rank, count as usize)
            },
        )?;
        Ok(moves)
    }

    /// Sets aside the memory for a list of moves of so many vertices each, and returns a pacer for what is left.
    fn make_room(&self, moves: u64, vertices: usize, limits: &Limits) -> Result<Pacer> {
        marches::afford(moves, vertices, &self.memo().room(&Pacer::new(limits)))?;
        Ok(Pacer::new(&limits.holding(marches::bytes(moves, vertices))))
    }

    /// How many legal moves there are at most.
    pub fn breadth(&self) -> u64 {
        let components = &self.memo().components;
        match (self.cops_to_move(), self.robber) {
            (true, Some(_)) => marches::at_most(&self.cops, |cop| components.near(cop)),
            (true, None) => order::count(components.vertex_count(), self.game.placement.len()),
            (false, Some(robber)) => components.near(robber).len() as u64,
            (false, None) => components.vertex_count() as u64,
        }
    }
}
