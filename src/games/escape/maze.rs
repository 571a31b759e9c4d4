//! Escape in a maze, by searches on tiles.
//!
//! The fire and the runner spread in step, and each layer of the fire becomes a wall for him just before his own is
//! taken. So he reaches the safe cells and no others, and the first exit among them ends the chase. If he runs out of
//! cells, the last layer of the fire to cover one of his tells how long he lasts.
//!
//! The fire does not depend on him, so it runs a *round* of layers ahead, on a thread of its own where that pays.
//!
//! O(cells) time, and 10 bits a cell beside the layers of two rounds.

use std::mem;

use super::course::{Course, Ending, Guide};
use super::solve::{Ground, Spot};
use crate::board::Maze;
use crate::error::{Result, count};
use crate::kernels::{Block, Front, Phases, Tiling};
use crate::limits::{Limits, Progress};
use crate::machine::simd::tuned;
use crate::machine::threads;

/// The open cells and the exits; the fire's front and the runner's; his phases, and those of a guide.
const BYTES_PER_TILE: usize =
    2 * (size_of::<u64>() + Front::BYTES_PER_TILE + Phases::BYTES_PER_TILE);
/// What a block of a layer takes: in two rounds, whose lists double, and among the tiles that it touches.
const BYTES_PER_BLOCK: usize = 4 * size_of::<Block>() + 5 * size_of::<u32>();

/// Rounds start with so many layers and double, so that a short chase wastes little.
const FIRST_ROUND_LAYERS: usize = if cfg!(test) { 2 } else { 16 };
const MAX_ROUND_LAYERS: usize = if cfg!(test) { 8 } else { 1 << 15 };
/// A round ends with the layer that takes it past so many blocks: a millisecond's work, or so.
const MAX_ROUND_BLOCKS: usize = 1 << 17;
/// In a smaller maze it has a block for so many tiles, which keeps its memory in proportion.
const TILES_PER_ROUND_BLOCK: usize = 8;
/// The blocks of a round that make another thread worth its start.
const GRAIN: usize = if cfg!(test) { 2 } else { 1 << 13 };
/// The blocks between reports of progress.
const REPORT_INTERVAL: usize = if cfg!(test) { 1 << 10 } else { 1 << 24 };

/// A chase that has ended.
pub struct Chase<'a> {
    maze: &'a Maze,
    tiling: Tiling,
    open: Vec<u64>,
    runner: Runner,
    /// `None` if the runner's spot burns.
    pub ending: Option<Ending>,
}

impl<'a> Chase<'a> {
    pub fn run(ground: &Ground, maze: &'a Maze, spot: Spot, limits: &Limits) -> Result<Self> {
        let tiling = Tiling::of(maze);
        let mut meter = Meter::new(maze, tiling, limits)?;
        let open = tiling.open(maze)?;
        let mut fire = Front::new(tiling, &open)?;
        for &vertex in &ground.fires {
            fire.add(tiling.block(maze, vertex));
        }
        let mut runner = Runner {
            spot,
            cell: tiling.block(maze, spot.vertex),
            exits: tiling.set_of(maze, &ground.exits)?,
            front: Front::new(tiling, &open)?,
            phases: Phases::new(tiling)?,
            layer: Vec::new(),
            time: 0,
            state: State::Waiting,
            goals: Vec::new(),
            work: 0,
        };
        let round_blocks = MAX_ROUND_BLOCKS.min(tiling.len().div_ceil(TILES_PER_ROUND_BLOCK));
        run_in_rounds(&mut fire, &mut runner, round_blocks, &mut meter)?;
        Ok(Self {
            maze,
            tiling,
            open,
            ending: runner.ending(),
            runner,
        })
    }

