//! A position of a user's own game, as it is played and told.
//!
//! In a scored game its values count the points so far. So they tell who wins the whole game, and by how much.

use foldhash::HashSet;

use super::words::TO;
use super::{Id, Node, OwnGame, labels, sketch};
use crate::answer::notation::unquote;
use crate::answer::{Move, Play, Tell, Typed, ValuedMoves};
use crate::engine::overflow;
use crate::error::{Error, Result, capital, count};
use crate::limits::Limits;
use crate::value::{Outcome, Value};

/// A position, and how play has come to it.
pub struct OwnPosition<'a> {
    game: &'a OwnGame<'a>,
    id: Id,
    node: Node,
    labels: Vec<String>,
    turn: usize,
    /// What each player's moves have gained.
    points: [i128; 2],
    /// The earlier positions in which the player to move has had this turn.
    this_turn: HashSet<Id>,
}

impl<'a> OwnPosition<'a> {
    pub fn start(game: &'a OwnGame<'a>) -> Result<Self> {
        Self::new(game, OwnGame::START, 0, [0, 0])
    }

    fn new(game: &'a OwnGame<'a>, id: Id, turn: usize, points: [i128; 2]) -> Result<Self> {
        let mut node = game.node(id)?;
        let lead = points[turn] - points[1 - turn];
        let of_moves = node.choices.iter_mut().map(|choice| &mut choice.value);
        for value in of_moves.chain([&mut node.value]) {
            match with_lead(*value, lead) {
                Some(total) => *value = total,
                None => return Err(overflow(&game.show(id)?.replace('\n', " / "))),
            }
        }
        Ok(Self {
            game,
            id,
            labels: labels(game, &node)?,
            node,
            turn,
            points,
            this_turn: HashSet::default(),
        })
    }

    pub fn id(&self) -> Id {
        self.id
    }

    /// The state as lines of text that are safe to print.
    pub fn show(&self) -> Result<String> {
        self.game.show(self.id)
    }

    /// The picture of where the move at `index` leads, if that stands for the move better than its label does.
    pub fn sketch(&self, index: usize) -> Result<Option<String>> {
        sketch(self.game, &self.node.choices[index])
    }

    /// In a scored game, what each player has gained.
    pub fn points(&self) -> Option<&[i128]> {
        self.node.value.score()?;
        Some(&self.points[..self.players().len()])
    }

    /// Who gains the last margin, as a clause, if the game is over and that is not 0.
    pub fn last_margin(&self) -> Option<String> {
        let total = self.node.value.score().filter(|_| self.labels.is_empty())?;
        let other = 1 - self.turn;
        let margin = i128::from(total) - (self.points[self.turn] - self.points[other]);
        let (gainer, gain) = match margin {
            0 => return None,
            ..0 if !self.is_puzzle() => (other, -margin),
            _ => (self.turn, margin),
        };
        let player = self.players()[gainer];
        Some(format!("at the end, {player} gains {gain}"))
    }

    /// Each move's number and label, as in `2. take one`.
    pub fn menu(&self) -> impl Iterator<Item = String> {
        let has_numerals = self.has_numerals();
        let entry = move |(number, label)| match has_numerals {
            true => format!("{label} (#{number})"),
            false => format!("{number}. {label}"),
        };
        (1..).zip(&self.labels).map(entry)
    }

    /// Whether some move is named by a number. Then no bare number stands for a place in the list.
    fn has_numerals(&self) -> bool {
        self.names().any(|name| name.parse::<i128>().is_ok())
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let choices = self.node.choices.iter();
        choices.filter_map(|choice| choice.name.as_deref())
    }

    fn listed(&self, index: usize) -> Move {
        let label = self.labels[index].clone();
        Move::Listed { index, label }
    }

    /// The index of the one move whose label `matches`.
    fn only(&self, matches: impl Fn(&str) -> bool) -> Option<usize> {
        let mut found = (0..self.labels.len()).filter(|&index| matches(&self.labels[index]));
        let first = found.next()?;
        found.next().is_none().then_some(first)
    }

    /// The one move that is called `text` in any case. Moves that share a name all count, though their labels differ.
    fn called_in_any_case(&self, text: &str) -> Option<usize> {
        let text = text.to_lowercase();
        let is_text = |words: &str| words.to_lowercase() == text;
        let is_shared = self.names().filter(|name| is_text(name)).count() > 1;
        self.only(is_text).filter(|_| !is_shared)
    }

    fn numbered(&self, text: &str) -> Option<usize> {
        let digits = match text.strip_prefix('#') {
            Some(digits) => digits,
            None if self.has_numerals() => return None,
            None => text,
        };
        let index = number_in(digits)?.checked_sub(1)?;
        (index < self.labels.len()).then_some(index)
    }

    /// The move to the state that is shown as `text`. A number is never read so, since it may be a move's own.
    fn leading_to(&self, text: &str) -> Option<usize> {
        let index = self.only(|label| label.strip_prefix(TO) == Some(text))?;
        number_in(text).is_none().then_some(index)
    }

