//! `outplay play`

use std::io::{self, IsTerminal, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::boards::OneBoard;
use super::game::does_not_apply;
use crate::draw::terminal;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::session::{Console, Streams};

#[derive(clap::Args)]
pub struct Play {
    /// Let the solver move first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    board: OneBoard,
}

impl Play {
    pub fn run(self, limits: Limits) -> Result<()> {
        if self.board.boards.is_stdin() {
            let cause = "play reads your moves from standard input, so the board must be in a FILE";
            return Err(Error::input(cause));
        }
        let mut session = self.board.solve(limits)?;
        if self.second && session.position().is_puzzle() {
            return Err(
                does_not_apply("--second", session.game()).suffixed(", which has no opponent")
            );
        }
        if !io::stdin().is_terminal() {
            return session.converse(self.second, terminal, &mut Streams::standard());
        }
        let editor = DefaultEditor::new().map_err(io::Error::other)?;
        session.converse(self.second, terminal, &mut Keyboard(editor))
    }
}

/// A terminal, with editing and a history.
struct Keyboard(DefaultEditor);

impl Console for Keyboard {
    fn say(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let Self(editor) = self;
        match editor.readline(prompt) {
            Ok(line) => {
                editor.add_history_entry(&line).map_err(io::Error::other)?;
                Ok(Some(line))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(io::Error::other(error).into()),
        }
    }
}
