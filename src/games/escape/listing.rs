//! Escape in the list of games.

use super::position::Fugitive;
use super::solve::Ground;
use super::{Escape, judge, verify};
use crate::answer::{
    Answer, Edges, Example, Listing, Marks, PlayedOn, Position, Setting, SettingKind, Settings,
};
use crate::board::{Board, Graph, Maze};
use crate::error::{Error, Hint, Message, Result, count};
use crate::limits::Limits;
use crate::solver::Solver;

/// A vertex in a list that doubles.
const BYTES_PER_EXIT: u64 = 8;

pub const FIRES: Setting = Setting {
    name: "fire",
    kind: SettingKind::Vertices,
    help: "a vertex that burns at the start; it may be repeated [default: none; in a maze, every F, M and *]",
    marks: Marks::All("FM*"),
};

const EXITS: Setting = Setting {
    name: "exit",
    kind: SettingKind::Vertices,
    help: "a vertex on which the runner wins; it may be repeated [default: in a maze, every open cell on the border]",
    marks: Marks::None,
};

const EXAMPLES: &[Example] = &[
    Example::new(
        "A burning maze",
        include_str!("../../../boards/burning.txt"),
    ),
    Example::new("Twelve towns", include_str!("../../../boards/country.txt"))
        .with(&[("fire", "8"), ("exit", "10, 12")]),
];

pub const LISTING: Listing = Listing {
    settings: &[Setting::START, FIRES, EXITS],
    problems: &[judge::PROBLEM],
    examples: EXAMPLES,
    ..Listing::new(
        "escape",
        "Reach an exit before a spreading fire does (UVa 11624, \"Fire!\")",
        PlayedOn::Graph(Edges::TwoWayByDefault),
        answer,
    )
};

/// The vertices that the settings give, or their defaults.
pub struct Places {
    pub start: u32,
    pub fires: Vec<u32>,
    pub exits: Vec<u32>,
}

fn answer<'a>(
    board: Board<'a>,
    settings: &Settings,
    solver: &Solver,
) -> Result<Box<dyn Answer + 'a>> {
    let graph = board.graph()?;
    let limits = solver.begin();
    let Places {
        start,
        fires,
        exits,
    } = places(graph, settings, &limits.holding(graph.bytes()))?;
    let ground = Ground::new(graph, fires, exits)?;
    Ok(Box::new(Escape::solve(ground, start, limits)?))
}

pub fn places(graph: &Graph, settings: &Settings, limits: &Limits) -> Result<Places> {
    let start = settings.start(graph)?;
    let fires = settings
        .all_vertices(&FIRES, graph, limits)?
        .unwrap_or_default();
    let exits = match (settings.all_vertices(&EXITS, graph, limits)?, graph.maze()) {
        (Some(exits), _) => exits,
        (None, Some(maze)) => border(maze, limits)?,
        (None, None) => {
            let cause =
                Message::from("only a maze has exits of its own, so they must be given: use ");
            return Err(Error::input(cause.and(Hint::Setting(EXITS.name))));
        }
    };
    Ok(Places {
        start,
        fires,
        exits,
    })
}

/// The open cells on the border.
pub fn border(maze: &Maze, limits: &Limits) -> Result<Vec<u32>> {
    let rows = maze.rows();
    let columns = maze.columns();
    let most = 2 * (rows + columns) as u64;
    limits.afford(BYTES_PER_EXIT * most, || {
        format!("a border of {}", count(most, "cell"))
    })?;

    let mut exits = Vec::new();
    for row in 1..=rows {
        let is_inner = 1 < row && row < rows;
        let step = if is_inner { columns.max(2) - 1 } else { 1 };
        let on_the_border = (1..=columns).step_by(step);
        exits.extend(on_the_border.filter_map(|column| maze.vertex_at([row, column])));
    }
    Ok(exits)
}

impl Answer for Escape<'_> {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Fugitive::new(self))
    }

    fn verify(&self, limits: &Limits) -> Result<()> {
        verify::verify(self, limits)
    }

    fn bytes(&self) -> u64 {
        self.ground.bytes() + self.course.bytes()
    }
}
