//! Asks the rules for a block's moves, and writes them into requests.

use super::atlas::{Atlas, Home};
use super::moves::{MoveList, Ticket};
use super::request::{Inquiry, Writer};
use crate::engine::Pack;
use crate::engine::table::down::ask::Ask;
use crate::engine::table::down::edges::distinct;
use crate::engine::table::down::evaluate::{Pass, Worker, follow};
use crate::engine::table::down::partial::PartialBlock;
use crate::engine::table::down::shelf::Shelf;
use crate::engine::table::plan::{BLOCK, Plan};
use crate::engine::table::rules::{Packed, changed};
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::simd::tuned;

/// The moves that a thread holds before it writes them out. No request is larger than any host can take.
pub fn max_moves(plan: &Plan) -> usize {
    const SORT_DIVISOR: usize = 8;
    (plan.sort_keys / SORT_DIVISOR).min(2 * BLOCK)
}

/// What the threads share while they inquire.
pub struct Routing<'w, K> {
    pub atlas: &'w Atlas,
    /// The keys of the next band that need no request, and the shelf on which they are open.
    pub home: Option<(&'w Home<K>, &'w Shelf<K>)>,
}

/// One thread's buffers.
#[derive(Default)]
pub struct Inquirer<K> {
    /// The moves that leave the band, and those that stay in it.
    outer: MoveList<K>,
    inner: MoveList<K>,
    /// The moves of a batch that need a request, and their places in it.
    foreign: Vec<Ask<K>>,
    foreign_places: Vec<usize>,
    /// The distinct moves of one position.
    distinct: Vec<(K, bool, i64)>,
    writer: Writer<K>,
}

impl<K: Key> Inquirer<K> {
    /// Returns the requests of a block, and leaves the `worker` its evaluation.
    pub fn inquire<'a, G: Packed<State: Pack<Key = K>>>(
        &mut self,
        worker: &mut Worker<G::State>,
        pass: &Pass<'_, 'a, G>,
        Routing { atlas, home }: &Routing<K>,
        block: &PartialBlock,
    ) -> Result<Vec<Inquiry<'a>>> {
        let max_moves = max_moves(&pass.crew.plan);
        let mut inquiries = Vec::new();
        tuned(
            #[inline(always)]
            || worker.evaluation.begin(pass, block, &mut worker.codec),
        )?;
        let mut next = 0;
        while next < worker.evaluation.keys.len() {
            next += tuned(
                #[inline(always)]
                || worker.ask(pass, next),
            )?;
            tuned(
                #[inline(always)]
                || self.sift(worker, pass, *home),
            )?;
            let is_full = self.outer.keys.len() + self.inner.keys.len() >= max_moves;
            if is_full || next == worker.evaluation.keys.len() {
                tuned(
                    #[inline(always)]
                    || self.flush(pass, atlas, block, &mut inquiries),
                )?;
            }
        }
        Ok(inquiries)
    }

    /// Deals with the moves of a batch that need no request, and notes the others.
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
            evaluation,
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
        if follow(shelf, asks, scratch, evaluation)?.is_some() {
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
            worker.evaluation.edges[position as usize] += moves.len() as u32;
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

    /// Empties both lists into requests.
    #[inline(always)]
    fn flush<'a, G: Packed<State: Pack<Key = K>>>(
        &mut self,
        pass: &Pass<'_, 'a, G>,
        atlas: &Atlas,
        block: &PartialBlock,
        inquiries: &mut Vec<Inquiry<'a>>,
    ) -> Result<()> {
        let writer = &mut self.writer;
        inquiries.extend(writer.write(&mut self.outer, pass.only_tier, None, atlas, pass)?);
        if let Some(cycles) = pass.cycles {
            let own_tier = Some(cycles.last_tier);
            let first_source = Some(cycles.first_number() + block.first_id);
            inquiries.extend(writer.write(&mut self.inner, own_tier, first_source, atlas, pass)?);
        }
        Ok(())
    }
}
