//! Every game on a maze agrees with the same game on the list of its edges.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use outplay::{ErrorKind, Format, Graph, Reader, Solver};

use crate::config;

/// A maze as text, and as a graph of listed edges.
#[derive(Debug)]
struct Twins {
    text: String,
    listed: Graph,
}

impl Twins {
    fn new(mut is_open: Vec<Vec<bool>>) -> Self {
        is_open[0][0] = true;
        let mut text = String::new();
        let mut places = Vec::new();
        for (row, cells) in is_open.iter().enumerate() {
            for (column, &is_open) in cells.iter().enumerate() {
                text.push(if is_open { '.' } else { '#' });
                places.extend(is_open.then_some([row, column]));
            }
            text.push('\n');
        }
        let mut edges = Vec::new();
        for (from, &[row, column]) in (0..).zip(&places) {
            for next in [[row, column + 1], [row + 1, column]] {
                edges.extend(places.binary_search(&next).map(|to| (from, to as u32)));
            }
        }
        let listed = Graph::undirected(places.len() as u32, edges).unwrap();
        Self { text, listed }
    }

    fn maze(&self) -> Graph {
        read(&self.text)
    }

    fn vertex(&self, index: Index) -> u32 {
        index.index(self.listed.vertex_count() as usize) as u32
    }
}

fn read(text: &str) -> Graph {
    let reader = Reader::new().format(Format::Maze);
    let input = std::io::Cursor::new(text.to_owned());
    reader.graphs_from(input).unwrap().next().unwrap().unwrap()
}

fn twins(max_rows: usize, max_columns: usize) -> impl Strategy<Value = Twins> {
    (1..=max_columns, 0.5..1.0).prop_flat_map(move |(columns, openness)| {
        let row = vec(prop::bool::weighted(openness), columns);
        vec(row, 1..=max_rows).prop_map(Twins::new)
    })
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn the_graphs_are_one(twins in twins(8, 70)) {
        let maze = twins.maze();
        prop_assert_eq!(maze.vertex_count(), twins.listed.vertex_count());
        prop_assert_eq!(maze.edge_count(), twins.listed.edge_count());
        for vertex in 0..maze.vertex_count() {
            prop_assert!(maze.neighbors(vertex).eq(twins.listed.neighbors(vertex)));
            prop_assert_eq!(maze.vertex(&maze.name(vertex)), Some(vertex));
        }
    }

    /// The larger mazes have more cells than the first try takes.
    #[test]
    fn fire_is_the_same(twins in twins(60, 70), start: Index) {
        let maze = twins.maze();
        let start = twins.vertex(start);
        let found = outplay::fire(&maze, start).unwrap();
        let expected = outplay::fire(&twins.listed, start).unwrap();
        prop_assert_eq!(found.value(), expected.value());
        prop_assert!(found.moves().eq(expected.moves()));
        prop_assert!(found.line().eq(expected.line()));
    }

    #[test]
    fn race_is_the_same(twins in twins(20, 70), start: Index, goal: Index, players in 1..4u32) {
        let maze = twins.maze();
        let start = twins.vertex(start);
        let goal = twins.vertex(goal);
        let found = Solver::new().shared_race(&maze, start, goal, players).unwrap();
        let expected = Solver::new().shared_race(&twins.listed, start, goal, players).unwrap();
        prop_assert_eq!(found.value(), expected.value());
        prop_assert!(found.moves().eq(expected.moves()));
        prop_assert!(found.line().eq(expected.line()));
    }

    #[test]
    fn token_is_the_same(twins in twins(4, 5), starts in vec(any::<Index>(), 1..3), misere: bool) {
        let maze = twins.maze();
        let starts = starts.iter().map(|&start| twins.vertex(start));
        let solve = |graph| match misere {
            true => Solver::new().misere_token(graph, starts.clone()).unwrap(),
            false => Solver::new().token(graph, starts.clone()).unwrap(),
        };
        let found = solve(&maze);
        let expected = solve(&twins.listed);
        prop_assert_eq!(found.value(), expected.value());
        prop_assert!(found.moves().eq(expected.moves()));
        prop_assert!(found.line().take(9).eq(expected.line().take(9)));
        for vertex in 0..maze.vertex_count() {
            prop_assert_eq!(found.value_at(vertex), expected.value_at(vertex));
            prop_assert_eq!(found.nimber_at(vertex), expected.nimber_at(vertex));
        }
    }

    #[test]
    fn geography_is_the_same(twins in twins(8, 20), start: Index) {
        let maze = twins.maze();
        let start = twins.vertex(start);
        let found = outplay::geography(&maze, start).unwrap();
        let expected = outplay::geography(&twins.listed, start).unwrap();
        prop_assert_eq!(found.value(), expected.value());
        prop_assert!(found.moves().eq(expected.moves()));
        prop_assert!(found.line().eq(expected.line()));
    }

    #[test]
    fn cops_is_the_same(twins in twins(4, 4)) {
        let maze = twins.maze();
        let found = outplay::cops(&maze).unwrap();
        let expected = outplay::cops(&twins.listed).unwrap();
        prop_assert_eq!(found.value(), expected.value());
        prop_assert_eq!(found.placement(), expected.placement());
    }
}

#[test]
fn a_search_is_charged_what_it_takes_in_a_maze() {
    const SIDE: usize = 500;
    let maze = read(&format!("{}\n", ".".repeat(SIDE)).repeat(SIDE));
    let within = |bytes_per_cell: usize| {
        let budget = bytes_per_cell * SIDE * SIDE;
        Solver::new().max_memory(budget as u64)
    };
    assert!(within(5).race(&maze, 0, 1).is_ok());
    assert!(within(9).token(&maze, [0]).is_ok());
    assert!(within(13).fire(&maze, 0).is_ok());
    let refusals = [
        within(4).race(&maze, 0, 1).unwrap_err(),
        within(8).token(&maze, [0]).unwrap_err(),
        within(12).fire(&maze, 0).unwrap_err(),
    ];
    for refusal in refusals {
        assert_eq!(refusal.kind(), ErrorKind::Limit);
    }
}
