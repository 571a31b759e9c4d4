//! `outplay solve`

mod text;

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::bar::Bar;
use super::boards::{Boards, Purpose};
use super::game::{does_not_apply, games_where};
use super::messages::note;
use crate::answer::{Listing, Setting, Typed};
use crate::batch::{self, Output, Routine, Tally};
use crate::error::{Error, Result};
use crate::games::GAMES;
use crate::limits::Limits;
use crate::read::Format;
use crate::read::feed::{Entry, Feed};
use crate::session::{Json, Request, Session};
use crate::value::Outcome;

#[derive(clap::Args)]
pub struct Solve {
    /// Print one JSON object a board
    #[arg(long)]
    json: bool,
    /// Show at most N moves of the best line
    #[arg(long, value_name = "N", default_value_t = 50)]
    line: u64,
    /// Give the value of every legal move
    #[arg(long)]
    each_move: bool,
    /// Make this move first, and say whether it is a mistake; a move of several parts is a CSV row, such as 2,3
    #[arg(
        long = "move",
        value_name = "M",
        allow_hyphen_values = true,
        conflicts_with = "all"
    )]
    moves: Vec<Typed>,
    #[arg(long, help = help_for_all())]
    all: bool,
    /// Recheck each answer with plain code; a disagreement is status 1
    #[arg(long)]
    verify: bool,
    /// Print one summary in place of the answers
    #[arg(long, conflicts_with_all = ["each_move", "all", "line"])]
    tally: bool,
    /// Print the graph6, contest or maze boards with this outcome, as they were read
    #[arg(long, value_name = "OUTCOME", value_parser = outcomes())]
    #[arg(conflicts_with_all = ["json", "tally", "each_move", "all", "line"])]
    only: Option<Outcome>,
    #[command(flatten)]
    boards: Boards,
}

fn help_for_all() -> String {
    let games = games_where(|game| game.table_column.is_some());
    let columns: Vec<_> = GAMES.iter().filter_map(|game| game.table_column).collect();
    let columns = columns.join(" or ");
    format!("{games}: give the value and {columns} of every vertex, as CSV unless --json")
}

fn has_no_table(game: &Listing) -> Error {
    let games = games_where(|game| game.table_column.is_some());
    let error = does_not_apply("--all", game).suffixed(format!(", only to {games}"));
    if game.setting(Setting::START.name).is_none() {
        return error;
    }
    error.suffixed("; for the value of every vertex, solve once for each --start")
}

fn outcomes() -> impl TypedValueParser<Value = Outcome> {
    let find = |word: String| {
        let outcome = Outcome::ALL
            .into_iter()
            .find(|outcome| outcome.word() == word);
        outcome.ok_or("no such outcome")
    };
    PossibleValuesParser::new(Outcome::ALL.map(Outcome::word)).try_map(find)
}

impl Solve {
    pub fn run(self, mut limits: Limits) -> Result<()> {
        let rules = self.boards.rules()?;
        let game = rules.game;
        if self.all && game.table_column.is_none() {
            return Err(has_no_table(game));
        }
        let bar = Bar::watching(&mut limits);
        let routine = Routine {
            rules,
            verify: self.verify,
            moves: self.moves.clone(),
        };
        let job = Job {
            flags: &self,
            routine,
            limits,
            bar,
        };
        if let Some(outcome) = self.only {
            job.filter(outcome)
        } else if self.tally {
            job.tally()
        } else if self.all && !self.json {
            job.tabulate()
        } else {
            job.answer()
        }
    }
}

type Bytes<'a> = Output<'a, Vec<u8>>;

/// A run of the verb, with its flags resolved.
struct Job<'a> {
    flags: &'a Solve,
    routine: Routine,
    limits: Limits,
    bar: Bar,
}

