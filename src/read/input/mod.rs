//! Bytes and lines.

pub mod decode;
pub mod pairs;
pub mod row;
pub mod source;
pub mod span;
