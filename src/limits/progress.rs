//! What a listener hears of a long run.

use std::fmt;
use std::time::Duration;

/// How far a long run has got. It displays as "solving positions, tier 12: 1200 of 4100, about 3 min left", with the
/// parts that it can tell. While the total still grows, it displays as "listing positions: 4100 so far, 1200 done".
#[derive(Clone, Debug)]
pub struct Progress {
    pub(crate) stage: &'static str,
    pub(crate) done: u64,
    pub(crate) total: u64,
    /// Whether `total` is only what has been found so far. A fraction of that would pass for nearly done.
    pub(crate) is_growing: bool,
    pub(crate) tier: Option<u64>,
    pub(crate) time_left: Option<Duration>,
    pub(crate) note: Option<String>,
}

impl Progress {
    pub(crate) fn new(stage: &'static str, done: u64, total: u64) -> Self {
        Self {
            stage,
            done,
            total,
            is_growing: false,
            tier: None,
            time_left: None,
            note: None,
        }
    }

    /// The progress of a stage that finds its items as it goes.
    pub(crate) fn growing(stage: &'static str, done: u64, found: u64) -> Self {
        Self {
            is_growing: true,
            ..Self::new(stage, done, found)
        }
    }

    pub(crate) fn in_tier(self, tier: u64) -> Self {
        Self {
            tier: Some(tier),
            ..self
        }
    }

    /// How far a run had got when it ended early.
    pub(crate) fn at_the_end(&self) -> String {
        if self.note.is_some() {
            return self.stage.into();
        }
        if !self.is_growing {
            return self.to_string();
        }
        let found = Self {
            done: self.total,
            ..self.clone()
        };
        format!("{found}, and the count was still growing")
    }

    /// What is being done, in words for people.
    pub fn stage(&self) -> &str {
        self.stage
    }

    /// How many of the stage's items are done.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// How many items are known so far. It can grow, and a stage can end short of it.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The tier that a table has got to.
    pub fn tier(&self) -> Option<u64> {
        self.tier
    }

    /// An estimate of the time until the run ends. A table has one once all its positions are listed.
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }

    /// News that comes only once, and should stay in sight: that a table resumes its work in progress, or cannot.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(note) = &self.note {
            return f.write_str(note);
        }
        f.write_str(self.stage)?;
        if let Some(tier) = self.tier {
            write!(f, ", tier {tier}")?;
        }
        let Self { done, total, .. } = *self;
        if !self.is_growing {
            write!(f, ": {done} of {total}")?;
        } else if done < total {
            write!(f, ": {total} so far, {done} done")?;
        } else {
            write!(f, ": {total} so far")?;
        }
        if let Some(time) = self.time_left {
            write!(f, ", about {} left", rounded(time))?;
        }
        Ok(())
    }
}

/// A time in the largest unit of which it holds two.
fn rounded(time: Duration) -> String {
    const MINUTE: u64 = 60;
    const HOUR: u64 = 60 * MINUTE;

    let seconds = time.as_secs();
    for (unit, name) in [(HOUR, "h"), (MINUTE, "min")] {
        if seconds >= 2 * unit {
            return format!("{} {name}", (seconds + unit / 2) / unit);
        }
    }
    format!("{} s", seconds.max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_tells_what_it_knows() {
        let mut progress = Progress::new("solving positions", 1, 4);
        assert_eq!(progress.to_string(), "solving positions: 1 of 4");

        progress.tier = Some(12);
        for (seconds, left) in [(0, "1 s"), (119, "119 s"), (170, "3 min"), (7300, "2 h")] {
            progress.time_left = Some(Duration::from_secs(seconds));
            let expected = format!("solving positions, tier 12: 1 of 4, about {left} left");
            assert_eq!(progress.to_string(), expected);
        }
    }

    #[test]
    fn a_count_without_an_end_is_no_fraction() {
        let progress = Progress::growing("searching positions", 7, 7);
        assert_eq!(progress.to_string(), "searching positions: 7 so far");

        let progress = Progress::growing("listing positions", 7, 9).in_tier(2);
        assert_eq!(
            progress.to_string(),
            "listing positions, tier 2: 9 so far, 7 done"
        );
        assert_eq!(
            progress.at_the_end(),
            "listing positions, tier 2: 9 so far, and the count was still growing"
        );
    }
}
