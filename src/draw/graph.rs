//! Draws a graph: its layers, edges and vertices, the pieces on it, and moves as numbered arrows.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::ink::{self, Curve, DARK, FIRE, Point};
use super::part::{self, Part};
use super::{Figure, View, layout};
use crate::answer::{Scene, name};
use crate::board::Graph;
use crate::error::count;
use crate::session::Story;

const HEIGHT: f64 = 38.0;

pub struct GraphView<'a> {
    graph: &'a Graph,
    story: &'a Story<'a>,
    is_whole: bool,
    layer_sizes: BTreeMap<u32, usize>,
    /// The positions, by plies played, for which the plan was made.
    aim: Range<usize>,
    plan: Option<Plan>,
}

/// A part of the graph, laid out. Vertices are known by their places in it.
struct Plan {
    part: Part,
    points: Vec<Point>,
    widths: Vec<f64>,
    /// The layers that are shown, in order, and how far apart.
    layers: Vec<u32>,
    pitch: f64,
    curves: BTreeMap<(usize, usize), Curve>,
    frame: [f64; 4],
}

impl<'a> GraphView<'a> {
    pub fn new(graph: &'a Graph, story: &'a Story<'a>, scene: &Scene) -> Self {
        let layers = scene.layers.map(|layers| layers.of);
        let first = story
            .pieces
            .iter()
            .flatten()
            .next()
            .map_or(0, |piece| piece.vertex);
        let plan = Part::whole(graph, layers).map(|part| Plan::new(graph, part, scene, first));
        let (is_whole, layer_sizes) = (plan.is_some(), part::sizes(layers.unwrap_or_default()));
        Self {
            graph,
            story,
            is_whole,
            layer_sizes,
            aim: 0..if is_whole { usize::MAX } else { 0 },
            plan,
        }
    }

    fn aim_at(&mut self, scene: &Scene, after: usize, marked: &Range<usize>) {
        let (first, last) = (marked.start.min(after), marked.end.max(after));
        if !self.aim.contains(&first) || !self.aim.contains(&last) {
            let ahead = if scene.setup > 0 { 4 } else { self.span() };
            self.aim = first..last.max(first + ahead).min(self.story.plies.len()) + 1;
            let steps: Vec<_> = self.story.plies[first..self.aim.end - 1]
                .iter()
                .flat_map(|ply| ply.steps.iter().take(8).map(|step| (step.from, step.to)))
                .collect();
            let pieces = self.story.pieces[self.aim.clone()]
                .iter()
                .flatten()
                .map(|piece| piece.vertex);
            let mut seeds: Vec<_> = steps
                .iter()
                .flat_map(|&(from, to)| [from, to])
                .chain(pieces)
                .collect();
            seeds.extend(seeds.is_empty().then_some(0));
            let (first, layers) = (seeds[0], scene.layers.map(|layers| layers.of));
            self.plan = Some(Plan::new(
                self.graph,
                Part::around(self.graph, layers, seeds, &steps),
                scene,
                first,
            ));
        }
    }

