//! Files of graphs, with the boards, the notes or the refusal that each must give. They are data, in `grammars.txt` and
//! `tables.txt`.

use std::io::Cursor;

use outplay::internal::{self, GAMES, Reading};
use outplay::{Error, ErrorKind, Format, Graph, Graphs, Reader, Solver, Weight};
use proptest::prelude::*;
use proptest::sample::select;
use tempfile::NamedTempFile;

use super::saving::{any_saving, gzip};
use crate::config;

pub const FORMATS: [Format; 9] = [
    Format::Metis,
    Format::Contest,
    Format::Maze,
    Format::Edges,
    Format::Adjlist,
    Format::Adjmatrix,
    Format::Mtx,
    Format::Gml,
    Format::Json,
];

/// A line of the list.
#[derive(Clone, Debug, Default)]
struct Case {
    input: String,
    /// With its dot, or empty.
    extension: &'static str,
    format: Option<Format>,
    columns: Vec<String>,
    weight: Option<&'static str>,
    expected: &'static str,
    /// A part of each note.
    notes: Vec<&'static str>,
}

fn cases() -> Vec<Case> {
    let lists = [include_str!("grammars.txt"), include_str!("tables.txt")];
    let lines = lists.into_iter().flat_map(str::lines);
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with("## "));
    lines.map(Case::parse).collect()
}

pub fn inputs() -> impl Iterator<Item = Vec<u8>> {
    cases().into_iter().map(|case| case.input.into())
}

impl Case {
    fn parse(line: &'static str) -> Self {
        let (given, result) = line.split_once("  =>  ").unwrap();
        let (settings, input) = given.split_once("  ::  ").unwrap_or(("", given));
        let mut results = result.split("  !!  ");
        let mut case = Self {
            input: input.replace('¶', "\n").replace('→', "\t"),
            expected: results.next().unwrap(),
            notes: results.collect(),
            ..Self::default()
        };
        for setting in settings.split_whitespace() {
            if setting == "weights" {
                case.weight = Some("weight");
            } else if let Some(name) = setting.strip_prefix("weights=") {
                case.weight = Some(name);
            } else if setting.starts_with('.') {
                case.extension = setting;
            } else if setting.contains(',') {
                case.columns = setting.split(',').map(String::from).collect();
            } else {
                let mut formats = FORMATS.into_iter();
                case.format = Some(formats.find(|own| own.to_string() == setting).unwrap());
            }
        }
        case
    }

    fn reader(&self) -> Reader {
        let mut reader = Reader::new();
        if let Some(format) = self.format {
            reader = reader.format(format);
        }
        if let [from, to, ..] = &self.columns[..] {
            reader = reader.columns(from, to);
        }
        if let Some(name) = self.weight {
            reader = reader.weights(name);
        }
        reader
    }

    fn file(&self) -> NamedTempFile {
        let file = NamedTempFile::with_suffix(self.extension).unwrap();
        std::fs::write(&file, &self.input).unwrap();
        file
    }

    fn read(&self, input: impl std::io::Read + Send + 'static) -> Result<String, Error> {
        describe_all(self.reader().graphs_from(input)?)
    }

    fn read_plainly(&self) -> Result<String, Error> {
        describe_all(self.reader().graphs(self.file())?)
    }

    /// What was found, if it is not what is expected.
    fn mismatch(&self, found: Result<String, Error>) -> Option<String> {
        let error = match found {
            Ok(boards) => return (boards != self.expected).then_some(boards),
            Err(error) => error,
        };
        let kind = match error.kind() {
            ErrorKind::Limit => "limit",
            _ => "line",
        };
        let place = format!("{kind} {}: ", error.line().unwrap_or(0));
        let cause = self.expected.strip_prefix(&place);
        let is_expected = cause.is_some_and(|cause| error.to_string().contains(cause));
        (!is_expected).then(|| format!("{kind}, {error}"))
    }

