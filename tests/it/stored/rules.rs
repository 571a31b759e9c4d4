//! A table that was made with other rules is caught on opening, or else by `verify`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use outplay::{ErrorKind, Game, Moves, Outcome, Solver, Table, solve};
use tempfile::NamedTempFile;

use super::games::{Countdown, Funnel, Margins, Orchard, Tangle};
use super::plain::Contents;
use super::{assert_fails, file_of, frozen};

/// A `Countdown` that can be changed in one respect.
#[derive(Clone, Copy)]
struct Variant<'a> {
    /// It is called before the moves are listed.
    visit: &'a (dyn Fn(u32, &mut Moves<u32>) + Sync),
    outcome: fn(u32) -> Option<Outcome>,
    canonical: fn(u32) -> u32,
    tier: fn(u32) -> u64,
}

const SAME: Variant = Variant {
    visit: &|_, _| {},
    outcome: |_| None,
    canonical: |number| number,
    tier: |number| Countdown.tier(&number),
};

impl Game for Variant<'_> {
    type State = u32;

    fn moves(&self, &number: &u32, moves: &mut Moves<u32>) {
        (self.visit)(number, moves);
        Countdown.moves(&number, moves);
    }

    fn outcome(&self, &number: &u32) -> Option<Outcome> {
        (self.outcome)(number)
    }

    fn canonical(&self, number: u32) -> u32 {
        (self.canonical)(number)
    }

    fn tier(&self, &number: &u32) -> u64 {
        (self.tier)(number)
    }
}

fn countdown(starts: impl Iterator<Item = u32> + Clone, band_tiers: usize) -> NamedTempFile {
    let solution = solve(Countdown, starts.clone()).unwrap();
    file_of(&Contents::of(&solution, starts, band_tiers, 256).write())
}

#[test]
fn any_difference_in_a_small_table_is_caught_and_shown() {
    let file = countdown(100..101, 10);
    let refused = |variant, mention: &str| {
        let error = Table::open(variant, &file).unwrap_err();
        let start = format!(
            "{}: the table was made with other rules",
            file.path().display()
        );
        assert!(error.to_string().starts_with(&start), "{error}");
        assert_fails(Err::<(), _>(error), ErrorKind::Rules, mention);
    };
    Table::open(SAME, &file).unwrap();

    let outcome = |number| (number == 0).then_some(Outcome::Win);
    refused(
        Variant { outcome, ..SAME },
        "at key 0, a position is stored as a loss in 0 plies",
    );
    let canonical = |number: u32| number.min(99);
    refused(
        Variant { canonical, ..SAME },
        "at key 100, a position is not in its canonical form",
    );
    refused(
        Variant {
            tier: |_| 7,
            ..SAME
        },
        "`tier` puts the position 100 in tier 7, but the table has it in another; leave it out",
    );

    let visit = &|number, moves: &mut Moves<u32>| {
        if number == 40 {
            moves.push(500);
        }
    };
    refused(
        Variant { visit, ..SAME },
        "at key 40, a move leads to a position that is not listed",
    );
    let visit = &|number, _: &mut Moves<u32>| assert!(number != 40, "no such square");
    refused(
        Variant { visit, ..SAME },
        "at key 40, the rules panic with \"no such square\"",
    );
    let visit = &|_, moves: &mut Moves<u32>| moves.fail("no such piece");
    refused(
        Variant { visit, ..SAME },
        "at key 100, they fail: no such piece",
    );
}

#[test]
fn a_tier_that_is_wrong_only_after_a_move_is_named() {
    let tier = |number| match number {
        99 => 7,
        _ => Countdown.tier(&number),
    };
    let opened = Table::open(Variant { tier, ..SAME }, countdown(100..101, 10));
    assert_fails(
        opened,
        ErrorKind::Rules,
        "`tier` puts the position 99 in tier 7",
    );
}

#[test]
fn keys_of_another_shape_are_caught() {
    struct Bytes;

    impl Game for Bytes {
        type State = u8;

        fn moves(&self, _: &u8, _: &mut Moves<u8>) {}
    }

    let opened = Table::open(Bytes, countdown(300..301, 10));
    assert_fails(
        opened,
        ErrorKind::Rules,
        "at key 300, the key unpacks to a state that packs to 44",
    );
    let opened = Table::open(Countdown, frozen::path("tangle"));
    assert_fails(opened, ErrorKind::Rules, "wider than the 64 bits");
    let opened = Table::open(Tangle, frozen::path("funnel"));
    assert_fails(opened, ErrorKind::Rules, "other rules");
    let shorter = Funnel {
        rows: 29,
        ..Funnel::FROZEN
    };
    assert_fails(
        Table::open(shorter, frozen::path("funnel")),
        ErrorKind::Rules,
        "other rules",
    );
}

