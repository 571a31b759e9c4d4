//! Follows the moves of a band whose next positions lie on many hosts. It takes the place of one machine's passes.
//!
//! The blocks are taken in *waves*, of three steps each:
//!
//! 1. `inquire`: the moves of a block are sorted by where they lead, and go as a *letter* to each host that holds any.
//! 2. `reply`: a host looks the keys of its letters up on its shelf, in as many passes as that needs. For moves out of
//!    the band it returns the codes. Those within the band it keeps as edges.
//! 3. `conclude`: each position takes the best of its moves.
//!
//! A host writes to itself as to any other. The rules are asked as often as on one machine, since a `ticket` remembers
//! where each move is from.

mod conclude;
mod inquire;
mod letter;
mod reply;

use conclude::conclude;
use inquire::{Atlas, Inquirer, Stub};
use reply::{Clerk, Reply};

use super::edges::NewEdges;
use super::evaluate::Pass;
use super::partial::PartialBlock;
use super::shelf::Shelf;
use super::step::{Follow, Step};
use crate::engine::table::crew::Spares;
use crate::engine::table::party::{Mail, Party};
use crate::engine::table::plan::BLOCK;
use crate::engine::table::rules::{KeyOf, Packed};
use crate::engine::table::work::ListedBand;
use crate::error::Result;
use crate::machine::simd::tuned;

/// The blocks of a wave, for each thread. More take more memory, and fewer more waiting for the slowest host.
const BLOCKS_A_WAVE: usize = if cfg!(test) { 1 } else { 24 };

pub struct Survey<G: Packed> {
    atlas: Atlas,
    inquirers: Spares<Inquirer<KeyOf<G>>>,
    clerks: Spares<Clerk<KeyOf<G>>>,
}

impl<G: Packed> Survey<G> {
    pub fn new(listed: &[ListedBand]) -> Self {
        Self {
            atlas: Atlas::of(listed),
            inquirers: Spares::new(),
            clerks: Spares::new(),
        }
    }

    /// Returns the letters for each host, and the stubs of each block.
    fn inquire<'a>(
        &self,
        step: &Step<G>,
        pass: &Pass<'_, 'a, G>,
        blocks: &mut [&mut PartialBlock<'a>],
    ) -> Result<(Mail<'a>, Vec<Vec<Stub<'a>>>)> {
        let work = |block: &mut &mut PartialBlock<'a>| {
            step.workers.with(|worker| {
                self.inquirers.with(|inquirer| {
                    tuned(
                        #[inline(always)]
                        || inquirer.inquire(worker, pass, &self.atlas, block),
                    )
                })
            })
        };
        let mut letters = Party::of(step.crew).no_mail();
        let mut stubs = Vec::new();
        let keys = (blocks.len() * BLOCK) as u64;
        step.crew.run(keys, blocks.iter_mut(), work, |inquiries| {
            let posted = inquiries
                .into_iter()
                .filter_map(|inquiry| inquiry.post(&mut letters));
            stubs.push(posted.collect());
            step.crew.plan.afford_lists(pass.store.list_bytes())
        })?;
        Ok((letters, stubs))
    }

    /// Returns an answer for each of the `letters`.
    fn reply<'a>(
        &self,
        step: &Step<G>,
        pass: &Pass<'_, 'a, G>,
        shelf: &mut Shelf<KeyOf<G>>,
        letters: Mail<'a>,
        edges: &NewEdges<'a>,
    ) -> Result<Mail<'a>> {
        let party = Party::of(step.crew);
        let mut replies = Vec::new();
        for (host, letters) in letters.into_iter().enumerate() {
            replies.extend(letters.into_iter().map(|letter| Reply::new(host, letter)));
        }

        // A block's moves make about one letter for each host.
        let keys = (replies.len() * BLOCK / party.hosts()) as u64;
        let job_len = step.blocks_a_job(pass, keys) * party.hosts();
        step.in_passes(shelf, pass.map_room, |shelf| {
            let work = |replies: &mut [Reply<'a>]| {
                self.clerks.with(|clerk| {
                    edges.fill(&mut |linker| {
                        for reply in replies.iter_mut().filter(|reply| reply.is_due(shelf)) {
                            step.crew.check()?;
                            tuned(
                                #[inline(always)]
                                || clerk.work_on(reply, shelf, linker, pass.store, party.host()),
                            )?;
                        }
                        Ok(())
                    })
                })
            };
            step.crew.run(keys, replies.chunks_mut(job_len), work, Ok)
        })?;

        let mut answers = party.no_mail();
        for reply in replies {
            answers[reply.host].push(reply.answer);
        }
        Ok(answers)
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
        let crew = step.crew;
        let party = Party::of(crew);
        let wanted = blocks.len().div_ceil(BLOCKS_A_WAVE * crew.plan.threads);
        let do_maps_fit = shelf.bytes() <= pass.map_room;
        // A host whose maps do not fit would load them again for each wave.
        let wishes: Option<Vec<_>> = party
            .gather(do_maps_fit.then_some(wanted))?
            .into_iter()
            .collect();
        let waves = wishes.into_iter().flatten().fold(1, usize::max);

        for wave in 0..waves {
            // Blocks from all over the band keep the hosts evenly busy in each step.
            let mut blocks = Vec::from_iter(blocks.iter_mut().skip(wave).step_by(waves));
            let (letters, stubs) = self.inquire(step, pass, &mut blocks)?;
            let letters = party.exchange(letters, pass.store)?;
            let answers = self.reply(step, pass, shelf, letters, edges)?;
            let answers = party.exchange(answers, pass.store)?;

            let work = |(block, stubs): (&mut PartialBlock<'a>, Vec<Stub<'a>>)| {
                step.workers.with(|worker| {
                    self.clerks.with(|clerk| {
                        tuned(
                            #[inline(always)]
                            || conclude(block, &stubs, &answers, &mut worker.draft, clerk, pass),
                        )
                    })
                })?;
                pass.count_done(block);
                Ok(())
            };
            let keys = (blocks.len() * BLOCK) as u64;
            crew.run(keys, blocks.into_iter().zip(stubs), work, Ok)?;
        }
        Ok(())
    }
}