    /// The notes on the first board, if it is sound.
    fn notes(&self) -> Option<Vec<String>> {
        let file = self.file();
        let format = self.format.map(|format| format.to_string());
        let reading = Reading {
            format: format.as_deref(),
            directed: None,
            header: None,
            columns: (!self.columns.is_empty()).then_some(&self.columns),
            wall: None,
            weight: self.weight,
        };
        let race = GAMES.iter().find(|game| game.name == "race").unwrap();
        let first = internal::first_board(file.path(), race, reading, &Solver::new()).ok()?;
        let notes = first.notes.iter().map(ToString::to_string);
        Some(notes.filter(|note| !note.contains("goes on")).collect())
    }
}

/// The format and the boards, as the lists write them.
fn describe_all(graphs: Graphs) -> Result<String, Error> {
    let format = graphs.format();
    let boards: Result<Vec<_>, Error> = graphs.map(|graph| Ok(describe(&graph?))).collect();
    Ok(format!("{format} {}", boards?.join(" / ")))
}

/// The vertices with their labels, and then the edges with any weights.
fn describe(graph: &Graph) -> String {
    let mark = if graph.is_directed() { ">" } else { "-" };
    let mut vertices = Vec::new();
    let mut edges = Vec::new();
    for from in 0..graph.vertex_count() {
        let name = graph.name(from);
        vertices.push(match internal::label(graph, from) {
            Some(label) => format!("{name}={label}"),
            None => name.to_string(),
        });
        for (to, weight) in row(graph, from) {
            if graph.is_directed() || from <= to {
                edges.push(format!(" {name}{mark}{}{weight}", graph.name(to)));
            }
        }
    }
    format!("{};{}", vertices.join("|"), edges.concat()).replace('\n', "¶")
}

fn row(graph: &Graph, from: u32) -> Vec<(u32, String)> {
    let Some(edges) = internal::weighted_edges(graph, from) else {
        let neighbors = graph.neighbors(from);
        return neighbors.map(|to| (to, String::new())).collect();
    };
    let show = |(to, weight)| match weight {
        Weight::Integer(weight) => (to, format!(":{weight}")),
        other => (to, format!(":{:?}", other.to_f64())),
    };
    let mut row: Vec<_> = edges.into_iter().map(show).collect();
    row.sort();
    row
}

