//! Contest files: boards one after another, each its sizes and then its edges or cells.
//!
//! `scanner` is the grammar, and `layout` the ways in which it is put on lines. `header`, `graphs` and `grids` read a
//! file whose layout is known. `scout` and `trial` only try whether a file fits, for detection.

mod graphs;
mod grids;
mod header;
mod layout;
mod scanner;
pub mod scout;
pub mod trial;

pub use header::{Contest, JudgedGraphs};
pub use layout::{Layout, Sizes};
pub use scanner::{Header, Scanner};
