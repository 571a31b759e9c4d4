//! `judge --validate`

use super::CONTEST_TARGETS;
use crate::cli::run;

#[test]
fn what_a_statement_allows_is_valid() {
    for (problem, input, cases) in [
        ("sgu520", "1 0", "1 case"),
        ("sgu520", "\u{feff}3\r\n2 1 2\t3 2 \r\n\r\n", "1 case"),
        ("lala", "9999 3\n1 1\n1 2\n2 1\n1 0\n0 0\n", "2 cases"),
        ("hdu4101", "1 2\n-1 99\n1 1\n-1\n", "2 cases"),
        ("uva11624", "2\n1 1\nJ\n2 2\n#F\nJF\n", "2 cases"),
        ("abc261ex", "2 2 2\n1 2 0\n2 1 1000000000\n", "1 case"),
    ] {
        let done = run(&format!("judge {problem} --validate"), input);
        done.succeeds();
        assert_eq!(
            done.out,
            format!("ok: {cases} within the limits of {problem}.\n")
        );
    }
}

#[test]
fn a_breach_is_named_with_its_line() {
    for (problem, input, line, cause) in [
        (
            "sgu520",
            "1001 1000",
            1,
            "the number of vertices must be at most 1000, but is 1001",
        ),
        (
            "sgu520",
            "0 0",
            1,
            "the number of vertices must be at least 1",
        ),
        (
            "sgu520",
            "1000\n1001",
            2,
            "the number of edges must be at most 1000",
        ),
        (
            "sgu520",
            "3 2\n1 2\n2 4",
            3,
            "an edge's second vertex must be at most 3",
        ),
        (
            "sgu520",
            "3 2\n0 1\n1 2",
            2,
            "an edge's first vertex must be at least 1",
        ),
        ("sgu520", "2 2\n1 2\n2 2", 3, "the judge has no loops"),
        (
            "sgu520",
            "2 2\n1 2\n2 1",
            3,
            "the judge has no repeated edges, but line 2",
        ),
        (
            "sgu520",
            "\n4 2\n1 2\n3 4",
            2,
            "the graph must be connected, but no path joins vertex 1 to vertex 3",
        ),
        ("sgu520", "2 1\n1 2\n2 1\n1 2", 3, "the judge has one case"),
        (
            "sgu520",
            "3 2\n1 2\n",
            2,
            "the input ends where an edge's first vertex should be",
        ),
        (
            "sgu520",
            "2 1\n1 2.0",
            2,
            "expected an edge's second vertex",
        ),
        (
            "lala",
            "2 1\n1 2\n10000 0\n0 0",
            3,
            "the number of vertices must be at most 9999",
        ),
        (
            "lala",
            "2 100000",
            1,
            "the number of edges must be at most 99999",
        ),
        (
            "lala",
            "2 1\n1 2\n",
            2,
            "the input ends where the closing \"0 0\" should be",
        ),
        ("lala", "0 1\n", 1, "expected the closing \"0 0\""),
        ("lala", "0 0\n2 1", 2, "this follows the closing"),
        (
            "hdu4101",
            "1 301",
            1,
            "the number of columns must be at most 300",
        ),
        ("hdu4101", "2 1\n-1\n100", 3, "a cell must be at most 99"),
        ("hdu4101", "2 1\n-1\n-2", 3, "a cell must be at least -1"),
        (
            "hdu4101",
            "2 1\n-1\n-1",
            3,
            "a case has exactly one treasure, and line 2",
        ),
        (
            "hdu4101",
            "1 1\n-1\n1 1\n5",
            3,
            "a case has exactly one treasure, but this one has none",
        ),
        (
            "uva11624",
            "1\n1001 1",
            2,
            "the number of rows must be at most 1000",
        ),
        ("uva11624", "1\n2 2\nJ.\nM.", 4, "expected one of \"#.JF\""),
        (
            "uva11624",
            "1\n2 2\nJ.\n...",
            4,
            "this row has 3 cells, not 2",
        ),
        (
            "uva11624",
            "1\n2 1\nJ\nJ",
            4,
            "a case has exactly one \"J\", and line 3",
        ),
        (
            "uva11624",
            "1\n1 1\nF",
            2,
            "a case has exactly one \"J\", but",
        ),
        (
            "uva11624",
            "1\n1 1\nJ\n1 1\nJ",
            4,
            "the input announces 1 case",
        ),
        (
            "uva11624",
            "2\n1 1\nJ",
            3,
            "the input ends where the number of rows should be",
        ),
        ("abc261ex", "2 0 3", 1, "the start must be at most 2"),
        (
            "abc261ex",
            "2 1 1\n1 2 1000000001",
            2,
            "a weight must be at most 1000000000",
        ),
        (
            "abc261ex",
            "2 1 1\n1 2 99999999999999999999",
            2,
            "a weight must be at most",
        ),
        (
            "abc261ex",
            "2 2 1\n1 2 5\n1 2 6",
            3,
            "the judge has no repeated edges",
        ),
    ] {
        let done = run(&format!("judge {problem} --validate"), input);
        done.fails(1, &format!("<stdin>:{line}: {cause}"));
        assert_eq!(done.out, "");
    }
}

#[test]
fn an_empty_input_is_not_valid_and_a_missing_file_is_bad_usage() {
    for problem in CONTEST_TARGETS {
        run(&format!("judge {problem} --validate"), "").fails(1, "the input ends where");
    }
    run("judge lala --validate missing.in", "").fails(2, "missing.in");
}
