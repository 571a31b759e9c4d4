//! The rules of Connect Four, on a board that is packed into 64 bits.

use outplay::{Game, Moves, Outcome};

/// The highest column that [`Connect4::discs`] can fill in its three doubling steps.
pub const MAX_HEIGHT: u32 = 8;

/// The rules for one size of board.
///
/// A column takes `height + 1` bits of a state. From the bottom, it has a 1 for each disc of the mover and a 0 for each
/// of the other's, and then a 1, the mark, on its first free cell.
pub struct Connect4 {
    height: u32,
    /// The empty board: a mark at the bottom of each column.
    pub start: u64,
    /// The bits that lie at least 1 below the top bit of their column, which are the board's cells.
    cells: u64,
    /// Those that lie at least 2 below it, and at least 4.
    two_below_top: u64,
    four_below_top: u64,
}

impl Connect4 {
    pub fn new(width: u32, height: u32) -> Self {
        let column_bits = height + 1;
        let bottoms: u64 = (0..width).map(|column| 1 << (column * column_bits)).sum();
        let below_top = |gap| bottoms * ((1 << column_bits.saturating_sub(gap)) - 1);
        Self {
            height,
            start: bottoms,
            cells: below_top(1),
            two_below_top: below_top(2),
            four_below_top: below_top(4),
        }
    }

    /// All discs: the cells under the marks. The masks keep each column from spilling into the next.
    fn discs(&self, state: u64) -> u64 {
        let mut discs = (state >> 1) & self.cells;
        discs |= (discs >> 1) & self.cells;
        discs |= (discs >> 2) & self.two_below_top;
        discs |= (discs >> 4) & self.four_below_top;
        discs
    }

    fn has_four_in_a_row(&self, discs: u64) -> bool {
        let up = 1;
        let across = self.height + 1;
        let mut fours = 0;
        for step in [up, across - up, across, across + up] {
            let pairs = discs & (discs >> step);
            fours |= pairs & (pairs >> (2 * step));
        }
        fours != 0
    }
}

impl Game for Connect4 {
    type State = u64;

    #[inline]
    fn moves(&self, &state: &u64, moves: &mut Moves<u64>) {
        let discs = self.discs(state);
        let sides_swapped = state ^ discs;
        let mut open_marks = state & !discs & self.cells;
        while open_marks != 0 {
            // Adding a mark to itself raises it, and leaves beneath it a 0: a disc of the player who has just moved.
            let lowest_mark = open_marks & open_marks.wrapping_neg();
            moves.push(sides_swapped + lowest_mark);
            open_marks &= open_marks - 1;
        }
    }

    #[inline]
    fn outcome(&self, &state: &u64) -> Option<Outcome> {
        let discs = self.discs(state);
        let last_movers_discs = discs & !state;
        if self.has_four_in_a_row(last_movers_discs) {
            Some(Outcome::Loss)
        } else if discs == self.cells {
            Some(Outcome::Draw)
        } else {
            None
        }
    }

    #[inline]
    fn tier(&self, &state: &u64) -> u64 {
        self.discs(state).count_ones().into()
    }
}
