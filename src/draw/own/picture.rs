//! The SVG picture: the best line as rows of cards, with a title, a legend and a caption.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::card::{Card, widest};
use super::tone;
use crate::answer::own::{OwnGame, OwnPosition};
use crate::answer::{Play, Tell, Tone};
use crate::draw::DEFAULT_LINE;
use crate::draw::figure::Figure;
use crate::draw::legend::Entry;
use crate::draw::picture::sheet::{CAPTION, HeadedFigure, Sheet, TITLE};
use crate::draw::svg::{self, Frame, Point, Rect, Size};
use crate::error::Result;
use crate::session::Story;
use crate::solver::Monitor;

/// A row holds as many cards as fit in this width, and one at least.
const MAX_ROW_WIDTH: f64 = 1000.0;
const CARD_GAP: f64 = 12.0;

const MEANINGS: [(Tone, &str); 3] = [
    (Tone::Won, "the move wins"),
    (Tone::Drawn, "it draws"),
    (Tone::Lost, "it loses"),
];

pub fn picture(game: &OwnGame) -> Result<String> {
    let start = OwnPosition::start(game)?;
    let (cards, cut) = best_line(game)?;
    let title = match &game.title {
        Some(title) => format!("{title}: {}", start.sentence()),
        None => start.sentence(),
    };
    let figure = arrange(&cards);
    let used = MEANINGS
        .iter()
        .filter(|(tone, _)| figure.tones.contains(tone));
    let legend = Vec::from_iter(used.map(|&(tone, meaning)| Entry::of_tone(tone, meaning)));
    let heading = String::new();
    let figures = [HeadedFigure { heading, figure }];

    let mut sheet = Sheet::new(&figures);
    sheet.add_paragraph(&title, &TITLE);
    sheet.add_figures(&figures);
    sheet.add_legend(&legend);
    sheet.add_paragraph(game.rules.as_deref().unwrap_or_default(), &CAPTION);
    let reading = "Best play reads from left to right, and takes the move that is marked.";
    sheet.add_paragraph(&format!("{reading} {}", start.reason()), &CAPTION);
    sheet.add_paragraph(&cut.unwrap_or_default(), &CAPTION);
    Ok(sheet.finish(&svg::escape(&title)))
}

/// A card for each position of best play, and why they stop before the game does.
fn best_line(game: &OwnGame) -> Result<(Vec<Card>, Option<String>)> {
    let max_plies = usize::from(DEFAULT_LINE);
    let mut monitor = Monitor::new(&game.limits);
    let mut position = OwnPosition::start(game)?;
    let mut seen = HashSet::default();
    let mut cards = Vec::new();
    loop {
        monitor.check("following best play", cards.len(), max_plies, 0)?;
        let best = position.best()?;
        if !seen.insert((position.id(), position.turn())) {
            return Ok((cards, Some(Story::REPEATS.into())));
        }
        if best.is_some() && cards.len() == max_plies {
            return Ok((cards, Some(Story::cut_after(max_plies))));
        }
        cards.push(Card::new(&position, cards.len() + 1, &game.limits)?);
        match best {
            Some(choice) => position.play(&choice)?,
            None => return Ok((cards, None)),
        }
    }
}

/// Puts the cards in rows. All are as wide as the widest, and those of a row as high as its highest.
fn arrange(cards: &[Card]) -> Figure {
    let width = widest(cards.iter().map(Card::width)).ceil();
    let stride = width + CARD_GAP;
    let columns = ((MAX_ROW_WIDTH + CARD_GAP) / stride) as usize;
    let columns = columns.clamp(1, cards.len());

    let mut fragments = Vec::new();
    let mut top = 0.0;
    for row in cards.chunks(columns) {
        let height = widest(row.iter().map(Card::height)).ceil();
        for (column, card) in row.iter().enumerate() {
            let center = Point::new(column as f64 * stride + width / 2.0, top + height / 2.0);
            fragments.push(
                card.draw(Rect::new(center, Size::new(width, height)))
                    .into(),
            );
        }
        top += height + CARD_GAP;
    }
    let values = cards.iter().flat_map(Card::values);
    Figure {
        frame: Frame {
            left: 0.0,
            top: 0.0,
            width: columns as f64 * stride - CARD_GAP,
            height: top - CARD_GAP,
        },
        fragments,
        tones: BTreeSet::from_iter(values.map(|value| tone(value.outcome()))),
        note: None,
    }
}
