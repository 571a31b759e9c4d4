//! The search against a plain queue.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::{config, unlimited};
use crate::{ErrorKind, Graph};

const MAX_VERTICES: u32 = if cfg!(miri) { 100 } else { 700 };

/// From forests to graphs that are dense enough for bottom-up steps. Low vertices have more edges.
fn graphs() -> impl Strategy<Value = Graph> {
    let shapes = (1..MAX_VERTICES, 1..=12usize, prop::bool::weighted(0.3));
    shapes.prop_flat_map(|(vertices, density, directed)| {
        let edge = (0..vertices, 0..3, 0..vertices).prop_map(|(from, skew, to)| (from >> skew, to));
        vec(edge, 0..vertices as usize * density).prop_map(move |edges| {
            if directed {
                Graph::directed(vertices, edges).unwrap()
            } else {
                Graph::undirected(vertices, edges).unwrap()
            }
        })
    })
}

/// Long bands with near neighbours, in which a few hubs make a layer wide. A `stride` scatters the vertices' numbers.
fn bands() -> impl Strategy<Value = Graph> {
    const VERTICES: u32 = 521;
    let edge = (1..4u32, prop::bool::weighted(0.01));
    let edges = vec(edge, VERTICES as usize);
    (edges, select(&[1, 100][..]), any::<bool>()).prop_map(|(steps, stride, directed)| {
        let mut edges = Vec::new();
        for (from, (step, is_hub)) in (0..).zip(steps) {
            let reach = if is_hub { 80 } else { 1 };
            let near = (from + step..from + step + reach).chain([from + 4]);
            edges.extend(near.map(|to| (from * stride % VERTICES, to * stride % VERTICES)));
        }
        if directed {
            Graph::directed(VERTICES, edges).unwrap()
        } else {
            Graph::undirected(VERTICES, edges).unwrap()
        }
    })
}

fn plain_depths(graph: &Graph) -> Vec<u32> {
    let mut depths = vec![UNREACHED; graph.links.len()];
    depths[0] = 1;
    let mut queue = VecDeque::from([0]);
    while let Some(vertex) = queue.pop_front() {
        for next in graph.neighbors(vertex) {
            if depths[next as usize] == UNREACHED {
                depths[next as usize] = depths[vertex as usize] + 1;
                queue.push_back(next);
            }
        }
    }
    depths
}

fn layers(graph: &Graph, until: Until, limits: &Limits) -> Result<Layers> {
    let Links::Rows(csr) = &graph.links else {
        panic!("the graph is a maze");
    };
    Layers::search(csr, !graph.is_directed(), &[0], until, limits)
}

/// The depths as the lists of layers give them. A vertex that is listed twice gets a wrong one.
fn listed_depths(layers: &Layers) -> Vec<u32> {
    let mut depths = vec![UNREACHED; layers.depths.len()];
    for distance in 0..layers.len() {
        for &vertex in layers.layer(distance) {
            depths[vertex as usize] += distance as u32 + 1;
        }
    }
    depths
}

fn path(vertices: u32) -> Graph {
    Graph::directed(vertices, (1..vertices).map(|to| (to - 1, to))).unwrap()
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn every_direction_and_thread_count_agrees_with_a_queue(graph in prop_oneof![graphs(), bands()]) {
        let expected = plain_depths(&graph);
        for threads in [1, 3] {
            let layers = layers(&graph, Until::End, &unlimited(threads)).unwrap();
            prop_assert!(layers.complete);
            prop_assert_eq!(&listed_depths(&layers), &expected);
            prop_assert_eq!(&layers.into_depths(), &expected);
        }
    }

    #[test]
    fn two_threads_stop_where_one_does(graph in bands(), goal in 0..500u32, arcs in 0..2000usize) {
        for until in [Until::Reached(goal), Until::Arcs(arcs)] {
            let alone = layers(&graph, until, &unlimited(1)).unwrap();
            let paired = layers(&graph, until, &unlimited(2)).unwrap();
            prop_assert_eq!(paired.complete, alone.complete);
            prop_assert_eq!(&listed_depths(&paired), &alone.depths);
            prop_assert_eq!(paired.depths, alone.depths);
        }
    }
}

#[test]
fn a_search_stops_after_the_layer_that_it_is_told() {
    let graph = path(6);
    for until in [Until::Reached(3), Until::Arcs(3)] {
        let layers = layers(&graph, until, &unlimited(1)).unwrap();
        assert!(!layers.complete);
        assert_eq!(layers.into_depths(), [1, 2, 3, 4, 0, 0], "{until:?}");
    }
}

#[test]
#[cfg_attr(miri, ignore = "long, and without unsafe code of its own")]
fn only_a_long_search_is_asked_to_stop_and_it_does() {
    let asked = Arc::new(AtomicUsize::new(0));
    let counter = asked.clone();
    let mut limits = unlimited(1);
    limits.cancel_when = Some(Arc::new(move || counter.fetch_add(1, Relaxed) == 1));

    let interval = REPORT_INTERVAL as u32;
    assert!(layers(&path(interval), Until::End, &limits).is_ok());
    assert_eq!(asked.load(Relaxed), 0);

    let Err(error) = layers(&path(3 * interval), Until::End, &limits) else {
        panic!("the search ran to its end");
    };
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!(error.to_string().contains(&format!("{} of", 2 * interval)));
}
