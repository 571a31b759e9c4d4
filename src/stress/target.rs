//! What a program is tested on: a contest problem, or a kind of input that many problems share.

use std::sync::LazyLock;
use std::time::Duration;

use super::case::Case;
use super::statement::{Cases, Family, GraphClass, GraphFamily, GridFamily, Statement};
use crate::answer::Problem;
use crate::board::Board;
use crate::error::Result;
use crate::games::problems;
use crate::limits::MIB;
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
                starts_at_first: false,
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
            let mut targets = contest_targets();
            targets.extend(GENERIC_TARGETS.iter().map(Target::generic));
            targets
        });
        &ALL
    }

    fn generic(generic: &Generic) -> Self {
        Self {
            name: generic.name,
            title: generic.title,
            statement: generic.statement(),
            game: "race",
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
    pub(super) fn answers(&self, cases: &[Case]) -> Result<String> {
        let problem = self.problem.expect("a generic target has a reference");
        let limits = Solver::new().threads(1).begin();
        let mut out = String::new();
        for case in cases {
            out += &match case {
                Case::Graph(graph) => (problem.answer)(Board::Graph(&graph.to_board()?), &limits)?,
                Case::Grid(grid) => (problem.answer)(Board::Grid(&grid.to_board()?), &limits)?,
            };
            out.push('\n');
        }
        Ok(out)
    }
}

fn contest_targets() -> Vec<Target> {
    vec![
        Target {
            name: "sgu520",
            title: "SGU 520, \"Fire in the Country\"",
            statement: Statement {
                family: Family::Graphs(GraphFamily {
                    class: GraphClass::Connected,
                    max_edges: 1000,
                    edges_per_vertex: 1,
                    starts_at_first: true,
                    ends_at_last: false,
                }),
                cases: Cases::One,
                max_size: 1000,
                words_per_answer: 1,
                time_limit: Duration::from_millis(250),
                memory_limit: 256 * MIB,
            },
            game: "fire",
            problem: problem_named("sgu520"),
        },
        Target {
            name: "lala",
            title: "\"Baby game of lala\"",
            statement: Statement {
                family: Family::Graphs(GraphFamily {
                    class: GraphClass::Connected,
                    max_edges: 99_999,
                    edges_per_vertex: 10,
                    starts_at_first: true,
                    ends_at_last: true,
                }),
                cases: Cases::UntilLine("0 0"),
                max_size: 9999,
                words_per_answer: 1,
                time_limit: Duration::from_secs(1),
                memory_limit: 64 * MIB,
            },
            game: "race",
            problem: problem_named("lala"),
        },
        Target {
            name: "hdu4101",
            title: "HDU 4101, \"Ali and Baba\"",
            statement: Statement {
                family: Family::Grids(GridFamily { max_points: 99 }),
                cases: Cases::UntilEnd,
                max_size: 300,
                words_per_answer: 2,
                time_limit: Duration::from_secs(1),
                memory_limit: 32 * MIB,
            },
            game: "siege",
            problem: problem_named("hdu4101"),
        },
    ]
}

fn problem_named(name: &str) -> Option<&'static Problem> {
    problems()
        .map(|(_, problem)| problem)
        .find(|problem| problem.name == name)
}
