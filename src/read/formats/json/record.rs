//! What an object says of one node or one link, whichever program has chosen its keys.

use std::fmt::Write;

use super::values::{Items, Number, Value};
use crate::error::{Error, Result, quoted};
use crate::read::formats::Request;
use crate::read::formats::strings::{MAX_STRING, too_long};

/// What a link's ends are called, the likeliest first.
const ENDS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["src", "dst"]];
/// The other keys that mean something, in the order of [`Key`].
const KEYS: [&str; 9] = [
    "id",
    "key",
    "label",
    "name",
    "value",
    "directed",
    "undirected",
    "arrows",
    "type",
];
/// Objects within a record whose keys count as its own: Cytoscape's, graphology's and JSON Graph Format's.
const WRAPPERS: [&str; 3] = ["data", "attributes", "metadata"];
/// How deep lists may be nested in an id.
const MAX_ID_DEPTH: usize = 16;

#[derive(Clone, Copy)]
pub enum Key {
    Id,
    /// `key`, as graphology calls an id.
    OtherId,
    Label,
    Name,
    Value,
    Directed,
    Undirected,
    Arrows,
    Type,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    /// The key is not there, or has `null`.
    #[default]
    Absent,
    Bool,
    Number,
    /// A number that is too large to be told from its neighbours.
    Rounded,
    Text,
    /// A list, as networkx writes a tuple.
    Tuple,
    Other,
}

/// A value as text. Setting one after another allocates nothing.
#[derive(Default)]
pub struct Field {
    pub kind: Kind,
    pub text: String,
}

impl Field {
    pub fn set(&mut self, value: Value) -> Result<()> {
        self.text.clear();
        self.kind = match value {
            Value::Text(text) => {
                self.text += text;
                Kind::Text
            }
            Value::Number(Number::Integer(number)) => {
                self.text += itoa::Buffer::new().format(number);
                Kind::Number
            }
            // d3 replaces the ends of a link by their nodes.
            Value::Object(members) => return self.set_to_id(members),
            other => self.append(other, 0)?,
        };
        Ok(())
    }

    fn set_to_id(&mut self, members: Items) -> Result<()> {
        self.kind = Kind::Other;
        members.for_each(|member| match member.value {
            Value::Object(_) => Ok(()),
            value if member.key == "id" => self.set(value),
            _ => Ok(()),
        })
    }

    /// Appends a value as Python shows it, so that a tuple has the same name as in an edge list.
    fn append(&mut self, value: Value, depth: usize) -> Result<Kind> {
        if self.text.len() > MAX_STRING {
            return Err(too_long());
        }
        let (written, kind) = match value {
            Value::Null => (write!(self.text, "None"), Kind::Absent),
            Value::Bool(true) => (write!(self.text, "True"), Kind::Bool),
            Value::Bool(false) => (write!(self.text, "False"), Kind::Bool),
            Value::Number(number) if number.is_rounded() => {
                (write!(self.text, "{number}"), Kind::Rounded)
            }
            Value::Number(number) => (write!(self.text, "{number}"), Kind::Number),
            Value::Text(text) => {
                let escaped = text.replace('\\', "\\\\").replace('\'', "\\'");
                (write!(self.text, "'{escaped}'"), Kind::Text)
            }
            Value::List(items) => return self.append_tuple(items, depth),
            Value::Object(_) => return Ok(Kind::Other),
        };
        written.expect("a string takes any text");
        Ok(kind)
    }

    fn append_tuple(&mut self, items: Items, depth: usize) -> Result<Kind> {
        if depth == MAX_ID_DEPTH {
            let cause = format!("the lists in a name are nested deeper than the limit of {depth}");
            return Err(Error::limit(cause));
        }
        let mut kind = Kind::Tuple;
        let mut length = 0;
        self.text.push('(');
        items.for_each(|item| {
            if length > 0 {
                self.text += ", ";
            }
            length += 1;
            if let unfit @ (Kind::Rounded | Kind::Other) = self.append(item.value, depth + 1)? {
                kind = unfit;
            }
            Ok(())
        })?;
        self.text += if length == 1 { ",)" } else { ")" };
        Ok(kind)
    }

    /// The value as the name of a vertex. `what` it is starts a sentence.
    pub fn name(&self, what: &str) -> Result<&str> {
        match self.kind {
            Kind::Absent => Err(Error::input(format!("{what} is missing"))),
            Kind::Text if self.text.is_empty() => Err(Error::input(format!("{what} is empty"))),
            Kind::Number | Kind::Text | Kind::Tuple => Ok(&self.text),
            Kind::Rounded => Err(Error::limit(format!(
                "{what} is past the limit of 64 bits for a number: write it as a string"
            ))),
            Kind::Bool | Kind::Other => Err(Error::input(format!(
                "{what} must be a number, a string or a list of those"
            ))),
        }
    }

