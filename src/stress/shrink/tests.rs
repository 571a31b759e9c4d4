//! Every shape of every family is valid, stays so under every cut, and is read back as it was written.

use std::collections::HashSet;

use proptest::prelude::*;

use super::cut;
use crate::answer::statement::{
    Bounds, Cases, Family, GraphClass, GraphFamily, GridFamily, MazeFamily, Start, Statement,
};
use crate::board::Board;
use crate::read::Reader;
use crate::read::feed::Entry;
use crate::stress::case::{Case, GraphCase, GridCase, TREASURE, WALL, input_text};
use crate::stress::generate::{MIN_SIZE, Recipe, Shape, least};
use crate::stress::plan::Plan;
use crate::stress::random::Random;
use crate::stress::target::Target;
use crate::stress::validate;
use crate::testing::{config, unlimited};
use crate::value::Weight;

/// Those of `board_statements`, and some that no judge of ours could read.
fn statements() -> Vec<Statement> {
    let mut statements = board_statements();
    let usual = statements[0];
    let mut families = vec![Family::Mazes(MazeFamily {
        single_marks: "",
        repeated_marks: "",
    })];
    for (least, greatest) in [(1, 1_000_000_000), (i64::MIN, i64::MAX), (-70, -50), (7, 7)] {
        let bounds = Bounds { least, greatest };
        families.push(Family::Arrays(bounds));
        if let Family::Graphs(graphs) = usual.family {
            let weights = Some(bounds);
            let class = GraphClass::Acyclic;
            families.push(Family::Graphs(GraphFamily {
                class,
                weights,
                ..graphs
            }));
        }
    }
    statements.extend(
        families
            .into_iter()
            .map(|family| Statement { family, ..usual }),
    );
    statements
}

/// The targets' statements, and others that are made of the same parts, if their cases are boards.
fn board_statements() -> Vec<Statement> {
    let mut statements = Vec::from_iter(Target::all().iter().map(|target| target.statement));
    statements.retain(|statement| !matches!(statement.family, Family::Arrays(_)));
    let mut families = Vec::new();
    for generic in Target::all().iter().filter(|target| !target.is_contest()) {
        if let Family::Graphs(graphs) = generic.statement.family {
            families.push(Family::Graphs(GraphFamily {
                may_lack_edges: true,
                weights: Some(Bounds {
                    least: 0,
                    greatest: i64::MAX,
                }),
                start: Start::InHeader,
                ..graphs
            }));
        }
    }
    for (single_marks, repeated_marks) in [("AB", ""), ("SGK", "M*")] {
        families.push(Family::Mazes(MazeFamily {
            single_marks,
            repeated_marks,
        }));
    }
    families.push(Family::Grids(GridFamily { max_points: 1 }));
    let usual = statements[0];
    statements.extend(families.into_iter().map(|family| Statement {
        family,
        cases: Cases::Counted,
        max_size: 100,
        ..usual
    }));
    statements
}

/// The statements' conditions, by plain means.
fn assert_valid(family: &Family, case: &Case) {
    match (family, case) {
        (Family::Graphs(family), Case::Graph(graph)) => assert_valid_graph(family, graph),
        (Family::Grids(family), Case::Grid(grid)) => assert_valid_grid(family, grid),
        (Family::Mazes(family), Case::Maze(maze)) => assert_valid_maze(family, &maze.grid),
        (Family::Arrays(bounds), Case::Array(array)) => {
            assert!(!array.numbers.is_empty());
            assert!(
                array
                    .numbers
                    .iter()
                    .all(|&number| bounds.clamp(number) == number)
            );
        }
        _ => panic!("{case:?} is not among {family:?}"),
    }
}

fn assert_valid_grid(family: &GridFamily, grid: &GridCase) {
    assert_eq!(grid.cells.len() % grid.columns, 0);
    let values = TREASURE..=family.max_points;
    assert!(grid.cells.iter().all(|cell| values.contains(cell)));
    let treasures = grid.cells.iter().filter(|&&cell| cell == TREASURE);
    assert_eq!(treasures.count(), 1);
}

fn assert_valid_maze(family: &MazeFamily, maze: &GridCase<u8>) {
    assert_eq!(maze.cells.len() % maze.columns, 0);
    let mut rest = maze.cells.clone();
    rest.retain(|cell| !b"#.".contains(cell) && !family.repeated_marks.as_bytes().contains(cell));
    rest.sort_unstable();
    let mut singles = Vec::from(family.single_marks);
    singles.sort_unstable();
    assert_eq!(rest, singles, "{maze:?}");
}

