//! A connected component, and what can be said of it without playing.

use std::collections::VecDeque;

use crate::board::Graph;

/// The most steps spent looking for cops that watch every vertex.
const PATIENCE: usize = 1 << 27;

#[derive(Debug)]
pub struct Part {
    /// The graph's numbers for the part's vertices, ascending.
    pub vertices: Vec<u32>,
    /// For each vertex: itself and its neighbours, ascending, by the part's own numbers.
    pub near: Vec<Vec<u32>>,
}

/// The components in order of their lowest vertices, and for each vertex its component and its number there.
pub fn split(graph: &Graph) -> (Vec<Part>, Vec<(u32, u32)>) {
    let (mut parts, mut homes) = (Vec::new(), vec![(u32::MAX, 0); graph.csr.len()]);
    for root in 0..graph.vertex_count() {
        let (part, mut vertices, mut head) = (parts.len() as u32, Vec::new(), 0);
        let mut reached = &[root][..];
        loop {
            for &vertex in reached {
                if homes[vertex as usize].0 == u32::MAX {
                    homes[vertex as usize].0 = part;
                    vertices.push(vertex);
                }
            }
            let Some(&next) = vertices.get(head) else {
                break;
            };
            (reached, head) = (graph.csr.row(next), head + 1);
        }
        vertices.sort_unstable();
        (0..)
            .zip(&vertices)
            .for_each(|(own, &vertex)| homes[vertex as usize].1 = own);
        let near = |&vertex: &u32| {
            let mut near: Vec<_> = graph
                .csr
                .row(vertex)
                .iter()
                .chain([&vertex])
                .map(|&v| homes[v as usize].1)
                .collect();
            near.sort_unstable();
            near.dedup();
            near
        };
        if head > 0 {
            parts.push(Part {
                near: vertices.iter().map(near).collect(),
                vertices,
            });
        }
    }
    (parts, homes)
}

impl Part {
    pub fn len(&self) -> usize {
        self.near.len()
    }

    pub fn are_near(&self, a: u32, b: u32) -> bool {
        self.near[a as usize].binary_search(&b).is_ok()
    }

    /// Strips *dominated* vertices, which are near to nothing that some neighbour is not near to as well. That keeps
    /// the cop number, since the cops can chase the robber's image on that neighbour and catch him a round later.
    pub fn core(&self) -> Self {
        let (mut gone, mut queued) = (vec![false; self.len()], vec![true; self.len()]);
        let mut queue: VecDeque<u32> = (0..self.len() as u32).collect();
        let mut near = self.near.clone();
        while let Some(vertex) = queue.pop_front() {
            queued[vertex as usize] = false;
            let own = &mut near[vertex as usize];
            own.retain(|&other| !gone[other as usize]);
            gone[vertex as usize] = own
                .iter()
                .any(|&by| by != vertex && own.iter().all(|&other| self.are_near(by, other)));
            for &other in own
                .iter()
                .filter(|&&other| gone[vertex as usize] && other != vertex)
            {
                if !std::mem::replace(&mut queued[other as usize], true) {
                    queue.push_back(other);
                }
            }
        }
        let kept: Vec<u32> = (0..self.len() as u32)
            .filter(|&vertex| !gone[vertex as usize])
            .collect();
        let renumber = |&vertex: &u32| {
            near[vertex as usize]
                .iter()
                .filter_map(|v| Some(kept.binary_search(v).ok()? as u32))
                .collect()
        };
        Self {
            near: kept.iter().map(renumber).collect(),
            vertices: kept.iter().map(|&v| self.vertices[v as usize]).collect(),
        }
    }

    /// The first placement that has a cop near every vertex, if a short search finds it.
    pub fn dominating(&self, cops: usize) -> Option<Vec<u32>> {
        let (widest, depth) = (self.near.iter().map(Vec::len).max()?, cops.min(self.len()));
        let (mut watchers, mut open) = (vec![0u32; self.len()], self.len());
        let (mut chosen, mut next) = (Vec::<u32>::new(), 0);
        let mut steps = 0;
        while steps < PATIENCE {
            // The cops are placed in order, so the first open vertex must have a neighbour that is still to come.
            let Some(first) = watchers.iter().position(|&count| count == 0) else {
                let mut placement = vec![0; cops - depth];
                chosen.resize(depth, next);
                placement.append(&mut chosen);
                return Some(placement);
            };
            steps += first + self.near.get(next as usize).map_or(1, Vec::len);
            if open <= (depth - chosen.len()) * widest && self.near[first].last() >= Some(&next) {
                chosen.push(next);
                for &vertex in &self.near[next as usize] {
                    open -= usize::from(watchers[vertex as usize] == 0);
                    watchers[vertex as usize] += 1;
                }
            } else {
                let last = chosen.pop()?;
                for &vertex in &self.near[last as usize] {
                    watchers[vertex as usize] -= 1;
                    open += usize::from(watchers[vertex as usize] == 0);
                }
                next = last + 1;
            }
        }
        None
    }

    /// Some placement that has a cop near every vertex, if always taking the busiest neighbour finds one.
    pub fn dominating_greedily(&self, cops: usize) -> Option<Vec<u32>> {
        let (mut open, mut chosen) = (vec![true; self.len()], Vec::new());
        let mut gains: Vec<_> = self.near.iter().map(Vec::len).collect();
        for vertex in 0..self.len() {
            if open[vertex] {
                chosen.push(
                    *self.near[vertex]
                        .iter()
                        .max_by_key(|&&by| gains[by as usize])?,
                );
                for &watched in &self.near[*chosen.last()? as usize] {
                    if std::mem::take(&mut open[watched as usize]) {
                        self.near[watched as usize]
                            .iter()
                            .for_each(|&by| gains[by as usize] -= 1);
                    }
                }
            }
        }
        chosen.extend(std::iter::repeat_n(0, cops.checked_sub(chosen.len())?));
        chosen.sort_unstable();
        Some(chosen)
    }
}
