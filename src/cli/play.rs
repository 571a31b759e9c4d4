//! `outplay play`

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::boards::OneBoard;
use super::game::does_not_apply;
use crate::draw::terminal;
use crate::error::{Error, Result, printable};
use crate::limits::{Limits, MIB, size};
use crate::session::{Played, Session};
use crate::value::Outcome;

const HELP: &str = "Type a move, or hint, undo or quit.";
/// The longest line that is taken from a pipe.
const MAX_LINE: u64 = MIB;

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
        let session = self.board.solve(limits)?;
        if self.second && session.position().is_puzzle() {
            return Err(
                does_not_apply("--second", session.game()).suffixed(", which has no opponent")
            );
        }
        let game = Match {
            session,
            user: usize::from(self.second),
            keyboard: Keyboard::open()?,
        };
        game.run()
    }
}

/// A user against the solver.
struct Match {
    session: Session,
    /// The user's turn: 0 or 1.
    user: usize,
    keyboard: Keyboard,
}

/// What a line from the user has led to.
enum Effect {
    Nothing,
    NewPosition,
    Quit,
}

fn say(text: impl AsRef<str>) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", text.as_ref())?)
}

impl Match {
    fn run(mut self) -> Result<()> {
        let position = self.session.position();
        say(position.rules())?;
        say(format!(
            "You play {}. {HELP}",
            position.players()[self.user]
        ))?;
        loop {
            self.let_the_solver_move()?;
            say(format!("\n{}", terminal(&self.session)?.trim_end()))?;
            let is_over = self.session.best()?.is_none();
            if is_over {
                say(self.session.sentence())?;
                say(self.review())?;
                if self.first_mistake().is_none() {
                    return Ok(());
                }
            }
            let prompt = if is_over {
                "undo or quit> "
            } else {
                "your move> "
            };
            if let Effect::Quit = self.take_turn(prompt)? {
                return if is_over {
                    Ok(())
                } else {
                    self.leave_unfinished()
                };
            }
        }
    }

    fn let_the_solver_move(&mut self) -> Result<()> {
        while self.session.turn() != self.user
            && let Some(choice) = self.session.best()?
        {
            say(&self.session.play(choice)?.told)?;
        }
        Ok(())
    }

    /// Asks until the position has changed, or the user leaves.
    fn take_turn(&mut self, prompt: &str) -> Result<Effect> {
        while let Some(line) = self.keyboard.ask(prompt)? {
            match self.obey(line.trim())? {
                Effect::Nothing => {}
                effect => return Ok(effect),
            }
        }
        Ok(Effect::Quit)
    }

    fn obey(&mut self, line: &str) -> Result<Effect> {
        match line.to_lowercase().as_str() {
            "" => Ok(Effect::Nothing),
            "quit" => Ok(Effect::Quit),
            "undo" => self.undo(),
            "hint" => self.hint(),
            word => self.try_move(line, matches!(word, "help" | "?")),
        }
    }

    fn undo(&mut self) -> Result<Effect> {
        let is_own = |played: &Played| played.player == self.user;
        let Some(last_own) = self.session.history().iter().rposition(is_own) else {
            say("You have made no move yet.")?;
            return Ok(Effect::Nothing);
        };
        self.session.undo_to(last_own)?;
        say("Your last move is taken back.")?;
        Ok(Effect::NewPosition)
    }

    fn hint(&mut self) -> Result<Effect> {
        match self.session.best()? {
            Some(choice) => {
                let choice = choice.spell(self.session.board());
                say(format!(
                    "Hint: {choice} gives you a {}.",
                    self.session.value()
                ))?;
            }
            None => say("The game is over.")?,
        }
        Ok(Effect::Nothing)
    }

    /// A word that `asks_for_help` is a move first, if there is such a move.
    fn try_move(&mut self, line: &str, asks_for_help: bool) -> Result<Effect> {
        let choice = match self.session.read(&line.into()) {
            Ok(choice) => choice,
            Err(_) if asks_for_help => {
                say(format!("{HELP} A vertex with such a name goes in quotes."))?;
                return Ok(Effect::Nothing);
            }
            Err(error) => {
                say(format!("{error}."))?;
                return Ok(Effect::Nothing);
            }
        };
        let players = self.session.position().players();
        let played = self.session.play(choice)?;
        if played.mistake {
            say(format!("{} {}", played.told, played.verdict(players)))?;
        } else {
            say(&played.told)?;
        }
        Ok(Effect::NewPosition)
    }

    fn leave_unfinished(&self) -> Result<()> {
        match self.first_mistake() {
            Some(mistake) => say(format!("The game is unfinished. {mistake}")),
            None => say("The game is unfinished."),
        }
    }

    fn first_mistake(&self) -> Option<String> {
        let mut plies = (1..).zip(self.session.history());
        let (number, played) = plies.find(|(_, played)| played.mistake)?;
        let choice = played.choice.spell(self.session.board());
        let Played { value, best, .. } = played;
        Some(format!(
            "Your first mistake was {choice}, at ply {number}: it turned a {best} into a {value}."
        ))
    }

    /// How the game has ended for the user, and why.
    fn review(&self) -> String {
        let mut outcome = self.session.value().outcome();
        if self.session.turn() != self.user {
            outcome = outcome.for_opponent();
        }
        let is_puzzle = self.session.position().is_puzzle();
        let mistake = self.first_mistake();
        let result = match outcome {
            Outcome::Win if is_puzzle && mistake.is_none() => "You match the shortest route",
            Outcome::Win if is_puzzle => "You arrive, but a route was shorter",
            Outcome::Win => "You win",
            Outcome::Draw => "Nobody wins",
            Outcome::Loss if mistake.is_none() => "You lose, as anyone would from this start",
            Outcome::Loss => "You lose",
        };
        let why = mistake.as_deref().unwrap_or("You made no mistake.");
        format!("{result}. {why}")
    }
}

/// Where the user's lines come from.
enum Keyboard {
    Terminal(Box<DefaultEditor>),
    Pipe,
}

impl Keyboard {
    fn open() -> Result<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Pipe);
        }
        let editor = DefaultEditor::new().map_err(io::Error::other)?;
        Ok(Self::Terminal(editor.into()))
    }

    /// The next line, unless the user has left.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let Self::Terminal(editor) = self else {
            return ask_pipe(prompt);
        };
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

/// What comes from a pipe is echoed, so that the output reads as a dialogue.
fn ask_pipe(prompt: &str) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin()
        .lock()
        .take(MAX_LINE)
        .read_until(b'\n', &mut bytes)?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 == MAX_LINE {
        return Err(Error::input(format!(
            "a move is longer than {}",
            size(MAX_LINE)
        )));
    }
    let line = String::from_utf8_lossy(&bytes).trim().to_string();
    say(format!("{prompt}{}", printable(&line)))?;
    Ok(Some(line))
}
