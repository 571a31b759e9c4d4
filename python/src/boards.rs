//! Boards, and the five games on them.

use std::path::PathBuf;

use outplay::internal::{Loaded, Question};
use outplay::{Grid, Reader};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

use crate::run::Limits;

#[pyclass(frozen, module = "outplay._native")]
pub struct Board(Loaded);

/// The buffer is copied, since Python may change it once the GIL is let go.
fn pairs(py: Python, ends: &PyBuffer<u32>) -> PyResult<Vec<[u32; 2]>> {
    let mut pairs = vec![[0; 2]; ends.item_count() / 2];
    ends.copy_to_slice(py, pairs.as_flattened_mut())?;
    Ok(pairs)
}

/// An empty buffer need not be aligned, so it is not looked into.
fn ends(py: Python, ends: &Bound<PyAny>) -> PyResult<Vec<[u32; 2]>> {
    if ends.is_empty()? {
        Ok(Vec::new())
    } else {
        pairs(py, &PyBuffer::get(ends)?)
    }
}

fn question(asked: &Bound<PyAny>) -> PyResult<Question> {
    Ok(Question {
        game: asked.getattr("game")?.extract()?,
        starts: asked.getattr("starts")?.extract()?,
        goal: asked.getattr("goal")?.extract()?,
        number: asked.getattr("number")?.extract()?,
        misere: asked.getattr("misere")?.is_truthy()?,
        moves: asked.getattr("moves")?.extract()?,
        line: asked.getattr("line")?.extract()?,
        verify: asked.getattr("verify")?.is_truthy()?,
        each_move: asked.getattr("each_move")?.is_truthy()?,
        all: asked.getattr("all")?.is_truthy()?,
    })
}

#[pymethods]
impl Board {
    #[staticmethod]
    fn named(
        py: Python,
        names: Vec<String>,
        numeric: bool,
        edges: &Bound<PyAny>,
        directed: bool,
        limits: &Limits,
    ) -> PyResult<Self> {
        let pairs = ends(py, edges)?;
        limits
            .run(py, |solver| {
                Loaded::named(&names, numeric, pairs, directed, solver)
            })
            .map(Self)
    }

    #[staticmethod]
    fn numbered(
        py: Python,
        vertices: Option<usize>,
        edges: &Bound<PyAny>,
        directed: bool,
        limits: &Limits,
    ) -> PyResult<Self> {
        let pairs = ends(py, edges)?;
        limits
            .run(py, |solver| {
                Loaded::numbered(vertices, pairs, directed, solver)
            })
            .map(Self)
    }

    /// The cells have 8 bits or 64.
    #[staticmethod]
    fn grid(
        py: Python,
        rows: usize,
        columns: usize,
        cells: &Bound<PyAny>,
        limits: &Limits,
    ) -> PyResult<Self> {
        let (small, large) = match PyBuffer::<i8>::get(cells) {
            Ok(small) => (small.to_vec(py)?, Vec::new()),
            Err(_) => (Vec::new(), PyBuffer::<i64>::get(cells)?.to_vec(py)?),
        };
        let grid = limits.run(py, |_| {
            Grid::new(rows, columns, small.into_iter().map(i64::from).chain(large))
        })?;
        Ok(Self(Loaded::Grid(grid, None)))
    }

    /// Also returns notes on how the file was read.
    #[staticmethod]
    fn read(
        py: Python,
        path: PathBuf,
        game: &str,
        format: Option<&str>,
        directed: Option<bool>,
        header: Option<bool>,
        limits: &Limits,
    ) -> PyResult<(Self, Vec<String>)> {
        let reader = header.into_iter().fold(
            directed.into_iter().fold(Reader::new(), Reader::directed),
            Reader::header,
        );
        let (loaded, notes) = limits.run(py, |solver| {
            Loaded::read(&path, game, format, reader, solver)
        })?;
        Ok((Self(loaded), notes))
    }

    /// The answer as JSON, and in a sentence.
    fn report(&self, asked: &Bound<PyAny>, limits: &Limits) -> PyResult<(String, String)> {
        let question = question(asked)?;
        limits.run(asked.py(), |solver| question.report(&self.0, solver))
    }

    fn draw(&self, asked: &Bound<PyAny>, page: bool, limits: &Limits) -> PyResult<String> {
        let question = question(asked)?;
        limits.run(asked.py(), |solver| question.draw(&self.0, page, solver))
    }
}
