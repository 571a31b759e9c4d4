//! Plays out K cops on one component, backwards, a round at a time.
//!
//! Each placement has a row of bits: the vertices where the robber, to move, is *lost* within the rounds so far. At
//! first those are the cops' own. In a round, the cops' move unites the rows of all placements that they can reach,
//! and the robber is then lost where every vertex near him is in that union.
//!
//! The cops move one at a time, lowest first, so the union costs K passes over the neighbours of one cop rather than
//! the product of all theirs. *Stage* j has a row for each pair of placements: K − j cops that have moved, and j that
//! have not. For the robber's move, 256 rows are transposed, which turns it into one AND for each edge. Only rows whose
//! sources have changed are redone. A position's *level*, the round in which it was lost, is kept in binary, a plane
//! for each digit. Memory: n / 8 bytes for each row of each stage and plane.

use super::order::{self, Order};
use super::part::Part;
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::machine::bits::{self, Wide, transpose};
use crate::machine::buffer::zeroed;
use crate::machine::simd::tuned;
use crate::machine::threads;
use crate::solver::Monitor;

/// The rows in one job.
const JOB: usize = if cfg!(test) { 300 } else { 1 << 11 };
/// The words that make another thread worth its start.
const GRAIN: usize = if cfg!(test) { 1 << 6 } else { 1 << 16 };

/// How much is wanted of a table.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// Whether the cops win.
    Outcome,
    /// The levels, up to the round in which some placement wins.
    Line,
    All,
}

/// The fewest rounds in which the cops win, if they do, and the first placement that takes so few.
pub type Fastest = Option<(u32, Vec<u32>)>;

pub struct Table {
    pub order: Order,
    words: usize,
    lost: Vec<u64>,
    planes: Vec<Vec<u64>>,
    pub fastest: Fastest,
    /// Whether a position without a level is a draw.
    pub complete: bool,
}

struct Stage {
    rows: Vec<u64>,
    changed: Vec<bool>,
    /// For a placement of the cops that have moved and a vertex: the placement with that vertex too.
    joined: Vec<u32>,
    /// For such a placement: the lowest vertex that the next cop can have, given that they move in order.
    lowest: Vec<u32>,
}

