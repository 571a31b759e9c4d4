//! Toll and race with weights through the command: costs in JSON, moves along repeated edges, and refusals.

use serde_json::{Value, json};

use crate::cli::run;

/// Two edges from a to b, and two from b to c.
const TWINS: &str = "from,to,weight\na,b,5\na,b,1\nb,c,2\nb,c,8\n";

fn answer(args: &str, board: &str) -> Value {
    run(&format!("solve {args} --json --verify"), board)
        .json()
        .remove(0)
}

fn costs(list: &Value) -> Vec<Value> {
    let entries = list.as_array().unwrap().iter();
    entries
        .map(|entry| json!([entry["move"], entry["cost"], entry["mistake"]]))
        .collect()
}

#[test]
fn repeated_edges_are_separate_moves_and_a_name_means_the_best() {
    let start = answer("toll --each-move", TWINS);
    assert_eq!(
        costs(&start["moves"]),
        [json!(["b", 13, null]), json!(["b", 9, null])]
    );
    assert_eq!(start["line"], json!(["b", "c"]));

    let by_name = answer("toll --move b --move c", TWINS);
    assert_eq!(
        costs(&by_name["played"]),
        [json!(["b", 9, false]), json!(["c", 8, false])]
    );
    let by_weight = answer("toll --move b,5.0 --move c,2", TWINS);
    assert_eq!(
        costs(&by_weight["played"]),
        [json!(["b", 13, true]), json!(["c", 2, true])]
    );
    assert_eq!(by_weight["played"][0]["weight"], 5);
    run("solve toll --move c", TWINS).fails(2, "Legal moves: b,5 | b,1");
    run("solve toll --move b,3", TWINS).fails(2, "no edge to b has the weight \"3\"");
}

#[test]
fn the_second_player_of_toll_loses_at_the_cost_from_here_on() {
    let second = answer("toll --move b", TWINS);
    assert_eq!(
        json!([second["outcome"], second["cost"], second["plies"]]),
        json!(["loss", 8, null])
    );
    let endless = answer("toll --undirected --line 3", TWINS);
    assert_eq!(endless.get("cost"), Some(&Value::Null));
    assert_eq!(endless["line"], json!(["b", "a", "b"]));
    assert_eq!(endless["line_complete"], false);
}

#[test]
fn in_a_race_only_a_higher_cost_is_a_mistake() {
    let board = "a b 0\nb d 2\na d 2\na c 1\nc d 1.5\n";
    let after = |vertex| answer(&format!("race --weights --goal d --move {vertex}"), board);
    assert_eq!(costs(&after("b")["played"]), [json!(["b", 2.0, false])]);
    assert_eq!(costs(&after("c")["played"]), [json!(["c", 2.5, true])]);
    assert_eq!(after("d")["steps"], 0);
    assert_eq!(answer("race --goal d", board).get("cost"), None);
}

#[test]
fn what_has_no_cost_is_refused() {
    run("solve race --weights --shared-token 2", "1 2\n")
        .fails(2, "--weights cannot be combined with --shared-token");
    run("solve toll", "from,to\n1,2\n2,3\n").fails(2, ":2");
    run("solve toll", "#A.B#\n").fails(2, "weights");
    run("solve toll", format!("a b {}\nb c 1\n", u64::MAX)).fails(2, "overflows");
}

#[test]
fn notes_name_the_flags_that_would_use_more_of_a_file() {
    let ignored = run("solve race --goal c", TWINS);
    assert!(
        ignored.err.contains("unless you use --weights"),
        "{}",
        ignored.err
    );
    let note = |start| {
        run(
            "solve toll --format contest",
            format!("3 2 {start}\n1 2 5\n2 3 5\n"),
        )
        .err
    };
    assert!(note(2).contains("--start 2"));
    assert!(!note(0).contains("--start"));
}

#[test]
fn a_doubtful_weight_is_refused_however_late_it_comes() {
    let rows: String = (1..3000)
        .map(|from| format!("{from};{};7\n", from + 1))
        .collect();
    run("solve toll", format!("{rows}3000;3001;1.250\n")).fails(2, ":3000");
    let settled = answer("toll", &format!("{rows}3000;3001;1.250\n3001;3002;0.5\n"));
    assert_eq!(settled["cost"], 2999.0 * 7.0 + 1.75);
}
