//! The HTML page. Every step is written out in full, and the script only chooses which one is shown.

pub(super) mod alternatives;
mod definitions;
pub(super) mod ranking;

use std::collections::BTreeSet;

use self::alternatives::Alternatives;
use self::definitions::Definitions;
use super::Drawing;
use super::figure::{Figure, Moment, View};
use super::graph::Springs;
use super::grid::Camera;
use super::ledger::Ledger;
use super::legend::{Usage, list_items};
use super::svg::{FONT, Frame};
use super::view::view;
use crate::answer::{Position, Tone};
use crate::board::Board;
use crate::error::{Result, capital};
use crate::session::Story;

/// A page about a story of the `game` with this name.
pub fn page(game: &str, board: Board, story: &Story) -> Result<Drawing> {
    let ledger = Ledger::new(&story.limits);
    let start = story.start();
    let scene = story.scene(&*start)?;
    let mut springs = Springs::default();

    let mut steps = Steps {
        story,
        ledger: &ledger,
        view: view(
            board,
            story,
            &scene,
            Camera::Following,
            &mut springs,
            &ledger,
        )?,
        alternatives: Alternatives::new(board, &story.limits, &ledger),
        definitions: Definitions::default(),
        sections: String::new(),
        tones: BTreeSet::new(),
        note: None,
        headline: String::new(),
    };
    story.replay(|after, position| steps.add(after, position))?;

    let sentence = ledger.escape(&steps.headline)?;
    // It is both the title and the heading.
    ledger.hold_markup(&sentence)?;
    ledger.hold_markup(&sentence)?;
    let mut reason = start.rules();
    let mut style = String::from(include_str!("page.css"));
    if !story.is_question {
        reason += &format!(" {}", start.reason());
        if let Some(answer) = start.judges_answer() {
            reason += &format!(" {answer}");
        }
        style += include_str!("values.css");
    }
    let legend = steps.view.legend(&Usage {
        scene: &scene,
        tones: &steps.tones,
        players: start.players(),
        plies: &story.plies,
    });
    let is_whole = steps.view.is_whole();
    let text = format!(
        include_str!("page.html"),
        base_style = include_str!("base.css"),
        style = style,
        script = include_str!("page.js"),
        game = capital(game),
        sentence = sentence,
        reason = ledger.escape(&reason)?,
        legend = list_items(&legend),
        note = steps.note.unwrap_or_default().trim_end(),
        definitions = steps.definitions.into_markup(),
        sections = steps.sections,
    );
    Ok(Drawing { text, is_whole })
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
    /// What is said of the position at which the page opens.
    headline: String,
}

impl Steps<'_> {
    /// Adds the section of the position after so many plies.
    fn add(&mut self, after: usize, position: &dyn Position) -> Result<()> {
        let figure = self.view.draw(&Moment {
            scene: self.story.scene(position)?,
            pieces: position.pieces(),
            after,
            marked: after.saturating_sub(1)..after,
        })?;
        // A question is about the position after the given moves.
        let opening = if self.story.is_question {
            self.story.given
        } else {
            0
        };
        let mut hidden = " hidden";
        if after == opening {
            hidden = "";
            self.headline = self.story.headline(position);
        }
        let drawing = self.drawing(&figure)?;
        self.write(&format!(
            "<section{hidden}><figure>{drawing}</figure>\n<div>"
        ))?;
        self.tones.extend(figure.tones);
        self.note = figure.note;

        self.write_last_ply(after)?;
        if !self.story.is_question {
            self.write_values(after, position)?;
        }
        self.write("</div></section>\n")
    }

    /// Tells what the last ply, the position after it and each of its moves are worth.
    fn write_values(&mut self, after: usize, position: &dyn Position) -> Result<()> {
        if let Some(ply) = self.story.plies[..after].last() {
            self.write_paragraph("<p>", &ply.verdict(position.players()))?;
        }
        self.write_paragraph("<p>", &position.sentence())?;
        let next = self.story.plies.get(after).map(|ply| &ply.choice);
        if next.is_none()
            && let Some(cut) = &self.story.cut
        {
            self.write_paragraph("<p>", cut)?;
        }
        let table = self.alternatives.table(position, next)?;
        self.write(&table)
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
    fn write_last_ply(&mut self, after: usize) -> Result<()> {
        let Some(ply) = self.story.plies[..after].last() else {
            return self.write_paragraph(r#"<p class="told">"#, "The start.");
        };
        let class = if ply.mistake { "told mistake" } else { "told" };
        self.write_paragraph(&format!(r#"<p class="{class}">Ply {after}. "#), &ply.told)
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
