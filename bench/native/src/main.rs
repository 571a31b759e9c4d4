//! The parts of the benchmark that are Rust: Outplay's kernels timed alone, and the `graph_builder` peer.

use std::error::Error;
use std::time::Instant;

use graph_builder::prelude::*;
use outplay::{Game, Moves, Outcome, Reader, internal};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["graph-builder", path, start] => println!("{}", peer_search(path, start.parse()?)?),
        ["bfs", path, start] => {
            let graph = Reader::new().graphs(path)?.next().ok_or("no board")??;
            let start = graph.vertex(start).ok_or("no such start")?;
            let depths = timed(|| internal::depths(&graph, start))?;
            println!("{}", depths.iter().filter(|&&depth| depth > 0).count());
        }
        ["flood", path] => {
            let grid = Reader::new().grids(path)?.next().ok_or("no board")??;
            println!("{}", timed(|| internal::flood(&grid))?);
        }
        ["heap-connect4"] => println!("{}", outplay::solve(HeapConnect4, [vec![0; 20]])?.len()),
        _ => {
            return Err(
                "usage: heap-connect4 | graph-builder FILE START | bfs FILE START | flood FILE"
                    .into(),
            );
        }
    }
    Ok(())
}

/// Runs a kernel several times, and reports its median time in place of the process's.
fn timed<T>(kernel: impl Fn() -> T) -> T {
    let time = |_| {
        let began = Instant::now();
        std::hint::black_box(kernel());
        began.elapsed()
    };
    let mut times: Vec<_> = (0..7).map(time).collect();
    times.sort();
    eprintln!("seconds {}", times[3].as_secs_f64());
    kernel()
}

/// Connect Four on 5 × 4 as one might first write it: a byte a cell, 1 for the mover and -1 for the other.
struct HeapConnect4;

impl Game for HeapConnect4 {
    type State = Vec<i8>;

    fn moves(&self, cells: &Vec<i8>, moves: &mut Moves<Vec<i8>>) {
        for free in
            (0..5).filter_map(|column| (column..20).step_by(5).find(|&cell| cells[cell] == 0))
        {
            moves.push(
                (0..20)
                    .map(|cell| if cell == free { -1 } else { -cells[cell] })
                    .collect(),
            );
        }
    }

    fn outcome(&self, cells: &Vec<i8>) -> Option<Outcome> {
        let lines: [(usize, &[usize]); 4] = [
            (1, &[0, 1, 5, 6, 10, 11, 15, 16]),
            (5, &[0, 1, 2, 3, 4]),
            (6, &[0, 1]),
            (4, &[3, 4]),
        ];
        if lines.iter().any(|(step, firsts)| {
            firsts
                .iter()
                .any(|first| (0..4).all(|i| cells[first + i * step] < 0))
        }) {
            return Some(Outcome::Loss);
        }
        (!cells.contains(&0)).then_some(Outcome::Draw)
    }
}

/// Counts the vertices that a plain queue reaches.
fn peer_search(path: &str, start: u32) -> Result<usize> {
    let graph: UndirectedCsrGraph<u32> = GraphBuilder::new()
        .csr_layout(CsrLayout::Unsorted)
        .file_format(EdgeListInput::default())
        .path(path)
        .build()?;
    let (mut seen, mut queue, mut head) =
        (vec![false; graph.node_count() as usize], vec![start], 0);
    seen[start as usize] = true;
    while let Some(&vertex) = queue.get(head) {
        queue.extend(
            graph
                .neighbors(vertex)
                .filter(|&&next| !std::mem::replace(&mut seen[next as usize], true)),
        );
        head += 1;
    }
    Ok(queue.len())
}
