//! Solves a stream of boards on all threads, and answers in input order, in constant memory.
//!
//! Small boards go to the threads in batches. A large one is solved alone, with every thread. A batch ends early
//! where more input would have to be waited for, so a slow pipe gets each answer as soon as it is due.

use super::{Draft, Graphs, Grids, Opened};
use crate::board::Grid;
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::threads::pipeline;

/// Work is counted in vertices, edges and cells.
const BATCH: usize = 1 << 16;
const LARGE: usize = 1 << 20;
/// The work in a board however small.
const OVERHEAD: usize = 64;

pub trait Feed: Send {
    type Board: Send;

    /// The next board, and the work in it.
    fn next_board(&mut self) -> Result<Option<(Self::Board, usize)>>;
    fn opened(&self) -> &Opened;
}

impl Feed for Graphs {
    type Board = Draft;

    fn next_board(&mut self) -> Result<Option<(Draft, usize)>> {
        Ok(self
            .next_draft()?
            .map(|draft| (draft.vertices + draft.pairs.len(), draft))
            .map(|(work, draft)| (draft, work)))
    }

    fn opened(&self) -> &Opened {
        &self.opened
    }
}

impl Feed for Grids {
    type Board = Grid;

    fn next_board(&mut self) -> Result<Option<(Grid, usize)>> {
        Ok(self.next().transpose()?.map(|grid| (grid.cells.bytes.len(), grid)).map(|(work, grid)| (grid, work)))
    }

    fn opened(&self) -> &Opened {
        &self.opened
    }
}

struct Batch<B> {
    boards: Vec<B>,
    work: usize,
    /// The error that follows the boards, if any.
    end: Result<()>,
}

fn next_batch<F: Feed>(feed: &mut F) -> Option<Batch<F::Board>> {
    let mut batch = Batch { boards: Vec::new(), work: 0, end: Ok(()) };
    loop {
        match feed.next_board() {
            Ok(Some((board, work))) => {
                batch.boards.push(board);
                batch.work += work + OVERHEAD;
            }
            Ok(None) => return (batch.work > 0).then_some(batch),
            Err(error) => return Some(Batch { end: Err(error), ..batch }),
        }
        if batch.work >= BATCH || feed.opened().source.ready().len() < 256 {
            return Some(batch);
        }
    }
}

/// `solve` adds a board's answer to its batch's output, and `commit` takes the outputs in order. At an error, all
/// answers before it are committed.
pub fn stream<F: Feed, Output: Default + Send>(
    feed: &mut F,
    solve: impl Fn(F::Board, &Limits, &mut Output) -> Result<()> + Sync,
    mut commit: impl FnMut(Output) -> Result<()> + Send,
) -> Result<()> {
    let all = feed.opened().source.limits.clone();
    let one = Limits { threads: 1, ..all.clone() };
    let run = |batch: Batch<F::Board>, limits: &Limits| {
        let mut output = Output::default();
        let solved = batch.boards.into_iter().try_for_each(|board| solve(board, limits, &mut output));
        (output, solved.and(batch.end))
    };
    let mut finish = |(output, solved): (Output, Result<()>)| commit(output).and(solved);
    let (mut held, mut work) = (None, 0);
    while let Some(batch) = held.take().or_else(|| next_batch(feed)) {
        work += batch.work;
        if work <= 2 * BATCH || batch.work >= LARGE || all.threads == 1 {
            finish(run(batch, &all))?;
            continue;
        }
        let (mut first, mut dry, mut result) = (Some(batch), false, Ok(()));
        let next = || {
            let batch = first.take().or_else(|| if dry { None } else { next_batch(feed) });
            dry = batch.as_ref().is_none_or(|batch| batch.work >= LARGE);
            if dry && batch.is_some() {
                held = batch;
                return None;
            }
            batch
        };
        pipeline(
            all.threads,
            next,
            |batch| run(batch, &one),
            |done| finish(done).map_err(|error| result = Err(error)).is_ok(),
        );
        result?;
    }
    Ok(())
}
