//! `judge`: the statements' samples, the corners where they are silent, and faulty input.

use crate::cli::run;

#[track_caller]
fn prints(problem: &str, input: &str, output: &str) {
    let done = run(&format!("judge {problem}"), input);
    done.succeeds();
    assert_eq!(done.out, output);
}

/// Requires a refusal with this message, and returns what is printed before it.
#[track_caller]
fn refuses(problem: &str, input: &str, message: &str) -> String {
    let done = run(&format!("judge {problem}"), input);
    done.fails(2, message);
    done.out
}

#[test]
fn sgu520() {
    prints("sgu520", "4 3\n1 2\n1 3\n2 4\n", "Vladimir\n");
    prints("sgu520", "4 4\n1 2\n1 3\n2 4\n3 4\n", "Nikolay\n");
    prints("sgu520", "4 5\n1 2\n1 3\n2 4\n3 4\n2 3\n", "Nikolay\n");
    prints("sgu520", "1 0", "Nikolay\n");
}

#[test]
fn lala() {
    prints("lala", "5 6\n1 2\n2 3\n1 3\n3 4\n3 5\n4 5\n0 0\n", "2\n");
    prints("lala", "1 0\n3 0\n2 1\n2 1", "0\n-1\n1\n");
    prints("lala", "3\r2\x0b+1\t02 2\r\n\r\n3 0 0 ignored", "2\n");
    prints("lala", "", "");
}

#[test]
fn hdu4101() {
    prints("hdu4101", "3 3\n1 1 1\n1 -1 1\n1 1 1\n", "Baba Win\n");
    prints(
        "hdu4101",
        "1 1 -1 3 3 1 1 1 1 -1 1 1 1 1000",
        "Ali Win\nAli Win\n",
    );
}

#[test]
fn a_fault_in_the_first_board_is_named_and_nothing_is_answered() {
    for (problem, input, message) in [
        (
            "sgu520",
            "3 2\n1 2\n2 x\n",
            ":3: expected a vertex number, found \"x\"",
        ),
        ("sgu520", "3 2\r1 2\r0 1\r", ":3: vertex 0 is out of range"),
        ("sgu520", "", "empty"),
        ("lala", "2 1\n1 \x1b[2J\n", "\\u{1b}[2J"),
        ("lala", "2 1\n1 99999999999999999999\n", "too large"),
        ("hdu4101", "1 2\n-1 -2\n", ":2: a cell is 0"),
    ] {
        assert_eq!(refuses(problem, input, message), "");
    }
}

#[test]
fn a_later_fault_keeps_the_earlier_answers() {
    let cut_short = "2 1\n1 2\n3 2\n1 2\n";
    let answers = refuses(
        "lala",
        cut_short,
        ":4: the input ends after 1 of the 2 edges",
    );
    assert_eq!(answers, "1\n");

    let no_treasure = "1 1\n-1\n2 2\n1 1\n1 1\n";
    let answers = refuses("hdu4101", no_treasure, ":3: the grid has no treasure");
    assert_eq!(answers, "Ali Win\n");
}
