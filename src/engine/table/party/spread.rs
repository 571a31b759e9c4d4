//! Sends sorted keys to the hosts that hold them.

use super::{Bound, Packer, Party, Ranges};
use crate::engine::table::plan::BLOCK;
use crate::engine::table::sorted::{Blob, Merger, Piece, Pile, Run, Seen};
use crate::engine::table::spares::Spares;
use crate::error::Result;
use crate::machine::key::Key;

/// Of the `keys` of all hosts, those that lie in this one's `ranges` and are not `seen`.
pub fn spread<'a, K: Key>(
    mut keys: Pile<'a, K>,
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
            packer.put_sorted(&mut packet, keys, Bound::Abroad)?;
            store.keep_blob(&packet)
        })
    };
    let cuts = ranges.cut_keys();
    if keys.would_crumble(&cuts) {
        keys = merger.unite(keys, &Seen::new())?.into();
    }
    let mut piles = Vec::from_iter((0..party.hosts()).map(|_| Pile::default()));
    for (part, host) in keys.split(&cuts, store)?.into_iter().zip(ranges.hosts()) {
        piles[host].add(part);
    }

    let mut own = std::mem::take(&mut piles[party.host()]);
    let mut outgoing = party.no_mail();
    for (host, pile) in piles.into_iter().enumerate() {
        let part = merger.unite(pile, &Seen::new())?;
        crew.run(part.len(), part.pieces(BLOCK), pack, |packet| {
            outgoing[host].push(packet);
            Ok(())
        })?;
    }

    let unpack = |packet: Blob| {
        buffers.with(|(packer, keys)| {
            packer.take(&mut &packet.read()?[..], keys)?;
            Run::of(store, keys)
        })
    };
    let incoming = Vec::from_iter(party.exchange(outgoing, store)?.into_iter().flatten());
    let most_keys = (incoming.len() * BLOCK) as u64;
    let mut received = Pile::default();
    crew.run(most_keys, incoming.into_iter(), unpack, |run| {
        received.add(run);
        Ok(())
    })?;
    // A page that reached across another host's range would overlap this one's pages, and force a merge.
    for part in received.split(&cuts, store)? {
        own.add(part);
    }
    merger.unite(own, seen)
}
