//! Plays out K cops on one component, backwards, a round at a time.
//!
//! Each placement has a row of bits: the vertices where the robber, to move, is *lost* within the rounds so far. At
//! first those are the cops' own. In a round, the cops' move (`stage`) unites the rows of all placements that they can
//! reach, and the robber is then lost where every vertex near him is in that union (`robber`). Only rows whose sources
//! have changed are redone, and once none changes, the robber escapes from all other positions.
//!
//! A position's *level*, the round in which it was lost, is kept in binary, with a bit plane for each digit.
//! Memory: n / 8 bytes for each row of each stage and plane.

mod robber;
mod round;
mod stage;

use round::{Round, Rows};
use stage::Stage;

use super::component::Component;
use super::order::{self, Order};
use super::pacer::Pacer;
use super::room::Room;
use crate::error::{Error, Result, count};
use crate::machine::bits::{self, WORD_BITS, Wide};
use crate::machine::buffer::zeroed;

const WORDS_PER_VECTOR: usize = Wide::BITS / WORD_BITS;
/// Ranks are kept in 32 bits.
const MAX_PLACEMENTS: u64 = u32::MAX as u64;
/// Beside its bits, a row has a flag for whether it changed, and at most one rank in `Stage::joined`.
const EXTRA_BYTES_PER_ROW: usize = size_of::<bool>() + size_of::<u32>();

/// How much is wanted of a table.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// Whether the cops win.
    Outcome,
    /// The levels, up to the round in which some placement wins. That covers the best line.
    Line,
    /// Every level.
    All,
}

/// The fewest rounds in which some number of cops win, and a placement that takes so few.
#[derive(Clone)]
pub struct Fastest {
    pub rounds: u32,
    pub placement: Vec<u32>,
}

/// The levels of the positions of some number of cops on one component.
pub struct Table {
    pub order: Order,
    vertices: usize,
    /// The words in a row.
    words: usize,
    lost: Vec<u64>,
    /// The digits of the levels, lowest first.
    planes: Vec<Vec<u64>>,
    /// The first of the best placements, if the cops win.
    pub fastest: Option<Fastest>,
    /// Whether a position without a level is a draw, rather than unexplored.
    pub is_complete: bool,
}

impl Table {
    /// The memory that solving takes, apart from the planes. It saturates.
    pub fn working_bytes(vertices: usize, cops: usize) -> u64 {
        // A row of any stage places each cop on one of two copies of the component: moved, or not yet.
        let rows = order::count(2 * vertices, cops);
        let row_bytes = words_per_row(vertices) * size_of::<u64>() + EXTRA_BYTES_PER_ROW;
        rows.saturating_mul(row_bytes as u64)
    }

    /// Solves the game, in the memory that `room` has left.
    pub fn solve(
        component: &Component,
        cops: usize,
        wanted: Wanted,
        room: &Room,
        pacer: &Pacer,
    ) -> Result<Self> {
        let vertices = component.len();
        let job = || {
            let cops = count(cops as u64, "cop");
            format!("a game of {cops} on {}", count(vertices as u64, "vertex"))
        };
        let mut bytes = Self::working_bytes(vertices, cops);
        room.afford(bytes, job)?;
        if order::count(vertices, cops) > MAX_PLACEMENTS {
            let cause = format!("{} is past the limit of {MAX_PLACEMENTS} placements", job());
            return Err(Error::limit(cause));
        }

        pacer.report_growing(round::STAGE, 0)?;
        let mut table = Self::of_captures(vertices, cops, pacer)?;
        let mut changed = vec![true; table.order.count(cops)];
        let mut stages = Vec::with_capacity(cops);
        for unmoved in 1..=cops {
            stages.push(Stage::new(
                component,
                &table,
                cops - unmoved,
                unmoved,
                pacer,
            )?);
        }

        let mut number = 0u32;
        while !table.has(wanted) {
            number += 1;
            if wanted != Wanted::Outcome && number.is_power_of_two() {
                bytes += size_of_val(&table.lost[..]) as u64;
                room.afford(bytes, job)?;
                table.planes.push(zeroed(table.lost.len())?);
            }
            let round = Round::new(component, table.words, number, pacer);
            table.play(&round, &mut stages, &mut changed)?;
        }
        Ok(table)
    }

