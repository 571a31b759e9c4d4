//! Runs the command lines in `commands/`, each in a fresh copy of `boards/`.
//!
//! | a line | means |
//! | --- | --- |
//! | `$ ARGS` | starts a case; single quotes keep spaces in an argument |
//! | `< TEXT` | a line of standard input |
//! | `? STATUS` | the exit status, if it is not 0 |
//! | `= TEXT` | a line of output, exactly |
//! | `~ JSON` | a line of output that holds this JSON; `"*"` stands for any string or number |
//! | `...` | some output, in any words |
//! | `> FILE TEXT` | the command writes FILE, which contains TEXT |
//! | `# TEXT` | a comment |

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

/// The JSON objects whose keys are data. A further key there is another answer, not a new field.
const MAPS: [&str; 3] = ["values", "outcomes", "cop_numbers"];

#[derive(Default)]
struct Case<'a> {
    arguments: &'a str,
    input: String,
    status: i32,
    lines: Vec<Line<'a>>,
    has_free_wording: bool,
    files: Vec<Written<'a>>,
}

enum Line<'a> {
    Exact(&'a str),
    Json(Value),
}

struct Written<'a> {
    name: &'a str,
    contains: &'a str,
}

fn parse(text: &str) -> Vec<Case<'_>> {
    let mut cases = Vec::new();
    for line in text.lines() {
        let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
        if mark.is_empty() || mark == "#" {
            continue;
        }
        if mark == "$" {
            cases.push(Case::default());
        }
        let case = cases.last_mut().expect("a case starts with $");
        match mark {
            "$" => case.arguments = rest,
            "<" => case.input += &format!("{rest}\n"),
            "?" => case.status = rest.parse().unwrap(),
            "=" => case.lines.push(Line::Exact(rest)),
            "~" => case.lines.push(Line::Json(rest.parse().unwrap())),
            "..." => case.has_free_wording = true,
            ">" => {
                let (name, contains) = rest.split_once(' ').unwrap_or((rest, ""));
                case.files.push(Written { name, contains });
            }
            _ => panic!("unknown mark in {line:?}"),
        }
    }
    cases
}

fn split_arguments(text: &str) -> Vec<&str> {
    let mut arguments = Vec::new();
    for (index, piece) in text.split('\'').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            arguments.push(piece);
        } else {
            arguments.extend(piece.split_whitespace());
        }
    }
    arguments
}

/// Whether `got` says all that `promised` does.
fn holds(got: &Value, promised: &Value) -> bool {
    match (got, promised) {
        (Value::Object(got), Value::Object(promised)) => promised.iter().all(|(name, promised)| {
            let Some(got) = got.get(name) else {
                return false;
            };
            let may_grow = !MAPS.contains(&name.as_str());
            holds(got, promised) && (may_grow || key_count(got) == key_count(promised))
        }),
        (Value::Array(got), Value::Array(promised)) => {
            let mut pairs = got.iter().zip(promised);
            got.len() == promised.len() && pairs.all(|(got, promised)| holds(got, promised))
        }
        (Value::String(_) | Value::Number(_), _) => promised == "*" || got == promised,
        _ => got == promised,
    }
}

fn key_count(value: &Value) -> Option<usize> {
    value.as_object().map(|object| object.len())
}

impl Line<'_> {
    fn matches(&self, got: &str) -> bool {
        match self {
            Self::Exact(promised) => got.strip_suffix('\n') == Some(promised),
            Self::Json(promised) => got.parse().is_ok_and(|got| holds(&got, promised)),
        }
    }
}

