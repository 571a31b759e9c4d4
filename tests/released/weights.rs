//! Graphs with weights, toll, and race with weights.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use outplay::{ErrorKind, Graph, Outcome, Reader, Solver, Toll, Value, Weight, WeightedRace};

use crate::support::{Plain, Result, implements, yields};
use crate::{failure, path};

#[allow(dead_code)]
fn boards<W: Into<Weight>, E: IntoIterator<Item = (u32, u32, W)>>() {
    let _: fn(u32, E) -> Result<Graph> = Graph::weighted_undirected;
    let _: fn(u32, E) -> Result<Graph> = Graph::weighted_directed;
    let _: fn(Reader, &str) -> Reader = Reader::weights;
    let _: fn(u64) -> Weight = Weight::Integer;
    let _: fn(f64) -> Weight = Weight::Real;
    let _: fn(Weight) -> f64 = Weight::to_f64;
    let _: fn(Value) -> Option<Weight> = Value::cost;
    implements!(Weight: Plain + Copy + Debug + Display + Ord + Hash + From<u64> + From<f64> + 'static);
}

#[allow(dead_code)]
fn games<'a>(toll: &Toll<'a>, race: &WeightedRace<'a>) {
    let _: fn(&'a Graph, u32) -> Result<Toll<'a>> = outplay::toll;
    let _: fn(&Solver, &'a Graph, u32) -> Result<Toll<'a>> = Solver::toll;
    let _: fn(&Toll<'a>) -> Value = Toll::value;
    let _: fn(&Toll<'a>) -> Result<Vec<(u32, Weight, Value)>> = Toll::moves;
    yields::<u32>(toll.line());
    implements!(Toll<'_>: Plain + Clone + Debug);

    let _: fn(&'a Graph, u32, u32) -> Result<WeightedRace<'a>> = outplay::weighted_race;
    let _: fn(&Solver, &'a Graph, u32, u32) -> Result<WeightedRace<'a>> = Solver::weighted_race;
    let _: fn(&WeightedRace<'a>) -> Value = WeightedRace::value;
    let _: fn(&WeightedRace<'a>) -> Result<Vec<(u32, Weight, Value)>> = WeightedRace::moves;
    yields::<u32>(race.line());
    implements!(WeightedRace<'_>: Send + Sync + Unpin + Clone + Debug);
}

#[allow(dead_code)]
fn answers_are_covariant<'short, 'long: 'short>(
    answers: (Toll<'long>, WeightedRace<'long>),
) -> (Toll<'short>, WeightedRace<'short>) {
    answers
}

/// Each move as its end, its weight and the whole cost.
fn costs(moves: Result<Vec<(u32, Weight, Value)>>) -> Vec<(u32, f64, Option<f64>)> {
    let moves = moves.unwrap().into_iter();
    moves
        .map(|(to, weight, value)| (to, weight.to_f64(), value.cost().map(Weight::to_f64)))
        .collect()
}

#[test]
fn weights_compare_by_size() {
    assert_eq!(Weight::from(2), Weight::Integer(2));
    assert_eq!(Weight::from(2.5), Weight::Real(2.5));
    let weights = [
        Weight::Real(1.5),
        Weight::Integer(2),
        Weight::Real(2.0),
        Weight::Integer(3),
    ];
    assert!(weights.is_sorted_by(|less, more| less < more));
    assert_eq!(
        [weights[0].to_string(), weights[1].to_string()],
        ["1.5", "2"]
    );
}

#[test]
fn toll() {
    // After 1 the second player takes the dearer end. 5 and 6 are a cycle with no way out.
    let edges = [
        (0, 1, 1),
        (0, 2, 10),
        (1, 3, 2),
        (1, 4, 5),
        (0, 5, 0),
        (5, 6, 0),
        (6, 5, 0),
    ];
    let graph = Graph::weighted_directed(7, edges).unwrap();
    let toll = outplay::toll(&graph, 0).unwrap();
    let value = toll.value();
    assert_eq!((value.outcome(), value.plies()), (Outcome::Win, None));
    assert_eq!(value.cost(), Some(Weight::Integer(6)));
    assert_eq!(value.to_string(), "win at a cost of 6");
    assert!(toll.line().eq([1, 4]));
    assert_eq!(
        costs(toll.moves()),
        [(1, 1.0, Some(6.0)), (2, 10.0, Some(10.0)), (5, 0.0, None)]
    );
    let values: Vec<_> = toll
        .moves()
        .unwrap()
        .iter()
        .map(|choice| choice.2)
        .collect();
    assert!(values.is_sorted_by(|better, worse| better > worse));

    let endless = Solver::new().toll(&graph, 5).unwrap();
    assert_eq!(
        (endless.value().outcome(), endless.value().cost()),
        (Outcome::Draw, None)
    );
    assert!(endless.line().take(3).eq([6, 5, 6]));
}

#[test]
fn race_with_weights() {
    let graph = Graph::weighted_undirected(4, [(0, 1, 0.5), (1, 2, 0.25), (0, 2, 2.0)]).unwrap();
    let race = outplay::weighted_race(&graph, 2, 0).unwrap();
    let value = race.value();
    assert_eq!((value.outcome(), value.plies()), (Outcome::Win, Some(2)));
    assert_eq!(value.cost(), Some(Weight::Real(0.75)));
    assert!(race.line().eq([1, 0]));
    assert_eq!(
        costs(race.moves()),
        [(0, 2.0, Some(2.0)), (1, 0.25, Some(0.75))]
    );

    let apart = Solver::new().weighted_race(&graph, 0, 3).unwrap();
    assert_eq!(
        (apart.value().outcome(), apart.value().cost()),
        (Outcome::Draw, None)
    );
    assert_eq!(apart.line().count(), 0);

    let unweighted = outplay::race(&graph, 2, 0).unwrap();
    assert_eq!(
        (unweighted.steps(), unweighted.value().cost()),
        (Some(1), None)
    );
}

#[test]
fn integers_are_summed_exactly() {
    let graph = Graph::weighted_directed(3, [(0, 1, 1 << 60), (1, 2, 1)]).unwrap();
    let cost = Some(Weight::Integer((1 << 60) + 1));
    assert_eq!(outplay::toll(&graph, 0).unwrap().value().cost(), cost);
    assert_eq!(
        outplay::weighted_race(&graph, 0, 2).unwrap().value().cost(),
        cost
    );
}

#[test]
fn a_reader_keeps_the_weights_that_it_is_asked_for() {
    for (name, cost) in [
        ("km", Weight::Integer(5)),
        ("4", Weight::Integer(5)),
        ("hours", Weight::Real(0.5)),
    ] {
        let mut graphs = Reader::new()
            .weights(name)
            .graphs(path("boards/trails.csv"))
            .unwrap();
        let graph = graphs.next().unwrap().unwrap();
        let [start, goal] = ["a", "d"].map(|name| graph.vertex(name).unwrap());
        let race = outplay::weighted_race(&graph, start, goal).unwrap();
        assert_eq!(race.value().cost(), Some(cost), "{name}");
    }
}

#[test]
fn faults_of_weights() {
    for weight in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(
            failure(Graph::weighted_directed(2, [(0, 1, weight)])),
            ErrorKind::Input
        );
    }
    assert_eq!(
        failure(Graph::weighted_undirected(2, [(0, 2, 1)])),
        ErrorKind::Input
    );

    let plain = Graph::directed(2, [(0, 1)]).unwrap();
    assert_eq!(failure(outplay::toll(&plain, 0)), ErrorKind::Input);
    assert_eq!(
        failure(outplay::weighted_race(&plain, 0, 1)),
        ErrorKind::Input
    );

    let dear = Graph::weighted_directed(3, [(0, 1, u64::MAX), (1, 2, 1)]).unwrap();
    assert_eq!(failure(outplay::toll(&dear, 3)), ErrorKind::Input);
    assert!(outplay::toll(&dear, 0).is_err());
    assert!(outplay::weighted_race(&dear, 0, 2).is_err());
}
