//! Rules written in Python. They run on the caller's thread, which keeps the GIL.
//!
//! Most of the engine's calls cannot return an error. So the first exception is kept in the run's `Failure`, no rule is
//! called after it, and it is raised when the engine returns.

use std::sync::Arc;

use outplay::{Error, Game, Impartial, Moves, Options, Outcome, Solver};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyString};
use pyo3::{PyTraverseError, PyVisit};

use super::binding::Binding;
use super::keys::shown;
use super::moves::{add, parse_margin};
use super::state::{State, check_comparisons, short_repr};
use crate::run::{ArgumentError, Failure, Limits, RulesError, exception};

/// The items taken from an iterable between two checks of the limits.
const ITEMS_PER_CHECK: usize = 256;
/// It ends the engine's run. The user sees the exception itself.
pub const RAISED: &str = "the rules raised an exception";

/// An iterator over `items`, or an error that says what is `wanted`. Text is refused: it is surely one item.
pub fn iterate<'py>(items: &Bound<'py, PyAny>, wanted: &str) -> PyResult<Bound<'py, PyIterator>> {
    let refusal = || ArgumentError::new_err(format!("{wanted}, not {}", short_repr(items)));
    if items.is_instance_of::<PyString>() || items.is_instance_of::<PyBytes>() {
        return Err(refusal());
    }
    items.try_iter().map_err(|error| {
        if error.is_instance_of::<PyTypeError>(items.py()) {
            return refusal();
        }
        error
    })
}

/// Hands each item to `take`. An endless iterable meets the memory budget, or Ctrl-C.
fn take_each<'py>(
    items: &Bound<'py, PyAny>,
    wanted: &str,
    solver: &Solver,
    mut take: impl FnMut(Bound<'py, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    // Most iterables are short, and never need one.
    let mut monitor = None;
    for (index, item) in iterate(items, wanted)?.enumerate() {
        take(item?)?;
        if (index + 1) % ITEMS_PER_CHECK == 0 {
            let check = monitor.get_or_insert_with(|| outplay::internal::monitor(solver));
            check(index).map_err(exception)?;
        }
    }
    Ok(())
}

/// The items of an iterable as states. `wanted` begins the error for anything else.
pub fn states(items: &Bound<PyAny>, wanted: &str, solver: &Solver) -> PyResult<Vec<State>> {
    let mut states = Vec::new();
    take_each(items, wanted, solver, |item| {
        states.push(State::new(item)?);
        Ok(())
    })?;
    Ok(states)
}

/// A user's functions. Only a table that is loaded for look-ups lacks `moves`, and only tables ask the last three.
#[derive(Default, FromPyObject)]
pub struct Functions {
    /// `moves`, or the `options` of an impartial game.
    pub moves: Option<Py<PyAny>>,
    pub outcome: Option<Py<PyAny>>,
    pub canonical: Option<Py<PyAny>>,
    pub is_scored: bool,
    pub score: Option<Py<PyAny>>,
    pub tier: Option<Py<PyAny>>,
    pub pack: Option<Py<PyAny>>,
    pub unpack: Option<Py<PyAny>>,
}

impl Functions {
    pub fn canonical_form<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let Some(canonical) = &self.canonical else {
            return Ok(state.clone());
        };
        let form = canonical.bind(state.py()).call1((state,))?;
        // Most likely a `return` is missing.
        if form.is_none() && !state.is_none() {
            let cause = "canonical() must return a state, not None";
            return Err(RulesError::new_err(cause));
        }
        Ok(form)
    }

    /// The last margin of a state that has no move.
    pub fn margin_of(&self, state: &Bound<PyAny>) -> PyResult<i64> {
        let Some(score) = &self.score else {
            return Ok(0);
        };
        parse_margin(&score.bind(state.py()).call1((state,))?, state)
    }

    fn ask_moves<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        match &self.moves {
            Some(moves) => moves.bind(state.py()).call1((state,)),
            None => Err(ArgumentError::new_err("the rules have no moves()")),
        }
    }
}

pub struct Rules {
    pub functions: Functions,
    solver: Solver,
    failure: Arc<Failure>,
}

impl Rules {
    pub fn new(functions: Functions, limits: &Limits) -> Self {
        Self {
            functions,
            solver: limits.solver.clone(),
            failure: limits.failure.clone(),
        }
    }

    /// Does `work`, which calls the rules. `None` means that the run has failed, now or before.
    pub fn attempt<T>(&self, work: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
        if self.failure.happened() {
            return None;
        }
        let result = Python::attach(|py| {
            check_comparisons()?;
            work(py)
        });
        self.failure.note(result)
    }

    /// Adds the moves from `state`, with each next state as `convert` has it.
    pub fn add_moves<S>(
        &self,
        state: &Bound<PyAny>,
        moves: &mut Moves<S>,
        convert: impl Fn(Bound<PyAny>) -> PyResult<S>,
    ) -> PyResult<()> {
        const WANTED: &str = "moves() must yield the next states, or return a list of them";

        let all = self.functions.ask_moves(state)?;
        take_each(&all, WANTED, &self.solver, |next| {
            add(next, moves, &convert)
        })
    }
}

