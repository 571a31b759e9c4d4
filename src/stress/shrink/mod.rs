//! Makes a failing input smaller, while it stays valid and fails in the same way.
//!
//! | | |
//! | --- | --- |
//! | `shrinker` | trying candidates, keeping one, and when to give up |
//! | `structure` | for an input whose cases are known: every cut in turn, until none helps |
//! | `cut`, and the files for each family | the cuts |
//! | `guess` | when no cut helps: two at once, and other small inputs |
//! | `reseed` | for an input of the user's generator: smaller sizes and other seeds |

mod cut;
mod graph;
mod grid;
mod guess;
mod maze;
mod numbers;
mod reseed;
mod shrinker;
mod structure;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::judge::Judge;
use super::note::Note;
use super::series::{Series, Source};
use super::trial::Trial;
use crate::error::Result;
use shrinker::{Shrinker, fails_alike};

/// The bytes of an input that can be read at a glance.
const SHORT_INPUT: usize = 200;
/// While a hang is shrunk, a program is taken to hang after so many times its usual time, and this much more.
const HANG_FACTOR: u32 = 2;
const HANG_MARGIN: Duration = Duration::from_millis(100);

/// Replaces `failure` by smaller ones. The runs that have passed took no longer than `usual_time`.
pub fn shrink(
    failure: &mut Trial,
    judge: &Judge,
    series: &Series,
    usual_time: Duration,
) -> Result<Option<Note>> {
    let is_short = failure.input.text.len() <= SHORT_INPUT;
    let is_limit = failure.verdict.is_limit();
    if is_limit && !is_short && !failure.input.is_small() {
        // It comes of the input's size, and is slow to repeat.
        return Ok(Some(Note::NotShrunk));
    }
    if is_limit {
        return shrink_hang(failure, judge, series, usual_time);
    }
    let mut shrinker = Shrinker::new(failure, judge, series);
    // Even after an error, what has been gained is kept.
    let ended = run(&mut shrinker, &series.source);
    if let Some(smaller) = shrinker.into_smaller() {
        *failure = smaller;
    }
    ended
}

/// A small input breaks a limit only if the program runs away, which shows long before the time is up.
fn shrink_hang(
    failure: &mut Trial,
    judge: &Judge,
    series: &Series,
    usual_time: Duration,
) -> Result<Option<Note>> {
    let hurried = judge.hurried(usual_time * HANG_FACTOR + HANG_MARGIN);
    let mut shrinker = Shrinker::new(failure, &hurried, series);
    let note = run(&mut shrinker, &series.source)?;
    let Some(smaller) = shrinker.into_smaller() else {
        return Ok(note);
    };
    let confirmed = judge.try_on(smaller.input)?;
    if !fails_alike(&confirmed, failure) {
        return Ok(Some(Note::NotShrunk));
    }
    *failure = confirmed;
    Ok(note)
}

fn run(shrinker: &mut Shrinker, source: &Source) -> Result<Option<Note>> {
    if let Source::Generator(generator) = source {
        reseed::shrink(shrinker, generator)?;
    }
    if let Some(statement) = source.statement() {
        structure::shrink(shrinker, statement)?;
    }
    Ok(shrinker.has_given_up().then_some(Note::ShrinkingStalled))
}
