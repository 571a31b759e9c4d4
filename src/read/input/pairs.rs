//! Collects pairs of ids, through the vector parser and, for a long run of plain lines in a file, on all threads.

use std::ops::RangeInclusive;
use std::sync::Mutex;

use crate::board::Graph;
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::buffer::reserve;
use crate::machine::file::read_at;
use crate::machine::pairs::{self, Layout};
use crate::machine::simd::tuned;
use crate::machine::threads::{lock, pipeline};
use crate::read::input::source::Source;

/// What one thread reads at a time: with its pairs, it stays in the cache.
const CHUNK: usize = if cfg!(test) { 1 << 11 } else { 1 << 18 };
/// No line that the fast path takes is longer.
const LONGEST: usize = 64;

pub struct Pairs {
    pub list: Vec<[u32; 2]>,
    /// The least and the greatest id so far.
    pub bounds: Bounds,
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub least: u32,
    pub greatest: u32,
}

impl Bounds {
    pub const NONE: Self = Self {
        least: u32::MAX,
        greatest: 0,
    };

    #[inline(always)]
    pub fn of(ids: &[u32]) -> Self {
        ids.iter().fold(Self::NONE, |bounds, &id| {
            bounds.with(Self {
                least: id,
                greatest: id,
            })
        })
    }

    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            greatest: self.greatest.max(other.greatest),
        }
    }
}

/// The lines that the fast path may take.
#[derive(Clone)]
pub struct Plain {
    pub layout: Layout,
    pub ids: RangeInclusive<u32>,
}

impl Plain {
    /// Like `pairs::parse`, but it also stops at an id out of range, and gives the bounds of what it took.
    fn parse(&self, text: &[u8], most: usize, out: &mut Vec<[u32; 2]>) -> (usize, Bounds) {
        let before = out.len();
        let bytes = pairs::parse(text, self.layout, most, out);
        let taken = &out[before..];
        let bounds = tuned(
            #[inline(always)]
            || Bounds::of(taken.as_flattened()),
        );
        if taken.is_empty()
            || self.ids.contains(&bounds.least) && self.ids.contains(&bounds.greatest)
        {
            return (bytes, bounds);
        }
        let sound = taken
            .iter()
            .take_while(|pair| pair.iter().all(|id| self.ids.contains(id)))
            .count();
        out.truncate(before);
        self.parse(text, sound, out)
    }
}

