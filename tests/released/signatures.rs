//! Every public function, with the widest types that it takes and the exact type that it gives. These only compile.

#![allow(dead_code)]

use std::borrow::Cow;
use std::hash::Hash;
use std::io::Read;
use std::path::Path;

use outplay::{
    Cops, Error, ErrorKind, Fire, Format, Game, Graph, Graphs, Grid, Grids, Impartial, Moves,
    Options, Outcome, Progress, Race, Reader, Siege, Solution, Solver, Step, Token, Value,
};

type Result<T> = std::result::Result<T, Error>;
type AnyError = Box<dyn std::error::Error + Send + Sync>;

fn yields<T>(_: impl Iterator<Item = T>) {}

fn vocabulary() {
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> Option<u64> = Error::line;
    let _: fn(Value) -> Outcome = Value::outcome;
    let _: fn(Value) -> Option<u64> = Value::plies;
    let _: fn(&Progress) -> &str = Progress::stage;
    let _: fn(&Progress) -> u64 = Progress::done;
    let _: fn(&Progress) -> u64 = Progress::total;
    let _ = [
        ErrorKind::Input,
        ErrorKind::Io,
        ErrorKind::Limit,
        ErrorKind::Cancelled,
        ErrorKind::Rules,
        ErrorKind::Verify,
    ];
}

/// `Outcome` is the one enum that a program may match without a wildcard.
fn every_outcome(outcome: Outcome) {
    match outcome {
        Outcome::Loss | Outcome::Draw | Outcome::Win => {}
    }
}

fn boards<E: IntoIterator<Item = (u32, u32)>, C: IntoIterator<Item = i64>>() {
    let _: fn(u32, E) -> Result<Graph> = Graph::undirected;
    let _: fn(u32, E) -> Result<Graph> = Graph::directed;
    let _: fn(&Graph) -> u32 = Graph::vertex_count;
    let _: fn(&Graph) -> u64 = Graph::edge_count;
    let _: fn(&Graph) -> bool = Graph::is_directed;
    let _: fn(&Graph, u32) -> Cow<'_, str> = Graph::name;
    let _: fn(&Graph, &str) -> Option<u32> = Graph::vertex;
    let _: fn(usize, usize, C) -> Result<Grid> = Grid::new;
    let _: fn(&Grid) -> usize = Grid::rows;
    let _: fn(&Grid) -> usize = Grid::columns;
    let _: fn(&Grid, usize, usize) -> Option<i64> = Grid::get;
}

fn neighbors_outlive_their_graph(graph: Graph, vertex: u32) -> impl Iterator<Item = u32> + 'static {
    graph.neighbors(vertex)
}

fn reader<P: AsRef<Path>, R: Read + Send + 'static>(graphs: Graphs, grids: Grids) {
    let _: fn() -> Reader = Reader::new;
    let _: fn(Reader, Format) -> Reader = Reader::format;
    let _: fn(Reader, bool) -> Reader = Reader::directed;
    let _: fn(Reader, bool) -> Reader = Reader::header;
    let _: fn(Reader, usize) -> Reader = Reader::threads;
    let _: fn(Reader, u64) -> Reader = Reader::max_memory;
    let _: fn(&Reader, P) -> Result<Graphs> = Reader::graphs;
    let _: fn(&Reader, R) -> Result<Graphs> = Reader::graphs_from;
    let _: fn(&Reader, P) -> Result<Grids> = Reader::grids;
    let _: fn(&Reader, R) -> Result<Grids> = Reader::grids_from;
    let _: fn(&Graphs) -> Format = Graphs::format;
    let _: fn(&Grids) -> Format = Grids::format;
    yields::<Result<Graph>>(graphs);
    yields::<Result<Grid>>(grids);
}

fn solver<L, C>()
where
    L: Fn(&Progress) + Send + Sync + 'static,
    C: Fn() -> bool + Send + Sync + 'static,
{
    let _: fn() -> Solver = Solver::new;
    let _: fn(Solver, usize) -> Solver = Solver::threads;
    let _: fn(Solver, u64) -> Solver = Solver::max_memory;
    let _: fn(Solver, L) -> Solver = Solver::on_progress;
    let _: fn(Solver, C) -> Solver = Solver::cancel_when;
}

