//! The SVG picture: a title, one figure or a few, a legend and a caption.

mod panels;
pub(super) mod sheet;

use std::collections::BTreeSet;

use self::panels::{Panel, panels};
use self::sheet::{CAPTION, HeadedFigure, Sheet, TITLE};
use super::Drawing;
use super::figure::{Figure, Moment, View};
use super::graph::Springs;
use super::grid::Camera;
use super::ledger::Ledger;
use super::legend::Usage;
use super::view::view;
use crate::board::Board;
use crate::error::Result;
use crate::session::Story;

/// The mistakes that a caption tells of.
const MAX_MISTAKES: usize = 5;
/// The given moves that the caption of a question tells of.
const MAX_MOVES_TOLD: usize = 12;

/// What is taken from a story's positions.
#[derive(Default)]
struct Content {
    title: String,
    /// The first paragraphs of the caption.
    explanation: Vec<String>,
    figures: Vec<HeadedFigure>,
}

/// The position after the given moves, and the line from there.
pub fn picture(board: Board, story: &Story) -> Result<Drawing> {
    let ledger = Ledger::new(&story.limits);
    let start = story.start();
    let scene = story.scene(&*start)?;
    let mut springs = Springs::default();
    let mut view = view(board, story, &scene, Camera::Fixed, &mut springs, &ledger)?;
    let panels = panels(board, story, scene.setup, view.span());
    let content = gather(story, &panels, &mut *view, &ledger)?;
    let shown = panels.last().map_or(0, |panel| panel.marked.end);

    let mut tones = BTreeSet::new();
    for headed in &content.figures {
        tones.extend(&headed.figure.tones);
    }
    let legend = view.legend(&Usage {
        scene: &scene,
        tones: &tones,
        players: start.players(),
        plies: &story.plies[..shown],
    });

    let mut sheet = Sheet::new(&content.figures);
    sheet.add_paragraph(&content.title, &TITLE);
    sheet.add_figures(&content.figures);
    sheet.add_legend(&legend);
    for paragraph in &content.explanation {
        sheet.add_paragraph(paragraph, &CAPTION);
    }
    for paragraph in mistakes(story, start.players()) {
        sheet.add_paragraph(&paragraph, &CAPTION);
    }
    let omissions = omissions(board, story, &content.figures[0].figure, shown);
    sheet.add_paragraph(&omissions, &CAPTION);
    Ok(Drawing {
        text: sheet.finish(&ledger.escape(&content.title)?),
        is_whole: view.is_whole(),
    })
}

/// Replays the story, and draws each panel when its moment comes.
fn gather(
    story: &Story,
    panels: &[Panel],
    view: &mut dyn View,
    ledger: &Ledger,
) -> Result<Content> {
    let mut content = Content::default();
    story.replay(|after, position| {
        if after == story.given {
            content.title = story.headline(position);
            let remark = if story.is_question {
                last_moves(story)
            } else {
                position.reason()
            };
            content.explanation = vec![position.rules(), remark];
            ledger.hold(content.title.len())?;
        }
        for panel in panels.iter().filter(|panel| panel.after == after) {
            let figure = view.draw(&Moment {
                scene: story.scene(position)?,
                pieces: position.pieces(),
                after,
                marked: panel.marked.clone(),
            })?;
            for fragment in &figure.fragments {
                ledger.hold(fragment.len())?;
                ledger.hold_markup(fragment)?;
            }
            let heading = panel.heading.clone();
            content.figures.push(HeadedFigure { heading, figure });
        }
        Ok(())
    })?;
    Ok(content)
}

/// The last of the given moves, in words.
fn last_moves(story: &Story) -> String {
    let untold = story.plies.len().saturating_sub(MAX_MOVES_TOLD);
    let numbered = (1..).zip(&story.plies).skip(untold);
    let told = numbered.map(|(number, ply)| format!("Ply {number}: {} ", ply.told));
    told.collect()
}

/// A paragraph for each of the first mistakes.
fn mistakes(story: &Story, players: &[&str]) -> impl Iterator<Item = String> {
    let numbered = (1..).zip(&story.plies);
    let mistakes = numbered.filter(|(_, ply)| ply.mistake).take(MAX_MISTAKES);
    mistakes.map(|(number, ply)| format!("Ply {number}: {} {}", ply.told, ply.verdict(players)))
}

/// What the picture leaves out: of the board, and of play beyond the plies that are `shown`.
fn omissions(board: Board, story: &Story, figure: &Figure, shown: usize) -> String {
    let of_play = match board {
        // Its route can be longer than the story, so its own note tells.
        Board::Graph(graph) if graph.maze().is_some() => None,
        Board::Graph(_) => why_the_line_ends(story, shown),
        Board::Grid(_) => next_ply(story),
    };
    let of_board = figure.note.as_deref().unwrap_or_default();
    format!("{of_board} {}", of_play.unwrap_or_default())
}

fn why_the_line_ends(story: &Story, shown: usize) -> Option<String> {
    if shown < story.plies.len() {
        return Some(Story::cut_after(shown));
    }
    story.cut.clone()
}

fn next_ply(story: &Story) -> Option<String> {
    let told = &story.plies.get(story.given)?.told;
    Some(format!("Ply {} of best play: {told}", story.given + 1))
}
