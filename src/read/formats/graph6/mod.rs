//! graph6, sparse6 and digraph6, as nauty's `formats.txt` defines them: one graph a line, six bits a byte.

pub mod lines;

use crate::board::Graph;
use crate::error::{Result, count, quoted};
use crate::limits::Limits;
use crate::read::draft::{Direction, Draft};
use crate::read::input::pairs::Pairs;
use crate::read::input::source::Source;
use crate::read::input::span::Span;

const HEADERS: [&[u8]; 3] = [b">>graph6<<", b">>sparse6<<", b">>digraph6<<"];

pub fn has_header(line: &[u8]) -> bool {
    HEADERS.iter().any(|header| line.starts_with(header))
}

/// The mark of the line's format, if it has one, and the rest.
fn parts(line: &[u8]) -> (Option<u8>, &[u8]) {
    match HEADERS
        .iter()
        .find_map(|header| line.strip_prefix(*header))
        .unwrap_or(line)
    {
        [mark @ (b':' | b';' | b'&'), rest @ ..] => (Some(*mark), rest),
        rest => (None, rest),
    }
}

pub fn in_alphabet(line: &[u8]) -> bool {
    let body = parts(line).1;
    !body.is_empty() && body.iter().all(|byte| (63..127).contains(byte))
}

/// Whether a line in the alphabet has the length that its number of vertices calls for.
pub fn is_sound(line: &[u8]) -> bool {
    let (mark, body) = parts(line);
    order(body).is_some_and(|(n, rest)| {
        matrix_bits(mark, n).is_none_or(|bits| bits.div_ceil(6) == rest.len() as u128)
    })
}

/// The number of vertices, and the bytes after it.
fn order(body: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) = match body {
        [126, 126, rest @ ..] => rest.split_at_checked(6)?,
        [126, rest @ ..] => rest.split_at_checked(3)?,
        _ => body.split_at_checked(1)?,
    };
    Some((
        digits
            .iter()
            .fold(0, |n, byte| n << 6 | u64::from(byte - 63)),
        rest,
    ))
}

fn matrix_bits(mark: Option<u8>, n: u64) -> Option<u128> {
    let n = u128::from(n);
    match mark {
        None => Some(n * n.saturating_sub(1) / 2),
        Some(b'&') => Some(n * n),
        Some(_) => None,
    }
}

pub fn graph(source: &mut Source) -> Result<Option<Draft>> {
    let limits = source.limits.clone();
    while let Some(line) = source.line(usize::MAX)? {
        if let Some(draft) = decode(&line, &limits)? {
            return Ok(Some(draft));
        }
    }
    Ok(None)
}

/// The graph on one line, unless that is blank.
pub fn decode(line: &Span, limits: &Limits) -> Result<Option<Draft>> {
    let (mark, body) = parts(line.text().trim_ascii());
    if let Some(place) = body.iter().position(|byte| !(63..127).contains(byte)) {
        let byte = &body[place..=place];
        return Err(line.part(byte).fault(format!(
            "graph6 has only the characters ? to ~, not {}",
            quoted(byte)
        )));
    }
    let (n, rest) = match (mark, order(body)) {
        (None, _) if body.is_empty() => return Ok(None),
        (Some(b';'), _) => {
            return Err(line
                .fault("this is incremental sparse6, which Outplay does not read: convert it with nauty's copyg -s"));
        }
        (_, None) => return Err(line.fault("this graph6 line ends inside its number of vertices")),
        (_, Some((0, _))) => return Err(line.fault("this graph6 line has no vertices")),
        (_, Some(found)) => found,
    };
    if let Some(bytes) = matrix_bits(mark, n)
        .map(|bits| bits.div_ceil(6))
        .filter(|&bytes| bytes != rest.len() as u128)
    {
        let (name, vertices) = (
            if mark.is_some() { "digraph6" } else { "graph6" },
            count(n, "vertex"),
        );
        let (wanted, found) = (bytes + (body.len() - rest.len()) as u128, body.len());
        return Err(line.fault(format!(
            "in {name}, a graph of {vertices} takes {wanted} characters, but this has {found}"
        )));
    }
    let mut pairs = Pairs::new();
    let read = Graph::afford(n, 0, limits).and_then(|()| {
        let edge = |from: u64, to: u64| pairs.push([from as u32, to as u32], limits);
        if mark == Some(b':') {
            sparse(n, rest, edge)
        } else {
            dense(n, rest, mark.is_some(), edge)
        }
    });
    read.map_err(|error| line.blame(error))?;
    Ok(Some(Draft::numbered(
        n,
        0,
        pairs.list,
        Direction::all(mark == Some(b'&')),
    )))
}

/// A digraph's whole matrix row by row, or a graph's upper triangle column by column.
fn dense(
    n: u64,
    bytes: &[u8],
    directed: bool,
    mut edge: impl FnMut(u64, u64) -> Result<()>,
) -> Result<()> {
    let (mut major, mut start) = (0, 0);
    for (index, byte) in (0..).zip(bytes).filter(|(_, byte)| **byte != 63) {
        for place in (0..6)
            .filter(|bit| (byte - 63) >> (5 - bit) & 1 == 1)
            .map(|bit| 6 * index + bit)
        {
            while place >= start + if directed { n } else { major } {
                start += if directed { n } else { major };
                major += 1;
            }
            match (major < n, directed) {
                (false, _) => {}
                (true, true) => edge(major, place - start)?,
                (true, false) => edge(place - start, major)?,
            }
        }
    }
    Ok(())
}

/// Each item is a bit that may step to the next vertex, and a number: a later vertex to leap to, or a neighbour.
fn sparse(n: u64, bytes: &[u8], mut edge: impl FnMut(u64, u64) -> Result<()>) -> Result<()> {
    let width = u64::BITS - (n - 1).leading_zeros();
    let (mut vertex, mut window, mut held) = (0, 0u64, 0);
    for byte in bytes {
        (window, held) = (window << 6 | u64::from(byte - 63), held + 6);
        while held > width {
            held -= width + 1;
            let number = window >> held & ((1 << width) - 1);
            vertex += window >> (held + width) & 1;
            if number > vertex {
                vertex = number;
            } else if vertex < n {
                edge(number, vertex)?;
            }
        }
    }
    Ok(())
}