impl Table {
    /// `held` bytes of the budget are in use already.
    pub fn solve(
        part: &Part,
        cops: usize,
        wanted: Wanted,
        held: u64,
        limits: &Limits,
    ) -> Result<Self> {
        let (n, words) = (
            part.len(),
            if part.len() > 128 {
                part.len().div_ceil(256) * 4
            } else {
                part.len().div_ceil(64)
            },
        );
        let job = || {
            format!(
                "a game of {} on {}",
                count(cops as u64, "cop"),
                count(n as u64, "vertex")
            )
        };
        let stage_bytes = |j| {
            Order::size(n, j)
                .saturating_mul(Order::size(n, cops - j))
                .saturating_mul(8 * words as u64 + 5)
        };
        let mut bytes = (0..=cops).map(stage_bytes).fold(held, u64::saturating_add);
        limits.afford(bytes, job)?;
        if Order::size(n, cops) > u32::MAX.into() {
            return Err(Error::limit(format!(
                "{} is past the limit of {} placements",
                job(),
                u32::MAX
            )));
        }
        let order = Order::new(n, cops);
        let mut stages = (1..=cops)
            .map(|j| Stage::new(part, &order, cops - j, j, words))
            .collect::<Result<Vec<_>>>()?;
        let (mut lost, mut changed) = (
            zeroed(order.count(cops) * words)?,
            vec![true; order.count(cops)],
        );
        let mut rows = lost.chunks_mut(words);
        order::each(n, cops, |placement| {
            let row = rows.next().expect("each placement has a row");
            placement
                .iter()
                .for_each(|&vertex| _ = bits::insert(row, vertex as usize));
        });
        let mut table = Self {
            order,
            words,
            lost,
            planes: Vec::new(),
            fastest: None,
            complete: false,
        };
        let (mut monitor, mut full) = (
            Monitor::new(limits),
            table.lost.chunks(words).position(|row| is_full(row, n)),
        );
        for round in 0u32.. {
            table.fastest = table
                .fastest
                .take()
                .or(full.map(|rank| (round, table.order.placement(cops, rank))));
            table.complete = !changed.contains(&true);
            if table.complete || table.fastest.is_some() && wanted != Wanted::All {
                break;
            }
            monitor.check("playing rounds", round as usize, round as usize + 1, 0)?;
            if wanted != Wanted::Outcome && (round + 1).is_power_of_two() {
                bytes += size_of_val(&table.lost[..]) as u64;
                limits.afford(bytes, job)?;
                table.planes.push(zeroed(table.lost.len())?);
            }
            let mut before = (&table.lost[..], &changed[..]);
            for (unmoved, stage) in (1..).zip(&mut stages) {
                stage.move_one_cop(part, &table.order, unmoved, before, words, limits);
                before = (&stage.rows, &stage.changed);
            }
            full = table.move_robber(part, &stages[cops - 1], &mut changed, round + 1, limits);
        }
        Ok(table)
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.lost[..]) * (1 + self.planes.len())) as u64
    }

    /// In how many rounds the robber, to move, is caught.
    #[inline]
    pub fn level(&self, rank: usize, robber: u32) -> Option<u32> {
        let has = |rows: &[u64]| bits::contains(&rows[rank * self.words..], robber as usize);
        has(&self.lost).then(|| {
            self.planes
                .iter()
                .rev()
                .fold(0, |level, plane| 2 * level + u32::from(has(plane)))
        })
    }

    /// Brings `lost` up to `round`. Returns the first placement that has just won against every robber.
    fn move_robber(
        &mut self,
        part: &Part,
        reach: &Stage,
        changed: &mut [bool],
        round: u32,
        limits: &Limits,
    ) -> Option<usize> {
        let (words, threads) = (self.words, limits.threads_for(self.lost.len(), GRAIN));
        let digits = self
            .planes
            .iter_mut()
            .enumerate()
            .filter(|(digit, _)| round >> digit & 1 == 1);
        let mut planes: Vec<_> = digits
            .map(|(_, plane)| plane.chunks_mut(JOB * words))
            .collect();
        let jobs = self
            .lost
            .chunks_mut(JOB * words)
            .zip(changed.chunks_mut(JOB))
            .enumerate();
        let jobs = jobs.map(|job| {
            (
                job,
                planes
                    .iter_mut()
                    .filter_map(Iterator::next)
                    .collect::<Vec<_>>(),
            )
        });
        let work =
            |job: usize, lost: &mut [u64], changed: &mut [bool], mut planes: Vec<&mut [u64]>| {
                let due: Vec<usize> = (0..changed.len())
                    .filter(|row| reach.changed[job * JOB + row])
                    .collect();
                let (reach, mut full) = (&reach.rows[job * JOB * words..], None);
                let mut trapped = vec![0; due.len().min(Wide::BITS) * words];
                changed.fill(false);
                for rows in due.chunks(Wide::BITS) {
                    trap(part, reach, rows, words, &mut trapped);
                    for (&row, trapped) in rows.iter().zip(trapped.chunks_mut(words)) {
                        let lost = &mut lost[row * words..][..words];
                        let mut any = 0;
                        for (lost, fresh) in lost.iter_mut().zip(&mut *trapped) {
                            *fresh &= !*lost;
                            (*lost, any) = (*lost | *fresh, any | *fresh);
                        }
                        changed[row] = any != 0;
                        for plane in planes.iter_mut().filter(|_| any != 0) {
                            plane[row * words..]
                                .iter_mut()
                                .zip(&*trapped)
                                .for_each(|(digit, fresh)| *digit |= fresh);
                        }
                        full = full.or_else(|| {
                            (any != 0 && is_full(lost, part.len())).then_some(job * JOB + row)
                        });
                    }
                }
                full
            };
        threads::map(threads, jobs, |((job, (lost, changed)), planes)| {
            work(job, lost, changed, planes)
        })
        .into_iter()
        .flatten()
        .next()
    }
}

fn is_full(row: &[u64], vertices: usize) -> bool {
    row[..vertices / 64].iter().all(|&word| word == !0)
        && (vertices / 64 * 64..vertices).all(|bit| bits::contains(row, bit))
}

