//! Everything that depends on the processor or the operating system, and all `unsafe` code, behind safe fronts.
#![allow(unsafe_code)]

pub mod bits;
pub mod buffer;
pub mod cache;
pub mod cells;
pub mod clock;
pub mod file;
pub mod key;
pub mod memory;
pub mod narrow;
#[cfg(not(target_family = "wasm"))]
pub mod order;
pub mod pairs;
#[cfg(not(target_family = "wasm"))]
pub mod pool;
#[cfg(feature = "cli")]
pub mod process;
#[cfg(not(target_family = "wasm"))]
pub mod region;
pub mod search;
pub mod set;
pub mod simd;
pub mod sort;
pub mod threads;
pub mod varint;

use std::sync::LazyLock;

use crate::limits::{Budget, Limits};

/// The cores that the process may use.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

impl Default for Limits {
    /// Every core, and most of the memory that the process may use.
    fn default() -> Self {
        Limits::new(cores(), Budget::spare(memory::default_budget))
    }
}
