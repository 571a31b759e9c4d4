//! The SVG picture: a title, one figure or a few, a legend and a caption.

use std::collections::BTreeSet;
use std::ops::Range;

use super::ink::{self, Curve, DARK, FONT};
use super::{Figure, Subject, View, capital};
use crate::answer::{Scene, Story, Tone};
use crate::board::Board;
use crate::error::Result;

const MARGIN: f64 = 20.0;

/// The position after the given moves, and the line from there.
pub fn picture(subject: Subject) -> Result<String> {
    let Subject { story, answer, .. } = subject;
    let start = answer.start();
    let scene = start.scene()?;
    let mut view = subject.view(&scene, false);
    let panels = panels(subject, &scene, &*view);
    let (mut figures, mut title, mut caption) = (Vec::new(), String::new(), Vec::new());
    story.replay(answer, |after, position| {
        if after == story.given {
            (title, caption) = (position.sentence(), vec![format!("{} {}", position.rules(), position.reason())]);
        }
        for (_, marked) in panels.iter().filter(|panel| panel.0 == after) {
            figures.push(view.draw(&position.scene()?, after, marked.clone()));
        }
        Ok(())
    })?;

    let mistakes = (1..).zip(&story.plies).filter(|(_, ply)| ply.mistake).take(5);
    caption
        .extend(mistakes.map(|(number, ply)| format!("Ply {number}: {} {}", ply.told, ply.verdict(start.players()))));
    let shown = panels.last().map_or(0, |panel| panel.1.end);
    let cut = if shown < story.plies.len() { Some(Story::cut_after(shown)) } else { story.cut.clone() };
    let next =
        story.plies.get(story.given).map(|ply| format!("Best play goes on with ply {}: {}", story.given + 1, ply.told));
    let rest = if let Board::Grid(_) = subject.board { next } else { cut };
    caption.push(figures[0].note.iter().chain(&rest).map(|note| format!("{note} ")).collect());

    let [widest, tallest] = [2, 3].map(|side| figures.iter().map(|figure| figure.frame[side]).fold(0.0, f64::max));
    let columns = if widest < 720.0 { figures.len().min(2) } else { 1 };
    let mut sheet =
        Sheet { body: String::new(), width: (columns as f64 * (widest + MARGIN) - MARGIN).max(620.0), y: MARGIN };
    sheet.paragraph(&title, 17.0, r#"font-weight="bold""#);
    for (row, panels) in figures.chunks(columns).zip(panels.chunks(columns)) {
        for (column, (figure, (_, marked))) in row.iter().zip(panels).enumerate() {
            let heading = (figures.len() > 1).then(|| heading(marked, scene.setup));
            sheet.figure(figure, sheet.width * (column as f64 + 0.5) / columns as f64, heading);
        }
        sheet.y += tallest + if figures.len() > 1 { 40.0 } else { 14.0 };
    }
    let moved = story.plies[panels[0].1.start..shown].iter().filter(|ply| !ply.steps.is_empty()).map(|ply| ply.player);
    let tones = figures.iter().flat_map(|figure| figure.tones.iter().copied()).collect();
    sheet.legend(legend(&scene, &tones, start.players(), &moved.collect()));
    caption.iter().for_each(|paragraph| sheet.paragraph(paragraph, 13.0, ""));

    let (width, height, title) = (sheet.width + 2.0 * MARGIN, (sheet.y + MARGIN / 2.0).round(), ink::escape(&title));
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" color="{DARK}" fill="{DARK}" {FONT}>
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
{}</svg>
"##,
        sheet.body
    ))
}