impl Game for Rules {
    type State = State;

    fn moves(&self, state: &State, moves: &mut Moves<State>) {
        let listed = self.attempt(|py| self.add_moves(state.object.bind(py), moves, State::new));
        if listed.is_none() {
            moves.fail(RAISED);
        }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let function = self.functions.outcome.as_ref()?;
        self.attempt(|py| parse_outcome(function.bind(py).call1((&state.object,))?))?
    }

    fn canonical(&self, state: State) -> State {
        let functions = &self.functions;
        if functions.canonical.is_none() {
            return state;
        }
        let form = self.attempt(|py| State::new(functions.canonical_form(state.object.bind(py))?));
        form.unwrap_or(state)
    }

    fn is_scored(&self) -> bool {
        self.functions.is_scored
    }

    fn score(&self, state: &State) -> i64 {
        let ask = |py: Python| self.functions.margin_of(state.object.bind(py));
        self.attempt(ask).unwrap_or_default()
    }

    fn describe(&self, state: &State) -> Option<String> {
        Some(Python::attach(|py| shown(state.object.bind(py))))
    }

    fn may_merge_states(&self) -> bool {
        self.functions.canonical.is_some()
    }

    fn excusing_failures(&self, check: &dyn Fn() -> Result<(), Error>) -> Result<(), Error> {
        // What `==` has raised joins the run's failure at the next attempt.
        let note_comparisons = || self.attempt(|_| Ok(()));
        note_comparisons();
        self.failure.excusing(|| {
            let result = check();
            note_comparisons();
            result
        })
    }
}

impl Binding for Rules {
    fn to_state(&self, object: Bound<PyAny>) -> PyResult<Option<State>> {
        State::new(object).map(Some)
    }

    fn to_start(object: Bound<PyAny>) -> PyResult<State> {
        State::new(object)
    }

    fn to_object(&self, py: Python, state: &State) -> PyResult<Py<PyAny>> {
        Ok(state.object.clone_ref(py))
    }

    fn run<T: Send>(_: Python, work: impl FnOnce() -> T + Send) -> T {
        work()
    }

    fn traverse_state(state: &State, visit: &PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&state.object)
    }

    fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        let functions = &self.functions;
        visit.call(&functions.moves)?;
        visit.call(&functions.outcome)?;
        visit.call(&functions.canonical)?;
        visit.call(&functions.score)?;
        visit.call(&functions.tier)?;
        visit.call(&functions.pack)?;
        visit.call(&functions.unpack)
    }
}

pub fn parse_outcome(word: Bound<PyAny>) -> PyResult<Option<Outcome>> {
    if word.is_none() {
        return Ok(None);
    }
    if let Ok(text) = word.cast::<PyString>() {
        match text.to_str()? {
            "win" => return Ok(Some(Outcome::Win)),
            "loss" => return Ok(Some(Outcome::Loss)),
            "draw" => return Ok(Some(Outcome::Draw)),
            _ => {}
        }
    }
    let shown = short_repr(&word);
    Err(RulesError::new_err(format!(
        r#"outcome() must return "win", "loss", "draw" or None, not {shown}"#
    )))
}

impl Impartial for Rules {
    type State = State;

    fn options(&self, state: &State, options: &mut Options<State>) {
        const WANTED: &str = "options() must yield lists of parts";
        const WANTED_OF_EACH: &str = "each option must be a list of parts, such as [heap - 1]";

        let listed = self.attempt(|py| {
            let all = self.functions.ask_moves(state.object.bind(py))?;
            take_each(&all, WANTED, &self.solver, |parts| {
                options.push(states(&parts, WANTED_OF_EACH, &self.solver)?);
                Ok(())
            })
        });
        if listed.is_none() {
            options.fail(RAISED);
        }
    }
}

#[pyfunction]
pub fn nimbers(
    options: Py<PyAny>,
    positions: &Bound<PyAny>,
    limits: &Limits,
) -> PyResult<Vec<u64>> {
    let functions = Functions {
        moves: Some(options),
        ..Functions::default()
    };
    let rules = Rules::new(functions, limits);
    // Ctrl-C in a long iterable is kept as the run's failure, which outranks the error that it causes here.
    let positions = states(positions, "positions must be a list", &limits.solver);
    let positions = limits.failure.note(positions).unwrap_or_default();
    let nimbers = limits.solver.nimbers(rules, positions);
    unless_raised(nimbers.map_err(exception), &limits.failure)
}

/// The result of a call of the engine, unless `==` or the rules have raised an exception during it.
pub fn unless_raised<T>(result: PyResult<T>, failure: &Failure) -> PyResult<T> {
    // Both are asked whatever happens, so that neither keeps an exception for the next call.
    let compared = check_comparisons();
    let result = failure.or(result);
    compared?;
    result
}
