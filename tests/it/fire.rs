use outplay::{Game, Graph, Moves, Outcome, Solver};

use crate::naive::worth;

/// The literal rules. A state is the robot's vertex, and those that burn.
struct Fire<'a>(&'a Graph);

impl Game for Fire<'_> {
    type State = (u32, Vec<u32>);

    fn moves(&self, (robot, burning): &Self::State, moves: &mut Moves<Self::State>) {
        let mut tomorrow: Vec<_> = burning
            .iter()
            .flat_map(|&vertex| self.0.neighbors(vertex).chain([vertex]))
            .collect();
        tomorrow.sort_unstable();
        tomorrow.dedup();
        self.0
            .neighbors(*robot)
            .filter(|next| !burning.contains(next))
            .for_each(|next| moves.push((next, tomorrow.clone())));
    }
}

#[test]
fn agrees_with_the_literal_rules() {
    for graph in crate::boards::graphs() {
        let start = (0, vec![0]);
        let literal = outplay::solve(Fire(&graph), [start.clone()]).unwrap();
        let fire = outplay::fire(&graph, 0).unwrap();
        assert_eq!(Some(fire.value()), literal.value(&start), "{graph:?}");
        assert!(
            fire.line()
                .eq(literal.line(&start).map(|step| step.state.0)),
            "{graph:?}"
        );
        assert!(
            fire.moves().eq(literal
                .moves(&start)
                .into_iter()
                .map(|(step, value)| (step.state.0, value)))
        );
    }
}

/// These lattices are large enough for the first try to stop short of their edge.
#[test]
fn stopping_near_the_start_changes_no_answer() {
    let mut random = fastrand::Rng::with_seed(12);
    for round in 0..40 {
        let edges = (0..3540u32)
            .flat_map(|v| [(v, v + 1), (v, v + 60)])
            .filter(|_| random.u32(..40) > round / 3);
        let graph = Graph::undirected(3600, edges.collect::<Vec<_>>()).unwrap();
        let days: Vec<_> = outplay::internal::depths(&graph, 1830).unwrap();
        let outwards = |&from: &u32| {
            Ok(graph
                .neighbors(from)
                .filter(|&to| days[to as usize] > days[from as usize])
                .map(|to| (to, false))
                .collect())
        };
        let (naive, fire) = (
            crate::naive::Naive::solve(vec![1830], outwards),
            outplay::fire(&graph, 1830).unwrap(),
        );
        assert!(
            fire.line().eq(naive.line(&1830))
                && fire
                    .moves()
                    .map(|(to, value)| (to, worth(value)))
                    .eq(naive.moves(&1830))
        );
    }
}

#[test]
fn a_long_path_needs_no_deep_recursion() {
    let graph = Graph::undirected(300_001, (0..300_000).map(|v| (v, v + 1))).unwrap();
    let fire = outplay::fire(&graph, 0).unwrap();
    assert_eq!(
        (worth(fire.value()), fire.line().count()),
        ((Outcome::Loss, Some(300_000)), 300_000)
    );
}

#[test]
fn wide_layers_give_the_same_on_any_threads() {
    let mut random = fastrand::Rng::with_seed(7);
    for directed in [false, true] {
        let edges = (0..900_000)
            .map(|_| (random.u32(..200_000), random.u32(..200_000)))
            .chain((1..30).map(|v| (0, v)));
        let graph = crate::boards::graph(200_000, edges.collect(), directed);
        let [one, four] =
            [1, 4].map(|threads| Solver::new().threads(threads).fire(&graph, 0).unwrap());
        assert!(one.moves().eq(four.moves()) && one.line().eq(four.line()));
    }
}
