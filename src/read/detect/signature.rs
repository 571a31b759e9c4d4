//! Recognises a format by how it begins, and names the formats that are not read.

use crate::error::{Error, Result};
use crate::read::Format;
use crate::read::formats::dot;
use crate::read::formats::graph6;
use crate::read::input::source::Source;
use crate::read::input::span::is_digits;

/// How much of a line is looked at.
const HEAD: usize = 1 << 12;

pub const CONVERT: &str =
    "save the graph as GraphML or as an edge list (networkx, igraph and Gephi can)";

/// Refuses what is not text at all.
pub fn refuse_binary(source: &mut Source) -> Result<()> {
    let (name, advice) = match source.peek(1)? {
        [b'P', b'K', 3, 4, ..] => (
            "an xlsx or ods workbook, or another zip archive",
            "save the sheet as CSV, or unzip",
        ),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => ("an xls workbook", "save the sheet as CSV"),
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => ("bzip2 data", "unpack it first"),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => ("xz data", "unpack it first"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => ("Zstandard data", "unpack it first"),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            ("a NumPy array", "write it with numpy.savetxt")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => ("UTF-32 text", "save it as UTF-8"),
        start if start.starts_with(b"%PDF-") || start.iter().take(HEAD).any(|&byte| byte == 0) => {
            ("binary data", "give the board as text")
        }
        _ => return Ok(()),
    };
    Err(foreign(name, advice).at_line(1))
}

pub fn foreign(name: &str, advice: &str) -> Error {
    Error::input(format!(
        "this is {name}, which Outplay does not read: {advice}"
    ))
}

/// The format of graphs that the content states, if any. Rows of names or numbers state none.
pub fn graph_format(source: &mut Source, extension: &str) -> Result<Option<Format>> {
    let tabular = matches!(extension, "csv" | "tsv");
    if source.look(dot::begins) {
        return Ok(Some(Format::Dot));
    }
    if !tabular && source.look(is_graph6)? {
        return Ok(Some(Format::Graph6));
    }
    if let Some(format) = source.look(by_first_lines)? {
        return Ok(Some(format));
    }
    let name = match extension {
        "mtx" => return Ok(Some(Format::Mtx)),
        "g6" | "s6" | "d6" => return Ok(Some(Format::Graph6)),
        "dot" | "gv" => return Ok(Some(Format::Dot)),
        "adjlist" => "an adjacency list",
        "tgf" => "Trivial Graph Format",
        "lgl" => "LGL",
        "metis" => "METIS",
        _ => return Ok(None),
    };
    Err(foreign(name, CONVERT))
}

/// A pipe may wait for its first answer, so a sound first line settles it without a second.
fn is_graph6(source: &mut Source) -> Result<bool> {
    let Some(first) = source.line_start(HEAD)? else {
        return Ok(false);
    };
    let (line, long) = (first.text().trim_ascii(), first.text().len() == HEAD);
    if graph6::has_header(line) || long || !graph6::in_alphabet(line) {
        return Ok(graph6::has_header(line) || graph6::in_alphabet(line));
    }
    let sound = graph6::is_sound(line);
    let opening = matches!(line, b"{" | b"[" | b"[]" | b"{}" | b"graph" | b"graph[");
    if sound
        && !source
            .ready()
            .iter()
            .take(HEAD)
            .any(|byte| b" \t,".contains(byte))
    {
        return Ok(true);
    }
    // One word could be a title, but then a row of several follows.
    let next = source.line_start(HEAD)?;
    Ok(!opening && next.is_none_or(|line| graph6::in_alphabet(line.text().trim_ascii())))
}

fn by_first_lines(source: &mut Source) -> Result<Option<Format>> {
    let (bound, mut after_graph) = (source.position() + (1 << 20), false);
    while let Some(line) = source.line_start(HEAD)? {
        let text = line.text().trim_ascii().to_ascii_lowercase();
        let starts = |prefixes: &[&str]| {
            prefixes
                .iter()
                .any(|prefix| text.starts_with(prefix.as_bytes()))
        };
        let words: Vec<&[u8]> = text
            .split(u8::is_ascii_whitespace)
            .filter(|word| !word.is_empty())
            .take(5)
            .collect();
        let name = match words[..] {
            _ if starts(&["%%matrixmarket", "%matrixmarket", "%% matrixmarket"]) => {
                return Ok(Some(Format::Mtx));
            }
            _ if starts(&["<?xml", "<!--", "<!doctype", "<graphml", "<gexf"]) => {
                return Ok(Some(Format::Graphml));
            }
            [b"p", b"cnf", ..] => "a DIMACS formula",
            [b"p", kind, n, m, ..]
                if kind[0].is_ascii_alphabetic() && is_digits(n) && is_digits(m) =>
            {
                return Ok(Some(Format::Dimacs));
            }
            [b"graph", b"[", ..] | [b"graph[", ..] => "GML",
            [[b'[', ..], ..] if after_graph => "GML",
            [b"c" | b"creator" | b"comment" | b"version", ..]
            | [b"graph"]
            | [[b'#' | b'%', ..], ..] => {
                after_graph = words[0] == b"graph";
                if source.position() < bound {
                    continue;
                } else {
                    break;
                }
            }
            _ if starts(&["*vertices", "*network"]) => "a Pajek file",
            _ if starts(&["dl n=", "dl n =", "nodedef>", "leda.graph", "(tlp "]) => {
                "a UCINET, GDF, LEDA or Tulip file"
            }
            _ if is_json(&text) => "JSON",
            _ => break,
        };
        return Err(line.blame(foreign(name, CONVERT)));
    }
    Ok(None)
}

fn is_json(line: &[u8]) -> bool {
    match line {
        [b'{', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]),
        [b'[', rest @ ..] => matches!(
            rest.trim_ascii_start(),
            [] | [b'"' | b'[' | b'{', ..] | [b']']
        ),
        _ => false,
    }
}
