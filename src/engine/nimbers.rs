//! Nimbers (Sprague-Grundy values) of impartial games whose moves may split a position into independent parts.
//!
//! The nimber of a sum of parts is the exclusive or of theirs, and a position's is the least that none of its options
//! has. A depth-first search with its own stack finds each once, in time linear in the options listed.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

use super::moves::Failure;
use crate::error::{Error, ErrorKind, Result};
use crate::solver::{Monitor, Solver};

/// A game in which both players have the same moves, whoever cannot move loses, and no position can repeat.
///
/// ```
/// use outplay::{Impartial, Options};
///
/// /// Grundy's game: split a heap into two unequal ones.
/// struct Split;
///
/// impl Impartial for Split {
///     type State = u32;
///
///     fn options(&self, &heap: &u32, options: &mut Options<u32>) {
///         for part in 1..heap.div_ceil(2) {
///             options.push([part, heap - part]);
///         }
///     }
/// }
///
/// assert_eq!(outplay::nimbers(Split, 1..=8)?, [0, 0, 1, 0, 2, 1, 0, 2]);
/// # Ok::<(), outplay::Error>(())
/// ```
pub trait Impartial: Sync {
    /// A position that does not fall into parts.
    type State: Clone + Eq + Hash + Send + Sync;

    /// Lists what each move leaves of `state`.
    fn options(&self, state: &Self::State, options: &mut Options<Self::State>);
}

impl<G: Impartial + ?Sized> Impartial for &G {
    type State = G::State;

    fn options(&self, state: &Self::State, options: &mut Options<Self::State>) {
        (**self).options(state, options);
    }
}

/// Collects the options of one position.
#[derive(Debug)]
pub struct Options<S> {
    items: Vec<Item<S>>,
    failure: Failure,
}

/// Options lie end to end in one list.
#[derive(Debug)]
enum Item<S> {
    Part(S),
    EndOfOption,
}

impl<S> Options<S> {
    /// Adds a move that leaves these independent parts: one, several or none.
    pub fn push(&mut self, parts: impl IntoIterator<Item = S>) {
        let parts = parts.into_iter().map(Item::Part);
        self.items.extend(parts.chain([Item::EndOfOption]));
    }

    /// Ends the run with an error of the kind [`ErrorKind::Rules`], whose `source` is `error`.
    pub fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>) {
        self.failure.note(error.into());
    }

    fn new() -> Self {
        Self {
            items: Vec::new(),
            failure: Failure::default(),
        }
    }
}

/// The nimber of each position. The player to move wins exactly if it is not 0.
///
/// It fails if a position can repeat, memory runs out, or the rules [`fail`](Options::fail).
pub fn nimbers<G: Impartial>(
    game: G,
    positions: impl IntoIterator<Item = G::State>,
) -> Result<Vec<u64>> {
    Solver::new().nimbers(game, positions)
}

impl Solver {
    /// [`nimbers`], within this solver's limits.
    pub fn nimbers<G: Impartial>(
        &self,
        game: G,
        positions: impl IntoIterator<Item = G::State>,
    ) -> Result<Vec<u64>> {
        let limits = self.begin();
        let mut monitor = Monitor::new(&limits).keeping::<G::State>();

        // The positions asked for are the options of a root that is no position itself.
        let mut root = Options::new();
        for position in positions {
            root.push([position]);
        }
        let nimbers = Search::new().sums_of(root, &game, &mut monitor)?;
        Ok(nimbers.into_iter().map(u64::from).collect())
    }
}

/// A position whose options are being summed.
struct Frame<S> {
    id: usize,
    /// What is left of its options.
    items: std::vec::IntoIter<Item<S>>,
    /// The nimber of each option that is done.
    sums: Vec<u32>,
    /// The nim-sum of the parts so far of the option at hand.
    sum: u32,
}

impl<S> Frame<S> {
    fn new(id: usize, options: Options<S>) -> Self {
        Self {
            id,
            items: options.items.into_iter(),
            sums: Vec::new(),
            sum: 0,
        }
    }
}

struct Search<S> {
    ids: HashMap<S, usize>,
    /// By id. A position has none while its frame is open.
    nimbers: Vec<Option<u32>>,
    /// The frames that wait for the one at hand.
    stack: Vec<Frame<S>>,
}

impl<S: Eq + Hash> Search<S> {
    fn new() -> Self {
        Self {
            ids: HashMap::default(),
            nimbers: Vec::new(),
            stack: Vec::new(),
        }
    }

    /// The nimber of each of the options.
    fn sums_of(
        mut self,
        root: Options<S>,
        game: &impl Impartial<State = S>,
        monitor: &mut Monitor,
    ) -> Result<Vec<u32>> {
        // The root's id is never used.
        let mut frame = Frame::new(0, root);
        let mut marks = Vec::new();
        loop {
            match frame.items.next() {
                Some(Item::Part(part)) => match self.ids.entry(part) {
                    Entry::Occupied(known) => {
                        frame.sum ^= self.nimbers[*known.get()].ok_or_else(cycle_error)?;
                    }
                    Entry::Vacant(new) => {
                        let mut options = Options::new();
                        game.options(new.key(), &mut options);
                        options.failure.raise()?;

                        let id = self.nimbers.len();
                        new.insert(id);
                        self.nimbers.push(None);
                        self.stack.push(frame);
                        frame = Frame::new(id, options);
                        self.check(monitor)?;
                    }
                },
                Some(Item::EndOfOption) => {
                    frame.sums.push(frame.sum);
                    frame.sum = 0;
                }
                None => {
                    let Some(parent) = self.stack.pop() else {
                        return Ok(frame.sums);
                    };
                    let nimber = mex(frame.sums.iter().copied(), &mut marks);
                    self.nimbers[frame.id] = Some(nimber);
                    frame = parent;
                    frame.sum ^= nimber;
                }
            }
        }
    }

    fn check(&self, monitor: &mut Monitor) -> Result<()> {
        // Both are counted as they will be when they next double. The table then holds its old self too.
        let table = 3 * self.ids.capacity() * size_of::<(S, usize)>();
        let stack = 2 * size_of_val(&self.stack[..]);
        let found = self.nimbers.len();
        let done = found - self.stack.len();
        monitor.check_growing("finding nimbers", done, found, table + stack)
    }
}

fn cycle_error() -> Error {
    Error::new(
        ErrorKind::Rules,
        "a position can be reached from itself, so it has no nimber; `solve` takes games with cycles",
    )
}

/// The minimum excluded number: the least that is not among `numbers`. `marks` is scratch space.
pub(crate) fn mex(numbers: impl ExactSizeIterator<Item = u32>, marks: &mut Vec<bool>) -> u32 {
    // The result is at most the count, so all greater numbers can share one mark.
    let count = numbers.len();
    marks.clear();
    marks.resize(count + 1, false);
    for number in numbers {
        marks[count.min(number as usize)] = true;
    }
    marks.iter().position(|&marked| !marked).unwrap_or(count) as u32
}
