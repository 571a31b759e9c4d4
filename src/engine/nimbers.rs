//! Nimbers (Sprague-Grundy values) of impartial games whose moves may split a position into independent parts.
//!
//! The nimber of a sum of parts is the exclusive or of theirs, and a position's is the least that none of its options
//! has. A depth-first search with its own stack finds each once, in time linear in the options listed.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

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
///         (1..heap.div_ceil(2)).for_each(|part| options.push([part, heap - part]));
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
    /// The parts of each option, and a `None` after them.
    parts: Vec<Option<S>>,
    failure: Option<Error>,
}

impl<S> Options<S> {
    /// Adds a move that leaves these independent parts: one, several or none.
    pub fn push(&mut self, parts: impl IntoIterator<Item = S>) {
        self.parts.extend(parts.into_iter().map(Some).chain([None]));
    }

    /// Ends the run with an error of the kind [`ErrorKind::Rules`], whose `source` is `error`.
    pub fn fail(&mut self, error: impl Into<Box<dyn std::error::Error + Send + Sync>>) {
        self.failure
            .get_or_insert_with(|| Error::wrap(ErrorKind::Rules, error.into()));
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

/// A position whose options are being summed.
struct Frame<S> {
    id: usize,
    parts: std::vec::IntoIter<Option<S>>,
    sums: Vec<u32>,
    sum: u32,
}

impl Solver {
    /// [`nimbers`], within this solver's limits.
    pub fn nimbers<G: Impartial>(
        &self,
        game: G,
        positions: impl IntoIterator<Item = G::State>,
    ) -> Result<Vec<u64>> {
        let limits = self.begin();
        let (mut monitor, mut ids, mut nimbers) = (
            Monitor::new(&limits),
            HashMap::default(),
            Vec::<Option<u32>>::new(),
        );
        // The positions asked for are the options of a first frame.
        let asked: Vec<_> = positions
            .into_iter()
            .flat_map(|position| [Some(position), None])
            .collect();
        let mut frame = Frame {
            id: 0,
            parts: asked.into_iter(),
            sums: Vec::new(),
            sum: 0,
        };
        let (mut stack, mut marks) = (Vec::new(), Vec::new());
        loop {
            match frame
                .parts
                .next()
                .map(|part| part.map(|part| ids.entry(part)))
            {
                Some(None) => frame.sums.push(std::mem::take(&mut frame.sum)),
                Some(Some(Entry::Occupied(known))) => {
                    let cause = "a position can be reached from itself, so it has no nimber; `solve` takes games with cycles";
                    let known: &usize = known.get();
                    frame.sum ^=
                        nimbers[*known].ok_or_else(|| Error::new(ErrorKind::Rules, cause))?;
                }
                Some(Some(Entry::Vacant(new))) => {
                    let (id, mut options) = (
                        nimbers.len(),
                        Options {
                            parts: Vec::new(),
                            failure: None,
                        },
                    );
                    game.options(new.key(), &mut options);
                    options.failure.map_or(Ok(()), Err)?;
                    new.insert(id);
                    nimbers.push(None);
                    let deeper = Frame {
                        id,
                        parts: options.parts.into_iter(),
                        sums: Vec::new(),
                        sum: 0,
                    };
                    stack.push(std::mem::replace(&mut frame, deeper));
                    // The table is counted as it will be while it next grows.
                    let bytes = 3 * ids.capacity() * size_of::<(G::State, usize)>()
                        + 2 * size_of_val(&stack[..]);
                    monitor.check(
                        "finding nimbers",
                        nimbers.len() - stack.len(),
                        nimbers.len(),
                        bytes,
                    )?;
                }
                None => {
                    let Some(outer) = stack.pop() else {
                        return Ok(frame.sums.into_iter().map(u64::from).collect());
                    };
                    let nimber = mex(frame.sums.iter().copied(), &mut marks);
                    nimbers[frame.id] = Some(nimber);
                    frame = Frame {
                        sum: outer.sum ^ nimber,
                        ..outer
                    };
                }
            }
        }
    }
}

/// The least number that is not among `numbers`. `marks` is scratch space.
pub(crate) fn mex(numbers: impl ExactSizeIterator<Item = u32>, marks: &mut Vec<bool>) -> u32 {
    let count = numbers.len();
    marks.clear();
    marks.resize(count + 1, false);
    numbers.for_each(|number| marks[count.min(number as usize)] = true);
    marks.iter().position(|&marked| !marked).unwrap_or(count) as u32
}
