//! A game's options: what each one is, and what a user has given for them.

use super::cells::{add_holders, default_cell};
use super::notation::{find_vertex, find_vertices};
use crate::board::Graph;
use crate::error::Result;
use crate::limits::Limits;

/// An option of a game: a flag of the command, a keyword in Python, and a field in the browser. Games may share one
/// by its name.
#[derive(Debug)]
pub struct Setting {
    /// Its name, with underscores between words.
    pub name: &'static str,
    /// What it takes.
    pub kind: SettingKind,
    /// A line of help, with the default.
    pub help: &'static str,
    pub(crate) marks: Marks,
}

/// The characters that give an option its default in a maze.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Marks {
    None,
    /// The one cell that holds the first of these to appear.
    First(&'static str),
    /// All cells that hold any of these.
    All(&'static str),
}

impl Setting {
    /// Where the one piece of a game begins.
    pub(crate) const START: Self = Self {
        name: "start",
        kind: SettingKind::Vertex,
        help: "the start vertex [default: the lowest-numbered, or the first named; in a maze, A, J, S, P or @]",
        marks: Marks::First("AJSP@"),
    };
}

/// What an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingKind {
    /// One vertex.
    Vertex,
    /// Any number of vertices.
    Vertices,
    /// A whole number from 1.
    Count,
    /// Nothing: it is on or off.
    Switch,
}

/// What a user has given for an option.
#[derive(Clone, Debug)]
pub enum Given {
    /// Vertices by their names, which each board resolves for itself.
    Names(Vec<String>),
    /// A whole number from 1.
    Count(u32),
    /// A switch is on.
    On,
}

/// The options that a user has given. The others take their defaults.
#[derive(Clone, Debug, Default)]
pub struct Settings(Vec<(&'static str, Given)>);

impl Settings {
    /// Gives an option what its kind takes.
    pub fn give(&mut self, setting: &Setting, given: Given) {
        self.0.push((setting.name, given));
    }

    pub(crate) fn given(&self, setting: &Setting) -> Option<&Given> {
        let entry = self.0.iter().find(|(name, _)| *name == setting.name);
        entry.map(|(_, given)| given)
    }

    /// The vertices that are given or, failing that, the one that a maze marks.
    pub(crate) fn vertices(&self, setting: &Setting, graph: &Graph) -> Result<Vec<u32>> {
        if let Some(Given::Names(names)) = self.given(setting)
            && !names.is_empty()
        {
            return find_vertices(graph, names);
        }
        match (graph.maze(), setting.marks) {
            (Some(maze), Marks::First(marks)) => Ok(vec![default_cell(maze, setting.name, marks)?]),
            _ => Ok(Vec::new()),
        }
    }

    /// The vertices that are given, where a mark stands for all the cells that hold it; or, failing that, all that a
    /// maze marks. `None` is not the same as an empty list.
    pub(crate) fn all_vertices(
        &self,
        setting: &Setting,
        graph: &Graph,
        limits: &Limits,
    ) -> Result<Option<Vec<u32>>> {
        let mut vertices = Vec::new();
        match (self.given(setting), graph.maze()) {
            (Some(Given::Names(names)), None) => vertices = find_vertices(graph, names)?,
            (Some(Given::Names(names)), Some(maze)) => {
                for name in names {
                    let is_a_mark = match name.parse() {
                        Ok(mark) => add_holders(maze, mark, &mut vertices, limits)?,
                        Err(_) => false,
                    };
                    if !is_a_mark {
                        vertices.push(find_vertex(graph, name)?);
                    }
                }
            }
            (_, Some(maze)) => {
                let Marks::All(marks) = setting.marks else {
                    return Ok(None);
                };
                for mark in marks.chars() {
                    add_holders(maze, mark, &mut vertices, limits)?;
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(vertices))
    }

    /// Where the one piece of a game begins.
    pub(crate) fn start(&self, graph: &Graph) -> Result<u32> {
        Ok(self.vertex(&Setting::START, graph)?.unwrap_or(0))
    }

    pub(crate) fn vertex(&self, setting: &Setting, graph: &Graph) -> Result<Option<u32>> {
        Ok(self.vertices(setting, graph)?.first().copied())
    }

    pub(crate) fn count(&self, setting: &Setting) -> Option<u32> {
        match self.given(setting)? {
            Given::Count(count) => Some(*count),
            Given::Names(_) | Given::On => None,
        }
    }

    pub(crate) fn is_on(&self, setting: &Setting) -> bool {
        matches!(self.given(setting), Some(Given::On))
    }
}
