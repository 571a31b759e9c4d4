//! A user's own game, played in a dialogue and drawn.

use outplay::{ErrorKind, Game, Match, Move, Moves, Outcome, Show, Solver};
use quick_xml::events::Event;

/// Text that would be markup in a page or a picture, or a command to a terminal.
pub const HOSTILE: &str = "</script></title><img src=x onerror=alert(1)>]]>&amp;\"'\u{1b}[2J";

/// Take one or two sticks. Whoever takes the last one wins.
#[derive(Clone, Copy)]
pub struct Sticks {
    /// The names of the two moves.
    pub names: Option<[&'static str; 2]>,
    pub show: fn(u32) -> String,
    pub title: Option<&'static str>,
}

pub const STICKS: Sticks = Sticks {
    names: Some(["take one", "take two"]),
    show: |sticks| format!("{sticks} left"),
    title: None,
};

pub const HOSTILE_STICKS: Sticks = Sticks {
    names: Some([HOSTILE, "<b>two</b>"]),
    show: |sticks| format!("{sticks}\n{HOSTILE}"),
    title: Some(HOSTILE),
};

impl Game for Sticks {
    type State = u32;

    fn moves(&self, &sticks: &u32, moves: &mut Moves<u32>) {
        for taken in 1..=sticks.min(2) {
            moves.push(sticks - taken);
            if let Some(names) = self.names {
                moves.name(names[taken as usize - 1]);
            }
        }
    }
}

impl Show for Sticks {
    fn show(&self, &sticks: &u32) -> String {
        (self.show)(sticks)
    }

    fn title(&self) -> Option<String> {
        self.title.map(String::from)
    }

    fn rules(&self) -> Option<String> {
        self.title()
    }
}

/// A puzzle: reach 6 by adding one or doubling. Beyond 6 there is no move.
pub struct Doubling;

impl Game for Doubling {
    type State = u32;

    fn moves(&self, &number: &u32, moves: &mut Moves<u32>) {
        if number < 6 {
            moves.again(number + 1);
            moves.name("add");
            moves.again(number * 2);
            moves.name("double");
        }
    }

    fn outcome(&self, &number: &u32) -> Option<Outcome> {
        (number == 6).then_some(Outcome::Win)
    }
}

impl Show for Doubling {
    fn show(&self, number: &u32) -> String {
        number.to_string()
    }
}

/// Take one coin or two from the front of a row. Whoever takes a 1 alone moves again.
pub struct Coins;

const COINS: [i64; 5] = [3, 1, 9, 4, 2];

impl Game for Coins {
    type State = usize;

    fn moves(&self, &gone: &usize, moves: &mut Moves<usize>) {
        for next in gone + 1..=COINS.len().min(gone + 2) {
            let points = COINS[gone..next].iter().sum();
            let taking = Move::to(next).gain(points);
            moves.add(if points == 1 { taking.again() } else { taking });
            moves.name(["one", "two"][next - gone - 1]);
        }
    }

    fn is_scored(&self) -> bool {
        true
    }
}

impl Show for Coins {
    fn show(&self, &gone: &usize) -> String {
        format!("{:?}", &COINS[gone..])
    }
}

/// There is one move, which gains 2. Then the other player has this last margin.
pub struct Bonus(pub i64);

impl Game for Bonus {
    type State = bool;

    fn moves(&self, &is_over: &bool, moves: &mut Moves<bool>) {
        if !is_over {
            moves.add(Move::to(true).gain(2));
        }
    }

    fn is_scored(&self) -> bool {
        true
    }

    fn score(&self, _: &bool) -> i64 {
        self.0
    }
}

impl Show for Bonus {
    fn show(&self, is_over: &bool) -> String {
        is_over.to_string()
    }
}

/// Whoever gets to "stall" keeps the turn for ever.
struct Stall;

impl Game for Stall {
    type State = &'static str;