/// An answer borrows its board, and not its solver.
fn solving_built_in_games<'a, S: IntoIterator<Item = u32>>() {
    let _: fn(&'a Graph, u32) -> Result<Fire<'a>> = outplay::fire;
    let _: fn(&'a Graph, u32, u32) -> Result<Race<'a>> = outplay::race;
    let _: fn(&'a Grid) -> Result<Siege<'a>> = outplay::siege;
    let _: fn(&'a Graph, S) -> Result<Token<'a>> = outplay::token;
    let _: fn(&'a Graph) -> Result<Cops<'a>> = outplay::cops;
    let _: fn(&Solver, &'a Graph, u32) -> Result<Fire<'a>> = Solver::fire;
    let _: fn(&Solver, &'a Graph, u32, u32) -> Result<Race<'a>> = Solver::race;
    let _: fn(&Solver, &'a Graph, u32, u32, u32) -> Result<Race<'a>> = Solver::shared_race;
    let _: fn(&Solver, &'a Grid) -> Result<Siege<'a>> = Solver::siege;
    let _: fn(&Solver, &'a Graph, S) -> Result<Token<'a>> = Solver::token;
    let _: fn(&Solver, &'a Graph, S) -> Result<Token<'a>> = Solver::misere_token;
    let _: fn(&Solver, &'a Graph) -> Result<Cops<'a>> = Solver::cops;
    let _: fn(&Solver, &'a Graph, u32) -> Result<Cops<'a>> = Solver::fixed_cops;
    let _: fn(&Solver, &Graph) -> Result<u64> = Solver::cop_number;
}

fn fire<'a>(fire: &Fire<'a>) {
    let _: fn(&Fire<'a>) -> Value = Fire::value;
    yields::<(u32, Value)>(fire.moves());
    yields::<u32>(fire.line());
}

fn race<'a>(race: &Race<'a>) {
    let _: fn(&Race<'a>) -> Value = Race::value;
    let _: fn(&Race<'a>) -> Option<u64> = Race::steps;
    yields::<(u32, Value)>(race.moves());
    yields::<u32>(race.line());
}

fn siege<'a>(siege: &Siege<'a>) {
    let _: fn(&Siege<'a>) -> Value = Siege::value;
    let _: fn(&Siege<'a>) -> Option<u64> = Siege::safe_hits;
    yields::<((usize, usize), Value)>(siege.moves());
    yields::<(usize, usize)>(siege.line());
}

fn token<'a>(token: &Token<'a>) {
    let _: fn(&Token<'a>) -> Value = Token::value;
    let _: fn(&Token<'a>) -> Option<u64> = Token::nimber;
    let _: fn(&Token<'a>, u32) -> Value = Token::value_at;
    let _: fn(&Token<'a>, u32) -> Option<u64> = Token::nimber_at;
    yields::<((u32, u32), Value)>(token.moves());
    yields::<(u32, u32)>(token.line());
}

fn cops<'a>(cops: &Cops<'a>) {
    let _: fn(&Cops<'a>) -> Value = Cops::value;
    let _: fn(&Cops<'a>) -> Option<u64> = Cops::cop_number;
    let _: fn(&Cops<'a>) -> Option<u64> = Cops::rounds;
    let _: for<'b> fn(&'b Cops<'a>) -> &'b [u32] = Cops::placement;
    yields::<Result<Vec<u32>>>(cops.line());
}

fn engine<G: Game, S: IntoIterator<Item = G::State>>(solution: &Solution<G>, starts: [S; 2]) {
    let [first, second] = starts;
    let _: fn(G, S) -> Result<Solution<G>> = outplay::solve;
    let _: fn(&Solver, G, S) -> Result<Solution<G>> = Solver::solve;
    let _ = outplay::solve::<&G>(solution.game(), first);
    let _ = Solver::new().solve::<&G>(solution.game(), second);
    let _: fn(&Solution<G>) -> &G = Solution::game;
    let _: fn(&Solution<G>) -> u64 = Solution::len;
    let _: fn(&Solution<G>) -> bool = Solution::is_empty;
    let _: fn(&Solution<G>, &G::State) -> Option<Value> = Solution::value;
    let _: fn(&Solution<G>, &G::State) -> Vec<(Step<G::State>, Value)> = Solution::moves;
    let _: fn(&Solution<G>, &G::State) -> Vec<Step<G::State>> = Solution::best_moves;
    let _: fn(&Solution<G>) -> Result<()> = Solution::verify;
    yields::<(G::State, Value)>(solution.iter());
}

fn a_line_outlives_its_start<G: Game>(
    solution: &Solution<G>,
    start: G::State,
) -> impl Iterator<Item = Step<G::State>> {
    solution.line(&start)
}

fn step<S>(step: Step<S>) -> (S, bool) {
    let Step { state, again, .. } = step;
    (state, again)
}

fn collectors<S, E: Into<AnyError>, P: IntoIterator<Item = S>>() {
    let _: fn(&mut Moves<S>, S) = Moves::push;
    let _: fn(&mut Moves<S>, S) = Moves::again;
    let _: fn(&mut Moves<S>, E) = Moves::fail;
    let _: fn(&mut Options<S>, P) = Options::push;
    let _: fn(&mut Options<S>, E) = Options::fail;
}

fn nimbers<G: Impartial, S: IntoIterator<Item = G::State>>(game: &G, positions: [S; 2]) {
    let [first, second] = positions;
    let _: fn(G, S) -> Result<Vec<u64>> = outplay::nimbers;
    let _: fn(&Solver, G, S) -> Result<Vec<u64>> = Solver::nimbers;
    let _ = outplay::nimbers::<&G>(game, first);
    let _ = Solver::new().nimbers::<&G>(game, second);
}

/// The least that rules must be: `Sync`, over any state with these five traits, with one method.
struct Least<Rules, State>(Rules, State);

impl<R: Sync, S: Clone + Eq + Hash + Send + Sync> Game for Least<R, S> {
    type State = S;

    fn moves(&self, _: &S, _: &mut Moves<S>) {}
}

impl<R: Sync, S: Clone + Eq + Hash + Send + Sync> Impartial for Least<R, S> {
    type State = S;

    fn options(&self, _: &S, _: &mut Options<S>) {}
}

/// What generic code may assume of any rules.
fn implied_bounds<G: Game + ?Sized, I: Impartial + ?Sized>() {
    fn is_sync<T: Sync + ?Sized>() {}
    fn is_state<S: Clone + Eq + Hash + Send + Sync>() {}
    is_sync::<G>();
    is_sync::<I>();
    is_state::<G::State>();
    is_state::<I::State>();
    let _: fn(&G, &G::State, &mut Moves<G::State>) = G::moves;
    let _: fn(&G, &G::State) -> Option<Outcome> = G::outcome;
    let _: fn(&G, G::State) -> G::State = G::canonical;
    let _: fn(&I, &I::State, &mut Options<I::State>) = I::options;
}

fn rules_may_be_trait_objects(game: &dyn Game<State = u8>, impartial: &dyn Impartial<State = u8>) {
    let _ = outplay::solve(game, [0]);
    let _ = outplay::nimbers(impartial, [0]);
}
