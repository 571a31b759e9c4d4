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
fn uva11624() {
    let mazes = "2\n4 4\n####\n#JF#\n#..#\n#..#\n3 3\n###\n#J.\n#.F\n";
    for line_end in ["\n", "\r\n", "\r", " ", " \t\n\n  "] {
        prints(
            "uva11624",
            &mazes.replace('\n', line_end),
            "3\nIMPOSSIBLE\n",
        );
    }
    prints("uva11624", "0\n", "");
    for (maze, answer) in [
        ("1 1 J", "1"),
        ("1 2 JF", "1"),
        ("3 3 ... .J. ...", "2"),
        ("3 3 ### #J# ###", "IMPOSSIBLE"),
        // Only `#` is a wall, only `J` the start, and only `F` a fire.
        ("3 3 XXX XJX XXX", "2"),
        ("3 3 %%% %J% %%%", "2"),
        ("3 3 #A# #J# #A#", "2"),
        ("3 3 #M# #J# #*#", "2"),
        ("3 3 #F# #J# #M#", "2"),
    ] {
        prints("uva11624", &format!("1 {maze}"), &format!("{answer}\n"));
    }
}

#[test]
fn uva11624_past_its_limits() {
    // A row is longer than any buffer that it is read through.
    const LENGTH: usize = 300_000;
    let wall = "#".repeat(LENGTH + 2);
    let corridor = ".".repeat(LENGTH);
    let input = format!("1\n3 {}\n{wall}\nFJ{corridor}\n{wall}", LENGTH + 2);
    prints("uva11624", &input, &format!("{}\n", LENGTH + 1));
    run("judge uva11624", "1\n4000000000 4000000000\nJ\n").fails(3, ":2: a maze of");
}

#[test]
fn what_follows_the_counted_cases_is_left_out_with_a_note() {
    let done = run("judge uva11624", "1\n1 1\nJ\n\n1 1\nJ\n");
    done.succeeds();
    assert_eq!(done.out, "1\n");
    assert!(done.err.contains("from line 5 on"), "{}", done.err);
}

/// From vertex 1 the game is over, from 2 it costs 5, and from 3 it costs 2.
const TOLLS: &str = "4 4 2\n2 1 5\n2 3 1\n3 4 9\n3 1 2\n";

#[test]
fn abc261ex() {
    for line_end in ["\n", "\r\n", " ", "\n\n\t"] {
        prints("abc261ex", &TOLLS.replace('\n', line_end), "5\n");
    }
    prints("abc261ex", &TOLLS.replace(' ', "\n"), "5\n");
    prints("abc261ex", &TOLLS.replace("4 4 2", "4 4 3"), "2\n");
    prints("abc261ex", "3 3 1\n1 2 0\n2 1 0\n2 3 4\n", "INFINITY\n");
    prints("abc261ex", "1 0 1", "0\n");
    prints("abc261ex", "3 0 3\n2 1 1\n1 2 7\n", "0\n7\n");
}

#[test]
fn abc261ex_past_its_limits() {
    const ARCS: u64 = 200_001;
    let mut input = format!("{} {ARCS} 1\n", ARCS + 1);
    for from in 1..=ARCS {
        input += &format!("{from} {} 1000000000\n", from + 1);
    }
    prints("abc261ex", &input, &format!("{ARCS}000000000\n"));
}

#[test]
fn solve_offers_the_start_that_a_header_may_name() {
    run("solve toll", TOLLS).fails(2, "--format contest");
    let unasked = run("solve toll --format contest --json", TOLLS);
    assert_eq!(unasked.json()[0]["cost"], 0);
    assert!(unasked.err.contains("use --start 2"), "{}", unasked.err);

    let asked = run("solve toll --format contest --json --start 2", TOLLS);
    assert_eq!(asked.json()[0]["cost"], 5);
    let startless = run("solve cops --format contest", TOLLS);
    for done in [asked, startless] {
        assert!(!done.err.contains("--start"), "{}", done.err);
    }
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
        ("sgu520", "0 0\n", ":1: the number of vertices must be"),
        ("lala", "2 1\n1 \x1b[2J\n", "\\u{1b}[2J"),
        ("lala", "2 1\n1 99999999999999999999\n", "too large"),
        ("hdu4101", "1 2\n-1 -2\n", ":2: a cell is 0"),
        ("uva11624", "", "empty"),
        ("uva11624", "J\n", ":1: expected the number of cases"),
        (
            "uva11624",
            "1\n0 3\n",
            ":2: the number of rows must be at least 1",
        ),
        (
            "uva11624",
            "1\n2",
            ":2: the input ends where the number of columns",
        ),
        (
            "uva11624",
            "1\n2 2\n..\n.F\n",
            ":2: a maze has exactly one \"J\", but",
        ),
        (
            "uva11624",
            "1\n2 2\nJ.\n.J\n",
            ":4: a maze has exactly one \"J\", and line 3",
        ),
        (
            "uva11624",
            "1\n2 2\nJ.\n...\n",
            ":4: this row has 3 cells, but line 2 says 2",
        ),
        ("uva11624", "1\n2 2\nJ.\n", ":3: the maze ends after 1 row"),
        (
            "uva11624",
            "2\n2 1\nJ\n1 1\nJ\n",
            ":4: the maze ends after 1 row",
        ),
        (
            "uva11624",
            "1\n1 2\nJ\x1b\n",
            ":3: a cell cannot be the control",
        ),
        ("abc261ex", "", "empty"),
        ("abc261ex", "0 0 1", ":1: the number of vertices must be"),
        (
            "abc261ex",
            "2 0\n",
            ":1: the input ends where the start should be",
        ),
        ("abc261ex", "2 0 0\n", ":1: vertex 0 is out of range"),
        ("abc261ex", "2 0 3\n", ":1: vertex 3 is out of range"),
        (
            "abc261ex",
            "2 1 1\n1 2 -5\n",
            ":2: the weight \"-5\" is negative",
        ),
        (
            "abc261ex",
            "2 2 1\n1 2 5\n2 1\n",
            ":3: the input ends after 1 of the 2 edges",
        ),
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

    for (input, message) in [
        ("2\n1 1\nJ\n1 1\nF\n", ":4: a maze has exactly one"),
        (
            "2\n1 1\nJ\n",
            ":3: the input announces 2 cases, but ends after 1",
        ),
    ] {
        assert_eq!(refuses("uva11624", input, message), "1\n");
    }
}