impl Pairs {
    pub fn new() -> Self {
        Self {
            list: Vec::new(),
            bounds: Bounds::NONE,
        }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub fn push(&mut self, pair: [u32; 2], limits: &Limits) -> Result<()> {
        self.make_room(1, limits)?;
        self.list.push(pair);
        self.bounds = self.bounds.with(Bounds::of(&pair));
        Ok(())
    }

    #[inline]
    pub fn make_room(&mut self, more: usize, limits: &Limits) -> Result<()> {
        if self.list.capacity() - self.len() < more || self.len().is_multiple_of(1 << 12) {
            Graph::afford(0, self.len() as u64, limits)?;
        }
        reserve(&mut self.list, more)
    }

    /// Takes plain lines from the start of a line, until there are `total` pairs or a line needs more care.
    #[inline]
    pub fn take(&mut self, source: &mut Source, plain: &Plain, total: usize) -> Result<()> {
        let began = source.position();
        while self.len() < total {
            let (before, most) = (self.len(), total - self.len());
            // Threads start only after a long run, which bounds the work that an odd line can waste.
            if source.position() - began > 4 * CHUNK as u64
                && most > CHUNK
                && self.take_in_parallel(source, plain, total)?
            {
                return Ok(());
            }
            self.make_room(most.min(source.ready().len() / 4), &source.limits)?;
            let (bytes, bounds) = plain.parse(source.ready(), most, &mut self.list);
            self.bounds = self.bounds.with(bounds);
            source.consume(bytes, (self.len() - before) as u64);
            let rest = source.ready();
            if self.len() == total
                || rest.len() >= LONGEST
                || rest.contains(&b'\n')
                || !source.fill()?
            {
                break;
            }
        }
        Ok(())
    }

    /// Each chunk of the file owns the lines that start in it. Chunks are appended in order up to the first that is
    /// not plain throughout. Returns false if threads are of no use here.
    fn take_in_parallel(
        &mut self,
        source: &mut Source,
        plain: &Plain,
        total: usize,
    ) -> Result<bool> {
        let Some((file, start)) = source.file().filter(|_| source.limits.threads > 1) else {
            return Ok(false);
        };
        let length = file.metadata()?.len();
        let spare = Mutex::new(Vec::new());
        let parse = |offset: u64| -> Result<Chunk> {
            let (mut text, mut pairs) = lock(&spare)
                .pop()
                .unwrap_or_else(|| (vec![0; CHUNK + LONGEST], Vec::new()));
            let filled = read_at(file, &mut text, offset - 1)?;
            let next_line =
                |from: usize| Some(from + 1 + memchr::memchr(b'\n', text.get(from..filled)?)?);
            let owned = next_line(0).unwrap_or(filled)..next_line(CHUNK).unwrap_or(filled);
            pairs.clear();
            let (bytes, bounds) = plain.parse(&text[owned.clone()], usize::MAX, &mut pairs);
            Ok(Chunk {
                start: offset - 1 + owned.start as u64,
                bytes,
                bounds,
                text,
                pairs,
            })
        };
        let (before, mut end, mut failure) = (self.len(), start, None);
        let mut append = |chunk: Chunk| -> Result<bool> {
            let fits = chunk.start == end && self.len() + chunk.pairs.len() <= total;
            if fits {
                // Room for the rest of the file at this density spares the list from moving.
                let rest = length.saturating_sub(end) as u128 * chunk.pairs.len() as u128
                    / chunk.bytes.max(1) as u128;
                if self.list.capacity() - self.len() < chunk.pairs.len() {
                    let likely = (rest + rest / 16).min(u128::from(source.limits.max_memory() / 16))
                        as usize;
                    self.make_room(
                        likely.min(total - self.len()).max(chunk.pairs.len()),
                        &source.limits,
                    )?;
                }
                Graph::afford(0, self.len() as u64, &source.limits)?;
                self.list.extend_from_slice(&chunk.pairs);
                self.bounds = self.bounds.with(chunk.bounds);
                end += chunk.bytes as u64;
            }
            lock(&spare).push((chunk.text, chunk.pairs));
            Ok(fits)
        };
        let mut offsets = (start..length).step_by(CHUNK);
        let threads = source.limits.threads_for(offsets.size_hint().0, 2);
        let commit = |chunk: Result<Chunk>| {
            chunk
                .and_then(&mut append)
                .map_err(|error| failure = Some(error))
                == Ok(true)
        };
        pipeline(threads, || offsets.next(), parse, commit);
        source.jump(end - start, (self.len() - before) as u64)?;
        failure.map_or(Ok(true), Err)
    }
}

struct Chunk {
    /// The offset of its first line, and the length of the plain lines from there.
    start: u64,
    bytes: usize,
    bounds: Bounds,
    text: Vec<u8>,
    pairs: Vec<[u32; 2]>,
}

#[cfg(test)]
mod tests {
    use std::io::{Seek, Write};

    use super::*;

    #[test]
    fn chunks_on_threads_agree_with_reading_line_by_line() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..if cfg!(miri) { 1 } else { 60 } {
            let (mut text, mut written, rarity) =
                (String::new(), Vec::new(), random.u32(500..20_000));
            for _ in 0..random.usize(3000..9000) {
                let pair = [
                    random.u32(..) >> random.u8(..32),
                    random.u32(..) >> random.u8(..32),
                ];
                let gap = if random.u32(..rarity) == 0 {
                    " ".repeat(random.usize(2..3 * CHUNK))
                } else {
                    " ".into()
                };
                text += &format!(
                    "{}{gap}{}{}",
                    pair[0],
                    pair[1],
                    ["\n", "\r\n"][random.usize(..2)]
                );
                written.push(pair);
            }
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(text.trim_end().as_bytes()).unwrap();
            file.rewind().unwrap();

            let (mut source, mut pairs) = (
                Source::new(file.into(), crate::testing::unlimited(3)),
                Pairs::new(),
            );
            let plain = Plain {
                layout: Layout::PLAIN,
                ids: 0..=u32::MAX,
            };
            for total in [random.usize(..written.len()), written.len()] {
                while pairs
                    .take(&mut source, &plain, total)
                    .map(|()| pairs.len() < total)
                    .unwrap()
                {
                    let line = source.line(usize::MAX).unwrap().unwrap();
                    assert_eq!(line.line, pairs.len() as u64 + 1);
                    let ids: Vec<u32> = line
                        .words()
                        .map(|word| word.natural("an id").unwrap() as u32)
                        .collect();
                    pairs.push([ids[0], ids[1]], &Limits::default()).unwrap();
                }
                assert_eq!(pairs.list, written[..total]);
            }
            assert_eq!(
                pairs.bounds.greatest,
                *written.as_flattened().iter().max().unwrap()
            );
            assert!(source.line(usize::MAX).unwrap().is_none());
        }
    }
}
