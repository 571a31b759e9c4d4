//! The SVG picture: a title, one figure or a few, a legend and a caption.

use std::collections::BTreeSet;
use std::ops::Range;

use super::ink::{self, Curve, DARK, FONT, IDLE};
use super::{Figure, Subject, View};
use crate::answer::{Scene, Tone};
use crate::board::Board;
use crate::error::Result;
use crate::session::{Played, Story};

const MARGIN: f64 = 20.0;

/// The position after the given moves, and the line from there.
pub(super) fn picture(subject: Subject) -> Result<String> {
    let Subject { story, answer, .. } = subject;
    let start = answer.start();
    let scene = start.scene(&story.limits)?;
    let mut view = subject.view(&scene, false);
    let panels = panels(subject, &scene, &*view);
    let (mut figures, mut title, mut caption) = (Vec::new(), String::new(), Vec::new());
    story.replay(|after, position| {
        if after == story.given {
            (title, caption) = (
                position.sentence(),
                vec![position.rules(), position.reason()],
            );
        }
        for Panel { marked, .. } in panels.iter().filter(|panel| panel.after == after) {
            figures.push(view.draw(&position.scene(&story.limits)?, after, marked.clone()));
        }
        Ok(())
    })?;

    let mistakes = (1..)
        .zip(&story.plies)
        .filter(|(_, ply)| ply.mistake)
        .take(5);
    caption.extend(mistakes.map(|(number, ply)| {
        format!(
            "Ply {number}: {} {}",
            ply.told,
            ply.verdict(start.players())
        )
    }));
    let shown = panels.last().map_or(0, |panel| panel.marked.end);
    let cut = if shown < story.plies.len() {
        Some(Story::cut_after(shown))
    } else {
        story.cut.clone()
    };
    let next = story
        .plies
        .get(story.given)
        .map(|ply| format!("Ply {} of best play: {}", story.given + 1, ply.told));
    let rest = if let Board::Grid(_) = subject.board {
        next
    } else {
        cut
    };
    caption.push(
        figures[0]
            .note
            .iter()
            .chain(&rest)
            .map(|note| format!("{note} "))
            .collect(),
    );

    let largest = |figures: &[Figure], side: usize| {
        figures
            .iter()
            .map(|figure| figure.frame[side])
            .fold(0.0, f64::max)
    };
    let widest = largest(&figures, 2);
    let columns = if widest < 860.0 {
        figures.len().min(2)
    } else {
        1
    };
    let mut sheet = Sheet {
        body: String::new(),
        width: (columns as f64 * (widest + MARGIN) - MARGIN).max(620.0),
        y: MARGIN,
    };
    sheet.paragraph(&title, 17.0, r#"font-weight="bold""#);
    for (row, panels) in figures.chunks(columns).zip(panels.chunks(columns)) {
        for (column, (figure, panel)) in row.iter().zip(panels).enumerate() {
            let heading = (figures.len() > 1).then_some(&panel.heading[..]);
            sheet.figure(
                figure,
                sheet.width * (column as f64 + 0.5) / columns as f64,
                heading,
            );
        }
        sheet.y += largest(row, 3) + if figures.len() > 1 { 40.0 } else { 14.0 };
    }
    let tones = figures
        .iter()
        .flat_map(|figure| figure.tones.iter().copied())
        .collect();
    sheet.legend(legend(
        &scene,
        &tones,
        start.players(),
        &story.plies[..shown],
    ));
    caption
        .iter()
        .for_each(|paragraph| sheet.paragraph(paragraph, 13.0, ""));

    let (width, height, title) = (
        sheet.width + 2.0 * MARGIN,
        (sheet.y + MARGIN / 2.0).round(),
        ink::escape(&title),
    );
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" color="{DARK}" fill="{DARK}" {FONT}>
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
{}</svg>
"##,
        sheet.body
    ))
}

/// One figure: after how many plies it stands, which plies it marks, and what it is called.
struct Panel {
    after: usize,
    marked: Range<usize>,
    heading: String,
}

