//! The games that the hosts solve.

#[allow(dead_code, reason = "the example uses all of it")]
#[path = "../../../examples/connect4/rules.rs"]
pub mod connect4;

use outplay::{Game, Move, Moves, Outcome};

/// The kinds of random game. Seeds that differ by so much have the same shape and starts.
pub const SHAPES: u64 = 6;
const POSITIONS: u64 = 180_000;

/// A seeded tangle, with extra turns, repeated moves and every kind of ending. A state is a position's number, and
/// which of its two symmetric forms it is.
pub struct Random {
    seed: u64,
    /// The positions in a tier.
    width: u64,
    /// The fewest and the most tiers that a move goes up.
    rise: (u64, u64),
    is_scored: bool,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        let (width, rise, is_scored) = match seed % SHAPES {
            0 => (POSITIONS, (0, 0), false),
            1 => (60_000, (1, 1), false),
            2 => (45_000, (0, 2), false),
            3 => (1_000, (0, 30), false),
            4 => (60_000, (1, 2), true),
            _ => (90_000, (0, 1), true),
        };
        Self {
            seed,
            width,
            rise,
            is_scored,
        }
    }

    pub fn starts(&self) -> Vec<(u64, bool)> {
        (0..self.width)
            .step_by(3)
            .map(|number| (number, true))
            .collect()
    }

    fn random(&self, number: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed << 32 | number)
    }
}

impl Game for Random {
    type State = (u64, bool);

    fn moves(&self, &(number, _): &Self::State, moves: &mut Moves<Self::State>) {
        let mut random = self.random(number);
        for _ in 0..random.u8(..8) {
            let tier = number / self.width + random.u64(self.rise.0..=self.rise.1);
            let next = tier * self.width + random.u64(..self.width);
            // A scored game may have no cycle.
            if next >= POSITIONS || (self.is_scored && next <= number) {
                continue;
            }
            let gain = if self.is_scored {
                random.i64(-9..10)
            } else {
                0
            };
            let again = random.u8(..5) == 0;
            for _ in 0..random.u8(1..3) {
                let new = Move::to((next, random.bool())).gain(gain);
                moves.add(if again { new.again() } else { new });
            }
        }
    }

    fn outcome(&self, &(number, _): &Self::State) -> Option<Outcome> {
        let mut random = self.random(number).fork();
        let outcome = random.choice([Outcome::Win, Outcome::Loss, Outcome::Draw]);
        outcome.filter(|_| !self.is_scored && random.u8(..20) == 0)
    }

    fn canonical(&self, (number, _): Self::State) -> Self::State {
        (number, false)
    }

    fn tier(&self, &(number, _): &Self::State) -> u64 {
        number / self.width
    }

    fn is_scored(&self) -> bool {
        self.is_scored
    }

    fn score(&self, &(number, _): &Self::State) -> i64 {
        self.random(number).fork().i64(-50..50)
    }
}

/// A binary tree, in which one position far down has a move back to the root.
pub struct Sinking;

impl Game for Sinking {
    type State = u64;

    fn moves(&self, &node: &u64, moves: &mut Moves<u64>) {
        if node == 123_456 {
            moves.push(1);
        } else if node < 1 << 17 {
            moves.push(2 * node);
            moves.push(2 * node + 1);
        }
    }

    fn tier(&self, node: &u64) -> u64 {
        node.ilog2().into()
    }
}
