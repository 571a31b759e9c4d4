//! Tests through the public interface and the binary.

mod boards;
mod engine;
mod fire;
mod formats;
mod naive;
mod race;
mod siege;
mod spellings;
mod token;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod guessing;
#[cfg(feature = "cli")]
mod judges;
