//! Solves a stream of boards on all threads, and answers in input order, in constant memory.
//!
//! Boards go to the threads in batches, which grow while they prove quick. A large board, or one that needs more than
//! a thread's share of the memory, is solved alone. A batch ends early where more input would have to be waited for,
//! so a slow pipe gets each answer as soon as it is due.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

use super::span::Span;
use super::{Draft, Format, Graphs, Grids, Lines, Opened, Uniform};
use crate::board::{Board, Grid};
use crate::error::{ErrorKind, Result};
use crate::limits::Limits;
use crate::machine::threads::pipeline;

/// Work is counted in vertices, edges and cells.
const BATCH: usize = 1 << 16;
const LARGE: usize = 1 << 20;
/// The work in a board however small.
const OVERHEAD: usize = 64;
/// Bytes of graph6 to a unit of work.
const BYTES: usize = 4;
/// About how long a batch should take, and how long a run goes without starting threads.
const QUICK: Duration = Duration::from_millis(2);

pub enum Feed {
    Graphs(Box<Graphs>),
    Grids(Box<Grids>),
}

/// Boards as far as the reading thread takes them. One board comes with its text, if that is kept.
pub enum Entry {
    Graph(Draft, Vec<u8>),
    Grid(Grid, Vec<u8>),
    Lines(Lines),
}

/// What is done with a board and its text.
pub type Visit<'a> = &'a mut dyn FnMut(Board, &[u8]) -> Result<()>;

impl Entry {
    pub fn uniform(&self) -> Option<Uniform<'_>> {
        if let Self::Lines(lines) = self {
            lines.uniform()
        } else {
            None
        }
    }

    /// Visits each board. Edges are `directed` unless their direction is stated.
    pub fn each(&self, directed: bool, limits: &Limits, visit: Visit) -> Result<()> {
        match self {
            Self::Graph(draft, text) => visit(Board::Graph(&draft.build(directed, limits)?), text),
            Self::Grid(grid, text) => visit(Board::Grid(grid), text),
            Self::Lines(lines) => lines
                .spans()
                .try_for_each(|line| lines.visit(&line, limits, visit)),
        }
    }
}

impl Lines {
    pub fn visit(&self, line: &Span, limits: &Limits, visit: Visit) -> Result<()> {
        let Some(draft) = self.decode(line, limits)? else {
            return Ok(());
        };
        let visited = draft
            .build(false, limits)
            .and_then(|graph| visit(Board::Graph(&graph), line.text()));
        visited.map_err(|error| error.at_line(line.line))
    }
}

impl Feed {
    pub fn format(&self) -> Format {
        match self {
            Self::Graphs(graphs) => graphs.format(),
            Self::Grids(grids) => grids.format(),
        }
    }

    fn opened(&mut self) -> &mut Opened {
        match self {
            Self::Graphs(graphs) => &mut graphs.opened,
            Self::Grids(grids) => &mut grids.opened,
        }
    }

    /// The next entry, and the work in it.
    fn next(&mut self, quota: usize) -> Result<Option<(Entry, usize)>> {
        Ok(match self {
            Self::Graphs(graphs) if graphs.format() == Format::Graph6 => {
                let lines = Lines::read(&mut graphs.opened.source, quota * BYTES, graphs.directed);
                lines
                    .map_err(|error| graphs.opened.blame(error))?
                    .map(|lines| {
                        let work = lines.bytes() / BYTES;
                        (Entry::Lines(lines), work)
                    })
            }
            _ => self.one()?,
        })
    }

    /// The next board by itself, and the work in it.
    pub fn one(&mut self) -> Result<Option<(Entry, usize)>> {
        Ok(match self {
            Self::Graphs(graphs) => graphs.next_draft()?.map(|draft| {
                let work = draft.vertices + draft.pairs.len();
                (Entry::Graph(draft, graphs.opened.text()), work)
            }),
            Self::Grids(grids) => grids.next().transpose()?.map(|grid| {
                let work = grid.cells.bytes.len();
                (Entry::Grid(grid, grids.opened.text()), work)
            }),
        })
    }

