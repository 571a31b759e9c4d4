//! A board that is solved once, and then answers every question. Moves cross as names and numbers.

use outplay::internal::{self, DEFAULT_LINE, Move, NamedMove, Request, Typed};
use outplay::{Error, Value, Weight};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use pyo3::{IntoPyObjectExt, intern};

use crate::boards::Board;
use crate::games::Game;
use crate::run::{Limits, exception};

/// What CPython 3.11 takes for a small dict, its outcome and plies, and its place in a list.
const BYTES_PER_ENTRY: u64 = 240;
/// The same for a vertex or a list that is made anew, without a name's own text.
const BYTES_PER_OBJECT: u64 = 64;

/// A move as the package hands it over.
#[derive(FromPyObject)]
enum GivenMove {
    Text(String),
    Parts(Vec<String>),
}

impl From<GivenMove> for Typed {
    fn from(given: GivenMove) -> Self {
        match given {
            GivenMove::Text(text) => Self::Text(text),
            GivenMove::Parts(parts) => Self::Parts(parts),
        }
    }
}

/// Wherever a method takes `vertex`, that turns a name into the caller's own object.
#[pyclass(frozen, module = "outplay._native")]
pub struct Session(internal::Session);

#[pymethods]
impl Session {
    #[new]
    fn new(
        game: &Game,
        options: &Bound<PyDict>,
        board: &Board,
        moves: Vec<GivenMove>,
        verify: bool,
        limits: &Limits,
    ) -> PyResult<Self> {
        let rules = game.rules(options)?;
        let moves: Vec<Typed> = moves.into_iter().map(Typed::from).collect();
        limits.run(options.py(), |solver| {
            let mut session =
                internal::Session::solve(&rules, board.board.clone(), board.format, solver)?;
            if verify {
                session.verify()?;
            }
            session.follow(&moves)?;
            Ok(Self(session))
        })
    }

    fn sentence(&self) -> String {
        self.0.sentence()
    }

    /// The game's own numbers, each with its name.
    fn facts(&self) -> Vec<(&'static str, Option<u64>)> {
        self.0
            .facts()
            .iter()
            .map(|fact| (fact.name, fact.number))
            .collect()
    }

    /// The fields that the command's JSON has in every game, with at most `line` moves of the best line.
    fn fields<'py>(
        &self,
        line: u64,
        vertex: &Bound<'py, PyAny>,
        limits: &Limits,
    ) -> PyResult<Bound<'py, PyDict>> {
        let py = vertex.py();
        let request = Request {
            line,
            ..Request::default()
        };
        let line = limits.run(py, |_| Ok(self.0.report(request)?.line))?;
        let mut objects = Objects::new(&self.0, vertex, "so long a line");

        let best_line = PyList::empty(py);
        for choice in &line.moves {
            best_line.append(objects.choice(choice)?)?;
        }
        let history = PyList::empty(py);
        for played in self.0.history() {
            let entry = objects.valued_move(&played.choice, played.value)?;
            entry.set_item("mistake", played.mistake)?;
            history.append(entry)?;
        }
        let fields = PyDict::new(py);
        fields.set_item("game", self.0.game().name)?;
        fields.set_item("board", self.reading(py)?)?;
        objects.set_value(&fields, self.0.value())?;
        fields.set_item("line", best_line)?;
        fields.set_item("line_complete", line.is_complete)?;
        fields.set_item("played", history)?;
        fields.set_item("to_move", self.0.turn() + 1)?;
        fields.set_item("verified", self.0.is_verified())?;
        Ok(fields)
    }

    fn moves<'py>(
        &self,
        vertex: &Bound<'py, PyAny>,
        limits: &Limits,
    ) -> PyResult<Bound<'py, PyList>> {
        let moves = limits.run(vertex.py(), |_| self.0.moves())?;
        let mut objects = Objects::new(&self.0, vertex, "a list of every move");
        let list = PyList::empty(vertex.py());
        for (choice, value) in moves {
            list.append(objects.valued_move(&choice, value)?)?;
        }
        Ok(list)
    }

    /// None in a game that has no value for every vertex.
    fn values<'py>(&self, vertex: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Some(column) = self.0.game().table_column else {
            return Ok(None);
        };
        let mut objects = Objects::new(&self.0, vertex, "a dict of every value");
        let values = PyDict::new(vertex.py());
        for row in self.0.table() {
            let entry = objects.entry()?;
            objects.set_value(&entry, row.value)?;
            entry.set_item(column, row.number)?;
            values.set_item(objects.choice(&Move::Vertex(row.vertex))?, entry)?;
        }
        Ok(Some(values))
    }

    fn svg(&self, py: Python, question: bool, limits: &Limits) -> PyResult<String> {
        limits.run(py, |_| match question {
            true => internal::question_picture(&self.0),
            false => internal::picture(&self.0, DEFAULT_LINE),
        })
    }

    fn html(&self, py: Python, question: bool, limits: &Limits) -> PyResult<String> {
        limits.run(py, |_| match question {
            true => internal::question_page(&self.0),
            false => internal::page(&self.0, DEFAULT_LINE),
        })
    }
}

