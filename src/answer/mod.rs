//! What a game implements to be solved, played, told and drawn, so that each verb is written once.
//!
//! A game's [`Listing`] turns a board into an [`Answer`]. That gives the [`Position`] at the start, which has three
//! jobs and a trait for each: [`Play`], [`Tell`] and [`Depict`]. A user's own game has no board to depict: `own` gives
//! it the first two.

mod cells;
mod check;
mod edges;
mod listing;
pub mod notation;
pub mod own;
mod problem;
mod scene;
mod settings;
pub mod statement;

pub(crate) use check::Bill;
pub use check::{agree, value_before};
pub(crate) use edges::edge_moves;
pub use listing::{Census, Edges, Example, Listing, PlayedOn, Verdict};
pub use notation::{Move, Typed, name};
pub(crate) use notation::{noun, nouns};
pub use problem::{Posed, Problem};
pub use scene::{Goals, Layers, Mark, Pairs, Piece, Scene, Spread, Step, Tone, brief_weight};
pub(crate) use settings::Marks;
pub use settings::{Given, Setting, SettingKind, Settings};

use crate::error::Result;
use crate::limits::Limits;
use crate::value::{Outcome, Value};

/// What the players are called by their turns.
pub const ORDINALS: [&str; 2] = ["first", "second"];
/// The players of a game that has no names for them, as they stand within a sentence.
pub(crate) const UNNAMED_PLAYERS: &[&str] = &["the first player", "the second player"];

/// A number that one game's answers have and others lack.
#[derive(Clone, Copy, Debug)]
pub struct Fact {
    /// Its field in JSON.
    pub name: &'static str,
    /// `None` where it has no meaning, as in a draw.
    pub number: Option<u64>,
}

impl Fact {
    pub(crate) fn new(name: &'static str, number: Option<u64>) -> Self {
        Self { name, number }
    }
}

/// What someone is asked who makes a move of several vertices by pointing at them in turn.
pub struct Part {
    /// What the next vertex stands for, to follow "Choose".
    pub wanted: String,
    /// The vertices that it may be, in ascending order.
    pub options: Vec<u32>,
}

/// Moves with their values, made on demand: there can be millions.
pub type ValuedMoves<'a> = Box<dyn Iterator<Item = (Move, Value)> + Send + 'a>;

/// The moves of a game in which each is a step to a vertex.
pub(crate) fn vertex_moves<'a>(
    steps: impl Iterator<Item = (u32, Value)> + Send + 'a,
) -> ValuedMoves<'a> {
    Box::new(steps.map(|(to, value)| (Move::Vertex(to), value)))
}

/// A solved board. Wherever limits are passed, they count the board and the answer as held.
pub(crate) trait Answer: Send + Sync {
    fn start(&self) -> Box<dyn Position + '_>;

    /// Rechecks the answer with plain code.
    fn verify(&self, limits: &Limits) -> Result<()>;

    /// The memory that the answer holds beside its board, with what it may later keep for a scene.
    fn bytes(&self) -> u64;

    /// The value of a game that starts on `vertex`, and the number in its listing's `table_column`. Only a game with
    /// such a column is asked.
    fn table_row(&self, _vertex: u32) -> Option<(Value, Option<u64>)> {
        None
    }
}

/// A position's moves and values.
pub(crate) trait Play {
    /// The value for the player to move.
    fn value(&self) -> Value;

    /// The player to move: 0 for the first, 1 for the second.
    fn turn(&self) -> usize;

    /// The legal moves in board order, each with its value for its maker.
    fn moves(&self, limits: &Limits) -> Result<ValuedMoves<'_>>;

    /// Whether the moves are too many to work out unasked.
    fn is_broad(&self) -> bool {
        false
    }

    /// The first of the best moves. `None` where a best line ends.
    fn best(&mut self) -> Result<Option<Move>>;

    /// The legal move that a user means. The error says why there is none.
    fn read(&self, typed: &Typed) -> Result<Move>;

