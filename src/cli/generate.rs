//! `outplay gen`

use std::io::{self, Write};

use clap::ValueEnum;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};

use super::names::Names;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::stress::{self, Shape, Target};

#[derive(clap::Args)]
pub struct Generate {
    #[arg(value_parser = target_names())]
    target: Target,
    /// The same seed gives the same board on every machine
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The vertices, or the rows and columns
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=100_000_000))]
    size: u32,
    #[arg(long, value_name = "NAME", default_value = "random")]
    shape: Shape,
}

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

impl Generate {
    pub fn run(self, limits: &Limits) -> Result<()> {
        self.check_shape()?;
        let statement = &self.target.statement;
        let input = stress::generate(statement, self.shape, self.size, self.seed, limits)?;
        Ok(io::stdout().write_all(input.as_bytes())?)
    }

    fn check_shape(&self) -> Result<()> {
        let shapes = Shape::all_of(&self.target.statement.family);
        if shapes.contains(&self.shape) {
            return Ok(());
        }
        let names: Vec<String> = shapes.iter().map(shape_name).collect();
        Err(Error::input(format!(
            "{} has no shape {}, only {}",
            self.target.name,
            shape_name(&self.shape),
            names.join(", ")
        )))
    }
}

/// What the command line calls a shape.
fn shape_name(shape: &Shape) -> String {
    let value = shape.to_possible_value().expect("no shape is hidden");
    value.get_name().into()
}
