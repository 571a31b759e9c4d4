//! A document's values as they stream by, in place of serde's visitors and with our own errors.
//!
//! A list or an object is read by a closure that is called for each item. What it does not read is passed over.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::feed::{Feed, Shared};
use crate::error::{Error, Result, printable};
use crate::read::input::number::EXACT_FLOATS;
use crate::read::input::source::Source;

pub enum Value<'a> {
    Null,
    Bool(bool),
    Number(Number),
    Text(&'a str),
    List(Items<'a>),
    Object(Items<'a>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Integer(i128),
    /// One that has a fraction, or is too large to be exact.
    Real(f64),
}

impl Number {
    pub const ZERO: Self = Self::Integer(0);
    pub const ONE: Self = Self::Integer(1);

    fn of_float(value: f64) -> Self {
        if value.fract() == 0.0 && value.abs() < EXACT_FLOATS {
            Self::Integer(value as i128)
        } else {
            Self::Real(value)
        }
    }

    /// Whether other numbers in the file may have been rounded to this one.
    pub fn is_rounded(self) -> bool {
        matches!(self, Self::Real(value) if value.abs() >= EXACT_FLOATS)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value) => value.fmt(f),
            Self::Real(value) => write!(f, "{value:?}"),
        }
    }
}

impl Value<'_> {
    /// The error for finding this in place of `what`.
    pub fn unexpected(&self, what: &str) -> Error {
        let found = match self {
            Self::Null => "null".into(),
            Self::Bool(value) => value.to_string(),
            Self::Number(value) => value.to_string(),
            Self::Text(_) => "a string".into(),
            Self::List(_) => "a list".into(),
            Self::Object(_) => "an object".into(),
        };
        Error::input(format!("expected {what}, found {found}"))
    }
}

/// A value, and where it is.
pub struct Item<'a, 'b> {
    /// Its key in an object. In a list, that is empty.
    pub key: &'a str,
    pub value: Value<'b>,
    pub line: u64,
}

type Visit<'a> = &'a mut dyn FnMut(Item) -> Result<()>;

/// The items of a list or an object.
pub struct Items<'a>(&'a mut dyn FnMut(Visit) -> Result<()>);

impl Items<'_> {
    pub fn for_each(self, mut visit: impl FnMut(Item) -> Result<()>) -> Result<()> {
        (self.0)(&mut visit)
    }
}

/// Hands the next document to `visit`, and consumes nothing beyond it.
pub fn document(source: &mut Source, mut visit: impl FnMut(Item) -> Result<()>) -> Result<()> {
    let shared = Shared::default();
    let seed = Seed {
        key: "",
        visit: &mut visit,
        shared: &shared,
    };
    let feed = Feed::new(source, &shared);
    let outcome = seed.deserialize(&mut serde_json::Deserializer::from_reader(feed));
    outcome.map_err(|error| {
        let error = ours(error, &shared);
        match error.line() {
            Some(line) if line != shared.line.get() => error,
            _ => source.blame_last(1, error),
        }
    })
}

/// The error of ours that is behind one of serde's, or else its complaint about the syntax.
fn ours(error: impl fmt::Display, shared: &Shared) -> Error {
    shared.failure.take().unwrap_or_else(|| {
        let text = error.to_string();
        // serde_json counts lines from the start of the document.
        let cause = text.split(" at line ").next().unwrap_or_default();
        let cause = cause.replace("EOF while parsing", "the input ends within");
        let cause = cause.replace("invalid unicode code point", "it must be saved as UTF-8");
        Error::input(format!("the JSON is malformed: {}", printable(&cause)))
    })
}

/// Hands one value to `visit`.
struct Seed<'a> {
    key: &'a str,
    visit: Visit<'a>,
    shared: &'a Shared,
}

impl Seed<'_> {
    fn give<E: de::Error>(self, value: Value) -> Result<(), E> {
        let item = Item {
            key: self.key,
            value,
            line: self.shared.line.get(),
        };
        (self.visit)(item).map_err(|error| {
            self.shared.fail(error);
            E::custom("")
        })
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.give(Value::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.give(Value::Bool(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.give(Value::Number(Number::Integer(value.into())))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.give(Value::Number(Number::Integer(value.into())))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.give(Value::Number(Number::of_float(value)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.give(Value::Text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let shared = self.shared;
        let mut is_read = false;
        let mut read = |visit: Visit| {
            is_read = true;
            read_list(&mut list, visit, shared).map_err(|error| ours(error, shared))
        };
        self.give(Value::List(Items(&mut read)))?;
        while !is_read && list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let shared = self.shared;
        let mut is_read = false;
        let mut read = |visit: Visit| {
            is_read = true;
            read_object(&mut object, visit, shared).map_err(|error| ours(error, shared))
        };
        self.give(Value::Object(Items(&mut read)))?;
        while !is_read && object.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
        Ok(())
    }
}

fn read_list<'de, A: SeqAccess<'de>>(
    list: &mut A,
    visit: Visit,
    shared: &Shared,
) -> Result<(), A::Error> {
    let key = "";
    while let Some(()) = list.next_element_seed(Seed { key, visit, shared })? {}
    Ok(())
}

fn read_object<'de, A: MapAccess<'de>>(
    object: &mut A,
    visit: Visit,
    shared: &Shared,
) -> Result<(), A::Error> {
    let mut buffer = shared.spare_key.take();
    while let Some(()) = object.next_key_seed(KeyInto(&mut buffer))? {
        let key = &buffer;
        object.next_value_seed(Seed { key, visit, shared })?;
    }
    shared.spare_key.set(buffer);
    Ok(())
}

/// Reads a key into a string, without allocating a new one.
struct KeyInto<'a>(&'a mut String);

impl<'de> DeserializeSeed<'de> for KeyInto<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        String::deserialize_in_place(deserializer, self.0)
    }
}