    fn moves(&self, &state: &&str, moves: &mut Moves<&'static str>) {
        match state {
            "choice" => {
                moves.push("stall");
                moves.push("end");
            }
            "offer" => moves.push("stall"),
            "stall" => moves.again("stall"),
            _ => {}
        }
    }
}

impl Show for Stall {
    fn show(&self, &state: &&str) -> String {
        state.into()
    }
}

fn run(game: Match, typed: &str) -> String {
    let mut output = Vec::new();
    game.run_with(typed.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

fn dialogue<G: Show>(game: G, start: G::State, typed: &str) -> String {
    let solution = outplay::solve(game, [start.clone()]).unwrap();
    run(solution.play(&start), typed)
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("{part:?} is missing, or out of order, in:\n{text}");
        };
        rest = after;
    }
}

/// The text of a picture, which must be well formed, with a line for each piece.
fn text_of(svg: &str) -> String {
    const ELEMENTS: [&str; 7] = ["svg", "title", "g", "rect", "text", "style", "path"];
    let mut reader = quick_xml::Reader::from_str(svg);
    let mut text = String::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Eof => return text,
            Event::Start(tag) | Event::Empty(tag) => {
                assert!(ELEMENTS.contains(&tag.name().as_ref()), "{tag:?}");
            }
            Event::Text(piece) if !piece.trim().is_empty() => text += &piece,
            Event::End(_) => text += "\n",
            _ => {}
        }
    }
}

#[test]
fn a_game_with_a_mistake_a_hint_and_an_undo() {
    assert_eq!(
        dialogue(STICKS, 4, "2\nundo\nhint\nTake  One\nthree\ntake two\n"),
        r#"You play the first player. Type a move, or hint, undo or quit.

  4 left
Moves:
  1. take one   2. take two
your move> 2
The first player plays take two. A mistake: it turns a win in 3 plies for the first player into a loss in 2 plies.
The second player plays take two.

  0 left
The second player wins.
You lose. Your first mistake was take two, at ply 1: it turned a win in 3 plies into a loss in 2 plies.
undo or quit> undo
Your last move is taken back.

  4 left
Moves:
  1. take one   2. take two
your move> hint
Hint: take one gives you a win in 3 plies.
your move> Take  One
The first player plays take one.
The second player plays take one.

  2 left
Moves:
  1. take one   2. take two
your move> three
"three" is not legal: no move has that name or number. Legal moves: take one | take two.
your move> take two
The first player plays take two.

  0 left
The first player wins.
You win. You made no mistake.
"#
    );
}

#[test]
fn a_table_is_played_and_drawn_as_its_solution_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sticks");
    Solver::new().tabulate(STICKS, [9], &path).unwrap();
    let table = outplay::Table::open(STICKS, &path).unwrap();
    let solution = outplay::solve(STICKS, [9]).unwrap();

    let played = run(table.play(&6).second(true), "2\n2\n");
    assert_in_order(&played, &["You play the second", "5 left", "You win."]);
    assert_eq!(played, run(solution.play(&6).second(true), "2\n2\n"));
    assert_eq!(table.html(&9).unwrap(), solution.html(&9).unwrap());
    assert_eq!(table.svg(&9).unwrap(), solution.svg(&9).unwrap());
}

#[test]
fn a_number_that_names_a_move_is_never_its_place_in_the_list() {
    let names = Some(["2", "7"]);
    let played = dialogue(Sticks { names, ..STICKS }, 10, "1\n2\n#2\n");
    let parts = [
        "2 (#1)   7 (#2)",
        "\"1\" is not legal",
        "plays 2.",
        "8 left",
        "plays 7.",
    ];
    assert_in_order(&played, &parts);
}

#[test]
fn a_number_with_a_sign_is_a_number_too() {
    let names = Some(["-1", "+1"]);
    let played = dialogue(Sticks { names, ..STICKS }, 10, "1\n+1\n");
    assert_in_order(&played, &["\"1\" is not legal", "plays +1."]);
}

#[test]
fn a_move_without_a_name_is_where_it_leads() {
    let unnamed = Sticks {
        names: None,
        ..STICKS
    };
    let played = dialogue(unnamed, 4, "3 left\n");
    assert_in_order(
        &played,
        &["1. to 3 left   2. to 2 left", "moves to 3 left."],
    );

    let show = |sticks| format!("{}\n---", "|".repeat(sticks as usize));
    let played = dialogue(Sticks { show, ..unnamed }, 4, "1\n");
    assert_in_order(
        &played,
        &[
            "  #1    #2\n  |||   ||\n  ---   ---\n",
            "moves to [||| / ---].",
        ],
    );
}

