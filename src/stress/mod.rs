//! Finds the smallest input that breaks a program: small inputs first, then the largest, and then shrinks a failure.
//!
//! | | |
//! | --- | --- |
//! | `target` | what a program is tested on: a `Statement` of plain data, which drives all the rest |
//! | `case`, `generate`, `plan` | one case and its text; making one from a seed; the cases of each run |
//! | `program`, `trial` | running a program on one input; judging that run |
//! | `search`, `shrink` | many runs until one fails; cutting its input down |

mod case;
mod generate;
mod plan;
mod program;
mod random;
mod search;
mod shrink;
mod target;
mod trial;

pub use generate::{Shape, generate};
pub use search::{Finding, Note, Search};
pub use target::Target;
pub use trial::{Judge, Trial, Verdict};
