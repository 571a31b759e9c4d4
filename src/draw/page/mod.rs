//! The HTML page. Every step is written out in full, and the script only chooses which one is shown.

pub(super) mod alternatives;
mod definitions;
mod ranking;

use std::collections::BTreeSet;

use self::alternatives::Alternatives;
use self::definitions::Definitions;
use super::figure::{Figure, Moment, View};
use super::grid::Camera;
use super::ledger::Ledger;
use super::legend::{Entry, SAMPLE, legend};
use super::svg::{self, FONT, Frame, Size};
use super::view::view;
use crate::answer::{Position, Tone};
use crate::board::Board;
use crate::error::{Result, capital};
use crate::session::Story;

/// A page about a story of the `game` with this name.
pub fn page(game: &str, board: Board, story: &Story) -> Result<String> {
    let ledger = Ledger::new(&story.limits);
    let start = story.start();
    let scene = start.scene(&story.limits)?;

    let sentence = start.sentence();
    let sentence = ledger.escape(&sentence)?;
    // It is both the title and the heading.
    ledger.hold_markup(&sentence)?;
    ledger.hold_markup(&sentence)?;
    let reason = format!("{} {}", start.rules(), start.reason());

    let mut steps = Steps {
        story,
        ledger: &ledger,
        view: view(board, story, &scene, Camera::Following, &ledger)?,
        alternatives: Alternatives::new(board, &story.limits, &ledger),
        definitions: Definitions::default(),
        sections: String::new(),
        tones: BTreeSet::new(),
        note: None,
    };
    story.replay(|after, position| steps.add(after, position))?;

    let legend = legend(&scene, &steps.tones, start.players(), &story.plies);
    Ok(format!(
        include_str!("page.html"),
        base_style = include_str!("base.css"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        game = capital(game),
        sentence = sentence,
        reason = ledger.escape(&reason)?,
        legend = legend.iter().map(list_item).collect::<String>(),
        note = steps.note.unwrap_or_default(),
        definitions = steps.definitions.into_markup(),
        sections = steps.sections,
    ))
}

/// The steps of a page while they are written: a section for each position.
struct Steps<'a> {
    story: &'a Story<'a>,
    ledger: &'a Ledger<'a>,
    view: Box<dyn View + 'a>,
    alternatives: Alternatives<'a>,
    definitions: Definitions,
    sections: String,
    /// The tones that the figures use.
    tones: BTreeSet<Tone>,
    /// What the figures leave out.
    note: Option<String>,
}

impl Steps<'_> {
    /// Adds the section of the position after so many plies.
    fn add(&mut self, after: usize, position: &dyn Position) -> Result<()> {
        let figure = self.view.draw(&Moment {
            scene: position.scene(&self.story.limits)?,
            pieces: position.pieces(),
            after,
            marked: after.saturating_sub(1)..after,
        })?;
        let hidden = if after == 0 { "" } else { " hidden" };
        let drawing = self.drawing(&figure)?;
        self.write(&format!(
            "<section{hidden}><figure>{drawing}</figure>\n<div>"
        ))?;
        self.tones.extend(figure.tones);
        self.note = figure.note;

        self.write_last_ply(after, position.players())?;
        self.write_paragraph("<p>", &position.sentence())?;
        let next = self.story.plies.get(after).map(|ply| &ply.choice);
        if next.is_none()
            && let Some(cut) = &self.story.cut
        {
            self.write_paragraph("<p>", cut)?;
        }
        let table = self.alternatives.table(position, next)?;
        self.write(&table)?;
        self.write("</div></section>\n")
    }

    /// A figure as an `svg` element.
    fn drawing(&mut self, figure: &Figure) -> Result<String> {
        let mut elements = String::new();
        for fragment in &figure.fragments {
            elements += &self.definitions.refer_to(fragment, self.ledger)?;
        }
        let Frame {
            left,
            top,
            width,
            height,
        } = figure.frame;
        Ok(format!(
            r#"<svg viewBox="{left} {top} {width} {height}" style="--width:{width}px" role="img" aria-label="The board" {FONT}>{elements}</svg>"#
        ))
    }

    /// Tells how the position after so many plies has come about.
    fn write_last_ply(&mut self, after: usize, players: &[&str]) -> Result<()> {
        let Some(ply) = self.story.plies[..after].last() else {
            return self.write_paragraph(r#"<p class="told">"#, "The start.");
        };
        let class = if ply.mistake { "told mistake" } else { "told" };
        self.write_paragraph(&format!(r#"<p class="{class}">Ply {after}. "#), &ply.told)?;
        self.write_paragraph("<p>", &ply.verdict(players))
    }

    /// Writes the markup that opens a paragraph, and then its plain `text`.
    fn write_paragraph(&mut self, opening: &str, text: &str) -> Result<()> {
        self.write(opening)?;
        self.write(&self.ledger.escape(text)?)?;
        self.write("</p>")
    }

    fn write(&mut self, markup: &str) -> Result<()> {
        self.ledger.hold_markup(markup)?;
        self.sections += markup;
        Ok(())
    }
}

fn list_item(Entry { sample, meaning }: &Entry) -> String {
    let Size { width, height } = SAMPLE;
    let meaning = svg::escape(meaning);
    format!(
        r#"<li><svg viewBox="0 0 {width} {height}" aria-hidden="true">{sample}</svg>{meaning}</li>"#
    )
}
