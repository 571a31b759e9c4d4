//! Finds the smallest input that breaks a program: small inputs first, then the largest, and then shrinks a failure.
//!
//! Runs go on all threads but are judged in order, so a seed finds the same failure whatever their number.

mod program;
mod shapes;
mod shrink;
mod target;
mod trial;

use std::time::{Duration, Instant};

pub use shapes::{Random, Shape};
use target::Case;
pub use target::Target;
pub use trial::{Judge, Trial, Verdict, difference};

use crate::error::{ErrorKind, Result};
use crate::limits::{Limits, Progress};
use crate::machine::threads::pipeline;

/// The greatest size that counts as small.
const SMALL: u32 = 12;
/// How long a failure is shrunk at most.
const PATIENCE: Duration = Duration::from_secs(8);
/// After this time a search in a hurry goes on to the large inputs, once it has made so many small runs.
const HURRY: Duration = Duration::from_secs(5);
const ESSENTIAL: u32 = 40;
/// Inputs stop growing once the reference takes this long.
const SLOW_REFERENCE: Duration = Duration::from_millis(500);

pub struct Search<'a> {
    pub judge: Judge,
    pub seed: u64,
    pub runs: u32,
    /// Whether a slow program is spared some of the runs.
    pub hurries: bool,
    pub size: u32,
    pub limits: &'a Limits,
}

#[derive(Default)]
pub struct Finding {
    /// The runs up to the failure, without those that shrink it.
    pub runs: u32,
    pub failure: Option<Trial>,
    /// The most that a run which passed took.
    pub time: Duration,
    pub memory: u64,
    pub note: Option<&'static str>,
}

