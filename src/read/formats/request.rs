//! What the user and the game ask of a file's graphs.

use crate::board::GraphBuilder;
use crate::error::{Error, Hint, Message, Result};
use crate::limits::Limits;

/// What a weight is called where the user does not say.
pub const WEIGHT_NAME: &str = "weight";

/// Whether a column has that name, in any case.
pub fn is_called_weight(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(WEIGHT_NAME.as_bytes())
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The columns that the user has chosen.
    pub columns: Option<Choice>,
    /// The characters that are a maze's walls, if the user says.
    pub wall: Option<String>,
    /// Whether the game needs a weight on every edge.
    pub keeps_weights: bool,
    /// The column or the attribute of the weights, if the user names it apart from `columns`.
    pub weight: Option<String>,
    /// The option that would make the game take weights, if it has one.
    pub weights_switch: Option<&'static str>,
    /// What to say of a maze that holds all of some marks, which shows it to be meant for another game.
    pub notes_on_marks: Vec<(String, String)>,
}

impl Request {
    /// What is said of a file whose weights are not kept.
    pub fn weights_are_ignored(&self) -> Message {
        let note = Message::from("weights are ignored: every edge is one step");
        match self.weights_switch {
            Some(name) => note.and(", unless you use ").and(Hint::Setting(name)),
            None => note,
        }
    }

    /// An empty graph, which keeps weights if they are asked for.
    #[inline]
    pub fn builder(&self, limits: &Limits) -> GraphBuilder {
        let mut graph = GraphBuilder::new(limits);
        if self.keeps_weights {
            graph.keep_weights();
        }
        graph
    }

    /// Asks for the weights that are called `name`. The usual name is no choice, so it serves where weights have none.
    pub fn keep_weights(&mut self, name: &str) {
        self.keeps_weights = true;
        self.weight = (name != WEIGHT_NAME).then(|| name.into());
    }

    /// What the user calls the column or the attribute that holds the weights.
    pub fn chosen_weight(&self) -> Option<&str> {
        let choice = self.columns.as_ref();
        let among_columns = choice.and_then(|choice| choice.weight.as_deref());
        among_columns.or(self.weight.as_deref())
    }

    /// The name of the column or the attribute that holds the weights.
    pub fn weight_name(&self) -> &str {
        self.chosen_weight().unwrap_or(WEIGHT_NAME)
    }
}

/// Columns as a user calls them: by their names, or by numbers from 1.
#[derive(Clone, Debug)]
pub struct Choice {
    pub ends: [String; 2],
    pub weight: Option<String>,
}

impl Choice {
    /// The two ends, and perhaps the weight.
    pub fn new(columns: &[String]) -> Result<Self> {
        match columns {
            [from, to, weight @ ..] if weight.len() <= 1 => Ok(Self {
                ends: [from.clone(), to.clone()],
                weight: weight.first().cloned(),
            }),
            _ => Err(Error::input(
                "the columns are two or three: the two ends, and perhaps the weight",
            )),
        }
    }
}
