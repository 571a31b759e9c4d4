//! Holds an input to all that its statement promises. Words may be spaced in any way, as `scanf` allows.

use std::ops::RangeInclusive;

use super::case::{Case, Cell, Edge, FLOOR, GraphCase, GridCase, MazeCase, TREASURE, WALL};
use crate::answer::statement::{
    Cases, Family, GraphFamily, GridFamily, MazeFamily, Start, Statement,
};
use crate::error::{Error, Result, count, quoted};
use crate::read::{Opened, Span};

/// Hands each case to `visit`. The first breach is an error of the input, which names its line.
pub fn validate(statement: &Statement, input: Opened, mut visit: impl FnMut(Case)) -> Result<()> {
    let mut validator = Validator { statement, input };
    let surplus = match statement.cases {
        Cases::One => {
            visit(validator.case()?);
            "the judge has one case, and this follows it".into()
        }
        Cases::Counted => {
            let cases = validator.number("the number of cases", 0..=i64::MAX)? as u64;
            for _ in 0..cases {
                visit(validator.case()?);
            }
            format!(
                "the input announces {}, and this is beyond that",
                count(cases, "case")
            )
        }
        Cases::UntilEnd => loop {
            visit(validator.case()?);
            if !validator.input.has_word()? {
                return Ok(());
            }
        },
        Cases::UntilLine(closing) => {
            while let Some(size) = validator.size_unless(closing)? {
                visit(validator.case_of_size(size)?);
            }
            format!("this follows the closing {}", quoted(closing))
        }
    };
    validator.end(&surplus)
}

struct Validator<'a> {
    statement: &'a Statement,
    input: Opened,
}

impl Validator<'_> {
    fn case(&mut self) -> Result<Case> {
        let size = self.number(self.size_noun(), self.sizes())?;
        self.case_of_size(size)
    }

    /// The size that a case starts with, unless the `closing` line comes instead.
    fn size_unless(&mut self, closing: &str) -> Result<Option<i64>> {
        let what = format!("the closing {}", quoted(closing));
        let noun = self.size_noun();
        let sizes = self.sizes();
        let mut closing = closing.split(' ').map(str::as_bytes);
        let first_word = closing.next();
        let size = self.input.parse_word(&what, |word| {
            let is_closing = Some(word.text()) == first_word;
            (!is_closing)
                .then(|| number(&word, noun, sizes))
                .transpose()
        })?;
        if size.is_none() {
            for expected in closing {
                let require = |word: Span| match word.text() == expected {
                    true => Ok(()),
                    false => Err(word.unexpected(&what)),
                };
                self.input.parse_word(&what, require)?;
            }
        }
        Ok(size)
    }

    fn size_noun(&self) -> &'static str {
        match self.statement.family {
            Family::Graphs(_) => "the number of vertices",
            _ => "the number of rows",
        }
    }

    fn sizes(&self) -> RangeInclusive<i64> {
        1..=self.statement.max_size.into()
    }

    /// The rest of a case, after its first number.
    fn case_of_size(&mut self, size: i64) -> Result<Case> {
        match self.statement.family {
            Family::Graphs(family) => self.graph(family, size as u32).map(Case::Graph),
            Family::Grids(family) => self.grid(family, size as usize).map(Case::Grid),
            Family::Mazes(family) => self.maze(family, size as usize).map(Case::Maze),
            Family::Arrays(_) => unreachable!("an array is no board, so no game's problem has one"),
        }
    }

    fn graph(&mut self, family: GraphFamily, vertices: u32) -> Result<GraphCase> {
        let line = self.input.line_number();
        let edges = self.number("the number of edges", 0..=family.max_edges as i64)?;
        let mut graph = GraphCase {
            family,
            vertices,
            start: 0,
            edges: Vec::new(),
        };
        if family.start == Start::InHeader {
            graph.start = self.vertex("the start", vertices)?;
        }
        let mut lines_of_edges = foldhash::HashMap::default();
        for _ in 0..edges {
            let edge = self.edge(&graph)?;
            graph.edges.push(edge);
            if family.is_promised {
                self.check_is_simple(edge, &family, &mut lines_of_edges)?;
            }
        }
        if family.is_promised
            && family.class.is_connected()
            && let Some(apart) = graph.first_vertex_apart()
        {
            let cause = format!(
                "the graph must be connected, but no path joins vertex 1 to vertex {}",
                apart + 1
            );
            return Err(self.fault_at(line, cause));
        }
        Ok(graph)
    }

    fn edge(&mut self, graph: &GraphCase) -> Result<Edge> {
        let from = self.vertex("an edge's first vertex", graph.vertices)?;
        let to = self.vertex("an edge's second vertex", graph.vertices)?;
        let mut edge = Edge::new(from, to);
        if let Some(weights) = graph.family.weights {
            edge.weight = self.number("a weight", weights.least..=weights.greatest)?;
        }
        Ok(edge)
    }

    /// Refuses the edge that has just been read if it is a loop, or is among the `lines` of those before it.
    fn check_is_simple(
        &self,
        edge: Edge,
        family: &GraphFamily,
        lines: &mut foldhash::HashMap<[u32; 2], u64>,
    ) -> Result<()> {
        let line = self.input.line_number();
        if edge.from == edge.to {
            let cause = format!(
                "the judge has no loops, but this edge joins vertex {} to itself",
                edge.from + 1
            );
            return Err(self.fault_at(line, cause));
        }
        if let Some(first) = lines.insert(edge.key(family.class.is_directed()), line) {
            let cause =
                format!("the judge has no repeated edges, but line {first} has this one already");
            return Err(self.fault_at(line, cause));
        }
        Ok(())
    }

    fn grid(&mut self, family: GridFamily, rows: usize) -> Result<GridCase> {
        let mut treasure = Single::new("treasure".into(), self.input.line_number());
        let columns = self.columns()?;
        let mut cells = Vec::new();
        for _ in 0..rows * columns {
            let cell = self.input.parse_word("a cell", |word| {
                let cell =
                    number(&word, "a cell", TREASURE.into()..=family.max_points.into())? as Cell;
                if cell == TREASURE {
                    treasure.find_at(&word)?;
                }
                Ok(cell)
            })?;
            cells.push(cell);
        }
        self.require(&treasure)?;
        Ok(GridCase { columns, cells })
    }

    fn maze(&mut self, family: MazeFamily, rows: usize) -> Result<MazeCase> {
        let line = self.input.line_number();
        let single = |mark| Single::new(quoted([mark]), line);
        let mut singles: Vec<Single> = family.single_marks.bytes().map(single).collect();
        let columns = self.columns()?;
        let mut cells = Vec::new();
        for _ in 0..rows {
            self.input.parse_word("a row of the maze", |row| {
                check_row(&row, columns, &family, &mut singles)?;
                cells.extend(row.text());
                Ok(())
            })?;
        }
        for single in &singles {
            self.require(single)?;
        }
        let grid = GridCase { columns, cells };
        Ok(MazeCase { family, grid })
    }

    fn columns(&mut self) -> Result<usize> {
        Ok(self.number("the number of columns", self.sizes())? as usize)
    }

    /// It is counted from 0 here, and from 1 in the input.
    fn vertex(&mut self, what: &str, vertices: u32) -> Result<u32> {
        Ok(self.number(what, 1..=vertices.into())? as u32 - 1)
    }

    fn number(&mut self, what: &str, allowed: RangeInclusive<i64>) -> Result<i64> {
        self.input
            .parse_word(what, |word| number(&word, what, allowed))
    }

    fn require(&self, single: &Single) -> Result<()> {
        if single.line.is_none() {
            let cause = format!(
                "a case has exactly one {}, but this one has none",
                single.name
            );
            return Err(self.fault_at(single.case_line, cause));
        }
        Ok(())
    }

    /// Refuses whatever is left, for this cause.
    fn end(&mut self, cause: &str) -> Result<()> {
        if !self.input.has_word()? {
            return Ok(());
        }
        self.input
            .parse_word("a word", |word| Err(word.fault(cause.to_string())))
    }

    fn fault_at(&self, line: u64, cause: String) -> Error {
        self.input.blame(Error::input(cause).at_line(line))
    }
}

