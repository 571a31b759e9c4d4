//! A game of token in progress: its moves, its words and its scene.

use foldhash::HashMap;

use super::listing::NIMBER;
use super::{Slide, Token, occupied, slide};
use crate::answer::notation::check_edge;
use crate::answer::{
    Depict, Fact, Mark, Move, ORDINALS, Part, Piece, Play, Scene, Step, Tell, Tone, Typed,
    UNNAMED_PLAYERS, ValuedMoves, name, noun,
};
use crate::board::Graph;
use crate::error::{Error, Result, count, some};
use crate::limits::Limits;
use crate::value::Value;

/// With more moves than this, a drawn position's best one is worth keeping.
const MANY_MOVES: usize = 64;
/// The nimbers that a reason spells out.
const MAX_NIMBERS_TOLD: usize = 12;

#[derive(Clone)]
pub struct Tokens<'a, 'g> {
    token: &'a Token<'g>,
    /// Their vertices, in ascending order.
    vertices: Vec<u32>,
    turn: usize,
    /// The best moves of drawn positions with many, to which a line can return without end.
    drawing_moves: HashMap<Vec<u32>, Slide>,
}

impl<'a, 'g> Tokens<'a, 'g> {
    pub fn new(token: &'a Token<'g>) -> Self {
        Self {
            token,
            vertices: token.starts.clone(),
            turn: 0,
            drawing_moves: HashMap::default(),
        }
    }

    /// The first of the best moves.
    pub fn best_slide(&mut self) -> Option<Slide> {
        if let Some(&known) = self.drawing_moves.get(&self.vertices) {
            return Some(known);
        }
        let value = self.value();
        let keeps_value = |&(_, worth): &(Slide, Value)| worth == value;
        let (best, _) = self.token.moves_of(&self.vertices).find(keeps_value)?;
        if value == Value::DRAW && self.arcs_out() > MANY_MOVES {
            self.drawing_moves.insert(self.vertices.clone(), best);
        }
        Some(best)
    }

    /// Makes a legal move.
    pub fn slide(&mut self, choice: Slide) {
        self.vertices = slide(&self.vertices, choice);
        self.turn = 1 - self.turn;
    }

    fn graph(&self) -> &'g Graph {
        self.token.rules.graph
    }

    fn arcs_out(&self) -> usize {
        occupied(&self.vertices)
            .map(|vertex| self.graph().row(vertex).len())
            .sum()
    }

    fn is_lone(&self) -> bool {
        self.vertices.len() == 1
    }

    fn nimber(&self) -> Option<u64> {
        self.token.nimber_of(&self.vertices)
    }

    /// A lone token's move is told by where it goes.
    fn move_of(&self, (from, to): Slide) -> Move {
        if self.is_lone() {
            Move::Vertex(to)
        } else {
            Move::Vertices(vec![from, to])
        }
    }

    fn slide_of(&self, choice: &Move) -> Slide {
        match *choice.vertices() {
            [to] => (self.vertices[0], to),
            [from, to] => (from, to),
            _ => unreachable!("a legal move names one vertex or two"),
        }
    }

    fn mark(&self, vertex: u32) -> Mark {
        let mut mark = Mark::valued(self.token.value_at(vertex));
        if let Some(nimber) = self.token.nimber_at(vertex) {
            mark.note += &format!(" *{nimber}");
        }
        mark
    }
}

impl Play for Tokens<'_, '_> {
    fn value(&self) -> Value {
        self.token.value_of(&self.vertices)
    }

    fn turn(&self) -> usize {
        self.turn
    }

    fn moves(&self, _: &Limits) -> Result<ValuedMoves<'_>> {
        let moves = self.token.moves_of(&self.vertices);
        Ok(Box::new(
            moves.map(|(choice, value)| (self.move_of(choice), value)),
        ))
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(self.best_slide().map(|choice| self.move_of(choice)))
    }

    fn read(&self, typed: &Typed) -> Result<Move> {
        let graph = self.graph();
        if self.is_lone() {
            return typed.neighbor(graph, self.vertices[0]).map(Move::Vertex);
        }
        let meaning = format!("a token's {} and where it goes", noun(graph));
        let ends = typed.vertices(graph, 2, &meaning)?;
        if !self.vertices.contains(&ends[0]) {
            let from = name(graph, ends[0]);
            return Err(Error::input(format!("no token is on {from}")));
        }
        check_edge(graph, ends[0], ends[1])?;
        Ok(Move::Vertices(ends))
    }

    fn next_part(&self, picked: &[u32]) -> Option<Part> {
        let graph = self.graph();
        let can_move = |&vertex: &u32| !graph.row(vertex).is_empty();
        match *picked {
            [] if !self.is_lone() => Some(Part {
                wanted: "the token to move".into(),
                options: occupied(&self.vertices).filter(can_move).collect(),
            }),
            [from] if !self.is_lone() => Some(Part {
                wanted: format!("where the token on {} goes", name(graph, from)),
                options: graph.neighbors(from).collect(),
            }),
            _ => None,
        }
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        self.slide(self.slide_of(choice));
        Ok(())
    }
}

