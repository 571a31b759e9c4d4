//! A game of cops and robber in progress. A move is the sorted vertices of the side that makes it.

use std::collections::{BTreeSet, VecDeque};

use super::Cops;
use super::order::{self, Order};
use super::table::Wanted;
use crate::error::{Result, count};
use crate::value::{Outcome, Value, best};

#[derive(Clone)]
pub(crate) struct Chase<'a> {
    pub game: &'a Cops<'a>,
    /// Empty until they are placed.
    pub cops: Vec<u32>,
    pub robber: Option<u32>,
    pub played: u64,
    /// The value for the side to move.
    pub value: Value,
}

impl<'a> Chase<'a> {
    pub fn new(game: &'a Cops<'a>) -> Self {
        Self {
            game,
            cops: Vec::new(),
            robber: None,
            played: 0,
            value: game.value(),
        }
    }

    pub fn cops_to_move(&self) -> bool {
        self.played.is_multiple_of(2)
    }

    pub fn is_over(&self) -> bool {
        self.robber
            .is_some_and(|robber| self.cops.binary_search(&robber).is_ok())
    }

    /// The rounds that are left, the present one counted if the cops are still to move in it.
    pub fn rounds(&self) -> Option<u64> {
        self.value.plies().map(|plies| {
            if self.played == 0 {
                (plies - 1) / 2
            } else {
                (plies + u64::from(self.cops_to_move())) / 2
            }
        })
    }

    /// Makes a legal move.
    pub fn play(&mut self, choice: &[u32]) -> Result<()> {
        if self.cops_to_move() {
            self.value = self.robbers_turn(choice)?;
            choice.clone_into(&mut self.cops);
        } else {
            self.value = cops_turn(self.time(&self.squads(&self.cops), choice[0])?);
            self.robber = Some(choice[0]);
        }
        self.played += 1;
        Ok(())
    }

    /// The legal moves in order, each with its value for its maker.
    pub fn moves(&self) -> Result<Vec<(Vec<u32>, Value)>> {
        let valued = |cops: Vec<u32>| {
            self.robbers_turn(&cops)
                .map(|value| (cops, value.before_move(false)))
        };
        match self.robber {
            _ if self.is_over() => Ok(Vec::new()),
            _ if !self.cops_to_move() => {
                let squads = self.squads(&self.cops);
                self.runs()
                    .into_iter()
                    .map(|to| {
                        Ok((
                            vec![to],
                            cops_turn(self.time(&squads, to)?).before_move(false),
                        ))
                    })
                    .collect()
            }
            Some(_) => self
                .marches(&self.cops, |cop| self.near(cop))?
                .into_iter()
                .map(valued)
                .collect(),
            None => {
                let (vertices, cops, mut all) =
                    (self.game.homes.len(), self.game.placement.len(), Vec::new());
                self.afford(Order::size(vertices, cops), cops)?;
                order::each(vertices, cops, |placement| all.push(placement.to_vec()));
                all.into_iter().map(valued).collect()
            }
        }
    }

    /// How many legal moves there are at most.
    pub fn breadth(&self) -> u64 {
        match self.robber {
            _ if !self.cops_to_move() => self.runs().len() as u64,
            Some(_) => self
                .cops
                .iter()
                .map(|&cop| self.near(cop).len() as u64)
                .fold(1, u64::saturating_mul),
            None => Order::size(self.game.homes.len(), self.game.placement.len()),
        }
    }

