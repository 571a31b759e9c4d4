//! The cheapest route between two vertices, by a search from each that run side by side until they meet.
//!
//! The labels that count are those of the search from the goal. The one from the start only *guides* it. Any vertex that
//! both have found gives a route, and so a bound on the cheapest. And the cost from the start to a vertex is no less
//! than its label or the search's floor, whichever is less. Once the searches have met, the one from the goal goes on
//! alone, and passes over every vertex through which a route must exceed the bound. That spares it nearly all that is
//! left, and changes no label on a cheapest route.
//!
//! It is right whenever the guide stops. It is quickest if that is when the two floors add up to the bound.

use super::search::{REPORT_INTERVAL, Search};
use super::{Cheapest, Label, Rule};
use crate::board::WeightedRows;
use crate::error::Result;
use crate::limits::Limits;
use crate::machine::threads;
use crate::value::Weight;

/// The vertices that each search settles in its first round. The first round of all is from the goal alone.
const MIN_ROUND: usize = if cfg!(test) { 1 } else { 1 << 13 };
/// A later round adds one part in so many to what is settled, which bounds the work that comes after the meeting.
const ROUND_SHARE: usize = 16;
/// Costs are compared as doubles, and the bound is raised by this factor. It exceeds what rounding can do to a sum of 2³¹
/// weights.
const SLACK: f64 = 1.0 + 1.0 / (1 << 20) as f64;

/// What is known of the ways to a goal.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    /// For each vertex. They are right on every cheapest route from the start, and elsewhere may be too high.
    pub labels: Vec<Label>,
    /// Those with a lower cost are right too. `None` if all are.
    floor: Option<u64>,
}

impl Route {
    /// Whether a vertex's label is known to be right, wherever that vertex is.
    pub fn is_settled(&self, vertex: u32) -> bool {
        self.floor
            .is_none_or(|floor| self.labels[vertex as usize].cost < floor)
    }
}

/// The edges `after` and `before` each vertex are those that leave it, and those that lead to it.
pub(crate) fn cheapest_route(
    after: &WeightedRows,
    before: &WeightedRows,
    [start, goal]: [u32; 2],
    limits: &Limits,
) -> Result<Route> {
    let mut search = Search::new(
        before,
        &[goal],
        &mut Cheapest,
        &limits.holding(before.bytes()),
    )?;
    search.last = Some(start);
    search.is_over = start == goal;
    search.advance(MIN_ROUND, &mut Cheapest)?;
    if search.is_over {
        return Ok(route_of(search));
    }

    let beside_it = search.limits.holding(search.queue_bytes());
    let mut guide = Search::new(after, &[start], &mut Cheapest, &beside_it)?;
    search.limits = search.limits.holding(size_of_val(&guide.labels[..]) as u64);
    let is_real = before.weights.are_real();
    let bound = meet(&mut search, &mut guide, is_real)?;
    let has_no_route = guide.is_over && guide.labels[goal as usize] == Label::ENDLESS;
    if search.is_over || has_no_route {
        return Ok(route_of(search));
    }

    let floor = Some(search.queue.floor());
    search.finish(&mut Guided {
        from_start: &guide.labels,
        floor: radius(&guide, is_real),
        bound: bound * SLACK,
        is_real,
    })?;
    let labels = search.labels;
    Ok(Route { labels, floor })
}

/// The route of a search that has had no guidance, and need go no further.
fn route_of(search: Search) -> Route {
    let is_cut_short = search.queue.len() > 0;
    Route {
        floor: is_cut_short.then(|| search.queue.floor()),
        labels: search.labels,
    }
}

/// Takes both searches on until they have met or either is over, and returns the cost of a route, or infinity.
fn meet<'a>(search: &mut Search<'a>, guide: &mut Search<'a>, is_real: bool) -> Result<f64> {
    let mut next_report = REPORT_INTERVAL;
    loop {
        // A round also pays for looking through the queue.
        let round = MIN_ROUND.max((search.settled + search.queue.len()) / ROUND_SHARE);
        let threads = search.limits.threads;
        let both = [&mut *search, &mut *guide];
        let advanced = threads::map(threads, both, |side| side.advance(round, &mut Cheapest));
        advanced.into_iter().collect::<Result<()>>()?;
        search
            .limits
            .afford(search.queue_bytes() + guide.queue_bytes(), || {
                "a search from both ends".into()
            })?;

        let costs = search.queue.entries().filter_map(|entry| {
            let from_start = guide.labels[entry.position as usize];
            Some(from_start.approximate(is_real)? + entry.label.approximate(is_real)?)
        });
        let bound = costs.fold(f64::INFINITY, f64::min);
        if search.is_over || bound <= radius(search, is_real) + radius(guide, is_real) {
            return Ok(bound);
        }
        if search.settled >= next_report {
            next_report = search.settled + REPORT_INTERVAL;
            search.report()?;
        }
    }
}