    fn batch(&mut self, quota: usize) -> Option<Batch> {
        let mut batch = Batch {
            entries: Vec::new(),
            work: 0,
            end: Ok(()),
        };
        loop {
            match self.next(quota) {
                Ok(Some((entry, work))) => {
                    batch.entries.push(entry);
                    batch.work += work + OVERHEAD;
                }
                Ok(None) => return (batch.work > 0).then_some(batch),
                Err(error) => {
                    return Some(Batch {
                        end: Err(error),
                        ..batch
                    });
                }
            }
            let waits = !self.opened().source.has_line();
            if batch.work >= quota
                || waits
                || self.format() != Format::Graph6 && self.opened().source.ready().len() < 256
            {
                return Some(batch);
            }
        }
    }

    /// `solve` adds an entry's answers to its batch's output, and `commit` takes the outputs in order. At an error,
    /// all answers before it are committed.
    pub fn stream<Output: Default + Send>(
        &mut self,
        solve: impl Fn(&Entry, &Limits, &mut Output) -> Result<()> + Sync,
        mut commit: impl FnMut(Output) -> Result<()> + Send,
    ) -> Result<()> {
        let (all, name) = (
            self.opened().source.limits.clone(),
            self.opened().name.clone(),
        );
        let share = Limits {
            threads: 1,
            max_memory: all.max_memory / all.threads as u64,
            on_progress: None,
            ..all.clone()
        };
        let (quota, turns, began) = (AtomicUsize::new(1), RwLock::new(()), Instant::now());
        let run = |batch: &Batch, limits: &Limits| {
            let (mut output, began) = (Output::default(), Instant::now());
            let solved = batch
                .entries
                .iter()
                .try_for_each(|entry| solve(entry, limits, &mut output));
            let pace = QUICK.div_duration_f64(began.elapsed()).min(4.0);
            quota.store(
                ((batch.work as f64 * pace) as usize).clamp(1, BATCH),
                Relaxed,
            );
            (
                output,
                solved.map_err(|error| {
                    if let (Some(name), Some(_)) = (&name, error.line()) {
                        error.in_file(name)
                    } else {
                        error
                    }
                }),
            )
        };
        let run_beside_others = |batch: Batch| {
            let shared = turns.read().map(|_turn| run(&batch, &share)).ok();
            let done = shared.filter(
                |(_, solved)| !matches!(solved, Err(error) if error.kind() == ErrorKind::Limit),
            );
            let (output, solved) = done.unwrap_or_else(|| {
                let _turn = turns.write().unwrap_or_else(PoisonError::into_inner);
                run(&batch, &all)
            });
            (output, solved.and(batch.end))
        };
        let mut held = None;
        while let Some(batch) = held.take().or_else(|| self.batch(quota.load(Relaxed))) {
            if began.elapsed() < QUICK || batch.work >= LARGE || all.threads == 1 {
                let (output, solved) = run(&batch, &all);
                commit(output).and(solved).and(batch.end)?;
                continue;
            }
            let (mut first, mut dry, mut result) = (Some(batch), false, Ok(()));
            let next = || {
                // No thread waits on a silent pipe, since an error must not have to wait for that thread.
                let more = || {
                    if dry || self.opened().source.is_starved() {
                        None
                    } else {
                        self.batch(quota.load(Relaxed))
                    }
                };
                let batch = first.take().or_else(more);
                dry = batch.as_ref().is_none_or(|batch| batch.work >= LARGE);
                if dry && batch.is_some() {
                    held = batch;
                    return None;
                }
                batch
            };
            let finish = |(output, solved)| {
                commit(output)
                    .and(solved)
                    .map_err(|error| result = Err(error))
                    .is_ok()
            };
            pipeline(all.threads, next, run_beside_others, finish);
            result?;
        }
        Ok(())
    }
}

struct Batch {
    entries: Vec<Entry>,
    work: usize,
    /// The error that follows the entries, if any.
    end: Result<()>,
}
