//! Cops and robber.
//!
//! The robber never leaves his component, and the cops must be ready for him in each. So every component is solved by
//! itself, by a `Table` for each number of cops that matters. Cops that are near every vertex need no table.

mod chase;
mod lanes;
mod listing;
mod order;
mod part;
mod position;
mod table;
mod verify;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

pub(crate) use chase::Chase;
pub(super) use listing::LISTING;
use part::Part;
use table::{Fastest, Table, Wanted};

use crate::board::Graph;
use crate::error::{Error, ErrorKind, Hint, Message, Result, count};
use crate::limits::Limits;
use crate::machine::threads::lock;
use crate::solver::Solver;
use crate::value::{Outcome, Value};

/// Solves cops and robber for the fewest cops that win.
///
/// It fails if the graph is directed or has no vertex, or memory runs out. The error then says how many cops are
/// proved too few.
///
/// ```
/// let square = outplay::Graph::undirected(4, [(0, 1), (1, 2), (2, 3), (3, 0)])?;
/// let cops = outplay::cops(&square)?;
/// assert_eq!((cops.cop_number(), cops.rounds(), cops.placement()), (Some(2), Some(1), &[0, 1][..]));
/// assert_eq!(outplay::Solver::new().fixed_cops(&square, 1)?.value().to_string(), "draw");
/// # Ok::<(), outplay::Error>(())
/// ```
pub fn cops(graph: &Graph) -> Result<Cops<'_>> {
    Solver::new().cops(graph)
}

/// A solved game of [`cops`]. The cops are the first player.
pub struct Cops<'a> {
    pub(crate) graph: &'a Graph,
    cop_number: Option<u64>,
    rounds: Option<u32>,
    placement: Vec<u32>,
    parts: Vec<Part>,
    /// For each vertex: its part, and its number there.
    homes: Vec<(u32, u32)>,
    /// What is worked out for a part and a number of cops. A move off the best line can call for more.
    known: Mutex<Known>,
    limits: Limits,
}

#[derive(Default)]
struct Known {
    fastest: BTreeMap<(usize, usize), Fastest>,
    tables: BTreeMap<(usize, usize), Arc<Table>>,
    bytes: u64,
}

impl Solver {
    /// [`cops`], within this solver's limits.
    pub fn cops<'a>(&self, graph: &'a Graph) -> Result<Cops<'a>> {
        let mut game = Cops::new(graph, &self.begin())?;
        let counts = fewest(game.parts.len(), usize::MAX, |part, cops| {
            Ok(game.fastest(part, cops)?.is_some())
        })?;
        game.cop_number = Some(counts.iter().sum::<usize>() as u64);
        game.place(counts, 0)
    }

    /// Cops and robber with so many cops. It is a draw if they are too few, and an error if there are none.
    pub fn fixed_cops<'a>(&self, graph: &'a Graph, cops: u32) -> Result<Cops<'a>> {
        let (game, cops) = (Cops::new(graph, &self.begin())?, cops as usize);
        self.begin()
            .afford(64 * cops as u64, || format!("a placement of {cops} cops"))?;
        let counts = match &game.parts[..] {
            _ if cops == 0 => return Err(Error::input("the game needs at least one cop")),
            parts if cops >= game.homes.len() => parts.iter().map(Part::len).collect(),
            [_] => vec![if game.fastest(0, cops)?.is_some() {
                cops
            } else {
                cops + 1
            }],
            parts => fewest(parts.len(), cops, |part, cops| {
                Ok(game.fastest(part, cops)?.is_some())
            })?,
        };
        match cops.checked_sub(counts.iter().sum()) {
            Some(spare) => game.place(counts, spare),
            None => Ok(Cops {
                placement: vec![0; cops],
                ..game
            }),
        }
    }

    /// The cop number alone, which is quicker and takes less memory than [`cops`](Self::cops). It fails as that does.
    pub fn cop_number(&self, graph: &Graph) -> Result<u64> {
        self.cop_number_up_to(graph, usize::MAX)
    }

    /// The cop number, or any greater number if that is above `most`.
    pub(crate) fn cop_number_up_to(&self, graph: &Graph, most: usize) -> Result<u64> {
        let cores: Vec<_> = Cops::new(graph, &self.begin())?
            .parts
            .iter()
            .map(Part::core)
            .collect();
        let win = |part: usize, cops| match &cores[part] {
            core if cops == 1 => Ok(core.len() == 1),
            core if core
                .dominating_greedily(cops)
                .or_else(|| core.dominating(cops))
                .is_some() =>
            {
                Ok(true)
            }
            core => Ok(Table::solve(core, cops, Wanted::Outcome, 0, &self.begin())?
                .fastest
                .is_some()),
        };
        Ok(fewest(cores.len(), most, win)?.iter().sum::<usize>() as u64)
    }
}