    /// The value as yes or no.
    pub fn truth(&self) -> Result<bool> {
        match &self.text.to_ascii_lowercase()[..] {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(Error::input("a direction must be true or false")),
        }
    }
}

/// The keys that a link's ends may have.
pub fn end_keys(request: &Request) -> Vec<[&str; 2]> {
    match &request.columns {
        Some(choice) => vec![choice.ends.each_ref().map(String::as_str)],
        None => ENDS.into(),
    }
}

/// The object that was read last.
pub struct Record<'a> {
    /// One for each key that means something. The ends come first, since most keys in a file are theirs.
    slots: Vec<Slot<'a>>,
    /// The places among the slots of each pair of ends, of the weight, and of each [`Key`].
    end_places: Vec<[usize; 2]>,
    weight_place: usize,
    key_places: [usize; KEYS.len()],
    /// Whether it has Cytoscape's `data`.
    pub has_data: bool,
}

struct Slot<'a> {
    key: &'a str,
    field: Field,
    rank: Rank,
}

/// How well a member fits a slot. Of two, the better holds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rank {
    None,
    Wrapped,
    OtherCase,
    Exact,
}

impl<'a> Record<'a> {
    pub fn new(request: &'a Request) -> Self {
        let mut slots: Vec<Slot> = Vec::new();
        let mut place_of = |key| {
            let known = slots.iter().position(|slot| slot.key == key);
            known.unwrap_or_else(|| {
                slots.push(Slot {
                    key,
                    field: Field::default(),
                    rank: Rank::None,
                });
                slots.len() - 1
            })
        };
        let pairs = end_keys(request).into_iter();
        let end_places = pairs.map(|keys| keys.map(&mut place_of)).collect();
        let weight_place = place_of(request.weight_name());
        let key_places = KEYS.map(place_of);
        Self {
            slots,
            end_places,
            weight_place,
            key_places,
            has_data: false,
        }
    }

    pub fn read(&mut self, members: Items) -> Result<()> {
        for slot in &mut self.slots {
            slot.field.kind = Kind::Absent;
            slot.rank = Rank::None;
        }
        self.has_data = false;
        members.for_each(|member| match member.value {
            Value::Object(inner) if WRAPPERS.contains(&member.key) => {
                self.has_data |= member.key == "data";
                inner.for_each(|member| self.take(member.key, member.value, true))
            }
            value => self.take(member.key, value, false),
        })
    }

    fn take(&mut self, key: &str, value: Value, is_wrapped: bool) -> Result<()> {
        let exact = self.slots.iter().position(|slot| slot.key == key);
        let is_alike = |slot: &Slot| slot.key.eq_ignore_ascii_case(key);
        let Some(place) = exact.or_else(|| self.slots.iter().position(is_alike)) else {
            return Ok(());
        };
        let rank = match exact {
            _ if is_wrapped => Rank::Wrapped,
            Some(_) => Rank::Exact,
            None => Rank::OtherCase,
        };
        let slot = &mut self.slots[place];
        if rank == Rank::Exact && slot.rank == Rank::Exact {
            return Err(second_key(key));
        }
        if rank > slot.rank {
            slot.rank = rank;
            slot.field.set(value)?;
        }
        Ok(())
    }

    /// The value of a key, unless it is absent.
    #[inline]
    pub fn get(&self, key: Key) -> Option<&Field> {
        self.value_at(self.key_places[key as usize])
    }

    #[inline]
    pub fn weight(&self) -> Option<&Field> {
        self.value_at(self.weight_place)
    }

    /// The ends, if it has the keys of both.
    #[inline]
    pub fn ends(&self) -> Option<[&Field; 2]> {
        let mut pairs = self.end_places.iter();
        let &[from, to] = pairs.find(|&&[from, to]| self.has(from) && self.has(to))?;
        Some([&self.slots[from].field, &self.slots[to].field])
    }

    /// Whether it has the key of any end.
    pub fn has_an_end(&self) -> bool {
        let mut places = self.end_places.as_flattened().iter();
        places.any(|&place| self.has(place))
    }

    #[inline]
    fn has(&self, place: usize) -> bool {
        self.slots[place].rank != Rank::None
    }

    #[inline]
    fn value_at(&self, place: usize) -> Option<&Field> {
        let field = &self.slots[place].field;
        (field.kind != Kind::Absent).then_some(field)
    }
}

pub fn second_key(key: &str) -> Error {
    let key = quoted(key);
    Error::input(format!("the key {key} is there twice"))
}