    /// The first of the best moves. The cops have too many to value each.
    pub fn best(&self) -> Result<Option<Vec<u32>>> {
        let Some(robber) = self
            .robber
            .filter(|_| self.cops_to_move() && !self.is_over())
        else {
            return match self.played {
                0 => Ok(Some(self.game.placement.clone())),
                _ if self.value == Value::DRAW => Ok(self
                    .first_escape(&self.squads(&self.cops))?
                    .map(|to| vec![to])),
                _ => Ok(best(self.moves()?)),
            };
        };
        let (part, robber) = self.home(robber);
        let takes_part = |cop: u32| self.value != Value::DRAW && self.home(cop).0 == part;
        let mut choice: Vec<u32> = self
            .cops
            .iter()
            .filter(|&&cop| !takes_part(cop))
            .map(|&cop| self.near(cop)[0])
            .collect();
        if self.value != Value::DRAW {
            let march = self
                .best_march(part, &self.squads(&self.cops)[part], robber)?
                .map(|(_, march)| march);
            choice.extend(
                march
                    .iter()
                    .flatten()
                    .map(|&vertex| self.game.parts[part].vertices[vertex as usize]),
            );
        }
        choice.sort_unstable();
        Ok(Some(choice))
    }

    /// For each of the sorted `targets`, a cop of its own that can stay or step there, found by augmenting paths.
    pub fn matching(&self, targets: &[u32]) -> Option<Vec<(u32, u32)>> {
        let mut takers = vec![usize::MAX; targets.len()];
        let matched = (0..self.cops.len()).all(|newcomer| {
            // Each target is reached from a cop, together with the target that this cop would give up.
            let (mut reached, mut queue) = (
                foldhash::HashMap::default(),
                VecDeque::from([(newcomer, usize::MAX)]),
            );
            while let Some((cop, held)) = queue.pop_front() {
                let places = |to: u32| {
                    targets.partition_point(|&other| other < to)
                        ..targets.partition_point(|&other| other <= to)
                };
                for mut target in self.near(self.cops[cop]).into_iter().flat_map(places) {
                    if *reached.entry(target).or_insert((cop, held)) != (cop, held) {
                        continue;
                    }
                    if takers[target] == usize::MAX {
                        while let Some(&(cop, held)) = reached.get(&target) {
                            (takers[target], target) = (cop, held);
                        }
                        return true;
                    }
                    queue.push_back((takers[target], target));
                }
            }
            false
        });
        matched.then(|| {
            takers
                .iter()
                .zip(targets)
                .map(|(&cop, &to)| (self.cops[cop], to))
                .collect()
        })
    }

    /// The rounds in which these cops, to move, would catch a robber on `vertex`.
    pub fn time_at(&self, vertex: u32) -> Result<Option<u32>> {
        self.time(&self.squads(&self.cops), vertex)
    }

    fn home(&self, vertex: u32) -> (usize, u32) {
        let (part, own) = self.game.homes[vertex as usize];
        (part as usize, own)
    }

    /// A vertex and its neighbours, ascending.
    pub fn near(&self, vertex: u32) -> Vec<u32> {
        let (part, own) = self.home(vertex);
        let part = &self.game.parts[part];
        part.near[own as usize]
            .iter()
            .map(|&next| part.vertices[next as usize])
            .collect()
    }

    /// Where the robber may go.
    fn runs(&self) -> Vec<u32> {
        self.robber.map_or_else(
            || (0..self.game.homes.len() as u32).collect(),
            |robber| self.near(robber),
        )
    }

    /// The cops in each part, by its own numbers.
    fn squads(&self, cops: &[u32]) -> Vec<Vec<u32>> {
        let mut squads = vec![Vec::new(); self.game.parts.len()];
        cops.iter()
            .map(|&cop| self.home(cop))
            .for_each(|(part, own)| squads[part].push(own));
        squads
    }

    /// The placements that `cops` can reach, in order.
    fn marches<N: AsRef<[u32]>>(
        &self,
        cops: &[u32],
        near: impl Fn(u32) -> N,
    ) -> Result<BTreeSet<Vec<u32>>> {
        cops.iter()
            .try_fold(BTreeSet::from([Vec::new()]), |some, &cop| {
                let (near, mut more, mut one) = (near(cop), BTreeSet::new(), Vec::new());
                self.afford(some.len() as u64 * near.as_ref().len() as u64, cops.len())?;
                for (placement, &next) in some
                    .iter()
                    .flat_map(|placement| near.as_ref().iter().map(move |next| (placement, next)))
                {
                    order::with(placement, next, &mut one);
                    more.insert(one.clone());
                }
                Ok(more)
            })
    }

