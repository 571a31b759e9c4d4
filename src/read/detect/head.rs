//! The first lines of an input, and the signatures that they may hold.

use super::probe::Probe;
use crate::error::Result;
use crate::read::formats::{dot, graph6};
use crate::read::input::number::is_digits;
use crate::read::input::source::Source;
use crate::read::input::span::Span;

/// How much of a line is looked at. It is more than a name can be, so that what follows a first name is seen.
const WIDTH: usize = 1 << 13;
/// How far the first line that is no comment is looked for, in bytes.
const MAX_PREAMBLE: u64 = 1 << 20;
/// How many lines of comments are kept.
const MAX_LINES: usize = 64;

/// The first lines that are not blank: comments and the like, and last the first that is none.
pub struct Head {
    pub lines: Vec<Line>,
}

/// The start of a line.
pub struct Line {
    written: Vec<u8>,
    /// The same in lower case, with one space between words.
    text: Vec<u8>,
    number: u64,
    /// Whether the line before is the word `graph`.
    follows_graph: bool,
}

impl Head {
    pub fn read(source: &mut Source) -> Result<Self> {
        let bound = source.position() + MAX_PREAMBLE;
        let mut lines = Vec::<Line>::new();
        while let Some(span) = source.line_start(WIDTH)? {
            let words: Vec<&[u8]> = span.words().map(|word| word.text()).collect();
            let line = Line {
                written: span.text().to_vec(),
                text: words.join(&b' ').to_ascii_lowercase(),
                number: span.line,
                follows_graph: lines.last().is_some_and(|last| last.text == b"graph"),
            };
            // Nothing that follows a banner needs to be waited for.
            let goes_on = line.is_preamble() && !line.text.starts_with(b"%%matrixmarket");
            lines.truncate(MAX_LINES);
            lines.push(line);
            if !goes_on || source.position() >= bound {
                break;
            }
        }
        Ok(Self { lines })
    }

    /// Whether one of the lines starts with one of the `prefixes`.
    pub fn begins(&self, prefixes: &[&str]) -> bool {
        let begins = |line: &Line| prefixes.iter().any(|prefix| line.begins(prefix));
        self.lines.iter().any(begins)
    }
}

impl Line {
    fn begins(&self, prefix: &str) -> bool {
        self.text.starts_with(prefix.as_bytes())
    }

    pub fn words(&self) -> Vec<&[u8]> {
        self.text.split(|&byte| byte == b' ').collect()
    }

    /// Whether it goes on beyond what is looked at.
    pub fn is_cut(&self) -> bool {
        self.written.len() == WIDTH
    }

    pub fn span(&self) -> Span<'_> {
        Span::whole(&self.written, self.number)
    }

    /// Whether it may come before a signature: a comment, or what GML has before its graph.
    fn is_preamble(&self) -> bool {
        matches!(
            self.words()[..],
            [b"c" | b"creator" | b"comment" | b"version", ..]
                | [b"graph"]
                | [[b'#' | b'%', ..], ..]
        )
    }
}

/// Whether the first line starts as a comment does.
pub fn opens_with_a_mark(probe: &mut Probe) -> Result<bool> {
    let first = probe.source.look(Source::peek_past_space)?;
    Ok(matches!(first, Some(b'#' | b'%')))
}

pub fn opens_dot(probe: &mut Probe) -> Result<bool> {
    Ok(probe.source.look(dot::begins))
}

pub fn opens_xml(line: &Line) -> bool {
    let is_root = |name: &[u8]| matches!(name, b"graphml" | b"gexf");
    let tag = line.text.strip_prefix(b"<").unwrap_or_default();
    let tag = tag.split(|byte| b" />".contains(byte)).next();
    let name = tag.and_then(|tag| tag.rsplit(|&byte| byte == b':').next());
    ["<?xml", "<!--", "<!doctype"]
        .iter()
        .any(|prefix| line.begins(prefix))
        || name.is_some_and(is_root)
}

/// GML may open with `graph` and `[` on lines of their own.
pub fn opens_gml(line: &Line) -> bool {
    line.begins("graph [") || line.begins("graph[") || (line.follows_graph && line.begins("["))
}

pub fn opens_json(line: &Line) -> bool {
    let Some((first, rest)) = line.text.split_first() else {
        return false;
    };
    let rest = rest.trim_ascii_start();
    match first {
        b'{' => matches!(rest, [] | [b'"' | b'}', ..]),
        b'[' => matches!(rest, [] | [b'"' | b'[' | b'{', ..] | [b']']),
        _ => false,
    }
}

pub fn opens_dimacs(line: &Line) -> bool {
    match line.words()[..] {
        [b"p", [b'a'..=b'z', ..], n, m, ..] => is_digits(n) && is_digits(m),
        _ => false,
    }
}

pub fn opens_parity_game(line: &Line) -> bool {
    matches!(line.words()[..], [b"parity", [digits @ .., b';']] if is_digits(digits))
}

/// networkx writes the command line, the time and the graph's name above an adjacency list.
pub fn is_from_networkx(probe: &mut Probe) -> Result<bool> {
    let is_edges = probe.clues.is_named_as_edges();
    let second = probe.head()?.lines.get(1);
    let is_a_time = |line: &Line| matches!(line.words()[..], [b"#", b"gmt", _, _, _, _, _]);
    Ok(!is_edges && second.is_some_and(is_a_time))
}

/// Whether the first line is a whole graph, and nothing at hand speaks against that.
///
/// A pipe may wait for its first answer, so no second line is waited for.
pub fn is_sound_graph6(probe: &mut Probe) -> Result<bool> {
    test_graph6(probe, |line, source| {
        if line.len() == WIDTH {
            // Only a graph of over 62 vertices, or a sparse one, has so long a line.
            return Ok(matches!(line, [b'~' | b':' | b'>', ..] | [b'&', b'~', ..]));
        }
        let mut following = source.ready().iter().take(WIDTH);
        let is_undisputed = !following.any(|byte| b" \t,.#".contains(byte));
        Ok(graph6::has_header(line) || (graph6::is_sound(line) && is_undisputed))
    })
}

/// Whether the first two lines have only graph6's characters. Its reader then says what is wrong with them.
pub fn is_like_graph6(probe: &mut Probe) -> Result<bool> {
    test_graph6(probe, |line, source| {
        if line.len() == WIDTH {
            return Ok(false);
        }
        // One word could be a title, but then a row of several follows.
        let Some(next) = source.line_start(WIDTH)? else {
            return Ok(true);
        };
        let next = next.text().trim_ascii();
        let is_one_word = !next.iter().any(|byte| b" \t,".contains(byte));
        if graph6::is_sound(line) {
            return Ok(is_one_word);
        }
        let is_alike = graph6::in_alphabet(next);
        let third = source.line_start(WIDTH)?;
        Ok(is_alike && third.is_none_or(|third| !third.text()[0].is_ascii_digit()))
    })
}

/// Whether the first line has graph6's header or only its characters, and passes `test` with the input after it.
fn test_graph6(probe: &mut Probe, test: fn(&[u8], &mut Source) -> Result<bool>) -> Result<bool> {
    if probe.clues.is_named_as_table() {
        return Ok(false);
    }
    probe.source.look(|source| {
        let Some(first) = source.line_start(WIDTH)? else {
            return Ok(false);
        };
        let line = first.text().trim_ascii().to_vec();
        Ok((graph6::has_header(&line) || graph6::in_alphabet(&line)) && test(&line, source)?)
    })
}
