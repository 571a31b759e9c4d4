//! Asks the rules for a block's moves, and writes them into letters.

use std::ops::Range;

use super::atlas::{Atlas, Home};
use super::letter::{Heading, Ticket, Tickets};
use crate::engine::Pack;
use crate::engine::table::down::ask::Ask;
use crate::engine::table::down::edges::distinct;
use crate::engine::table::down::evaluate::{Pass, Worker, follow};
use crate::engine::table::down::partial::PartialBlock;
use crate::engine::table::down::shelf::Shelf;
use crate::engine::table::party::{Bound, Mail, Packer, Party, encoded};
use crate::engine::table::rules::{KeyOf, Packed, changed};
use crate::engine::table::sorted::Blob;
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::order::Order;
use crate::machine::simd::tuned;
use crate::machine::sort::gallop;

/// A thread holds so many times fewer moves than the keys that it may sort.
const MOVES_DIVISOR: usize = 2;

/// What the threads share while they inquire.
pub struct Whereabouts<'w, K> {
    pub atlas: &'w Atlas,
    /// The keys of the next band that need no letter, and the shelf on which they are open.
    pub home: Option<(&'w Home<K>, &'w Shelf<K>)>,
}

/// A letter, and its tickets if it will be answered.
pub struct Inquiry<'a> {
    host: usize,
    letter: Blob<'a>,
    tickets: Option<Blob<'a>>,
}

/// What is kept of a letter until its answer comes: its place in the mail, and its tickets.
pub struct Stub<'a> {
    pub host: usize,
    pub number: usize,
    pub tickets: Blob<'a>,
}

impl<'a> Inquiry<'a> {
    pub fn will_be_answered(&self) -> bool {
        self.tickets.is_some()
    }

    pub fn post(self, mail: &mut Mail<'a>) -> Option<Stub<'a>> {
        let number = mail[self.host].len();
        mail[self.host].push(self.letter);
        Some(Stub {
            host: self.host,
            number,
            tickets: self.tickets?,
        })
    }
}

/// Moves: where each leads, and where it is from.
struct MoveList<K> {
    keys: Vec<K>,
    /// There are none if all moves lead to one band.
    tiers: Vec<u64>,
    tickets: Tickets,
}

impl<K> Default for MoveList<K> {
    fn default() -> Self {
        Self {
            keys: Vec::new(),
            tiers: Vec::new(),
            tickets: Tickets::default(),
        }
    }
}

impl<K: Key> MoveList<K> {
    fn clear(&mut self) {
        self.keys.clear();
        self.tiers.clear();
        self.tickets.clear();
    }

    /// Replaces its moves by those at some `places` of another list.
    #[inline(always)]
    fn pick(&mut self, from: &Self, places: &[u64]) {
        pick(&mut self.keys, &from.keys, places);
        pick(&mut self.tiers, &from.tiers, places);
        pick(&mut self.tickets.list, &from.tickets.list, places);
        pick(&mut self.tickets.gains, &from.tickets.gains, places);
    }

    /// Adds a stretch of another list, but for its tiers.
    #[inline(always)]
    fn extend(&mut self, from: &Self, places: Range<usize>) {
        self.keys.extend_from_slice(&from.keys[places.clone()]);
        self.tickets
            .list
            .extend_from_slice(&from.tickets.list[places.clone()]);
        self.tickets
            .gains
            .extend_from_slice(from.tickets.gains.get(places).unwrap_or_default());
    }

