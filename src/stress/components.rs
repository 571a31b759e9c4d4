//! The connected components of a graph that is a plain list of edges.

use super::case::Edge;

/// For each vertex, the lowest one that `edges` join it to. It is a union-find whose roots are the lowest vertices.
pub fn component_leaders(vertices: u32, edges: &[Edge]) -> Vec<u32> {
    let mut parents: Vec<u32> = (0..vertices).collect();
    for edge in edges {
        let one = find_root(&mut parents, edge.from);
        let other = find_root(&mut parents, edge.to);
        parents[one.max(other) as usize] = one.min(other);
    }
    (0..vertices)
        .map(|vertex| find_root(&mut parents, vertex))
        .collect()
}

/// Halves the path on the way.
fn find_root(parents: &mut [u32], mut vertex: u32) -> u32 {
    while parents[vertex as usize] != vertex {
        let parent = parents[vertex as usize];
        let grandparent = parents[parent as usize];
        parents[vertex as usize] = grandparent;
        vertex = grandparent;
    }
    vertex
}
