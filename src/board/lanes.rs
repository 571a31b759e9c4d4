//! Many tiny graphs side by side, one in each bit.

use crate::machine::bits::Wide;

/// 256 undirected graphs with the same number of vertices.
pub(crate) struct Lanes {
    pub vertices: usize,
    /// For two vertices: the graphs in which they are equal or adjacent.
    pub near: [[Wide; Self::MAX_VERTICES]; Self::MAX_VERTICES],
}

impl Lanes {
    /// Beyond this, work that grows as n⁴ outweighs the gain.
    pub const MAX_VERTICES: usize = 20;

    /// Graphs without edges.
    pub fn new(vertices: usize) -> Self {
        Self {
            vertices,
            near: std::array::from_fn(|a| {
                std::array::from_fn(|b| if a == b { Wide::ALL } else { Wide::NONE })
            }),
        }
    }
}

/// Undirected graphs with one small number of vertices, which can be put into lanes without being built.
pub(crate) trait TinyGraphs {
    fn len(&self) -> usize;

    fn vertices(&self) -> usize;

    /// Puts the `chosen` graphs, at most 256, into `lanes`.
    fn load(&self, chosen: &[u32], lanes: &mut Lanes);
}
