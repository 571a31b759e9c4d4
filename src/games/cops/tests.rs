//! Tests of what the public interface cannot show. Work is counted in reports, which come at a steady pace of steps.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::collection::vec;
use proptest::prelude::*;

use super::memo::Subgame;
use super::pacer::Pacer;
use super::room::Room;
use super::table::{Table, Wanted};
use super::{Chase, Cops};
use crate::answer::Depict;
use crate::error::Result;
use crate::limits::{Budget, KIB, Limits, MIB};
use crate::testing::{config, unlimited};
use crate::{ErrorKind, Graph, Solver, Value};

type Edges = Vec<(u32, u32)>;

fn path(vertices: u32) -> Edges {
    (1..vertices).map(|v| (v - 1, v)).collect()
}

fn cycle(vertices: u32) -> Edges {
    (0..vertices).map(|v| (v, (v + 1) % vertices)).collect()
}

fn grid(side: u32) -> Edges {
    let across = (0..side * side)
        .filter(|v| v % side > 0)
        .map(|v| (v - 1, v));
    let down = (side..side * side).map(|v| (v - side, v));
    across.chain(down).collect()
}

/// Legs of two edges around vertex 0. One cop takes two rounds, and it takes a cop for each leg to save one.
fn spider(legs: u32) -> Edges {
    (1..=legs)
        .flat_map(|leg| [(0, leg), (leg, legs + leg)])
        .collect()
}

/// The disjoint union of some graphs. One without edges is a single vertex.
fn union(components: &[Edges]) -> Graph {
    let mut edges = Vec::new();
    let mut offset = 0;
    for component in components {
        edges.extend(component.iter().map(|(a, b)| (offset + a, offset + b)));
        offset += 1 + component.iter().map(|&(a, b)| a.max(b)).max().unwrap_or(0);
    }
    Graph::undirected(offset, edges).unwrap()
}

/// A tree in which each vertex hangs from one of the three before it.
fn deep_tree(vertices: u32) -> impl Strategy<Value = Edges> {
    let hang = |(v, back): (u32, u32)| (v, v.saturating_sub(back));
    vec(1..=3u32, vertices as usize - 1).prop_map(move |backs| (1..).zip(backs).map(hang).collect())
}

fn within(bytes: u64) -> Limits {
    Limits::new(1, Budget::Given(bytes))
}

fn solve<'a>(graph: &'a Graph, cops: u32, limits: &Limits) -> Result<Cops<'a>> {
    Solver::within(limits.clone()).fixed_cops(graph, cops)
}

/// How often a job reports.
fn reports<T>(job: impl FnOnce(&Limits) -> T) -> usize {
    let count = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&count);
    let mut limits = within(64 * MIB);
    limits.on_progress = Some(Arc::new(move |_| _ = counter.fetch_add(1, Relaxed)));
    job(&limits);
    count.load(Relaxed)
}

/// Limits that cancel a run at its report of this number, counted from 0.
fn cancelled_at(report: usize) -> Limits {
    let count = AtomicUsize::new(0);
    let mut limits = unlimited(2);
    limits.cancel_when = Some(Arc::new(move || count.fetch_add(1, Relaxed) >= report));
    limits
}

fn fails_with<T>(result: Result<T>, kind: ErrorKind) -> bool {
    result.is_err_and(|error| error.kind() == kind)
}

/// Plays the best line of a won game, checks that it is legal and keeps the value, and returns it.
fn checked_line(game: &Cops, limits: &Limits) -> Vec<Vec<u32>> {
    let mut chase = Chase::new(game);
    let mut line = Vec::new();
    while let Some(choice) = chase.best_move(limits).unwrap() {
        match chase.robber {
            Some(_) if chase.cops_to_move() => assert!(chase.steps_to(&choice).is_some()),
            Some(robber) => assert!(game.memo.components.are_near(robber, choice[0])),
            None => {}
        }
        let before = chase.value;
        chase.make_move(&choice, limits).unwrap();
        assert_eq!(chase.value.before_move(false), before);
        line.push(choice);
    }
    assert_eq!(Some(line.len() as u64), game.value().plies());
    line
}

