//! Rechecks every position: its cost and plies must be the least over its edges at the first player's turn, and the
//! greatest at the second's. Plies fall along each such edge, so only the true figures satisfy that, even where a cycle
//! is free.

use super::{FIRST, SECOND, Toll};
use crate::answer::{Bill, ORDINALS, agree};
use crate::error::Result;

pub fn verify(toll: &Toll) -> Result<()> {
    let claimed = |vertex, turn| Bill::of(toll.label(vertex, turn), toll.is_real);
    for vertex in 0..toll.graph.vertex_count() {
        for turn in [FIRST, SECOND] {
            let edges = toll.graph.weighted_row(vertex).into_iter().flatten();
            let bills = edges.map(|(to, weight)| claimed(to, 1 - turn).plus(weight));
            let chosen = if turn == FIRST {
                bills.min()
            } else {
                bills.max()
            };
            let plain = chosen.unwrap_or(Bill::nothing(toll.is_real));
            let what = || {
                let name = toll.graph.name(vertex);
                format!("the {} player's game from vertex {name:?}", ORDINALS[turn])
            };
            agree(claimed(vertex, turn), plain, what)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Graph;
    use crate::kernels::Label;
    use crate::testing::{corruptions, is_refuted, weighted_tangle};

    #[test]
    fn corrupted_answers_are_caught() {
        let graph = weighted_tangle();
        let sound = crate::toll(&graph, 0).unwrap();
        verify(&sound).unwrap();
        for labels in corruptions(&sound.labels) {
            assert!(is_refuted(verify(&Toll { labels, ..sound })));
        }
    }

    #[test]
    fn a_free_cycle_does_not_pass_for_an_end() {
        let graph = Graph::weighted_directed(2, [(0, 1, 0), (1, 0, 0)]).unwrap();
        let mut toll = crate::toll(&graph, 0).unwrap();
        toll.labels.fill(Label::END);
        assert!(is_refuted(verify(&toll)));
    }
}
