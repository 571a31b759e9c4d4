//! Mazes as people and judges write them, and as the command takes them.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::cli::{command, run};

const WALLED: &str = "#####\n#A..#\n#.#B#\n#####\n";

/// Requires a race in each maze, with these rows, columns and steps; and gives what is said on standard error.
#[track_caller]
fn reads(flags: &str, input: &str, mazes: &[[u64; 3]]) -> String {
    let done = run(&format!("solve race --json --verify {flags}"), input);
    let summary = |answer: &serde_json::Value| {
        let board = &answer["board"];
        assert_eq!(board["format"], "maze");
        json!([board["rows"], board["columns"], answer["steps"]])
    };
    assert_eq!(done.status, 0, "{input:?}: {}", done.err);
    let found: Vec<_> = done.json().iter().map(summary).collect();
    assert_eq!(json!(found), json!(mazes), "{input:?}");
    done.err
}

#[track_caller]
fn reads_quietly(flags: &str, input: &str, mazes: &[[u64; 3]]) {
    assert_eq!(reads(flags, input, mazes), "", "{input:?}");
}

/// Requires an error before any answer.
#[track_caller]
fn is_refused(flags: &str, input: &str, mention: &str) {
    let done = run(&format!("solve race {flags}"), input);
    done.fails(2, mention);
    assert_eq!(done.out, "");
}

#[test]
fn every_heading_and_ending_is_read() {
    let movingai = "type octile\nheight 2\nwidth 3\nmap\n.T.\nSG.\n";
    reads_quietly("--start r1c1 --goal r1c3", movingai, &[[2, 3, 4]]);
    for top in [
        "",
        "\n \n",
        "4 5\n",
        "4\n5\n",
        "1\n4 5\n",
        "1\n\n4\n5\n\n",
        "4\n",
        "1\n",
    ] {
        for bottom in ["", "\n\n", "0 0\n", "\n0 0"] {
            for ending in ["\n", "\r\n", "\r"] {
                let input = format!("{top}{WALLED}{bottom}").replace('\n', ending);
                reads_quietly("", &input, &[[4, 5, 3]]);
            }
        }
    }
}

#[test]
fn many_mazes_are_read() {
    let both = [[4, 5, 3], [1, 3, 2]];
    for input in [
        format!("{WALLED}\nA.B\n"),
        format!("2\n{WALLED}\n\nA.B"),
        format!("4 5\n{WALLED}1 3\nA.B\n0 0\n"),
        format!("2\n4 5\n{WALLED}\n1 3\nA.B\n"),
        format!("4\n5\n{WALLED}1\n3\nA.B\n0\n"),
        format!("{WALLED}\nAXB\n"),
        format!("4\n{WALLED}1\nA.B\n"),
    ] {
        reads_quietly("", &input, &both);
    }
    let titled = format!("Maze 1\n{WALLED}\nMaze 2\nA.B\n");
    assert!(reads("", &titled, &both).contains("title"));
    let counted = run("solve race", format!("3\n4 5\n{WALLED}"));
    counted.fails(2, "announces 3 mazes, but ends after 1");
    let surplus = run("solve race", format!("1\n4 5\n{WALLED}1 3\nA.B\n"));
    surplus.fails(2, ":7: the input announces 1 maze, but goes on");
}