    fn bands(&self, plan: &Plan, scene: &Scene) -> String {
        let (
            Some(
                all @ crate::answer::Layers {
                    of: layers, title, ..
                },
            ),
            [_, top, _, height],
        ) = (scene.layers, plan.frame)
        else {
            return String::new();
        };
        let band = |(column, &layer): (usize, &u32)| {
            let (x, burns) = (column as f64 * plan.pitch, all.spent_label(layer));
            let paint = if burns.is_some() {
                format!(r#"fill="{FIRE}" opacity=".2""#)
            } else {
                r#"fill="currentColor" opacity=".05""#.into()
            };
            let hidden = self.layer_sizes[&layer]
                - plan
                    .part
                    .vertices
                    .iter()
                    .filter(|&&v| layers[v as usize] == layer)
                    .count();
            let foot = [
                burns.map(String::from),
                (hidden > 0).then(|| format!("+{hidden} more")),
            ];
            ink::rect(
                [x, top + height / 2.0],
                [plan.pitch - 6.0, height],
                &format!(r#"rx="6" {paint}"#),
            ) + &ink::label(
                [x, top + 15.0],
                12.0,
                r#"fill="currentColor" font-weight="bold""#,
                &title(layer),
            ) + &ink::label(
                [x, top + height - 13.0],
                11.0,
                r#"fill="currentColor""#,
                &foot
                    .into_iter()
                    .flatten()
                    .collect::<Vec<String>>()
                    .join(", "),
            )
        };
        plan.layers.iter().enumerate().map(band).collect()
    }

    /// Edges that lead to the next layer are solid, and the others dotted.
    fn edges(&self, plan: &Plan, scene: &Scene) -> String {
        let edge = |&(a, b): &(usize, usize)| {
            let [from, to] = [a, b].map(|end| {
                scene
                    .layers
                    .map(|layers| layers.of[plan.part.vertices[end] as usize])
            });
            let idle = from
                .zip(to)
                .is_some_and(|(from, to)| from == to || self.graph.is_directed() && to < from);
            let more = if idle { ink::IDLE } else { "" };
            plan.curves[&(a, b)].stroke(
                "currentColor",
                more,
                if self.graph.is_directed() { 8.0 } else { 0.0 },
            )
        };
        format!(
            r#"<g opacity=".45" stroke-width="1.3">{}</g>"#,
            plan.part.edges.iter().map(edge).collect::<String>()
        )
    }

    /// Each step once, with the numbers of the plies that take it. A mistake has a question mark.
    fn arrows(&self, plan: &Plan, scene: &Scene, marked: Range<usize>) -> String {
        let mut steps: BTreeMap<_, (usize, Vec<String>)> = BTreeMap::new();
        for (index, ply) in marked.clone().zip(&self.story.plies[marked]) {
            for &crate::answer::Step { from, to } in ply
                .steps
                .iter()
                .filter(|step| !step.is_stay() || scene.setup == 0)
            {
                let Some(ends) = plan.part.place(from).zip(plan.part.place(to)) else {
                    continue;
                };
                let (numbers, number) = (
                    &mut steps.entry(ends).or_insert((ply.player, Vec::new())).1,
                    format!("{}{}", index + 1, if ply.mistake { "?" } else { "" }),
                );
                numbers.extend((numbers.last() != Some(&number)).then_some(number));
            }
        }
        let (mut lines, mut badges) = (String::new(), String::new());
        for (&(a, b), (player, numbers)) in &steps {
            let backwards = || {
                plan.curves
                    .get(&(b, a))
                    .map(|&Curve([from, via, to])| Curve([to, via, from]))
            };
            let returns = a != b && !self.graph.is_directed() && steps.contains_key(&(b, a));
            let Some(curve) = returns
                .then(|| plan.route(a, b, true))
                .or(plan.curves.get(&(a, b)).copied())
                .or_else(backwards)
            else {
                continue;
            };
            lines += &curve.arrow(*player);
            badges += &ink::badge(
                curve.at(0.42),
                *player,
                &if numbers.len() > 2 {
                    format!("{},…", numbers[0])
                } else {
                    numbers.join(",")
                },
            );
        }
        lines + &badges
    }

    /// The first kind of piece is named above its vertex, and another kind below.
    fn pieces(&self, plan: &Plan, after: usize) -> String {
        let mut piles: BTreeMap<_, u64> = BTreeMap::new();
        self.story.pieces[after].iter().for_each(|&piece| {
            *piles
                .entry((piece.vertex, piece.name, piece.player))
                .or_default() += 1
        });
        let pile = |(&(vertex, kind, player), &number): (&(u32, &str, usize), &u64)| {
            let [x, y] = plan.points[plan.part.place(vertex)?];
            let below = piles
                .range((vertex, "", 0)..(vertex, kind, 0))
                .next()
                .is_some();
            let text = if number == 1 {
                kind.into()
            } else {
                count(number, kind)
            };
            Some(ink::badge(
                [x, y + (HEIGHT / 2.0 + 6.0) * if below { 1.0 } else { -1.0 }],
                player,
                &text,
            ))
        };
        format!(
            r#"<g class="pieces">{}</g>"#,
            piles.iter().filter_map(pile).collect::<String>()
        )
    }
}

impl View for GraphView<'_> {
    fn span(&self) -> usize {
        if self.is_whole { 24 } else { 10 }
    }

    fn draw(&mut self, scene: &Scene, after: usize, marked: Range<usize>) -> Figure {
        self.aim_at(scene, after, &marked);
        let (plan, mut tones, mut vertices) = (
            self.plan.as_ref().expect("aiming makes a plan"),
            BTreeSet::new(),
            String::new(),
        );
        for ((&vertex, &[x, y]), &width) in plan
            .part
            .vertices
            .iter()
            .zip(&plan.points)
            .zip(&plan.widths)
        {
            let (mark, name, dark) = (
                (scene.mark)(vertex as usize),
                name(self.graph, vertex),
                format!(r#"fill="{DARK}""#),
            );
            tones.insert(mark.tone);
            vertices += &format!(
                "<g><title>{}</title>{}",
                ink::escape(&ink::shorten(&name, 200)),
                ink::shape(mark.tone, [x, y], [width, HEIGHT])
            );
            vertices += &ink::label(
                [x, y - if mark.note.is_empty() { 0.0 } else { 6.0 }],
                13.0,
                &format!(r#"{dark} font-weight="bold""#),
                &ink::shorten(&name, 16),
            );
            vertices += &(ink::label([x, y + 9.0], 10.0, &dark, &mark.note) + "</g>");
        }
        let pieces = [
            self.bands(plan, scene),
            self.edges(plan, scene),
            vertices,
            self.arrows(plan, scene, marked),
            self.pieces(plan, after),
        ];
        let note = (!self.is_whole).then(|| {
            let (vertices, edges) = (
                count(self.graph.vertex_count().into(), "vertex"),
                count(self.graph.edge_count(), "edge"),
            );
            format!(
                "With {vertices} and {edges}, the board is too large to draw whole: \
                 this is the part around the line of play."
            )
        });
        Figure {
            frame: plan.frame,
            pieces: pieces.map(Rc::from).into(),
            tones,
            note,
        }
    }
}

impl Plan {
    fn new(graph: &Graph, mut part: Part, scene: &Scene, first: u32) -> Self {
        part.edges.retain(|(a, b)| a != b || scene.layers.is_none());
        let width = |&vertex: &u32| {
            let (name, note) = (
                ink::width(&ink::shorten(&name(graph, vertex), 16), 14.0),
                ink::width(&(scene.mark)(vertex as usize).note, 10.0),
            );
            ((name.max(note) + 16.0).max(44.0) / 2.0).ceil() * 2.0
        };
        let widths: Vec<_> = part.vertices.iter().map(width).collect();
        let (mut layers, pitch) = (
            Vec::new(),
            widths.iter().copied().fold(0.0, f64::max) + 58.0,
        );
        let (points, rise) = if let Some(crate::answer::Layers { of, .. }) = scene.layers {
            // Vertices in no layer come last.
            let order = |&vertex: &u32| of[vertex as usize].wrapping_sub(1);
            let orders = Vec::from_iter(part.vertices.iter().map(order).collect::<BTreeSet<_>>());
            let columns: Vec<_> = part
                .vertices
                .iter()
                .map(|vertex| orders.partition_point(|&other| other < order(vertex)))
                .collect();
            layers.extend(orders.iter().map(|order| order.wrapping_add(1)));
            (layout::in_columns(&part, &columns), HEIGHT + 24.0)
        } else {
            (
                layout::by_springs(&part, part.place(first).unwrap_or(0)),
                HEIGHT + 62.0,
            )
        };
        let points = points
            .iter()
            .map(|[x, y]| [(x * pitch).round(), (y * rise).round()])
            .collect();
        let mut plan = Self {
            part,
            points,
            widths,
            layers,
            pitch,
            curves: BTreeMap::new(),
            frame: [0.0; 4],
        };
        let route = |&(a, b): &(usize, usize)| {
            ((a, b), plan.route(a, b, plan.part.edges.contains(&(b, a))))
        };
        plan.curves = plan.part.edges.iter().map(route).collect();
        let (side, ends) = if plan.layers.is_empty() {
            (pitch / 2.0 - 16.0, 38.0)
        } else {
            (pitch / 2.0, 56.0)
        };
        let corners = plan
            .points
            .iter()
            .flat_map(|[x, y]| [[x - side, y - ends - 4.0], [x + side, y + ends - 6.0]]);
        let bulges = plan
            .curves
            .values()
            .map(|curve| curve.at(0.5))
            .flat_map(|[x, y]| [[x - 14.0, y - 14.0], [x + 14.0, y + 14.0]]);
        let grow = |[left, top, right, bottom]: [f64; 4], [x, y]: Point| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        };
        let [left, top, right, bottom] = corners
            .chain(bulges)
            .fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], grow);
        Self {
            frame: [left, top, right - left, bottom - top].map(f64::round),
            ..plan
        }
    }

