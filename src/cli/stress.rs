//! `outplay stress`

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::bar::Bar;
use super::generate::word;
use crate::error::{Error, Result, count, printable};
use crate::limits::{Limits, size};
use crate::machine::process::Guard;
use crate::stress::{Finding, Judge, Search, Target, Trial, Verdict, difference};

#[derive(clap::Args)]
pub struct Stress {
    target: Target,
    /// A solution that you trust, split into words as a shell would; the contest problems need none
    #[arg(long, value_name = "CMD")]
    reference: Option<String>,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Try N inputs [default: 200, or 80 where an input holds many cases; fewer for a slow program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// The most vertices, or rows and columns [default: the judge's, or 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    size: Option<u32>,
    /// The time for a run, beyond the program's start-up [default: the judge's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<f64>,
    /// The peak memory for a run [default: the judge's, or 256M]
    #[arg(long, value_name = "SIZE", value_parser = super::parse_size)]
    memory_limit: Option<u64>,
    /// Save a failing input and its answer here [default: the current folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The program to test, and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&seconds| seconds > 0.0 && seconds <= 1e6)
        .ok_or("expected seconds, such as 0.5")
}

impl Stress {
    /// Returns whether the program has passed.
    pub fn run(self, mut limits: Limits) -> Result<bool> {
        let (bar, _guard) = (Bar::watching(&mut limits), Guard::new()?);
        let finding = self.search(&limits)?.run()?;
        bar.clear();
        let saved = finding.failure.as_ref().and_then(|failure| {
            let unsaved = |error: &io::Error| {
                super::tell(format!("note: the input could not be saved: {error}"))
            };
            self.save(failure).inspect_err(unsaved).ok()
        });
        finding
            .note
            .iter()
            .for_each(|note| super::tell(format!("note: {note}")));
        let report = if self.json {
            self.as_json(&finding, saved.as_deref())
        } else {
            self.as_text(&finding, saved.as_deref())
        };
        // A failure keeps its status even if nobody reads the report.
        bar.print(report.as_bytes()).or_else(|error| {
            if finding.failure.is_some() {
                Ok(())
            } else {
                Err(error)
            }
        })?;
        Ok(finding.failure.is_none())
    }

