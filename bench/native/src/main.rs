//! The parts of the benchmark that are Rust: Outplay's kernels timed alone, and the `graph_builder` peer.

use std::error::Error;
use std::time::Instant;

use graph_builder::prelude::*;
use outplay::{Reader, internal};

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
        _ => return Err("usage: graph-builder FILE START | bfs FILE START | flood FILE".into()),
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

/// Counts the vertices that a plain queue reaches.
fn peer_search(path: &str, start: u32) -> Result<usize> {
    let graph: UndirectedCsrGraph<u32> =
        GraphBuilder::new().csr_layout(CsrLayout::Unsorted).file_format(EdgeListInput::default()).path(path).build()?;
    let (mut seen, mut queue, mut head) = (vec![false; graph.node_count() as usize], vec![start], 0);
    seen[start as usize] = true;
    while let Some(&vertex) = queue.get(head) {
        queue.extend(graph.neighbors(vertex).filter(|&&next| !std::mem::replace(&mut seen[next as usize], true)));
        head += 1;
    }
    Ok(queue.len())
}
