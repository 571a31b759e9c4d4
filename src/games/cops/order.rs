//! Numbers the placements of cops.
//!
//! A *placement* is a sorted list of vertices, repeats allowed. Its *rank* is its place in the lexicographic order of
//! the lists of its length, as in the combinatorial number system.

/// Converts between placements and ranks, for up to some number of cops.
pub struct Order {
    /// For a number of cops and a vertex: how many placements use no lower vertex. It saturates.
    counts_from: Vec<Vec<usize>>,
}

impl Order {
    pub fn new(vertices: usize, max_cops: usize) -> Self {
        let mut counts_from = vec![vec![1usize; vertices + 1]];
        for cops in 1..=max_cops {
            let mut counts = vec![0usize; vertices + 1];
            for vertex in (0..vertices).rev() {
                let starting_here = counts_from[cops - 1][vertex];
                counts[vertex] = starting_here.saturating_add(counts[vertex + 1]);
            }
            counts_from.push(counts);
        }
        Self { counts_from }
    }

    /// How many placements of so many cops there are.
    #[inline]
    pub fn count(&self, cops: usize) -> usize {
        self.counts_from[cops][0]
    }

    /// The rank after the last placement whose lowest vertex is `vertex`.
    #[inline]
    pub fn end(&self, cops: usize, vertex: usize) -> usize {
        self.count(cops) - self.counts_from[cops][vertex + 1]
    }

    /// The lowest vertex of the placement with this rank.
    pub fn lowest(&self, cops: usize, rank: usize) -> usize {
        let count = self.count(cops);
        self.counts_from[cops][1..].partition_point(|&later| count - later <= rank)
    }

    pub fn rank(&self, placement: &[u32]) -> usize {
        // A later placement agrees with this one up to some cop, and has a higher vertex for that one.
        let mut later = 0;
        for (&vertex, counts) in placement.iter().rev().zip(&self.counts_from[1..]) {
            later += counts[vertex as usize + 1];
        }
        self.count(placement.len()) - 1 - later
    }

    pub fn placement(&self, cops: usize, mut rank: usize) -> Vec<u32> {
        let mut placement = Vec::with_capacity(cops);
        for left in (1..=cops).rev() {
            let vertex = self.lowest(left, rank);
            placement.push(vertex as u32);
            let from_the_end = self.end(left, vertex) - rank;
            rank = self.count(left - 1) - from_the_end;
        }
        placement
    }
}

/// How many placements of so many cops there are on so many vertices: C(vertices + cops − 1, cops). It saturates.
pub fn count(vertices: usize, cops: usize) -> u64 {
    let few = cops.min(vertices - 1) as u128;
    let many = cops.max(vertices - 1) as u128;
    let mut binomial = 1;
    for step in 1..=few {
        binomial = binomial * (many + step) / step;
        if binomial > u64::MAX.into() {
            return u64::MAX;
        }
    }
    binomial as u64
}

/// Calls `visit` with the rank and the vertices of every placement, in order, until it fails.
pub fn for_each<E>(
    vertices: usize,
    cops: usize,
    mut visit: impl FnMut(usize, &[u32]) -> Result<(), E>,
) -> Result<(), E> {
    let mut placement = vec![0; cops];
    let mut rank = 0;
    loop {
        visit(rank, &placement)?;
        let can_rise = |&vertex: &u32| vertex as usize + 1 < vertices;
        let Some(cop) = placement.iter().rposition(can_rise) else {
            return Ok(());
        };
        let next = placement[cop] + 1;
        placement[cop..].fill(next);
        rank += 1;
    }
}

/// Makes `joined` the placement with one more cop, on `vertex`.
pub fn join(placement: &[u32], vertex: u32, joined: &mut Vec<u32>) {
    placement.clone_into(joined);
    let place = placement.partition_point(|&other| other < vertex);
    joined.insert(place, vertex);
}

/// The placement with further cops on vertex 0, so that there are `cops` in all.
pub fn padded(placement: &[u32], cops: usize) -> Vec<u32> {
    let mut padded = vec![0; cops - placement.len()];
    padded.extend_from_slice(placement);
    padded
}
