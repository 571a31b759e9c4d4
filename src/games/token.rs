//! Token: any game written as a graph.
//!
//! For one token the graph is the game, so the engine's backward pass runs on it directly, without hashing. Nimbers
//! follow by peeling off vertices whose successors all have one, which leaves exactly those that can reach a cycle.
//! Both are O(n + m). Several tokens are the sum of their nimbers if all have one, and otherwise go to the engine.

use crate::board::{Csr, Graph};
use crate::engine::{Cell, Game, Moves, Solution, mex, settle};
use crate::error::{Error, Result};
use crate::machine::buffer::zeroed;
use crate::solver::{Monitor, Solver};
use crate::value::{Outcome, Value, best};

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

/// A solved game of [`token`]. A move is a token's vertex and where it goes.
#[derive(Debug)]
pub struct Token<'a> {
    pub(crate) graph: &'a Graph,
    /// In ascending order, as are the tokens of every position.
    pub(crate) starts: Vec<u32>,
    pub(crate) misere: bool,
    pub(super) cells: Vec<Cell>,
    /// Each vertex's nimber plus 1, or 0 for none.
    pub(super) nimbers: Vec<u32>,
    /// The game of several tokens, where nimbers do not decide it.
    pub(super) joint: Option<Solution<Tokens<'a>>>,
}

impl Solver {
    /// [`token`], within this solver's limits.
    pub fn token<'a>(
        &self,
        graph: &'a Graph,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<Token<'a>> {
        self.tokens(graph, starts.into_iter().collect(), false)
    }

    /// Token under misère play: whoever cannot move wins. There are no nimbers.
    pub fn misere_token<'a>(
        &self,
        graph: &'a Graph,
        starts: impl IntoIterator<Item = u32>,
    ) -> Result<Token<'a>> {
        self.tokens(graph, starts.into_iter().collect(), true)
    }

    pub(crate) fn tokens<'a>(
        &self,
        graph: &'a Graph,
        mut starts: Vec<u32>,
        misere: bool,
    ) -> Result<Token<'a>> {
        starts.sort_unstable();
        graph.check(
            *starts
                .last()
                .ok_or_else(|| Error::input("the game needs at least one token"))?,
        )?;
        graph.afford_search(&self.begin())?;
        let (rows, before) = (&graph.csr, graph.predecessors(&self.begin())?);
        let mut cells = zeroed(rows.len())?;
        for (vertex, cell) in (0..).zip(&mut cells) {
            *cell = match rows.degree(vertex) as u32 {
                0 => Cell::settled(if misere { Outcome::Win } else { Outcome::Loss }, 0),
                degree @ ..=Cell::MOST => Cell::open(degree, false),
                _ => {
                    return Err(Error::limit(
                        "a vertex has more than the limit of 2^30 edges",
                    ));
                }
            };
        }
        settle::<false>(&mut cells, &before, &mut Monitor::new(&self.begin()))?;
        let nimbers = if misere {
            zeroed(rows.len())?
        } else {
            peel(rows, &before)?
        };
        drop(before);
        let mut token = Token {
            graph,
            starts,
            misere,
            cells,
            nimbers,
            joint: None,
        };
        if token.starts.len() > 1 && token.nimber().is_none() {
            token.joint = Some(self.solve(Tokens { graph, misere }, [token.starts.clone()])?);
        }
        Ok(token)
    }
}

