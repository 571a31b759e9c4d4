use outplay::{Game, Graph, Moves, Outcome, Solver};

/// The literal rules. A state is the token's vertex, and the player who moved it there.
struct Race<'a> {
    graph: &'a Graph,
    players: u32,
}

impl Game for Race<'_> {
    type State = (u32, Option<u32>);

    fn moves(&self, &(vertex, mover): &Self::State, moves: &mut Moves<Self::State>) {
        self.graph.neighbors(vertex).for_each(|next| {
            moves.again((next, Some(mover.map_or(0, |m| (m + 1) % self.players))))
        });
    }

    fn outcome(&self, &(vertex, mover): &Self::State) -> Option<Outcome> {
        match vertex == self.graph.vertex_count() - 1 {
            true if mover.unwrap_or(0) == 0 => Some(Outcome::Win),
            on_goal => {
                (on_goal || self.graph.neighbors(vertex).count() == 0).then_some(Outcome::Draw)
            }
        }
    }
}

#[test]
fn agrees_with_the_literal_rules() {
    for graph in crate::boards::graphs() {
        for players in [1, 2, 4] {
            let start = (0, None);
            let literal = outplay::solve(
                Race {
                    graph: &graph,
                    players,
                },
                [start],
            )
            .unwrap();
            let race = Solver::new()
                .shared_race(&graph, 0, graph.vertex_count() - 1, players)
                .unwrap();
            assert_eq!(Some(race.value()), literal.value(&start), "{graph:?}");
            let plies = race.value().plies();
            let line: Vec<_> = literal
                .line(&start)
                .take(plies.unwrap_or(0) as usize)
                .map(|step| step.state)
                .collect();
            assert_eq!(
                race.steps(),
                plies.map(|_| line.iter().filter(|state| state.1 == Some(0)).count() as u64)
            );
            assert!(
                race.line().eq(line.iter().map(|state| state.0)),
                "{graph:?}"
            );
            assert!(
                race.moves().eq(literal
                    .moves(&start)
                    .into_iter()
                    .map(|(step, value)| (step.state.0, value)))
            );
        }
    }
}
