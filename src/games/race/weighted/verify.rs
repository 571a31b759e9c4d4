//! Rechecks every vertex: its cost and steps must be the least over its edges, with the edge counted. Steps fall along
//! each such edge, so only the true figures satisfy that, even where edges are free.

use super::WeightedRace;
use crate::answer::{Bill, agree};
use crate::error::Result;

pub fn verify(race: &WeightedRace) -> Result<()> {
    let labels = race.all_labels()?;
    let claimed = |vertex: u32| Bill::of(labels[vertex as usize], race.is_real);
    for vertex in 0..race.graph.vertex_count() {
        let plain = if vertex == race.goal {
            Bill::nothing(race.is_real)
        } else {
            let edges = race.graph.weighted_row(vertex).into_iter().flatten();
            let bills = edges.map(|(to, weight)| claimed(to).plus(weight));
            bills.min().unwrap_or(Bill::Endless)
        };
        let what = || format!("the route from vertex {:?}", race.graph.name(vertex));
        agree(claimed(vertex), plain, what)?;
        if let Some(known) = race.known_label(vertex) {
            agree(Bill::of(known, race.is_real), plain, what)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{corruptions, is_refuted, weighted_tangle};

    #[test]
    fn corrupted_answers_are_caught() {
        let graph = weighted_tangle();
        let sound = crate::weighted_race(&graph, 0, 4).unwrap();
        verify(&sound).unwrap();
        for labels in corruptions(sound.all_labels().unwrap()) {
            let mut race = sound.clone();
            race.all = labels.into();
            assert!(is_refuted(verify(&race)));
        }
        let mut race = sound.clone();
        race.route.labels[0].cost -= 1;
        assert!(is_refuted(verify(&race)));
    }
}
