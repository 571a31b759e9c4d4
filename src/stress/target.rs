//! What a program is tested on: a contest problem, or a kind of input that many problems share.

use std::sync::LazyLock;
use std::time::Duration;

use crate::answer::statement::{
    Bounds, Cases, Family, GraphClass, GraphFamily, MazeFamily, Start, Statement,
};
use crate::answer::{Listing, Problem};
use crate::batch::judge;
use crate::error::Result;
use crate::games::problems;
use crate::limits::MIB;
use crate::read::Reader;
use crate::solver::Solver;

/// The limits where no statement gives any. They are usual in contests, but a slow reference can manage the size.
pub const USUAL_SIZE: u32 = 100;
pub const USUAL_TIME: Duration = Duration::from_secs(2);
pub const USUAL_MEMORY: u64 = 256 * MIB;
const USUAL_EDGES: u64 = 99_999;
const USUAL_NUMBERS: Bounds = Bounds {
    least: 1,
    greatest: 1_000_000_000,
};

/// The targets that serve any problem with such input: a name, a few words for the help, and the family.
const GENERIC_TARGETS: [(&str, &str, Family); 6] = [
    (
        "tree",
        "`n`, then the edges of a tree",
        graphs(GraphClass::Tree),
    ),
    (
        "graph",
        "`n m`, then two-way edges",
        graphs(GraphClass::Undirected),
    ),
    (
        "dag",
        "`n m`, then arcs that make no cycle",
        graphs(GraphClass::Acyclic),
    ),
    ("digraph", "`n m`, then arcs", graphs(GraphClass::Directed)),
    (
        "maze",
        "`rows columns`, then rows of # and . with one A and one B",
        Family::Mazes(MazeFamily {
            single_marks: "AB",
            repeated_marks: "",
        }),
    ),
    (
        "array",
        "`n`, then n numbers from 1 to 10⁹",
        Family::Arrays(USUAL_NUMBERS),
    ),
];

const fn graphs(class: GraphClass) -> Family {
    Family::Graphs(GraphFamily {
        class,
        is_promised: true,
        max_edges: USUAL_EDGES,
        may_lack_edges: false,
        weights: None,
        start: Start::Unstated,
        ends_at_last: false,
    })
}

/// All that `gen` and `stress` know of what they are asked for.
#[derive(Clone)]
pub struct Target {
    pub name: &'static str,
    /// A few words for the help.
    pub title: &'static str,
    pub statement: Statement,
    /// The contest problem that gives its answers, and its game. A generic target has none.
    contest: Option<(&'static Listing, &'static Problem)>,
}

impl Target {
    /// The contest problems, and then the generic targets.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Target>> = LazyLock::new(|| {
            let contests = problems().map(Target::contest);
            contests
                .chain(GENERIC_TARGETS.map(Target::generic))
                .collect()
        });
        &ALL
    }

    fn contest((game, problem): (&'static Listing, &'static Problem)) -> Self {
        Self {
            name: problem.name,
            title: problem.title,
            statement: problem.statement,
            contest: Some((game, problem)),
        }
    }

    fn generic((name, title, family): (&'static str, &'static str, Family)) -> Self {
        let statement = Statement {
            family,
            cases: Cases::One,
            max_size: USUAL_SIZE,
            time_limit: USUAL_TIME,
            memory_limit: USUAL_MEMORY,
        };
        Self {
            name,
            title,
            statement,
            contest: None,
        }
    }

    /// Whether it has a judge, whose answers and largest size are known.
    pub fn is_contest(&self) -> bool {
        self.contest.is_some()
    }

    /// The game that decides a contest target.
    pub fn game(&self) -> Option<&'static str> {
        self.contest.map(|(game, _)| game.name)
    }

    fn problem(&self) -> &'static Problem {
        let (_, problem) = self
            .contest
            .expect("only a contest target is asked for answers");
        problem
    }

    /// The case that a token of a contest target's answer belongs to. Both are counted from 0.
    pub(super) fn case_of_token(&self, token: usize) -> usize {
        token / self.problem().words_per_answer
    }

    /// What the judge of a contest target expects.
    pub(super) fn answers(&self, input: &[u8]) -> Result<Vec<u8>> {
        let limits = Solver::new().threads(1).begin();
        let reader = Reader {
            limits: limits.clone(),
            ..Reader::new()
        };
        let cases = self.statement.read(reader.open_text(input)?);
        let mut out = Vec::new();
        judge(self.problem(), cases, &limits, &mut out)?;
        Ok(out)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::stress::case::input_text;
    use crate::stress::generate::{Recipe, Shape};
    use crate::stress::random::Random;
    use crate::stress::tokens::tokens;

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
            let answer = target
                .answers(input_text(statement, &[case]).as_bytes())
                .unwrap();
            let words = tokens(&answer).count();
            assert_eq!(words, target.problem().words_per_answer, "{}", target.name);
        }
    }
}