/// For each figure: after how many plies it stands, and which plies it marks.
fn panels(Subject { story, board, .. }: Subject, scene: &Scene, view: &dyn View) -> Vec<(usize, Range<usize>)> {
    let (len, after) = (story.plies.len(), story.given.max(scene.setup).min(story.plies.len()));
    let (first, span, most) = match board {
        Board::Grid(_) => (after, 1, 1),
        // Marks that change are worth a figure for each round, if there are few.
        _ if scene.setup > 0 => (after, ((len - after).div_ceil(8) * 2).clamp(2, 6), 4),
        _ => (after.saturating_sub(view.span() / 2), view.span(), 3),
    };
    let starts = (first..len.max(first + 1)).step_by(span).take(most);
    starts.map(|start| (start.max(after), start..len.min(start + span))).collect()
}

fn heading(marked: &Range<usize>, setup: usize) -> String {
    let (unit, units, first, last) = match setup {
        0 => ("Ply", "Plies", marked.start + 1, marked.end),
        _ => ("Round", "Rounds", (marked.start - setup) / 2 + 1, (marked.end - setup).div_ceil(2)),
    };
    if first == last { format!("{unit} {first}") } else { format!("{units} {first} to {last}") }
}

/// Samples, each 36 wide and 20 high, with their meanings.
pub(super) fn legend(
    scene: &Scene,
    tones: &BTreeSet<Tone>,
    players: &[&str],
    movers: &BTreeSet<usize>,
) -> Vec<(String, String)> {
    let kinds = scene.legend.iter().filter(|(tone, _)| tones.contains(tone));
    let sample = |tone| ink::shape(tone, [18.0, 10.0], [if tone >= Tone::Open { 18.0 } else { 30.0 }, 18.0]);
    let arrow = |&player: &usize| {
        (
            Curve::new([1.0, 10.0], [35.0, 10.0], 0.0).arrow(player),
            format!("{}: a move, with its number", capital(players[player])),
        )
    };
    kinds.map(|&(tone, meaning)| (sample(tone), meaning.into())).chain(movers.iter().map(arrow)).collect()
}

/// A picture that is filled from the top.
struct Sheet {
    body: String,
    width: f64,
    y: f64,
}

impl Sheet {
    fn text(&mut self, x: f64, size: f64, more: &str, text: &str) {
        let (x, y) = (MARGIN + x, self.y + size);
        self.body +=
            &format!("<text x=\"{x:.0}\" y=\"{y:.0}\" font-size=\"{size}\" {more}>{}</text>\n", ink::escape(text));
    }

    fn paragraph(&mut self, text: &str, size: f64, more: &str) {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace().map(|word| ink::shorten(word, 36)).take(400) {
            match lines.last_mut() {
                Some(line) if ink::width(&format!("{line} {word}"), size * 1.08) <= self.width.min(1100.0) => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.into()),
            }
        }
        for line in &lines {
            self.text(0.0, size, more, line);
            self.y += size * 1.4;
        }
        self.y += if lines.is_empty() { 0.0 } else { size * 0.7 };
    }

    fn figure(&mut self, figure: &Figure, middle: f64, heading: Option<String>) {
        let ([left, top, width, _], mut y) = (figure.frame, self.y);
        if let Some(heading) = heading {
            self.body += &ink::label([MARGIN + middle, y + 12.0], 14.0, r#"font-weight="bold""#, &heading);
            y += 26.0;
        }
        let (x, y) = (MARGIN + middle - width / 2.0 - left, y - top);
        self.body += &format!("<g transform=\"translate({x:.0} {y:.0})\">\n{}\n</g>\n", figure.pieces.join("\n"));
    }

    fn legend(&mut self, entries: Vec<(String, String)>) {
        let mut x = 0.0;
        for (sample, meaning) in entries {
            let width = ink::width(&meaning, 13.0) + 58.0;
            if x > 0.0 && x + width > self.width {
                (x, self.y) = (0.0, self.y + 26.0);
            }
            self.body += &format!("<g transform=\"translate({:.0} {:.0})\">{sample}</g>", MARGIN + x, self.y - 2.0);
            self.text(x + 42.0, 12.0, "", &meaning);
            x += width;
        }
        self.y += 32.0;
    }
}
