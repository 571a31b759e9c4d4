use outplay::{Outcome, Solver};

use crate::boards::{graph, graphs, random_graphs};
use crate::naive::{Naive, worth};

#[test]
fn one_token_agrees_with_the_naive_solver() {
    for (graph, misere) in graphs().zip([false, true].into_iter().cycle()) {
        let naive = Naive::solve((0..graph.vertex_count()).collect(), |&from| {
            match graph.neighbors(from).count() {
                0 if misere => Err(Outcome::Win),
                _ => Ok(graph.neighbors(from).map(|to| (to, false)).collect()),
            }
        });
        let token = if misere {
            Solver::new().misere_token(&graph, [0])
        } else {
            outplay::token(&graph, [0])
        }
        .unwrap();
        assert!(
            (0..graph.vertex_count())
                .all(|vertex| worth(token.value_at(vertex)) == naive.value(&vertex)),
            "{graph:?}"
        );
        assert!(
            token
                .line()
                .take(30)
                .map(|(_, to)| to)
                .eq(naive.line(&0).take(30)),
            "{graph:?}"
        );
    }
}

#[test]
fn several_tokens_agree_with_the_naive_solver() {
    for (round, cyclic) in random_graphs(400, 7, true).enumerate() {
        let (vertices, misere) = (cyclic.vertex_count(), round % 3 == 0);
        let edges = (0..vertices).flat_map(|from| cyclic.neighbors(from).map(move |to| (from, to)));
        let graph = graph(
            vertices,
            edges
                .filter(|(from, to)| from < to || round % 2 == 0)
                .collect(),
            true,
        );
        let starts = [0, 0, vertices / 2];
        let naive = Naive::solve(vec![starts], |&tokens| {
            let slide = |i: usize, to| {
                (
                    std::array::from_fn(|j| if i == j { to } else { tokens[j] }),
                    false,
                )
            };
            let moves: Vec<_> = (0..3)
                .flat_map(|i| graph.neighbors(tokens[i]).map(move |to| slide(i, to)))
                .collect();
            if misere && moves.is_empty() {
                Err(Outcome::Win)
            } else {
                Ok(moves)
            }
        });
        let token = if misere {
            Solver::new().misere_token(&graph, starts)
        } else {
            outplay::token(&graph, starts)
        }
        .unwrap();
        let (outcome, plies) = naive.value(&starts);
        assert_eq!(
            worth(token.value()),
            (outcome, plies.filter(|_| token.nimber().is_none())),
            "{graph:?}"
        );
        assert!(token.nimber().is_some() || misere || round % 2 == 0);
        let moves = token.line().take(100).count();
        assert_eq!(
            outcome,
            if moves == 100 {
                Outcome::Draw
            } else {
                [Outcome::Loss, Outcome::Win][(moves + usize::from(misere)) % 2]
            }
        );
    }
}
