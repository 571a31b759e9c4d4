//! Chooses the moments of a story that a picture shows.

use std::ops::Range;

use crate::board::Board;
use crate::session::Story;

/// The most panels that a line on a graph is spread over.
const MAX_STRETCHES: usize = 3;
/// Of more rounds, only the first, the middle and the last are shown.
const MAX_ROUNDS: usize = 5;
const PLIES_PER_ROUND: usize = 2;

/// One figure of a picture.
pub struct Panel {
    /// How many plies have been made.
    pub after: usize,
    /// The plies whose moves are drawn.
    pub marked: Range<usize>,
    pub heading: String,
}

/// One or more panels, in the order of play. The first `setup` plies place pieces, and a figure can mark `span`.
pub fn panels(board: Board, story: &Story, setup: usize, span: usize) -> Vec<Panel> {
    let plies = story.plies.len();
    let after = story.given.max(setup).min(plies);
    if matches!(board, Board::Graph(graph) if graph.maze().is_some()) {
        // A route needs no numbers to be followed, so one figure has all of it.
        return vec![Panel {
            after,
            marked: 0..plies,
            heading: String::new(),
        }];
    }
    if setup > 0 {
        return by_rounds(plies, after, setup);
    }
    let max_panels = match board {
        Board::Graph(_) => MAX_STRETCHES,
        Board::Grid(_) => 1,
    };
    by_stretches(plies, after, span).take(max_panels).collect()
}

/// Stretches of `span` plies. The first also marks some of the plies before the position `after`.
fn by_stretches(plies: usize, after: usize, span: usize) -> impl Iterator<Item = Panel> {
    let first = after.saturating_sub(span / 2);
    let starts = (first..plies.max(first + 1)).step_by(span);
    starts.map(move |start| {
        let end = plies.min(start + span);
        Panel {
            after: start.max(after),
            marked: start..end,
            heading: format!("Plies {} to {end}", start + 1),
        }
    })
}

/// The position `after`, and then a panel for a round.
fn by_rounds(plies: usize, after: usize, setup: usize) -> Vec<Panel> {
    let heading = if after == setup {
        "Placement"
    } else {
        "After the given moves"
    };
    let mut panels = vec![Panel {
        after,
        marked: after..after,
        heading: heading.into(),
    }];
    let rounds = after / PLIES_PER_ROUND..plies.div_ceil(PLIES_PER_ROUND);
    // Round 0 is the placement.
    for round in chosen(rounds).into_iter().filter(|&round| round > 0) {
        let start = round * PLIES_PER_ROUND;
        panels.push(Panel {
            // The marks change with the first player's move, and explain the reply. So a figure stands between the two.
            after: start + 1,
            marked: start..plies.min(start + PLIES_PER_ROUND),
            heading: format!("Round {round}"),
        });
    }
    panels
}

fn chosen(rounds: Range<usize>) -> Vec<usize> {
    if rounds.len() <= MAX_ROUNDS {
        return rounds.collect();
    }
    let middle = rounds.start + rounds.len() / 2;
    vec![rounds.start, middle, rounds.end - 1]
}
