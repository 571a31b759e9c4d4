//! A game of toll in progress: its moves and its words.

use super::{Choices, FIRST, Toll};
use crate::answer::{
    Move, Play, Tell, Typed, UNNAMED_PLAYERS, ValuedMoves, brief_weight, edge_moves, name,
};
use crate::error::{Result, capital, some};
use crate::limits::Limits;
use crate::value::Value;

/// The edges whose sums a reason spells out.
const MAX_EDGES_TOLD: usize = 5;

#[derive(Clone)]
pub struct Payers<'a> {
    pub(super) toll: &'a Toll<'a>,
    pub(super) vertex: u32,
    turn: usize,
    value: Value,
    choices: Choices,
}

impl<'a> Payers<'a> {
    pub fn new(toll: &'a Toll<'a>) -> Self {
        Self {
            toll,
            vertex: toll.start,
            turn: FIRST,
            value: toll.value,
            choices: Choices::default(),
        }
    }
}

impl Play for Payers<'_> {
    fn value(&self) -> Value {
        self.value
    }

    fn turn(&self) -> usize {
        self.turn
    }

    fn moves(&self, limits: &Limits) -> Result<ValuedMoves<'_>> {
        let value_of = |to, weight| self.toll.value_of(self.turn, to, weight);
        edge_moves(self.toll.graph, self.vertex, value_of, limits)
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(self.choices.best(self.toll, self.vertex, self.turn))
    }

    fn read(&self, typed: &Typed) -> Result<Move> {
        let [cheapest, dearest] = typed.edges(self.toll.graph, self.vertex)?;
        Ok(if self.turn == FIRST {
            cheapest
        } else {
            dearest
        })
    }

    fn worth(&self, choice: &Move) -> Result<Option<Value>> {
        let (to, weight) = choice.edge();
        self.toll.value_of(self.turn, to, weight).map(Some)
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        let (to, _) = choice.edge();
        let next_turn = 1 - self.turn;
        self.value = self.toll.value_at(to, next_turn)?;
        self.vertex = to;
        self.turn = next_turn;
        Ok(())
    }
}

impl Tell for Payers<'_> {
    fn players(&self) -> &'static [&'static str] {
        UNNAMED_PLAYERS
    }

    fn rules(&self) -> String {
        "The players take turns to move the token along an edge, which costs its weight, and the game ends when it \
         cannot move. The first player wants it to end, at the least total cost. The second wants it never to end, \
         or else at the greatest."
            .into()
    }

    fn sentence(&self) -> String {
        let place = name(self.toll.graph, self.vertex);
        match self.value.cost() {
            None => format!(
                "A draw: from {place}, the second player can keep the token moving for ever."
            ),
            Some(_) if self.toll.graph.row(self.vertex).is_empty() => {
                format!("The first player wins: the token cannot leave {place}.")
            }
            Some(cost) => format!(
                "The first player wins at a cost of {cost} from {place}: \
                 he can force an end for that, and the second player can prevent a cheaper one."
            ),
        }
    }

    fn reason(&self) -> String {
        let rule = "A vertex shows what is still to pay if the 1st player is to move there, and if the 2nd is; \
                    ∞ means that the game never ends. Without an edge that is 0. Otherwise each edge gives its weight \
                    plus the other player's figure at its end: the first player takes the least, the second the greatest.";
        let graph = self.toll.graph;
        let sum = |(to, weight)| {
            let rest = self.toll.figure(to, 1 - self.turn);
            format!("{} + {rest} by {}", brief_weight(weight), name(graph, to))
        };
        let edges = graph.weighted_row(self.vertex).into_iter().flatten();
        let sums = some(edges, MAX_EDGES_TOLD, ", ", sum);
        if sums.is_empty() {
            return rule.into();
        }
        let place = name(graph, self.vertex);
        format!(
            "{rule} From {place}, {} has {sums}.",
            UNNAMED_PLAYERS[self.turn]
        )
    }

    fn tell(&self, choice: &Move) -> String {
        let (to, weight) = choice.edge();
        let player = capital(UNNAMED_PLAYERS[self.turn]);
        let to = name(self.toll.graph, to);
        format!("{player} moves the token to {to}, which costs {weight}.")
    }
}
