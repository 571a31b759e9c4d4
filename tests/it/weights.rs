//! Toll and race with weights, against their literal rules: every way to play so many plies.

use std::io::Cursor;

use outplay::{ErrorKind, Format, Graph, Outcome, Reader, Value, Weight};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

type Edge = (u32, u32, u64);
/// What a whole number stands for in a graph.
type Scale = fn(u64) -> Weight;

/// A cost and the plies in which it is had. `ENDLESS` is above any other.
type Bill = (u64, u64);
const ENDLESS: Bill = (u64::MAX, u64::MAX);

#[derive(Clone, Debug)]
struct Case {
    vertices: u32,
    edges: Vec<Edge>,
    directed: bool,
}

impl Case {
    /// With its weights as they are, and with a quarter of each, which doubles also sum exactly.
    fn graphs(&self) -> [(Graph, Scale); 2] {
        let scales: [Scale; 2] = [Weight::Integer, |weight| Weight::Real(weight as f64 / 4.0)];
        scales.map(|scale| {
            let edges = self
                .edges
                .iter()
                .map(|&(from, to, weight)| (from, to, scale(weight)));
            let graph = match self.directed {
                true => Graph::weighted_directed(self.vertices, edges),
                false => Graph::weighted_undirected(self.vertices, edges),
            };
            // A graph without edges has no weight to tell it that it is of doubles.
            (
                graph.unwrap(),
                if self.edges.is_empty() {
                    scales[0]
                } else {
                    scale
                },
            )
        })
    }

    /// The moves from a vertex, in board order.
    fn moves(&self, vertex: u32) -> Vec<(u32, u64)> {
        let mut moves = Vec::new();
        for &(from, to, weight) in &self.edges {
            if from == vertex {
                moves.push((to, weight));
            } else if to == vertex && !self.directed {
                moves.push((from, weight));
            }
        }
        moves.sort_by_key(|&(to, _)| to);
        moves
    }

    /// Each move with its bill, given the bills of the vertices after it.
    fn billed(&self, vertex: u32, after: &[Bill]) -> Vec<(u32, Bill)> {
        let bill = |(to, weight): (u32, u64)| match after[to as usize] {
            ENDLESS => (to, ENDLESS),
            (cost, plies) => (to, (cost + weight, plies + 1)),
        };
        self.moves(vertex).into_iter().map(bill).collect()
    }

    /// The bills of all vertices at each player's turn. A game that is not over after more plies than there are positions
    /// has come round, and counts as endless.
    fn toll_bills(&self) -> [Vec<Bill>; 2] {
        let mut bills = [(); 2].map(|()| vec![ENDLESS; self.vertices as usize]);
        for _ in 0..=2 * self.vertices {
            bills = [0, 1].map(|turn| {
                let choose = |vertex| {
                    let options = self
                        .billed(vertex, &bills[1 - turn])
                        .into_iter()
                        .map(|(_, bill)| bill);
                    if turn == 0 {
                        options.min()
                    } else {
                        options.max()
                    }
                    .unwrap_or((0, 0))
                };
                (0..self.vertices).map(choose).collect()
            });
        }
        bills
    }

    fn race_bills(&self, goal: u32) -> Vec<Bill> {
        let mut bills = vec![ENDLESS; self.vertices as usize];
        for _ in 0..=self.vertices {
            let choose = |vertex| {
                let options = self
                    .billed(vertex, &bills)
                    .into_iter()
                    .map(|(_, bill)| bill);
                if vertex == goal {
                    (0, 0)
                } else {
                    options.min().unwrap_or(ENDLESS)
                }
            };
            bills = (0..self.vertices).map(choose).collect();
        }
        bills
    }
}

fn parts(value: Value) -> (Outcome, Option<Weight>, Option<u64>) {
    (value.outcome(), value.cost(), value.plies())
}

