//! The formats.

pub mod contest;
pub mod dimacs;
pub mod dot;
pub mod edges;
pub mod graph6;
pub mod graphml;
pub mod matrix;
pub mod mtx;
