//! The fast path for lines of two ids and perhaps a weight: through the vector parser and, for a long run in a file,
//! on all threads.
//!
//! A format reads one line with care, and then lets this take all the lines of the same shape that follow. It stops
//! at the first that is in any way unusual, so it never reports an error in the text.

use std::fs::File;
use std::ops::RangeInclusive;
use std::sync::Mutex;

use super::source::Source;
use crate::board::{Bounds, GraphBuilder};
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::file::read_at;
use crate::machine::pairs::{self, Layout};
use crate::machine::threads::{lock, pipeline};

/// What one thread reads at a time: with its pairs, it stays in the cache.
const CHUNK: usize = if cfg!(test) { 1 << 11 } else { 1 << 18 };
/// Threads start only after a run of so many bytes, which bounds the work that an odd line can waste.
const LONG_RUN: u64 = 4 * CHUNK as u64;
/// The fewest chunks that are worth a thread.
const CHUNKS_PER_THREAD: usize = 2;
/// The shortest line that the fast path takes, which is `1 2` and its ending, and a bound on the longest.
const MIN_LINE: usize = 4;
const MAX_LINE: usize = 64;
/// Room that is reserved on a guess takes at most half the budget, at 8 bytes an edge.
const BUDGET_PER_GUESSED_EDGE: u64 = 16;
/// A guess at the number of edges is raised by one part in so many.
const SLACK: u128 = 16;

/// The lines that the fast path may take.
pub struct PlainLines {
    pub layout: Layout,
    pub ids: RangeInclusive<u32>,
}

/// Lines that were taken.
#[derive(Clone, Copy)]
struct Parsed {
    bytes: usize,
    bounds: Bounds,
}

impl PlainLines {
    /// Takes plain lines from the start of a line, until `graph` has `total` edges or a line needs more care.
    #[inline]
    pub fn take(&self, source: &mut Source, graph: &mut GraphBuilder, total: usize) -> Result<()> {
        if graph.keeps_weights() && !self.layout.weighted {
            return Ok(());
        }
        let mut weights = graph.keeps_weights().then(Vec::new);
        let began = source.position();
        while graph.edge_count() < total {
            let before = graph.edge_count();
            let wanted = total - before;
            let is_long = source.position() - began > LONG_RUN && wanted > CHUNK;
            if is_long && self.take_in_parallel(source, graph, total)? {
                break;
            }

            let text = source.ready();
            let mut bytes = 0;
            graph.reserve(wanted.min(text.len() / MIN_LINE))?;
            graph.add_edges_with(|edges| {
                let parsed = self.parse(text, wanted, edges, &mut weights);
                bytes = parsed.bytes;
                parsed.bounds
            });
            graph.add_weights(weights.as_deref().unwrap_or_default())?;
            source.consume(bytes, (graph.edge_count() - before) as u64);

            if graph.edge_count() == total || holds_a_line(source.ready()) || !source.fill()? {
                break;
            }
        }
        Ok(())
    }

    /// Appends the ids on up to `most` leading lines of `text`, and replaces the `weights` if they are kept. It also
    /// stops at an id out of range.
    fn parse(
        &self,
        text: &[u8],
        most: usize,
        out: &mut Vec<[u32; 2]>,
        weights: &mut Option<Vec<f64>>,
    ) -> Parsed {
        let before = out.len();
        let bytes = match weights {
            Some(weights) => {
                weights.clear();
                pairs::weighted::parse(text, self.layout, most, out, weights)
            }
            None => pairs::parse(text, self.layout, most, out),
        };
        let taken = &out[before..];
        let bounds = Bounds::of_many(taken);
        let in_range = |id: &u32| self.ids.contains(id);
        if taken.is_empty() || (in_range(&bounds.least) && in_range(&bounds.greatest)) {
            return Parsed { bytes, bounds };
        }
        // This happens once: the second parse stops before the id at fault.
        let sound = taken.iter().take_while(|pair| pair.iter().all(in_range));
        let sound = sound.count();
        out.truncate(before);
        self.parse(text, sound, out, weights)
    }

