//! The formats, a file or a folder each. Each is told how its input is written, and writes to the graph builder.

pub mod adjlist;
pub mod adjmatrix;
pub mod contest;
pub mod counted;
mod declared;
pub mod dimacs;
mod directions;
pub mod dot;
pub mod edges;
mod format;
pub mod gml;
pub mod graph6;
pub mod graphml;
pub mod json;
pub mod matrix;
pub mod maze;
pub mod metis;
pub mod mtx;
pub mod names;
pub mod pajek;
mod reader;
pub mod refusal;
mod request;
mod strings;
mod title;
pub mod weight;

pub use format::Format;
pub use reader::{GraphReader, GridReader, Notes};
pub use request::{Choice, Request, WEIGHT_NAME, is_called_weight};
pub use title::Title;
