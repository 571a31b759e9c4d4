//! The built-in games, each with a solver of its own.

pub(crate) mod cops;
pub(crate) mod fire;
pub(crate) mod race;
pub(crate) mod siege;
pub(crate) mod token;
mod verify;
