//! DOT's subgraphs as the ends of edges: against their plain meaning, and at sizes that only linear time can read.

use std::collections::{BTreeSet, HashMap};
use std::io::Cursor;

use outplay::{Graph, Reader};
use proptest::collection::vec;
use proptest::prelude::*;

use super::lines;
use crate::boards::arcs;
use crate::config;

const VERTICES: u32 = 6;

fn read(text: String) -> Graph {
    let mut graphs = Reader::new().graphs_from(Cursor::new(text)).unwrap();
    graphs.next().unwrap().unwrap()
}

#[derive(Clone, Debug)]
enum Operand {
    Vertex(u32),
    /// Perhaps a name, and statements, which are chains of operands.
    Subgraph(Option<u8>, Vec<Vec<Operand>>),
}

fn statements() -> impl Strategy<Value = Vec<Vec<Operand>>> {
    let vertex = (0..VERTICES).prop_map(Operand::Vertex);
    let operand = vertex.prop_recursive(4, 60, 4, |inner| {
        let name = proptest::option::of(0..2u8);
        (name, vec(vec(inner, 1..3), 0..3)).prop_map(|(name, body)| Operand::Subgraph(name, body))
    });
    vec(vec(operand, 1..4), 1..5)
}

/// Writes statements, and keeps a set of vertices for every subgraph.
#[derive(Default)]
struct Writer {
    text: String,
    arcs: Vec<(u32, u32)>,
    /// By the names of all subgraphs down to it. One without a name is called by its place in the text.
    members: HashMap<String, BTreeSet<u32>>,
}

impl Writer {
    /// Returns the vertices that the statements mention.
    fn body(&mut self, path: &str, statements: &[Vec<Operand>]) -> BTreeSet<u32> {
        let mut mentioned = BTreeSet::new();
        for chain in statements {
            let mut tails = BTreeSet::new();
            for (place, operand) in chain.iter().enumerate() {
                self.text += if place == 0 { ";" } else { "->" };
                let heads = self.operand(path, operand);
                for &from in &tails {
                    self.arcs.extend(heads.iter().map(|&to| (from, to)));
                }
                mentioned.extend(&heads);
                tails = heads;
            }
        }
        mentioned
    }

    fn operand(&mut self, path: &str, operand: &Operand) -> BTreeSet<u32> {
        let (name, statements) = match operand {
            Operand::Vertex(vertex) => {
                self.text += &vertex.to_string();
                return [*vertex].into();
            }
            Operand::Subgraph(name, statements) => (name, statements),
        };
        let name = name.map(|name| format!("s{name}"));
        self.text += &format!("subgraph {} {{", name.as_deref().unwrap_or(""));
        let path = format!("{path}/{}", name.unwrap_or(self.text.len().to_string()));
        let mentioned = self.body(&path, statements);
        self.text += "}";
        let members = self.members.entry(path).or_default();
        members.extend(mentioned);
        members.clone()
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn an_edge_leads_from_every_vertex_of_a_subgraph(statements in statements()) {
        let mut writer = Writer::default();
        writer.body("", &statements);
        let vertices = lines(0..VERTICES, |vertex| vertex.to_string());
        let graph = read(format!("digraph {{ {vertices} {} }}", writer.text));
        prop_assert_eq!(graph.edge_count(), writer.arcs.len() as u64);
        writer.arcs.sort_unstable();
        writer.arcs.dedup();
        prop_assert_eq!(arcs(&graph), writer.arcs);
    }
}

#[test]
fn deep_subgraphs_cost_no_more_than_their_text_and_their_edges() {
    const DEPTH: usize = 900;
    let nested = |opening: &str, inside: &str, closing: &str| {
        let openings = opening.repeat(DEPTH);
        let closings = closing.repeat(DEPTH);
        read(format!("graph {{ {openings} {inside} {closings} }}"))
    };
    let distinct = lines(0..200_000, |vertex| vertex.to_string());
    let repeated = "a ".repeat(2_000_000);
    for opening in ["{", "subgraph s {"] {
        assert_eq!(nested(opening, &distinct, "}--{}").edge_count(), 0);
        assert_eq!(
            nested(opening, &repeated, "}--a").edge_count(),
            DEPTH as u64
        );
    }
}

/// Within a subgraph every name is looked up at once. Outside, names wait in a queue, which these statements fill.
#[test]
fn a_subgraph_around_all_statements_changes_nothing() {
    const STATEMENTS: [&str; 8] = [
        "? -> ?",
        "? -> ? [label=road]",
        "?, ? -> ?, ? -> ?",
        "? -> { ? ? } -> ?",
        "{ ? -> ? } -> ?",
        "?, ? [label=own]",
        "? = ?",
        r#"node [label=default] ? -> ? node [label="\N"]"#,
    ];
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut body = String::new();
        for _ in 0..random.usize(1..20) {
            body += &"? -> ".repeat(random.usize(..2) * random.usize(..100));
            body += "?;";
            body += &"? -> ?;".repeat(random.usize(..50));
            body += random.choice(STATEMENTS).unwrap();
            body += ";";
        }
        let mut pieces = body.split('?');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            text += &format!("v{}{piece}", random.u8(..));
        }
        let outside = read(format!("digraph {{ {text} }}"));
        let inside = read(format!("digraph {{ {{ {text} }} }}"));
        assert!(format!("{outside:?}") == format!("{inside:?}"), "{seed}");
    }
}
