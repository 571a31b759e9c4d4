use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use outplay::{ErrorKind, Game, Impartial, Moves, Options, Outcome, Solver};

use crate::naive::{self, Naive, worth};

/// A game from a function, in the form that the naive solver takes.
struct Rules<S, F: Fn(&S) -> naive::Options<S>>(F, std::marker::PhantomData<fn(S)>);

fn rules<S, F: Fn(&S) -> naive::Options<S>>(function: F) -> Rules<S, F> {
    Rules(function, std::marker::PhantomData)
}

impl<S: Clone + Eq + Hash + Send + Sync, F: Fn(&S) -> naive::Options<S> + Sync> Game
    for Rules<S, F>
{
    type State = S;

    fn moves(&self, state: &S, moves: &mut Moves<S>) {
        for (next, again) in self.0(state).expect("a finished position is not asked for moves") {
            if again {
                moves.again(next)
            } else {
                moves.push(next)
            }
        }
    }

    fn outcome(&self, state: &S) -> Option<Outcome> {
        self.0(state).err()
    }
}

/// Seeded moves with cycles, loops, repeats, extra turns and every kind of ending.
fn tangle(seed: u64, size: u64) -> impl Fn(&Vec<u64>) -> naive::Options<Vec<u64>> + Copy {
    move |state| {
        let mut random = fastrand::Rng::with_seed(seed << 32 | state[0]);
        match random.usize(..40) {
            ending @ ..3 => Err([Outcome::Win, Outcome::Draw, Outcome::Loss][ending]),
            _ => Ok((0..random.u64(..4 + seed % 3))
                .map(|_| (vec![random.u64(..size)], random.u64(..8) < seed % 4))
                .collect()),
        }
    }
}

#[test]
fn agrees_with_the_naive_solver() {
    for seed in 0..300 {
        let (game, starts) = (
            tangle(seed, 1 + seed),
            (0..=seed % 5).map(|start| vec![start]).collect::<Vec<_>>(),
        );
        let (naive, solution) = (
            Naive::solve(starts.clone(), game),
            outplay::solve(rules(game), starts).unwrap(),
        );
        assert_eq!(solution.len(), naive.len() as u64);
        for (state, value) in solution.iter() {
            assert_eq!(worth(value), naive.value(&state));
            assert!(
                solution
                    .line(&state)
                    .take(8)
                    .map(|step| step.state)
                    .eq(naive.line(&state).take(8))
            );
            let best = naive
                .moves(&state)
                .into_iter()
                .filter(|(_, after)| *after == worth(value))
                .map(|(next, _)| next);
            assert!(
                solution
                    .best_moves(&state)
                    .into_iter()
                    .map(|step| step.state)
                    .eq(best)
            );
        }
        assert!(solution.value(&vec![]).is_none() && solution.line(&vec![]).next().is_none());
        solution.verify().unwrap();
    }
}

#[test]
fn values_are_the_same_on_any_threads() {
    let [one, five] = [1, 5].map(|threads| {
        Solver::new()
            .threads(threads)
            .solve(rules(tangle(2, 150_000)), (0..9).map(|s| vec![s]))
            .unwrap()
    });
    assert!(one.len() > 100_000 && one.len() == five.len());
    assert!(
        one.iter()
            .all(|(state, value)| five.value(&state) == Some(value))
    );
    five.verify().unwrap();
}

#[test]
fn depth_and_width_have_no_ceiling() {
    let deep = outplay::solve(
        rules(|&n: &u32| Ok(n.checked_sub(1).map(|n| (n, false)).into_iter().collect())),
        [1_000_000],
    )
    .unwrap();
    assert_eq!(
        worth(deep.value(&1_000_000).unwrap()),
        (Outcome::Loss, Some(1_000_000))
    );
    assert_eq!(deep.line(&1_000_000).count(), 1_000_000);

    let fan = |&n: &u32| {
        Ok((if n == 0 { 2..1_000_002 } else { 1..n.min(2) })
            .map(|n| (n, false))
            .collect())
    };
    let wide = outplay::solve(rules(fan), [0]).unwrap();
    assert_eq!(
        (worth(wide.value(&0).unwrap()), wide.best_moves(&0).len()),
        ((Outcome::Loss, Some(2)), 1_000_000)
    );
}

