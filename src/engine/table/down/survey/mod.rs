//! Follows the moves of a band whose next positions lie on many hosts. It takes the place of one machine's passes.
//!
//! The blocks are taken in *waves*, of three steps each:
//!
//! 1. `inquire`: the moves of a block are sorted by where they lead, and go as a `request` to each host that holds any.
//! 2. `reply`: a host looks the keys of its requests up on its shelf, in as many passes as that needs. For moves out of
//!    the band it returns the codes. Those within the band it keeps as edges.
//! 3. `conclude`: each position takes the best of its moves.
//!
//! The mail of two waves travels while the host concludes the one before them, and inquires for the one after. The
//! rules are asked for their moves as often as on one machine, since a ticket remembers where each move is from.
//!
//! A host may write to itself as to any other. But the commonest moves, to its own part of the next band, it looks up
//! at once if the `atlas` shows them to be so.

mod atlas;
mod conclude;
mod inquire;
mod moves;
mod reply;
mod request;
mod wave;

use atlas::Atlas;
use inquire::{Inquirer, max_moves};
use reply::Responder;
use wave::{Surveyor, Wave};

use super::edges::NewEdges;
use super::evaluate::Pass;
use super::evaluation::Evaluation;
use super::partial::PartialBlock;
use super::shelf::Shelf;
use super::step::{Follow, Step};
use crate::engine::table::party::Party;
use crate::engine::table::plan::Plan;
use crate::engine::table::rules::{KeyOf, Packed};
use crate::engine::table::sorted::Store;
use crate::engine::table::spares::Spares;
use crate::engine::table::work::ListedBand;
use crate::error::Result;

/// The blocks of a wave, for each thread. More take more memory, and fewer more rounds.
const BLOCKS_A_WAVE: usize = if cfg!(test) { 1 } else { 7 };
/// A round takes longer with more hosts, so a wave also grows as if there were a thread for each so many.
const HOSTS_A_THREAD: usize = 4;
const WAVES_UNDER_WAY: usize = 3;
/// The evaluations of the waves under way may take one part in so many of the room.
const EVALUATIONS_DIVISOR: usize = 4;

/// What a move takes in a thread's buffers, beside a few copies of its key.
const BYTES_A_MOVE: usize = 96;
const KEYS_A_MOVE: usize = 6;
/// What one block's mail for one host takes in the lists of all waves under way.
const LIST_BYTES_A_BLOCK: usize = 4096;

pub struct Survey<G: Packed> {
    atlas: Atlas,
    /// The blocks of a wave, if the maps of all hosts fit their memory.
    wave_len: usize,
    /// Whether there is room to hold a block's evaluation until its answers come. If not, it is begun again.
    may_hold_evaluations: bool,
    evaluations: Spares<Evaluation<KeyOf<G>>>,
    inquirers: Spares<Inquirer<KeyOf<G>>>,
    responders: Spares<Responder<KeyOf<G>>>,
}

impl<G: Packed> Survey<G> {
    /// It takes the room that it needs out of the `plan`.
    pub fn new(listed: &[ListedBand], hosts: usize, plan: &mut Plan) -> Self {
        let bytes_a_move = BYTES_A_MOVE + KEYS_A_MOVE * size_of::<KeyOf<G>>();
        plan.set_aside(plan.threads * max_moves(plan) * bytes_a_move);

        let wave_len = BLOCKS_A_WAVE * plan.threads.max(hosts / HOSTS_A_THREAD);
        let evaluations = WAVES_UNDER_WAY * wave_len;
        let bytes = evaluations * Evaluation::<KeyOf<G>>::BYTES;
        let may_hold_evaluations = bytes <= plan.room / EVALUATIONS_DIVISOR;
        if may_hold_evaluations {
            plan.set_aside(bytes);
        }
        Self {
            atlas: Atlas::of(listed),
            wave_len,
            may_hold_evaluations,
            evaluations: Spares::new(),
            inquirers: Spares::new(),
            responders: Spares::new(),
        }
    }
}

impl<G: Packed> Follow<G> for Survey<G> {
    fn follow<'a>(
        &self,
        step: &Step<G>,
        pass: &Pass<'_, 'a, G>,
        shelf: &mut Shelf<KeyOf<G>>,
        blocks: &mut [PartialBlock<'a>],
        edges: &NewEdges<'a>,
    ) -> Result<()> {
        let party = Party::of(step.crew);
        let do_maps_fit = shelf.bytes() <= pass.map_room;
        let small = self.wave_len;
        let large = small.max(step.crew.plan.list_room / (LIST_BYTES_A_BLOCK * party.hosts()));
        // A host whose maps do not fit loads them again for each wave, so then the waves are as large as may be.
        let do_all_fit = !party.gather(do_maps_fit)?.contains(&false);
        let wave_len = if do_all_fit { small } else { large };
        let waves = party.most(blocks.len().div_ceil(wave_len))?;

        let mut home = None;
        if do_maps_fit && !step.game.is_scored() {
            home = self.atlas.home(step.number + 1, party.host());
        }
        let surveyor = Surveyor {
            survey: self,
            step,
            pass,
            edges,
            home,
            holds_evaluations: self.may_hold_evaluations && wave_len == small,
        };
        let mut waiting = deal(blocks, waves).into_iter();

        // The waves move on by one place in each turn.
        let mut asking = None;
        let mut answering = None;
        let mut answered = None;
        for _ in 0..waves + WAVES_UNDER_WAY {
            let trade = |party: Party| trade(party, &mut asking, &mut answering, pass.store);
            let work = || {
                if let Some(wave) = answered {
                    surveyor.conclude(wave)?;
                }
                let next = waiting.next().map(|blocks| surveyor.inquire(blocks, shelf));
                next.transpose()
            };
            let new = party.overlap(trade, work)?;
            answered = answering;
            answering = asking.map(|wave| surveyor.reply(wave, shelf)).transpose()?;
            asking = new;
        }
        Ok(())
    }
}

/// Each wave gets blocks from all over the band, which keeps the hosts evenly busy.
fn deal<T>(blocks: &mut [T], count: usize) -> Vec<Vec<&mut T>> {
    let mut waves = Vec::from_iter((0..count).map(|_| Vec::new()));
    for (number, block) in blocks.iter_mut().enumerate() {
        waves[number % count].push(block);
    }
    waves
}

/// Trades the requests of one wave and the answers of another, all at once.
fn trade<'b, 'a, K>(
    party: Party,
    asking: &mut Option<Wave<'b, 'a, K>>,
    answering: &mut Option<Wave<'b, 'a, K>>,
    store: &'a Store,
) -> Result<()> {
    if asking.is_none() && answering.is_none() {
        return Ok(());
    }
    let mut mail = party.no_mail();
    for wave in [&mut *asking, &mut *answering].into_iter().flatten() {
        for (all, more) in mail.iter_mut().zip(&mut wave.mail) {
            all.append(more);
        }
    }

    let mut mail = party.exchange(mail, store)?;
    if let Some(wave) = answering {
        for (host, all) in mail.iter_mut().enumerate() {
            wave.mail[host] = all.split_off(all.len() - wave.requests_sent[host]);
        }
    }
    if let Some(wave) = asking {
        wave.mail = mail;
    }
    Ok(())
}
