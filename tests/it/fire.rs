use outplay::{Graph, Outcome, Solver};

use crate::naive::{Naive, worth};

#[test]
fn agrees_with_the_literal_rules() {
    for graph in crate::boards::graphs() {
        let start = (0, vec![0]);
        let naive = Naive::solve(vec![start.clone()], |(robot, burning): &(u32, Vec<u32>)| {
            let burns =
                |vertex: &u32| burning.iter().any(|&b| b == *vertex || graph.neighbors(b).any(|n| n == *vertex));
            let tomorrow: Vec<_> = (0..graph.vertex_count()).filter(burns).collect();
            Ok(graph
                .neighbors(*robot)
                .filter(|next| !burning.contains(next))
                .map(|next| ((next, tomorrow.clone()), false))
                .collect())
        });
        let fire = outplay::fire(&graph, 0).unwrap();
        assert_eq!(worth(fire.value()), naive.value(&start), "{graph:?}");
        assert!(fire.line().eq(naive.line(&start).map(|state| state.0)), "{graph:?}");
        assert!(
            fire.moves()
                .map(|(to, value)| (to, worth(value)))
                .eq(naive.moves(&start).into_iter().map(|(s, v)| (s.0, v)))
        );
    }
}

#[test]
fn a_long_path_needs_no_deep_recursion() {
    let graph = Graph::undirected(300_001, (0..300_000).map(|v| (v, v + 1))).unwrap();
    let fire = outplay::fire(&graph, 0).unwrap();
    assert_eq!((worth(fire.value()), fire.line().count()), ((Outcome::Loss, Some(300_000)), 300_000));
}

#[test]
fn wide_layers_give_the_same_on_any_threads() {
    let mut random = fastrand::Rng::with_seed(7);
    for directed in [false, true] {
        let edges = (0..900_000).map(|_| (random.u32(..200_000), random.u32(..200_000))).chain((1..30).map(|v| (0, v)));
        let graph = crate::boards::graph(200_000, edges.collect(), directed);
        let [one, four] = [1, 4].map(|threads| Solver::new().threads(threads).fire(&graph, 0).unwrap());
        assert!(one.moves().eq(four.moves()) && one.line().eq(four.line()));
    }
}
