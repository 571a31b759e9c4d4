//! `outplay stress`: runs the search that the flags ask for, saves a failure, and reports.

mod flags;
mod report;
mod save;

pub use flags::Stress;

use super::bar::Bar;
use super::tell;
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::process::Guard;
use crate::stress::Finding;
use report::Report;
use save::Saved;

impl Stress {
    /// Returns whether the program has passed.
    pub fn run(self, mut limits: Limits) -> Result<bool> {
        let bar = Bar::watching(&mut limits);
        let _guard = Guard::new()?;
        let finding = self.search(&limits)?.run()?;
        bar.clear();

        let saved = self.save_failure(&finding);
        if let Some(note) = finding.note {
            tell(format!("note: {}", report::note_text(note)));
        }
        let report = Report {
            target: &self.target,
            seed: self.seed,
            finding: &finding,
            saved: saved.as_ref(),
        };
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

    /// A failure that cannot be saved is still reported, after a note.
    fn save_failure(&self, finding: &Finding) -> Option<Saved> {
        let failure = finding.failure.as_ref()?;
        let folder = self.out.clone().unwrap_or_default();
        match save::save(failure, &folder, self.target.name) {
            Ok(saved) => Some(saved),
            Err(error) => {
                tell(format!("note: the input could not be saved: {error}"));
                None
            }
        }
    }
}
