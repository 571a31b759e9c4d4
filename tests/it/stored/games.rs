//! The games of the frozen tables. Their rules can never change.

use outplay::{Game, Move, Moves, Outcome};

/// Rows of cells that double in width up to `width`, and are narrow from the row `narrow` on. The row is the tier, and
/// it is in the low bits of a state, so the tiers' ranges of keys overlap.
#[derive(Clone, Copy)]
pub struct Funnel {
    pub width: u64,
    pub narrow: u64,
    pub rows: u64,
}

impl Funnel {
    pub const FROZEN: Self = Self {
        width: 40_000,
        narrow: 18,
        rows: 30,
    };
    pub const SMALL: Self = Self {
        width: 9,
        narrow: 6,
        rows: 8,
    };
    pub const START: u64 = 0;

    const ROW_BITS: u32 = 5;
    const NARROW_WIDTH: u64 = 5;

    fn state(&self, row: u64, column: u64) -> u64 {
        let width = if row < self.narrow {
            self.width.min(1 << row)
        } else {
            Self::NARROW_WIDTH
        };
        (column % width) << Self::ROW_BITS | row
    }
}

impl Game for Funnel {
    type State = u64;

    fn moves(&self, state: &u64, moves: &mut Moves<u64>) {
        let row = self.tier(state);
        let column = state >> Self::ROW_BITS;
        if row + 1 < self.rows {
            moves.push(self.state(row + 1, 2 * column));
            moves.push(self.state(row + 1, 2 * column + 1));
        }
        if row + 2 < self.rows && column % 3 == 1 {
            moves.push(self.state(row + 2, column));
        }
    }

    fn outcome(&self, state: &u64) -> Option<Outcome> {
        let is_last_row = self.tier(state) + 1 == self.rows;
        match state >> Self::ROW_BITS {
            0 if is_last_row => Some(Outcome::Draw),
            1 if is_last_row => Some(Outcome::Win),
            _ => None,
        }
    }

    fn tier(&self, state: &u64) -> u64 {
        state % (1 << Self::ROW_BITS)
    }
}

/// Cycles and extra turns among the numbers from −750 to 749, without tiers. A state is a number and 64 bits that
/// only its canonical form fixes, so keys are wide and sparse.
#[derive(Clone, Copy)]
pub struct Tangle;

impl Tangle {
    const HALF: i32 = 750;

    pub fn starts() -> impl Iterator<Item = (i16, u64)> {
        (0..2 * Self::HALF).map(Self::state)
    }

    fn state(number: i32) -> (i16, u64) {
        ((number.rem_euclid(2 * Self::HALF) - Self::HALF) as i16, 0)
    }
}

impl Game for Tangle {
    type State = (i16, u64);

    fn moves(&self, &(number, _): &(i16, u64), moves: &mut Moves<(i16, u64)>) {
        let number = i32::from(number);
        if number % 13 == 0 {
            return;
        }
        moves.push(Self::state(7 * number + 1));
        match number.rem_euclid(4) {
            0 => moves.again(Self::state(number * number + 3)),
            1 => {}
            _ => moves.push(Self::state(number * number + 3)),
        }
    }

    fn canonical(&self, (number, _): (i16, u64)) -> (i16, u64) {
        (number, (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

/// Counts down to 0, with a tier for each number.
#[derive(Clone, Copy)]
pub struct Countdown;

impl Countdown {
    /// Its plies take codes of three bytes.
    pub const START: u32 = 10_000;
}

impl Game for Countdown {
    type State = u32;

    fn moves(&self, &number: &u32, moves: &mut Moves<u32>) {
        if number > 0 {
            moves.push(number - 1);
        }
    }

    fn tier(&self, &number: &u32) -> u64 {
        (u32::MAX - number).into()
    }
}

/// Two heaps in either order. A move takes up to three stones from one for points, and keeps the turn if it takes
/// three; or it evens the heaps out by a stone, within its tier. The last two stones are the last margin.
#[derive(Clone, Copy)]
pub struct Orchard {
    pub points_a_stone: i64,
    pub points_a_last_stone: i64,
}

impl Orchard {
    pub const FROZEN: Self = Self {
        points_a_stone: 50,
        points_a_last_stone: -7,
    };
    pub const START: (u8, u8) = (110, 100);
}

impl Game for Orchard {
    type State = (u8, u8);

    fn moves(&self, &(a, b): &(u8, u8), moves: &mut Moves<(u8, u8)>) {
        if a + b <= 2 {
            return;
        }
        for (heap, other) in [(a, b), (b, a)] {
            for taken in 1..=heap.min(3) {
                let points = self.points_a_stone * i64::from(taken) - i64::from(heap);
                let new = Move::to((heap - taken, other)).gain(points);
                moves.add(if taken == 3 { new.again() } else { new });
            }
            if heap >= other + 2 {
                moves.add(Move::to((heap - 1, other + 1)).gain(i64::from(other)));
            }
        }
    }

    fn canonical(&self, (a, b): (u8, u8)) -> (u8, u8) {
        (a.min(b), a.max(b))
    }

    fn tier(&self, &(a, b): &(u8, u8)) -> u64 {
        (u8::MAX - a - b).into()
    }

    fn is_scored(&self) -> bool {
        true
    }

    fn score(&self, &(a, b): &(u8, u8)) -> i64 {
        self.points_a_last_stone * i64::from(a + b)
    }
}

/// Every position is finished, and is its own score.
#[derive(Clone, Copy)]
pub struct Margins;

impl Margins {
    /// The greatest and the least score of each width.
    pub fn starts() -> impl Iterator<Item = i64> {
        (0..i64::BITS).flat_map(|shift| [i64::MAX >> shift, i64::MIN >> shift])
    }
}

impl Game for Margins {
    type State = i64;

    fn moves(&self, _: &i64, _: &mut Moves<i64>) {}

    fn is_scored(&self) -> bool {
        true
    }

    fn score(&self, &score: &i64) -> i64 {
        score
    }
}
