//! A random graph in any format, with or without its extension, is the same graph or gets a message. It is never another
//! graph in silence, and naming the format always gives it.

use std::collections::BTreeSet;
use std::io::Write;

use outplay::internal::{self, FirstBoard, GAMES, Reading};
use outplay::{Error, Format, Graph, Solver};
use proptest::prelude::*;
use proptest::sample::select;
use tempfile::NamedTempFile;

use super::{graph6, lines};
use crate::boards::{any_graph_or_digraph, arcs};
use crate::config;

/// How the vertices are called, where a format leaves that open.
#[derive(Clone, Copy, Debug)]
enum Naming {
    From(u32),
    Letters,
    Words,
    Tuples,
}

const NAMINGS: &[Naming] = &[
    Naming::From(0),
    Naming::From(1),
    Naming::Letters,
    Naming::Words,
    Naming::Tuples,
];

impl Naming {
    fn name(self, vertex: u32) -> String {
        match self {
            Self::From(first) => (first + vertex).to_string(),
            Self::Letters if vertex < 26 => char::from(b'a' + vertex as u8).into(),
            Self::Letters | Self::Words => format!("town{}x", 7 * vertex),
            Self::Tuples => format!("({}, {})", vertex / 3, vertex % 3),
        }
    }
}

struct File {
    format: Format,
    extension: &'static str,
    naming: Naming,
    text: String,
}

/// Writes one graph as real programs do.
struct Writer<'a> {
    graph: &'a Graph,
    naming: Naming,
    /// Each edge once, in no order.
    edges: Vec<(u32, u32)>,
    files: Vec<File>,
}

