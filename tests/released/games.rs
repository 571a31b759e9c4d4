//! Boards made in code, and the built-in games on them.

use outplay::{ErrorKind, Graph, Grid, Outcome, Solver};

use crate::{failure, worded};

fn path(vertices: u32) -> Graph {
    Graph::undirected(vertices, (1..vertices).map(|to| (to - 1, to))).unwrap()
}

fn cycle(vertices: u32) -> Graph {
    let edges = (0..vertices).map(|from| (from, (from + 1) % vertices));
    Graph::undirected(vertices, edges).unwrap()
}

/// Vertices 0 to 2 are Nim heaps of those sizes. From 3 and 4, play can go round for ever.
fn heaps_and_a_cycle() -> Graph {
    Graph::directed(5, [(1, 0), (2, 0), (2, 1), (3, 4), (4, 3), (4, 1)]).unwrap()
}

#[test]
fn a_graph_describes_itself() {
    let edges = [(0, 2), (1, 0), (0, 2), (1, 1)];
    let graph = Graph::undirected(4, edges).unwrap();
    assert_eq!(graph.vertex_count(), 4);
    assert_eq!(graph.edge_count(), 4);
    assert!(!graph.is_directed());
    assert!(graph.neighbors(0).eq([1, 2]));
    assert!(graph.neighbors(1).eq([0, 1]));
    assert_eq!(graph.name(3), "3");
    assert_eq!(graph.vertex("3"), Some(3));
    assert_eq!(graph.vertex("4"), None);

    let directed = Graph::directed(4, edges).unwrap();
    assert!(directed.is_directed());
    assert!(directed.neighbors(0).eq([2]));
}

#[test]
fn a_grid_describes_itself() {
    let grid = Grid::new(2, 3, [0, 1, i64::MAX, -1, 300, 0]).unwrap();
    assert_eq!(grid.rows(), 2);
    assert_eq!(grid.columns(), 3);
    assert_eq!(grid.get(0, 2), Some(i64::MAX));
    assert_eq!(grid.get(1, 0), Some(-1));
    assert_eq!(grid.get(0, 3), None);
    assert_eq!(grid.clone(), grid);
}

#[test]
fn fire() {
    let graph = Graph::undirected(4, [(0, 1), (0, 2), (1, 3)]).unwrap();
    for fire in [outplay::fire(&graph, 0), Solver::new().fire(&graph, 0)] {
        let fire = fire.unwrap();
        assert_eq!(fire.value().to_string(), "win in 1 ply");
        assert_eq!(
            worded(fire.moves()),
            ["1: loss in 2 plies", "2: win in 1 ply"]
        );
        assert!(fire.line().eq([2]));
    }
}

#[test]
fn race() {
    let graph = cycle(5);
    for race in [
        outplay::race(&graph, 0, 3),
        Solver::new().race(&graph, 0, 3),
    ] {
        let race = race.unwrap();
        assert_eq!(race.value().to_string(), "win in 2 plies");
        assert_eq!(race.steps(), Some(2));
        assert_eq!(
            worded(race.moves()),
            ["1: win in 3 plies", "4: win in 2 plies"]
        );
        assert!(race.line().eq([4, 3]));
    }

    let shared = Solver::new().shared_race(&graph, 0, 3, 2).unwrap();
    assert_eq!(shared.value().plies(), Some(3));
    assert_eq!(shared.steps(), Some(2));
    assert!(shared.line().eq([1, 2, 3]));

    let apart = Graph::undirected(2, []).unwrap();
    let hopeless = outplay::race(&apart, 0, 1).unwrap();
    assert_eq!(hopeless.value().outcome(), Outcome::Draw);
    assert_eq!(hopeless.steps(), None);
    assert_eq!(hopeless.line().count(), 0);
}

