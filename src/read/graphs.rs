//! The graphs of one input: decides its format once, then yields them as they are read.

use crate::board::Graph;
use crate::error::{Error, Result};
use crate::read::Format;
use crate::read::Opened;
use crate::read::Reader;
use crate::read::detect::contest::{Guess, guess};
use crate::read::detect::signature;
use crate::read::draft::Draft;
use crate::read::formats::contest::Contest;
use crate::read::formats::dimacs;
use crate::read::formats::dot;
use crate::read::formats::edges::Edges;
use crate::read::formats::graph6;
use crate::read::formats::graphml::Graphml;
use crate::read::formats::mtx;
use crate::read::no_board;

/// The graphs of one input, in order. The first error ends them.
pub struct Graphs {
    pub(super) opened: Opened,
    format: Format,
    pub(super) directed: Option<bool>,
    /// A board that was read in order to decide the format, or to see that there is one.
    first: Option<Draft>,
    rest: Rest,
    weighted: bool,
    doubt: Option<String>,
}

enum Rest {
    Nothing,
    Contest(Contest),
    Dimacs,
    Graph6,
    Dot,
    Graphml(Graphml),
}

impl Graphs {
    /// The format in which the input is read.
    pub fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn start(reader: &Reader, opened: Opened) -> Result<Self> {
        let mut graphs = Self {
            directed: reader.directed,
            rest: Rest::Nothing,
            ..Self::for_judge(opened)
        };
        graphs
            .decide(reader)
            .map_err(|error| graphs.opened.blame(error))?;
        Ok(graphs)
    }

    /// Reads as a contest's judge does: from 1, without weights, and perhaps no board at all.
    pub(crate) fn for_judge(opened: Opened) -> Self {
        let (format, rest) = (Format::Contest, Rest::Contest(Contest::JUDGE));
        Self {
            opened,
            format,
            directed: Some(false),
            first: None,
            rest,
            weighted: false,
            doubt: None,
        }
    }

    fn decide(&mut self, reader: &Reader) -> Result<()> {
        let (extension, source) = (self.opened.extension(), &mut self.opened.source);
        let stated = reader.format.map_or_else(
            || signature::graph_format(source, &extension),
            |format| Ok(Some(format)),
        )?;
        let named = match &extension[..] {
            "csv" | "tsv" | "edges" | "edgelist" | "el" => Some(Format::Edges),
            _ if reader.header == Some(true) => Some(Format::Edges),
            "in" => Some(Format::Contest),
            _ => None,
        };
        self.format = stated.or(named).unwrap_or(Format::Edges);
        match self.format {
            Format::Edges => self.rows(reader, stated.or(named).is_some())?,
            Format::Contest => self.rest = Rest::Contest(Contest::start(source)?),
            Format::Dimacs => self.rest = Rest::Dimacs,
            Format::Mtx => self.first = Some(mtx::graph(source, &mut self.weighted)?),
            Format::Graph6 => {
                self.rest = Rest::Graph6;
                return source.look(graph6::graph)?.map(drop).ok_or_else(no_board);
            }
            Format::Dot => self.rest = Rest::Dot,
            Format::Graphml => self.rest = Rest::Graphml(Graphml::start(source)?),
            Format::Matrix => {
                return Err(Error::input("matrix is a format for grids, not for graphs"));
            }
        }
        self.first = Some(self.next_draft()?.ok_or_else(no_board)?);
        if let Rest::Contest(contest) = &self.rest {
            (self.weighted, self.opened.counted) =
                (contest.weights > Some(0), contest.left.is_some());
        }
        Ok(())
    }

    /// Reads rows that are an edge list or, unless they are `declared` one, perhaps a contest file.
    fn rows(&mut self, reader: &Reader, declared: bool) -> Result<()> {
        let source = &mut self.opened.source;
        let mut edges = Edges::start(source, declared, reader.header)?;
        let lookalike = edges.lookalike.take().filter(|_| reader.format.is_none());
        if edges.could_be_contest && !declared {
            edges = match guess(source, edges)? {
                Guess::Edges(edges) => edges,
                Guess::Contest(draft, contest) => {
                    (self.format, self.first, self.rest) =
                        (Format::Contest, Some(draft), Rest::Contest(contest));
                    return Ok(());
                }
            };
        }
        lookalike.map_or(Ok(()), Err)?;
        edges.read(source, usize::MAX)?;
        (self.weighted, self.doubt) = (edges.weighted, edges.doubt());
        self.first = Some(edges.finish()?).filter(|draft| draft.vertices > 0);
        Ok(())
    }

    /// What the user should know of how the input is read.
    pub(crate) fn notes(&self) -> impl Iterator<Item = crate::error::Message> {
        self.weighted
            .then_some("weights are ignored: every edge is one step")
            .into_iter()
            .chain(self.doubt.as_deref())
            .map(Into::into)
    }

    pub(crate) fn next_draft(&mut self) -> Result<Option<Draft>> {
        let (source, weighted) = (&mut self.opened.source, &mut self.weighted);
        let next = match (self.first.take(), &mut self.rest) {
            (Some(draft), _) => Ok(Some(draft)),
            (None, Rest::Nothing) => Ok(None),
            (None, Rest::Contest(contest)) => contest.graph(source),
            (None, Rest::Dimacs) => dimacs::graph(source, weighted),
            (None, Rest::Graph6) => graph6::graph(source),
            (None, Rest::Dot) => dot::graph(source, weighted),
            (None, Rest::Graphml(graphml)) => graphml.graph(source, weighted),
        };
        let next = match next {
            Ok(Some(draft)) if draft.vertices == 0 => {
                Err(source.cut_short("the graph has no vertices"))
            }
            Ok(Some(draft)) => return Ok(Some(draft.directed(self.directed))),
            other => other,
        };
        self.rest = Rest::Nothing;
        next.map_err(|error| self.opened.blame(error))
    }
}

impl Iterator for Graphs {
    type Item = Result<Graph>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(
            self.next_draft()
                .transpose()?
                .and_then(|draft| draft.build(false, &self.opened.source.limits)),
        )
    }
}
