//! The built-in games. All that is known of one is in its folder, and the rest of Outplay reads this list.

pub(crate) mod cops;
pub(crate) mod escape;
pub(crate) mod fire;
pub(crate) mod geography;
pub(crate) mod race;
pub(crate) mod siege;
pub(crate) mod token;
pub(crate) mod toll;

use crate::answer::{Listing, Problem};

/// Every game, in the order of the command's help.
pub static GAMES: &[Listing] = &[
    fire::LISTING,
    race::LISTING,
    siege::LISTING,
    token::LISTING,
    cops::LISTING,
    escape::LISTING,
    geography::LISTING,
    toll::LISTING,
];

/// The game of this name.
pub fn game_named(name: &str) -> Option<&'static Listing> {
    GAMES.iter().find(|game| game.name == name)
}

/// Every contest problem, with the game that decides it.
pub(crate) fn problems() -> impl Iterator<Item = (&'static Listing, &'static Problem)> {
    let of_game = |game: &'static Listing| game.problems.iter().map(move |problem| (game, problem));
    GAMES.iter().flat_map(of_game)
}
