//! Graphviz's DOT language. Attributes and ports are passed over: a vertex is called by its id.
//!
//! The parser is our own because it must stream, keep its own stack, and take all that Graphviz takes.

mod lexer;

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use lexer::{Lexer, Token};

use crate::board::Graph;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::machine::buffer::reserve;
use crate::read::DEEPEST;
use crate::read::draft::{Direction, Draft};
use crate::read::input::source::Source;
use crate::read::list::EdgeList;

/// Whether a graph starts here.
pub fn begins(source: &mut Source) -> bool {
    matches!(opening(&mut Lexer::new(source)), Ok(Some(_)))
}

/// Reads up to a graph's opening brace, and tells whether it is directed.
fn opening(lexer: &mut Lexer) -> Result<Option<bool>> {
    if lexer.advance()? == Token::Strict {
        lexer.advance()?;
    } else if lexer.token == Token::End {
        return Ok(None);
    }
    let directed = match lexer.token {
        Token::Graph => false,
        Token::Digraph => true,
        _ => return Err(lexer.unexpected("\"graph\" or \"digraph\"")),
    };
    if lexer.advance()? == Token::Id {
        lexer.advance()?;
    }
    if lexer.token == Token::Mark(b'{') {
        Ok(Some(directed))
    } else {
        Err(lexer.unexpected("\"{\""))
    }
}

/// The next graph. `weighted` is set if it has weights.
pub fn graph(source: &mut Source, weighted: &mut bool) -> Result<Option<Draft>> {
    let limits = source.limits.clone();
    let mut lexer = Lexer::new(source);
    let Some(directed) = opening(&mut lexer)? else {
        return Ok(None);
    };
    let (list, (stack, mentions, named)) = (EdgeList::new(&limits), Default::default());
    let mut parser = Parser {
        lexer,
        directed,
        list,
        stack,
        mentions,
        named,
        weighted,
        limits,
    };
    parser.body().map_err(|error| parser.lexer.blame(error))?;
    parser.list.finish(Direction::all(directed)).map(Some)
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    directed: bool,
    list: EdgeList,
    stack: Vec<Subgraph>,
    /// Every mention of a vertex within a subgraph. A subgraph is a range of these.
    mentions: Vec<u32>,
    /// A subgraph with a name can be opened again within its parent, so it has a number and several ranges.
    named: HashMap<(usize, Vec<u8>), (usize, Members)>,
    weighted: &'a mut bool,
    limits: Limits,
}

type Members = Vec<Range<usize>>;

/// A subgraph that is open.
struct Subgraph {
    /// Its parent's number and its name.
    key: Option<(usize, Vec<u8>)>,
    number: usize,
    start: usize,
    /// The vertices before the edge operator that leads to it.
    tails: Vec<u32>,
}

