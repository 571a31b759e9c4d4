//! One thread's alpha-beta, as a loop over its [`Path`], so that it can pause anywhere.
//!
//! Every thread searches the whole question, and they share the work through the cache (Weill's ABDADA). Where a cut is
//! likely, all who come search the same move. Elsewhere a move is put off if another thread has marked it. Only positions
//! that last from one poll to the next are marked, so small subtrees cost no traffic between cores.

use std::sync::atomic::Ordering::Relaxed;

use super::bounds::{Bounds, Known, Window, Worth};
use super::expand::{Expander, Siblings, without_moves};
use super::marks::{Marks, Role};
use super::pace::Pace;
use super::path::{Candidate, Extent, Frame, Path, Tally};
use super::shared::Shared;
use crate::engine::faults::{describe, repetition, scored_cycle};
use crate::engine::game::Game;
use crate::error::Result;
use crate::machine::clock::Instant;

/// Only the frames nearest the start are marked, so a poll is quick however deep the game.
const MAX_MARKED: usize = if cfg!(test) { 4 } else { 256 };

/// Gains shift the window, so each line into a position can ask something new of it. After this many searches it is
/// searched exactly, once and for all.
const MAX_VISITS: u8 = if cfg!(test) { 2 } else { 16 };

/// The index of the start among the candidates.
const START: usize = 0;

/// What is asked about the start.
#[derive(Clone, Copy)]
pub struct Question<W> {
    pub window: Window<W>,
    pub known: Bounds<W>,
}

/// When a thread pauses.
#[derive(Clone, Copy)]
pub struct Round {
    pub deadline: Instant,
    /// The entries that each thread may add before the cache has to grow.
    pub max_entries: u64,
    /// The states that a path may come to hold.
    pub max_states: u64,
    pub is_alone: bool,
}

// Threads write to their workers all the time, so no two may share a pair of cache lines.
#[repr(align(128))]
pub struct Worker<G: Game, W> {
    path: Path<G::State, W>,
    expander: Expander<G>,
    pace: Pace,
    /// The positions that it has entered.
    pub positions: u64,
    /// The entries that it has added to the cache in this round.
    pub entries: u64,
    /// The frames from the start that are marked.
    marked: usize,
    /// The frames that have been there since the last poll.
    lasting: usize,
    overtakes_seen: u64,
}

impl<G: Game, W: Worth> Worker<G, W> {
    /// `start` is canonical.
    pub fn new(start: G::State) -> Self {
        Self {
            path: Path::new(Candidate::start(start)),
            expander: Expander::new(),
            pace: Pace::new(),
            positions: 0,
            entries: 0,
            marked: 0,
            lasting: 0,
            overtakes_seen: 0,
        }
    }

    pub fn extent(&self) -> Extent {
        self.path.extent()
    }

    pub fn trim(&mut self) {
        self.path.trim();
    }

    /// Begins the question or goes on with it, until the round ends or there is an answer.
    #[inline(always)]
    pub fn run(
        &mut self,
        shared: &Shared<G, W>,
        question: Question<W>,
        round: Round,
    ) -> Result<Option<Tally<W>>> {
        self.entries = 0;
        let mut to_enter = None;
        if self.path.frames.is_empty() {
            to_enter = Some((START, Tally::new(question.window, question.known)));
        }
        loop {
            if let Some((origin, tally)) = to_enter.take() {
                self.enter(shared, origin, tally)?;
            }
            if self.pace.is_due(self.expander.work) && !self.poll(shared, round) {
                return Ok(None);
            }
            while self.is_answered() {
                if let Some(answer) = self.leave(shared)? {
                    return Ok(Some(answer));
                }
            }
            to_enter = self.try_next_move(shared, round);
        }
    }

    /// Leaves every frame from `depth` on without an answer.
    pub fn abandon(&mut self, marks: &Marks, depth: usize) {
        while self.path.frames.len() > depth
            && let Some(frame) = self.path.pop()
        {
            if self.unmark() {
                marks.clear(self.path.candidates[frame.origin].hash, frame.role);
            }
            self.path.candidates.truncate(frame.first);
        }
    }

    #[inline(always)]
    fn is_answered(&self) -> bool {
        let frame = self.path.frames.last();
        frame.is_some_and(|frame| frame.next == frame.end || frame.tally.is_cut())
    }

    /// Counts the next move from the cache, or puts it off, or else returns it with the question for its position.
    #[inline(always)]
    fn try_next_move(&mut self, shared: &Shared<G, W>, round: Round) -> Option<(usize, Tally<W>)> {
        let frame = self.path.frames.last_mut()?;
        let untried = &mut self.path.candidates[frame.next..frame.end];
        let may_defer = !round.is_alone && frame.next_role == Role::OneOfAll && untried.len() > 1;
        let candidate = &mut untried[0];

        let Known { bounds, visits } = shared.recall(candidate);
        let effect = candidate.effect();
        let of_move = bounds.before(effect);
        if frame.tally.try_count(candidate.place, of_move) {
            frame.advance();
            return None;
        }
        if may_defer && !candidate.is_deferred && shared.marks.has_any(candidate.hash) {
            candidate.is_deferred = true;
            untried.rotate_left(1);
            return None;
        }
        let window = if visits < MAX_VISITS {
            frame.tally.window().after(effect)
        } else {
            Window::exact(bounds)
        };
        Some((frame.next, Tally::new(window, bounds)))
    }

