//! Opens the reader for an input of graphs: the one that the user names, or else the one that the signs choose.

use super::clues::{Clues, Detected};
use super::contest::{self, Reading, title};
use super::probe::Probe;
use super::rows::{lists, square};
use super::signs::{Advice, Verdict};
use super::{head, maze};
use crate::error::{Error, Hint, Message, Result};
use crate::read::formats::adjmatrix::Adjmatrix;
use crate::read::formats::dimacs::Dimacs;
use crate::read::formats::dot::Dot;
use crate::read::formats::gml::Gml;
use crate::read::formats::graph6::Graph6;
use crate::read::formats::graphml::Graphml;
use crate::read::formats::json::Json;
use crate::read::formats::metis::Metis;
use crate::read::formats::mtx::Mtx;
use crate::read::formats::pajek::Pajek;
use crate::read::formats::refusal::{foreign, no_board_in};
use crate::read::formats::{Format, GraphReader, Notes};
use crate::read::input::source::Source;

type Found = Detected<dyn GraphReader>;

/// The format of an input of graphs, and its reader.
pub fn graphs(source: &mut Source, clues: &Clues, notes: &mut Notes) -> Result<Found> {
    let mut probe = Probe::new(source, clues);
    if let Some(format) = clues.stated_format() {
        return open(format, probe, notes);
    }
    let mut verdict = probe.verdict()?;
    if matches!(verdict, Verdict::Title) {
        skip_title(source, notes)?;
        probe = Probe::new(source, clues);
        verdict = probe.verdict()?;
    }
    match verdict {
        Verdict::Read(format) => open(*format, probe, notes),
        Verdict::Sif => Ok(found(Format::Edges, lists::sif_reader(&mut probe, notes)?)),
        Verdict::ContestOrEdges | Verdict::Title => contest_or_edges(probe, notes),
        Verdict::Foreign(name, advice) => Err(probe.blame(foreign(name, advice))),
        Verdict::LooksLike(name, advice) => Err(lookalike(probe, name, advice)?),
    }
}

fn found(format: Format, reader: impl GraphReader + 'static) -> Found {
    let reader = Box::new(reader);
    Detected { format, reader }
}

fn open(format: Format, mut probe: Probe, notes: &mut Notes) -> Result<Found> {
    let clues = probe.clues;
    clues.check_against(format)?;
    let may_be_json = matches!(format, Format::Edges | Format::Adjlist | Format::Adjmatrix);
    if may_be_json
        && clues.format.is_some()
        && probe.head()?.lines.last().is_some_and(head::opens_json)
    {
        return open(Format::Json, probe, notes);
    }
    Ok(match format {
        Format::Edges => found(format, *probe.take_edges(true)?),
        Format::Contest => {
            skip_title(probe.source, notes)?;
            let is_declared = clues.format.is_some() || clues.is_named_as_contest();
            found(
                format,
                contest::reader(probe.source, &clues.request, is_declared)?,
            )
        }
        Format::Adjlist => found(format, lists::reader(&mut probe)?),
        Format::Adjmatrix => {
            let frame = square::frame(probe.table()?);
            let frame = frame.ok_or_else(|| no_board_in(probe.source))?;
            found(format, Adjmatrix(frame))
        }
        Format::Metis => found(format, Metis),
        Format::Dimacs => found(format, Dimacs),
        Format::Mtx => found(format, Mtx),
        Format::Graph6 => found(format, Graph6),
        Format::Dot => found(format, Dot),
        Format::Graphml => found(format, Graphml::start(probe.source)?),
        Format::Gml => found(format, Gml::default()),
        Format::Pajek => found(format, Pajek::default()),
        Format::Json => {
            let (format, reader) = Json::start(probe.source, clues.format, &clues.request)?;
            found(format, reader)
        }
        Format::Maze => found(format, maze::reader(clues)?),
        Format::Matrix => {
            let cause = Message::from("matrix is a format for grids; for a graph's matrix, use ");
            return Err(Error::input(cause.and(Format::Adjmatrix.hint())));
        }
    })
}

fn skip_title(source: &mut Source, notes: &mut Notes) -> Result<()> {
    if let Some(title) = title::skip(source)? {
        notes.pass_over_a_title(title);
    }
    Ok(())
}

fn contest_or_edges(mut probe: Probe, notes: &mut Notes) -> Result<Found> {
    let could_be_contest = probe.table()?.could_be_contest();
    let edges = probe.take_edges(false)?;
    if !could_be_contest {
        return Ok(found(Format::Edges, *edges));
    }
    Ok(match contest::or_edges(probe.source, edges, notes)? {
        Reading::Edges(edges) => found(Format::Edges, *edges),
        Reading::Contest(contest) => {
            probe.clues.check_against(Format::Contest)?;
            found(Format::Contest, *contest)
        }
    })
}

/// The refusal of rows that look like something else, with the way to read them as edges if they can be that.
fn lookalike(mut probe: Probe, name: &str, advice: &Advice) -> Result<Error> {
    let advice = match advice {
        Advice::Edit(edit) => Message::from(*edit),
        Advice::ReadAs(format) => Message::from("use ").and(format.hint()),
        Advice::MazeOrMatrix => Message::from("for a maze, name its walls with ")
            .and(Hint::Wall)
            .and(" and use ")
            .and(Format::Maze.hint())
            .and("; for an adjacency matrix, which is square, use ")
            .and(Format::Adjmatrix.hint()),
    };
    let mut cause = Message::from(format!("this looks like {name}: ")).and(advice);
    let rows = probe.table()?.rows().len();
    let mut edges = probe.take_edges(true)?;
    if rows > 0 && probe.source.look(|source| edges.read(source, rows)).is_ok() {
        cause = cause
            .and("; if it is an edge list, use ")
            .and(Format::Edges.hint());
    }
    Ok(probe.blame(Error::input(cause)))
}
