//! A block of graph6 lines, which is left to a worker thread to decode.

use crate::board::{Lanes, TinyGraphs};
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::bits::{Wide, transpose};
use crate::read::draft::Draft;
use crate::read::formats::graph6;
use crate::read::input::source::Source;
use crate::read::input::span::Span;

pub struct Lines {
    text: Vec<u8>,
    first_line: u64,
    directed: Option<bool>,
}

/// A block whose lines are all plain graph6 with one small number of vertices, as nauty's generators write them.
pub struct Uniform<'a> {
    lines: &'a Lines,
    pub vertices: usize,
    stride: usize,
}

impl Lines {
    /// One line, and as many more within `most` bytes as need no waiting for.
    pub fn read(source: &mut Source, most: usize, directed: Option<bool>) -> Result<Option<Self>> {
        let (start, first_line) = (source.position(), source.line_number());
        let first = source.look(|source| {
            source
                .line(usize::MAX)
                .map(drop)
                .map(|()| source.position() - start)
        })? as usize;
        let ready = source.ready();
        let more = ready[..first]
            .ends_with(b"\n")
            .then(|| memchr::memrchr(b'\n', &ready[..ready.len().min(most.max(first))]));
        let text = ready[..more.flatten().map_or(first, |last| last + 1)].to_vec();
        source.consume(
            text.len(),
            memchr::memchr_iter(b'\n', &text).count().max(1) as u64,
        );
        Ok((first > 0).then_some(Self {
            text,
            first_line,
            directed,
        }))
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Each line, with its ending.
    pub fn spans(&self) -> impl Iterator<Item = Span<'_>> {
        self.text
            .split_inclusive(|&byte| byte == b'\n')
            .zip(self.first_line..)
            .map(|(text, line)| Span::new(text, 0..text.len(), line))
    }

    /// The graph on a line, unless that is blank.
    pub fn decode(&self, line: &Span, limits: &Limits) -> Result<Option<Draft>> {
        Ok(graph6::decode(line, limits)?.map(|draft| draft.directed(self.directed)))
    }

    pub fn uniform(&self) -> Option<Uniform<'_>> {
        let (text, vertices) = (&self.text[..], usize::from(self.text[0].wrapping_sub(63)));
        let (length, stride) = (
            1 + (vertices * vertices.saturating_sub(1) / 2).div_ceil(6),
            memchr::memchr(b'\n', text)? + 1,
        );
        let ending = text
            .get(length..stride)
            .filter(|ending| matches!(ending, [b'\n'] | [b'\r', b'\n']))?;
        let letters = || {
            text.chunks(255).map(|bytes| {
                usize::from(
                    bytes
                        .iter()
                        .map(|byte| u8::from(byte.wrapping_sub(63) < 64))
                        .sum::<u8>(),
                )
            })
        };
        let sound = (1..=Lanes::MAX_VERTICES).contains(&vertices)
            && self.directed != Some(true)
            && text.len().is_multiple_of(stride)
            && text.chunks_exact(stride).all(|line| {
                line[0] == text[0] && line[length] == ending[0] && line[stride - 1] == b'\n'
            })
            && letters().sum::<usize>() == text.len() / stride * length;
        sound.then_some(Uniform {
            lines: self,
            vertices,
            stride,
        })
    }
}

impl Uniform<'_> {
    pub fn span(&self, index: usize) -> Span<'_> {
        Span::new(
            &self.lines.text,
            index * self.stride..(index + 1) * self.stride,
            self.lines.first_line + index as u64,
        )
    }

    /// Puts up to 256 of the graphs into `lanes`. Eight characters of 64 lines are a matrix of bits, to be transposed.
    #[inline(always)]
    fn transpose_into(&self, chosen: &[u32], lanes: &mut Lanes) {
        let text = &self.lines.text[..];
        let mut pairs = (1..self.vertices)
            .flat_map(|b| (0..b).map(move |a| (a, b)))
            .peekable();
        let mut offset = 1;
        while pairs.peek().is_some() {
            let mut bits = [Wide::NONE; 64];
            for (lane, &index) in chosen.iter().enumerate() {
                let rest = &text[index as usize * self.stride + offset..];
                let bytes = rest
                    .first_chunk()
                    .copied()
                    .unwrap_or_else(|| std::array::from_fn(|i| *rest.get(i).unwrap_or(&0)));
                // Adding 1 is subtracting 63, in the low six bits.
                bits[lane % 64].0[lane / 64 % 4] =
                    u64::from_le_bytes(bytes) + 0x0101_0101_0101_0101;
            }
            transpose(&mut bits);
            for (place, (a, b)) in (0..48).zip(&mut pairs) {
                lanes.near[a][b] = bits[place / 6 * 8 + 5 - place % 6];
                lanes.near[b][a] = lanes.near[a][b];
            }
            offset += 8;
        }
    }
}

impl TinyGraphs for Uniform<'_> {
    fn len(&self) -> usize {
        self.lines.text.len() / self.stride
    }

    fn vertices(&self) -> usize {
        self.vertices
    }

    fn load(&self, chosen: &[u32], lanes: &mut Lanes) {
        crate::machine::simd::tuned(
            #[inline(always)]
            || self.transpose_into(chosen, lanes),
        );
    }
}
