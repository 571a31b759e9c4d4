//! The ways to make an input smaller, in the order in which they are worth trying.
//!
//! A cut takes a span of cases, vertices, edges, rows, columns or cells: the whole, then each half, each quarter and so
//! on. Long spans come first, so that a large input melts in a few steps.

use std::cmp::Reverse;
use std::ops::Range;

use super::graph::GraphStep;
use super::grid::GridStep;
use super::maze::MazeStep;
use super::weights::WeightStep;
use crate::stress::case::Case;

/// The most spans of one length in a list, which bounds the cuts of a large input.
const MAX_SPANS: usize = 1 << 12;
/// The most cuts that each half of a double cut is chosen from.
const MAX_SINGLE_CUTS: usize = 40;

/// What a cut does to its span.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    DropCases,
    Graph(GraphStep),
    Grid(GridStep),
    Maze(MazeStep),
    Weights(WeightStep),
}

/// All the cuts of one phase come before those of the next, however short their spans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Cases,
    Boards,
    /// While weights are heavy, fewer edges make a sum that is too large.
    Weights,
}

impl Step {
    fn phase(self) -> Phase {
        match self {
            Self::DropCases => Phase::Cases,
            Self::Graph(_) | Self::Grid(_) | Self::Maze(_) => Phase::Boards,
            Self::Weights(_) => Phase::Weights,
        }
    }
}

/// One way to make an input smaller. Cuts sort by their fields, in the order in which they are worth trying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    phase: Phase,
    /// How many times the whole was halved to give this span.
    halvings: u32,
    step: Step,
    case: usize,
    /// From the end, so that a cut that is kept does not move the next.
    start: Reverse<usize>,
    len: usize,
}

/// The cuts of an input, sorted.
pub fn all(cases: &[Case]) -> Vec<Cut> {
    let mut cuts = Vec::new();
    push_spans(&mut cuts, Step::DropCases, 0, cases.len());
    for (index, case) in cases.iter().enumerate() {
        match case {
            Case::Graph(graph) => {
                for step in GraphStep::ALL {
                    push_spans(&mut cuts, Step::Graph(step), index, step.items(graph));
                }
                if graph.family.max_weight.is_some() {
                    for step in WeightStep::ALL {
                        push_spans(&mut cuts, Step::Weights(step), index, graph.edges.len());
                    }
                }
            }
            Case::Maze(maze) => {
                for step in MazeStep::ALL {
                    push_spans(&mut cuts, Step::Maze(step), index, step.items(maze));
                }
            }
            Case::Grid(grid) => {
                for step in GridStep::ALL {
                    push_spans(&mut cuts, Step::Grid(step), index, step.items(grid));
                }
            }
        }
    }
    cuts.sort_unstable();
    cuts
}

/// Adds a cut for each span of a list of so many `items`.
fn push_spans(cuts: &mut Vec<Cut>, step: Step, case: usize, items: usize) {
    for halvings in 0..=items.next_power_of_two().ilog2() {
        let len = items.div_ceil(1 << halvings).max(1);
        for start in (0..items).step_by(len).take(MAX_SPANS) {
            cuts.push(Cut {
                phase: step.phase(),
                halvings,
                step,
                case,
                start: Reverse(start),
                len,
            });
        }
    }
}

/// The inputs that are left when two cases, vertices, edges, rows or columns are removed.
pub fn twice(cases: &[Case]) -> impl Iterator<Item = Vec<Case>> {
    once(cases).into_iter().flat_map(|smaller| once(&smaller))
}

fn once(cases: &[Case]) -> Vec<Vec<Case>> {
    let mut cuts = all(cases);
    cuts.retain(Cut::removes_one_item);
    cuts.truncate(MAX_SINGLE_CUTS);
    cuts.iter().filter_map(|cut| cut.apply(cases)).collect()
}

impl Cut {
    /// The smaller input, if this cut changes anything and leaves it valid.
    pub fn apply(&self, cases: &[Case]) -> Option<Vec<Case>> {
        let mut smaller = cases.to_vec();
        let is_valid = match (self.step, &mut smaller[self.case]) {
            (Step::DropCases, _) => {
                smaller.drain(self.span(cases.len()));
                !smaller.is_empty()
            }
            (Step::Graph(step), Case::Graph(graph)) => {
                step.apply(self.span(step.items(graph)), graph)
            }
            (Step::Grid(step), Case::Grid(grid)) => step.apply(self.span(step.items(grid)), grid),
            (Step::Maze(step), Case::Maze(maze)) => step.apply(self.span(step.items(maze)), maze),
            (Step::Weights(step), Case::Graph(graph)) => {
                let span = self.span(graph.edges.len());
                step.apply(&mut graph.edges[span]);
                true
            }
            _ => unreachable!("a cut is applied to the input that it was made for"),
        };
        if !is_valid || smaller == cases {
            return None;
        }
        Some(smaller)
    }

    /// Its span in a list of so many `items`. The last one may be short.
    fn span(&self, items: usize) -> Range<usize> {
        let Reverse(start) = self.start;
        start..items.min(start + self.len)
    }

    fn removes_one_item(&self) -> bool {
        let removes = match self.step {
            Step::DropCases => true,
            Step::Graph(step) => step.removes(),
            Step::Grid(step) => step.removes(),
            Step::Maze(step) => step.removes(),
            Step::Weights(_) => false,
        };
        removes && self.len == 1
    }
}
