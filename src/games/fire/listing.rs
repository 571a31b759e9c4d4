//! Fire in the list of games.

use std::sync::OnceLock;

use super::position::Robot;
use super::{Fire, judge, solve, verify};
use crate::answer::{Answer, Edges, Example, Listing, PlayedOn, Position, Setting, Settings};
use crate::board::Board;
use crate::error::Result;
use crate::limits::Limits;
use crate::solver::Solver;

const EXAMPLES: &[Example] = &[
    Example::new("Twelve towns", include_str!("../../../boards/country.txt")),
    Example::new("A garden maze", include_str!("../../../boards/garden.txt")),
];

pub const LISTING: Listing = Listing {
    settings: &[Setting::START],
    problems: &[judge::PROBLEM],
    examples: EXAMPLES,
    ..Listing::new(
        "fire",
        "Fire spreads from the start; whoever must move the robot into it loses (SGU 520)",
        PlayedOn::Graph(Edges::TwoWayByDefault),
        answer,
    )
};

fn answer<'a>(
    board: Board<'a>,
    settings: &Settings,
    solver: &Solver,
) -> Result<Box<dyn Answer + 'a>> {
    let graph = board.graph()?;
    let start = settings.start(graph)?;
    let limits = solver.begin();
    Ok(Box::new(Solved {
        first: solve::for_the_start(graph, start, &limits)?,
        whole: OnceLock::new(),
        limits,
    }))
}

/// A game whose far layers are searched only if a picture, a check or a move off the best line calls for them.
pub struct Solved<'a> {
    first: Fire<'a>,
    whole: OnceLock<Fire<'a>>,
    limits: Limits,
}

impl<'a> Solved<'a> {
    /// All that is settled so far.
    pub fn known(&self) -> &Fire<'a> {
        self.whole.get().unwrap_or(&self.first)
    }

    pub fn whole(&self) -> Result<&Fire<'a>> {
        if self.known().is_whole {
            return Ok(self.known());
        }
        let Fire { graph, start, .. } = self.first;
        let whole = solve::whole(graph, start, &self.limits.renewed())?;
        Ok(self.whole.get_or_init(|| whole))
    }
}

impl Answer for Solved<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Robot::new(self))
    }

    fn verify(&self, limits: &Limits) -> Result<()> {
        verify::verify(self.whole()?, limits)
    }

    fn bytes(&self) -> u64 {
        // The whole game may yet join the first try.
        let copies = if self.first.is_whole { 1 } else { 2 };
        copies * self.first.bytes()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::Graph;
    use crate::answer::{Move, Play};
    use crate::testing::unlimited;
    use crate::value::best;

    const VERTICES: u32 = 120;

    /// Long, narrow graphs, in which the first try stops well short of the last layer.
    fn graphs() -> impl Strategy<Value = Graph> {
        let edge = (0..VERTICES, 1..5u32).prop_map(|(from, gap)| (from, (from + gap) % VERTICES));
        let edges = prop::collection::vec(edge, 100..300);
        edges.prop_map(|edges| Graph::undirected(VERTICES, edges).unwrap())
    }

    proptest! {
        #![proptest_config(crate::testing::config(300))]

        #[test]
        fn play_from_the_near_layers_agrees_with_the_whole_game(
            graph in graphs(),
            detours in prop::collection::vec(any::<Option<Index>>(), 12),
        ) {
            let limits = unlimited(1);
            let whole = solve::whole(&graph, 0, &limits).unwrap();
            let first = solve::for_the_start(&graph, 0, &limits).unwrap();
            let solved = Solved { first, whole: OnceLock::new(), limits };
            let mut robot = Robot::new(&solved);
            let mut vertex = 0;
            for detour in detours {
                let moves: Vec<_> = whole.moves_at(vertex).collect();
                let first_best = best(moves.clone());
                prop_assert_eq!(robot.value(), whole.value_at(vertex));
                prop_assert_eq!(robot.best().unwrap(), first_best.map(Move::Vertex));
                let Some(first_best) = first_best else { break };
                vertex = detour.map_or(first_best, |detour| detour.get(&moves).0);
                robot.play(&Move::Vertex(vertex)).unwrap();
            }
            let listed = robot.moves(&solved.limits).unwrap();
            prop_assert!(listed.eq(whole.moves_at(vertex).map(|(to, value)| (Move::Vertex(to), value))));
        }
    }
}
