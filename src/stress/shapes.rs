//! Makes valid cases, in shapes that random boards miss.

use super::target::{Case, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Shape {
    Random,
    /// A few vertices at each distance from the start, with edges within the layers too
    Layers,
    /// A chain of diamonds, which has exponentially many shortest paths
    Diamonds,
    Path,
    Star,
    /// A path with leaves along it
    Caterpillar,
    Cycle,
    Lattice,
    /// As many edges, or stones, as are allowed
    Dense,
    /// Several components, or stones within the treasure's room
    Islands,
    /// Walls within walls
    Rings,
    /// One corridor that winds from the border to the treasure
    Spiral,
    /// At most five rows, or five columns
    Narrow,
    /// Hardly any stones but those beside the treasure
    Open,
}

/// SplitMix64. It is written out so that a seed does not depend on a library's version or the size of a word.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Self(seed).next() ^ Self(!stream).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From `low` to `high`, both included.
    pub fn within(&mut self, low: u32, high: u32) -> u32 {
        low + (self.next() % (u64::from(high - low) + 1)) as u32
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.within(0, 99) < percent
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.within(0, items.len() as u32 - 1) as usize]
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|index| items.swap(index, self.within(0, index as u32) as usize));
    }
}

impl Target {
    pub fn shapes(self) -> &'static [Shape] {
        use Shape::*;
        match self {
            Self::Hdu4101 => &[Spiral, Open, Random, Rings, Islands, Dense, Narrow],
            Self::Tree => &[Path, Star, Random, Caterpillar],
            Self::Sgu520 | Self::Lala => &[
                Diamonds,
                Dense,
                Path,
                Star,
                Layers,
                Random,
                Lattice,
                Cycle,
                Caterpillar,
            ],
            _ => &[
                Diamonds,
                Dense,
                Path,
                Star,
                Layers,
                Random,
                Lattice,
                Cycle,
                Caterpillar,
                Islands,
            ],
        }
    }

    /// A case with `size` vertices, which is at least 2, or with that as its longer side. A `rough` one has stray
    /// edges, or stray cells and sides that differ.
    pub fn make(self, shape: Shape, size: u32, rough: bool, random: &mut Random) -> Case {
        if self == Self::Hdu4101 {
            return grid(shape, size, rough, random);
        }
        let most = self.most_edges(size) as usize;
        let mut edges = self.edges(shape, size, random);
        edges.extend(
            (0..if rough { random.within(0, 2) } else { 0 })
                .map(|_| (random.within(0, size - 1), random.within(0, size - 1))),
        );
        if self == Self::Dag {
            edges
                .iter_mut()
                .for_each(|(a, b)| (*a, *b) = (*a.min(b), *a.max(b)));
        }
        self.simplify(&mut edges);
        edges.truncate(most);
        // The judges' start stays first, and lala's goal, as a rule, at the far end.
        let mut names: Vec<u32> = (0..size).collect();
        let keeps_goal = self == Self::Lala && !(rough && random.chance(30));
        random.shuffle(
            &mut names
                [usize::from(self.problem().is_some())..size as usize - usize::from(keeps_goal)],
        );
        random.shuffle(&mut edges);
        let rename = |(a, b): (u32, u32)| {
            let turned = !self.is_directed() && random.chance(50);
            if turned {
                (names[b as usize], names[a as usize])
            } else {
                (names[a as usize], names[b as usize])
            }
        };
        Case::Graph {
            vertices: size,
            edges: edges.into_iter().map(rename).collect(),
        }
    }

    /// A spanning tree first, so that cutting the list short leaves the graph connected.
    fn edges(self, shape: Shape, n: u32, random: &mut Random) -> Vec<(u32, u32)> {
        let (mut tree, mut more, most) = (
            Vec::new(),
            Vec::new(),
            self.most_edges(n).min(u32::MAX.into()) as u32,
        );
        // Diamonds have three vertices and four edges. What is left over comes before them, as a path.
        let diamonds_from = n - 1 - 3 * ((n - 1) / 3).min(most - (n - 1));
        let (side, widest, pieces) = (n.isqrt(), random.within(2, 4), random.within(2, 4));
        let (mut before, mut layer) = (0..0, 0..1);
        for v in 1..n {
            let (parent, other) = match shape {
                Shape::Star => (u32::from(v > 1 && widest == 2), None),
                Shape::Caterpillar => ((v - 1) / widest * widest, None),
                Shape::Cycle => (v - 1, (v == n - 1).then_some(0)),
                Shape::Diamonds if v > diamonds_from => match (v - diamonds_from) % 3 {
                    1 => (v - 1, None),
                    2 => (v - 2, None),
                    _ => (v - 1, Some(v - 2)),
                },
                Shape::Path | Shape::Diamonds => (v - 1, None),
                Shape::Lattice if v % side == 0 => (v - side, None),
                Shape::Lattice => (v - 1, v.checked_sub(side)),
                Shape::Layers => {
                    if v == layer.end {
                        (before, layer) = (layer, v..v.saturating_add(random.within(1, widest)));
                    }
                    let other = random
                        .chance(70)
                        .then(|| random.within(before.start, v - 1));
                    (random.within(before.start, before.end - 1), other)
                }
                Shape::Islands if v <= pieces => (if v == 1 { 0 } else { v }, None),
                Shape::Islands => {
                    let mut kin = || v - pieces * random.within(1, v / pieces);
                    (kin(), Some(kin()))
                }
                _ => (random.within(0, v - 1), None),
            };
            tree.push((parent, v));
            more.extend(other.map(|other| {
                if shape == Shape::Cycle {
                    (v, other)
                } else {
                    (other, v)
                }
            }));
        }
        if shape == Shape::Random && !self.is_connected() {
            tree.retain(|&(_, v)| v == 1 || random.chance(75));
        }
        let extra = match shape {
            Shape::Dense => most.saturating_mul(if n < 1000 { 5 } else { 2 }),
            Shape::Random => random.within(0, n),
            _ => 0,
        };
        more.extend((0..extra).map(|_| (random.within(0, n - 1), random.within(0, n - 1))));
        [tree, more].concat()
    }
}

