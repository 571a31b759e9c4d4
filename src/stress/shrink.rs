//! Ways to make an input smaller that keep it valid.
//!
//! A cut takes a run of cases, vertices, edges, rows, columns or cells. Long runs come first, so that a large input
//! melts in a few steps. Many answers turn on a parity, which one cut flips, so small inputs also try two at once.

use std::cmp::Reverse;
use std::ops::Range;

use super::target::{Case, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Cases,
    Vertices,
    Contract,
    Edges,
    Csr,
    Columns,
    /// Stones go down to 1 or 2 points, whichever has their parity.
    Parity,
    Clear,
    Lower,
    Sort,
}

/// Cuts sort in the order in which they are worth trying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    within_case: bool,
    /// How many times the whole was halved to give this run.
    depth: u32,
    kind: Kind,
    case: usize,
    /// From the end, so that a cut that is kept does not move the next.
    start: Reverse<usize>,
    len: usize,
}

pub fn cuts(cases: &[Case]) -> Vec<Cut> {
    let mut cuts = Vec::new();
    let mut runs = |kind, case, total: usize| {
        for depth in 0..=total.next_power_of_two().ilog2() {
            let len = total.div_ceil(1 << depth).max(1);
            let cut = |start| Cut {
                within_case: kind != Kind::Cases,
                depth,
                kind,
                case,
                start: Reverse(start),
                len,
            };
            cuts.extend((0..total).step_by(len).take(1 << 12).map(cut));
        }
    };
    runs(Kind::Cases, 0, cases.len());
    for (index, case) in cases.iter().enumerate() {
        let kinds = match case {
            Case::Graph { vertices, edges } => {
                vec![
                    (Kind::Vertices, *vertices as usize),
                    (Kind::Contract, edges.len()),
                    (Kind::Edges, edges.len()),
                    (Kind::Sort, 1),
                ]
            }
            Case::Grid { columns, cells } => {
                let points =
                    [Kind::Parity, Kind::Clear, Kind::Lower].map(|kind| (kind, cells.len()));
                [
                    (Kind::Csr, cells.len() / columns),
                    (Kind::Columns, *columns),
                ]
                .into_iter()
                .chain(points)
                .collect()
            }
        };
        kinds
            .into_iter()
            .for_each(|(kind, total)| runs(kind, index, total));
    }
    cuts.sort_unstable();
    cuts
}

/// The inputs that two single cuts of vertices, edges, rows or columns give.
pub fn double_cuts(target: Target, cases: &[Case]) -> impl Iterator<Item = Vec<Case>> {
    let once = move |cases: &[Case]| {
        let single = cuts(cases)
            .into_iter()
            .filter(|cut| cut.len == 1 && cut.kind <= Kind::Columns);
        single
            .take(40)
            .filter_map(|cut| cut.apply(target, cases))
            .collect::<Vec<_>>()
    };
    once(cases).into_iter().flat_map(move |cases| once(&cases))
}

impl Cut {
    /// The smaller input, if this cut changes anything and leaves it valid.
    pub fn apply(self, target: Target, cases: &[Case]) -> Option<Vec<Case>> {
        let (run, mut smaller) = (self.start.0..self.start.0 + self.len, cases.to_vec());
        match &mut smaller[self.case] {
            _ if self.kind == Kind::Cases => {
                drop(smaller.drain(run.start..run.end.min(cases.len())))
            }
            Case::Graph { vertices, edges } => self.on_graph(target, run, vertices, edges),
            Case::Grid { columns, cells } => self.on_grid(run, columns, cells),
        }
        (!smaller.is_empty() && smaller != cases && smaller.iter().all(|case| target.allows(case)))
            .then_some(smaller)
    }

