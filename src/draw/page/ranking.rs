//! Groups a stream of moves by value. It keeps what a table shows, and only counts the rest.

use foldhash::HashMap;

use std::cmp::Reverse;

use crate::answer::Move;
use crate::value::{Outcome, Value, Weight};

/// The most values that are shown, and the most moves that are named for one.
pub const MAX_GROUPS: usize = 60;
pub const MAX_NAMED: usize = 60;

/// The best values among the moves so far.
#[derive(Default)]
pub struct Ranking {
    /// The best first. A value that drops out cannot come back, so each group has seen all its moves.
    pub groups: Vec<Group>,
    worse: ValueSet,
}

/// The moves of one value.
pub struct Group {
    pub value: Value,
    /// The first of them, after the featured one if that is among them.
    pub named: Vec<Move>,
    pub len: usize,
}

impl Ranking {
    /// Counts a move. One that `is_featured` comes first in its group.
    pub fn add(&mut self, choice: Move, value: Value, is_featured: bool) {
        let Some(group) = self.group_of(value) else {
            self.worse.insert(value);
            return;
        };
        group.len += 1;
        if is_featured {
            group.named.insert(0, choice);
            group.named.truncate(MAX_NAMED);
        } else if group.named.len() < MAX_NAMED {
            group.named.push(choice);
        }
    }

    /// How many values have no group.
    pub fn worse_values(&self) -> usize {
        self.worse.len()
    }

    /// The group of `value`, which is made if it is among the best.
    fn group_of(&mut self, value: Value) -> Option<&mut Group> {
        let rank = |group: &Group| Reverse(group.value);
        let index = match self.groups.binary_search_by_key(&Reverse(value), rank) {
            Ok(index) => return Some(&mut self.groups[index]),
            Err(MAX_GROUPS) => return None,
            Err(index) => index,
        };
        if self.groups.len() == MAX_GROUPS
            && let Some(worst) = self.groups.pop()
        {
            self.worse.insert(worst.value);
        }
        let group = Group {
            value,
            named: Vec::new(),
            len: 0,
        };
        self.groups.insert(index, group);
        Some(&mut self.groups[index])
    }
}

/// A sparse bit set of values. A position with very many has them close together, at about a bit each.
#[derive(Default)]
struct ValueSet {
    words: HashMap<(Outcome, Option<Weight>, Option<u64>), u64>,
}

impl ValueSet {
    const WORD_BITS: u64 = u64::BITS as u64;

    fn insert(&mut self, value: Value) {
        let word = value.plies().map(|plies| plies / Self::WORD_BITS);
        let bit = value.plies().unwrap_or(0) % Self::WORD_BITS;
        *self
            .words
            .entry((value.outcome(), value.cost(), word))
            .or_default() |= 1 << bit;
    }

    fn len(&self) -> usize {
        let counts = self.words.values().map(|word| word.count_ones() as usize);
        counts.sum()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;

    fn values() -> impl Strategy<Value = Value> {
        let plies = prop_oneof![1..3u64, 1..200u64];
        (select(&Outcome::ALL[..]), plies).prop_map(|(outcome, plies)| Value::new(outcome, plies))
    }

    proptest! {
        #![proptest_config(crate::testing::config(100))]

        #[test]
        fn it_shows_what_sorting_all_moves_would(
            values in prop::collection::vec(values(), 1..900),
            featured: Index,
        ) {
            let featured = Move::Vertex(featured.index(values.len()) as u32);
            let mut moves: Vec<_> = (0..).map(Move::Vertex).zip(values).collect();
            let mut ranking = Ranking::default();
            for (choice, value) in &moves {
                ranking.add(choice.clone(), *value, *choice == featured);
            }

            moves.sort_by_key(|(choice, value)| (Reverse(*value), *choice != featured));
            let groups: Vec<_> = moves.chunk_by(|a, b| a.1 == b.1).collect();
            prop_assert_eq!(ranking.groups.len(), groups.len().min(MAX_GROUPS));
            prop_assert_eq!(ranking.worse_values(), groups.len().saturating_sub(MAX_GROUPS));
            for (kept, all) in ranking.groups.iter().zip(groups) {
                let first = all.iter().take(MAX_NAMED).map(|(choice, _)| choice);
                prop_assert!(kept.named.iter().eq(first));
                prop_assert_eq!(kept.value, all[0].1);
                prop_assert_eq!(kept.len, all.len());
            }
        }
    }

    #[test]
    fn many_values_take_a_bit_each() {
        let moves = 6400;
        let mut ranking = Ranking::default();
        for plies in (0..moves).rev() {
            ranking.add(Move::Vertex(0), Value::new(Outcome::Win, plies), false);
        }
        assert_eq!(ranking.worse_values(), moves as usize - MAX_GROUPS);
        assert_eq!(
            ranking.worse.words.len() as u64,
            moves / ValueSet::WORD_BITS
        );
    }
}
