//! The lines that start with `*`.

use super::fields::data_line;
use crate::error::Result;
use crate::read::input::row::MAX_ROW;
use crate::read::input::source::Source;
use crate::read::input::span::Span;

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Network,
    Vertices,
    /// An edge a line.
    Pairs {
        directed: bool,
    },
    /// A vertex and its neighbours on each line.
    Lists {
        directed: bool,
    },
    Matrix,
    Description,
    /// Data about vertices, which has a `*Vertices` line of its own.
    Data,
}

impl Section {
    /// The section that starts on the next line, which is not consumed. `None` at the end of the input.
    pub fn peek(source: &mut Source) -> Result<Option<Self>> {
        if let Some(line) = data_line(source)? {
            return Err(line.unexpected("a line such as \"*Vertices 4\""));
        }
        source.look(|source| source.line(MAX_ROW)?.as_ref().map(Self::of).transpose())
    }

    fn of(line: &Span) -> Result<Self> {
        let name = &line.text()[1..];
        let letters = name.iter().take_while(|byte| byte.is_ascii_alphabetic());
        let name: Vec<u8> = letters.map(u8::to_ascii_lowercase).collect();
        Ok(match &name[..] {
            b"network" => Self::Network,
            b"vertices" => Self::Vertices,
            b"arcs" => Self::Pairs { directed: true },
            b"edges" => Self::Pairs { directed: false },
            b"arcslist" => Self::Lists { directed: true },
            b"edgeslist" => Self::Lists { directed: false },
            b"matrix" => Self::Matrix,
            b"description" => Self::Description,
            b"partition" | b"vector" | b"permutation" | b"cluster" | b"hierarchy" => Self::Data,
            _ => return Err(line.unexpected("a section such as *Vertices, *Arcs or *Edges")),
        })
    }
}

/// Consumes the line that `Section::peek` has seen.
pub fn heading(source: &mut Source) -> Result<Span<'_>> {
    Ok(source.line(MAX_ROW)?.expect("the line has been seen"))
}

/// Passes over the section that `Section::peek` has seen.
pub fn pass_over(source: &mut Source) -> Result<()> {
    heading(source)?;
    while data_line(source)?.is_some() {}
    Ok(())
}
