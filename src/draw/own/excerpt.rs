//! The part of a game that a page holds, as the data that its script reads.
//!
//! First come the positions nearest to the start, which in a small game are all. A second allowance goes to those that
//! a person can reach against perfect play, on either side. They branch half as often, and so lead twice as deep.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::answer::own::{Id, Node, OwnGame, labels, sketch};
use crate::error::{Error, Result};
use crate::limits::MIB;
use crate::session::is_mistake;
use crate::solver::Monitor;
use crate::value::Value;

/// The bytes of data in each allowance.
const ALLOWANCE: usize = 2 * MIB as usize;
/// About what a position or a move takes in the data, without its words.
const BYTES_PER_ENTRY: usize = 24;
/// About what a value takes, with its words.
const BYTES_PER_VALUE: usize = 64;
/// What the making of a page holds for each byte of its data.
const MEMORY_PER_BYTE: usize = 8;
/// A position with more moves is left out: nobody could choose among its buttons.
const MAX_MOVES: usize = 5000;

/// An index into `Excerpt::texts`.
type TextIndex = usize;
/// An index into `Excerpt::values`.
type ValueIndex = usize;

/// `page.js` reads it.
#[derive(Serialize)]
pub struct Excerpt {
    players: &'static [&'static str],
    texts: Vec<String>,
    values: Vec<ValueData>,
    /// The start is the first.
    positions: Vec<PositionData>,
    #[serde(skip)]
    pub coverage: Coverage,
}

/// How much of the game an excerpt holds.
#[derive(Clone, Copy)]
pub enum Coverage {
    Whole,
    /// Every game in which one side plays as the page does.
    AgainstPerfectPlay,
    NearTheStart,
}

#[derive(Serialize)]
struct ValueData {
    words: String,
    outcome: &'static str,
    /// As digits, since a number in JavaScript cannot hold every score.
    score: Option<String>,
}

/// The shown state, its value, the index of its best move, and its moves.
#[derive(Serialize)]
struct PositionData(TextIndex, ValueIndex, Option<usize>, Vec<MoveData>);

/// The label; the picture of where it leads, if its button shows that; the index of that position, if the page holds
/// it; its value; its gain, as digits; whether it keeps the turn; and whether it is a mistake.
#[derive(Serialize)]
struct MoveData(
    TextIndex,
    Option<TextIndex>,
    Option<usize>,
    ValueIndex,
    TextIndex,
    u8,
    u8,
);

/// A position that the page holds.
struct Held {
    node: Node,
    picture: TextIndex,
    /// For each move: its label and perhaps a picture.
    buttons: Vec<(TextIndex, Option<TextIndex>)>,
}

struct Builder<'a> {
    game: &'a OwnGame<'a>,
    monitor: Monitor<'a>,
    held: Vec<Held>,
    /// Where each position is in `held`.
    places: HashMap<Id, usize>,
    texts: Interner<String>,
    values: Interner<Value>,
    bytes: usize,
}

impl Excerpt {
    pub fn of(game: &OwnGame) -> Result<Self> {
        let mut builder = Builder {
            game,
            monitor: Monitor::new(&game.limits),
            held: Vec::new(),
            places: HashMap::default(),
            texts: Interner::new(),
            values: Interner::new(),
            bytes: 0,
        };
        if builder.hold(OwnGame::START)?.is_none() {
            let cause =
                format!("the start has more than the {MAX_MOVES} moves that a page can show");
            return Err(Error::limit(cause));
        }
        builder.hold_the_nearest()?;
        let coverage = builder.hold_games_against_perfect_play()?;
        Ok(builder.finish(coverage))
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }
}

