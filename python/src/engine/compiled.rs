//! Rules that are C functions over 64-bit states. They run on all threads, without the GIL.

use std::ffi::c_int;
use std::mem::transmute;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use outplay::{Error, Game, Moves, Outcome, Solver};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::binding::Binding;
use super::keys::{as_int, shown};
use super::moves::engine_move;
use crate::run::{ArgumentError, Failure, Limits, RulesError, exception};

/// The capacity that `moves` is given at first. If it counts more moves than that, it is asked again.
const FIRST_CAPACITY: usize = 32;

/// What each number from `outcome` means.
const OUTCOMES: [Option<Outcome>; 4] = [
    None,
    Some(Outcome::Win),
    Some(Outcome::Loss),
    Some(Outcome::Draw),
];

/// The two forms of `moves`, whose `capacity` has the type `C`.
type StatesFn<C> = unsafe extern "C" fn(state: u64, out: *mut u64, capacity: C) -> c_int;
type StepsFn<C> = unsafe extern "C" fn(
    state: u64,
    out: *mut u64,
    gain: *mut i64,
    again: *mut u8,
    capacity: C,
) -> c_int;
type OutcomeFn = extern "C" fn(state: u64) -> c_int;
type CanonicalFn = extern "C" fn(state: u64) -> u64;
type ScoreFn = extern "C" fn(state: u64) -> i64;
type TierFn = extern "C" fn(state: u64) -> u64;

/// `moves`, by its form and the width of its `capacity`.
#[derive(Clone, Copy)]
enum MovesFn {
    States(StatesFn<c_int>),
    WideStates(StatesFn<i64>),
    Steps(StepsFn<c_int>),
    WideSteps(StepsFn<i64>),
    /// The rules only look states up in a table.
    Missing,
}

/// Zeros for `moves` to write over. With the first form, only `states` has any.
struct Arrays<'a> {
    states: &'a mut [u64],
    gains: &'a mut [i64],
    agains: &'a mut [u8],
}

impl Arrays<'_> {
    /// Adds the first `count` of the moves that it holds.
    #[inline]
    fn add_to(&self, moves: &mut Moves<u64>, count: usize) {
        let states = &self.states[..count];
        if self.gains.is_empty() {
            return states.iter().for_each(|&next| moves.push(next));
        }
        for ((&next, &gain), &again) in states.iter().zip(&*self.gains).zip(&*self.agains) {
            moves.add(engine_move(next, gain, again != 0));
        }
    }
}

/// Where the functions are. One that is missing is at 0.
#[derive(FromPyObject)]
pub struct Addresses {
    pub moves: usize,
    pub outcome: usize,
    pub canonical: usize,
    pub score: usize,
    pub tier: usize,
    pub is_scored: bool,
    /// Whether `moves` has the second form.
    pub has_steps: bool,
    /// Whether the `capacity` of `moves` has 64 bits.
    pub is_wide: bool,
}

pub struct Compiled {
    moves: MovesFn,
    outcome: Option<OutcomeFn>,
    canonical: Option<CanonicalFn>,
    is_scored: bool,
    score: Option<ScoreFn>,
    tier: Option<TierFn>,
    solver: Solver,
    failure: Arc<Failure>,
    /// The most moves that the budget has allowed for one position. Asking it again may mean asking the system.
    afforded: AtomicU64,
}

impl Compiled {
    /// # Safety
    /// The addresses are those of functions with the types above. They outlive the result and may be called on any
    /// thread, and `moves` writes no more than `capacity` items of each array.
    pub unsafe fn new(addresses: Addresses, limits: &Limits) -> Self {
        // SAFETY: as promised by the caller; and an `Option` of a function is null for `None`.
        unsafe {
            let address = addresses.moves;
            let moves = match (addresses.has_steps, addresses.is_wide) {
                _ if address == 0 => MovesFn::Missing,
                (false, false) => MovesFn::States(transmute::<usize, StatesFn<c_int>>(address)),
                (false, true) => MovesFn::WideStates(transmute::<usize, StatesFn<i64>>(address)),
                (true, false) => MovesFn::Steps(transmute::<usize, StepsFn<c_int>>(address)),
                (true, true) => MovesFn::WideSteps(transmute::<usize, StepsFn<i64>>(address)),
            };
            Self {
                moves,
                outcome: transmute::<usize, Option<OutcomeFn>>(addresses.outcome),
                canonical: transmute::<usize, Option<CanonicalFn>>(addresses.canonical),
                is_scored: addresses.is_scored,
                score: transmute::<usize, Option<ScoreFn>>(addresses.score),
                tier: transmute::<usize, Option<TierFn>>(addresses.tier),
                solver: limits.solver.clone(),
                failure: limits.failure.clone(),
                afforded: AtomicU64::new(0),
            }
        }
    }

    pub fn has_moves(&self) -> bool {
        !matches!(self.moves, MovesFn::Missing)
    }

    pub fn has_tier(&self) -> bool {
        self.tier.is_some()
    }

    #[inline]
    fn has_steps(&self) -> bool {
        matches!(self.moves, MovesFn::Steps(_) | MovesFn::WideSteps(_))
    }

