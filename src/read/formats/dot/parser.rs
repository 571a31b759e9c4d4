//! DOT's statements.
//!
//! An edge statement is a chain of operands, each a list of vertices or a subgraph, and has an edge from every vertex
//! of one operand to every vertex of the next. A subgraph holds statements in turn, so the chain that leads to it waits
//! on a stack, and the parser does not recurse.
//!
//! Most statements need a vertex only as the end of an edge. Their operands hold the tickets of a [`NameQueue`].

use std::mem;

use super::attributes::{Attributes, Label, Owner};
use super::lexer::{Lexer, Token};
use super::subgraphs::{Operand, Subgraphs};
use super::weighted::WeightedEdges;
use crate::board::{EdgeList, GraphBuilder, NameQueue, Words};
use crate::error::{Error, Result};
use crate::read::formats::{GraphReader, Notes, Request};
use crate::read::input::decode;
use crate::read::input::source::Source;

/// A DOT file, which may hold several graphs.
pub struct Dot;

impl GraphReader for Dot {
    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        let limits = source.limits.clone();
        let mut lexer = Lexer::new(source);
        let Some(Opening {
            is_strict,
            directed,
        }) = opening(&mut lexer)?
        else {
            return Ok(None);
        };
        let weighted = || WeightedEdges::new(is_strict, directed, &limits);
        let mut parser = Parser {
            lexer,
            directed,
            graph: request.builder(&limits),
            weighted: request.keeps_weights.then(weighted),
            subgraphs: Subgraphs::new(&limits),
            chain: Chain::default(),
            waiting: Vec::new(),
            heads: Operand::default(),
            name: Vec::new(),
            queue: NameQueue::default(),
            has_tickets: false,
            has_labels: false,
            request,
            notes,
        };
        parser.body().map_err(|error| parser.lexer.blame(error))?;
        if let Some(weighted) = parser.weighted {
            weighted.finish(&mut parser.graph, request.weight_name())?;
        }
        parser.graph.set_directed(directed);
        parser.graph.finish().map(Some)
    }
}

/// Whether a graph starts here.
pub fn begins(source: &mut Source) -> bool {
    matches!(opening(&mut Lexer::new(source)), Ok(Some(_)))
}

/// What a graph says before its opening brace.
struct Opening {
    is_strict: bool,
    directed: bool,
}

/// Reads up to a graph's opening brace. `None` at the end of the input.
fn opening(lexer: &mut Lexer) -> Result<Option<Opening>> {
    if lexer.advance()? == Token::End {
        return Ok(None);
    }
    let is_strict = lexer.token == Token::Strict;
    if is_strict {
        lexer.advance()?;
    }
    let directed = match lexer.token {
        Token::Graph => false,
        Token::Digraph => true,
        _ => return Err(lexer.unexpected("\"graph\" or \"digraph\"")),
    };
    if lexer.advance()? == Token::Id {
        lexer.advance()?;
    }
    lexer.expect_opening_brace()?;
    Ok(Some(Opening {
        is_strict,
        directed,
    }))
}

/// A statement, as far as it is read.
#[derive(Default)]
struct Chain {
    /// The operand before the last edge operator.
    tails: Operand,
    has_operator: bool,
    /// The line of that operator.
    line: u64,
    /// How many weighted edges belong to the statements around it.
    outer_edges: usize,
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    directed: bool,
    graph: GraphBuilder,
    /// The edges, if weights are kept.
    weighted: Option<WeightedEdges>,
    subgraphs: Subgraphs,
    chain: Chain,
    /// For each open subgraph, the chain that leads to it.
    waiting: Vec<Chain>,
    /// The operand that is being read.
    heads: Operand,
    /// The id before the last token.
    name: Vec<u8>,
    queue: NameQueue,
    /// Whether the operands of this statement hold tickets, and not vertices.
    has_tickets: bool,
    has_labels: bool,
    request: &'a Request,
    notes: &'a mut Notes,
}

