//! Solves a game into a file.

mod file;
