//! The three steps of a wave, on all of a host's threads.

use super::Survey;
use super::atlas::Home;
use super::conclude::conclude;
use super::inquire::Routing;
use super::reply::Reply;
use super::request::{Inquiry, Receipt};
use crate::engine::table::down::edges::NewEdges;
use crate::engine::table::down::evaluate::{Pass, Worker};
use crate::engine::table::down::evaluation::Evaluation;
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
    /// In turn: this host's requests, those to it, its answers, and those to it.
    pub mail: Mail<'a>,
    /// To each host. So many answers come back.
    pub requests_sent: Vec<usize>,
}

/// A block whose requests are yet to be answered.
struct Waiting<'b, 'a, K> {
    block: &'b mut PartialBlock<'a>,
    evaluation: Option<Box<Evaluation<K>>>,
    receipts: Vec<Receipt<'a>>,
}

/// What the waves of a band have in common.
pub struct Surveyor<'s, 'a, G: Packed> {
    pub survey: &'s Survey<G>,
    pub step: &'s Step<'s, G>,
    pub pass: &'s Pass<'s, 'a, G>,
    pub edges: &'s NewEdges<'a>,
    pub home: Option<Home<KeyOf<G>>>,
    pub holds_evaluations: bool,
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
        let routing = Routing {
            atlas: &survey.atlas,
            home: self.home.as_ref().map(|home| (home, &*shelf)),
        };
        let work = |block: &'b mut PartialBlock<'a>| {
            step.workers.with(|worker| {
                let inquiries = survey
                    .inquirers
                    .with(|inquirer| inquirer.inquire(worker, pass, &routing, block))?;
                let is_done = !inquiries.iter().any(Inquiry::will_be_answered);
                let evaluation = self.put_aside(worker, block, is_done)?;
                Ok((block, evaluation, inquiries))
            })
        };

        let mut mail = Party::of(step.crew).no_mail();
        let mut waiting = Vec::new();
        let keys = (blocks.len() * BLOCK) as u64;
        step.crew.run(
            keys,
            blocks.into_iter(),
            work,
            |(block, evaluation, inquiries)| {
                let receipts = Vec::from_iter(
                    inquiries
                        .into_iter()
                        .filter_map(|inquiry| inquiry.post(&mut mail)),
                );
                if !receipts.is_empty() {
                    waiting.push(Waiting {
                        block,
                        evaluation,
                        receipts,
                    });
                }
                step.crew.plan.afford_lists(pass.store.list_bytes())
            },
        )?;
        Ok(Wave {
            waiting,
            requests_sent: mail.iter().map(Vec::len).collect(),
            mail,
        })
    }

    /// Writes the worker's evaluation into its block, or else returns it to be held.
    fn put_aside(
        &self,
        worker: &mut Worker<G::State>,
        block: &mut PartialBlock<'a>,
        is_done: bool,
    ) -> Result<Option<Box<Evaluation<KeyOf<G>>>>> {
        if self.holds_evaluations && !is_done {
            let mut held = self.survey.evaluations.take();
            worker
                .evaluation
                .swap(&mut held, self.step.game.is_scored());
            return Ok(Some(held));
        }
        tuned(
            #[inline(always)]
            || {
                worker
                    .evaluation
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
        for (host, requests) in wave.mail.iter_mut().enumerate() {
            replies.extend(requests.drain(..).map(|request| Reply::new(host, request)));
        }

        // A block's moves make about one request for each host.
        let keys = (replies.len() * BLOCK / party.hosts()) as u64;
        let job_len = step.blocks_a_job(pass, keys) * party.hosts();
        step.in_passes(shelf, pass.map_room, |shelf| {
            let work = |replies: &mut [Reply<'a>]| {
                survey.responders.with(|responder| {
                    self.edges.fill(&mut |linker| {
                        for reply in replies.iter_mut().filter(|reply| reply.is_due(shelf)) {
                            step.crew.check()?;
                            tuned(
                                #[inline(always)]
                                || responder.work_on(reply, shelf, linker, pass.store, party),
                            )?;
                        }
                        Ok(())
                    })
                })
            };
            let check_lists = |()| step.crew.plan.afford_lists(pass.store.list_bytes());
            step.crew
                .run(keys, replies.chunks_mut(job_len), work, check_lists)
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
        let work = |waiting: Waiting<'_, 'a, _>| {
            let Waiting {
                block,
                evaluation,
                receipts,
            } = waiting;
            step.workers.with(|worker| {
                match evaluation {
                    Some(mut held) => {
                        worker
                            .evaluation
                            .swap(&mut held, self.step.game.is_scored());
                        survey.evaluations.give_back(held);
                    }
                    None => tuned(
                        #[inline(always)]
                        || worker.evaluation.begin(pass, block, &mut worker.codec),
                    )?,
                }
                survey.responders.with(|responder| {
                    tuned(
                        #[inline(always)]
                        || {
                            conclude(
                                step.game,
                                &mut worker.evaluation,
                                &receipts,
                                &wave.mail,
                                responder,
                            )
                        },
                    )
                })?;
                self.put_aside(worker, block, true).map(drop)
            })
        };
        let keys = (wave.waiting.len() * BLOCK) as u64;
        step.crew.run(keys, wave.waiting.into_iter(), work, Ok)
    }
}
