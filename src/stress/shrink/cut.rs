//! The ways to make an input smaller, in the order in which they are worth trying.
//!
//! A cut takes a span of cases, vertices, edges, rows, columns, cells or numbers: the whole, then each half, each quarter
//! and so on. Long spans come first, so that a large input melts in a few steps.

use std::cmp::Reverse;
use std::ops::Range;

use super::graph::GraphStep;
use super::grid::GridStep;
use super::maze::MazeStep;
use super::numbers::NumberStep;
use crate::stress::case::Case;

/// The most spans of one length in a list, which bounds the cuts of a large input.
const MAX_SPANS: usize = 1 << 12;

/// What a cut does to its span.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    DropCases,
    Graph(GraphStep),
    Grid(GridStep),
    Maze(MazeStep),
    DropNumbers,
    /// To the numbers of an array, or the weights of a graph.
    Numbers(NumberStep),
}

/// All the cuts of one phase come before those of the next, however short their spans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Cases,
    /// The cuts that leave fewer parts.
    Parts,
    /// The cuts that only make parts plainer. While numbers are heavy, fewer of them make a sum that is too large.
    Contents,
}

impl Step {
    fn phase(self) -> Phase {
        let removes = match self {
            Self::DropCases => return Phase::Cases,
            Self::Graph(step) => step.removes(),
            Self::Grid(step) => step.removes(),
            Self::Maze(step) => step.removes(),
            Self::DropNumbers => true,
            Self::Numbers(_) => false,
        };
        if removes {
            Phase::Parts
        } else {
            Phase::Contents
        }
    }
}

/// One way to make an input smaller. Cuts sort by their fields, in the order in which they are worth trying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    pub phase: Phase,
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
                if graph.family.weights.is_some() {
                    push_number_spans(&mut cuts, index, graph.edges.len());
                }
            }
            Case::Array(array) => {
                push_spans(&mut cuts, Step::DropNumbers, index, array.numbers.len());
                push_number_spans(&mut cuts, index, array.numbers.len());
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

fn push_number_spans(cuts: &mut Vec<Cut>, case: usize, numbers: usize) {
    for step in NumberStep::ALL {
        push_spans(cuts, Step::Numbers(step), case, numbers);
    }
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
            (Step::DropNumbers, Case::Array(array)) => {
                array.numbers.drain(self.span(array.numbers.len()));
                !array.numbers.is_empty()
            }
            (Step::Numbers(step), Case::Array(array)) => {
                let span = self.span(array.numbers.len());
                step.apply(array.numbers[span].iter_mut().collect(), array.bounds);
                true
            }
            (Step::Numbers(step), Case::Graph(graph)) => {
                let span = self.span(graph.edges.len());
                let weights = graph.edges[span].iter_mut().map(|edge| &mut edge.weight);
                step.apply(weights.collect(), graph.family.weights?);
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

    /// Whether its span is one item.
    pub fn is_single(&self) -> bool {
        self.len == 1
    }
}
