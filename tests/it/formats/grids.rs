//! Grids read back the same, from a contest file and from every kind of matrix.

use outplay::{Grid, Reader};
use proptest::prelude::*;

use super::lines;
use super::saving::any_saving;
use crate::boards::any_grid;
use crate::config;

/// A file that holds a grid so many times.
struct File {
    text: String,
    grids: usize,
}

impl File {
    fn once(text: String) -> Self {
        Self { text, grids: 1 }
    }

    fn twice(text: String) -> Self {
        Self {
            text: text.repeat(2),
            grids: 2,
        }
    }
}

fn row(grid: &Grid, row: usize, separator: &str, write: fn(i64) -> String) -> String {
    let cells = (0..grid.columns()).map(|column| write(grid.get(row, column).unwrap()));
    cells.collect::<Vec<_>>().join(separator)
}

fn table(grid: &Grid, separator: &str, write: fn(i64) -> String) -> String {
    lines(0..grid.rows(), |index| row(grid, index, separator, write))
}

fn plain(cell: i64) -> String {
    cell.to_string()
}

fn blank_if_empty(cell: i64) -> String {
    if cell == 0 { "".into() } else { plain(cell) }
}

fn as_numpy_writes(grid: &Grid) -> String {
    let rows = table(grid, " ", |cell| format!("{:.18e}", cell as f64));
    format!("# saved\n{rows}")
}

fn as_pandas_writes(grid: &Grid) -> String {
    let header: String = (0..grid.columns()).map(|at| format!(",{at}")).collect();
    let indexed = |index| format!("{index},{}", row(grid, index, ",", plain));
    format!("{header}\n{}", lines(0..grid.rows(), indexed))
}

fn files(grid: &Grid) -> Vec<File> {
    let spaced = table(grid, " ", plain);
    let contest = format!("{} {}\n{spaced}", grid.rows(), grid.columns());
    // A matrix that is small, or starts with a stone, can fit a contest header by chance.
    if grid.columns() <= 2 || grid.rows() <= 3 || grid.get(0, 0) != Some(0) {
        return vec![File::twice(contest)];
    }
    vec![
        File::twice(contest),
        File::twice(format!("{spaced}\n")),
        File::once(spaced.replace('\n', "\n\n")),
        File::once(spaced),
        File::once(table(grid, ",", blank_if_empty)),
        File::once(table(grid, ";", |cell| format!("{cell},0"))),
        File::once(table(grid, "\t", plain)),
        File::once(as_numpy_writes(grid)),
        File::once(as_pandas_writes(grid)),
    ]
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn grids_read_back_the_same(
        grid in prop_oneof![any_grid(40, 9), any_grid(40, 1000)],
        saving in any_saving(),
    ) {
        for File { text, grids } in files(&grid) {
            let read = Reader::new().grids_from(saving.of(&text));
            let read: Result<Vec<Grid>, _> = read.and_then(Iterator::collect);
            let read = read.map_err(|error| error.to_string());
            prop_assert_eq!(read, Ok(vec![grid.clone(); grids]), "{}", text);
        }
    }
}
