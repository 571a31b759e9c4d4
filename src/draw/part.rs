//! Chooses the part of a graph to draw: all of a small one, and of a large one what lies around the line of play.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::Graph;

/// The most that is drawn whole: vertices, edges, layers, and vertices in a layer.
const WHOLE: [usize; 4] = [100, 200, 16, 18];
/// In a part: the most vertices, those in a layer, and the neighbours that a vertex brings in.
const PART: [usize; 3] = [44, 7, 5];
/// Without layers, a part stops at so many times its seeds.
const GROWTH: usize = 4;

pub struct Part {
    /// Ascending.
    pub vertices: Vec<u32>,
    /// By places in `vertices`. In an undirected graph, the lower end comes first.
    pub edges: BTreeSet<(usize, usize)>,
}

/// How many vertices each layer has.
pub fn sizes(layers: &[u32]) -> BTreeMap<u32, usize> {
    let mut sizes = vec![0; layers.iter().max().map_or(0, |&last| last as usize + 1)];
    layers.iter().for_each(|&layer| sizes[layer as usize] += 1);
    (0..).zip(sizes).filter(|&(_, size)| size > 0).collect()
}

impl Part {
    pub fn whole(graph: &Graph, layers: Option<&[u32]>) -> Option<Self> {
        let [vertices, edges, most_layers, tallest] = WHOLE;
        let part = (graph.csr.len() <= vertices)
            .then(|| Self::induced(graph, (0..graph.vertex_count()).collect()))?;
        let sizes = sizes(layers.unwrap_or_default());
        (part.edges.len() <= edges
            && sizes.len() <= most_layers
            && sizes.values().all(|&size| size <= tallest))
        .then_some(part)
    }

    /// Grows breadth-first from the `seeds`, and only outwards where there are layers. Where that would be a tangle,
    /// it keeps just the `steps` and the edges by which it grew.
    pub fn around(
        graph: &Graph,
        layers: Option<&[u32]>,
        seeds: Vec<u32>,
        steps: &[(u32, u32)],
    ) -> Self {
        let ([most, tallest, brought], layer) = (PART, |vertex: u32| {
            layers.map(|layers| layers[vertex as usize])
        });
        let (mut queue, mut kept, mut head) = (Vec::new(), steps.to_vec(), 0);
        for seed in seeds {
            if queue.len() < most && !queue.contains(&seed) {
                queue.push(seed);
            }
        }
        let most = if layers.is_some() {
            most
        } else {
            most.min(GROWTH * queue.len().max(5))
        };
        let last = queue.iter().map(|&seed| layer(seed)).collect::<Vec<_>>();
        while let Some(&vertex) = queue.get(head) {
            let (before, onward) = (queue.len(), layer(vertex).map(|own| own + 1));
            for next in graph
                .neighbors(vertex)
                .filter(|&next| layer(next) == onward && last.contains(&layer(vertex)))
            {
                let crowd = queue
                    .iter()
                    .filter(|&&other| onward.is_some() && layer(other) == onward)
                    .count();
                if queue.len() >= most.min(before + brought) || crowd >= tallest {
                    break;
                }
                if !queue.contains(&next) {
                    queue.push(next);
                    kept.push((vertex, next));
                }
            }
            head += 1;
        }
        queue.sort_unstable();
        let mut part = Self::induced(graph, queue);
        if part.edges.len() > 2 * part.vertices.len() {
            let ends = |&(a, b): &(usize, usize)| (part.vertices[a], part.vertices[b]);
            part.edges.retain(|edge| {
                kept.contains(&ends(edge)) || kept.contains(&ends(&(edge.1, edge.0)))
            });
        }
        part
    }

    pub fn place(&self, vertex: u32) -> Option<usize> {
        self.vertices.binary_search(&vertex).ok()
    }

    fn induced(graph: &Graph, vertices: Vec<u32>) -> Self {
        let mut part = Self {
            vertices,
            edges: BTreeSet::new(),
        };
        for (a, &vertex) in part.vertices.iter().enumerate() {
            let ends = graph
                .csr
                .row(vertex)
                .iter()
                .filter_map(|next| part.vertices.binary_search(next).ok());
            part.edges.extend(
                ends.filter(|&b| graph.is_directed() || a <= b)
                    .map(|b| (a, b)),
            );
        }
        part
    }
}