#[test]
fn corrupted_answers_are_caught() {
    let limits = unlimited(1);
    let graph = union(&[cycle(9)]);
    let solved = || crate::cops(&graph).unwrap();
    assert!(solved().verify(&limits).is_ok());

    let mut slow = solved();
    slow.rounds = slow.rounds.map(|rounds| rounds + 1);
    assert!(fails_with(slow.verify(&limits), ErrorKind::Verify));

    let hasty = solve(&graph, 4, &limits).unwrap();
    hasty.memo.note_dominating(0, vec![0]);
    assert!(fails_with(hasty.verify(&limits), ErrorKind::Verify));

    let with_chord = union(&[[cycle(9), vec![(0, 4)]].concat()]);
    let other = crate::cops(&with_chord).unwrap();
    let pacer = Pacer::new(&limits);
    let table = Table::solve(
        &other.memo.components[0],
        2,
        Wanted::All,
        &Room::new(&limits),
        &pacer,
    );
    let swapped = solve(&graph, 4, &limits).unwrap();
    swapped.memo.store(
        Subgame {
            component: 0,
            cops: 2,
        },
        table.unwrap(),
    );
    assert!(fails_with(swapped.verify(&limits), ErrorKind::Verify));
}

/// In tests, jobs are small, so these sizes cross the edges of words, tiles, jobs, batches and threads.
fn wide_games() -> impl Strategy<Value = Vec<(Edges, u32)>> {
    let sizes: &[(u32, u32)] = if cfg!(miri) {
        &[(9, 2)]
    } else {
        &[(300, 1), (64, 2), (131, 2), (25, 3), (18, 4)]
    };
    let game = |&(vertices, cops): &(u32, u32)| {
        let with_cycles = move |tree| [tree, vec![(0, 7), (2, vertices - 1)]].concat();
        (deep_tree(vertices).prop_map(with_cycles), Just(cops))
    };
    sizes.iter().map(game).collect::<Vec<_>>()
}

