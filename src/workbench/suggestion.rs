//! Finds the game that an input is meant for, where that is not the chosen one.

use serde::Serialize;

use super::input::{Input, ReadMode};
use super::judged::Judged;
use super::request::Setup;
use crate::answer::statement::{Cases, Family};
use crate::answer::{Listing, PlayedOn, Problem, Settings};
use crate::error::capital;
use crate::games::{GAMES, problems};
use crate::read::Format;
use crate::session::Rules;

/// Another game, which suits an input better.
#[derive(Clone, Serialize)]
pub struct Suggestion {
    game: &'static str,
    text: String,
}

impl Suggestion {
    /// The `own` game may have a problem that has `accepted` the input, or may have left it unread.
    pub fn find(
        own: &Listing,
        accepted: Option<&Problem>,
        input: &Input,
        is_unread: bool,
    ) -> Option<Self> {
        if accepted.is_some_and(|problem| is_telling(problem, input)) {
            return None;
        }
        let suits = |&(game, problem): &(&Listing, &'static Problem)| {
            let is_candidate = game.name != own.name && (is_unread || is_telling(problem, input));
            is_candidate && Judged::new(problem, input).is_accepted()
        };
        if let Some((game, problem)) = problems().find(suits) {
            return Some(Self::new(game, &format!("an input of {}", problem.title)));
        }
        if own.played_on == PlayedOn::Grid {
            return None;
        }
        let game = GAMES.iter().find(|game| game.played_on == PlayedOn::Grid)?;
        // An edge list with a weight of -1 is a matrix too.
        let is_a_grid = first_format(game, input)? == Format::Contest || is_unread;
        is_a_grid.then(|| Self::new(game, "a grid"))
    }

    fn new(game: &Listing, what: &str) -> Self {
        Self {
            game: game.name,
            text: format!("This text is {what}, whose game is {}.", capital(game.name)),
        }
    }
}

/// Whether an input that a problem accepts can hardly be meant for another game. A plain graph suits many.
fn is_telling(problem: &Problem, input: &Input) -> bool {
    let statement = &problem.statement;
    let has_its_last_line = match statement.cases {
        Cases::UntilLine(line) => input.ends_with(line).unwrap_or(false),
        _ => false,
    };
    let is_of_graphs = matches!(statement.family, Family::Graphs(_));
    !is_of_graphs || statement.starts_in_header() || has_its_last_line
}

/// The format in which a game reads a first board, if it does.
fn first_format(game: &'static Listing, input: &Input) -> Option<Format> {
    let rules = Rules::new(game, Settings::default()).ok()?;
    let keeps_weights = false;
    let mode = ReadMode::ByContent { keeps_weights };
    let mut feed = input.feed(&Setup::default(), &rules, mode).ok()?;
    feed.next_board().ok()??;
    Some(feed.format())
}
