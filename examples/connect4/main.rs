//! Connect Four on a small board: `connect4 WIDTH HEIGHT [--table FILE | --search]`.

mod board;
#[path = "../flags/mod.rs"]
mod flags;
mod rules;

use std::path::Path;

use board::{Board, summary, table_summary};
use clap::Parser;
use flags::Flags;
use outplay::Solver;
use rules::Connect4;

/// Solves Connect Four, and prints the start's value and the number of positions with each outcome
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    flags: Flags,
}

fn in_memory(solver: Solver, game: Connect4) -> Result<String, outplay::Error> {
    let solution = solver.solve(&game, [game.start])?;
    let mut counts = [0; 3];
    // Over so many positions, `for_each` is several times as fast as a `for` loop.
    solution
        .iter()
        .for_each(|(_, value)| counts[value.outcome() as usize] += 1);
    Ok(summary(solution.value(&game.start).unwrap(), counts))
}

fn in_table(solver: Solver, game: Connect4, path: &Path) -> Result<String, outplay::Error> {
    table_summary(&solver.tabulate(&game, [game.start], path)?)
}

fn by_search(solver: Solver, game: Connect4) -> Result<String, outplay::Error> {
    let outcome = solver.search(&game, game.start)?.value().outcome();
    Ok(format!(r#"{{"outcome":"{outcome}"}}"#))
}

fn main() -> Result<(), String> {
    let args = Args::parse();
    let game = args.board.game()?;
    let solver = args.flags.limits.solver();
    let summary = match &args.flags.table {
        Some(path) => in_table(solver, game, path),
        None if args.flags.search => by_search(solver, game),
        None => in_memory(solver, game),
    };
    println!("{}", summary.map_err(|error| error.to_string())?);
    Ok(())
}

/// The counts of positions are John Tromp's.
#[test]
fn known_values() {
    let square = in_memory(Solver::new(), Connect4::new(4, 4)).unwrap();
    assert!(square.starts_with(r#"{"positions":161029,"outcome":"draw""#));

    let tall = in_memory(Solver::new(), Connect4::new(4, 5)).unwrap();
    assert!(tall.starts_with(r#"{"positions":1706255,"outcome":"draw""#));

    let wide = in_memory(Solver::new().threads(3), Connect4::new(5, 4)).unwrap();
    assert_eq!(
        wide,
        r#"{"positions":3945711,"outcome":"draw","plies":null,"wins":1390516,"losses":1251559,"draws":1303636}"#
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("connect4.outplay");
    let small = Solver::new().max_memory(1 << 20);
    assert_eq!(in_table(small, Connect4::new(5, 4), &path).unwrap(), wide);
}

#[test]
fn a_search_finds_the_known_draws() {
    for (width, height) in [(4, 4), (4, 5), (5, 4), (5, 5)] {
        let line = by_search(Solver::new(), Connect4::new(width, height)).unwrap();
        assert_eq!(line, r#"{"outcome":"draw"}"#);
    }
}
