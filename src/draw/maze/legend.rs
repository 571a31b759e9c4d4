//! The legend of a maze.

use std::collections::BTreeSet;
use std::iter::once;

use super::floor::Seen;
use super::signs::{self, Corner};
use super::trail::{arrows, glow, stay};
use crate::answer::{Piece, Tone};
use crate::draw::legend::{Entry, SAMPLE, Usage, line_sample};
use crate::draw::svg::{self, DARK, GREY, HEAT, Point, Rect, Size, WALL, WHITE};

const CENTER: Point = Point::new(SAMPLE.width / 2.0, SAMPLE.height / 2.0);
const CELL: Rect = Rect::new(CENTER, Size::square(SAMPLE.height));
const STAR_RADIUS: f64 = 10.0;
const STAY_RADIUS: f64 = 8.0;
const TILE_WIDTH: f64 = 14.0;
/// From the middle of a sample to the middle of each end of its tile.
const TILE_REACH: f64 = 9.0;

/// The entries for what has been `seen`, among it these kinds of `pieces`.
pub fn entries(usage: &Usage, seen: &Seen, pieces: &BTreeSet<Piece>) -> Vec<Entry> {
    let scene = usage.scene;
    let mut entries = vec![Entry::new(cell(WALL), "wall")];
    for piece in pieces {
        let sample = svg::badge(CENTER, piece.player, &piece.initials(1));
        entries.push(Entry::new(sample, piece.name));
    }
    if !scene.goals.vertices.is_empty() {
        entries.push(Entry::new(svg::goal(CENTER, STAR_RADIUS), scene.goals.name));
    }
    entries.extend(usage.tone_entries(tone_sample));
    if let Some(spread) = scene.spread {
        if seen.heat {
            let meaning = format!("{} soon … late", spread.label);
            entries.push(Entry::new(heat_sample(), meaning));
        }
        if seen.times {
            entries.push(Entry::new(number_sample(Corner::Time), spread.meaning));
        }
    }
    if seen.numbers {
        entries.push(Entry::new(number_sample(Corner::Number), scene.numbers));
    }
    if let Some(pairs) = scene.pairs.as_ref().filter(|_| seen.pairs) {
        let tile = signs::segment(
            CENTER.shifted(-TILE_REACH, 0.0),
            CENTER.shifted(TILE_REACH, 0.0),
        );
        entries.push(Entry::new(signs::tiles(&tile, TILE_WIDTH), pairs.meaning));
    }
    for player in usage.movers() {
        let sample = strip() + &arrows(once(line_sample()), player);
        entries.push(Entry::new(
            sample,
            format!("move of {}", usage.players[player]),
        ));
    }
    let mut steps = usage.plies.iter().flat_map(|ply| &ply.steps);
    if steps.any(|&step| step.is_stay() && scene.shows(step)) {
        let sample = strip() + &stay(CENTER, STAY_RADIUS, DARK);
        entries.push(Entry::new(sample, "stay, for a ply or more"));
    }
    if usage.plies.iter().any(|ply| ply.mistake) {
        let sample = strip() + &glow(line_sample().between(0.25, 0.75));
        entries.push(Entry::new(sample, "mistake, numbered by ply"));
    }
    entries
}

fn cell(color: &str) -> String {
    svg::rect(
        CELL,
        &format!(r#"fill="{color}" stroke="{GREY}" stroke-width=".5""#),
    )
}

/// Some floor, on which a dark line shows on a dark page too.
fn strip() -> String {
    svg::rect(
        Rect::new(CENTER, SAMPLE),
        &format!(r#"rx="3" fill="{WHITE}""#),
    )
}

fn tone_sample(tone: Tone) -> String {
    cell(svg::fill(tone)) + &signs::of_tone(tone, CELL)
}

fn number_sample(corner: Corner) -> String {
    cell(WHITE) + &corner.group(&corner.text(CELL, "7"))
}

fn heat_sample() -> String {
    let size = Size::new(SAMPLE.width / HEAT.len() as f64, SAMPLE.height);
    let mut sample = String::new();
    for (band, color) in HEAT.iter().enumerate() {
        let center = Point::new((band as f64 + 0.5) * size.width, CENTER.y);
        sample += &svg::rect(Rect::new(center, size), &format!(r#"fill="{color}""#));
    }
    sample
}