impl Session {
    /// How the board was read.
    fn reading<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let reading = PyDict::new(py);
        reading.set_item("format", self.0.format().map(|format| format.to_string()))?;
        match self.0.board() {
            internal::Board::Graph(graph) => {
                reading.set_item("vertices", graph.vertex_count())?;
                reading.set_item("edges", graph.edge_count())?;
                reading.set_item("directed", graph.is_directed())?;
                if let Some([rows, columns]) = internal::maze_size(graph) {
                    reading.set_item("rows", rows)?;
                    reading.set_item("columns", columns)?;
                }
            }
            internal::Board::Grid(grid) => {
                reading.set_item("rows", grid.rows())?;
                reading.set_item("columns", grid.columns())?;
            }
        }
        Ok(reading)
    }
}

/// Makes the Python objects of one result. It counts them against the budget, and listens for Ctrl-C.
struct Objects<'a, 'py> {
    board: internal::Board<'a>,
    vertex: &'a Bound<'py, PyAny>,
    afford: Box<dyn Fn(u64) -> Result<(), Error> + 'a>,
    bytes: u64,
    has_costs: bool,
}

impl<'a, 'py> Objects<'a, 'py> {
    /// `job` completes "… needs about 3 GiB".
    fn new(session: &'a internal::Session, vertex: &'a Bound<'py, PyAny>, job: &'a str) -> Self {
        let afford = session.budget();
        Self {
            board: session.board(),
            vertex,
            afford: Box::new(move |bytes| afford(bytes, job)),
            bytes: 0,
            has_costs: session.has_costs(),
        }
    }

    fn count(&mut self, bytes: u64) -> PyResult<()> {
        self.bytes += bytes;
        (self.afford)(self.bytes).map_err(exception)?;
        self.vertex.py().check_signals()
    }

    fn entry(&mut self) -> PyResult<Bound<'py, PyDict>> {
        self.count(BYTES_PER_ENTRY)?;
        Ok(PyDict::new(self.vertex.py()))
    }

    fn vertex(&mut self, name: &str) -> PyResult<Bound<'py, PyAny>> {
        self.count(BYTES_PER_OBJECT + name.len() as u64)?;
        self.vertex.call1((name,))
    }

    /// A vertex, a list of them, or `[row, column]`.
    fn choice(&mut self, choice: &Move) -> PyResult<Bound<'py, PyAny>> {
        let py = self.vertex.py();
        match NamedMove::new(self.board, choice) {
            NamedMove::Vertex(name) => self.vertex(&name),
            NamedMove::Vertices(names) => {
                self.count(BYTES_PER_OBJECT)?;
                let vertices = names.iter().map(|name| self.vertex(name));
                vertices
                    .collect::<PyResult<Vec<_>>>()?
                    .into_bound_py_any(py)
            }
            NamedMove::Cell(row, column) => {
                self.count(2 * BYTES_PER_OBJECT)?;
                [row, column].into_bound_py_any(py)
            }
        }
    }

    /// Sets `outcome` and `plies` and, in a game with weights, `cost`.
    fn set_value(&mut self, entry: &Bound<PyDict>, value: Value) -> PyResult<()> {
        let py = entry.py();
        let outcome = PyString::intern(py, &value.outcome().to_string());
        entry.set_item(intern!(py, "outcome"), outcome)?;
        entry.set_item(intern!(py, "plies"), value.plies())?;
        if !self.has_costs {
            return Ok(());
        }
        entry.set_item(intern!(py, "cost"), self.weight(value.cost())?)
    }

    /// An `int`, a `float` or `None`.
    fn weight(&mut self, weight: Option<Weight>) -> PyResult<Bound<'py, PyAny>> {
        self.count(BYTES_PER_OBJECT)?;
        let py = self.vertex.py();
        match weight {
            Some(Weight::Integer(weight)) => weight.into_bound_py_any(py),
            weight => weight.map(Weight::to_f64).into_bound_py_any(py),
        }
    }

    /// `{move, outcome, plies}`, and perhaps `weight` and `cost`.
    fn valued_move(&mut self, choice: &Move, value: Value) -> PyResult<Bound<'py, PyDict>> {
        let entry = self.entry()?;
        entry.set_item(intern!(entry.py(), "move"), self.choice(choice)?)?;
        if let weight @ Some(_) = choice.weight() {
            entry.set_item(intern!(entry.py(), "weight"), self.weight(weight)?)?;
        }
        self.set_value(&entry, value)?;
        Ok(entry)
    }
}
