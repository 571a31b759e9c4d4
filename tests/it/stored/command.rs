//! `outplay table`

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use outplay::{Game, Outcome, Pack, Solution};
use serde_json::json;

use super::file_of;
use super::games::Funnel;
use super::reading::funnel_bytes;
use crate::cli::{Run, command, run, run_command};

const COUNTDOWN: &str = "table tests/stored/countdown.outplay";

/// Requires the summary of a file, and the value of every key, to be the solution's.
pub fn assert_same<G: Game<State: Pack>>(path: &str, solution: &Solution<G>, tiers: u64) {
    let count = |outcome| {
        solution
            .iter()
            .filter(|(_, value)| value.outcome() == outcome)
            .count()
    };
    let summary = json!({
        "positions": solution.len(),
        "wins": count(Outcome::Win),
        "losses": count(Outcome::Loss),
        "draws": count(Outcome::Draw),
        "tiers": tiers,
        "bytes": std::fs::metadata(path).unwrap().len(),
    });
    assert_eq!(run(&format!("table {path} --json"), "").json(), [summary]);

    let mut keys = String::new();
    let mut expected = String::new();
    for (state, value) in solution.iter() {
        keys += &format!("{}\n", state.pack());
        expected += &format!("{}: {value}\n", state.pack());
    }
    let answered = run(&format!("table {path} --verify -"), keys);
    answered.succeeds();
    assert!(answered.out == expected);
}

fn ask(arguments: &str, input: &str) -> Run {
    run(&format!("{COUNTDOWN} {arguments}"), input)
}

#[test]
fn keys_are_answered_in_their_order_however_they_are_spelled() {
    let answered = ask("1 - 0XfF", "\u{feff}2\r\n\r\n  0x10 \n007");
    answered.succeeds();
    let keys: Vec<_> = answered
        .out
        .lines()
        .map(|line| line.split(':').next().unwrap())
        .collect();
    assert_eq!(keys, ["1", "2", "16", "7", "255"]);

    let widest = u128::MAX.to_string();
    let never_reached = json!({"key": widest, "outcome": null, "plies": null, "score": null});
    assert_eq!(ask(&format!("--json {widest}"), "").json(), [never_reached]);
    assert_eq!(ask("--json --verify", "").json()[0]["verified"], true);
}

#[test]
fn a_score_is_exact_and_has_no_plies() {
    let least = i64::MIN as u64;
    let answered = run(
        &format!("table tests/stored/margins.outplay --json {least} 0 2"),
        "",
    );
    let expected = [
        json!({"key": least.to_string(), "outcome": "loss", "plies": null, "score": i64::MIN}),
        json!({"key": "0", "outcome": "draw", "plies": null, "score": 0}),
        json!({"key": "2", "outcome": null, "plies": null, "score": null}),
    ];
    assert_eq!(answered.json(), expected);
}

#[test]
fn a_bad_key_is_bad_input() {
    for key in ["x", "-1", "1.5", "0x", "1,2", "ff"] {
        ask(key, "").fails(2, "expected a key");
    }
    ask("340282366920938463463374607431768211456", "").fails(2, "at most 128 bits");

    let stopped = ask("-", "1\n\n2 3\n4\n");
    stopped.fails(2, "<stdin>:3: expected a key");
    assert_eq!(stopped.out, "1: win in 1 ply\n");
}

#[test]
fn a_bad_file_is_bad_input_whichever_step_finds_it() {
    run("table README.md", "").fails(2, "README.md: this is not a table");
    run("table no-such-file 1", "").fails(2, "no-such-file: ");

    let mut bytes = funnel_bytes(Funnel::SMALL, 8, 100);
    bytes[40] ^= 1;
    let file = file_of(&bytes);
    let run = |flags: &[&str]| run_command(command("table").arg(file.path()).args(flags), "");
    run(&[]).succeeds();
    for flags in [["--verify"], ["0"]] {
        let refused = run(&flags);
        refused.fails(2, "the table is damaged");
        assert_eq!(refused.out, "");
    }
}

#[test]
fn each_key_of_a_pipe_is_answered_before_the_next_comes() {
    let mut child = command(&format!("{COUNTDOWN} 0 -"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut keys = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let dialogue = [
        ("", "0: loss in 0 plies"),
        ("1\n", "1: win in 1 ply"),
        ("2\r\n\r\n", "2: loss in 2 plies"),
    ];
    for (key, answer) in dialogue {
        keys.write_all(key.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(keys);
    assert!(child.wait().unwrap().success());
}
