//! The flags that name a game and its boards, which several verbs share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::bar::Bar;
use super::game::{GameFlags, does_not_apply};
use super::marks::notes_on_marks;
use super::messages::{as_flag, note};
use crate::answer::Setting;
use crate::answer::notation::csv_fields;
use crate::error::{Hint, Result};
use crate::limits::Limits;
use crate::read::feed::{Feed, Pending};
use crate::read::{Choice, Format, Opened, Reader, Request};
use crate::session::{Rules, Session};
use crate::solver::Solver;

#[derive(clap::Args)]
pub struct Boards {
    #[command(flatten)]
    game: GameFlags,
    /// The boards [default: standard input]
    file: Option<PathBuf>,

    /// Read this format [default: the content decides]
    #[arg(long, value_name = "NAME", help_heading = "Boards", value_parser = formats())]
    format: Option<Format>,
    /// An edge list or a matrix has a row of column names [default: its words decide]
    #[arg(long, help_heading = "Boards")]
    header: bool,
    /// Its first row is an edge, or cells
    #[arg(long, help_heading = "Boards", conflicts_with = "header")]
    no_header: bool,
    /// Take each edge's ends, and its weight, from these columns: names, or numbers from 1
    #[arg(long, value_name = "FROM,TO[,WEIGHT]", help_heading = "Boards", value_parser = columns)]
    columns: Option<Choice>,
    /// Read a maze whose walls are these characters [default: #, or else %, or else X]
    #[arg(
        long,
        value_name = "CHARS",
        help_heading = "Boards",
        allow_hyphen_values = true
    )]
    wall: Option<String>,
    /// Edges go one way, whatever the file says
    #[arg(long, help_heading = "Boards")]
    directed: bool,
    /// Edges go both ways, whatever the file says
    #[arg(long, help_heading = "Boards", conflicts_with = "directed")]
    undirected: bool,
}

/// The flags of the verbs that take one board.
#[derive(clap::Args)]
pub struct OneBoard {
    #[command(flatten)]
    pub boards: Boards,
    /// Take the Nth board of the file [default: the first]
    #[arg(long, value_name = "N", help_heading = "Boards")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    board: Option<u64>,
}

/// What the boards of an input are read for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Answers,
    /// The input may be empty, as the output of a filter is.
    Tally,
    /// The same, and each board keeps the text that it was read from.
    Filter,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let find = |name: String| Format::named(&name).ok_or("no such format");
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(find)
}

/// A CSV row of columns.
fn columns(row: &str) -> Result<Choice> {
    Choice::new(&csv_fields(row))
}

/// The file, unless there is none or `-`, which stand for standard input.
fn named_file(file: Option<&Path>) -> Option<&Path> {
    file.filter(|&file| file != Path::new("-"))
}

pub fn open(reader: &Reader, file: Option<&Path>) -> Result<Opened> {
    match named_file(file) {
        Some(file) => reader.open(file),
        None => reader.open_stdin(),
    }
}

/// What a pair of opposite flags says, if either is given.
fn either(yes: bool, no: bool) -> Option<bool> {
    (yes || no).then_some(yes)
}

impl Boards {
    /// The game with its options. A flag that means nothing in this game is an error, not ignored.
    pub fn rules(&self) -> Result<Rules> {
        let rules = self.game.rules()?;
        if let Some(directed) = either(self.directed, self.undirected)
            && !rules.game.played_on.allows(directed)
        {
            let flag = as_flag(Hint::Directed(directed));
            return Err(does_not_apply(&flag, rules.game));
        }
        Ok(rules)
    }

    pub fn is_stdin(&self) -> bool {
        named_file(self.file.as_deref()).is_none()
    }

    /// Opens the input, and tells what the user should know of how it is read.
    pub fn feed(&self, rules: &Rules, purpose: Purpose, limits: &Limits) -> Result<Feed> {
        let reader = Reader {
            format: self.format,
            directed: either(self.directed, self.undirected),
            header: either(self.header, self.no_header),
            request: Request {
                columns: self.columns.clone(),
                wall: self.wall.clone(),
                keeps_weights: rules.needs_weights(),
                weight: None,
                weights_switch: rules.weights_switch(),
                notes_on_marks: notes_on_marks(rules),
            },
            keep_text: purpose == Purpose::Filter,
            limits: limits.clone(),
        };
        let kind = rules.game.played_on.kind();
        let mut opened = open(&reader, self.file.as_deref())?;
        if purpose != Purpose::Answers && opened.is_empty() {
            return Ok(Feed::empty(opened));
        }
        let mut feed = Feed::start(kind, &reader, opened)?;
        for message in feed.take_notes() {
            note(message);
        }
        Ok(feed)
    }

    /// The third number of a header is often the start, but as often a count of something else. So it is only offered.
    pub fn offer_start(&self, feed: &Feed) {
        let start = Setting::START.name;
        if let Some(vertex) = feed.header_vertex()
            && self.game.leaves_out(start)
        {
            let flag = as_flag(Hint::Setting(start));
            note(format!(
                "the header's third number is not taken for the start; if it is that, use {flag} {vertex}"
            ));
        }
    }
}

impl OneBoard {
    pub fn solve(&self, mut limits: Limits) -> Result<Session> {
        let rules = self.boards.rules()?;
        let _bar = Bar::watching(&mut limits);
        let feed = self.boards.feed(&rules, Purpose::Answers, &limits)?;
        let format = feed.format();
        let directed = rules.game.played_on.is_directed_by_default();
        let board = self.choose(feed)?.build(directed, &limits)?;
        Session::solve(&rules, board, Some(format), &Solver::within(limits))
    }

    fn choose(&self, mut feed: Feed) -> Result<Pending> {
        let skipped = self.board.map_or(0, |number| number - 1);
        let board = feed.board_after(skipped)?;
        for message in feed.take_notes() {
            note(message);
        }
        self.boards.offer_start(&feed);
        // More of a pipe might have to be waited for.
        if self.board.is_none() && !self.boards.is_stdin() && feed.goes_on() {
            note("this is the first board of the file; --board N takes another");
        }
        Ok(board)
    }
}
