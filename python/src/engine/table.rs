//! A game that is solved into a file.

use std::fmt::Debug;
use std::path::Path;

use outplay::internal::{self, Archive, Starts, Study};
use outplay::{Game, Pack, Table};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use pyo3::{PyTraverseError, PyVisit};

use super::binding::{AnySolution, Binding, Objects, STARTS_WANTED, Step};
use super::compiled::Compiled;
use super::keys::integer;
use super::packed::Packed;
use super::pickles::Given;
use super::rows::Rows;
use super::rules::iterate;
use super::study::OwnWords;
use super::summary::Summary;
use super::value::Value;
use crate::run::{ArgumentError, Failure, Limits, exception};

/// The starts that are converted at a time. There may be more of them than fit in memory.
const STARTS_PER_BATCH: usize = 1 << 12;

/// Rules that a `Table` can have.
pub trait Tabulated: Binding<State: Pack + Debug> {
    fn has_moves(&self) -> bool;

    fn has_tier(&self) -> bool;

    /// Whether a key is its own state.
    fn has_integer_states(&self) -> bool;

    /// The value of any symmetric form of a position. It lets go of the GIL while it reads.
    fn look_up(&self, archive: &Archive, state: Bound<PyAny>) -> PyResult<Option<outplay::Value>>;

    fn state_of<'py>(&self, py: Python<'py>, key: u128) -> PyResult<Bound<'py, PyAny>>;
}

impl Tabulated for Compiled {
    fn has_moves(&self) -> bool {
        self.has_moves()
    }

    fn has_tier(&self) -> bool {
        self.has_tier()
    }

    fn has_integer_states(&self) -> bool {
        true
    }

    fn look_up(&self, archive: &Archive, state: Bound<PyAny>) -> PyResult<Option<outplay::Value>> {
        let py = state.py();
        let Some(state) = self.to_state(state)? else {
            return Ok(None);
        };
        let found = py.detach(|| {
            let form = self.canonical(state);
            internal::find_in_tier(archive, self.tier(&form), form.into())
        });
        found.map_err(exception)
    }

    fn state_of<'py>(&self, py: Python<'py>, key: u128) -> PyResult<Bound<'py, PyAny>> {
        integer(py, key)
    }
}

impl Tabulated for Packed {
    fn has_moves(&self) -> bool {
        self.functions().moves.is_some()
    }

    fn has_tier(&self) -> bool {
        self.functions().tier.is_some()
    }

    fn has_integer_states(&self) -> bool {
        self.functions().unpack.is_none()
    }

    fn look_up(&self, archive: &Archive, state: Bound<PyAny>) -> PyResult<Option<outplay::Value>> {
        let py = state.py();
        let functions = self.functions();
        let form = functions.canonical_form(&functions.as_stored(state)?)?;
        let Some(key) = functions.key_to_find(&form)? else {
            return Ok(None);
        };

        // `tier` need not know a state that is never reached, so its failure counts only if the state is found.
        let tier = match functions.tier_of(&form) {
            Err(interruption) if !interruption.is_instance_of::<PyException>(py) => {
                return Err(interruption);
            }
            tier => tier,
        };
        let known_tier = tier.as_ref().copied().unwrap_or_default();
        let found = py.detach(|| internal::find_in_tier(archive, known_tier, key));
        match found.map_err(exception)? {
            Some(value) if functions.owns(&form, key)? => tier.map(|_| Some(value)),
            _ => Ok(None),
        }
    }

    fn state_of<'py>(&self, py: Python<'py>, key: u128) -> PyResult<Bound<'py, PyAny>> {
        self.functions().state_of(py, key)
    }
}

pub fn tabulate<G: Tabulated>(
    game: G,
    starts: &Bound<PyAny>,
    path: &Path,
    limits: &Limits,
) -> PyResult<Table<G>> {
    let py = starts.py();
    let source = iterate(starts, STARTS_WANTED)?.unbind();
    // After an exception the starts end early, and the engine is cancelled before it keeps anything.
    let batches = std::iter::from_fn(|| {
        let batch = Python::attach(|py| next_starts::<G>(source.bind(py)));
        limits.failure.note(batch).filter(|batch| !batch.is_empty())
    });
    let tabulated = G::run(py, || limits.solver.tabulate(game, batches.flatten(), path));
    tabulated.map_err(exception)
}

fn next_starts<G: Binding>(source: &Bound<PyIterator>) -> PyResult<Vec<G::State>> {
    let batch = source.clone().take(STARTS_PER_BATCH);
    batch.map(|start| G::to_start(start?)).collect()
}

/// A table, with the rules that it was made or loaded with.
pub enum Stored<G: Game> {
    WithMoves(Table<G>),
    ForLookups(G, Archive),
}

impl<G: Tabulated> Stored<G> {
    /// A pickle has the starts as they were `given`, which the file has not.
    pub fn load(py: Python, game: G, archive: Archive, given: Option<Given>) -> PyResult<Self> {
        if !game.has_moves() {
            if game.has_tier() {
                G::run(py, || archive.check_tiers(&game)).map_err(exception)?;
            }
            return Ok(Self::ForLookups(game, archive));
        }
        let table = G::run(py, || internal::with_rules(archive, game));
        let mut table = table.map_err(exception)?;
        if let Some(given) = given {
            internal::restore_table_starts(&mut table, given.into_starts::<G>()?);
        }
        Ok(Self::WithMoves(table))
    }

