//! What a program is tested on: its inputs, which of them are valid, and their answers.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::board::{Board, Graph, Grid};
use crate::error::Result;
use crate::judge::Problem;
use crate::solver::Solver;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    /// SGU 520, "Fire in the Country"
    Sgu520,
    /// "Baby game of lala"
    Lala,
    /// HDU 4101, "Ali and Baba"
    Hdu4101,
    /// `n`, then the edges of a tree
    Tree,
    /// `n m`, then two-way edges
    Graph,
    /// `n m`, then arcs that make no cycle
    Dag,
    /// `n m`, then arcs
    Digraph,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// Vertices are counted from 0.
    Graph {
        vertices: u32,
        edges: Vec<(u32, u32)>,
    },
    Grid {
        columns: usize,
        cells: Vec<i8>,
    },
}

impl Case {
    /// Its vertices, or its longer side.
    pub fn size(&self) -> usize {
        match self {
            Self::Graph { vertices, .. } => *vertices as usize,
            Self::Grid { columns, cells } => (cells.len() / columns).max(*columns),
        }
    }
}

impl Target {
    pub fn problem(self) -> Option<Problem> {
        match self {
            Self::Sgu520 => Some(Problem::Sgu520),
            Self::Lala => Some(Problem::Lala),
            Self::Hdu4101 => Some(Problem::Hdu4101),
            _ => None,
        }
    }

    /// The most vertices, or rows and columns; the seconds; and the mebibytes.
    pub fn limits(self) -> (u32, f64, u64) {
        match self {
            Self::Sgu520 => (1000, 0.25, 256),
            Self::Lala => (9999, 1.0, 64),
            Self::Hdu4101 => (300, 1.0, 32),
            _ => (100, 2.0, 256),
        }
    }

    /// The most edges on so many vertices. Past the judge's size, it keeps the judge's proportion.
    pub fn most_edges(self, vertices: u32) -> u64 {
        let n = u64::from(vertices);
        let most = match self {
            Self::Tree => n - 1,
            Self::Sgu520 => n.max(1000),
            _ => (10 * n).max(99_999),
        };
        most.min(n * (n - 1) / if self == Self::Digraph { 1 } else { 2 })
    }

    pub fn has_many_cases(self) -> bool {
        matches!(self, Self::Lala | Self::Hdu4101)
    }

    /// The case that a token of the output belongs to.
    pub fn case_at(self, token: usize) -> usize {
        if self == Self::Hdu4101 {
            token / 2
        } else {
            token
        }
    }

    pub fn is_directed(self) -> bool {
        matches!(self, Self::Dag | Self::Digraph)
    }

    pub fn is_connected(self) -> bool {
        matches!(self, Self::Sgu520 | Self::Lala | Self::Tree)
    }

    /// Drops loops and repeated edges.
    pub fn simplify(self, edges: &mut Vec<(u32, u32)>) {
        let mut seen = foldhash::HashSet::default();
        edges.retain(|&(a, b)| {
            a != b
                && seen.insert(if self.is_directed() {
                    (a, b)
                } else {
                    (a.min(b), a.max(b))
                })
        });
    }

    /// Whether a case is still valid after it has been cut down and simplified.
    pub fn allows(self, case: &Case) -> bool {
        match case {
            Case::Grid { cells, .. } => cells.contains(&-1),
            Case::Graph { vertices, edges } => {
                !edges.is_empty() && (self != Self::Dag || is_acyclic(*vertices, edges))
            }
        }
    }

    pub fn input(self, cases: &[Case]) -> String {
        let mut text = String::new();
        let mut row = |numbers: &mut dyn Iterator<Item = i64>| {
            numbers.for_each(|number| write!(text, "{number} ").expect("a string takes any text"));
            text.pop();
            text.push('\n');
        };
        for case in cases {
            match case {
                Case::Graph { vertices, edges } => {
                    row(&mut [i64::from(*vertices), edges.len() as i64]
                        .into_iter()
                        .take(if self == Self::Tree { 1 } else { 2 }));
                    edges.iter().for_each(|&(a, b)| {
                        row(&mut [a, b].into_iter().map(|end| i64::from(end) + 1))
                    });
                }
                Case::Grid { columns, cells } => {
                    row(&mut [cells.len() / columns, *columns]
                        .into_iter()
                        .map(|side| side as i64));
                    cells
                        .chunks(*columns)
                        .for_each(|cells| row(&mut cells.iter().map(|&cell| cell.into())));
                }
            }
        }
        text + if self == Self::Lala { "0 0\n" } else { "" }
    }
}

/// What the judge expects.
pub fn answers(problem: Problem, cases: &[Case]) -> Result<String> {
    let (mut out, solver) = (Vec::new(), Solver::new().threads(1));
    for case in cases {
        match case {
            Case::Graph { vertices, edges } => {
                problem.answer(
                    Board::Graph(&Graph::undirected(*vertices, edges.iter().copied())?),
                    &solver,
                    &mut out,
                )?;
            }
            Case::Grid { columns, cells } => {
                let grid = Grid::new(
                    cells.len() / columns,
                    *columns,
                    cells.iter().map(|&cell| cell.into()),
                )?;
                problem.answer(Board::Grid(&grid), &solver, &mut out)?;
            }
        }
    }
    Ok(String::from_utf8_lossy(&out).into())
}

fn is_acyclic(vertices: u32, edges: &[(u32, u32)]) -> bool {
    let (arcs, mut waiting) = (
        BTreeSet::from_iter(edges.iter().copied()),
        vec![0; vertices as usize],
    );
    arcs.iter().for_each(|&(_, to)| waiting[to as usize] += 1);
    let mut free: Vec<_> = (0..vertices)
        .filter(|&vertex| waiting[vertex as usize] == 0)
        .collect();
    while let Some(vertex) = free.pop() {
        for &(_, to) in arcs.range((vertex, 0)..(vertex + 1, 0)) {
            waiting[to as usize] -= 1;
            free.extend((waiting[to as usize] == 0).then_some(to));
        }
    }
    waiting.iter().all(|&arcs| arcs == 0)
}
