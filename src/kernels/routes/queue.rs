//! The priority queue of Dijkstra's search: a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990) in base 64.
//!
//! Invariant: no cost in the queue is below the *floor*, the cost that was last taken. An entry lies in the bucket of
//! the highest digit in which its cost differs from the floor, and of the value that it has there. So the first bucket
//! that is not empty holds the least cost. Raising the floor to that moves the bucket's other entries to lower digits:
//! each moves at most once for each digit, and in practice once or twice, with no comparison.
//!
//! The entries of one cost are taken as a *batch*. Their plies matter only where a move can be free. Then the batch is
//! sorted, and merged with a binary heap of what it adds at the same cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::Label;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const DIGITS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

/// An empty bucket keeps room for at most so many entries.
const MAX_IDLE_ROOM: usize = 512;

/// A position, and a label that it has been given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub label: Label,
    pub position: u32,
}

pub(crate) struct Queue {
    floor: u64,
    /// By digit, and then by the digit's value.
    buckets: Vec<[Vec<Entry>; BASE]>,
    /// For each digit, a bit for each bucket that is not empty.
    occupied: [u64; DIGITS],
    /// Entries at the floor's cost, the least last.
    batch: Vec<Entry>,
    /// Those that have come since the batch was taken.
    ties: BinaryHeap<Reverse<Entry>>,
    has_free_moves: bool,
    len: usize,
}

impl Queue {
    pub fn new(has_free_moves: bool) -> Self {
        Self {
            floor: 0,
            buckets: Vec::new(),
            occupied: [0; DIGITS],
            batch: Vec::new(),
            ties: BinaryHeap::new(),
            has_free_moves,
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The cost that was last taken.
    pub fn floor(&self) -> u64 {
        self.floor
    }

    /// All entries, in any order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let filed = self.buckets.as_flattened().iter().flatten();
        let ties = self.ties.iter().map(|Reverse(tie)| tie);
        filed.chain(&self.batch).chain(ties)
    }

    /// Adds an entry that is no less than the last one taken.
    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        self.len += 1;
        if entry.label.cost == self.floor {
            self.ties.push(Reverse(entry));
        } else {
            self.file(entry);
        }
    }

    /// Takes an entry of the least cost and, if there are free moves, of the fewest plies among those. `expect` is
    /// shown entries whose turn is near.
    #[inline(always)]
    pub fn pop(&mut self, expect: impl Fn(&[Entry])) -> Option<Entry> {
        self.len = self.len.checked_sub(1)?;
        if let Some(Reverse(tie)) = self.ties.peek()
            && self.batch.last().is_none_or(|next| tie < next)
        {
            return self.ties.pop().map(|Reverse(tie)| tie);
        }
        if self.batch.is_empty() {
            self.take_batch(expect);
        }
        self.batch.pop()
    }

    /// The entry of the batch that is so many turns away.
    #[inline(always)]
    pub fn ahead(&self, turns: usize) -> Option<&Entry> {
        self.batch.get(self.batch.len().wrapping_sub(turns))
    }

    #[inline(always)]
    fn file(&mut self, entry: Entry) {
        let cost = entry.label.cost;
        let digit = ((cost ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let value = (cost >> (digit * DIGIT_BITS)) as usize % BASE;
        let digit = digit as usize;
        if digit >= self.buckets.len() {
            self.add_digits(digit + 1);
        }
        self.buckets[digit][value].push(entry);
        self.occupied[digit] |= 1 << value;
    }

    /// A small search has no use for most digits.
    #[cold]
    fn add_digits(&mut self, digits: usize) {
        self.buckets.resize(digits, [const { Vec::new() }; BASE]);
    }

    /// Raises the floor to the least cost, and makes the batch of it. Some bucket has an entry.
    #[inline(always)]
    fn take_batch(&mut self, expect: impl Fn(&[Entry])) {
        if self.occupied[0] == 0 {
            self.split_first_bucket(expect);
        }
        let value = self.vacate_first(0);
        let spare = emptied(mem::take(&mut self.batch));
        self.batch = mem::replace(&mut self.buckets[0][value], spare);
        self.floor = self.batch[0].label.cost;
        if self.has_free_moves {
            self.batch
                .sort_unstable_by_key(|entry| Reverse(entry.label.plies));
        }
    }

    #[inline(always)]
    fn split_first_bucket(&mut self, expect: impl Fn(&[Entry])) {
        let digit = self.occupied.iter().position(|&buckets| buckets != 0);
        let digit = digit.expect("the queue is not empty");
        let value = self.vacate_first(digit);
        let entries = mem::take(&mut self.buckets[digit][value]);
        expect(&entries);
        self.floor = entries
            .iter()
            .fold(u64::MAX, |least, entry| least.min(entry.label.cost));
        for &entry in &entries {
            self.file(entry);
        }
        self.buckets[digit][value] = emptied(entries);
    }

    /// Marks a digit's first occupied bucket as empty, and tells which it is.
    #[inline(always)]
    fn vacate_first(&mut self, digit: usize) -> usize {
        let buckets = &mut self.occupied[digit];
        let value = buckets.trailing_zeros() as usize;
        *buckets &= *buckets - 1;
        value
    }
}

#[inline(always)]
fn emptied(mut bucket: Vec<Entry>) -> Vec<Entry> {
    if bucket.capacity() > MAX_IDLE_ROOM {
        return Vec::new();
    }
    bucket.clear();
    bucket
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::config(300))]

        #[test]
        fn it_agrees_with_a_binary_heap(
            rounds in vec(vec((any::<u64>(), 0..=u64::BITS, 1..5u32), 0..4), 1..200),
        ) {
            let mut queue = Queue::new(true);
            let mut heap = BinaryHeap::new();
            let mut last = Label::END;
            for round in rounds {
                for (bits, shift, plies) in round {
                    let label = Label {
                        cost: last.cost.saturating_add(bits.unbounded_shr(shift) >> 8),
                        plies: last.plies + plies,
                    };
                    queue.push(Entry { label, position: 0 });
                    heap.push(Reverse(label));
                }
                let least = queue.pop(|_| {}).map(|entry| entry.label);
                prop_assert_eq!(least.map(Reverse), heap.pop());
                last = least.unwrap_or(last);
            }
        }
    }
}