    fn game(&self) -> &G {
        match self {
            Self::WithMoves(table) => table.game(),
            Self::ForLookups(game, _) => game,
        }
    }

    fn table(&self) -> PyResult<&Table<G>> {
        match self {
            Self::WithMoves(table) => Ok(table),
            Self::ForLookups(..) => {
                Err(ArgumentError::new_err("the table was loaded without moves"))
            }
        }
    }

    fn archive(&self) -> &Archive {
        match self {
            Self::WithMoves(table) => internal::archive(table),
            Self::ForLookups(_, archive) => archive,
        }
    }

    fn given(&self) -> Option<&Starts<G::State>> {
        match self {
            Self::WithMoves(table) => internal::table_starts(table),
            Self::ForLookups(..) => None,
        }
    }

    fn entries(
        &self,
        py: Python,
        first: u64,
        count: usize,
    ) -> PyResult<Vec<(u128, outplay::Value)>> {
        let read = || self.archive().entries(first).take(count).collect();
        py.detach::<Result<_, _>, _>(read).map_err(exception)
    }

    fn object(&self, py: Python, key: u128) -> PyResult<Py<PyAny>> {
        self.game().state_of(py, key).map(Bound::unbind)
    }
}

impl<G: Tabulated> AnySolution for Stored<G> {
    fn len(&self) -> u64 {
        self.archive().len()
    }

    fn is_scored(&self) -> bool {
        self.archive().is_scored()
    }

    fn value(&self, state: Bound<PyAny>) -> PyResult<Option<Value>> {
        Ok(self.game().look_up(self.archive(), state)?.map(Value))
    }

    fn moves(&self, state: Bound<PyAny>) -> PyResult<Vec<Step>> {
        let py = state.py();
        let table = self.table()?;
        let Some(state) = table.game().to_state(state)? else {
            return Ok(Vec::new());
        };
        let moves = G::run(py, || table.moves(&state)).map_err(exception)?;
        table.game().to_steps(py, &moves)
    }

    fn states(&self, py: Python, first: u64, count: usize) -> PyResult<Vec<Py<PyAny>>> {
        let entries = self.entries(py, first, count)?.into_iter();
        entries.map(|(key, _)| self.object(py, key)).collect()
    }

    fn values(&self, py: Python, first: u64, count: usize) -> PyResult<Vec<Value>> {
        let entries = self.entries(py, first, count)?.into_iter();
        Ok(entries.map(|(_, value)| Value(value)).collect())
    }

    fn starts<'a>(&'a self, py: Python<'a>) -> Objects<'a> {
        let keys = internal::archive_starts(self.archive());
        Box::new(keys.map(move |key| self.object(py, key.map_err(exception)?)))
    }

    fn given_starts<'py>(&self, py: Python<'py>) -> PyResult<Option<Given<'py>>> {
        let given = self.given().map(|given| Given::of(py, self.game(), given));
        given.transpose()
    }

    fn file_bytes(&self) -> Option<u64> {
        Some(self.archive().bytes())
    }

    fn summary(&self, py: Python) -> PyResult<Summary> {
        let summary = G::run(py, || match self {
            Self::WithMoves(table) => table.summary(),
            Self::ForLookups(game, archive) => internal::summary_without_moves(game, archive),
        });
        Summary::new(py, self.game(), summary.map_err(exception)?)
    }

    fn fill(&self, py: Python, rows: &mut Rows) -> PyResult<()> {
        let has_integers = self.game().has_integer_states();
        let integer = |key| i128::try_from(key).ok().filter(|_| has_integers);
        let entries = |first| {
            let entries = self.archive().entries(first);
            entries.map(move |entry| entry.map(|(key, value)| (integer(key), value)))
        };
        py.detach(|| rows.fill(entries)).map_err(exception)
    }

    fn study<'a>(
        &'a self,
        start: Bound<PyAny>,
        words: OwnWords,
        failure: &'a Failure,
    ) -> PyResult<Study<'a>> {
        let table = self.table()?;
        let start = table.game().to_reached_state(start)?;
        internal::study_table(table, start, words.of(table.game(), failure)).map_err(exception)
    }

    fn verify(&self, py: Python) -> PyResult<()> {
        let verified = match self {
            Self::WithMoves(table) => G::run(py, || table.verify()),
            Self::ForLookups(_, archive) => py.detach(|| archive.verify()),
        };
        verified.map_err(exception)
    }

    fn save(&self, py: Python, path: &Path) -> PyResult<()> {
        let copied = py.detach(|| self.archive().copy_to(path));
        copied.map_err(exception)
    }

    fn traverse(&self, visit: &PyVisit) -> Result<(), PyTraverseError> {
        if let Some(given) = self.given() {
            for start in given.kept() {
                G::traverse_state(start, visit)?;
            }
        }
        self.game().traverse(visit)
    }
}
