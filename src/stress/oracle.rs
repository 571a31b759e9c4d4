//! Who knows the right answers.

use super::input::Input;
use super::run::Program;
use super::target::Target;
use super::trial::Trial;
use crate::error::Result;

#[derive(Clone)]
pub enum Oracle<'a> {
    /// Our own judge of a contest problem.
    Contest(&'a Target),
    /// A solution that is trusted.
    Reference(Program<'a>),
    /// A checker needs no answer.
    Nobody,
}

impl Oracle<'_> {
    /// A trial that has its answer, and no run of the program yet. Its verdict is `Ok` unless the reference fails.
    pub fn answer(&self, input: Input) -> Result<Trial> {
        let mut trial = Trial::new(input);
        match self {
            Self::Contest(target) => trial.expected = Some(target.answers(&trial.input.text)?),
            Self::Reference(reference) => ask(reference, &mut trial)?,
            Self::Nobody => {}
        }
        Ok(trial)
    }
}

fn ask(reference: &Program, trial: &mut Trial) -> Result<()> {
    let run = reference.run(&trial.input.text)?;
    trial.reference_time = run.usage.time;
    trial.reference_was_stopped = run.status.is_none();
    match reference.allowance.fault(&run) {
        None => trial.expected = Some(run.output),
        Some(fault) => {
            trial.rule(fault);
            trial.keep_output(run);
        }
    }
    Ok(())
}
