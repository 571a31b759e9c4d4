//! Rules that are C functions over 64-bit states. They run on all threads, without the GIL.

use std::ffi::c_int;
use std::mem::transmute;
use std::sync::Arc;

use outplay::{Game, Moves, Outcome, Solver};

use crate::run::{Failure, Limits, RulesError, exception};

/// The room that `moves` is given at first.
const ROOM: usize = 32;

/// `moves`, by the width of its `capacity`.
enum Lister {
    Narrow(unsafe extern "C" fn(u64, *mut u64, c_int) -> c_int),
    Wide(unsafe extern "C" fn(u64, *mut u64, i64) -> c_int),
}

pub struct Compiled {
    moves: Lister,
    outcome: Option<extern "C" fn(u64) -> c_int>,
    canonical: Option<extern "C" fn(u64) -> u64>,
    solver: Solver,
    failure: Arc<Failure>,
}

impl Compiled {
    /// # Safety
    /// The addresses are those of functions with the types above, or 0 for a missing `outcome` or `canonical`. They
    /// outlive the result and may be called on any thread, and `moves` writes no more than `capacity` states.
    #[allow(clippy::missing_transmute_annotations)] // The fields give the types.
    pub unsafe fn new(
        [moves, outcome, canonical]: [usize; 3],
        is_wide: bool,
        limits: &Limits,
    ) -> Self {
        // SAFETY: as promised by the caller; and an `Option` of a function is null for `None`.
        unsafe {
            let moves = if is_wide {
                Lister::Wide(transmute(moves))
            } else {
                Lister::Narrow(transmute(moves))
            };
            Self {
                moves,
                outcome: transmute(outcome),
                canonical: transmute(canonical),
                solver: limits.solver.clone(),
                failure: limits.failure.clone(),
            }
        }
    }

    #[inline]
    fn list(&self, state: u64, room: &mut [u64]) -> c_int {
        // SAFETY: `room` holds as many states as the function is told, which `new` was promised that it respects.
        unsafe {
            match self.moves {
                Lister::Narrow(moves) => moves(state, room.as_mut_ptr(), room.len() as c_int),
                Lister::Wide(moves) => moves(state, room.as_mut_ptr(), room.len() as i64),
            }
        }
    }

    #[cold]
    fn list_many(&self, state: u64, count: c_int, moves: &mut Moves<u64>) {
        let fault = match u64::try_from(count)
            .map(|count| outplay::internal::afford_moves(&self.solver, count))
        {
            Ok(Ok(())) => {
                let mut room = vec![0; count as usize];
                match self.list(state, &mut room) {
                    again if again == count => {
                        return room.into_iter().for_each(|next| moves.push(next));
                    }
                    again => RulesError::new_err(format!(
                        "moves() counted {count} moves from state {state}, and then {again}"
                    )),
                }
            }
            Ok(Err(error)) => exception(error),
            Err(_) => RulesError::new_err(format!("moves() returned {count} for state {state}")),
        };
        self.failure.note::<()>(Err(fault));
        moves.fail("the rules broke their contract");
    }
}

impl Game for Compiled {
    type State = u64;

    #[inline]
    fn moves(&self, &state: &u64, moves: &mut Moves<u64>) {
        let mut room = [0; ROOM];
        let count = self.list(state, &mut room);
        match room.get(..count as usize) {
            Some(all) => all.iter().for_each(|&next| moves.push(next)),
            None => self.list_many(state, count, moves),
        }
    }

    #[inline]
    fn outcome(&self, &state: &u64) -> Option<Outcome> {
        match self.outcome?(state) {
            code @ 0..=3 => [
                None,
                Some(Outcome::Win),
                Some(Outcome::Loss),
                Some(Outcome::Draw),
            ][code as usize],
            code => self.failure.note(Err(RulesError::new_err(format!(
                "outcome() must return 0 to 3, but gave {code} for state {state}"
            )))),
        }
    }

    #[inline]
    fn canonical(&self, state: u64) -> u64 {
        self.canonical.map_or(state, |canonical| canonical(state))
    }
}