impl Writer<'_> {
    fn files(graph: &Graph, naming: Naming, seed: u64) -> Vec<File> {
        let mut edges = arcs(graph);
        edges.retain(|(from, to)| graph.is_directed() || from <= to);
        fastrand::Rng::with_seed(seed).shuffle(&mut edges);
        let mut writer = Writer {
            graph,
            naming,
            edges,
            files: Vec::new(),
        };
        if !writer.edges.is_empty() {
            writer.edge_lists();
            writer.counted_lists();
        }
        writer.adjacency_lists();
        writer.matrices();
        writer.grammars();
        writer.files
    }

    fn add(&mut self, format: Format, extension: &'static str, naming: Naming, text: String) {
        self.files.push(File {
            format,
            extension,
            naming,
            text,
        });
    }

    /// A row for each edge, from a pattern of its ends `{a}` and `{b}`, a row's name `{i}` and a weight `{w}`.
    fn edge_rows(&self, naming: Naming, pattern: &str) -> String {
        lines(self.edges.iter().zip(0..), |(&(from, to), place)| {
            pattern
                .replace("{i}", &(2 * place + 1).to_string())
                .replace("{w}", &((from + to) % 4 + 1).to_string())
                .replace("{a}", &naming.name(from))
                .replace("{b}", &naming.name(to))
        })
    }

    /// A row for each vertex, from its name and its neighbours' names.
    fn vertex_rows(&self, naming: Naming, write: impl Fn(String, Vec<String>) -> String) -> String {
        lines(0..self.graph.vertex_count(), |vertex| {
            let neighbors = self.graph.neighbors(vertex).map(|to| naming.name(to));
            write(naming.name(vertex), neighbors.collect())
        })
    }

    fn edge_lists(&mut self) {
        for (extension, header, pattern) in [
            ("edgelist", "", "{a} {b}"),
            ("edgelist", "", "{a} {b} {}"),
            ("edges", "", "{a} {b} {w}"),
            ("tsv", "", "{a}\t{b}"),
            ("csv", "source,target\n", "\"{a}\",\"{b}\""),
            ("csv", ",weight,to,from\n", "{i},{w},\"{b}\",\"{a}\""),
            ("txt", "\"from\" \"to\"\n", "\"{i}\" \"{a}\" \"{b}\""),
            ("tsv", "subject\tpredicate\tobject\n", "{a}\tnear\t{b}"),
        ] {
            let text = header.to_owned() + &self.edge_rows(self.naming, pattern);
            self.add(Format::Edges, extension, self.naming, text);
        }
    }

    fn counted_lists(&mut self) {
        let n = self.graph.vertex_count();
        let m = self.edges.len();
        let [symmetry, tag, section] = match self.graph.is_directed() {
            true => ["general", "a {a} {b} {w}", "*Arcs"],
            false => ["symmetric", "e {a} {b}", "*Edges"],
        };
        let banner = format!("%%MatrixMarket matrix coordinate pattern {symmetry}\n");
        let mut layouts = vec![
            (Format::Contest, "in", format!("{n} {m}\n"), "{a} {b}"),
            (Format::Contest, "in", format!("{n} {m}\n"), "{a} {b} {w}"),
            (Format::Contest, "in", format!("1\n{n} {m}\n"), "{a} {b}"),
            (Format::Contest, "in", format!("{n}\n{m}\n"), "{a} {b}"),
            (Format::Contest, "in", format!("{n} {m} 1\n"), "{a} {b}"),
            (Format::Contest, "in", format!("{n} {m} 1\n"), "{a} {b} {w}"),
            (
                Format::Contest,
                "in",
                format!("Sample Input\n{n} {m}\n"),
                "{a} {b}",
            ),
            (
                Format::Mtx,
                "mtx",
                format!("{banner}{n} {n} {m}\n"),
                "{a} {b}",
            ),
            (Format::Mtx, "mtx", format!("{n} {n} {m}\n"), "{a} {b} {w}"),
            (Format::Dimacs, "gr", format!("p sp {n} {m}\n"), tag),
            (
                Format::Pajek,
                "net",
                format!("*Vertices {n}\n{section}\n"),
                "{a} {b}",
            ),
        ];
        if self.is_a_tree() {
            layouts.push((Format::Contest, "in", format!("{n}\n"), "{a} {b}"));
        }
        for (format, extension, header, pattern) in layouts {
            let text = header + &self.edge_rows(Naming::From(1), pattern);
            self.add(format, extension, Naming::From(1), text);
        }
    }

    fn is_a_tree(&self) -> bool {
        let n = self.graph.vertex_count();
        let is_reached = |goal| {
            outplay::race(self.graph, 0, goal)
                .unwrap()
                .steps()
                .is_some()
        };
        self.edges.len() + 1 == n as usize && (0..n).all(is_reached)
    }

    fn adjacency_lists(&mut self) {
        let naming = self.naming;
        for separator in [" ", ";"] {
            let join = |head, rest| [vec![head], rest].concat().join(separator);
            self.add(
                Format::Adjlist,
                "adjlist",
                naming,
                self.vertex_rows(naming, join),
            );
        }
        for separator in [" ", ", "] {
            let join = |head, rest: Vec<String>| format!("{head}: {}", rest.join(separator));
            self.add(
                Format::Adjlist,
                "txt",
                naming,
                self.vertex_rows(naming, join),
            );
        }
        let lists = self.vertex_rows(Naming::From(0), |_, rest| format!("[{}],", rest.join(",")));
        let nested = format!("[{}]\n", lists.trim_end_matches([',', '\n']));
        self.add(Format::Adjlist, "json", Naming::From(0), nested);

        let has_a_loop = self.edges.iter().any(|(from, to)| from == to);
        if !self.graph.is_directed() && !has_a_loop {
            let rows = self.vertex_rows(Naming::From(1), |_, rest| rest.join(" "));
            let text = format!("{} {}\n{rows}", self.graph.vertex_count(), self.edges.len());
            self.add(Format::Metis, "graph", Naming::From(1), text);
        }
    }

    fn matrices(&mut self) {
        let names =
            |naming: Naming| (0..self.graph.vertex_count()).map(move |vertex| naming.name(vertex));
        let cells = |naming, neighbors: Vec<String>, separator| {
            let cell = |name| if neighbors.contains(&name) { "1" } else { "0" };
            names(naming).map(cell).collect::<Vec<_>>().join(separator)
        };
        let bare = self.vertex_rows(Naming::From(1), |_, rest| cells(Naming::From(1), rest, " "));
        let top: Vec<String> = names(self.naming).collect();
        let rows = self.vertex_rows(self.naming, |head, rest| {
            format!("{head};{}", cells(self.naming, rest, ";"))
        });
        let labelled = format!(";{}\n{rows}", top.join(";"));
        // A smaller one is an edge list too.
        if top.len() > 2 {
            self.add(Format::Adjmatrix, "txt", Naming::From(1), bare);
            self.add(Format::Adjmatrix, "csv", self.naming, labelled);
        }
    }

    fn grammars(&mut self) {
        let naming = self.naming;
        let is_directed = self.graph.is_directed();
        let [kind, arrow, default] = match is_directed {
            true => ["digraph", "\"{a}\" -> \"{b}\"", "directed"],
            false => ["graph", "\"{a}\" -- \"{b}\"", "undirected"],
        };
        let nodes =
            |pattern: &str| self.vertex_rows(naming, |name, _| pattern.replace("{a}", &name));
        let edges = |pattern| self.edge_rows(naming, pattern);
        let list = |items: String| items.trim_end_matches([',', '\n']).to_owned();

        let dot = format!("{kind} {{\n{}{}}}\n", nodes("\"{a}\""), edges(arrow));
        let graphml = format!(
            "<graphml><graph edgedefault='{default}'>\n{}{}</graph></graphml>\n",
            nodes("<node id='{a}'/>"),
            edges("<edge source='{a}' target='{b}'/>"),
        );
        let gml = format!(
            "graph [\ndirected {}\n{}{}]\n",
            u8::from(is_directed),
            nodes("node [ id \"{a}\" ]"),
            edges("edge [ source \"{a}\" target \"{b}\" ]"),
        );
        let json = format!(
            "{{\"directed\": {is_directed}, \"nodes\": [{}], \"links\": [{}]}}\n",
            list(nodes("{\"id\": \"{a}\"},")),
            list(edges("{\"source\": \"{a}\", \"target\": \"{b}\"},")),
        );
        self.add(Format::Dot, "dot", naming, dot);
        self.add(Format::Graphml, "graphml", naming, graphml);
        self.add(Format::Gml, "gml", naming, gml);
        self.add(Format::Json, "json", naming, json);
        self.add(
            Format::Graph6,
            "g6",
            Naming::From(0),
            graph6(self.graph) + "\n",
        );
    }
}

