//! `outplay gen`

use std::io::Write;

use clap::ValueEnum;

use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::stress::{Random, Shape, Target};

#[derive(clap::Args)]
pub struct Generate {
    target: Target,
    /// The same seed gives the same board on every machine
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The vertices, or the rows and columns
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(2..=100_000_000))]
    size: u32,
    #[arg(long, value_name = "NAME", default_value = "random")]
    shape: Shape,
}

/// What the command line calls a value.
pub fn word(value: &impl ValueEnum) -> String {
    value
        .to_possible_value()
        .map(|value| value.get_name().into())
        .unwrap_or_default()
}

impl Generate {
    pub fn run(self, limits: &Limits) -> Result<()> {
        let Self {
            target,
            seed,
            size,
            shape,
        } = self;
        if !target.shapes().contains(&shape) {
            let shapes = target
                .shapes()
                .iter()
                .map(word)
                .collect::<Vec<_>>()
                .join(", ");
            return Err(Error::input(format!(
                "{} has no shape {}, only {shapes}",
                word(&target),
                word(&shape)
            )));
        }
        let each = if target == Target::Hdu4101 {
            8 * u64::from(size)
        } else if shape == Shape::Dense {
            800
        } else {
            120
        };
        limits.afford(each * u64::from(size), || format!("a board of size {size}"))?;
        let case = target.make(shape, size, false, &mut Random::new(seed, 0));
        Ok(std::io::stdout().write_all(target.input(&[case]).as_bytes())?)
    }
}
