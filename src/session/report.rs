//! All that is asked about a position, as data.
//!
//! Whatever can fail is done when a report is made, so that none is written in part. The best line is held, and counts
//! against the budget. The legal moves and the table of values are made while they are written.

use super::Session;
use crate::answer::{Move, ValuedMoves};
use crate::board::Board;
use crate::error::Result;
use crate::solver::Monitor;
use crate::value::Value;

/// A move of a line, in a list that doubles, with what its position may keep for it.
const BYTES_PER_PLY: u64 = 64;
/// A vertex in a move of several, with its share of the allocator's overhead.
const BYTES_PER_VERTEX: u64 = 16;
/// The moves of a line between two looks at whether the run is cancelled.
const PLIES_PER_CHECK: usize = 1024;

/// What to find out, beyond the value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    /// The most moves of the best line to give.
    pub line: u64,
    /// Whether to give the value of each legal move.
    pub each_move: bool,
    /// Whether to give the value of each vertex.
    pub table: bool,
}

/// The start of a best line.
pub struct Line {
    /// Its moves.
    pub moves: Vec<Move>,
    /// Whether they are all of it.
    pub is_complete: bool,
}

/// The value of a game that starts on a vertex.
pub struct TableRow {
    /// The vertex.
    pub vertex: u32,
    /// The value for the first player.
    pub value: Value,
    /// The number in the game's `table_column`.
    pub number: Option<u64>,
}

/// The reply to a [`Request`].
pub struct Report<'a> {
    pub(crate) session: &'a Session,
    /// The best line.
    pub line: Line,
    pub(crate) moves: Option<ValuedMoves<'a>>,
    pub(crate) has_table: bool,
}

impl Session {
    /// What `request` asks about the present position.
    pub fn report(&self, request: Request) -> Result<Report<'_>> {
        let moves = if request.each_move {
            Some(self.moves()?)
        } else {
            None
        };
        Ok(Report {
            session: self,
            line: self.line(request.line)?,
            moves,
            has_table: request.table,
        })
    }

    /// A row for each vertex. There is none in a game without a `table_column`.
    pub fn table(&self) -> impl Iterator<Item = TableRow> {
        let vertices = match self.board() {
            Board::Graph(graph) => graph.vertex_count(),
            Board::Grid(_) => 0,
        };
        (0..vertices).map_while(|vertex| {
            let (value, number) = self.answer().table_row(vertex)?;
            Some(TableRow {
                vertex,
                value,
                number,
            })
        })
    }

    fn line(&self, max_moves: u64) -> Result<Line> {
        let afford = self.budget();
        let job = "so long a line";
        let known_length = self.value().plies().unwrap_or(0).min(max_moves);
        afford(known_length.saturating_mul(BYTES_PER_PLY), job)?;

        let limits = self.begin();
        let mut monitor = Monitor::new(&limits);
        let mut position = self.position().fork();
        let mut moves = Vec::new();
        let mut bytes = 0;
        while let Some(choice) = position.best()? {
            if moves.len() as u64 == max_moves {
                return Ok(Line {
                    moves,
                    is_complete: false,
                });
            }
            bytes += BYTES_PER_PLY;
            if let Move::Vertices(vertices) = &choice {
                bytes += BYTES_PER_VERTEX * vertices.len() as u64;
            }
            afford(bytes, job)?;
            position.play(&choice)?;
            moves.push(choice);
            if moves.len().is_multiple_of(PLIES_PER_CHECK) {
                monitor.check_growing("following the best line", moves.len(), moves.len(), 0)?;
            }
        }
        Ok(Line {
            moves,
            is_complete: true,
        })
    }
}
