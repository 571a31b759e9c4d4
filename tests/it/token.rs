//! Token, against the naive solver.

use outplay::{Graph, Outcome, Solver, Token};
use proptest::prelude::*;

use crate::boards::{any_graph, any_graph_or_digraph, arcs, graph, small_graphs};
use crate::naive::{Naive, Turn, worth};

/// How much of a line is followed. No decided game of several tokens here lasts as long.
const LONG_LINE: usize = 100;

fn solve<'a>(graph: &'a Graph, tokens: &[u32], misere: bool) -> Token<'a> {
    let starts = tokens.iter().copied();
    if misere {
        Solver::new().misere_token(graph, starts).unwrap()
    } else {
        outplay::token(graph, starts).unwrap()
    }
}

/// The literal rules: any one token moves along an edge.
fn turn(graph: &Graph, tokens: &[u32], misere: bool) -> Turn<Vec<u32>> {
    let mut positions = Vec::new();
    for (index, &from) in tokens.iter().enumerate() {
        for to in graph.neighbors(from) {
            let mut next = tokens.to_vec();
            next[index] = to;
            positions.push(next);
        }
    }
    if misere && positions.is_empty() {
        return Turn::Over(Outcome::Win);
    }
    Turn::passing(positions)
}

fn check_one_token(graph: &Graph, misere: bool) {
    let vertices = 0..graph.vertex_count();
    let starts = vertices.clone().map(|vertex| vec![vertex]).collect();
    let naive = Naive::solve(starts, |tokens| turn(graph, tokens, misere));
    let token = solve(graph, &[0], misere);
    for vertex in vertices {
        let expected = naive.value(&vec![vertex]);
        assert_eq!(
            worth(token.value_at(vertex)),
            expected,
            "{graph:?}, misère: {misere}"
        );
    }

    let start = vec![0];
    let line = token.line().map(|(_, to)| vec![to]).take(LONG_LINE);
    assert!(
        line.eq(naive.line(&start).take(LONG_LINE)),
        "{graph:?}, misère: {misere}"
    );
}

fn check_several_tokens(graph: &Graph, misere: bool) -> Token<'_> {
    let start = vec![0, 0, graph.vertex_count() / 2];
    let naive = Naive::solve(vec![start.clone()], |tokens| turn(graph, tokens, misere));
    let expected = naive.value(&start);
    let token = solve(graph, &start, misere);

    assert_eq!(token.value().outcome(), expected.outcome());
    if token.nimber().is_some() {
        assert_eq!(token.value().plies(), None);
    } else {
        assert_eq!(token.value().plies(), expected.plies());
    }

    let plies = token.line().take(LONG_LINE).count();
    let first_player_is_stuck = plies.is_multiple_of(2);
    let outcome_of_line = if plies == LONG_LINE {
        Outcome::Draw
    } else if first_player_is_stuck == misere {
        Outcome::Win
    } else {
        Outcome::Loss
    };
    assert_eq!(outcome_of_line, expected.outcome());
    token
}

/// Digraphs whose arcs all lead to a higher vertex.
fn any_acyclic_graph(max_vertices: u32) -> impl Strategy<Value = Graph> {
    any_graph(max_vertices, true).prop_map(|cyclic| {
        let mut arcs = arcs(&cyclic);
        arcs.retain(|(from, to)| from < to);
        graph(cyclic.vertex_count(), arcs, true)
    })
}

#[test]
fn one_token_on_small_graphs() {
    for graph in small_graphs() {
        for misere in [false, true] {
            check_one_token(&graph, misere);
        }
    }
}

proptest! {
    #![proptest_config(crate::config(600))]

    #[test]
    fn one_token_on_random_graphs(graph in any_graph_or_digraph(60), misere: bool) {
        check_one_token(&graph, misere);
    }

    #[test]
    fn several_tokens_where_play_can_repeat(graph in any_graph(7, true), misere: bool) {
        check_several_tokens(&graph, misere);
    }

    #[test]
    fn several_tokens_without_cycles_have_a_nimber_under_normal_play(
        graph in any_acyclic_graph(7),
        misere: bool,
    ) {
        let token = check_several_tokens(&graph, misere);
        assert_eq!(token.nimber().is_some(), !misere);
    }
}