impl Job<'_> {
    fn feed(&self, purpose: Purpose) -> Result<Feed> {
        let boards = &self.flags.boards;
        let mut feed = boards.feed(&self.routine.rules, purpose, &self.limits)?;
        boards.offer_start(&feed);
        feed.tell_notes_to(note);
        Ok(feed)
    }

    fn answer(&self) -> Result<()> {
        let request = Request {
            line: self.flags.line,
            each_move: self.flags.each_move,
            table: self.flags.all,
        };
        self.write_each(|session, out| {
            let report = session.report(request)?;
            if self.flags.json {
                return write_json(&Json::from(report), out);
            }
            writeln!(out)?;
            Ok(text::write_report(report, out)?)
        })
    }

    /// Standard output holds the tables alone, so whatever else was asked for gets a note.
    fn tabulate(&self) -> Result<()> {
        if self.flags.each_move {
            note("the table has no place for --each-move; add --json to get both");
        }
        self.write_each(|session, out| {
            writeln!(out)?;
            text::write_table(session, out)
        })?;
        if self.flags.verify {
            self.bar.clear();
            note("verified: plain code has rechecked every value");
        }
        Ok(())
    }

    /// Prints what `write` makes of each board. In text that starts with an empty line, which the first loses.
    fn write_each(&self, write: impl Fn(&Session, &mut Bytes) -> Result<()> + Sync) -> Result<()> {
        let feed = self.feed(Purpose::Answers)?;
        let format = Some(feed.format());
        let directed = self.routine.rules.game.played_on.is_directed_by_default();
        let solve = |entry: &mut Entry, limits: &Limits, out: &mut Bytes| {
            entry.each(directed, limits, &mut |board, _| {
                write(&self.routine.run(board, format, limits)?, out)
            })
        };
        let mut is_first = true;
        batch::run(feed, &self.limits, solve, |part| {
            let mut bytes = &part[..];
            if is_first && !bytes.is_empty() {
                is_first = false;
                bytes = bytes.strip_prefix(b"\n").unwrap_or(bytes);
            }
            self.bar.print(bytes)
        })
    }

    /// At an error, the boards before it are still summarised.
    fn tally(&self) -> Result<()> {
        let solve = |entry: &mut Entry, limits: &Limits, out: &mut Output<Tally>| {
            self.routine.verdicts(entry, limits, |verdict, _| {
                out.part.count(verdict);
                Ok(())
            })
        };
        let mut total = Tally::default();
        let ended = batch::run(self.feed(Purpose::Tally)?, &self.limits, solve, |tally| {
            total.add(&tally);
            self.bar.count(total.boards(), "boards");
            Ok(())
        });
        if ended.is_ok() || total.boards() > 0 {
            let game = self.routine.rules.game;
            let mut summary = Vec::new();
            if self.flags.json {
                write_json(&total.json(game), &mut summary)?;
            } else {
                total.write_text(game, &mut summary)?;
            }
            self.bar.print(&summary)?;
        }
        ended
    }

    fn filter(&self, wanted: Outcome) -> Result<()> {
        let rules = &self.routine.rules;
        if self.routine.moves.is_empty()
            && let Some(census) = &rules.game.census
            && let Some(advice) = (census.filter_note)(&rules.settings)
        {
            note(advice);
        }
        let feed = self.feed(Purpose::Filter)?;
        let format = feed.format();
        if !matches!(format, Format::Graph6 | Format::Contest | Format::Maze) {
            return Err(Error::input(format!(
                "--only passes on graph6, contest or maze boards, but the input is read as {format}"
            )));
        }
        let solve = |entry: &mut Entry, limits: &Limits, out: &mut Bytes| {
            self.routine.verdicts(entry, limits, |verdict, text| {
                if verdict.outcome == wanted {
                    out.write_all(text)?;
                    if !text.ends_with(b"\n") {
                        writeln!(out)?;
                    }
                }
                Ok(())
            })
        };
        batch::run(feed, &self.limits, solve, |part| self.bar.print(&part))
    }
}

pub fn write_json(object: &impl serde::Serialize, out: &mut impl Write) -> Result<()> {
    serde_json::to_writer(&mut *out, object).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