    fn covers(&self, place: usize, [x, y]: Point, margin: f64) -> bool {
        (x - self.points[place][0]).abs() < self.widths[place] / 2.0 + margin
            && (y - self.points[place][1]).abs() < HEIGHT / 2.0 + margin
    }

    /// The least bent curve between two vertices that passes through the fewest others. With `keeps_left` it leaves
    /// room for one that comes back.
    fn route(&self, a: usize, b: usize, keeps_left: bool) -> Curve {
        if a == b {
            let (x, y) = (self.points[a][0] + self.widths[a] / 2.0, self.points[a][1]);
            return Curve([[x - 1.0, y - 12.0], [x + 52.0, y], [x + 1.0, y + 12.0]]);
        }
        let bend = |step: i32| {
            f64::from(if keeps_left {
                step + 1
            } else {
                (step + 1) / 2 * (step % 2 * 2 - 1)
            }) * 13.0
        };
        let samples = || (0..=100).map(|step| f64::from(step) / 100.0);
        let hits = |curve: &Curve| {
            let is_hit = |&other: &usize| {
                other != a
                    && other != b
                    && samples()
                        .step_by(2)
                        .any(|t| self.covers(other, curve.at(t), 5.0))
            };
            (0..self.points.len()).filter(is_hit).count()
        };
        let curves = (0..if keeps_left { 5 } else { 11 })
            .map(|step| Curve::new(self.points[a], self.points[b], bend(step)));
        let curve = curves.min_by_key(hits).expect("some curves are tried");
        let leaves = samples()
            .find(|&t| !self.covers(a, curve.at(t), 0.0))
            .unwrap_or(0.0);
        curve.between(
            leaves,
            samples()
                .rfind(|&t| !self.covers(b, curve.at(t), 0.0))
                .unwrap_or(1.0),
        )
    }
}