impl Search<'_> {
    pub fn run(&self) -> Result<Finding> {
        let mut finding = Finding::default();
        let first = self.confirm(self.judge.try_on(self.input(0), None)?, None)?;
        let start_up = Some(first.run.processor_time.min(trial::MOST_START_UP));
        let mut record = |trial: Trial| {
            if trial.reference_time > SLOW_REFERENCE
                && trial.cases[0].size() > SMALL as usize
                && (trial.verdict == Verdict::Ok
                    || trial.expected.is_none() && trial.run.status.is_none())
            {
                finding.note =
                    Some("the reference has become slow, so larger inputs were not tried");
                return Ok(false);
            }
            finding.runs += 1;
            if trial.verdict != Verdict::Ok {
                finding.failure = Some(trial);
                return Ok(false);
            }
            (finding.time, finding.memory) = (
                finding.time.max(trial.run.time),
                finding.memory.max(trial.run.memory),
            );
            self.limits
                .report(&Progress {
                    stage: "testing",
                    done: finding.runs.into(),
                    total: self.runs.into(),
                })
                .map(|()| true)
        };
        let (began, (middle, largest)) = (Instant::now(), self.stages());
        let is_spare = |run: u32| {
            (ESSENTIAL..middle).contains(&run)
                || (middle..largest).contains(&run) && !run.is_multiple_of(4)
        };
        let is_due = |&run: &u32| !(self.hurries && is_spare(run) && began.elapsed() > HURRY);
        if record(first)? {
            self.try_each(
                (1..self.runs).filter(is_due).map(|run| self.input(run)),
                start_up,
                |trial| record(self.confirm(trial, start_up)?),
            )?;
        }
        if let Some(failure) = finding
            .failure
            .as_mut()
            .filter(|failure| matches!(failure.verdict, Verdict::WrongAnswer | Verdict::Crash))
        {
            let is_least = match self.shrink(failure, start_up) {
                Err(error) if error.kind() == ErrorKind::Cancelled => false,
                ended => ended?,
            };
            finding.note =
                (!is_least).then_some("shrinking was cut short, so a smaller input may fail too");
        } else if finding
            .failure
            .as_ref()
            .is_some_and(|failure| failure.input.len() > 200)
        {
            finding.note = Some(
                "only wrong answers and crashes are shrunk; a lower --size may find a smaller input",
            );
        }
        Ok(finding)
    }

    /// Time is noisy, so a run that took too long gets a second chance.
    fn confirm(&self, trial: Trial, start_up: Option<Duration>) -> Result<Trial> {
        if trial.verdict == Verdict::TimeLimit {
            self.judge.try_on(trial.cases, start_up)
        } else {
            Ok(trial)
        }
    }

    /// Hands each input's trial to `go_on`, in order, until that says no.
    fn try_each(
        &self,
        mut inputs: impl Iterator<Item = Vec<Case>> + Send,
        start_up: Option<Duration>,
        mut go_on: impl FnMut(Trial) -> Result<bool> + Send,
    ) -> Result<()> {
        let mut ended = Ok(true);
        let commit = |trial: Result<Trial>| {
            ended = trial.and_then(&mut go_on);
            matches!(ended, Ok(true))
        };
        pipeline(
            self.limits.threads,
            || inputs.next(),
            |cases| self.judge.try_on(cases, start_up),
            commit,
        );
        ended.map(drop)
    }

    /// The runs at which the middle sizes and the largest begin.
    fn stages(&self) -> (u32, u32) {
        let largest = self.runs
            - (self.judge.target.shapes().len() as u32)
                .max(self.runs / 20)
                .min(self.runs / 2);
        (largest - largest / 8, largest)
    }

    fn input(&self, run: u32) -> Vec<Case> {
        let (target, random, (middle, largest)) = (
            self.judge.target,
            &mut Random::new(self.seed, run.into()),
            self.stages(),
        );
        let (shapes, small) = (target.shapes(), SMALL.min(self.size));
        let rough = |size: u32, random: &mut Random| {
            // Most faults show on the irregular shapes.
            let irregular = [Shape::Random, Shape::Layers, Shape::Islands]
                .into_iter()
                .filter(|shape| shapes.contains(shape));
            let kinds = if random.within(0, 2) > 0 {
                irregular.collect()
            } else {
                shapes.to_vec()
            };
            target.make(random.pick(&kinds), size, true, random)
        };
        let (first, more) = if run < middle {
            let size = (2 + run.saturating_mul(3).isqrt()).min(small);
            (
                rough(random.within((size * 2 / 3).max(2), size), random),
                run.min(30),
            )
        } else if run < largest {
            let (step, steps) = (u64::from(run - middle + 1), u64::from(largest - middle));
            let growth =
                u64::from((self.size / 3).saturating_sub(small)) * step * step / steps / steps;
            (rough(small + growth as u32, random), 2)
        } else {
            // Diamonds take four edges for three vertices, so the judge's limit on edges can come first.
            let shape = shapes[(run - largest) as usize % shapes.len()];
            let fits = if shape == Shape::Diamonds {
                target.most_edges(self.size) / 4 * 3 + 1
            } else {
                u64::MAX
            };
            (
                target.make(shape, fits.clamp(2, self.size.into()) as u32, false, random),
                1,
            )
        };
        let more = if target.has_many_cases() { more } else { 0 };
        [first]
            .into_iter()
            .chain((0..more).map(|_| rough(random.within(2, small.min(2 + run)), random)))
            .collect()
    }

    /// Replaces `failure` by smaller ones with its verdict. Returns whether no cut is left to try.
    fn shrink(&self, failure: &mut Trial, start_up: Option<Duration>) -> Result<bool> {
        let (target, verdict, began) = (self.judge.target, failure.verdict, Instant::now());
        let (mut passed, mut resume) = (foldhash::HashSet::default(), None);
        let fingerprint = |cases: &Vec<Case>| {
            std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), cases)
        };
        while began.elapsed() < PATIENCE {
            let (cases, mut cuts) = (failure.cases.clone(), shrink::cuts(&failure.cases));
            let from = cuts.partition_point(|&cut| Some(cut) < resume);
            cuts.rotate_left(from);
            let once = cuts
                .iter()
                .take_while(|_| began.elapsed() < PATIENCE)
                .filter_map(|cut| cut.apply(target, &cases));
            let twice = (failure.input.len() < 200)
                .then(|| shrink::double_cuts(target, &cases).take(300))
                .into_iter()
                .flatten();
            let mut seen = passed.clone();
            self.try_each(
                once.chain(twice)
                    .filter(|cases| seen.insert(fingerprint(cases))),
                start_up,
                |trial| {
                    self.limits.report(&Progress {
                        stage: "shrinking",
                        done: began.elapsed().as_secs(),
                        total: PATIENCE.as_secs(),
                    })?;
                    if trial.verdict == verdict {
                        *failure = trial;
                        return Ok(false);
                    }
                    passed.insert(fingerprint(&trial.cases));
                    Ok(began.elapsed() < PATIENCE)
                },
            )?;
            if failure.cases == cases {
                return Ok(began.elapsed() < PATIENCE);
            }
            resume = cuts
                .into_iter()
                .find(|cut| cut.apply(target, &cases).as_ref() == Some(&failure.cases));
        }
        Ok(false)
    }
}
