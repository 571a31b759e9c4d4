//! DIMACS: `c` comments, a line `p KIND n m`, then edges `e u v` or arcs `a u v`. PACE leaves the `e` out.

use crate::board::Graph;
use crate::error::{Result, count};
use crate::machine::pairs::Layout;
use crate::read::draft::{Direction, Draft};
use crate::read::input::pairs::{Pairs, Plain};
use crate::read::input::source::{LONGEST_LINE, Source};
use crate::read::input::span::{is_comment, is_digits, is_number};

/// The next graph. `weighted` is set if it has weights.
pub fn graph(source: &mut Source, weighted: &mut bool) -> Result<Option<Draft>> {
    let Some([vertices, edges, header]) = problem(source)? else {
        return Ok(None);
    };
    let (mut pairs, mut direction) = (Pairs::new(), Direction::default());
    while source.skip_space()? && source.ready()[0] != b'p' {
        let Some(line) = source.line(LONGEST_LINE)? else {
            break;
        };
        let mut words = line.words().peekable();
        let tag = match words
            .next_if(|word| !is_digits(word.text()))
            .map(|word| word.text())
        {
            None => None,
            Some(&[tag @ (b'e' | b'a')]) => Some(tag),
            // Comments, and what describes vertices or the generator.
            Some([b'c', ..] | [b'n' | b'v' | b'd' | b'x']) => continue,
            Some(_) if is_comment(line.text()) => continue,
            Some(word) => {
                return Err(line
                    .part(word)
                    .unexpected("a line that starts with e, a or c"));
            }
        };
        let mut end = || {
            words
                .next()
                .ok_or_else(|| line.fault("an edge needs two ends"))?
                .vertex(1, vertices)
        };
        let (pair, before) = ([end()?, end()?], pairs.len());
        if before as u64 == edges {
            return Err(line.fault(format!(
                "there are more than the {} that line {header} announces",
                count(edges, "edge")
            )));
        }
        let layout = Layout {
            tag,
            separator: b' ',
            weighted: words.peek().is_some(),
        };
        { words }
            .find(|word| !is_number(word.text()))
            .map_or(Ok(()), |word| Err(word.unexpected("a weight")))?;
        *weighted |= layout.weighted;
        pairs.push(pair, &source.limits)?;
        pairs.take(
            source,
            &Plain {
                layout,
                ids: 1..=vertices as u32,
            },
            edges as usize,
        )?;
        direction.state(before..pairs.len(), tag == Some(b'a'));
    }
    // Some colouring benchmarks count each edge in both directions.
    let listed = pairs.len() as u64;
    if listed != edges && (2 * listed != edges || direction.is_directed()) {
        let all = count(edges, "edge");
        return Err(source.cut_short(format!(
            "the graph ends after {listed} of the {all} that line {header} announces"
        )));
    }
    Ok(Some(Draft::numbered(vertices, 1, pairs.list, direction)))
}

/// The vertices and edges that the next `p` line announces, and its number.
fn problem(source: &mut Source) -> Result<Option<[u64; 3]>> {
    let limits = source.limits.clone();
    while let Some(line) = source.line(LONGEST_LINE)? {
        match &line.words().collect::<Vec<_>>()[..] {
            [] => {}
            [first, ..] if first.text().starts_with(b"c") || is_comment(line.text()) => {}
            [p, _, n, m] if p.text() == b"p" => {
                let (vertices, edges) = (
                    n.natural("the number of vertices")?,
                    m.natural("the number of edges")?,
                );
                Graph::afford(vertices, edges, &limits).map_err(|error| line.blame(error))?;
                return Ok(Some([vertices, edges, line.line]));
            }
            _ => return Err(line.unexpected("a line such as \"p edge 4 3\"")),
        }
    }
    Ok(None)
}
