//! The cops' move, one cop at a time.
//!
//! They move lowest first, so a round costs K passes over the neighbours of one cop rather than the product of all
//! theirs. *Stage* j has a row for each pair of placements: K − j cops that have moved, and j that have not. Its row is
//! the union, over the moves of the lowest unmoved cop, of rows of stage j − 1. Stage 0 is the table itself.

use super::round::{Round, Rows};
use super::{Table, WORDS_PER_VECTOR};
use crate::error::Result;
use crate::games::cops::component::Component;
use crate::games::cops::order::{self, Order};
use crate::games::cops::pacer::Pacer;
use crate::machine::buffer::zeroed;
use crate::machine::simd::tuned;

/// The rows of one stage, ordered by the rank of the moved cops and then by that of the unmoved.
pub struct Stage {
    unmoved: usize,
    bits: Vec<u64>,
    changed: Vec<bool>,
    /// For a placement of the moved cops and a vertex: the rank of the placement with that vertex too.
    joined: Vec<u32>,
    /// For a placement of the moved cops: the lowest vertex that the next can be on, given that they move in order.
    lowest_next: Vec<u32>,
}

impl Stage {
    pub fn new(
        component: &Component,
        table: &Table,
        moved: usize,
        unmoved: usize,
        pacer: &Pacer,
    ) -> Result<Self> {
        let order = &table.order;
        let vertices = component.len();
        let placements = order.count(moved);
        let mut joined = zeroed(placements * vertices)?;
        let mut lowest_next = Vec::with_capacity(placements);
        let mut one_more = Vec::new();
        order::for_each(vertices, moved, |rank, placement| {
            for (vertex, slot) in component.vertices().zip(&mut joined[rank * vertices..]) {
                order::join(placement, vertex, &mut one_more);
                *slot = order.rank(&one_more) as u32;
            }
            let lowest_origins = placement.iter().map(|&cop| component.near(cop)[0]);
            lowest_next.push(lowest_origins.max().unwrap_or(0));
            pacer.advance(
                vertices * (moved + 1),
                "listing placements",
                rank,
                placements,
            )
        })?;

        let rows = placements * order.count(unmoved);
        Ok(Self {
            unmoved,
            bits: zeroed(rows * table.words)?,
            changed: zeroed(rows)?,
            joined,
            lowest_next,
        })
    }

    pub fn rows(&self) -> Rows<'_> {
        Rows {
            bits: &self.bits,
            changed: &self.changed,
        }
    }

    /// Brings the rows up to date with those of the stage `before`.
    pub fn move_one_cop(&mut self, round: &Round, order: &Order, before: Rows) -> Result<()> {
        let pass = Pass {
            component: round.component,
            order,
            words: round.words,
            unmoved: self.unmoved,
            joined: &self.joined,
            lowest_next: &self.lowest_next,
            before,
        };
        let rows = self.changed.len();
        let rows_per_job = round.rows_per_job;
        let bits = self.bits.chunks_mut(rows_per_job * round.words);
        let changed = self.changed.chunks_mut(rows_per_job);
        round.run(
            rows,
            bits.zip(changed).enumerate(),
            |(job, (bits, changed))| {
                tuned(
                    #[inline(always)]
                    || pass.update(job * rows_per_job, bits, changed),
                );
            },
        )?;
        Ok(())
    }
}

/// What the threads share while they update a stage.
struct Pass<'a> {
    component: &'a Component,
    order: &'a Order,
    words: usize,
    unmoved: usize,
    joined: &'a [u32],
    lowest_next: &'a [u32],
    before: Rows<'a>,
}

impl Pass<'_> {
    /// Updates the rows from `first_row` on, a *run* at a time: the rows that share their moved cops and their lowest
    /// unmoved one. The sources of a run are runs too, one for each move of that cop.
    #[inline(always)]
    fn update(&self, first_row: usize, bits: &mut [u64], changed: &mut [bool]) {
        let vertices = self.component.len();
        let width = self.order.count(self.unmoved);
        let width_before = self.order.count(self.unmoved - 1);
        let mut moved_rank = first_row / width;
        let mut unmoved_rank = first_row % width;
        let mut cop = self.order.lowest(self.unmoved, unmoved_rank);
        let mut sources = Vec::new();
        let mut start = 0;
        while start < changed.len() {
            let left_in_run = self.order.end(self.unmoved, cop) - unmoved_rank;
            let end = changed.len().min(start + left_in_run);
            if cop >= self.lowest_next[moved_rank] as usize {
                // A source run ends with the last row for its moved cops.
                let joined = &self.joined[moved_rank * vertices..];
                let source =
                    |&to: &u32| (joined[to as usize] as usize + 1) * width_before - left_in_run;
                sources.clear();
                sources.extend(self.component.near(cop as u32).iter().map(source));
                self.update_run(
                    &sources,
                    &mut bits[start * self.words..],
                    &mut changed[start..end],
                );
            }

            start = end;
            unmoved_rank += left_in_run;
            cop += 1;
            if cop == vertices {
                moved_rank += 1;
                unmoved_rank = 0;
                cop = 0;
            }
        }
    }

    /// Updates one run, whose first row has these `sources`.
    #[inline(always)]
    fn update_run(&self, sources: &[usize], bits: &mut [u64], changed: &mut [bool]) {
        let words = self.words;
        let before = self.before;
        for (row, changed) in changed.iter_mut().enumerate() {
            *changed = sources.iter().any(|source| before.changed[source + row]);
            if !*changed {
                continue;
            }
            let union = &mut bits[row * words..][..words];
            let rows = &before.bits[row * words..];
            if words < WORDS_PER_VECTOR {
                unite::<1>(union, rows, sources);
            } else {
                unite::<WORDS_PER_VECTOR>(union, rows, sources);
            }
        }
    }
}

/// Writes the union of the `sources` among `rows`, `N` words at a time.
#[inline(always)]
fn unite<const N: usize>(union: &mut [u64], rows: &[u64], sources: &[usize]) {
    let (union, _) = union.as_chunks_mut::<N>();
    let (rows, _) = rows.as_chunks::<N>();
    let chunks_per_row = union.len();
    for (chunk, union) in union.iter_mut().enumerate() {
        let mut all = [0; N];
        for source in sources {
            let row = rows[source * chunks_per_row + chunk];
            all = std::array::from_fn(|word| all[word] | row[word]);
        }
        *union = all;
    }
}
