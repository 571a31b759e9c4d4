//! Dots and Boxes: `dots_and_boxes ROWS COLUMNS [--table FILE | --search]`, with the size in boxes.
//!
//! A move draws a line between two neighbouring dots. If that completes boxes, it gains them and keeps the turn. Who owns
//! a box does not matter for the rest of the game, so the state is just the lines.

mod flags;
mod scored;

use clap::Parser;
use flags::Flags;
use outplay::{Game, Move, Moves};

/// A bit for each line that is drawn.
type Lines = u64;
/// A row and a column, in half boxes. A line's middle has one that is odd, and a box's has two.
type Point = (usize, usize);

/// It is never complete, since a board has fewer lines.
const NO_BOX: Lines = Lines::MAX;

struct DotsAndBoxes {
    /// For each line, the sides of the two boxes beside it. Beyond the border that is `NO_BOX`.
    boxes: Vec<[Lines; 2]>,
    mirror: Symmetry,
    flip: Symmetry,
    /// Only a square has one.
    transpose: Option<Symmetry>,
}

impl DotsAndBoxes {
    fn new(rows: usize, columns: usize) -> Self {
        let bottom = 2 * rows;
        let right = 2 * columns;
        let points = (0..=bottom).flat_map(|y| (0..=right).map(move |x| (y, x)));
        let middles: Vec<Point> = points.filter(|(y, x)| (y + x) % 2 == 1).collect();

        let mut boxes = vec![[NO_BOX; 2]; middles.len()];
        for y in (1..bottom).step_by(2) {
            for x in (1..right).step_by(2) {
                let around = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)];
                let [above, below, before, after] = around.map(|point| line_at(&middles, point));
                let sides = 1 << above | 1 << below | 1 << before | 1 << after;
                boxes[above][0] = sides;
                boxes[below][1] = sides;
                boxes[before][0] = sides;
                boxes[after][1] = sides;
            }
        }
        Self {
            boxes,
            mirror: Symmetry::new(&middles, |(y, x)| (y, right - x)),
            flip: Symmetry::new(&middles, |(y, x)| (bottom - y, x)),
            transpose: (rows == columns).then(|| Symmetry::new(&middles, |(y, x)| (x, y))),
        }
    }

    fn least_reflection(&self, lines: Lines) -> Lines {
        let mirrored = self.mirror.apply(lines);
        let flipped = self.flip.apply(lines);
        let turned = self.flip.apply(mirrored);
        lines.min(mirrored).min(flipped).min(turned)
    }
}

impl Game for DotsAndBoxes {
    type State = Lines;

    fn moves(&self, &lines: &Lines, moves: &mut Moves<Lines>) {
        for (line, beside) in self.boxes.iter().enumerate() {
            let next = lines | 1 << line;
            if next == lines {
                continue;
            }
            let completed = beside.iter().filter(|&&sides| next & sides == sides);
            match completed.count() {
                0 => moves.push(next),
                boxes => moves.add(Move::to(next).gain(boxes as i64).again()),
            }
        }
    }

    fn is_scored(&self) -> bool {
        true
    }

    fn canonical(&self, lines: Lines) -> Lines {
        let least = self.least_reflection(lines);
        match &self.transpose {
            Some(transpose) => least.min(self.least_reflection(transpose.apply(lines))),
            None => least,
        }
    }

    fn tier(&self, lines: &Lines) -> u64 {
        lines.count_ones().into()
    }
}

fn line_at(middles: &[Point], point: Point) -> usize {
    middles.iter().position(|&middle| middle == point).unwrap()
}

/// For each byte of the lines, the image of its every value: a few look-ups move all the lines.
struct Symmetry(Vec<[Lines; 256]>);

impl Symmetry {
    fn new(middles: &[Point], image_of: impl Fn(Point) -> Point) -> Self {
        let mut tables = Vec::new();
        for byte_of_lines in middles.chunks(u8::BITS as usize) {
            let mut table = [0; 256];
            for (bit, &middle) in byte_of_lines.iter().enumerate() {
                let image = 1 << line_at(middles, image_of(middle));
                for byte in (0..table.len()).filter(|byte| byte & 1 << bit != 0) {
                    table[byte] |= image;
                }
            }
            tables.push(table);
        }
        Self(tables)
    }

    fn apply(&self, lines: Lines) -> Lines {
        let bytes = self.0.iter().zip(lines.to_le_bytes());
        bytes.map(|(table, byte)| table[usize::from(byte)]).sum()
    }
}

/// Solves Dots and Boxes, and prints the first player's margin
#[derive(Parser)]
struct Args {
    /// The rows of boxes. The board may have up to 63 lines
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    rows: u8,
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    columns: u8,
    #[command(flatten)]
    flags: Flags,
}

fn main() -> Result<(), String> {
    let args = Args::parse();
    let rows = usize::from(args.rows);
    let columns = usize::from(args.columns);
    let lines = rows * (columns + 1) + columns * (rows + 1);
    if lines >= Lines::BITS as usize {
        return Err("the board must have at most 63 lines".into());
    }
    scored::print(&DotsAndBoxes::new(rows, columns), 0, &args.flags)
}

/// That of 3 × 3 is David Wilson's.
#[test]
fn known_values() {
    for (rows, columns, score) in [(2, 2, 2), (2, 3, -2), (3, 2, -2), (3, 3, -3)] {
        scored::assert_score(&DotsAndBoxes::new(rows, columns), 0, score);
    }
}