#[test]
fn in_a_puzzle_a_longer_way_is_a_mistake() {
    let played = dialogue(Doubling, 2, "double\nadd\nadd\n");
    assert_in_order(
        &played,
        &[
            "You play alone",
            "A mistake",
            "The puzzle is solved.",
            "a solution was shorter",
        ],
    );

    let solution = outplay::solve(Doubling, [2]).unwrap();
    let error = solution
        .play(&2)
        .second(true)
        .run_with(&b""[..], Vec::new());
    assert!(error.unwrap_err().to_string().contains("puzzle"));
}

#[test]
fn a_scored_game_counts_the_points_so_far() {
    let parts = [
        "plays one and gains 3. A mistake: it turns a loss by 7 for the first player into a loss by 9.",
        "plays one, gains 1 and keeps the turn.",
        "3 to 14",
        "The second player wins by 9.",
    ];
    assert_in_order(&dialogue(Coins, 0, "one\none\n"), &parts);
}

#[test]
fn the_last_margin_is_told_unless_it_is_zero() {
    for (margin, gain, result) in [
        (5, "the end, the second player gains 5", "wins by 3."),
        (-5, "the end, the first player gains 5", "wins by 7."),
    ] {
        assert_in_order(&dialogue(Bonus(margin), false, "1\n"), &[gain, result]);
        let solution = outplay::solve(Bonus(margin), [false]).unwrap();
        assert_in_order(&text_of(&solution.svg(&false).unwrap()), &[gain]);
    }
    assert!(!dialogue(Bonus(0), false, "1\n").contains("At the end"));
}

#[test]
fn a_solver_that_can_keep_the_turn_for_ever_stops() {
    assert_in_order(
        &dialogue(Stall, "offer", "1\n"),
        &["keeps the turn", "Nobody wins"],
    );
    let solution = outplay::solve(Stall, ["offer"]).unwrap();
    let picture = solution.svg(&"offer").unwrap();
    assert_in_order(&text_of(&picture), &["The game is a draw.", "repeat"]);
}

#[test]
fn once_the_solver_has_stalled_nobody_moves_for_it() {
    let played = dialogue(Stall, "choice", "1\n1\nhint\nundo\n2\n");
    let parts = [
        "Nobody wins. Your first mistake",
        "undo or quit> 1\nThe game is over: type undo or quit.\n",
        "undo or quit> hint\nThe game is over: type undo or quit.\n",
        "undo or quit> undo\nYour last move is taken back.",
        "You win.",
    ];
    assert_in_order(&played, &parts);
}

#[test]
fn a_start_that_is_never_reached_is_an_error() {
    let solution = outplay::solve(STICKS, [4]).unwrap();
    let played = solution.play(&5).run_with(&b""[..], Vec::new());
    for error in [
        played.unwrap_err(),
        solution.html(&5).unwrap_err(),
        solution.svg(&5).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains("never reached"), "{error}");
    }
}

#[test]
fn the_picture_has_the_best_line_and_its_alternatives() {
    let picture = outplay::solve(STICKS, [5]).unwrap().svg(&5).unwrap();
    let parts = [
        "The first player wins in 3 plies.",
        "5 left\n▸ \ntake two\nwin in 3 plies\ntake one\nloss in 4 plies\n",
        "2. The second player\n3 left\n",
        "3. The first player\n2 left\n",
        "The first player wins.\n0 left",
    ];
    assert_in_order(&text_of(&picture), &parts);
}

#[test]
fn a_long_game_is_cut_and_says_so() {
    let solution = outplay::solve(STICKS, [500_000]).unwrap();
    let page = solution.html(&500_000).unwrap();
    assert!(page.contains("This page holds only") && page.len() < 8 << 20);
    assert!(
        solution
            .html(&100)
            .unwrap()
            .contains("the whole game: 101 positions")
    );
    assert_in_order(
        &text_of(&solution.svg(&500_000).unwrap()),
        &["50. The second", "50 plies"],
    );
}

#[test]
fn a_users_text_stays_text() {
    let solution = outplay::solve(HOSTILE_STICKS, [4]).unwrap();
    let played = run(solution.play(&4), "1\n\u{1b}[2J\nhint\n");
    let picture = solution.svg(&4).unwrap();
    let page = solution.html(&4).unwrap();
    assert!(text_of(&picture).contains("onerror=alert(1)"));
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(!page.contains("<img") && !page.contains("<b>"));
    for text in [
        played,
        picture,
        page,
        solution.summary().unwrap().to_string(),
    ] {
        assert!(!text.contains('\u{1b}'), "{text}");
    }
}
