//! How much a line looks drawn, and how much like an edge.

use crate::board::FLOOR;
use crate::read::formats::maze::lines::is_wordy;
use crate::read::formats::maze::separator::DELIMITERS;
use crate::read::formats::maze::walls::{self, USUAL_MARKS};
use crate::read::input::decode;
use crate::read::input::text::is_comment;

/// An edge's two ends.
pub const ENDS: usize = 2;
/// The wall that may as well be a name.
pub const CROSS: char = 'X';

/// How many characters of each kind some cells hold.
#[derive(Default)]
pub struct CellCounts {
    /// Crosses are not among them.
    pub walls_and_floor: usize,
    crosses: usize,
    pub spaces: usize,
    /// Letters and digits that are not usual in a maze.
    pub unusual_letters: usize,
    /// Usual marks.
    pub marks: usize,
    symbols: usize,
}

impl CellCounts {
    pub fn of(line: &[u8]) -> Self {
        let mut counts = Self::default();
        counts.add(&decode::name(line));
        counts
    }

    pub fn add(&mut self, cells: &str) {
        for cell in cells.chars() {
            match cell {
                CROSS => self.crosses += 1,
                ' ' => self.spaces += 1,
                _ if is_wall_or_floor(cell) => self.walls_and_floor += 1,
                _ if USUAL_MARKS.contains(cell) => self.marks += 1,
                _ if cell.is_alphanumeric() => self.unusual_letters += 1,
                _ => self.symbols += 1,
            }
        }
    }

    pub fn drawn(&self) -> usize {
        self.walls_and_floor + self.crosses
    }

    /// Whether it is only walls, floor and usual marks.
    pub fn is_usual(&self) -> bool {
        self.unusual_letters + self.symbols == 0
    }

    fn written(&self) -> usize {
        self.unusual_letters + self.marks + self.symbols
    }

    /// Whether at least half of what is not space is drawn. One cross is more likely a name.
    pub fn is_half_drawn(&self) -> bool {
        let is_a_name = self.walls_and_floor == 0 && self.crosses == 1;
        !is_a_name && self.drawn() >= self.written()
    }

    fn is_mostly_drawn(&self) -> bool {
        self.drawn() > self.written()
    }
}

fn is_wall_or_floor(cell: char) -> bool {
    let is_a_wall = walls::DEFAULTS.contains(&cell) || walls::is_solid(cell);
    cell == FLOOR || is_a_wall && cell != CROSS
}

/// The fields that an edge list would find in a line, without empty ones.
pub fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let fields = line.split(|byte| *byte == b' ' || DELIMITERS.contains(byte));
    fields.filter(|field| !field.is_empty())
}

/// Whether a line is no comment, and starts with two names.
pub fn is_an_edge(line: &[u8]) -> bool {
    let is_a_name = |field: &&[u8]| !decode::name(field).chars().all(is_wall_or_floor);
    let names = fields(line).take(ENDS).filter(is_a_name);
    !is_comment(line) && names.count() == ENDS && !CellCounts::of(line).is_mostly_drawn()
}

/// Whether a line is words outside a comment, as most formats begin.
pub fn is_a_statement(line: &[u8]) -> bool {
    is_wordy(line) && !is_a_remark(line)
}

/// Whether a line is a comment in any format of graphs.
pub fn is_a_remark(line: &[u8]) -> bool {
    let opens = |opener: &&str| line.trim_ascii_start().starts_with(opener.as_bytes());
    is_comment(line) || line == b"c" || ["c ", "/*", "*/", "* ", "<!--"].iter().any(opens)
}
