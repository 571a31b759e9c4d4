//! Draws a maze: cell by cell if it is small, and otherwise as an overview beside a window of cells.
//!
//! A figure of a page has one pane, which follows play. A picture has one figure, with the whole route, and where the end
//! of that looks different or lies elsewhere, a second pane for it. The origin is the first pane's top left corner.

mod floor;
mod legend;
mod overview;
pub(super) mod route;
mod signs;
mod trail;

use std::collections::BTreeSet;
use std::rc::Rc;

use self::floor::{Floor, Heat, Seen};
use self::overview::Overview;
use self::route::Route;
use self::trail::Trail;
use super::figure::{Figure, Moment, View};
use super::grid::{Camera, Cell, Extent, Map, Pane, Window};
use super::ledger::Ledger;
use super::legend::{Entry, Usage};
use super::spot::Spot;
use super::svg::{self, BOLD, FOREGROUND, Frame, Point};
use crate::answer::{Piece, Scene};
use crate::board::Maze;
use crate::error::{Result, count};
use crate::session::Story;

/// The longest side of a maze that is drawn whole.
const MAX_WHOLE_SIDE: usize = 41;
/// The distance between the middles of two cells. It leaves room for the route between two numbers.
const PITCH: f64 = 38.0;
/// A larger maze has a map with this long side and a window of this extent: in a picture, and on a page.
const PICTURE_MAP_SIDE: f64 = 740.0;
const PICTURE_WINDOW: Extent = Extent::new(9, 13);
const PAGE_MAP_SIDE: f64 = 460.0;
const PAGE_WINDOW: Extent = Extent::new(13, 13);
/// A window that follows play keeps so many cells around it in sight.
const SIGHT: Extent = Extent::new(5, 5);

/// Two panes of a whole maze stand side by side if each is no wider than this.
const MAX_PAIRED_WIDTH: f64 = 860.0;
const HEADING_FONT_SIZE: f64 = 13.0;
const HEADING_HEIGHT: f64 = 26.0;
/// How strongly a page shows the route beside the last ply.
const FAINT: &str = r#"opacity=".3""#;

pub struct MazeView<'a> {
    maze: &'a Maze,
    story: &'a Story<'a>,
    ledger: &'a Ledger<'a>,
    camera: Camera,
    route: Route<'a>,
    heat: Heat,
    /// Only a large maze has these. The overview is drawn from the first scene that is shown.
    map: Option<Map>,
    overview: Option<Rc<str>>,
    backdrop: Option<Backdrop>,
    seen: Seen,
    /// One of each kind that has been shown.
    pieces: BTreeSet<Piece>,
}

/// All of a pane that stays the same from ply to ply.
#[derive(Clone)]
struct Backdrop {
    pane: Pane,
    walls: Rc<str>,
    route: Rc<str>,
    goals: Rc<str>,
}

impl<'a> MazeView<'a> {
    /// A view of a story that starts with `scene`.
    pub fn new(
        maze: &'a Maze,
        story: &'a Story<'a>,
        scene: &Scene,
        camera: Camera,
        ledger: &'a Ledger<'a>,
    ) -> Result<Self> {
        let extent = Extent::of_maze(maze);
        let map_side = match camera {
            Camera::Fixed => PICTURE_MAP_SIDE,
            Camera::Following | Camera::Live(_) => PAGE_MAP_SIDE,
        };
        Ok(Self {
            maze,
            story,
            ledger,
            camera,
            route: Route::follow(story, ledger)?,
            heat: Heat::new(scene.spread),
            map: (extent.long_side() > MAX_WHOLE_SIDE).then(|| Map::new(extent, map_side)),
            overview: None,
            backdrop: None,
            seen: Seen::default(),
            pieces: BTreeSet::new(),
        })
    }

    /// The window for a moment. On a page it stays where it is for as long as it shows play well.
    fn window(&self, moment: &Moment) -> Window {
        let extent = Extent::of_maze(self.maze);
        if self.map.is_none() {
            return Window::whole(extent);
        }
        if let Camera::Live(Some(middle)) = self.camera {
            return Window::around(extent, middle, PAGE_WINDOW);
        }
        let middle = Cell::of_vertex(self.maze, self.focus(moment));
        if self.camera == Camera::Fixed {
            return Window::around(extent, middle, PICTURE_WINDOW);
        }
        let near = Window::around(extent, middle, SIGHT);
        match &self.backdrop {
            Some(Backdrop { pane, .. }) if near.cells().all(|cell| pane.window.contains(cell)) => {
                pane.window.clone()
            }
            _ => Window::around(extent, middle, PAGE_WINDOW),
        }
    }

