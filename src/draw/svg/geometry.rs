//! Points and rectangles.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn shifted(self, right: f64, down: f64) -> Self {
        Self::new(self.x + right, self.y + down)
    }

    /// The point that lies this `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self.shifted((other.x - self.x) * share, (other.y - self.y) * share)
    }

    pub fn distance(self, other: Self) -> f64 {
        (other.x - self.x).hypot(other.y - self.y)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

impl Size {
    pub const fn new(width: f64, height: f64) -> Self {
        Self { width, height }
    }

    pub const fn square(side: f64) -> Self {
        Self::new(side, side)
    }
}

/// A rectangle, known by its middle.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub center: Point,
    pub size: Size,
}

impl Rect {
    pub const fn new(center: Point, size: Size) -> Self {
        Self { center, size }
    }

    pub fn left(self) -> f64 {
        self.center.x - self.size.width / 2.0
    }

    pub fn right(self) -> f64 {
        self.center.x + self.size.width / 2.0
    }

    pub fn top(self) -> f64 {
        self.center.y - self.size.height / 2.0
    }

    pub fn bottom(self) -> f64 {
        self.center.y + self.size.height / 2.0
    }

    /// The point of the rectangle that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        let min = Point::new(self.left(), self.top());
        let max = Point::new(self.right(), self.bottom());
        Bounds { min, max }.nearest(point)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left() < other.right()
            && other.left() < self.right()
            && self.top() < other.bottom()
            && other.top() < self.bottom()
    }

    /// Whether `point` is inside, or less than `margin` outside.
    pub fn covers(self, point: Point, margin: f64) -> bool {
        (point.x - self.center.x).abs() < self.size.width / 2.0 + margin
            && (point.y - self.center.y).abs() < self.size.height / 2.0 + margin
    }
}

/// The part of the plane that a figure takes: its `viewBox`.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

/// The bounding box of some points.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    min: Point,
    max: Point,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let mut min = Point::new(f64::MAX, f64::MAX);
        let mut max = Point::new(f64::MIN, f64::MIN);
        for Point { x, y } in points {
            min = Point::new(min.x.min(x), min.y.min(y));
            max = Point::new(max.x.max(x), max.y.max(y));
        }
        Self { min, max }
    }

    pub fn height(self) -> f64 {
        self.max.y - self.min.y
    }

    /// The point of the box that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        let x = point.x.max(self.min.x).min(self.max.x);
        let y = point.y.max(self.min.y).min(self.max.y);
        Point::new(x, y)
    }

    /// The box in whole pixels.
    pub fn frame(self) -> Frame {
        Frame {
            left: self.min.x.round(),
            top: self.min.y.round(),
            width: (self.max.x - self.min.x).round(),
            height: self.height().round(),
        }
    }
}