    /// Searches back from the goals. To escape he must keep to his own layers, so there the search does too.
    pub fn into_course(self, limits: &Limits) -> Result<Course> {
        let Runner {
            spot,
            cell,
            mut front,
            phases,
            goals,
            ..
        } = self.runner;
        let (plies, is_tight) = match self.ending {
            Some(Ending::Escapes(plies)) => (u64::from(plies.0), true),
            Some(Ending::Burns(plies)) => (u64::from(plies), false),
            Some(Ending::Never) | None => (0, false),
        };
        if plies == 0 {
            return Ok(Course::unguided(spot, self.ending));
        }
        let mut meter = Meter::new(self.maze, self.tiling, limits)?;
        let mut guide = Phases::new(self.tiling)?;
        front.restart(&self.open);
        for goal in goals {
            front.add(goal);
        }

        let mut layer = Vec::new();
        let mut own_distance = None;
        for distance in 0..=plies {
            meter.count(front.width(), front.width())?;
            layer.clear();
            tuned(
                #[inline(always)]
                || {
                    front.take_layer(&mut layer);
                    if is_tight {
                        for block in &mut layer {
                            block.cells = phases.in_phase(*block, plies - distance);
                        }
                    }
                    guide.record(&layer, distance);
                    front.spread(&layer);
                },
            );
            if own_distance.is_none() && guide.reached(cell) != 0 {
                own_distance = Some(distance);
            }
        }
        let distance = own_distance.expect("he can reach his goals");
        Ok(Course::new(
            spot,
            self.ending,
            Guide::Phases(self.tiling, guide),
            distance,
        ))
    }
}

/// Lets the fire burn a round while the runner goes through the one before, until his ending is known.
fn run_in_rounds(
    fire: &mut Front,
    runner: &mut Runner,
    round_blocks: usize,
    meter: &mut Meter,
) -> Result<()> {
    let mut burnt = Round::default();
    let mut burning = Round::default();
    let mut layers = FIRST_ROUND_LAYERS;
    loop {
        let is_fire_out = fire.width() == 0;
        let shared_work = burnt.blocks.len().min(mem::take(&mut runner.work));
        let threads = meter.limits.threads_for(2 * shared_work, GRAIN).min(2);
        let jobs: [&mut (dyn FnMut() + Send); 2] = [
            &mut || burning.burn(fire, layers, round_blocks),
            &mut || runner.follow(&burnt),
        ];
        threads::map(threads, jobs, |job| job());
        if runner.is_done(is_fire_out) {
            return Ok(());
        }
        mem::swap(&mut burnt, &mut burning);
        layers = MAX_ROUND_LAYERS.min(2 * layers);
        let held = burnt.blocks.len() + fire.width() + runner.front.width();
        meter.count(burnt.blocks.len() + runner.work, held)?;
    }
}

/// Consecutive layers of the fire. Once it is out, they are empty.
#[derive(Default)]
struct Round {
    blocks: Vec<Block>,
    /// Where each layer ends among the blocks.
    ends: Vec<usize>,
}

impl Round {
    fn burn(&mut self, fire: &mut Front, max_layers: usize, max_blocks: usize) {
        self.blocks.clear();
        self.ends.clear();
        tuned(
            #[inline(always)]
            || {
                while self.ends.len() < max_layers && self.blocks.len() < max_blocks {
                    let start = self.blocks.len();
                    fire.take_layer(&mut self.blocks);
                    fire.spread(&self.blocks[start..]);
                    self.ends.push(self.blocks.len());
                }
            },
        );
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The fire has yet to catch up with the plies that are played.
    Waiting,
    Running,
    /// He has reached every safe cell. This is the last time so far at which one of them has caught fire.
    Cornered(Option<u64>),
    /// He is on an exit at this time.
    Out(u64),
    /// His spot burns.
    Burnt,
}

struct Runner {
    spot: Spot,
    cell: Block,
    exits: Vec<u64>,
    front: Front,
    phases: Phases,
    layer: Vec<Block>,
    /// The time of the fire's next layer.
    time: u64,
    state: State,
    /// The exits that he is on, or the cells of his that have burnt last.
    goals: Vec<Block>,
    /// The blocks that he has gone through in this round.
    work: usize,
}

impl Runner {
    fn follow(&mut self, round: &Round) {
        tuned(
            #[inline(always)]
            || {
                let mut start = 0;
                for &end in &round.ends {
                    let fire = &round.blocks[start..end];
                    match self.state {
                        State::Waiting | State::Running => self.step(fire),
                        State::Cornered(_) => self.watch(fire),
                        State::Out(_) | State::Burnt => return,
                    }
                    self.time += 1;
                    start = end;
                }
            },
        );
    }

