//! The bytes that boards are read from, and the ways to open them.

use std::sync::Arc;

use serde::Serialize;

use super::fields;
use super::request::Setup;
use crate::answer::Problem;
use crate::error::Result;
use crate::limits::Limits;
use crate::read::feed::Feed;
use crate::read::{Opened, Reader};
use crate::session::Rules;
use crate::solver::Solver;

/// The most that a page's text field takes without keeping the user waiting.
const MAX_EDITABLE_BYTES: usize = 300_000;
const MAX_EDITABLE_LINES: usize = 5000;
/// What is shown of a longer text.
const PREVIEW_LINES: usize = 100;
const PREVIEW_COLUMNS: usize = 200;

pub struct Input {
    /// As a file or a link has them: they may be packed, and in any encoding that is read.
    pub bytes: Arc<[u8]>,
    /// They count the bytes as held.
    pub limits: Limits,
}

/// How an input is read.
#[derive(Clone, Copy)]
pub enum ReadMode {
    /// As the command would: by its content and the fields, with or without its weights.
    ByContent { keeps_weights: bool },
    /// As a solution of this problem would.
    AsJudge(&'static Problem),
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    text: String,
    is_whole: bool,
}

impl Input {
    pub fn new(bytes: Arc<[u8]>, solver: &Solver) -> Self {
        let limits = solver.begin().holding(bytes.len() as u64);
        Self { bytes, limits }
    }

    /// Another input, which is held beside this one.
    pub fn beside(&self, text: &str) -> Self {
        Self::new(text.as_bytes().into(), &Solver::within(self.limits.clone()))
    }

    /// Its boards, of the kind that the `rules` are played on.
    pub fn feed(&self, setup: &Setup, rules: &Rules, mode: ReadMode) -> Result<Feed> {
        let keeps_weights = match mode {
            ReadMode::ByContent { keeps_weights } => keeps_weights,
            ReadMode::AsJudge(problem) => return self.cases(problem),
        };
        let mut reader = fields::reader(setup)?;
        reader.request.keeps_weights = keeps_weights;
        reader.request.weights_switch = rules.weights_switch();
        reader.limits = self.limits.clone();
        let opened = reader.open_bytes(self.bytes.clone(), Some(setup.file_name.clone()))?;
        Feed::start(rules.game.played_on.kind(), &reader, opened)
    }

    /// Its cases, as the statement of a problem has them.
    pub fn cases(&self, problem: &Problem) -> Result<Feed> {
        Ok(problem.statement.read(self.open()?))
    }

    /// How many bytes of its text are not white space.
    pub fn non_space_bytes(&self) -> Result<usize> {
        let mut opened = self.open()?;
        let mut bytes = 0;
        while opened.has_word()? {
            bytes += opened.parse_word("a word", |word| Ok(word.text().len()))?;
        }
        Ok(bytes)
    }

    /// Whether the last line of its text that is not blank ends so.
    pub fn ends_with(&self, ending: &str) -> Result<bool> {
        let mut opened = self.open()?;
        let mut last_ends_so = false;
        while let Some(ends_so) =
            opened.parse_line(|line| Ok(line.text().ends_with(ending.as_bytes())))?
        {
            last_ends_so = ends_so;
        }
        Ok(last_ends_so)
    }

    /// What is no text has none to show. Reading it as a board tells why.
    pub fn preview(&self) -> Preview {
        let opened = self.open();
        let Ok((text, is_all)) = opened.and_then(|mut opened| opened.preview(MAX_EDITABLE_BYTES))
        else {
            return Preview::default();
        };
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if is_all && text.lines().count() <= MAX_EDITABLE_LINES {
            let is_whole = true;
            return Preview { text, is_whole };
        }
        let mut start = Preview::default();
        for line in text.lines().take(PREVIEW_LINES) {
            start.text.extend(line.chars().take(PREVIEW_COLUMNS));
            start.text.push('\n');
        }
        start
    }

    /// Its text, unpacked and decoded.
    fn open(&self) -> Result<Opened> {
        let reader = Reader {
            limits: self.limits.clone(),
            ..Reader::new()
        };
        reader.open_bytes(self.bytes.clone(), None)
    }
}
