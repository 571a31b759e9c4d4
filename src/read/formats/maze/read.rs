//! The mazes of one input, under headers or parted by blank lines. Each is checked against what follows it, as far as
//! that is at hand, before it is handed on.

use super::header::{Header, Opening, Size, Top, read_number, separator_for};
use super::lines::{
    glance, glance_past_blanks, is_blank, is_closing, is_wordy, numbers, skip_blank_lines,
    take_title,
};
use super::rows::{MAX_ROW, Rows};
use super::separator::{Separator, is_spaced};
use super::{movingai, walls};
use crate::board::{EdgeList, MazeBuilder};
use crate::error::{Error, Message, Result, count, quoted};
use crate::read::formats::{Format, GraphReader, Notes, Request, Title};
use crate::read::input::source::{MAX_LINE, MAX_LOOKAHEAD, Source};

pub struct Mazes {
    /// Whether the user has said that the input is mazes.
    is_declared: bool,
    walls: Vec<char>,
    /// Whether the first maze has yet to choose the wall.
    walls_are_open: bool,
    header: Header,
    /// The mazes that the file announces.
    cases: Option<u64>,
    /// The mazes that are read.
    done: u64,
    /// Whether a maze has had no separator, so that spaces are cells in this file.
    spaces_are_cells: bool,
}

impl GraphReader for Mazes {
    fn next_graph(
        &mut self,
        source: &mut Source,
        request: &Request,
        notes: &mut Notes,
    ) -> Result<Option<EdgeList>> {
        if self.done == 0 {
            self.open(source, notes)?;
        }
        if !self.reach_a_maze(source, notes)? {
            return Ok(None);
        }
        source.discard_recording();
        let first_line = source.line_number();
        let mut maze = self.read_maze(source, notes)?;
        self.done += 1;

        let at_its_top = |error: Error| error.at_line(first_line);
        if self.walls_are_open {
            self.walls = vec![walls::settle(&mut maze, notes).map_err(at_its_top)?];
            self.walls_are_open = false;
        }
        let maze = maze.finish().map_err(at_its_top)?;
        if maze.vertex_count() == 0 {
            return Err(at_its_top(Error::input("the maze has no open cell")));
        }
        let holds = |mark| maze.marks().any(|held| held == mark);
        for (marks, note) in &request.notes_on_marks {
            if marks.chars().all(holds) {
                notes.say("marks", || note.clone());
            }
        }
        Ok(Some(maze.into()))
    }
}

impl Mazes {
    /// A reader of mazes with these `walls`, if the user names them.
    pub fn new(walls: Option<&str>, is_declared: bool) -> Result<Self> {
        if walls == Some("") {
            return Err(Error::input("the walls must be at least one character"));
        }
        Ok(Self {
            is_declared,
            walls: walls.map_or(vec![walls::DEFAULTS[0]], |walls| walls.chars().collect()),
            walls_are_open: walls.is_none(),
            header: Header::Absent,
            cases: None,
            done: 0,
            spaces_are_cells: false,
        })
    }

    /// Decides how the mazes are headed, and reads what stands above them all.
    fn open(&mut self, source: &mut Source, notes: &mut Notes) -> Result<()> {
        skip_blank_lines(source)?;
        if source.look(movingai::begins)? {
            self.header = Header::MovingAi;
            if self.walls_are_open {
                self.walls = movingai::WALLS.to_vec();
                self.walls_are_open = false;
            }
            return Ok(());
        }
        pass_title(source, notes)?;
        let top = source.look(|source| Top::take(source, self.is_declared))?;
        let Opening { has_count, header } = top.opening(&self.walls);
        self.header = header;
        if has_count {
            self.cases = Some(read_number(source, "a count of cases")?);
        }
        Ok(())
    }

    /// Goes on to the top of the next maze, and tells whether there is one.
    fn reach_a_maze(&self, source: &mut Source, notes: &mut Notes) -> Result<bool> {
        let mut goes_on = skip_blank_lines(source)?;
        if goes_on && self.done > 0 && source.look(closing_follows)? {
            source.line(MAX_LINE)?;
            if let Some(line) = source.line_start(MAX_LINE)? {
                return Err(line.fault("the input goes on after \"0 0\""));
            }
            goes_on = false;
        }
        if let Some(cases) = self.cases {
            let mazes = count(cases, "maze");
            if self.done < cases && !goes_on {
                let cause = format!("the input announces {mazes}, but ends after {}", self.done);
                return Err(source.cut_short(cause));
            }
            if self.done == cases
                && let Some(line) = source.line_start(MAX_LINE)?
            {
                return Err(line.fault(format!("the input announces {mazes}, but goes on")));
            }
        }
        if goes_on && self.header != Header::MovingAi {
            pass_title(source, notes)?;
        }
        Ok(goes_on)
    }

