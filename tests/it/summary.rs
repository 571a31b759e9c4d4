//! Summaries, winning moves and the order of values, against plain loops.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use outplay::{Game, Move, Moves, Outcome, Solution, Solver, Summary, Table, Value};
use proptest::prelude::*;

use crate::engine::{Numbered, any_game, large_game, rules};
use crate::naive::worth;

/// Take one or two sticks. If it is scored, a move gains as many points as there were sticks.
struct Sticks {
    is_scored: bool,
}

impl Game for Sticks {
    type State = u32;

    fn moves(&self, &sticks: &u32, moves: &mut Moves<u32>) {
        for taken in 1..=sticks.min(2) {
            let gain = if self.is_scored { sticks.into() } else { 0 };
            moves.add(Move::to(sticks - taken).gain(gain));
            moves.name(format_args!("take {taken}"));
        }
    }

    fn is_scored(&self) -> bool {
        self.is_scored
    }

    fn describe(&self, sticks: &u32) -> Option<String> {
        Some(sticks.to_string())
    }
}

fn depth(value: Value) -> i64 {
    value
        .score()
        .or(value.plies().map(|plies| plies as i64))
        .unwrap()
}

fn check<G: Game>(solution: &Solution<G>, summary: &Summary<G::State>) {
    let mut counts = BTreeMap::new();
    for (_, value) in solution.iter() {
        *counts.entry(value).or_insert(0) += 1;
    }
    assert_eq!(
        summary.histogram(),
        Vec::from_iter(counts.into_iter().rev())
    );
    assert_eq!(summary.positions(), solution.len());

    let values = || solution.iter().map(|(_, value)| value);
    for outcome in [Outcome::Win, Outcome::Draw, Outcome::Loss] {
        let count = values().filter(|value| value.outcome() == outcome).count();
        assert_eq!(summary.count(outcome), count as u64);
    }

    let mut wins = Vec::from_iter(values().filter(|value| value.outcome() == Outcome::Win));
    wins.sort_by_key(|&value| Reverse(depth(value)));
    wins.truncate(10);
    assert!(summary.deepest().iter().map(|(_, value)| value).eq(&wins));
    for (state, value) in summary.deepest() {
        assert_eq!(solution.value(state), Some(*value));
    }
    for start in summary.starts() {
        assert_eq!(solution.value(&start.state), Some(start.value));
        assert!(start.moves == solution.moves(&start.state));
    }
}

proptest! {
    #![proptest_config(crate::config(100))]

    #[test]
    fn a_summary_agrees_with_plain_loops(table in any_game()) {
        let starts = Vec::from_iter((0..table.len()).map(Box::new));
        let game = rules(|state: &Numbered| table[**state].clone());
        let solution = outplay::solve(game, starts.clone()).unwrap();
        let summary = solution.summary().unwrap();
        check(&solution, &summary);
        let listed = summary.starts().iter().map(|start| &start.state);
        prop_assert!(listed.eq(starts.iter().take(100)));
    }

    #[test]
    fn values_are_ordered_as_a_player_prefers_them(table in any_game()) {
        let game = rules(|state: &Numbered| table[**state].clone());
        let solution = outplay::solve(game, (0..table.len()).map(Box::new)).unwrap();
        for (state, value) in solution.iter() {
            let moves = solution.moves(&state);
            for (_, other) in &moves {
                prop_assert_eq!(value.cmp(other), worth(*other).rank().cmp(&worth(value).rank()));
            }
            let wins = moves.into_iter().filter(|(_, value)| value.outcome() == Outcome::Win);
            prop_assert!(wins.map(|(step, _)| step).eq(solution.winning_moves(&state)));
        }
    }
}

#[test]
fn a_summary_is_the_same_on_any_number_of_threads() {
    let table = large_game();
    let summarise = |threads| {
        let game = rules(|state: &Numbered| table[**state].clone());
        let solver = Solver::new().threads(threads);
        let solution = solver.solve(game, (0..table.len()).map(Box::new)).unwrap();
        let summary = solution.summary().unwrap();
        check(&solution, &summary);
        summary.to_string()
    };
    assert_eq!(summarise(1), summarise(3));
}

#[test]
fn a_table_has_the_summary_of_its_solution() {
    const START: u32 = 300_000;
    for is_scored in [false, true] {
        let game = Sticks { is_scored };
        let solution = outplay::solve(&game, [START]).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sticks");
        solution.save(&path).unwrap();
        let table = Table::open(&game, &path).unwrap();

        check(&solution, &solution.summary().unwrap());
        check(&solution, &table.summary().unwrap());
        assert_eq!(table.winning_moves(&7).unwrap(), solution.winning_moves(&7));
    }
}

#[test]
fn a_summary_displays_as_tables() {
    let solution = outplay::solve(Sticks { is_scored: false }, [4]).unwrap();
    let text = solution.summary().unwrap().to_string();
    let (histogram, rest) = text.split_once("\n\nThe deepest wins\n").unwrap();
    assert_eq!(
        histogram,
        "5 positions, for the player to move: 3 wins (60.0%), 2 losses (40.0%), 0 draws (0.0%)

  plies  wins  losses
      0     0       1
      1     2       0
      2     0       1
      3     1       0"
    );
    assert!(rest.starts_with("  win in 3 plies  4\n"), "{rest}");
    let openings = "The start 4 is a win in 3 plies
  win in 3 plies   take 1
  loss in 2 plies  take 2";
    assert!(rest.ends_with(openings), "{rest}");
}

#[test]
fn a_game_without_positions_has_a_summary() {
    let solution = outplay::solve(Sticks { is_scored: false }, []).unwrap();
    assert_eq!(solution.summary().unwrap().to_string(), "0 positions");
}

#[test]
fn moves_are_listed_and_named_without_solving() {
    let steps = outplay::moves(Sticks { is_scored: true }, &u32::MAX).unwrap();
    let listed = steps
        .iter()
        .map(|step| (step.state, step.gain, step.name.as_deref()));
    let gain = u32::MAX.into();
    assert!(listed.eq([
        (u32::MAX - 1, gain, Some("take 1")),
        (u32::MAX - 2, gain, Some("take 2"))
    ]));

    let found = outplay::search(Sticks { is_scored: false }, 5).unwrap();
    assert_eq!(found.step().unwrap().name.as_deref(), Some("take 2"));
}