#[test]
fn siege() {
    let grid = Grid::new(3, 3, [0, 2, 0, 1, -1, 1, 0, 1, 0]).unwrap();
    for siege in [outplay::siege(&grid), Solver::new().siege(&grid)] {
        let siege = siege.unwrap();
        assert_eq!(siege.value().to_string(), "win in 3 plies");
        assert_eq!(siege.safe_hits(), Some(1));
        assert_eq!(
            worded(siege.moves()),
            [
                "(0, 1): win in 3 plies",
                "(1, 0): loss in 2 plies",
                "(1, 2): loss in 2 plies",
                "(2, 1): loss in 2 plies"
            ]
        );
        assert!(siege.line().eq([(0, 1), (0, 1), (1, 1)]));
    }

    let open = Grid::new(1, 1, [-1]).unwrap();
    assert_eq!(outplay::siege(&open).unwrap().safe_hits(), None);
}

#[test]
fn one_token() {
    let graph = heaps_and_a_cycle();
    for token in [
        outplay::token(&graph, [2]),
        Solver::new().token(&graph, [2]),
    ] {
        let token = token.unwrap();
        assert_eq!(token.value().to_string(), "win in 1 ply");
        assert_eq!(token.nimber(), Some(2));
        assert_eq!(
            worded(token.moves()),
            ["(2, 0): win in 1 ply", "(2, 1): loss in 2 plies"]
        );
        assert!(token.line().eq([(2, 0)]));
        assert_eq!(token.value_at(3).outcome(), Outcome::Draw);
        assert_eq!(token.nimber_at(1), Some(1));
        assert_eq!(token.nimber_at(3), None);
    }

    let misere = Solver::new().misere_token(&graph, [2]).unwrap();
    assert_eq!(misere.value().to_string(), "win in 2 plies");
    assert_eq!(misere.nimber(), None);
    assert!(misere.line().eq([(2, 1), (1, 0)]));
}

#[test]
fn several_tokens() {
    let graph = heaps_and_a_cycle();
    let by_nimbers = outplay::token(&graph, [1, 2]).unwrap();
    assert_eq!(by_nimbers.value().outcome(), Outcome::Win);
    assert_eq!(by_nimbers.value().plies(), None);
    assert_eq!(by_nimbers.nimber(), Some(3));
    assert!(by_nimbers.line().eq([(2, 1), (1, 0), (1, 0)]));

    let listed = outplay::token(&graph, [1, 4]).unwrap();
    assert_eq!(listed.value().to_string(), "win in 3 plies");
    assert_eq!(listed.nimber(), None);
}

#[test]
fn cops() {
    let graph = path(5);
    for cops in [outplay::cops(&graph), Solver::new().cops(&graph)] {
        let cops = cops.unwrap();
        assert_eq!(cops.value().to_string(), "win in 5 plies");
        assert_eq!(cops.cop_number(), Some(1));
        assert_eq!(cops.rounds(), Some(2));
        assert_eq!(cops.placement(), [2]);
        let line: Vec<_> = cops.line().map(Result::unwrap).collect();
        assert_eq!(line, [[2], [0], [1], [0], [0]]);
    }

    let ring = cycle(4);
    assert_eq!(Solver::new().cop_number(&ring).unwrap(), 2);
    let too_few = Solver::new().fixed_cops(&ring, 1).unwrap();
    assert_eq!(too_few.value().outcome(), Outcome::Draw);
    assert_eq!(too_few.cop_number(), None);
    assert_eq!(too_few.rounds(), None);
    assert_eq!(too_few.line().take(100).count(), 100);
}

#[test]
fn impossible_boards_and_arguments_are_input_errors() {
    let graph = path(3);
    let kinds = [
        failure(Graph::undirected(2, [(0, 2)])),
        failure(Graph::directed(2, [(2, 0)])),
        failure(Grid::new(1, 2, [-1])),
        failure(Grid::new(1, 2, [-1, -2])),
        failure(Grid::new(1, 2, [1, 1])),
        failure(outplay::fire(&graph, 3)),
        failure(outplay::race(&graph, 0, 3)),
        failure(outplay::token(&graph, [3])),
        failure(outplay::cops(&heaps_and_a_cycle())),
        failure(Solver::new().shared_race(&graph, 0, 2, 0)),
        failure(Solver::new().fixed_cops(&graph, 0)),
    ];
    assert_eq!(kinds, [ErrorKind::Input; 11]);
}

#[test]
fn a_chase_beyond_the_budget_is_a_limit() {
    let solver = Solver::new().max_memory(1000);
    assert_eq!(failure(solver.cops(&cycle(400))), ErrorKind::Limit);
}