#[test]
fn every_way_to_write_cells_is_read() {
    for (flags, input, maze) in [
        ("", "A..\n..B\n", [2, 3, 3]),
        ("", "A.B", [1, 3, 2]),
        ("", "A\n.\nB\n", [3, 1, 2]),
        ("", "1 2\nAB\n", [1, 2, 1]),
        ("", "%%%%\n%P %\n% G%\n%%%%\n", [4, 4, 2]),
        ("", "XXXXX\nXA BX\nXXXXX\n", [3, 5, 2]),
        ("", "XXXX\nXXXX\nA..B\n", [3, 4, 3]),
        ("", "  #B\nA   \n", [2, 4, 4]),
        ("", "   \nA#B\n", [2, 3, 4]),
        ("", "A#B\n   \n", [2, 3, 4]),
        ("", "#####\nA   B\n#####\n", [3, 5, 4]),
        ("", "XXXXX\nA  XX\nX   B\nXXXXX\n", [4, 5, 5]),
        ("", "1 5\nXA  B\n", [1, 5, 3]),
        ("", "A,B,#\n", [1, 3, 1]),
        ("", "A#B\n...   \n", [2, 3, 4]),
        ("", "2 3\nA#B  \n... \n", [2, 3, 4]),
        ("", "2 3\nA#B\n\n...\n", [2, 3, 4]),
        ("", "A,#,B\n,,\n", [2, 3, 4]),
        ("", "2;3;\nA;#;B\n.;.;.\n", [2, 3, 4]),
        ("", "A\t#\tB\n\t\t\n", [2, 3, 4]),
        ("", "\"A\", \"#\", \"B\"\n\"\", \".\", \".\"\n", [2, 3, 4]),
        ("", "A,,\n,,B\n", [2, 3, 3]),
        ("", "A,X,B\n,X,\n,,\n", [3, 3, 6]),
        ("", "2 3\nA # B\n. . .\n", [2, 3, 4]),
        ("--format maze", "A # B\n. . .\n", [2, 3, 4]),
        ("--format maze", "# # #\n#A B#\n", [2, 5, 2]),
        ("--format maze", "A,#\nB,.\n", [2, 2, 1]),
        ("--wall █", "A█B\n.é.\n", [2, 3, 4]),
        ("--wall +-|", "+---+\n|A B|\n+---+\n", [3, 5, 2]),
        ("--wall *", "A*B\n###\n", [2, 3, 4]),
        ("--directed", "A#B\n...\n", [2, 3, 4]),
    ] {
        reads_quietly(flags, input, &[maze]);
    }
}

#[test]
fn rows_of_digits_are_told_from_headers() {
    let flags = "--wall 1 --start r1c1 --goal r2c2";
    for rows in [
        "011\n000\n",
        "0 1 1\n0 0 0\n",
        "0,1,1\n0,0,0\n",
        "211\n000\n",
    ] {
        for top in ["", "2 3\n", "1\n2 3\n", "2\n3\n"] {
            reads_quietly(flags, &format!("{top}{rows}"), &[[2, 3, 2]]);
        }
    }
    reads_quietly(flags, "0 0\n0 0\n\n0 0\n1 0\n", &[[2, 2, 2]; 2]);
    is_refused(flags, "2 3\n011\n000\n110\n", ":4: the maze goes on");
}

#[test]
fn a_wall_that_is_valid_graph6_by_chance_is_a_wall() {
    let wall = "X".repeat(51);
    let input = format!("{wall}\nXA{}BX\n{wall}\n", ".".repeat(47));
    reads_quietly("", &input, &[[3, 51, 48]]);
}

#[test]
fn the_first_maze_chooses_the_wall() {
    reads_quietly("", "A%B\n.X.\n\nA#B\n", &[[2, 3, 4], [1, 3, 2]]);
    reads_quietly("", "A%B\n.#.\n", &[[2, 3, 2]]);
    reads_quietly("", "A.B\n\nAXB\n", &[[1, 3, 2]; 2]);
    is_refused("", "A█B\n...\n", "--wall");
    assert!(reads("--format maze", "A1B\n000\n", &[[2, 3, 2]]).contains("--wall"));
}

#[test]
fn what_is_passed_over_or_turned_round_is_said() {
    for (top, note) in [
        ("Sample Input\n4 5\n", "title"),
        ("Input\n", "title"),
        ("# the first level\n\n", "title"),
        ("5 4\n", "columns and then rows"),
        ("4 5 9\n", "passed over"),
    ] {
        let said = reads("", &format!("{top}{WALLED}"), &[[4, 5, 3]]);
        assert!(said.contains(note), "{top}: {said}");
    }
    let padded = reads("", &WALLED.replace('\n', " \n"), &[[4, 6, 3]]);
    assert!(padded.contains("last column is blank"));
}

