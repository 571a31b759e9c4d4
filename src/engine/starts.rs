//! The starts as they were given, before `canonical` has seen them.

/// All the starts of a game or, of very many, the first and an even sample of the rest.
#[derive(Clone)]
pub struct Starts<S> {
    kept: Vec<S>,
    count: u64,
    random: fastrand::Rng,
}

impl<S: Clone> Starts<S> {
    pub(super) const MAX_KEPT: usize = if cfg!(test) { 8 } else { 1 << 14 };
    /// So many of the first are kept whatever follows.
    const FIRST: usize = Self::MAX_KEPT / 2;

    pub(super) fn new() -> Self {
        Self::of(Vec::new(), 0)
    }

    /// Those that are `kept`, of `count` in all.
    pub fn of(kept: Vec<S>, count: u64) -> Self {
        Self {
            count: count.max(kept.len() as u64),
            kept,
            random: fastrand::Rng::with_seed(0),
        }
    }

    /// Beyond the first, this is reservoir sampling.
    pub(super) fn add(&mut self, start: &S) {
        self.count += 1;
        if self.kept.len() < Self::MAX_KEPT {
            return self.kept.push(start.clone());
        }
        let place = self.random.u64(Self::FIRST as u64..self.count);
        if place < Self::MAX_KEPT as u64 {
            self.kept[place as usize].clone_from(start);
        }
    }

    /// Those that are kept. The first of them are in the order in which they were given.
    pub fn kept(&self) -> &[S] {
        &self.kept
    }

    /// How many were given.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn are_all_kept(&self) -> bool {
        self.count == self.kept.len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::Starts;

    #[test]
    fn of_many_starts_the_first_and_a_spread_are_kept() {
        let mut starts = Starts::new();
        (0..10_000).for_each(|start| starts.add(&start));
        let (first, rest) = starts.kept().split_at(Starts::<u32>::FIRST);
        assert_eq!(first, [0, 1, 2, 3]);
        assert_eq!(rest.len(), 4);
        assert!(rest.iter().all(|&start| start > 100));
        assert_eq!(starts.count(), 10_000);
        assert!(!starts.are_all_kept());
    }
}