    /// Makes a frame for the position after the candidate at `origin`.
    #[inline(always)]
    fn enter(&mut self, shared: &Shared<G, W>, origin: usize, mut tally: Tally<W>) -> Result<()> {
        let game = shared.game;
        let candidate = &self.path.candidates[origin];
        if self.path.holds(candidate) {
            let fault = if W::IS_SCORE {
                scored_cycle
            } else {
                repetition
            };
            return Err(fault(&describe(game, &candidate.state)));
        }
        let before = self.path.frames.last();
        let movers_side = before.is_none_or(|frame| frame.side);
        let side = if candidate.again {
            movers_side
        } else {
            !movers_side
        };
        let role = before.map_or(Role::Favourite, |frame| frame.next_role);
        let mut next_role = role.next(candidate.again);
        let should_join = next_role == Role::Favourite && shared.marks.has_any(candidate.hash);

        let has_moves = match origin {
            START => self.expander.load(shared.first_moves),
            _ => self.expander.ask(game, &candidate.state)?,
        };
        let first = self.path.candidates.len();
        if has_moves {
            let siblings = Siblings {
                candidates: &mut self.path.candidates,
                first,
                tally: &mut tally,
            };
            self.expander.expand(shared, side, siblings)?;
        } else {
            let worth = without_moves(game, &candidate.state);
            tally.count(0, Bounds::exactly(worth));
        }
        if should_join {
            next_role = join(&shared.marks, &mut self.path.candidates[first..]);
        }
        self.path.push(Frame {
            tally,
            origin,
            first,
            next: first,
            end: self.path.candidates.len(),
            side,
            role,
            next_role,
            entered: self.positions,
        })?;
        self.positions += 1;
        Ok(())
    }

    /// Hands the last frame's answer to the cache and to the frame before. Returns it if there is none before.
    #[inline(always)]
    fn leave(&mut self, shared: &Shared<G, W>) -> Result<Option<Tally<W>>> {
        let Some(frame) = self.path.pop() else {
            return Ok(None);
        };
        let positions = self.positions - frame.entered;
        let bounds = frame.tally.bounds();
        if frame.tally.is_cut() {
            let tried = &self.path.candidates[frame.first..frame.next];
            let signatures = tried.iter().map(|candidate| candidate.signature);
            shared.history.learn(signatures, positions);
        }
        self.path.candidates.truncate(frame.first);

        let was_marked = self.unmark();
        let candidate = &self.path.candidates[frame.origin];
        self.entries += u64::from(shared.remember(candidate, bounds, positions)?);
        if was_marked {
            shared.marks.finish(candidate.hash, frame.role);
        }
        let Some(before) = self.path.frames.last_mut() else {
            return Ok(Some(frame.tally));
        };
        let of_move = bounds.before(candidate.effect());
        before.tally.count(candidate.place, of_move);
        before.advance();
        Ok(None)
    }

    /// Notes that a frame has been popped, and tells whether it was marked.
    #[inline(always)]
    fn unmark(&mut self) -> bool {
        let depth = self.path.frames.len();
        let was_marked = self.marked > depth;
        self.marked = self.marked.min(depth);
        self.lasting = self.lasting.min(depth);
        was_marked
    }

    /// Keeps in touch with the other threads. Returns whether the round goes on.
    fn poll(&mut self, shared: &Shared<G, W>, round: Round) -> bool {
        if !round.is_alone {
            self.catch_up(shared);
            while self.marked < self.lasting.min(MAX_MARKED) {
                let role = self.path.frames[self.marked].role;
                shared.marks.set(self.path.origin(self.marked).hash, role);
                self.marked += 1;
            }
            self.lasting = self.path.frames.len();
        }
        let has_room = self.entries < round.max_entries && self.extent().states < round.max_states;
        let now = Instant::now();
        self.pace.note_poll(self.expander.work, now);
        has_room && now < round.deadline && !shared.should_stop.load(Relaxed)
    }

    /// Gives up the search of a position that another thread has answered.
    fn catch_up(&mut self, shared: &Shared<G, W>) {
        let overtakes = shared.marks.overtakes();
        if overtakes == self.overtakes_seen {
            return;
        }
        self.overtakes_seen = overtakes;
        // The start needs a move too, which the cache does not hold.
        for depth in 1..self.marked {
            let known = shared.recall(self.path.origin(depth)).bounds;
            let frame = &mut self.path.frames[depth];
            if frame.tally.try_adopt(known) {
                frame.end = frame.next;
                return self.abandon(&shared.marks, depth + 1);
            }
        }
    }
}

/// Falls in with the threads that are in a position already, whose order of its `candidates` may be an older one.
/// Returns the role of the first.
#[cold]
fn join<S>(marks: &Marks, candidates: &mut [Candidate<S>]) -> Role {
    let find = |role| {
        let is_marked = |candidate: &Candidate<S>| marks.has(candidate.hash, role);
        candidates.iter().position(is_marked)
    };
    if find(Role::OneOfAll).is_some() {
        return Role::OneOfAll;
    }
    if let Some(favourite) = find(Role::Favourite) {
        candidates[..=favourite].rotate_right(1);
    }
    Role::Favourite
}
