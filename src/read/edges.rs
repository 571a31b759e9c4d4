//! Edge lists: one edge a row.

use super::list::EdgeList;
use super::pairs::Plain;
use super::source::{LONGEST_LINE, Source};
use crate::error::Result;
use crate::machine::pairs::Layout;

pub struct Edges {
    pub list: EdgeList,
    /// Whether a comment was met.
    pub commented: bool,
    /// The fewest and the most fields in a row, since this was last reset.
    pub widths: Option<(usize, usize)>,
}

/// Whether a row is a comment.
pub fn is_comment(row: &[u8]) -> bool {
    matches!(row.trim_ascii_start(), [b'#' | b'%', ..] | [b'/', b'/', ..])
}

impl Edges {
    pub fn new(source: &Source) -> Self {
        Self { list: EdgeList::new(&source.limits), commented: false, widths: None }
    }

    /// Reads until there are `total` edges, or the input ends.
    pub fn read(&mut self, source: &mut Source, total: usize) -> Result<()> {
        while self.list.pairs.len() < total {
            let Some(line) = source.line(LONGEST_LINE)? else { break };
            if is_comment(line.text()) {
                self.commented = true;
                continue;
            }
            let mut words = line.words();
            let Some(from) = words.next() else { continue };
            let to = words.next().ok_or_else(|| from.fault("an edge needs two ends, but this row has one"))?;
            if let Some(end) = [&from, &to].into_iter().find(|end| !super::span::is_digits(end.text())) {
                return Err(end.unexpected("a vertex number"));
            }
            self.list.add([from.text(), to.text()]).map_err(|error| line.blame(error))?;
            let width = 2 + words.count();
            self.widths = Some(self.widths.map_or((width, width), |(least, most)| (least.min(width), most.max(width))));
            if self.list.is_numeric() && width <= 3 {
                let separator = if line.text().contains(&b'\t') { b'\t' } else { b' ' };
                let layout = Layout { tag: None, separator, weighted: width == 3 };
                self.list.pairs.take(source, &Plain { layout, ids: 0..=u32::MAX }, total)?;
            }
        }
        Ok(())
    }
}
