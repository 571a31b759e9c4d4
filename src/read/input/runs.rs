//! Runs of plain lines, an edge each. They go through a fast parser and, if they are long and in a file, to all threads.
//!
//! A format reads one line with care, and then lets a [`FastPath`] take all the lines of the same shape that follow.
//! That stops at the first which is in any way unusual, so it never reports an error in the text.

use std::fs::File;
use std::sync::Mutex;

use super::source::Source;
use crate::board::GraphBuilder;
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::file::read_at;
use crate::machine::threads::{lock, pipeline};

/// Threads start only after a run of so many chunks, which bounds the work that an odd line can waste.
const LONG_RUN: usize = 4;
/// The fewest chunks that are worth a thread.
const CHUNKS_PER_THREAD: usize = 2;
/// Room that is reserved on a guess takes at most half the budget, at 8 bytes an edge.
const BUDGET_PER_GUESSED_EDGE: u64 = 16;
/// A guess at the number of edges is raised by one part in so many.
const SLACK: u128 = 16;

/// The lines that a parser has taken.
#[derive(Clone, Copy, Default)]
pub struct Taken {
    pub bytes: usize,
    pub lines: usize,
}

/// A parser for lines of one shape.
pub trait FastPath: Sync {
    /// The bytes that one thread reads at a time. With their batch, they stay in the cache.
    const CHUNK: usize;
    /// A longer line may end a run.
    const MAX_LINE: usize;

    /// Lines that are parsed, and not yet in the graph.
    type Batch: Send;

    fn new_batch(keeps_weights: bool) -> Self::Batch;

    /// Replaces `batch` by up to `max_lines` whole lines from the start of `text`.
    fn parse(&self, text: &[u8], max_lines: usize, batch: &mut Self::Batch) -> Taken;

    /// Adds the edges of a `batch` that is parsed from `text`.
    fn append(&self, text: &[u8], batch: &mut Self::Batch, graph: &mut GraphBuilder) -> Result<()>;

    /// Both at once. Returns the bytes of the lines.
    #[inline]
    fn parse_and_append(
        &self,
        text: &[u8],
        max_lines: usize,
        batch: &mut Self::Batch,
        graph: &mut GraphBuilder,
    ) -> Result<usize> {
        let taken = self.parse(text, max_lines, batch);
        self.append(text, batch, graph)?;
        Ok(taken.bytes)
    }
}

/// Takes plain lines from the start of a line, until `graph` has `total` edges or a line needs more care.
#[inline]
pub fn take<P: FastPath>(
    path: &P,
    source: &mut Source,
    graph: &mut GraphBuilder,
    total: usize,
) -> Result<()> {
    let mut batch = P::new_batch(graph.keeps_weights());
    let long_run_end = source.position() + (LONG_RUN * P::CHUNK) as u64;
    while graph.edge_count() < total {
        let before = graph.edge_count();
        let wanted = total - before;
        let is_long = source.position() > long_run_end && wanted > P::CHUNK;
        if is_long && take_in_parallel(path, source, graph, total)? {
            break;
        }

        let bytes = path.parse_and_append(source.ready(), wanted, &mut batch, graph)?;
        source.consume(bytes, (graph.edge_count() - before) as u64);

        // Reading more could not change what the parser makes of such a line.
        let rest = source.ready();
        let holds_a_line = rest.len() >= P::MAX_LINE || rest.contains(&b'\n');
        if graph.edge_count() == total || holds_a_line || !source.fill()? {
            break;
        }
    }
    Ok(())
}

