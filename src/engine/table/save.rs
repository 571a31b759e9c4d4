//! Writes a game that is solved already as a table.

use std::fmt::Debug;
use std::path::Path;

use super::bands::{Banding, Listing, Span};
use super::crew::Crew;
use super::file::{Band, BlockBuffers, Code, Directory, Kind, finish, target};
use super::output::{NewBlock, NewKeys, Output, count, empty_band};
use super::plan::{BLOCK, Plan};
use super::rules::{Debugged, changed, checked_key};
use super::sorted::{Merger, Queue, Run, Store};
use super::spares::Spares;
use crate::engine::lookup::Lookup;
use crate::engine::{Game, Pack, Solution};
use crate::error::Result;
use crate::limits::{Limits, Progress};
use crate::machine::key::Key;
use crate::value::Value;

const STAGE: &str = "saving positions";

impl<G: Game> Solution<G> {
    /// Writes the file that [`Solver::tabulate`](crate::Solver::tabulate) would, for [`Table::open`](crate::Table::open).
    /// It takes the place of any file at `path` only once it is whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()>
    where
        G::State: Pack + Debug,
    {
        let game = Debugged(self.game());
        let starts = self.starts().map(|start| checked_key(&game, start));
        let positions = self
            .entries(0)
            .map(|(state, _)| Ok((game.tier(state), checked_key(&game, state)?)));
        let value_of = |key| self.get(&Pack::unpack(key)).unwrap_or_default();
        let limits = self.limits().renewed().holding(self.bytes());
        let is_scored = game.is_scored();
        let path = path.as_ref();
        save(&limits, path, is_scored, starts, positions, value_of)
    }
}

/// Writes a table of these `positions`, each with its tier.
pub fn save<K: Key>(
    limits: &Limits,
    path: &Path,
    is_scored: bool,
    starts: impl Iterator<Item = Result<K>>,
    positions: impl Iterator<Item = Result<(u64, K)>>,
    value_of: impl Fn(K) -> Option<Value> + Sync,
) -> Result<()> {
    let crew = Crew::new(limits, Plan::new::<K>(limits));
    let store = Store::new(path, crew.plan.room, &crew.plan);
    let merger = Merger::new(&store, &crew);
    target::replace(path, |file| {
        let table = Output::new(file);
        let starts = table.begin_table(Kind::new(is_scored), &merger.sort(starts)?, &merger)?;
        let sorted = sort_into_bands(positions, &merger)?;
        let bands = write_bands(sorted, &value_of, &table, &crew)?;
        finish(&table.parts, table.end(), &Directory::new(starts, bands))?;
        crew.report()
    })
}

fn write_bands<K: Key>(
    sorted: Vec<(Span, Run<K>)>,
    value_of: &(impl Fn(K) -> Option<Value> + Sync),
    table: &Output,
    crew: &Crew,
) -> Result<Vec<Band>> {
    let total = sorted.iter().map(|(_, keys)| keys.len()).sum();
    let mut done = 0;
    let mut bands = Vec::new();
    for (span, keys) in sorted.into_iter().rev() {
        crew.enter(Progress::new(STAGE, done, total).in_tier(span.last_tier));
        bands.push(write_band(span, &keys, value_of, table, crew)?);
        done += keys.len();
    }
    bands.reverse();
    Ok(bands)
}

fn sort_into_bands<'a, K: Key>(
    positions: impl Iterator<Item = Result<(u64, K)>>,
    merger: &'a Merger<'a, K>,
) -> Result<Vec<(Span, Run<'a, K>)>> {
    merger
        .crew
        .enter(Progress::growing("sorting positions", 0, 0));
    let queue = Queue::of(positions, merger)?;

    let mut bands = Vec::new();
    let mut banding = Banding::new(merger.store, 0, |band: Listing<K>| {
        bands.push((band.span, band.keys));
        Ok(())
    });
    while let Some((tier, keys)) = queue.pop()? {
        merger.crew.check()?;
        banding.add(Listing::whole(Span::of(tier), keys))?;
    }
    banding.finish()?;
    Ok(bands)
}

fn write_band<K: Key>(
    span: Span,
    keys: &Run<K>,
    value_of: &(impl Fn(K) -> Option<Value> + Sync),
    table: &Output,
    crew: &Crew,
) -> Result<Band> {
    let encode = |piece, buffers: &mut BlockBuffers<K>| {
        let keys = NewKeys::encode(&piece, buffers)?;
        buffers.codes.clear();
        for &key in &buffers.keys {
            let value = value_of(key).ok_or_else(changed)?;
            buffers.codes.push(Code::of(value).0);
        }
        crew.advance(buffers.keys.len() as u64);
        Ok(NewBlock {
            keys,
            values: buffers.codec.encode_values(&buffers.codes)?,
            counts: count(&buffers.codes),
        })
    };
    let spares = Spares::new();
    let work = |piece| spares.with(|buffers| encode(piece, buffers));

    let mut band = empty_band(span, keys.len().div_ceil(BLOCK as u64) as usize);
    let append = |block: NewBlock| block.append_to(&mut band, table);
    crew.run(keys.len(), keys.pieces(BLOCK), work, append)?;
    Ok(band)
}
