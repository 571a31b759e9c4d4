//! Reads the grids of a contest file, and says where it breaks the grammar.

use super::header::{Announced, Contest, Nouns};
use super::scanner::Header;
use crate::board::{Cells, Grid};
use crate::error::{Result, count};
use crate::machine::buffer::reserve;
use crate::machine::cells;
use crate::read::formats::matrix::CELL_SLACK;
use crate::read::formats::refusal::A_CELL;
use crate::read::formats::{GridReader, Notes};
use crate::read::input::source::Source;

const NOUNS: Nouns = Nouns {
    n: "the number of rows",
    m: "the number of columns",
};

impl GridReader for Contest {
    fn next_grid(&mut self, source: &mut Source, _: &mut Notes) -> Result<Option<Grid>> {
        let limits = source.limits.clone();
        let afford = |Header { n, m }| Grid::afford(n, m, 0, &limits);
        let Some(announced) = self.place.header(source, &NOUNS, afford)? else {
            return Ok(None);
        };
        let cells = read_cells(source, announced)?;
        source.skip_line_end();
        let Header { n, m } = announced.header;
        let grid = Grid::build(n as usize, m as usize, cells);
        grid.map(Some)
            .map_err(|error| error.at_line(announced.line))
    }
}

/// Reads a grid's cells: by the vector parser, and by hand where that stops.
fn read_cells(source: &mut Source, announced: Announced) -> Result<Cells> {
    let Header { n, m } = announced.header;
    let total = (n * m) as usize;
    let mut cells = Cells::default();
    reserve(&mut cells.bytes, total + CELL_SLACK)?;
    loop {
        let wanted = total - cells.bytes.len();
        let taken = cells::parse(source.ready(), wanted, &mut cells.bytes);
        source.consume(taken.bytes, taken.lines);
        if cells.bytes.len() == total {
            return Ok(cells);
        }
        let Some(token) = source.token()? else {
            return Err(announced.cut_short(source, cells.bytes.len(), &count(n * m, "cell")));
        };
        let Ok(Ok(cell)) = str::from_utf8(token.text()).map(str::parse) else {
            return Err(token.unexpected(A_CELL));
        };
        cells.push(cell).map_err(|error| token.blame(error))?;
        Grid::afford(n, m, cells.excess.len(), &source.limits)?;
    }
}
