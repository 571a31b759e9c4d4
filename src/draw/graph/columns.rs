//! Lays a graph out in columns, by the barycentre method.
//!
//! Sweeps go left and right in turn. Each moves the vertices of a column level with their neighbours, as far as the
//! others in the column leave room. The unit is the distance between two columns, and between two vertices in one.

use super::part::Part;
use crate::draw::svg::Point;

/// In the first sweeps, only the column that has just been placed pulls. That untangles the edges.
const ONE_SIDED_SWEEPS: usize = 8;
/// In the rest both sides pull, which straightens them.
const SWEEPS: usize = 14;
/// The vertices start nearly level, in board order.
const FIRST_SPACING: f64 = 1e-3;
/// The weight of a vertex's own height in its wish. It keeps the order of those that wish for the same.
const INERTIA: f64 = 1e-6;

/// The point of each vertex of `part`, of which `columns` has each one's column.
pub fn in_columns(part: &Part, columns: &[usize]) -> Vec<Point> {
    let column_count = columns.iter().max().map_or(0, |last| last + 1);
    let mut layout = Layout::new(part, columns);
    for sweep in 0..SWEEPS {
        let goes_right = sweep % 2 == 0;
        let pull = if sweep >= ONE_SIDED_SWEEPS {
            Pull::Both
        } else if goes_right {
            Pull::Left
        } else {
            Pull::Right
        };
        let mut order: Vec<usize> = (0..column_count).collect();
        if !goes_right {
            order.reverse();
        }
        for column in order {
            layout.settle(column, pull);
        }
    }
    let point = |(&column, height)| Point::new(column as f64, height);
    columns.iter().zip(layout.heights).map(point).collect()
}

/// Which of the two columns beside a vertex pull it.
#[derive(Clone, Copy)]
enum Pull {
    Left,
    Right,
    Both,
}

impl Pull {
    fn reaches(self, from_column: usize, column: usize) -> bool {
        match self {
            Self::Left => from_column + 1 == column,
            Self::Right => from_column == column + 1,
            Self::Both => from_column.abs_diff(column) == 1,
        }
    }
}

/// All by places.
struct Layout<'a> {
    columns: &'a [usize],
    /// Along edges either way.
    neighbors: Vec<Vec<usize>>,
    heights: Vec<f64>,
}

/// The height at which a vertex would be, if it were alone in its column.
struct Wish {
    place: usize,
    height: f64,
}

impl<'a> Layout<'a> {
    fn new(part: &Part, columns: &'a [usize]) -> Self {
        let mut neighbors = vec![Vec::new(); columns.len()];
        for edge in &part.edges {
            neighbors[edge.from].push(edge.to);
            neighbors[edge.to].push(edge.from);
        }
        let heights = (0..columns.len()).map(|place| place as f64 * FIRST_SPACING);
        Self {
            columns,
            neighbors,
            heights: heights.collect(),
        }
    }

    fn settle(&mut self, column: usize, pull: Pull) {
        let places = (0..self.columns.len()).filter(|&place| self.columns[place] == column);
        let mut wishes: Vec<Wish> = places.map(|place| self.wish(place, pull)).collect();
        wishes.sort_by(|a, b| a.height.total_cmp(&b.height));
        for (wish, height) in wishes.iter().zip(spread(&wishes)) {
            self.heights[wish.place] = height;
        }
    }

    fn wish(&self, place: usize, pull: Pull) -> Wish {
        let mut pulling = Mean::default();
        for &neighbor in &self.neighbors[place] {
            if pull.reaches(self.columns[neighbor], self.columns[place]) {
                pulling.join(Mean::of(self.heights[neighbor]));
            }
        }
        let mut height = self.heights[place];
        if pulling.count > 0 {
            height = pulling.get() + height * INERTIA;
        }
        Wish { place, height }
    }
}

/// The heights that are nearest to ascending `wishes`, and at least 1 apart.
///
/// With each one's index taken off, they need only ascend. That is isotonic regression, solved by pooling adjacent
/// violators: vertices that collide move as one block.
fn spread(wishes: &[Wish]) -> Vec<f64> {
    let mut blocks: Vec<Mean> = Vec::new();
    for (index, wish) in wishes.iter().enumerate() {
        let mut block = Mean::of(wish.height - index as f64);
        while let Some(earlier) = blocks.pop_if(|earlier| earlier.get() > block.get()) {
            block.join(earlier);
        }
        blocks.push(block);
    }
    let mut heights = Vec::new();
    for block in blocks {
        for _ in 0..block.count {
            heights.push(block.get() + heights.len() as f64);
        }
    }
    heights
}

/// The mean of some numbers.
#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    fn of(number: f64) -> Self {
        Self {
            sum: number,
            count: 1,
        }
    }

    fn join(&mut self, other: Self) {
        self.sum += other.sum;
        self.count += other.count;
    }

    fn get(self) -> f64 {
        self.sum / self.count as f64
    }
}