fn grid(shape: Shape, size: u32, rough: bool, random: &mut Random) -> Case {
    let shorter = match shape {
        Shape::Narrow => random.within(size.min(if rough { 1 } else { 3 }), size.min(5)),
        _ if rough => random.within(size.min(3), size),
        _ => size,
    };
    let (rows, columns) = if random.chance(50) {
        (size, shorter)
    } else {
        (shorter, size)
    };
    let (points, stones) = (
        if rough {
            random.pick(&[1, 2, 3, 9, 99])
        } else {
            99
        },
        random.within(45, 85),
    );
    let mut inner = |side: u32| match shape {
        Shape::Rings | Shape::Spiral => side / 2,
        _ if side < 3 || rough && random.chance(8) => random.within(0, side - 1),
        _ => random.within(1, side - 2),
    };
    let treasure = (inner(rows), inner(columns));
    let (block, rubble) = ((inner(rows), inner(columns)), random.pick(&[0, 10, 25]));
    let (inset, stray) = (
        u32::from(size > 6 && random.chance(50)),
        if rough { random.pick(&[0, 5, 15]) } else { 0 },
    );
    let cell = |(row, column): (u32, u32)| {
        let depth = row
            .min(column)
            .min(rows - 1 - row)
            .min(columns - 1 - column);
        let is_stone = match shape {
            Shape::Dense => true,
            Shape::Rings => depth % 2 == inset,
            // Each ring is cut open beside its corner, and joined there to the next, but for the outermost.
            Shape::Spiral => (depth % 2 == 0) ^ (row == column + 1 && column == depth && depth > 0),
            Shape::Islands => {
                depth == inset
                    || row.abs_diff(block.0).max(column.abs_diff(block.1)) <= 1
                    || random.chance(rubble)
            }
            Shape::Open => row.abs_diff(treasure.0) + column.abs_diff(treasure.1) == 1,
            _ => random.chance(stones),
        };
        match (row, column) == treasure {
            true => -1,
            false => random.within(1, points) as i8 * i8::from(is_stone ^ random.chance(stray)),
        }
    };
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    Case::Grid {
        columns: columns as usize,
        cells: places.map(cell).collect(),
    }
}
