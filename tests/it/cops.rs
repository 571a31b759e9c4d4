use outplay::{Game, Graph, Moves, Outcome, Solver};

use crate::boards::{all_graphs, graph, random_graphs};

/// The literal rules. A state is the cops, the robber, and whether the cops are to move.
struct Chase<'a> {
    graph: &'a Graph,
    cops: u32,
}

type State = (Vec<u32>, Option<u32>, bool);

impl Chase<'_> {
    fn near(&self, vertex: Option<u32>) -> Vec<u32> {
        let is_near = |other| {
            vertex.is_none_or(|own| {
                own == other || self.graph.neighbors(own).any(|next| next == other)
            })
        };
        (0..self.graph.vertex_count())
            .filter(|&other| is_near(other))
            .collect()
    }
}

impl Game for Chase<'_> {
    type State = State;

    fn moves(&self, (cops, robber, cops_move): &State, moves: &mut Moves<State>) {
        if !cops_move {
            return self
                .near(*robber)
                .into_iter()
                .for_each(|to| moves.push((cops.clone(), Some(to), true)));
        }
        let mut all = vec![vec![]];
        for cop in 0..self.cops as usize {
            let near = self.near(cops.get(cop).copied());
            all = all
                .iter()
                .flat_map(|some| near.iter().map(move |&to| [some, &[to][..]].concat()))
                .collect();
        }
        all.iter_mut().for_each(|cops| cops.sort_unstable());
        all.sort();
        all.dedup();
        all.into_iter()
            .for_each(|cops| moves.push((cops, *robber, false)));
    }

    fn outcome(&self, (cops, robber, cops_move): &State) -> Option<Outcome> {
        cops.contains(robber.as_ref()?).then_some(if *cops_move {
            Outcome::Win
        } else {
            Outcome::Loss
        })
    }
}

#[test]
fn agrees_with_the_literal_rules() {
    for graph in (1..=5)
        .flat_map(|n| all_graphs(n, false))
        .chain(random_graphs(120, 9, false))
    {
        let (mut least, start) = (None, (vec![], None, true));
        for cops in 1..=3 {
            let literal = Solver::new()
                .threads(1)
                .solve(
                    Chase {
                        graph: &graph,
                        cops,
                    },
                    [start.clone()],
                )
                .unwrap();
            let fast = Solver::new().fixed_cops(&graph, cops).unwrap();
            assert_eq!(
                Some(fast.value()),
                literal.value(&start),
                "{cops} cops on {graph:?}"
            );
            let moved = |(cops, robber, cops_move): State| {
                if cops_move {
                    vec![robber.unwrap()]
                } else {
                    cops
                }
            };
            let line: Vec<_> = literal
                .line(&start)
                .take(12)
                .map(|step| moved(step.state))
                .collect();
            assert_eq!(
                fast.line().take(12).map(Result::unwrap).collect::<Vec<_>>(),
                line,
                "{graph:?}"
            );
            least = least.or(fast
                .rounds()
                .map(|rounds| (u64::from(cops), rounds, line[0].clone())));
        }
        let (fewest, number) = (
            outplay::cops(&graph).unwrap(),
            Solver::new().cop_number(&graph).unwrap(),
        );
        let found = (
            fewest.cop_number().unwrap(),
            fewest.rounds().unwrap(),
            fewest.placement().to_vec(),
        );
        assert_eq!(
            (found.0, (number <= 3).then_some(found)),
            (number, least),
            "{graph:?}"
        );
    }
}

#[test]
fn two_cops_take_the_published_time_on_grids() {
    for (rows, columns) in [(2, 2), (3, 8), (9, 12), (13, 13)] {
        let across = (0..rows * columns)
            .filter(|v| v % columns > 0)
            .map(|v| (v, v - 1));
        let grid = graph(
            rows * columns,
            across
                .chain((columns..rows * columns).map(|v| (v, v - columns)))
                .collect(),
            false,
        );
        let cops = outplay::cops(&grid).unwrap();
        assert_eq!(
            Solver::new()
                .fixed_cops(&grid, rows * columns / 2)
                .unwrap()
                .rounds(),
            Some(1)
        );
        assert_eq!(
            (cops.cop_number(), cops.rounds()),
            (Some(2), Some(u64::from(rows + columns) / 2 - 1))
        );
    }
}

