//! Numbers the placements of cops. A placement is a sorted list of vertices, and lists of one length are in
//! lexicographic order.

pub struct Order {
    /// For a number of cops and a vertex: how many placements use no lower vertex. It saturates.
    from: Vec<Vec<usize>>,
}

impl Order {
    pub fn new(vertices: usize, cops: usize) -> Self {
        let mut from = vec![vec![1usize; vertices + 1]];
        for fewer in 0..cops {
            let mut counts = vec![0usize; vertices + 1];
            (0..vertices)
                .rev()
                .for_each(|v| counts[v] = counts[v + 1].saturating_add(from[fewer][v]));
            from.push(counts);
        }
        Self { from }
    }

    /// How many placements of so many cops there are on so many vertices. It saturates.
    pub fn size(vertices: usize, cops: usize) -> u64 {
        let (few, many) = (
            cops.min(vertices - 1) as u128,
            cops.max(vertices - 1) as u128,
        );
        let size = (1..=few).try_fold(1, |size, step| {
            Some(size * (many + step) / step).filter(|&size| size < 1 << 64)
        });
        size.map_or(u64::MAX, |size| size as u64)
    }

    #[inline]
    pub fn count(&self, cops: usize) -> usize {
        self.from[cops][0]
    }

    /// The number after the last placement whose lowest vertex is `vertex`.
    #[inline]
    pub fn end(&self, cops: usize, vertex: usize) -> usize {
        self.from[cops][0] - self.from[cops][vertex + 1]
    }

    pub fn lowest(&self, cops: usize, rank: usize) -> usize {
        self.from[cops][1..].partition_point(|&later| self.count(cops) - later <= rank)
    }

    pub fn rank(&self, placement: &[u32]) -> usize {
        let later = placement
            .iter()
            .rev()
            .zip(&self.from[1..])
            .map(|(&vertex, from)| from[vertex as usize + 1]);
        self.count(placement.len()) - 1 - later.sum::<usize>()
    }

    pub fn placement(&self, cops: usize, mut rank: usize) -> Vec<u32> {
        let take = |left: usize| {
            let vertex = self.lowest(left, rank);
            rank = self.count(left - 1) - (self.end(left, vertex) - rank);
            vertex as u32
        };
        (1..=cops).rev().map(take).collect()
    }
}

/// Steps to the next placement in order. Returns false after the last.
pub fn advance(placement: &mut [u32], vertices: usize) -> bool {
    let Some(place) = placement
        .iter()
        .rposition(|&vertex| vertex as usize + 1 < vertices)
    else {
        return false;
    };
    let next = placement[place] + 1;
    placement[place..].fill(next);
    true
}

/// Calls `visit` with every placement, in order.
pub fn each(vertices: usize, cops: usize, mut visit: impl FnMut(&[u32])) {
    let mut placement = vec![0; cops];
    visit(&placement);
    while advance(&mut placement, vertices) {
        visit(&placement);
    }
}

/// The placement with one more cop.
pub fn with(placement: &[u32], vertex: u32, out: &mut Vec<u32>) {
    placement.clone_into(out);
    out.insert(placement.partition_point(|&other| other < vertex), vertex);
}
