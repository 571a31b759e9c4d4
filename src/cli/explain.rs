//! `outplay explain`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::boards::OneBoard;
use super::messages::note;
use crate::answer::Typed;
use crate::draw;
use crate::error::{Error, Result};
use crate::limits::Limits;

#[derive(clap::Args)]
pub struct Explain {
    /// A picture (.svg), or a page that steps through the game (.html)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Make this move first; a move of several parts is a CSV row, such as 2,3
    #[arg(long = "move", value_name = "M", allow_hyphen_values = true)]
    moves: Vec<Typed>,
    /// Follow best play for at most N moves, up to 1000
    #[arg(long, value_name = "N", default_value_t = draw::DEFAULT_LINE)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=1000))]
    line: u16,
    /// Show the board, the rules and a question, but nothing of the answer
    #[arg(long)]
    question: bool,
    #[command(flatten)]
    board: OneBoard,
}

impl Explain {
    pub fn run(self, limits: Limits) -> Result<()> {
        let extension = self.output.extension().unwrap_or_default();
        let is_page = match extension.to_ascii_lowercase().to_str() {
            Some("svg") => false,
            Some("html" | "htm") => true,
            _ => {
                let cause = "the output's name must end in .svg for a picture, or .html for a page";
                return Err(Error::input(cause));
            }
        };
        let mut session = self.board.solve(limits)?;
        session.follow(&self.moves)?;
        let story = if self.question {
            session.question()?
        } else {
            session.story(self.line.into())?
        };
        let drawing = if is_page {
            draw::page_of(&session, &story)?
        } else {
            draw::picture_of(&session, &story)?
        };
        let blame = |error| Error::from(error).in_file(&self.output.to_string_lossy());
        replace(&self.output, &drawing.text).map_err(blame)?;
        if !drawing.is_whole {
            note("the board is too large to draw whole, so only a part of it is shown in detail");
        }
        Ok(())
    }
}

/// Writes a file beside `path` and renames it, so that `path` is never left incomplete.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A rename would put a file in the place of a pipe, a device, or a link to a file that is yet to be made.
    let is_special = path.symlink_metadata().is_ok() && !path.is_file();
    if is_special {
        return fs::write(path, text);
    }
    // A link stays one, and the file that it names is replaced.
    let path = fs::canonicalize(path).unwrap_or(path.into());
    let folder = path.parent().unwrap_or(&path);
    // Made by `create_new`, it has the permissions of any new file, where a temporary one would be private.
    let mut file = tempfile::Builder::new()
        .prefix(".outplay-")
        .make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
