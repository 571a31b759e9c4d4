//! Bytes, lines, fields and numbers. Nothing here knows a format.

pub mod brackets;
pub mod decode;
pub mod fields;
pub mod number;
pub mod pairs;
pub mod row;
pub mod runs;
pub mod source;
pub mod span;
pub mod stream;
pub mod text;
