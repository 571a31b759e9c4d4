//! The searches on tiles against those on rows, and the check against corrupted answers.

use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::course::{Ending, Guide};
use super::maze::Chase;
use super::verify::verify;
use super::*;
use crate::testing::{config, is_refuted, unlimited};
use crate::{Format, Reader};

/// Mazes from open to broken up, with sides around the edges of tiles and words.
fn mazes() -> impl Strategy<Value = Graph> {
    let sides = || select(&[1usize, 3, 7, 8, 9, 16, 23, 64, 65][..]);
    (sides(), sides(), 0.0..0.45).prop_flat_map(|(rows, columns, density)| {
        vec(prop::bool::weighted(density), rows * columns).prop_map(move |mut walls| {
            walls[0] = false;
            let cell = |&is_wall: &bool| if is_wall { '#' } else { '.' };
            let rows = walls
                .chunks(columns)
                .map(|row| row.iter().map(cell).collect::<String>() + "\n");
            let text = Cursor::new(rows.collect::<String>());
            let mut graphs = Reader::new()
                .format(Format::Maze)
                .graphs_from(text)
                .unwrap();
            graphs.next().unwrap().unwrap()
        })
    })
}

fn line_of(course: &Course, graph: &Graph) -> Vec<u32> {
    let courses = std::iter::successors(course.best(graph), |course| course.best(graph));
    courses.map(|course| course.spot.vertex).collect()
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn tiles_on_any_threads_agree_with_rows(
        graph in mazes(),
        start: Index,
        time in prop_oneof![Just(0), 0..20u64],
        fires in vec(any::<Index>(), 0..4),
        exits in vec(any::<Index>(), 0..4),
        threads in 1..=2usize,
    ) {
        let vertex = |index: &Index| index.index(graph.links.len()) as u32;
        let [fires, exits] = [fires, exits].map(|indexes| indexes.iter().map(vertex).collect());
        let ground = Ground::new(&graph, fires, exits).unwrap();
        let spot = Spot { vertex: vertex(&start), time };
        let limits = unlimited(threads);

        let chase = Chase::run(&ground, graph.maze().unwrap(), spot, &limits).unwrap();
        let by_tiles = chase.into_course(&limits).unwrap();
        let by_rows = ground.course_by_rows(spot, &limits).unwrap();
        prop_assert_eq!(by_tiles.ending, by_rows.ending);
        prop_assert_eq!(line_of(&by_tiles, &graph), line_of(&by_rows, &graph));
    }
}

#[test]
fn one_way_steps_that_are_among_the_best_share_a_search() {
    // The hub 0 leads to its leaves, and they all to one path.
    let leaves = 100;
    let path = 1000;
    let end = leaves + path;
    let fan = (1..=leaves).flat_map(|leaf| [(0, leaf), (leaf, leaves + 1)]);
    let onward = (leaves + 1..end).map(|vertex| (vertex, vertex + 1));
    let graph = Graph::directed(end + 1, fan.chain(onward)).unwrap();
    let mut won = escape(&graph, 0, [], [end]).unwrap();
    let reports = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&reports);
    won.limits.on_progress = Some(Arc::new(move |_| {
        counter.fetch_add(1, Relaxed);
    }));

    let best = Value::new(Outcome::Win, u64::from(path) + 1);
    let steps = (1..=leaves).map(|leaf| (leaf, best));
    assert_eq!(won.moves().unwrap()[1..], Vec::from_iter(steps));
    // Each search of the path reports.
    assert!((1..leaves as usize).contains(&reports.load(Relaxed)));
}

#[test]
fn corrupted_answers_are_caught() {
    // A ring through 1 to 5, which the fire enters at 1.
    let edges = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 1)];
    let graph = Graph::undirected(6, edges).unwrap();
    let limits = unlimited(1);
    let lost = escape(&graph, 2, [0], [5]).unwrap();
    verify(&lost, &limits).unwrap();
    for ending in [
        Ending::Never,
        Ending::escapes_in(2),
        Ending::Burns(1),
        Ending::Burns(3),
    ] {
        let mut corrupted = lost.clone();
        corrupted.course.ending = Some(ending);
        assert!(is_refuted(verify(&corrupted, &limits)), "{ending:?}");
    }

    let won = escape(&graph, 2, [0], [4]).unwrap();
    verify(&won, &limits).unwrap();
    // These lead into the fire, nowhere, and to a vertex that is no exit.
    for depths in [[0, 2, 3, 2, 1, 1], [0; 6], [0, 0, 3, 1, 0, 0]] {
        let mut corrupted = won.clone();
        let guide = Guide::Depths(depths.into());
        corrupted.course = Course::new(won.course.spot, won.course.ending, guide, 2);
        assert!(is_refuted(verify(&corrupted, &limits)), "{depths:?}");
    }
}
