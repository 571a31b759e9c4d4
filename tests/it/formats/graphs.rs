//! Graphs read back the same, from every format.

use std::collections::BTreeSet;

use outplay::{Format, Graph, Reader};
use proptest::prelude::*;
use proptest::sample::select;

use super::saving::{Saving, any_saving};
use super::{graph6, lines};
use crate::boards::{any_graph_or_digraph, arcs};
use crate::config;

/// Starts of names. All but the first two need quotes or escapes in some format, or look like a number.
const STEMS: &[&str] = &[
    "Zürich",
    "F#",
    "New York",
    "a,b;c",
    "say \"hi\"",
    "<i>&",
    "007",
];

/// What a file calls the vertices.
#[derive(Clone, Copy)]
enum Naming {
    Words,
    From(u32),
}

struct File {
    format: Format,
    naming: Naming,
    states_direction: bool,
    text: String,
}

/// Writes one graph in many ways.
struct Writer<'a> {
    graph: &'a Graph,
    stems: &'a [&'a str],
    /// Each edge once.
    edges: Vec<(u32, u32)>,
}

impl<'a> Writer<'a> {
    fn new(graph: &'a Graph, stems: &'a [&'a str]) -> Self {
        let mut edges = arcs(graph);
        edges.retain(|(from, to)| graph.is_directed() || from >= to);
        Self {
            graph,
            stems,
            edges,
        }
    }

    fn files(&self) -> Vec<File> {
        let mut files = self.by_numbers();
        files.push(self.dot());
        files.extend(self.graphml());
        // Without an edge, these have no vertices or no direction.
        if !self.edges.is_empty() {
            files.extend(self.edge_lists());
            files.push(self.dimacs());
        }
        files
    }

    fn name(&self, naming: Naming, vertex: u32) -> String {
        match naming {
            Naming::Words => self.word(vertex),
            Naming::From(first) => (first + vertex).to_string(),
        }
    }

    fn word(&self, vertex: u32) -> String {
        let stem = self.stems[vertex as usize % self.stems.len()];
        format!("{stem}{vertex}")
    }

    fn by_direction(&self, directed: &'static str, undirected: &'static str) -> &'static str {
        if self.graph.is_directed() {
            directed
        } else {
            undirected
        }
    }

    fn each_edge(&self, write: impl Fn(u32, u32) -> String) -> String {
        lines(&self.edges, |&(from, to)| write(from, to))
    }

    fn each_vertex(&self, write: impl Fn(u32) -> String) -> String {
        lines(0..self.graph.vertex_count(), write)
    }

    fn edge_lists(&self) -> [File; 7] {
        let quoted = |vertex| format!("\"{}\"", self.word(vertex).replace('"', "\"\""));
        let field = |vertex| match self.word(vertex) {
            word if word.contains([' ', ',', '"']) => quoted(vertex),
            word => word,
        };
        let list = |naming, head: &str, row: &dyn Fn(u32, u32) -> String| File {
            format: Format::Edges,
            naming,
            states_direction: head.contains("Type"),
            text: head.to_owned() + &self.each_edge(row),
        };
        let direction = self.by_direction("directed", "undirected");
        [
            list(Naming::Words, "", &|a, b| {
                format!("{} {} {{'weight': 1, 'x': 2}}", field(a), field(b))
            }),
            list(Naming::Words, "", &|a, b| {
                format!("{}\t{}", quoted(a), field(b))
            }),
            list(Naming::Words, "Roads;;\n;;\nkm;TO;From\n", &|a, b| {
                format!("1,5;{};{}", field(b), field(a))
            }),
            list(Naming::Words, ",X1,X2\n", &|a, b| {
                format!("0, {} ,{}", field(a), field(b))
            }),
            list(Naming::Words, "Source,Target,Type\n", &|a, b| {
                format!("{},{},{direction}", field(a), field(b))
            }),
            list(Naming::From(0), "here,there\n", &|a, b| {
                format!("{a}.0,{b}")
            }),
            list(Naming::From(0), "% note\n\nsrc dst\n", &|a, b| {
                format!("  {a}  {b} # note")
            }),
        ]
    }

    /// A contest file, Matrix Market in both layouts, and a line of the graph6 family.
    fn by_numbers(&self) -> Vec<File> {
        let n = self.graph.vertex_count();
        let m = self.edges.len();
        let rows = |weight| self.each_edge(|a, b| format!("{} {} {weight}", a + 1, b + 1));
        let contest = format!("1\n{n} {m}\n{}", rows("2.5"));

        let banner = "%%MatrixMarket matrix";
        let symmetry = self.by_direction("general", "symmetric");
        let zero = "1 1 0.0";
        let entries = m + 1;
        let sparse = format!("{banner} coordinate real {symmetry}\n%\n{n} {n} {entries}\n{zero}\n");
        let dense = format!("{banner} array integer {symmetry}\n{n} {n}\n");

        let file = |format, first, text| File {
            format,
            naming: Naming::From(first),
            states_direction: format != Format::Contest,
            text,
        };
        vec![
            file(Format::Contest, 1, contest),
            file(Format::Mtx, 1, sparse + &rows("3")),
            file(Format::Mtx, 1, dense + &self.matrix_by_columns()),
            file(Format::Graph6, 0, graph6(self.graph) + "\n"),
        ]
    }

