//! Tells what a search has found, as text or as JSON.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use super::save::Saved;
use crate::answer::statement::{Family, GraphClass};
use crate::error::{count, printable};
use crate::limits::size;
use crate::stress::{Finding, Note, Target, Trial, Verdict};

/// The most of a program's output that the JSON holds.
const MAX_JSON_CHARS: usize = 1 << 16;
/// The most of a text that is shown to a person: about a screen.
const MAX_EXCERPT_LINES: usize = 30;
const MAX_LINE_CHARS: usize = 160;

/// A finding, with all that is needed to repeat it.
pub struct Report<'a> {
    pub target: &'a Target,
    pub seed: u64,
    pub finding: &'a Finding,
    pub saved: Option<&'a Saved>,
}

/// The object that `--json` prints.
#[derive(Serialize)]
struct Json<'a> {
    verdict: &'static str,
    runs: u32,
    seed: u64,
    input: Option<&'a str>,
    expected: Option<&'a str>,
    got: Option<&'a str>,
    saved: Option<Cow<'a, str>>,
}

pub fn note_text(note: Note) -> &'static str {
    match note {
        Note::SlowReference => "the reference has become slow, so larger inputs were not tried",
        Note::ShrinkingCutShort => "shrinking was cut short, so a smaller input may fail too",
        Note::NotShrunk => {
            "only wrong answers and crashes are shrunk; a lower --size may find a smaller input"
        }
    }
}

impl Report<'_> {
    pub fn to_json(&self) -> String {
        let failure = self.finding.failure.as_ref();
        let verdict = failure.map_or(Verdict::Ok, |failure| failure.verdict);
        let json = Json {
            verdict: verdict.word(),
            runs: self.finding.runs,
            seed: self.seed,
            input: failure.map(|failure| failure.input.as_str()),
            expected: failure.and_then(|failure| failure.expected.as_deref()),
            got: failure.map(|failure| first_chars(&failure.run.output, MAX_JSON_CHARS)),
            saved: self.saved.map(|saved| saved.input.to_string_lossy()),
        };
        serde_json::to_string(&json).expect("strings and numbers can be written") + "\n"
    }

    pub fn to_text(&self) -> String {
        let Some(failure) = &self.finding.failure else {
            return self.success();
        };
        let mut text = self.headline(failure);
        text += &excerpt("Input", &failure.input);
        if let Some(expected) = &failure.expected {
            text += &excerpt("Expected", expected);
        }
        text += &excerpt("Got", &failure.run.output);
        if !failure.run.complaints.is_empty() {
            text += &excerpt("Standard error", &failure.run.complaints);
        }
        if let Some(saved) = self.saved {
            text += &format!("\nSaved as {}", quote(&saved.input));
            if let Some(answer) = &saved.answer {
                text += &format!(" and {}", quote(answer));
            }
            let command = self.drawing_command(failure, &saved.input);
            text += &format!(". To draw it:\n  {command}\n");
        }
        text
    }

    fn success(&self) -> String {
        let runs = count(self.finding.runs.into(), "run");
        let seconds = self.finding.time.as_secs_f64();
        let mut text = format!("ok: {runs} passed with seed {}. ", self.seed);
        text += &format!("The slowest took {seconds:.2} s with its start-up");
        if self.finding.memory > 0 {
            text += &format!(", and the largest {}", size(self.finding.memory));
        }
        text + ".\n"
    }

    fn headline(&self, failure: &Trial) -> String {
        let verdict = failure.verdict.word();
        let who = match failure.verdict {
            Verdict::ReferenceFailed => "the reference",
            _ => "the program",
        };
        let cause = &failure.cause;
        let run = self.finding.runs;
        let seed = self.seed;
        format!("{verdict}: {who} {cause}. Found in run {run} with seed {seed}.\n")
    }

    /// The command that draws the case that is most worth a look, from the input that is saved at `path`.
    fn drawing_command(&self, failure: &Trial, path: &Path) -> String {
        let game = self.target.game;
        let input = quote(path);
        let page = quote(&path.with_extension("html"));
        let mut flags = String::new();
        if let Family::Graphs(graphs) = self.target.statement.family {
            if graphs.class == GraphClass::Tree {
                // Without its first line, a tree is an edge list.
                let explain = format!("outplay explain {game} --format edges -o {page}");
                return format!("tail -n +2 {input} | {explain}");
            }
            if graphs.class.is_directed() {
                flags += " --directed";
            }
        }
        let case = failure.suspect_case(self.target);
        if let Some(start) = failure.stated_start(case) {
            flags += &format!(" --start {start}");
        }
        if case > 0 {
            flags += &format!(" --board {}", case + 1);
        }
        format!("outplay explain {game} {input}{flags} -o {page}")
    }
}

/// A path as one word of a shell command, which no program takes for a flag.
fn quote(path: &Path) -> String {
    let path = path.to_string_lossy();
    let prefix = if path.starts_with('-') { "./" } else { "" };
    let word = format!("{prefix}{}", printable(&path));
    shlex::try_quote(&word).unwrap_or_default().into()
}

/// The start of a text, under a title, safe to print.
fn excerpt(title: &str, text: &str) -> String {
    let mut excerpt = format!("\n{title}:\n");
    for line in text.lines().take(MAX_EXCERPT_LINES) {
        let start = first_chars(line, MAX_LINE_CHARS);
        let ellipsis = if start.len() < line.len() { "…" } else { "" };
        let start = start.replace('\t', " ");
        excerpt += &format!("  {}{ellipsis}\n", printable(&start));
    }
    let lines = text.lines().count();
    if lines == 0 {
        excerpt += "  (nothing)\n";
    } else if lines > MAX_EXCERPT_LINES {
        let rest = count((lines - MAX_EXCERPT_LINES) as u64, "line");
        excerpt += &format!("  … and {rest} more\n");
    }
    excerpt
}

fn first_chars(text: &str, chars: usize) -> &str {
    match text.char_indices().nth(chars) {
        Some((end, _)) => &text[..end],
        None => text,
    }
}
