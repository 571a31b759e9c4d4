//! Finds the layout of a contest file: is a lone number a count of cases, a tree's vertices, or the `n` above an `m`?
//!
//! Every layout is tried on the same first rows. While several fit, the look grows, at most through the first board of
//! each. The first board is then held back until what follows it fits too, since a wrong layout shows only there.

use crate::error::{Error, ErrorKind, Message, Result};
use crate::read::formats::contest::scout::{self, End, Fit, Look};
use crate::read::formats::contest::{Contest, Layout, Sizes};
use crate::read::formats::{Format, Request};
use crate::read::input::source::Source;

/// How many times longer each look is than the last.
const GROWTH: usize = 8;
/// After so many sound boards, a layout no longer fits by chance.
const CONVINCING_BOARDS: usize = 2;

const ONLY_WITH_WEIGHTS: &str = "these numbers fit a contest file only if each edge has a weight: \
    if so, put each edge on a row of its own";

/// A layout, and how it has fared.
struct Trial {
    layout: Layout,
    fit: Fit,
}

/// A reader that holds the first board. Where the user or the name has `declared` the format, a fault in a later board
/// leaves the first standing, unless it casts doubt on where that ends.
pub fn reader(source: &mut Source, request: &Request, is_declared: bool) -> Result<Contest> {
    let look = Look {
        edges: Look::EDGES,
        waits: !is_declared,
    };
    let trial = choose(source, request, look, is_declared)?;
    let mut contest = Contest::open(source, trial.layout)?;
    let Some(vertices) = contest.hold_first(source, request)? else {
        return Ok(contest);
    };
    let sequel = contest.scout_on(source, look);
    if let End::Broken(error) = sequel.end {
        let is_apart =
            sequel.boards >= CONVINCING_BOARDS || !contest.could_go_on(source, vertices, look)?;
        if !(is_declared && trial.is_usual() && is_apart) {
            return Err(trial.layout_in(error, true));
        }
    }
    if trial.is_usual() {
        contest.let_flow();
    }
    Ok(contest)
}

/// Whether the input is a contest file as `scanf` reads it, as far as a look goes.
pub fn fits_on_one_row(source: &mut Source) -> Result<bool> {
    let look = Look {
        edges: Look::EDGES,
        waits: true,
    };
    let flowing = Layout::flowing(source)?;
    Ok([flowing, flowing.weighted()].into_iter().any(|layout| {
        let fit = scout::from_the_start(source, layout, look);
        !fit.is_broken() || is_too_large(&fit)
    }))
}

/// Whether the first board is past a limit, and so could not be tried.
fn is_too_large(fit: &Fit) -> bool {
    fit.boards == 0 && matches!(&fit.end, End::Broken(error) if error.kind() == ErrorKind::Limit)
}

fn choose(
    source: &mut Source,
    request: &Request,
    mut look: Look,
    is_declared: bool,
) -> Result<Trial> {
    let flowing = Layout::flowing(source)?;
    // A program that waits for each answer must get it.
    if !look.waits {
        let trial = Trial::run(source, flowing, look);
        if matches!(trial.fit.end, End::Silent) && !trial.could_be_a_tree() {
            return Ok(trial);
        }
    }

    look.waits = true;
    let mut trials = Vec::new();
    for sizes in [Sizes::OneRow, Sizes::TwoRows, Sizes::Tree] {
        for is_counted in [false, true] {
            trials.push(Trial::run(source, Layout { is_counted, sizes }, look));
        }
    }
    drop_a_lone_vertex(&mut trials);
    // Rows say more than `scanf` sees, unless they are so wide that each may hold several edges.
    let is_settled_by_rows = |trial: &Trial| !trial.fit.is_broken() && !trial.has_wide_rows();
    if !trials.iter().any(is_settled_by_rows) {
        let mut trial = Trial::run(source, flowing, look);
        if trials.iter().all(|by_rows| by_rows.fit.is_broken()) {
            trial = trial.or_weighted(source, request, look)?;
        }
        trials.insert(0, trial);
    }
    while is_undecided(&trials) {
        look.edges = look.edges.saturating_mul(GROWTH);
        for trial in trials.iter_mut().filter(|trial| !trial.fit.is_broken()) {
            *trial = Trial::run(source, trial.layout, look);
        }
    }
    drop_false_trees(&mut trials);
    match trials.iter().position(|trial| !trial.fit.is_broken()) {
        Some(first) => Ok(trials.swap_remove(first)),
        None => least_broken(trials, is_declared),
    }
}

/// A `1` above a tree counts the cases. It is no tree of one vertex, though that fits as well.
fn drop_a_lone_vertex(trials: &mut Vec<Trial>) {
    let is_counted_trees =
        |trial: &Trial| trial.layout.sizes == Sizes::Tree && trial.layout.is_counted;
    let starts_with_a_lone_vertex = |trial: &Trial| {
        let is_uncounted_trees = trial.layout.sizes == Sizes::Tree && !trial.layout.is_counted;
        is_uncounted_trees && trial.fit.boards > 0 && trial.fit.first_edges.is_empty()
    };
    let has_cases = |trial: &Trial| !trial.fit.is_broken() || trial.fit.boards > 0;
    if trials
        .iter()
        .any(|trial| is_counted_trees(trial) && has_cases(trial))
    {
        trials.retain(|trial| !starts_with_a_lone_vertex(trial));
    }
}

