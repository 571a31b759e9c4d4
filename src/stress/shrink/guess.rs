//! Looks for a smaller failure that no single cut leads to.
//!
//! Many answers turn on a parity or on a difference of two sides, which one cut upsets and a second restores. And a
//! fault may have a smaller witness that is quite unlike the one at hand. Most such guesses pass, so where an input may
//! hold many cases, one run tries a batch of them. Only a guess that also fails alone is kept.

use foldhash::HashSet;

use super::cut::{self, Phase};
use super::shrinker::{READABLE_INPUT, Shrinker, for_a_while};
use crate::answer::statement::{Cases, Statement};
use crate::error::Result;
use crate::stress::case::Case;
use crate::stress::generate::MIN_SIZE;
use crate::stress::input::{Input, Origin};
use crate::stress::plan::rough_recipe;
use crate::stress::random::Random;
use crate::stress::trial::Trial;

/// The most runs for each kind of guess, and the most guesses in a run.
const DOUBLE_CUT_RUNS: usize = 200;
const FRESH_RUNS: usize = 100;
const BATCH: usize = 64;
/// So many fresh inputs are drawn, of which those that are smaller are tried.
const FRESH_DRAWS: u64 = 4000;

/// The cases of one input.
type Guess = Vec<Case>;

/// Returns whether it has found a smaller failure.
pub fn guess(shrinker: &mut Shrinker, statement: &Statement) -> Result<bool> {
    let failure = shrinker.failure();
    let cases = failure.input.cases.clone();
    if cases.is_empty() || failure.input.text.len() > READABLE_INPUT || failure.verdict.is_limit() {
        return Ok(false);
    }
    // A failure that takes several cases may be in any batch.
    let may_batch = statement.cases != Cases::One && cases.len() == 1;
    let mut guesser = Guesser {
        shrinker,
        statement,
        batch: if may_batch { BATCH } else { 1 },
    };
    if guesser.try_all(cut_twice(&cases), DOUBLE_CUT_RUNS)? {
        return Ok(true);
    }
    guesser.try_all(fresh(&cases, statement), FRESH_RUNS)
}

/// What is left when one item is removed and then another, and after those, when one is removed and another changed.
fn cut_twice(cases: &[Case]) -> impl Iterator<Item = Guess> + Send {
    let removals = [Phase::Cases, Phase::Parts];
    let firsts = cut_once(cases, &removals);
    let two_removals = firsts
        .clone()
        .into_iter()
        .flat_map(move |first| cut_once(&first, &removals));
    let with_a_change = firsts
        .into_iter()
        .flat_map(|first| cut_once(&first, &[Phase::Contents]));
    two_removals.chain(with_a_change)
}

/// What the cuts of single items leave, in these phases.
fn cut_once(cases: &[Case], phases: &[Phase]) -> Vec<Guess> {
    let mut cuts = cut::all(cases);
    cuts.retain(|cut| cut.is_single() && phases.contains(&cut.phase));
    cuts.iter().filter_map(|cut| cut.apply(cases)).collect()
}

/// Rough inputs with fewer parts than `cases`, and no more cases. A board may be a little longer, if it is narrower.
fn fresh(cases: &[Case], statement: &Statement) -> impl Iterator<Item = Guess> + Send {
    let family = &statement.family;
    let max_cases = cases.len() as u32;
    let old_size = cases.iter().map(Case::size).fold(MIN_SIZE, u32::max);
    let max_size = statement.max_size.min(old_size + 1);
    let half_size = MIN_SIZE.max(max_size / 2);
    let old_parts = parts(cases);
    let draw = move |stream| {
        let random = &mut Random::new(old_parts as u64, stream);
        let mut guess = Guess::new();
        for _ in 0..random.within(1, max_cases) {
            let size = random.within(half_size, max_size);
            guess.push(rough_recipe(family, size, random).make(family, random));
        }
        guess
    };
    let guesses = (0..FRESH_DRAWS).map(draw);
    guesses.filter(move |guess| parts(guess) < old_parts)
}

fn parts(cases: &[Case]) -> usize {
    cases.iter().map(Case::parts).sum()
}

struct Guesser<'a, 'b> {
    shrinker: &'a mut Shrinker<'b>,
    statement: &'a Statement,
    /// The most guesses in a run. If it is above 1, each guess is one case.
    batch: usize,
}

impl Guesser<'_, '_> {
    /// Keeps the first guess that fails, and returns whether there is one.
    fn try_all(
        &mut self,
        guesses: impl Iterator<Item = Guess> + Send,
        runs: usize,
    ) -> Result<bool> {
        let mut seen = HashSet::default();
        let mut guesses = guesses.filter(|guess| seen.insert(guess.clone()));
        let batch = self.batch;
        let next_batch = || Some(guesses.by_ref().take(batch).flatten().collect::<Guess>());
        let batches = std::iter::from_fn(next_batch).take_while(|cases| !cases.is_empty());
        let Some(mut failure) = self.find(for_a_while(batches.take(runs)))? else {
            return Ok(false);
        };
        while batch > 1 && failure.input.cases.len() > 1 {
            let Some(part) = self.find(parts_of_batch(&failure).into_iter())? else {
                return Ok(false);
            };
            failure = part;
        }
        self.shrinker.keep(failure);
        Ok(true)
    }

    fn find(&mut self, inputs: impl Iterator<Item = Guess> + Send) -> Result<Option<Trial>> {
        let make = |cases: &Guess| {
            Ok(Some(Input::of_cases(
                self.statement,
                cases.clone(),
                Origin::Shrunk,
            )))
        };
        let found = self.shrinker.find(inputs, make)?;
        Ok(found.map(|(_, trial)| trial))
    }
}

/// The case of a failing batch that has a wrong answer, if that is known, and then its two halves.
fn parts_of_batch(failure: &Trial) -> Vec<Guess> {
    let cases = &failure.input.cases;
    let wrong_case = failure.wrong_case.map(|case| &cases[case..=case]);
    let halves = cases.chunks(cases.len().div_ceil(2));
    wrong_case
        .into_iter()
        .chain(halves)
        .map(Vec::from)
        .collect()
}