/// Each vertex's nimber plus 1, or 0 if it can reach a cycle.
fn peel(rows: &Csr, before: &Csr) -> Result<Vec<u32>> {
    let (mut nimbers, mut waiting, mut queue) = (
        zeroed(rows.len())?,
        zeroed(rows.len())?,
        zeroed(rows.len() + 1)?,
    );
    let (mut head, mut tail, mut marks) = (0, 0, Vec::new());
    for (vertex, waiting) in (0..).zip(&mut waiting) {
        (*waiting, queue[tail]) = (rows.degree(vertex) as u32, vertex);
        tail += usize::from(*waiting == 0);
    }
    while head < tail {
        rows.look_ahead(&queue[..tail], head);
        before.look_ahead(&queue[..tail], head);
        let vertex = queue[head];
        nimbers[vertex as usize] = 1 + mex(
            rows.row(vertex)
                .iter()
                .map(|&next| nimbers[next as usize] - 1),
            &mut marks,
        );
        for &earlier in before.row(vertex) {
            waiting[earlier as usize] -= 1;
            queue[tail] = earlier;
            tail += usize::from(waiting[earlier as usize] == 0);
        }
        head += 1;
    }
    Ok(nimbers)
}

/// The literal rules, for several tokens.
#[derive(Debug)]
pub(super) struct Tokens<'a> {
    graph: &'a Graph,
    misere: bool,
}

impl Game for Tokens<'_> {
    type State = Vec<u32>;

    fn moves(&self, tokens: &Vec<u32>, moves: &mut Moves<Vec<u32>>) {
        for from in occupied(tokens) {
            self.graph
                .csr
                .row(from)
                .iter()
                .for_each(|&to| moves.push(slide(tokens, (from, to))));
        }
    }

    fn outcome(&self, tokens: &Vec<u32>) -> Option<Outcome> {
        (self.misere
            && tokens
                .iter()
                .all(|&vertex| self.graph.csr.degree(vertex) == 0))
        .then_some(Outcome::Win)
    }
}

fn occupied(tokens: &[u32]) -> impl Iterator<Item = u32> {
    tokens.chunk_by(u32::eq).map(|pile| pile[0])
}

/// The tokens after a legal move.
pub(crate) fn slide(tokens: &[u32], (from, to): (u32, u32)) -> Vec<u32> {
    let mut tokens = tokens.to_vec();
    tokens.remove(tokens.partition_point(|&vertex| vertex < from));
    tokens.insert(tokens.partition_point(|&vertex| vertex < to), to);
    tokens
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
        u64::from(self.nimbers[vertex as usize]).checked_sub(1)
    }

    /// Each first move, in board order, with its value for the first player, that move counted.
    pub fn moves(&self) -> impl Iterator<Item = ((u32, u32), Value)> {
        self.moves_of(&self.starts)
    }

    /// Best play. In a draw it never ends. Where the value has no plies, it only keeps the outcome.
    pub fn line(&self) -> impl Iterator<Item = (u32, u32)> {
        let mut tokens = self.starts.clone();
        std::iter::from_fn(move || {
            best(self.moves_of(&tokens)).inspect(|&choice| tokens = slide(&tokens, choice))
        })
    }

    pub(crate) fn nimber_of(&self, tokens: &[u32]) -> Option<u64> {
        tokens
            .iter()
            .try_fold(0, |sum, &vertex| Some(sum ^ self.nimber_at(vertex)?))
    }

    pub(crate) fn value_of(&self, tokens: &[u32]) -> Value {
        match (tokens, &self.joint) {
            (&[vertex], _) => self.value_at(vertex),
            (_, Some(joint)) => joint
                .value(&tokens.to_vec())
                .expect("play stays among the listed positions"),
            (_, None) => Value::of_nimber(self.nimber_of(tokens)),
        }
    }

    pub(crate) fn moves_of(&self, tokens: &[u32]) -> impl Iterator<Item = ((u32, u32), Value)> {
        let sum = self
            .nimber_of(tokens)
            .filter(|_| tokens.len() > 1 && self.joint.is_none());
        let after = move |(from, to)| match sum {
            Some(sum) => Value::of_nimber(self.nimber_of(&[from, to]).map(|change| sum ^ change)),
            None => self.value_of(&slide(tokens, (from, to))),
        };
        let moves =
            occupied(tokens).flat_map(|from| self.graph.neighbors(from).map(move |to| (from, to)));
        moves.map(move |choice| (choice, after(choice).before_move(false)))
    }
}
