//! Fire, against its literal rules.

use std::collections::BTreeSet;

use outplay::{Game, Graph, Moves, Solver};
use proptest::collection::btree_set;
use proptest::prelude::*;

use crate::boards::{any_graph_or_digraph, graph, random_edges, small_graphs};
use crate::naive::{Naive, Turn, Worth, worth};

/// The literal rules. They know what burns on each day, and nothing of distances.
struct Rules<'a> {
    graph: &'a Graph,
    /// Whether each vertex burns, day by day, until the fire stops growing.
    burning: Vec<Vec<bool>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    robot: u32,
    days_past: usize,
}

impl<'a> Rules<'a> {
    fn new(graph: &'a Graph, start: u32) -> Self {
        let mut today = vec![false; graph.vertex_count() as usize];
        today[start as usize] = true;
        let mut burning = Vec::new();
        while burning.last() != Some(&today) {
            let tomorrow = spread(graph, &today);
            burning.push(today);
            today = tomorrow;
        }
        Self { graph, burning }
    }

    fn safe_moves(&self, position: &Position) -> Vec<Position> {
        let burning = &self.burning[position.days_past];
        let days_past = position.days_past + 1;
        self.graph
            .neighbors(position.robot)
            .filter(|&vertex| !burning[vertex as usize])
            .map(|robot| Position { robot, days_past })
            .collect()
    }
}

/// What burns a day later.
fn spread(graph: &Graph, today: &[bool]) -> Vec<bool> {
    let mut tomorrow = today.to_vec();
    for vertex in 0..graph.vertex_count() {
        if today[vertex as usize] {
            for neighbor in graph.neighbors(vertex) {
                tomorrow[neighbor as usize] = true;
            }
        }
    }
    tomorrow
}

impl Game for Rules<'_> {
    type State = Position;

    fn moves(&self, position: &Position, moves: &mut Moves<Position>) {
        for next in self.safe_moves(position) {
            moves.push(next);
        }
    }
}

/// Holds the fast solver against the literal rules, as both the naive solver and the engine solve them.
fn check(graph: &Graph, robot: u32) {
    let rules = Rules::new(graph, robot);
    let start = Position {
        robot,
        days_past: 0,
    };
    let naive = Naive::solve(vec![start], |position| {
        Turn::passing(rules.safe_moves(position))
    });
    let solution = outplay::solve(&rules, [start]).unwrap();
    let fire = outplay::fire(graph, robot).unwrap();

    assert_eq!(worth(fire.value()), naive.value(&start), "{graph:?}");
    assert_eq!(Some(fire.value()), solution.value(&start), "{graph:?}");

    let line = naive.line(&start).map(|position| position.robot);
    assert!(fire.line().eq(line), "{graph:?}");

    let expected = naive
        .moves(&start)
        .into_iter()
        .map(|(next, worth)| (next.robot, worth));
    let moves = fire.moves().map(|(vertex, value)| (vertex, worth(value)));
    assert!(moves.eq(expected), "{graph:?}");
}

#[test]
fn small_graphs_agree_with_the_literal_rules() {
    for graph in small_graphs() {
        check(&graph, 0);
    }
}

proptest! {
    #![proptest_config(crate::config(600))]

    #[test]
    fn random_graphs_agree_with_the_literal_rules(graph in any_graph_or_digraph(60)) {
        check(&graph, 0);
    }
}

/// A lattice of this side is large enough for the solver's first try to stop short of its edge.
const SIDE: u32 = 60;
const CENTRE: u32 = SIDE * SIDE / 2 + SIDE / 2;
const LATTICE_EDGES: usize = (2 * SIDE * (SIDE - 1)) as usize;

/// A lattice whose rows run on into each other, without the edges that have these numbers.
fn lattice(gaps: &BTreeSet<usize>) -> Graph {
    let mut edges = Vec::new();
    for vertex in 0..SIDE * (SIDE - 1) {
        edges.push((vertex, vertex + 1));
        edges.push((vertex, vertex + SIDE));
    }
    for &gap in gaps.iter().rev() {
        edges.remove(gap);
    }
    graph(SIDE * SIDE, edges, false)
}

proptest! {
    #![proptest_config(crate::config(40))]

    #[test]
    fn stopping_near_the_start_changes_no_answer(
        gaps in btree_set(0..LATTICE_EDGES, 0..LATTICE_EDGES / 3),
    ) {
        check(&lattice(&gaps), CENTRE);
    }
}

#[test]
fn a_long_path_needs_no_deep_recursion() {
    const LENGTH: u32 = 300_000;
    let edges = (0..LENGTH).map(|vertex| (vertex, vertex + 1));
    let path = Graph::undirected(LENGTH + 1, edges).unwrap();
    let fire = outplay::fire(&path, 0).unwrap();
    assert_eq!(worth(fire.value()), Worth::LossIn(LENGTH.into()));
    assert_eq!(fire.line().count(), LENGTH as usize);
}

#[test]
fn wide_layers_give_the_same_on_any_threads() {
    const VERTICES: u32 = 200_000;
    let mut random = fastrand::Rng::with_seed(7);
    for directed in [false, true] {
        let mut edges = random_edges(&mut random, VERTICES, 900_000);
        let first_moves = (1..30).map(|vertex| (0, vertex));
        edges.extend(first_moves);
        let graph = graph(VERTICES, edges, directed);
        let serial = Solver::new().threads(1).fire(&graph, 0).unwrap();
        let parallel = Solver::new().threads(4).fire(&graph, 0).unwrap();
        assert!(serial.moves().eq(parallel.moves()));
        assert!(serial.line().eq(parallel.line()));
    }
}
