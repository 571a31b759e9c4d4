//! Matrix Market: an adjacency matrix, as coordinates or as a dense array. An entry that is not zero is an edge from
//! its row to its column.

use crate::board::Graph;
use crate::error::{Result, count};
use crate::machine::pairs::Layout;
use crate::read::draft::{Direction, Draft};
use crate::read::input::pairs::{Pairs, Plain};
use crate::read::input::source::{LONGEST_LINE, Source};
use crate::read::input::span::{Span, is_comment, real};

struct Banner {
    dense: bool,
    complex: bool,
    /// For a matrix that lists one triangle: how far below the diagonal that starts.
    triangle: Option<u64>,
}

/// The file's one graph. `weighted` is set if it has values.
pub fn graph(source: &mut Source, weighted: &mut bool) -> Result<Draft> {
    let (banner, limits) = (banner(source)?, source.limits.clone());
    let Some(line) = data_line(source)? else {
        return Err(source.cut_short("the input ends before the matrix's size"));
    };
    let sizes = line
        .words()
        .map(|word| word.natural("a size"))
        .collect::<Result<Vec<_>>>()?;
    let (side, entries, header) = match (&sizes[..], banner.dense) {
        (&[rows, columns, ..], _) if rows != columns => {
            return Err(line.fault(format!(
                "an adjacency matrix is square, but this is {rows} × {columns}"
            )));
        }
        (&[side, _], true) => (side, 0, line.line),
        (&[side, _, entries], false) => (side, entries, line.line),
        _ => {
            return Err(line.unexpected(if banner.dense {
                "rows and columns"
            } else {
                "rows, columns and entries"
            }));
        }
    };
    Graph::afford(side, entries, &limits).map_err(|error| line.blame(error))?;
    let mut pairs = Pairs::new();
    if banner.dense {
        array(source, &banner, side, &mut pairs)?;
    } else {
        *weighted = coordinates(source, [side, entries, header], &mut pairs)?;
    }
    *weighted |= banner.dense;
    if let Some(line) = data_line(source)? {
        return Err(line.fault(format!(
            "there are more entries than line {header} announces"
        )));
    }
    Ok(Draft::numbered(
        side,
        1,
        pairs.list,
        Direction::all(banner.triangle.is_none()),
    ))
}

fn banner(source: &mut Source) -> Result<Banner> {
    let line = loop {
        let Some(line) = source.line(LONGEST_LINE)? else {
            return Err(crate::read::no_board());
        };
        let text = line.text().to_ascii_lowercase();
        if !text.trim_ascii().is_empty()
            && (!is_comment(&text) || memchr::memmem::find(&text, b"matrixmarket").is_some())
        {
            break line;
        }
    };
    let text = String::from_utf8_lossy(line.text()).to_lowercase();
    let words: Vec<_> = text
        .trim_start_matches(['%', ' '])
        .split_whitespace()
        .collect();
    let [
        "matrixmarket",
        "matrix",
        layout @ ("coordinate" | "array"),
        field,
        symmetry,
        ..,
    ] = words[..]
    else {
        return Err(line.unexpected(
            "a banner such as \"%%MatrixMarket matrix coordinate pattern symmetric\"",
        ));
    };
    let triangle = match symmetry {
        "general" | "unsymmetric" => None,
        "symmetric" | "hermitian" => Some(0),
        "skew-symmetric" => Some(1),
        _ => {
            return Err(line
                .fault("the banner must end in general, symmetric, skew-symmetric or hermitian"));
        }
    };
    Ok(Banner {
        dense: layout == "array",
        complex: field == "complex",
        triangle,
    })
}

fn data_line(source: &mut Source) -> Result<Option<Span<'_>>> {
    while source.skip_space()? && matches!(source.ready()[0], b'%' | b'#') {
        source.line(LONGEST_LINE)?;
    }
    source.line(LONGEST_LINE)
}

fn is_zero(value: &Span) -> Result<bool> {
    let mantissa = value
        .text()
        .split(|byte| b"eEdD".contains(byte))
        .next()
        .unwrap_or_default();
    real(value.text())
        .and(real(mantissa))
        .map(|number| number == 0.0)
        .ok_or_else(|| value.unexpected("a number"))
}

/// Real files have values that their banner denies, and the reverse, so the first entry says how many there are.
fn coordinates(
    source: &mut Source,
    [side, entries, header]: [u64; 3],
    pairs: &mut Pairs,
) -> Result<bool> {
    let (mut left, mut values) = (entries as usize, None);
    while pairs.len() < left {
        let Some(line) = data_line(source)? else {
            let (missing, all) = (left - pairs.len(), count(entries, "entry"));
            return Err(source.cut_short(format!(
                "the input lacks {missing} of the {all} that line {header} announces"
            )));
        };
        let mut words = line.words();
        let mut index = || {
            words
                .next()
                .ok_or_else(|| line.fault("an entry needs a row and a column"))?
                .vertex(1, side)
        };
        let pair = [index()?, index()?];
        let (found, zero) = { words }.try_fold((0, true), |(found, zero), value| {
            is_zero(&value).map(|own| (found + 1, own && zero))
        })?;
        let expected = *values.get_or_insert(found);
        if found != expected {
            return Err(line.fault(format!(
                "this entry has {}, but the first has {expected}",
                count(found, "value")
            )));
        }
        if found > 0 && zero {
            left -= 1
        } else {
            pairs.push(pair, &source.limits)?
        }
        if found <= 1 {
            let layout = Layout {
                weighted: found == 1,
                ..Layout::PLAIN
            };
            pairs.take(
                source,
                &Plain {
                    layout,
                    ids: 1..=side as u32,
                },
                left,
            )?;
        }
    }
    Ok(values > Some(0))
}

/// Entries come column by column.
fn array(source: &mut Source, banner: &Banner, side: u64, pairs: &mut Pairs) -> Result<()> {
    for column in 1..=side {
        for row in banner.triangle.map_or(1, |below| column + below)..=side {
            let mut zero = true;
            for _ in 0..=u8::from(banner.complex) {
                let Some(value) = source.token()? else {
                    return Err(source.cut_short(format!(
                        "the input ends before the entry in row {row}, column {column}"
                    )));
                };
                zero &= is_zero(&value)?;
            }
            if !zero {
                pairs.push([row as u32, column as u32], &source.limits)?;
            }
        }
    }
    Ok(())
}