proptest! {
    #![proptest_config(config(1))]

    #[test]
    fn wide_rows_on_threads_keep_the_rules(games in wide_games()) {
        let limits = unlimited(3);
        for (edges, cops) in games {
            solve(&union(&[edges]), cops, &limits)?.verify(&limits)?;
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    /// With a table for every squad at hand, no bound is ever tried.
    #[test]
    #[cfg_attr(miri, ignore)]
    fn bounds_on_spare_cops_agree_with_their_tables(tree in deep_tree(11), chord in 2..11u32, spare in 1..4u32) {
        let first = [tree, vec![(0, chord)]].concat();
        let graph = union(&[first, spider(5), path(7), path(7), path(7)]);
        let limits = unlimited(1);
        let cops = Solver::new().cop_number(&graph)? as u32 + spare;

        let bounded = solve(&graph, cops, &limits)?;
        let tabled = solve(&graph, cops, &limits)?;
        let squad: Vec<u32> = bounded.placement().iter().copied().filter(|&cop| cop < 11).collect();
        let subgame = Subgame { component: 0, cops: squad.len() };
        let table = tabled.memo.table(subgame, Wanted::All, &Pacer::new(&limits))?;
        let is_in_time = |&rank: &usize| table.highest_level(rank).is_some_and(|level| Some(level) <= tabled.rounds);
        prop_assert_eq!((0..).find(is_in_time), Some(table.order.rank(&squad)));
        prop_assert_eq!(checked_line(&bounded, &limits), checked_line(&tabled, &limits));
    }
}

#[test]
#[cfg_attr(miri, ignore)]
fn spare_cops_need_no_large_tables() {
    let limits = within(4 * MIB);
    for (components, cops, rounds) in [
        // Enough to dominate, which is known without climbing through the tables of fewer cops.
        (vec![path(60), path(60)], 40, 1),
        (vec![grid(9), grid(9), vec![]], 70, 1),
        // Too few to save a round, so they are spare, and stand in the first component.
        (vec![path(5), spider(40)], 30, 2),
        (vec![spider(40), path(5)], 30, 2),
        (vec![spider(40), spider(40)], 60, 2),
        (vec![path(21); 10], 19, 10),
        (vec![cycle(40); 6], 17, 10),
        // The first component is not the slowest.
        ([vec![grid(5)], vec![path(21); 9]].concat(), 19, 10),
        // The first placement takes a table that does not fit.
        ([vec![grid(7)], vec![path(13); 9]].concat(), 19, 6),
    ] {
        let graph = union(&components);
        let game = solve(&graph, cops, &limits).unwrap();
        assert_eq!(game.rounds(), Some(rounds), "{cops} cops");
        assert_eq!(game.placement().len(), cops as usize);
        checked_line(&game, &limits);
        game.verify(&within(64 * MIB)).unwrap();
    }
}

#[test]
#[cfg_attr(miri, ignore)]
fn valuing_every_placement_is_less_work_than_checking() {
    let graph = union(&[cycle(60)]);
    let game = crate::cops(&graph).unwrap();
    let listing = reports(|limits| Chase::new(&game).list_moves(limits).unwrap());
    let checking = reports(|limits| game.verify(limits).unwrap());
    assert!(listing < checking, "{listing} reports, and {checking}");
}

#[test]
#[cfg_attr(miri, ignore)]
fn listed_moves_count_what_they_take() {
    let graph = union(&[cycle(100)]);
    let game = solve(&graph, 2, &unlimited(1)).unwrap();
    let start = Chase::new(&game);
    assert_eq!(start.list_moves(&within(1500 * KIB)).unwrap().len(), 5050);
    assert!(fails_with(
        start.list_moves(&within(400 * KIB)),
        ErrorKind::Limit
    ));
}

#[test]
#[cfg_attr(miri, ignore)]
fn astronomically_many_moves_are_refused_at_once() {
    let complete = (0..60).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    for edges in [path(120), complete] {
        let graph = union(&[edges]);
        let game = solve(&graph, 40, &unlimited(1)).unwrap();
        let is_refused = |chase: &Chase, limits: &Limits| {
            assert!(fails_with(chase.list_moves(limits), ErrorKind::Limit))
        };

        let mut chase = Chase::new(&game);
        assert_eq!(reports(|limits| is_refused(&chase, limits)), 0);
        for choice in game.line().take(2) {
            chase.make_move(&choice.unwrap(), &unlimited(1)).unwrap();
        }
        assert_eq!(reports(|limits| is_refused(&chase, limits)), 0);
    }
}

#[test]
#[cfg_attr(miri, ignore)]
fn a_drawn_line_at_rest_searches_no_more() {
    // The cop on vertex 0 guards many neighbours of the robber, who rests on the vertex after them.
    let hubs = (1..500).flat_map(|v| [(0, v), (500, v)]).collect();
    let graph = union(&[hubs]);
    let game = solve(&graph, 1, &unlimited(1)).unwrap();
    let work = |plies: usize| {
        reports(|limits| {
            let mut chase = Chase::new(&game);
            for _ in 0..plies {
                let choice = chase.best_move(limits).unwrap().unwrap();
                chase.make_move(&choice, limits).unwrap();
            }
            assert_eq!((chase.robber, chase.value), (Some(500), Value::DRAW));
        })
    };
    assert!(work(4) > 0);
    assert_eq!(work(400), work(4));
}

#[test]
#[cfg_attr(miri, ignore)]
fn every_long_loop_reports() {
    let stages = Arc::new(std::sync::Mutex::new(BTreeSet::new()));
    let heard = Arc::clone(&stages);
    let mut limits = unlimited(1);
    limits.on_progress = Some(Arc::new(move |progress| {
        _ = heard.lock().unwrap().insert(progress.stage)
    }));

    Solver::within(limits.clone())
        .cop_number(&union(&[path(2000)]))
        .unwrap();
    solve(&union(&[grid(5)]), 7, &limits).unwrap();
    let graph = union(&[cycle(40)]);
    let game = solve(&graph, 2, &limits).unwrap();
    Chase::new(&game).list_moves(&limits).unwrap();
    game.verify(&limits).unwrap();

    for stage in [
        "finding components",
        "stripping dominated vertices",
        "looking for a dominating set",
        "listing placements",
        "playing rounds",
        "listing moves",
        "reading the table",
        "checking positions",
    ] {
        assert!(stages.lock().unwrap().contains(stage), "{stage}");
    }
}

#[test]
#[cfg_attr(miri, ignore)]
fn a_pass_over_a_large_table_reports_many_times() {
    let passes = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&passes);
    let solver = Solver::new().threads(1).on_progress(move |progress| {
        if progress.to_string() == "playing rounds: 2 so far, 1 done" {
            counter.fetch_add(1, Relaxed);
        }
    });
    solver.fixed_cops(&union(&[grid(12)]), 2).unwrap();
    assert!(passes.load(Relaxed) > 20);
}

#[test]
#[cfg_attr(miri, ignore)]
fn checking_counts_its_memory() {
    // Beside the 4 bytes of each level, each of the 78 placements has an entry in a hash table.
    let graph = union(&[cycle(12)]);
    let game = solve(&graph, 2, &unlimited(1)).unwrap();
    game.verify(&unlimited(1)).unwrap();
    let levels = 78 * 12 * 4;
    assert!(fails_with(
        game.verify(&within(2 * levels)),
        ErrorKind::Limit
    ));
    assert!(game.verify(&within(4 * levels)).is_ok());
}

#[test]
#[cfg_attr(miri, ignore)]
fn a_game_survives_cancelled_and_refused_questions() {
    let graph = union(&[cycle(14), path(6)]);
    let ask = |game: &Cops, limits: &Limits| {
        let moves = Chase::new(game).list_moves(limits)?;
        game.verify(limits)?;
        Ok(moves)
    };
    let sound = crate::cops(&graph).unwrap();
    let mut expected = Vec::new();
    let total = reports(|limits| expected = ask(&sound, limits).unwrap());

    let cancelled = (0..total)
        .step_by(7)
        .map(|report| (cancelled_at(report), ErrorKind::Cancelled));
    let refused = (0..20).map(|kib| (within(kib * 7 * KIB), ErrorKind::Limit));
    for (limits, kind) in cancelled.chain(refused) {
        let game = crate::cops(&graph).unwrap();
        assert!(fails_with(ask(&game, &limits), kind));
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| assert_eq!(ask(&game, &unlimited(1)).unwrap(), expected));
            }
        });
        assert_eq!(game.bytes(), sound.bytes());
    }
}

