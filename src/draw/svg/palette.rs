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
    pub badge_color: &'static str,
    pub badge_radius: u8,
}

/// The first player's arrows are solid and their badges round. The second's are dashed and square.
pub const PLAYER_STYLES: [PlayerStyle; 2] = [
    PlayerStyle {
        arrow_color: FOREGROUND,
        arrow_stroke: r#"stroke-width="3""#,
        badge_color: DARK,
        badge_radius: 9,
    },
    PlayerStyle {
        arrow_color: "#c2478f",
        arrow_stroke: r#"stroke-width="3" stroke-dasharray="7 3""#,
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
        Tone::Filled => "#c9cdd4",
        Tone::Idle => GREY,
        Tone::Critical => "#f0a81e",
        Tone::Goal => BLUE,
    }
}
