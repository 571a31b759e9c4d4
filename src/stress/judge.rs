//! Judges a program on one input: gets the answer, runs the program, and gives a verdict.

use std::sync::OnceLock;
use std::time::Duration;

use super::checker::{Checker, Opinion};
use super::input::Input;
use super::note::Note;
use super::oracle::Oracle;
use super::run::{Overhead, Program, Role, Run};
use super::target::Target;
use super::tokens::{Difference, Leniency, is_blank};
use super::trial::{Ruling, Trial, Verdict};
use crate::error::{Result, quoted};

/// However long the answer is, a program may print so many times as much.
const OUTPUT_PER_ANSWER_BYTE: u64 = 2;

/// The flags that a wrong answer is told of, if one of them alone would accept it.
const LENIENT_FLAGS: [(&str, Leniency); 2] = [
    (
        "--ignore-case",
        Leniency {
            ignores_case: true,
            tolerance: None,
        },
    ),
    (
        "--tolerance 1e-6",
        Leniency {
            ignores_case: false,
            tolerance: Some(1e-6),
        },
    ),
];

/// A program, and what it is held to.
#[derive(Clone)]
pub struct Judge<'a> {
    oracle: Oracle<'a>,
    program: Program<'a>,
    comparison: Comparison<'a>,
    /// The program's first run shows it, so that must be on a tiny input.
    overhead: OnceLock<Overhead>,
}

/// What decides whether an output is right.
#[derive(Clone)]
pub enum Comparison<'a> {
    Tokens(Leniency),
    Checker(Checker<'a>),
}

impl<'a> Judge<'a> {
    pub fn new(oracle: Oracle<'a>, program: Program<'a>, comparison: Comparison<'a>) -> Self {
        Self {
            oracle,
            program,
            comparison,
            overhead: OnceLock::new(),
        }
    }

    pub fn overhead(&self) -> Overhead {
        self.overhead.get().copied().unwrap_or_default()
    }

    /// The same judge, but one who waits no longer than this for the program.
    pub fn hurried(&self, time_limit: Duration) -> Self {
        let mut hurried = self.clone();
        let allowance = &mut hurried.program.allowance;
        allowance.time = allowance.time.min(time_limit);
        hurried
    }

    pub fn try_on(&self, input: Input) -> Result<Trial> {
        let mut trial = self.oracle.answer(input)?;
        if !trial.is_ok() {
            return Ok(trial);
        }
        let (mut run, mut fault) = self.run_program(&trial)?;
        // Time is noisy, so a run that took too long gets a second chance.
        if fault
            .as_ref()
            .is_some_and(|fault| fault.verdict == Verdict::TimeLimit)
        {
            (run, fault) = self.run_program(&trial)?;
        }
        trial.usage = run.usage;
        trial.keep_output(run);
        match fault {
            Some(fault) => trial.rule(fault),
            None => self.compare(&mut trial)?,
        }
        Ok(trial)
    }

    /// Why a wrong answer may be the checker's mistake. `is_first` says that it has accepted nothing yet.
    pub fn doubt(&self, failure: &Trial, is_first: bool) -> Result<Option<Note>> {
        let Comparison::Checker(checker) = &self.comparison else {
            return Ok(None);
        };
        if failure.verdict != Verdict::WrongAnswer {
            return Ok(None);
        }
        let Some(expected) = &failure.expected else {
            return Ok(is_first.then_some(Note::CheckerHasNoAnswer));
        };
        let opinion = checker.check(&failure.input.text, expected, expected)?;
        let is_accepted = matches!(opinion, Opinion::Accepted);
        Ok((!is_accepted).then_some(Note::CheckerRejectsAnswer))
    }

    fn run_program(&self, trial: &Trial) -> Result<(Run, Option<Ruling>)> {
        let mut program = self.program.clone();
        let answer_bytes = trial.expected.as_ref().map_or(0, Vec::len) as u64;
        let allowance = &mut program.allowance;
        allowance.output = allowance.output.max(OUTPUT_PER_ANSWER_BYTE * answer_bytes);
        allowance.overhead = self.overhead.get().copied();

        let run = program.run(&trial.input.text)?;
        self.overhead
            .get_or_init(|| program.allowance.overhead_in(&run.usage));
        let fault = program.allowance.fault(&run);
        Ok((run, fault))
    }

    /// Rules on the output of a run that has ended well.
    fn compare(&self, trial: &mut Trial) -> Result<()> {
        let expected = trial.expected.as_deref().unwrap_or_default();
        let got = trial.got.as_deref().unwrap_or_default();
        let mut did = match &self.comparison {
            Comparison::Tokens(leniency) => {
                let Some(difference) = leniency.first_difference(expected, got) else {
                    return Ok(());
                };
                trial.wrong_case = self.case_of(&difference, &trial.input);
                describe(&difference, trial) + &self.advice(&difference, expected, got)
            }
            Comparison::Checker(checker) => {
                match checker.check(&trial.input.text, got, expected)? {
                    Opinion::Accepted => return Ok(()),
                    Opinion::Rejected(message) => {
                        let colon = if message.is_empty() { "" } else { ": " };
                        format!("printed what the checker rejects{colon}{message}")
                    }
                    Opinion::Failed { ruling, stderr } => {
                        trial.rule(ruling);
                        trial.stderr = stderr;
                        return Ok(());
                    }
                }
            }
        };
        // A contest's own answer is blank too, if the input has no case.
        let has_reference = matches!(self.oracle, Oracle::Reference(_));
        if trial.got_nothing() {
            did = "printed nothing, as one does with a leftover freopen".into();
        } else if has_reference && trial.expected.as_deref().is_some_and(is_blank) {
            did += "; the reference printed nothing, as one does with a leftover freopen";
        }
        trial.rule(Role::Program.blame(Verdict::WrongAnswer, &did));
        Ok(())
    }

    /// Only a contest problem says how long the answer to a case is.
    fn case_of(&self, difference: &Difference, input: &Input) -> Option<usize> {
        let case = self.contest()?.case_of_token(difference.index);
        (case < input.cases.len()).then_some(case)
    }

    /// The contest problem whose own judge gives the answers. With a reference, the problem may be another.
    pub fn contest(&self) -> Option<&Target> {
        match self.oracle {
            Oracle::Contest(target) => Some(target),
            _ => None,
        }
    }

    /// What may make a wrong answer right. There is no such thing for a contest problem, whose judge is known.
    fn advice(&self, difference: &Difference, expected: &[u8], got: &[u8]) -> String {
        if self.contest().is_some() || difference.is_of_integers() {
            return String::new();
        }
        let accepts =
            |(_, leniency): &&(&str, Leniency)| leniency.first_difference(expected, got).is_none();
        let flag = LENIENT_FLAGS.iter().find(accepts);
        flag.map_or(String::new(), |(flag, _)| {
            format!("; {flag} would accept that")
        })
    }
}

/// What the program did, if its output has this difference.
fn describe(difference: &Difference, trial: &Trial) -> String {
    let place = match trial.wrong_case {
        Some(case) if trial.input.cases.len() > 1 => format!("in case {}", case + 1),
        _ => format!("at token {}", difference.index + 1),
    };
    let got = difference.got.map_or("no more".into(), quoted);
    let expected = difference.expected.map_or("no more".into(), quoted);
    format!("printed {got} {place}, where the answer has {expected}")
}