    /// Takes his layer of this time, without the cells that catch `fire` in it.
    #[inline(always)]
    fn step(&mut self, fire: &[Block]) {
        if self.time == self.spot.time {
            self.front.add(self.cell);
        }
        for &block in fire {
            self.front.close(block);
        }
        let Some(steps) = self.time.checked_sub(self.spot.time) else {
            return;
        };
        self.layer.clear();
        self.front.take_layer(&mut self.layer);
        self.work += self.layer.len();
        if self.layer.iter().all(|block| block.cells == 0) {
            self.state = if steps == 0 {
                State::Burnt
            } else {
                State::Cornered(None)
            };
            return self.watch(fire);
        }
        self.phases.record(&self.layer, steps);
        self.state = State::Running;
        if keep_any(
            &self.layer,
            |block| block.cells & self.exits[block.tile as usize],
            &mut self.goals,
        ) {
            self.state = State::Out(self.time);
            return;
        }
        self.front.spread(&self.layer);
    }

    /// Notes the cells of his that catch `fire` at this time.
    #[inline(always)]
    fn watch(&mut self, fire: &[Block]) {
        if keep_any(fire, |block| self.phases.reached(block), &mut self.goals) {
            self.state = State::Cornered(Some(self.time));
        }
    }

    /// `has_seen_all` tells whether he has followed the fire to its end.
    fn is_done(&self, has_seen_all: bool) -> bool {
        match self.state {
            State::Waiting | State::Running => false,
            State::Cornered(_) => has_seen_all,
            State::Out(_) | State::Burnt => true,
        }
    }

    fn ending(&self) -> Option<Ending> {
        match self.state {
            State::Out(time) => Some(Ending::escapes_in((time - self.spot.time) as u32)),
            State::Cornered(burns) => Some(Ending::of_waiting(self.spot.time, burns)),
            State::Waiting | State::Running | State::Burnt => None,
        }
    }
}

/// If `choose` takes any cells of `layer`, they replace those that are `kept`. It tells whether it does.
#[inline(always)]
fn keep_any(layer: &[Block], choose: impl Fn(Block) -> u64, kept: &mut Vec<Block>) -> bool {
    if layer.iter().all(|&block| choose(block) == 0) {
        return false;
    }
    kept.clear();
    for &block in layer {
        let cells = choose(block);
        if cells != 0 {
            kept.push(Block { cells, ..block });
        }
    }
    true
}

/// Holds a chase against its limits.
struct Meter {
    limits: Limits,
    /// The blocks so far.
    work: usize,
    next_report: usize,
    /// The most blocks at once that the budget is known to allow.
    afforded: usize,
}

impl Meter {
    fn new(maze: &Maze, tiling: Tiling, limits: &Limits) -> Result<Self> {
        let bytes = (BYTES_PER_TILE * tiling.len()) as u64;
        let cells = (maze.rows() * maze.columns()) as u64;
        limits.afford(bytes, || format!("a search of {}", count(cells, "cell")))?;
        Ok(Self {
            limits: limits.holding(bytes),
            work: 0,
            next_report: REPORT_INTERVAL,
            afforded: 0,
        })
    }

    /// Counts so many more blocks, of which some are `held` at once.
    #[inline]
    fn count(&mut self, blocks: usize, held: usize) -> Result<()> {
        if held > self.afforded {
            self.afforded = held;
            let job = || format!("searching a maze in {held} places at once");
            self.limits.afford((BYTES_PER_BLOCK * held) as u64, job)?;
        }
        self.work += blocks;
        if self.work >= self.next_report {
            self.next_report = self.work + REPORT_INTERVAL;
            let work = self.work as u64;
            self.limits
                .report(&Progress::growing("searching the maze", work, work))?;
        }
        Ok(())
    }
}
