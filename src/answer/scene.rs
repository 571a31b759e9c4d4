//! What a position looks like, with no word of any game's rules or any medium.

use crate::value::{Outcome, Value};

/// A vertex, and what stands on it.
pub type Piece = (u32, &'static str);

/// A kind of vertex or cell. On a scaled map of a grid, the later ones hide the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Plain,
    Won,
    Lost,
    Drawn,
    Away,
    Open,
    Stone,
    Sealed,
    Inside,
    Wall,
    Treasure,
}

/// A vertex's or a cell's kind, and a few characters about it.
pub struct Mark {
    pub tone: Tone,
    pub note: String,
}

impl Mark {
    pub fn bare(tone: Tone) -> Self {
        Self {
            tone,
            note: String::new(),
        }
    }

    pub fn valued(value: Value) -> Self {
        match (value.outcome(), value.plies().unwrap_or(0)) {
            (Outcome::Win, plies) => Self {
                tone: Tone::Won,
                note: format!("win {plies}"),
            },
            (Outcome::Loss, plies) => Self {
                tone: Tone::Lost,
                note: format!("loss {plies}"),
            },
            (Outcome::Draw, _) => Self {
                tone: Tone::Drawn,
                note: "draw".into(),
            },
        }
    }
}

/// Each vertex's layer from 1, or 0 for none; and a layer's title.
type Layers<'a> = (&'a [u32], fn(u32) -> String);

pub struct Scene<'a> {
    /// The mark of a vertex, or of a cell by its index. Marks are made on demand, since a board can be huge.
    pub mark: Box<dyn Fn(usize) -> Mark + 'a>,
    pub legend: Vec<(Tone, &'static str)>,
    pub layers: Option<Layers<'a>>,
    /// The layers up to this one are on fire.
    pub burnt: u32,
    /// The plies that only place pieces. Where there are any, the marks change with every round.
    pub setup: usize,
}

impl<'a> Scene<'a> {
    pub fn new(mark: impl Fn(usize) -> Mark + 'a, legend: &[(Tone, &'static str)]) -> Self {
        Self {
            mark: Box::new(mark),
            legend: legend.into(),
            layers: None,
            burnt: 0,
            setup: 0,
        }
    }
}
