//! Settling across hosts.
//!
//! A host keeps the cells of its own positions, and the edges *into* them. So when one of them is settled it finds the
//! edges at home, and sends what they tell to the hosts of their sources. That waits until the layer is over.
//!
//! The source of an edge is a number among the unfinished positions of all hosts, host 0's first. Every other id counts
//! within its host.

use std::sync::Mutex;

use super::cells::Update;
use super::scores::Offer;
use crate::engine::table::crew::Crew;
use crate::engine::table::file::Code;
use crate::engine::table::party::{Bound, Mail, Packer, Party};
use crate::engine::table::plan::BLOCK;
use crate::engine::table::rules::keep;
use crate::engine::table::sorted::{Blob, Store};
use crate::engine::table::spares::Spares;
use crate::error::Result;
use crate::machine::order::Order;
use crate::machine::threads::lock;

/// It bounds a thread's buffers, and any packet, whatever the budget of its sender.
const SORTED_AT_ONCE: usize = BLOCK;

/// The numbers of the hosts' unfinished positions in a band.
pub struct Numbering<'a> {
    /// The hosts that settle it together.
    pub party: Party<'a>,
    /// The first number of each, and then the count of all.
    firsts: Vec<u64>,
}

impl<'a> Numbering<'a> {
    /// For a host that has so many. If no other has any, it need not wait for them.
    pub fn new(ids: u64, has_inner_moves: bool, crew: &'a Crew<'a>) -> Result<Self> {
        let mut party = if has_inner_moves {
            Party::of(crew)
        } else {
            Party::alone(crew)
        };
        let mut counts = party.gather(ids)?;
        if counts.iter().filter(|&&count| count > 0).count() <= 1 {
            party = Party::alone(crew);
            counts = vec![ids];
        }
        let mut firsts = vec![0];
        for (host, count) in counts.into_iter().enumerate() {
            firsts.push(firsts[host] + count);
        }
        Ok(Self { party, firsts })
    }

    pub fn total(&self) -> u64 {
        self.firsts[self.party.hosts()]
    }

    /// The number of this host's id 0.
    pub fn first(&self) -> u64 {
        self.firsts[self.party.host()]
    }

    /// The id of a position, if it is this host's.
    #[inline(always)]
    pub fn own_id(&self, number: u64) -> Option<u64> {
        let host = self.party.host();
        let own = self.firsts[host]..self.firsts[host + 1];
        own.contains(&number).then(|| number - own.start)
    }

    pub fn host_of(&self, number: u64) -> usize {
        self.firsts.partition_point(|&first| first <= number) - 1
    }
}

/// What a host is told of its positions.
pub trait Notice: Copy + Send {
    /// Whether it has a code beside its key.
    const HAS_CODE: bool;
    /// The bits of its key below the position.
    const FLAG_BITS: u32;

    fn key(self) -> u64;

    fn code(self) -> u64;

    fn of(key: u64, code: u64) -> Self;
}

impl Notice for Update {
    const HAS_CODE: bool = false;
    const FLAG_BITS: u32 = 1;

    fn key(self) -> u64 {
        self.0
    }

    fn code(self) -> u64 {
        0
    }

    fn of(key: u64, _: u64) -> Self {
        Self(key)
    }
}

impl Notice for Offer {
    const HAS_CODE: bool = true;
    const FLAG_BITS: u32 = 0;

    fn key(self) -> u64 {
        self.id
    }

    fn code(self) -> u64 {
        Code::of_score(self.score).0
    }

    fn of(id: u64, code: u64) -> Self {
        let score = Code(code).score();
        Self { id, score }
    }
}

pub struct Border<'a> {
    pub numbering: Numbering<'a>,
    store: &'a Store,
    crew: &'a Crew<'a>,
    outgoing: Mutex<Mail<'a>>,
    buffers: Spares<Buffers>,
}

#[derive(Default)]
struct Buffers {
    packer: Packer,
    order: Order,
    keys: Vec<u64>,
    codes: Vec<u64>,
}

