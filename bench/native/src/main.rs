//! The parts of the benchmark that are Rust: Outplay's kernels and tables timed alone, a game whose states are on the
//! heap, and the `graph_builder` peer.
//! Each command prints one count, which the harness checks.

mod tables;

use std::error::Error;
use std::time::Instant;

use graph_builder::prelude::*;
use outplay::{Game, Moves, Outcome, Reader, internal};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: heap-connect4 | graph-builder FILE START | bfs FILE START | flood FILE
       | open WIDTH HEIGHT FILE | look-up WIDTH HEIGHT FILE | countdowns FILE MIB";

/// How often a kernel is timed. It is odd, so that one run is the median.
const RUNS: usize = 7;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let count = match args[..] {
        ["graph-builder", path, start] => peer_search(path, start.parse()?)?,
        ["bfs", path, start] => search(path, start)?,
        ["flood", path] => flood(path)?,
        ["heap-connect4"] => outplay::solve(HeapConnect4, [vec![FREE; CELLS]])?.len(),
        ["open", width, height, path] => tables::open(&tables::connect4(width, height)?, path)?,
        ["look-up", width, height, path] => {
            tables::look_up(&tables::connect4(width, height)?, path)?
        }
        ["countdowns", path, mebibytes] => {
            tables::countdowns(path, mebibytes.parse::<u64>()? << 20)?
        }
        _ => return Err(USAGE.into()),
    };
    println!("{count}");
    Ok(())
}

/// Counts the vertices that Outplay's search reaches.
fn search(path: &str, start: &str) -> Result<u64> {
    let graph = Reader::new().graphs(path)?.next().ok_or("no board")??;
    let start = graph.vertex(start).ok_or("no such start")?;
    let depths = timed(|| internal::depths(&graph, start))?;
    Ok(depths.iter().filter(|&&depth| depth > 0).count() as u64)
}

/// Counts the cells that Outplay's flood covers.
fn flood(path: &str) -> Result<u64> {
    let grid = Reader::new().grids(path)?.next().ok_or("no board")??;
    let cells = timed(|| internal::flood(&grid))?;
    Ok(cells)
}

/// Runs a kernel several times, and reports its median time in place of the process's.
fn timed<T>(kernel: impl Fn() -> T) -> T {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let began = Instant::now();
        std::hint::black_box(kernel());
        times.push(began.elapsed());
    }
    times.sort();
    eprintln!("seconds {}", times[RUNS / 2].as_secs_f64());
    kernel()
}

/// Counts the vertices that a plain queue reaches in the peer's graph.
fn peer_search(path: &str, start: u32) -> Result<u64> {
    let graph: UndirectedCsrGraph<u32> = GraphBuilder::new()
        .csr_layout(CsrLayout::Unsorted)
        .file_format(EdgeListInput::default())
        .path(path)
        .build()?;
    let mut seen = vec![false; graph.node_count() as usize];
    seen[start as usize] = true;
    let mut queue = vec![start];
    let mut head = 0;
    while let Some(&vertex) = queue.get(head) {
        for &next in graph.neighbors(vertex) {
            if !seen[next as usize] {
                seen[next as usize] = true;
                queue.push(next);
            }
        }
        head += 1;
    }
    Ok(queue.len() as u64)
}

/// Connect Four on 5 × 4 as one might first write it: a byte a cell, row by row from the bottom, with 1 for the mover
/// and -1 for the other.
struct HeapConnect4;

const COLUMNS: usize = 5;
const CELLS: usize = 4 * COLUMNS;
const FREE: i8 = 0;
const OTHER: i8 = -1;

/// The lines of four in one direction.
struct Direction {
    /// From one cell of a line to the next.
    step: usize,
    /// The cells at which a line starts.
    firsts: &'static [usize],
}

/// Across, up, and the two diagonals.
const DIRECTIONS: [Direction; 4] = [
    Direction {
        step: 1,
        firsts: &[0, 1, 5, 6, 10, 11, 15, 16],
    },
    Direction {
        step: COLUMNS,
        firsts: &[0, 1, 2, 3, 4],
    },
    Direction {
        step: COLUMNS + 1,
        firsts: &[0, 1],
    },
    Direction {
        step: COLUMNS - 1,
        firsts: &[3, 4],
    },
];

impl Game for HeapConnect4 {
    type State = Vec<i8>;

    fn moves(&self, cells: &Vec<i8>, moves: &mut Moves<Vec<i8>>) {
        for column in 0..COLUMNS {
            let mut upwards = (column..CELLS).step_by(COLUMNS);
            let Some(lowest_free) = upwards.find(|&cell| cells[cell] == FREE) else {
                continue;
            };
            // The players change places.
            let mut next: Vec<i8> = cells.iter().map(|&disc| -disc).collect();
            next[lowest_free] = OTHER;
            moves.push(next);
        }
    }

    fn outcome(&self, cells: &Vec<i8>) -> Option<Outcome> {
        for Direction { step, firsts } in DIRECTIONS {
            for first in firsts {
                if (0..4).all(|disc| cells[first + disc * step] == OTHER) {
                    return Some(Outcome::Loss);
                }
            }
        }
        if cells.contains(&FREE) {
            return None;
        }
        Some(Outcome::Draw)
    }
}
