//! Answers that are far larger than their boards stay inside the memory budget: streamed, or refused.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::cli::{command, run};

const MIB: u64 = 1 << 20;
/// The program itself, its stacks and its buffers.
const OVERHEAD: u64 = 14 * MIB;
/// A tree of so many vertices just fits `BUDGET`.
const VERTICES: u32 = 1_000_000;
const BUDGET: u64 = 40 * MIB;

fn graph(vertices: u32, edges: impl ExactSizeIterator<Item = (u32, u32)>) -> String {
    let mut text = format!("{vertices} {}\n", edges.len());
    for (from, to) in edges {
        text += &format!("{from} {to}\n");
    }
    text
}

fn star(vertices: u32) -> String {
    graph(vertices, (2..vertices + 1).map(|leaf| (1, leaf)))
}

fn path(vertices: u32) -> String {
    graph(vertices, (1..vertices).map(|from| (from, from + 1)))
}

fn two_long_names() -> String {
    let a = "a".repeat(4000);
    let b = "b".repeat(4000);
    format!("from,to\n{a},{b}\n{b},{a}\n")
}

/// Three rows of stones, with a treasure in the middle. The `columns` are odd.
fn long_fort(columns: usize) -> String {
    let half = "2 ".repeat(columns / 2);
    format!("3 {columns}\n{half}2 {half}\n{half}-1 {half}\n{half}2 {half}\n")
}

fn peak_of(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
    let kibibytes: u64 = line.split_whitespace().nth(1)?.parse().ok()?;
    Some(kibibytes << 10)
}

/// Runs a command on a board, and returns its status if its peak stays near the budget.
#[track_caller]
fn status_within(budget: u64, args: &str, board: &str) -> i32 {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("board"), board).unwrap();
    let mut command = command(&format!("{args} board --max-memory {budget}"));
    command.current_dir(&folder).stdin(Stdio::null());
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak = 0;
    let status = loop {
        peak = peak_of(child.id()).unwrap_or(peak);
        if let Some(status) = child.try_wait().unwrap() {
            break status;
        }
        std::thread::sleep(Duration::from_millis(1));
    };
    assert!(peak > 0, "the peak could not be read");
    assert!(peak <= budget + OVERHEAD, "{args}: {} MiB", peak / MIB);
    status.code().unwrap()
}

#[test]
fn moves_and_tables_are_streamed() {
    let hub = star(VERTICES);
    assert_eq!(status_within(BUDGET, "solve fire --each-move", &hub), 0);
    assert_eq!(status_within(BUDGET, "solve token --all --json", &hub), 0);
    assert_eq!(status_within(BUDGET, "solve token --all", &hub), 0);
    let fort = long_fort(300_001);
    assert_eq!(
        status_within(16 * MIB, "solve siege --each-move --json", &fort),
        0
    );
}

#[test]
fn a_line_of_long_names_is_streamed() {
    let args = "solve token --line 20000";
    assert_eq!(status_within(4 * MIB, args, &two_long_names()), 0);
}

#[test]
fn the_fields_of_a_long_row_are_counted() {
    let fort = long_fort(300_001);
    let (header, rows) = fort.split_once('\n').unwrap();
    let cells = rows.replace('\n', " ");
    let contest = format!("{header}\n{cells}\n");
    assert_eq!(status_within(16 * MIB, "solve siege", &contest), 0);
    assert_eq!(status_within(16 * MIB, "solve siege", &cells), 3);
}

#[test]
fn a_maze_takes_no_list_of_edges() {
    // Its edges alone would take 140 MiB.
    const SIDE: usize = 3000;
    let inner = format!("#{}#\n", " ".repeat(SIDE - 2));
    let maze = format!("A{}B\n{}", ".".repeat(SIDE - 2), inner.repeat(SIDE - 1));
    assert_eq!(status_within(BUDGET + MIB, "solve race", &maze), 0);
    assert_eq!(status_within(2 * BUDGET, "solve token", &maze), 0);
    assert_eq!(status_within(3 * BUDGET, "solve fire", &maze), 0);
    assert_eq!(status_within(MIB, "solve race", &maze), 3);
}

#[test]
fn an_escape_takes_under_two_bytes_a_cell() {
    const SIDE: usize = 4000;
    let row = ".".repeat(SIDE);
    let half = format!("{row}\n").repeat(SIDE / 2 - 1);
    let maze = format!(
        "F{}\n{half}{}J{}\n{half}",
        &row[1..],
        &row[..SIDE / 2],
        &row[SIDE / 2 + 1..]
    );
    assert_eq!(
        status_within(2 * (SIDE * SIDE) as u64, "solve escape", &maze),
        0
    );
    assert_eq!(status_within(8 * MIB, "solve escape", &maze), 3);
}

#[test]
fn searches_with_fires_and_weights_are_counted() {
    let weighted = |plain: &String| {
        let (sizes, edges) = plain.split_once('\n').unwrap();
        format!("{sizes}\n{}", edges.replace('\n', " 7\n"))
    };
    for board in [star(VERTICES), path(VERTICES)] {
        for budget in [BUDGET, 2 * BUDGET, 3 * BUDGET] {
            let escape = status_within(budget, "solve escape --exit 999 --each-move", &board);
            let race = status_within(
                budget,
                "solve race --weights --each-move",
                &weighted(&board),
            );
            let toll = status_within(budget, "solve toll --each-move", &weighted(&board));
            assert!(
                [escape, race, toll]
                    .iter()
                    .all(|status| [0, 3].contains(status))
            );
        }
    }
}

#[test]
fn an_endless_line_is_refused() {
    let args = "solve token --line 1000000000000";
    assert_eq!(status_within(16 * MIB, args, "2 2\n1 2\n2 1\n"), 3);
}

#[test]
fn checks_and_filters_and_pictures_are_counted() {
    let boards = [star(VERTICES), path(VERTICES)];
    for args in [
        "solve fire --verify",
        "solve token --verify",
        "solve fire --only win",
        "explain fire -o out.html",
        "explain race -o out.svg",
        "play fire",
    ] {
        for board in &boards {
            assert!(
                [0, 3].contains(&status_within(BUDGET, args, board)),
                "{args}"
            );
        }
    }
}

#[test]
fn long_answers_among_short_ones_keep_their_order() {
    let block = "2 1\n1 2\n".repeat(2000) + &star(20_000);
    let input = block.repeat(5);
    let alone = run("solve fire --each-move --json --threads 1", &input);
    let shared = run(
        "solve fire --each-move --json --threads 4 --max-memory 8M",
        &input,
    );
    assert_eq!(alone.json().len(), 5 * 2001);
    assert_eq!(shared.status, 0);
    assert!(shared.out == alone.out);
}
