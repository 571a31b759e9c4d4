//! What a position looks like, with no word of any game's rules or of any medium.

use std::collections::BTreeMap;

use crate::value::{Outcome, Value, Weight};

/// A weight with more characters is rounded.
const MAX_WEIGHT_LEN: usize = 12;

/// A weight or a cost, short enough for a drawing.
pub fn brief_weight(weight: Weight) -> String {
    let exact = weight.to_string();
    if exact.len() <= MAX_WEIGHT_LEN {
        return exact;
    }
    let number = weight.to_f64();
    // A sum such as 0.1 + 0.2 has a long tail, and is short again once that is rounded off.
    let rounded = format!("{number:.4e}");
    let plain = rounded.parse().unwrap_or(number).to_string();
    if plain.len() < rounded.len() {
        return format!("≈{plain}");
    }
    format!("≈{rounded}")
}

/// Something that stands on a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    pub vertex: u32,
    /// A noun whose plural ends in "s".
    pub name: &'static str,
    /// Whose colour it wears: the first player's, unless it is the second's alone.
    pub player: usize,
}

impl Piece {
    pub fn new(vertex: u32, name: &'static str) -> Self {
        Self {
            vertex,
            name,
            player: 0,
        }
    }

    /// What stands for a pile of so many where there is no room for a word.
    pub fn initials(self, pile: usize) -> String {
        let initial = self.name[..1].to_uppercase();
        match pile {
            1 => initial,
            _ => format!("{pile}{initial}"),
        }
    }

    /// Each piece on a vertex that `is_shown`, with how many there are like it, in the order of the vertices.
    pub fn piles(pieces: &[Self], is_shown: impl Fn(u32) -> bool) -> Vec<(Self, usize)> {
        let mut piles = BTreeMap::new();
        for run in pieces.chunk_by(Self::eq) {
            if is_shown(run[0].vertex) {
                *piles.entry(run[0]).or_default() += run.len();
            }
        }
        piles.into_iter().collect()
    }

    /// The first `max` vertices on which `pieces` stand, each once.
    pub fn first_vertices(pieces: &[Self], max: usize) -> Vec<u32> {
        let mut vertices = Vec::new();
        for pile in pieces.chunk_by(|a, b| a.vertex == b.vertex) {
            if vertices.len() == max {
                break;
            }
            if !vertices.contains(&pile[0].vertex) {
                vertices.push(pile[0].vertex);
            }
        }
        vertices
    }
}

/// A piece's way from one vertex to another, or its stay on one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub from: u32,
    pub to: u32,
}

impl Step {
    pub fn new(from: u32, to: u32) -> Self {
        Self { from, to }
    }

    pub fn is_stay(self) -> bool {
        self.from == self.to
    }
}

/// The role of a vertex or a cell. On a scaled map of a grid, the later ones hide the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    /// A vertex with nothing to say about it.
    Plain,
    Won,
    Lost,
    Drawn,
    /// A vertex that play never reaches.
    Away,
    /// A vertex that the spread has reached.
    Spent,
    /// An empty cell.
    Open,
    /// A cell with something in it.
    Filled,
    /// A cell that takes no part in the game.
    Idle,
    /// An empty cell that is worth getting to.
    Inner,
    /// A filled cell on which the game turns.
    Critical,
    /// A cell that the players are after.
    Goal,
}

impl Tone {
    pub fn is_of_cell(self) -> bool {
        self >= Self::Open
    }

    /// Whether a scaled map shows it, however few cells have it.
    pub fn is_salient(self) -> bool {
        self >= Self::Inner
    }
}

/// A vertex's or a cell's role, and a few characters about it.
pub struct Mark {
    pub tone: Tone,
    pub note: String,
    /// The gist of the note, for a cell of a maze: a number, or nothing.
    pub number: String,
}

impl Mark {
    /// The number of what has no end.
    pub const FOR_EVER: &str = "∞";

    pub fn new(tone: Tone, note: impl Into<String>) -> Self {
        let note = note.into();
        let number = String::new();
        Self { tone, note, number }
    }

    pub fn with_number(self, number: impl ToString) -> Self {
        let number = number.to_string();
        Self { number, ..self }
    }

    pub fn bare(tone: Tone) -> Self {
        Self::new(tone, "")
    }