#[test]
#[cfg_attr(miri, ignore)]
fn a_fuller_table_takes_the_room_of_the_one_that_it_replaces() {
    let graph = union(&[grid(8)]);
    let subgame = Subgame {
        component: 0,
        cops: 2,
    };
    let roomy = solve(&graph, 2, &unlimited(1)).unwrap();
    let full = roomy
        .memo
        .table(subgame, Wanted::All, &Pacer::new(&unlimited(1)))
        .unwrap();
    let peak = roomy.memo.table_bytes(subgame) + full.bytes();

    let game = solve(&graph, 2, &within(peak + 8 * KIB)).unwrap();
    assert!(
        game.memo
            .table(subgame, Wanted::All, &Pacer::new(&game.limits))
            .is_ok()
    );
}

#[test]
#[cfg_attr(miri, ignore)]
fn a_scene_lists_the_marches_once() {
    let graph = union(&[spider(200)]);
    let game = solve(&graph, 1, &unlimited(1)).unwrap();
    let mut chase = Chase::new(&game);
    chase.make_move(&[0], &unlimited(1)).unwrap();
    let work = |vertices: std::ops::Range<usize>| {
        reports(|limits| {
            let scene = chase.scene(limits).unwrap();
            for vertex in vertices {
                assert_eq!((scene.mark)(vertex).note, "in 2");
            }
        })
    };
    assert!(work(201..401) < 10 * work(201..202));
}
