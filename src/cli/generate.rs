//! `outplay gen`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::bar::Bar;
use super::helpers::{Helpers, Words, parse_words};
use super::messages::note;
use super::target::{self, Variant, target_names};
use crate::error::{Error, Result, count, printable};
use crate::limits::Limits;
use crate::stress::{self, Runner, Series, Shape, Source, Target};

const DEFAULT_SIZE: u32 = 10;

#[derive(clap::Args)]
pub struct Generate {
    #[arg(value_parser = target_names())]
    target: Target,
    /// The same seed gives the same board on every machine
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The vertices, the rows and columns, or the numbers [default: 10, or for a pack the judge's, or 100]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=100_000_000))]
    size: Option<u32>,
    #[arg(long, value_name = "NAME", default_value = "random")]
    shape: Shape,
    /// Write all the inputs of `stress` and their answers to DIR/data, as in a Kattis problem package
    #[arg(long, value_name = "DIR", conflicts_with = "shape")]
    pack: Option<PathBuf>,
    /// The solution that answers a pack, split into words as a shell would; the contest problems need none
    #[arg(long, value_name = "CMD", value_parser = parse_words, requires = "pack")]
    reference: Option<Words>,
    /// The inputs of a pack are those of `stress --runs N`
    #[arg(long, value_name = "N", requires = "pack")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    #[command(flatten)]
    variant: Variant,
}

impl Generate {
    pub fn run(self, limits: Limits) -> Result<()> {
        let target = self.variant.of(&self.target)?;
        match &self.pack {
            Some(package) => self.write_pack(&target, package, limits),
            None => self.print_one(&target, &limits),
        }
    }

    fn print_one(&self, target: &Target, limits: &Limits) -> Result<()> {
        self.check_shape()?;
        let size = self.size.unwrap_or(DEFAULT_SIZE);
        let statement = target.statement.stretched_to(size);
        let input = stress::generate(&statement, self.shape, size, self.seed, limits)?;
        let fitting_size = self.shape.fitting_size(&statement.family, size);
        if fitting_size < size {
            let name = target.name;
            note(format!(
                "this shape has {fitting_size} vertices, since {name} allows no more edges"
            ));
        }
        Ok(io::stdout().write_all(input.as_bytes())?)
    }

    fn check_shape(&self) -> Result<()> {
        let shapes = Shape::all_of(&self.target.statement.family);
        if shapes.contains(&self.shape) {
            return Ok(());
        }
        let names: Vec<String> = shapes.iter().map(|shape| shape.name()).collect();
        Err(Error::input(format!(
            "{} has no shape {}, only {}",
            self.target.name,
            self.shape.name(),
            names.join(", ")
        )))
    }

    fn write_pack(&self, target: &Target, package: &Path, mut limits: Limits) -> Result<()> {
        let bar = Bar::watching(&mut limits);
        let helpers = Helpers {
            runner: Runner::new(target.statement.memory_limit)?,
            time_limit: target.statement.time_limit,
            limits: &limits,
        };
        let Some(oracle) = helpers.oracle(self.reference.as_ref(), Some(target)) else {
            let name = target.name;
            let cause =
                format!("a pack of {name} needs --reference CMD: a solution that you trust");
            return Err(Error::input(cause));
        };
        let plan = target::plan(target, self.seed, self.runs, self.size, &limits)?;
        let series = Series {
            source: Source::Plan(plan),
            hurry_after: None,
            reference_patience: Duration::MAX,
            runner: &helpers.runner,
            limits: &limits,
        };
        let packed = stress::pack(series, &oracle, package)?;
        bar.clear();

        for remark in &packed.notes {
            note(remark.to_string());
        }
        let samples = count(packed.samples, "sample");
        let secrets = count(packed.secrets, "secret input");
        let data = package.join("data");
        let place = data.to_string_lossy();
        let place = printable(&place);
        let report = format!("Wrote {samples} and {secrets}, with their answers, to {place}.\n");
        bar.print(report.as_bytes())
    }
}
