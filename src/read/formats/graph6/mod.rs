//! graph6, sparse6 and digraph6, as nauty's `formats.txt` defines them: one graph a line, six bits a character.

mod decode;
mod lines;

pub use decode::{Graph6, has_header, in_alphabet, is_sound};
pub use lines::{Lines, Uniform};