#[cfg(feature = "cli")]
mod streams {
    use serde_json::json;

    use super::*;
    use crate::cli::{command, run, run_command};
    use crate::formats::graph6;

    #[test]
    fn named_graphs_need_the_published_numbers() {
        for (file, number) in [("petersen", 3), ("dodecahedron", 3), ("robertson", 4)] {
            let answer =
                &run(&format!("solve cops boards/{file}.g6 --json --verify"), "").json()[0];
            assert_eq!(
                (&answer["cop_number"], &answer["verified"]),
                (&json!(number), &json!(true))
            );
        }
        let cramped = run("solve cops boards/robertson.g6 --max-memory 400K", "");
        cramped.fails(3, "more than 3 cops");
    }

    #[test]
    fn lanes_agree_with_tables() {
        let mut random = fastrand::Rng::with_seed(50);
        let mut input = String::new();
        for vertices in [1, 2, 4, 7, 10, 11, 13] {
            for round in 0..600 {
                let pairs = (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
                let edges = pairs
                    .filter(|&(a, b)| a + 1 == b && round % 7 > 0 || random.u32(..9) <= round % 5)
                    .collect();
                input += &(graph6(&graph(vertices, edges, false)) + "\n");
            }
        }
        let answers = run("solve cops --json --line 0", &input).json();
        let numbers: Vec<_> = answers
            .iter()
            .map(|answer| answer["cop_number"].as_u64().unwrap())
            .collect();
        for cops in 1..=3 {
            let lines = input
                .split_inclusive('\n')
                .zip(&numbers)
                .filter(|(_, number)| **number > cops);
            let expected: String = lines.map(|(line, _)| line).collect();
            let args = format!("solve cops --cops {cops} --only draw --threads 3");
            assert!(!expected.is_empty() && run(&args, &input).out == expected);
            assert!(run_command(command(&args).env("OUTPLAY_SCALAR", "1"), &input).out == expected);
        }
        let tally = &run("solve cops --tally --json", &input).json()[0];
        for number in 1..=13 {
            let counted = tally["cop_numbers"][number.to_string()]
                .as_u64()
                .unwrap_or(0);
            assert_eq!(
                counted,
                numbers.iter().filter(|&&own| own == number).count() as u64
            );
        }
        assert_eq!(
            (&tally["boards"], &tally["outcomes"]),
            (&json!(4200), &json!({"win": 4200}))
        );
    }

    #[test]
    fn the_census_matches_the_known_counts() {
        for (vertices, ones, twos) in [(5, 16, 5), (7, 403, 450), (9, 65_561, 195_519)] {
            let Ok(graphs) = std::process::Command::new("nauty-geng")
                .args(["-cq", &vertices.to_string()])
                .output()
            else {
                return crate::skip("the census", "nauty-geng");
            };
            assert_eq!(
                run("solve cops --tally --json", graphs.stdout).json()[0]["cop_numbers"],
                json!({"1": ones, "2": twos})
            );
        }
    }

    #[test]
    fn boards_pass_as_they_were_read() {
        assert_eq!(
            run("solve fire --only loss", "2\n3 2\n1  2\n2 3\n\n2 1\n1 2\n").out,
            "3 2\n1  2\n2 3\n"
        );
        assert_eq!(
            run(
                "solve siege --only win",
                "1 1\n-1\n3 3\n1 1 1\n1 -1 1\n1 1 1\n1 2\n0 -1"
            )
            .out,
            "1 1\n-1\n1 2\n0 -1\n"
        );
        assert_eq!(
            run("solve cops --cops 1 --only win", ">>graph6<<Bw\r\nCr\n:Bc").out,
            ">>graph6<<Bw\r\n:Bc\n"
        );
        assert_eq!(
            run("solve cops --tally", "").out + &run("solve siege --only win", "").out,
            "0 boards\n"
        );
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
