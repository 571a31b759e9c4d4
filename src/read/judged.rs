//! Reading as a contest's judge does: the statement says what comes, so nothing is guessed.

use super::feed::Feed;
use super::formats::contest::{Contest, JudgedGraphs};
use super::formats::counted::Counted;
use super::formats::maze::JudgedMazes;
use super::formats::{Format, GraphReader, GridReader, Request};
use super::{Graphs, Grids, Opened};

/// What each case of a judge's input holds.
#[derive(Clone, Copy)]
pub enum Judged {
    Graphs(JudgedGraphs),
    Grids,
    Mazes(JudgedMazes),
}

impl Feed {
    /// Reads such cases, after their count if they are counted. Otherwise there may be none at all.
    pub fn for_judge(cases: Judged, is_counted: bool, opened: Opened) -> Self {
        let mut request = Request::default();
        let mut directed = false;
        let (format, reader) = match cases {
            Judged::Graphs(graphs) => {
                request.keeps_weights = graphs.has_weights;
                directed = graphs.is_directed;
                let contest = Contest::for_judge(graphs);
                (Format::Contest, graph_reader(contest, is_counted))
            }
            Judged::Mazes(mazes) => (Format::Maze, graph_reader(mazes, is_counted)),
            Judged::Grids => {
                let contest = Contest::for_judge(JudgedGraphs::default());
                let reader = grid_reader(contest, is_counted);
                return Self::Grids(Grids::for_judge(opened, reader).into());
            }
        };
        Self::Graphs(Graphs::for_judge(opened, format, reader, directed, request).into())
    }
}

fn graph_reader(reader: impl GraphReader + 'static, is_counted: bool) -> Box<dyn GraphReader> {
    if is_counted {
        return Box::new(Counted::new(reader));
    }
    Box::new(reader)
}

fn grid_reader(reader: impl GridReader + 'static, is_counted: bool) -> Box<dyn GridReader> {
    if is_counted {
        return Box::new(Counted::new(reader));
    }
    Box::new(reader)
}
