//! Finds the smallest input that breaks a program: small inputs first, then the largest, and then shrinks a failure.
//!
//! | | |
//! | --- | --- |
//! | `target` | what a program is tested on: a `Statement` of plain data, which drives the making of inputs |
//! | `case`, `components`, `input`, `validate` | one case; the pieces of its graph; the text of several; holding a text to a statement |
//! | `generate`, `plan`, `generator` | making a case from a seed; the cases of each run; the user's own inputs instead |
//! | `run` | running any program on one input, within limits |
//! | `oracle`, `tokens`, `checker` | the right answer; two ways to hold an output against it |
//! | `trial`, `judge` | one input and its verdict; reaching that verdict |
//! | `series` | input after input, while the reference keeps up |
//! | `search`, `shrink` | a series that ends at a failure; cutting its input down |
//! | `pack` | a series that is written to files |

mod case;
mod checker;
mod components;
mod generate;
mod generator;
mod input;
mod judge;
mod note;
mod oracle;
mod pack;
mod plan;
mod random;
mod run;
mod search;
mod series;
mod shrink;
mod target;
mod tokens;
mod trial;
mod validate;

pub use checker::Checker;
pub use generate::{MIN_SIZE, Shape, generate};
pub use generator::Generator;
pub use input::Origin;
pub use judge::{Comparison, Judge};
pub use oracle::Oracle;
pub use pack::pack;
pub use plan::{DEFAULT_RUNS, Plan};
pub use run::{Allowance, Program, Role, Runner};
pub use search::{Finding, search};
pub use series::{Series, Source};
pub use target::{Target, USUAL_MEMORY, USUAL_SIZE, USUAL_TIME};
pub use tokens::Leniency;
pub use trial::{Trial, Verdict};
pub use validate::validate;
