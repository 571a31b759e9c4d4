//! The first rows of an edge list, and the separator that they show.

use crate::error::Result;
use crate::read::input::row::{Row, Separator};
use crate::read::input::source::{LONGEST_LINE, Source};
use crate::read::input::span::is_number;

const ROWS: usize = 32;

pub struct Sample {
    pub separator: Separator,
    /// Rows that hold anything.
    pub rows: Vec<Row>,
    faults: usize,
    /// Whether there are no others.
    pub whole: bool,
}

impl Sample {
    pub fn take(source: &mut Source) -> Result<Self> {
        // Excel takes a first line such as `sep=;` as its word on the matter.
        if source.starts_with(b"sep=")?
            && let [_, _, _, _, separator, b'\r' | b'\n', ..] = *source.peek(6)?
        {
            source.line(LONGEST_LINE)?;
            return Ok(Self::split(source, Separator::Byte(separator)));
        }
        let spaces = Self::split(source, Separator::Spaces);
        let parted = |sample: &Self| sample.rows.iter().filter(|row| row.len() > 1).count();
        let candidates = b",;\t".map(|byte| Self::split(source, Separator::Byte(byte)));
        let best = candidates.into_iter().max_by_key(parted).filter(|best| {
            let (parted, last) = (
                parted(best),
                best.rows.last().is_some_and(|row| row.len() > 1),
            );
            parted > 0
                && (2 * parted >= best.rows.len() + best.faults
                    || parted > 1 && last && best.faults == 0)
                && !best.yields_to(&spaces)
        });
        Ok(best.unwrap_or(spaces))
    }

    /// A row that cannot be split is only counted. It is reported when it is read.
    fn split(source: &mut Source, separator: Separator) -> Self {
        let (mut sample, mut row) = (
            Self {
                separator,
                rows: Vec::new(),
                faults: 0,
                whole: false,
            },
            Row::default(),
        );
        source.look(|source| {
            while sample.rows.len() + sample.faults < ROWS && !sample.whole {
                match row.read(source, separator, LONGEST_LINE) {
                    Ok(true) if row.width() > 0 => sample.rows.push(row.clone()),
                    Ok(more) => sample.whole = !more,
                    Err(_) => sample.faults += 1,
                }
            }
        });
        sample
    }

    /// Whether the rows are really separated by spaces, though this separator occurs in most.
    fn yields_to(&self, spaces: &Self) -> bool {
        let Separator::Byte(mark) = self.separator else {
            return true;
        };
        if spaces.faults > self.faults || self.faults > spaces.faults + 1 {
            return self.faults > spaces.faults;
        }
        if mark == b'\t' {
            let lacks_an_end =
                |row: &&Row| row.len() > 1 && (row.get(0).is_empty() || row.get(1).is_empty());
            return match self.rows.iter().filter(lacks_an_end).count() {
                0 => spaces.rows.iter().all(Row::is_numeric),
                // Tabs that line the columns up.
                gaps => 2 * gaps > self.rows.len(),
            };
        }
        let is_point = |field: &[u8]| {
            field.contains(&mark) && field.split(|&byte| byte == mark).all(is_number)
        };
        spaces
            .rows
            .iter()
            .filter(|row| row.written().contains(&mark))
            .all(|row| {
                let (ends, third) = ([row.get(0), row.get(1)], row.get(2));
                let only_later = (0..2).all(|end| row.is_quoted(end) || !ends[end].contains(&mark));
                ends.into_iter().all(is_point)
                    || only_later && (row.len() == 2 || is_number(third) || third.starts_with(b"{"))
            })
    }

    pub fn after(&self, line: u64) -> &[Row] {
        &self.rows[self.rows.partition_point(|row| row.line <= line)..]
    }
}
