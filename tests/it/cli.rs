//! The binary: how the tests run it, and its transcripts, pipes and exit statuses.

use std::io::{BufRead, BufReader, Seek, Write};
use std::process::{Command, Stdio};

use crate::boards::random_edges;

/// A finished run of the binary.
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// The binary, with arguments that are split at spaces.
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
    let output = command.stdin(file).output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    run_command(&mut command(args), input)
}

impl Run {
    #[track_caller]
    pub fn succeeds(&self) {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
    }

    /// The object on each line of a successful run.
    #[track_caller]
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.succeeds();
        self.out.lines().map(|line| line.parse().unwrap()).collect()
    }

    /// Requires this status, and these words on standard error.
    #[track_caller]
    pub fn fails(&self, status: i32, mention: &str) {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        assert!(self.err.contains(mention), "no {mention:?} in {}", self.err);
    }
}

#[test]
fn transcripts_and_the_manual_are_true() {
    trycmd::TestCases::new()
        .case("README.md")
        .case("docs/*.md")
        .case("tests/transcripts/*.md");
}

/// A contest file of many tiny boards, with a large one in the middle.
fn uneven_boards(count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(10);
    let mut text = String::new();
    for board in 0..count {
        let vertices = if board == count / 2 {
            400_000
        } else {
            random.u32(1..30)
        };
        let edges = 2 * vertices;
        text += &format!("{vertices} {edges}\n");
        for (from, to) in random_edges(&mut random, vertices, edges) {
            text += &format!("{} {}\n", from + 1, to + 1);
        }
    }
    text
}

#[test]
fn threads_and_vectors_change_no_byte() {
    const BOARDS: usize = 6000;
    let faulty_board = "3 1\n1 4\n";
    let input = uneven_boards(BOARDS) + faulty_board;
    let mut serial = command("solve fire --json --each-move --threads 1");
    let plain = run_command(serial.env("OUTPLAY_SCALAR", "1"), &input);
    let tuned = run("solve fire --json --each-move --threads 4", &input);

    let last_line = input.lines().count();
    tuned.fails(2, &format!(":{last_line}: vertex 4"));
    assert_eq!(plain.out.lines().count(), BOARDS);
    assert!(plain.out == tuned.out);
    assert_eq!(plain.err, tuned.err);
}

#[test]
fn a_slow_pipe_is_answered_board_by_board() {
    let mut child = command("judge lala")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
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
    // The last board is a ring, on which two cops need more than the budget.
    const RING: u32 = 400;
    let mut boards = "2 1\n1 2\n".repeat(3000);
    boards += &format!("{RING} {RING}\n");
    for vertex in 1..=RING {
        boards += &format!("{vertex} {}\n", vertex % RING + 1);
    }

    let mut child = command("solve cops --format contest --max-memory 4M --threads 3")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut open_pipe = child.stdin.take().unwrap();
    open_pipe.write_all(boards.as_bytes()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let boards = "2 1\n1 2\n".repeat(1000);
    let done = run_command(command("solve fire").stdout(writer), boards);
    done.succeeds();
    assert_eq!(done.err, "");
}

#[test]
fn a_header_beyond_the_budget_is_refused() {
    let many_vertices = "100000 1\n1 2\n";
    run("judge lala --max-memory 1M", many_vertices).fails(3, ":1: a board of 100000 vertices");
    run("solve fire --max-memory 1M", many_vertices).fails(3, "memory budget is 1 MiB");
    run("solve siege", "4000000000 4000000000\n-1\n").fails(3, "memory budget");
    run("solve race --shared-token 4000000000", "3 2\n1 2\n2 3\n").fails(3, "4000000000 players");
}

#[test]
fn a_game_for_a_problem_or_the_reverse_gets_the_right_name() {
    for (args, advice) in [
        ("solve lala", "`outplay solve race`"),
        ("solve hdu4101 boards/fort.txt", "`outplay judge hdu4101`"),
        ("explain sgu520 -o out.svg", "`outplay explain fire`"),
        ("play hdu4101", "`outplay play siege`"),
        ("play uva11624", "`outplay play escape`"),
        ("stress toll", "`outplay stress abc261ex`"),
        ("judge geography", "`outplay solve geography`"),
        ("judge race", "`outplay judge lala`"),
        ("gen fire", "`outplay gen sgu520`"),
        ("stress siege -- true", "`outplay stress hdu4101`"),
        ("judge cops", "no contest problem: use `outplay solve cops`"),
        ("gen token", "digraph"),
        ("solve fier", "'fire'"),
    ] {
        run(args, "").fails(2, advice);
    }
}

#[test]
fn help_and_completions_list_the_names_that_a_verb_takes() {
    for (verb, taken, refused) in [
        ("solve", "- race:", "- lala:"),
        ("judge", "- lala:", "- race:"),
        ("gen", "- tree:", "- race:"),
        ("stress", "- lala:", "- race:"),
    ] {
        let help = run(&format!("{verb} --help"), "").out;
        assert!(help.contains(taken) && !help.contains(refused), "{help}");
    }
    let script = run("completions bash", "").out;
    assert!(script.contains("fire race siege") && script.contains("sgu520 lala hdu4101"));
}
