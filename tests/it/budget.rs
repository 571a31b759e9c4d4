//! Each run is charged for its own memory, and for no other thread's.
//!
//! The neighbours act from the run's listener, so that they surely do so while the run is under way.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use outplay::{ErrorKind, Game, Moves, Solver};

const MIB: usize = 1 << 20;
const BUDGET: usize = 16 * MIB;
/// What a neighbour takes at once. The allocator gets so much from the system, never from what is freed.
const LUMP: usize = 40 * MIB;
/// A listener that takes this long is called at every check, and the run's memory is measured each time.
const PAUSE: Duration = Duration::from_millis(6);

/// A line of positions, each made from its number.
struct Chain<S> {
    len: u64,
    state: fn(u64) -> S,
}

impl<S: Clone + Eq + Hash + Send + Sync> Game for Chain<S> {
    type State = (u64, S);

    fn moves(&self, (number, _): &Self::State, moves: &mut Moves<Self::State>) {
        if number + 1 < self.len {
            moves.push((number + 1, (self.state)(number + 1)));
        }
    }
}

impl<S: Clone + Eq + Hash + Send + Sync> Chain<S> {
    fn solve(&self, solver: &Solver) -> Result<outplay::Solution<&Self>, outplay::Error> {
        solver.solve(self, [(0, (self.state)(0))])
    }
}

/// Heap memory that a hash does not reveal, as with a Python object.
#[derive(Clone, PartialEq, Eq)]
struct Opaque(Vec<u8>);

impl Opaque {
    const BYTES: usize = 20_000;

    fn new(_: u64) -> Self {
        Self(vec![1; Self::BYTES])
    }
}

impl Hash for Opaque {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// Solves small games, of plain states and of states on the heap, while `neighbour` runs a few times on other threads.
/// What it returns is kept.
fn small_runs_succeed_beside<T: Send + 'static>(neighbour: fn() -> T) {
    const TIMES: usize = 4;

    let with_neighbour = |solve: &dyn Fn(&Solver)| {
        let kept = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&kept);
        let listener = move |_: &outplay::Progress| {
            let mut kept = shared.lock().unwrap();
            if kept.len() < TIMES {
                kept.push(thread::spawn(neighbour).join().unwrap());
                thread::sleep(PAUSE);
            }
        };
        let solver = Solver::new().max_memory(BUDGET as u64);
        solve(&solver.on_progress(listener));
        assert_eq!(kept.lock().unwrap().len(), TIMES);
    };
    let plain = Chain {
        len: 5000,
        state: |_| (),
    };
    let on_heap = Chain {
        len: 5000,
        state: |number| number.to_string(),
    };
    with_neighbour(&|solver| plain.solve(solver).unwrap().verify().unwrap());
    with_neighbour(&|solver| on_heap.solve(solver).unwrap().verify().unwrap());
}

#[test]
fn a_run_is_not_charged_for_a_thread_that_allocates() {
    small_runs_succeed_beside(|| vec![1u8; LUMP]);
}

#[test]
fn a_run_is_not_charged_for_another_run() {
    static LARGE: Chain<Opaque> = Chain {
        len: (LUMP / Opaque::BYTES) as u64,
        state: Opaque::new,
    };
    small_runs_succeed_beside(|| LARGE.solve(&Solver::new()).unwrap());
}

#[test]
fn heavy_states_are_stopped_beside_a_thread_that_allocates() {
    // Memory that other tests free meanwhile is no growth, so the chain is many times the budget.
    let heavy = Chain {
        len: (64 * BUDGET / Opaque::BYTES) as u64,
        state: Opaque::new,
    };
    let found = Arc::new(AtomicU64::new(0));
    let heard = Arc::clone(&found);
    let kept = Mutex::new(Vec::new());
    let listener = move |progress: &outplay::Progress| {
        heard.store(progress.total(), Relaxed);
        let lump = thread::spawn(|| vec![1u8; MIB]).join().unwrap();
        kept.lock().unwrap().push(lump);
        thread::sleep(PAUSE);
    };
    let solver = Solver::new().max_memory(BUDGET as u64);
    let error = heavy.solve(&solver.on_progress(listener)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);

    let held = found.load(Relaxed) as usize * Opaque::BYTES;
    assert!(held > BUDGET / 2, "stopped at {held} bytes");
}

#[test]
fn the_listener_is_called_on_the_callers_thread() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let caller = thread::current().id();
    let solver = Solver::new().threads(4).on_progress(move |_| {
        assert_eq!(thread::current().id(), caller);
        CALLS.fetch_add(1, Relaxed);
        thread::sleep(PAUSE);
    });
    let chain = Chain {
        len: 2,
        state: |_| (),
    };
    let starts = (0..2000).map(|number| (number, ()));
    solver.solve(chain, starts).unwrap();
    assert!(CALLS.load(Relaxed) > 20);
}
