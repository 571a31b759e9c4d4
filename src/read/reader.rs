//! The settings for reading, and the ways to open an input.

use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::Path;

use super::detect::Clues;
use super::formats::{Choice, Format, Request};
use super::graphs::Graphs;
use super::grids::Grids;
use super::input::stream::Stream;
use super::opened::Opened;
use crate::error::{Error, Result, printable};
use crate::limits::{Budget, Limits};
use crate::machine::file::stdin;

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
    pub(crate) request: Request,
    /// Whether each board of a contest, graph6 or maze file keeps its text.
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
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Makes edges one-way or two-way, whatever the file says. Where neither says, they are two-way.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = Some(directed);
        self
    }

    /// Says whether an edge list or a matrix has a row of column names, in place of a guess.
    #[must_use]
    pub fn header(mut self, header: bool) -> Self {
        self.header = Some(header);
        self
    }

    /// Takes an edge's ends from these columns: two of the header's names, or numbers from `"1"`.
    #[must_use]
    pub fn columns(mut self, from: &str, to: &str) -> Self {
        self.request.columns = Some(Choice {
            ends: [from.into(), to.into()],
            weight: None,
        });
        self
    }

    /// Keeps the edges' weights, from the column or the attribute called `name`, or from a column's number from `"1"`.
    ///
    /// `"weight"` also stands for a row's third field, and for the weights of a format that gives them no name. An edge
    /// whose weight is missing, negative or no finite number is an error.
    ///
    /// ```
    /// let roads = &b"from,to,lanes,km\nLisboa,Porto,6,313\n"[..];
    /// assert!(outplay::Reader::new().weights("km").graphs_from(roads).is_ok());
    /// assert!(outplay::Reader::new().weights("miles").graphs_from(roads).is_err());
    /// ```
    #[must_use]
    pub fn weights(mut self, name: &str) -> Self {
        self.request.keep_weights(name);
        self
    }

    /// Reads a maze whose walls are these characters.
    #[must_use]
    pub fn wall(mut self, characters: &str) -> Self {
        self.request.wall = Some(characters.into());
        self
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
        self.limits.budget = Budget::Given(bytes);
        self
    }

    /// The graphs in a file.
    pub fn graphs(&self, path: impl AsRef<Path>) -> Result<Graphs> {
        self.graphs_in(self.renewed().open(path.as_ref())?)
    }

    /// The graphs in a stream.
    pub fn graphs_from(&self, input: impl Read + Send + 'static) -> Result<Graphs> {
        self.graphs_in(self.renewed().open_stream(Stream::other(input), None)?)
    }

    /// The grids in a file.
    pub fn grids(&self, path: impl AsRef<Path>) -> Result<Grids> {
        self.grids_in(self.renewed().open(path.as_ref())?)
    }

    /// The grids in a stream.
    pub fn grids_from(&self, input: impl Read + Send + 'static) -> Result<Grids> {
        self.grids_in(self.renewed().open_stream(Stream::other(input), None)?)
    }

    /// The graphs in an input that is open.
    pub(crate) fn graphs_in(&self, opened: Opened) -> Result<Graphs> {
        let clues = self.clues(&opened);
        Graphs::start(opened, clues)
    }

    /// The grids in an input that is open.
    pub(crate) fn grids_in(&self, opened: Opened) -> Result<Grids> {
        let clues = self.clues(&opened);
        clues.check_against(Format::Matrix)?;
        Grids::start(opened, &clues)
    }

    /// What the user says of an input, and what its name tells.
    fn clues(&self, opened: &Opened) -> Clues {
        Clues {
            format: self.format,
            header: self.header,
            directed: self.directed,
            request: self.request.clone(),
            extension: Clues::extension_of(opened.name.as_deref().unwrap_or_default()),
        }
    }

    /// Opens a file, within the run that the reader's limits belong to.
    pub(crate) fn open(&self, path: &Path) -> Result<Opened> {
        let name = path.display().to_string();
        if path.is_dir()
            && let Err(error) = fs::read(path)
        {
            return Err(Error::from(error).suffixed(advice_on(path)).in_file(&name));
        }
        let file = File::open(path).map_err(|error| Error::from(error).in_file(&name))?;
        self.open_stream(file.into(), Some(name))
    }

    /// Opens standard input, within the run that the reader's limits belong to.
    pub(crate) fn open_stdin(&self) -> Result<Opened> {
        self.open_stream(stdin()?.into(), Some("<stdin>".into()))
    }

    /// Opens a text, within the run that the reader's limits belong to.
    #[cfg(feature = "cli")]
    pub(crate) fn open_text(&self, text: impl Into<Vec<u8>>) -> Result<Opened> {
        self.open_bytes(text.into(), None)
    }

    /// Opens the content of a file of this `name`, within the run that the reader's limits belong to.
    pub(crate) fn open_bytes(
        &self,
        bytes: impl AsRef<[u8]> + Send + 'static,
        name: Option<String>,
    ) -> Result<Opened> {
        self.open_stream(Stream::other(Cursor::new(bytes)), name)
    }

    pub(super) fn open_stream(&self, stream: Stream, name: Option<String>) -> Result<Opened> {
        let mut opened = Opened::new(stream, name, self.limits.clone())?;
        if self.keep_text {
            opened.source.start_recording();
        }
        Ok(opened)
    }

    /// The same settings for a run of its own.
    fn renewed(&self) -> Self {
        Self {
            limits: self.limits.renewed(),
            ..self.clone()
        }
    }
}

/// What to give in place of a `folder`. In one of KONECT's, the graph is `out.NAME`.
fn advice_on(folder: &Path) -> String {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let graphs = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"out."));
    let advice = ": give a file in this folder";
    match graphs.map(|entry| entry.path()).min() {
        Some(graph) => format!("{advice}, such as {}", printable(&graph.to_string_lossy())),
        None => advice.into(),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;
    use crate::limits::MIB;

    #[test]
    fn each_input_is_a_run_that_measures_the_spare_memory_afresh() {
        static SPARE: AtomicU64 = AtomicU64::new(0);
        let reader = Reader {
            limits: Limits::new(1, Budget::spare(|| SPARE.load(Relaxed))),
            ..Reader::default()
        };
        let large = &b"1000000 0\n"[..];

        SPARE.store(2 * MIB, Relaxed);
        assert!(reader.graphs_from(large).is_err());
        SPARE.store(100 * MIB, Relaxed);
        assert!(reader.graphs_from(large).is_ok());
    }
}
