//! A newcomer's slips: each note or error names the next step.

use std::fs;

use crate::cli::{command, run, run_command};
use crate::explain::explain;

/// The first case of UVa 11624's sample.
const BURNING: &str = "####\n#JF#\n#..#\n#..#\n";

#[test]
fn escape_gives_the_judges_answer_to_a_case_of_its_problem() {
    let three = "UVa 11624 prints 3: it counts one more step";
    assert!(run("solve escape", BURNING).out.contains(three));
    assert!(explain("escape", "html", BURNING).contains(three));
    let trapped = run("solve escape", "###\n#J.\n#.F\n");
    assert!(trapped.out.contains("UVa 11624 prints IMPOSSIBLE"));
}

#[test]
fn escape_says_nothing_of_the_judge_on_another_question() {
    for (flags, maze) in [
        ("--exit r4c3", BURNING),
        ("--fire r3c3", BURNING),
        ("--start r3c2", BURNING),
        ("--move r3c2", BURNING),
        ("--json", BURNING),
        ("", "####\n#JM#\n#..#\n#..#\n"),
    ] {
        let done = run(&format!("solve escape {flags}"), maze);
        done.succeeds();
        assert!(!done.out.contains("UVa"), "{flags}: {}", done.out);
    }
}

#[test]
fn another_game_notes_once_that_a_fire_is_an_open_cell() {
    let twice = format!("{BURNING}\n{BURNING}");
    for args in ["solve fire", "solve cops --tally"] {
        let done = run(args, &twice);
        done.fails(0, "F is an open cell");
        assert_eq!(done.err.matches("use the game escape").count(), 1);
    }
    for args in ["solve escape", "solve race --goal F"] {
        assert_eq!(run(args, BURNING).err, "");
    }
    assert_eq!(run("solve fire", BURNING.replace('J', "S")).err, "");
}

#[test]
fn a_flag_in_the_wrong_place_says_where_it_belongs() {
    run("solve fire --all", "").fails(2, "only to token; for the value of every vertex");
    run("solve fire --board 2", "").fails(2, "--board is for explain and play");
    run("stress lala ./solution", "").fails(2, "put -- before the program");
    run("gen maze --marks S,E", "").fails(2, "with nothing between them");
}

#[test]
fn an_archive_or_a_folder_leads_to_the_file_in_it() {
    run("solve cops", "BZh91AY&SY").fails(2, "`tar xf`");
    let tar = format!("{:\0<257}ustar\0", "toy/");
    run("solve cops", tar).fails(2, "this is a tar archive");

    let folder = tempfile::tempdir().unwrap();
    let graph = folder.path().join("out.toy");
    fs::write(&graph, "1 2\n").unwrap();
    let done = run_command(command("solve cops").arg(folder.path()), "");
    done.fails(2, &format!("such as {}", graph.display()));
}

#[test]
fn a_pasted_maze_is_read_or_gets_its_remedy() {
    let sized = format!("4 4\n{BURNING}");
    for paste in [BURNING, &sized] {
        run("judge uva11624", paste).fails(2, "begin with a line \"1\"");
    }
    run("solve escape", sized.replace('\n', "\n  ")).fails(2, "remove any indent");
    let spread = format!("2\n{sized}{sized}").replace('\n', "\n\n");
    let answers = run("solve escape --json", spread).json();
    assert_eq!(answers.len(), 2);
    assert_eq!(answers[1]["steps"], 2);
    let titled = format!("Sample Input\nfrom the statement\n{sized}");
    run("solve escape", titled).fails(0, "lines 1 to 2 are left out");
}

#[test]
fn a_drawing_of_a_part_of_the_board_gets_a_note() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["path.svg", "path.html"] {
        for (edges, is_whole) in [(3, true), (300, false)] {
            let path: String = (0..edges)
                .map(|end| format!("v{end} v{}\n", end + 1))
                .collect();
            let mut explain = command("explain fire -o");
            let done = run_command(explain.arg(folder.path().join(name)), path);
            done.succeeds();
            assert_eq!(done.err.contains("only a part"), !is_whole, "{name}");
        }
    }
}

#[test]
fn a_budget_of_one_byte_is_singular() {
    let done = run("solve cops --max-memory 1", "a b\n");
    done.fails(3, "1 byte");
    assert!(!done.err.contains(" 1 bytes"), "{}", done.err);
}
