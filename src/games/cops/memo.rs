//! Remembers what has been worked out for each component and number of cops.
//!
//! A move off the best line can call for another table long after the game is solved, and from any thread. Only
//! finished facts are stored, so a run that fails or is cancelled leaves nothing wrong behind. The lock is never held
//! during work: a listener may ask the game anything, and no thread waits where it cannot be cancelled. The price is
//! that two threads which want one table at the same time both solve it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::component::{ALLOCATION_BYTES, Components};
use super::domination::{self, FULL_PATIENCE};
use super::order;
use super::pacer::Pacer;
use super::room::Room;
use super::table::{Fastest, Table, Wanted};
use crate::error::{ErrorKind, Result, count};
use crate::machine::threads::lock;

/// So many cops on one component.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subgame {
    pub component: usize,
    pub cops: usize,
}

impl Subgame {
    /// The same component, with another number of cops.
    pub fn with_cops(self, cops: usize) -> Self {
        Self { cops, ..self }
    }
}

/// The components of a graph, and what is known of their subgames.
pub struct Memo {
    pub components: Components,
    known: Mutex<Known>,
    /// The part of its memory that the limits of a question count as held.
    counted: u64,
}

#[derive(Default)]
struct Known {
    /// `None` where the cops are too few.
    fastest: BTreeMap<Subgame, Option<Fastest>>,
    /// `None` where a table has been dropped to make room for a fuller one.
    tables: BTreeMap<Subgame, Option<Arc<Table>>>,
    bytes: u64,
}

impl Memo {
    pub fn new(components: Components) -> Self {
        Self {
            components,
            known: Mutex::default(),
            counted: 0,
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.components.bytes() + lock(&self.known).bytes
    }

    /// Notes that all limits from now on count what it holds at present.
    pub fn mark_counted(&mut self) {
        self.counted = self.bytes();
    }

    /// The memory that a run has left beside what is held here.
    pub fn room(&self, pacer: &Pacer) -> Room {
        Room::corrected(&pacer.limits, self.counted, self.bytes())
    }

    /// The fewest rounds in which the cops win, if they do, and the first placement that takes so few.
    ///
    /// Where the table does not fit, any dominating placement will do.
    pub fn fastest(&self, subgame: Subgame, pacer: &Pacer) -> Result<Option<Fastest>> {
        let component = &self.components[subgame.component];
        let cops = subgame.cops;
        if cops >= component.len() {
            let everywhere: Vec<u32> = component.vertices().collect();
            return Ok(Some(Fastest {
                rounds: 0,
                placement: order::padded(&everywhere, cops),
            }));
        }
        if let Some(known) = lock(&self.known).fastest.get(&subgame) {
            return Ok(known.clone());
        }
        if let Some(placement) = domination::first(component, cops, FULL_PATIENCE, pacer)?.found() {
            return Ok(Some(self.note_dominating(subgame.component, placement)));
        }
        match self.table(subgame, Wanted::Line, pacer) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                let greedy = domination::greedy(component, pacer)?;
                if greedy.len() > cops {
                    return Err(error);
                }
                let placement = order::padded(&greedy, cops);
                Ok(Some(self.note_dominating(subgame.component, placement)))
            }
            table => Ok(table?.fastest.clone()),
        }
    }

    /// The capture time from the best placement, if the cops win.
    pub fn rounds(&self, subgame: Subgame, pacer: &Pacer) -> Result<Option<u32>> {
        Ok(self.fastest(subgame, pacer)?.map(|fastest| fastest.rounds))
    }

    /// Notes a placement that dominates a component, with fewer cops than it has vertices.
    pub fn note_dominating(&self, component: usize, placement: Vec<u32>) -> Fastest {
        let cops = placement.len();
        let fastest = Fastest {
            rounds: 1,
            placement,
        };
        lock(&self.known).note(Subgame { component, cops }, Some(fastest.clone()));
        fastest
    }

    /// Whether the cops win. Then they do from any position, since they can walk to the best placement.
    pub fn can_win(&self, subgame: Subgame, pacer: &Pacer) -> Result<bool> {
        if subgame.cops >= self.components[subgame.component].len() {
            return Ok(true);
        }
        if let Some(known) = lock(&self.known).can_win(subgame) {
            return Ok(known);
        }
        // More cops never hurt, and fewer have much smaller tables.
        let wins =
            |fewer: Subgame| Ok(self.rounds(subgame.with_cops(fewer.cops), pacer)?.is_some());
        Ok(fewest_cops(1, subgame.cops, wins)?.is_some())
    }

    /// The table of a subgame, played out at least as far as is wanted.
    pub fn table(&self, subgame: Subgame, wanted: Wanted, pacer: &Pacer) -> Result<Arc<Table>> {
        if let Some(table) = lock(&self.known).keep_if_enough(subgame, wanted) {
            return Ok(table);
        }
        let component = &self.components[subgame.component];
        let table = Table::solve(component, subgame.cops, wanted, &self.room(pacer), pacer)?;
        Ok(self.store(subgame, table))
    }

    /// Keeps a table, unless another thread has brought one that is as full.
    pub fn store(&self, subgame: Subgame, table: Table) -> Arc<Table> {
        let wanted = if table.is_complete {
            Wanted::All
        } else {
            Wanted::Line
        };
        let mut known = lock(&self.known);
        if let Some(rival) = known.keep_if_enough(subgame, wanted) {
            return rival;
        }
        let table = Arc::new(table);
        known.note(subgame, table.fastest.clone());
        known.bytes += table.bytes();
        known.tables.insert(subgame, Some(Arc::clone(&table)));
        table
    }

    /// Whether a table of the subgame has ever been solved.
    pub fn is_tabled(&self, subgame: Subgame) -> bool {
        lock(&self.known).tables.contains_key(&subgame)
    }

    /// The memory that solving the table of a subgame takes, at least.
    pub fn table_bytes(&self, subgame: Subgame) -> u64 {
        Table::working_bytes(self.components[subgame.component].len(), subgame.cops)
    }

    /// Whether there is room to start on the table of a subgame.
    pub fn table_fits(&self, subgame: Subgame, pacer: &Pacer) -> bool {
        self.room(pacer).fits(self.table_bytes(subgame))
    }

    /// The subgames whose outcomes have been worked out, in order.
    pub fn solved(&self) -> Vec<Subgame> {
        lock(&self.known).fastest.keys().copied().collect()
    }
}

