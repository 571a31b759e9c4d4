//! `solve --all` as CSV.

use crate::cli::run;

const TABLE: &str = "vertex,outcome,plies,nimber\n1,win,1,1\n2,loss,0,0\n";

#[test]
fn other_flags_are_not_dropped_in_silence() {
    let board = "2 1\n1 2\n";
    let plain = run("solve token --all", board);
    assert_eq!((&plain.out[..], &plain.err[..]), (TABLE, ""));

    let verified = run("solve token --all --verify", board);
    assert_eq!(verified.out, TABLE);
    verified.fails(0, "verified");

    let with_moves = run("solve token --all --each-move", board);
    assert_eq!(with_moves.out, TABLE);
    with_moves.fails(0, "--each-move; add --json");

    let json = run("solve token --all --each-move --verify --json", board).json();
    assert_eq!(json[0]["moves"][0]["move"], "2");
    assert_eq!(json[0]["values"]["2"]["nimber"], 0);
    assert_eq!(json[0]["verified"], true);
}

#[test]
fn no_spreadsheet_finds_a_formula_in_a_name() {
    let table = run("solve token --all", "from,to\n\"x;=1+1\",=2\n");
    let rows: Vec<_> = table.out.lines().skip(1).collect();
    assert_eq!(rows, ["\"x;=1+1\",win,1,1", "'=2,loss,0,0"]);
}
