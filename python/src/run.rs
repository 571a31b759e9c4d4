//! Carries limits, progress and Ctrl-C into a run, and exceptions out of it.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use outplay::internal::{self, Hint};
use outplay::{Error, ErrorKind, Progress, Solver};
use pyo3::exceptions::PyException;
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::games::keyword;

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
    /// Keeps the exception in `result`, unless one is kept already.
    pub fn note<T>(&self, result: PyResult<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                if !self.happened.swap(true, Relaxed) {
                    *self.kept() = Some(error);
                }
                None
            }
        }
    }

    pub fn happened(&self) -> bool {
        self.happened.load(Relaxed)
    }

    /// Forgets the kept exception, unless it is one such as `KeyboardInterrupt`. Tells whether there was one to forget.
    fn excuse(&self) -> bool {
        // The mutex is free while the GIL is awaited: a thread that has the GIL may be waiting for the mutex.
        let Some(error) = self.kept().take() else {
            return false;
        };
        let is_ordinary = Python::attach(|py| error.is_instance_of::<PyException>(py));
        if is_ordinary {
            self.happened.store(false, Relaxed);
        } else {
            *self.kept() = Some(error);
        }
        is_ordinary
    }

    /// Does a `check` that passes if the rules raise an exception in it.
    pub fn excusing(&self, check: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
        if self.happened() {
            return Ok(());
        }
        let result = check();
        if self.excuse() { Ok(()) } else { result }
    }

    /// A kept exception outranks the result, which it has spoiled or caused.
    pub fn or<T>(&self, result: PyResult<T>) -> PyResult<T> {
        let kept = self.kept().take();
        self.happened.store(false, Relaxed);
        match kept {
            Some(error) => Err(error),
            None => result,
        }
    }

    fn kept(&self) -> MutexGuard<'_, Option<PyErr>> {
        self.error.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn exception(error: Error) -> PyErr {
    let message = internal::message(&error).worded(as_keyword);
    match error.kind() {
        ErrorKind::Io if is_missing_file(&error) => MissingFile::new_err(message),
        ErrorKind::Io => ReadError::new_err(message),
        ErrorKind::Limit => LimitError::new_err(message),
        ErrorKind::Rules => RulesError::new_err(message),
        ErrorKind::Verify => VerifyError::new_err(message),
        _ => InputError::new_err(message),
    }
}

fn is_missing_file(error: &Error) -> bool {
    let source = std::error::Error::source(error);
    let cause = source.and_then(|source| source.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::NotFound)
}

/// A hint as the keyword that follows it.
pub fn as_keyword(hint: Hint) -> String {
    let truth = |is_true| if is_true { "True" } else { "False" };
    match hint {
        Hint::Format(name) => format!("format=\"{name}\""),
        Hint::Header(header) => format!("header={}", truth(header)),
        Hint::Directed(directed) => format!("directed={}", truth(directed)),
        Hint::Columns => "columns=".into(),
        Hint::AnyFormat => "format=".into(),
        Hint::Wall => "wall=".into(),
        Hint::Setting(name) => format!("{}=", keyword(name)),
        Hint::Tabulate => "table=PATH, which makes solve() tabulate it".into(),
        Hint::Solve => "outplay.solve".into(),
        Hint::Scored => "scored=True".into(),
    }
}

/// The bytes in a size such as "4G", if it is one.
#[pyfunction]
pub fn parse_size(text: &str) -> Option<u64> {
    internal::parse_size(text).ok()
}

#[pyclass(frozen, module = "outplay._native")]
pub struct Limits {
    pub solver: Solver,
    pub failure: Arc<Failure>,
}

#[pymethods]
impl Limits {
    /// `meter.show` is called now and then with how far the run has got, and `meter.note` with every note. If either
    /// raises, the run ends.
    #[new]
    fn new(threads: Option<usize>, max_memory: Option<u64>, meter: Py<PyAny>) -> Self {
        let failure = Arc::new(Failure::default());
        let listener = Listener {
            meter,
            due: Mutex::new(Instant::now() + INTERVAL),
            failure: Arc::clone(&failure),
        };
        let cancelling = Arc::clone(&failure);
        let mut solver = Solver::new()
            .on_progress(move |progress| listener.hear(progress))
            .cancel_when(move || cancelling.happened());
        if let Some(threads) = threads {
            solver = solver.threads(threads);
        }
        if let Some(bytes) = max_memory {
            solver = solver.max_memory(bytes);
        }
        Self { solver, failure }
    }

    /// Ends the run with `error`. From this moment it commits nothing to disk.
    fn fail(&self, error: Bound<PyAny>) {
        self.failure.note::<()>(Err(PyErr::from_value(error)));
    }

    /// Raises unless the budget has room for `bytes`. `job` completes "… needs about 3 GiB".
    pub fn afford(&self, bytes: u64, job: &str) -> PyResult<()> {
        internal::afford(&self.solver, bytes, job).map_err(exception)
    }
}

impl Limits {
    /// Runs `work` without the GIL.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let result = py.detach(|| work(&self.solver));
        self.failure.or(result.map_err(exception))
    }
}

/// Lets Python hear of progress, and of signals.
struct Listener {
    meter: Py<PyAny>,
    due: Mutex<Instant>,
    failure: Arc<Failure>,
}

impl Listener {
    fn hear(&self, progress: &Progress) {
        if let Some(note) = progress.note() {
            return self.tell("note", note);
        }
        let Ok(mut due) = self.due.try_lock() else {
            return;
        };
        if Instant::now() < *due {
            return;
        }
        *due = Instant::now() + INTERVAL;
        self.tell("show", &progress.to_string());
    }

    fn tell(&self, method: &str, text: &str) {
        let told = Python::attach(|py| {
            py.check_signals()?;
            self.meter.call_method1(py, method, (text,)).map(drop)
        });
        self.failure.note(told);
    }
}
