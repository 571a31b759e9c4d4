//! A front end's share in a run: its own memory, its errors and its loops.

use crate::error::Message;
use crate::limits::MIB;
use crate::machine::threads;
use crate::solver::Monitor;
use crate::{Error, Solver};

/// One position's moves may take so much under any budget, as a table's least buffers do.
const FREE_BYTES: usize = MIB as usize;

/// Refuses a job of the front end's own that needs more than the budget. `job` completes "… needs about 3 GiB".
pub fn afford(solver: &Solver, bytes: u64, job: &str) -> Result<(), Error> {
    solver.begin().afford(bytes, || job.into())
}

/// An error's place and cause, for a front end to word.
pub fn message(error: &Error) -> Message {
    error.message()
}

/// Fills `rows` of `width` bytes on all threads. `fill` is given the number of a row, and some rows from that on.
pub fn fill_rows(
    solver: &Solver,
    rows: &mut [u8],
    width: usize,
    fill: impl Fn(u64, &mut [u8]) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    /// The rows for each thread between two reports of progress.
    const JOB: usize = 1 << 17;

    let limits = solver.begin().unmetered();
    let mut monitor = Monitor::new(&limits);
    let total = rows.len() / width;
    let threads = limits.threads_for(total, JOB);
    let rounds = rows.chunks_mut(threads * JOB * width);
    for (done, round) in (0..).step_by(threads * JOB).zip(rounds) {
        monitor.check("copying positions", done, total, 0)?;
        let jobs = (done as u64..)
            .step_by(JOB)
            .zip(round.chunks_mut(JOB * width));
        for result in threads::map(threads, jobs, |(first, rows)| fill(first, rows)) {
            result?;
        }
    }
    Ok(())
}

/// Monitors a list that a user's code fills, and may never stop filling. Call it with the list's length now and then.
pub fn monitor(solver: &Solver) -> impl FnMut(usize) -> Result<(), Error> + use<> {
    /// A small Python object, and its place in the list.
    const BYTES_PER_ITEM: usize = 64;
    const STAGE: &str = "taking items from one iterable";

    // The items are objects on the heap.
    let mut monitor = Monitor::owning(solver.begin()).keeping::<Box<u8>>();
    move |items| {
        let bytes = BYTES_PER_ITEM * items;
        let charged = if bytes > FREE_BYTES { bytes } else { 0 };
        monitor.check_growing(STAGE, items, items, charged)
    }
}

/// Refuses to make room for more moves of 64 bits than the budget can hold.
pub fn afford_moves(solver: &Solver, moves: u64, has_gains: bool) -> Result<(), Error> {
    /// The caller's list, and the engine's step, state, hash and link.
    const BYTES_PER_MOVE: u64 = 48;
    /// The caller's gain and flag, and the engine's three copies of the gain.
    const BYTES_PER_GAIN: u64 = 33;

    let per_move = BYTES_PER_MOVE + u64::from(has_gains) * BYTES_PER_GAIN;
    let bytes = moves.saturating_mul(per_move);
    if bytes <= FREE_BYTES as u64 {
        return Ok(());
    }
    let job = || format!("a position with {moves} moves");
    solver.begin().afford(bytes, job)
}
