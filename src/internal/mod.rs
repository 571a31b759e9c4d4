//! What the binary, the other crates and the benchmarks need beyond the public interface. It is promised to nobody.

mod boards;
#[cfg(not(target_family = "wasm"))]
mod cluster;
mod kernels;
mod runs;
mod solutions;
#[cfg(not(target_family = "wasm"))]
mod tables;

pub use boards::{
    EdgeCopy, FirstBoard, Reading, end_columns, first_board, format_named, grid, label, maze,
    maze_size, named_graph, numbered_graph, weighted_edges,
};
#[cfg(not(target_family = "wasm"))]
pub use boards::{board_from_bytes, board_to_bytes};
#[cfg(not(target_family = "wasm"))]
pub use cluster::{
    Peers, check_folder, error, error_in, is_broken_contract, place_and_cause, quoted, release,
    report, tabulate_among,
};
pub use kernels::{depths, flood};
pub use runs::{afford, afford_moves, fill_rows, message, monitor};
pub use solutions::{given_starts, positions, restore, starts, study, summary_html, value};
#[cfg(not(target_family = "wasm"))]
pub use tables::{
    Archive, archive, archive_starts, find_in_tier, restore_table_starts, save_keys, study_table,
    table_positions, table_starts, with_rules,
};

pub use crate::answer::own::Words;
pub use crate::answer::{Given, Listing, Move, PlayedOn, SettingKind, Settings, Typed};
pub use crate::board::{Board, SharedBoard};
#[cfg(feature = "cli")]
pub use crate::cli::run;
pub use crate::draw::{DEFAULT_LINE, page, picture, question_page, question_picture};
pub use crate::engine::Starts;
#[cfg(not(target_family = "wasm"))]
pub use crate::engine::summary_without_moves;
pub use crate::error::{Hint, Message, Wording};
pub use crate::games::GAMES;
pub use crate::limits::parse_size;
pub use crate::session::{Console, Json, NamedMove, Request, Rules, Session};
pub use crate::study::Study;
pub use crate::workbench::{Workbench, catalog};
