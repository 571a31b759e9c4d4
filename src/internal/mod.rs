//! What the binary, the bindings and the benchmarks need beyond the public interface. It is promised to nobody.

mod boards;
mod kernels;
mod runs;
#[cfg(not(target_family = "wasm"))]
mod tables;

pub use boards::{
    FirstBoard, Reading, end_columns, first_board, grid, keeping_weights, label, maze, maze_size,
    named_graph, numbered_graph, weighted_edges,
};
pub use kernels::{depths, flood};
pub use runs::{afford, afford_moves, message, monitor, positions};
#[cfg(not(target_family = "wasm"))]
pub use tables::{
    Archive, archive, archive_starts, find_in_tier, save_keys, starts, table_positions, with_rules,
};

pub use crate::answer::{Given, Listing, Move, PlayedOn, SettingKind, Settings, Typed};
pub use crate::board::{Board, SharedBoard, Weight};
#[cfg(feature = "cli")]
pub use crate::cli::run;
pub use crate::draw::{DEFAULT_LINE, page, picture};
pub use crate::error::{Hint, Message, Wording};
pub use crate::games::GAMES;
pub use crate::session::{Json, NamedMove, Request, Rules, Session};