impl Builder<'_> {
    fn hold_the_nearest(&mut self) -> Result<()> {
        let mut next = 0;
        while next < self.held.len() {
            let choices = self.held[next].node.choices.iter();
            for id in Vec::from_iter(choices.map(|choice| choice.to)) {
                if self.bytes >= ALLOWANCE {
                    return Ok(());
                }
                self.hold(id)?;
            }
            next += 1;
        }
        Ok(())
    }

    fn hold_games_against_perfect_play(&mut self) -> Result<Coverage> {
        // Each is a position, and whether the person is to move there.
        let mut queue = VecDeque::from([(OwnGame::START, true), (OwnGame::START, false)]);
        let mut seen = HashSet::from_iter(queue.iter().copied());
        let mut coverage = Coverage::AgainstPerfectPlay;
        while let Some((id, is_persons_turn)) = queue.pop_front() {
            if self.bytes >= 2 * ALLOWANCE {
                return Ok(Coverage::NearTheStart);
            }
            let Some(place) = self.hold(id)? else {
                coverage = Coverage::NearTheStart;
                continue;
            };
            let node = &self.held[place].node;
            let best = node.best();
            for (index, choice) in node.choices.iter().enumerate() {
                let next = (choice.to, is_persons_turn == choice.again);
                if (is_persons_turn || Some(index) == best) && seen.insert(next) {
                    queue.push_back(next);
                }
            }
        }
        Ok(coverage)
    }

    /// Adds a position, unless it has too many moves, and returns its place.
    fn hold(&mut self, id: Id) -> Result<Option<usize>> {
        if let Some(&place) = self.places.get(&id) {
            return Ok(Some(place));
        }
        let place = self.held.len();
        let memory = self.bytes * MEMORY_PER_BYTE;
        self.monitor
            .check_growing("making the page", place, place, memory)?;

        let node = self.game.node(id)?;
        self.bytes += BYTES_PER_ENTRY * (1 + node.choices.len());
        if node.choices.len() > MAX_MOVES {
            return Ok(None);
        }
        let mut buttons = Vec::new();
        for (choice, label) in node.choices.iter().zip(labels(self.game, &node)?) {
            let picture = sketch(self.game, choice)?.map(|sketch| self.text(sketch));
            buttons.push((self.text(label), picture));
            self.add_value(choice.value);
        }
        let picture = self.text(self.game.show(id)?);
        self.held.push(Held {
            node,
            picture,
            buttons,
        });
        self.places.insert(id, place);
        Ok(Some(place))
    }

    fn text(&mut self, text: String) -> TextIndex {
        if !self.texts.indices.contains_key(&text) {
            self.bytes += text.len();
        }
        self.texts.index_of(text)
    }

    fn add_value(&mut self, value: Value) {
        if !self.values.indices.contains_key(&value) {
            self.bytes += BYTES_PER_VALUE;
            self.values.index_of(value);
        }
    }

    /// It holds so much `at_least`.
    fn finish(mut self, at_least: Coverage) -> Excerpt {
        let is_puzzle = self.game.is_puzzle();
        let mut values = self.values;
        let mut is_whole = true;
        let mut positions = Vec::new();
        for Held {
            node,
            picture,
            buttons,
        } in self.held
        {
            let mut moves = Vec::new();
            for (choice, (label, picture)) in node.choices.iter().zip(buttons) {
                let to = self.places.get(&choice.to).copied();
                is_whole &= to.is_some();
                let value = values.index_of(choice.value);
                let gain = self.texts.index_of(choice.gain.to_string());
                let again = choice.again.into();
                let mistake = is_mistake(choice.value, node.value, is_puzzle).into();
                moves.push(MoveData(label, picture, to, value, gain, again, mistake));
            }
            let value = values.index_of(node.value);
            positions.push(PositionData(picture, value, node.best(), moves));
        }
        Excerpt {
            players: self.game.players(),
            texts: self.texts.items,
            values: values.items.into_iter().map(ValueData::of).collect(),
            positions,
            coverage: if is_whole { Coverage::Whole } else { at_least },
        }
    }
}

impl ValueData {
    /// A position on the page can be reached with any points, so a score tells only of those to come. The script adds
    /// the rest.
    fn of(value: Value) -> Self {
        Self {
            words: value.to_string(),
            outcome: value.outcome().word(),
            score: value.score().map(|score| score.to_string()),
        }
    }
}

/// Distinct items, each with an index.
struct Interner<T> {
    items: Vec<T>,
    indices: HashMap<T, usize>,
}

impl<T: Clone + Eq + std::hash::Hash> Interner<T> {
    fn new() -> Self {
        Self {
            items: Vec::new(),
            indices: HashMap::default(),
        }
    }

    fn index_of(&mut self, item: T) -> usize {
        *self.indices.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
