//! Contest solutions as people write them: `solutions PROBLEM MISTAKE`. With no such mistake, each is right.

use std::collections::VecDeque;
use std::io::Read;

type Numbers<'a> = &'a mut dyn Iterator<Item = i64>;

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers = &mut text.split_whitespace().map(|word| word.parse().unwrap());
    match &args[1][..] {
        "sgu520" => fire(numbers, &args[2]),
        "lala" => race(numbers, &args[2]),
        "hdu4101" => siege(numbers, &args[2]),
        target => farthest(numbers, target, &args[2]),
    }
}

fn next(numbers: Numbers) -> usize {
    numbers.next().unwrap_or(0) as usize
}

fn read_edges(numbers: Numbers, edges: usize, one_way: bool, near: &mut [Vec<usize>]) {
    for _ in 0..edges {
        let (a, b) = (next(numbers), next(numbers));
        near[a].push(b);
        if !one_way {
            near[b].push(a);
        }
    }
}

/// Each vertex's distance from vertex 1, or -1, and its parent.
fn search(near: &[Vec<usize>], mistake: &str) -> Vec<(i64, usize)> {
    let (mut found, mut queue, mut taken) = (vec![(-1, 0); near.len()], VecDeque::from([1]), 0);
    found[1].0 = 0;
    while let Some(vertex) = if mistake == "stack" {
        queue.pop_back()
    } else {
        queue.pop_front()
    } {
        taken += 1;
        for &other in &near[vertex] {
            if found[other].0 < 0 {
                found[other] = (
                    if mistake == "dequeues" {
                        taken
                    } else {
                        found[vertex].0 + 1
                    },
                    vertex,
                );
                queue.push_back(other);
            }
        }
    }
    found
}

fn fire(numbers: Numbers, mistake: &str) {
    fn wins(vertex: usize, safe: &[Vec<usize>], memo: &mut [Option<bool>], remember: bool) -> bool {
        let won = memo[vertex].unwrap_or_else(|| {
            safe[vertex]
                .iter()
                .any(|&to| !wins(to, safe, memo, remember))
        });
        memo[vertex] = remember.then_some(won);
        won
    }
    let (n, m) = (next(numbers), next(numbers));
    let mut near = vec![
        vec![];
        if mistake == "short-array" {
            1000
        } else {
            n + 1
        }
    ];
    read_edges(numbers, m, mistake == "one-way", &mut near);
    let found = search(&near, mistake);
    let is_safe = |from: usize, to: usize| match mistake {
        "day-early" => found[to].0 > found[from].0 + 1,
        "search-tree" => found[to].1 == from,
        _ => found[to].0 == found[from].0 + 1,
    };
    let safe: Vec<Vec<_>> = (0..=n)
        .map(|v| {
            near[v]
                .iter()
                .copied()
                .filter(|&to| is_safe(v, to))
                .collect()
        })
        .collect();
    let won = match mistake {
        "depth-parity" => found.iter().max().unwrap().0 % 2 == 1,
        _ => wins(1, &safe, &mut vec![None; n + 1], mistake != "no-memo"),
    };
    println!("{}", if won { "Vladimir" } else { "Nikolay" });
}

fn race(numbers: Numbers, mistake: &str) {
    let mut near = Vec::new();
    while let (n @ 1.., m) = (next(numbers), next(numbers)) {
        near.truncate(if mistake == "stale-lists" {
            usize::MAX
        } else {
            0
        });
        near.resize(near.len().max(n + 1), vec![]);
        read_edges(numbers, m, mistake == "one-way", &mut near);
        if mistake == "matrix" {
            let mut matrix = vec![false; (n + 1) * (n + 1)];
            (0..=n).for_each(|a| near[a].iter().for_each(|b| matrix[a * (n + 1) + b] = true));
            near = matrix
                .chunks(n + 1)
                .map(|row| (0..=n).filter(|&b| row[b]).collect())
                .collect();
        }
        println!("{}", search(&near, mistake)[n].0);
    }
}

fn siege(numbers: Numbers, mistake: &str) {
    while let (rows @ 1.., columns) = (next(numbers), next(numbers)) {
        let cells: Vec<i64> = numbers.take(rows * columns).collect();
        let (bottom, right) = if mistake == "sides-mixed" {
            (columns, rows)
        } else {
            (rows, columns)
        };
        let on_border = |&at: &usize| {
            [0, bottom - 1].contains(&(at / columns)) || [0, right - 1].contains(&(at % columns))
        };
        let flood = |mut stack: Vec<usize>, passes: &dyn Fn(usize) -> bool| {
            let mut seen = vec![false; cells.len()];
            while let Some(at) = stack.pop() {
                if !std::mem::replace(&mut seen[at], true) && passes(at) {
                    stack.extend((at % columns > 0).then(|| at - 1));
                    stack.extend((at % columns + 1 < columns).then_some(at + 1));
                    stack.extend(
                        at.checked_sub(columns)
                            .into_iter()
                            .chain(Some(at + columns).filter(|&to| to < cells.len())),
                    );
                }
            }
            seen
        };
        let inner = flood(
            (0..cells.len()).filter(|&at| cells[at] < 0).collect(),
            &|at| cells[at] <= 0,
        );
        let outer = flood((0..cells.len()).filter(on_border).collect(), &|at| {
            !inner[at]
        });
        let is_open = (0..cells.len()).any(|at| on_border(&at) && inner[at] && cells[at] <= 0);
        let counted = (0..cells.len()).filter(|&at| {
            cells[at] > 0
                && (outer[at] || mistake == "sealed" || mistake == "untouched" && !inner[at])
        });
        let hits: i64 = counted
            .map(|at| cells[at] - i64::from(inner[at] && mistake != "full-wall"))
            .sum();
        println!(
            "{} Win",
            if is_open || hits % 2 == 1 {
                "Ali"
            } else {
                "Baba"
            }
        );
    }
}

/// The distance from vertex 1 to the farthest that it reaches.
fn farthest(numbers: Numbers, target: &str, mistake: &str) {
    let n = next(numbers);
    let (m, mut near) = (
        if target == "tree" {
            n - 1
        } else {
            next(numbers)
        },
        vec![vec![]; n + 1],
    );
    read_edges(
        numbers,
        m,
        matches!(target, "dag" | "digraph") != (mistake == "direction"),
        &mut near,
    );
    println!("{}", search(&near, mistake).iter().max().unwrap().0);
}
