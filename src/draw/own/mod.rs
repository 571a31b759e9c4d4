//! Draws a user's own game. Its states are text, so a figure is a block of lines in a font of fixed width.

mod block;
mod card;
mod excerpt;
mod page;
mod picture;
mod summary;
mod terminal;

pub use page::page;
pub use picture::picture;
pub use summary::summary;
pub use terminal::terminal;

use crate::answer::Tone;
use crate::value::Outcome;

fn tone(outcome: Outcome) -> Tone {
    match outcome {
        Outcome::Win => Tone::Won,
        Outcome::Loss => Tone::Lost,
        Outcome::Draw => Tone::Drawn,
    }
}

/// What the players have gained, as in "3 to 1".
fn tally(points: &[i128]) -> String {
    Vec::from_iter(points.iter().map(i128::to_string)).join(" to ")
}