/// The least cost of a vertex that a search has not settled.
fn radius(search: &Search, is_real: bool) -> f64 {
    if search.is_over {
        return f64::INFINITY;
    }
    // Among doubles, the floor of costs that overflow is no number.
    Weight::from_bits(search.queue.floor(), is_real)
        .to_f64()
        .min(f64::MAX)
}

/// One player, who takes the least offer that can be part of a cheapest route.
struct Guided<'a> {
    from_start: &'a [Label],
    /// The least cost from the start to a vertex whose label there is not settled.
    floor: f64,
    bound: f64,
    is_real: bool,
}

impl Rule for Guided<'_> {
    const TURNS: u32 = 1;

    #[inline(always)]
    fn offer(&mut self, vertex: u32, label: &mut Label, offer: Label) -> bool {
        let so_far = self.from_start[vertex as usize].approximate(self.is_real);
        let so_far = so_far.map_or(self.floor, |cost| cost.min(self.floor));
        let is_hopeless = offer
            .approximate(self.is_real)
            .is_some_and(|rest| so_far + rest > self.bound);
        !is_hopeless && label.lower_to(offer)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use crate::testing::config;
    use crate::{Graph, Solver, Weight};

    /// Weights that tie, that are free, that round, and that overflow.
    fn weights() -> impl Strategy<Value = Vec<Weight>> {
        let integers = [
            &[1, 2, 3][..],
            &[0, 0, 1],
            &[1, 40, 999],
            &[0, 1, 1 << 62, u64::MAX - 1],
        ];
        let reals = [
            &[0.1, 0.2, 0.3, 0.7, 0.8][..],
            &[1e-20, 0.0, 1.0],
            &[0.5, 6e307],
        ];
        let integers =
            integers.map(|set| set.iter().map(|&weight| Weight::Integer(weight)).collect());
        let reals = reals.map(|set| set.iter().map(|&weight| Weight::Real(weight)).collect());
        select([&integers[..], &reals[..]].concat())
    }

    /// Graphs whose edges join near vertices, so that routes are long.
    fn graphs() -> impl Strategy<Value = Graph> {
        (2..80u32, weights(), any::<bool>()).prop_flat_map(|(vertices, weights, directed)| {
            let edge = (0..vertices, -2..6i32, select(weights));
            vec(edge, 0..5 * vertices as usize).prop_map(move |edges| {
                let end = |from: u32, offset| from.saturating_add_signed(offset).min(vertices - 1);
                let edges = edges
                    .into_iter()
                    .map(|(from, offset, weight)| (from, end(from, offset), weight));
                match directed {
                    true => Graph::weighted_directed(vertices, edges).unwrap(),
                    false => Graph::weighted_undirected(vertices, edges).unwrap(),
                }
            })
        })
    }

    proptest! {
        #![proptest_config(config(3000))]

        #[test]
        fn two_searches_agree_with_one_of_the_whole_graph(graph in graphs(), threads in 1..=2usize) {
            let limits = Solver::new().threads(threads).begin();
            let goal = graph.vertex_count() - 1;
            let before = graph.weighted_predecessors(&limits).unwrap();
            let whole = super::super::cheapest_routes(&before, goal, &limits).unwrap();
            let after = graph.weighted_successors().unwrap();
            let route = super::cheapest_route(&after, &before, [0, goal], &limits).unwrap();

            for vertex in (0..=goal).filter(|&vertex| route.is_settled(vertex)) {
                prop_assert_eq!(route.labels[vertex as usize], whole[vertex as usize]);
            }
            prop_assert_eq!(route.labels[0], whole[0]);
            let is_real = before.weights.are_real();
            let mut vertex = 0;
            while vertex != goal && whole[vertex as usize].approximate(is_real).is_some() {
                let best_edges = |labels: &[super::Label]| {
                    let mut edges = graph.weighted_moves(vertex);
                    edges.retain(|&(to, weight)| labels[to as usize].before_move(weight) == labels[vertex as usize]);
                    edges
                };
                prop_assert_eq!(best_edges(&route.labels), best_edges(&whole));
                (vertex, _) = best_edges(&whole)[0];
                prop_assert_eq!(route.labels[vertex as usize], whole[vertex as usize]);
            }
        }
    }
}
