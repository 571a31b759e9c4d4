//! Rules that are C functions over 64-bit states. They run on all threads, without the GIL.

use std::ffi::c_int;
use std::mem::transmute;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use outplay::{Game, Moves, Outcome, Solver};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::binding::Binding;
use super::keys::{as_int, shown};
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

type NarrowMovesFn = unsafe extern "C" fn(state: u64, out: *mut u64, capacity: c_int) -> c_int;
type WideMovesFn = unsafe extern "C" fn(state: u64, out: *mut u64, capacity: i64) -> c_int;
type OutcomeFn = extern "C" fn(state: u64) -> c_int;
type CanonicalFn = extern "C" fn(state: u64) -> u64;
type TierFn = extern "C" fn(state: u64) -> u64;

/// `moves`, by the width of its `capacity`.
enum MovesFn {
    Narrow(NarrowMovesFn),
    Wide(WideMovesFn),
    /// The rules only look states up in a table.
    Missing,
}

/// Where the functions are. One that is missing is at 0.
#[derive(FromPyObject)]
pub struct Addresses {
    pub moves: usize,
    pub outcome: usize,
    pub canonical: usize,
    pub tier: usize,
    /// Whether the `capacity` of `moves` has 64 bits.
    pub is_wide: bool,
}

pub struct Compiled {
    moves: MovesFn,
    outcome: Option<OutcomeFn>,
    canonical: Option<CanonicalFn>,
    tier: Option<TierFn>,
    solver: Solver,
    failure: Arc<Failure>,
    /// The most moves that the budget has allowed for one position. Asking it again may mean asking the system.
    afforded: AtomicU64,
}

impl Compiled {
    /// # Safety
    /// The addresses are those of functions with the types above. They outlive the result and may be called on any
    /// thread, and `moves` writes no more than `capacity` states.
    pub unsafe fn new(addresses: Addresses, limits: &Limits) -> Self {
        // SAFETY: as promised by the caller; and an `Option` of a function is null for `None`.
        unsafe {
            let moves = if addresses.moves == 0 {
                MovesFn::Missing
            } else if addresses.is_wide {
                MovesFn::Wide(transmute::<usize, WideMovesFn>(addresses.moves))
            } else {
                MovesFn::Narrow(transmute::<usize, NarrowMovesFn>(addresses.moves))
            };
            Self {
                moves,
                outcome: transmute::<usize, Option<OutcomeFn>>(addresses.outcome),
                canonical: transmute::<usize, Option<CanonicalFn>>(addresses.canonical),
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

    /// Writes as many next states as fit, and returns the count of them all.
    #[inline]
    fn call_moves(&self, state: u64, out: &mut [u64]) -> c_int {
        // SAFETY: `out` holds as many states as the function is told, which `new` was promised that it respects.
        unsafe {
            match self.moves {
                MovesFn::Narrow(moves) => moves(state, out.as_mut_ptr(), out.len() as c_int),
                MovesFn::Wide(moves) => moves(state, out.as_mut_ptr(), out.len() as i64),
                MovesFn::Missing => 0,
            }
        }
    }

    /// Adds the moves of a state whose `count` is not within the first capacity.
    #[cold]
    fn add_many(&self, state: u64, count: c_int, moves: &mut Moves<u64>) {
        let Some(all) = self.failure.note(self.ask_again(state, count)) else {
            moves.fail("the rules broke their contract");
            return;
        };
        for next in all {
            moves.push(next);
        }
    }

    fn ask_again(&self, state: u64, count: c_int) -> PyResult<Vec<u64>> {
        let Ok(capacity) = u64::try_from(count) else {
            let cause = format!("moves() returned {count} for state {state}");
            return Err(RulesError::new_err(cause));
        };
        if capacity > self.afforded.load(Relaxed) {
            outplay::internal::afford_moves(&self.solver, capacity).map_err(exception)?;
            self.afforded.fetch_max(capacity, Relaxed);
        }

        let mut all = vec![0; capacity as usize];
        let recount = self.call_moves(state, &mut all);
        if recount != count {
            return Err(RulesError::new_err(format!(
                "moves() counted {count} moves from state {state}, and then {recount}"
            )));
        }
        Ok(all)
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
        let mut out = [0; FIRST_CAPACITY];
        let count = self.call_moves(state, &mut out);
        // A negative count is out of range too.
        let Some(all) = out.get(..count as usize) else {
            return self.add_many(state, count, moves);
        };
        for &next in all {
            moves.push(next);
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