fn check_toll(case: &Case) {
    const SHOWN: usize = 100;
    let bills = case.toll_bills();
    let mut line = vec![0];
    for turn in [0, 1].into_iter().cycle().take(SHOWN) {
        let vertex = line[line.len() - 1];
        let best = bills[turn][vertex as usize];
        let is_best = |&(_, bill): &(u32, Bill)| {
            if turn == 0 {
                bill == best
            } else {
                bill.0 == best.0
            }
        };
        match case
            .billed(vertex, &bills[1 - turn])
            .into_iter()
            .find(is_best)
        {
            Some((to, _)) => line.push(to),
            None => break,
        }
    }
    assert_eq!(line.len() > SHOWN, bills[0][0] == ENDLESS, "{case:?}");

    for (graph, scale) in case.graphs() {
        let expected = |bill: Bill| match bill {
            ENDLESS => (Outcome::Draw, None, None),
            (cost, _) => (Outcome::Win, Some(scale(cost)), None),
        };
        let toll = outplay::toll(&graph, 0).unwrap();
        assert_eq!(parts(toll.value()), expected(bills[0][0]), "{case:?}");
        assert_eq!(
            Vec::from_iter(toll.line().take(SHOWN)),
            line[1..],
            "{case:?}"
        );
        let moves = toll
            .moves()
            .unwrap()
            .into_iter()
            .map(|(to, _, value)| (to, parts(value)));
        let billed = case.billed(0, &bills[1]).into_iter();
        assert!(
            moves.eq(billed.map(|(to, bill)| (to, expected(bill)))),
            "{case:?}"
        );
    }
}

fn check_race(case: &Case) {
    let goal = case.vertices - 1;
    let bills = case.race_bills(goal);
    let moves_at = |vertex| {
        if vertex == goal {
            Vec::new()
        } else {
            case.billed(vertex, &bills)
        }
    };
    let best = |&vertex: &u32| {
        let best = moves_at(vertex).into_iter().min_by_key(|&(_, bill)| bill);
        best.filter(|&(_, bill)| bill != ENDLESS).map(|(to, _)| to)
    };
    for (graph, scale) in case.graphs() {
        let expected = |bill: Bill| match bill {
            ENDLESS => (Outcome::Draw, None, None),
            (cost, steps) => (Outcome::Win, Some(scale(cost)), Some(steps)),
        };
        let race = outplay::weighted_race(&graph, 0, goal).unwrap();
        assert_eq!(parts(race.value()), expected(bills[0]), "{case:?}");
        assert!(
            race.line().eq(std::iter::successors(best(&0), best)),
            "{case:?}"
        );
        let moves = race
            .moves()
            .unwrap()
            .into_iter()
            .map(|(to, _, value)| (to, parts(value)));
        assert!(
            moves.eq(moves_at(0)
                .into_iter()
                .map(|(to, bill)| (to, expected(bill)))),
            "{case:?}"
        );
    }
}

/// Every graph on these pairs, each of which is no edge or has one of the `weights`.
fn all_cases(vertices: u32, directed: bool, pairs: Vec<(u32, u32)>, weights: &[u64]) -> Vec<Case> {
    let mut lists = vec![Vec::new()];
    for (from, to) in pairs {
        for list in lists.clone() {
            lists.extend(
                weights
                    .iter()
                    .map(|&weight| [&list[..], &[(from, to, weight)]].concat()),
            );
        }
    }
    lists
        .into_iter()
        .map(|edges| Case {
            vertices,
            edges,
            directed,
        })
        .collect()
}

#[test]
fn small_graphs_agree_with_the_literal_rules() {
    let pairs = |vertices: u32, keep: fn(u32, u32) -> bool| {
        let all = (0..vertices).flat_map(|from| (0..vertices).map(move |to| (from, to)));
        all.filter(|&(from, to)| keep(from, to)).collect()
    };
    let cases = [
        all_cases(1, false, pairs(1, |_, _| true), &[0, 1]),
        all_cases(2, true, pairs(2, |_, _| true), &[0, 1, 2]),
        all_cases(3, true, pairs(3, |_, _| true), &[0, 1]),
        all_cases(3, true, pairs(3, |from, to| from != to), &[0, 1, 2]),
        all_cases(4, false, pairs(4, |from, to| from < to), &[0, 1, 2]),
    ];
    for case in cases.iter().flatten() {
        check_toll(case);
        check_race(case);
    }
}

