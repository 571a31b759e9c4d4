//! What KONECT's heading says of an edge list, and the notes on a list that does not bear it out.

use super::dialect::Sides;
use crate::error::count;
use crate::read::formats::Notes;

/// A banner such as `% bip unweighted`, and the sizes below it.
#[derive(Clone, Copy)]
pub struct Konect {
    /// The banner's line.
    pub line: u64,
    pub kind: Kind,
    /// Whether a row may take an edge away again.
    pub is_dynamic: bool,
    pub sizes: Option<Sizes>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Undirected,
    Directed,
    Bipartite,
}

/// `% edges left right`. Unless the graph is bipartite, `left` and `right` count the same vertices.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub line: u64,
    pub edges: u64,
    pub left: u32,
    pub right: u32,
}

impl Konect {
    pub fn sides(&self) -> Sides {
        if self.kind != Kind::Bipartite {
            return Sides::One;
        }
        let left = self.sizes.map_or(0, |sizes| sizes.left);
        Sides::Two { left }
    }

    /// Says how a list of so many `edges` and `vertices` differs from the graph that is declared.
    pub(super) fn tell(&self, edges: u64, vertices: u64, notes: &mut Notes) {
        if self.is_dynamic {
            let note =
                "the network is dynamic, but a row that removes an edge is read as an edge too";
            notes.say("dynamic", || note);
        }
        let Some(sizes) = self.sizes else {
            return;
        };
        let line = sizes.line;
        if edges != sizes.edges {
            let declared = count(sizes.edges, "edge");
            let note = format!("line {line} declares {declared}, but the file has {edges}");
            notes.say("declared edges", || note);
        }
        let declared = match self.kind {
            Kind::Bipartite => u64::from(sizes.left) + u64::from(sizes.right),
            Kind::Undirected | Kind::Directed => sizes.left.into(),
        };
        if vertices < declared {
            let note = format!(
                "line {line} declares {declared} vertices, but the edges name only {vertices}: the others are left out"
            );
            notes.say("declared vertices", || note);
        }
    }
}
