//! Holds the packed rules against a slow twin, on a plain board that is never turned, and against drawn positions.

use std::collections::HashSet;

use outplay::{Game, Moves, Outcome};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{Dobutsu, Position, START};

/// Pieces are letters: Chick, Giraffe, Elephant, Lion and Hen. The first player's are capitals, and move up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Plain {
    /// From the top, with `.` for an empty cell.
    ranks: [[char; 3]; 4],
    /// The pieces in both hands, sorted.
    hands: Vec<char>,
    first_to_move: bool,
}

/// The ranks from the top, and then any pieces in hand. The first player is to move.
fn drawn(text: &str) -> Plain {
    let mut words = text.split(' ').map(|word| word.chars().collect::<Vec<_>>());
    let ranks = std::array::from_fn(|_| words.next().unwrap().try_into().unwrap());
    let mut hands = words.next().unwrap_or_default();
    hands.sort_unstable();
    Plain {
        ranks,
        hands,
        first_to_move: true,
    }
}

fn start() -> Plain {
    drawn("gle .c. .C. ELG")
}

/// The steps of a piece on X, as the dots on the real piece show them.
fn dots(piece: char) -> [&'static str; 3] {
    match piece.to_ascii_uppercase() {
        'C' => [".*.", ".X.", "..."],
        'G' => [".*.", "*X*", ".*."],
        'E' => ["*.*", ".X.", "*.*"],
        'L' => ["***", "*X*", "***"],
        'H' => ["***", "*X*", ".*."],
        _ => unreachable!(),
    }
}

/// A rank from the top, and a file from the left.
type Cell = (usize, usize);

fn cells() -> impl Iterator<Item = Cell> {
    (0..4).flat_map(|rank| (0..3).map(move |file| (rank, file)))
}

fn can_step(piece: char, from: Cell, to: Cell) -> bool {
    let facing = if piece.is_uppercase() { 1 } else { -1 };
    let row = 1 + facing * (to.0 as i32 - from.0 as i32);
    let column = 1 + facing * (to.1 as i32 - from.1 as i32);
    let is_near = (0..3).contains(&row) && (0..3).contains(&column);
    is_near && dots(piece)[row as usize].as_bytes()[column as usize] == b'*'
}

impl Plain {
    fn at(&self, (rank, file): Cell) -> char {
        self.ranks[rank][file]
    }

    fn put(&mut self, (rank, file): Cell, piece: char) {
        self.ranks[rank][file] = piece;
    }

    /// The mover's piece of this kind.
    fn own(&self, kind: char) -> char {
        if self.first_to_move {
            kind.to_ascii_uppercase()
        } else {
            kind.to_ascii_lowercase()
        }
    }

    fn is_own(&self, piece: char) -> bool {
        piece != '.' && self.own(piece) == piece
    }

    fn home_rank(&self) -> usize {
        if self.first_to_move { 3 } else { 0 }
    }

    fn passed(&self) -> Self {
        Self {
            first_to_move: !self.first_to_move,
            ..self.clone()
        }
    }

    fn after_step(&self, from: Cell, to: Cell) -> Self {
        let mut next = self.passed();
        match self.at(to) {
            '.' => {}
            'H' | 'h' => next.hands.push(self.own('C')),
            taken => next.hands.push(self.own(taken)),
        }
        next.hands.sort_unstable();
        next.put(from, '.');
        next.put(to, self.at(from));
        if self.at(from) == self.own('C') && to.0 == next.home_rank() {
            next.put(to, self.own('H'));
        }
        next
    }

    fn moves(&self) -> HashSet<Self> {
        let mut moves = HashSet::new();
        for to in cells().filter(|&to| !self.is_own(self.at(to))) {
            for from in cells() {
                if self.is_own(self.at(from)) && can_step(self.at(from), from, to) {
                    moves.insert(self.after_step(from, to));
                }
            }
            for (index, &piece) in self.hands.iter().enumerate() {
                if self.is_own(piece) && self.at(to) == '.' {
                    let mut next = self.passed();
                    next.hands.remove(index);
                    next.put(to, piece);
                    moves.insert(next);
                }
            }
        }
        moves
    }

    fn outcome(&self) -> Option<Outcome> {
        let takes_lion = |next: &Self| next.hands.contains(&self.own('L'));
        if self.moves().iter().any(takes_lion) {
            return Some(Outcome::Win);
        }
        let other_lion = self.passed().own('L');
        let is_invaded = self.ranks[self.home_rank()].contains(&other_lion);
        is_invaded.then_some(Outcome::Loss)
    }

    fn mirrored(&self) -> Self {
        let mut mirrored = self.clone();
        for rank in &mut mirrored.ranks {
            rank.reverse();
        }
        mirrored
    }

    /// The packed form, as the mover sees it.
    fn packed(&self) -> Position {
        let kind = |piece: char| ".CGELH".find(piece.to_ascii_uppercase()).unwrap() as u64;
        let mut bits = 0;
        for cell @ (rank, file) in cells().filter(|&cell| self.at(cell) != '.') {
            let from_bottom_left = 3 * (3 - rank) + file;
            let number = if self.first_to_move {
                from_bottom_left
            } else {
                11 - from_bottom_left
            };
            let owner = if self.is_own(self.at(cell)) { 0 } else { 8 };
            bits += (owner + kind(self.at(cell))) << (4 * number);
        }
        for &piece in &self.hands {
            let hand = if self.is_own(piece) { 48 } else { 54 };
            bits += 1 << (hand + 2 * (kind(piece) - 1));
        }
        Position(bits)
    }
}

/// The packed rules, cut off outside some positions, so that a solution lists just their moves.
struct OnePly {
    rules: Dobutsu,
    roots: HashSet<Position>,
}

