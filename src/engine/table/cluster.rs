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
use super::file::target::{at, folder_of, resolve};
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

/// Fails if no table can be made at `path`, which a host should know before it waits for the others.
pub fn check_folder(path: &Path) -> Result<()> {
    let target = resolve(path)?;
    let folder = folder_of(&target);
    let probe = folder
        .metadata()
        .and_then(|_| tempfile::tempfile_in(folder));
    probe.map(drop).map_err(|error| at(path, error))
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
    let suffix = format!(".host{}", peers.host());
    let share = Work::claim(&beside(&resolve(path)?, &suffix))?;

    let result = match peers.host() {
        0 => lead(game, starts, path, &share, &crew).map(Some),
        _ => assist(&Debugged(&game), starts, &share, &crew).map(|()| None),
    };
    match result {
        Ok(table) => {
            share.remove();
            Ok(table)
        }
        Err(error) => Err(share.abandon(error, &crew)),
    }
}

/// Host 0's run.
fn lead<G: Packed>(
    game: G,
    starts: impl IntoIterator<Item = G::State>,
    path: &Path,
    share: &Work,
    crew: &Crew,
) -> Result<Table<G>> {
    let whole = Work::claim(path)?;
    if whole.has_progress() {
        let note = "the hosts cannot resume the work in progress of one machine, and their table will replace it";
        crew.note("starting afresh", note.into())?;
    }
    let mut given = Starts::new();
    let starts = starts.into_iter().inspect(|start| given.add(start));
    let directory = match build(&Debugged(&game), starts, share, Some(&whole), crew) {
        Ok(directory) => directory,
        Err(error) => {
            whole.release();
            return Err(error);
        }
    };
    let open = |file| Table::fresh(game, given, file, crew.limits.renewed());
    let table = whole.finish(directory, crew, open)?;
    // The table is in its place, whether or not the others hear so.
    let _ = Party::of(crew).gather(());
    Ok(table)
}

/// The run of any other host. It keeps its work until host 0 has the table.
fn assist<G: Packed>(
    game: &G,
    starts: impl IntoIterator<Item = G::State>,
    share: &Work,
    crew: &Crew,
) -> Result<()> {
    build(game, starts, share, None, crew)?;
    match Party::of(crew).gather(()) {
        Ok(_) => Ok(()),
        Err(error) => {
            Err(error.prefixed("while host 0 was finishing the table, which it may have done: "))
        }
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
    let mut ledger = list(game, starts, share, crew, |starts| {
        compare_rules(game, starts, crew)
    })?;
    afford_directory(&ledger.listed, crew)?;

    let starts = std::mem::take(&mut ledger.starts);
    let bands = solve(game, ledger, share, crew)?;
    let kind = Kind::new(game.is_scored());
    join(kind, Directory::new(starts, bands), share, whole, crew)
}

/// The way down. Its memory is free again when it returns.
fn solve<G: Packed>(game: &G, ledger: Ledger, share: &Work, crew: &Crew) -> Result<Vec<Band>> {
    let party = Party::of(crew);
    if party.is_alone() {
        return solve_bands(game, ledger, None, share, crew);
    }
    let mut crew = Crew::new(crew.limits, crew.plan).among(crew.peers);
    let survey = Survey::new(&ledger.listed, party.hosts(), &mut crew.plan);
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
fn compare_rules<G: Packed>(game: &G, starts: &Run<KeyOf<G>>, crew: &Crew) -> Result<()> {
    let party = Party::of(crew);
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
        rules: Sample::of_play(game, starts, crew)?.checksum(),
    })?;

    // The odd one out is named first.
    let allies = |&host: &usize| all.iter().filter(|&theirs| *theirs == all[host]).count();
    let usual = (0..all.len()).rev().max_by_key(allies).unwrap_or(0);
    let Some(odd) = all.iter().position(|theirs| *theirs != all[usual]) else {
        return Ok(());
    };
    let what = if all[odd].starts == all[usual].starts {
        "rules"
    } else {
        "starts"
    };
    Err(broken(format!(
        "{} has other {what} than {}",
        party.name(odd),
        party.name(usual)
    )))
}
