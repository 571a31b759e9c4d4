//! Cops and robber against its literal rules, published results, and its census.

use outplay::{Game, Graph, Moves, Outcome, Solver};
use proptest::prelude::*;

use crate::boards::{all_graphs, any_graph, graph};

/// The literal rules are solved for up to so many cops, and their lines compared for so many plies.
const MAX_COPS: u32 = 3;
const PLIES: usize = 12;

/// The literal rules.
struct Chase<'a> {
    graph: &'a Graph,
    cops: u32,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    /// Sorted, and empty until they are placed.
    cops: Vec<u32>,
    robber: Option<u32>,
    robber_to_move: bool,
}

impl State {
    /// The vertices of the side that has just moved.
    fn last_move(self) -> Vec<u32> {
        if self.robber_to_move {
            self.cops
        } else {
            vec![self.robber.unwrap()]
        }
    }
}

impl Chase<'_> {
    /// Where a player can go from a vertex, or from off the board.
    fn near(&self, from: Option<u32>) -> Vec<u32> {
        let all = 0..self.graph.vertex_count();
        let Some(from) = from else {
            return all.collect();
        };
        let is_near = |&to: &u32| to == from || self.graph.neighbors(from).any(|next| next == to);
        all.filter(is_near).collect()
    }

    /// The placements that the cops can reach, in order.
    fn marches(&self, cops: &[u32]) -> Vec<Vec<u32>> {
        let mut marches = vec![vec![]];
        for cop in 0..self.cops as usize {
            let mut longer = Vec::new();
            for to in self.near(cops.get(cop).copied()) {
                longer.extend(marches.iter().map(|march| [march, &[to][..]].concat()));
            }
            marches = longer;
        }
        for march in &mut marches {
            march.sort_unstable();
        }
        marches.sort();
        marches.dedup();
        marches
    }
}

impl Game for Chase<'_> {
    type State = State;

    fn moves(&self, state: &State, moves: &mut Moves<State>) {
        if state.robber_to_move {
            for to in self.near(state.robber) {
                moves.push(State {
                    cops: state.cops.clone(),
                    robber: Some(to),
                    robber_to_move: false,
                });
            }
        } else {
            for cops in self.marches(&state.cops) {
                moves.push(State {
                    cops,
                    robber: state.robber,
                    robber_to_move: true,
                });
            }
        }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        if !state.cops.contains(&state.robber?) {
            return None;
        }
        Some(if state.robber_to_move {
            Outcome::Loss
        } else {
            Outcome::Win
        })
    }
}

/// Checks the value and the line of so many cops, and returns their game.
fn check_fixed_cops(graph: &Graph, cops: u32) -> outplay::Cops<'_> {
    let start = State::default();
    let solver = Solver::new().threads(1);
    let literal = solver
        .solve(Chase { graph, cops }, [start.clone()])
        .unwrap();
    let fast = Solver::new().fixed_cops(graph, cops).unwrap();
    assert_eq!(
        Some(fast.value()),
        literal.value(&start),
        "{cops} cops on {graph:?}"
    );

    let steps = literal.line(&start).take(PLIES);
    let expected: Vec<_> = steps.map(|step| step.state.last_move()).collect();
    let line: Vec<_> = fast.line().take(PLIES).map(Result::unwrap).collect();
    assert_eq!(line, expected, "{cops} cops on {graph:?}");
    assert_eq!(fast.placement(), expected[0]);
    fast
}

fn check_against_the_literal_rules(graph: &Graph) {
    let fewest = outplay::cops(graph).unwrap();
    let number = Solver::new().cop_number(graph).unwrap();
    assert_eq!(fewest.cop_number(), Some(number), "{graph:?}");
    for cops in 1..=MAX_COPS {
        let fixed = check_fixed_cops(graph, cops);
        assert_eq!(
            fixed.rounds().is_some(),
            u64::from(cops) >= number,
            "{graph:?}"
        );
        if u64::from(cops) == number {
            assert_eq!(fewest.rounds(), fixed.rounds(), "{graph:?}");
            assert_eq!(fewest.placement(), fixed.placement(), "{graph:?}");
        }
    }
}

