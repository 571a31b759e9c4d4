//! The three questions: the fewest cops and their game, the game of a fixed number, and the cop number alone.

use super::allocation::Allocation;
use super::component::{Component, Components};
use super::domination::{self, FULL_PATIENCE};
use super::memo::{Memo, Subgame, fewest_cops};
use super::pacer::Pacer;
use super::room::Room;
use super::table::{Table, Wanted};
use super::{Cops, placement, stripping};
use crate::board::Graph;
use crate::error::{Error, Result};
use crate::solver::Solver;

/// What one cop takes in all the copies of a placement that a ply makes.
const BYTES_PER_COP: u64 = 64;

impl Solver {
    /// [`cops`](crate::cops), within this solver's limits.
    pub fn cops<'a>(&self, graph: &'a Graph) -> Result<Cops<'a>> {
        let pacer = Pacer::new(&self.begin());
        let memo = Memo::new(Components::new(graph, &pacer)?);
        let allocation = Allocation::fewest(&memo, usize::MAX, &pacer)?;
        let allocation = allocation.expect("a cop on every vertex wins");
        let cops = allocation.total();
        let game = Cops {
            graph,
            cop_number: Some(cops as u64),
            rounds: Some(allocation.rounds),
            placement: placement::place(&memo, &allocation, cops, &pacer)?,
            memo,
            limits: pacer.limits,
        };
        Ok(game.finished())
    }

    /// Cops and robber with so many cops. It is a draw if they are too few, and an error if there are none.
    pub fn fixed_cops<'a>(&self, graph: &'a Graph, cops: u32) -> Result<Cops<'a>> {
        let pacer = Pacer::new(&self.begin());
        let memo = Memo::new(Components::new(graph, &pacer)?);
        if cops == 0 {
            return Err(Error::input("the game needs at least one cop"));
        }
        let job = || format!("a placement of {cops} cops");
        pacer.limits.afford(BYTES_PER_COP * u64::from(cops), job)?;

        let cops = cops as usize;
        let allocation = Allocation::best(&memo, cops, &pacer)?;
        let placement = match &allocation {
            Some(allocation) => placement::place(&memo, allocation, cops, &pacer)?,
            None => vec![0; cops],
        };
        let game = Cops {
            graph,
            cop_number: None,
            rounds: allocation.map(|allocation| allocation.rounds),
            placement,
            memo,
            limits: pacer.limits,
        };
        Ok(game.finished())
    }

    /// The cop number alone, which is quicker and takes less memory than [`cops`](Self::cops). It fails as that does.
    pub fn cop_number(&self, graph: &Graph) -> Result<u64> {
        self.cop_number_up_to(graph, usize::MAX)
    }

    /// The cop number, or some number above `max_cops` if the cop number is.
    pub(crate) fn cop_number_up_to(&self, graph: &Graph, max_cops: usize) -> Result<u64> {
        let pacer = Pacer::new(&self.begin());
        let mut cores = Vec::new();
        for component in Components::new(graph, &pacer)?.iter() {
            cores.push(stripping::core(component, &pacer)?);
        }
        let wins = |subgame: Subgame| wins_on_core(&cores[subgame.component], subgame.cops, &pacer);
        let cops = match fewest_cops(cores.len(), max_cops, wins)? {
            Some(counts) => counts.iter().sum(),
            None => max_cops + 1,
        };
        Ok(cops as u64)
    }
}

/// Whether so many cops win on a component without dominated vertices. The cheapest proof is tried first.
fn wins_on_core(core: &Component, cops: usize, pacer: &Pacer) -> Result<bool> {
    if cops == 1 {
        return Ok(core.len() == 1);
    }
    if domination::greedy(core, pacer)?.len() <= cops {
        return Ok(true);
    }
    if domination::first(core, cops, FULL_PATIENCE, pacer)?
        .found()
        .is_some()
    {
        return Ok(true);
    }
    let table = Table::solve(
        core,
        cops,
        Wanted::Outcome,
        &Room::new(&pacer.limits),
        pacer,
    )?;
    Ok(table.fastest.is_some())
}