    fn read_maze(&mut self, source: &mut Source, notes: &mut Notes) -> Result<MazeBuilder> {
        let size = match self.header {
            Header::Absent => return self.read_bare(source, notes),
            Header::Rows => return self.read_under_a_number(source, notes),
            Header::OneLine => Size::read_one_line(source, notes)?,
            Header::TwoLines => Size::read_two_lines(source)?,
            Header::MovingAi => movingai::read_header(source)?,
        };
        let afforded = MazeBuilder::afford(size.rows, size.columns, 0, &source.limits);
        afforded.map_err(|error| error.at_line(size.line))?;

        let first_row = first_row(source)?;
        let (size, separator) = self.fit(size, &first_row, notes);
        let mut rows = self.rows(source, &first_row, separator, Some(size));
        rows.read_sized(source, size)?;
        if !source.is_starved() {
            source.look(|source| self.expect_no_row(source, size))?;
        }
        Ok(rows.maze)
    }

    /// The size as the first row bears it out, and the separator with which it does.
    fn fit(&self, size: Size, first_row: &[u8], notes: &mut Notes) -> (Size, Separator) {
        if let Some(separator) = separator_for(first_row, size.columns, &self.walls) {
            return (size, separator);
        }
        if self.header != Header::MovingAi
            && let Some(separator) = separator_for(first_row, size.rows, &self.walls)
        {
            notes.say("columns first", || {
                let line = size.line;
                format!(
                    "line {line}: the size is read as columns and then rows, since only that fits"
                )
            });
            return (size.transposed(), separator);
        }
        (size, Separator::of(first_row, &self.walls))
    }

    /// Fails if the line right below a maze of this `size` is more of it.
    fn expect_no_row(&self, source: &mut Source, size: Size) -> Result<()> {
        let Some(line) = source.line(MAX_ROW)? else {
            return Ok(());
        };
        let text = line.text();
        let is_a_header = numbers(text).is_some_and(|numbers| match self.header {
            Header::OneLine => numbers.len() > 1,
            _ => numbers.len() == 1,
        });
        let is_beyond_a_bit = |byte: &u8| matches!(byte, b'2'..=b'9');
        let is_a_row_of_digits = self.has_digit_walls()
            && separator_for(text, size.columns, &self.walls).is_some()
            && !text.iter().any(is_beyond_a_bit);
        let ends_it = is_a_header && !is_a_row_of_digits || is_wordy(text);
        if ends_it || is_blank(text) || text.trim_ascii() == b"0 0" || text == b"0" {
            return Ok(());
        }
        let rows = count(size.rows, "row");
        let header = size.line;
        Err(line.fault(format!("the maze goes on, but line {header} says {rows}")))
    }

    /// Reads a maze that ends where its rows do.
    fn read_bare(&mut self, source: &mut Source, notes: &mut Notes) -> Result<MazeBuilder> {
        let first_row = first_row(source)?;
        let separator = self.evident_separator(source, &first_row)?;
        let mut rows = self.rows(source, &first_row, separator, None);
        let top = source.line_number();
        rows.read_bare(source)?;
        if rows.maze.rows() == 0 {
            return Err(source.cut_short("the input ends before a maze"));
        }
        if rows.ends_in_spaces {
            notes.say("blank column", || {
                format!("line {top}: the maze's last column is blank, and is read as open cells")
            });
        }
        let ends_without_a_gap = source.line_number() == top + rows.maze.rows() as u64;
        if ends_without_a_gap && self.header == Header::Absent {
            source.look(expect_closing)?;
        }
        Ok(rows.maze)
    }

    /// Reads a maze under one number. That is its rows or, if the first maze has not as many, a count of cases.
    fn read_under_a_number(
        &mut self,
        source: &mut Source,
        notes: &mut Notes,
    ) -> Result<MazeBuilder> {
        let line = source.line_number();
        let number = read_number(source, "the number of rows")?;
        // Without the number, the text of a maze means the same wherever it stands.
        source.discard_recording();
        let maze = self.read_bare(source, notes)?;
        let has_as_many_rows = maze.rows() as u64 == number;
        if self.done == 0 {
            let next = if source.is_starved() {
                Next::Unknown
            } else {
                source.look(Next::of)?
            };
            let is_a_count = match next {
                Next::Rows => true,
                Next::Unknown => !has_as_many_rows,
                Next::Number => false,
                Next::End => number == 1,
            };
            if is_a_count {
                self.header = Header::Absent;
                self.cases = Some(number);
                return Ok(maze);
            }
        }
        if !has_as_many_rows {
            let rows = count(maze.rows() as u64, "row");
            let cause = format!("{number} counts neither the mazes nor the {rows} of this one");
            return Err(Error::input(cause).at_line(line));
        }
        Ok(maze)
    }