#[test]
fn tiers_may_be_left_out_on_either_side() {
    let untiered = Variant {
        tier: |_| 0,
        ..SAME
    };
    let table = Table::open(untiered, countdown(100..101, 10)).unwrap();
    table.verify().unwrap();

    let solution = solve(untiered, [100]).unwrap();
    let file = file_of(&Contents::of(&solution, [100], 1, 16).write());
    let unasked = Variant {
        tier: |_| unreachable!(),
        ..SAME
    };
    Table::open(unasked, &file).unwrap().verify().unwrap();
}

#[test]
fn the_sample_of_a_large_table_is_bounded_and_spread_and_verify_sees_the_rest() {
    const POSITIONS: u32 = 60_000;
    const BAND: u32 = 2000;

    for starts in [POSITIONS - 1..POSITIONS, 0..POSITIONS] {
        let file = countdown(starts, BAND as usize);
        let asked: Vec<_> = (0..POSITIONS).map(|_| AtomicU64::new(0)).collect();
        let visit = &|number: u32, _: &mut Moves<u32>| {
            asked[number as usize].fetch_add(1, Relaxed);
        };
        Table::open(Variant { visit, ..SAME }, &file).unwrap();

        let asked: Vec<_> = asked.into_iter().map(AtomicU64::into_inner).collect();
        assert!(asked.iter().sum::<u64>() <= 5200);
        for band in asked.chunks(BAND as usize) {
            assert!(band.iter().any(|&times| times > 0));
        }

        let unseen = asked.iter().position(|&times| times == 0).unwrap() as u32;
        let visit = &|number, moves: &mut Moves<u32>| {
            if number == unseen {
                moves.push(POSITIONS);
            }
        };
        let table = Table::open(Variant { visit, ..SAME }, &file).unwrap();
        assert_fails(
            table.verify(),
            ErrorKind::Verify,
            &format!("at key {unseen}, a move"),
        );
    }
}

#[test]
fn another_ending_is_caught_though_a_large_game_has_only_one() {
    let outcome = |number| (number == 0).then_some(Outcome::Win);
    for band_tiers in [20_000, usize::MAX] {
        let opened = Table::open(
            Variant { outcome, ..SAME },
            countdown(99_999..100_000, band_tiers),
        );
        assert_fails(opened, ErrorKind::Rules, "at key 0,");
    }
}

#[test]
fn scores_and_plies_are_not_taken_for_each_other() {
    for name in ["margins", "empty-scored"] {
        let opened = Table::open(Countdown, frozen::path(name));
        assert_fails(
            opened,
            ErrorKind::Rules,
            "it holds scores, so its game needs `Game::is_scored`",
        );
    }
    for name in ["countdown", "empty"] {
        let opened = Table::open(Margins, frozen::path(name));
        assert_fails(
            opened,
            ErrorKind::Rules,
            "it holds outcomes and plies, but this game is scored",
        );
    }
}

#[test]
fn other_gains_and_other_last_margins_are_caught() {
    let other_gains = Orchard {
        points_a_stone: 51,
        ..Orchard::FROZEN
    };
    let other_margins = Orchard {
        points_a_last_stone: 0,
        ..Orchard::FROZEN
    };
    for other in [other_gains, other_margins] {
        let opened = Table::open(other, frozen::path("orchard"));
        let message = opened.as_ref().unwrap_err().to_string();
        assert!(message.contains("that key is the position ("), "{message}");
        assert!(message.contains("give the same `score`, "), "{message}");
        assert_fails(opened, ErrorKind::Rules, "but the rules make it a");
    }
}

#[test]
fn verify_can_be_cancelled() {
    let solver = Solver::new().cancel_when(|| true);
    let table = solver.open(Countdown, countdown(100..101, 10)).unwrap();
    assert_fails(table.verify(), ErrorKind::Cancelled, "checking the file");
}