impl Case<'_> {
    fn run(&self, folder: &Path) -> Output {
        for board in fs::read_dir(crate::path("boards")).unwrap() {
            let board = board.unwrap();
            fs::copy(board.path(), folder.join(board.file_name())).unwrap();
        }
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(self.input.as_bytes()).unwrap();
        input.rewind().unwrap();
        Command::new(env!("CARGO_BIN_EXE_outplay"))
            .args(split_arguments(self.arguments))
            .current_dir(folder)
            .stdin(input)
            .output()
            .unwrap()
    }

    /// The first way in which a run breaks the promise.
    fn fault(&self, output: &Output, folder: &Path) -> Option<String> {
        if output.status.code() != Some(self.status) {
            return Some(format!("{}, not {}", output.status, self.status));
        }
        if self.status >= 2 && output.stderr.is_empty() {
            return Some("an error without a message".into());
        }
        if !self.prints(&String::from_utf8_lossy(&output.stdout)) {
            return Some("other output".into());
        }
        for Written { name, contains } in &self.files {
            let text = fs::read_to_string(folder.join(name));
            if !text.is_ok_and(|text| text.contains(contains)) {
                return Some(format!("no {name} with {contains:?}"));
            }
        }
        None
    }

    fn prints(&self, text: &str) -> bool {
        if self.has_free_wording {
            return !text.is_empty();
        }
        let got: Vec<_> = text.split_inclusive('\n').collect();
        let mut pairs = self.lines.iter().zip(&got);
        got.len() == self.lines.len() && pairs.all(|(promised, got)| promised.matches(got))
    }
}

fn check(file: &str) {
    let text = fs::read_to_string(crate::path("commands").join(file)).unwrap();
    let cases = parse(&text);
    assert!(!cases.is_empty());
    let mut report = String::new();
    for case in cases {
        let folder = tempfile::tempdir().unwrap();
        let output = case.run(folder.path());
        if let Some(fault) = case.fault(&output, folder.path()) {
            report += &format!("\n$ {}\n{fault}:\n", case.arguments);
            report += &String::from_utf8_lossy(&output.stdout);
            report += &String::from_utf8_lossy(&output.stderr);
        }
    }
    assert!(report.is_empty(), "in {file}:{report}");
}

#[test]
fn solve() {
    check("solve.txt");
}

#[test]
fn formats() {
    check("formats.txt");
}

#[test]
fn explain_and_play() {
    check("explain-and-play.txt");
}

#[test]
fn judge_and_gen() {
    check("judge-and-gen.txt");
}

#[test]
fn usage() {
    check("usage.txt");
}

#[test]
#[cfg(unix)]
fn stress() {
    check("stress.txt");
}

#[test]
fn escape_and_geography() {
    check("escape-and-geography.txt");
}

#[test]
fn weights() {
    check("weights.txt");
}

#[test]
fn more_formats() {
    check("more-formats.txt");
}

#[test]
fn table() {
    check("table.txt");
}

#[test]
fn more_judges() {
    check("more-judges.txt");
}

#[test]
#[cfg(unix)]
fn stress_any_problem() {
    check("stress-any-problem.txt");
}

#[test]
fn a_closed_pipe_is_status_0() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = Command::new(env!("CARGO_BIN_EXE_outplay"))
        .args(["solve", "fire"])
        .arg(crate::path("boards/several.in"))
        .stdout(writer)
        .status();
    assert_eq!(status.unwrap().code(), Some(0));
}

#[test]
fn json_may_gain_fields_and_change_in_no_other_way() {
    let promised = Line::Json(r#"{"a":null,"b":[{"c":1}],"outcomes":{"win":1}}"#.parse().unwrap());
    assert!(promised.matches(r#"{"a":null,"b":[{"c":1,"d":2}],"outcomes":{"win":1},"e":3}"#));
    for broken in [
        r#"{"b":[{"c":1}],"outcomes":{"win":1}}"#,
        r#"{"a":null,"b":[{"c":"1"}],"outcomes":{"win":1}}"#,
        r#"{"a":null,"b":[{"c":1},{"c":1}],"outcomes":{"win":1}}"#,
        r#"{"a":null,"b":[{"c":1}],"outcomes":{"win":1,"draw":1}}"#,
    ] {
        assert!(!promised.matches(broken), "{broken}");
    }
}
