//! What a format implements. After its last board or its first error, a reader is not called again.

use super::{Request, Title};
use crate::board::{EdgeList, Grid};
use crate::error::{Message, Result};
use crate::read::input::source::Source;

/// A format of graphs, and how far its input is read.
pub trait GraphReader: Send {
    /// The next graph, or `None` after the last. It waits for no input beyond that graph, where the format allows.
    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>>;

    /// Whether the first graph takes the whole input, and so is the last.
    fn holds_one(&self) -> bool {
        false
    }

    /// The vertex that the last graph's header names after its sizes, by its number in the file.
    fn header_vertex(&self) -> Option<u32> {
        None
    }
}

/// A format of grids, and how far its input is read.
pub trait GridReader: Send {
    /// The next grid, or `None` after the last.
    fn next_grid(&mut self, source: &mut Source, notes: &mut Notes) -> Result<Option<Grid>>;
}

/// What the user should know of how an input is read. Each topic is spoken of once in a whole input.
#[derive(Default)]
pub struct Notes {
    topics: Vec<&'static str>,
    untold: Vec<Message>,
    /// Who hears of each further note, as it is made.
    pub listener: Option<fn(Message)>,
}

impl Notes {
    /// Makes a note, unless there has been one on this topic.
    #[inline]
    pub fn say<M: Into<Message>>(&mut self, topic: &'static str, message: impl FnOnce() -> M) {
        if !self.topics.contains(&topic) {
            self.topics.push(topic);
            match self.listener {
                Some(tell) => tell(message().into()),
                None => self.untold.push(message().into()),
            }
        }
    }

    /// Notes that the file has weights, unless the game takes them.
    #[inline]
    pub fn pass_over_weights(&mut self, request: &Request) {
        if !request.keeps_weights {
            self.say("weights", || request.weights_are_ignored());
        }
    }

    pub fn pass_over_a_title(&mut self, title: Title) {
        self.say("title", || title.note());
    }

    /// The notes that were made since the last call.
    pub fn take(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.untold)
    }
}
