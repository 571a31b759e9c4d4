//! The file of a table. docs/table-format.md defines it, and every later release must read it.
//!
//! `frame`, `directory`, `parts`, `codec` and `code` are its layout. An [`Archive`] reads one without any rules:
//! through its `index` it finds the `page` of a key, in a `cache`, or streams its `entries`.

mod archive;
mod audit;
mod cache;
mod code;
mod codec;
mod directory;
mod entries;
mod frame;
mod index;
mod page;
mod parse;
mod parts;
pub mod target;

pub use archive::Archive;
pub use cache::Cache;
pub use code::{Code, Kind};
pub use codec::{BlockBuffers, Codec};
pub use directory::{Band, Block, Counts, Directory, Keys};
pub use frame::{HEADER_BYTES, finish, sealed, unsealed, write_header};
pub use parts::{Part, Parts};
