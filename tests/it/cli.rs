//! The binary: transcripts, pipes and exit statuses.

use std::io::{BufRead, BufReader, Seek, Write};
use std::process::{Command, Stdio};

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outplay"));
    command.args(args.split_whitespace());
    command
}

/// Runs with `input` as a file on standard input.
pub fn run_command(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    file.rewind().unwrap();
    let done = command.stdin(file).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: done.status.code().unwrap(),
        out: text(done.stdout),
        err: text(done.stderr),
    }
}

pub fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    run_command(&mut command(args), input)
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> Vec<serde_json::Value> {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn fails(&self, status: i32, mention: &str) {
        assert!(
            self.status == status && self.err.contains(mention),
            "status {}: {}{}",
            self.status,
            self.out,
            self.err
        );
    }
}

#[test]
fn transcripts_and_the_manual_are_true() {
    trycmd::TestCases::new()
        .case("README.md")
        .case("docs/*.md")
        .case("tests/transcripts/*.md");
}

#[test]
fn threads_and_vectors_change_no_byte() {
    let mut random = fastrand::Rng::with_seed(10);
    let mut input = String::new();
    for board in 0..6000 {
        let vertices = if board == 3000 {
            400_000
        } else {
            random.u32(1..30)
        };
        input += &format!("{vertices} {}\n", 2 * vertices);
        (0..2 * vertices).for_each(|_| {
            input += &format!(
                "{} {}\n",
                random.u32(1..=vertices),
                random.u32(1..=vertices)
            )
        });
    }
    input += "3 1\n1 4\n";
    let plain = run_command(
        command("solve fire --json --each-move --threads 1").env("OUTPLAY_SCALAR", "1"),
        &input,
    );
    let tuned = run("solve fire --json --each-move --threads 4", &input);
    tuned.fails(2, &format!(":{}: vertex 4", input.lines().count()));
    assert!(plain.out.lines().count() == 6000 && plain.out == tuned.out && plain.err == tuned.err);
}

#[test]
fn a_slow_pipe_is_answered_board_by_board() {
    let mut child = command("judge lala")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for (board, answer) in [("2 1\n1 2\n", "1"), ("3 0\n", "-1")] {
        input.write_all(board.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(unix)]
fn an_error_does_not_wait_for_a_silent_pipe() {
    let mut solve = command("solve cops --format contest --max-memory 4M --threads 3");
    let mut child = solve
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let ring: String = (1..=400)
        .map(|vertex| format!("{vertex} {}\n", vertex % 400 + 1))
        .collect();
    let mut input = child.stdin.take().unwrap();
    write!(input, "{}400 400\n{ring}", "2 1\n1 2\n".repeat(3000)).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done = run_command(
        command("solve fire").stdout(writer),
        "2 1\n1 2\n".repeat(1000),
    );
    assert_eq!((done.status, &done.err[..]), (0, ""));
}

#[test]
fn a_header_beyond_the_budget_is_refused() {
    run("judge lala --max-memory 1M", "100000 1\n1 2\n").fails(3, ":1: a board of 100000 vertices");
    run("solve fire --max-memory 1M", "100000 1\n1 2\n").fails(3, "memory budget is 1 MiB");
    run("solve siege", "4000000000 4000000000\n-1\n").fails(3, "memory budget");
    run("solve race --shared-token 4000000000", "3 2\n1 2\n2 3\n").fails(3, "4000000000 players");
}
