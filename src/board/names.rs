//! What the vertices are called.

use std::borrow::Cow;

#[derive(Clone, Debug)]
pub(crate) enum Names {
    /// Consecutive numbers from this one.
    From(u32),
    /// Ascending numbers.
    Numbers(Vec<u32>),
    /// Any text; `numeric` says that all are integers, in ascending order.
    Words { words: Words, numeric: bool },
}

/// Strings packed end to end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    text: String,
    ends: Vec<usize>,
}

impl Words {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.ends[..])
    }

    pub fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.ends.push(self.text.len());
    }

    #[inline]
    pub fn get(&self, index: u32) -> &str {
        let index = index as usize;
        &self.text[if index == 0 { 0 } else { self.ends[index - 1] }..self.ends[index]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len() as u32).map(|index| self.get(index))
    }
}

impl Names {
    pub fn get(&self, vertex: u32) -> Cow<'_, str> {
        match self {
            Self::From(first) => (first + vertex).to_string().into(),
            Self::Numbers(numbers) => numbers[vertex as usize].to_string().into(),
            Self::Words { words, .. } => words.get(vertex).into(),
        }
    }

    pub fn are_numbers(&self) -> bool {
        !matches!(self, Self::Words { numeric: false, .. })
    }

    /// The vertex called `name`. For consecutive numbers the caller checks that there are so many.
    pub fn find(&self, name: &str) -> Option<u32> {
        let number = || {
            name.parse::<u32>()
                .ok()
                .filter(|number| number.to_string() == name)
        };
        match self {
            Self::From(first) => number()?.checked_sub(*first),
            Self::Numbers(numbers) => numbers
                .binary_search(&number()?)
                .ok()
                .map(|index| index as u32),
            Self::Words { words, .. } => words
                .iter()
                .position(|word| word == name)
                .map(|index| index as u32),
        }
    }
}
