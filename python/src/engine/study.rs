//! What playing and drawing ask of Python: a user's words for their game, and their typed lines.

use std::io;

use outplay::Error;
use outplay::internal::{Console, Words};
use pyo3::exceptions::PyEOFError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use super::binding::Binding;
use super::rules::RAISED;
use crate::run::Failure;

/// How a user shows their game.
#[derive(FromPyObject)]
pub struct OwnWords(
    /// Turns a state into text.
    Py<PyAny>,
    /// The title.
    Option<String>,
    /// The rules, in sentences.
    Option<String>,
);

impl OwnWords {
    pub fn of<'a, G: Binding>(self, game: &'a G, failure: &'a Failure) -> Words<'a, G::State> {
        let Self(show, title, rules) = self;
        let show_state = move |state: &G::State| {
            Python::attach(|py| {
                attempt(failure, || {
                    let shown = show.bind(py).call1((game.to_object(py, state)?,))?;
                    Ok(shown.str()?.to_string_lossy().into_owned())
                })
            })
        };
        Words {
            show: Box::new(show_state),
            title,
            rules,
        }
    }
}

/// `print` and `input`, which serve a terminal and Jupyter alike.
pub struct Prompt<'a, 'py> {
    py: Python<'py>,
    failure: &'a Failure,
}

impl<'a, 'py> Prompt<'a, 'py> {
    pub fn new(py: Python<'py>, failure: &'a Failure) -> Self {
        Self { py, failure }
    }

    /// It is looked up each time, since Jupyter and tests replace it.
    fn builtin(&self, name: &str) -> PyResult<Bound<'py, PyAny>> {
        self.py.import("builtins")?.getattr(name)
    }
}

impl Console for Prompt<'_, '_> {
    fn say(&mut self, text: &str) -> Result<(), Error> {
        attempt(self.failure, || {
            let options = [("flush", true)].into_py_dict(self.py)?;
            self.builtin("print")?.call((text,), Some(&options))?;
            Ok(())
        })
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>, Error> {
        let line = attempt(self.failure, || {
            match self.builtin("input")?.call1((prompt,)) {
                Ok(line) => Ok(Some(line.str()?.to_string_lossy().into_owned())),
                Err(error) if error.is_instance_of::<PyEOFError>(self.py) => Ok(None),
                Err(error) => Err(error),
            }
        })?;
        if line.is_none() {
            // This ends the line of the prompt.
            self.say("")?;
        }
        Ok(line)
    }
}

/// Does `work`, unless the rules have raised an exception and so spoiled what it would show. Its own is kept likewise.
fn attempt<T>(failure: &Failure, work: impl FnOnce() -> PyResult<T>) -> Result<T, Error> {
    if !failure.happened()
        && let Some(result) = failure.note(work())
    {
        return Ok(result);
    }
    Err(io::Error::other(RAISED).into())
}