    fn sentence_of_a_puzzle(&self) -> String {
        let value = self.value();
        match (value.score(), value.outcome(), value.plies()) {
            (Some(score), ..) if self.labels.is_empty() => format!("The total is {score}."),
            (Some(score), ..) => format!("The best total is {score}."),
            (_, Outcome::Win, Some(0)) => "The puzzle is solved.".into(),
            (_, Outcome::Win, Some(plies)) => {
                format!("The puzzle takes {}.", count(plies, "move"))
            }
            _ => "The puzzle cannot be solved from here.".into(),
        }
    }
}

/// `None` if the score, or the opponent's, overflows.
fn with_lead(value: Value, lead: i128) -> Option<Value> {
    let Some(score) = value.score() else {
        return Some(value);
    };
    let total = i64::try_from(lead + i128::from(score)).ok()?;
    (total != i64::MIN).then(|| Value::of_score(total))
}

fn number_in(text: &str) -> Option<usize> {
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|_| is_digits)
}

fn index_of(choice: &Move) -> usize {
    match choice {
        Move::Listed { index, .. } => *index,
        _ => unreachable!("only a game on a board has other moves"),
    }
}

impl Play for OwnPosition<'_> {
    fn value(&self) -> Value {
        self.node.value
    }

    fn turn(&self) -> usize {
        self.turn
    }

    fn moves(&self, _: &Limits) -> Result<ValuedMoves<'_>> {
        let choices = self.node.choices.iter().enumerate();
        let valued = choices.map(|(index, choice)| (self.listed(index), choice.value));
        Ok(Box::new(Vec::from_iter(valued).into_iter()))
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(self.node.best().map(|index| self.listed(index)))
    }

    fn read(&self, typed: &Typed) -> Result<Move> {
        let line = typed.to_string();
        let text = Vec::from_iter(line.split_whitespace()).join(" ");
        let name = unquote(&text);
        let index = self
            .only(|label| label == text)
            .or_else(|| self.numbered(&text))
            .or_else(|| self.only(|label| label == name))
            .or_else(|| self.leading_to(&name))
            .or_else(|| self.called_in_any_case(&name));
        match index {
            Some(index) => Ok(self.listed(index)),
            None => Err(Error::input("no move has that name or number")),
        }
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        let Some(choice) = self.node.choices.get(index_of(choice)) else {
            return Err(Error::input("the rules have changed their moves"));
        };
        let mut points = self.points;
        points[self.turn] += i128::from(choice.gain);
        let keeps_turn = choice.again;
        let turn = if keeps_turn { self.turn } else { 1 - self.turn };

        let mut next = Self::new(self.game, choice.to, turn, points)?;
        if keeps_turn {
            next.this_turn = std::mem::take(&mut self.this_turn);
            next.this_turn.insert(self.id);
        }
        *self = next;
        Ok(())
    }

    fn has_come_round(&self) -> bool {
        self.this_turn.contains(&self.id)
    }
}

impl Tell for OwnPosition<'_> {
    fn players(&self) -> &'static [&'static str] {
        self.game.players()
    }

    fn rules(&self) -> String {
        let title = self.game.title.as_deref();
        let parts = Vec::from_iter(title.into_iter().chain(self.game.rules.as_deref()));
        parts.join(": ")
    }

    fn sentence(&self) -> String {
        if self.is_puzzle() {
            return self.sentence_of_a_puzzle();
        }
        let value = self.value();
        if value.outcome() == Outcome::Draw {
            return "The game is a draw.".into();
        }
        let winner = capital(self.players()[self.winner()]);
        match (value.score(), value.plies()) {
            (Some(score), _) => format!("{winner} wins by {}.", score.unsigned_abs()),
            (_, Some(plies @ 1..)) => format!("{winner} wins in {}.", count(plies, "ply")),
            _ => format!("{winner} wins."),
        }
    }

    fn reason(&self) -> String {
        let measure = match self.value().score() {
            Some(_) => "Its margin is that of the whole game, with the points so far.",
            None => "A ply is one move by one side, and the move itself counts.",
        };
        format!("Each move has its value for its maker, with best play after it. {measure}")
    }

    fn tell(&self, choice: &Move) -> String {
        let index = index_of(choice);
        let choice = &self.node.choices[index];
        let player = capital(self.players()[self.turn]);
        let label = &self.labels[index];
        let mut told = match choice.name {
            Some(_) => format!("{player} plays {label}"),
            None => format!("{player} moves {label}"),
        };
        let keeps_turn = choice.again && !self.is_puzzle();
        match (choice.gain, keeps_turn) {
            (0, false) => {}
            (0, true) => told += " and keeps the turn",
            (gain, false) => told += &format!(" and gains {gain}"),
            (gain, true) => told += &format!(", gains {gain} and keeps the turn"),
        }
        told + "."
    }

    fn praise(&self, is_best: bool) -> &'static str {
        match (self.value().score(), is_best) {
            (Some(_), true) => "You match the best total",
            (Some(_), false) => "You finish, but a total was higher",
            (None, true) => "You match the shortest solution",
            (None, false) => "You solve it, but a solution was shorter",
        }
    }
}
