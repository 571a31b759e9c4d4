//! `outplay solve`

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::bar::Bar;
use super::boards::Boards;
use crate::answer::{Report, Request, Rules, Tally};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::read::Format;
use crate::read::feed::{Entry, Feed};
use crate::solver::Solver;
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
    moves: Vec<String>,
    /// token: give the value and nimber of every vertex, as CSV unless --json
    #[arg(long)]
    all: bool,
    /// Recheck each answer with plain code; a disagreement is status 1
    #[arg(long)]
    verify: bool,
    /// Print one summary in place of the answers
    #[arg(long, conflicts_with_all = ["each_move", "all", "line"])]
    tally: bool,
    /// Print the graph6 or contest boards with this outcome, as they were read
    #[arg(long, value_name = "OUTCOME", value_parser = outcomes())]
    #[arg(conflicts_with_all = ["json", "tally", "each_move", "all", "line"])]
    only: Option<Outcome>,
    #[command(flatten)]
    boards: Boards,
}

fn outcomes() -> impl TypedValueParser<Value = Outcome> {
    let find = |word: String| {
        Outcome::ALL
            .into_iter()
            .find(|outcome| outcome.word() == word)
            .ok_or("no such outcome")
    };
    PossibleValuesParser::new(Outcome::ALL.map(Outcome::word)).try_map(find)
}

impl Solve {
    pub fn run(self, mut limits: Limits) -> Result<()> {
        let rules = self.boards.rules()?;
        let request = Request {
            line: self.line,
            moves: self.moves,
            each_move: self.each_move,
            all: self.all,
            verify: self.verify,
        };
        if self.all && !matches!(rules, Rules::Token { .. }) {
            return Err(Error::input(format!(
                "--all does not apply to {}",
                rules.name()
            )));
        }
        if matches!(rules, Rules::Cops { cops: None })
            && self.only.is_some()
            && request.moves.is_empty()
        {
            super::tell(
                "note: enough cops always win; --cops K --only draw keeps the graphs that need more than K",
            );
        }
        let bar = Bar::watching(&mut limits);
        let feed = self.boards.feed(
            limits,
            self.only.is_some(),
            self.only.is_some() || self.tally,
        )?;
        let job = Job {
            rules,
            request,
            json: self.json,
            bar,
        };
        match self.only {
            Some(outcome) => job.filter(feed, outcome),
            None if self.tally => job.tally(feed),
            None => job.answer(feed),
        }
    }
}

struct Job {
    rules: Rules<String>,
    request: Request,
    json: bool,
    bar: Bar,
}

impl Job {
    fn answer(&self, mut feed: Feed) -> Result<()> {
        let format = Some(feed.format());
        let solve = |entry: &Entry, limits: &Limits, out: &mut Vec<u8>| {
            let solver = Solver::within(limits.clone());
            entry.each(self.rules.is_directed(), limits, &mut |board, _| {
                let report = Report {
                    format,
                    ..self
                        .request
                        .report(&self.rules.resolve(board)?, board, &solver)?
                };
                if self.json {
                    write_json(&report, out)
                } else {
                    Ok(write!(out, "\n{report}")?)
                }
            })
        };
        // Text answers are parted by empty lines, so each starts with one, except the first.
        let mut first = !self.json;
        feed.stream(solve, |out| {
            self.bar
                .print(&out[usize::from(!out.is_empty() && std::mem::take(&mut first))..])
        })
    }

    /// At an error, the boards before it are still summarised.
    fn tally(&self, mut feed: Feed) -> Result<()> {
        let (mut total, mut out) = (Tally::default(), Vec::new());
        let solve = |entry: &Entry, limits: &Limits, tally: &mut Tally| {
            self.request
                .verdicts(&self.rules, entry, limits, |verdict, _| {
                    tally.count(verdict)
                })
        };
        let ended = feed.stream(solve, |tally| {
            total.add(&tally);
            self.bar.count(total.boards(), "boards");
            Ok(())
        });
        if ended.is_ok() || total.boards() > 0 {
            if self.json {
                write_json(&total, &mut out)?
            } else {
                write!(out, "{total}")?
            }
        }
        self.bar.print(&out).and(ended)
    }

    fn filter(&self, mut feed: Feed, wanted: Outcome) -> Result<()> {
        if !matches!(feed.format(), Format::Graph6 | Format::Contest) {
            let format = feed.format();
            return Err(Error::input(format!(
                "--only passes on graph6 or contest boards, but the input is read as {format}"
            )));
        }
        let solve = |entry: &Entry, limits: &Limits, out: &mut Vec<u8>| {
            self.request
                .verdicts(&self.rules, entry, limits, |verdict, text| {
                    if verdict.outcome == wanted {
                        out.extend_from_slice(text);
                        out.extend((!text.ends_with(b"\n")).then_some(b'\n'));
                    }
                })
        };
        feed.stream(solve, |out| self.bar.print(&out))
    }
}

fn write_json(object: &impl serde::Serialize, out: &mut Vec<u8>) -> Result<()> {
    serde_json::to_writer(&mut *out, object).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
