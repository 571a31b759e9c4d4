//! Geography, against its literal rules.

use outplay::{ErrorKind, Game, Graph, Moves, Outcome, Solution, Solver};
use proptest::prelude::*;

use crate::boards::{all_graphs, any_graph, arcs, random_edges};

struct Rules<'a>(&'a Graph);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    token: u32,
    /// A bit for each vertex, the token's too.
    visited: u32,
}

impl Position {
    fn start(token: u32) -> Self {
        let visited = 1 << token;
        Self { token, visited }
    }
}

impl Game for Rules<'_> {
    type State = Position;

    fn moves(&self, position: &Position, moves: &mut Moves<Position>) {
        for token in self.0.neighbors(position.token) {
            let visited = position.visited | 1 << token;
            if visited != position.visited {
                moves.push(Position { token, visited });
            }
        }
    }
}

/// The line that always takes the first move that keeps the outcome.
fn first_line(literal: &Solution<Rules>, mut position: Position) -> Vec<u32> {
    let mut line = Vec::new();
    loop {
        let outcome = literal.value(&position).unwrap().outcome();
        let mut moves = literal.moves(&position).into_iter();
        let Some((step, _)) = moves.find(|(_, value)| value.outcome() == outcome) else {
            return line;
        };
        position = step.state;
        line.push(position.token);
    }
}

/// Checks the game from every start.
fn check(graph: &Graph) {
    let starts = (0..graph.vertex_count()).map(Position::start);
    let literal = outplay::solve(Rules(graph), starts.clone()).unwrap();
    for start in starts {
        let game = outplay::geography(graph, start.token).unwrap();
        let outcome = literal.value(&start).unwrap().outcome();
        assert_eq!(game.value().outcome(), outcome, "{graph:?}");
        assert_eq!(game.value().plies(), None);

        let moves = literal.moves(&start).into_iter();
        let expected = moves.map(|(step, value)| (step.state.token, value.outcome()));
        let found = game.moves().map(|(next, value)| (next, value.outcome()));
        assert!(found.eq(expected), "{graph:?}");
        assert!(game.line().eq(first_line(&literal, start)), "{graph:?}");
    }
}

#[test]
fn small_graphs_agree_with_the_literal_rules() {
    for vertices in 1..=6 {
        all_graphs(vertices, false).for_each(|graph| check(&graph));
    }
}

proptest! {
    #![proptest_config(crate::config(300))]

    #[test]
    fn random_graphs_agree_with_the_literal_rules(graph in any_graph(12, false)) {
        check(&graph);
    }

    #[test]
    fn pairs_of_arcs_serve_as_edges_however_often_each_is_repeated(graph in any_graph(9, false)) {
        let mut arcs = arcs(&graph);
        arcs.extend_from_within(..arcs.len() / 2);
        check(&Graph::directed(graph.vertex_count(), arcs).unwrap());
    }
}

/// Requires a line of legal moves, at whose end the loser cannot move.
fn check_line(graph: &Graph, start: u32) {
    let game = outplay::geography(graph, start).unwrap();
    let mut is_visited = vec![false; graph.vertex_count() as usize];
    is_visited[start as usize] = true;
    let mut token = start;
    let mut first_player_wins = false;
    for next in game.line() {
        assert!(graph.neighbors(token).any(|neighbor| neighbor == next));
        assert!(!is_visited[next as usize]);
        is_visited[next as usize] = true;
        token = next;
        first_player_wins = !first_player_wins;
    }
    assert!(graph.neighbors(token).all(|next| is_visited[next as usize]));
    assert_eq!(game.value().outcome() == Outcome::Win, first_player_wins);

    let mut winning = game
        .moves()
        .filter(|(_, value)| value.outcome() == Outcome::Win);
    let first_move = game.line().next().filter(|_| first_player_wins);
    assert_eq!(winning.next().map(|(next, _)| next), first_move);
}

#[test]
fn on_a_large_board_the_line_keeps_the_outcome() {
    let mut random = fastrand::Rng::with_seed(1);
    for vertices in 5000..5010 {
        let edges = random_edges(&mut random, vertices, vertices * (2 + vertices % 3));
        check_line(&Graph::undirected(vertices, edges).unwrap(), 0);
    }
}

/// With a search for each ply or each move, these would take hours.
#[test]
fn a_long_line_and_many_moves_take_linear_time() {
    const VERTICES: u32 = 200_001;

    let triangles = (2..VERTICES).flat_map(|last| [(last - 2, last), (last - 1, last)]);
    let strip = Graph::undirected(VERTICES, triangles).unwrap();
    check_line(&strip, VERTICES / 2);

    let star = Graph::undirected(VERTICES, (1..VERTICES).map(|leaf| (0, leaf))).unwrap();
    let game = outplay::geography(&star, 0).unwrap();
    let wins = game
        .moves()
        .filter(|(_, value)| value.outcome() == Outcome::Win);
    assert_eq!(wins.count() as u32, VERTICES - 1);
}

#[test]
fn what_cannot_be_solved_is_refused() {
    let refusal = |solver: Solver, graph, start| solver.geography(graph, start).unwrap_err();
    let one_way = Graph::directed(2, [(0, 1)]).unwrap();
    let error = refusal(Solver::new(), &one_way, 0);
    assert!(error.to_string().contains("has no reverse"), "{error}");

    let path = Graph::undirected(100_000, (1..100_000).map(|end| (end - 1, end))).unwrap();
    assert_eq!(
        refusal(Solver::new(), &path, 100_000).kind(),
        ErrorKind::Input
    );
    let frugal = Solver::new().max_memory(3 << 20);
    assert_eq!(refusal(frugal, &path, 0).kind(), ErrorKind::Limit);
    let cancelled = Solver::new().cancel_when(|| true);
    assert_eq!(refusal(cancelled, &path, 0).kind(), ErrorKind::Cancelled);
}

#[cfg(feature = "cli")]
mod command {
    use crate::cli::run;

    const KITE: &str = "a b\nb c\nc a\nc d\n";

    #[test]
    fn a_mistake_hands_over_the_win() {
        let solve = |moves| run(&format!("solve geography --json --start c {moves}"), KITE).json();
        assert_eq!(solve("--verify")[0]["outcome"], "win");
        assert_eq!(solve("--move d")[0]["outcome"], "loss");
        assert_eq!(solve("--move a")[0]["outcome"], "win");
        assert!(solve("--move d")[0]["plies"].is_null());
    }

    #[test]
    fn the_token_cannot_go_back_or_round_a_loop() {
        run("solve geography --move b --move a", KITE).fails(2, "the token has been on a");
        run("solve geography --move a", "a a\na b\n").fails(2, "Legal moves: b");
    }

    #[test]
    fn arcs_need_the_flag() {
        let arc = "digraph { a -> b }";
        run("solve geography", arc).fails(2, "--undirected");
        run("solve geography --directed", "a b\n").fails(2, "--undirected");
        run("solve geography --directed", "a b\nb a\n").succeeds();
        let answer = run("solve geography --undirected --json", arc).json();
        assert_eq!(answer[0]["outcome"], "win");
    }
}
