//! The files in tests/stored/, which every release must read.

use std::fmt::Debug;
use std::fs;

use outplay::{Game, Pack, Table, solve};

use super::assert_same;
use super::games::{Countdown, Funnel, Margins, Orchard, Tangle};
use super::plain::{Contents, code};

pub fn path(name: &str) -> String {
    format!("tests/stored/{name}.outplay")
}

/// Holds a file against `solve`, as the library reads it, as the format's page does, and as the command does.
fn check<G: Game<State: Pack + Debug> + Copy>(
    name: &str,
    game: G,
    starts: &[G::State],
) -> Contents {
    let path = path(name);
    let solution = solve(game, starts.to_vec()).unwrap();
    assert_same(&Table::open(game, &path).unwrap(), &solution);

    let contents = Contents::read(&fs::read(&path).unwrap());
    assert_eq!(contents.is_scored, game.is_scored());
    assert_eq!(contents.positions().count() as u64, solution.len());
    for (state, value) in solution.iter() {
        let found = contents.look_up(game.tier(&state).into(), state.pack().into());
        assert_eq!(found, Some(code(value)), "{state:?}");
    }
    let expected = Contents::of(&solution, starts.to_vec(), 1, usize::MAX);
    assert_eq!(contents.starts.concat(), expected.starts.concat());
    let tiers: u128 = contents.bands.iter().map(|band| band.tiers).sum();
    assert_eq!(tiers, expected.bands.len() as u128);

    #[cfg(feature = "cli")]
    super::command::assert_same(&path, &solution, tiers as u64);
    contents
}

#[test]
fn tiers_in_bands_and_blocks() {
    let bands = check("funnel", Funnel::FROZEN, &[Funnel::START]).bands;
    assert!(bands.len() > 2);
    assert!(bands.iter().any(|band| band.tiers > 1));
    assert!(bands.iter().any(|band| band.blocks.len() > 1));
}

#[test]
fn wide_keys_with_cycles_and_many_starts() {
    let contents = check("tangle", Tangle, &Vec::from_iter(Tangle::starts()));
    assert!(contents.positions().any(|&(key, _)| key > u64::MAX.into()));
    assert!(contents.positions().any(|&(_, code)| code == 0));
}

#[test]
fn long_wins() {
    check("countdown", Countdown, &[Countdown::START]);
}

#[test]
fn no_positions() {
    check("empty", Countdown, &[]);
    check("empty-scored", Margins, &[]);
}

#[test]
fn scores_with_gains_extra_turns_and_symmetry() {
    check("orchard", Orchard::FROZEN, &[Orchard::START]);
}

#[test]
fn scores_of_every_width() {
    let contents = check("margins", Margins, &Vec::from_iter(Margins::starts()));
    assert!(
        contents
            .positions()
            .any(|&(_, code)| code == u64::MAX.into())
    );
}
