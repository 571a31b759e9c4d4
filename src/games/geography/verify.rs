//! Checks the solver's certificate: a matching, and a barrier that bounds every other (Tutte and Berge).
//!
//! Take a barrier out of a graph. Each pair of a matching then has a vertex in the barrier, or lies within one of the
//! components that remain. So no matching has more pairs than the barrier's vertices, plus half of each component's,
//! rounded down. That holds for any barrier, however it was found.
//!
//! - In a loss the matching misses the start, and meets the bound of the whole board. So a maximum matching misses it.
//! - In a win the matching has one pair more than the bound of the board without the start. So it is maximum, and none
//!   that misses the start is as large.

use super::Geography;
use crate::answer::agree;
use crate::board::Graph;
use crate::error::Result;
use crate::value::Outcome;

pub fn verify(game: &Geography) -> Result<()> {
    let pairs = count_pairs(game)?;
    let wins = game.value().outcome() == Outcome::Win;
    let covers_start = game.matching.partner(game.start).is_some();
    agree(covers_start, wins, || "whether the start is paired".into())?;

    let bound = if wins {
        most_pairs(game.graph, &game.barrier, Some(game.start)) + 1
    } else {
        most_pairs(game.graph, &game.barrier, None)
    };
    agree(pairs, bound, || "the number of pairs".into())
}

/// Fails unless partners are mutual, and joined by an edge.
fn count_pairs(game: &Geography) -> Result<u64> {
    let mut paired = 0;
    for vertex in 0..game.graph.vertex_count() {
        let Some(partner) = game.matching.partner(vertex) else {
            continue;
        };
        let is_edge = partner != vertex && game.graph.row(vertex).contains(&partner);
        let is_pair = is_edge && game.matching.partner(partner) == Some(vertex);
        let name = || game.graph.name(vertex);
        let what = || format!("whether vertex {:?} and its partner are a pair", name());
        agree(is_pair, true, what)?;
        paired += 1;
    }
    Ok(paired / 2)
}

/// The bound that a barrier sets on the matchings of a graph, which may be `without` a vertex.
fn most_pairs(graph: &Graph, barrier: &[u32], without: Option<u32>) -> u64 {
    let mut is_counted = vec![false; graph.vertex_count() as usize];
    for &vertex in barrier.iter().chain(&without) {
        is_counted[vertex as usize] = true;
    }
    let mut pairs = barrier.len() as u64;
    let mut component = Vec::new();
    for first in 0..graph.vertex_count() {
        if is_counted[first as usize] {
            continue;
        }
        is_counted[first as usize] = true;
        component.clear();
        component.push(first);
        let mut size = 0;
        while let Some(&vertex) = component.get(size) {
            size += 1;
            for &neighbor in graph.row(vertex).iter() {
                if !is_counted[neighbor as usize] {
                    is_counted[neighbor as usize] = true;
                    component.push(neighbor);
                }
            }
        }
        pairs += size as u64 / 2;
    }
    pairs
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::kernels::Matching;
    use crate::testing::is_refuted;

    /// A triangle, and a claw with its centre on 3. Only that vertex is in every maximum matching.
    fn board() -> Graph {
        let edges = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (3, 5), (4, 4)];
        Graph::undirected(6, edges).unwrap()
    }

    fn claim<'a>(graph: &'a Graph, start: u32, pairs: &[[u32; 2]]) -> Geography<'a> {
        let mut matching = Matching::empty(graph.vertex_count() as usize);
        for &[one, other] in pairs {
            matching.pair(one, other);
        }
        Geography {
            matching: Arc::new(matching),
            ..crate::geography(graph, start).unwrap()
        }
    }

    #[test]
    fn what_is_not_a_maximum_matching_is_caught() {
        let graph = board();
        verify(&claim(&graph, 3, &[[0, 1], [3, 4]])).unwrap();
        let too_few = [[3, 4]];
        let without_an_edge = [[0, 5], [3, 4]];
        let on_a_loop = [[4, 4], [0, 1], [3, 5]];
        let overlapping = [[0, 1], [1, 2], [3, 4]];
        for pairs in [&too_few[..], &without_an_edge, &on_a_loop, &overlapping] {
            assert!(is_refuted(verify(&claim(&graph, 3, pairs))), "{pairs:?}");
        }
    }

    #[test]
    fn no_barrier_proves_a_wrong_outcome() {
        let graph = board();
        let false_win = claim(&graph, 4, &[[0, 1], [3, 4]]);
        let false_loss = claim(&graph, 3, &[[0, 1]]);
        for mut game in [false_win, false_loss] {
            for subset in 0..1 << graph.vertex_count() {
                let vertices = 0..graph.vertex_count();
                game.barrier = vertices
                    .filter(|vertex| subset >> vertex & 1 == 1)
                    .collect();
                assert!(is_refuted(verify(&game)), "{game:?}");
            }
        }
    }

    #[test]
    fn a_right_outcome_without_its_barrier_is_not_proved() {
        let graph = board();
        let mut game = crate::geography(&graph, 0).unwrap();
        verify(&game).unwrap();
        game.barrier.clear();
        assert!(is_refuted(verify(&game)));
    }
}
