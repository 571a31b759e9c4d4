//! One host's part in a run that several share.
//!
//! It lists and solves its own blocks as one machine would, into work in progress of its own. At the end host 0 copies
//! the blocks of all into the table, each to the place that one machine would have given it.

use std::fmt::Debug;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Table;
use super::crew::Crew;
use super::down::{Survey, solve_bands};
use super::file::{Band, Directory, Kind};
use super::join::{afford_directory, join};
use super::party::{Party, Peers};
use super::plan::{BLOCK, Plan};
use super::rules::{Debugged, KeyOf, Packed};
use super::sorted::Run;
use super::tabulate::list;
use super::work::{Identity, Ledger, Sample, Work, beside};
use crate::engine::faults::broken;
use crate::engine::{Game, Pack, Starts};
use crate::error::Result;
use crate::machine::key::Key;
use crate::solver::Solver;

/// What the hosts of a run must have alike, beside their rules.
pub fn release() -> String {
    Identity::this_release()
}

/// [`Solver::tabulate`] as one of some `peers`. Host 0 gets the table.
pub fn tabulate_among<G: Game<State: Pack + Debug>>(
    peers: &dyn Peers,
    solver: &Solver,
    game: G,
    starts: impl IntoIterator<Item = G::State>,
    path: &Path,
) -> Result<Option<Table<G>>> {
    let limits = solver.begin();
    let plan = Plan::new::<KeyOf<G>>(&limits.holding(peers.buffer_bytes()));
    let crew = Crew::new(&limits, plan).among(Some(peers));
    let host = peers.host();

    let whole = (host == 0).then(|| Work::claim(path)).transpose()?;
    let share = match Work::claim(&beside(path, &format!(".host{host}"))) {
        Ok(share) => share,
        Err(error) => {
            whole.map(Work::release);
            return Err(error);
        }
    };

    let mut given = Starts::new();
    let starts = starts.into_iter().inspect(|start| given.add(start));
    let built = build(&Debugged(&game), starts, &share, whole.as_ref(), &crew);
    let table = match (whole, built) {
        (Some(whole), Ok(directory)) => {
            let open = |file| Table::fresh(game, given, file, limits.renewed());
            whole.finish(directory, &crew, open).map(Some)
        }
        (whole, built) => {
            whole.map(Work::release);
            built.map(|_| None)
        }
    };

    // The others keep their work until the table is in its place. Host 0 no longer needs them then.
    let farewell = |table: Option<_>| match Party::of(&crew).gather(()) {
        Err(error) if table.is_none() => Err(error),
        _ => Ok(table),
    };
    match table.and_then(farewell) {
        Ok(table) => {
            share.remove();
            Ok(table)
        }
        Err(error) => Err(share.abandon(error, &crew)),
    }
}

/// Solves this host's `share`. On host 0 it returns the directory of all, whose blocks are then in the `whole`.
fn build<G: Packed>(
    game: &G,
    starts: impl IntoIterator<Item = G::State>,
    share: &Work,
    whole: Option<&Work>,
    crew: &Crew,
) -> Result<Directory> {
    let party = Party::of(crew);
    let mut ledger = list(game, starts, share, crew, |starts| {
        compare_rules(game, starts, party)
    })?;
    afford_directory(&ledger.listed, crew)?;

    let starts = std::mem::take(&mut ledger.starts);
    let bands = solve(game, ledger, share, crew)?;
    let kind = Kind::new(game.is_scored());
    join(kind, Directory::new(starts, bands), share, whole, crew)
}

/// The way down. Its memory is free again when it returns.
fn solve<G: Packed>(game: &G, ledger: Ledger, share: &Work, crew: &Crew) -> Result<Vec<Band>> {
    if Party::of(crew).is_alone() {
        return solve_bands(game, ledger, None, share, crew);
    }
    let mut crew = Crew::new(crew.limits, crew.plan).among(crew.peers);
    let survey = Survey::new(&ledger.listed, &mut crew.plan);
    solve_bands(game, ledger, Some(&survey), share, &crew)
}

/// What tells one game from another.
#[derive(PartialEq, Serialize, Deserialize)]
struct Fingerprint {
    /// A checksum of all the starts.
    starts: u32,
    kind: Kind,
    key_bits: u32,
    /// A checksum of what the rules say of a sample.
    rules: u32,
}

/// Fails unless all hosts have the same game. It comes before any work in progress is touched.
fn compare_rules<G: Packed>(game: &G, starts: &Run<KeyOf<G>>, party: Party) -> Result<()> {
    let mut hasher = crc32fast::Hasher::new();
    let mut keys = Vec::new();
    for piece in starts.pieces(BLOCK) {
        piece.read(&mut keys)?;
        for &key in &keys {
            hasher.update(&Into::<u128>::into(key).to_le_bytes());
        }
    }
    let all = party.gather(Fingerprint {
        starts: hasher.finalize(),
        kind: Kind::new(game.is_scored()),
        key_bits: KeyOf::<G>::BITS,
        rules: Sample::of_play(game, starts)?.checksum(),
    })?;

    let Some(host) = all.iter().position(|theirs| *theirs != all[0]) else {
        return Ok(());
    };
    let what = if all[host].starts == all[0].starts {
        "rules"
    } else {
        "starts"
    };
    Err(broken(format!(
        "{} has other {what} than {}",
        party.name(host),
        party.name(0)
    )))
}
