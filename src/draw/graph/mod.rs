//! Draws a graph: its layers, edges and vertices, the pieces on it, and moves as numbered arrows.
//!
//! A small graph has one [`Plan`] for the whole story. A large one has a plan for every few plies, of the [`Part`]
//! that they pass through.

mod adjacency;
mod bands;
mod columns;
mod part;
mod plan;
mod play;
mod routes;
mod springs;
mod strands;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use self::adjacency::Adjacency;
use self::bands::{LayerSizes, bands};
use self::part::Part;
use self::plan::Plan;
pub use self::springs::Springs;
use super::figure::{Figure, Moment, View};
use super::ledger::Ledger;
use super::legend::{Entry, Usage, line_sample, shape_sample};
use super::spot::Spot;
use super::svg;
use crate::answer::{Scene, Step};
use crate::board::Graph;
use crate::error::{Result, count};
use crate::session::Story;

/// The most plies that a figure marks: of a whole graph, and of a part.
const WHOLE_SPAN: usize = 24;
const PART_SPAN: usize = 10;
/// The plies that one part serves, in a game where a ply can move many pieces.
const CROWDED_SPAN: usize = 4;
/// The steps of one ply that a part is built around.
const MAX_STEPS_FOLLOWED: usize = 8;
/// The goals that a part shows even if play is far from them.
const MAX_GOALS_SOUGHT: usize = 1;

pub struct GraphView<'a> {
    graph: &'a Graph,
    story: &'a Story<'a>,
    adjacency: Adjacency<'a>,
    layer_sizes: LayerSizes,
    springs: &'a mut Springs,
    is_whole: bool,
    /// Whether any figure has shown a pair.
    has_pairs: bool,
    current: Option<Planned>,
}

/// A plan, and the positions that it can show, by the plies made before them.
struct Planned {
    plan: Plan,
    positions: RangeInclusive<usize>,
}

impl<'a> GraphView<'a> {
    /// A view of a story that starts with `scene`.
    pub fn new(
        graph: &'a Graph,
        story: &'a Story<'a>,
        scene: &Scene<'a>,
        springs: &'a mut Springs,
        ledger: &'a Ledger<'a>,
    ) -> Result<Self> {
        let layers = scene.layers.map(|layers| layers.of);
        let mut view = Self {
            graph,
            story,
            adjacency: Adjacency::new(graph, layers, ledger),
            layer_sizes: LayerSizes::count(layers.unwrap_or_default(), ledger)?,
            springs,
            is_whole: false,
            has_pairs: false,
            current: None,
        };
        if let Some(part) = Part::whole(&mut view.adjacency, &view.layer_sizes)? {
            let first = story.occupied.iter().flatten().next();
            let first = first.copied().unwrap_or(0);
            view.is_whole = true;
            view.current = Some(Planned {
                plan: Plan::new(graph, part, scene, first, view.springs),
                positions: 0..=story.plies.len(),
            });
        }
        Ok(view)
    }

    /// Takes the current plan if it can show `moment`, and otherwise makes one that also serves the next few plies.
    fn take_plan(&mut self, moment: &Moment) -> Result<Planned> {
        let first = moment.marked.start.min(moment.after);
        let last = moment.marked.end.max(moment.after);
        if let Some(current) = self.current.take()
            && current.positions.contains(&first)
            && current.positions.contains(&last)
        {
            return Ok(current);
        }
        let is_crowded = moment.scene.setup > 0;
        let ahead = if is_crowded { CROWDED_SPAN } else { PART_SPAN };
        let last = last.max(first + ahead).min(self.story.plies.len());
        Ok(Planned {
            plan: self.plan_around(&moment.scene, first, last)?,
            positions: first..=last,
        })
    }