/// Whether several layouts fit, and a longer look may tell them apart.
fn is_undecided(trials: &[Trial]) -> bool {
    let fitting = trials.iter().filter(|trial| !trial.fit.is_broken());
    let is_open =
        |trial: &Trial| matches!(trial.fit.end, End::SoFar) && trial.fit.boards < CONVINCING_BOARDS;
    fitting.count() > 1 && trials.iter().any(is_open)
}

/// A count of cases above boards that end too soon may pass for `n` and n − 1 pairs, but hardly for a true tree.
fn drop_false_trees(trials: &mut Vec<Trial>) {
    let has_a_case =
        |trial: &Trial| trial.layout.is_counted && trial.is_usual() && trial.fit.boards > 0;
    if trials.iter().any(has_a_case) {
        trials.retain(|trial| {
            trial.layout.sizes != Sizes::Tree || !has_a_cycle(&trial.fit.first_edges)
        });
    }
}

/// Whether the n − 1 edges of a board of n vertices close a cycle.
fn has_a_cycle(edges: &[[u32; 2]]) -> bool {
    let mut parents: Vec<usize> = (0..edges.len() + 2).collect();
    for edge in edges {
        let [a, b] = edge.map(|end| {
            let mut vertex = end as usize;
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        });
        if a == b {
            return true;
        }
        parents[a] = b;
    }
    false
}

/// Of layouts that all break, the one whose first boards may stand; or else the fault of the one that gets furthest.
fn least_broken(mut trials: Vec<Trial>, is_declared: bool) -> Result<Trial> {
    // Of those that get as far, the earliest in the list comes last.
    trials.reverse();
    trials.sort_by_key(|trial| {
        let is_convincing = trial.fit.boards >= CONVINCING_BOARDS;
        (is_convincing, is_too_large(&trial.fit), trial.fit.position)
    });
    let usual = trials
        .iter()
        .rposition(|trial| trial.is_usual() && trial.fit.boards > 0);
    let stands = usual.filter(|&usual| {
        let rivals = trials
            .iter()
            .filter(|trial| !trial.layout.sizes.is_flowing());
        let own = &trials[usual];
        let as_far = rivals.filter(|rival| rival.fault_line() >= own.fault_line());
        own.fit.boards >= CONVINCING_BOARDS || as_far.count() == 1
    });
    if let Some(usual) = stands.filter(|_| is_declared) {
        return Ok(trials.swap_remove(usual));
    }

    let furthest = stands.unwrap_or(trials.len() - 1);
    let mut trial = trials.swap_remove(furthest);
    let End::Broken(error) = std::mem::replace(&mut trial.fit.end, End::SoFar) else {
        return Ok(trial);
    };
    let error = trial.layout_in(error, trial.fit.boards > 0);
    if is_declared || error.kind() != ErrorKind::Input {
        return Err(error);
    }
    Err(error.suffixed(match stands {
        Some(_) => Message::from("; for the boards before this, use ").and(Format::Contest.hint()),
        None => Message::from("; if the first line only counts the edges, start it with #; if a row lists a vertex and its neighbours, use ")
            .and(Format::Adjlist.hint()),
    }))
}

impl Trial {
    fn run(source: &mut Source, layout: Layout, look: Look) -> Self {
        let fit = scout::from_the_start(source, layout, look);
        Self { layout, fit }
    }

    /// This flowing layout or, if that fits and the game needs weights, the same with a weight on each edge.
    fn or_weighted(self, source: &mut Source, request: &Request, look: Look) -> Result<Self> {
        if !request.keeps_weights && !self.fit.is_broken() {
            return Ok(self);
        }
        let weighted = Self::run(source, self.layout.weighted(), look);
        if weighted.fit.is_broken() {
            return Ok(self);
        }
        // Edges without weights may fit so by chance, if there are more of them than the header says.
        if !request.keeps_weights {
            return Err(Error::input(ONLY_WITH_WEIGHTS).at_line(source.line_number()));
        }
        Ok(weighted)
    }

    /// Whether it has `n m` and each edge on a row, with a weight at most. `scanf` reads such rows in the same way.
    fn is_usual(&self) -> bool {
        self.layout.sizes == Sizes::OneRow && self.fit.further == 0 && !self.has_wide_rows()
    }

    fn has_wide_rows(&self) -> bool {
        match self.fit.weights {
            Some(weights) => weights > 1,
            None => self.fit.further > 0,
        }
    }

    /// Whether the rows after a count of cases are so many as a tree of that size would have.
    fn could_be_a_tree(&self) -> bool {
        let cases = self.fit.boards as u64 + self.fit.missing_cases;
        self.layout.is_counted && self.fit.lines == cases
    }

    fn fault_line(&self) -> Option<u64> {
        match &self.fit.end {
            End::Broken(error) => error.line(),
            _ => None,
        }
    }

    /// Adds to a fault how the file was read, and why a board before it has no answer.
    fn layout_in(&self, error: Error, follows_a_board: bool) -> Error {
        let reading = match self.layout.sizes {
            Sizes::Tree => "read as a tree's n and then n - 1 edges, ",
            Sizes::TwoRows => "read as n and m on rows of their own, ",
            _ if self.layout.is_counted => "read as a count of cases and then boards, ",
            _ => "",
        };
        let error = error.prefixed(reading);
        if follows_a_board {
            return error.suffixed("; the first board may be misread too, so it gets no answer");
        }
        error
    }
}