impl Known {
    /// The first word on a subgame stands, so that an answer does not change when it is asked for again.
    fn note(&mut self, subgame: Subgame, fastest: Option<Fastest>) {
        if self.fastest.contains_key(&subgame) {
            return;
        }
        // The nodes of a B-tree are at least half full.
        let entry = 2 * size_of::<(Subgame, Option<Fastest>)>();
        self.bytes += (entry + subgame.cops * size_of::<u32>()) as u64 + ALLOCATION_BYTES;
        self.fastest.insert(subgame, fastest);
    }

    /// Whether the cops win, if that is known of them or follows from fewer.
    fn can_win(&self, subgame: Subgame) -> Option<bool> {
        if let Some(fastest) = self.fastest.get(&subgame) {
            return Some(fastest.is_some());
        }
        let mut fewer = self.fastest.range(subgame.with_cops(0)..subgame);
        fewer.find(|(_, fastest)| fastest.is_some()).map(|_| true)
    }

    /// The table of a subgame, if it has what is wanted. One that has less is dropped.
    fn keep_if_enough(&mut self, subgame: Subgame, wanted: Wanted) -> Option<Arc<Table>> {
        let slot = self.tables.get_mut(&subgame)?;
        if let Some(dropped) = slot.take_if(|table| !table.has(wanted)) {
            self.bytes -= dropped.bytes();
        }
        slot.clone()
    }
}

/// For each of so many components, the fewest cops that `wins` accepts; or `None` if that makes more than `max_cops`.
///
/// If memory runs out, the error says how many cops are proved too few.
pub fn fewest_cops(
    components: usize,
    max_cops: usize,
    wins: impl Fn(Subgame) -> Result<bool>,
) -> Result<Option<Vec<usize>>> {
    let mut counts = vec![1; components];
    let mut total = components;
    for (component, cops) in counts.iter_mut().enumerate() {
        loop {
            if total > max_cops {
                return Ok(None);
            }
            match wins(Subgame {
                component,
                cops: *cops,
            }) {
                Ok(true) => break,
                Ok(false) => {}
                Err(error) if error.kind() == ErrorKind::Limit && total > 1 => {
                    let too_few = count(total as u64 - 1, "cop");
                    return Err(error.prefixed(format!("it takes more than {too_few}, and ")));
                }
                Err(error) => return Err(error),
            }
            *cops += 1;
            total += 1;
        }
    }
    Ok(Some(counts))
}

/// The result, or `None` if it does not fit the budget and the caller has another way.
pub fn if_affordable<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        result => result.map(Some),
    }
}