    /// Each chunk of the file owns the lines that start in it. Chunks are appended in order up to the first that is
    /// not plain throughout. Returns false if threads are of no use here.
    fn take_in_parallel(
        &self,
        source: &mut Source,
        graph: &mut GraphBuilder,
        total: usize,
    ) -> Result<bool> {
        let Some((file, start)) = source.file() else {
            return Ok(false);
        };
        if source.limits.threads == 1 {
            return Ok(false);
        }
        let before = graph.edge_count();
        let keeps_weights = graph.keeps_weights();
        let mut appender = Appender {
            graph,
            limits: &source.limits,
            total,
            end: start,
            file_length: file.metadata()?.len(),
        };
        let mut offsets = (start..appender.file_length).step_by(CHUNK);
        let (chunks, _) = offsets.size_hint();
        let threads = source.limits.threads_for(chunks, CHUNKS_PER_THREAD);

        let spare = Mutex::new(Vec::new());
        let parse = |offset| {
            let buffers = lock(&spare)
                .pop()
                .unwrap_or_else(|| Buffers::new(keeps_weights));
            self.parse_chunk(file, offset, buffers)
        };
        let mut appended = Ok(true);
        let commit = |chunk: Result<Chunk>| {
            appended = chunk.and_then(|chunk| {
                let fits = appender.append(&chunk);
                lock(&spare).push(chunk.buffers);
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

    /// Parses the lines that start within `CHUNK` bytes from `offset`.
    fn parse_chunk(&self, file: &File, offset: u64, mut buffers: Buffers) -> Result<Chunk> {
        // The byte before the chunk tells whether a line starts with it.
        let origin = offset - 1;
        let filled = read_at(file, &mut buffers.text, origin)?;
        let text = &buffers.text[..filled];
        let start = next_line(text, 0);
        let end = next_line(text, CHUNK);
        buffers.pairs.clear();
        let parsed = self.parse(
            &text[start..end],
            usize::MAX,
            &mut buffers.pairs,
            &mut buffers.weights,
        );
        Ok(Chunk {
            start: origin + start as u64,
            parsed,
            buffers,
        })
    }
}

/// Whether reading more could not change what the parser makes of the first line of `text`.
fn holds_a_line(text: &[u8]) -> bool {
    text.len() >= MAX_LINE || text.contains(&b'\n')
}

/// The start of the first line after the byte at `from`, or the end of `text`.
fn next_line(text: &[u8], from: usize) -> usize {
    let rest = text.get(from..).unwrap_or_default();
    memchr::memchr(b'\n', rest).map_or(text.len(), |ending| from + ending + 1)
}

/// A thread's memory, which passes from one chunk to another.
struct Buffers {
    text: Vec<u8>,
    pairs: Vec<[u32; 2]>,
    weights: Option<Vec<f64>>,
}

impl Buffers {
    fn new(keeps_weights: bool) -> Self {
        Self {
            text: vec![0; CHUNK + MAX_LINE],
            pairs: Vec::new(),
            weights: keeps_weights.then(Vec::new),
        }
    }
}

/// The plain lines at the start of a chunk.
struct Chunk {
    /// The offset of its first line in the file.
    start: u64,
    parsed: Parsed,
    buffers: Buffers,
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
    fn append(&mut self, chunk: &Chunk) -> Result<bool> {
        let pairs = &chunk.buffers.pairs;
        let wanted = self.total - self.graph.edge_count();
        if chunk.start != self.end || pairs.len() > wanted {
            return Ok(false);
        }
        if self.graph.room() < pairs.len() {
            // Room for the rest of the file spares the list from moving.
            let likely = self.edges_to_come(chunk);
            self.graph.reserve(likely.clamp(pairs.len(), wanted))?;
        }
        self.graph.add_edges(pairs, chunk.parsed.bounds)?;
        self.graph
            .add_weights(chunk.buffers.weights.as_deref().unwrap_or_default())?;
        self.end += chunk.parsed.bytes as u64;
        Ok(true)
    }

    /// A guess at the edges in the rest of the file, if it is as dense as `chunk`.
    fn edges_to_come(&self, chunk: &Chunk) -> usize {
        let bytes = u128::from(self.file_length.saturating_sub(self.end));
        let edges = bytes * chunk.buffers.pairs.len() as u128 / chunk.parsed.bytes.max(1) as u128;
        let most = self.limits.max_memory() / BUDGET_PER_GUESSED_EDGE;
        (edges + edges / SLACK).min(most.into()) as usize
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Seek, Write};

    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::testing::{config, unlimited};

    #[derive(Clone, Debug)]
    struct Line {
        pair: [u32; 2],
        /// More than one space is not plain.
        spaces: usize,
        ending: &'static str,
    }

    /// Plain lines with ids of every length, and a few lines that are not plain, and may span chunks.
    fn lines() -> impl Strategy<Value = Vec<Line>> {
        let id = || (any::<u32>(), 0..u32::BITS).prop_map(|(bits, shift)| bits >> shift);
        let plain = ([id(), id()], select(&["\n", "\r\n"][..]));
        let plain = plain.prop_map(|(pair, ending)| Line {
            pair,
            spaces: 1,
            ending,
        });
        let gaps = vec((any::<Index>(), 2..3 * CHUNK), 0..4);
        (vec(plain, 3000..9000), gaps).prop_map(|(mut lines, gaps)| {
            for (place, spaces) in gaps {
                place.get_mut(&mut lines).spaces = spaces;
            }
            lines
        })
    }

    fn file_of(lines: &[Line]) -> File {
        let mut text = String::new();
        for line in lines {
            let [from, to] = line.pair;
            text += &format!("{from}{}{to}{}", " ".repeat(line.spaces), line.ending);
        }
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(text.trim_end().as_bytes()).unwrap();
        file.rewind().unwrap();
        file
    }

    /// Reads as a format does: by the fast path, and by hand where that stops.
    fn read(source: &mut Source, graph: &mut GraphBuilder, total: usize) {
        let plain = PlainLines {
            layout: Layout::PLAIN,
            ids: 0..=u32::MAX,
        };
        loop {
            plain.take(source, graph, total).unwrap();
            if graph.edge_count() >= total {
                return;
            }
            let line = source.line(usize::MAX).unwrap().unwrap();
            assert_eq!(line.line, graph.edge_count() as u64 + 1);
            let mut words = line.words();
            let mut id = || words.next().unwrap().natural("an id").unwrap() as u32;
            graph.add_edge([id(), id()]).unwrap();
        }
    }

    proptest! {
        #![proptest_config(config(40))]

        #[test]
        fn chunks_on_threads_agree_with_reading_line_by_line(lines in lines(), pause: Index) {
            let written: Vec<_> = lines.iter().map(|line| line.pair).collect();
            let mut source = Source::new(file_of(&lines).into(), unlimited(3));
            let mut graph = GraphBuilder::new(&source.limits);
            for total in [pause.index(lines.len()), lines.len()] {
                read(&mut source, &mut graph, total);
                prop_assert_eq!(graph.edges(), &written[..total]);
            }
            let greatest = written.as_flattened().iter().max();
            prop_assert_eq!(Some(&graph.recent_bounds().greatest), greatest);
            prop_assert!(source.line(usize::MAX).unwrap().is_none());
        }
    }
}
