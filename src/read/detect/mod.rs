//! All that guesses.

pub mod contest;
pub mod signature;
pub mod table;
