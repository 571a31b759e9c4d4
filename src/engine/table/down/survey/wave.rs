//! The three steps of a wave, on all of a host's threads.

use super::Survey;
use super::atlas::Home;
use super::conclude::conclude;
use super::inquire::{Inquiry, Stub, Whereabouts};
use super::reply::Reply;
use crate::engine::table::down::draft::Draft;
use crate::engine::table::down::edges::NewEdges;
use crate::engine::table::down::evaluate::{Pass, Worker};
use crate::engine::table::down::partial::PartialBlock;
use crate::engine::table::down::shelf::Shelf;
use crate::engine::table::down::step::Step;
use crate::engine::table::party::{Mail, Party};
use crate::engine::table::plan::BLOCK;
use crate::engine::table::rules::{KeyOf, Packed};
use crate::error::Result;
use crate::machine::simd::tuned;

pub struct Wave<'b, 'a, K> {
    waiting: Vec<Waiting<'b, 'a, K>>,
    /// In turn: this host's letters, those to it, its answers, and those to it.
    pub mail: Mail<'a>,
    /// To each host. So many answers come back.
    pub letters_sent: Vec<usize>,
}

/// A block whose letters are yet to be answered.
struct Waiting<'b, 'a, K> {
    block: &'b mut PartialBlock<'a>,
    draft: Option<Box<Draft<K>>>,
    stubs: Vec<Stub<'a>>,
}

/// What the waves of a band have in common.
pub struct Surveyor<'s, 'a, G: Packed> {
    pub survey: &'s Survey<G>,
    pub step: &'s Step<'s, G>,
    pub pass: &'s Pass<'s, 'a, G>,
    pub edges: &'s NewEdges<'a>,
    pub home: Option<Home<KeyOf<G>>>,
    pub holds_drafts: bool,
}

impl<'a, G: Packed> Surveyor<'_, 'a, G> {
    pub fn inquire<'b>(
        &self,
        blocks: Vec<&'b mut PartialBlock<'a>>,
        shelf: &mut Shelf<KeyOf<G>>,
    ) -> Result<Wave<'b, 'a, KeyOf<G>>> {
        let Self {
            survey, step, pass, ..
        } = *self;
        if self.home.is_some() {
            step.open_first(shelf, pass.map_room)?;
        }
        let whereabouts = Whereabouts {
            atlas: &survey.atlas,
            home: self.home.as_ref().map(|home| (home, &*shelf)),
        };
        let work = |block: &'b mut PartialBlock<'a>| {
            step.workers.with(|worker| {
                let inquiries = survey
                    .inquirers
                    .with(|inquirer| inquirer.inquire(worker, pass, &whereabouts, block))?;
                let is_done = !inquiries.iter().any(Inquiry::will_be_answered);
                let draft = self.put_aside(worker, block, is_done)?;
                Ok((block, draft, inquiries))
            })
        };

        let mut mail = Party::of(step.crew).no_mail();
        let mut waiting = Vec::new();
        let keys = (blocks.len() * BLOCK) as u64;
        step.crew.run(
            keys,
            blocks.into_iter(),
            work,
            |(block, draft, inquiries)| {
                let stubs = Vec::from_iter(
                    inquiries
                        .into_iter()
                        .filter_map(|inquiry| inquiry.post(&mut mail)),
                );
                if !stubs.is_empty() {
                    waiting.push(Waiting {
                        block,
                        draft,
                        stubs,
                    });
                }
                step.crew.plan.afford_lists(pass.store.list_bytes())
            },
        )?;
        Ok(Wave {
            waiting,
            letters_sent: mail.iter().map(Vec::len).collect(),
            mail,
        })
    }

    /// Writes the worker's draft into its block, or else returns it to be held.
    fn put_aside(
        &self,
        worker: &mut Worker<G::State>,
        block: &mut PartialBlock<'a>,
        is_done: bool,
    ) -> Result<Option<Box<Draft<KeyOf<G>>>>> {
        if self.holds_drafts && !is_done {
            let mut held = self.survey.drafts.take();
            worker.draft.swap(&mut held, self.step.game.is_scored());
            return Ok(Some(held));
        }
        tuned(
            #[inline(always)]
            || {
                worker
                    .draft
                    .keep(self.pass, block, is_done, &mut worker.codec)
            },
        )?;
        if is_done {
            self.pass.count_done(block);
        }
        Ok(None)
    }

    pub fn reply<'b>(
        &self,
        mut wave: Wave<'b, 'a, KeyOf<G>>,
        shelf: &mut Shelf<KeyOf<G>>,
    ) -> Result<Wave<'b, 'a, KeyOf<G>>> {
        let Self {
            survey, step, pass, ..
        } = *self;
        let party = Party::of(step.crew);
        let mut replies = Vec::new();
        for (host, letters) in wave.mail.iter_mut().enumerate() {
            replies.extend(letters.drain(..).map(|letter| Reply::new(host, letter)));
        }

        // A block's moves make about one letter for each host.
        let keys = (replies.len() * BLOCK / party.hosts()) as u64;
        let job_len = step.blocks_a_job(pass, keys) * party.hosts();
        step.in_passes(shelf, pass.map_room, |shelf| {
            let work = |replies: &mut [Reply<'a>]| {
                survey.clerks.with(|clerk| {
                    self.edges.fill(&mut |linker| {
                        for reply in replies.iter_mut().filter(|reply| reply.is_due(shelf)) {
                            step.crew.check()?;
                            tuned(
                                #[inline(always)]
                                || clerk.work_on(reply, shelf, linker, pass.store, party),
                            )?;
                        }
                        Ok(())
                    })
                })
            };
            step.crew.run(keys, replies.chunks_mut(job_len), work, Ok)
        })?;

        for reply in replies {
            wave.mail[reply.host].push(reply.answer);
        }
        Ok(wave)
    }

    pub fn conclude(&self, wave: Wave<'_, 'a, KeyOf<G>>) -> Result<()> {
        let Self {
            survey, step, pass, ..
        } = *self;
        let work = |Waiting {
                        block,
                        draft,
                        stubs,
                    }: Waiting<'_, 'a, _>| {
            step.workers.with(|worker| {
                match draft {
                    Some(mut held) => {
                        worker.draft.swap(&mut held, self.step.game.is_scored());
                        survey.drafts.give_back(held);
                    }
                    None => tuned(
                        #[inline(always)]
                        || worker.draft.begin(pass, block, &mut worker.codec),
                    )?,
                }
                survey.clerks.with(|clerk| {
                    tuned(
                        #[inline(always)]
                        || conclude(step.game, &mut worker.draft, &stubs, &wave.mail, clerk),
                    )
                })?;
                self.put_aside(worker, block, true).map(drop)
            })
        };
        let keys = (wave.waiting.len() * BLOCK) as u64;
        step.crew.run(keys, wave.waiting.into_iter(), work, Ok)
    }
}
