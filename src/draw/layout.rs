//! Where the vertices go, in units of about one edge.

use fjadra::{Collide, Link, Node, SimulationBuilder};

use super::ink::Point;
use super::part::Part;

/// Puts each vertex in its column. Sweeps move it level with its neighbours, as far as the others leave room.
pub fn in_columns(part: &Part, columns: &[usize]) -> Vec<Point> {
    let count = columns.iter().max().map_or(0, |last| last + 1);
    let mut heights: Vec<f64> = (0..columns.len())
        .map(|place| place as f64 * 1e-3)
        .collect();
    for sweep in 0..14 {
        for column in (0..count).map(|step| {
            if sweep % 2 == 0 {
                step
            } else {
                count - 1 - step
            }
        }) {
            let pulls = |other: usize| match sweep {
                ..8 if sweep % 2 == 0 => columns[other] + 1 == column,
                ..8 => columns[other] == column + 1,
                _ => columns[other].abs_diff(column) == 1,
            };
            let wish = |place: usize| {
                let ends = part
                    .edges
                    .iter()
                    .filter_map(|&(a, b)| (a == place).then_some(b).or((b == place).then_some(a)));
                let (sum, ends) = ends
                    .filter(|&end| pulls(end))
                    .fold((0.0, 0.0), |(sum, ends), end| {
                        (sum + heights[end], ends + 1.0)
                    });
                (
                    if ends > 0.0 {
                        sum / ends + heights[place] * 1e-6
                    } else {
                        heights[place]
                    },
                    place,
                )
            };
            let mut wishes: Vec<_> = (0..columns.len())
                .filter(|&place| columns[place] == column)
                .map(wish)
                .collect();
            wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
            wishes
                .iter()
                .zip(spread(wishes.iter().map(|wish| wish.0)))
                .for_each(|(wish, height)| heights[wish.1] = height);
        }
    }
    columns
        .iter()
        .zip(heights)
        .map(|(&column, height)| [column as f64, height])
        .collect()
}

/// The heights nearest to ascending `wishes` that are 1 apart: neighbours that collide move as one block.
fn spread(wishes: impl Iterator<Item = f64>) -> impl Iterator<Item = f64> {
    let mut blocks: Vec<(f64, usize)> = Vec::new();
    for (index, wish) in wishes.enumerate() {
        let (mut sum, mut size) = (wish - index as f64, 1);
        while let Some((more, others)) =
            blocks.pop_if(|last| last.0 / last.1 as f64 > sum / size as f64)
        {
            (sum, size) = (sum + more, size + others);
        }
        blocks.push((sum, size));
    }
    let bases = blocks
        .into_iter()
        .flat_map(|(sum, size)| std::iter::repeat_n(sum / size as f64, size));
    bases.enumerate().map(|(index, base)| base + index as f64)
}

/// Joins every two vertices by a spring as long as their distance, and keeps the calmest of several tries. The result
/// lies on its long side, with the vertex `first` on the left.
pub fn by_springs(part: &Part, first: usize) -> Vec<Point> {
    let (n, distances) = (part.vertices.len(), distances(part));
    let pairs: Vec<_> = (0..n).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
    let lengths: Vec<f64> = pairs.iter().map(|&(a, b)| distances[a][b]).collect();
    // A dense graph needs more room than its distances give.
    let room = (n as f64).sqrt() * 0.62
        / (lengths.iter().sum::<f64>() / lengths.len().max(1) as f64).max(1.0);
    let scale = room.max(1.0);
    let attempt = |seed: u64| {
        let mut random = fastrand::Rng::with_seed(seed);
        let nodes =
            (0..n).map(|_| Node::default().position(random.f64() * 4.0, random.f64() * 4.0));
        let (rest, pull) = (lengths.clone(), lengths.clone());
        let springs = Link::new(pairs.iter().copied())
            .distance(move |_: &(_, _), pair: usize| rest[pair] * scale)
            .strength(move |_: &(_, _), pair: usize| 1.0 / (pull[pair] * pull[pair].sqrt()));
        let mut simulation = SimulationBuilder::default()
            .build(nodes)
            .add_force("a", springs);
        simulation = simulation.add_force("b", Collide::new().radius(|_| 0.52).iterations(2));
        simulation.iter().last().unwrap_or_default()
    };
    let stress = |points: &Vec<Point>| -> f64 {
        let length =
            |a: usize, b: usize| (points[a][0] - points[b][0]).hypot(points[a][1] - points[b][1]);
        pairs
            .iter()
            .zip(&lengths)
            .map(|(&(a, b), rest)| (length(a, b) / (rest * scale) - 1.0).powi(2))
            .sum()
    };
    level(
        (0..6)
            .map(attempt)
            .min_by(|a, b| stress(a).total_cmp(&stress(b)))
            .unwrap_or_default(),
        first,
    )
}

/// The distances along edges either way. Components are a little further apart than the widest is wide.
fn distances(part: &Part) -> Vec<Vec<f64>> {
    let n = part.vertices.len();
    let mut table = vec![vec![f64::INFINITY; n]; n];
    part.edges
        .iter()
        .for_each(|&(a, b)| (table[a][b], table[b][a]) = (1.0, 1.0));
    for (via, a, b) in (0..n * n * n).map(|index| (index / n / n, index / n % n, index % n)) {
        table[a][b] = if a == b {
            0.0
        } else {
            table[a][b].min(table[a][via] + table[via][b])
        };
    }
    let widest = table
        .iter()
        .flatten()
        .copied()
        .filter(|distance| distance.is_finite())
        .fold(0.0, f64::max);
    table
        .iter_mut()
        .flatten()
        .filter(|distance| distance.is_infinite())
        .for_each(|distance| *distance = widest * 0.6 + 1.4);
    table
}

/// Turns points so that they are as low as can be.
fn level(points: Vec<Point>, first: usize) -> Vec<Point> {
    let turn = |degrees: u8| -> Vec<Point> {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        points
            .iter()
            .map(|[x, y]| [x * cos - y * sin, x * sin + y * cos])
            .collect()
    };
    let height = |points: &Vec<Point>| {
        let heights = || points.iter().map(|point| point[1]);
        heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min)
    };
    let points = (0..180)
        .map(turn)
        .min_by(|a, b| height(a).total_cmp(&height(b)))
        .unwrap_or_default();
    let flip = points[first][0] * points.len() as f64 > points.iter().map(|point| point[0]).sum();
    points
        .into_iter()
        .map(|[x, y]| [if flip { -x } else { x }, y])
        .collect()
}
