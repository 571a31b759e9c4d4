//! What detection is given beside the content, and what it gives back.

use crate::error::{Error, Hint, Message, Result, quoted};
use crate::read::formats::{Format, Request, weight};

/// What the user and the file's name say.
pub struct Clues {
    pub format: Option<Format>,
    /// Whether a table has a row of column names.
    pub header: Option<bool>,
    /// Whether edges go one way.
    pub directed: Option<bool>,
    pub request: Request,
    /// The name's last extension but for `.gz`, in lower case. It is empty if there is none.
    pub extension: String,
}

impl Clues {
    pub fn extension_of(file_name: &str) -> String {
        let name = file_name.to_lowercase();
        match name.trim_end_matches(".gz").rsplit_once('.') {
            Some((_, extension)) => extension.into(),
            None => String::new(),
        }
    }

    /// The format that the user names, or implies by naming walls.
    pub(super) fn stated_format(&self) -> Option<Format> {
        let has_walls = self.request.wall.is_some();
        self.format.or(has_walls.then_some(Format::Maze))
    }

    /// Whether the user or the name says that the rows are lists or cells, which have no header of edges.
    pub(super) fn rules_out_edges(&self) -> bool {
        match self.format {
            Some(format) => matches!(format, Format::Adjlist | Format::Adjmatrix),
            None => matches!(&self.extension[..], "adjlist" | "adj"),
        }
    }

    /// Fails if the user or the game asks for what this format does not have.
    pub fn check_against(&self, format: Format) -> Result<()> {
        let lacks = |hint: Hint, why: &str| {
            let cause = format!(" does not apply: the input is read as {format}, {why}");
            Err(Error::input(Message::from(hint).and(cause)))
        };
        if self.request.wall.is_some() && format != Format::Maze {
            return lacks(Hint::Wall, "which has no walls");
        }
        if self.request.keeps_weights && format != Format::Matrix {
            self.check_weights(format)?;
        }
        let Some(choice) = &self.request.columns else {
            return Ok(());
        };
        match format {
            Format::Edges | Format::Json => Ok(()),
            Format::Graphml | Format::Gml | Format::Dot => {
                if choice.ends == ["source", "target"] || choice.ends == ["1", "2"] {
                    return Ok(());
                }
                lacks(Hint::Columns, "whose ends are source and target")
            }
            _ => lacks(Hint::Columns, "which has no columns to choose"),
        }
    }

    /// Fails if this format has no weights, or none with the name that the user gives.
    fn check_weights(&self, format: Format) -> Result<()> {
        let has_names = matches!(
            format,
            Format::Edges | Format::Json | Format::Graphml | Format::Gml | Format::Dot
        );
        match (format, &self.request.weight) {
            (Format::Graph6 | Format::Maze, _) => {
                Err(weight::none_in(&format!("the format {format}")))
            }
            (_, Some(name)) if !has_names => Err(Error::input(format!(
                "no weights are called {}: in the format {format} they have no name but \"weight\"",
                quoted(name)
            ))),
            _ => Ok(()),
        }
    }

    /// Whether the file is named as a contest's input is.
    pub(super) fn is_named_as_contest(&self) -> bool {
        self.extension == "in"
    }

    /// Whether the file is named as a spreadsheet's table is.
    pub(super) fn is_named_as_table(&self) -> bool {
        matches!(&self.extension[..], "csv" | "tsv")
    }

    pub(super) fn is_named_as_edges(&self) -> bool {
        self.is_named_as_table() || matches!(&self.extension[..], "edges" | "edgelist" | "el")
    }
}

/// An input's format, and a reader that is ready for its first board.
pub struct Detected<R: ?Sized> {
    pub format: Format,
    pub reader: Box<R>,
}
