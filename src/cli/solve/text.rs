//! An answer for people to read, or for a spreadsheet.

use std::io::{self, Write};

use crate::answer::notation::field;
use crate::answer::{ValuedMoves, name};
use crate::board::Board;
use crate::error::Result;
use crate::session::{Line, Report, Session};

/// Where a comma is the decimal sign, spreadsheets split a row at semicolons.
const SEPARATORS: &[char] = &[',', ';'];

pub fn write_report(report: Report, out: &mut impl Write) -> io::Result<()> {
    let session = report.session;
    let board = session.board();
    let players = session.position().players();
    for (number, played) in (1..).zip(session.history()) {
        writeln!(out, "{number}. {} {}", played.told, played.verdict(players))?;
    }
    writeln!(out, "{}", session.sentence())?;
    write_line(&report.line, board, out)?;
    if let Some(answer) = session.position().judges_answer() {
        writeln!(out, "{answer}")?;
    }
    if let Some(moves) = report.moves {
        write_moves(moves, board, out)?;
    }
    if session.is_verified() {
        writeln!(out, "Verified: plain code has rechecked this answer.")?;
    }
    if let Some(format) = session.format() {
        writeln!(out, "Read as {format}: {}.", board.describe())?;
    }
    Ok(())
}

fn write_line(line: &Line, board: Board, out: &mut impl Write) -> io::Result<()> {
    let Some((first, rest)) = line.moves.split_first() else {
        return Ok(());
    };
    write!(out, "Best line: {}", first.spell(board))?;
    for choice in rest {
        write!(out, " → {}", choice.spell(board))?;
    }
    if !line.is_complete {
        write!(out, " → … (--line N shows more)")?;
    }
    writeln!(out)
}

fn write_moves(moves: ValuedMoves, board: Board, out: &mut impl Write) -> io::Result<()> {
    let mut moves = moves.peekable();
    if moves.peek().is_none() {
        return writeln!(out, "There is no legal move.");
    }
    writeln!(out, "Each move, for its maker:")?;
    for (choice, value) in moves {
        writeln!(out, "  {}: {value}", choice.spell(board))?;
    }
    Ok(())
}

/// Every vertex's value as CSV.
pub fn write_table(session: &Session, out: &mut impl Write) -> Result<()> {
    let graph = session.board().graph()?;
    let column = session.game().table_column.unwrap_or_default();
    writeln!(out, "vertex,outcome,plies,{column}")?;
    for row in session.table() {
        let vertex = field(defused(name(graph, row.vertex)), SEPARATORS);
        let outcome = row.value.outcome();
        let plies = number_or_blank(row.value.plies());
        let number = number_or_blank(row.number);
        writeln!(out, "{vertex},{outcome},{plies},{number}")?;
    }
    Ok(())
}

/// A name that a spreadsheet would run as a formula gets an apostrophe.
fn defused(name: String) -> String {
    let starts_a_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    let is_integer = name.parse::<i128>().is_ok();
    if starts_a_formula && !is_integer {
        format!("'{name}")
    } else {
        name
    }
}

fn number_or_blank(number: Option<u64>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}
