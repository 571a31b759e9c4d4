//! The matching and its forest, against trying every choice.

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::board::Graph;
use crate::testing::{config, unlimited};

/// For each set of vertices, as bits: the most pairs among them.
fn most_pairs_in_each_set(graph: &Graph) -> Vec<usize> {
    let mut most = vec![0];
    for set in 1..1usize << graph.vertex_count() {
        let first = set.trailing_zeros();
        let rest = set ^ 1 << first;
        let mut best = most[rest];
        for &partner in graph.row(first).iter() {
            if rest >> partner & 1 == 1 {
                best = best.max(1 + most[rest ^ 1 << partner]);
            }
        }
        most.push(best);
    }
    most
}

/// It fails unless the pairs are a matching.
fn count_pairs(graph: &Graph, matching: &Matching) -> usize {
    let mut paired = 0;
    for vertex in 0..graph.vertex_count() {
        if let Some(partner) = matching.partner(vertex) {
            assert_ne!(partner, vertex);
            assert!(graph.row(vertex).contains(&partner));
            assert_eq!(matching.partner(partner), Some(vertex));
            paired += 1;
        }
    }
    paired / 2
}

/// The greedy start leaves the forest little to do on a small graph, so this one takes the edges as they come.
fn careless_matching(vertices: u32, edges: &[(u32, u32)]) -> Matching {
    let mut matching = Matching::empty(vertices as usize);
    for &(one, other) in edges {
        if one != other && matching.is_single(one) && matching.is_single(other) {
            matching.pair(one, other);
        }
    }
    matching
}

fn maximizing<'a>(graph: &'a Graph, matching: &'a mut Matching) -> Forest<'a> {
    let limits = unlimited(1);
    Forest::maximizing(&graph.links, matching, &mut Monitor::new(&limits)).unwrap()
}

/// Vertices and edges, with loops and repeats.
fn any_edges(max_vertices: u32) -> impl Strategy<Value = (u32, Vec<(u32, u32)>)> {
    (1..=max_vertices).prop_flat_map(|vertices| {
        let edges = vec((0..vertices, 0..vertices), 0..3 * vertices as usize);
        (Just(vertices), edges)
    })
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn the_even_vertices_are_those_that_a_maximum_matching_can_miss((vertices, edges) in any_edges(12)) {
        let mut matching = careless_matching(vertices, &edges);
        let graph = Graph::undirected(vertices, edges).unwrap();
        let most = most_pairs_in_each_set(&graph);
        let all = most.len() - 1;

        let forest = maximizing(&graph, &mut matching);
        for vertex in 0..vertices {
            let can_be_missed = most[all ^ 1 << vertex] == most[all];
            prop_assert_eq!(forest.is_even(vertex), can_be_missed);
            let is_beside_even = graph.row(vertex).iter().any(|&other| forest.is_even(other));
            prop_assert_eq!(forest.is_odd(vertex), is_beside_even && !can_be_missed);
        }
        prop_assert_eq!(count_pairs(&graph, &matching), most[all]);
    }

    #[test]
    fn removed_vertices_take_no_part((vertices, edges) in any_edges(12), removed in vec(0..12u32, 0..3)) {
        let graph = Graph::undirected(vertices, edges).unwrap();
        let most = most_pairs_in_each_set(&graph);
        let mut matching = Matching::empty(vertices as usize);
        let mut rest = most.len() - 1;
        for vertex in &removed {
            matching.remove(vertex % vertices);
            rest &= !(1 << (vertex % vertices));
        }
        matching.maximize(&graph.links, &unlimited(1)).unwrap();
        prop_assert_eq!(count_pairs(&graph, &matching), most[rest]);
        prop_assert!(removed.iter().all(|vertex| matching.is_removed(vertex % vertices)));
    }
}

proptest! {
    #![proptest_config(config(300))]

    /// Graphs this large have blossoms within blossoms, and trees that outlast several rounds.
    #[test]
    fn keeping_trees_agrees_with_one_search_for_each_vertex((vertices, edges) in any_edges(200)) {
        let mut careless = careless_matching(vertices, &edges);
        let graph = Graph::undirected(vertices, edges).unwrap();
        let mut plain = Matching::empty(vertices as usize);
        for vertex in 0..vertices {
            if plain.is_single(vertex) {
                Forest::augment_from(&graph.links, &mut plain, [vertex]);
            }
        }
        let pairs = count_pairs(&graph, &plain);

        maximizing(&graph, &mut careless);
        prop_assert_eq!(count_pairs(&graph, &careless), pairs);
        let mut greedy = Matching::empty(vertices as usize);
        greedy.maximize(&graph.links, &unlimited(1)).unwrap();
        prop_assert_eq!(count_pairs(&graph, &greedy), pairs);
    }
}

#[test]
fn a_path_through_very_many_blossoms_is_swapped_without_recursion() {
    const TRIANGLES: u32 = if cfg!(miri) { 10 } else { 100_000 };

    // Each triangle is entered at its base and left by a corner that is odd at first.
    let last = 4 * TRIANGLES;
    let mut edges = vec![(last, last + 1)];
    let mut matching = Matching::empty(last as usize + 2);
    for base in (0..last).step_by(4) {
        let corners = [(0, 1), (0, 2), (1, 2), (1, 3), (3, 4)];
        edges.extend(corners.map(|(one, other)| (base + one, base + other)));
        matching.pair(base + 1, base + 2);
        matching.pair(base + 3, base + 4);
    }
    let graph = Graph::undirected(last + 2, edges).unwrap();
    assert!(Forest::augment_from(&graph.links, &mut matching, [0]));
    assert_eq!(count_pairs(&graph, &matching), last as usize / 2 + 1);
}