    fn matrix_by_columns(&self) -> String {
        let n = self.graph.vertex_count();
        let mut text = String::new();
        for column in 0..n {
            let first_row = if self.graph.is_directed() { 0 } else { column };
            for row in first_row..n {
                let is_edge = self.edges.binary_search(&(row, column)).is_ok();
                text += if is_edge { "1\n" } else { "0\n" };
            }
        }
        text
    }

    fn dimacs(&self) -> File {
        let n = self.graph.vertex_count();
        let m = self.edges.len();
        let tag = self.by_direction("a", "e");
        let rows = self.each_edge(|a, b| format!("{tag} {} {} 7", a + 1, b + 1));
        File {
            format: Format::Dimacs,
            naming: Naming::From(1),
            states_direction: true,
            text: format!("c note\np sp {n} {m}\n{rows}"),
        }
    }

    fn dot(&self) -> File {
        let id = |vertex| format!("\"{}\"", self.word(vertex).replace('"', "\\\""));
        let kind = self.by_direction("digraph", "graph");
        let arrow = self.by_direction("->", "--");
        let nodes = self.each_vertex(id);
        let edges =
            self.each_edge(|a, b| format!("{}:n {arrow} {{{}}} [x=<<b>y</b>>];", id(a), id(b)));
        File {
            format: Format::Dot,
            naming: Naming::Words,
            states_direction: true,
            text: format!("/* note */ {kind} {{\n{nodes}{edges}}}\n"),
        }
    }

    /// With the names as ids, and as data.
    fn graphml(&self) -> [File; 2] {
        let xml = |vertex| {
            self.word(vertex)
                .replace('&', "&amp;")
                .replace('<', "&#60;")
                .replace('"', "&quot;")
        };
        let direction = self.by_direction("directed", "undirected");
        let file = |key: &str, nodes: String, edges: String| File {
            format: Format::Graphml,
            naming: Naming::Words,
            states_direction: true,
            text: format!(
                "<?xml version=\"1.0\"?>\n<graphml>{key}\n\
                 <graph edgedefault=\"{direction}\">\n{nodes}{edges}</graph></graphml>\n"
            ),
        };
        let by_id = file(
            "",
            self.each_vertex(|v| format!("<node id=\"{}\"/>", xml(v))),
            self.each_edge(|a, b| format!("<edge source=\"{}\" target=\"{}\"/>", xml(a), xml(b))),
        );
        let by_data = file(
            "<key id='k' for='node' attr.name='name'/>",
            self.each_vertex(|v| format!("<node id='n{v}'><data key='k'>{}</data></node>", xml(v))),
            self.each_edge(|a, b| format!("<edge source='n{a}' target='n{b}'/>")),
        );
        [by_id, by_data]
    }
}

fn named_arcs(graph: &Graph, name: impl Fn(u32) -> String) -> BTreeSet<[String; 2]> {
    let arcs = arcs(graph).into_iter();
    arcs.map(|(from, to)| [name(from), name(to)]).collect()
}

fn assert_reads_back(writer: &Writer, file: &File, saving: &Saving) {
    let Writer { graph, .. } = writer;
    let text = &file.text;
    let mut reader = Reader::new();
    if !file.states_direction {
        reader = reader.directed(graph.is_directed());
    }
    let graphs = reader.graphs_from(saving.of(text));
    let graphs = graphs.unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(graphs.format(), file.format, "{text}");
    let graphs: Vec<_> = graphs.map(Result::unwrap).collect();
    assert_eq!(graphs.len(), 1, "{text}");

    let read = &graphs[0];
    let found = named_arcs(read, |vertex| read.name(vertex).into());
    let written = named_arcs(graph, |vertex| writer.name(file.naming, vertex));
    assert_eq!(found, written, "{text}");
    assert_eq!(read.is_directed(), graph.is_directed(), "{text}");
    if file.format != Format::Edges {
        assert_eq!(read.vertex_count(), graph.vertex_count(), "{text}");
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn graphs_read_back_the_same(
        graph in any_graph_or_digraph(70),
        stems in select(vec![&STEMS[..2], STEMS]).prop_map(Vec::from).prop_shuffle(),
        saving in any_saving(),
    ) {
        let writer = Writer::new(&graph, &stems);
        for file in writer.files() {
            assert_reads_back(&writer, &file, &saving);
        }
    }
}
