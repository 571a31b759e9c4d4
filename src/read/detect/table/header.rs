//! Finds an edge list's header, and the columns that hold the two ends.

use super::sample::Sample;
use crate::error::{Result, quoted};
use crate::read::input::decode;
use crate::read::input::row::{Row, Separator};
use crate::read::input::span::{is_number, natural};

/// The most rows of title above a header.
const TITLE_ROWS: usize = 10;
/// Words for the two ends, the surest first.
const FROM: &str =
    "source from src origin orig sender start parent ego predecessor von quelle origen origem";
const TO: &str = "target to dst dest destination tgt trg receiver recipient end child sink alter successor nach ziel destino";
/// How many of each are sure: standing alone, they are taken for a header whatever lies below.
const SURE: [usize; 2] = [3, 7];
/// Pairs that name the ends in the order of their columns.
const PAIRS: [[&str; 2]; 8] = [
    ["u", "v"],
    ["i", "j"],
    ["a", "b"],
    ["x", "y"],
    ["head", "tail"],
    ["tail", "head"],
    ["first", "second"],
    ["row", "col"],
];

pub struct Header {
    pub row: Option<Row>,
    /// The header's line, or 0.
    pub line: u64,
    /// How many columns it covers.
    pub width: Option<usize>,
    pub ends: [usize; 2],
    /// The column that says whether each edge is directed.
    pub kind: Option<usize>,
    /// Whether the user left the matter open.
    pub was_guessed: bool,
    /// Whether it is beyond doubt a header, even if its words are also vertices.
    pub sure: bool,
}

impl Header {
    pub fn find(sample: &Sample, stated: Option<bool>) -> Result<Self> {
        let (rows, was_guessed) = (&sample.rows[..], stated.is_none());
        let candidates = || {
            (0..rows.len().min(TITLE_ROWS))
                .filter(|&index| stated != Some(false) && rows[index].width() > 1)
        };
        let by_words = candidates().find_map(|index| {
            let (ends, sure) = usual_ends(&rows[index], &rows[index + 1..], sample.separator)?;
            let sure = sure
                && rows[..index]
                    .iter()
                    .all(|title| title.width() != rows[index].width())
                || !was_guessed;
            (sure || !recurs(&rows[index], ends, &rows[index + 1..])).then_some((index, ends, sure))
        });
        let by_numbers = || {
            let fits =
                |&index: &usize| above_numbers(&rows[index], &rows[index + 1..], sample.separator);
            let index = candidates()
                .rfind(fits)
                .or(candidates().next().filter(|_| !was_guessed))?;
            let first = first_column(&rows[index], &rows[index + 1..]);
            Some((index, [first, first + 1], !was_guessed))
        };
        let found = by_words.or_else(by_numbers).filter(|&(index, _, sure)| {
            let (header, titles) = (&rows[index], &rows[..index]);
            sure || by_words.is_some()
                || !titles
                    .iter()
                    .any(|title| could_be_edge(title, header, &rows[index + 1..]))
        });
        let Some((index, ends, sure)) = found else {
            let first = usize::from(
                was_guessed && sample.separator != Separator::Spaces && has_index(rows),
            );
            return Ok(Self {
                row: None,
                line: 0,
                width: None,
                ends: [first, first + 1],
                kind: None,
                was_guessed,
                sure: true,
            });
        };
        let (row, data) = (&rows[index], &rows[index + 1..]);
        if let Some(title) = rows[..index]
            .iter()
            .find(|title| was_guessed && could_be_edge(title, row, data))
        {
            let cause = format!(
                "line {} looks like a header, but this row above it like an edge",
                row.line
            );
            return Err(title
                .span()
                .fault(format!("{cause}: use --header or --no-header")));
        }
        let shift = usize::from(lacks_index_name(row, data));
        let states_direction = |&column: &usize| {
            matches!(&words(row.get(column))[..], [word] if word == "type" || word == "direction")
                && data
                    .iter()
                    .any(|row| direction(row.get(column + shift)).is_some())
        };
        let kind = (0..row.len())
            .find(states_direction)
            .map(|column| column + shift);
        let (ends, width) = (ends.map(|column| column + shift), Some(row.len() + shift));
        Ok(Self {
            row: Some(row.clone()),
            line: row.line,
            width,
            ends,
            kind,
            was_guessed,
            sure,
        })
    }