/// The fewest cops that `win` in each part. It stops once they are known to be more than `most` in all.
fn fewest(
    parts: usize,
    most: usize,
    win: impl Fn(usize, usize) -> Result<bool>,
) -> Result<Vec<usize>> {
    let (mut counts, mut total) = (vec![1; parts], parts);
    for (part, cops) in counts.iter_mut().enumerate() {
        let proved = |error: Error, total: usize| match error.kind() {
            ErrorKind::Limit if total > 1 => error.prefixed(format!(
                "it takes more than {}, and ",
                count(total as u64 - 1, "cop")
            )),
            _ => error,
        };
        while total <= most && !win(part, *cops).map_err(|error| proved(error, total))? {
            (*cops, total) = (*cops + 1, total + 1);
        }
    }
    Ok(counts)
}

impl<'a> Cops<'a> {
    /// The value for the cops: a win or a draw. Each side's placement counts as a ply.
    pub fn value(&self) -> Value {
        self.rounds.map_or(Value::DRAW, |rounds| {
            Value::new(Outcome::Win, (2 * u64::from(rounds) + 1).max(2))
        })
    }

    /// The fewest cops that win. `None` if their number was fixed.
    pub fn cop_number(&self) -> Option<u64> {
        self.cop_number
    }

    /// The capture time from the best placement: 0 if the cops cover the graph, `None` if the robber escapes.
    pub fn rounds(&self) -> Option<u64> {
        self.rounds.map(u64::from)
    }

    /// The first of the best placements, in ascending order.
    pub fn placement(&self) -> &[u32] {
        &self.placement
    }

    /// Best play, as the vertices of the side that has just moved: the cops', the robber's one, and so on. In a draw
    /// it never ends. An item is an error if memory runs out.
    pub fn line(&self) -> impl Iterator<Item = Result<Vec<u32>>> {
        let mut chase = Chase::new(self);
        std::iter::from_fn(move || {
            Some(
                chase
                    .best()
                    .transpose()?
                    .and_then(|choice| chase.play(&choice).map(|()| choice)),
            )
        })
    }

    /// The memory that it holds, which grows when a move off the best line calls for another table.
    pub(crate) fn bytes(&self) -> u64 {
        let components = 64 * u64::from(self.graph.vertex_count()) + 8 * self.graph.edge_count();
        components + lock(&self.known).bytes
    }

    fn new(graph: &'a Graph, limits: &Limits) -> Result<Self> {
        if graph.is_directed() {
            return Err(Error::input(
                Message::from(
                    "cops is played on an undirected graph, but this one is directed: use ",
                )
                .and(Hint::Directed(false)),
            ));
        }
        graph.check(0)?;
        let bytes = 256 * u64::from(graph.vertex_count()) + 32 * graph.edge_count();
        limits.afford(bytes, || {
            format!(
                "a game of cops on {}",
                count(graph.vertex_count().into(), "vertex")
            )
        })?;
        let ((parts, homes), known) = (part::split(graph), Mutex::default());
        Ok(Self {
            graph,
            cop_number: None,
            rounds: None,
            placement: Vec::new(),
            parts,
            homes,
            known,
            limits: limits.clone(),
        })
    }