#[test]
fn a_faulty_maze_is_refused_at_its_line() {
    for control in ['\x1b', '\x7f', '\u{9b}'] {
        let maze = format!("####\nA{control}.B\n####\n");
        is_refused("", &maze, ":2: a cell cannot be the control character");
    }
    for (input, mention) in [
        ("#####\n#A.B#\n#..#\n#####\n", ":3: this row has 4 cells"),
        ("#####\n#A.B#.\n#####\n", ":2: this row has 6 cells"),
        ("A,#,B\n.,.\n", ":2: this row has 2 cells"),
        ("A,#,B\n.,..,.\n", ":2: expected a cell"),
        (
            "2 4\nA.B\n...\n",
            ":2: this row has 3 cells, but line 1 says 4",
        ),
        ("2 3\nA#B\n...\n...\n", ":4: the maze goes on"),
        ("3 3\nA#B\n...\n", "ends after 2 rows"),
        (
            "3 3\nA#B\n...\n1 3\nA.B\n",
            ":4: the maze ends after 2 rows",
        ),
        ("7\nA#B\n...\n", ":1: 7 counts neither"),
        ("A#B\n.\t.\n", ":2: a cell cannot be"),
        ("#####\n#A.B#\n#####\n1 2\n", ":4: expected a row"),
        ("###\n###\n", "no open cell"),
        ("A # B\n. . .\n", "--format maze"),
    ] {
        is_refused("", input, mention);
    }
    let huge = run("solve race --max-memory 1M", "9000 9000\n#A.B#\n");
    huge.fails(3, ":1: a maze of 9000 rows and 9000 columns needs");
}

#[test]
fn graphs_are_not_taken_for_mazes() {
    for input in [
        "#####\n# ....\n#####\na b\nb c\n",
        "###\nA B\nB E\n",
        "#####\n#   #\n#####\n\n10 20\n20 30\n",
        "#######\n1.0 2.0\n2.0 3.0\n",
        "########\nC# F#\nF# G#\n",
        "#####\nA X\nX B\n",
        "a,#\nb,#\n",
        "A .\n. B\n",
        "X,Y\nY,X\n",
        "A,B,\nB,E,\n",
        "A,X,1\nX,B,2\n",
        "3 2\n1 2\n2 3\n",
        "EXXW\n",
        "########\n# GAME #\n########\na b\n",
        "############\ngraph{a--b}\n",
        "/*......*/\n\ngraph { a }\n",
        "c ......\nc\n\np edge 1 0\n",
    ] {
        let done = run("solve fire --json", input);
        assert_ne!(done.json()[0]["board"]["format"], "maze", "{input:?}");
    }
}

#[test]
fn a_character_stands_for_its_cell() {
    reads_quietly("--start x --goal .", "#x  .#\n", &[[1, 6, 3]]);
    reads_quietly("", "#S.J.E.G#\n", &[[1, 9, 4]]);
    let moved = run("solve race --json --move r2c3 --move r2c4 --move B", WALLED);
    assert_eq!(moved.json()[0]["steps"], 0);
    for (flags, mention) in [
        ("--start .", "both r2c3 and r2c4 hold \".\""),
        ("--start Z", "no open cell holds \"Z\""),
        ("--start r1c1", "r1c1 is a wall"),
        ("--start r5c1", "outside the maze"),
        ("--start 2,2", "such as r2c2"),
    ] {
        is_refused(flags, WALLED, mention);
    }
    is_refused("", "#..B#\n", "--start");
    is_refused("", "#A.BB#\n", "--goal");
    is_refused("", "type octile\nheight 1\nwidth 2\nmap\nSG\n", "--start");
}

#[test]
fn every_game_is_verified_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["fire", "race", "token", "cops"] {
        run(&format!("solve {game} --verify --each-move"), WALLED).succeeds();
        let page = folder.path().join("page.html");
        run(&format!("explain {game} -o {}", page.display()), WALLED).succeeds();
        assert!(std::fs::read_to_string(page).unwrap().contains("r2c3"));
    }
}

#[test]
fn a_filter_passes_on_mazes_that_read_back() {
    for input in [
        " #A\nB  \n\nA#B\n\n  A\n#B \n",
        "3\n2 3\n #A\nB  \n1 3\nA#B\n2 3\n  A\n#B \n",
    ] {
        let kept = run("solve race --only win", input);
        reads_quietly("", &kept.out, &[[2, 3, 3], [2, 3, 2]]);
    }
}

#[test]
fn a_pipe_is_answered_before_its_next_maze() {
    for maze in ["2 3\nA#B\n...\n", "A#B\n...\n\n"] {
        let mut solve = command("solve race --json");
        let piped = solve.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..2 {
            input.write_all(maze.as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().contains("\"steps\":4"));
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}