    fn on_graph(
        self,
        target: Target,
        run: Range<usize>,
        vertices: &mut u32,
        edges: &mut Vec<(u32, u32)>,
    ) {
        let (chosen, last) = (
            run.start.min(edges.len())..run.end.min(edges.len()),
            *vertices - 1,
        );
        let mut kept = vec![true; *vertices as usize];
        match self.kind {
            Kind::Sort => edges.sort_unstable(),
            Kind::Edges => drop(edges.drain(chosen)),
            Kind::Vertices => kept
                .iter_mut()
                .skip(run.start)
                .take(run.len())
                .for_each(|kept| *kept = false),
            _ => {
                // A group goes by its lowest vertex, unless that would lose lala's goal.
                let mut groups = groups(*vertices, &edges[chosen]);
                let goal = Some(groups[last as usize])
                    .filter(|&group| target == Target::Lala && group != 0);
                groups
                    .iter_mut()
                    .filter(|group| Some(**group) == goal)
                    .for_each(|group| *group = last);
                edges
                    .iter_mut()
                    .for_each(|(a, b)| (*a, *b) = (groups[*a as usize], groups[*b as usize]));
                kept = (0..)
                    .zip(groups)
                    .map(|(vertex, group)| vertex == group)
                    .collect();
            }
        }
        edges.retain(|&(a, b)| kept[a as usize] && kept[b as usize]);
        if target.is_connected() {
            let (groups, first) = (
                groups(*vertices, edges),
                kept.iter().position(|&kept| kept).unwrap_or(0),
            );
            kept.iter_mut()
                .zip(groups)
                .for_each(|(kept, group)| *kept &= group as usize == first);
            edges.retain(|&(a, _)| kept[a as usize]);
        }
        let numbers: Vec<_> = kept
            .iter()
            .scan(0, |next, &kept| {
                Some(std::mem::replace(next, *next + u32::from(kept)))
            })
            .collect();
        *vertices = kept.iter().filter(|&&kept| kept).count() as u32;
        edges
            .iter_mut()
            .for_each(|(a, b)| (*a, *b) = (numbers[*a as usize], numbers[*b as usize]));
        target.simplify(edges);
    }

    fn on_grid(self, run: Range<usize>, columns: &mut usize, cells: &mut Vec<i8>) {
        let change = |(index, &points): (usize, &i8)| match self.kind {
            Kind::Csr => (!run.contains(&(index / *columns))).then_some(points),
            Kind::Columns => (!run.contains(&(index % *columns))).then_some(points),
            _ if points <= 0 || !run.contains(&index) => Some(points),
            Kind::Parity => Some(2 - points % 2),
            Kind::Lower => Some(points - (points / 4).max(i8::from(points > 1))),
            _ => Some(0),
        };
        *cells = cells.iter().enumerate().filter_map(change).collect();
        if self.kind == Kind::Columns {
            *columns -= run.end.min(*columns) - run.start;
        }
    }
}

/// For each vertex, the lowest one that `edges` join it to.
fn groups(vertices: u32, edges: &[(u32, u32)]) -> Vec<u32> {
    let mut above: Vec<u32> = (0..vertices).collect();
    let root = |above: &mut [u32], mut vertex: u32| {
        while above[vertex as usize] != vertex {
            above[vertex as usize] = above[above[vertex as usize] as usize];
            vertex = above[vertex as usize];
        }
        vertex
    };
    for &(a, b) in edges {
        let (a, b) = (root(&mut above, a), root(&mut above, b));
        above[a.max(b) as usize] = a.min(b);
    }
    (0..vertices)
        .map(|vertex| root(&mut above, vertex))
        .collect()
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;
    use crate::stress::Random;

    /// The statements' conditions, by plain means.
    fn assert_valid(target: Target, case: &Case) {
        let (n, edges) = match case {
            Case::Graph { vertices, edges } => (*vertices, edges),
            Case::Grid { columns, cells } => {
                assert!(
                    cells.len() % columns == 0 && cells.iter().all(|cell| (-1..100).contains(cell))
                );
                return assert_eq!(cells.iter().filter(|&&cell| cell == -1).count(), 1);
            }
        };
        let both = edges
            .iter()
            .flat_map(|&(a, b)| [Some((a, b)), (!target.is_directed()).then_some((b, a))])
            .flatten();
        let arcs: std::collections::HashSet<_> = both.clone().collect();
        assert!(
            arcs.len() == both.count() && edges.iter().all(|&(a, b)| a != b && a.max(b) < n),
            "{case:?}"
        );
        assert!(
            (1..=target.most_edges(n)).contains(&(edges.len() as u64)),
            "{case:?}"
        );
        let graph = crate::Graph::directed(n, arcs).unwrap();
        assert!(
            !target.is_connected() || !crate::internal::depths(&graph, 0).unwrap().contains(&0),
            "{case:?}"
        );
        let token = crate::token(&graph, [0]).unwrap();
        assert!(
            target != Target::Dag || (0..n).all(|vertex| token.nimber_at(vertex).is_some()),
            "{case:?}"
        );
    }

    #[test]
    #[cfg_attr(miri, ignore)]
    fn every_shape_and_every_cut_is_valid() {
        let random = &mut Random::new(70, 0);
        for (&target, &shape) in Target::value_variants()
            .iter()
            .flat_map(|t| t.shapes().iter().map(move |s| (t, s)))
        {
            assert_valid(
                target,
                &target.make(shape, target.limits().0, false, random),
            );
            for size in 2..12 {
                let cases = [target.make(shape, size, size % 3 > 0, random)];
                let smaller = cuts(&cases)
                    .into_iter()
                    .filter_map(|cut| cut.apply(target, &cases))
                    .flatten();
                smaller
                    .chain(cases.clone())
                    .for_each(|case| assert_valid(target, &case));
            }
        }
    }
}
