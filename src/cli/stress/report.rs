//! Tells what a search has found, as text or as JSON.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::Path;

use serde::Serialize;

use super::save::Saved;
use crate::answer::statement::Family;
use crate::error::{capital, count, printable};
use crate::games::GAMES;
use crate::limits::size;
use crate::stress::{Finding, Origin, Target, Trial, Verdict};

/// The most of a program's output that the JSON holds.
const MAX_JSON_CHARS: usize = 1 << 16;
/// The most of a text that is shown to a person: about a screen.
const MAX_EXCERPT_LINES: usize = 30;
const MAX_LINE_CHARS: usize = 160;

/// The option by which the game of shortest routes is known.
const GOAL: &str = "goal";

/// A finding, with all that is needed to repeat it.
pub struct Report<'a> {
    /// The problem whose judge has given the answers, if one has.
    pub contest: Option<&'a Target>,
    /// The marks of a generic target's mazes.
    pub marks: Option<&'static str>,
    pub seed: u64,
    pub memory_limit: u64,
    pub finding: &'a Finding,
    pub saved: Option<&'a Saved>,
}

/// The object that `--json` prints.
#[derive(Serialize)]
struct Json<'a> {
    verdict: &'static str,
    runs: u32,
    seed: u64,
    input: Option<Cow<'a, str>>,
    expected: Option<Cow<'a, str>>,
    got: Option<&'a str>,
    saved: Option<Cow<'a, str>>,
    stderr: Option<&'a str>,
    cause: Option<&'a str>,
}

