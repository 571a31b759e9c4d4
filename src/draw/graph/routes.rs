//! Finds the curve of an edge: the least bent one that crosses the fewest other vertices.

use super::part::Edge;
use crate::draw::svg::{Bounds, Curve, Point, Rect};

/// The bends that are tried, in this order and in units of `BEND`. A positive one is to the left.
const BENDS: &[i8] = &[0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5];
const LEFT_BENDS: &[i8] = &[1, 2, 3, 4, 5];
const BEND: f64 = 13.0;
/// A curve that comes so near to a vertex crosses it.
const CLEARANCE: f64 = 5.0;
/// A curve is looked at in so many steps to trim its ends. Every other one is enough to find a crossing.
const SAMPLE_STEPS: u8 = 100;
const CROSSING_STRIDE: usize = 2;

/// A loop leaves and enters the right side of its vertex, so far above and below the middle.
const LOOP_OPENING: f64 = 12.0;
/// It starts so far within that side, and ends so far outside.
const LOOP_SLANT: f64 = 1.0;
/// How far out its control point is.
const LOOP_REACH: f64 = 52.0;

/// Whether an edge has its way to itself.
#[derive(Clone, Copy)]
pub enum Traffic {
    OneWay,
    /// It keeps left, to leave room for one that comes back.
    TwoWay,
}

/// The curve of `edge`, from the border of one of the `boxes` to the border of another.
pub fn route(boxes: &[Rect], edge: Edge, traffic: Traffic) -> Curve {
    if edge.is_loop() {
        return loop_at(boxes[edge.from]);
    }
    let curve = least_crossing(boxes, edge, traffic);
    let is_outside = |place: usize, parameter: f64| !boxes[place].covers(curve.at(parameter), 0.0);
    let leaves = parameters().find(|&parameter| is_outside(edge.from, parameter));
    let arrives = parameters().rfind(|&parameter| is_outside(edge.to, parameter));
    curve.between(leaves.unwrap_or(0.0), arrives.unwrap_or(1.0))
}

fn loop_at(vertex: Rect) -> Curve {
    let side = Point::new(vertex.right(), vertex.center.y);
    Curve {
        start: side.shifted(-LOOP_SLANT, -LOOP_OPENING),
        control: Point::new(side.x + LOOP_REACH, side.y),
        end: side.shifted(LOOP_SLANT, LOOP_OPENING),
    }
}

/// The best curve between the middles of the edge's ends.
fn least_crossing(boxes: &[Rect], edge: Edge, traffic: Traffic) -> Curve {
    let bends = match traffic {
        Traffic::OneWay => BENDS,
        Traffic::TwoWay => LEFT_BENDS,
    };
    let start = boxes[edge.from].center;
    let end = boxes[edge.to].center;
    let bent = |bend: i8| Curve::bent(start, end, f64::from(bend) * BEND);

    let mut best = bent(bends[0]);
    let mut fewest = usize::MAX;
    for &bend in bends {
        let curve = bent(bend);
        let crossed = crossings(boxes, edge, curve);
        if crossed == 0 {
            return curve;
        }
        if crossed < fewest {
            best = curve;
            fewest = crossed;
        }
    }
    best
}

/// How many vertices a curve for `edge` crosses, beside its ends.
fn crossings(boxes: &[Rect], edge: Edge, curve: Curve) -> usize {
    let parameters = parameters().step_by(CROSSING_STRIDE);
    let samples: Vec<Point> = parameters.map(|parameter| curve.at(parameter)).collect();
    let bounds = Bounds::of(samples.iter().copied());
    let mut crossed = 0;
    for (place, vertex) in boxes.iter().enumerate() {
        let is_end = place == edge.from || place == edge.to;
        let is_near = vertex.covers(bounds.nearest(vertex.center), CLEARANCE);
        if !is_end && is_near && samples.iter().any(|&point| vertex.covers(point, CLEARANCE)) {
            crossed += 1;
        }
    }
    crossed
}

fn parameters() -> impl DoubleEndedIterator<Item = f64> {
    (0..=SAMPLE_STEPS).map(|step| f64::from(step) / f64::from(SAMPLE_STEPS))
}
