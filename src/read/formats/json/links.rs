//! The links of one graph. Each is an object, or a list of two ends and perhaps a weight.

use super::nodes::Ends;
use super::record::{Field, Key, Kind, Record};
use super::values::{Items, Value};
use crate::board::{GraphBuilder, NameQueue};
use crate::error::{Error, Hint, Message, Result, quoted};
use crate::limits::Limits;
use crate::read::formats::directions::Directions;
use crate::read::formats::edges::direction;
use crate::read::formats::refusal::no_weight;
use crate::read::formats::{Notes, Request, WEIGHT_NAME, weight};
use crate::read::input::number::{is_number, natural};

/// Where the ends and the weight are in a link that is a list, unless the user says.
const PLACES: [usize; 3] = [0, 1, 2];
/// The weight's index in `PLACES`.
const WEIGHT: usize = 2;

pub struct Links<'a> {
    pub graph: GraphBuilder,
    pub ends: Ends,
    pub has_tuples: bool,
    pub directions: Directions,
    pub notes: &'a mut Notes,
    queue: NameQueue,
    /// The ends and the weight of the last link that is a list.
    fields: [Field; 3],
    request: &'a Request,
}

impl<'a> Links<'a> {
    pub fn new(request: &'a Request, notes: &'a mut Notes, limits: &Limits) -> Self {
        let ends = Ends {
            lines: Vec::new(),
            are_numbers: true,
        };
        Self {
            graph: request.builder(limits),
            ends,
            has_tuples: false,
            directions: Directions::default(),
            notes,
            queue: NameQueue::default(),
            fields: Default::default(),
            request,
        }
    }

    pub fn add_list(&mut self, items: Items, line: u64) -> Result<()> {
        self.read_fields(items)?;
        let fields = std::mem::take(&mut self.fields);
        let [from, to, weight] = &fields;
        self.add(
            [from, to],
            (weight.kind != Kind::Absent).then_some(weight),
            line,
        )?;
        self.fields = fields;
        Ok(())
    }

    /// Reads the ends and the weight of a link that is a list.
    fn read_fields(&mut self, items: Items) -> Result<()> {
        let request = self.request;
        let places = places(request)?;
        for field in &mut self.fields {
            field.kind = Kind::Absent;
        }
        let mut length = 0;
        items.for_each(|item| {
            let role = places.iter().position(|&place| place == length);
            length += 1;
            let Some(field) = role.map(|role| &mut self.fields[role]) else {
                return Ok(());
            };
            match item.value {
                // networkx's attributes.
                Value::Object(members) if role == Some(WEIGHT) => members.for_each(|member| {
                    if member.key == attribute(request) {
                        field.set(member.value)?;
                    }
                    Ok(())
                }),
                _ if role == Some(WEIGHT) && needs_attributes(request) => {
                    Err(no_weight(request.weight_name()))
                }
                value => field.set(value),
            }
        })?;
        let third = &mut self.fields[WEIGHT];
        let is_no_weight = third.kind != Kind::Absent && !is_number(third.text.as_bytes());
        if is_no_weight && !request.keeps_weights {
            third.kind = Kind::Absent;
        }
        if request.columns.is_none() && (length > PLACES.len() || is_no_weight) {
            let note = "the first two items of each link are its ends: choose others with ";
            let note = || Message::from(note).and(Hint::Columns);
            self.notes.say("items", note);
        }
        Ok(())
    }