fn endless(&n: &u64) -> naive::Options<u64> {
    Ok(vec![
        (n.wrapping_mul(2), false),
        (n.wrapping_mul(2) + 1, false),
    ])
}

#[test]
fn an_infinite_game_ends_at_the_budget_or_on_request() {
    let error = Solver::new()
        .max_memory(8 << 20)
        .solve(rules(endless), [1])
        .unwrap_err();
    assert!(
        error.kind() == ErrorKind::Limit
            && error
                .to_string()
                .contains("8 MiB ran out while listing positions"),
        "{error}"
    );

    let found = Arc::new(AtomicU64::new(0));
    let heard = Arc::clone(&found);
    let solver = Solver::new().on_progress(move |progress| heard.store(progress.total(), Relaxed));
    let error = solver
        .cancel_when(move || found.load(Relaxed) > 1000)
        .solve(rules(endless), [1])
        .unwrap_err();
    assert!(
        error.kind() == ErrorKind::Cancelled && error.to_string().contains(" of "),
        "{error}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_budget_sees_the_heap_memory_of_states() {
    let heavy = |(n, _): &(u64, Vec<u8>)| {
        Ok(if *n < 40_000 {
            vec![((n + 1, vec![1; 30_000]), false)]
        } else {
            vec![]
        })
    };
    let error = Solver::new()
        .max_memory(30 << 20)
        .solve(rules(heavy), [(0, vec![])])
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn a_panic_or_a_failure_in_the_rules_reaches_the_caller() {
    let game = rules(|n: &u64| {
        if *n == 300_000 {
            panic!("my rules")
        } else {
            endless(n)
        }
    });
    let panic = std::panic::catch_unwind(|| Solver::new().threads(4).solve(game, [1]).map(drop))
        .unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"my rules"));

    struct Failing;
    impl Game for Failing {
        type State = ();

        fn moves(&self, (): &(), moves: &mut Moves<()>) {
            moves.fail(std::fmt::Error);
        }
    }
    let error = outplay::solve(Failing, [()]).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Rules
            && std::error::Error::source(&error)
                .unwrap()
                .is::<std::fmt::Error>()
    );
}

#[test]
fn one_thread_means_the_callers_own() {
    let caller = std::thread::current().id();
    let game = rules(|n: &u64| match std::thread::current().id() == caller {
        true if *n < 50_000 => endless(n),
        here => Err(if here {
            Outcome::Draw
        } else {
            panic!("another thread")
        }),
    });
    Solver::new()
        .threads(1)
        .solve(game, [1])
        .unwrap()
        .verify()
        .unwrap();
}

#[test]
fn nimbers_need_no_recursion_and_refuse_cycles() {
    struct Down(u32);
    impl Impartial for Down {
        type State = u32;

        fn options(&self, &heap: &u32, options: &mut Options<u32>) {
            (1..=heap.min(2)).for_each(|taken| options.push([heap - taken]));
            if heap == self.0 {
                options.push([heap + 1]);
            }
        }
    }
    assert_eq!(
        outplay::nimbers(Down(u32::MAX), [300_002, 7, 0]).unwrap(),
        [2, 1, 0]
    );
    assert!(
        outplay::nimbers(Down(5), [5])
            .unwrap_err()
            .to_string()
            .contains("from itself")
    );
    assert_eq!(
        Solver::new()
            .max_memory(1 << 20)
            .nimbers(Down(u32::MAX), [1 << 30])
            .unwrap_err()
            .kind(),
        ErrorKind::Limit
    );
}
