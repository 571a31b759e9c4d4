//! The inputs of a search, from the user's own generator.
//!
//! Three runs in four are small: their sizes rise evenly from the least. The rest grow by a constant factor, so that a
//! slow reference is never far out of its depth, and the last few have the largest size.

use std::ffi::OsString;

use super::input::{Draw, Input, Origin, SMALL_SIZE};
use super::run::{Program, Role};
use super::target::Target;
use super::tokens::is_blank;
use super::trial::{Trial, Verdict};
use super::validate::validate;
use crate::error::{ErrorKind, Result};
use crate::read::Reader;

const SEED: &str = "{seed}";
const SIZE: &str = "{size}";

/// Seeds are positive and fit a signed 32-bit integer, so that any language can read them.
const SEEDS: u64 = i32::MAX as u64;
/// Each seed of a search stands for a block of so many seeds of the generator.
const SEEDS_PER_SEARCH: u64 = 100_000;

/// A generator may refuse the sizes below this one, since many problems have no input so small.
const MAX_LEAST_SIZE: u32 = 4;
/// One run in so many is not small, and one in so many of those has the largest size.
const RUNS_PER_LARGE: u32 = 4;
const LARGE_RUNS_PER_LARGEST: u32 = 5;
/// Even a search in a hurry makes one run in so many, and the last.
const ESSENTIAL_STRIDE: u32 = 4;

/// An input, or the trial that tells why there is none.
pub type Made = std::result::Result<Input, Box<Trial>>;

pub struct Generator<'a> {
    /// Its words still hold `SEED` and `SIZE`.
    program: Program<'a>,
    /// The problem whose statement its inputs must keep to, if we know it.
    contest: Option<&'a Target>,
    search_seed: u64,
    runs: u32,
    small_runs: u32,
    least_size: u32,
    largest_size: u32,
    /// No small run goes beyond it.
    ceiling: u32,
}

impl<'a> Generator<'a> {
    pub fn new(
        mut program: Program<'a>,
        contest: Option<&'a Target>,
        seed: u64,
        runs: u32,
        size: u32,
    ) -> Self {
        if !mentions(&program, SEED) && !mentions(&program, SIZE) {
            program.words.push(SEED.into());
        }
        let large_runs = if size > SMALL_SIZE {
            runs.div_ceil(RUNS_PER_LARGE)
        } else {
            0
        };
        Self {
            program,
            contest,
            search_seed: seed,
            runs,
            small_runs: (runs - large_runs).max(1),
            least_size: 1,
            largest_size: size,
            ceiling: size,
        }
    }

    pub fn contest(&self) -> Option<&'a Target> {
        self.contest
    }

    pub fn takes_a_size(&self) -> bool {
        mentions(&self.program, SIZE)
    }

    pub fn runs(&self) -> u32 {
        self.runs
    }

    pub fn least_size(&self) -> u32 {
        self.least_size
    }

    pub fn is_essential(&self, run: u32) -> bool {
        run.is_multiple_of(ESSENTIAL_STRIDE) || run + 1 == self.runs
    }

    /// Leaves out the runs that are not small, and keeps the others within this size.
    pub fn cap(&mut self, size: u32) {
        self.runs = self.small_runs;
        self.ceiling = size.max(self.least_size);
    }

    /// The input of run 0, which also finds the least size. If no tiny size works, the last failure is told.
    pub fn first_input(&mut self) -> Result<Made> {
        loop {
            let (made, was_stopped) = self.attempt(self.draw(0))?;
            let may_grow =
                self.takes_a_size() && self.least_size < MAX_LEAST_SIZE.min(self.largest_size);
            if made.is_ok() || was_stopped || !may_grow {
                return Ok(made);
            }
            self.least_size += 1;
        }
    }

    pub fn draw(&self, run: u32) -> Draw {
        Draw {
            seed: self.seed(run.into()),
            size: self.takes_a_size().then(|| self.size(run)),
        }
    }

    /// The seeds of a search with seed 1 are 1, 2, 3 and so on.
    pub fn seed(&self, index: u64) -> u32 {
        let block = self.search_seed.wrapping_sub(1) % SEEDS;
        ((block * SEEDS_PER_SEARCH + index) % SEEDS + 1) as u32
    }

    pub fn make(&self, draw: Draw) -> Result<Made> {
        Ok(self.attempt(draw)?.0)
    }

    fn size(&self, run: u32) -> u32 {
        let small_size = SMALL_SIZE.min(self.largest_size);
        if run < self.small_runs {
            let sizes = u64::from(small_size - self.least_size + 1);
            let growth = sizes * u64::from(run) / u64::from(self.small_runs - 1).max(1);
            return (self.least_size + growth as u32)
                .min(small_size)
                .min(self.ceiling);
        }
        let large_runs = self.runs - self.small_runs;
        let growing_runs = large_runs - large_runs / LARGE_RUNS_PER_LARGEST;
        let share = f64::from(run - self.small_runs + 1) / f64::from(growing_runs);
        let factor = f64::from(self.largest_size) / f64::from(small_size);
        let size = f64::from(small_size) * factor.powf(share.min(1.0));
        size.round() as u32
    }

    /// Runs the generator, and also tells whether it had to be stopped.
    fn attempt(&self, draw: Draw) -> Result<(Made, bool)> {
        let mut program = self.program.clone();
        for word in &mut program.words {
            *word = fill_in(word, draw);
        }
        let run = program.run(b"")?;
        let was_stopped = run.status.is_none();
        let mut fault = program.allowance.fault(&run);
        let words = program.words;
        let mut input = Input {
            text: run.output,
            cases: Vec::new(),
            origin: Origin::Generated { draw, words },
        };
        if fault.is_none() {
            let flaw = self.inspect(&mut input)?;
            fault = flaw.map(|did| Role::Generator.blame(Verdict::WrongAnswer, &did));
        }
        let Some(fault) = fault else {
            return Ok((Ok(input), was_stopped));
        };
        let mut trial = Trial::new(input);
        trial.rule(fault);
        trial.stderr = run.stderr;
        Ok((Err(trial.into()), was_stopped))
    }

    /// Says what the generator did wrong in printing this input. That of a contest problem also gets its cases.
    fn inspect(&self, input: &mut Input) -> Result<Option<String>> {
        if is_blank(&input.text) {
            return Ok(Some("printed nothing".into()));
        }
        let Some(contest) = self.contest else {
            return Ok(None);
        };
        let opened = Reader::new().open_text(input.text.clone());
        let keep = |case| input.cases.push(case);
        match opened.and_then(|opened| validate(&contest.statement, opened, keep)) {
            Ok(()) => Ok(None),
            Err(error) if error.kind() == ErrorKind::Input => Ok(Some(format!(
                "printed no valid input of {}: {error}",
                contest.name
            ))),
            Err(error) => Err(error),
        }
    }
}

fn mentions(program: &Program, placeholder: &str) -> bool {
    let holds_it = |word: &OsString| word.to_string_lossy().contains(placeholder);
    program.words.iter().any(holds_it)
}

fn fill_in(word: &OsString, draw: Draw) -> OsString {
    let mut word = word.to_string_lossy().replace(SEED, &draw.seed.to_string());
    if let Some(size) = draw.size {
        word = word.replace(SIZE, &size.to_string());
    }
    word.into()
}
