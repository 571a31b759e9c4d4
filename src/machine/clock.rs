//! The clock that paces long runs. No answer depends on it.

/// In a browser the standard library has no clock, so this one asks JavaScript.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use web_time::Instant;

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;