    /// The separator of a maze whose width is not given. Spaces are one only if they are so in all rows.
    fn evident_separator(&self, source: &mut Source, first_row: &[u8]) -> Result<Separator> {
        let separator = Separator::of(first_row, &self.walls);
        let may_be_spaced = separator == Separator::Nothing && !self.spaces_are_cells;
        if !(may_be_spaced && is_spaced(first_row) && source.look(all_are_spaced)?) {
            return Ok(separator);
        }
        if !self.is_declared {
            let cause =
                "the spaces in these rows could be cells; if they only part the cells, use ";
            let error = Error::input(Message::from(cause).and(Format::Maze.hint()));
            return Err(error.at_line(source.line_number()));
        }
        Ok(Separator::Space)
    }

    fn rows(
        &mut self,
        source: &Source,
        first_row: &[u8],
        separator: Separator,
        size: Option<Size>,
    ) -> Rows {
        let columns = size.map_or_else(|| separator.width(first_row), |size| size.columns as usize);
        self.spaces_are_cells |= separator == Separator::Nothing && columns > 1;
        let mut maze = MazeBuilder::new(columns, &self.walls, &source.limits);
        if self.header == Header::MovingAi {
            maze = maze.without_marks();
        }
        Rows {
            maze,
            separator,
            size,
            ends_in_spaces: true,
            digits_are_cells: self.has_digit_walls() || first_row.iter().any(u8::is_ascii_digit),
        }
    }

    fn has_digit_walls(&self) -> bool {
        self.walls.iter().any(char::is_ascii_digit)
    }
}

/// What comes after a maze, beyond any blank lines.
enum Next {
    Rows,
    Number,
    End,
    /// A pipe has not told yet.
    Unknown,
}

impl Next {
    fn of(source: &mut Source) -> Result<Self> {
        Ok(match glance_past_blanks(source)? {
            Some(line) if is_closing(&line) => Self::End,
            Some(line) if numbers(&line).is_some() => Self::Number,
            Some(_) => Self::Rows,
            None => Self::End,
        })
    }
}

fn pass_title(source: &mut Source, notes: &mut Notes) -> Result<()> {
    let line = source.line_number();
    let title = take_title(source)?;
    let last = source.line_number().saturating_sub(1);
    match &title[..] {
        [] => return Ok(()),
        [only] => notes.say("title", || {
            let title = quoted(only.trim_ascii());
            format!("line {line}: {title} is passed over as a title")
        }),
        _ => notes.pass_over_a_title(Title { first: line, last }),
    }
    skip_blank_lines(source)?;
    Ok(())
}

/// Goes on to a maze's first row, and gives a copy. It is empty at the end of the input.
fn first_row(source: &mut Source) -> Result<Vec<u8>> {
    skip_blank_lines(source)?;
    source.look(|source| {
        Ok(source
            .line(MAX_ROW)?
            .map_or(Vec::new(), |row| row.text().into()))
    })
}

/// Whether the `0 0` that ends a file comes next, and not a maze whose first row is zeros.
fn closing_follows(source: &mut Source) -> Result<bool> {
    let is_zeros = glance(source)?.is_some_and(|line| is_closing(&line));
    Ok(is_zeros && glance(source)?.is_none_or(|line| numbers(&line).is_none()))
}

/// Fails unless the input ends here, with or without `0 0`.
fn expect_closing(source: &mut Source) -> Result<()> {
    match source.line(MAX_LINE)? {
        Some(line) if !is_closing(line.text()) => Err(line.unexpected("a row of the maze")),
        _ => Ok(()),
    }
}

/// Whether all rows of the next maze are single characters between spaces, as far as a look goes.
fn all_are_spaced(source: &mut Source) -> Result<bool> {
    let bound = source.position() + MAX_LOOKAHEAD;
    while source.position() < bound
        && let Some(row) = source.line(MAX_ROW)?
        && !is_blank(row.text())
    {
        if !is_spaced(row.text()) {
            return Ok(numbers(row.text()).is_some());
        }
    }
    Ok(true)
}