    fn search<'a>(&self, limits: &'a Limits) -> Result<Search<'a>> {
        let (target, (largest, seconds, mebibytes)) = (self.target, self.target.limits());
        let reference = match self.reference.as_deref().map(shlex::split) {
            Some(Some(words)) if !words.is_empty() => {
                Some(words.into_iter().map(OsString::from).collect())
            }
            Some(_) => {
                return Err(Error::input(
                    "--reference is empty, or has a quote that is never closed",
                ));
            }
            None if target.problem().is_some() => None,
            None => {
                return Err(Error::input(format!(
                    "{} needs --reference CMD: a solution that you trust",
                    word(&target)
                )));
            }
        };
        if target.problem().is_some() && self.size > Some(largest) {
            return Err(Error::input(format!(
                "the judge of {} allows no --size above {largest}",
                word(&target)
            )));
        }
        let (time, memory) = (
            Duration::from_secs_f64(self.time_limit.unwrap_or(seconds)),
            self.memory_limit.unwrap_or(mebibytes << 20),
        );
        let judge = Judge {
            target,
            program: self.program.clone(),
            reference,
            time,
            memory,
            reference_memory: limits.max_memory() / limits.threads as u64,
        };
        let runs = self
            .runs
            .unwrap_or(if target.has_many_cases() { 80 } else { 200 });
        Ok(Search {
            judge,
            seed: self.seed,
            runs,
            hurries: self.runs.is_none(),
            size: self.size.unwrap_or(largest),
            limits,
        })
    }

    /// Saves under the first number for which neither file exists, and returns the input's path.
    fn save(&self, failure: &Trial) -> io::Result<PathBuf> {
        let folder = self.out.clone().unwrap_or_default();
        fs::create_dir_all(&folder)?;
        let paths = (1..).map(|number| folder.join(format!("{}-{number}.in", word(&self.target))));
        let mut free = paths.filter(|path| path.with_extension("ans").symlink_metadata().is_err());
        loop {
            let path = free.next().expect("numbers do not run out");
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
                file => file?.write_all(failure.input.as_bytes())?,
            }
            if let Some(expected) = &failure.expected {
                File::create_new(path.with_extension("ans"))?.write_all(expected.as_bytes())?;
            }
            return Ok(path);
        }
    }

    fn as_json(&self, finding: &Finding, saved: Option<&Path>) -> String {
        let failure = finding.failure.as_ref();
        let fields = [
            (
                "verdict",
                serde_json::json!(
                    failure
                        .map_or(Verdict::Ok, |failure| failure.verdict)
                        .word()
                ),
            ),
            ("runs", finding.runs.into()),
            ("seed", self.seed.into()),
            ("input", failure.map(|failure| &failure.input[..]).into()),
            (
                "expected",
                failure
                    .and_then(|failure| failure.expected.as_deref())
                    .into(),
            ),
            (
                "got",
                failure
                    .map(|failure| failure.run.output.chars().take(1 << 16).collect::<String>())
                    .into(),
            ),
            ("saved", saved.map(Path::to_string_lossy).into()),
        ];
        format!(
            "{{{}}}\n",
            fields
                .map(|(name, value)| format!("\"{name}\":{value}"))
                .join(",")
        )
    }

    fn as_text(&self, finding: &Finding, saved: Option<&Path>) -> String {
        let Finding {
            runs, time, memory, ..
        } = *finding;
        let Some(
            failure @ Trial {
                verdict,
                cause,
                run,
                ..
            },
        ) = &finding.failure
        else {
            let memory = if memory > 0 {
                format!(", and the largest {}", size(memory))
            } else {
                String::new()
            };
            let (runs, seconds) = (count(runs.into(), "run"), time.as_secs_f64());
            return format!(
                "ok: {runs} passed with seed {}. The slowest took {seconds:.2} s with its start-up{memory}.\n",
                self.seed
            );
        };
        let who = if *verdict == Verdict::ReferenceFailed {
            "the reference"
        } else {
            "the program"
        };
        let mut text = format!(
            "{}: {who} {cause}. Found in run {runs} with seed {}.\n",
            verdict.word(),
            self.seed
        );
        text += &excerpt("Input", &failure.input);
        text += &failure
            .expected
            .as_ref()
            .map(|expected| excerpt("Expected", expected))
            .unwrap_or_default();
        text += &excerpt("Got", &run.output);
        if !run.complaints.is_empty() {
            text += &excerpt("Standard error", &run.complaints);
        }
        let Some(path) = saved else { return text };
        let answer = failure
            .expected
            .as_ref()
            .map(|_| format!(" and {}", quote(&path.with_extension("ans"))));
        text + &format!(
            "\nSaved as {}{}. To draw it:\n  {}\n",
            quote(path),
            answer.unwrap_or_default(),
            self.drawing(failure, path)
        )
    }

    /// The command that draws the first case with a wrong answer.
    fn drawing(&self, failure: &Trial, path: &Path) -> String {
        let (input, page) = (quote(path), quote(&path.with_extension("html")));
        let wrong = failure
            .expected
            .as_ref()
            .filter(|_| failure.verdict == Verdict::WrongAnswer);
        let token = wrong.and_then(|expected| difference(expected, &failure.run.output));
        let case = token
            .map_or(usize::MAX, |token| self.target.case_at(token) + 1)
            .min(failure.cases.len());
        let board = if case > 1 {
            format!(" --board {case}")
        } else {
            String::new()
        };
        match self.target {
            Target::Sgu520 => format!("outplay explain fire {input} -o {page}"),
            Target::Hdu4101 => format!("outplay explain siege {input}{board} -o {page}"),
            Target::Lala | Target::Graph => {
                format!("outplay explain race {input}{board} -o {page}")
            }
            Target::Dag | Target::Digraph => {
                format!("outplay explain race {input} --directed -o {page}")
            }
            Target::Tree => {
                format!("tail -n +2 {input} | outplay explain race --format edges -o {page}")
            }
        }
    }
}

/// A path as one word of a shell command.
fn quote(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path = format!(
        "{}{}",
        if path.starts_with('-') { "./" } else { "" },
        printable(&path)
    );
    shlex::try_quote(&path).unwrap_or_default().into()
}

/// The start of a text, under a title, safe to print.
fn excerpt(title: &str, text: &str) -> String {
    let line = |line: &str| {
        let cut = line
            .char_indices()
            .nth(160)
            .map(|(at, _)| format!("{}…", &line[..at]));
        format!(
            "  {}\n",
            printable(&cut.unwrap_or(line.into()).replace('\t', " "))
        )
    };
    let rest = match text.lines().count() {
        0 => "  (nothing)\n".into(),
        1..=30 => String::new(),
        lines => format!("  … and {} more\n", count(lines as u64 - 30, "line")),
    };
    format!(
        "\n{title}:\n{}{rest}",
        text.lines().take(30).map(line).collect::<String>()
    )
}
