//! `outplay explain`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::boards::{Boards, Which};
use crate::answer::Story;
use crate::draw::{self, Subject};
use crate::error::{Error, Result};
use crate::limits::Limits;

#[derive(clap::Args)]
pub struct Explain {
    /// A picture (.svg), or a page that steps through the game (.html)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Make this move first; a move of several parts is a CSV row, such as 2,3
    #[arg(long = "move", value_name = "M", allow_hyphen_values = true)]
    moves: Vec<String>,
    /// Follow best play for at most N moves, up to 1000
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(..=1000))]
    line: u16,
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    which: Which,
}

impl Explain {
    pub fn run(self, limits: Limits) -> Result<()> {
        let draw = match self
            .output
            .extension()
            .map(|extension| extension.to_ascii_lowercase())
        {
            Some(extension) if extension == "svg" => draw::picture,
            Some(extension) if extension == "html" || extension == "htm" => draw::page,
            _ => {
                return Err(Error::input(
                    "the output's name must end in .svg for a picture, or .html for a page",
                ));
            }
        };
        self.boards
            .solve_one(&self.which, limits, |game, board, answer| {
                let story = &Story::new(answer, board, &self.moves, self.line.into())?;
                let text = draw(Subject {
                    game,
                    board,
                    answer,
                    story,
                })?;
                replace(&self.output, &text)
                    .map_err(|error| Error::from(error).in_file(&self.output.to_string_lossy()))
            })
    }
}

/// Writes a file beside `path` and renames it, so that `path` is never left incomplete.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or(path.into());
    let draft = path.with_file_name(format!(".outplay-{:016x}.tmp", fastrand::u64(..)));
    let mut file = File::create_new(&draft)?;
    let keep_permissions =
        fs::metadata(&path).map_or(Ok(()), |old| file.set_permissions(old.permissions()));
    let written = keep_permissions
        .and_then(|()| file.write_all(text.as_bytes()))
        .and_then(|()| file.sync_all());
    drop(file);
    written
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| _ = fs::remove_file(&draft))
}