#[test]
fn each_file_is_read_rightly_or_refused_with_its_cause() {
    let mut wrong = String::new();
    for case in cases() {
        if let Some(found) = case.mismatch(case.read_plainly()) {
            wrong += &format!("{:?}\n    gave {found}\n", case.input);
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn what_is_passed_over_is_noted_and_nothing_else_is() {
    let mut wrong = String::new();
    for case in cases() {
        let notes = case.notes().unwrap_or_default();
        let mut pairs = notes.iter().zip(&case.notes);
        if notes.len() != case.notes.len() || !pairs.all(|(note, part)| note.contains(part)) {
            wrong += &format!("{:?}\n    gave {notes:?}\n", case.input);
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

/// A file with a fault may fail in one of the formats that are named, but then at the fault, and with no more advice.
#[test]
fn the_formats_that_a_refusal_names_read_the_file() {
    let names = |error: &Error, format: &Format| {
        error.to_string().contains(&format!("Format::{format:?})"))
    };
    let mut wrong = String::new();
    let mut followed = 0;
    for case in cases().into_iter().filter(|case| case.weight.is_none()) {
        let Err(error) = case.read_plainly() else {
            continue;
        };
        let mut faults = Vec::new();
        let advised: Vec<Format> = FORMATS
            .into_iter()
            .filter(|format| names(&error, format))
            .collect();
        for &format in &advised {
            let graphs = case.reader().format(format).graphs(case.file());
            faults.extend(graphs.err());
            followed += 1;
        }
        let advises_again = |fault: &Error| FORMATS.iter().any(|format| names(fault, format));
        let all_fail = !advised.is_empty() && faults.len() == advised.len();
        if all_fail || faults.iter().any(advises_again) {
            wrong += &format!("{:?}\n    gave {error}, then {faults:?}\n", case.input);
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
    assert!(followed >= 50);
}

proptest! {
    #![proptest_config(config(3000))]

    /// JSON and XML have rules of their own for encodings, so only ASCII is the same in all.
    #[test]
    fn how_a_file_is_saved_changes_nothing(case in select(cases()), saving in any_saving()) {
        if case.input.is_ascii() && case.extension.is_empty() {
            prop_assert_eq!(case.mismatch(case.read(saving.of(&case.input))), None);
        }
    }
}

#[track_caller]
fn assert_past_limit(input: String, max_memory: u64, cause: &str) {
    let reader = Reader::new().max_memory(max_memory);
    let error = reader.graphs_from(Cursor::new(input)).err().unwrap();
    assert!(error.to_string().contains(cause), "{error}");
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

#[test]
fn a_string_or_a_nesting_past_its_limit_is_a_limit() {
    let past = |input, cause| assert_past_limit(input, 1 << 30, cause);
    let long = "x".repeat(17 << 20);
    past(format!("graph [ comment \"{long}\" ]"), "limit of 16 MiB");
    past(format!("{{\"comment\": \"{long}\"}}"), "limit of 16 MiB");
    past(format!("{{\"a\": {}", "[".repeat(2000)), "limit of 1000");
    past(
        format!("graph {{ a [label=\"{long}\"] }}"),
        "limit of 16 MiB",
    );
    past(format!("graph {}", "{".repeat(2000)), "limit of 1000");
    past(format!("<graphml>{}", "<a>".repeat(2000)), "limit of 1000");
    let name = "<graphml><key id='n' attr.name='name'/><graph><node id='a'><data key='n'>";
    past(
        format!("{name}{}", format!("{long}&amp;").repeat(4)),
        "limit of 64 MiB",
    );
}

#[test]
fn lists_in_gml_nest_to_any_depth() {
    let depth = 200_000;
    let nest = "a [ ".repeat(depth) + &"]".repeat(depth);
    let input = Cursor::new(format!("graph [ node [ {nest} id 7 ] ]"));
    assert_eq!(Case::default().read(input).unwrap(), "gml 7;");
}

#[test]
fn what_grows_with_the_input_is_held_against_the_budget() {
    let past = |input| assert_past_limit(input, 2 << 20, "budget");
    let many = |write: fn(u32) -> String| (1..200_000).map(write).collect::<String>();
    past(format!(
        "graph [\n{}]",
        many(|id| format!("node [ id {id} ]\n"))
    ));
    past(format!(
        "{{\"nodes\": [\n{}{{}}]}}",
        many(|_| "{},\n".into())
    ));
    past(format!(
        "{{\"links\": [\n{}[]]}}",
        many(|_| "[1, 2],\n".into())
    ));
    past(format!("[\n{}[]]", many(|_| "[],\n".into())));
    past(format!(
        "*Vertices 2\n*Arcslist\n{}",
        many(|_| "1 2 2\n".into())
    ));
}

#[test]
fn xml_is_read_in_the_encoding_that_python_declares() {
    let graph = b"<graphml><graph><node id='\xe8'/></graph></graphml>";
    for (label, name) in [("latin-1", "è"), ("Latin_1", "è"), ("iso_8859_2", "č")] {
        let declaration = format!("<?xml version='1.0' encoding='{label}'?>");
        let input = Cursor::new([declaration.as_bytes(), graph].concat());
        assert_eq!(
            Case::default().read(input).unwrap(),
            format!("graphml {name};")
        );
    }
}

#[test]
fn json_in_another_encoding_is_refused_with_that_cause() {
    let input = Cursor::new(b"{\"a\": [\"Z\xfcrich\"]}");
    let error = Case::default().read(input).unwrap_err();
    assert!(error.to_string().contains("saved as UTF-8"), "{error}");
}

#[test]
fn gzip_may_be_padded_with_zeros_and_with_nothing_else() {
    let read = |parts: &[&[u8]]| Case::default().read(Cursor::new(parts.concat()));
    let start = gzip(b"graph { a --");
    let end = gzip(b" b }");
    let zeros = vec![0; 100_000];
    assert_eq!(read(&[&start, &end, &[0]]).unwrap(), "dot a|b; a-b");
    assert_eq!(
        read(&[&start, &zeros, &end, &zeros]).unwrap(),
        "dot a|b; a-b"
    );
    for garbage in [&b"x"[..], b"\0\0x", b"\x1f", b"\x1f and then some words"] {
        let error = read(&[&start, &end, garbage]).unwrap_err();
        assert!(error.to_string().contains("the gzip data"), "{error}");
    }
}
