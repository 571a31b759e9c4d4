//! Copies the blocks of all hosts into one table on host 0.
//!
//! For each band, host 0 first hears how long everyone's blocks are. That fixes the place of each in the file, so all
//! hosts can then send theirs at once.

use super::crew::Crew;
use super::file::{Band, Block, Directory, Kind, Part};
use super::output::{NewKeys, Output};
use super::party::{Party, encoded, take};
use super::sorted::Store;
use super::work::{ListedBand, Work};
use crate::error::Result;
use crate::limits::{MIB, Progress};

/// Host 0 holds up to so many blocks that are yet to be written.
const BLOCKS_AT_ONCE: usize = if cfg!(test) { 4 } else { 256 };

/// Refuses a game whose directory host 0 could not hold, before the work of solving it.
pub fn afford_directory(listed: &[ListedBand], crew: &Crew) -> Result<()> {
    /// A block's entry is held as it comes, as it is written, and as it is read again.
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
        crew.check()?;
        bands.extend(joiner.join_band(&band)?);
    }
    bands.reverse();
    Ok(Directory::new(starts, bands))
}

struct Joiner<'a> {
    party: Party<'a>,
    store: &'a Store,
    share: &'a Output,
    whole: Option<&'a Output>,
}

impl Joiner<'_> {
    fn join_band(&self, own: &Band) -> Result<Option<Band>> {
        let shares = self.send_to_host_0([encoded(own)].into_iter().map(Ok))?;
        let shares = shares.iter().flatten().map(|packet| take(&mut &packet[..]));
        let mut shares = shares.collect::<Result<Vec<Band>>>()?;
        if let Some(whole) = self.whole {
            let mut blocks = Vec::from_iter(shares.iter_mut().flat_map(|share| &mut share.blocks));
            blocks.sort_unstable_by_key(|block| block.keys.first);
            for part in blocks
                .into_iter()
                .flat_map(|block| [&mut block.keys.part, &mut block.values])
            {
                part.offset = whole.reserve(part.len);
            }
        }

        let most_blocks = self
            .party
            .gather(own.blocks.len())?
            .into_iter()
            .fold(0, usize::max);
        let blocks_a_host = BLOCKS_AT_ONCE.div_ceil(self.party.hosts());
        for first in (0..most_blocks).step_by(blocks_a_host) {
            let next = own.blocks.iter().skip(first).take(blocks_a_host);
            let incoming = self.send_to_host_0(next.map(|block| self.read(block)))?;
            let Some(whole) = self.whole else {
                continue;
            };
            for (share, packets) in shares.iter().zip(incoming) {
                for (block, bytes) in share.blocks.iter().skip(first).zip(packets) {
                    let Part { mut offset, .. } = block.keys.part;
                    whole.parts.append(&mut offset, &bytes)?;
                }
            }
        }
        Ok(shares.into_iter().reduce(united))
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

    /// On host 0 it returns the packets of each host.
    fn send_to_host_0(
        &self,
        packets: impl Iterator<Item = Result<Vec<u8>>>,
    ) -> Result<Vec<Vec<Vec<u8>>>> {
        let mut outgoing = self.party.no_mail();
        for packet in packets {
            outgoing[0].push(self.store.keep_blob(&packet?)?);
        }
        let incoming = self.party.exchange(outgoing, self.store)?.into_iter();
        incoming
            .map(|theirs| theirs.into_iter().map(|packet| packet.read()).collect())
            .collect()
    }
}

fn united(mut band: Band, more: Band) -> Band {
    band.counts.add(more.counts);
    band.blocks.extend(more.blocks);
    band.blocks.sort_by_key(|block| block.keys.first);
    band
}