#[test]
fn small_graphs_agree_with_the_literal_rules() {
    for graph in (1..=5).flat_map(|vertices| all_graphs(vertices, false)) {
        check_against_the_literal_rules(&graph);
    }
}

/// Two or three trees of a few vertices each, on which cops are often spare. Their vertices are shuffled together.
fn any_forest() -> impl Strategy<Value = Graph> {
    const VERTICES: u32 = 13;
    let labels = Just((0..VERTICES).collect::<Vec<_>>()).prop_shuffle();
    let backs = proptest::collection::vec(1..=2u32, VERTICES as usize);
    (labels, backs, 4..9u32, 9..=VERTICES).prop_map(|(labels, backs, second, third)| {
        let mut edges = Vec::new();
        for tree in [0..second, second..third, third..VERTICES] {
            for vertex in tree.clone().skip(1) {
                let parent = vertex
                    .saturating_sub(backs[vertex as usize])
                    .max(tree.start);
                edges.push((labels[vertex as usize], labels[parent as usize]));
            }
        }
        graph(VERTICES, edges, false)
    })
}

proptest! {
    #![proptest_config(crate::config(120))]

    #[test]
    fn random_graphs_agree_with_the_literal_rules(graph in any_graph(9, false)) {
        check_against_the_literal_rules(&graph);
    }
}

proptest! {
    #![proptest_config(crate::config(12))]

    #[test]
    fn spare_cops_agree_with_the_literal_rules(forest in any_forest()) {
        check_fixed_cops(&forest, 4);
    }
}

#[test]
fn two_cops_take_the_published_time_on_grids() {
    for (rows, columns) in [(2, 2), (3, 8), (9, 12), (13, 13)] {
        let cells = rows * columns;
        let across = (0..cells).filter(|v| v % columns > 0).map(|v| (v, v - 1));
        let down = (columns..cells).map(|v| (v, v - columns));
        let grid = graph(cells, across.chain(down).collect(), false);

        let fewest = outplay::cops(&grid).unwrap();
        assert_eq!(fewest.cop_number(), Some(2));
        assert_eq!(fewest.rounds(), Some(u64::from(rows + columns) / 2 - 1));

        let crowd = Solver::new().fixed_cops(&grid, cells / 2).unwrap();
        assert_eq!(crowd.rounds(), Some(1));
    }
}

#[cfg(feature = "cli")]
mod streams {
    use proptest::collection::vec;
    use serde_json::json;

    use super::*;
    use crate::cli::{command, run, run_command};
    use crate::formats::graph6;

    #[test]
    fn named_graphs_need_the_published_numbers() {
        for (file, number) in [("petersen", 3), ("dodecahedron", 3), ("robertson", 4)] {
            let answers = run(&format!("solve cops boards/{file}.g6 --json --verify"), "").json();
            assert_eq!(answers[0]["cop_number"], number);
            assert_eq!(answers[0]["verified"], true);
        }
        let cramped = run("solve cops boards/robertson.g6 --max-memory 400K", "");
        cramped.fails(3, "more than 3 cops");
    }

    #[test]
    fn astronomically_many_moves_are_refused() {
        let args = "solve cops boards/robertson.g6 --cops 60 --each-move";
        run(args, "").fails(3, "listing the moves of 60 cops");
    }

    /// A line of graph6. Most of these graphs hold a path through all their vertices, and so are connected.
    fn any_line(vertices: u32) -> impl Strategy<Value = String> {
        let pairs: Vec<_> = (0..vertices)
            .flat_map(|b| (0..b).map(move |a| (a, b)))
            .collect();
        let draws = vec(0..9u32, pairs.len());
        (draws, 0..5u32, prop::bool::weighted(0.85)).prop_map(move |(draws, density, has_path)| {
            let mut edges = Vec::new();
            for (&(a, b), draw) in pairs.iter().zip(draws) {
                if draw <= density || (has_path && a + 1 == b) {
                    edges.push((a, b));
                }
            }
            graph6(&graph(vertices, edges, false)) + "\n"
        })
    }

