//! The robber's move: he is *trapped* where every vertex near him is in the cops' reach.
//!
//! 256 rows are transposed at a time, so that each vertex has a vector of placements. The move is then one AND for
//! each edge.

use super::round::{Round, Rows};
use super::{WORDS_PER_VECTOR, is_full};
use crate::error::Result;
use crate::games::cops::component::Component;
use crate::machine::bits::{self, WORD_BITS, Wide, transpose};
use crate::machine::simd::tuned;

/// Up to this many rows, testing bit by bit is quicker than transposing.
const MAX_ROWS_UNTRANSPOSED: usize = 4;

/// One word of each of 256 rows; or, transposed, 64 vertices with a bit for each row.
type Tile = [Wide; WORD_BITS];

/// Adds the trapped robbers to `lost`, and their level to the `planes`. It notes which rows have `changed`, and
/// returns the rank of the first placement that has just won against every robber.
pub fn play(
    round: &Round,
    reach: Rows,
    lost: &mut [u64],
    planes: &mut [Vec<u64>],
    changed: &mut [bool],
) -> Result<Option<usize>> {
    let rows = changed.len();
    let words_per_job = round.rows_per_job * round.words;
    let mut set_digits = Vec::new();
    for (digit, plane) in planes.iter_mut().enumerate() {
        if round.number >> digit & 1 == 1 {
            set_digits.push(plane.chunks_mut(words_per_job));
        }
    }

    let lost = lost.chunks_mut(words_per_job);
    let changed = changed.chunks_mut(round.rows_per_job);
    let jobs = lost
        .zip(changed)
        .enumerate()
        .map(|(job, (lost, changed))| Job {
            component: round.component,
            words: round.words,
            first_rank: job * round.rows_per_job,
            lost,
            changed,
            planes: set_digits.iter_mut().filter_map(Iterator::next).collect(),
        });
    let winners = round.run(rows, jobs, |job| job.run(reach))?;
    Ok(winners.into_iter().flatten().next())
}

/// Consecutive rows of the table.
struct Job<'a> {
    component: &'a Component,
    words: usize,
    first_rank: usize,
    lost: &'a mut [u64],
    changed: &'a mut [bool],
    /// Those planes in which the level of this round has a 1.
    planes: Vec<&'a mut [u64]>,
}

impl Job<'_> {
    /// Returns the rank of its first placement that has just won against every robber.
    fn run(mut self, reach: Rows) -> Option<usize> {
        let words = self.words;
        let is_due = &reach.changed[self.first_rank..][..self.changed.len()];
        let due: Vec<usize> = (0..is_due.len()).filter(|&row| is_due[row]).collect();
        let reach = &reach.bits[self.first_rank * words..];

        let mut trapped = vec![0; due.len().min(Wide::BITS) * words];
        let mut winner = None;
        self.changed.fill(false);
        for rows in due.chunks(Wide::BITS) {
            if rows.len() <= MAX_ROWS_UNTRANSPOSED {
                trap_bit_by_bit(self.component, reach, rows, words, &mut trapped);
            } else {
                tuned(
                    #[inline(always)]
                    || trap_transposed(self.component, reach, rows, words, &mut trapped),
                );
            }
            for (&row, trapped) in rows.iter().zip(trapped.chunks_mut(words)) {
                let has_grown = self.add(row, trapped);
                if has_grown && winner.is_none() && self.has_won(row) {
                    winner = Some(self.first_rank + row);
                }
            }
        }
        winner
    }

    /// Adds the `trapped` robbers to a row, and tells whether any is new. Only the new ones stay in `trapped`.
    #[inline(always)]
    fn add(&mut self, row: usize, trapped: &mut [u64]) -> bool {
        let start = row * self.words;
        let mut any_new = 0;
        for (lost, trapped) in self.lost[start..].iter_mut().zip(&mut *trapped) {
            *trapped &= !*lost;
            *lost |= *trapped;
            any_new |= *trapped;
        }
        if any_new == 0 {
            return false;
        }
        self.changed[row] = true;
        for plane in &mut self.planes {
            for (digits, new) in plane[start..].iter_mut().zip(&*trapped) {
                *digits |= new;
            }
        }
        true
    }

    #[inline(always)]
    fn has_won(&self, row: usize) -> bool {
        is_full(&self.lost[row * self.words..], self.component.len())
    }
}

/// For each of the `rows` of `reach`, writes a row of `trapped`.
fn trap_bit_by_bit(
    component: &Component,
    reach: &[u64],
    rows: &[usize],
    words: usize,
    trapped: &mut [u64],
) {
    trapped.fill(0);
    for (row, trapped) in rows.iter().zip(trapped.chunks_mut(words)) {
        let reach = &reach[row * words..];
        for (vertex, near) in component.neighbourhoods().enumerate() {
            if near
                .iter()
                .all(|&next| bits::contains(reach, next as usize))
            {
                bits::insert(trapped, vertex);
            }
        }
    }
}

/// The same as `trap_bit_by_bit`, for up to 256 rows at once.
#[inline(always)]
fn trap_transposed(
    component: &Component,
    reach: &[u64],
    rows: &[usize],
    words: usize,
    trapped: &mut [u64],
) {
    let mut tiles: Vec<Tile> = vec![[Wide::NONE; WORD_BITS]; component.len().div_ceil(WORD_BITS)];
    for (lane, row) in rows.iter().enumerate() {
        // The remainder changes nothing, but spares a bounds check.
        let vector = lane / WORDS_PER_VECTOR % WORD_BITS;
        for (tile, &word) in tiles.iter_mut().zip(&reach[row * words..]) {
            tile[vector].0[lane % WORDS_PER_VECTOR] = word;
        }
    }
    for tile in &mut tiles {
        transpose(tile);
    }

    let reach_by_vertex = tiles.as_flattened();
    let mut neighbourhoods = component.neighbourhoods();
    for word in 0..tiles.len() {
        let mut tile: Tile = [Wide::NONE; WORD_BITS];
        for (is_trapped, near) in tile.iter_mut().zip(&mut neighbourhoods) {
            let mut all_reached = Wide::ALL;
            for &next in near {
                all_reached = all_reached & reach_by_vertex[next as usize];
            }
            *is_trapped = all_reached;
        }
        transpose(&mut tile);
        let lanes = tile.iter().flat_map(|vector| vector.0);
        for (row, bits) in trapped.chunks_exact_mut(words).zip(lanes) {
            row[word] = bits;
        }
    }
}
