//! The graphs of one input: decides its format once, then yields them as they are read.

use super::contest::Contest;
use super::draft::Draft;
use super::edges::Edges;
use super::guess::{Guess, guess};
use super::source::Source;
use super::{Format, Opened, Reader, no_board};
use crate::board::Graph;
use crate::error::Result;

/// The graphs of one input, in order. The first error ends them.
pub struct Graphs {
    pub(super) opened: Opened,
    format: Format,
    directed: Option<bool>,
    /// A board that was read in order to decide the format.
    first: Option<Draft>,
    rest: Rest,
    weighted: bool,
}

enum Rest {
    Nothing,
    Contest(Contest),
}

impl Graphs {
    /// The format in which the input is read.
    pub fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn start(reader: &Reader, opened: Opened) -> Result<Self> {
        let format = reader.format.or(match &opened.extension()[..] {
            "in" => Some(Format::Contest),
            "csv" | "tsv" | "edges" | "edgelist" | "el" => Some(Format::Edges),
            _ => None,
        });
        let (first, rest, directed) = (None, Rest::Nothing, reader.directed);
        let mut graphs = Self { opened, format: Format::Contest, directed, first, rest, weighted: false };
        match graphs.decide(format) {
            Ok(()) => Ok(graphs),
            Err(error) => Err(graphs.opened.blame(error)),
        }
    }

    /// Reads as a contest's judge does: from 1, without weights, and perhaps no board at all.
    pub(crate) fn for_judge(opened: Opened) -> Self {
        let rest = Rest::Contest(Contest::JUDGE);
        Self { opened, format: Format::Contest, directed: Some(false), first: None, rest, weighted: false }
    }

    fn decide(&mut self, format: Option<Format>) -> Result<()> {
        let source = &mut self.opened.source;
        let guessed = match format {
            Some(Format::Contest) => {
                let mut contest = Contest::start(source)?;
                Guess::Contest(contest.graph(source)?.ok_or_else(no_board)?, contest)
            }
            Some(Format::Edges) => {
                let mut edges = Edges::new(source);
                edges.read(source, usize::MAX)?;
                Guess::Edges(edges)
            }
            None => guess(source, Edges::new(source as &Source))?,
        };
        match guessed {
            Guess::Contest(draft, contest) => {
                self.weighted = contest.weights > Some(0);
                (self.first, self.rest) = (Some(draft), Rest::Contest(contest));
            }
            Guess::Edges(edges) => {
                self.weighted = edges.widths.is_some_and(|(_, most)| most > 2);
                (self.format, self.first) = (Format::Edges, Some(edges.list.finish(None)?));
            }
        }
        self.first.as_ref().filter(|draft| draft.vertices > 0).map(drop).ok_or_else(no_board)
    }

    /// Whether the edges have weights, which no game uses.
    pub(crate) fn is_weighted(&self) -> bool {
        self.weighted
    }

    pub(crate) fn next_draft(&mut self) -> Result<Option<Draft>> {
        let source = &mut self.opened.source;
        let next = match (self.first.take(), &mut self.rest) {
            (Some(draft), _) => Ok(Some(draft)),
            (None, Rest::Nothing) => Ok(None),
            (None, Rest::Contest(contest)) => contest.graph(source),
        };
        if !matches!(next, Ok(Some(_))) {
            self.rest = Rest::Nothing;
        }
        let direct = |draft: Draft| Draft { directed: self.directed.or(draft.directed), ..draft };
        next.map(|draft| draft.map(direct)).map_err(|error| self.opened.blame(error))
    }
}

impl Iterator for Graphs {
    type Item = Result<Graph>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_draft().transpose()?.and_then(|draft| draft.build(false, &self.opened.source.limits)))
    }
}