impl Game for OnePly {
    type State = Position;

    fn moves(&self, position: &Position, moves: &mut Moves<Position>) {
        self.rules.moves(position, moves);
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        if self.roots.contains(position) {
            None
        } else {
            Some(Outcome::Draw)
        }
    }
}

/// Requires the same moves from these unfinished positions, and the same outcome and canonical form after each.
fn check_against_the_twin(positions: &[Plain]) {
    let roots: HashSet<_> = positions.iter().map(Plain::packed).collect();
    let game = OnePly {
        rules: Dobutsu::new(),
        roots,
    };
    let solution = outplay::solve(&game, game.roots.iter().copied()).unwrap();
    for plain in positions {
        let expected = plain.moves();
        let moves = solution.moves(&plain.packed());
        assert_eq!(moves.len(), expected.len(), "{plain:?}");
        for next in expected {
            let packed = next.packed();
            let is_listed = moves
                .iter()
                .any(|(step, _)| step.state == packed && !step.again);
            assert!(is_listed, "{plain:?} to {next:?}");
            assert_eq!(game.rules.outcome(&packed), next.outcome(), "{next:?}");
            let least = packed.0.min(next.mirrored().packed().0);
            assert_eq!(game.rules.canonical(packed), Position(least), "{next:?}");
        }
    }
}

/// The positions one move on, as diagrams like those that `drawn` reads. Both sets of rules must agree on them.
fn after(text: &str) -> Vec<String> {
    let position = drawn(text);
    assert_eq!(position.outcome(), None);
    check_against_the_twin(std::slice::from_ref(&position));
    let mut diagrams = Vec::new();
    for next in position.moves() {
        let ranks = next.ranks.map(String::from_iter).join(" ");
        let hands = String::from_iter(next.hands);
        diagrams.push(format!("{ranks} {hands}").trim_end().to_owned());
    }
    diagrams.sort();
    diagrams
}

#[track_caller]
fn can_follow(before: &str, next: &str) {
    assert!(after(before).iter().any(|diagram| diagram == next));
}

#[test]
fn the_start_looks_the_same_to_both_players() {
    assert_eq!(start().packed(), START);
    assert_eq!(START.turned(), START);
    assert_eq!(Dobutsu::new().outcome(&START), None);
}

#[test]
fn there_are_four_first_moves() {
    let moves = [
        "gle .C. ... ELG C",
        "gle .c. .CG EL.",
        "gle .c. .CL E.G",
        "gle .c. LC. E.G",
    ];
    assert_eq!(after("gle .c. .C. ELG"), moves);
}

#[test]
fn a_chick_that_steps_to_the_last_rank_becomes_a_hen() {
    can_follow("l.. ..C ... .L.", "l.H ... ... .L.");
    can_follow("l.. ... ..C .L.", "l.. ..C ... .L.");
}

#[test]
fn a_hen_that_is_taken_becomes_a_chick() {
    can_follow("l.. ..h ..G L..", "l.. ..G ... L.. C");
}

#[test]
fn a_piece_may_be_dropped_on_any_empty_cell_and_stays_what_it_is() {
    const EMPTY_CELLS: usize = 10;
    const LION_STEPS: usize = 3;
    let two_kinds_in_hand = "l.. ... ... ..L CCEg";
    assert_eq!(after(two_kinds_in_hand).len(), 2 * EMPTY_CELLS + LION_STEPS);
    can_follow(two_kinds_in_hand, "l.C ... ... ..L CEg");
    can_follow("l.. ... .C. ..L C", "l.. .C. .C. ..L");
}

#[test]
fn a_lion_that_can_be_taken_loses_even_on_the_home_rank() {
    for (text, outcome) in [
        ("l.. C.. ... ..L", Some(Outcome::Win)),
        ("l.. .C. ... ..L", None),
        ("..L ... ... l..", Some(Outcome::Loss)),
        ("..L ... ... lG.", Some(Outcome::Win)),
        ("..L ... .H. l..", Some(Outcome::Loss)),
    ] {
        let position = drawn(text);
        assert_eq!(position.outcome(), outcome, "{text}");
        assert_eq!(
            Dobutsu::new().outcome(&position.packed()),
            outcome,
            "{text}"
        );
    }
}

/// The counts are the twin's: positions that are first reached at each depth, with mirror images counted once.
#[test]
fn the_opening_agrees_with_the_twin() {
    let rules = Dobutsu::new();
    let mut seen = HashSet::from([rules.canonical(START)]);
    let mut frontier = vec![start()];
    let mut counts = Vec::new();
    for _ in 0..6 {
        check_against_the_twin(&frontier);
        let mut layer: Vec<_> = frontier.iter().flat_map(Plain::moves).collect();
        layer.retain(|next| seen.insert(rules.canonical(next.packed())));
        counts.push(layer.len());
        layer.retain(|next| next.outcome().is_none());
        frontier = layer;
    }
    assert_eq!(counts, [4, 17, 82, 447, 1960, 7714]);
}

/// The positions of a game in which neither player ends it, for as long as that can be helped.
fn long_game(choices: &[Index]) -> Vec<Plain> {
    let mut positions = vec![start()];
    for choice in choices {
        let mut moves = Vec::from_iter(positions.last().unwrap().moves());
        moves.retain(|next| next.outcome().is_none());
        if moves.is_empty() {
            break;
        }
        // A hash set's order differs from run to run.
        moves.sort_by_key(|next| next.packed().0);
        positions.push(choice.get(&moves).clone());
    }
    positions
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_games_agree_with_the_twin(choices in vec(any::<Index>(), 0..200)) {
        check_against_the_twin(&long_game(&choices));
    }
}