    /// Finds the best placement, given cops that win in each part, and `spare` ones to hasten the slowest parts.
    fn place(mut self, mut counts: Vec<usize>, mut spare: usize) -> Result<Self> {
        let time = |part, cops| {
            Ok::<_, Error>(
                self.fastest(part, cops)?
                    .map_or(u32::MAX, |(rounds, _)| rounds),
            )
        };
        let rounds = 'hasten: loop {
            let times = counts
                .iter()
                .enumerate()
                .map(|(part, &cops)| time(part, cops))
                .collect::<Result<Vec<_>>>()?;
            let rounds = times.iter().copied().max().unwrap_or(0);
            let slowest: Vec<_> = (0..counts.len())
                .filter(|&part| times[part] == rounds)
                .collect();
            let Some(mut left) = spare.checked_sub(slowest.len()).filter(|_| rounds > 0) else {
                break rounds;
            };
            let mut more = counts.clone();
            for part in slowest {
                more[part] += 1;
                // Only cops on every vertex do better than one round.
                while if rounds == 1 {
                    more[part] < self.parts[part].len()
                } else {
                    time(part, more[part])? == rounds
                } {
                    let Some(fewer) = left.checked_sub(1) else {
                        break 'hasten rounds;
                    };
                    (more[part], left) = (more[part] + 1, fewer);
                }
            }
            (counts, spare) = (more, left);
        };
        // The first placement in order has all that it can on the first vertex.
        counts[0] += spare;
        for (part, cops) in counts.into_iter().enumerate() {
            let own = self.first_within(part, cops, rounds)?;
            self.placement.extend(
                own.iter()
                    .map(|&vertex| self.parts[part].vertices[vertex as usize]),
            );
        }
        self.placement.sort_unstable();
        Ok(Self {
            rounds: Some(rounds),
            ..self
        })
    }

    /// The first placement in a part that wins within `rounds`, as some does.
    fn first_within(&self, part: usize, cops: usize, rounds: u32) -> Result<Vec<u32>> {
        let fastest = self
            .fastest(part, cops)?
            .filter(|(own, _)| *own == rounds)
            .map(|(_, placement)| placement);
        let vertices = self.parts[part].len();
        let at_once = || {
            if vertices == 1 || rounds == 1 {
                self.parts[part].dominating(cops)
            } else {
                None
            }
        };
        if let Some(placement) = fastest.or_else(at_once) {
            return Ok(placement);
        }
        let table = self.table(part, cops, Wanted::All)?;
        let wins = |&rank: &usize| {
            (0..vertices as u32).all(|robber| {
                table
                    .level(rank, robber)
                    .is_some_and(|level| level <= rounds)
            })
        };
        Ok(table.order.placement(
            cops,
            (0..table.order.count(cops))
                .find(wins)
                .expect("the fastest placement is in time"),
        ))
    }

    /// The fewest rounds in which so many cops win in a part, and the first placement that does.
    fn fastest(&self, part: usize, cops: usize) -> Result<Fastest> {
        if let Some(known) = lock(&self.known).fastest.get(&(part, cops)) {
            return Ok(known.clone());
        }
        let fastest = if let Some(spare) = cops.checked_sub(self.parts[part].len()) {
            Some((
                0,
                std::iter::repeat_n(0, spare)
                    .chain(0..self.parts[part].len() as u32)
                    .collect(),
            ))
        } else if let Some(placement) = self.parts[part].dominating(cops) {
            Some((1, placement))
        } else {
            match self.table(part, cops, Wanted::Line) {
                Err(error) if error.kind() == ErrorKind::Limit => {
                    Some((1, self.parts[part].dominating_greedily(cops).ok_or(error)?))
                }
                table => table?.fastest.clone(),
            }
        };
        lock(&self.known)
            .fastest
            .insert((part, cops), fastest.clone());
        Ok(fastest)
    }

    /// Whether so many cops win in a part. Then they do from any position, since they can walk to any other.
    fn can_win(&self, part: usize, cops: usize) -> Result<bool> {
        let known = |cops| {
            lock(&self.known)
                .fastest
                .range((part, 0)..=(part, cops))
                .any(|(_, fastest)| fastest.is_some())
        };
        let failed = lock(&self.known).fastest.get(&(part, cops)) == Some(&None);
        Ok(!failed
            && (known(cops)
                || fewest(1, cops, |_, cops| Ok(self.fastest(part, cops)?.is_some()))?[0] <= cops))
    }

    fn table(&self, part: usize, cops: usize, wanted: Wanted) -> Result<Arc<Table>> {
        let mut known = lock(&self.known);
        match known.tables.remove(&(part, cops)) {
            Some(table) if table.complete || wanted != Wanted::All => {
                return Ok(known.tables.entry((part, cops)).or_insert(table).clone());
            }
            Some(table) => known.bytes -= table.bytes(),
            None => {}
        }
        let table = Arc::new(Table::solve(
            &self.parts[part],
            cops,
            wanted,
            known.bytes,
            &self.limits,
        )?);
        known.bytes += table.bytes();
        Ok(known.tables.entry((part, cops)).or_insert(table).clone())
    }
}

impl std::fmt::Debug for Cops<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cops")
            .field("value", &self.value())
            .field("placement", &self.placement)
            .finish_non_exhaustive()
    }
}
