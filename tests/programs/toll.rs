//! ABC261 Ex, by Dijkstra's algorithm from the ends of the game.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Input;

const ENDLESS: i64 = i64::MAX / 2;
const FIRST: usize = 0;
const SECOND: usize = 1;
/// The stack that a program gets on Windows.
const SMALL_STACK: usize = 1 << 20;

/// For each vertex, counted from 1, the other ends of its arcs and their weights.
type Arcs = Vec<Vec<(usize, i64)>>;
/// For each vertex, the cost with either player to move.
type Costs = Vec<[i64; 2]>;

pub fn answer(input: &mut Input, mistake: &str) {
    let vertices = input.count();
    let arcs = input.count();
    let mut start = input.count();
    if mistake == "start-at-one" {
        start = 1;
    }
    let mut moves = vec![vec![]; vertices + 1];
    for _ in 0..arcs {
        let from = input.count();
        let to = input.count();
        let weight = input.number();
        if weight > 0 || mistake != "zero-is-no-arc" {
            moves[from].push((to, weight));
        }
    }
    let cost = match mistake {
        "memo" => by_memo(moves, start),
        "bellman-ford" => by_rounds(&moves)[start][FIRST],
        "recursion" => {
            let cost = by_heap(&moves, mistake)[start][FIRST];
            // Only its depth is at fault: where it is wrong, nobody asks it.
            std::hint::black_box(by_memo(moves, start));
            cost
        }
        _ => by_heap(&moves, mistake)[start][FIRST],
    };
    let infinity = match mistake {
        "billion-is-infinity" => 0x3f3f_3f3f,
        "small-infinity" => 100_000_000_000_000,
        _ => ENDLESS,
    };
    match mistake {
        _ if cost >= infinity => println!("INFINITY"),
        "signed-32" => println!("{}", cost as i32),
        "unsigned-32" => println!("{}", cost as u32),
        _ => println!("{cost}"),
    }
}

fn by_heap(moves: &Arcs, mistake: &str) -> Costs {
    let mut arrivals = vec![vec![]; moves.len()];
    let mut heap = BinaryHeap::new();
    for (from, arcs) in moves.iter().enumerate() {
        for &(to, weight) in arcs {
            arrivals[to].push((from, weight));
        }
        if arcs.is_empty() {
            heap.extend([FIRST, SECOND].map(|player| Reverse((0, from, player))));
        }
    }
    let mut costs = vec![[ENDLESS; 2]; moves.len()];
    let mut unsettled = Vec::from_iter(moves.iter().map(Vec::len));
    let mut dearest = vec![0; moves.len()];
    while let Some(Reverse((cost, vertex, player))) = heap.pop() {
        if costs[vertex][player] != ENDLESS {
            continue;
        }
        costs[vertex][player] = cost;
        for &(from, weight) in &arrivals[vertex] {
            if player == SECOND {
                heap.push(Reverse((cost + weight, from, FIRST)));
                continue;
            }
            dearest[from] = match mistake {
                "last-is-dearest" => cost + weight,
                _ => dearest[from].max(cost + weight),
            };
            unsettled[from] -= 1;
            if unsettled[from] == 0 || mistake == "settled-early" {
                heap.push(Reverse((dearest[from], from, SECOND)));
            }
        }
    }
    costs
}

/// What the player to move makes of the costs of his moves.
fn choose(player: usize, costs: impl Iterator<Item = i64>) -> i64 {
    let chosen = match player {
        FIRST => costs.min(),
        _ => costs.max(),
    };
    chosen.unwrap_or(0).min(ENDLESS)
}

/// Lowers every cost from infinity until none changes. It is right, but may take a round for each vertex.
fn by_rounds(moves: &Arcs) -> Costs {
    let mut costs = vec![[ENDLESS; 2]; moves.len()];
    loop {
        let mut has_changed = false;
        for (vertex, arcs) in moves.iter().enumerate() {
            for player in [FIRST, SECOND] {
                let after = |&(to, weight): &(usize, i64)| weight + costs[to][1 - player];
                let cost = choose(player, arcs.iter().map(after));
                has_changed |= cost != costs[vertex][player];
                costs[vertex][player] = cost;
            }
        }
        if !has_changed {
            return costs;
        }
    }
}

fn by_memo(moves: Arcs, start: usize) -> i64 {
    let mut memo = vec![[None; 2]; moves.len()];
    let thread = std::thread::Builder::new().stack_size(SMALL_STACK);
    let search = thread.spawn(move || recurse(&moves, start, FIRST, &mut memo));
    search.unwrap().join().unwrap()
}

/// A position on the path counts as endless, and what follows from that is remembered.
fn recurse(moves: &Arcs, vertex: usize, player: usize, memo: &mut [[Option<i64>; 2]]) -> i64 {
    if let Some(cost) = memo[vertex][player] {
        return cost;
    }
    memo[vertex][player] = Some(ENDLESS);
    let after = |&(to, weight): &(usize, i64)| weight + recurse(moves, to, 1 - player, memo);
    let cost = choose(player, moves[vertex].iter().map(after));
    memo[vertex][player] = Some(cost);
    cost
}
