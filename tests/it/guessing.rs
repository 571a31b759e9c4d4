//! Rows of integers: a contest file, an edge list, or too close to call.

use crate::cli::run;

/// The format and the number of vertices of each board.
fn reading(input: &str) -> String {
    let boards = run("solve fire --json", input).json();
    boards
        .iter()
        .map(|answer| {
            format!(
                "{} {};",
                answer["board"]["format"].as_str().unwrap(),
                answer["board"]["vertices"]
            )
        })
        .collect()
}

#[test]
fn clear_cases_are_read() {
    for (input, expected) in [
        ("4 3\n1 2\n1 3\n2 4\n", "contest 4;"),
        ("3 0\n", "contest 3;"),
        ("2 1\n1 2\n\n3 1\r\n1\t3\r\n0 0\n", "contest 2;contest 3;"),
        ("2\n2 0\n3 2\n1 2\n2 3\n", "contest 2;contest 3;"),
        ("3 2\n0 1\n1 2\n", "contest 3;"),
        ("3 1\n1 2\n2 1\n0 1\n", "contest 3;contest 2;"),
        ("3 2\n1 2 5\n2 3 0.5\n", "contest 3;"),
        ("5 2\n", "edges 2;"),
        ("1 2\n2 3\n3 1\n", "edges 3;"),
        ("0 1\n1 2\n", "edges 3;"),
        ("0 0\n0 2\n", "edges 2;"),
        ("# ids\n10\t2000000000\r\n\r\n2000000000\t7\r\n", "edges 3;"),
        ("7 007\n007 18446744073709551616\n", "edges 3;"),
    ] {
        assert_eq!(reading(input), expected, "{input:?}");
    }
}

#[test]
fn close_calls_are_refused_with_both_readings() {
    for input in [
        "5 6\n1 2\n2 3\n",
        "4 1\n1 2\n2 3\n",
        "4 3\n1 2\n2 3\n3 40\n",
        "4 3\n1 2\n2 3\n3 40\n50 1\n1 2\n",
        "3 2\n0 1\n1 3\n",
        "2 1\n1 2\n3 2\n1 9\n",
        "2 1\n1 2\n0 0\n5 6\n",
        "# sample\n2 1\n1 2\n",
        "1 0\n2 0\n",
        "5 4\n4 3\n3 2\n2 1\n1 0\n",
        "3\n2 1\n1 2\n",
    ] {
        let done = run("solve fire", input);
        done.fails(2, "--format contest");
        done.fails(2, "--format edges");
    }
}

#[test]
fn a_fault_beyond_the_look_leaves_earlier_answers_standing() {
    let done = run("solve fire --json", "2 1\n1 2\n".repeat(100) + "2 1\n0 1\n");
    done.fails(2, ":202: vertex 0");
    assert_eq!(done.out.lines().count(), 100);
}

#[test]
fn a_named_contest_file_settles_its_own_numbering_and_weights() {
    let answers = run(
        "solve race --json --format contest",
        "2\n3 1\n1 2 9\n3 1\n0 2 9\n",
    )
    .json();
    assert_eq!(
        (&answers[0]["steps"], &answers[1]["line"][0]),
        (&serde_json::Value::Null, &"2".into())
    );
    assert_eq!(
        run("solve fire --json --format contest", "4 3 1 2 1 3 2 4").json()[0]["plies"],
        1
    );
}

#[test]
fn flags_override_a_guess_and_doubts_are_noted() {
    let edges = |flags: &str, input: &str| {
        let done = run(&format!("solve fire --json {flags}"), input);
        (done.json()[0]["board"]["edges"].as_u64().unwrap(), done.err)
    };
    let friends = "who,friend\nAnn,Bob\nBob,Cy\n";
    assert_eq!(
        edges("", friends),
        (
            3,
            "note: line 1 is read as an edge; if it is a header, use --header\n".into()
        )
    );
    assert_eq!(
        (
            edges("--header", friends),
            edges("--no-header", "from,to\na,b\n")
        ),
        ((2, "".into()), (2, "".into()))
    );
    assert_eq!(
        edges("--format edges", "0 1 0\n1 0 1\n0 1 0\n"),
        (
            3,
            "note: weights are ignored: every edge is one step\n".into()
        )
    );
    assert_eq!(
        run("solve siege --json --header", "0,1,2\n1,-1,1\n").json()[0]["board"]["rows"],
        1
    );
    run("solve fire --start bop", friends).fails(2, "the nearest is \"Bob\"");
    run("solve fire", b"PK\x03\x04").fails(2, "xlsx");
}