    /// Writes as many moves as fit, and returns the count of them all.
    #[inline]
    fn call_moves(&self, state: u64, arrays: &mut Arrays) -> c_int {
        let capacity = arrays.states.len();
        assert!(!self.has_steps() || arrays.gains.len().min(arrays.agains.len()) >= capacity);
        let out = arrays.states.as_mut_ptr();
        let gain = arrays.gains.as_mut_ptr();
        let again = arrays.agains.as_mut_ptr();
        // SAFETY: each array holds as many items as the function is told, which `new` was promised that it respects.
        unsafe {
            match self.moves {
                MovesFn::States(moves) => moves(state, out, capacity as c_int),
                MovesFn::WideStates(moves) => moves(state, out, capacity as i64),
                MovesFn::Steps(moves) => moves(state, out, gain, again, capacity as c_int),
                MovesFn::WideSteps(moves) => moves(state, out, gain, again, capacity as i64),
                MovesFn::Missing => 0,
            }
        }
    }

    /// Adds the moves of a state whose `count` is not within the first capacity.
    #[cold]
    fn ask_again(&self, state: u64, count: c_int, moves: &mut Moves<u64>) -> PyResult<()> {
        let Ok(capacity) = u64::try_from(count) else {
            let cause = format!("moves() returned {count} for state {state}");
            return Err(RulesError::new_err(cause));
        };
        if capacity > self.afforded.load(Relaxed) {
            outplay::internal::afford_moves(&self.solver, capacity, self.has_steps())
                .map_err(exception)?;
            self.afforded.fetch_max(capacity, Relaxed);
        }

        let capacity = capacity as usize;
        let steps = if self.has_steps() { capacity } else { 0 };
        let mut arrays = Arrays {
            states: &mut vec![0; capacity],
            gains: &mut vec![0; steps],
            agains: &mut vec![0; steps],
        };
        let recount = self.call_moves(state, &mut arrays);
        if recount != count {
            return Err(RulesError::new_err(format!(
                "moves() counted {count} moves from state {state}, and then {recount}"
            )));
        }
        arrays.add_to(moves, capacity);
        Ok(())
    }

    #[cold]
    fn refuse_outcome(&self, state: u64, code: c_int) {
        let cause = format!("outcome() must return 0 to 3, but gave {code} for state {state}");
        self.failure.note::<()>(Err(RulesError::new_err(cause)));
    }
}

impl Game for Compiled {
    type State = u64;

    #[inline]
    fn moves(&self, &state: &u64, moves: &mut Moves<u64>) {
        let states = &mut [0; FIRST_CAPACITY];
        let mut arrays = if self.has_steps() {
            Arrays {
                states,
                gains: &mut [0; FIRST_CAPACITY],
                agains: &mut [0; FIRST_CAPACITY],
            }
        } else {
            Arrays {
                states,
                gains: &mut [],
                agains: &mut [],
            }
        };
        let count = self.call_moves(state, &mut arrays);
        // A negative count is out of range too.
        if count as usize <= FIRST_CAPACITY {
            return arrays.add_to(moves, count as usize);
        }
        let asked = self.ask_again(state, count, moves);
        if self.failure.note(asked).is_none() {
            moves.fail("the rules broke their contract");
        }
    }

    #[inline]
    fn outcome(&self, &state: &u64) -> Option<Outcome> {
        let code = self.outcome?(state);
        let Some(&outcome) = OUTCOMES.get(code as usize) else {
            self.refuse_outcome(state, code);
            return None;
        };
        outcome
    }

    #[inline]
    fn canonical(&self, state: u64) -> u64 {
        match self.canonical {
            Some(canonical) => canonical(state),
            None => state,
        }
    }

    #[inline]
    fn tier(&self, &state: &u64) -> u64 {
        self.tier.map_or(0, |tier| tier(state))
    }

    #[inline]
    fn is_scored(&self) -> bool {
        self.is_scored
    }

    #[inline]
    fn score(&self, &state: &u64) -> i64 {
        self.score.map_or(0, |score| score(state))
    }

    fn describe(&self, state: &u64) -> Option<String> {
        Some(state.to_string())
    }

    fn may_merge_states(&self) -> bool {
        self.canonical.is_some()
    }

    fn excusing_failures(&self, check: &dyn Fn() -> Result<(), Error>) -> Result<(), Error> {
        self.failure.excusing(check)
    }
}

impl Binding for Compiled {
    fn to_state(&self, object: Bound<PyAny>) -> PyResult<Option<u64>> {
        Ok(as_int(object)?.extract().ok())
    }

    fn to_start(object: Bound<PyAny>) -> PyResult<u64> {
        object.extract().map_err(|_| {
            let shown = shown(&object);
            let cause = format!("compiled rules take states from 0 to 2**64 - 1, not {shown}");
            ArgumentError::new_err(cause)
        })
    }

    fn to_object(&self, py: Python, state: &u64) -> PyResult<Py<PyAny>> {
        state.into_py_any(py)
    }

    fn run<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> T {
        py.detach(work)
    }
}
