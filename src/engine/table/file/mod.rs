//! The file of a table. docs/table-format.md defines it, and every later release must read it.

mod codec;
mod directory;
mod frame;
mod parts;

pub use codec::{Code, Codec};
pub use directory::{Band, Block, Counts, Directory, Keys, MAX_BLOCK};
pub use frame::{HEADER_BYTES, finish, write_header};
pub use parts::{Part, Parts};