    /// Whether `row` is the header, or a copy of it where files were joined. A copy could be an edge, so it raises doubt.
    #[inline]
    pub fn takes(&mut self, row: &Row) -> bool {
        let Some(header) = &self.row else {
            return false;
        };
        let is_copy = row.line > header.line && row.iter().eq(header.iter()) && !row.is_numeric();
        self.sure &= !(is_copy && self.was_guessed);
        row.line == header.line || is_copy && (self.was_guessed || header.width() > 2)
    }

    /// Fails if a word of a doubtful header has turned out to be a vertex.
    pub fn confirm(&self, is_vertex: impl Fn(&[u8]) -> bool) -> Result<()> {
        let Some(row) = self.row.as_ref().filter(|_| !self.sure) else {
            return Ok(());
        };
        let Some(column) = self
            .ends
            .into_iter()
            .find(|&column| !is_number(row.get(column)) && is_vertex(row.get(column)))
        else {
            return Ok(());
        };
        let name = quoted(row.get(column));
        Err(row.fault(
            column,
            format!(
                "this looks like a header, but {name} is also a vertex: use --header or --no-header"
            ),
        ))
    }
}

/// Whether a `Type` column's field says that its edge is directed.
pub fn direction(field: &[u8]) -> Option<bool> {
    let says = |word: &str| field.eq_ignore_ascii_case(word.as_bytes());
    (says("directed") || says("undirected") || says("mutual")).then(|| says("directed"))
}

/// A column's name as words in lower case: `FromNodeId` and `from_node_id` are alike, and `X1` is `x` and `1`.
fn words(field: &[u8]) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for c in decode::text(field).chars().take(64) {
        let goes_on = last.is_alphanumeric()
            && c.is_numeric() == last.is_numeric()
            && !(c.is_uppercase() && last.is_lowercase());
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        last = c;
    }
    words
}

/// The columns that usual words name as the ends, and whether those words are sure.
fn usual_ends(row: &Row, below: &[Row], separator: Separator) -> Option<([usize; 2], bool)> {
    let (names, first): (Vec<_>, _) = (
        row.iter().take(64).map(words).collect(),
        first_column(row, below),
    );
    // For each column with one of these words: that word's rank, the column, and its other words.
    let named = |list: &str| {
        let find = |(column, name): (usize, &Vec<String>)| {
            let (rank, word) = list
                .split(' ')
                .enumerate()
                .find(|(_, word)| name.iter().any(|own| own == word))?;
            Some((
                rank,
                column,
                name.iter()
                    .filter(|&own| own != word)
                    .cloned()
                    .collect::<Vec<_>>(),
            ))
        };
        names
            .iter()
            .enumerate()
            .filter_map(find)
            .collect::<Vec<_>>()
    };
    let (sources, targets) = (named(FROM), named(TO));
    let pairs = sources
        .iter()
        .flat_map(|from| targets.iter().map(move |to| (from, to)));
    let best = pairs
        .filter(|(from, to)| from.1 != to.1 && from.2 == to.2)
        .min_by_key(|(from, to)| (from.2.len(), from.0, to.0));
    // Between spaces, a sentence such as "flights from Paris to Rome" is no header.
    let fits = separator != Separator::Spaces
        || below.first().is_none_or(|next| next.len() + 1 >= row.len());
    let paired = || {
        are_paired(&names[first], names.get(first + 1)?, below, first)
            .then_some(([first, first + 1], false))
    };
    match best.filter(|_| fits && !row.iter().any(is_number)) {
        Some(((0, from, rest), (0, to, _))) if rest.is_empty() => Some(([*from, *to], true)),
        _ if below.is_empty() && best.is_none_or(|(from, _)| from.0 >= SURE[0]) => None,
        Some((from, to))
            if from.1.max(to.1) <= first + 1 || from.0 <= SURE[0] && paired().is_none() =>
        {
            Some((
                [from.1, to.1],
                from.0 < SURE[0] && to.0 < SURE[1] && from.2.is_empty(),
            ))
        }
        _ => paired().filter(|_| fits),
    }
}