    /// The vertex of the piece that has just moved or, where each side has its own, of the first piece.
    fn focus(&self, moment: &Moment) -> u32 {
        let last = moment.after.checked_sub(1);
        let last = last.and_then(|index| self.story.plies.get(index));
        let step = last.and_then(|ply| ply.steps.first());
        match step {
            Some(step) if moment.scene.setup == 0 => step.to,
            _ => moment.pieces.first().map_or(0, |piece| piece.vertex),
        }
    }

    fn backdrop(&self, pane: Pane, scene: &Scene) -> Backdrop {
        if let Some(kept) = self.backdrop.as_ref().filter(|kept| kept.pane == pane) {
            return kept.clone();
        }
        let mut route = self.trail(&pane, scene).whole();
        if self.camera != Camera::Fixed {
            route = format!("<g {FAINT}>{route}</g>");
        }
        Backdrop {
            walls: (pane.rulers() + &floor::walls(self.maze, &pane)).into(),
            route: route.into(),
            goals: floor::goals(self.maze, &pane, scene).into(),
            pane,
        }
    }

    fn trail<'t>(&'t self, pane: &'t Pane, scene: &'t Scene) -> Trail<'t> {
        Trail {
            maze: self.maze,
            pane,
            route: &self.route,
            scene,
        }
    }

    /// The fragments of one pane, back to front, with what they show added to `seen`.
    fn draw_pane(&self, backdrop: &Backdrop, moment: &Moment, seen: &mut Seen) -> Vec<Rc<str>> {
        let floor = Floor {
            maze: self.maze,
            pane: &backdrop.pane,
            scene: &moment.scene,
            heat: self.heat,
        };
        let patches = floor.patches(seen);
        let trail = self.trail(&backdrop.pane, &moment.scene);
        let marked = &self.story.plies[moment.marked.clone()];

        let mut fragments = patches.tones;
        fragments.push(backdrop.walls.clone());
        fragments.push(floor.pairs(seen).into());
        fragments.push(trail.mistakes(marked).into());
        fragments.push(backdrop.route.clone());
        if self.camera != Camera::Fixed {
            fragments.push(trail.steps(marked).into());
        }
        fragments.push(backdrop.goals.clone());
        fragments.push(trail.mistake_numbers(moment.marked.start, marked).into());
        fragments.push(trail.pieces(&moment.pieces).into());
        fragments.extend(patches.numbers);
        fragments.retain(|fragment| !fragment.is_empty());
        fragments
    }

    /// Whether a figure needs a second pane, for the end of the route.
    fn shows_the_end(&self, moment: &Moment) -> bool {
        let differs = self.map.is_some() || moment.scene.spread.is_some() || moment.scene.setup > 0;
        self.camera == Camera::Fixed && self.route.plies > moment.after && differs
    }

    /// Adds that pane, beside the first or below it, and a heading to each. It gives the pane's window.
    fn add_the_end(&self, figure: &mut Figure, moment: &Moment, seen: &mut Seen) -> Result<Window> {
        let end = Moment {
            scene: self.story.scene(&*self.route.end)?,
            pieces: self.route.end.pieces(),
            after: self.route.plies,
            marked: moment.marked.clone(),
        };
        let pane = Pane {
            window: self.window(&end),
            pitch: PITCH,
        };
        let backdrop = self.backdrop(pane, &end.scene);
        let frame = &mut figure.frame;
        let mut cells = heading(frame, end.after);
        cells += &self.draw_pane(&backdrop, &end, seen).concat();
        figure.fragments.push(heading(frame, moment.after).into());

        frame.top -= HEADING_HEIGHT;
        frame.height += HEADING_HEIGHT;
        let is_beside = self.map.is_none() && frame.width <= MAX_PAIRED_WIDTH;
        let Point { x, y } = if is_beside {
            Point::new(frame.width, 0.0)
        } else {
            Point::new(0.0, frame.height)
        };
        frame.width += x;
        frame.height += y;
        let moved = format!(r#"<g transform="translate({x} {y})">{cells}</g>"#);
        figure.fragments.push(moved.into());
        Ok(backdrop.pane.window)
    }

    /// Adds the overview of a large maze, with the pieces on it and a ring around each of the `windows`.
    fn add_map(&mut self, figure: &mut Figure, moment: &Moment, windows: &[Window]) -> Result<()> {
        let Some(map) = &self.map else {
            return Ok(());
        };
        if self.overview.is_none() {
            let overview = Overview {
                maze: self.maze,
                map,
                scene: &moment.scene,
                heat: self.heat,
                limits: &self.story.limits,
            };
            let drawing = overview.draw(&self.route, &mut self.seen, self.ledger)?;
            self.overview = Some(drawing.into());
        }
        let mut marks: String = windows.iter().map(|window| map.ring(window)).collect();
        for piece in moment.pieces.iter().take(Story::MAX_OCCUPIED) {
            let center = map.center(Cell::of_vertex(self.maze, piece.vertex));
            marks += &svg::badge(center, piece.player, &piece.initials(1));
        }
        figure.frame = map.widen(figure.frame);
        figure.fragments.extend(self.overview.clone());
        figure.fragments.push(marks.into());
        Ok(())
    }

    /// What is left out of the maze, and of the route.
    fn note(&self) -> String {
        let mut note = String::new();
        if self.map.is_some() {
            let Extent { rows, columns } = Extent::of_maze(self.maze);
            note += &format!(
                "With {rows} × {columns} cells, the maze is too large to draw whole: this is a scaled \
                 map of it, and beside it the framed cells. "
            );
        }
        let is_longer_than_a_page =
            self.camera == Camera::Following && self.route.plies > self.story.plies.len();
        if is_longer_than_a_page {
            let plies = count(self.route.plies as u64, "ply");
            note += &format!(
                "The route is drawn beyond the last step of this page, for {plies} in all. "
            );
        }
        if self.camera == Camera::Fixed || is_longer_than_a_page {
            note += self.route.cut.as_deref().unwrap_or_default();
        }
        note
    }
}

