//! A report as one JSON object. Lists that can have millions of entries are made while they are written.

use std::borrow::Cow;
use std::cell::Cell;

use serde::{Serialize, Serializer};

use super::{Played, Report, Session, TableRow};
use crate::answer::Move;
use crate::board::Board;
use crate::read::Format;
use crate::value::{JsonWeight, Value};

/// A report as the command prints it. It can be serialized once.
#[derive(Serialize)]
pub struct Json<'a> {
    game: &'static str,
    board: Reading,
    #[serde(flatten)]
    value: ValueFields,
    #[serde(flatten)]
    history: Option<History<'a>>,
    #[serde(flatten)]
    facts: Object<'a, &'static str, Option<u64>>,
    line: List<'a, NamedMove<'a>>,
    line_complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<List<'a, ValuedMove<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Object<'a, Cow<'a, str>, VertexValue<'a>>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    verified: bool,
}

impl<'a> From<Report<'a>> for Json<'a> {
    fn from(report: Report<'a>) -> Self {
        let session = report.session;
        let board = session.board();
        let facts = session
            .facts()
            .into_iter()
            .map(|fact| (fact.name, fact.number));
        let valued = move |(choice, value)| ValuedMove::new(session, &choice, value);
        Self {
            game: session.game().name,
            board: Reading::new(board, session.format()),
            value: ValueFields::new(session, session.value()),
            history: History::of(session),
            facts: Object::new(facts),
            verified: session.is_verified(),
            line_complete: report.line.is_complete,
            line: List::new(
                report
                    .line
                    .moves
                    .into_iter()
                    .map(move |choice| NamedMove::new(board, &choice)),
            ),
            moves: report.moves.map(|moves| List::new(moves.map(valued))),
            values: if report.has_table {
                values(session)
            } else {
                None
            },
        }
    }
}

/// How the board was read.
#[derive(Serialize)]
pub struct Reading {
    format: Option<&'static str>,
    #[serde(flatten)]
    size: Size,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Size {
    Graph {
        vertices: u32,
        edges: u64,
        directed: bool,
        #[serde(flatten)]
        maze: Option<Shape>,
    },
    Grid(Shape),
}

#[derive(Serialize)]
struct Shape {
    rows: usize,
    columns: usize,
}

impl Reading {
    fn new(board: Board, format: Option<Format>) -> Self {
        let size = match board {
            Board::Graph(graph) => Size::Graph {
                vertices: graph.vertex_count(),
                edges: graph.edge_count(),
                directed: graph.is_directed(),
                maze: graph.maze().map(|maze| Shape {
                    rows: maze.rows(),
                    columns: maze.columns(),
                }),
            },
            Board::Grid(grid) => Size::Grid(Shape {
                rows: grid.rows(),
                columns: grid.columns(),
            }),
        };
        let format = format.map(Format::name);
        Self { format, size }
    }
}

#[derive(Serialize)]
struct ValueFields {
    outcome: &'static str,
    plies: Option<u64>,
    /// A game without weights leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<JsonWeight>>,
}

impl ValueFields {
    fn new(session: &Session, value: Value) -> Self {
        Self {
            outcome: value.outcome().word(),
            plies: value.plies(),
            cost: session.has_costs().then(|| value.cost().map(JsonWeight)),
        }
    }
}

/// A move as JSON and Python have it.
#[derive(Serialize)]
#[serde(untagged)]
pub enum NamedMove<'a> {
    /// A vertex by its name.
    Vertex(Cow<'a, str>),
    /// Vertices by their names.
    Vertices(Vec<Cow<'a, str>>),
    /// A row and a column, from 1.
    Cell(usize, usize),
}

impl<'a> NamedMove<'a> {
    /// Names a move on this board.
    pub fn new(board: Board<'a>, choice: &Move) -> Self {
        match (choice, board) {
            (Move::Listed { label, .. }, _) => Self::Vertex(label.clone().into()),
            (Move::Cell { row, column }, _) => Self::Cell(row + 1, column + 1),
            (&(Move::Vertex(to) | Move::Edge { to, .. }), Board::Graph(graph)) => {
                Self::Vertex(graph.name(to))
            }
            (Move::Vertices(vertices), Board::Graph(graph)) => {
                Self::Vertices(vertices.iter().map(|&vertex| graph.name(vertex)).collect())
            }
            (_, Board::Grid(_)) => unreachable!("a grid has no vertices"),
        }
    }
}

#[derive(Serialize)]
struct ValuedMove<'a> {
    #[serde(rename = "move")]
    choice: NamedMove<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<JsonWeight>,
    #[serde(flatten)]
    value: ValueFields,
}

impl<'a> ValuedMove<'a> {
    fn new(session: &'a Session, choice: &Move, value: Value) -> Self {
        Self {
            choice: NamedMove::new(session.board(), choice),
            weight: choice.weight().map(JsonWeight),
            value: ValueFields::new(session, value),
        }
    }
}

#[derive(Serialize)]
struct PlayedMove<'a> {
    #[serde(flatten)]
    valued: ValuedMove<'a>,
    mistake: bool,
}

#[derive(Serialize)]
struct History<'a> {
    played: List<'a, PlayedMove<'a>>,
    /// 1 or 2.
    to_move: usize,
}

impl<'a> History<'a> {
    /// There is none before the first move.
    fn of(session: &'a Session) -> Option<Self> {
        if session.history().is_empty() {
            return None;
        }
        let entry = |played: &Played| PlayedMove {
            valued: ValuedMove::new(session, &played.choice, played.value),
            mistake: played.mistake,
        };
        Some(Self {
            played: List::new(session.history().iter().map(entry)),
            to_move: session.turn() + 1,
        })
    }
}

#[derive(Serialize)]
struct VertexValue<'a> {
    #[serde(flatten)]
    value: ValueFields,
    #[serde(flatten)]
    number: Object<'a, &'static str, Option<u64>>,
}

fn values(session: &Session) -> Option<Object<'_, Cow<'_, str>, VertexValue<'_>>> {
    let column = session.game().table_column?;
    let graph = session.board().graph().ok()?;
    let entry = move |row: TableRow| {
        let value = VertexValue {
            value: ValueFields::new(session, row.value),
            number: Object::new(std::iter::once((column, row.number))),
        };
        (graph.name(row.vertex), value)
    };
    Some(Object::new(session.table().map(entry)))
}

/// A JSON array of what an iterator yields.
struct List<'a, T>(Cell<Option<Box<dyn Iterator<Item = T> + 'a>>>);

impl<'a, T> List<'a, T> {
    fn new(items: impl Iterator<Item = T> + 'a) -> Self {
        Self(Cell::new(Some(Box::new(items))))
    }

    fn take(&self) -> impl Iterator<Item = T> {
        self.0.take().expect("a report is serialized once")
    }
}

impl<T: Serialize> Serialize for List<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.take())
    }
}

/// A JSON object of the keys and values that an iterator yields.
struct Object<'a, K, V>(List<'a, (K, V)>);

impl<'a, K, V> Object<'a, K, V> {
    fn new(entries: impl Iterator<Item = (K, V)> + 'a) -> Self {
        Self(List::new(entries))
    }
}

impl<K: Serialize, V: Serialize> Serialize for Object<'_, K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.take())
    }
}
