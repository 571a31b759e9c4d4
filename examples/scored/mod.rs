//! Solves a scored game in the way that the flags ask for, and prints its start's score as JSON.

use std::fmt::Debug;
use std::path::Path;

use outplay::{Error, Game, Pack, Solver, Value};

use crate::flags::Flags;

pub fn print<G: Game<State: Pack + Debug>>(
    game: &G,
    start: G::State,
    flags: &Flags,
) -> Result<(), String> {
    let solver = flags.limits.solver();
    let line = match &flags.table {
        Some(path) => in_table(solver, game, start, path),
        None if flags.search => by_search(solver, game, start),
        None => in_memory(solver, game, start),
    };
    println!("{}", line.map_err(|error| error.to_string())?);
    Ok(())
}

fn in_memory<G: Game>(solver: Solver, game: &G, start: G::State) -> Result<String, Error> {
    let solution = solver.solve(game, [start.clone()])?;
    Ok(json(solution.value(&start).unwrap(), Some(solution.len())))
}

fn in_table<G: Game<State: Pack + Debug>>(
    solver: Solver,
    game: &G,
    start: G::State,
    path: &Path,
) -> Result<String, Error> {
    let table = solver.tabulate(game, [start.clone()], path)?;
    Ok(json(table.value(&start)?.unwrap(), Some(table.len())))
}

fn by_search<G: Game>(solver: Solver, game: &G, start: G::State) -> Result<String, Error> {
    Ok(json(solver.search(game, start)?.value(), None))
}

fn json(start: Value, positions: Option<u64>) -> String {
    let positions = positions.map_or(String::new(), |count| format!(r#""positions":{count},"#));
    let outcome = start.outcome();
    let score = start.score().unwrap();
    format!(r#"{{{positions}"outcome":"{outcome}","score":{score}}}"#)
}

/// Requires all three methods to give this score.
#[cfg(test)]
pub fn assert_score<G: Game<State: Pack + Debug + Copy>>(game: &G, start: G::State, score: i64) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.outplay");
    let solved = in_memory(Solver::new(), game, start).unwrap();
    assert_eq!(in_table(Solver::new(), game, start, &path).unwrap(), solved);
    let searched = by_search(Solver::new(), game, start).unwrap();
    for line in [solved, searched] {
        assert!(line.ends_with(&format!(r#""score":{score}}}"#)), "{line}");
    }
}
