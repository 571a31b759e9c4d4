//! Geography in the list of games.

use super::{Geography, Walk, solve, verify};
use crate::answer::{Answer, Edges, Example, Listing, PlayedOn, Position, Setting, Settings};
use crate::board::Board;
use crate::error::Result;
use crate::limits::Limits;
use crate::solver::Solver;

const EXAMPLES: &[Example] = &[
    Example::new("Twelve towns", include_str!("../../../boards/country.txt")),
    Example::new("A garden maze", include_str!("../../../boards/garden.txt")),
];

pub const LISTING: Listing = Listing {
    settings: &[Setting::START],
    examples: EXAMPLES,
    ..Listing::new(
        "geography",
        "Move a token to vertices where it has never been; whoever cannot move loses",
        PlayedOn::Graph(Edges::TwoWayByDefault),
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
    Ok(Box::new(solver.geography(graph, start)?))
}

impl Answer for Geography<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Walk::new(self))
    }

    /// The check takes less memory than the search that `bytes` leaves room for.
    fn verify(&self, _: &Limits) -> Result<()> {
        verify::verify(self)
    }

    fn bytes(&self) -> u64 {
        solve::bytes(self.graph)
    }
}
