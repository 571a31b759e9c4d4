//! A game that is solved in memory, and what it can be asked.

use std::fmt;
use std::ops::Range;

use crate::engine::cell::Cell;
use crate::engine::lookup::{self, Line, Lookup};
use crate::engine::verify::verify;
use crate::engine::{Game, Starts, Step, Summary, Tally};
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::set::{List, Set};
use crate::value::Value;

/// The value of every position of a game. Lookups take any symmetric form of a position.
pub struct Solution<G: Game> {
    pub(super) game: G,
    pub(super) set: Set<G::State>,
    /// How many members of each list are starts. They are its first.
    pub(super) starts: [usize; List::ALL.len()],
    pub(super) given: Starts<G::State>,
    pub(super) values: Values,
    pub(super) limits: Limits,
}

/// The values of unfinished positions, by id. In a scored game those are all.
pub(super) enum Values {
    Cells(Vec<Cell>),
    Scores(Vec<i64>),
}

impl Values {
    #[inline]
    fn get(&self, id: usize) -> Value {
        match self {
            Self::Cells(cells) => cells[id].value(),
            Self::Scores(scores) => Value::of_score(scores[id]),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Cells(cells) => size_of_val(&cells[..]),
            Self::Scores(scores) => size_of_val(&scores[..]),
        }
    }
}

impl<G: Game> Solution<G> {
    /// The game that was solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The number of positions, counting finished ones, and symmetric ones once.
    pub fn len(&self) -> u64 {
        self.set.len() as u64
    }

    /// Whether there are no positions, because there were no starts.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value for the player to move, or `None` if the position is never reached.
    pub fn value(&self, state: &G::State) -> Option<Value> {
        lookup::value(self, state).unwrap_or_default()
    }

    /// Each move from `state`, in the rules' order, with its value for its maker, that move counted. There is none if
    /// the position is finished or never reached, or if the rules now [`fail`](crate::Moves::fail) where they did not
    /// before.
    pub fn moves(&self, state: &G::State) -> Vec<(Step<G::State>, Value)> {
        lookup::moves(self, state).unwrap_or_default()
    }

    /// Those of [`moves`](Self::moves) that keep the position's value: the quickest wins, the draws, the slowest
    /// losses, or the highest scores.
    pub fn best_moves(&self, state: &G::State) -> Vec<Step<G::State>> {
        lookup::best_moves(self, state).unwrap_or_default()
    }

    /// Those of [`moves`](Self::moves) that win, however slowly or narrowly.
    pub fn winning_moves(&self, state: &G::State) -> Vec<Step<G::State>> {
        lookup::winning_moves(self, state).unwrap_or_default()
    }

    /// Best play from `state`, as real successive moves. In a draw it may never end.
    pub fn line<'a>(
        &'a self,
        state: &G::State,
    ) -> impl Iterator<Item = Step<G::State>> + use<'a, G> {
        let mut line = Line::new(self, state.clone());
        std::iter::from_fn(move || line.advance().unwrap_or_default())
    }

    /// Every position, in its canonical form, with its value. The order is arbitrary.
    pub fn iter(&self) -> impl Iterator<Item = (G::State, Value)> {
        self.entries(0).map(|(state, value)| (state.clone(), value))
    }

    /// Counts the positions by their values, on all threads, and values the moves from the first starts.
    pub fn summary(&self) -> Result<Summary<G::State>> {
        let entries = |first| self.entries(first as usize).map(Ok);
        let tally = Tally::of(self.len(), entries, &self.begin())?;
        Summary::of(self, tally.with_states(Clone::clone))
    }

    /// Checks every value against the rules, with code that is no part of the solver. Then it checks
    /// [`canonical`](Game::canonical) on the real positions: all of them if they are few, and else a sample.
    ///
    /// An error of the kind [`ErrorKind::Verify`](crate::ErrorKind::Verify) shows two states that are wrongly merged, or
    /// else most likely means that the rules change their answers.
    pub fn verify(&self) -> Result<()> {
        verify(self, &self.begin())
    }

    /// The bytes that it holds inline: states, index and values. Heap memory that the states own is not counted.
    pub(crate) fn bytes(&self) -> u64 {
        (self.set.bytes(0) + self.values.bytes()) as u64
    }

    /// The limits that it was solved within.
    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The starts, in their canonical forms.
    pub(crate) fn starts(&self) -> impl Iterator<Item = &G::State> {
        let lists = List::ALL.into_iter().zip(self.starts);
        lists.flat_map(|(list, starts)| {
            let members = self.set.spans_of(list).flat_map(|span| span.members);
            members.take(starts)
        })
    }

    /// The starts as they were given.
    pub(crate) fn given(&self) -> &Starts<G::State> {
        &self.given
    }

    /// The positions of `iter`, without the first few. Skipping them takes no time.
    pub(crate) fn entries(&self, mut skip: usize) -> impl Iterator<Item = (&G::State, Value)> {
        self.set.spans().flat_map(move |span| {
            let skipped = skip.min(span.members.len());
            skip -= skipped;
            let states = span.members[skipped..].iter();
            let places = span.first + skipped..;
            states
                .zip(places)
                .map(move |(state, place)| (state, self.value_at(span.list, place)))
        })
    }

    #[inline]
    fn value_at(&self, list: List, place: usize) -> Value {
        match list.outcome() {
            Some(outcome) => Value::new(outcome, 0),
            None => self.values.get(place),
        }
    }
}

impl<G: Game> Lookup for Solution<G> {
    type Game = G;

    fn game(&self) -> &G {
        &self.game
    }

    fn len(&self) -> u64 {
        Solution::len(self)
    }

    fn begin(&self) -> Limits {
        self.limits.renewed()
    }

    fn given_starts(&self) -> Result<Starts<G::State>> {
        Ok(self.given.clone())
    }

    #[inline]
    fn get(&self, canonical: &G::State) -> Result<Option<Value>> {
        let slot = self.set.find(canonical);
        Ok(slot.map(|slot| self.value_at(slot.list(), slot.place())))
    }

    fn visit(
        &self,
        positions: Range<u64>,
        mut visitor: impl FnMut(&G::State, Value) -> Result<()>,
    ) -> Result<()> {
        let count = (positions.end - positions.start) as usize;
        let mut entries = self.entries(positions.start as usize).take(count);
        entries.try_for_each(|(state, value)| visitor(state, value))
    }
}

impl<G: Game> fmt::Debug for Solution<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
