//! What a format implements. After its last board or its first error, a reader is not called again.

use crate::board::{EdgeList, Grid};
use crate::error::{Message, Result};
use crate::read::input::source::Source;

/// A format of graphs, and how far its input is read.
pub trait GraphReader: Send {
    /// The next graph, or `None` after the last. It waits for no input beyond that graph, where the format allows.
    fn next_graph(&mut self, source: &mut Source, notes: &mut Notes) -> Result<Option<EdgeList>>;
}

/// A format of grids, and how far its input is read.
pub trait GridReader: Send {
    /// The next grid, or `None` after the last.
    fn next_grid(&mut self, source: &mut Source) -> Result<Option<Grid>>;
}

/// What the user should know of how an input is read.
#[derive(Default)]
pub struct Notes {
    /// Whether weights were passed over.
    pub weighted: bool,
    /// A remark on a row that may not be what it was taken for.
    pub doubt: Option<Message>,
}

impl Notes {
    pub fn messages(&self) -> Vec<Message> {
        let mut messages = Vec::new();
        if self.weighted {
            messages.push("weights are ignored: every edge is one step".into());
        }
        if let Some(doubt) = &self.doubt {
            messages.push(doubt.clone());
        }
        messages
    }
}
