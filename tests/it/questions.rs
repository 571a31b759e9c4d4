//! `explain --question` gives nothing away.

use crate::explain::{explain, words};

const QUESTIONS: [&str; 15] = [
    "fire boards/country.txt --move 2",
    "fire boards/garden.txt",
    "race boards/country.txt --move 2 --move 1",
    "race boards/garden.txt --move r2c3 --move r2c2",
    "race boards/tolls.csv --weights --goal inn --move bridge",
    "siege boards/fort.txt",
    "token boards/maze.txt --start 2 --start 6",
    "token boards/garden.txt",
    "cops boards/petersen.g6",
    "cops boards/garden.txt --cops 2 --move r2c2,r2c2 --move r5c8",
    "escape boards/burning.txt --move r3c5",
    "escape boards/country.txt --start 3 --fire 2 --exit 10",
    "geography boards/country.txt --move 2",
    "geography boards/garden.txt",
    "toll boards/tolls.csv --move ford",
];

/// The words of values and verdicts, and the colours of won, lost, paired, inner, critical and sealed places.
const GIVEAWAYS: [&str; 22] = [
    ">win ",
    "wins in",
    "loss",
    "A draw",
    "istake",
    ">1?<",
    ">2?<",
    "keeps a",
    "to go",
    "1st",
    "here at",
    "single",
    "cop number",
    "<table",
    "goes on",
    "#bfe1f6",
    "#fcd98f",
    "#3aa981",
    "#f0a81e",
    "fill=\"#6b7280",
    "safe hit",
    "nimber",
];

fn question(args: &str, extension: &str, input: &str) -> String {
    explain(&format!("{args} --question"), extension, input)
}

#[test]
fn a_question_has_no_word_or_colour_of_an_answer() {
    for args in QUESTIONS {
        for extension in ["svg", "html"] {
            let gives = |drawing: &str| GIVEAWAYS.into_iter().find(|word| drawing.contains(word));
            assert_eq!(gives(&question(args, extension, "")), None, "{args}");
            assert_ne!(gives(&explain(args, extension, "")), None, "{args}");
        }
    }
}

/// Two boards that differ only far from the pieces, and whose answers differ, must be drawn alike to the byte.
#[test]
fn a_question_does_not_depend_on_the_answer() {
    const LAST: u32 = 121;
    // A path, with a branch that ends in one of two places.
    let board = |fork: u32, weighted: bool| {
        let edges = (1..LAST).map(|to| (to - 1, to)).chain([(fork, LAST)]);
        let weight = if weighted { " 1" } else { "" };
        let rows = edges.map(|(from, to)| format!("v{from} v{to}{weight}\n"));
        rows.collect::<String>()
    };
    for args in [
        "fire --move v1",
        "token --move v1",
        "geography --move v1",
        "toll --move v1",
        "cops",
    ] {
        let [one, other] = [LAST - 1, LAST - 2].map(|fork| board(fork, args.starts_with("toll")));
        for extension in ["svg", "html"] {
            let is_alike = question(args, extension, &one) == question(args, extension, &other);
            assert!(is_alike, "{args}");
        }
        let answers =
            [&one, &other].map(|board| explain(&format!("{args} --line 0"), "svg", board));
        assert!(answers[0] != answers[1], "{args}");
    }
}

#[test]
fn a_question_has_the_board_the_rules_and_the_given_moves() {
    for (args, phrases) in [
        (
            QUESTIONS[0],
            [
                "To move: Vladimir",
                "burns day 5",
                "Ply 1: Nikolay moves the robot to 2.",
            ],
        ),
        (
            QUESTIONS[4],
            ["at how little cost?", "goal", "edge, and what it costs"],
        ),
        (
            QUESTIONS[5],
            [
                "Who wins",
                "stone, with its points",
                "Whoever hits a treasure",
            ],
        ),
        (QUESTIONS[8], ["How few cops", "The cops choose", "9"]),
        (
            QUESTIONS[10],
            [
                "Can the runner",
                "time at which a cell burns",
                "move of the runner",
            ],
        ),
        (
            QUESTIONS[12],
            ["1 visited", "never been", "move of the first player"],
        ),
    ] {
        let words = words(&question(args, "svg", ""));
        for phrase in phrases {
            assert!(words.contains(phrase), "no {phrase:?} in {words}");
        }
    }
}

#[test]
fn a_question_does_not_place_or_count_the_cops() {
    let words = words(&question("cops boards/garden.txt", "svg", ""));
    assert!(
        !words.contains(" C ") && !words.contains("2 cops"),
        "{words}"
    );
}

#[test]
fn a_question_does_not_tell_that_a_hit_has_breached_the_wall() {
    let fort = "3 3\n0 1 0\n2 -1 2\n0 1 0\n";
    assert!(explain("siege --move 1,2", "html", fort).contains("breaches"));
    for extension in ["svg", "html"] {
        let asked = question("siege --move 1,2", extension, fort);
        assert!(asked.contains("clears the stone") && !asked.contains("breaches"));
    }
}
