//! Every shape of every target is valid, and stays so under every cut.

use std::collections::HashSet;

use proptest::prelude::*;

use super::cut;
use crate::answer::statement::{Family, GraphClass, GraphFamily, GridFamily};
use crate::stress::case::{Case, GraphCase, GridCase, TREASURE};
use crate::stress::generate::{MIN_SIZE, Recipe, Shape};
use crate::stress::random::Random;
use crate::stress::target::Target;
use crate::testing::config;

/// The statements' conditions, by plain means.
fn assert_valid(family: &Family, case: &Case) {
    match (family, case) {
        (Family::Graphs(family), Case::Graph(graph)) => assert_valid_graph(family, graph),
        (Family::Grids(family), Case::Grid(grid)) => assert_valid_grid(family, grid),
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

fn assert_valid_graph(family: &GraphFamily, case: &GraphCase) {
    let vertices = case.vertices;
    let edge_counts = 1..=family.max_edges_on(vertices);
    assert!(edge_counts.contains(&(case.edges.len() as u64)), "{case:?}");

    let mut arcs = HashSet::new();
    for edge in &case.edges {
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

proptest! {
    #![proptest_config(config(1))]

    #[test]
    #[cfg_attr(miri, ignore)]
    fn every_shape_is_valid_at_the_largest_size(seed: u64) {
        let random = &mut Random::new(seed, 0);
        for target in Target::all() {
            let family = &target.statement.family;
            for &shape in Shape::all_of(family) {
                let recipe = Recipe::pure(shape, target.statement.max_size);
                assert_valid(family, &recipe.make(family, random));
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
        for target in Target::all() {
            let family = &target.statement.family;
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
}
