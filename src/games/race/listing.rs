//! Race in the list of games.

use std::sync::OnceLock;

use super::position::Runner;
use super::{Race, judge, verify};
use crate::answer::{
    Answer, Edges, Example, Listing, Marks, PlayedOn, Position, Setting, SettingKind, Settings,
};
use crate::board::{Board, Graph};
use crate::error::{Error, Hint, Message, Result};
use crate::kernels::{self, Until};
use crate::limits::Limits;
use crate::solver::Solver;

/// The layer that a scene keeps for a vertex.
const LAYER_BYTES_PER_VERTEX: u64 = 4;
/// What the search for it holds besides: a place in the queue, and the start of a layer.
const SEARCH_BYTES_PER_VERTEX: u64 = 8;

const GOAL: Setting = Setting {
    name: "goal",
    kind: SettingKind::Vertex,
    help: "the goal vertex [default: the highest-numbered; in a maze, B, G or E]",
    marks: Marks::First("BGE"),
};

const SHARED_TOKEN: Setting = Setting {
    name: "shared_token",
    kind: SettingKind::Count,
    help: "K players take turns to push one token",
    marks: Marks::None,
};

const WEIGHTS: Setting = Setting {
    name: "weights",
    kind: SettingKind::Switch,
    help: "an edge costs its weight, and the cheapest route wins",
    marks: Marks::None,
};

const EXAMPLES: &[Example] = &[
    Example::new("A garden maze", include_str!("../../../boards/garden.txt")),
    Example::new("Twelve towns", include_str!("../../../boards/country.txt")),
    Example::new(
        "Roads, by kilometres",
        include_str!("../../../boards/roads.csv"),
    )
    .with(&[("start", "Lisboa"), ("goal", "Bragança"), ("weights", "on")]),
];

pub const LISTING: Listing = Listing {
    settings: &[Setting::START, GOAL, SHARED_TOKEN, WEIGHTS],
    conflicts: &[[WEIGHTS, SHARED_TOKEN]],
    needs_weights: |settings| settings.is_on(&WEIGHTS),
    problems: &[judge::PROBLEM],
    examples: EXAMPLES,
    ..Listing::new(
        "race",
        "The fewest steps from the start to the goal (\"Baby game of lala\")",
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
    let goal = match settings.vertex(&GOAL, graph)? {
        Some(goal) => goal,
        None => default_goal(graph)?,
    };
    if settings.is_on(&WEIGHTS) {
        return Ok(Box::new(solver.weighted_race(graph, start, goal)?));
    }
    let players = settings.count(&SHARED_TOKEN).unwrap_or(1);
    Ok(Box::new(Solved {
        race: solver.shared_race(graph, start, goal, players)?,
        layers: OnceLock::new(),
    }))
}

fn default_goal(graph: &Graph) -> Result<u32> {
    match graph.vertex_count().checked_sub(1) {
        Some(last) if graph.names.are_numbers() => Ok(last),
        _ => {
            let cause = "the vertices are not numbered, so the goal must be given: use ";
            Err(Error::input(
                Message::from(cause).and(Hint::Setting(GOAL.name)),
            ))
        }
    }
}

pub struct Solved<'a> {
    pub race: Race<'a>,
    layers: OnceLock<Vec<u32>>,
}

impl Solved<'_> {
    /// Each vertex's distance from the start plus 1, or 0. Only a scene needs them.
    pub fn layers(&self, limits: &Limits) -> Result<&[u32]> {
        if let Some(layers) = self.layers.get() {
            return Ok(layers);
        }
        let Race { graph, start, .. } = self.race;
        let bytes = SEARCH_BYTES_PER_VERTEX * u64::from(graph.vertex_count());
        limits.afford(bytes, || "showing the board".into())?;
        let layers = kernels::depths(
            &graph.links,
            !graph.is_directed(),
            start,
            Until::End,
            limits,
        )?;
        Ok(self.layers.get_or_init(|| layers))
    }
}

impl Answer for Solved<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Runner::new(self))
    }

    fn verify(&self, _: &Limits) -> Result<()> {
        verify::verify(&self.race)
    }

    fn bytes(&self) -> u64 {
        let graph = self.race.graph;
        let layers = match graph.maze() {
            // Its search needs no long queue, so what `layers` affords for one pays for them.
            Some(_) => 0,
            None => LAYER_BYTES_PER_VERTEX * u64::from(graph.vertex_count()),
        };
        size_of_val(&self.race.depths[..]) as u64 + layers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;
    use crate::limits::Budget;
    use crate::testing::{tangle, unlimited};

    #[test]
    fn a_scene_is_searched_within_the_limits_of_its_run() {
        let graph = tangle();
        let solved = answer(Board::Graph(&graph), &Settings::default(), &Solver::new()).unwrap();
        let start = solved.start();
        let refusal = start.scene(&Limits::new(1, Budget::Given(1))).err();
        assert_eq!(refusal.map(|error| error.kind()), Some(ErrorKind::Limit));
        let scene = start.scene(&unlimited(1)).unwrap();
        assert_eq!(scene.layers.unwrap().of, [1, 2, 2, 3, 4, 3]);
    }
}
