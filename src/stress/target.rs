//! What a program is tested on: a contest problem, or a kind of input that many problems share.

use std::sync::LazyLock;
use std::time::Duration;

use crate::answer::statement::{Cases, Family, GraphClass, GraphFamily, Start, Statement};
use crate::answer::{Listing, Problem};
use crate::batch::judge;
use crate::error::Result;
use crate::games::{GAMES, problems};
use crate::limits::MIB;
use crate::read::Reader;
use crate::solver::Solver;

/// All that `gen` and `stress` know of what they are asked for.
#[derive(Clone)]
pub struct Target {
    pub name: &'static str,
    /// A few words for the help.
    pub title: &'static str,
    pub statement: Statement,
    /// The game whose pictures show its boards.
    pub game: &'static str,
    /// The contest problem that gives its answers. A generic target has none, and needs a reference.
    problem: Option<&'static Problem>,
}

/// A target for any problem whose input is one graph.
struct Generic {
    name: &'static str,
    title: &'static str,
    class: GraphClass,
}

const GENERIC_TARGETS: [Generic; 4] = [
    Generic {
        name: "tree",
        title: "`n`, then the edges of a tree",
        class: GraphClass::Tree,
    },
    Generic {
        name: "graph",
        title: "`n m`, then two-way edges",
        class: GraphClass::Undirected,
    },
    Generic {
        name: "dag",
        title: "`n m`, then arcs that make no cycle",
        class: GraphClass::Acyclic,
    },
    Generic {
        name: "digraph",
        title: "`n m`, then arcs",
        class: GraphClass::Directed,
    },
];

impl Generic {
    /// Its limits are usual ones in contests, but its size is one that a slow reference can manage.
    fn statement(&self) -> Statement {
        Statement {
            family: Family::Graphs(GraphFamily {
                class: self.class,
                max_edges: 99_999,
                edges_per_vertex: 10,
                may_lack_edges: false,
                max_weight: None,
                start: Start::Unstated,
                ends_at_last: false,
            }),
            cases: Cases::One,
            max_size: 100,
            words_per_answer: 1,
            time_limit: Duration::from_secs(2),
            memory_limit: 256 * MIB,
        }
    }
}

impl Target {
    /// The contest problems, and then the generic targets.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Target>> = LazyLock::new(|| {
            let contests = problems().map(|(game, problem)| Target::contest(game, problem));
            let generics = GENERIC_TARGETS.iter().map(Target::generic);
            contests.chain(generics).collect()
        });
        &ALL
    }

    fn contest(game: &Listing, problem: &'static Problem) -> Self {
        Self {
            name: problem.name,
            title: problem.title,
            statement: problem.statement,
            game: game.name,
            problem: Some(problem),
        }
    }

    fn generic(generic: &Generic) -> Self {
        let game = GAMES.iter().find(|game| game.draws_any_graph);
        Self {
            name: generic.name,
            title: generic.title,
            statement: generic.statement(),
            game: game.expect("some game draws any graph").name,
            problem: None,
        }
    }

    /// Whether it has a judge, whose answers and largest size are known.
    pub fn is_contest(&self) -> bool {
        self.problem.is_some()
    }

    /// The case that a token of the output belongs to. Both are counted from 0.
    pub(super) fn case_of_token(&self, token: usize) -> usize {
        token / self.statement.words_per_answer
    }

    /// What the judge of a contest target expects.
    pub(super) fn answers(&self, input: &str) -> Result<String> {
        let problem = self.problem.expect("a generic target has a reference");
        let limits = Solver::new().threads(1).begin();
        let reader = Reader {
            limits: limits.clone(),
            ..Reader::new()
        };
        let cases = self.statement.read(reader.open_text(input.into())?);
        let mut out = Vec::new();
        judge(problem, cases, &limits, &mut out)?;
        Ok(String::from_utf8_lossy(&out).into())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::stress::case::input_text;
    use crate::stress::generate::{Recipe, Shape};
    use crate::stress::random::Random;

    #[test]
    fn no_two_targets_share_a_name() {
        let names: HashSet<_> = Target::all().iter().map(|target| target.name).collect();
        assert_eq!(names.len(), Target::all().len());
    }

    #[test]
    fn each_problem_answers_its_own_cases_in_as_many_words_as_it_says() {
        for target in Target::all().iter().filter(|target| target.is_contest()) {
            let statement = &target.statement;
            let recipe = Recipe::pure(Shape::Random, 5);
            let case = recipe.make(&statement.family, &mut Random::new(1, 0));
            let answer = target.answers(&input_text(statement, &[case])).unwrap();
            let words = answer.split_whitespace().count();
            assert_eq!(words, statement.words_per_answer, "{}", target.name);
        }
    }
}
