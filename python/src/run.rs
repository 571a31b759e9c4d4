//! Carries limits, progress and Ctrl-C into a run, and exceptions out of it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use outplay::internal::Hint;
use outplay::{Error, ErrorKind, Solver};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(outplay._errors, ArgumentError);
import_exception!(outplay._errors, InputError);
import_exception!(outplay._errors, LimitError);
import_exception!(outplay._errors, MissingFile);
import_exception!(outplay._errors, ReadError);
import_exception!(outplay._errors, RulesError);
import_exception!(outplay._errors, VerifyError);

/// How often Python is let in. Taking the GIL from a busy thread costs milliseconds.
const INTERVAL: Duration = Duration::from_millis(50);

/// The first exception of a run, kept from where it cannot be returned until it can.
#[derive(Default)]
pub struct Failure {
    happened: AtomicBool,
    error: Mutex<Option<PyErr>>,
}

impl Failure {
    pub fn note<T>(&self, result: PyResult<T>) -> Option<T> {
        let keep = |error| {
            if !self.happened.swap(true, Relaxed) {
                *self.error.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
            }
        };
        result.map_err(keep).ok()
    }

    pub fn happened(&self) -> bool {
        self.happened.load(Relaxed)
    }

    /// A kept exception outranks the result, which it has spoiled or caused.
    pub fn or<T>(&self, result: Result<T, Error>) -> PyResult<T> {
        let kept = self
            .error
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
        self.happened.store(false, Relaxed);
        kept.map_or_else(|| result.map_err(exception), Err)
    }
}

pub fn exception(error: Error) -> PyErr {
    let cause = std::error::Error::source(&error)
        .and_then(|source| source.downcast_ref::<std::io::Error>());
    let message = outplay::internal::message(&error).worded(as_keyword);
    match error.kind() {
        ErrorKind::Io
            if cause.is_some_and(|cause| cause.kind() == std::io::ErrorKind::NotFound) =>
        {
            MissingFile::new_err(message)
        }
        ErrorKind::Io => ReadError::new_err(message),
        ErrorKind::Limit => LimitError::new_err(message),
        ErrorKind::Rules => RulesError::new_err(message),
        ErrorKind::Verify => VerifyError::new_err(message),
        _ => InputError::new_err(message),
    }
}

/// A hint as the keyword that follows it.
pub fn as_keyword(hint: Hint) -> String {
    let truth = |is_true| if is_true { "True" } else { "False" };
    match hint {
        Hint::Format(name) => format!("format=\"{name}\""),
        Hint::Header(header) => format!("header={}", truth(header)),
        Hint::Directed(directed) => format!("directed={}", truth(directed)),
    }
}

#[pyclass(frozen, module = "outplay._native")]
pub struct Limits {
    pub solver: Solver,
    pub failure: Arc<Failure>,
}

#[pymethods]
impl Limits {
    /// `report` is called now and then with how far the run has got. If it raises, the run ends.
    #[new]
    fn new(threads: Option<usize>, max_memory: Option<u64>, report: Py<PyAny>) -> Self {
        let (failure, due) = (
            Arc::new(Failure::default()),
            Mutex::new(Instant::now() + INTERVAL),
        );
        let (kept, asked) = (Arc::clone(&failure), Arc::clone(&failure));
        let solver = Solver::new()
            .cancel_when(move || asked.happened())
            .on_progress(move |progress| {
                if let Some(mut due) = due.try_lock().ok().filter(|due| **due <= Instant::now()) {
                    *due = Instant::now() + INTERVAL;
                    Python::attach(|py| {
                        kept.note(
                            py.check_signals()
                                .and_then(|()| report.call1(py, (progress.to_string(),)).map(drop)),
                        )
                    });
                }
            });
        let solver = threads.into_iter().fold(solver, Solver::threads);
        Self {
            solver: max_memory.into_iter().fold(solver, Solver::max_memory),
            failure,
        }
    }
}

impl Limits {
    /// Runs `work` without the GIL.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.failure.or(py.detach(|| work(&self.solver)))
    }
}