    /// Keeps one of each key from `start` on, where they ascend, and marks the tickets of the others.
    #[inline(always)]
    fn drop_repeats(&mut self, start: usize) {
        let keys = &mut self.keys[start..];
        let first_ticket = self.tickets.list.len() - keys.len();
        let mut last = keys[0];
        let mut kept = 1;
        for (place, ticket) in (1..keys.len()).zip(&mut self.tickets.list[first_ticket + 1..]) {
            let key = keys[place];
            *ticket = ticket.repeating_if(key == last);
            keys[kept] = key;
            kept += usize::from(key != last);
            last = key;
        }
        self.keys.truncate(start + kept);
    }
}

#[inline(always)]
fn pick<T: Copy>(picked: &mut Vec<T>, from: &[T], places: &[u64]) {
    picked.clear();
    if !from.is_empty() {
        picked.extend(places.iter().map(|&place| from[place as usize]));
    }
}

/// Sorted moves that lead into one range of one band.
struct Stretch {
    host: usize,
    last_tier: u64,
    places: Range<usize>,
}

/// One thread's buffers.
pub struct Inquirer<K> {
    /// The moves that leave the band, and those that stay in it.
    outer: MoveList<K>,
    inner: MoveList<K>,
    /// The moves of a batch that need a letter, and their places in it.
    foreign: Vec<Ask<K>>,
    foreign_places: Vec<usize>,
    /// The distinct moves of one position.
    distinct: Vec<(K, bool, i64)>,
    writer: Writer<K>,
}

struct Writer<K> {
    sorted: MoveList<K>,
    order: Order,
    packer: Packer,
}

impl<K> Default for Inquirer<K> {
    fn default() -> Self {
        Self {
            outer: MoveList::default(),
            inner: MoveList::default(),
            foreign: Vec::new(),
            foreign_places: Vec::new(),
            distinct: Vec::new(),
            writer: Writer {
                sorted: MoveList::default(),
                order: Order::default(),
                packer: Packer::default(),
            },
        }
    }
}

impl<K: Key> Inquirer<K> {
    /// Returns the letters of a block, and leaves the `worker` its draft.
    pub fn inquire<'a, G: Packed<State: Pack<Key = K>>>(
        &mut self,
        worker: &mut Worker<G::State>,
        pass: &Pass<'_, 'a, G>,
        Whereabouts { atlas, home }: &Whereabouts<K>,
        block: &PartialBlock,
    ) -> Result<Vec<Inquiry<'a>>> {
        let max_moves = pass.crew.plan.sort_keys / MOVES_DIVISOR;
        let mut inquiries = Vec::new();
        // Each stage is compiled by itself, since one large function runs a third slower.
        tuned(
            #[inline(always)]
            || worker.draft.begin(pass, block, &mut worker.codec),
        )?;
        let mut next = 0;
        while next < worker.draft.keys.len() {
            next += tuned(
                #[inline(always)]
                || worker.ask(pass, next),
            )?;
            tuned(
                #[inline(always)]
                || self.sift(worker, pass, *home),
            )?;
            let is_full = self.outer.keys.len() + self.inner.keys.len() >= max_moves;
            if is_full || next == worker.draft.keys.len() {
                tuned(
                    #[inline(always)]
                    || self.flush(pass, atlas, block, &mut inquiries),
                )?;
            }
        }
        Ok(inquiries)
    }

    /// Deals with the moves of a batch that need no letter, and notes the others.
    #[inline(always)]
    fn sift<G: Packed<State: Pack<Key = K>>>(
        &mut self,
        worker: &mut Worker<G::State>,
        pass: &Pass<G>,
        home: Option<(&Home<K>, &Shelf<K>)>,
    ) -> Result<()> {
        if let Some((home, shelf)) = home {
            self.follow_own(worker, home, shelf)?;
        }
        if !pass.game.is_scored() {
            worker.drop_needless_asks(pass.game);
        }
        self.note(worker, pass);
        Ok(())
    }

    /// Follows the moves of a batch that stay at `home`, and leaves the `worker` the others.
    #[inline(always)]
    fn follow_own<S: Pack<Key = K>>(
        &mut self,
        worker: &mut Worker<S>,
        home: &Home<K>,
        shelf: &Shelf<K>,
    ) -> Result<()> {
        let Worker {
            asks,
            scratch,
            draft,
            ..
        } = worker;
        let places = &mut self.foreign_places;
        places.resize(asks.len(), 0);
        let mut len = 0;
        for (place, ask) in asks.iter().enumerate() {
            places[len] = place;
            len += usize::from((ask.tier != home.last_tier) | !home.has(ask.key));
        }

        // Few are foreign, so only those are moved. They keep their order.
        self.foreign.clear();
        self.foreign
            .extend(places[..len].iter().map(|&place| asks[place]));
        for &place in places[..len].iter().rev() {
            asks.swap_remove(place);
        }
        if follow(shelf, asks, scratch, draft)?.is_some() {
            return Err(changed());
        }
        std::mem::swap(asks, &mut self.foreign);
        Ok(())
    }

    /// Takes the moves of the batch that the `worker` has asked for.
    #[inline(always)]
    fn note<G: Packed<State: Pack<Key = K>>>(
        &mut self,
        worker: &mut Worker<G::State>,
        pass: &Pass<G>,
    ) {
        let is_scored = pass.game.is_scored();
        let Some(cycles) = pass.cycles else {
            self.note_outer(&worker.asks, pass);
            if is_scored {
                let gains = (0..worker.asks.len()).map(|number| worker.moves.gain(number));
                self.outer.tickets.gains.extend(gains);
            }
            return;
        };

        let mut inner_gains = Vec::new();
        if is_scored {
            for (number, ask) in worker.asks.iter().enumerate() {
                let gains = if ask.tier > cycles.last_tier {
                    &mut self.outer.tickets.gains
                } else {
                    &mut inner_gains
                };
                gains.push(worker.moves.gain(number));
            }
        }
        worker.set_outer_apart(cycles.last_tier);
        self.note_outer(&worker.outer, pass);

        let mut gains = inner_gains.into_iter();
        for alike in worker.asks.chunk_by(|a, b| a.from == b.from) {
            let position = alike[0].from;
            let moves = alike
                .iter()
                .map(|ask| (ask.key, ask.again, gains.next().unwrap_or(0)));
            let moves = distinct(moves, &mut self.distinct);
            worker.draft.edges[position as usize] += moves.len() as u32;
            for &(key, again, gain) in moves {
                self.inner.keys.push(key);
                self.inner.tickets.list.push(Ticket::new(position, again));
                self.inner.tickets.gains.extend(is_scored.then_some(gain));
            }
        }
    }

    #[inline(always)]
    fn note_outer<G: Packed>(&mut self, asks: &[Ask<K>], pass: &Pass<G>) {
        let MoveList {
            keys,
            tiers,
            tickets,
        } = &mut self.outer;
        keys.extend(asks.iter().map(|ask| ask.key));
        tickets
            .list
            .extend(asks.iter().map(|ask| Ticket::new(ask.from, ask.again)));
        if pass.only_tier.is_none() {
            tiers.extend(asks.iter().map(|ask| ask.tier));
        }
    }

    /// Empties both lists into letters.
    #[inline(always)]
    fn flush<'a, G: Packed<State: Pack<Key = K>>>(
        &mut self,
        pass: &Pass<'_, 'a, G>,
        atlas: &Atlas,
        block: &PartialBlock,
        inquiries: &mut Vec<Inquiry<'a>>,
    ) -> Result<()> {
        let writer = &mut self.writer;
        let stretches = writer.sort(&mut self.outer, pass.only_tier, atlas)?;
        writer.write(&stretches, None, &mut self.outer, pass, inquiries)?;

        if let Some(cycles) = pass.cycles {
            let first_source = cycles.first_number() + block.first_id;
            let stretches = writer.sort(&mut self.inner, Some(cycles.last_tier), atlas)?;
            writer.write(
                &stretches,
                Some(first_source),
                &mut self.inner,
                pass,
                inquiries,
            )?;
        }
        Ok(())
    }
}

