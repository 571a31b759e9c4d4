//! The graphs of one input: decides its format once, then yields them as they are read.

use super::detect::{self, Clues, Detected};
use super::formats::maze::walls::USUAL_MARKS;
use super::formats::refusal::no_board_in;
use super::formats::{Format, GraphReader, Notes, Request};
use super::input::source::Source;
use super::opened::Opened;
use super::spelling;
use crate::board::{EdgeList, Graph};
use crate::error::{Message, Result};

/// The graphs of one input, in order. The first error ends them.
pub struct Graphs {
    pub(super) opened: Opened,
    format: Format,
    /// The direction that the user states.
    pub(super) directed: Option<bool>,
    request: Request,
    /// A board that was read to see that there is one.
    first: Option<EdgeList>,
    /// The reader of the other boards, until they end.
    rest: Option<Box<dyn GraphReader>>,
    pub(super) notes: Notes,
}

impl Graphs {
    /// The format in which the input is read.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Decides the format, and fails unless the first board is sound.
    pub(super) fn start(mut opened: Opened, clues: Clues) -> Result<Self> {
        let mut notes = Notes::default();
        let no_board = no_board_in(&opened.source);
        let mut detected = opened.read(|source| detect::graphs(source, &clues, &mut notes))?;
        let is_guessed = clues.format.is_none();
        let Clues {
            directed, request, ..
        } = clues;
        if detected.format == Format::Graph6 {
            // The first line stays in the input, from which threads may take lines in blocks.
            let mut first = |source: &mut _| {
                detected
                    .reader
                    .next_graph(source, &request, &mut Notes::default())
            };
            let could_be_a_maze = is_guessed && opened.read(starts_with_marks)?;
            let checked = opened.read(|source| source.look(&mut first)?.ok_or(no_board));
            checked.map_err(|error| match could_be_a_maze {
                true => error
                    .suffixed(Message::from("; if it is a maze, use ").and(Format::Maze.hint())),
                false => error,
            })?;
            return Ok(Self::new(opened, detected, directed, request));
        }
        let mut graphs = Self::new(opened, detected, directed, request);
        graphs.notes = notes;
        graphs.first = graphs.next_list()?;
        if graphs.first.is_none() {
            return Err(graphs.opened.blame(no_board));
        }
        Ok(graphs)
    }

    /// Reads with a judge's reader, which may find no board at all.
    pub(super) fn for_judge(
        opened: Opened,
        format: Format,
        reader: Box<dyn GraphReader>,
        directed: bool,
        request: Request,
    ) -> Self {
        Self::new(opened, Detected { format, reader }, Some(directed), request)
    }

    /// The vertex that the header of the last graph to be read names, by its number in the file.
    pub(super) fn header_vertex(&self) -> Option<u32> {
        self.rest.as_ref()?.header_vertex()
    }

    fn new(
        opened: Opened,
        detected: Detected<dyn GraphReader>,
        directed: Option<bool>,
        request: Request,
    ) -> Self {
        Self {
            opened,
            format: detected.format,
            directed,
            request,
            first: None,
            rest: Some(detected.reader),
            notes: Notes::default(),
        }
    }

    /// The next graph as it is listed, which leaves building its rows to the caller.
    pub(crate) fn next_list(&mut self) -> Result<Option<EdgeList>> {
        if self.first.is_some() {
            return Ok(self.first.take());
        }
        let Some(mut reader) = self.rest.take() else {
            return Ok(None);
        };
        self.opened.read(|source| {
            let Some(list) = reader.next_graph(source, &self.request, &mut self.notes)? else {
                return Ok(None);
            };
            let has_a_vertex = list.require_a_vertex();
            has_a_vertex.map_err(|error| source.blame_last(0, error))?;
            if !reader.holds_one() {
                self.rest = Some(reader);
            }
            spelling::note_twins(list.names(), &mut self.notes);
            Ok(Some(list.directed(self.directed)))
        })
    }
}

/// Whether the first line has only letters that a maze commonly has. Those are graph6's characters too.
fn starts_with_marks(source: &mut Source) -> Result<bool> {
    let start = source.peek(1)?.iter();
    let mut line = start.take_while(|byte| !byte.is_ascii_whitespace());
    Ok(line.all(|byte| USUAL_MARKS.as_bytes().contains(byte)))
}

impl Iterator for Graphs {
    type Item = Result<Graph>;

    fn next(&mut self) -> Option<Self::Item> {
        let list = self.next_list().transpose()?;
        Some(list.and_then(|list| list.build(false, &self.opened.source.limits)))
    }
}