    pub fn valued(value: Value) -> Self {
        let plies = value.plies().unwrap_or(0);
        match value.outcome() {
            Outcome::Win => Self::new(Tone::Won, format!("win {plies}")).with_number(plies),
            Outcome::Loss => Self::new(Tone::Lost, format!("loss {plies}")).with_number(plies),
            Outcome::Draw => Self::new(Tone::Drawn, "draw").with_number(Self::FOR_EVER),
        }
    }
}

/// The vertices in breadth-first layers.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    /// Each vertex's layer from 1, or 0 for none. It is the same in every scene of a game.
    pub of: &'a [u32],
    pub title: fn(u32) -> String,
}

/// Something that spreads over the board in waves, and uses the vertices up. The players can see it coming.
#[derive(Clone, Copy)]
pub struct Spread<'a> {
    /// The wave that reaches each vertex, from 1, or 0 for none. It is the same in every scene of a game. In a scene
    /// that also has layers, these are they.
    pub waves: &'a [u32],
    /// The last wave that has come.
    pub last: u32,
    /// The time of the first wave. Each of the others comes one later.
    pub first_time: u32,
    /// What is said of a vertex that it has reached.
    pub label: &'static str,
    /// What is said of any other, by its wave.
    pub title: fn(u32) -> String,
    /// What a vertex's time means, after "the".
    pub meaning: &'static str,
}

impl Spread<'_> {
    pub fn has_come(self, wave: u32) -> bool {
        (1..=self.last).contains(&wave)
    }

    pub fn has_reached(self, vertex: u32) -> bool {
        self.has_come(self.waves[vertex as usize])
    }

    /// When it reaches a vertex, if ever.
    pub fn time(self, vertex: u32) -> Option<u32> {
        let earlier = self.waves[vertex as usize].checked_sub(1)?;
        Some(self.first_time + earlier)
    }

    /// What is said of a vertex now.
    pub fn note(self, vertex: u32) -> String {
        if self.has_reached(vertex) {
            return self.label.into();
        }
        (self.title)(self.waves[vertex as usize])
    }
}

/// The vertices that a player wants to get to.
#[derive(Clone, Copy, Default)]
pub struct Goals<'a> {
    /// In ascending order.
    pub vertices: &'a [u32],
    /// What one of them is called.
    pub name: &'static str,
}

impl Goals<'_> {
    pub fn contains(self, vertex: u32) -> bool {
        self.vertices.binary_search(&vertex).is_ok()
    }
}

/// Neighbours that belong together, two by two.
pub struct Pairs<'a> {
    pub partner: Box<dyn Fn(u32) -> Option<u32> + 'a>,
    /// What a pair means in this game.
    pub meaning: &'static str,
}

pub struct Scene<'a> {
    /// The mark of a vertex, or of a cell by its index. Marks are made on demand, since a board can be huge.
    pub mark: Box<dyn Fn(usize) -> Mark + 'a>,
    /// What each tone means in this game.
    pub legend: Vec<(Tone, &'static str)>,
    /// What the marks' numbers mean.
    pub numbers: &'static str,
    /// The tones that cover whole regions, and so can be seen on a scaled map of a maze.
    pub regions: &'static [Tone],
    pub layers: Option<Layers<'a>>,
    pub spread: Option<Spread<'a>>,
    /// They are the same in every scene of a game.
    pub goals: Goals<'a>,
    pub pairs: Option<Pairs<'a>>,
    /// The plies that only place pieces. Where there are any, the marks change with every round.
    pub setup: usize,
    /// The index of the cell to show first, on a grid that is too large to draw whole.
    pub focus: usize,
}

impl<'a> Scene<'a> {
    pub fn new(mark: impl Fn(usize) -> Mark + 'a, legend: &[(Tone, &'static str)]) -> Self {
        Self {
            mark: Box::new(mark),
            legend: legend.into(),
            numbers: "",
            regions: &[],
            layers: None,
            spread: None,
            goals: Goals::default(),
            pairs: None,
            setup: 0,
            focus: 0,
        }
    }

    /// A scene that says nothing of any vertex.
    pub fn blank() -> Self {
        Self::new(|_| Mark::bare(Tone::Plain), &[])
    }

    /// Whether a step gets an arrow. Where pieces are placed they may stay; elsewhere a stay follows a loop.
    pub fn shows(&self, step: Step) -> bool {
        !step.is_stay() || self.setup == 0
    }
}