fn number(word: &Span, what: &str, allowed: RangeInclusive<i64>) -> Result<i64> {
    // The wider type lets a number that is far too large be told as such.
    let Ok(Ok(number)) = str::from_utf8(word.text()).map(str::parse::<i128>) else {
        return Err(word.unexpected(what));
    };
    let (least, greatest) = allowed.into_inner();
    if number < least.into() {
        return Err(word.fault(format!("{what} must be at least {least}, but is {number}")));
    }
    if number > greatest.into() {
        return Err(word.fault(format!(
            "{what} must be at most {greatest}, but is {number}"
        )));
    }
    Ok(number as i64)
}

fn check_row(
    row: &Span,
    columns: usize,
    family: &MazeFamily,
    singles: &mut [Single],
) -> Result<()> {
    for cell in row.text().chunks(1) {
        let is_it = |mark: u8| cell == [mark];
        if let Some(single) = family.single_marks.bytes().position(is_it) {
            singles[single].find_at(&row.part(cell))?;
        } else if !is_it(WALL) && !is_it(FLOOR) && !family.repeated_marks.bytes().any(is_it) {
            let allowed = format!("#.{}{}", family.single_marks, family.repeated_marks);
            return Err(row
                .part(cell)
                .unexpected(&format!("one of {}", quoted(allowed))));
        }
    }
    let cells = row.text().len();
    if cells != columns {
        return Err(row.fault(format!(
            "this row has {}, not {columns}",
            count(cells as u64, "cell")
        )));
    }
    Ok(())
}

/// Something of which a case has exactly one.
struct Single {
    name: String,
    /// Where its case starts.
    case_line: u64,
    /// Where it has been found.
    line: Option<u64>,
}

impl Single {
    fn new(name: String, case_line: u64) -> Self {
        Self {
            name,
            case_line,
            line: None,
        }
    }

    fn find_at(&mut self, place: &Span) -> Result<()> {
        if let Some(first) = self.line.replace(place.line) {
            let cause = format!(
                "a case has exactly one {}, and line {first} has it already",
                self.name
            );
            return Err(place.fault(cause));
        }
        Ok(())
    }
}