    /// Where a move names several vertices: the one that follows those `picked`. `None` where they are a whole move, or
    /// a move has one part.
    fn next_part(&self, _picked: &[u32]) -> Option<Part> {
        None
    }

    /// The value of a legal move for its maker, in a game where the position after it does not tell that.
    fn worth(&self, _choice: &Move) -> Result<Option<Value>> {
        Ok(None)
    }

    /// Makes a legal move.
    fn play(&mut self, choice: &Move) -> Result<()>;

    /// Whether the player to move has been here before, and has kept the turn ever since.
    fn has_come_round(&self) -> bool {
        false
    }

    /// The player who wins from here, unless it is a draw.
    fn winner(&self) -> usize {
        match self.value().outcome() {
            Outcome::Win => self.turn(),
            Outcome::Loss | Outcome::Draw => 1 - self.turn(),
        }
    }
}

/// A position in its game's own words.
pub(crate) trait Tell {
    /// The players' names as they stand within a sentence. A puzzle has one.
    fn players(&self) -> &'static [&'static str];

    /// The rules, in a sentence or two.
    fn rules(&self) -> String;

    /// Who wins from here, and how soon.
    fn sentence(&self) -> String;

    /// Why the rules lead to this value, for someone who looks at the scene.
    fn reason(&self) -> String;

    /// What a contest's judge prints for this position and why, where that is not what `sentence` says.
    fn judges_answer(&self) -> Option<String> {
        None
    }

    /// A legal move, as a sentence.
    fn tell(&self, choice: &Move) -> String;

    /// The same, with no hint of what the move is worth.
    fn tell_plainly(&self, choice: &Move) -> String {
        self.tell(choice)
    }

    fn facts(&self) -> Vec<Fact> {
        Vec::new()
    }

    fn is_puzzle(&self) -> bool {
        self.players().len() == 1
    }

    /// What is said to whoever has finished a puzzle, with the best value or with a worse one.
    fn praise(&self, is_best: bool) -> &'static str {
        if is_best {
            "You match the shortest route"
        } else {
            "You arrive, but a route was shorter"
        }
    }
}

/// A position that can be played in words alone.
pub(crate) trait Playable: Play + Tell {}

impl<P: Play + Tell> Playable for P {}

/// What a position looks like.
pub(crate) trait Depict {
    /// It is asked for each ply of a page, so it should not go over the whole board.
    fn scene(&self, limits: &Limits) -> Result<Scene<'_>>;

    /// What the players see before they think: the board, and nothing that comes of solving it.
    fn bare_scene(&self, _: &Limits) -> Result<Scene<'_>> {
        Ok(Scene::blank())
    }

    /// What is asked of someone who looks at the bare scene. Its words do not depend on the answer.
    fn question(&self) -> String {
        "Who wins with best play, and how?".into()
    }

    /// The vertices and edges that are searched to value the moves, if that takes a search. A page rations those.
    fn search_size(&self) -> u64 {
        0
    }

    /// What stands on the vertices.
    fn pieces(&self) -> Vec<Piece> {
        Vec::new()
    }

    /// Where the pieces go in a legal move. By default the first piece goes to the move's vertex.
    fn steps(&self, choice: &Move) -> Vec<Step> {
        match (self.pieces().first(), choice) {
            (Some(piece), &(Move::Vertex(to) | Move::Edge { to, .. })) => {
                vec![Step::new(piece.vertex, to)]
            }
            _ => Vec::new(),
        }
    }
}

/// A solved board, at some point of a game. Whatever has the three traits and `Clone` is one.
pub(crate) trait Position: Playable + Depict + Send + Sync {
    /// A copy to play on.
    fn fork(&self) -> Box<dyn Position + '_>;
}

impl<P: Play + Tell + Depict + Clone + Send + Sync> Position for P {
    fn fork(&self) -> Box<dyn Position + '_> {
        Box::new(self.clone())
    }
}
