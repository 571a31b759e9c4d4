//! What the names in a table's fields stand for: a missing value is no name, and `7.0` is `7`.

use crate::board::GraphBuilder;
use crate::error::{Result, quoted};
use crate::read::formats::Notes;
use crate::read::input::number::{integer, is_number};
use crate::read::input::row::Row;

/// What R, pandas, NumPy and databases write for a missing value.
const MISSING: [&[u8]; 10] = [
    b"NA", b"nan", b"NaN", b"<NA>", b"N/A", b"NaT", b"NULL", b"null", b"None", b"\\N",
];

/// Watches for a missing value among the names. Among bare words, `NA` may be a name like any other.
#[derive(Default)]
pub struct MissingValues {
    /// The row and the column of the first.
    first: Option<(Row, usize)>,
    has_a_bare_word: bool,
    has_another_name: bool,
}

impl MissingValues {
    /// Takes a field that is a vertex.
    #[inline(always)]
    pub fn see(&mut self, row: &Row, column: usize) {
        // After a bare word, only a missing value is news.
        if !self.has_a_bare_word || is_missing(row.get(column)) {
            self.examine(row, column);
        }
    }

    fn examine(&mut self, row: &Row, column: usize) {
        let name = row.get(column);
        let is_bare = !row.is_quoted(column);
        if is_bare && is_missing(name) {
            self.first.get_or_insert_with(|| (row.clone(), column));
        } else {
            self.see_other(is_bare && !is_number(name));
        }
    }

    /// Takes names that are no missing values.
    #[inline]
    pub fn see_other(&mut self, is_a_bare_word: bool) {
        self.has_another_name = true;
        self.has_a_bare_word |= is_a_bare_word;
    }

    pub fn has_a_bare_word(&self) -> bool {
        self.has_a_bare_word
    }

    pub fn has_another_name(&self) -> bool {
        self.has_another_name
    }

    /// Fails on a missing value among quoted names or numbers, and notes one among bare words.
    pub fn settle(&self, notes: &mut Notes) -> Result<()> {
        let Some((row, column)) = &self.first else {
            return Ok(());
        };
        let name = quoted(row.get(*column));
        if self.has_another_name && !self.has_a_bare_word {
            let cause = format!(
                "an edge needs two ends, but {name} is a missing value: remove it or, if it is a name, quote it"
            );
            return Err(row.fault(*column, cause));
        }
        let line = row.line;
        notes.say("missing", || {
            format!("{name} on line {line} is read as a vertex; if it is a missing value, remove its rows")
        });
        Ok(())
    }
}

#[inline(always)]
pub fn is_missing(field: &[u8]) -> bool {
    field.len() <= "NULL".len() && MISSING.contains(&field)
}

/// Where all names are integers and some have a decimal point, as NumPy and pandas write them, `7.0` is `7`.
pub fn drop_decimal_points(graph: &mut GraphBuilder) -> Result<()> {
    let Some(words) = graph.words() else {
        return Ok(());
    };
    let is_real = |word: &str| word.contains('.') || word.contains("e+") || word.contains("E+");
    let value = |word: &str| {
        let value = integer(word.as_bytes())?;
        (is_real(word) || value.to_string() == word).then_some(value)
    };
    if !words.iter().all(|word| value(word).is_some()) || !words.iter().any(is_real) {
        return Ok(());
    }
    let values: Vec<i64> = words.iter().filter_map(value).collect();
    graph.rename_and_merge(values.iter().map(i64::to_string))
}
