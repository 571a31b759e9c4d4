//! Reads each document in its shape. The first decides the format, and the others must keep to it.

use super::lists::{Rows, by_name};
use super::matrix;
use super::network::Network;
use super::shape::{Shape, shape, unknown_shape};
use super::values::{Item, Value, document};
use crate::board::EdgeList;
use crate::error::Result;
use crate::limits::Limits;
use crate::read::formats::refusal::no_board;
use crate::read::formats::{Format, GraphReader, Notes, Request, weight};
use crate::read::input::source::Source;

/// A file of JSON documents.
pub struct Json {
    layout: Layout,
}

/// How the documents are read.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Network,
    /// Each is a link, and all are one board.
    Links,
    /// Lists of neighbours. If they are `in_doubt`, nobody has said that they are not edges or a matrix.
    Neighbors {
        in_doubt: bool,
    },
    Matrix,
}

impl Json {
    /// Starts on a file, and tells its format. `asked` is the user's word for it.
    pub fn start(
        source: &mut Source,
        asked: Option<Format>,
        request: &Request,
    ) -> Result<(Format, Self)> {
        if !source.skip_space()? {
            return Err(no_board());
        }
        let (format, layout) = match asked {
            Some(Format::Adjlist) => (Format::Adjlist, Layout::Neighbors { in_doubt: false }),
            Some(Format::Adjmatrix) => (Format::Adjmatrix, Layout::Matrix),
            _ => {
                let are_edges = asked == Some(Format::Edges) || request.columns.is_some();
                match shape(source, request)? {
                    Shape::Network => (Format::Json, Layout::Network),
                    Shape::Link => (Format::Json, Layout::Links),
                    Shape::NestedLists if are_edges => (Format::Edges, Layout::Network),
                    Shape::Flat if are_edges => (Format::Edges, Layout::Links),
                    Shape::Flat => return Err(unknown_shape().at_line(source.line_number())),
                    Shape::NestedLists | Shape::ObjectOfLists => {
                        (Format::Adjlist, Layout::Neighbors { in_doubt: true })
                    }
                }
            }
        };
        Ok((format, Self { layout }))
    }
}

impl GraphReader for Json {
    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        if !source.skip_space()? {
            return Ok(None);
        }
        let limits = source.limits.clone();
        match self.layout {
            Layout::Network => {
                let mut network = Network::new(request, notes, &limits);
                document(source, |item| network.read(item))?;
                network.finish().map(Some)
            }
            Layout::Links => {
                let mut network = Network::new(request, notes, &limits);
                while source.skip_space()? {
                    document(source, |item| network.link(item))?;
                }
                network.finish().map(Some)
            }
            Layout::Neighbors { in_doubt } => {
                self.layout = Layout::Neighbors { in_doubt: false };
                let graph = graph_of(source, |item| neighbors(item, in_doubt, notes, &limits))?;
                // Lists that could be edges with weights have been refused by now, with better advice.
                if request.keeps_weights {
                    return Err(weight::none_in("an adjacency list"));
                }
                Ok(graph)
            }
            Layout::Matrix => graph_of(source, |item| match item.value {
                Value::List(rows) => matrix::read(rows, request, notes, &limits),
                other => Err(other.unexpected("a list of rows")),
            }),
        }
    }
}

/// The graph that `read` makes of the next document.
fn graph_of(
    source: &mut Source,
    mut read: impl FnMut(Item) -> Result<EdgeList>,
) -> Result<Option<EdgeList>> {
    let mut graph = None;
    document(source, |item| {
        graph = Some(read(item)?);
        Ok(())
    })?;
    Ok(graph)
}

fn neighbors(
    document: Item,
    in_doubt: bool,
    notes: &mut Notes,
    limits: &Limits,
) -> Result<EdgeList> {
    match document.value {
        Value::Object(members) => by_name(members, notes, limits),
        Value::List(items) => {
            let rows = Rows::read(items, limits)?;
            if in_doubt {
                let checked = rows.refuse_doubt();
                checked.map_err(|error| error.at_line(document.line))?;
            }
            rows.finish()
        }
        other => Err(other.unexpected("lists of neighbours")),
    }
}
