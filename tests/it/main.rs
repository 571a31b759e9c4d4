//! Tests through the public interface and the binary.

mod boards;
mod fire;
mod naive;
mod race;
mod siege;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod guessing;
#[cfg(feature = "cli")]
mod judges;
