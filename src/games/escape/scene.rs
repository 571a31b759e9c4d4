//! What an escape looks like: when each vertex burns, and where the runner can be before that.

use super::position::Fugitive;
use super::solve::{BurnTimes, Spot};
use crate::answer::{Depict, Goals, Mark, Piece, Scene, Spread, Tone};
use crate::error::Result;
use crate::limits::Limits;

/// On a board with more vertices and edges than this, the arrivals of one scene serve for the best moves after it.
const MAX_SMALL_BOARD: u64 = 10_000;
/// A drawing has so many positions at a time, each with its arrivals: the start, the one that it draws, and the end.
const POSITIONS_DRAWN: u64 = 3;
/// So many cells of a maze are searched in the time that one vertex of another board takes.
const CELLS_PER_VERTEX: u64 = 8;

const ON_FIRE: &str = "on fire";

/// How soon the runner can be on each vertex, if no fire is in his way.
pub struct Arrivals {
    /// When he sets out.
    time: u64,
    /// His steps plus 1, or 0 if there is no way.
    depths: Vec<u32>,
}

impl Arrivals {
    /// When he can be on a vertex, if that is before the fire. Then so it is all along his way.
    fn safely_on(&self, vertex: u32, times: BurnTimes) -> Option<u64> {
        let steps = self.depths[vertex as usize].checked_sub(1)?;
        let time = self.time + u64::from(steps);
        times.is_safe(Spot { vertex, time }).then_some(time)
    }
}

impl Fugitive<'_, '_> {
    /// Whether each scene can afford a search of its own.
    pub(super) fn is_on_a_small_board(&self) -> bool {
        self.escape.ground.graph.size() <= MAX_SMALL_BOARD
    }

    fn arrivals(&self, limits: &Limits) -> Result<&Arrivals> {
        if let Some(arrivals) = self.arrivals.get() {
            return Ok(arrivals);
        }
        let Spot { vertex, time } = self.course.spot;
        let ground = &self.escape.ground;
        let depths = ground.depths_from(&[vertex], POSITIONS_DRAWN, limits)?;
        Ok(self
            .arrivals
            .get_or_init(|| Arrivals { time, depths }.into()))
    }

    fn fire<'s>(&self, times: BurnTimes<'s>) -> Spread<'s> {
        let last = self.course.spot.time + 1;
        Spread {
            waves: times.depths,
            last: last.try_into().unwrap_or(u32::MAX),
            first_time: 0,
            label: ON_FIRE,
            title: wave_title,
            meaning: "time at which a cell burns",
        }
    }

    /// Adds the fire and the exits to a scene.
    fn furnish<'s>(&'s self, mut scene: Scene<'s>, fire: Spread<'s>) -> Scene<'s> {
        let ground = &self.escape.ground;
        scene.legend.insert(0, (Tone::Spent, ON_FIRE));
        scene.spread = Some(fire).filter(|_| !ground.fires.is_empty());
        scene.goals = Goals {
            vertices: &ground.exits,
            name: "exit",
        };
        scene
    }
}

impl Depict for Fugitive<'_, '_> {
    fn scene(&self, limits: &Limits) -> Result<Scene<'_>> {
        let times = self.escape.ground.burn_times(limits)?;
        let arrivals = self.arrivals(limits)?;
        let fire = self.fire(times);
        let is_maze = self.escape.ground.graph.maze().is_some();
        let mark = move |vertex: usize| {
            let vertex = vertex as u32;
            let note = fire.note(vertex);
            if fire.has_reached(vertex) {
                return Mark::new(Tone::Spent, note);
            }
            if let Some(time) = arrivals.safely_on(vertex, times) {
                return Mark::new(Tone::Won, format!("here at {time}, {note}")).with_number(time);
            }
            let tone = match times.of(vertex) {
                None => Tone::Away,
                // In a maze a plain cell takes its colour from its time.
                Some(_) if is_maze => Tone::Plain,
                Some(_) => Tone::Lost,
            };
            Mark::new(tone, note)
        };
        let safe = if self.is_on_a_small_board() {
            "he can be here before the fire"
        } else {
            "from where he sets out, he can be here before the fire"
        };
        let legend = [
            (Tone::Won, safe),
            (Tone::Lost, "he cannot be here before the fire"),
            (Tone::Away, "neither he nor the fire gets here"),
        ];
        let mut scene = Scene::new(mark, &legend);
        scene.numbers = "earliest time at which he can be there";
        scene.regions = &[Tone::Won, Tone::Away];
        Ok(self.furnish(scene, fire))
    }

    fn bare_scene(&self, limits: &Limits) -> Result<Scene<'_>> {
        let fire = self.fire(self.escape.ground.burn_times(limits)?);
        let mark = move |vertex: usize| {
            let vertex = vertex as u32;
            let tone = if fire.has_reached(vertex) {
                Tone::Spent
            } else {
                Tone::Plain
            };
            Mark::new(tone, fire.note(vertex))
        };
        Ok(self.furnish(Scene::new(mark, &[]), fire))
    }

    fn question(&self) -> String {
        "Can the runner reach an exit, and how soon? If not, how long can he last?".into()
    }

    fn search_size(&self) -> u64 {
        let graph = self.escape.ground.graph;
        match graph.maze() {
            Some(maze) => (maze.rows() * maze.columns()) as u64 / CELLS_PER_VERTEX,
            None if graph.is_directed() => {
                // Each step may take a search of its own.
                let searches = graph.row(self.course.spot.vertex).len() as u64 + 1;
                searches.saturating_mul(graph.size())
            }
            None => graph.size(),
        }
    }

    fn pieces(&self) -> Vec<Piece> {
        vec![Piece::new(self.course.spot.vertex, "runner")]
    }
}

fn wave_title(wave: u32) -> String {
    match wave.checked_sub(1) {
        Some(time) => format!("burns at {time}"),
        None => "never burns".into(),
    }
}
