//! Reading boards from files and pipes.

mod contest;
mod draft;
mod edges;
mod graphs;
mod grids;
mod guess;
mod list;
mod pairs;
mod source;
mod span;
pub(crate) mod stream;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use draft::Draft;
pub use graphs::Graphs;
pub use grids::Grids;
use source::{Input, Source};

use crate::error::{Error, Result};
use crate::limits::Limits;

/// A way to write boards in a file. It displays as its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Any number of boards, each a header `n m` and then `m` edges, or `n` rows of `m` cells.
    Contest,
    /// One edge a row.
    Edges,
}

impl Format {
    pub(crate) const ALL: [Self; 2] = [Self::Contest, Self::Edges];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Contest => "contest",
            Self::Edges => "edges",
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
        Self { format: Some(format), ..self }
    }

    /// Makes edges one-way or two-way, whatever the file says. Where neither says, they are two-way.
    #[must_use]
    pub fn directed(self, directed: bool) -> Self {
        Self { directed: Some(directed), ..self }
    }

    /// Uses at most this many threads. One, or none, means the caller's own.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.limits.threads = threads.max(1);
        self
    }

    /// Refuses a board that needs more than this many bytes.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.limits.max_memory = bytes;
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
        self.opened(crate::machine::file::stdin()?.into(), Some("<stdin>".into()))
    }

    fn opened(&self, input: Input, name: Option<String>) -> Result<Opened> {
        Ok(Opened { source: Source::new(input, self.limits.clone()), name })
    }
}

/// An input, and the name by which errors call it.
pub(crate) struct Opened {
    source: Source,
    name: Option<String>,
}

impl Opened {
    fn blame(&self, error: Error) -> Error {
        match &self.name {
            Some(name) => error.in_file(name),
            None => error,
        }
    }

    /// The name's last extension but for `.gz`, in lower case.
    fn extension(&self) -> String {
        let name = self.name.as_deref().unwrap_or_default().to_lowercase();
        name.trim_end_matches(".gz").rsplit_once('.').unwrap_or_default().1.into()
    }
}

fn no_board() -> Error {
    Error::input("there is no board: the input is empty")
}
