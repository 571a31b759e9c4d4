//! A game of geography in progress.
//!
//! A position keeps a maximum matching of the token and the vertices that it has not visited. The invariant is that this
//! covers the token only if every maximum matching does, so it tells the value. Any move of the loser keeps the invariant,
//! and so does the winner's move to the token's partner. Only after another move is there a search, for one augmenting path.

use std::sync::{Arc, OnceLock};

use super::Geography;
use super::solve::first_even_neighbor;
use crate::answer::{Move, Play, Typed, ValuedMoves, name, vertex_moves};
use crate::board::Graph;
use crate::error::{Error, Result};
use crate::kernels::{Forest, Matching};
use crate::limits::Limits;
use crate::value::{Outcome, Value};

/// The most vertices and edges together of a *small* board, on which a line can afford a search for each ply.
const MAX_SMALL_BOARD: u64 = 10_000;
/// The vertices and edges that may be searched to value the moves of a game's first plies unasked: about a second's worth.
const UNASKED_SEARCHING: u64 = 100_000_000;

#[derive(Clone)]
pub struct Walk<'a> {
    pub graph: &'a Graph,
    pub token: u32,
    pub plies: u64,
    /// The vertices that the token has left are removed from it. A copy of a position shares it until either moves.
    matching: Arc<Matching>,
    /// On a small board, once it is asked for: a matching that serves as well, and whose pairs the best line follows.
    plan: OnceLock<Matching>,
}

impl<'a> Walk<'a> {
    pub fn new(game: &Geography<'a>) -> Self {
        Self {
            graph: game.graph,
            token: game.start,
            plies: 0,
            matching: game.matching.clone(),
            plan: OnceLock::new(),
        }
    }

    pub fn value(&self) -> Value {
        value_if(self.is_won())
    }

    /// Whether the token has been on a vertex, and has left it.
    pub fn has_left(&self, vertex: u32) -> bool {
        self.matching.is_removed(vertex)
    }

    pub fn is_over(&self) -> bool {
        self.first_step().is_none()
    }

    /// The partner of a vertex in the matching by which the winner wins from here. In the best line, each of his moves
    /// goes to the token's partner. A vertex that the token has left has none.
    pub fn partner(&self, vertex: u32) -> Option<u32> {
        if !self.is_small() {
            return self.matching.partner(vertex);
        }
        self.plan.get_or_init(|| self.play_out()).partner(vertex)
    }

    /// The legal moves in board order, each with its value for its maker.
    pub fn valued_steps(&self) -> impl Iterator<Item = (u32, Value)> + use<> {
        let neighbors = self.graph.neighbors(self.token);
        let steps: Vec<_> = neighbors.filter(|&next| self.is_open(next)).collect();
        let wins: Vec<_> = if self.has_choice() {
            let mut rest = Matching::clone(&self.matching);
            rest.remove(self.token);
            let forest = Forest::full(&self.graph.links, &mut rest);
            steps.iter().map(|&next| forest.is_even(next)).collect()
        } else {
            vec![self.is_won(); steps.len()]
        };
        steps.into_iter().zip(wins.into_iter().map(value_if))
    }

    /// A move that keeps the outcome. The loser takes his first, and so does the winner on a small board. On a large one
    /// he takes the token's partner, which needs no search.
    pub fn best_step(&mut self) -> Option<u32> {
        let first = self.first_step();
        let Some(partner) = self.matching.partner(self.token) else {
            return first;
        };
        let is_solvers_choice = self.plies == 0;
        if is_solvers_choice || first == Some(partner) || !self.is_small() {
            return Some(partner);
        }
        let matching = Arc::make_mut(&mut self.matching);
        matching.remove(self.token);
        let forest = Forest::full(&self.graph.links, matching);
        let winning = first_even_neighbor(self.graph, self.token, &forest);
        let winning = winning.expect("the token's partner is a single, and so even");
        forest.attach(self.token, winning);
        Some(winning)
    }

    /// Makes a legal move.
    pub fn step(&mut self, next: u32) {
        self.update_plan(next);
        let matching = Arc::make_mut(&mut self.matching);
        let passed_over = matching
            .remove(self.token)
            .filter(|&partner| partner != next);
        self.token = next;
        self.plies += 1;
        let Some(passed_over) = passed_over else {
            return;
        };
        let Some(partner) = matching.partner(next) else {
            return;
        };
        // The move wins if the matching can do without its vertex. Any path that shows so ends in `partner`. It often
        // begins in `passed_over`, and two searches that meet are much smaller than one.
        matching.remove(next);
        if Forest::augment_from(&self.graph.links, matching, [partner, passed_over]) {
            matching.restore(next);
        } else {
            matching.pair(next, partner);
        }
    }

    fn is_won(&self) -> bool {
        !self.matching.is_single(self.token)
    }

    fn is_open(&self, vertex: u32) -> bool {
        vertex != self.token && !self.has_left(vertex)
    }

    fn first_step(&self) -> Option<u32> {
        let row = self.graph.row(self.token);
        row.iter().copied().filter(|&next| self.is_open(next)).min()
    }

    /// Whether the player to move wins, and has a move whose value only a search can tell.
    pub fn has_choice(&self) -> bool {
        let Some(partner) = self.matching.partner(self.token) else {
            return false;
        };
        let row = self.graph.row(self.token);
        row.iter()
            .any(|&next| next != partner && self.is_open(next))
    }

    fn is_small(&self) -> bool {
        self.graph.size() <= MAX_SMALL_BOARD
    }

    /// The winner's moves in the best line, with the matching that is left at its end. Each of those moves takes one pair
    /// from a maximum matching and leaves another, so together they are maximum.
    fn play_out(&self) -> Matching {
        let mut walk = Self {
            matching: self.matching.clone(),
            plan: OnceLock::new(),
            ..*self
        };
        let mut winning_moves = Vec::new();
        while let Some(next) = walk.best_step() {
            if walk.is_won() {
                winning_moves.push([walk.token, next]);
            }
            walk.step(next);
        }
        let mut plan = Arc::unwrap_or_clone(walk.matching);
        plan.restore(self.token);
        for [from, to] in winning_moves {
            plan.pair(from, to);
        }
        plan
    }

    /// Keeps the plan if this move is the one that it has foreseen.
    fn update_plan(&mut self, next: u32) {
        let Some(mut plan) = self.plan.take() else {
            return;
        };
        let foreseen = plan.remove(self.token).or_else(|| self.first_step());
        if foreseen == Some(next) {
            self.plan = plan.into();
        }
    }
}

fn value_if(wins: bool) -> Value {
    Value::of_outcome(if wins { Outcome::Win } else { Outcome::Loss })
}

impl Play for Walk<'_> {
    fn value(&self) -> Value {
        Walk::value(self)
    }

    fn turn(&self) -> usize {
        (self.plies % 2) as usize
    }

    fn moves(&self, _: &Limits) -> Result<ValuedMoves<'_>> {
        Ok(vertex_moves(self.valued_steps()))
    }

    fn is_broad(&self) -> bool {
        self.plies.saturating_mul(self.graph.size()) > UNASKED_SEARCHING && self.has_choice()
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(self.best_step().map(Move::Vertex))
    }

    fn read(&self, typed: &Typed) -> Result<Move> {
        let next = typed.neighbor(self.graph, self.token)?;
        if !self.is_open(next) {
            let next = name(self.graph, next);
            return Err(Error::input(format!("the token has been on {next}")));
        }
        Ok(Move::Vertex(next))
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        self.step(choice.vertices()[0]);
        Ok(())
    }
}
