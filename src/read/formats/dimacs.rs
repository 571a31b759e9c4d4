//! DIMACS: `c` comments, a line `p KIND n m`, then edges `e u v` or arcs `a u v`. PACE leaves the `e` out.
//!
//! PACE's `p ocr n0 n1 m` is a bipartite graph of n0 + n1 vertices. If a cutwidth follows, an order of the vertices comes
//! before the edges.

use super::refusal::claimed;
use super::{GraphReader, Notes, Request, weight};
use crate::board::{EdgeList, GraphBuilder};
use crate::error::{Result, count, quoted};
use crate::machine::pairs::Layout;
use crate::read::input::number::{is_digits, is_number};
use crate::read::input::pairs::PlainLines;
use crate::read::input::source::{MAX_LINE, Source};
use crate::read::input::span::Span;
use crate::read::input::text::is_comment;

/// A DIMACS file. Each `p` line starts a graph.
pub struct Dimacs;

/// What a `p` line announces, and its number.
struct Problem {
    vertices: u64,
    edges: u64,
    is_bipartite: bool,
    /// Whether the vertices are listed before the edges, one on each line.
    has_order: bool,
    line: u64,
}

impl GraphReader for Dimacs {
    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        let mut graph = request.builder(&source.limits);
        let Some(problem) = Problem::read(source, &graph, notes)? else {
            return Ok(None);
        };
        if problem.has_order {
            problem.pass_over_order(source)?;
        }
        while source.peek_past_space()?.is_some_and(|byte| byte != b'p')
            && let Some(line) = source.line(MAX_LINE)?
        {
            let before = graph.edge_count();
            let Some(layout) = problem.read_edge(&line, &mut graph, notes)? else {
                continue;
            };
            let ids = 1..=problem.vertices as u32;
            PlainLines { layout, ids }.take(source, &mut graph, problem.edges as usize)?;
            graph.direct_edges(before..graph.edge_count(), layout.tag == Some(b'a'));
            if layout.weighted {
                notes.pass_over_weights(request);
            }
        }

        let listed = graph.edge_count() as u64;
        // Some colouring benchmarks count each edge in both directions.
        let may_count_twice = !graph.is_directed() && !problem.is_bipartite;
        let is_counted_twice = may_count_twice && 2 * listed == problem.edges;
        if listed != problem.edges {
            let all = problem.announced_edges();
            let shortfall = format!("the graph ends after {listed} of {all}");
            if !is_counted_twice {
                return Err(source.cut_short(shortfall));
            }
            notes.say("half", || {
                format!("{shortfall}: unless that counts each edge twice, the file is cut short")
            });
        }
        Ok(Some(graph.finish_numbered(problem.vertices, 1)))
    }
}

impl Problem {
    /// Reads through the next `p` line, and checks that `graph` can become so large.
    fn read(source: &mut Source, graph: &GraphBuilder, notes: &mut Notes) -> Result<Option<Self>> {
        while let Some(line) = source.line(MAX_LINE)? {
            if is_idle(&line) {
                continue;
            }
            let problem = Self::parse(&line, notes)?;
            let afforded = graph.afford(problem.vertices, problem.edges);
            afforded.map_err(|error| line.blame(error))?;
            return Ok(Some(problem));
        }
        Ok(None)
    }

    fn parse(line: &Span, notes: &mut Notes) -> Result<Self> {
        const VERTICES: &str = "the number of vertices";
        let mut words = line.words();
        let unexpected = || line.unexpected("a line such as \"p edge 4 3\"");
        let mut word = || words.next().ok_or_else(unexpected);
        if word()?.text() != b"p" {
            return Err(unexpected());
        }
        // With two numbers, `ocr` is a kind like any other.
        let is_bipartite = word()?.text() == b"ocr" && line.words().nth(4).is_some();
        let mut vertices = claimed(&word()?, VERTICES)?;
        if is_bipartite {
            vertices = vertices.saturating_add(claimed(&word()?, VERTICES)?);
        }
        let edges = claimed(&word()?, "the number of edges")?;
        let has_order = is_bipartite && words.next().is_some();
        if let Some(further) = words.next() {
            let found = quoted(further.text());
            let size = format!("{} and {}", count(vertices, "vertex"), count(edges, "edge"));
            let note =
                || format!("the p line is read as {size}: {found} after them is passed over");
            notes.say("header", note);
        }
        Ok(Self {
            vertices,
            edges,
            is_bipartite,
            has_order,
            line: line.line,
        })
    }

    fn pass_over_order(&self, source: &mut Source) -> Result<()> {
        let mut listed = 0;
        while listed < self.vertices {
            let Some(line) = source.line(MAX_LINE)? else {
                return Err(source.cut_short("the input ends within the order of the vertices"));
            };
            if is_idle(&line) {
                continue;
            }
            if line.words().count() > 1 {
                let order = "one vertex of the order that comes with a cutwidth";
                return Err(line.unexpected(order));
            }
            line.part(line.text().trim_ascii())
                .vertex(1, self.vertices)?;
            listed += 1;
        }
        Ok(())
    }

    /// Adds the edge on `line`, and returns how it is written. `None` for a line of another kind.
    fn read_edge(
        &self,
        line: &Span,
        graph: &mut GraphBuilder,
        notes: &mut Notes,
    ) -> Result<Option<Layout>> {
        let mut words = line.words().peekable();
        let mut tag = None;
        if let Some(word) = words.next_if(|word| !is_digits(word.text())) {
            match *word.text() {
                [letter @ (b'e' | b'a')] => tag = Some(letter),
                // Comments, and what describes vertices or the generator.
                [b'c', ..] | [b'n' | b'v' | b'd' | b'x'] => return Ok(None),
                _ if is_comment(line.text()) => return Ok(None),
                _ => return Err(word.unexpected("a line that starts with e, a or c")),
            }
        }
        let mut end = || match words.next() {
            Some(word) => word.vertex(1, self.vertices),
            None => Err(line.fault("an edge needs two ends")),
        };
        let pair = [end()?, end()?];
        if graph.edge_count() as u64 == self.edges {
            return Err(line.fault(format!("there are more than {}", self.announced_edges())));
        }
        let weighted = words.peek().is_some();
        if let Some(word) = words.clone().find(|word| !is_number(word.text())) {
            return Err(word.unexpected("a weight"));
        }
        graph.add_edge(pair)?;
        if graph.keeps_weights() {
            let word = words.next().ok_or_else(|| line.blame(weight::missing()))?;
            graph.add_weight(weight::parse(word.text()).map_err(|error| word.blame(error))?)?;
            if words.next().is_some() {
                notes.say(
                    "numbers",
                    || "of the numbers after an edge's ends, the first is its weight",
                );
            }
        }
        Ok(Some(Layout {
            tag,
            separator: b' ',
            weighted,
        }))
    }

    fn announced_edges(&self) -> String {
        let edges = count(self.edges, "edge");
        format!("the {edges} that line {} announces", self.line)
    }
}

/// Whether a line is blank, or a comment.
fn is_idle(line: &Span) -> bool {
    let first = line.words().next();
    first.is_none_or(|first| first.text().starts_with(b"c")) || is_comment(line.text())
}