impl Tell for Tokens<'_, '_> {
    fn players(&self) -> &'static [&'static str] {
        UNNAMED_PLAYERS
    }

    fn rules(&self) -> String {
        let which = if self.is_lone() { "the" } else { "one" };
        let fate = if self.token.rules.misere {
            "wins"
        } else {
            "loses"
        };
        format!(
            "The players take turns to move {which} token along an edge, \
             and whoever cannot move {fate}."
        )
    }

    fn sentence(&self) -> String {
        let value = self.value();
        let place = if self.is_lone() {
            let graph = self.graph();
            format!("from {} {}", noun(graph), name(graph, self.vertices[0]))
        } else {
            format!("with {}", count(self.vertices.len() as u64, "token"))
        };
        if value == Value::DRAW {
            return format!("A draw {place}: either player can keep the game going for ever.");
        }
        let wins = format!("The {} player wins", ORDINALS[self.winner()]);
        let Some(plies) = value.plies() else {
            let sum = self
                .nimber()
                .expect("only nimbers decide a game without its length");
            return format!("{wins} {place}: the exclusive or of their nimbers is {sum}.");
        };
        let plies = count(plies, "ply");
        let stuck = if self.token.rules.misere {
            "the winner"
        } else {
            "the other"
        };
        let mut sentence = format!("{wins} in {plies} {place}: {stuck} runs out of moves.");
        if let Some(nimber) = self.nimber() {
            sentence += &format!(" The nimber is {nimber}.");
        }
        sentence
    }

    fn reason(&self) -> String {
        if self.graph().maze().is_some() && self.value() == Value::DRAW {
            return "In a maze every step can be taken back, so whoever is to move always can."
                .into();
        }
        let noun = noun(self.graph());
        if self.is_lone() {
            return format!(
                "A {noun} is won if some move leads to a lost one, and lost if all lead to won \
                    ones. Otherwise play goes round for ever. A number after * is a nimber: the \
                    least number that no next {noun} has."
            );
        }
        let Some(sum) = self.nimber() else {
            return "Nimbers do not decide this game, so every position of the tokens is played out.".into();
        };
        let nimbers = self
            .vertices
            .iter()
            .filter_map(|&vertex| self.token.nimber_at(vertex));
        let terms = some(nimbers, MAX_NIMBERS_TOLD, " xor ", |nimber| {
            nimber.to_string()
        });
        format!(
            "A {noun}'s nimber, after the *, is the least number that no next {noun} has. The \
             player to move loses exactly if the tokens' nimbers cancel under exclusive or, and \
             here {terms} gives {sum}."
        )
    }

    fn tell(&self, choice: &Move) -> String {
        let (from, to) = self.slide_of(choice);
        let from = name(self.graph(), from);
        let to = name(self.graph(), to);
        let player = ORDINALS[self.turn];
        let which = if self.is_lone() { "the" } else { "a" };
        format!("The {player} player moves {which} token from {from} to {to}.")
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::new(NIMBER, self.nimber())]
    }
}

impl Depict for Tokens<'_, '_> {
    fn scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let legend = if self.is_lone() {
            [
                (Tone::Won, "whoever is to move here wins, in so many plies"),
                (Tone::Lost, "whoever is to move here loses"),
                (Tone::Drawn, "draw"),
            ]
        } else {
            [
                (
                    Tone::Won,
                    "a lone token here is a win for its mover, in so many plies",
                ),
                (Tone::Lost, "a loss for its mover"),
                (Tone::Drawn, "draw"),
            ]
        };
        let mut scene = Scene::new(|vertex| self.mark(vertex as u32), &legend);
        scene.numbers = "plies left with best play, or ∞";
        Ok(scene)
    }

    fn pieces(&self) -> Vec<Piece> {
        self.vertices
            .iter()
            .map(|&vertex| Piece::new(vertex, "token"))
            .collect()
    }

    fn steps(&self, choice: &Move) -> Vec<Step> {
        let (from, to) = self.slide_of(choice);
        vec![Step::new(from, to)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawn_line_lists_the_moves_of_a_hub_once() {
        let leaves = 2 * MANY_MOVES as u32;
        let star = Graph::undirected(leaves + 1, (1..=leaves).map(|leaf| (0, leaf))).unwrap();
        let token = crate::token(&star, [0]).unwrap();
        let mut tokens = Tokens::new(&token);
        for expected in [(0, 1), (1, 0), (0, 1), (1, 0)] {
            assert_eq!(tokens.best_slide(), Some(expected));
            tokens.slide(expected);
        }
        assert_eq!(tokens.drawing_moves.len(), 1);

        // A move that no search would find shows where the answer comes from.
        tokens.drawing_moves.insert(vec![0], (0, leaves));
        assert_eq!(tokens.best_slide(), Some((0, leaves)));
    }
}