    /// A plan of the part in which play goes on from position `first` to position `last`.
    fn plan_around(&mut self, scene: &Scene, first: usize, last: usize) -> Result<Plan> {
        let mut steps: Vec<Step> = Vec::new();
        for ply in &self.story.plies[first..last] {
            steps.extend(ply.steps.iter().take(MAX_STEPS_FOLLOWED));
        }
        let mut seeds: Vec<u32> = steps.iter().flat_map(|step| [step.from, step.to]).collect();
        seeds.extend(self.story.occupied[first..=last].iter().flatten());
        seeds.extend(scene.goals.vertices.iter().take(MAX_GOALS_SOUGHT));
        if let Some(pairs) = &scene.pairs {
            // The pairs in play matter most, so each is there whole.
            for index in 0..seeds.len() {
                if let Some(partner) = (pairs.partner)(seeds[index]) {
                    seeds.push(partner);
                    steps.push(Step::new(seeds[index], partner));
                }
            }
        }
        if seeds.is_empty() {
            seeds.push(0);
        }
        let part = Part::around(&mut self.adjacency, &seeds, &steps)?;
        let plan = Plan::new(self.graph, part, scene, seeds[0], self.springs);
        Ok(plan)
    }

    fn note(&self) -> Option<String> {
        if self.is_whole {
            return None;
        }
        let vertices = count(self.graph.vertex_count().into(), "vertex");
        let edges = count(self.graph.edge_count(), "edge");
        let middle = if self.story.is_question {
            "pieces"
        } else {
            "line of play"
        };
        Some(format!(
            "With {vertices} and {edges}, the board is too large to draw whole: \
             this is the part around the {middle}."
        ))
    }
}

impl View for GraphView<'_> {
    fn span(&self) -> usize {
        if self.is_whole { WHOLE_SPAN } else { PART_SPAN }
    }

    fn is_whole(&self) -> bool {
        self.is_whole
    }

    fn draw(&mut self, moment: &Moment) -> Result<Figure> {
        let planned = self.take_plan(moment)?;
        let plan = &planned.plan;
        let mut tones = BTreeSet::new();
        let pairs = play::pairs(plan, &moment.scene);
        self.has_pairs |= !pairs.is_empty();
        let arrows = play::arrows(plan, moment, &self.story.plies);
        let fragments = vec![
            bands(plan, &moment.scene, &self.layer_sizes).into(),
            pairs.into(),
            plan.edges.clone(),
            plan.draw_vertices(&moment.scene, &mut tones).into(),
            arrows.lines.into(),
            plan.weights.clone(),
            arrows.badges.into(),
            play::goals(plan, &moment.scene).into(),
            play::pieces(plan, &moment.pieces).into(),
        ];
        let figure = Figure {
            frame: plan.frame,
            fragments,
            tones,
            note: self.note(),
        };
        self.current = Some(planned);
        Ok(figure)
    }

    fn legend(&self, usage: &Usage) -> Vec<Entry> {
        let mut entries = usage.tone_entries(shape_sample);
        if self.graph.is_weighted() {
            let sample = strands::sample(line_sample());
            entries.push(Entry::new(sample, "edge, and what it costs"));
        }
        if let Some(pairs) = usage.scene.pairs.as_ref().filter(|_| self.has_pairs) {
            // A bar reaches beyond its ends.
            let sample = play::pair(line_sample().between(0.25, 0.75));
            entries.push(Entry::new(sample, pairs.meaning));
        }
        for player in usage.movers() {
            let meaning = format!("move of {}, numbered by ply", usage.players[player]);
            entries.push(Entry::new(line_sample().arrow(player), meaning));
        }
        if usage.scene.layers.is_some() {
            let sample = line_sample().line(svg::FOREGROUND, svg::DOTTED);
            entries.push(Entry::new(sample, "edge that gains no layer"));
        }
        entries
    }

    fn spots(&self) -> Vec<Spot> {
        let current = self.current.as_ref();
        current.map_or_else(Vec::new, |planned| planned.plan.spots())
    }
}
