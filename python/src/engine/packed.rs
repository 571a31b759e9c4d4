//! Rules written in Python, as a game whose states are a table's keys.
//!
//! A move's state stays the object that the rules gave until the engine asks for its canonical form, which is where it
//! gets its key and its tier. Exceptions are kept as in `rules`.
//!
//! So a move costs up to four calls of Python: `canonical`, `pack`, `unpack` to check it, and `tier`. Nothing is cached:
//! keeping the latest states spares a third of those, but with rules as light as Connect Four's it costs more time.

use std::hash::{Hash, Hasher};

use outplay::{Error, Game, Moves, Outcome, Pack};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::binding::Binding;
use super::keys::shown;
use super::rules::{Functions, RAISED, Rules, parse_outcome};
use super::state::State;

/// A state that is given never equals a key, even its own.
#[derive(Clone, Debug)]
pub enum PackedState {
    /// As the user or the rules gave it.
    Given(State),
    /// In its canonical form. The tier is known unless the key comes from the table.
    Key { key: u128, tier: Option<u64> },
}

impl Pack for PackedState {
    type Key = u128;

    /// The engine packs only canonical states.
    fn pack(&self) -> u128 {
        match self {
            Self::Key { key, .. } => *key,
            Self::Given(_) => unreachable!("a state is packed only in its canonical form"),
        }
    }

    fn unpack(key: u128) -> Self {
        Self::Key { key, tier: None }
    }
}

impl PackedState {
    fn given(object: Bound<PyAny>) -> PyResult<Self> {
        State::new(object).map(Self::Given)
    }
}

impl PartialEq for PackedState {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Given(one), Self::Given(other)) => one == other,
            (Self::Key { key, .. }, Self::Key { key: other, .. }) => key == other,
            _ => false,
        }
    }
}

impl Eq for PackedState {}

impl Hash for PackedState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Given(state) => state.hash(hasher),
            Self::Key { key, .. } => key.hash(hasher),
        }
    }
}

pub struct Packed {
    rules: Rules,
}

impl Packed {
    pub fn new(rules: Rules) -> Self {
        Self { rules }
    }

    pub fn functions(&self) -> &Functions {
        &self.rules.functions
    }

    fn object<'py>(&self, py: Python<'py>, state: &PackedState) -> PyResult<Bound<'py, PyAny>> {
        match *state {
            PackedState::Given(ref state) => Ok(state.object.bind(py).clone()),
            PackedState::Key { key, .. } => self.functions().state_of(py, key),
        }
    }

    /// The key and the tier of a state's canonical form.
    fn place(&self, state: &Bound<PyAny>) -> PyResult<PackedState> {
        let functions = self.functions();
        let form = functions.canonical_form(state)?;
        Ok(PackedState::Key {
            key: functions.key_to_store(&form)?,
            tier: Some(functions.tier_of(&form)?),
        })
    }
}

impl Game for Packed {
    type State = PackedState;

    fn moves(&self, state: &PackedState, moves: &mut Moves<PackedState>) {
        let listed = self.rules.attempt(|py| {
            let state = self.object(py, state)?;
            let added = self.rules.add_moves(&state, moves, PackedState::given);
            added.map_err(|error| self.functions().blame_unpack(&state, error))
        });
        if listed.is_none() {
            moves.fail(RAISED);
        }
    }

    fn outcome(&self, state: &PackedState) -> Option<Outcome> {
        let function = self.functions().outcome.as_ref()?;
        self.rules.attempt(|py| {
            let state = self.object(py, state)?;
            parse_outcome(function.bind(py).call1((state,))?)
        })?
    }

    fn canonical(&self, state: PackedState) -> PackedState {
        let form = self
            .rules
            .attempt(|py| self.place(&self.object(py, &state)?));
        // Once the run has failed, nothing that it makes is kept.
        form.unwrap_or(PackedState::unpack(0))
    }

    fn tier(&self, state: &PackedState) -> u64 {
        if let PackedState::Key {
            tier: Some(tier), ..
        } = *state
        {
            return tier;
        }
        let functions = self.functions();
        if functions.tier.is_none() {
            return 0;
        }
        let ask = |py: Python| functions.tier_of(&self.object(py, state)?);
        self.rules.attempt(ask).unwrap_or_default()
    }

    fn is_scored(&self) -> bool {
        self.functions().is_scored
    }

    fn score(&self, state: &PackedState) -> i64 {
        let functions = self.functions();
        if functions.score.is_none() {
            return 0;
        }
        let ask = |py: Python| functions.margin_of(&self.object(py, state)?);
        self.rules.attempt(ask).unwrap_or_default()
    }

    fn describe(&self, state: &PackedState) -> Option<String> {
        Some(Python::attach(|py| match self.object(py, state) {
            Ok(object) => shown(&object),
            Err(_) => format!("with the key {}", state.pack()),
        }))
    }

    fn may_merge_states(&self) -> bool {
        self.rules.may_merge_states()
    }

    fn excusing_failures(&self, check: &dyn Fn() -> Result<(), Error>) -> Result<(), Error> {
        self.rules.excusing_failures(check)
    }
}

impl Binding for Packed {
    fn to_state(&self, object: Bound<PyAny>) -> PyResult<Option<PackedState>> {
        let object = self.functions().as_stored(object)?;
        PackedState::given(object).map(Some)
    }

    fn to_start(object: Bound<PyAny>) -> PyResult<PackedState> {
        PackedState::given(object)
    }

    fn to_object(&self, py: Python, state: &PackedState) -> PyResult<Py<PyAny>> {
        self.object(py, state).map(Bound::unbind)
    }

    fn run<T: Send>(_: Python, work: impl FnOnce() -> T + Send) -> T {
        work()
    }

    fn traverse_state(state: &PackedState, visit: &PyVisit) -> Result<(), PyTraverseError> {
        match state {
            PackedState::Given(state) => visit.call(&state.object),
            PackedState::Key { .. } => Ok(()),
        }
    }

    fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        self.rules.traverse(visit)
    }
}