    fn afford(&self, moves: u64, cops: usize) -> Result<()> {
        let job = || format!("listing the moves of {}", count(cops as u64, "cop"));
        self.game
            .limits
            .afford(moves.saturating_mul(256 + 32 * cops as u64), job)
    }

    /// The value for the robber, to move, once the cops stand on `cops`.
    fn robbers_turn(&self, cops: &[u32]) -> Result<Value> {
        let squads = self.squads(cops);
        if self
            .robber
            .is_some_and(|robber| cops.binary_search(&robber).is_ok())
        {
            return Ok(Value::new(Outcome::Loss, 0));
        }
        if self.first_escape(&squads)?.is_some() {
            return Ok(Value::DRAW);
        }
        let mut slowest = 0;
        for to in self.runs() {
            slowest = slowest.max(self.time(&squads, to)?.unwrap_or(0));
        }
        Ok(cops_turn(Some(slowest)).before_move(false))
    }

    /// The robber's first move that holds the draw. It values no part where the cops are enough.
    fn first_escape(&self, squads: &[Vec<u32>]) -> Result<Option<u32>> {
        for to in self.runs() {
            let part = self.home(to).0;
            if squads[part].is_empty()
                || !self.game.can_win(part, squads[part].len())? && self.time(squads, to)?.is_none()
            {
                return Ok(Some(to));
            }
        }
        Ok(None)
    }

    /// The rounds in which the cops, to move, catch the robber.
    fn time(&self, squads: &[Vec<u32>], robber: u32) -> Result<Option<u32>> {
        let (part, robber) = self.home(robber);
        Ok(match &squads[part][..] {
            [] => None,
            squad if squad.binary_search(&robber).is_ok() => Some(0),
            squad
                if squad
                    .iter()
                    .any(|&cop| self.game.parts[part].are_near(cop, robber)) =>
            {
                Some(1)
            }
            squad => self
                .best_march(part, squad, robber)?
                .map(|(level, _)| level + 1),
        })
    }

    /// The first of the best moves of the cops in the robber's part, if they win, and the level that it leads to.
    fn best_march(
        &self,
        part: usize,
        squad: &[u32],
        robber: u32,
    ) -> Result<Option<(u32, Vec<u32>)>> {
        let own = &self.game.parts[part];
        let capture = |taker: usize| {
            let step = |(index, &cop): (usize, &u32)| {
                if index == taker {
                    robber
                } else {
                    own.near[cop as usize][0]
                }
            };
            let mut march: Vec<_> = squad.iter().enumerate().map(step).collect();
            march.sort_unstable();
            (0, march)
        };
        if let Some(first) = (0..squad.len())
            .filter(|&cop| own.are_near(squad[cop], robber))
            .map(capture)
            .min()
        {
            return Ok(Some(first));
        }
        let marches = self.marches(squad, |cop| &own.near[cop as usize])?;
        for wanted in [Wanted::Line, Wanted::All] {
            let table = self.game.table(part, squad.len(), wanted)?;
            let levels = marches
                .iter()
                .filter_map(|march| Some((table.level(table.order.rank(march), robber)?, march)));
            if let Some((level, march)) = levels.min() {
                return Ok(Some((level, march.clone())));
            }
        }
        Ok(None)
    }
}

/// The value for the cops, to move, if they need so many rounds.
fn cops_turn(rounds: Option<u32>) -> Value {
    rounds.map_or(Value::DRAW, |rounds| {
        Value::new(Outcome::Win, (2 * u64::from(rounds)).saturating_sub(1))
    })
}
