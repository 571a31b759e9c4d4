//! The colours. They are tints of Okabe and Ito's, for the colour-blind, and each comes with a shape or a sign.

use crate::answer::Tone;

/// The colour of the text around a drawing, which a dark page changes.
pub const FOREGROUND: &str = "currentColor";
/// Words on a tint, and the foreground of a picture.
pub const DARK: &str = "#1d2330";
pub const WHITE: &str = "#fff";
pub const GREY: &str = "#6b7280";
pub const BLUE: &str = "#0072b2";
pub const BROWN: &str = "#9a5b00";
pub const VERMILION: &str = "#d55e00";
/// A goal.
pub const GREEN: &str = "#00875f";
/// A pair of vertices, and its border.
pub const PAIR: &str = "#b3e6d3";
pub const PAIR_EDGE: &str = "#3aa981";
/// The time at which a spread comes.
pub const EMBER: &str = "#9c2f00";
/// The cells that a spread has yet to reach, from the first to the last.
pub const HEAT: [&str; 6] = [
    "#f8b98b", "#fac79b", "#fcd5ac", "#fde2bf", "#feedd3", "#fff7e8",
];
/// The walls of a maze. On a map they are lighter, so that the route stands out.
pub const WALL: &str = "#4c5568";
pub const MAP_WALL: &str = "#9aa1b0";
/// The line around a panel.
pub const RULE: &str = "#d5d9df";
/// The line around an empty cell.
pub const FAINT: &str = "#dfe2e7";
/// A line on `GREY`.
pub const SILVER: &str = "#b6bbc4";

/// How a player's moves and pieces look. The players differ in more than colour.
pub struct PlayerStyle {
    pub arrow_color: &'static str,
    /// The attributes of an arrow's shaft.
    pub arrow_stroke: &'static str,
    /// Those of a route through a maze, whose steps must join.
    pub route_stroke: &'static str,
    pub badge_color: &'static str,
    pub badge_radius: u8,
}

/// The first player's arrows are solid and their badges round. The second's are dashed and square.
pub const PLAYER_STYLES: [PlayerStyle; 2] = [
    PlayerStyle {
        arrow_color: FOREGROUND,
        arrow_stroke: r#"stroke-width="3""#,
        route_stroke: r#"stroke-width="3" stroke-linecap="round""#,
        badge_color: DARK,
        badge_radius: 9,
    },
    PlayerStyle {
        arrow_color: "#c2478f",
        arrow_stroke: r#"stroke-width="3" stroke-dasharray="7 3""#,
        route_stroke: r#"stroke-width="3" stroke-dasharray="5 2""#,
        badge_color: "#a32d73",
        badge_radius: 2,
    },
];

/// The colour of a vertex or a cell.
pub fn fill(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain | Tone::Drawn | Tone::Open => "#ffffff",
        Tone::Won | Tone::Inner => "#bfe1f6",
        Tone::Lost => "#fcd98f",
        Tone::Away => "#e4e6ea",
        Tone::Spent => "#f4906a",
        Tone::Filled => "#c9cdd4",
        Tone::Idle => GREY,
        Tone::Critical => "#f0a81e",
        Tone::Goal => BLUE,
    }
}
