use outplay::{Outcome, Solver};

use crate::naive::{Naive, worth};

#[test]
fn agrees_with_the_literal_rules() {
    for graph in crate::boards::graphs() {
        for players in [1, 2, 4] {
            // A state is the token's vertex, and the player who moved it there.
            let (start, goal) = ((0, None), graph.vertex_count() - 1);
            let naive = Naive::solve(vec![start], |&(vertex, mover): &(u32, Option<u32>)| match mover {
                None | Some(0) if vertex == goal => Err(Outcome::Win),
                _ if vertex == goal || graph.neighbors(vertex).count() == 0 => Err(Outcome::Draw),
                _ => Ok(graph
                    .neighbors(vertex)
                    .map(|next| ((next, Some(mover.map_or(0, |m| (m + 1) % players))), true))
                    .collect()),
            });
            let race = Solver::new().shared_race(&graph, 0, goal, players).unwrap();
            let (outcome, plies) = naive.value(&start);
            let line: Vec<_> = naive.line(&start).take(plies.unwrap_or(0) as usize).collect();
            assert_eq!(worth(race.value()), (outcome, plies), "{graph:?}");
            assert_eq!(race.steps(), plies.map(|_| line.iter().filter(|state| state.1 == Some(0)).count() as u64));
            assert!(race.line().eq(line.iter().map(|state| state.0)), "{graph:?}");
            assert!(
                race.moves()
                    .map(|(to, value)| (to, worth(value)))
                    .eq(naive.moves(&start).into_iter().map(|(s, v)| (s.0, v)))
            );
        }
    }
}
