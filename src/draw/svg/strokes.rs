//! Many level and upright strokes as one short path.

/// Path data in whole units. Each stroke starts relative to the end of the last, which takes few digits.
#[derive(Default)]
pub struct Strokes {
    data: String,
    /// Where the last stroke ends.
    x: i32,
    y: i32,
}

impl Strokes {
    /// Adds a stroke to the right.
    pub fn across(&mut self, x: i32, y: i32, len: i32) {
        self.move_to(x, y);
        self.data += &format!("h{len}");
        self.x += len;
    }

    /// Adds a stroke downwards.
    pub fn down(&mut self, x: i32, y: i32, len: i32) {
        self.move_to(x, y);
        self.data += &format!("v{len}");
        self.y += len;
    }

    /// The element, or nothing if there is no stroke.
    pub fn path(&self, attributes: &str) -> String {
        if self.data.is_empty() {
            return String::new();
        }
        format!(r#"<path d="{}" {attributes}/>"#, self.data)
    }

    fn move_to(&mut self, x: i32, y: i32) {
        self.data += &format!("m{} {}", x - self.x, y - self.y);
        self.x = x;
        self.y = y;
    }
}
