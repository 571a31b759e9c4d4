//! The fast path for lines of two ids and perhaps a weight, through the vector parser.

use std::ops::RangeInclusive;

use super::runs::{self, FastPath, Taken};
use super::source::Source;
use crate::board::{Bounds, GraphBuilder};
use crate::error::Result;
use crate::machine::pairs::{self, Layout};

/// The shortest line that it takes, which is `1 2` and its ending.
const MIN_LINE: usize = 4;

/// The lines that the fast path may take.
pub struct PlainLines {
    pub layout: Layout,
    pub ids: RangeInclusive<u32>,
}

pub struct Batch {
    pairs: Vec<[u32; 2]>,
    bounds: Bounds,
    weights: Option<Vec<f64>>,
}

impl PlainLines {
    /// Takes plain lines from the start of a line, until `graph` has `total` edges or a line needs more care.
    #[inline]
    pub fn take(&self, source: &mut Source, graph: &mut GraphBuilder, total: usize) -> Result<()> {
        if graph.keeps_weights() && !self.layout.weighted {
            return Ok(());
        }
        runs::take(self, source, graph, total)
    }

    /// Appends the ids on up to `max_lines` leading lines of `text`, and replaces the `weights` if they are kept. It
    /// also stops at an id out of range. Returns the bytes of those lines, and the bounds of their ids.
    fn parse_into(
        &self,
        text: &[u8],
        max_lines: usize,
        out: &mut Vec<[u32; 2]>,
        weights: &mut Option<Vec<f64>>,
    ) -> (usize, Bounds) {
        let before = out.len();
        let bytes = match weights {
            Some(weights) => {
                weights.clear();
                pairs::weighted::parse(text, self.layout, max_lines, out, weights)
            }
            None => pairs::parse(text, self.layout, max_lines, out),
        };
        let taken = &out[before..];
        let bounds = Bounds::of_many(taken);
        let in_range = |id: &u32| self.ids.contains(id);
        if taken.is_empty() || (in_range(&bounds.least) && in_range(&bounds.greatest)) {
            return (bytes, bounds);
        }
        // This happens once: the second parse stops before the id at fault.
        let sound = taken.iter().take_while(|pair| pair.iter().all(in_range));
        let sound = sound.count();
        out.truncate(before);
        self.parse_into(text, sound, out, weights)
    }
}

impl FastPath for PlainLines {
    const CHUNK: usize = if cfg!(test) { 1 << 11 } else { 1 << 18 };
    const MAX_LINE: usize = 64;

    type Batch = Batch;

    fn new_batch(keeps_weights: bool) -> Batch {
        Batch {
            pairs: Vec::new(),
            bounds: Bounds::NONE,
            weights: keeps_weights.then(Vec::new),
        }
    }

    fn parse(&self, text: &[u8], max_lines: usize, batch: &mut Batch) -> Taken {
        batch.pairs.clear();
        let (bytes, bounds) =
            self.parse_into(text, max_lines, &mut batch.pairs, &mut batch.weights);
        batch.bounds = bounds;
        let lines = batch.pairs.len();
        Taken { bytes, lines }
    }

    fn append(&self, _: &[u8], batch: &mut Batch, graph: &mut GraphBuilder) -> Result<()> {
        graph.add_edges(&batch.pairs, batch.bounds)?;
        graph.add_weights(batch.weights.as_deref().unwrap_or_default())
    }

    /// The ids go straight into the graph, which spares a copy.
    #[inline]
    fn parse_and_append(
        &self,
        text: &[u8],
        max_lines: usize,
        batch: &mut Batch,
        graph: &mut GraphBuilder,
    ) -> Result<usize> {
        let mut taken_bytes = 0;
        graph.reserve(max_lines.min(text.len() / MIN_LINE))?;
        graph.add_edges_with(|edges| {
            let (bytes, bounds) = self.parse_into(text, max_lines, edges, &mut batch.weights);
            taken_bytes = bytes;
            bounds
        });
        graph.add_weights(batch.weights.as_deref().unwrap_or_default())?;
        Ok(taken_bytes)
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;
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
        let gaps = vec((any::<Index>(), 2..3 * PlainLines::CHUNK), 0..4);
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
