//! Toll in the list of games.

use super::position::Payers;
use super::{Toll, judge, verify};
use crate::answer::{Answer, Edges, Example, Listing, PlayedOn, Position, Setting, Settings};
use crate::board::Board;
use crate::error::Result;
use crate::limits::Limits;
use crate::solver::Solver;

const EXAMPLES: &[Example] = &[Example::new(
    "Tolls on the way to an inn",
    include_str!("../../../boards/tolls.csv"),
)];

pub const LISTING: Listing = Listing {
    settings: &[Setting::START],
    needs_weights: |_| true,
    problems: &[judge::PROBLEM],
    examples: EXAMPLES,
    ..Listing::new(
        "toll",
        "One player ends a token's walk cheaply, and the other hinders him (AtCoder ABC261 Ex)",
        PlayedOn::Graph(Edges::OneWayByDefault),
        answer,
    )
};

fn answer<'a>(
    board: Board<'a>,
    settings: &Settings,
    solver: &Solver,
) -> Result<Box<dyn Answer + 'a>> {
    let graph = board.graph()?;
    let start = settings.start(graph)?;
    Ok(Box::new(solver.toll(graph, start)?))
}

impl Answer for Toll<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Payers::new(self))
    }

    fn verify(&self, _: &Limits) -> Result<()> {
        verify::verify(self)
    }

    fn bytes(&self) -> u64 {
        size_of_val(&self.labels[..]) as u64
    }
}
