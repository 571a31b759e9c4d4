//! The HTML page on which a person plays. Its script follows the links of an [`Excerpt`], and knows no rule.

use super::excerpt::{Coverage, Excerpt};
use crate::answer::own::OwnGame;
use crate::draw::svg::escape;
use crate::error::{Result, count};

pub fn page(game: &OwnGame) -> Result<String> {
    let excerpt = Excerpt::of(game)?;
    let positions = count(excerpt.len() as u64, "position");
    let coverage = match excerpt.coverage {
        Coverage::Whole => format!("This page holds the whole game: {positions}."),
        Coverage::AgainstPerfectPlay => format!(
            "This page holds every game against its own play: {positions}. If you play both sides, it says when play leaves them."
        ),
        Coverage::NearTheStart => format!(
            "This page holds only {positions} near the start, and says when play leaves them."
        ),
    };
    let untitled = if game.is_puzzle() {
        "Solve the puzzle"
    } else {
        "Play against perfect play"
    };

    let data = serde_json::to_string(&excerpt).expect("an excerpt is only text, numbers and lists");
    // Only a `<` can end a script element or open a comment in it. In JSON there is none outside a string.
    let data = data.replace('<', "\\u003c");
    Ok(format!(
        include_str!("page.html"),
        base_style = include_str!("../page/base.css"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        title = escape(game.title.as_deref().unwrap_or(untitled)),
        rules = escape(game.rules.as_deref().unwrap_or_default()),
        coverage = coverage,
        data = data,
    ))
}
