//! Looks up the keys of a request.

use super::moves::Tickets;
use super::request::Heading;
use crate::engine::table::down::ask::Ask;
use crate::engine::table::down::edges::Linker;
use crate::engine::table::down::shelf::{Scratch, Shelf};
use crate::engine::table::party::{Packer, Party, take};
use crate::engine::table::rules::BATCH_MOVES;
use crate::engine::table::sorted::{Blob, Store};
use crate::error::Result;
use crate::machine::key::Key;

/// A request in hand.
pub struct Reply<'a> {
    /// Its sender.
    pub host: usize,
    /// It is dropped once it is answered in full.
    request: Option<Blob<'a>>,
    /// The codes of its keys, as far as they are found. A request of edges gets none.
    pub answer: Blob<'a>,
    /// The first slice that it still waits for.
    waits_for: Option<usize>,
}

impl<'a> Reply<'a> {
    pub fn new(host: usize, request: Blob<'a>) -> Self {
        Self {
            host,
            request: Some(request),
            answer: Blob::default(),
            waits_for: None,
        }
    }

    pub fn is_due<K: Key>(&self, shelf: &Shelf<K>) -> bool {
        self.waits_for.is_none_or(|slice| shelf.is_open(slice))
    }
}

/// One thread's buffers for requests and answers.
#[derive(Default)]
pub struct Responder<K> {
    pub packer: Packer,
    pub tickets: Tickets,
    pub codes: Vec<u64>,
    keys: Vec<K>,
    asks: Vec<Ask<K>>,
    scratch: Scratch<K>,
}

impl<K: Key> Responder<K> {
    /// Brings a reply up to date with the slices that are open.
    #[inline(always)]
    pub fn work_on<'a>(
        &mut self,
        reply: &mut Reply<'a>,
        shelf: &Shelf<K>,
        linker: &mut Linker,
        store: &'a Store,
        party: Party,
    ) -> Result<()> {
        let Some(request) = &reply.request else {
            return Ok(());
        };
        let request = &mut &request.read()?[..];
        let heading: Heading = take(request)?;
        self.packer.take(request, &mut self.keys)?;

        let Self {
            packer,
            tickets,
            codes,
            keys,
            asks,
            scratch,
        } = self;
        if let Some(first_source) = heading.first_source {
            tickets.take(request, packer)?;
            let link = |place: usize, target| {
                let ticket = tickets.list[place];
                let source = first_source + ticket.position() as u64;
                linker.add(source, target, ticket.again(), tickets.gain(place))
            };
            reply.waits_for = look_up(&heading, keys, shelf, asks, scratch, link)?;
        } else {
            if reply.waits_for.is_some() {
                packer.take(&mut &reply.answer.read()?[..], codes)?;
            } else {
                codes.clear();
                codes.resize(keys.len(), 0);
            }
            let note = |place: usize, code| {
                codes[place] = code;
                Ok(())
            };
            reply.waits_for = look_up(&heading, keys, shelf, asks, scratch, note)?;

            let mut answer = Vec::new();
            packer.put(&mut answer, codes, party.bound_for(reply.host))?;
            reply.answer = store.keep_blob(&answer)?;
        }

        if reply.waits_for.is_none() {
            reply.request = None;
        }
        Ok(())
    }
}

/// Calls `on_found` with the place of each key whose slice is open, and its code or id. Returns the first slice that is
/// not.
#[inline(always)]
fn look_up<K: Key>(
    heading: &Heading,
    keys: &[K],
    shelf: &Shelf<K>,
    asks: &mut Vec<Ask<K>>,
    scratch: &mut Scratch<K>,
    mut on_found: impl FnMut(usize, u64) -> Result<()>,
) -> Result<Option<usize>> {
    let mut waits_for = None;
    let mut start = 0;
    for &(tier, len) in &heading.bands {
        for batch in keys[start..start + len].chunks(BATCH_MOVES) {
            let ask = |(place, &key)| Ask {
                key,
                tier,
                from: (start + place) as u32,
                again: false,
            };
            asks.clear();
            asks.extend(batch.iter().enumerate().map(ask));
            let waiting = shelf.look_up(
                asks,
                scratch,
                #[inline(always)]
                |asks, found| {
                    let mut pairs = asks.iter().zip(found);
                    pairs.try_for_each(|(ask, &found)| on_found(ask.from as usize, found))
                },
            )?;
            waits_for = waits_for.max(waiting);
            start += batch.len();
        }
    }
    Ok(waits_for)
}
