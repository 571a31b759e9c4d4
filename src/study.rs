//! Plays and shows a user's own game, once it is solved: in a terminal, on a page, or in a picture.

use std::fmt;
use std::io::{BufRead, Write};

use crate::answer::own::{OwnGame, Words};
use crate::draw::own;
use crate::engine::lookup::{Lookup, State};
#[cfg(not(target_family = "wasm"))]
use crate::engine::{Pack, Table};
use crate::engine::{Show, Solution};
use crate::error::{Error, Result};
use crate::session::{Console, Session, Streams};

impl<G: Show> Solution<G> {
    /// A game against perfect play from `start`, which begins when it is [`run`](Match::run).
    pub fn play(&self, start: &G::State) -> Match<'_> {
        Match::new(Study::shown(self, start))
    }

    /// A self-contained page on which to play from `start`. It holds the whole game if that is small, and otherwise the
    /// part near the start.
    pub fn html(&self, start: &G::State) -> Result<String> {
        Study::shown(self, start)?.html()
    }

    /// A picture of the best line from `start`, with the value of each alternative.
    pub fn svg(&self, start: &G::State) -> Result<String> {
        Study::shown(self, start)?.svg()
    }
}

#[cfg(not(target_family = "wasm"))]
impl<G: Show<State: Pack>> Table<G> {
    /// As [`Solution::play`].
    pub fn play(&self, start: &G::State) -> Match<'_> {
        Match::new(Study::shown(self, start))
    }

    /// As [`Solution::html`].
    pub fn html(&self, start: &G::State) -> Result<String> {
        Study::shown(self, start)?.html()
    }

    /// As [`Solution::svg`].
    pub fn svg(&self, start: &G::State) -> Result<String> {
        Study::shown(self, start)?.svg()
    }
}

/// A user against perfect play. They type a move's name or number, or `hint`, `undo` or `quit`, and are told of each
/// mistake.
#[must_use = "nothing is played until it is run"]
pub struct Match<'a> {
    study: Result<Study<'a>>,
    second: bool,
}

impl<'a> Match<'a> {
    fn new(study: Result<Study<'a>>) -> Self {
        let second = false;
        Self { study, second }
    }

    /// Whether the user moves second. A puzzle has no second player.
    pub fn second(mut self, second: bool) -> Self {
        self.second = second;
        self
    }

    /// Plays on standard input and output, until the game is over or the user leaves. It fails if the start is never
    /// reached.
    pub fn run(self) -> Result<()> {
        self.study?.play(self.second, &mut Streams::standard())
    }

    /// The same with the user's lines from `input`. They are echoed, so that `output` reads as a dialogue.
    pub fn run_with(self, input: impl BufRead, output: impl Write) -> Result<()> {
        let mut console = Streams::echoing(input, output);
        self.study?.play(self.second, &mut console)
    }
}

impl fmt::Debug for Match<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match")
            .field("second", &self.second)
            .finish_non_exhaustive()
    }
}

/// A solved game from one start on, in its user's words.
pub struct Study<'a>(OwnGame<'a>);

impl<'a> Study<'a> {
    pub(crate) fn new<L: Lookup>(
        solved: &'a L,
        start: State<L>,
        words: Words<'a, State<L>>,
    ) -> Result<Self> {
        OwnGame::new(solved, start, words).map(Self)
    }

    fn shown<L: Lookup<Game: Show>>(solved: &'a L, start: &State<L>) -> Result<Self> {
        let game = solved.game();
        let words = Words {
            show: Box::new(|state| Ok(game.show(state))),
            title: game.title(),
            rules: game.rules(),
        };
        Self::new(solved, start.clone(), words)
    }

    /// Plays against the user at `console`, who moves `second` or first.
    pub fn play(&self, second: bool, console: &mut dyn Console) -> Result<()> {
        if second && self.0.is_puzzle() {
            let cause = "nobody can move second in a puzzle, where every move keeps the turn";
            return Err(Error::input(cause));
        }
        Session::of_own_game(&self.0)?.converse(second, own::terminal, console)
    }

    /// The page to play on.
    pub fn html(&self) -> Result<String> {
        own::page(&self.0)
    }

    /// The picture of the best line.
    pub fn svg(&self) -> Result<String> {
        own::picture(&self.0)
    }
}