impl View for MazeView<'_> {
    fn span(&self) -> usize {
        self.story.plies.len()
    }

    fn draw(&mut self, moment: &Moment) -> Result<Figure> {
        let pane = Pane {
            window: self.window(moment),
            pitch: PITCH,
        };
        let backdrop = self.backdrop(pane, &moment.scene);
        let mut seen = std::mem::take(&mut self.seen);
        let mut figure = Figure {
            frame: backdrop.pane.frame(),
            fragments: self.draw_pane(&backdrop, moment, &mut seen),
            tones: BTreeSet::new(),
            note: Some(self.note()),
        };
        let mut windows = vec![backdrop.pane.window.clone()];
        self.backdrop = Some(backdrop);
        if self.shows_the_end(moment) {
            windows.push(self.add_the_end(&mut figure, moment, &mut seen)?);
        }
        self.seen = seen;
        self.add_map(&mut figure, moment, &windows)?;
        figure.tones.clone_from(&self.seen.tones);
        let kinds = moment
            .pieces
            .iter()
            .map(|&piece| Piece { vertex: 0, ..piece });
        self.pieces.extend(kinds);
        Ok(figure)
    }

    fn legend(&self, usage: &Usage) -> Vec<Entry> {
        legend::entries(usage, &self.seen, &self.pieces)
    }

    fn spots(&self) -> Vec<Spot> {
        let backdrop = self.backdrop.as_ref();
        backdrop.map_or_else(Vec::new, |backdrop| backdrop.pane.spots())
    }

    fn map(&self) -> Option<&Map> {
        self.map.as_ref()
    }
}

/// Says above a pane's `frame` after how many plies it shows the maze.
fn heading(frame: &Frame, plies: usize) -> String {
    let text = match plies {
        0 => "At the start".into(),
        _ => format!("After {}", count(plies as u64, "ply")),
    };
    let start = Point::new(0.0, frame.top - HEADING_HEIGHT / 3.0);
    let paint = format!(r#"fill="{FOREGROUND}" {BOLD}"#);
    svg::text_from(start, HEADING_FONT_SIZE, &paint, &text)
}
