//! What the binary, the bindings and the benchmarks need beyond the public interface. It is promised to nobody.

mod boards;

pub use boards::{FirstBoard, Reading, first_board, grid, named_graph, numbered_graph};

use crate::board::{EMPTY, TREASURE};
#[cfg(feature = "cli")]
pub use crate::cli::run;
use crate::kernels::{Layers, Region, Until};
use crate::limits::Limits;
use crate::solver::Monitor;
use crate::{Error, Game, Graph, Grid, Solution, Solver};

pub use crate::answer::{Given, Listing, Move, PlayedOn, SettingKind, Settings, Typed};
pub use crate::board::{Board, SharedBoard};
pub use crate::draw::{DEFAULT_LINE, page, picture};
pub use crate::error::{Hint, Message, Wording};
pub use crate::games::GAMES;
pub use crate::session::{Json, NamedMove, Request, Rules, Session};

/// Refuses a job of the front end's own that needs more than the budget. `job` completes "… needs about 3 GiB".
pub fn afford(solver: &Solver, bytes: u64, job: &str) -> Result<(), Error> {
    solver.begin().afford(bytes, || job.into())
}

/// An error's place and cause, for a front end to word.
pub fn message(error: &Error) -> Message {
    error.message()
}

/// One breadth-first search. Returns each vertex's distance plus 1, or 0 if it is not reached.
pub fn depths(graph: &Graph, source: u32) -> Result<Vec<u32>, Error> {
    let symmetric = !graph.is_directed();
    let limits = Limits::default();
    let layers = Layers::search(&graph.csr, symmetric, source, Until::End, &limits)?;
    Ok(layers.into_depths())
}

/// One flood from the treasures through empty cells. Returns how many cells it covers.
pub fn flood(grid: &Grid) -> Result<u64, Error> {
    let limits = Limits::default();
    let [mut open, treasures] = Region::holding_bytes(grid, [EMPTY, TREASURE], &limits)?;
    open.combine(&treasures, |empty, treasures| empty | treasures);
    open.flood(&treasures);
    Ok(open.len())
}

/// The positions of `Solution::iter` from `first` on, for an iterator that cannot borrow.
pub fn positions<G: Game>(solution: &Solution<G>, first: usize) -> impl Iterator<Item = &G::State> {
    solution.entries(first).map(|(state, _)| state)
}

/// Monitors a list that a user's code fills, and may never stop filling. Call it with the list's length now and then.
pub fn monitor(solver: &Solver) -> impl FnMut(usize) -> Result<(), Error> + use<> {
    /// A small Python object, and its place in the list.
    const BYTES_PER_ITEM: usize = 64;
    const STAGE: &str = "taking items from one iterable";

    // The items are objects on the heap.
    let mut monitor = Monitor::owning(solver.begin()).keeping::<Box<u8>>();
    move |items| monitor.check(STAGE, items, items, BYTES_PER_ITEM * items)
}

/// Refuses to make room for more moves of 64 bits than the budget can hold.
pub fn afford_moves(solver: &Solver, moves: u64) -> Result<(), Error> {
    /// The caller's list, and the engine's step, state, hash and link.
    const BYTES_PER_MOVE: u64 = 48;

    let bytes = moves.saturating_mul(BYTES_PER_MOVE);
    let job = || format!("a position with {moves} moves");
    solver.begin().afford(bytes, job)
}