/// Whether two names are a pair such as `u` and `v`, or `node1` and `node2`, unlike the names below them.
fn are_paired(a: &[String], b: &[String], below: &[Row], first: usize) -> bool {
    let mut data = below
        .iter()
        .flat_map(|row| [row.get(first), row.get(first + 1)])
        .filter(|name| !is_number(name));
    let (Some((x, stem)), Some((y, other))) = (a.split_last(), b.split_last()) else {
        return false;
    };
    let usual = matches!(stem, [word] if ["x", "v", "id", "node", "vertex", "var", "col", "column"].contains(&&word[..]));
    match [&x[..], &y[..]] {
        _ if stem != other => false,
        pair if stem.is_empty() => {
            PAIRS.contains(&pair) && !data.any(|name| words(name).concat().len() == x.len().min(2))
        }
        ["1", "2"] | ["0", "1"] | ["a", "b"] | ["i", "j"] | ["u", "v"] => {
            !data.map(words).any(|name| {
                let numbered = name
                    .last()
                    .is_some_and(|last| last.len() == 1 || natural(last.as_bytes()).is_some());
                name.len() == a.len()
                    && numbered
                    && (name.starts_with(stem) || !usual && stem.concat().len() < 3)
            })
        }
        _ => false,
    }
}

fn recurs(row: &Row, ends: [usize; 2], below: &[Row]) -> bool {
    let mut names = below
        .iter()
        .filter(|other| !other.iter().eq(row.iter()))
        .flat_map(|other| ends.map(|column| other.get(column)));
    names.any(|name| ends.iter().any(|&column| name == row.get(column)))
}

/// Whether `row` has only words, one at least above a column of numbers; or is pandas' `0,1` above words.
fn above_numbers(row: &Row, below: &[Row], separator: Separator) -> bool {
    let (first, shift) = (
        first_column(row, below),
        usize::from(lacks_index_name(row, below)),
    );
    let data = || below.iter().filter(|other| !other.iter().eq(row.iter()));
    let column = |column: usize| {
        data()
            .map(move |row| row.get(column + shift))
            .filter(|field| !field.is_empty())
    };
    let is_missing =
        |field: &[u8]| matches!(&words(field).concat()[..], "" | "na" | "null" | "none");
    if separator != Separator::Spaces
        && (0..)
            .zip(row.iter().skip(first))
            .all(|(place, name)| natural(name) == Some(place))
    {
        return !below.is_empty() && (first == 1 || !column(0).chain(column(1)).any(is_number));
    }
    let over_numbers = |place| {
        !is_missing(row.get(place))
            && column(place).next().is_some()
            && column(place).all(is_number)
    };
    // Between spaces, more words than there are columns are names without their quotes.
    let fits = separator != Separator::Spaces || data().all(|other| other.len() >= row.len());
    // A few numbers in one of the ends' columns may just be names.
    let ends = (first..first + 2)
        .filter(|&place| over_numbers(place))
        .count();
    let indexed = first == 1 && !below.is_empty() && counts_up(below);
    let shown = indexed
        || ends == 2
        || ends == 1 && below.len() > 3
        || (first + 2..row.width()).any(over_numbers);
    let is_data = |field: &[u8]| is_number(field) || field.starts_with(b"{");
    fits && shown && !row.iter().any(is_data) && !recurs(row, [first, first + 1], below)
}

/// Whether a row above a header is shaped like the edges below it.
fn could_be_edge(title: &Row, header: &Row, data: &[Row]) -> bool {
    let numbered = data
        .iter()
        .all(|row| is_number(row.get(0)) && is_number(row.get(1)));
    let filled = title.iter().filter(|field| !field.is_empty()).count();
    filled == header.width() && title.is_numeric() == numbered && !title.get(0).ends_with(b":")
}

/// 1 if the header's first column is an index.
fn first_column(header: &Row, below: &[Row]) -> usize {
    let is_index = match &words(header.get(0)).concat()[..] {
        "" | "index" | "unnamed0" | "edge" | "edgeid" => true,
        "id" | "no" | "nr" => has_index(below),
        _ => false,
    };
    usize::from(is_index && header.width() > 2)
}

/// Whether the rows start with an index that the header does not name, as R writes them.
fn lacks_index_name(header: &Row, data: &[Row]) -> bool {
    !data.is_empty()
        && counts_up(data)
        && data.iter().all(|row| {
            row.len() == header.len() + 1 && (row.is_quoted(0) || !is_number(row.get(2)))
        })
}

/// Whether rows without a header are an index and then two names.
fn has_index(rows: &[Row]) -> bool {
    let is_name = |field: &[u8]| !field.is_empty() && !is_number(field);
    rows.len() > 1
        && counts_up(rows)
        && rows
            .iter()
            .all(|row| is_name(row.get(1)) && is_name(row.get(2)))
}

fn counts_up(rows: &[Row]) -> bool {
    (0..2).any(|first| {
        (first..)
            .zip(rows)
            .all(|(place, row)| natural(row.get(0)) == Some(place))
    })
}
