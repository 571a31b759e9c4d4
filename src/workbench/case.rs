//! An input under one setup: read, judged and solved.

use serde::Serialize;

use super::advice::Advice;
use super::fields::{self, FORMAT};
use super::input::{Input, ReadMode};
use super::judged::Judged;
use super::request::Setup;
use super::suggestion::Suggestion;
use super::unsolved;
use crate::answer::{Given, Listing, Problem, Setting, Settings};
use crate::board::SharedBoard;
use crate::error::{Error, Hint, Message, Result};
use crate::read::Format;
use crate::read::feed::Feed;
use crate::session::{Rules, Session};
use crate::solver::Solver;

/// The boards after the chosen one are counted up to here.
const MAX_COUNTED: usize = 1000;

pub struct Case {
    pub setup: Setup,
    pub rules: Rules,
    pub read_mode: ReadMode,
    /// The board and its format, if it could be read.
    pub board: Option<(SharedBoard, Format)>,
    /// Whether the board's header names the start, which no field does.
    pub starts_by_header: bool,
    /// It is made when it is first shown. If the findings have a fault, it only shows the board.
    pub session: Option<Session>,
    pub findings: Findings,
}

/// What there is to say of an input, whatever is played on it.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    /// Why there is no answer.
    pub fault: Option<Advice>,
    /// The format and the size of the board.
    reading: Option<String>,
    notes: Vec<Advice>,
    /// How many boards the input has at least, and whether that is all.
    pub boards: usize,
    are_all_counted: bool,
    pub judged: Option<Judged>,
    suggestion: Option<Suggestion>,
}

/// The chosen board of an input.
struct Chosen {
    board: SharedBoard,
    format: Format,
    header_vertex: Option<u32>,
    /// The rest of the input.
    feed: Feed,
}