    /// The table before the first round: the robber is lost where a cop stands.
    fn of_captures(vertices: usize, cops: usize, pacer: &Pacer) -> Result<Self> {
        let order = Order::new(vertices, cops);
        let words = words_per_row(vertices);
        let placements = order.count(cops);
        let mut lost = zeroed(placements * words)?;
        let mut fastest = None;
        order::for_each(vertices, cops, |rank, placement| {
            let row = &mut lost[rank * words..][..words];
            for &vertex in placement {
                bits::insert(row, vertex as usize);
            }
            if cops >= vertices && fastest.is_none() && is_full(row, vertices) {
                fastest = Some(Fastest {
                    rounds: 0,
                    placement: placement.to_vec(),
                });
            }
            pacer.advance(words + cops, "listing placements", rank, placements)
        })?;
        Ok(Self {
            order,
            vertices,
            words,
            lost,
            planes: Vec::new(),
            fastest,
            is_complete: false,
        })
    }

    /// Plays one more round. `changed` tells which rows the round before it changed, and then which this one did.
    fn play(&mut self, round: &Round, stages: &mut [Stage], changed: &mut [bool]) -> Result<()> {
        let cops = stages.len();
        let mut reach = Rows {
            bits: &self.lost,
            changed,
        };
        for stage in stages.iter_mut() {
            stage.move_one_cop(round, &self.order, reach)?;
            reach = stage.rows();
        }

        let reach = stages[cops - 1].rows();
        let winner = robber::play(round, reach, &mut self.lost, &mut self.planes, changed)?;
        if let Some(rank) = winner
            && self.fastest.is_none()
        {
            self.fastest = Some(Fastest {
                rounds: round.number,
                placement: self.order.placement(cops, rank),
            });
        }
        self.is_complete = !changed.contains(&true);
        Ok(())
    }

    /// Whether it has been played out as far as is wanted.
    pub fn has(&self, wanted: Wanted) -> bool {
        self.is_complete || (wanted != Wanted::All && self.fastest.is_some())
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.lost[..]) * (1 + self.planes.len())) as u64
    }

    /// In how many rounds the robber, to move, is caught by the placement of this rank.
    #[inline]
    pub fn level(&self, rank: usize, robber: u32) -> Option<u32> {
        let has_robber = |rows: &[u64]| bits::contains(self.row(rows, rank), robber as usize);
        if !has_robber(&self.lost) {
            return None;
        }
        let mut level = 0;
        for plane in self.planes.iter().rev() {
            level = 2 * level + u32::from(has_robber(plane));
        }
        Some(level)
    }

    /// In how many rounds the placement of this rank catches a robber who may start anywhere.
    pub fn highest_level(&self, rank: usize) -> Option<u32> {
        let lost = self.row(&self.lost, rank);
        if !is_full(lost, self.vertices) {
            return None;
        }
        // Digit by digit, the vertices whose level is still among the highest.
        let mut leaders = lost.to_vec();
        let mut level = 0;
        for plane in self.planes.iter().rev() {
            let digits = self.row(plane, rank);
            let is_set = leaders
                .iter()
                .zip(digits)
                .any(|(leaders, digits)| leaders & digits != 0);
            level = 2 * level + u32::from(is_set);
            if is_set {
                for (leaders, digits) in leaders.iter_mut().zip(digits) {
                    *leaders &= digits;
                }
            }
        }
        Some(level)
    }

    #[inline]
    fn row<'a>(&self, rows: &'a [u64], rank: usize) -> &'a [u64] {
        &rows[rank * self.words..][..self.words]
    }
}

/// A row of more than two words is padded to whole vectors.
fn words_per_row(vertices: usize) -> usize {
    if vertices > 2 * WORD_BITS {
        vertices.div_ceil(Wide::BITS) * WORDS_PER_VECTOR
    } else {
        vertices.div_ceil(WORD_BITS)
    }
}

/// Whether a row holds every vertex.
#[inline]
fn is_full(row: &[u64], vertices: usize) -> bool {
    let whole_words = vertices / WORD_BITS;
    let mut last_bits = whole_words * WORD_BITS..vertices;
    row[..whole_words].iter().all(|&word| word == u64::MAX)
        && last_bits.all(|bit| bits::contains(row, bit))
}
