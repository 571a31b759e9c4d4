//! `outplay play`

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::boards::{Boards, Which};
use crate::answer::{Answer, Played, Position, choose, make};
use crate::board::Board;
use crate::draw::{capital, terminal};
use crate::error::{Error, Result, printable};
use crate::limits::Limits;
use crate::value::Outcome;

const HELP: &str = "Type a move, or hint, undo or quit.";
/// The longest line that is taken from a pipe.
const LONGEST: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct Play {
    /// Let the solver move first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    which: Which,
}

impl Play {
    pub fn run(self, limits: Limits) -> Result<()> {
        if self.boards.is_stdin() {
            return Err(Error::input(
                "play reads your moves from standard input, so the board must be in a FILE",
            ));
        }
        self.boards
            .solve_one(&self.which, limits, |game, board, answer| {
                let (position, user) = (answer.start(), usize::from(self.second));
                if user >= position.players().len() {
                    return Err(Error::input(format!(
                        "--second does not apply to {game}, which has no opponent"
                    )));
                }
                let editor = io::stdin()
                    .is_terminal()
                    .then(DefaultEditor::new)
                    .transpose()
                    .map_err(io::Error::other)?;
                Match {
                    board,
                    answer,
                    position,
                    user,
                    history: Vec::new(),
                    editor,
                }
                .run()
            })
    }
}

struct Match<'a> {
    board: Board<'a>,
    answer: &'a dyn Answer,
    position: Box<dyn Position + 'a>,
    user: usize,
    history: Vec<Played>,
    editor: Option<DefaultEditor>,
}

fn say(text: impl AsRef<str>) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", text.as_ref())?)
}

impl Match<'_> {
    fn run(mut self) -> Result<()> {
        say(format!(
            "{}\nYou play {}. {HELP}",
            self.position.rules(),
            self.position.players()[self.user]
        ))?;
        loop {
            while self.position.turn() != self.user
                && let Some(choice) = self.position.best()?
            {
                let played = make(&mut *self.position, choice)?;
                say(&played.told)?;
                self.history.push(played);
            }
            let last = self.history.last().map(|played| &played.choice);
            say(format!(
                "\n{}",
                terminal(self.board, &*self.position, last)?.trim_end()
            ))?;
            let is_over = self.position.best()?.is_none();
            if is_over {
                say(format!("{}\n{}", self.position.sentence(), self.review()))?;
            }
            if is_over && self.first_mistake().is_none() {
                return Ok(());
            }
            if !self.take_turn(is_over)? {
                let unfinished = format!(
                    "The game is unfinished. {}",
                    self.first_mistake().unwrap_or_default()
                );
                return if is_over {
                    Ok(())
                } else {
                    say(unfinished.trim_end())
                };
            }
        }
    }

    /// Asks until the position has changed. Returns false if the user leaves.
    fn take_turn(&mut self, is_over: bool) -> Result<bool> {
        loop {
            let Some(line) = self.ask(if is_over {
                "undo or quit> "
            } else {
                "your move> "
            })?
            else {
                return Ok(false);
            };
            let own = self
                .history
                .iter()
                .rposition(|played| played.player == self.user);
            match (&line.trim().to_lowercase()[..], own) {
                ("", _) => {}
                ("quit", _) => return Ok(false),
                ("undo", None) => say("You have made no move yet.")?,
                ("undo", Some(own)) => {
                    self.history.truncate(own);
                    self.position = self.answer.start();
                    self.history
                        .iter()
                        .try_for_each(|played| self.position.play(&played.choice))?;
                    return say("Your last move is taken back.").map(|()| true);
                }
                ("hint", _) => match self.position.best()? {
                    Some(choice) => say(format!(
                        "Hint: {} gives you a {}.",
                        self.board.spell(&choice),
                        self.position.value()
                    ))?,
                    None => say("The game is over.")?,
                },
                (word, _) => match choose(&*self.position, self.board, line.trim()) {
                    Err(_) if word == "help" || word == "?" => {
                        say(format!("{HELP} A vertex with such a name goes in quotes."))?
                    }
                    Err(error) => say(format!("{error}."))?,
                    Ok(choice) => {
                        let played = make(&mut *self.position, choice)?;
                        let verdict = played
                            .mistake
                            .then(|| format!(" {}", played.verdict(self.position.players())));
                        say(format!("{}{}", played.told, verdict.unwrap_or_default()))?;
                        self.history.push(played);
                        return Ok(true);
                    }
                },
            }
        }
    }

    /// A line from the user. What comes from a pipe is echoed, so that the output reads as a dialogue.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let Some(editor) = &mut self.editor else {
            let mut line = Vec::new();
            if io::stdin()
                .lock()
                .take(LONGEST)
                .read_until(b'\n', &mut line)? as u64
                == LONGEST
            {
                return Err(Error::input("a move is longer than 1 MiB"));
            }
            let line =
                (!line.is_empty()).then(|| String::from_utf8_lossy(&line).trim().to_string());
            return line
                .map(|line| say(format!("{prompt}{}", printable(&line))).map(|()| line))
                .transpose();
        };
        match editor.readline(prompt) {
            Ok(line) => Ok(Some(line).inspect(|line| _ = editor.add_history_entry(line))),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(io::Error::other(error).into()),
        }
    }

    fn first_mistake(&self) -> Option<String> {
        let (number, played) = (1..)
            .zip(&self.history)
            .find(|(_, played)| played.mistake)?;
        let (choice, Played { value, best, .. }) = (self.board.spell(&played.choice), played);
        Some(format!(
            "Your first mistake was {choice}, at ply {number}: it turned a {best} into a {value}."
        ))
    }

    fn review(&self) -> String {
        let (outcome, players) = (self.position.value().outcome(), self.position.players());
        let result = match if self.position.turn() == self.user {
            outcome
        } else {
            outcome.for_opponent()
        } {
            Outcome::Win if players.len() == 1 && self.first_mistake().is_none() => {
                "you match the shortest route"
            }
            Outcome::Win if players.len() == 1 => "you arrive, but a route was shorter",
            Outcome::Win => "you win",
            Outcome::Draw => "nobody wins",
            Outcome::Loss if self.first_mistake().is_none() => {
                "you lose, as anyone would from this start"
            }
            Outcome::Loss => "you lose",
        };
        format!(
            "{}. {}",
            capital(result),
            self.first_mistake()
                .unwrap_or("You made no mistake.".into())
        )
    }
}
