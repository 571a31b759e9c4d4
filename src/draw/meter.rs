//! Counts the work that must not grow with both a board and a line. Outside tests it does nothing.

/// A kind of work, by its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Work {
    /// An entry of a graph's row is read.
    RowEntry,
    /// A graph is laid out by springs.
    SpringLayout,
    /// A byte of markup is hashed.
    HashedByte,
    /// A move is valued for a table.
    ValuedMove,
    /// A scene is asked for the mark of a cell of a maze.
    Mark,
    /// A ply is added to the route through a maze.
    RoutePly,
}

#[cfg(not(test))]
pub fn count(_: Work, _units: usize) {}

#[cfg(test)]
pub use counting::{count, measure};

#[cfg(test)]
mod counting {
    use std::cell::RefCell;

    use foldhash::HashMap;

    use super::Work;

    thread_local! {
        static DONE: RefCell<HashMap<Work, usize>> = RefCell::default();
    }

    pub fn count(work: Work, units: usize) {
        DONE.with_borrow_mut(|done| *done.entry(work).or_default() += units);
    }

    /// The units of `work` that `job` takes.
    pub fn measure<T>(work: Work, job: impl FnOnce() -> T) -> usize {
        DONE.take();
        job();
        DONE.take().remove(&work).unwrap_or(0)
    }
}
