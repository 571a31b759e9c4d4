//! `outplay._native`: converts, lets go of the GIL where it can, and calls Rust. The package wraps it.

mod boards;
mod engine;
mod games;
mod run;
mod session;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::boards::{Board, end_columns};
    #[pymodule_export]
    use crate::engine::{
        Again, Histogram, Move, Solved, Value, new_move, nimbers, search, value_of,
    };
    #[pymodule_export]
    use crate::games::{Game, games};
    #[pymodule_export]
    use crate::run::{Limits, parse_size};
    #[pymodule_export]
    use crate::session::Session;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn command(py: Python, args: Vec<OsString>) -> u8 {
        py.detach(|| outplay::internal::run(args))
    }
}
