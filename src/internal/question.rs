//! The built-in games for the bindings. Vertices and moves go in as the command line takes them, and answers come out
//! as it gives them.

use std::path::Path;

use crate::answer::{Report, Request, Rules, Story};
use crate::board::Board;
use crate::draw::{self, Subject};
use crate::error::Result;
use crate::read::no_board;
use crate::{Error, Format, Graph, Grid, Reader, Solver};

/// A board that is owned, and the format that it was read from.
pub enum Loaded {
    Graph(Graph, Option<Format>),
    Grid(Grid, Option<Format>),
}

/// A game, its options, and what is asked. An option that a game lacks is ignored.
#[derive(Clone, Default)]
pub struct Question {
    pub game: String,
    pub starts: Vec<String>,
    pub goal: Option<String>,
    /// Of players who share a token, or of cops.
    pub number: Option<u32>,
    pub misere: bool,
    pub moves: Vec<String>,
    pub line: u64,
    pub verify: bool,
    pub each_move: bool,
    pub all: bool,
}

impl Loaded {
    /// Edges between places in `names`, which are in board order, and all integers if `numeric`.
    pub fn named(
        names: &[String],
        numeric: bool,
        pairs: Vec<[u32; 2]>,
        directed: bool,
        solver: &Solver,
    ) -> Result<Self> {
        let graph = Graph::of_named(names, numeric, pairs, directed, &solver.begin())?;
        Ok(Self::Graph(graph, None))
    }

    /// Edges between numbers: below a count of `vertices` or, without one, whichever appear.
    pub fn numbered(
        vertices: Option<usize>,
        pairs: Vec<[u32; 2]>,
        directed: bool,
        solver: &Solver,
    ) -> Result<Self> {
        let graph = Graph::of_numbered(vertices, pairs, directed, &solver.begin())?;
        Ok(Self::Graph(graph, None))
    }

    /// A file's first board, and what the user should know of how it was read.
    pub fn read(
        path: &Path,
        game: &str,
        format: Option<&str>,
        mut reader: Reader,
        solver: &Solver,
    ) -> Result<(Self, Vec<String>)> {
        let unknown = || {
            Error::input(format!(
                "the format must be one of {}",
                Format::ALL.map(Format::name).join(", ")
            ))
        };
        reader.format = format
            .map(|name| Format::named(name).ok_or_else(unknown))
            .transpose()?;
        reader.limits = solver.begin();
        let more = |has_more: bool| {
            has_more.then(|| {
                "the file goes on after its first board, which is the one solved".to_string()
            })
        };
        if game == "siege" {
            let mut grids = reader.grids(path)?;
            let grid = Self::Grid(grids.next().ok_or_else(no_board)??, Some(grids.format()));
            return Ok((grid, Vec::from_iter(more(grids.next().is_some()))));
        }
        let mut graphs = reader.graphs(path)?;
        let list = graphs.next_list()?.ok_or_else(no_board)?;
        let graph = list.build(game == "token", &solver.begin())?;
        let graph = Self::Graph(graph, Some(graphs.format()));
        let more = more(!matches!(graphs.next_list(), Ok(None)));
        Ok((
            graph,
            graphs
                .notes()
                .map(|note| note.to_string())
                .chain(more)
                .collect(),
        ))
    }

    fn parts(&self) -> (Board<'_>, Option<Format>) {
        match self {
            Self::Graph(graph, format) => (Board::Graph(graph), *format),
            Self::Grid(grid, format) => (Board::Grid(grid), *format),
        }
    }
}

impl Question {
    /// The answer as JSON, and in a sentence.
    pub fn report(&self, loaded: &Loaded, solver: &Solver) -> Result<(String, String)> {
        let (
            (board, format),
            &Self {
                line,
                verify,
                each_move,
                all,
                ..
            },
        ) = (loaded.parts(), self);
        let request = Request {
            line,
            moves: self.moves.clone(),
            each_move,
            all,
            verify,
        };
        let report = Report {
            format,
            ..request.report(&self.rules().resolve(board)?, board, solver)?
        };
        Ok((
            serde_json::to_string(&report).map_err(std::io::Error::from)?,
            report.sentence,
        ))
    }

    /// An HTML page, or else an SVG picture.
    pub fn draw(&self, loaded: &Loaded, page: bool, solver: &Solver) -> Result<String> {
        let (board, rules) = (loaded.parts().0, self.rules());
        let answer = &*rules.resolve(board)?.solve(board, solver, true)?;
        let subject = Subject {
            game: rules.name(),
            board,
            answer,
            story: &Story::new(answer, board, &self.moves, 100)?,
        };
        if page {
            draw::page(subject)
        } else {
            draw::picture(subject)
        }
    }

    fn rules(&self) -> Rules<String> {
        let start = self.starts.first().cloned();
        match &self.game[..] {
            "fire" => Rules::Fire { start },
            "race" => Rules::Race {
                start,
                goal: self.goal.clone(),
                players: self.number.unwrap_or(1),
            },
            "token" => Rules::Token {
                starts: self.starts.clone(),
                misere: self.misere,
            },
            "cops" => Rules::Cops { cops: self.number },
            _ => Rules::Siege,
        }
    }
}
