//! Asks the user's checker about an output, as testlib's are asked: `CMD INPUT OUTPUT ANSWER`.

use std::fs;

use super::run::{Program, Role, Run};
use super::tokens::is_blank;
use super::trial::{Ruling, Verdict};
use crate::error::{Result, printable};

/// testlib's statuses for a wrong answer, a wrong format, something after the answer, and an output that ends too soon.
const REJECTIONS: [i32; 4] = [1, 2, 4, 8];

/// What Python, Java, Node.js and shells print when they die of an error, which they do with the status of a rejection.
const DEATHS: [&str; 11] = [
    "Traceback (most recent call last)",
    "SyntaxError: ",
    "IndentationError: ",
    ": can't open file ",
    "Exception in thread \"main\"",
    "Could not find or load main class",
    "error: compilation failed",
    "\nNode.js v",
    ": 0: cannot open ",
    ": Syntax error: ",
    ": syntax error",
];
/// A checker may well reject with `assert`.
const FAILED_ASSERTION: &str = "AssertionError";

/// The most of a checker's message that a cause quotes.
const MAX_MESSAGE_CHARS: usize = 200;

#[derive(Clone)]
pub struct Checker<'a>(pub Program<'a>);

pub enum Opinion {
    Accepted,
    /// With the checker's message, which may be empty.
    Rejected(String),
    Failed {
        ruling: Ruling,
        stderr: String,
    },
}

impl Checker<'_> {
    pub fn check(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Opinion> {
        let folder = tempfile::tempdir()?;
        let mut checker = self.0.clone();
        for (name, text) in [("input", input), ("output", output), ("answer", answer)] {
            let path = folder.path().join(name);
            fs::write(&path, text)?;
            checker.words.push(path.into());
        }
        let run = checker.run(b"")?;

        let code = run.status.and_then(|status| status.code());
        let fault = if !code.is_some_and(|code| REJECTIONS.contains(&code)) {
            checker.allowance.fault(&run)
        } else if has_died(&run) && !is_blank(output) {
            Some(Role::Checker.blame(Verdict::Crash, "died of an error of its own"))
        } else {
            return Ok(Opinion::Rejected(message(&run)));
        };
        let stderr = run.stderr;
        Ok(fault.map_or(Opinion::Accepted, |ruling| Opinion::Failed {
            ruling,
            stderr,
        }))
    }
}

fn has_died(run: &Run) -> bool {
    let is_printed = |words: &&str| run.stderr.contains(words);
    DEATHS.iter().any(is_printed) && !is_printed(&FAILED_ASSERTION)
}

/// The last line that it has printed, but for the frames of a trace. Standard error, which testlib uses, prevails.
fn message(run: &Run) -> String {
    let output = String::from_utf8_lossy(&run.output);
    let mut lines = output.lines().chain(run.stderr.lines());
    let is_message = |line: &&str| !line.trim().is_empty() && !line.starts_with('\t');
    let line = lines.rfind(is_message).unwrap_or_default();
    let start: String = line.trim().chars().take(MAX_MESSAGE_CHARS).collect();
    printable(&start).into()
}
