//! Whether one cop or two suffice, for 256 tiny graphs at once: each is one bit, or *lane*, of every vector.
//!
//! One cop wins exactly if stripping dominated vertices leaves a single one (Nowakowski and Winkler; Quilliot). Two win
//! if some pair is near all that is left. The few graphs that this leaves open are gathered, and two cops are played
//! out on them as in `table`.

use crate::board::{Lanes, TinyGraphs};
use crate::machine::bits::{self, Wide};
use crate::machine::simd::tuned;

/// For each vertex, a set of graphs.
type Row = [Wide; Lanes::MAX_VERTICES];
/// For each pair of vertices, a set of graphs.
type Matrix = [Row; Lanes::MAX_VERTICES];

const EMPTY_ROW: Row = [Wide::NONE; Lanes::MAX_VERTICES];
/// Stands for a cop number that these tests leave open.
pub const OPEN: u8 = 0;

/// Each graph's cop number if that is 1 or 2, and otherwise `OPEN`. With `one_only`, a 2 may be left open too.
pub fn cop_numbers(graphs: &dyn TinyGraphs, one_only: bool) -> Vec<u8> {
    let mut numbers = vec![OPEN; graphs.len()];
    let mut lanes = Box::new(Lanes::new(graphs.vertices()));
    let mut open: Vec<u32> = (0..graphs.len() as u32).collect();
    tuned(
        #[inline(always)]
        || {
            for (chosen, numbers) in open.chunks(Wide::BITS).zip(numbers.chunks_mut(Wide::BITS)) {
                graphs.load(chosen, &mut lanes);
                number_by_stripping(&lanes, numbers);
            }
            if one_only {
                return;
            }
            open.retain(|&graph| numbers[graph as usize] == OPEN);
            for chosen in open.chunks(Wide::BITS) {
                graphs.load(chosen, &mut lanes);
                let two_win = two_cops_win(&lanes);
                for (lane, &graph) in chosen.iter().enumerate() {
                    numbers[graph as usize] = 2 * bit(two_win, lane);
                }
            }
        },
    );
    numbers
}

/// Writes the cop numbers that stripping reveals, and `OPEN` for the others.
#[inline(always)]
fn number_by_stripping(lanes: &Lanes, numbers: &mut [u8]) {
    let kept = strip(lanes);
    let one_wins = !has_several(&kept[..lanes.vertices]);
    // These include the graphs where one wins, so the subtraction needs no branch.
    let two_win = has_dominating_pair(lanes, &kept);
    for (lane, number) in numbers.iter_mut().enumerate() {
        *number = 2 * bit(two_win, lane) - bit(one_wins, lane);
    }
}

/// For each vertex, the graphs in which it is left when none is dominated.
#[inline(always)]
fn strip(lanes: &Lanes) -> Row {
    let n = lanes.vertices;
    let near = &lanes.near;
    let mut kept = [Wide::ALL; Lanes::MAX_VERTICES];
    let mut vertex = 0;
    let mut unchanged = 0;
    while unchanged < n {
        let mut dominated = Wide::NONE;
        for rival in (0..n).filter(|&rival| rival != vertex) {
            let misses_one = any(n, |v| kept[v] & near[vertex][v] & !near[rival][v]);
            dominated = dominated | kept[rival] & !misses_one;
        }
        if kept[vertex] & dominated == Wide::NONE {
            unchanged += 1;
        } else {
            unchanged = 0;
        }
        kept[vertex] = kept[vertex] & !dominated;
        vertex = (vertex + 1) % n;
    }
    kept
}

/// The graphs that are in more than one of the `sets`.
#[inline(always)]
fn has_several(sets: &[Wide]) -> Wide {
    let mut some = Wide::NONE;
    let mut several = Wide::NONE;
    for &set in sets {
        several = several | some & set;
        some = some | set;
    }
    several
}

/// The graphs in which two vertices are near all that are `kept`.
///
/// What is kept is a retract, so a stripped vertex that is near all of it has an image that is too.
#[inline(always)]
fn has_dominating_pair(lanes: &Lanes, kept: &Row) -> Wide {
    let n = lanes.vertices;
    let near = &lanes.near;
    let mut found = Wide::NONE;
    for a in 0..n {
        for b in 0..=a {
            found = found | all(n, |v| !kept[v] | near[a][v] | near[b][v]);
        }
    }
    found
}

/// The graphs where two cops win.
#[inline(always)]
fn two_cops_win(lanes: &Lanes) -> Wide {
    let n = lanes.vertices;
    let near = &lanes.near;
    // `lost[robber][a][b]` with the robber to move, and `caught[a * n + b][robber]` with the cops to move, for a ≤ b.
    let mut lost: Vec<Matrix> = vec![[EMPTY_ROW; Lanes::MAX_VERTICES]; n];
    let mut caught: Vec<Row> = vec![EMPTY_ROW; n * n];
    for (robber, lost) in lost.iter_mut().enumerate() {
        lost[robber][..n].fill(Wide::ALL);
        for row in &mut lost[..n] {
            row[robber] = Wide::ALL;
        }
    }

    let mut won = Wide::NONE;
    loop {
        move_cops(lanes, &lost, &mut caught);
        let mut changed = Wide::NONE;
        for b in 0..n {
            for a in 0..=b {
                let caught = &caught[a * n + b];
                won = won | all(n, |robber| caught[robber]);
                for (robber, lost) in lost.iter_mut().enumerate() {
                    let trapped = all(n, |to| !near[robber][to] | caught[to]);
                    changed = changed | trapped & !lost[a][b];
                    lost[a][b] = lost[a][b] | trapped;
                    lost[b][a] = lost[a][b];
                }
            }
        }
        if changed & !won == Wide::NONE {
            return won;
        }
    }
}

/// Works out where the robber is `caught` from where he is `lost`, moving one cop at a time.
#[inline(always)]
fn move_cops(lanes: &Lanes, lost: &[Matrix], caught: &mut [Row]) {
    let n = lanes.vertices;
    let near = &lanes.near;
    for (robber, lost) in lost.iter().enumerate() {
        for b in 0..n {
            let mut second_moved = EMPTY_ROW;
            for a in 0..n {
                second_moved[a] = any(n, |to| near[b][to] & lost[a][to]);
            }
            for a in 0..=b {
                caught[a * n + b][robber] = any(n, |to| near[a][to] & second_moved[to]);
            }
        }
    }
}

/// The graphs that pass the `test` for some vertex below `n`.
#[inline(always)]
fn any(n: usize, test: impl Fn(usize) -> Wide) -> Wide {
    let mut passed = Wide::NONE;
    for_each_vertex(n, |vertex| passed = passed | test(vertex));
    passed
}

/// The graphs that pass the `test` for every vertex below `n`.
#[inline(always)]
fn all(n: usize, test: impl Fn(usize) -> Wide) -> Wide {
    let mut passed = Wide::ALL;
    for_each_vertex(n, |vertex| passed = passed & test(vertex));
    passed
}

#[inline(always)]
fn for_each_vertex(n: usize, mut visit: impl FnMut(usize)) {
    // The minimum changes nothing, but spares bounds checks.
    for vertex in 0..n.min(Lanes::MAX_VERTICES) {
        // The barrier keeps the compiler from vectorising across steps, when each is a vector already.
        std::hint::black_box(());
        visit(vertex);
    }
}

/// 1 if the graph in this lane is in the set, and otherwise 0.
#[inline(always)]
fn bit(set: Wide, lane: usize) -> u8 {
    u8::from(bits::contains(&set.0, lane))
}
