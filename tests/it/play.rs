//! `--move`, and whole games against the solver.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::cli::{command, run, run_command};

const FIRE: &str = "fire boards/country.txt";
const RACE: &str = "race boards/country.txt";
const SIEGE: &str = "siege boards/fort.txt";
const TWO_TOKENS: &str = "token boards/maze.txt --start 2 --start 6";
const TWO_COPS: &str = "cops boards/petersen.g6 --cops 2";
const GAMES: [&str; 9] = [
    FIRE,
    RACE,
    "race boards/country.txt --shared-token 3",
    SIEGE,
    "token boards/maze.txt",
    "token boards/maze.txt --start 1 --start 3 --misere",
    TWO_TOKENS,
    TWO_COPS,
    "cops boards/country.txt",
];

/// Whether the game has no opponent.
fn is_puzzle(game: &str) -> bool {
    game.starts_with("race")
}

fn answer(args: &str) -> Value {
    run(&format!("solve {args} --json --each-move"), "")
        .json()
        .remove(0)
}

/// A move from the JSON, as a user types it.
fn typed(choice: &Value) -> String {
    choice.to_string().replace(['[', ']', '"'], "")
}

/// A move's value, as listed before it is made, must be the value that making it gives.
fn check_play(game: &str, choices: &[Index]) {
    let mut args = game.to_owned();
    let mut before = answer(&args);
    for (ply, choice) in choices.iter().enumerate() {
        let moves = before["moves"].as_array().unwrap();
        if moves.is_empty() {
            break;
        }
        let mut expected = choice.get(moves).clone();
        let is_worse = expected["outcome"] != before["outcome"];
        let is_detour = is_puzzle(game) && expected["plies"] != before["plies"];
        expected["mistake"] = json!(is_worse || is_detour);

        args += &format!(" --move {}", typed(&expected["move"]));
        let after = answer(&args);
        assert_eq!(after["played"][ply], expected, "{args}");
        let to_move = if is_puzzle(game) || ply % 2 == 1 {
            1
        } else {
            2
        };
        assert_eq!(after["to_move"], to_move, "{args}");
        before = after;
    }
}

proptest! {
    #![proptest_config(crate::config(4))]

    #[test]
    fn random_play_keeps_every_value(choices in vec(any::<Index>(), 8)) {
        for game in GAMES {
            check_play(game, &choices);
        }
    }
}

#[test]
fn an_illegal_move_says_why() {
    for (game, moves, why) in [
        (
            FIRE,
            "5",
            "no edge leads from 1 to 5. Legal moves: 2 | 3 | 4",
        ),
        (
            FIRE,
            "2 3",
            "move 2: \"3\" is not legal: 3 has been on fire since day 2",
        ),
        (FIRE, "4 7 10 9", "The game is over"),
        (RACE, "99", "no vertex \"99\""),
        (SIEGE, "3,4", "cannot be touched from outside"),
        (SIEGE, "1,1", "empty"),
        (SIEGE, "0,1", "from 1,1 to 7,9"),
        (TWO_TOKENS, "1,2", "no token is on 1"),
        (TWO_TOKENS, "2", "2 vertices"),
        (TWO_COPS, "0,0 7 1,2", "each cop stays or takes one step"),
        (TWO_COPS, "0,0 1 1,0 2", "caught"),
    ] {
        let moves = moves.replace(' ', " --move ");
        run(&format!("solve {game} --move {moves}"), "").fails(2, why);
    }
}

#[test]
fn a_name_with_a_comma_goes_in_quotes() {
    let board = "from,to\n\"a,b\",c\nc,d\n";
    let answers = run("solve cops --json --cops 2 --move \"a,b\",c", board).json();
    assert_eq!(answers[0]["played"][0]["move"], json!(["a,b", "c"]));
}

#[test]
fn a_mistake_is_named_and_can_be_undone() {
    let done = run(
        &format!("play {FIRE}"),
        "undo\n9\n2\n8\nundo\nundo\nhint\n4\n10\n",
    );
    done.succeeds();
    let mut rest = done.out.as_str();
    for part in [
        "no move yet",
        "no edge",
        "A mistake",
        "Vladimir moves",
        "You lose. Your first mistake was 2, at ply 1",
        "Hint: 4",
        "You win.",
    ] {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("no {part:?} in {}", done.out);
        };
        rest = after;
    }
}

