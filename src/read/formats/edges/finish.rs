//! Ends an edge list: holds the whole of it against what its first rows were taken for, and makes the notes.

use super::dialect::Sides;
use super::read::Edges;
use crate::board::{EdgeList, GraphBuilder};
use crate::error::{Error, Hint, Message, Result};
use crate::read::formats::names::drop_decimal_points;
use crate::read::formats::{GraphReader, Notes, Request};
use crate::read::input::decode;
use crate::read::input::number::is_number;
use crate::read::input::row::Row;
use crate::read::input::source::Source;

impl GraphReader for Edges {
    fn holds_one(&self) -> bool {
        true
    }

    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        self.read_all(source)?;
        let Some(first) = self.first.take() else {
            return self.refuse_a_lone_header().map(|()| None);
        };
        self.confirm()?;
        self.missing.settle(notes)?;
        self.account.tell(&first, &self.dialect, request, notes);
        if let Some(doubt) = self.doubt_on_the_first_row(&first) {
            notes.say("doubt", || doubt);
        }

        let mut graph = std::mem::replace(&mut self.graph, GraphBuilder::new(&source.limits));
        if let Some(directed) = self.dialect.directed
            && self.dialect.columns.direction.is_none()
        {
            graph.set_directed(directed);
        }
        if let Sides::Two { left } = self.dialect.sides {
            let parted = part_the_sides(&mut graph, left, notes);
            parted.map_err(|error| error.at_line(first.line))?;
        }
        drop_decimal_points(&mut graph)?;
        let edges = graph.edge_count() as u64;
        let list = graph.finish()?;
        if let Some(konect) = &self.dialect.konect {
            konect.tell(edges, list.vertex_count() as u64, notes);
        }
        Ok(Some(list))
    }
}

impl Edges {
    fn refuse_a_lone_header(&self) -> Result<()> {
        let Some(header) = &self.dialect.header else {
            return Ok(());
        };
        let cause =
            Message::from("there is no board: no row follows this header; if it is an edge, use ");
        Err(header.row.span().fault(cause.and(Hint::Header(false))))
    }

    /// Fails if the later rows contradict how the first row, a comment or the header was read.
    fn confirm(&mut self) -> Result<()> {
        if let Some(error) = self.first_weight_fault.take() {
            return Err(error);
        }
        self.points.confirm()?;
        if let Some(comment) = &self.edge_like_comment
            && self.has_comment_like_name
        {
            return Err(comment.span().fault(
                "this looks like a comment, but other names start the same way: if it is an edge, quote its \
                 first name; if not, put a space after the mark",
            ));
        }
        self.dialect.confirm_header(|name| {
            let words = self.graph.words();
            words.is_some_and(|words| words.find(&decode::name(name)).is_some())
        })
    }

    /// A first edge of two words that never come again may be a header.
    fn doubt_on_the_first_row(&self, first: &Row) -> Option<Message> {
        // The dictionary calls the first edge's ends 0 and 1.
        const THIRD_VERTEX: u32 = 2;
        let [_, later @ ..] = self.graph.edges() else {
            return None;
        };
        let stands_apart = later.len() > 1
            && !first.iter().any(is_number)
            && later.as_flattened().iter().all(|&end| end >= THIRD_VERTEX);
        if !stands_apart {
            return None;
        }
        let advice = match self.dialect.header {
            None if self.dialect.header_is_guessed => Message::from("use ").and(Hint::Header(true)),
            Some(_) if self.number(THIRD_VERTEX).is_some() => Message::from("start it with #"),
            _ => return None,
        };
        let doubt = format!(
            "line {} is read as an edge; if it is a header, ",
            first.line
        );
        Some(Message::from(doubt).and(advice))
    }
}

/// Numbers the right-hand vertices after the left-hand ones, of which there are at least so many as `declared`.
fn part_the_sides(graph: &mut GraphBuilder, declared: u32, notes: &mut Notes) -> Result<()> {
    if graph.words().is_some() {
        let cause = "the two sides of a bipartite graph must be numbered";
        return Err(Error::input(cause));
    }
    let mut last_left = declared;
    let mut first_right = 1;
    for &[left, right] in graph.edges() {
        last_left = last_left.max(left);
        first_right = first_right.min(right);
    }
    let shift = u64::from(last_left) + 1 - u64::from(first_right);
    graph.shift_second_ends(shift)?;
    notes.say("sides", || {
        format!(
            "the graph is bipartite, so {shift} is added to the number of each edge's second end"
        )
    });
    Ok(())
}
