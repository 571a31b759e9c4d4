//! Boards to test on: every small one, then seeded random ones.

use outplay::{Graph, Grid};

pub fn graph(vertices: u32, edges: Vec<(u32, u32)>, directed: bool) -> Graph {
    if directed {
        Graph::directed(vertices, edges)
    } else {
        Graph::undirected(vertices, edges)
    }
    .unwrap()
}

/// Every simple graph on so many labelled vertices, or every digraph with loops.
pub fn all_graphs(vertices: u32, directed: bool) -> impl Iterator<Item = Graph> {
    let pairs = (0..vertices).flat_map(move |a| (0..vertices).map(move |b| (a, b)));
    let pairs: Vec<_> = pairs.filter(|(a, b)| directed || a < b).collect();
    (0..1u32 << pairs.len()).map(move |chosen| {
        graph(
            vertices,
            (0..pairs.len())
                .filter(|i| chosen >> i & 1 == 1)
                .map(|i| pairs[i])
                .collect(),
            directed,
        )
    })
}

/// Sparse and dense graphs, with loops and repeated edges.
pub fn random_graphs(
    count: u32,
    most_vertices: u32,
    directed: bool,
) -> impl Iterator<Item = Graph> {
    let mut random = fastrand::Rng::with_seed(u64::from(count + most_vertices));
    (0..count).map(move |round| {
        let vertices = random.u32(1..=most_vertices);
        let edges = random.u32(..=vertices * [2, 2, 3, 8][round as usize % 4]);
        graph(
            vertices,
            (0..edges)
                .map(|_| (random.u32(..vertices), random.u32(..vertices)))
                .collect(),
            directed,
        )
    })
}

pub fn graphs() -> impl Iterator<Item = Graph> {
    let small = (1..=5)
        .flat_map(|n| all_graphs(n, false))
        .chain((1..=3).flat_map(|n| all_graphs(n, true)));
    small
        .chain(random_graphs(300, 60, false))
        .chain(random_graphs(300, 60, true))
}

/// Every grid of this size with stones of up to `points` and one treasure.
pub fn all_grids(rows: usize, columns: usize, points: usize) -> impl Iterator<Item = Grid> {
    let cells = rows * columns;
    (0..cells * (points + 1).pow(cells as u32 - 1)).map(move |code| {
        let digit = |place| (code / cells / (points + 1).pow(place) % (points + 1)) as i64;
        let mut list: Vec<_> = (0..cells as u32 - 1).map(digit).collect();
        list.insert(code % cells, -1);
        Grid::new(rows, columns, list).unwrap()
    })
}

/// A grid with up to three treasures, off the border where there is room.
pub fn random_grid(random: &mut fastrand::Rng, most_side: usize, points: i64) -> Grid {
    let (rows, columns, density) = (
        random.usize(1..=most_side),
        random.usize(1..=most_side),
        random.u8(3..10),
    );
    let mut cells: Vec<_> = (0..rows * columns)
        .map(|_| random.i64(1..=points) * i64::from(random.u8(..10) < density))
        .collect();
    for _ in 0..random.usize(1..=3) {
        let mut inner = |side: usize| {
            if side > 2 {
                random.usize(1..side - 1)
            } else {
                0
            }
        };
        cells[inner(rows) * columns + inner(columns)] = -1;
    }
    Grid::new(rows, columns, cells).unwrap()
}

#[test]
fn impossible_boards_are_errors() {
    assert!(
        Graph::undirected(2, [(0, 2)])
            .unwrap_err()
            .to_string()
            .contains("no vertex 2")
    );
    assert!(
        Grid::new(1, 2, [-1]).is_err()
            && Grid::new(1, 1, [-1, 0]).is_err()
            && Grid::new(0, 0, []).is_err()
    );
    assert!(Grid::new(1, 2, [-1, -2]).is_err() && Grid::new(1, 2, [1, 1]).is_err());
    assert!(outplay::fire(&graph(0, vec![], false), 0).is_err());
    assert!(outplay::race(&graph(2, vec![], false), 0, 2).is_err());
}

#[test]
fn rows_built_on_threads_hold_every_edge() {
    let mut random = fastrand::Rng::with_seed(6);
    let edges: Vec<_> = (0..600_000)
        .map(|_| (random.u32(..5000), random.u32(..5000)))
        .collect();
    let text: String = edges
        .iter()
        .map(|(a, b)| format!("{} {}\n", 3 * a, 3 * b))
        .collect();
    let reader = outplay::Reader::new()
        .format(outplay::Format::Edges)
        .threads(4);
    let read = reader
        .graphs_from(std::io::Cursor::new(text))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let mut expected: Vec<_> = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
    expected.sort_unstable();
    expected.dedup();
    assert!(
        (0..5000)
            .flat_map(|a| read.neighbors(a).map(move |b| (a, b)))
            .eq(expected)
    );
    assert_eq!(
        (read.name(7), read.vertex("21"), read.vertex("22")),
        ("21".into(), Some(7), None)
    );
}
