//! Delta debugging by structure: cuts an input until no cut helps, and no guess does.
//!
//! A round tries the cuts in order, and ends at the first one that still fails. The next round resumes at that cut and
//! wraps around, so that runs are not spent again on cuts that have just been in vain. But it tries to drop cases first:
//! that removes most, and any change may have made one needless.

use super::cut::{self, Cut, Phase};
use super::guess;
use super::shrinker::Shrinker;
use crate::answer::statement::Statement;
use crate::error::Result;
use crate::stress::input::{Input, Origin};

pub fn shrink(shrinker: &mut Shrinker, statement: &Statement) -> Result<()> {
    loop {
        cut_while_it_helps(shrinker, statement)?;
        if !guess::guess(shrinker, statement)? {
            return Ok(());
        }
    }
}

fn cut_while_it_helps(shrinker: &mut Shrinker, statement: &Statement) -> Result<()> {
    let mut last_kept = None;
    loop {
        let cases = shrinker.failure().input.cases.clone();
        let mut cuts = cut::all(&cases);
        let first_within_a_case = cuts.partition_point(|cut| cut.phase == Phase::Cases);
        let within_cases = &mut cuts[first_within_a_case..];
        let resume_at = within_cases.partition_point(|&cut| Some(cut) < last_kept);
        within_cases.rotate_left(resume_at);

        let make = |cut: &Cut| {
            let smaller = cut.apply(&cases);
            Ok(smaller.map(|smaller| Input::of_cases(statement, smaller, Origin::Shrunk)))
        };
        let Some((cut, smaller)) = shrinker.find(cuts.into_iter(), make)? else {
            return Ok(());
        };
        shrinker.keep(smaller);
        last_kept = Some(cut);
    }
}