impl Case {
    /// The case in `slot`, which is made anew unless it has this setup.
    pub fn kept<'a>(
        slot: &'a mut Option<Self>,
        input: &Input,
        setup: &Setup,
    ) -> Result<&'a mut Self> {
        let game = setup.game()?;
        let old = slot.take_if(|case| case.setup != *setup);
        // The judge reads no field. All the rest of the old case is freed first.
        let of_this_game = old.filter(|old| old.setup.game == setup.game);
        let judged = of_this_game.and_then(|old| old.findings.judged);
        Ok(slot.get_or_insert_with(|| {
            let judged = judged.or_else(|| Judged::of_game(game, input));
            Self::new(game, input, setup, judged)
        }))
    }

    fn new(game: &'static Listing, input: &Input, setup: &Setup, judged: Option<Judged>) -> Self {
        let settings = Settings::default();
        let mut case = Self {
            setup: setup.clone(),
            rules: Rules { game, settings },
            read_mode: ReadMode::ByContent {
                keeps_weights: false,
            },
            board: None,
            starts_by_header: false,
            session: None,
            findings: Findings::default(),
        };
        case.findings.judged = judged;
        if let Err(error) = case.open(input) {
            case.findings.fault = Some((&error).into());
        }
        let is_unread = case.board.is_none() && fields::rules(setup).is_ok();
        case.findings.suggestion = Suggestion::find(game, case.problem(), input, is_unread);
        case
    }

    /// Solves the board, unless that has been tried.
    pub fn solve(&mut self, input: &Input) {
        let Some((board, format)) = &self.board else {
            return;
        };
        if self.session.is_some() || self.findings.fault.is_some() {
            return;
        }
        let solver = Solver::within(input.limits.clone());
        match Session::solve(&self.rules, board.clone(), Some(*format), &solver) {
            Ok(session) => self.session = Some(session),
            Err(error) => {
                self.session = unsolved::session(board.clone(), &solver);
                self.findings.fault = Some((&error).into());
            }
        }
    }

    /// The problem whose input this is.
    pub fn problem(&self) -> Option<&'static Problem> {
        let judged = self.findings.judged.as_ref()?;
        judged.is_accepted().then_some(judged.problem)
    }

    fn open(&mut self, input: &Input) -> Result<()> {
        self.rules = fields::rules(&self.setup)?;
        let Chosen {
            board,
            format,
            header_vertex,
            feed,
        } = self.read(input)?;
        self.findings.reading = Some(format!("Read as {format}: {}.", board.view().describe()));
        self.count_boards(feed);
        self.take_the_start(header_vertex);
        self.board = Some((board, format));
        Ok(())
    }

    /// Reads as the command would. What that finds ambiguous is still clear to the game's judge.
    fn read(&mut self, input: &Input) -> Result<Chosen> {
        let keeps_weights = self.rules.needs_weights();
        self.read_mode = ReadMode::ByContent { keeps_weights };
        let by_content = self.choose(input, &self.setup);
        match self.problem() {
            Some(problem) if by_content.is_err() && !self.setup.says_how_to_read() => {
                self.read_mode = ReadMode::AsJudge(problem);
                let chosen = self.choose(input, &self.setup)?;
                let title = problem.title;
                let note = format!("the text is read as an input of {title}; if it is none, use ");
                self.note(&Message::from(note).and(Hint::AnyFormat));
                Ok(chosen)
            }
            _ => by_content.map_err(|refusal| self.sharpen(refusal, input)),
        }
    }

    /// A contest file with a slip in it is refused at its header, as ambiguous. The slip's own line helps more.
    fn sharpen(&self, refusal: Error, input: &Input) -> Error {
        let contest = Format::Contest.hint();
        let hints: Vec<Hint> = refusal.cause().hints().collect();
        let [first, otherwise] = hints[..] else {
            return refusal;
        };
        if first != contest {
            return refusal;
        }
        let mut as_contest = self.setup.clone();
        as_contest
            .fields
            .insert(FORMAT.into(), Format::Contest.to_string());
        match self.choose(input, &as_contest) {
            Err(slip) if slip.line() > refusal.line() => {
                slip.suffixed(Message::from(". If this is no contest file, use ").and(otherwise))
            }
            _ => refusal,
        }
    }

    fn choose(&self, input: &Input, setup: &Setup) -> Result<Chosen> {
        let mut feed = input.feed(setup, &self.rules, self.read_mode)?;
        let mut board = feed.board_after(setup.board as u64)?;
        let directed = self.rules.game.played_on.is_directed_by_default();
        Ok(Chosen {
            board: board.build(directed, &input.limits)?,
            format: feed.format(),
            header_vertex: feed.header_vertex(),
            feed,
        })
    }

    /// Goes on through the input. A fault in a later board takes nothing from the answer.
    fn count_boards(&mut self, mut feed: Feed) {
        for note in feed.take_notes() {
            self.note(&note);
        }
        let findings = &mut self.findings;
        findings.boards = self.setup.board + 1;
        for _ in 0..MAX_COUNTED {
            match feed.next_board() {
                Ok(Some(_)) => findings.boards += 1,
                ending => {
                    let fault = ending.as_ref().err();
                    findings.notes.extend(fault.map(Advice::from));
                    findings.are_all_counted = true;
                    return;
                }
            }
        }
    }

    /// Starts on the vertex in the board's header, if that is what the problem says and the user does not.
    fn take_the_start(&mut self, header_vertex: Option<u32>) {
        let is_stated = self
            .problem()
            .is_some_and(|problem| problem.statement.starts_in_header());
        let settings = &mut self.rules.settings;
        if let Some(vertex) = header_vertex
            && is_stated
            && settings.given(&Setting::START).is_none()
        {
            settings.give(&Setting::START, Given::Names(vec![vertex.to_string()]));
            self.starts_by_header = true;
        }
    }

    fn note(&mut self, message: &Message) {
        self.findings.notes.push(message.into());
    }
}