impl Report<'_> {
    pub fn to_json(&self) -> String {
        let failure = self.finding.failure.as_ref();
        let verdict = failure.map_or(Verdict::Ok, |failure| failure.verdict);
        let expected = failure.and_then(|failure| failure.expected.as_deref());
        let got = failure.and_then(|failure| failure.got.as_deref());
        let got = got.map(String::from_utf8_lossy);
        let json = Json {
            verdict: verdict.word(),
            runs: self.finding.runs,
            seed: self.seed,
            input: failure.map(|failure| String::from_utf8_lossy(&failure.input.text)),
            expected: expected.map(String::from_utf8_lossy),
            got: got.as_ref().map(|got| first_chars(got, MAX_JSON_CHARS)),
            saved: self.saved.map(|saved| saved.input.to_string_lossy()),
            stderr: failure.map(|failure| failure.stderr.as_str()),
            cause: failure.map(|failure| failure.cause.as_str()),
        };
        serde_json::to_string(&json).expect("strings and numbers can be written") + "\n"
    }

    pub fn to_text(&self) -> String {
        let Some(failure) = &self.finding.failure else {
            return self.success();
        };
        let mut text = self.headline(failure);
        let input_title = match &failure.input.origin {
            Origin::Generated { words, .. } => format!("Input, from {}", command_line(words)),
            _ => "Input".into(),
        };
        text += &excerpt(&input_title, &failure.input.text);
        if let Some(expected) = &failure.expected {
            text += &excerpt("Expected", expected);
        }
        if let Some(got) = &failure.got {
            text += &excerpt("Got", got);
        }
        if !failure.stderr.is_empty() {
            text += &excerpt("Standard error", failure.stderr.as_bytes());
        }
        if let Some(saved) = self.saved {
            text += &self.whereabouts(failure, saved);
        }
        text
    }

    /// Why a program has passed, if it took more memory than the limit.
    pub fn excuse(&self) -> Option<String> {
        let finding = self.finding;
        if finding.failure.is_some() || finding.memory <= self.memory_limit {
            return None;
        }
        let limit = size(self.memory_limit);
        let runtime = size(finding.overhead.memory);
        Some(format!(
            "beyond the limit of {limit}, it is allowed {runtime} for its runtime's own memory"
        ))
    }

    fn success(&self) -> String {
        let runs = count(self.finding.runs.into(), "run");
        let seconds = self.finding.time.as_secs_f64();
        let mut text = format!("ok: {runs} passed with seed {}. ", self.seed);
        text += &format!("The slowest took {seconds:.2} s with its start-up");
        if self.finding.memory > 0 {
            text += &format!(
                ", and the largest {} with its runtime",
                size(self.finding.memory)
            );
        }
        if let Some(excuse) = self.excuse() {
            text += &format!(".\n{}", capital(&excuse));
        }
        text + ".\n"
    }

    fn headline(&self, failure: &Trial) -> String {
        let verdict = failure.verdict.word();
        // A checker's message may bring its own.
        let cause = failure.cause.trim_end_matches('.');
        let run = self.finding.runs;
        let seed = self.seed;
        format!("{verdict}: {cause}. Found in run {run} with seed {seed}.\n")
    }

    fn whereabouts(&self, failure: &Trial, saved: &Saved) -> String {
        let mut text = format!("\nSaved as {}", quote_path(&saved.input));
        if let Some(answer) = &saved.answer {
            text += &format!(" and {}", quote_path(answer));
        }
        if let Some(command) = self.route_command(failure, &saved.input) {
            return format!("{text}. To draw its shortest route:\n  {command}\n");
        }
        match self.drawing_command(failure, &saved.input) {
            Some(command) => format!("{text}. To draw it:\n  {command}\n"),
            None => format!("{text}.\n"),
        }
    }

    /// The command that draws a route between the two marks of the last maze that is saved at `path`.
    fn route_command(&self, failure: &Trial, path: &Path) -> Option<String> {
        let marks = self
            .marks
            .filter(|_| failure.verdict.blames_the_program())?;
        let marks: Vec<String> = marks.chars().map(|mark| quote(&mark.to_string())).collect();
        let [start, goal] = &marks[..] else {
            return None;
        };
        let game = GAMES.iter().find(|game| game.setting(GOAL).is_some())?;
        // A small maze may have no wall to be known by.
        let mut flags = format!(" --wall '#' --start {start} --{GOAL} {goal}");
        let cases = failure.input.cases.len();
        if cases > 1 {
            flags += &format!(" --board {cases}");
        }
        Some(explain_command(game.name, path, &flags))
    }

    /// The command that draws the wrong case, or else the last, from the input that is saved at `path`.
    fn drawing_command(&self, failure: &Trial, path: &Path) -> Option<String> {
        let contest = self
            .contest
            .filter(|_| failure.verdict.blames_the_program())?;
        let cases = &failure.input.cases;
        let case = failure.wrong_case.or(cases.len().checked_sub(1))?;
        let mut flags = String::new();
        if let Family::Graphs(graphs) = contest.statement.family
            && graphs.class.is_directed()
        {
            flags += " --directed";
        }
        if let Some(start) = cases[case].stated_start() {
            flags += &format!(" --start {start}");
        }
        if case > 0 {
            flags += &format!(" --board {}", case + 1);
        }
        Some(explain_command(contest.game()?, path, &flags))
    }
}

fn explain_command(game: &str, path: &Path, flags: &str) -> String {
    let input = quote_path(path);
    let page = quote_path(&path.with_extension("html"));
    format!("outplay explain {game} {input}{flags} -o {page}")
}

fn command_line(words: &[OsString]) -> String {
    let words: Vec<String> = words
        .iter()
        .map(|word| quote(&word.to_string_lossy()))
        .collect();
    words.join(" ")
}

/// A path as one word of a shell command, which no program takes for a flag.
fn quote_path(path: &Path) -> String {
    let path = path.to_string_lossy();
    let prefix = if path.starts_with('-') { "./" } else { "" };
    quote(&format!("{prefix}{path}"))
}

fn quote(word: &str) -> String {
    shlex::try_quote(&printable(word))
        .unwrap_or_default()
        .into()
}

/// The start of a text, under a title, safe to print.
fn excerpt(title: &str, text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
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