impl<'a> Border<'a> {
    pub fn new(numbering: Numbering<'a>, store: &'a Store, crew: &'a Crew<'a>) -> Self {
        Self {
            outgoing: Mutex::new(numbering.party.no_mail()),
            numbering,
            store,
            crew,
            buffers: Spares::new(),
        }
    }

    /// Takes out the `notices` for other hosts, and turns the numbers in the rest into ids. Threads may do so at once.
    #[inline(always)]
    pub fn export<T: Notice>(&self, notices: &mut Vec<T>) -> Result<()> {
        if self.numbering.party.is_alone() {
            return Ok(());
        }
        let numbering = &self.numbering;
        let is_own = |notice: &T| numbering.own_id(notice.key() >> T::FLAG_BITS).is_some();
        for piece in notices.chunks(SORTED_AT_ONCE) {
            let mut foreign = piece.to_vec();
            keep(&mut foreign, |notice| !is_own(notice));
            self.buffers.with(|buffers| self.post(&foreign, buffers))?;
        }

        keep(notices, is_own);
        let start = numbering.first() << T::FLAG_BITS;
        for notice in notices {
            *notice = T::of(notice.key() - start, notice.code());
        }
        Ok(())
    }

    /// Sorts them into a packet for each host.
    fn post<T: Notice>(&self, foreign: &[T], buffers: &mut Buffers) -> Result<()> {
        let Buffers {
            packer,
            order,
            keys,
            codes,
        } = buffers;
        let numbering = &self.numbering;
        keys.clear();
        keys.extend(foreign.iter().map(|notice| notice.key()));
        let at = |place: &u64| foreign[*place as usize];
        let mut places = order.of(keys);
        while let Some(first) = places.first() {
            let host = numbering.host_of(at(first).key() >> T::FLAG_BITS);
            let start = numbering.firsts[host] << T::FLAG_BITS;
            let end = numbering.firsts[host + 1] << T::FLAG_BITS;
            let len = places.partition_point(|place| at(place).key() < end);
            let theirs = &places[..len];
            places = &places[len..];

            let mut packet = Vec::new();
            keys.clear();
            keys.extend(theirs.iter().map(|place| at(place).key() - start));
            packer.put_sorted(&mut packet, keys, Bound::Abroad)?;
            if T::HAS_CODE {
                codes.clear();
                codes.extend(theirs.iter().map(|place| at(place).code()));
                packer.put(&mut packet, codes, Bound::Abroad)?;
            }
            let packet = self.store.keep_blob(&packet)?;
            lock(&self.outgoing)[host].push(packet);
        }
        Ok(())
    }

    /// Trades what has been exported, and lets the threads `apply` what has come. None may be exporting.
    pub fn import<T: Notice>(
        &self,
        apply: impl Fn(&mut Vec<T>) -> Result<()> + Sync,
    ) -> Result<()> {
        let party = self.numbering.party;
        if party.is_alone() {
            return Ok(());
        }
        let outgoing = std::mem::replace(&mut *lock(&self.outgoing), party.no_mail());
        let packets = Vec::from_iter(party.exchange(outgoing, self.store)?.into_iter().flatten());
        // A packet has about a byte for each.
        let notices = packets.iter().map(|packet| packet.len() as u64).sum();
        let work =
            |packet: Blob| apply(&mut self.buffers.with(|buffers| unpack(&packet, buffers))?);
        self.crew.run(notices, packets.into_iter(), work, Ok)
    }
}

fn unpack<T: Notice>(packet: &Blob, buffers: &mut Buffers) -> Result<Vec<T>> {
    let Buffers {
        packer,
        keys,
        codes,
        ..
    } = buffers;
    let packet = &mut &packet.read()?[..];
    packer.take(packet, keys)?;
    codes.resize(keys.len(), 0);
    if T::HAS_CODE {
        packer.take(packet, codes)?;
    }
    Ok(keys
        .iter()
        .zip(&*codes)
        .map(|(&key, &code)| T::of(key, code))
        .collect())
}