/// Graphs with loops and repeated edges, and with weights that are free, tied, or beyond 32 bits. Most arcs lead
/// forwards, so that many games end.
fn cases() -> impl Strategy<Value = Case> {
    let ranges = select(vec![0..2u64, 1..4, 0..100, 1..5000, 1..1 << 40]);
    (1..30u32, ranges, any::<bool>()).prop_flat_map(|(vertices, weights, directed)| {
        let edge = (
            0..vertices,
            0..vertices,
            weights,
            prop::bool::weighted(0.85),
        );
        let edge = edge.prop_map(|(a, b, weight, is_forwards)| match is_forwards {
            true => (a.min(b), a.max(b), weight),
            false => (a, b, weight),
        });
        vec(edge, 0..3 * vertices as usize).prop_map(move |edges| Case {
            vertices,
            edges,
            directed,
        })
    })
}

proptest! {
    #![proptest_config(crate::config(1500))]

    #[test]
    fn random_graphs_agree_with_the_literal_rules(case in cases()) {
        check_toll(&case);
        check_race(&case);
    }
}

#[test]
fn a_sum_is_exact_up_to_the_limit_and_an_error_only_where_it_is_asked_for() {
    let chain = |last: u64| {
        Graph::weighted_directed(4, [(0, 1, 1), (1, 2, u64::MAX - 2), (2, 3, last)]).unwrap()
    };
    let most = Some(Weight::Integer(u64::MAX));
    assert_eq!(outplay::toll(&chain(1), 0).unwrap().value().cost(), most);
    assert_eq!(
        outplay::weighted_race(&chain(1), 0, 3)
            .unwrap()
            .value()
            .cost(),
        most
    );

    let doubles = Graph::weighted_directed(4, [(0, 1, 1e308), (1, 2, 1e308), (2, 3, 0.5)]).unwrap();
    for graph in [chain(2), doubles] {
        let error = outplay::toll(&graph, 0).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains("overflows"));
        assert!(outplay::weighted_race(&graph, 0, 3).is_err());
        assert!(outplay::weighted_race(&graph, 1, 3).is_ok());
    }

    let with_a_bypass =
        Graph::weighted_directed(3, [(0, 1, u64::MAX), (1, 2, 1), (0, 2, 7)]).unwrap();
    let race = outplay::weighted_race(&with_a_bypass, 0, 2).unwrap();
    assert_eq!(race.value().to_string(), "win at a cost of 7 in 1 ply");
    assert!(race.moves().is_err());
}

#[test]
fn weights_must_be_there_and_be_sound() {
    for weight in [-1.0, f64::NAN, f64::INFINITY] {
        let error = Graph::weighted_directed(2, [(0, 1, weight)]).unwrap_err();
        assert!(error.to_string().contains("from 0 to 1"));
    }
    assert!(Graph::weighted_undirected(2, [(0, 2, 1)]).is_err());
    let plain = Graph::directed(2, [(0, 1)]).unwrap();
    assert!(
        outplay::toll(&plain, 0)
            .unwrap_err()
            .to_string()
            .contains("weights")
    );
    assert!(outplay::weighted_race(&plain, 0, 1).is_err());
}

#[test]
fn a_long_file_gives_each_edge_its_weight_on_any_threads() {
    const EDGES: u32 = 400_000;
    // Each form of weight first comes up far into the file.
    for last in [7.0, 5e9, 0.5] {
        let weight = |edge: u32| {
            if edge == EDGES - 1000 {
                last
            } else {
                f64::from(edge % 1000)
            }
        };
        let text: String = (0..EDGES)
            .map(|edge| format!("{edge} {} {}\n", edge + 1, weight(edge)))
            .collect();
        let total: f64 = (0..EDGES).map(weight).sum();
        let expected = match total.fract() {
            0.0 => Weight::Integer(total as u64),
            _ => Weight::Real(total),
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &text).unwrap();
        let reader = Reader::new()
            .format(Format::Edges)
            .weights("weight")
            .threads(3);
        for mut graphs in
            [reader.graphs(&file), reader.graphs_from(Cursor::new(text))].map(Result::unwrap)
        {
            let graph = graphs.next().unwrap().unwrap();
            let race = outplay::weighted_race(&graph, 0, EDGES).unwrap();
            assert_eq!(race.value().cost(), Some(expected));
        }
    }
}
