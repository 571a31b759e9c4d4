//! Positions after any moves, against playing every game out. `tests/it/geography.rs` has the start of a game.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::Walk;
use crate::answer::Play;
use crate::board::Graph;
use crate::testing::config;
use crate::value::Outcome;

/// The legal moves from `token`, each with whether it wins. `visited` has a bit for each vertex, the token's too.
fn literal_moves(graph: &Graph, token: u32, visited: u32) -> impl Iterator<Item = (u32, bool)> {
    let is_new = move |next: &u32| visited >> next & 1 == 0;
    let with_value = move |next| (next, !literally_wins(graph, next, visited | 1 << next));
    graph.neighbors(token).filter(is_new).map(with_value)
}

fn literally_wins(graph: &Graph, token: u32, visited: u32) -> bool {
    literal_moves(graph, token, visited).any(|(_, wins)| wins)
}

/// Checks a position's value, moves and best move, and returns its legal moves.
fn check(walk: &Walk, visited: u32) -> Vec<u32> {
    let expected: Vec<_> = literal_moves(walk.graph, walk.token, visited).collect();
    let steps = walk.valued_steps();
    let found = steps.map(|(next, value)| (next, value.outcome() == Outcome::Win));
    assert_eq!(found.collect::<Vec<_>>(), expected, "{:?}", walk.graph);

    let winning = expected.iter().find(|&&(_, wins)| wins);
    assert_eq!(walk.value().outcome() == Outcome::Win, winning.is_some());
    let best = winning.or(expected.first()).map(|&(next, _)| next);
    assert_eq!(walk.clone().best_step(), best, "{:?}", walk.graph);
    expected.into_iter().map(|(next, _)| next).collect()
}

/// The pairs that a scene shows must be a maximum matching, and the winner's moves in the best line.
fn check_pairs(walk: &Walk) {
    let mut paired = 0;
    let mut maximum = crate::kernels::Matching::empty(walk.graph.links.len());
    for vertex in 0..walk.graph.vertex_count() {
        if walk.has_left(vertex) {
            maximum.remove(vertex);
        }
        if let Some(partner) = walk.partner(vertex) {
            assert!(!walk.has_left(partner));
            assert!(walk.graph.row(vertex).contains(&partner));
            assert_eq!(walk.partner(partner), Some(vertex));
            paired += 1;
        }
    }
    let limits = crate::testing::unlimited(1);
    maximum.maximize(&walk.graph.links, &limits).unwrap();
    let vertices = 0..walk.graph.vertex_count();
    assert_eq!(
        vertices.flat_map(|vertex| maximum.partner(vertex)).count(),
        paired
    );

    let mut line = walk.clone();
    while let Some(next) = line.best_step() {
        if line.turn() == walk.winner() {
            assert_eq!(walk.partner(line.token), Some(next));
        }
        line.step(next);
    }
}

/// Every labelled graph is here, so one start stands for all.
#[test]
#[cfg_attr(miri, ignore = "it is slow, and has no unsafe code")]
fn every_position_on_six_vertices_agrees_with_the_literal_rules() {
    const VERTICES: u32 = 6;

    let pairs = (0..VERTICES).flat_map(|one| (0..one).map(move |other| (one, other)));
    let pairs: Vec<_> = pairs.collect();
    for subset in 0..1 << pairs.len() {
        let chosen = (0..pairs.len()).filter(|index| subset >> index & 1 == 1);
        let graph = Graph::undirected(VERTICES, chosen.map(|index| pairs[index])).unwrap();
        let mut pending = vec![(Walk::new(&crate::geography(&graph, 0).unwrap()), 1)];
        while let Some((walk, visited)) = pending.pop() {
            for next in check(&walk, visited) {
                let mut after = walk.clone();
                after.step(next);
                pending.push((after, visited | 1 << next));
            }
        }
    }
}

#[test]
fn late_in_a_game_on_a_large_board_the_winners_moves_are_not_valued_unasked() {
    const VERTICES: u32 = 100_000;

    let triangles = (2..VERTICES).flat_map(|last| [(last - 2, last), (last - 1, last)]);
    let strip = Graph::undirected(VERTICES, triangles).unwrap();
    let mut walk = Walk::new(&crate::geography(&strip, 0).unwrap());
    let mut broad = Vec::new();
    for ply in 0..1000 {
        if walk.is_broad() {
            assert_eq!(walk.turn(), walk.winner());
            broad.push(ply);
        }
        let next = walk.best_step().unwrap();
        walk.step(next);
    }
    assert!(
        broad[0] > 50,
        "a page of the usual length has all its tables"
    );
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn random_play_agrees_with_the_literal_rules(
        edges in vec((0..14u32, 0..14u32), 0..30),
        choices in vec(any::<Index>(), 14),
    ) {
        let graph = Graph::undirected(14, edges).unwrap();
        let game = crate::geography(&graph, 0).unwrap();
        super::verify::verify(&game).unwrap();
        let mut walk = Walk::new(&game);
        let mut visited = 1;
        for choice in choices {
            check_pairs(&walk);
            let legal = check(&walk, visited);
            if legal.is_empty() {
                break;
            }
            let next = *choice.get(&legal);
            // A session asks for the best move, which may change the pairs, and then makes another.
            walk.best_step();
            walk.step(next);
            visited |= 1 << next;
        }
    }
}