impl<K: Key> Writer<K> {
    /// Sorts the `moves` by tier and key, and returns their stretches by host. If they have no tiers, all lead to the
    /// band of `only_tier`.
    #[inline(always)]
    fn sort(
        &mut self,
        moves: &mut MoveList<K>,
        only_tier: Option<u64>,
        atlas: &Atlas,
    ) -> Result<Vec<Stretch>> {
        self.sorted.pick(moves, self.order.of(&moves.keys));
        if !self.sorted.tiers.is_sorted() {
            moves.pick(&self.sorted, self.order.of(&self.sorted.tiers));
            std::mem::swap(moves, &mut self.sorted);
        }

        let MoveList { keys, tiers, .. } = &self.sorted;
        let mut stretches = Vec::new();
        let mut start = 0;
        while start < keys.len() {
            let tier = tiers.get(start).copied().or(only_tier).unwrap_or_default();
            let &(last_tier, ref ranges) = atlas.band_of(tier)?;
            let band_end = match tiers.len() {
                0 => keys.len(),
                _ => start + gallop(&tiers[start..], |&tier| tier <= last_tier),
            };
            // A band of several tiers has no cuts, so it does not matter that its keys ascend only within each tier.
            let mut cuts = ranges.cuts().iter();
            for host in ranges.hosts() {
                let end = match cuts.next() {
                    Some(cut) => {
                        start + gallop(&keys[start..band_end], |&key| key.into() < cut.first)
                    }
                    None => band_end,
                };
                if end > start {
                    stretches.push(Stretch {
                        host,
                        last_tier,
                        places: start..end,
                    });
                }
                start = end;
            }
        }
        stretches.sort_by_key(|stretch| stretch.host);
        Ok(stretches)
    }

    /// Writes a letter for each host that has one of the `stretches`, and leaves `moves` empty.
    #[inline(always)]
    fn write<'a, G: Packed<State: Pack<Key = K>>>(
        &mut self,
        stretches: &[Stretch],
        first_source: Option<u64>,
        moves: &mut MoveList<KeyOf<G>>,
        pass: &Pass<'_, 'a, G>,
        inquiries: &mut Vec<Inquiry<'a>>,
    ) -> Result<()> {
        let is_answered = first_source.is_none();
        for theirs in stretches.chunk_by(|a, b| a.host == b.host) {
            moves.clear();
            let mut bands = Vec::new();
            for in_band in theirs.chunk_by(|a, b| a.last_tier == b.last_tier) {
                let start = moves.keys.len();
                for stretch in in_band {
                    moves.extend(&self.sorted, stretch.places.clone());
                }
                if is_answered {
                    moves.drop_repeats(start);
                }
                bands.push((in_band[0].last_tier, moves.keys.len() - start));
            }

            let host = theirs[0].host;
            let mut letter = encoded(&Heading {
                bands,
                first_source,
            });
            let bound = Party::of(pass.crew).bound_for(host);
            self.packer.put_sorted(&mut letter, &moves.keys, bound)?;
            let mut tickets = None;
            if is_answered {
                let mut stub = Vec::new();
                moves
                    .tickets
                    .put(&mut stub, &mut self.packer, Bound::Home)?;
                tickets = Some(pass.store.keep_blob(&stub)?);
            } else {
                moves.tickets.put(&mut letter, &mut self.packer, bound)?;
            }
            let letter = pass.store.keep_blob(&letter)?;
            inquiries.push(Inquiry {
                host,
                letter,
                tickets,
            });
        }
        moves.clear();
        Ok(())
    }
}
