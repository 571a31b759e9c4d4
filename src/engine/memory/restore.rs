//! Makes a solution again from its positions and their values, without asking the rules.

use super::solution::{Solution, Values};
use super::worker::BATCH_MOVES;
use crate::engine::cell::{Cell, too_many_plies};
use crate::engine::{Game, Starts};
use crate::error::Result;
use crate::machine::buffer::reserve;
use crate::machine::set::{HashCode, List, Set};
use crate::solver::{Monitor, Solver};
use crate::value::Value;

impl<G: Game> Solution<G> {
    /// `starts` and `positions` are canonical, and each start is among the positions.
    pub(crate) fn restore(
        solver: &Solver,
        game: G,
        given: Starts<G::State>,
        starts: Vec<G::State>,
        positions: impl Iterator<Item = (G::State, Value)>,
    ) -> Result<Self> {
        let limits = solver.begin();
        let mut monitor = Monitor::new(&limits);
        let mut set = Set::new();
        let mut values = if game.is_scored() {
            Values::Scores(Vec::new())
        } else {
            Values::Cells(Vec::new())
        };

        // The starts are the first members. Their values come with the positions.
        let starts = starts.into_iter().map(|start| (start, Value::DRAW));
        add(&mut set, &mut values, starts, &mut monitor)?;
        let starts = List::ALL.map(|list| set.len_of(list));
        add(&mut set, &mut values, positions, &mut monitor)?;
        Ok(Self {
            game,
            set,
            starts,
            given,
            values,
            limits,
        })
    }
}

/// Finished positions get a cell too, since only the rules could tell them from the others.
fn add<S: Eq + std::hash::Hash + Send + Sync>(
    set: &mut Set<S>,
    values: &mut Values,
    positions: impl Iterator<Item = (S, Value)>,
    monitor: &mut Monitor,
) -> Result<()> {
    let mut positions = positions.peekable();
    while positions.peek().is_some() {
        let bytes = set.bytes(BATCH_MOVES) + values.bytes();
        monitor.check_growing("restoring positions", set.len(), set.len(), bytes)?;
        let mut writers = set.writers(&[BATCH_MOVES], monitor.limits().threads)?;
        for (state, value) in positions.by_ref().take(BATCH_MOVES) {
            let slot = writers[0].add(HashCode::of(&state), state, |_| List::Unfinished);
            match values {
                Values::Cells(cells) => put(cells, slot.place(), cell_of(value)?)?,
                Values::Scores(scores) => put(scores, slot.place(), value.score().unwrap_or(0))?,
            }
        }
    }
    Ok(())
}

fn put<T: Copy>(items: &mut Vec<T>, place: usize, item: T) -> Result<()> {
    if place >= items.len() {
        reserve(items, place + 1 - items.len())?;
        items.resize(place + 1, item);
    }
    items[place] = item;
    Ok(())
}

fn cell_of(value: Value) -> Result<Cell> {
    match value.plies() {
        None => Ok(Cell::open(0, true)),
        Some(plies) if plies > Cell::MAX.into() => Err(too_many_plies()),
        Some(plies) => Ok(Cell::settled(value.outcome(), plies as u32)),
    }
}
