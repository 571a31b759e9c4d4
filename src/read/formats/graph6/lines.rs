//! A block of graph6 lines, which is left to a worker thread to decode.

use super::decode::{BITS, ZERO, decode, is_letter};
use crate::board::{EdgeList, Lanes, TinyGraphs};
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::bits::{Wide, transpose};
use crate::machine::simd::tuned;
use crate::read::input::source::Source;
use crate::read::input::span::Span;

/// The bits in a word, and so the side of a matrix that is transposed at once.
const WORD: usize = u64::BITS as usize;
/// The words in a [`Wide`].
const WORDS: usize = size_of::<Wide>() / size_of::<u64>();
/// The characters in a word.
const CHARACTERS: usize = size_of::<u64>();
/// Adding this to a word of characters subtracts 63 from each, in its low six bits.
const ONE_IN_EACH_BYTE: u64 = u64::from_le_bytes([1; CHARACTERS]);

/// Whole lines, as they were read.
pub struct Lines {
    text: Vec<u8>,
    first_line: u64,
    /// The direction that the user states.
    directed: Option<bool>,
}

/// A block whose lines are all plain graph6 with one small number of vertices, as nauty's generators write them.
pub struct Uniform<'a> {
    lines: &'a Lines,
    pub vertices: usize,
    /// The length of a line, with its ending.
    stride: usize,
}

impl Lines {
    /// One line, and as many more within `max_bytes` as need no waiting for.
    pub fn read(
        source: &mut Source,
        max_bytes: usize,
        directed: Option<bool>,
    ) -> Result<Option<Self>> {
        let first_line = source.line_number();
        let mut length = source.look(length_of_a_line)?;
        if length == 0 {
            return Ok(None);
        }
        let ready = source.ready();
        if ready[length - 1] == b'\n' {
            let within = &ready[..max_bytes.clamp(length, ready.len())];
            length = memchr::memrchr(b'\n', within).map_or(length, |last| last + 1);
        }
        let text = ready[..length].to_vec();
        let lines = memchr::memchr_iter(b'\n', &text).count().max(1);
        source.consume(length, lines as u64);
        Ok(Some(Self {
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
            .map(|(text, line)| Span::whole(text, line))
    }

    /// The graph on a line, unless that is blank.
    pub fn decode(&self, line: &Span, limits: &Limits) -> Result<Option<EdgeList>> {
        let graph = decode(line, limits)?;
        Ok(graph.map(|graph| graph.directed(self.directed)))
    }

    /// The block as tiny graphs of one size, if it is that.
    pub fn uniform(&self) -> Option<Uniform<'_>> {
        let text = &self.text[..];
        let vertices = usize::from(text[0].wrapping_sub(ZERO));
        if !(1..=Lanes::MAX_VERTICES).contains(&vertices) || self.directed == Some(true) {
            return None;
        }
        let length = 1 + pairs_among(vertices).div_ceil(BITS as usize);
        let stride = memchr::memchr(b'\n', text)? + 1;
        let ending @ (b"\n" | b"\r\n") = text.get(length..stride)? else {
            return None;
        };
        let is_like_the_first = |line: &[u8]| {
            line[0] == text[0] && line[length] == ending[0] && line[stride - 1] == b'\n'
        };
        // With every ending in its place, the count shows that all other bytes are letters.
        let is_uniform = text.len().is_multiple_of(stride)
            && text.chunks_exact(stride).all(is_like_the_first)
            && count_letters(text) == text.len() / stride * length;
        is_uniform.then_some(Uniform {
            lines: self,
            vertices,
            stride,
        })
    }
}

/// Consumes a line, and gives its length with its ending.
fn length_of_a_line(source: &mut Source) -> Result<usize> {
    let start = source.position();
    source.line(usize::MAX)?;
    Ok((source.position() - start) as usize)
}

fn pairs_among(vertices: usize) -> usize {
    vertices * (vertices - 1) / 2
}

/// Counts in bytes, a short stretch at a time, which compiles to vector code.
fn count_letters(text: &[u8]) -> usize {
    let mut letters = 0;
    for stretch in text.chunks(u8::MAX.into()) {
        let in_stretch: u8 = stretch.iter().map(|&byte| u8::from(is_letter(byte))).sum();
        letters += usize::from(in_stretch);
    }
    letters
}

impl Uniform<'_> {
    /// The line of one graph, with its ending.
    pub fn span(&self, index: usize) -> Span<'_> {
        let start = index * self.stride;
        let line = self.lines.first_line + index as u64;
        Span::new(&self.lines.text, start..start + self.stride, line)
    }

    /// Puts up to 256 of the graphs into `lanes`. Eight characters of 64 lines are a matrix of bits, to be transposed.
    #[inline(always)]
    fn transpose_into(&self, chosen: &[u32], lanes: &mut Lanes) {
        const BITS_PER_CHARACTER: usize = BITS as usize;
        const PAIRS_PER_WORD: usize = CHARACTERS * BITS_PER_CHARACTER;
        let text = &self.lines.text[..];
        let mut pairs = (1..self.vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
        for word in 0..pairs_among(self.vertices).div_ceil(PAIRS_PER_WORD) {
            // The first character of a line is its number of vertices.
            let offset = 1 + word * CHARACTERS;
            let mut bits = [Wide::NONE; WORD];
            for (lane, &index) in chosen.iter().enumerate() {
                let characters = first_word(&text[index as usize * self.stride + offset..]);
                bits[lane % WORD].0[lane / WORD % WORDS] = characters + ONE_IN_EACH_BYTE;
            }
            transpose(&mut bits);
            for (place, (a, b)) in (0..PAIRS_PER_WORD).zip(&mut pairs) {
                let character = place / BITS_PER_CHARACTER;
                let bit = BITS_PER_CHARACTER - 1 - place % BITS_PER_CHARACTER;
                lanes.near[a][b] = bits[character * u8::BITS as usize + bit];
                lanes.near[b][a] = lanes.near[a][b];
            }
        }
    }
}

/// The first eight bytes of `text`, with zeros for any that it lacks.
#[inline(always)]
fn first_word(text: &[u8]) -> u64 {
    let bytes = match text.first_chunk() {
        Some(bytes) => *bytes,
        None => std::array::from_fn(|place| text.get(place).copied().unwrap_or(0)),
    };
    u64::from_le_bytes(bytes)
}

impl TinyGraphs for Uniform<'_> {
    fn len(&self) -> usize {
        self.lines.text.len() / self.stride
    }

    fn vertices(&self) -> usize {
        self.vertices
    }

    fn load(&self, chosen: &[u32], lanes: &mut Lanes) {
        tuned(
            #[inline(always)]
            || self.transpose_into(chosen, lanes),
        );
    }
}
