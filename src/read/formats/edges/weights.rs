//! The weight on a row: a field of its own, or an entry of the dictionary that networkx writes.

use memchr::memmem;

use super::dialect::Dialect;
use crate::board::Weight;
use crate::error::{Error, Hint, Message, Result};
use crate::read::formats::{WEIGHT_NAME, weight};
use crate::read::input::brackets::is_dictionary;
use crate::read::input::number::{is_digits, is_number};
use crate::read::input::row::{Row, Separator};

/// The fields of a row that are no weight.
const ENDS: usize = 2;
/// The separator of spreadsheets whose decimal mark is a comma.
const SEMICOLON: Separator = Separator::Byte(b';');

/// Whether a field is a number, or a dictionary with a weight in it.
pub fn is_weight(field: &[u8]) -> bool {
    is_number(field) || (is_dictionary(field) && entry(field, WEIGHT_NAME).is_some())
}

/// The weight in this column. In a dictionary it is the entry of this `name`.
pub fn read(row: &Row, column: usize, name: &str, separator: Separator) -> Result<Weight> {
    let mut text = row.get(column);
    if is_dictionary(text) {
        // A number has chosen the column, and names no entry.
        let key = if is_digits(name.as_bytes()) {
            WEIGHT_NAME
        } else {
            name
        };
        text = entry(text, key).unwrap_or_default();
    }
    if may_be_thousands(text, b',') && separator != SEMICOLON {
        return Err(row.field_span(column).blame(doubtful_mark(text, '.')));
    }
    weight::parse(text).map_err(|mut error| {
        let others = row.len() - usize::from(column < row.len());
        if others > ENDS && !is_number(text) {
            let advice = Message::from(": if the weights are in another column, name it third in ");
            error = error.suffixed(advice.and(Hint::Columns));
        }
        row.field_span(column).blame(error)
    })
}

/// The same in an edge list, whose first rows may show that the fault is the whole file's.
#[inline]
pub fn read_listed(row: &Row, column: usize, name: &str, dialect: &Dialect) -> Result<Weight> {
    read(row, column, name, dialect.separator).map_err(|error| {
        if dialect.is_weighted || row.width() > ENDS {
            return error;
        }
        error.suffixed(
            ", and the file has no column of them: the game needs one, after the two ends",
        )
    })
}

/// What the points in a file's weights mean. Between semicolons, `1.250` may well be 1250.
pub enum Points {
    Decimal,
    /// No weight has shown it yet. This is the first that could be read both ways.
    Unsettled(Option<Error>),
}

impl Points {
    pub fn between(separator: Separator) -> Self {
        if separator == SEMICOLON {
            Self::Unsettled(None)
        } else {
            Self::Decimal
        }
    }

    /// Takes note of the weight in this column.
    pub fn see(&mut self, row: &Row, column: usize) {
        let Self::Unsettled(doubt) = self else {
            return;
        };
        let text = row.get(column);
        if may_be_thousands(text, b'.') {
            doubt.get_or_insert_with(|| row.field_span(column).blame(doubtful_mark(text, ',')));
        } else if text.contains(&b'.') && is_number(text) {
            *self = Self::Decimal;
        }
    }

    /// Fails if the file has ended with a weight that could be read both ways.
    pub fn confirm(&mut self) -> Result<()> {
        match self {
            Self::Decimal => Ok(()),
            Self::Unsettled(doubt) => doubt.take().map_or(Ok(()), Err),
        }
    }
}

/// Whether a number's one `mark` could set off thousands, as in `1,250`.
fn may_be_thousands(text: &[u8], mark: u8) -> bool {
    let Some((before, [own, after @ ..])) = text.split_last_chunk::<4>() else {
        return false;
    };
    let is_a_group = before.len() <= after.len() && is_digits(before) && before[0] != b'0';
    *own == mark && is_a_group && is_digits(after)
}

/// The error for a weight that `may_be_thousands`, in a file whose usual decimal mark is `decimal`.
fn doubtful_mark(text: &[u8], decimal: char) -> Error {
    let text = String::from_utf8_lossy(text);
    let whole = text.replace([',', '.'], "");
    let fraction = text.replace([',', '.'], &decimal.to_string());
    Error::input(format!(
        "the weight \"{text}\" has thousands or decimals: write it as {whole} or as {fraction}"
    ))
}

/// The text of a number in a dictionary. NumPy's numbers are written as `np.float64(0.5)`.
fn entry<'a>(dictionary: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let after = |key: String| Some(memmem::find(dictionary, key.as_bytes())? + key.len());
    let start = after(format!("'{name}':")).or_else(|| after(format!("\"{name}\":")))?;
    let mut values = dictionary[start..].split(|byte| b",})".contains(byte));
    let value = values.next()?.trim_ascii();
    if value.starts_with(b"np.") {
        return value.rsplit(|&byte| byte == b'(').next();
    }
    Some(value)
}