fn read(
    file: &File,
    extension: &str,
    format: Option<Format>,
    directed: bool,
) -> Result<FirstBoard, Error> {
    let mut saved = NamedTempFile::with_suffix(format!(".{extension}")).unwrap();
    saved.write_all(file.text.as_bytes()).unwrap();
    let format = format.map(|format| format.to_string());
    let reading = Reading {
        format: format.as_deref(),
        directed: Some(directed),
        header: None,
        columns: None,
        wall: None,
        weight: None,
    };
    let race = GAMES.iter().find(|game| game.name == "race").unwrap();
    internal::first_board(saved.path(), race, reading, &Solver::new())
}

fn named_arcs(graph: &Graph, name: impl Fn(u32) -> String) -> BTreeSet<[String; 2]> {
    let arcs = arcs(graph).into_iter();
    arcs.map(|(from, to)| [name(from), name(to)]).collect()
}

fn is_the_same(graph: &Graph, file: &File, first: &FirstBoard) -> bool {
    let read = first.board.view().graph().unwrap();
    let has_all_vertices =
        file.format == Format::Edges || read.vertex_count() == graph.vertex_count();
    let found = named_arcs(read, |vertex| read.name(vertex).into());
    has_all_vertices && found == named_arcs(graph, |vertex| file.naming.name(vertex))
}

/// Whether the text is, to the byte, a sound file of what it was read as. Only its name could have told.
fn is_also(text: &str, first: &FirstBoard) -> bool {
    let graph = first.board.view().graph().unwrap();
    let n = graph.vertex_count();
    let m = graph.edge_count() as usize;
    let rows: Vec<&str> = text.lines().filter(|row| !row.is_empty()).collect();
    let starts_with =
        |header: &[String]| rows.len() >= header.len() + m && rows[..header.len()] == *header;
    match first.format {
        Format::Contest => {
            let is_a_tree = m + 1 == n as usize && starts_with(&[n.to_string()]);
            let is_counted = rows[0] == "1" && rows.get(1) == Some(&&*format!("{n} {m}"));
            is_a_tree
                || is_counted
                || starts_with(&[format!("{n} {m}")])
                || starts_with(&[n.to_string(), m.to_string()])
        }
        Format::Graph6 => text.trim() == graph6(graph),
        _ => false,
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn no_graph_becomes_another_in_silence(
        graph in prop_oneof![3 => any_graph_or_digraph(6), 1 => any_graph_or_digraph(60)],
        naming in select(NAMINGS),
        seed in any::<u64>(),
    ) {
        for file in Writer::files(&graph, naming, seed) {
            let text = &file.text;
            let stated = read(&file, "", Some(file.format), graph.is_directed());
            let stated = stated.unwrap_or_else(|error| panic!("{error}\n{text}"));
            prop_assert!(is_the_same(&graph, &file, &stated), "as {}:\n{text}", file.format);

            for extension in ["", file.extension] {
                let Ok(first) = read(&file, extension, None, graph.is_directed()) else {
                    continue;
                };
                let is_told = first.notes.iter().any(|note| !note.to_string().starts_with("weights are"));
                let is_fair = is_told || (extension.is_empty() && is_also(text, &first));
                prop_assert!(is_fair || is_the_same(&graph, &file, &first), ".{extension} as {}:\n{text}", first.format);
            }
        }
    }
}