impl Parser<'_> {
    /// Reads statements through the closing brace, and not a token beyond.
    fn body(&mut self) -> Result<()> {
        const A_STATEMENT: &str = "a statement or \"}\"";
        self.lexer.advance()?;
        loop {
            match self.lexer.token {
                Token::Id => {
                    self.vertices()?;
                    self.end_operand()?;
                }
                Token::Subgraph | Token::Mark(b'{') => self.open_subgraph()?,
                _ if self.chain.has_operator => {
                    return Err(self.lexer.unexpected("a vertex or a subgraph"));
                }
                Token::Mark(b'}') if self.subgraphs.is_outside() => return self.look_up(),
                Token::Mark(b'}') => {
                    self.close_subgraph()?;
                    self.end_operand()?;
                }
                keyword @ (Token::Graph | Token::Node | Token::Edge) => {
                    if self.lexer.advance()? != Token::Mark(b'[') {
                        return Err(self.lexer.unexpected(A_STATEMENT));
                    }
                    let defaults = self.attributes(keyword)?;
                    self.subgraphs.set_defaults(&defaults);
                }
                Token::Mark(b';') => {
                    self.lexer.advance()?;
                }
                _ => return Err(self.lexer.unexpected(A_STATEMENT)),
            }
        }
    }

    /// Adds the edges that lead to the operand in `heads`, and reads what follows it: an operator, or attributes.
    fn end_operand(&mut self) -> Result<()> {
        if !self.chain.tails.is_empty() && !self.heads.is_empty() {
            self.add_edges()?;
        }
        self.chain.tails.clear();
        match self.lexer.token {
            Token::Operator { directed } if directed == self.directed => {
                mem::swap(&mut self.chain.tails, &mut self.heads);
                self.chain.has_operator = true;
                self.chain.line = self.lexer.line();
                self.lexer.advance()?;
            }
            Token::Operator { .. } => {
                let cause = "a digraph's edges are written \"->\", and a graph's \"--\"";
                return Err(Error::input(cause));
            }
            _ => self.end_statement()?,
        }
        self.heads.clear();
        Ok(())
    }

    fn add_edges(&mut self) -> Result<()> {
        self.subgraphs.list(&mut self.chain.tails)?;
        self.subgraphs.list(&mut self.heads)?;
        let tails = &self.chain.tails.vertices;
        let heads = &self.heads.vertices;
        let edges = (tails.len() as u64).saturating_mul(heads.len() as u64);
        if edges > 1 {
            let total = edges.saturating_add(self.graph.edge_count() as u64);
            self.graph.afford(0, total)?;
        }
        for &from in tails {
            for &to in heads {
                match &mut self.weighted {
                    None => self.graph.add_edge([from, to])?,
                    Some(weighted) => {
                        let default = self.subgraphs.defaults.weight.flatten();
                        weighted.add([from, to], default, self.chain.line)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Reads any attributes, which are those of the statement's edges or else of the vertices in `heads`.
    fn end_statement(&mut self) -> Result<()> {
        let has_edges = mem::take(&mut self.chain.has_operator);
        let mut weight = None;
        if self.lexer.token == Token::Mark(b'[') {
            let attributes = self.attributes(if has_edges { Token::Edge } else { Token::Node })?;
            weight = attributes.weight;
            if let Some(label) = attributes.label {
                self.look_up()?;
                for place in 0..self.heads.vertices.len() {
                    self.label(self.heads.vertices[place], &label)?;
                }
            }
        }
        if let Some(weighted) = &mut self.weighted {
            weighted.end_statement(self.chain.outer_edges, weight);
        }
        Ok(())
    }

    /// Reads the attributes of what this keyword stands for.
    fn attributes(&mut self, keyword: Token) -> Result<Attributes> {
        let directed = self.directed;
        let owner = match keyword {
            Token::Node => Owner::Vertex,
            Token::Edge => Owner::Edge { directed },
            _ => Owner::Other,
        };
        Attributes::read(&mut self.lexer, owner, self.request, self.notes)
    }

    /// Reads a list of vertices with their ports into `heads`, or else passes over an assignment.
    fn vertices(&mut self) -> Result<()> {
        loop {
            mem::swap(&mut self.name, &mut self.lexer.text);
            let starts_statement = !self.chain.has_operator && self.heads.is_empty();
            if self.lexer.advance()? == Token::Mark(b'=') && starts_statement {
                return self.value();
            }
            if starts_statement {
                self.has_tickets = self.can_wait();
            }
            self.add_vertex()?;
            while self.lexer.token == Token::Mark(b':') {
                self.value()?;
            }
            if self.lexer.token != Token::Mark(b',') {
                return Ok(());
            }
            if self.lexer.advance()? != Token::Id {
                return Err(self.lexer.unexpected("a vertex"));
            }
        }
    }

    /// Adds the vertex called `name` to `heads`. A default label is for those that are new.
    fn add_vertex(&mut self) -> Result<()> {
        if self.has_tickets && !self.queue.is_full() {
            let name = decode::name(&self.name);
            let ticket = self.queue.push(&self.graph, &name, self.lexer.line())?;
            self.heads.vertices.push(ticket);
            return Ok(());
        }
        self.look_up()?;
        let known = self.graph.words().map_or(0, Words::len);
        let vertex = self.graph.vertex(&decode::name(&self.name))?;
        if vertex as usize == known
            && let Some(label) = self.subgraphs.defaults.label.clone()
            && !label.is_idle()
        {
            self.label(vertex, &label)?;
        }
        self.heads.vertices.push(vertex);
        self.subgraphs.mention(vertex)
    }

    /// Whether nothing needs the vertices of a statement that starts here as soon as they are read.
    fn can_wait(&self) -> bool {
        let default_label = self.subgraphs.defaults.label.as_ref();
        self.subgraphs.is_outside()
            && self.weighted.is_none()
            && default_label.is_none_or(Label::is_idle)
    }

    /// Puts vertices in the place of all tickets. The rest of this statement takes none.
    fn look_up(&mut self) -> Result<()> {
        let vertices = self.queue.look_up(&mut self.graph, |_| {})?;
        if mem::take(&mut self.has_tickets) {
            let tails = self.chain.tails.vertices.iter_mut();
            for end in tails.chain(&mut self.heads.vertices) {
                *end = vertices[*end as usize];
            }
        }
        Ok(())
    }

    fn label(&mut self, vertex: u32, label: &Label) -> Result<()> {
        let name = self.graph.words().map_or("", |words| words.get(vertex));
        let text = if !label.is_idle() {
            label.on(name)
        } else if self.has_labels {
            // The name takes the place of any earlier label.
            name.to_owned()
        } else {
            return Ok(());
        };
        self.has_labels = true;
        self.graph.label(vertex, &text)
    }

    /// Passes over a mark and the id after it.
    fn value(&mut self) -> Result<()> {
        if self.lexer.advance()? != Token::Id {
            return Err(self.lexer.unexpected("a name, a number or a string"));
        }
        self.lexer.advance()?;
        Ok(())
    }

    fn open_subgraph(&mut self) -> Result<()> {
        self.look_up()?;
        let mut name = None;
        if self.lexer.token == Token::Subgraph && self.lexer.advance()? == Token::Id {
            name = Some(self.lexer.text.clone());
            self.lexer.advance()?;
        }
        self.lexer.expect_opening_brace()?;
        self.subgraphs.open(name)?;
        self.waiting.push(mem::take(&mut self.chain));
        self.chain.outer_edges = self.weighted.as_ref().map_or(0, WeightedEdges::pending);
        self.lexer.advance()?;
        Ok(())
    }

    /// Makes the innermost subgraph the operand in `heads`, and takes up the chain that led to it.
    fn close_subgraph(&mut self) -> Result<()> {
        self.heads = self.subgraphs.close();
        self.chain = self.waiting.pop().expect("a subgraph is open");
        self.lexer.advance()?;
        Ok(())
    }
}