fn assert_valid_graph(family: &GraphFamily, case: &GraphCase) {
    let vertices = case.vertices;
    assert!(case.start < vertices, "{case:?}");
    let edge_counts = u64::from(!family.may_lack_edges)..=family.max_edges_on(vertices);
    assert!(edge_counts.contains(&(case.edges.len() as u64)), "{case:?}");

    let mut arcs = HashSet::new();
    for edge in &case.edges {
        let nearest_allowed = family.weights.map_or(0, |bounds| bounds.clamp(edge.weight));
        assert_eq!(edge.weight, nearest_allowed, "{case:?}");
        assert_ne!(edge.from, edge.to, "{case:?}");
        assert!(edge.from.max(edge.to) < vertices, "{case:?}");
        assert!(arcs.insert((edge.from, edge.to)), "{case:?}");
        if !family.class.is_directed() {
            assert!(arcs.insert((edge.to, edge.from)), "{case:?}");
        }
    }

    let graph = crate::Graph::directed(vertices, arcs).unwrap();
    if family.class.is_connected() {
        let depths = crate::internal::depths(&graph, 0).unwrap();
        assert!(!depths.contains(&0), "{case:?}");
    }
    if family.class == GraphClass::Acyclic {
        // Every vertex has a nimber exactly if there is no cycle.
        let token = crate::token(&graph, [0]).unwrap();
        let has_nimber = |vertex| token.nimber_at(vertex).is_some();
        assert!((0..vertices).all(has_nimber), "{case:?}");
    }
}

/// Requires that a judge's reader has made this `entry` of `case`.
fn assert_is_read(case: &Case, mut entry: Entry) {
    assert_eq!(entry.header_vertex(), case.stated_start());
    let read = entry.each(false, &unlimited(1), &mut |board, _| {
        match (case, board.view()) {
            (Case::Graph(case), Board::Graph(graph)) => assert_same_graph(case, graph),
            (Case::Grid(case), Board::Grid(grid)) => {
                assert_eq!((grid.rows(), grid.columns()), (case.rows(), case.columns));
            }
            (Case::Maze(case), Board::Graph(graph)) => {
                let maze = graph.maze().unwrap();
                let columns = case.grid.columns;
                assert_eq!((maze.rows(), maze.columns()), (case.grid.rows(), columns));
                for (index, &cell) in case.grid.cells.iter().enumerate() {
                    let place = [index / columns + 1, index % columns + 1];
                    assert_eq!(maze.is_open(maze.cell_at(place).unwrap()), cell != WALL);
                }
            }
            _ => panic!("{case:?} is read as another kind of board"),
        }
        Ok(())
    });
    read.unwrap();
}

fn assert_same_graph(case: &GraphCase, graph: &crate::Graph) {
    assert_eq!(graph.vertex_count(), case.vertices);
    assert_eq!(graph.edge_count(), case.edges.len() as u64);
    assert_eq!(graph.is_directed(), case.family.class.is_directed());
    for edge in &case.edges {
        if case.family.weights.is_some() {
            let mut row = graph.weighted_row(edge.from).unwrap();
            assert!(row.any(|arc| arc == (edge.to, Weight::Integer(edge.weight as u64))));
        } else {
            assert!(graph.neighbors(edge.from).any(|to| to == edge.to));
        }
    }
}

proptest! {
    #![proptest_config(config(1))]

    #[test]
    #[cfg_attr(miri, ignore)]
    fn every_shape_is_valid_at_the_largest_size(seed: u64) {
        let random = &mut Random::new(seed, 0);
        for statement in statements() {
            let family = &statement.family;
            for &shape in Shape::all_of(family) {
                let recipe = Recipe::pure(shape, statement.max_size);
                assert_valid(family, &recipe.make(family, random));
            }
            if let Some(least) = least(family) {
                assert_valid(family, &least);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    #[cfg_attr(miri, ignore)]
    fn every_shape_stays_valid_under_every_cut(seed: u64, size in MIN_SIZE..12, is_rough: bool) {
        let random = &mut Random::new(seed, 0);
        for statement in statements() {
            let family = &statement.family;
            for &shape in Shape::all_of(family) {
                let cases = [Recipe { shape, size, is_rough }.make(family, random)];
                assert_valid(family, &cases[0]);
                for cut in cut::all(&cases) {
                    if let Some(smaller) = cut.apply(&cases) {
                        assert_valid(family, &smaller[0]);
                    }
                }
            }
        }
    }

    #[test]
    #[cfg_attr(miri, ignore)]
    fn a_judge_reads_what_is_written_however_it_is_spaced(
        seed: u64,
        size in MIN_SIZE..40,
        line_end in prop::sample::select(&["\n", "\r\n", " ", " \n\n\t"][..]),
    ) {
        let random = &mut Random::new(seed, 0);
        for statement in board_statements() {
            let family = &statement.family;
            let make = |&shape| Recipe { shape, size, is_rough: true }.make(family, random);
            let mut cases = Vec::from_iter(Shape::all_of(family).iter().map(make));
            cases.extend(least(family));
            let text = input_text(&statement, &cases).replace('\n', line_end);
            let mut feed = statement.read(Reader::new().open_text(text).unwrap());
            for case in &cases {
                assert_is_read(case, feed.next(1).unwrap().unwrap());
            }
            assert!(feed.next(1).unwrap().is_none());
        }
    }

    #[test]
    #[cfg_attr(miri, ignore)]
    fn every_planned_input_validates_as_its_own_cases(seed: u64, run in 0_u32..80) {
        for target in Target::all().iter().filter(|target| target.is_contest()) {
            let statement = &target.statement;
            let plan = Plan::new(statement, seed, Some(80), 60, &unlimited(1)).unwrap();
            let input = plan.input(run);
            let mut cases = Vec::new();
            let opened = Reader::new().open_text(input.text).unwrap();
            validate(statement, opened, |case| cases.push(case)).unwrap();
            assert_eq!(cases, input.cases);
        }
    }
}