impl Parser<'_> {
    /// Reads statements through the closing brace, and not a token beyond.
    fn body(&mut self) -> Result<()> {
        let (mut tails, mut heads, mut in_edge, mut opened) = (Vec::new(), Vec::new(), false, 0);
        self.lexer.advance()?;
        loop {
            heads.clear();
            let token = self.lexer.token;
            match token {
                Token::Id => self.vertices(&mut heads, in_edge)?,
                Token::Subgraph | Token::Mark(b'{') => {
                    opened += 1;
                    self.open(opened, std::mem::take(&mut tails))?;
                    in_edge = false;
                    continue;
                }
                _ if in_edge => return Err(self.lexer.unexpected("a vertex or a subgraph")),
                Token::Mark(b'}') => match self.stack.pop() {
                    Some(subgraph) => tails = self.close(subgraph, &mut heads)?,
                    None => return Ok(()),
                },
                Token::Graph | Token::Default if self.lexer.advance()? == Token::Mark(b'[') => {}
                Token::Mark(b';') => {
                    self.lexer.advance()?;
                    continue;
                }
                _ => return Err(self.lexer.unexpected("a statement or \"}\"")),
            }
            let edges = (tails.len() as u64).saturating_mul(heads.len() as u64);
            if edges > 1 {
                Graph::afford(
                    0,
                    edges.saturating_add(self.list.pairs.len() as u64),
                    &self.limits,
                )?;
            }
            for from in tails.drain(..) {
                heads
                    .iter()
                    .try_for_each(|&to| self.list.push([from, to]))?;
            }
            in_edge = self.lexer.token == Token::Edge(self.directed);
            if in_edge {
                std::mem::swap(&mut tails, &mut heads);
                self.lexer.advance()?;
            } else if let Token::Edge(_) = self.lexer.token {
                return Err(Error::input(
                    "a digraph's edges are written \"->\", and a graph's \"--\"",
                ));
            } else {
                self.attributes()?;
            }
        }
    }

    /// A list of vertices with their ports, or else an assignment.
    fn vertices(&mut self, vertices: &mut Vec<u32>, in_edge: bool) -> Result<()> {
        loop {
            let name = std::mem::take(&mut self.lexer.text);
            if self.lexer.advance()? == Token::Mark(b'=') && !in_edge && vertices.is_empty() {
                return self.value();
            }
            vertices.push(self.list.vertex(&name)?);
            while self.lexer.token == Token::Mark(b':') {
                self.value()?;
            }
            if self.lexer.token != Token::Mark(b',') {
                break;
            }
            if self.lexer.advance()? != Token::Id {
                return Err(self.lexer.unexpected("a vertex"));
            }
        }
        if !self.stack.is_empty() {
            self.limits.afford(8 * self.mentions.len() as u64, || {
                "listing the subgraphs' vertices".into()
            })?;
            reserve(&mut self.mentions, vertices.len())?;
            self.mentions.extend_from_slice(vertices);
        }
        Ok(())
    }

    /// Passes over a mark and the id after it.
    fn value(&mut self) -> Result<()> {
        if self.lexer.advance()? != Token::Id {
            return Err(self.lexer.unexpected("a name, a number or a string"));
        }
        self.lexer.advance().map(drop)
    }

    fn attributes(&mut self) -> Result<()> {
        while self.lexer.token == Token::Mark(b'[') {
            while self.lexer.advance()? != Token::Mark(b']') {
                match self.lexer.token {
                    Token::Id => *self.weighted |= self.lexer.text == b"weight",
                    Token::Mark(b'=' | b',' | b';') => {}
                    _ => return Err(self.lexer.unexpected("an attribute or \"]\"")),
                }
            }
            self.lexer.advance()?;
        }
        Ok(())
    }

    fn open(&mut self, number: usize, tails: Vec<u32>) -> Result<()> {
        let mut key = None;
        if self.lexer.token == Token::Subgraph && self.lexer.advance()? == Token::Id {
            key = Some((
                self.stack.last().map_or(0, |parent| parent.number),
                self.lexer.text.clone(),
            ));
            self.lexer.advance()?;
        }
        if self.lexer.token != Token::Mark(b'{') {
            return Err(self.lexer.unexpected("\"{\""));
        }
        if self.stack.len() == DEEPEST {
            return Err(Error::limit(format!(
                "subgraphs are nested deeper than the limit of {DEEPEST}"
            )));
        }
        let number = key.clone().map_or(number, |key| {
            self.named.entry(key).or_insert((number, Vec::new())).0
        });
        self.stack.push(Subgraph {
            key,
            number,
            start: self.mentions.len(),
            tails,
        });
        self.lexer.advance().map(drop)
    }

    /// Lists the subgraph's vertices if an edge needs them, and returns the vertices that lead to it.
    fn close(&mut self, subgraph: Subgraph, members: &mut Vec<u32>) -> Result<Vec<u32>> {
        let mut own = Vec::new();
        let ranges = subgraph
            .key
            .and_then(|key| self.named.get_mut(&key))
            .map_or(&mut own, |named| &mut named.1);
        ranges.push(subgraph.start..self.mentions.len());
        if matches!(self.lexer.advance()?, Token::Edge(_)) || !subgraph.tails.is_empty() {
            let mut seen = HashSet::default();
            members.extend(
                ranges
                    .drain(..)
                    .flat_map(|range| &self.mentions[range])
                    .filter(|&&vertex| seen.insert(vertex)),
            );
            // The members stand for the ranges from now on, so that no mention is read twice for one subgraph.
            ranges.push(self.mentions.len()..self.mentions.len() + members.len());
            self.mentions.extend_from_slice(members);
        }
        Ok(subgraph.tails)
    }
}
