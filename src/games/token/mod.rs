//! Token: any game written as a graph.

mod listing;
mod position;
mod rules;
mod solve;
mod verify;

pub(super) use listing::LISTING;
use position::Tokens;
use rules::{Rules, occupied, slide};
use solve::Nimber;

use crate::board::Graph;
use crate::engine::{Cell, Solution};
use crate::error::Result;
use crate::solver::Solver;
use crate::value::Value;

/// A move: a token's vertex, and where it goes.
type Slide = (u32, u32);

/// Solves token: a turn moves one of the tokens along an edge, and whoever cannot move loses.
///
/// It fails if there is no start or no such vertex, or memory runs out.
///
/// ```
/// let graph = outplay::Graph::directed(4, [(0, 1), (0, 2), (1, 2), (3, 2)])?;
/// assert_eq!(outplay::token(&graph, [0])?.nimber(), Some(2));
/// assert_eq!(outplay::token(&graph, [1, 3])?.value().to_string(), "loss");
/// # Ok::<(), outplay::Error>(())
/// ```
pub fn token(graph: &Graph, starts: impl IntoIterator<Item = u32>) -> Result<Token<'_>> {
    Solver::new().token(graph, starts)
}

impl Solver {
    /// [`token`], within this solver's limits.
    pub fn token<'a>(
        &self,
        graph: &'a Graph,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<Token<'a>> {
        let rules = Rules {
            graph,
            misere: false,
        };
        solve::solve(rules, starts.into_iter().collect(), &self.begin())
    }

    /// Token under misère play: whoever cannot move wins. There are no nimbers.
    pub fn misere_token<'a>(
        &self,
        graph: &'a Graph,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<Token<'a>> {
        let rules = Rules {
            graph,
            misere: true,
        };
        solve::solve(rules, starts.into_iter().collect(), &self.begin())
    }
}

/// A solved game of [`token`]. A move is a token's vertex and where it goes.
#[derive(Debug)]
pub struct Token<'a> {
    rules: Rules<'a>,
    /// In ascending order, as are the tokens of every position.
    starts: Vec<u32>,
    /// The value of a lone token on each vertex.
    cells: Vec<Cell>,
    nimbers: Vec<Nimber>,
    /// The game of several tokens, where nimbers do not decide it.
    joint: Option<Solution<Rules<'a>>>,
}

impl Token<'_> {
    /// The value for the first player. Where several tokens are decided by their nimbers, it has no plies.
    pub fn value(&self) -> Value {
        self.value_of(&self.starts)
    }

    /// The exclusive or of the tokens' nimbers, if all have one.
    pub fn nimber(&self) -> Option<u64> {
        self.nimber_of(&self.starts)
    }

    /// The value of a lone token on `vertex`.
    ///
    /// # Panics
    /// If there is no such vertex.
    pub fn value_at(&self, vertex: u32) -> Value {
        self.cells[vertex as usize].value()
    }

    /// The nimber of `vertex`. Under normal play it has one unless it can reach a cycle.
    ///
    /// # Panics
    /// If there is no such vertex.
    pub fn nimber_at(&self, vertex: u32) -> Option<u64> {
        self.nimbers[vertex as usize].get().map(u64::from)
    }

    /// Each first move, in board order, with its value for the first player, that move counted.
    pub fn moves(&self) -> impl Iterator<Item = ((u32, u32), Value)> {
        self.moves_of(&self.starts)
    }

    /// Best play. In a draw it never ends. Where the value has no plies, it only keeps the outcome.
    pub fn line(&self) -> impl Iterator<Item = (u32, u32)> {
        let mut tokens = Tokens::new(self);
        std::iter::from_fn(move || {
            let choice = tokens.best_slide()?;
            tokens.slide(choice);
            Some(choice)
        })
    }

    fn nimber_of(&self, tokens: &[u32]) -> Option<u64> {
        let mut sum = 0;
        for &vertex in tokens {
            sum ^= self.nimber_at(vertex)?;
        }
        Some(sum)
    }

    fn value_of(&self, tokens: &[u32]) -> Value {
        if let [vertex] = *tokens {
            return self.value_at(vertex);
        }
        match &self.joint {
            Some(joint) => joint
                .value(&tokens.to_vec())
                .expect("play stays among the listed positions"),
            None => Value::of_nimber(self.nimber_of(tokens)),
        }
    }

    fn moves_of(&self, tokens: &[u32]) -> impl Iterator<Item = (Slide, Value)> {
        let graph = self.rules.graph;
        let slides =
            occupied(tokens).flat_map(move |from| graph.neighbors(from).map(move |to| (from, to)));
        let sum = self.nimber_of(tokens);
        slides.map(move |choice| {
            (
                choice,
                self.value_after(tokens, sum, choice).before_move(false),
            )
        })
    }

    /// The value that a move leaves, where the tokens' nimbers have this `sum`. Only the engine needs the new tokens.
    fn value_after(&self, tokens: &[u32], sum: Option<u64>, (from, to): Slide) -> Value {
        if tokens.len() == 1 {
            return self.value_at(to);
        }
        if self.joint.is_some() {
            return self.value_of(&slide(tokens, (from, to)));
        }
        let change = self.nimber_of(&[from, to]);
        Value::of_nimber(sum.zip(change).map(|(sum, change)| sum ^ change))
    }

    fn bytes(&self) -> u64 {
        let own = size_of_val(&self.cells[..]) + size_of_val(&self.nimbers[..]);
        own as u64 + self.joint.as_ref().map_or(0, Solution::bytes)
    }
}
