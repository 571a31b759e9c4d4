//! Escape and geography.

use std::fmt::Debug;

use outplay::{ErrorKind, Escape, Geography, Graph, Outcome, Solver, Value};

use crate::support::{Plain, Result, implements, yields};
use crate::{failure, worded};

#[allow(dead_code)]
fn games<'a, F: IntoIterator<Item = u32>, E: IntoIterator<Item = u32>>(
    escape: &Escape<'a>,
    geography: &Geography<'a>,
) {
    let _: fn(&'a Graph, u32, F, E) -> Result<Escape<'a>> = outplay::escape;
    let _: fn(&Solver, &'a Graph, u32, F, E) -> Result<Escape<'a>> = Solver::escape;
    let _: fn(&Escape<'a>) -> Value = Escape::value;
    let _: fn(&Escape<'a>) -> Option<u64> = Escape::steps;
    let _: fn(&Escape<'a>) -> Result<Vec<(u32, Value)>> = Escape::moves;
    yields::<u32>(escape.line());
    implements!(Escape<'_>: Send + Sync + Unpin + Clone + Debug);

    let _: fn(&'a Graph, u32) -> Result<Geography<'a>> = outplay::geography;
    let _: fn(&Solver, &'a Graph, u32) -> Result<Geography<'a>> = Solver::geography;
    let _: fn(&Geography<'a>) -> Value = Geography::value;
    yields::<(u32, Value)>(geography.moves());
    yields::<u32>(geography.line());
    implements!(Geography<'_>: Plain + Clone + Debug);
}

#[allow(dead_code)]
fn answers_are_covariant<'short, 'long: 'short>(
    answers: (Escape<'long>, Geography<'long>),
) -> (Escape<'short>, Geography<'short>) {
    answers
}

/// The path from 0 to 4, on which a fire at 0 reaches each vertex at the time of its number; and 5, apart.
fn corridor() -> Graph {
    Graph::undirected(6, [(0, 1), (1, 2), (2, 3), (3, 4)]).unwrap()
}

#[test]
fn the_runner_escapes() {
    let graph = corridor();
    let escape = outplay::escape(&graph, 2, [0], [1, 4]).unwrap();
    assert_eq!(escape.value().to_string(), "win in 2 plies");
    assert_eq!(escape.steps(), Some(2));
    assert!(escape.line().eq([3, 4]));
    assert_eq!(
        worded(escape.moves().unwrap().into_iter()),
        ["2: win in 3 plies", "3: win in 2 plies"]
    );
}

#[test]
fn the_runner_burns_or_waits_for_ever() {
    let graph = corridor();
    for (start, fires, exit, value) in [
        (2, vec![0], 5, "loss in 3 plies"),
        (2, vec![0, 4], 5, "loss in 1 ply"),
        (2, vec![2], 2, "loss in 0 plies"),
        (2, vec![], 5, "draw"),
        (5, vec![0], 4, "draw"),
    ] {
        let escape = Solver::new().escape(&graph, start, fires, [exit]).unwrap();
        assert_eq!(escape.value().to_string(), value);
        assert_eq!(escape.steps(), None);
        assert_eq!(
            escape.line().count() as u64,
            escape.value().plies().unwrap_or(0)
        );
    }
}

#[test]
fn geography() {
    let graph = corridor();
    let won = outplay::geography(&graph, 1).unwrap();
    assert_eq!(
        (won.value().outcome(), won.value().plies()),
        (Outcome::Win, None)
    );
    assert_eq!(worded(won.moves()), ["0: win", "2: win"]);
    assert!(won.line().eq([0]));

    // From 0 the triangle has two moves, and the tail one.
    let graph = Graph::undirected(4, [(0, 1), (1, 2), (2, 0), (0, 3)]).unwrap();
    let won = Solver::new().geography(&graph, 0).unwrap();
    assert_eq!(worded(won.moves()), ["1: loss", "2: loss", "3: win"]);
    assert!(won.line().eq([3]));

    let graph = corridor();
    let lost = outplay::geography(&graph, 0).unwrap();
    assert_eq!(lost.value().outcome(), Outcome::Loss);
    assert!(lost.line().eq([1, 2, 3, 4]));
}

#[test]
fn a_vertex_must_be_on_the_board() {
    let graph = corridor();
    assert_eq!(
        failure(outplay::escape(&graph, 6, [], [4])),
        ErrorKind::Input
    );
    assert_eq!(
        failure(outplay::escape(&graph, 2, [6], [4])),
        ErrorKind::Input
    );
    assert_eq!(
        failure(outplay::escape(&graph, 2, [], [6])),
        ErrorKind::Input
    );
    assert_eq!(failure(outplay::geography(&graph, 6)), ErrorKind::Input);
}
