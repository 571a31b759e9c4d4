//! Many tiny graphs side by side, one in each bit (bit slicing), so that one instruction works on all of them.

use crate::machine::bits::Wide;

/// 256 undirected graphs with the same number of vertices.
pub(crate) struct Lanes {
    /// The number of vertices in each graph.
    pub vertices: usize,
    /// For two vertices: the graphs in which they are equal or adjacent.
    pub near: [[Wide; Self::MAX_VERTICES]; Self::MAX_VERTICES],
}

impl Lanes {
    /// Beyond this, work that grows as n⁴ outweighs the gain.
    pub const MAX_VERTICES: usize = 20;

    /// Graphs without edges.
    pub fn new(vertices: usize) -> Self {
        let mut near = [[Wide::NONE; Self::MAX_VERTICES]; Self::MAX_VERTICES];
        for (vertex, row) in near.iter_mut().enumerate() {
            row[vertex] = Wide::ALL;
        }
        Self { vertices, near }
    }
}

/// Undirected graphs with one small number of vertices, which can be put into lanes without being built.
pub(crate) trait TinyGraphs {
    /// The number of graphs.
    fn len(&self) -> usize;

    /// The number of vertices in each of them.
    fn vertices(&self) -> usize;

    /// Puts the `chosen` graphs, at most 256, into `lanes`.
    fn load(&self, chosen: &[u32], lanes: &mut Lanes);
}
