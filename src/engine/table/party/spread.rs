//! Sends sorted keys to the hosts that hold them.

use super::{Packer, Party, Ranges};
use crate::engine::table::crew::Spares;
use crate::engine::table::plan::BLOCK;
use crate::engine::table::sorted::{Blob, Merger, Piece, Run, Seen};
use crate::error::Result;
use crate::machine::key::Key;

/// Of the `keys` of all hosts, those that lie in this one's `ranges` and are not `seen`.
pub fn spread<'a, K: Key>(
    keys: Run<'a, K>,
    ranges: &Ranges,
    seen: &Seen<K>,
    merger: &Merger<'a, K>,
) -> Result<Run<'a, K>> {
    let Merger { store, crew, .. } = *merger;
    let party = Party::of(crew);
    let buffers = Spares::<(Packer, Vec<K>)>::new();

    let pack = |piece: Piece<K>| {
        buffers.with(|(packer, keys)| {
            piece.read(keys)?;
            let mut packet = Vec::new();
            packer.put_sorted(&mut packet, keys)?;
            store.keep_blob(&packet)
        })
    };
    let cuts = ranges.cuts().iter().map(|range| K::truncate(range.first));
    let mut runs = Vec::new();
    let mut outgoing = party.no_mail();
    for (part, host) in keys.split(cuts, store)?.into_iter().zip(ranges.hosts()) {
        if host == party.host() {
            runs.push(part);
            continue;
        }
        crew.run(part.len(), part.pieces(BLOCK), pack, |packet| {
            outgoing[host].push(packet);
            Ok(())
        })?;
    }

    let unpack = |packet: Blob| {
        buffers.with(|(packer, keys)| {
            packer.take_sorted(&mut &packet.read()?[..], keys)?;
            Run::of(store, keys)
        })
    };
    let incoming = Vec::from_iter(party.exchange(outgoing, store)?.into_iter().flatten());
    let most_keys = (incoming.len() * BLOCK) as u64;
    crew.run(most_keys, incoming.into_iter(), unpack, |run| {
        runs.push(run);
        Ok(())
    })?;
    merger.unite(runs, seen)
}
