//! `outplay stress`: runs the search that the flags ask for, saves a failure, and reports.

mod flags;
mod report;
mod save;
mod setup;

pub use flags::Stress;

use super::bar::Bar;
use super::messages::note;
use crate::error::Result;
use crate::limits::Limits;
use crate::stress::{self, Finding};
use report::Report;
use save::Saved;
use setup::Setup;

/// What the saved files are called where there is no target.
const FILE_NAME: &str = "stress";

impl Stress {
    /// Returns whether the program has passed.
    pub fn run(self, mut limits: Limits) -> Result<bool> {
        let bar = Bar::watching(&mut limits);
        let setup = Setup::new(&self, &limits)?;
        let judge = setup.judge()?;
        let finding = stress::search(setup.series()?, &judge)?;
        bar.clear();

        let saved = self.save_failure(&finding);
        for remark in &finding.notes {
            note(remark.to_string());
        }
        let marks = setup.generic_marks();
        if let Some(marks) = marks
            && self.may_expect_other_marks(&finding)
        {
            note(format!(
                "each maze has the marks {marks}; if your problem has others, name them, as in --marks SE"
            ));
        }
        let report = Report {
            marks,
            contest: judge.contest(),
            seed: self.seed,
            memory_limit: setup.allowance.memory,
            finding: &finding,
            saved: saved.as_ref(),
        };
        if let Some(excuse) = report.excuse().filter(|_| self.json) {
            note(excuse);
        }
        let text = if self.json {
            report.to_json()
        } else {
            report.to_text()
        };
        let printed = bar.print(text.as_bytes());

        // A failure keeps its status even if nobody reads the report.
        if finding.failure.is_some() {
            return Ok(false);
        }
        printed?;
        Ok(true)
    }

    /// Whether the marks are the default ones, and somebody has failed on the very first maze.
    fn may_expect_other_marks(&self, finding: &Finding) -> bool {
        !self.variant.has_marks() && finding.failure.is_some() && finding.runs == 1
    }

    /// A failure that cannot be saved is still reported, after a note.
    fn save_failure(&self, finding: &Finding) -> Option<Saved> {
        let failure = finding.failure.as_ref()?;
        if failure.input.text.is_empty() {
            return None;
        }
        let folder = self.out.clone().unwrap_or_default();
        let name = self.target.as_ref().map_or(FILE_NAME, |target| target.name);
        match save::save(failure, &folder, name) {
            Ok(saved) => Some(saved),
            Err(error) => {
                note(format!("the input could not be saved: {error}"));
                None
            }
        }
    }
}
