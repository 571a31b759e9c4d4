//! Contest files: boards one after another, each a header of two numbers and then its edges or cells. Numbers are
//! separated by any white space.
//!
//! `scanner` is the grammar. `read` builds the boards of a file that is known to follow it, and `trial` only tries
//! whether one does, for detection.

mod read;
mod scanner;
pub mod trial;

pub use read::Contest;
pub use scanner::{Header, Scanner};
