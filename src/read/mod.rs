//! Reading boards from files and pipes.

mod detect;
mod draft;
pub(crate) mod feed;
mod formats;
mod graphs;
mod grids;
mod input;
mod list;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use draft::{Direction, Draft};
pub(crate) use formats::graph6::lines::{Lines, Uniform};
pub use graphs::Graphs;
pub use grids::Grids;
use input::source::{Input, Source};
pub(crate) use input::span::Span;
pub(crate) use list::EdgeList;

use crate::error::{Error, Result};
use crate::limits::Limits;

/// The deepest nesting, in DOT and GraphML.
const DEEPEST: usize = 1000;

/// A way to write boards in a file. It displays as its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Any number of boards, each a header `n m` and then `m` edges, or `n` rows of `m` cells.
    Contest,
    /// One edge a row, as text or CSV.
    Edges,
    /// DIMACS, and PACE's form of it.
    Dimacs,
    /// Matrix Market.
    Mtx,
    /// One graph a line, in nauty's graph6, sparse6 or digraph6.
    Graph6,
    /// Graphviz's DOT.
    Dot,
    /// GraphML.
    Graphml,
    /// A grid's rows, as text or CSV.
    Matrix,
}

impl Format {
    pub(crate) const ALL: [Self; 8] = [
        Self::Contest,
        Self::Edges,
        Self::Dimacs,
        Self::Mtx,
        Self::Graph6,
        Self::Dot,
        Self::Graphml,
        Self::Matrix,
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Contest => "contest",
            Self::Edges => "edges",
            Self::Dimacs => "dimacs",
            Self::Mtx => "mtx",
            Self::Graph6 => "graph6",
            Self::Dot => "dot",
            Self::Graphml => "graphml",
            Self::Matrix => "matrix",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads boards. Unless it is told otherwise, a file's content decides how it is read.
///
/// ```
/// let mut graphs = outplay::Reader::new().graphs_from(&b"4 3\n1 2\n1 3\n2 4\n"[..])?;
/// let graph = graphs.next().unwrap()?;
/// assert_eq!((graph.vertex_count(), graph.name(0)), (4, "1".into()));
/// # Ok::<(), outplay::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    pub(crate) format: Option<Format>,
    pub(crate) directed: Option<bool>,
    pub(crate) header: Option<bool>,
    /// Whether each board of a contest or graph6 file keeps its text.
    pub(crate) keep_text: bool,
    pub(crate) limits: Limits,
}

impl Reader {
    /// A reader that may use every core and most of the memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, in place of a guess.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self {
            format: Some(format),
            ..self
        }
    }

    /// Makes edges one-way or two-way, whatever the file says. Where neither says, they are two-way.
    #[must_use]
    pub fn directed(self, directed: bool) -> Self {
        Self {
            directed: Some(directed),
            ..self
        }
    }

    /// Says whether an edge list or a matrix has a row of column names, in place of a guess.
    #[must_use]
    pub fn header(self, header: bool) -> Self {
        Self {
            header: Some(header),
            ..self
        }
    }

    /// Uses at most this many threads. One, or none, means the caller's own.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.limits.threads = threads.clamp(1, Limits::MAX_THREADS);
        self
    }

    /// Refuses a board that needs more than this many bytes.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.limits.budget = crate::limits::Budget::Given(bytes);
        self
    }

    /// The graphs in a file.
    pub fn graphs(&self, path: impl AsRef<Path>) -> Result<Graphs> {
        Graphs::start(self, self.open(path.as_ref())?)
    }

    /// The graphs in a stream.
    pub fn graphs_from(&self, input: impl Read + Send + 'static) -> Result<Graphs> {
        Graphs::start(self, self.opened(Input::Stream(Box::new(input)), None)?)
    }

    /// The grids in a file.
    pub fn grids(&self, path: impl AsRef<Path>) -> Result<Grids> {
        Grids::start(self, self.open(path.as_ref())?)
    }

    /// The grids in a stream.
    pub fn grids_from(&self, input: impl Read + Send + 'static) -> Result<Grids> {
        Grids::start(self, self.opened(Input::Stream(Box::new(input)), None)?)
    }

    pub(crate) fn open(&self, path: &Path) -> Result<Opened> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Error::from(error).in_file(&name))?;
        self.opened(file.into(), Some(name))
    }

    pub(crate) fn open_stdin(&self) -> Result<Opened> {
        self.opened(
            crate::machine::file::stdin()?.into(),
            Some("<stdin>".into()),
        )
    }

    fn opened(&self, input: Input, name: Option<String>) -> Result<Opened> {
        let mut opened = Opened {
            source: Source::new(input, self.limits.clone()),
            name,
            keep_text: self.keep_text,
            counted: false,
        };
        let text = input::decode::decode(&mut opened.source)
            .and_then(|()| detect::signature::refuse_binary(&mut opened.source));
        text.map_err(|error| opened.blame(error))?;
        if self.keep_text {
            opened.source.record();
        }
        Ok(opened)
    }
}

/// An input, and the name by which errors call it.
pub(crate) struct Opened {
    source: Source,
    name: Option<String>,
    keep_text: bool,
    /// Whether a count of cases is still to be left out of the text.
    counted: bool,
}

impl Opened {
    /// The text of the board that was read last, if that is kept, without a count of cases before it.
    fn text(&mut self) -> Vec<u8> {
        let text = if self.keep_text {
            self.source.record()
        } else {
            return Vec::new();
        };
        let text = text.trim_ascii();
        let count = if std::mem::take(&mut self.counted) {
            text.iter()
                .take_while(|byte| !byte.is_ascii_whitespace())
                .count()
        } else {
            0
        };
        [text[count..].trim_ascii_start(), b"\n"].concat()
    }

    pub fn is_empty(&mut self) -> bool {
        self.source.peek(1).is_ok_and(<[u8]>::is_empty)
    }

    pub fn blame(&self, error: Error) -> Error {
        match &self.name {
            Some(name) => error.in_file(name),
            None => error,
        }
    }

    /// The name's last extension but for `.gz`, in lower case.
    fn extension(&self) -> String {
        let name = self.name.as_deref().unwrap_or_default().to_lowercase();
        name.trim_end_matches(".gz")
            .rsplit_once('.')
            .unwrap_or_default()
            .1
            .into()
    }
}

pub(crate) fn no_board() -> Error {
    Error::input("there is no board: the input is empty")
}