/// For each of the `rows` of `reach`: the vertices that have no vertex near them outside it.
fn trap(part: &Part, reach: &[u64], rows: &[usize], words: usize, trapped: &mut [u64]) {
    if rows.len() <= 4 {
        trapped.fill(0);
        for (row, trapped) in rows.iter().zip(trapped.chunks_mut(words)) {
            let is_trapped = |near: &Vec<u32>| {
                near.iter()
                    .all(|&next| bits::contains(&reach[row * words..], next as usize))
            };
            part.near
                .iter()
                .enumerate()
                .filter(|(_, near)| is_trapped(near))
                .for_each(|(v, _)| _ = bits::insert(trapped, v));
        }
        return;
    }
    tuned(
        #[inline(always)]
        || {
            let mut columns = vec![[Wide::NONE; 64]; part.len().div_ceil(64)];
            for (lane, row) in rows.iter().enumerate() {
                columns
                    .iter_mut()
                    .zip(&reach[row * words..])
                    .for_each(|(tile, word)| tile[lane / 4 % 64].0[lane % 4] = *word);
            }
            columns.iter_mut().for_each(transpose);
            let columns = columns.as_flattened();
            for (word, vertices) in part.near.chunks(64).enumerate() {
                let mut tile = [Wide::NONE; 64];
                for (all, near) in tile.iter_mut().zip(vertices) {
                    *all = Wide::ALL;
                    near.iter()
                        .for_each(|&next| *all = *all & columns[next as usize]);
                }
                transpose(&mut tile);
                trapped
                    .chunks_exact_mut(words)
                    .zip(tile.iter().flat_map(|wide| wide.0))
                    .for_each(|(row, bits)| row[word] = bits);
            }
        },
    );
}

impl Stage {
    fn new(part: &Part, order: &Order, moved: usize, unmoved: usize, words: usize) -> Result<Self> {
        let (len, mut more) = (order.count(moved) * order.count(unmoved), Vec::new());
        let (mut joined, mut lowest) = (zeroed(order.count(moved) * part.len())?, Vec::new());
        order::each(part.len(), moved, |placement| {
            for (vertex, joined) in
                (0..part.len() as u32).zip(&mut joined[lowest.len() * part.len()..])
            {
                order::with(placement, vertex, &mut more);
                *joined = order.rank(&more) as u32;
            }
            lowest.push(
                placement
                    .iter()
                    .map(|&vertex| part.near[vertex as usize][0])
                    .max()
                    .unwrap_or(0),
            );
        });
        Ok(Self {
            rows: zeroed(len * words)?,
            changed: zeroed(len)?,
            joined,
            lowest,
        })
    }

    /// Each row becomes the union, over the moves of its lowest unmoved cop, of rows of the stage `before`.
    fn move_one_cop(
        &mut self,
        part: &Part,
        order: &Order,
        unmoved: usize,
        before: (&[u64], &[bool]),
        words: usize,
        limits: &Limits,
    ) {
        let Self {
            rows,
            changed,
            joined,
            lowest,
        } = self;
        let (width, narrower, threads) = (
            order.count(unmoved),
            order.count(unmoved - 1),
            limits.threads_for(rows.len(), GRAIN),
        );
        let jobs = rows
            .chunks_mut(JOB * words)
            .zip(changed.chunks_mut(JOB))
            .enumerate();
        threads::map(threads, jobs, |(job, (rows, changed))| {
            let (mut moved, mut rank) = (job * JOB / width, job * JOB % width);
            let (mut cop, mut done, mut sources) = (order.lowest(unmoved, rank), 0, Vec::new());
            tuned(
                #[inline(always)]
                || {
                    while done < changed.len() {
                        // A run of rows that differ only in the other unmoved cops has its sources in runs too.
                        let left = order.end(unmoved, cop) - rank;
                        let run = done..changed.len().min(done + left);
                        if cop >= lowest[moved] as usize {
                            let source = |&next: &u32| {
                                (joined[moved * part.len() + next as usize] as usize + 1) * narrower
                                    - left
                            };
                            sources.clear();
                            sources.extend(part.near[cop].iter().map(source));
                            for (step, row) in run.clone().enumerate() {
                                changed[row] = sources.iter().any(|source| before.1[source + step]);
                                match (&mut rows[row * words..][..words], &before.0[step * words..])
                                {
                                    _ if !changed[row] => {}
                                    (row, before) if words < 4 => unite::<1>(row, before, &sources),
                                    (row, before) => unite::<4>(row, before, &sources),
                                }
                            }
                        }
                        (done, rank, cop) = (run.end, rank + left, cop + 1);
                        if cop == part.len() {
                            (moved, rank, cop) = (moved + 1, 0, 0);
                        }
                    }
                },
            );
        });
    }
}

/// Writes the union of the `sources` among `rows`, `N` words at a time.
#[inline(always)]
fn unite<const N: usize>(union: &mut [u64], rows: &[u64], sources: &[usize]) {
    let (union, rows) = (union.as_chunks_mut::<N>().0, rows.as_chunks::<N>().0);
    let pieces = union.len();
    for (piece, union) in union.iter_mut().enumerate() {
        let mut all = [0; N];
        for source in sources {
            let row = rows[source * pieces + piece];
            all = std::array::from_fn(|word| all[word] | row[word]);
        }
        *union = all;
    }
}