    pub fn add_record(&mut self, record: &Record, line: u64) -> Result<()> {
        let Some(ends) = record.ends() else {
            return Err(no_ends(self.request).at_line(line));
        };
        if let Some(directed) = record.get(Key::Directed) {
            self.direct_next(directed.truth()?);
        } else if let Some(undirected) = record.get(Key::Undirected) {
            self.direct_next(!undirected.truth()?);
        } else if let Some(kind) = record.get(Key::Type)
            && let Some(directed) = direction(kind.text.as_bytes())
        {
            self.notes.say("type", || {
                let kind = quoted(&kind.text);
                let note =
                    format!("a link's type {kind} is passed over: to read every link so, use ");
                Message::from(note).and(Hint::Directed(directed))
            });
        }
        if record.get(Key::Arrows).is_some() {
            let note = "arrows are passed over: to lead every link from its first end only, use ";
            let note = || Message::from(note).and(Hint::Directed(true));
            self.notes.say("arrows", note);
        }
        // d3 and vis.js call a weight `value`.
        if record.get(Key::Value).is_some() {
            self.notes.pass_over_weights(self.request);
        }
        let weight = record.weight();
        if weight.is_none() && self.graph.keeps_weights() {
            return Err(no_weight(self.request.weight_name()).at_line(line));
        }
        self.add(ends, weight, line)
            .map_err(|error| error.at_line(line))
    }

    fn direct_next(&mut self, directed: bool) {
        self.directions.state(self.graph.edge_count(), directed);
    }

    fn add(&mut self, [from, to]: [&Field; 2], weight: Option<&Field>, line: u64) -> Result<()> {
        let tickets = [self.end(from, line)?, self.end(to, line)?];
        self.graph.add_edge(tickets)?;
        if self.queue.is_full() {
            self.look_up()?;
        }
        if self.graph.keeps_weights() {
            let text = weight.map_or("", |weight| &weight.text);
            self.graph.add_weight(weight::parse(text.as_bytes())?)?;
        } else if weight.is_some() {
            self.notes.pass_over_weights(self.request);
        }
        Ok(())
    }

    /// The ticket for an end.
    #[inline]
    fn end(&mut self, end: &Field, line: u64) -> Result<u32> {
        self.ends.are_numbers &= end.kind == Kind::Number;
        self.has_tuples |= end.kind == Kind::Tuple;
        let name = end.name("an end of this link")?;
        self.queue.push(&self.graph, name, line)
    }

    /// Makes `graph` and `ends` whole for the links so far.
    pub fn look_up(&mut self) -> Result<()> {
        let keep_line = |line| self.ends.lines.push(line);
        self.queue.look_up(&mut self.graph, keep_line)?;
        Ok(())
    }
}

/// Where the ends and the weight are in a link that is a list.
fn places(request: &Request) -> Result<[usize; 3]> {
    let ends = match &request.columns {
        Some(choice) => choice.ends.each_ref().map(|column| place(column)),
        None => [Some(PLACES[0]), Some(PLACES[1])],
    };
    let [Some(from), Some(to)] = ends else {
        let cause = "a link that is a list has no keys: give numbers from 1 to ";
        return Err(Error::input(Message::from(cause).and(Hint::Columns)));
    };
    let first_other = PLACES
        .into_iter()
        .find(|&other| other != from && other != to);
    let weight = request.chosen_weight().and_then(place).or(first_other);
    Ok([
        from,
        to,
        weight.expect("two ends leave one of three places"),
    ])
}

/// The place from 0 that a number from 1 stands for.
fn place(column: &str) -> Option<usize> {
    Some(natural(column.as_bytes())?.checked_sub(1)? as usize)
}

/// The key of the weight among the attributes of a link that is a list.
fn attribute(request: &Request) -> &str {
    let name = request.chosen_weight().filter(|name| place(name).is_none());
    name.unwrap_or(WEIGHT_NAME)
}

/// Whether the user has given the weights a name, which a bare number in a list does not have.
fn needs_attributes(request: &Request) -> bool {
    request.keeps_weights && attribute(request) != WEIGHT_NAME
}

fn no_ends(request: &Request) -> Error {
    let Some(choice) = &request.columns else {
        let cause = "expected a link with \"source\" and \"target\", or \"from\" and \"to\": \
                     name other keys with ";
        return Error::input(Message::from(cause).and(Hint::Columns));
    };
    let [from, to] = choice.ends.each_ref().map(quoted);
    Error::input(format!("expected a link with {from} and {to}"))
}
