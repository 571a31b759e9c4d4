//! Graphviz's DOT language. Attributes and ports are passed over: a vertex is called by its id.
//!
//! The parser is our own because it must stream, keep its own stack, and take all that Graphviz takes.

mod lexer;
mod parser;
mod subgraphs;

pub use parser::{Dot, begins};
