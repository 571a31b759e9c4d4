//! A solved game is summarised, checked, played and drawn.

use std::fmt::{Debug, Display};
use std::io::{BufRead, Write};

use outplay::{
    ErrorKind, Game, Match, Moves, Outcome, Pack, Show, Solution, Start, Step, Summary, Table,
    Value,
};

use crate::support::{Plain, Result, Sticks, implements, worded_steps};
use crate::{failure, path};

#[allow(dead_code)]
fn summaries<G: Game, S>(start: Start<S>) {
    let _: fn(&Solution<G>) -> Result<Summary<G::State>> = Solution::summary;
    let _: fn(&Summary<S>) -> u64 = Summary::positions;
    let _: fn(&Summary<S>, Outcome) -> u64 = Summary::count;
    let _: fn(&Summary<S>) -> &[(Value, u64)] = Summary::histogram;
    let _: fn(&Summary<S>) -> &[(S, Value)] = Summary::deepest;
    let _: fn(&Summary<S>) -> &[Start<S>] = Summary::starts;
    let _: (S, Value, Vec<(Step<S>, Value)>) = (start.state, start.value, start.moves);
    implements!(Summary<S>: Display);
}

#[allow(dead_code)]
fn traits<S: Plain + Clone + Debug>() {
    implements!(Summary<S>: Plain + Clone + Debug);
    implements!(Start<S>: Plain + Clone + Debug);
    implements!(Match<'_>: Unpin + Debug);
}

#[allow(dead_code)]
fn showing<G: Show + ?Sized>() {
    let _: fn(&G, &G::State) -> String = G::show;
    let _: fn(&G) -> Option<String> = G::title;
    let _: fn(&G) -> Option<String> = G::rules;
    implements!(&G: Show + Game);
}

/// A match borrows what is solved, and not its start.
#[allow(dead_code)]
fn playing<'a, G: Show + 'a, P: Show<State: Pack> + 'a, I: BufRead, O: Write>() {
    let _: fn(&'a Solution<G>, &G::State) -> Match<'a> = Solution::play;
    let _: fn(&Solution<G>, &G::State) -> Result<String> = Solution::html;
    let _: fn(&Solution<G>, &G::State) -> Result<String> = Solution::svg;
    let _: fn(&'a Table<P>, &P::State) -> Match<'a> = Table::play;
    let _: fn(&Table<P>, &P::State) -> Result<String> = Table::html;
    let _: fn(&Table<P>, &P::State) -> Result<String> = Table::svg;
    let _: fn(Match<'a>, bool) -> Match<'a> = Match::second;
    let _: fn(Match<'a>) -> Result<()> = Match::run;
    let _: fn(Match<'a>, I, O) -> Result<()> = Match::run_with;
}

#[test]
fn a_summary() {
    let summary = outplay::solve(Sticks, [5]).unwrap().summary().unwrap();
    assert_eq!(summary.positions(), 6);
    let outcomes = [Outcome::Win, Outcome::Loss, Outcome::Draw];
    assert_eq!(outcomes.map(|outcome| summary.count(outcome)), [4, 2, 0]);

    let histogram = summary
        .histogram()
        .iter()
        .map(|&(value, count)| (count, value));
    assert_eq!(
        crate::worded(histogram),
        [
            "3: win in 1 ply",
            "1: win in 3 plies",
            "1: loss in 2 plies",
            "1: loss in 0 plies"
        ]
    );
    let depths = summary.deepest().iter().map(|(_, value)| value.plies());
    assert!(depths.eq([3, 1, 1, 1].map(Some)));
    assert_eq!(summary.deepest()[0].0, 5);

    let [start] = summary.starts() else {
        panic!("there is one start");
    };
    assert_eq!((start.state, start.value.plies()), (5, Some(3)));
    assert_eq!(
        worded_steps(&start.moves),
        [
            "4: win in 3 plies",
            "3: loss in 2 plies",
            "2: loss in 2 plies"
        ]
    );
}

/// Sticks, of which `canonical` keeps only the remainder. Modulo 4 that keeps the outcomes, but not the plies.
struct Modulo(u32);

impl Game for Modulo {
    type State = u32;

    fn moves(&self, sticks: &u32, moves: &mut Moves<u32>) {
        Sticks.moves(sticks, moves);
    }

    fn canonical(&self, sticks: u32) -> u32 {
        sticks % self.0
    }
}

impl Show for Modulo {
    fn show(&self, sticks: &u32) -> String {
        sticks.to_string()
    }
}

#[test]
fn verify_finds_a_false_symmetry() {
    let solution = outplay::solve(Modulo(4), [7]).unwrap();
    assert_eq!(failure(solution.verify()), ErrorKind::Verify);
}

#[test]
fn a_title_and_rules_are_optional_and_forwarded() {
    fn ask(game: &dyn Show<State = u32>) -> (String, Option<String>, Option<String>) {
        (game.show(&1), game.title(), game.rules())
    }
    assert_eq!(ask(&Modulo(4)), ("1".into(), None, None));
    assert_eq!(ask(&&Sticks), ask(&Sticks));
}

fn dialogue(game: Match, typed: &str) -> String {
    let mut output = Vec::new();
    game.run_with(typed.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn a_match_takes_names_numbers_and_commands() {
    let solution = outplay::solve(Sticks, [21]).unwrap();
    // The only winning reply to 19 or 18 is 16.
    let reaches_16 = |typed| dialogue(solution.play(&21), typed).contains("heap16");
    assert!(reaches_16("take 2\n"));
    assert!(reaches_16("3\n"));
    assert!(reaches_16("hint\ntake 1\nundo\ntake 3\nquit\n"));
    assert!(!reaches_16("quit\ntake 2\n"));
    assert!(dialogue(solution.play(&19).second(true), "").contains("heap16"));
    assert!(solution.play(&22).run().is_err());
}

#[test]
fn pages_and_pictures_of_solutions_and_tables() {
    let solution = outplay::solve(Sticks, [21]).unwrap();
    let table = Table::open(Sticks, path("boards/sticks.outplay")).unwrap();
    for page in [solution.html(&5), table.html(&5)].map(Result::unwrap) {
        for part in ["<html", "Matchsticks", "Take up to three"] {
            assert!(page.contains(part), "{part}");
        }
    }
    for picture in [solution.svg(&5), table.svg(&5)].map(Result::unwrap) {
        assert!(picture.contains("<svg") && picture.contains("heap4"));
    }
    assert!(dialogue(table.play(&21), "take 2\n").contains("heap16"));
    assert!(solution.html(&22).is_err() && table.svg(&22).is_err());
}
