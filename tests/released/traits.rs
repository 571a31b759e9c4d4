//! The traits of every public type, the automatic ones too. These only compile.

#![allow(dead_code)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use outplay::{
    Cops, Error, ErrorKind, Fire, Format, Game, Graph, Graphs, Grid, Grids, Moves, Options,
    Outcome, Progress, Race, Reader, Siege, Solution, Solver, Step, Token, Value,
};

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

/// All the automatic traits.
trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

fn vocabulary() {
    implements!(Outcome: Plain + Copy + Debug + Display + Ord + Hash + 'static);
    implements!(Value: Plain + Copy + Debug + Display + Eq + Hash + 'static);
    implements!(ErrorKind: Plain + Copy + Debug + Eq + Hash + 'static);
    implements!(Format: Plain + Copy + Debug + Display + Eq + Hash + 'static);
    implements!(Progress: Plain + Clone + Debug + Display + 'static);
    implements!(Error: Send + Sync + Unpin + std::error::Error + From<std::io::Error> + 'static);
}

fn boards_and_settings() {
    implements!(Graph: Plain + Clone + Debug + 'static);
    implements!(Grid: Plain + Clone + Debug + Eq + 'static);
    implements!(Solver: Send + Sync + Unpin + Clone + Debug + Default + 'static);
    implements!(Reader: Send + Sync + Unpin + Clone + Debug + Default + 'static);
    implements!(Graphs: Send + Unpin + 'static);
    implements!(Grids: Send + Unpin + 'static);
}

fn answers() {
    implements!(Fire<'_>: Plain + Clone + Debug);
    implements!(Race<'_>: Plain + Clone + Debug);
    implements!(Siege<'_>: Plain + Clone + Debug);
    implements!(Token<'_>: Send + Sync + Unpin + Debug);
    implements!(Cops<'_>: Send + Sync + Unpin + Debug);
}

fn engine<S: Plain + Clone + Debug + Eq, G: Game>() {
    implements!(Step<S>: Plain + Clone + Debug + Eq);
    implements!(Moves<S>: Send + Sync + Unpin + Debug);
    implements!(Options<S>: Send + Sync + Unpin + Debug);
    implements!(Solution<G>: Sync + Debug);
}

fn a_solution_is_as_movable_as_its_game<G: Game<State: Unpin> + Send + Unpin>() {
    implements!(Solution<G>: Send + Unpin);
}

fn crosses_threads(_: impl Send + Sync + Unpin) {}

fn iterators_of_built_in_games(fire: Fire, race: Race, siege: Siege, token: Token, cops: Cops) {
    crosses_threads(fire.moves());
    crosses_threads(fire.line());
    crosses_threads(race.moves());
    crosses_threads(race.line());
    crosses_threads(siege.moves());
    crosses_threads(siege.line());
    crosses_threads(token.moves());
    crosses_threads(token.line());
    crosses_threads(cops.line());
}

fn other_iterators<G: Game<State: Unpin>>(graph: Graph, solution: Solution<G>, start: G::State) {
    crosses_threads(graph.neighbors(0));
    crosses_threads(solution.iter());
    crosses_threads(solution.line(&start));
}

/// An answer about a board that lives long may stand where one about a short-lived board is wanted.
fn answers_are_covariant<'short, 'long: 'short>(
    answers: (Fire<'long>, Race<'long>, Siege<'long>, Cops<'long>),
) -> (Fire<'short>, Race<'short>, Siege<'short>, Cops<'short>) {
    answers
}
