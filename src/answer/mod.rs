//! Every game behind one interface, so that each verb is written once.

mod cops;
mod fire;
mod json;
mod notation;
mod race;
mod report;
mod scene;
mod siege;
mod story;
mod tally;
mod text;
mod token;

pub use notation::{Move, name, some};
pub use report::{Report, Request};
pub use scene::{Mark, Piece, Scene, Tone};
pub use story::{Played, Story, choose, make};
pub use tally::Tally;

use notation::{csv_field, find_vertex};

use crate::board::{Board, Graph};
use crate::error::{Error, Result};
use crate::kernels::Until;
use crate::solver::Solver;
use crate::value::{Outcome, Value, best};

/// A game and its options. Vertices are `V`: names as the user typed them, until a board resolves them.
#[derive(Clone, Debug)]
pub enum Rules<V> {
    Fire {
        start: Option<V>,
    },
    Race {
        start: Option<V>,
        goal: Option<V>,
        players: u32,
    },
    Siege,
    Token {
        starts: Vec<V>,
        misere: bool,
    },
    Cops {
        cops: Option<u32>,
    },
}

/// What the players are called by their turns.
const ORDINALS: [&str; 2] = ["first", "second"];

/// A JSON field that one game has and others lack.
pub type Fact = (&'static str, Option<u64>);

/// A value, and a nimber.
pub type VertexValue = (Value, Option<u64>);

/// A solved board, at some point of a game.
pub trait Position {
    /// The value for the player to move.
    fn value(&self) -> Value;

    /// The legal moves in board order, each with its value for its maker.
    fn moves(&self) -> Result<Vec<(Move, Value)>>;

    /// Whether there are too many moves to list unasked.
    fn is_broad(&self) -> bool {
        false
    }

    /// The first of the best moves.
    fn best(&mut self) -> Result<Option<Move>> {
        Ok(best(self.moves()?))
    }

    /// The legal move that a user means by `text`. The error says why it is none.
    fn read(&self, text: &str) -> Result<Move>;

    /// Makes a legal move.
    fn play(&mut self, choice: &Move) -> Result<()>;

    /// The players' names as they stand within a sentence. A puzzle has one.
    fn players(&self) -> &'static [&'static str];

    /// The player to move: 0 for the first, 1 for the second.
    fn turn(&self) -> usize;

    /// The player who wins from here, unless it is a draw.
    fn winner(&self) -> usize {
        self.turn() ^ usize::from(self.value().outcome() != Outcome::Win)
    }

    fn facts(&self) -> Vec<Fact>;

    /// Who wins from here, and how soon, in the game's own words.
    fn sentence(&self) -> String;

    fn rules(&self) -> String;

    /// Why the rules lead to this value, for someone who looks at the scene.
    fn reason(&self) -> String;

    /// A legal move, as a sentence.
    fn tell(&self, choice: &Move) -> String;

    /// What stands on the vertices.
    fn pieces(&self) -> Vec<Piece>;

    /// From where to where the pieces go in a legal move.
    fn steps(&self, choice: &Move) -> Vec<(u32, u32)> {
        self.pieces()
            .iter()
            .zip(choice.vertices())
            .map(|(piece, &to)| (piece.0, to))
            .collect()
    }

    fn scene(&self) -> Result<Scene<'_>>;
}

/// A solved board.
pub trait Answer {
    fn start(&self) -> Box<dyn Position + '_>;

    /// Rechecks the answer with plain code.
    fn verify(&self) -> Result<()>;

    /// For each vertex, the value of a game that starts there, in a game where that is known.
    fn values(&self) -> Vec<VertexValue> {
        Vec::new()
    }
}

impl<V> Rules<V> {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Fire { .. } => "fire",
            Self::Race { .. } => "race",
            Self::Siege => "siege",
            Self::Token { .. } => "token",
            Self::Cops { .. } => "cops",
        }
    }

    /// Whether edges go one way where a file does not say.
    pub fn is_directed(&self) -> bool {
        matches!(self, Self::Token { .. })
    }
}

impl Rules<String> {
    /// Finds the named vertices on `board`.
    pub fn resolve(&self, board: Board) -> Result<Rules<u32>> {
        let find = |name: &Option<String>| {
            name.as_deref()
                .map(|name| find_vertex(board.graph()?, name))
                .transpose()
        };
        Ok(match self {
            Self::Fire { start } => Rules::Fire {
                start: find(start)?,
            },
            Self::Race {
                start,
                goal,
                players,
            } => Rules::Race {
                start: find(start)?,
                goal: find(goal)?,
                players: *players,
            },
            Self::Siege => Rules::Siege,
            &Self::Cops { cops } => Rules::Cops { cops },
            Self::Token { starts, misere } => {
                let starts = starts.iter().map(|name| find_vertex(board.graph()?, name));
                Rules::Token {
                    starts: starts.collect::<Result<_>>()?,
                    misere: *misere,
                }
            }
        })
    }
}

impl Rules<u32> {
    /// With `whole`, every position gets its value, and not just the start, its moves and its best line.
    pub fn solve<'a>(
        &self,
        board: Board<'a>,
        solver: &Solver,
        whole: bool,
    ) -> Result<Box<dyn Answer + 'a>> {
        Ok(match (self, board) {
            (&Self::Fire { start }, _) if whole => {
                Box::new(solver.fire_until(board.graph()?, start.unwrap_or(0), Until::End)?)
            }
            (&Self::Fire { start }, _) => {
                Box::new(solver.fire(board.graph()?, start.unwrap_or(0))?)
            }
            (
                &Self::Race {
                    start,
                    goal,
                    players,
                },
                _,
            ) => {
                let graph = board.graph()?;
                let goal = goal.or_else(|| {
                    graph
                        .vertex_count()
                        .checked_sub(1)
                        .filter(|_| graph.names.are_numbers())
                });
                let goal = goal.ok_or_else(|| {
                    Error::input("the vertices are not numbered, so the goal must be given")
                })?;
                Box::new(solver.shared_race(graph, start.unwrap_or(0), goal, players)?)
            }
            (Self::Token { starts, misere }, _) => Box::new(solver.tokens(
                board.graph()?,
                if starts.is_empty() {
                    vec![0]
                } else {
                    starts.clone()
                },
                *misere,
            )?),
            (Self::Cops { cops: None }, _) => Box::new(solver.cops(board.graph()?)?),
            (&Self::Cops { cops: Some(cops) }, _) => {
                Box::new(solver.fixed_cops(board.graph()?, cops)?)
            }
            (Self::Siege, Board::Grid(grid)) => Box::new(solver.siege(grid)?),
            (Self::Siege, Board::Graph(_)) => {
                return Err(Error::input("siege is played on a grid"));
            }
        })
    }
}

impl<'a> Board<'a> {
    fn graph(self) -> Result<&'a Graph> {
        match self {
            Self::Graph(graph) => Ok(graph),
            Self::Grid(_) => Err(Error::input("this game is played on a graph")),
        }
    }
}