fn panels(Subject { story, board, .. }: Subject, scene: &Scene, view: &dyn View) -> Vec<Panel> {
    let (len, after, span) = (
        story.plies.len(),
        story.given.max(scene.setup).min(story.plies.len()),
        view.span(),
    );
    if scene.setup > 0 {
        // The marks change with the first player's move, and explain the reply. So a figure stands between the two.
        let (first, heading) = (
            after / 2,
            if after == scene.setup {
                "Placement"
            } else {
                "After the given moves"
            },
        );
        let rounds = len.div_ceil(2).saturating_sub(first);
        let chosen = if rounds <= 5 {
            (0..rounds).collect()
        } else {
            vec![0, rounds / 2, rounds - 1]
        };
        let round = |round: usize| Panel {
            after: 2 * round + 1,
            marked: 2 * round..len.min(2 * round + 2),
            heading: format!("Round {round}"),
        };
        let rounds = chosen
            .into_iter()
            .map(|step| first + step)
            .filter(|&round| round > 0)
            .map(round);
        return [Panel {
            after,
            marked: after..after,
            heading: heading.into(),
        }]
        .into_iter()
        .chain(rounds)
        .collect();
    }
    let first = after.saturating_sub(span / 2);
    let panel = |start: usize| {
        let end = len.min(start + span);
        Panel {
            after: start.max(after),
            marked: start..end,
            heading: format!("Plies {} to {end}", start + 1),
        }
    };
    (first..len.max(first + 1))
        .step_by(span)
        .take(if let Board::Grid(_) = board { 1 } else { 3 })
        .map(panel)
        .collect()
}

/// Samples, each 36 wide and 20 high, with their meanings.
pub(super) fn legend(
    scene: &Scene,
    tones: &BTreeSet<Tone>,
    players: &[&str],
    plies: &[Played],
) -> Vec<(String, String)> {
    let kinds = scene.legend.iter().filter(|(tone, _)| tones.contains(tone));
    let sample = |tone| {
        ink::shape(
            tone,
            [18.0, 10.0],
            [if tone >= Tone::Open { 18.0 } else { 30.0 }, 18.0],
        )
    };
    let line = Curve::new([1.0, 10.0], [35.0, 10.0], 0.0);
    let arrow = |&player: &usize| {
        (
            line.arrow(player),
            format!("move of {}, numbered by ply", players[player]),
        )
    };
    let movers = plies.iter().filter(|ply| {
        ply.steps
            .iter()
            .any(|step| !step.is_stay() || scene.setup == 0)
    });
    let movers: BTreeSet<_> = movers.map(|ply| ply.player).collect();
    let idle = scene.layers.map(|_| {
        (
            line.stroke("currentColor", IDLE, 0.0),
            "edge that gains no layer".into(),
        )
    });
    kinds
        .map(|&(tone, meaning)| (sample(tone), meaning.into()))
        .chain(movers.iter().map(arrow))
        .chain(idle)
        .collect()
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
        self.body += &format!(
            "<text x=\"{x:.0}\" y=\"{y:.0}\" font-size=\"{size}\" {more}>{}</text>\n",
            ink::escape(text)
        );
    }

    fn paragraph(&mut self, text: &str, size: f64, more: &str) {
        let mut lines: Vec<String> = Vec::new();
        for word in text
            .split_whitespace()
            .map(|word| ink::shorten(word, 36))
            .take(400)
        {
            match lines.last_mut() {
                Some(line)
                    if ink::width(
                        &format!("{line} {word}"),
                        size * if more.is_empty() { 0.98 } else { 1.06 },
                    ) <= self.width.min(1100.0) =>
                {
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

    fn figure(&mut self, figure: &Figure, middle: f64, heading: Option<&str>) {
        let ([left, top, width, height], mut y) = (figure.frame, self.y);
        if let Some(heading) = heading {
            self.body += &ink::label(
                [MARGIN + middle, y + 12.0],
                14.0,
                r#"font-weight="bold""#,
                heading,
            );
            y += 26.0;
            let outline = r##"rx="8" fill="none" stroke="#d5d9df""##;
            self.body += &ink::rect(
                [MARGIN + middle, y + height / 2.0 - 14.0],
                [width + 12.0, height + 32.0],
                outline,
            );
        }
        let (x, y) = (MARGIN + middle - width / 2.0 - left, y - top);
        self.body += &format!(
            "<g transform=\"translate({x:.0} {y:.0})\">\n{}\n</g>\n",
            figure.pieces.join("\n")
        );
    }

    fn legend(&mut self, entries: Vec<(String, String)>) {
        let mut x = 0.0;
        for (sample, meaning) in entries {
            let width = ink::width(&meaning, 13.0) + 58.0;
            if x > 0.0 && x + width > self.width {
                (x, self.y) = (0.0, self.y + 26.0);
            }
            self.body += &format!(
                "<g transform=\"translate({:.0} {:.0})\">{sample}</g>",
                MARGIN + x,
                self.y - 2.0
            );
            self.text(x + 42.0, 12.0, "", &meaning);
            x += width;
        }
        self.y += 32.0;
    }
}
