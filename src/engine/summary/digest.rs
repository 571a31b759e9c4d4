//! As much of a summary as fits on a screen, in words that are safe to print; and its form as plain text.

use std::cmp::Reverse;
use std::fmt;

use super::Start;
use crate::engine::faults::{describe, shortened};
use crate::engine::{Game, Step};
use crate::error::{count, some};
use crate::value::{Outcome, Value};

const MAX_BARS: u64 = 32;
const MAX_DEEPEST: usize = 5;
const MAX_STARTS: usize = 5;
/// Of one start: the values that are shown, and the moves that are named for each.
const MAX_VALUES: usize = 12;
const MAX_MOVES: usize = 12;

/// The parts of a summary that are shown.
#[derive(Clone, Debug)]
pub struct Digest {
    pub positions: u64,
    /// By `Outcome as usize`.
    counts: [u64; Outcome::ALL.len()],
    pub is_scored: bool,
    /// The histogram, in ascending order and without gaps.
    pub bars: Vec<Bar>,
    /// The deepest wins, and then the moves of each of the first starts.
    pub lists: Vec<ValueList>,
    pub unshown_starts: u64,
}

/// The positions whose plies or scores lie in a range.
#[derive(Clone, Debug)]
pub struct Bar {
    /// The range in words.
    pub label: String,
    /// By `Outcome as usize`.
    counts: [u64; Outcome::ALL.len()],
}

/// Values under a heading, each with what has it.
#[derive(Clone, Debug)]
pub struct ValueList {
    pub heading: String,
    pub rows: Vec<(Value, String)>,
}

impl Bar {
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.counts[outcome as usize]
    }

    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }
}

impl Digest {
    pub(super) fn new<G: Game>(
        game: &G,
        histogram: &[(Value, u64)],
        deepest: &[(G::State, Value)],
        starts: &[Start<G::State>],
        start_count: u64,
    ) -> Self {
        let mut counts = [0; Outcome::ALL.len()];
        for (value, count) in histogram {
            counts[value.outcome() as usize] += count;
        }
        let shown_starts = &starts[..starts.len().min(MAX_STARTS)];
        let mut lists = Vec::from_iter(list_of_deepest(game, deepest));
        lists.extend(shown_starts.iter().map(|start| list_of_moves(game, start)));
        Self {
            positions: counts.iter().sum(),
            counts,
            is_scored: game.is_scored(),
            bars: bars(histogram),
            lists,
            unshown_starts: start_count - shown_starts.len() as u64,
        }
    }

    pub fn count(&self, outcome: Outcome) -> u64 {
        self.counts[outcome as usize]
    }

    /// The positions by outcome, as a sentence.
    pub fn headline(&self) -> String {
        let positions = count(self.positions, "position");
        if self.positions == 0 {
            return positions;
        }
        let shares = Outcome::ALL.map(|outcome| {
            let percent = 100.0 * self.count(outcome) as f64 / self.positions as f64;
            let counted = count(self.count(outcome), outcome.word());
            format!("{counted} ({percent:.1}%)")
        });
        format!("{positions}, for the player to move: {}", shares.join(", "))
    }

    /// What is said of the starts that are left out, if any are.
    pub fn footnote(&self) -> Option<String> {
        let starts = count(self.unshown_starts, "more start");
        (self.unshown_starts > 0).then(|| format!("… and {starts}"))
    }

    /// The histogram as rows of cells, with a header. Bars without a position are left out.
    fn histogram_rows(&self) -> Vec<Vec<String>> {
        let header = if self.is_scored {
            &["score", "positions"][..]
        } else {
            &["plies", "wins", "losses"]
        };
        let mut rows = vec![Vec::from_iter(header.iter().map(|&word| word.into()))];
        for bar in self.bars.iter().filter(|bar| bar.total() > 0) {
            let mut row = vec![bar.label.clone()];
            if self.is_scored {
                row.push(bar.total().to_string());
            } else {
                row.push(bar.count(Outcome::Win).to_string());
                row.push(bar.count(Outcome::Loss).to_string());
            }
            rows.push(row);
        }
        rows
    }
}

/// A draw without a score has no plies, and so no bar.
fn bars(histogram: &[(Value, u64)]) -> Vec<Bar> {
    let measured = histogram.iter().filter_map(|&(value, count)| {
        let score = value.score().map(i128::from);
        let measure = score.or(value.plies().map(i128::from))?;
        Some((measure, value.outcome(), count))
    });
    let measures = measured.clone().map(|(measure, ..)| measure);
    let (Some(least), Some(most)) = (measures.clone().min(), measures.max()) else {
        return Vec::new();
    };
    let width = (most - least) / i128::from(MAX_BARS) + 1;

    let mut bars = Vec::new();
    let mut first = least;
    while first <= most {
        let last = most.min(first + width - 1);
        let label = if first == last {
            first.to_string()
        } else {
            format!("{first} to {last}")
        };
        let counts = Default::default();
        bars.push(Bar { label, counts });
        first += width;
    }
    for (measure, outcome, count) in measured {
        let bar = (measure - least) / width;
        bars[bar as usize].counts[outcome as usize] += count;
    }
    bars
}

fn list_of_deepest<G: Game>(game: &G, deepest: &[(G::State, Value)]) -> Option<ValueList> {
    let heading = if game.is_scored() {
        "The highest scores"
    } else {
        "The deepest wins"
    };
    let shown = deepest.iter().take(MAX_DEEPEST);
    let rows = shown.map(|(state, value)| (*value, describe(game, state)));
    (!deepest.is_empty()).then(|| ValueList {
        heading: heading.into(),
        rows: rows.collect(),
    })
}

/// A start's moves by their values, the best first.
fn list_of_moves<G: Game>(game: &G, start: &Start<G::State>) -> ValueList {
    let name = |(step, _): &&(Step<G::State>, Value)| match &step.name {
        Some(name) => shortened(name.clone()),
        None => format!("to {}", describe(game, &step.state)),
    };
    let mut moves = Vec::from_iter(&start.moves);
    moves.sort_by_key(|(_, value)| Reverse(*value));
    let groups = Vec::from_iter(moves.chunk_by(|one, other| one.1 == other.1));

    let state = describe(game, &start.state);
    let mut heading = format!("The start {state} is a {}", start.value);
    if groups.len() > MAX_VALUES {
        heading += &format!("; the best {MAX_VALUES} of {} values", groups.len());
    }
    let row =
        |group: &&[&(Step<G::State>, Value)]| (group[0].1, some(*group, MAX_MOVES, ", ", name));
    let rows = groups.iter().take(MAX_VALUES).map(row).collect();
    ValueList { heading, rows }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        if !self.bars.is_empty() {
            writeln!(f)?;
            write_columns(f, &self.histogram_rows())?;
        }
        for ValueList { heading, rows } in &self.lists {
            write!(f, "\n\n{heading}")?;
            let widths = rows.iter().map(|(value, _)| value.to_string().len());
            let width = widths.max().unwrap_or(0);
            for (value, owners) in rows {
                write!(f, "\n  {:width$}  {owners}", value.to_string())?;
            }
        }
        match self.footnote() {
            Some(footnote) => write!(f, "\n\n{footnote}"),
            None => Ok(()),
        }
    }
}

/// Writes each row on a new line, with its cells aligned to the right.
fn write_columns(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let width_of = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    for row in rows {
        writeln!(f)?;
        for (column, cell) in row.iter().enumerate() {
            let width = width_of(column);
            write!(f, "  {cell:>width$}")?;
        }
    }
    Ok(())
}
