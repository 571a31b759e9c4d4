//! Escape, against its literal rules.

use std::collections::BTreeSet;
use std::io::Cursor;

use outplay::{Format, Graph, Outcome, Reader, Solver};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::boards::{all_graphs, any_graph_or_digraph};
use crate::naive::{Move, Naive, Turn, worth};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub runner: u32,
    pub burning: BTreeSet<u32>,
}

/// The literal rules, solved: the fire is a set that grows, and a move is legal if it ends outside that.
pub fn literal(graph: &Graph, starts: Vec<Position>, exits: &[u32]) -> Naive<Position> {
    let rules = |position: &Position| {
        if position.burning.contains(&position.runner) {
            return Turn::Over(Outcome::Loss);
        }
        if exits.contains(&position.runner) {
            return Turn::Over(Outcome::Win);
        }
        let mut burning = position.burning.clone();
        burning.extend(
            position
                .burning
                .iter()
                .flat_map(|&vertex| graph.neighbors(vertex)),
        );
        let targets =
            BTreeSet::from_iter(graph.neighbors(position.runner).chain([position.runner]));
        let to_move = |&runner: &u32| Move {
            next: Position {
                runner,
                burning: burning.clone(),
            },
            keeps_turn: true,
        };
        Turn::Moves(targets.difference(&burning).map(to_move).collect())
    };
    Naive::solve(starts, rules)
}

fn check(graph: &Graph, start: u32, fires: &[u32], exits: &[u32]) {
    let case = format!("{graph:?} from {start}, fires {fires:?}, exits {exits:?}");
    let position = Position {
        runner: start,
        burning: fires.iter().copied().collect(),
    };
    let literal = literal(graph, vec![position.clone()], exits);
    let escape = outplay::escape(graph, start, fires.to_vec(), exits.to_vec()).unwrap();
    let value = literal.value(&position);
    assert_eq!(worth(escape.value()), value, "{case}");
    let steps = value.plies().filter(|_| value.outcome() == Outcome::Win);
    assert_eq!(escape.steps(), steps, "{case}");

    let plies = value.plies().unwrap_or(0) as usize;
    let line = literal
        .line(&position)
        .take(plies)
        .map(|after| after.runner);
    assert_eq!(
        Vec::from_iter(escape.line()),
        Vec::from_iter(line),
        "{case}"
    );

    let moves = escape
        .moves()
        .unwrap()
        .into_iter()
        .map(|(to, value)| (to, worth(value)));
    let expected = literal
        .moves(&position)
        .into_iter()
        .map(|(after, worth)| (after.runner, worth));
    assert_eq!(Vec::from_iter(moves), Vec::from_iter(expected), "{case}");
}

fn subsets(vertices: u32) -> impl Iterator<Item = Vec<u32>> {
    let members = move |set: u32| {
        (0..vertices)
            .filter(|vertex| set >> vertex & 1 == 1)
            .collect()
    };
    (0..1 << vertices).map(members)
}

fn maze(text: String) -> Graph {
    let reader = Reader::new().format(Format::Maze);
    let mut graphs = reader.graphs_from(Cursor::new(text)).unwrap();
    graphs.next().unwrap().unwrap()
}

#[test]
fn small_graphs_agree_with_the_literal_rules_wherever_the_fires_and_exits_are() {
    let undirected = (1..=4).flat_map(|vertices| all_graphs(vertices, false));
    let directed = (1..=3).flat_map(|vertices| all_graphs(vertices, true));
    for graph in undirected.chain(directed) {
        for fires in subsets(graph.vertex_count()) {
            for exits in subsets(graph.vertex_count()) {
                check(&graph, 0, &fires, &exits);
            }
        }
    }
}

#[test]
fn graphs_of_five_vertices_and_digraphs_of_four_agree_with_the_literal_rules() {
    let has_no_loop =
        |graph: &Graph| (0..4).all(|vertex| graph.neighbors(vertex).all(|to| to != vertex));
    for graph in all_graphs(5, false).chain(all_graphs(4, true).filter(has_no_loop)) {
        for exits in [&[][..], &[2], &[2, 3]] {
            check(&graph, 0, &[1], exits);
        }
    }
}

proptest! {
    #![proptest_config(crate::config(1000))]

    #[test]
    fn random_graphs_agree_with_the_literal_rules(
        graph in any_graph_or_digraph(40),
        fires in vec(1..40u32, 0..3),
        exits in vec(1..40u32, 0..5),
    ) {
        let [fires, exits] = [fires, exits].map(|mut vertices| {
            vertices.retain(|&vertex| vertex < graph.vertex_count());
            vertices
        });
        check(&graph, 0, &fires, &exits);
    }
}

#[test]
fn random_mazes_agree_with_the_literal_rules() {
    let mut random = fastrand::Rng::with_seed(17);
    for _ in 0..150 {
        let columns = random.usize(6..12);
        let mut text = ".".repeat(columns) + "\n";
        for _ in 0..random.usize(5..11) {
            text.extend((0..columns).map(|_| if random.f64() < 0.3 { '#' } else { '.' }));
            text.push('\n');
        }
        let graph = maze(text);
        let mut some =
            |count| Vec::from_iter((0..count).map(|_| random.u32(..graph.vertex_count())));
        check(&graph, some(1)[0], &some(2), &some(3));
    }
}

#[test]
fn a_large_maze_has_one_answer_on_any_threads_and_as_a_list_of_edges() {
    let side = 700;
    let mut random = fastrand::Rng::with_seed(3);
    let mut text = String::new();
    for _ in 0..side {
        text.extend((0..side).map(|_| if random.f64() < 0.2 { '#' } else { '.' }));
        text.push('\n');
    }
    let graph = maze(text);
    let listed = Graph::undirected(graph.vertex_count(), crate::boards::arcs(&graph)).unwrap();
    let last = graph.vertex_count() - 1;
    let start = last / 2;
    let fires = [last / 300, last / 200];
    for (exits, outcome) in [
        (vec![0, last - 1000], Outcome::Win),
        (vec![0], Outcome::Loss),
    ] {
        let expected = outplay::escape(&listed, start, fires, exits.clone()).unwrap();
        assert_eq!(expected.value().outcome(), outcome);
        for threads in [1, 2] {
            let escape = Solver::new()
                .threads(threads)
                .escape(&graph, start, fires, exits.clone())
                .unwrap();
            assert_eq!(escape.value(), expected.value());
            assert!(escape.line().eq(expected.line()));
            assert_eq!(escape.moves().unwrap(), expected.moves().unwrap());
        }
    }
}

#[test]
fn a_runner_who_waits_on_a_hub_agrees_with_the_literal_rules() {
    // The hub has leaves below and above it, and the fire comes to it along a path.
    let hub = 40;
    let leaves = (0..80).filter(|&leaf| leaf != hub).map(|leaf| (hub, leaf));
    let path = (79..90).map(|vertex| (vertex, vertex + 1));
    let longer_leaf = [(60, 91), (91, 92)];
    let graph = Graph::undirected(93, leaves.chain(path).chain(longer_leaf)).unwrap();
    for fire in [89, 90] {
        check(&graph, hub, &[fire], &[]);
    }
}

#[test]
fn a_vertex_that_is_not_there_is_an_error() {
    let graph = Graph::undirected(2, [(0, 1)]).unwrap();
    for (start, fire, exit) in [(2, 0, 0), (0, 2, 0), (0, 0, 2)] {
        let error = outplay::escape(&graph, start, [fire], [exit]).unwrap_err();
        assert!(error.to_string().contains("no vertex 2"));
    }
}
