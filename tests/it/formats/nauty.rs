//! A writer of graph6, sparse6 and digraph6, from nauty's `formats.txt`.

use outplay::Graph;

use crate::boards::arcs;

/// The bits in a character, and the character for six zeros.
const BITS: usize = 6;
const ZERO: u8 = b'?';
/// A larger number of vertices takes `~` and three characters.
const MAX_SHORT_ORDER: u32 = 62;

/// The graph's line, without an ending. graph6 has no loops, so a graph with one is written in sparse6.
pub fn graph6(graph: &Graph) -> String {
    let n = graph.vertex_count();
    let arcs = arcs(graph);
    let has = |from, to| arcs.binary_search(&(from, to)).is_ok();
    let order = order(n);
    if graph.is_directed() {
        let matrix = (0..n * n).map(|place| has(place / n, place % n));
        return format!("&{order}{}", characters(matrix.collect(), false));
    }
    if (0..n).any(|vertex| has(vertex, vertex)) {
        return format!(":{order}{}", characters(sparse_bits(n, &arcs), true));
    }
    let triangle = (0..n).flat_map(|column| (0..column).map(move |row| has(row, column)));
    format!("{order}{}", characters(triangle.collect(), false))
}

fn order(vertices: u32) -> String {
    if vertices <= MAX_SHORT_ORDER {
        characters(binary(vertices, BITS), false)
    } else {
        format!("~{}", characters(binary(vertices, 3 * BITS), false))
    }
}

/// Items that never step to the next vertex, but leap to it.
fn sparse_bits(vertices: u32, arcs: &[(u32, u32)]) -> Vec<bool> {
    let last = vertices - 1;
    let mut numbers = Vec::new();
    let mut at = 0;
    for &(from, to) in arcs.iter().filter(|(from, to)| from >= to) {
        if from > at {
            numbers.push(from);
            at = from;
        }
        numbers.push(to);
    }
    // A leap to the last vertex keeps the padding from looking like a loop.
    if last > at {
        numbers.push(last);
    }
    let item_bits = 1 + (u32::BITS - last.leading_zeros()) as usize;
    let items = numbers.into_iter();
    items.flat_map(|number| binary(number, item_bits)).collect()
}

fn binary(number: u32, width: usize) -> Vec<bool> {
    (0..width).rev().map(|bit| number >> bit & 1 == 1).collect()
}

fn characters(mut bits: Vec<bool>, padding: bool) -> String {
    bits.resize(bits.len().next_multiple_of(BITS), padding);
    let mut text = String::new();
    for six in bits.chunks(BITS) {
        let mut value = 0;
        for &bit in six {
            value = 2 * value + u8::from(bit);
        }
        text.push(char::from(ZERO + value));
    }
    text
}
