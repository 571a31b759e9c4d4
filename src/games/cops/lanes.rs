//! Whether one cop or two suffice, for 256 tiny graphs at once: each is one bit of every word.
//!
//! One cop wins exactly if stripping dominated vertices leaves a single one (Nowakowski and Winkler; Quilliot). Two win
//! if some pair is near all that is left. The few graphs that this leaves open are gathered, and two cops are played
//! out on them as in `table`.

use crate::board::{Lanes, TinyGraphs};
use crate::machine::bits::{self, Wide};
use crate::machine::simd::tuned;

/// Each graph's cop number if that is 1 or 2, and otherwise 0. With `one_only`, a 2 may be given as 0.
pub fn cop_numbers(graphs: &dyn TinyGraphs, one_only: bool) -> Vec<u8> {
    let (mut numbers, mut lanes) = (
        vec![0; graphs.len()],
        Box::new(Lanes::new(graphs.vertices())),
    );
    tuned(
        #[inline(always)]
        || {
            let mut open: Vec<u32> = (0..graphs.len() as u32).collect();
            for (chosen, numbers) in open.chunks(Wide::BITS).zip(numbers.chunks_mut(Wide::BITS)) {
                graphs.load(chosen, &mut lanes);
                let (one, two) = by_stripping(&lanes);
                for (lane, number) in numbers.iter_mut().enumerate() {
                    *number = 2 * u8::from(bits::contains(&two.0, lane))
                        - u8::from(bits::contains(&one.0, lane));
                }
            }
            open.retain(|&index| numbers[index as usize] == 0 && !one_only);
            for chosen in open.chunks(Wide::BITS) {
                graphs.load(chosen, &mut lanes);
                let two = two_cops(&lanes);
                chosen.iter().enumerate().for_each(|(lane, &index)| {
                    numbers[index as usize] = 2 * u8::from(bits::contains(&two.0, lane))
                });
            }
        },
    );
    numbers
}

/// Folds over `0..n`. The barrier keeps the compiler from vectorising across steps, when each is a vector already.
#[inline(always)]
fn fold(n: usize, start: Wide, step: impl Fn(Wide, usize) -> Wide) -> Wide {
    let mut all = start;
    for index in 0..n.min(Lanes::MAX_VERTICES) {
        std::hint::black_box(());
        all = step(all, index);
    }
    all
}

/// The graphs where one cop wins, and some where two do, the former among them.
#[inline(always)]
fn by_stripping(
    &Lanes {
        vertices: n,
        ref near,
    }: &Lanes,
) -> (Wide, Wide) {
    let mut kept = [Wide::ALL; Lanes::MAX_VERTICES];
    let (mut vertex, mut quiet) = (0, 0);
    while quiet < n {
        let mut dominated = Wide::NONE;
        for by in (0..n).filter(|&by| by != vertex) {
            dominated = dominated
                | kept[by]
                    & !fold(n, Wide::NONE, |beyond, v| {
                        beyond | kept[v] & near[vertex][v] & !near[by][v]
                    });
        }
        quiet = if kept[vertex] & dominated == Wide::NONE {
            quiet + 1
        } else {
            0
        };
        kept[vertex] = kept[vertex] & !dominated;
        vertex = (vertex + 1) % n;
    }
    let (mut some, mut several, mut pair) = (Wide::NONE, Wide::NONE, Wide::NONE);
    for a in 0..n {
        (some, several) = (some | kept[a], several | some & kept[a]);
        // What is left is a retract, so a stripped vertex that is near all of it has an image that is too.
        for b in 0..=a {
            pair = pair
                | fold(n, Wide::ALL, |all, v| {
                    all & (!kept[v] | near[a][v] | near[b][v])
                });
        }
    }
    (!several, pair)
}

/// The graphs where two cops win.
#[inline(always)]
fn two_cops(
    &Lanes {
        vertices: n,
        ref near,
    }: &Lanes,
) -> Wide {
    type Row = [Wide; Lanes::MAX_VERTICES];
    // For a robber and two cops: where he is lost if he is to move, and where if the cops are.
    let mut lost = vec![[[Wide::NONE; Lanes::MAX_VERTICES]; Lanes::MAX_VERTICES]; n];
    let (mut caught, mut won) = (vec![[Wide::NONE; Lanes::MAX_VERTICES]; n * n], Wide::NONE);
    for (robber, a) in (0..n).flat_map(|robber| (0..n).map(move |a| (robber, a))) {
        (lost[robber][robber][a], lost[robber][a][robber]) = (Wide::ALL, Wide::ALL);
    }
    loop {
        for (robber, lost) in lost.iter().enumerate() {
            for b in 0..n {
                let mut second_moved: Row = [Wide::NONE; Lanes::MAX_VERTICES];
                for a in 0..n {
                    second_moved[a] =
                        fold(n, Wide::NONE, |any, to| any | near[b][to] & lost[a][to]);
                }
                for a in 0..=b {
                    caught[a * n + b][robber] = fold(n, Wide::NONE, |any, to| {
                        any | near[a][to] & second_moved[to]
                    });
                }
            }
        }
        let mut changed = Wide::NONE;
        for (a, b) in (0..n).flat_map(|b| (0..=b).map(move |a| (a, b))) {
            let caught = &caught[a * n + b];
            won = won | fold(n, Wide::ALL, |all, robber| all & caught[robber]);
            for (robber, lost) in lost.iter_mut().enumerate() {
                let fresh = !lost[a][b]
                    & fold(n, Wide::ALL, |all, to| {
                        all & (!near[robber][to] | caught[to])
                    });
                (lost[a][b], lost[b][a], changed) =
                    (lost[a][b] | fresh, lost[a][b] | fresh, changed | fresh);
            }
        }
        if changed & !won == Wide::NONE {
            return won;
        }
    }
}
