//! Copies the blocks of all hosts into one table on host 0.
//!
//! For each band, host 0 first hears how long everyone's blocks are. That fixes the place of each in the file, so all
//! hosts can then send theirs at once.

use super::crew::Crew;
use super::file::{Band, Block, Counts, Directory, Kind};
use super::output::{NewKeys, Output};
use super::party::{Mail, Party, encoded, take};
use super::sorted::Store;
use super::work::{ListedBand, Work};
use crate::error::Result;
use crate::limits::{MIB, Progress};

/// Host 0 holds up to so many blocks that are yet to be written.
const BLOCKS_AT_ONCE: usize = if cfg!(test) { 4 } else { 256 };

/// Refuses a game whose directory host 0 could not hold, before the work of solving it.
pub fn afford_directory(listed: &[ListedBand], crew: &Crew) -> Result<()> {
    /// A block's entry is held twice at the most: in the directory, and while that is written or read.
    const BYTES_A_BLOCK: u64 = 2 * size_of::<Block>() as u64;
    /// It may take so much under any budget.
    const FREE_BYTES: u64 = 8 * MIB;

    let party = Party::of(crew);
    let own: usize = listed.iter().map(|band| band.blocks.len()).sum();
    let bytes = party.sum(own as u64)? * BYTES_A_BLOCK;
    if party.host() > 0 || bytes <= FREE_BYTES {
        return Ok(());
    }
    crew.limits.afford(bytes, || "the table's directory".into())
}

/// `own` lists what this host's `share` has. Host 0 fills the `whole`, and gets its directory.
pub fn join(
    kind: Kind,
    own: Directory,
    share: &Work,
    whole: Option<&Work>,
    crew: &Crew,
) -> Result<Directory> {
    let store = Store::new(share.path(), crew.plan.room, &crew.plan);
    let joiner = Joiner {
        crew,
        party: Party::of(crew),
        store: &store,
        share: &share.table,
        whole: whole.map(|whole| &whole.table),
    };

    let mut starts = Vec::new();
    if let Some(whole) = joiner.whole {
        whole.begin(kind)?;
        for keys in &own.starts {
            starts.push(NewKeys::read(&share.table.parts, keys)?.append_to(whole)?);
        }
    }

    let total = own.bands.len() as u64;
    let mut bands = Vec::new();
    for (done, band) in (0..).zip(own.bands.into_iter().rev()) {
        crew.enter(Progress::new("joining tiers", done, total).in_tier(band.last_tier));
        bands.extend(joiner.join_band(&band)?);
    }
    bands.reverse();
    Ok(Directory::new(starts, bands))
}

struct Joiner<'a> {
    crew: &'a Crew<'a>,
    party: Party<'a>,
    store: &'a Store,
    share: &'a Output,
    whole: Option<&'a Output>,
}

impl<'a> Joiner<'a> {
    /// On host 0 it returns the whole band.
    fn join_band(&self, own: &Band) -> Result<Option<Band>> {
        let mut shares: Vec<Band> = Vec::new();
        for packet in self.send_to_host_0([Ok(encoded(own))])?.iter().flatten() {
            shares.push(take(&mut &packet.read()?[..])?);
        }
        let band = self.whole.map(|whole| lay_out(own, &mut shares, whole));

        let blocks_a_host = BLOCKS_AT_ONCE.div_ceil(self.party.hosts());
        for first in (0..self.party.most(own.blocks.len())?).step_by(blocks_a_host) {
            self.crew.check()?;
            let next = own.blocks.iter().skip(first).take(blocks_a_host);
            let incoming = self.send_to_host_0(next.map(|block| self.read(block)))?;
            let Some(whole) = self.whole else {
                continue;
            };
            for (share, packets) in shares.iter().zip(incoming) {
                for (block, packet) in share.blocks.iter().skip(first).zip(packets) {
                    let mut offset = block.keys.part.offset;
                    whole.parts.append(&mut offset, &packet.read()?)?;
                }
            }
        }
        Ok(band)
    }

    /// A block's keys, and then its values.
    fn read(&self, block: &Block) -> Result<Vec<u8>> {
        let mut keys = Vec::new();
        let mut values = Vec::new();
        self.share.parts.read(block.keys.part, &mut keys)?;
        self.share.parts.read(block.values, &mut values)?;
        keys.append(&mut values);
        Ok(keys)
    }

    fn send_to_host_0(
        &self,
        packets: impl IntoIterator<Item = Result<Vec<u8>>>,
    ) -> Result<Mail<'a>> {
        let mut outgoing = self.party.no_mail();
        for packet in packets {
            outgoing[0].push(self.store.keep_blob(&packet?)?);
        }
        self.party.exchange(outgoing, self.store)
    }
}

/// Gives the blocks of all `shares` their places in the `whole`, in the order of their keys. Returns the band that they
/// make, which has the tiers of this host's `own` share.
fn lay_out(own: &Band, shares: &mut [Band], whole: &Output) -> Band {
    let mut counts = Counts::default();
    let mut blocks = Vec::new();
    for share in shares {
        counts.add(share.counts);
        blocks.extend(&mut share.blocks);
    }
    blocks.sort_unstable_by_key(|block| block.keys.first);
    for block in &mut blocks {
        block.keys.part.offset = whole.reserve(block.keys.part.len);
        block.values.offset = whole.reserve(block.values.len);
    }
    Band {
        counts,
        blocks: blocks.iter().map(|block| **block).collect(),
        ..*own
    }
}