/// Each chunk of the file owns the lines that start in it. Chunks are appended in order up to the first that is not
/// plain throughout. Returns false if threads are of no use here.
fn take_in_parallel<P: FastPath>(
    path: &P,
    source: &mut Source,
    graph: &mut GraphBuilder,
    total: usize,
) -> Result<bool> {
    if source.limits.threads == 1 {
        return Ok(false);
    }
    let Some((file, start)) = source.file() else {
        return Ok(false);
    };
    let before = graph.edge_count();
    let keeps_weights = graph.keeps_weights();
    let mut appender = Appender {
        graph,
        limits: &source.limits,
        total,
        end: start,
        file_length: file.metadata()?.len(),
    };
    let mut offsets = (start..appender.file_length).step_by(P::CHUNK);
    let (chunks, _) = offsets.size_hint();
    let threads = source.limits.threads_for(chunks, CHUNKS_PER_THREAD);

    let spare = Mutex::new(Vec::new());
    let parse = |offset| {
        let used = lock(&spare).pop();
        let mut chunk = used.unwrap_or_else(|| Chunk::new(keeps_weights));
        chunk.parse(path, file, offset).map(|()| chunk)
    };
    let mut appended = Ok(true);
    let commit = |chunk: Result<Chunk<P>>| {
        appended = chunk.and_then(|mut chunk| {
            let fits = appender.append(path, &mut chunk);
            lock(&spare).push(chunk);
            fits
        });
        matches!(appended, Ok(true))
    };
    pipeline(threads, || offsets.next(), parse, commit);

    let bytes = appender.end - start;
    source.jump(bytes, (graph.edge_count() - before) as u64)?;
    appended?;
    Ok(true)
}

/// The plain lines at the start of a part of the file. Its memory passes from one part to another.
struct Chunk<P: FastPath> {
    buffer: Vec<u8>,
    /// Where its first line is in the buffer, and in the file.
    start: usize,
    offset: u64,
    taken: Taken,
    batch: P::Batch,
}

impl<P: FastPath> Chunk<P> {
    fn new(keeps_weights: bool) -> Self {
        Self {
            buffer: vec![0; P::CHUNK + P::MAX_LINE],
            start: 0,
            offset: 0,
            taken: Taken::default(),
            batch: P::new_batch(keeps_weights),
        }
    }

    /// Parses the lines that start within `CHUNK` bytes from `offset`.
    fn parse(&mut self, path: &P, file: &File, offset: u64) -> Result<()> {
        // The byte before the chunk tells whether a line starts with it.
        let origin = offset - 1;
        let filled = read_at(file, &mut self.buffer, origin)?;
        let text = &self.buffer[..filled];
        self.start = next_line(text, 0);
        self.offset = origin + self.start as u64;
        let lines = &text[self.start..next_line(text, P::CHUNK)];
        self.taken = path.parse(lines, usize::MAX, &mut self.batch);
        Ok(())
    }
}

/// The start of the first line after the byte at `from`, or the end of `text`.
fn next_line(text: &[u8], from: usize) -> usize {
    let rest = text.get(from..).unwrap_or_default();
    memchr::memchr(b'\n', rest).map_or(text.len(), |ending| from + ending + 1)
}

/// Adds chunks to a graph, in order.
struct Appender<'a> {
    graph: &'a mut GraphBuilder,
    limits: &'a Limits,
    /// The most edges that the graph may get.
    total: usize,
    /// The offset up to which the file is in the graph.
    end: u64,
    file_length: u64,
}

impl Appender<'_> {
    /// Adds a chunk, unless the one before it stopped early or it has too many edges. Tells whether it did.
    fn append<P: FastPath>(&mut self, path: &P, chunk: &mut Chunk<P>) -> Result<bool> {
        let Taken { bytes, lines } = chunk.taken;
        let wanted = self.total - self.graph.edge_count();
        if chunk.offset != self.end || lines > wanted {
            return Ok(false);
        }
        if self.graph.room() < lines {
            // Room for the rest of the file spares the list from moving.
            let likely = self.edges_to_come(chunk.taken);
            self.graph.reserve(likely.clamp(lines, wanted))?;
        }
        path.append(&chunk.buffer[chunk.start..], &mut chunk.batch, self.graph)?;
        self.end += bytes as u64;
        Ok(true)
    }

    /// A guess at the edges in the rest of the file, if it is as dense as the `sample`.
    fn edges_to_come(&self, sample: Taken) -> usize {
        let bytes = u128::from(self.file_length.saturating_sub(self.end));
        let edges = bytes * sample.lines as u128 / sample.bytes.max(1) as u128;
        let affordable = self.limits.max_memory() / BUDGET_PER_GUESSED_EDGE;
        (edges + edges / SLACK).min(affordable.into()) as usize
    }
}
