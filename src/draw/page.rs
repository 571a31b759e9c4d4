//! The HTML page. Every step is written out in full, and the script only chooses which one is shown.

use std::collections::{BTreeSet, HashMap};

use super::ink::{FONT, escape, shorten};
use super::picture::legend;
use super::{Subject, capital};
use crate::answer::{Move, Position};
use crate::error::Result;

/// The most moves that are named for one value, and the most values.
const MOST: usize = 60;

pub(super) fn page(subject: Subject) -> Result<String> {
    let Subject {
        story,
        answer,
        game,
        ..
    } = subject;
    let start = answer.start();
    let (scene, players) = (start.scene(&story.limits)?, start.players());
    let (mut view, mut tones, mut note) = (subject.view(&scene, true), BTreeSet::new(), None);
    let (mut shared, mut ids, mut steps) = (String::new(), HashMap::new(), String::new());
    story.replay(|after, position| {
        let figure = view.draw(&position.scene(&story.limits)?, after, after.saturating_sub(1)..after);
        let mut drawing = String::new();
        for piece in figure.pieces {
            if piece.len() < 100 || piece.starts_with(r#"<g class="pieces">"#) {
                drawing += &piece;
                continue;
            }
            let fresh = ids.len();
            let id = *ids.entry(piece).or_insert_with_key(|piece| {
                shared += &format!("<g id=\"p{fresh}\">{piece}</g>\n");
                fresh
            });
            drawing += &format!(r##"<use href="#p{id}"/>"##);
        }
        let told = match story.plies[..after].last() {
            None => "<p class=\"told\">The start.</p>".into(),
            Some(ply) => {
                let class = if ply.mistake { "told mistake" } else { "told" };
                let verdict = ply.verdict(players);
                format!("<p class=\"{class}\">Ply {after}. {}</p><p>{}</p>", escape(&ply.told), escape(&verdict))
            }
        };
        let cut = story.cut.as_ref().filter(|_| after == story.plies.len()).map(|cut| format!("<p>{cut}</p>")).unwrap_or_default();
        let ([left, top, width, height], sentence) = (figure.frame, position.sentence());
        steps += &format!(
            r#"<section{}><figure><svg viewBox="{left} {top} {width} {height}" style="--width:{width}px" role="img" aria-label="The board" {FONT}>{drawing}</svg></figure>
<div>{told}<p>{}</p>{cut}{}</div></section>
"#,
            if after == 0 { "" } else { " hidden" },
            escape(&sentence),
            alternatives(subject, position, story.plies.get(after).map(|ply| &ply.choice))?
        );
        tones.extend(figure.tones);
        note = figure.note;
        Ok(())
    })?;
    let entry = |(sample, meaning): (String, String)| {
        format!(
            r#"<li><svg viewBox="0 0 36 20" aria-hidden="true">{sample}</svg>{}</li>"#,
            escape(&meaning)
        )
    };
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        game = capital(game),
        sentence = escape(&start.sentence()),
        reason = escape(&format!("{} {}", start.rules(), start.reason())),
        legend = legend(&scene, &tones, players, &story.plies)
            .into_iter()
            .map(entry)
            .collect::<String>(),
        note = note.unwrap_or_default(),
        shared = shared,
        steps = steps,
    ))
}

/// A table of the legal moves by value, the best first. The one that is made `next` stands out.
fn alternatives(
    Subject { board, story, .. }: Subject,
    position: &dyn Position,
    next: Option<&Move>,
) -> Result<String> {
    let player = position.players()[position.turn()];
    if position.is_broad() {
        return Ok(format!(
            "<p>There are too many moves for {player} to list.</p>"
        ));
    }
    let mut moves: Vec<_> = position.moves(&story.limits)?.collect();
    moves.sort_by_key(|(choice, value)| (value.rank(), Some(choice) != next));
    let groups: Vec<_> = moves.chunk_by(|a, b| a.1 == b.1).collect();
    let more = |items: usize| {
        if items > MOST {
            format!(" and {} more", items - MOST)
        } else {
            String::new()
        }
    };
    let row = |group: &&[(Move, _)]| {
        let chip = |(choice, _): &(Move, _)| {
            let tag = if Some(choice) == next { "mark" } else { "span" };
            format!(
                "<{tag}>{}</{tag}> ",
                escape(&shorten(&choice.spell(board), 60))
            )
        };
        let (value, chips): (crate::Value, String) =
            (group[0].1, group.iter().take(MOST).map(chip).collect());
        format!(
            r#"<tr class="{}"><th scope="row">{value}</th><td>{chips}{}</td></tr>"#,
            value.outcome(),
            more(group.len())
        )
    };
    let rows: String = groups.iter().take(MOST).map(row).collect();
    let caption = format!(
        "<caption>Each move for {player}{}</caption>",
        if next.is_some() {
            ", with the next one framed"
        } else {
            ""
        }
    );
    Ok(if rows.is_empty() {
        rows
    } else {
        format!("<table>{caption}{rows}</table>{}", more(groups.len()))
    })
}
