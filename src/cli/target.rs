//! What `gen` and `stress` share: the target, the flags that adapt it, and the inputs that are planned for it.

use clap::ValueEnum;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};

use super::names::Names;
use crate::answer::statement::{Bounds, Cases, Family};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::stress::{MIN_SIZE, Plan, Target};

/// The largest size of a search among our own inputs.
const MAX_PLANNED_SIZE: u32 = 1_000_000;

/// The wall, the floor, and what would be read as the separator of a maze's cells.
const NO_MARKS: &str = "#.,;";

pub fn target_names() -> impl TypedValueParser<Value = Target> {
    Names(EnumValueParser::new())
}

impl ValueEnum for Target {
    fn value_variants<'a>() -> &'a [Self] {
        Self::all()
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.title))
    }
}

/// How the input of a problem differs from that of a generic target.
#[derive(clap::Args)]
#[command(next_help_heading = "Generic targets")]
pub struct Variant {
    /// End each edge in a weight, or bound an array's numbers: from 1, or from MIN as in -9..9, to MAX
    #[arg(long, value_name = "[MIN..]MAX")]
    #[arg(value_parser = parse_bounds, allow_hyphen_values = true)]
    weights: Option<Bounds>,
    /// The characters of which a maze has one each; '' for none [default: AB]
    #[arg(long, value_name = "CHARS", value_parser = parse_marks)]
    marks: Option<String>,
    /// Put a count of cases first
    #[arg(long)]
    cases: bool,
}

fn parse_bounds(text: &str) -> Result<Bounds, &'static str> {
    let (least, greatest) = text.split_once("..").unwrap_or(("1", text));
    let parse = |number: &str| {
        number.parse().or(Err(
            "expected whole numbers of 64 bits, as in 1000 or -9..9",
        ))
    };
    let least = parse(least)?;
    let greatest = parse(greatest)?;
    if least > greatest {
        return Err("MAX is below MIN, which is 1 unless it is given, as in 0..0");
    }
    Ok(Bounds { least, greatest })
}

fn parse_marks(text: &str) -> Result<String, &'static str> {
    let is_mark = |mark: char| {
        mark.is_ascii_graphic() && !NO_MARKS.contains(mark) && text.matches(mark).count() == 1
    };
    if !text.chars().all(is_mark) {
        return Err(
            "expected distinct characters of ASCII with nothing between them, as in SG, and none of # . , ;",
        );
    }
    Ok(text.into())
}

impl Variant {
    /// The target as the flags describe it. A flag that means nothing for it is an error, not ignored.
    pub fn of(&self, target: &Target) -> Result<Target> {
        let mut target = target.clone();
        let name = target.name;
        let refuse =
            |flag: &str, why: &str| Err(Error::input(format!("{name} takes no {flag}: {why}")));
        if let Some(flag) = self.first_flag()
            && target.is_contest()
        {
            return refuse(flag, "its statement fixes its input");
        }
        let family = &mut target.statement.family;
        if let Some(bounds) = self.weights {
            match family {
                Family::Graphs(graphs) => graphs.weights = Some(bounds),
                Family::Arrays(numbers) => *numbers = bounds,
                _ => return refuse("--weights", "they are for graphs and arrays"),
            }
        }
        if let Some(marks) = &self.marks {
            let Family::Mazes(mazes) = family else {
                return refuse("--marks", "they are for mazes");
            };
            mazes.single_marks = marks.clone().leak();
        }
        if self.cases {
            target.statement.cases = Cases::Counted;
        }
        Ok(target)
    }

    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    fn first_flag(&self) -> Option<&'static str> {
        let weights = self.weights.map(|_| "--weights");
        let marks = self.marks.as_ref().map(|_| "--marks");
        weights.or(marks).or(self.cases.then_some("--cases"))
    }
}

/// The size that a search ends at. A contest problem's solution need not cope with more than its statement promises.
pub fn largest_size(target: &Target, size: Option<u32>) -> Result<u32> {
    let max_size = target.statement.max_size;
    let size = size.unwrap_or(max_size);
    if target.is_contest() && size > max_size {
        let name = target.name;
        let cause = format!("the judge of {name} allows no --size above {max_size}");
        return Err(Error::input(cause));
    }
    Ok(size)
}

/// The inputs that we make for a target.
pub fn plan(
    target: &Target,
    seed: u64,
    runs: Option<u32>,
    size: Option<u32>,
    limits: &Limits,
) -> Result<Plan> {
    let size = largest_size(target, size)?;
    if !(MIN_SIZE..=MAX_PLANNED_SIZE).contains(&size) {
        let name = target.name;
        let cause = format!("{name} takes a --size from {MIN_SIZE} to {MAX_PLANNED_SIZE} here");
        return Err(Error::input(cause));
    }
    Plan::new(&target.statement, seed, runs, size, limits)
}
