//! The flags that name a game and its boards, which several verbs share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::bar::Bar;
use crate::answer::{Answer, Rules};
use crate::board::Board;
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::read::feed::Feed;
use crate::read::{Format, Graphs, Opened, Reader};
use crate::solver::Solver;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Game {
    /// Fire spreads from the start; whoever must move the robot into it loses (SGU 520)
    Fire,
    /// The fewest steps from the start to the goal ("Baby game of lala")
    Race,
    /// Hit stones from outside a grid; whoever hits a treasure wins (HDU 4101)
    Siege,
    /// Move a token along directed edges; whoever cannot move loses
    Token,
    /// Cops chase a robber along edges; how many does it take, and how long?
    Cops,
}

#[derive(clap::Args)]
pub struct Boards {
    game: Game,
    /// The boards [default: standard input]
    file: Option<PathBuf>,

    /// fire, race, token: the start vertex; repeat it for several tokens [default: the lowest-numbered, or the
    /// first named]
    #[arg(
        long,
        value_name = "V",
        help_heading = "Games",
        allow_negative_numbers = true
    )]
    start: Vec<String>,
    /// race: the goal vertex [default: the highest-numbered]
    #[arg(
        long,
        value_name = "V",
        help_heading = "Games",
        allow_negative_numbers = true
    )]
    goal: Option<String>,
    /// race: K players take turns to push one token
    #[arg(long, value_name = "K", help_heading = "Games", value_parser = clap::value_parser!(u32).range(1..))]
    shared_token: Option<u32>,
    /// token: whoever cannot move wins
    #[arg(long, help_heading = "Games")]
    misere: bool,
    /// cops: play with K cops [default: the fewest that win]
    #[arg(long, value_name = "K", help_heading = "Games", value_parser = clap::value_parser!(u32).range(1..))]
    cops: Option<u32>,

    /// Read this format [default: the content decides]
    #[arg(long, value_name = "NAME", help_heading = "Boards", value_parser = formats())]
    format: Option<Format>,
    /// An edge list or a matrix has a row of column names [default: its words decide]
    #[arg(long, help_heading = "Boards")]
    header: bool,
    /// Its first row is an edge, or cells
    #[arg(long, help_heading = "Boards", conflicts_with = "header")]
    no_header: bool,
    /// Edges go one way, whatever the file says
    #[arg(long, help_heading = "Boards")]
    directed: bool,
    /// Edges go both ways, whatever the file says
    #[arg(long, help_heading = "Boards", conflicts_with = "directed")]
    undirected: bool,
}

/// The flag of the verbs that take one board.
#[derive(clap::Args)]
pub struct Which {
    /// Take the Nth board of the file [default: the first]
    #[arg(long, value_name = "N", help_heading = "Boards", value_parser = clap::value_parser!(u64).range(1..))]
    board: Option<u64>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let find = |name: String| Format::named(&name).ok_or("no such format");
    PossibleValuesParser::new(Format::ALL.map(Format::name)).try_map(find)
}

/// A file, or standard input for none or `-`.
pub fn open(reader: &Reader, file: Option<&Path>) -> Result<Opened> {
    file.filter(|&file| file != Path::new("-"))
        .map_or_else(|| reader.open_stdin(), |file| reader.open(file))
}

impl Boards {
    /// The game with its options. A flag that means nothing in this game is an error, not ignored.
    pub fn rules(&self) -> Result<Rules<String>> {
        use Game::{Cops, Fire, Race, Siege, Token};
        let (start, goal) = (self.start.first().cloned(), self.goal.clone());
        let rules = match self.game {
            Fire => Rules::Fire { start },
            Race => Rules::Race {
                start,
                goal,
                players: self.shared_token.unwrap_or(1),
            },
            Siege => Rules::Siege,
            Token => Rules::Token {
                starts: self.start.clone(),
                misere: self.misere,
            },
            Cops => Rules::Cops { cops: self.cops },
        };
        let flags: [(_, _, &[Game]); _] = [
            ("--start", !self.start.is_empty(), &[Fire, Race, Token]),
            ("a second --start", self.start.len() > 1, &[Token]),
            ("--misere", self.misere, &[Token]),
            ("--goal", self.goal.is_some(), &[Race]),
            ("--shared-token", self.shared_token.is_some(), &[Race]),
            ("--cops", self.cops.is_some(), &[Cops]),
            ("--directed", self.directed, &[Fire, Race, Token]),
            ("--undirected", self.undirected, &[Fire, Race, Token, Cops]),
        ];
        match flags
            .iter()
            .find(|(_, given, games)| *given && !games.contains(&self.game))
        {
            Some((flag, ..)) => Err(Error::input(format!(
                "{flag} does not apply to {}",
                rules.name()
            ))),
            None => Ok(rules),
        }
    }

    pub fn is_stdin(&self) -> bool {
        self.file
            .as_deref()
            .is_none_or(|file| file == Path::new("-"))
    }

    /// Solves one board for every position, and hands it to `visit` with the game's name.
    pub fn solve_one(
        &self,
        which: &Which,
        mut limits: Limits,
        visit: impl Fn(&'static str, Board, &dyn Answer) -> Result<()>,
    ) -> Result<()> {
        let (rules, bar) = (self.rules()?, Bar::watching(&mut limits));
        let (mut feed, mut entry) = (self.feed(limits.clone(), false, false)?, None);
        for read in 0..which.board.unwrap_or(1) {
            entry = Some(
                feed.one()?
                    .ok_or_else(|| {
                        Error::input(format!("the input has only {}", count(read, "board")))
                    })?
                    .0,
            );
        }
        if which.board.is_none() && !self.is_stdin() && !matches!(feed.one(), Ok(None)) {
            super::tell("note: this is the first board of the file; --board N takes another");
        }
        entry.expect("boards are counted from 1").each(
            rules.is_directed(),
            &limits,
            &mut |board, _| {
                let answer =
                    rules
                        .resolve(board)?
                        .solve(board, &Solver::within(limits.clone()), true)?;
                bar.clear();
                visit(rules.name(), board, &*answer)
            },
        )
    }

    /// Opens the input. With `keep_text`, its boards keep the text that they were read from. An empty input is an
    /// error unless it `may_be_empty`, as the output of a filter is.
    pub fn feed(&self, limits: Limits, keep_text: bool, may_be_empty: bool) -> Result<Feed> {
        let directed = (self.directed || self.undirected).then_some(self.directed);
        let header = (self.header || self.no_header).then_some(self.header);
        let reader = Reader {
            format: self.format,
            directed,
            header,
            keep_text,
            limits,
        };
        let mut opened = open(&reader, self.file.as_deref())?;
        if may_be_empty && opened.is_empty() {
            return Ok(Feed::Graphs(Graphs::for_judge(opened).into()));
        }
        if self.game == Game::Siege {
            return Ok(Feed::Grids(reader.grids_in(opened)?.into()));
        }
        let graphs = reader.graphs_in(opened)?;
        graphs
            .notes()
            .for_each(|note| super::tell(format!("note: {}", note.worded(super::as_flag))));
        Ok(Feed::Graphs(graphs.into()))
    }
}