#[test]
fn the_best_line_can_be_played_from_either_side() {
    for game in GAMES {
        let answer = answer(game);
        let line = answer["line"].as_array().unwrap();
        let is_complete = answer["line_complete"] == true;
        let sides: &[&str] = if is_puzzle(game) {
            &[""]
        } else {
            &["", "--second"]
        };
        for (side, flag) in sides.iter().enumerate() {
            let own_moves = line.iter().skip(side).step_by(sides.len());
            let input: String = own_moves.map(|choice| typed(choice) + "\n").collect();
            let done = run(&format!("play {game} {flag}"), input);
            done.succeeds();
            let said = done.out;
            assert!(!said.contains("not legal"), "{said}");
            assert!(!said.contains("A mistake"), "{said}");
            assert_eq!(said.contains("You made no mistake"), is_complete, "{said}");
        }
    }
}

#[test]
fn play_needs_a_file_and_second_an_opponent() {
    run("play fire", "").fails(2, "FILE");
    run(&format!("play {RACE} --second"), "").fails(2, "no opponent");
}

/// Plays a game on the board in `text`, and returns what is said.
#[track_caller]
fn dialogue(game: &str, text: &str, moves: &str) -> String {
    let board = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&board, text).unwrap();
    let mut play = command(&format!("play {game}"));
    let done = run_command(play.arg(board.path()), moves.replace(' ', "\n") + "\n");
    done.succeeds();
    done.out
}

#[track_caller]
fn assert_ends(said: &str, ending: &str) {
    assert!(said.trim_end().ends_with(ending), "{said}");
}

#[test]
fn a_loss_that_comes_sooner_than_it_had_to_is_told_but_is_no_mistake() {
    let fort = "3 3\n1 1 1\n1 -1 1\n1 1 1\n";
    let said = dialogue("siege", fort, "1,1 1,2");
    assert!(
        said.contains("where the best is a loss in 4 plies"),
        "{said}"
    );
    assert_ends(
        &said,
        "You lose, as anyone would from this start. You could have lasted longer: \
        your move 1,2, at ply 3, turned a loss in 4 plies into a loss in 2 plies.",
    );
    let answers = run("solve siege --json --move 1,2", fort).json();
    assert_eq!(answers[0]["played"][0]["mistake"], false);
}

#[test]
fn a_win_that_comes_later_than_it_had_to_is_told() {
    let roads = "a b\na c\nc d\nd e\n";
    let slip = "You could have won sooner: your move c, at ply 1, turned a win in 1 ply into a win in 3 plies.";
    assert_ends(
        &dialogue("token", roads, "c e"),
        &format!("You win. {slip}"),
    );
    assert_ends(
        &dialogue("token", roads, "c quit"),
        &format!("unfinished. {slip}"),
    );
    assert_ends(
        &dialogue("token", roads, "c undo b"),
        "You made no mistake.",
    );
}

#[test]
fn a_draw_that_goes_round_is_pointed_out_once() {
    let ring = "a b\nb c\nc d\nd a\n";
    let notices = |moves| {
        dialogue("token", ring, moves)
            .matches("for ever, and that is a draw")
            .count()
    };
    assert_eq!(notices("b"), 0);
    assert_eq!(notices("b undo b undo"), 0);
    assert_eq!(notices("b d"), 1);
    assert_eq!(notices("b d b d b"), 1);
    assert_ends(
        &dialogue("token", ring, "b"),
        "with best play it is a draw.",
    );
}

#[test]
fn a_puzzle_can_be_lost_or_drawn() {
    let doomed = "#######\n#J...F#\n#######\n";
    let lost = "You lose, as anyone would from this start.";
    let said = dialogue("escape", doomed, "r2c2 r2c2 r2c2");
    assert_ends(&said, &format!("{lost} You made no mistake."));

    // The dead end below the start burns before the one on its left.
    let forked = "########\n#...J.F#\n####.###\n########\n";
    let said = dialogue("escape", forked, "r3c5 r3c5");
    assert!(
        said.contains(&format!(
            "{lost} You could have lasted longer: your move r3c5"
        )),
        "{said}"
    );

    let sealed = "#####\n#J#F#\n#####\n";
    assert_ends(
        &dialogue("escape", sealed, ""),
        "Nobody could win from this start. You made no mistake.",
    );
}

#[test]
fn a_higher_cost_is_a_mistake_even_for_the_winner() {
    let roads = "a b 5\na c 1\nc d 9\nc e 3\n";
    let said = dialogue("toll", roads, "c");
    assert!(
        said.contains("You win, but not at the least cost. Your first mistake was c"),
        "{said}"
    );
    assert_ends(
        &dialogue("toll", roads, "b"),
        "You win. You made no mistake.",
    );
    let said = dialogue("toll --second --start c", "c a 1\na b 5\na d 2\n", "d");
    assert!(
        said.contains("You lose. Your first mistake was d, at ply 2"),
        "{said}"
    );
}