    /// Long runs of graphs of one size, which fill several vectors of lanes.
    fn any_stream() -> impl Strategy<Value = Vec<String>> {
        let runs = [1, 2, 4, 7, 10, 11, 13].map(|vertices| vec(any_line(vertices), 600));
        runs.prop_map(|runs| runs.concat())
    }

    fn check_filters(lines: &[String], numbers: &[u64]) {
        let input = lines.concat();
        for cops in 1..=3 {
            let escapes = lines
                .iter()
                .zip(numbers)
                .filter(|&(_, &number)| number > cops);
            let expected: String = escapes.map(|(line, _)| line.as_str()).collect();
            assert!(!expected.is_empty());

            let args = format!("solve cops --cops {cops} --only draw --threads 3");
            let scalar = run_command(command(&args).env("OUTPLAY_SCALAR", "1"), &input);
            assert!(run(&args, &input).out == expected, "{args}");
            assert!(scalar.out == expected, "{args}, without vectors");
        }
    }

    fn check_tally(lines: &[String], numbers: &[u64]) {
        let tally = &run("solve cops --tally --json", lines.concat()).json()[0];
        for number in 1..=13 {
            let counted = tally["cop_numbers"][number.to_string()].as_u64();
            let expected = numbers.iter().filter(|&&own| own == number).count();
            assert_eq!(counted.unwrap_or(0), expected as u64);
        }
        assert_eq!(tally["boards"], lines.len());
        assert_eq!(tally["outcomes"], json!({"win": lines.len()}));
    }

    proptest! {
        #![proptest_config(crate::config(1))]

        #[test]
        fn lanes_agree_with_tables(lines in any_stream().no_shrink()) {
            let answers = run("solve cops --json --line 0", lines.concat()).json();
            let number = |answer: &serde_json::Value| answer["cop_number"].as_u64().unwrap();
            let numbers: Vec<u64> = answers.iter().map(number).collect();
            check_filters(&lines, &numbers);
            check_tally(&lines, &numbers);
        }
    }

    #[test]
    fn the_census_matches_the_known_counts() {
        for (vertices, ones, twos) in [(5, 16, 5), (7, 403, 450), (9, 65_561, 195_519)] {
            let mut geng = std::process::Command::new("nauty-geng");
            let Ok(graphs) = geng.args(["-cq", &vertices.to_string()]).output() else {
                return crate::skip("the census", "nauty-geng");
            };
            let tally = &run("solve cops --tally --json", graphs.stdout).json()[0];
            assert_eq!(tally["cop_numbers"], json!({"1": ones, "2": twos}));
        }
    }

    #[test]
    fn boards_pass_as_they_were_read() {
        let graphs = "2\n3 2\n1  2\n2 3\n\n2 1\n1 2\n";
        assert_eq!(
            run("solve fire --only loss", graphs).out,
            "3 2\n1  2\n2 3\n"
        );

        let grids = "1 1\n-1\n3 3\n1 1 1\n1 -1 1\n1 1 1\n1 2\n0 -1";
        assert_eq!(
            run("solve siege --only win", grids).out,
            "1 1\n-1\n1 2\n0 -1\n"
        );

        let lines = ">>graph6<<Bw\r\nCr\n:Bc";
        let kept = run("solve cops --cops 1 --only win", lines).out;
        assert_eq!(kept, ">>graph6<<Bw\r\n:Bc\n");

        assert_eq!(run("solve cops --tally", "").out, "0 boards\n");
        assert_eq!(run("solve siege --only win", "").out, "");
        run("solve fire --only win", "a b\nb c\n").fails(2, "read as edges");
        run("solve cops --format dot", "digraph { a -> b }").fails(2, "--undirected");
    }

    #[test]
    fn a_fault_keeps_the_tally_so_far() {
        let done = run("solve cops --tally", "Cr\n".repeat(100_000) + "C\nCr\n");
        done.fails(2, ":100001:");
        assert_eq!(
            done.out,
            "100000 boards\nwin: 100000\ncop number 2: 100000\n"
        );
    }
}
