//! `--move`, and whole games against the solver.

use serde_json::{Value, json};

use crate::cli::run;

const GAMES: [&str; 9] = [
    "fire boards/country.txt",
    "race boards/country.txt",
    "race boards/country.txt --shared-token 3",
    "siege boards/fort.txt",
    "token boards/maze.txt",
    "token boards/maze.txt --start 1 --start 3 --misere",
    "token boards/maze.txt --start 2 --start 6",
    "cops boards/petersen.g6 --cops 2",
    "cops boards/country.txt",
];

fn typed(choice: &Value) -> String {
    choice.to_string().replace(['[', ']', '"'], "")
}

/// A move's value, as listed before it is made, must be the value that making it gives.
#[test]
fn random_play_keeps_every_value() {
    let mut random = fastrand::Rng::with_seed(60);
    for game in GAMES.repeat(3) {
        let mut args = format!("solve {game} --json --each-move");
        let mut before = run(&args, "").json().remove(0);
        for ply in 0..8 {
            let Some(mut listed) = random.choice(before["moves"].as_array().unwrap()).cloned()
            else {
                break;
            };
            args += &format!(" --move {}", typed(&listed["move"]));
            let worse = listed["outcome"] != before["outcome"];
            listed["mistake"] =
                json!(worse || game.starts_with("race") && listed["plies"] != before["plies"]);
            before = run(&args, "").json().remove(0);
            assert_eq!(before["played"][ply], listed, "{args}");
            assert_eq!(
                before["to_move"],
                if game.starts_with("race") {
                    1
                } else {
                    2 - ply % 2
                }
            );
        }
    }
}

#[test]
fn an_illegal_move_says_why() {
    for (game, moves, why) in [
        (0, "5", "no edge leads from 1 to 5. Legal moves: 2 | 3 | 4"),
        (
            0,
            "2 3",
            "move 2: \"3\" is not legal: 3 has been on fire since day 2",
        ),
        (0, "4 7 10 9", "The game is over"),
        (1, "99", "no vertex \"99\""),
        (3, "3,4", "cannot be touched from outside"),
        (3, "1,1", "empty"),
        (3, "0,1", "from 1,1 to 7,9"),
        (6, "1,2", "no token is on 1"),
        (6, "2", "2 vertices"),
        (7, "0,0 7 1,2", "each cop stays or takes one step"),
        (7, "0,0 1 1,0 2", "caught"),
    ] {
        run(
            &format!(
                "solve {} --move {}",
                GAMES[game],
                moves.replace(' ', " --move ")
            ),
            "",
        )
        .fails(2, why);
    }
    let names = run(
        "solve cops --json --cops 2 --move \"a,b\",c",
        "from,to\n\"a,b\",c\nc,d\n",
    );
    assert_eq!(names.json()[0]["played"][0]["move"], json!(["a,b", "c"]));
}

#[test]
fn a_mistake_is_named_and_can_be_undone() {
    let done = run(
        "play fire boards/country.txt",
        "undo\n9\n2\n8\nundo\nundo\nhint\n4\n10\n",
    );
    let mut rest = &done.out[..];
    for part in [
        "no move yet",
        "no edge",
        "A mistake",
        "Vladimir moves",
        "You lose. Your first mistake was 2, at ply 1",
        "Hint: 4",
        "You win.",
    ] {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("no {part:?} in {}", done.out))
            .1;
    }
    assert_eq!(done.status, 0);
}

#[test]
fn the_best_line_can_be_played_from_either_side() {
    for game in GAMES {
        let answer = run(&format!("solve {game} --json"), "").json().remove(0);
        let (line, sides) = (
            answer["line"].as_array().unwrap(),
            if game.starts_with("race") { 1 } else { 2 },
        );
        for (side, flag) in ["", "--second"].into_iter().enumerate().take(sides) {
            let moves: String = line
                .iter()
                .skip(side)
                .step_by(sides)
                .map(|choice| typed(choice) + "\n")
                .collect();
            let done = run(&format!("play {game} {flag}"), moves);
            assert!(
                done.status == 0
                    && !done.out.contains("not legal")
                    && !done.out.contains("A mistake"),
                "{}",
                done.out
            );
            assert_eq!(
                done.out.contains("You made no mistake"),
                answer["line_complete"] == true,
                "{}",
                done.out
            );
        }
    }
    run("play race boards/country.txt --second", "").fails(2, "no opponent");
    run("play fire", "").fails(2, "FILE");
}
