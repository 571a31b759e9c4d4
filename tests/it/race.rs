//! Race, against its literal rules.

use outplay::{Game, Graph, Moves, Outcome, Solver};
use proptest::prelude::*;

use crate::boards::{any_graph_or_digraph, small_graphs};

/// The first player's number.
const LALA: u32 = 0;

/// The literal rules, as a puzzle: every move is made for Lala's sake, whoever's turn it is.
struct Rules<'a> {
    graph: &'a Graph,
    goal: u32,
    players: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    token: u32,
    last_mover: Option<u32>,
}

const START: Position = Position {
    token: 0,
    last_mover: None,
};

impl Game for Rules<'_> {
    type State = Position;

    fn moves(&self, position: &Position, moves: &mut Moves<Position>) {
        let mover = match position.last_mover {
            Some(player) => (player + 1) % self.players,
            None => LALA,
        };
        for token in self.graph.neighbors(position.token) {
            moves.again(Position {
                token,
                last_mover: Some(mover),
            });
        }
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let is_on_goal = position.token == self.goal;
        let is_stuck = self.graph.neighbors(position.token).count() == 0;
        if is_on_goal && matches!(position.last_mover, None | Some(LALA)) {
            Some(Outcome::Win)
        } else if is_on_goal || is_stuck {
            Some(Outcome::Draw)
        } else {
            None
        }
    }
}

fn check(graph: &Graph, players: u32) {
    let goal = graph.vertex_count() - 1;
    let literal = outplay::solve(
        Rules {
            graph,
            goal,
            players,
        },
        [START],
    )
    .unwrap();
    let race = Solver::new()
        .shared_race(graph, START.token, goal, players)
        .unwrap();
    assert_eq!(Some(race.value()), literal.value(&START), "{graph:?}");

    if race.value().outcome() == Outcome::Win {
        let line: Vec<_> = literal.line(&START).map(|step| step.state).collect();
        let own_steps = line.iter().filter(|after| after.last_mover == Some(LALA));
        assert_eq!(race.steps(), Some(own_steps.count() as u64), "{graph:?}");
        assert!(
            race.line().eq(line.iter().map(|after| after.token)),
            "{graph:?}"
        );
    } else {
        assert_eq!(race.steps(), None, "{graph:?}");
        assert_eq!(race.line().next(), None, "{graph:?}");
    }

    let moves = literal.moves(&START).into_iter();
    let expected = moves.map(|(step, value)| (step.state.token, value));
    assert!(race.moves().eq(expected), "{graph:?}");
}

#[test]
fn small_graphs_agree_with_the_literal_rules() {
    for graph in small_graphs() {
        for players in [1, 2, 4] {
            check(&graph, players);
        }
    }
}

proptest! {
    #![proptest_config(crate::config(1800))]

    #[test]
    fn random_graphs_agree_with_the_literal_rules(
        graph in any_graph_or_digraph(60),
        players in 1..=4u32,
    ) {
        check(&graph, players);
    }
}
