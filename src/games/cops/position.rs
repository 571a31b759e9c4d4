//! Cops and robber in progress, as a session sees it: its moves, its words and its scene.

use std::cell::RefCell;

use super::deployment::Deployment;
use super::listing::COP_NUMBER;
use super::pacer::Pacer;
use super::squad::Robber;
use super::{Chase, matching};
use crate::answer::notation::check_edge;
use crate::answer::{
    Depict, Fact, Mark, Move, Part, Piece, Play, Scene, Step, Tell, Tone, Typed, ValuedMoves, name,
    noun, nouns,
};
use crate::error::{Error, Result, count, some};
use crate::limits::Limits;
use crate::value::Value;

/// The robber is the second player.
const ROBBER: usize = 1;
/// The plies in which the two sides choose their vertices.
const SETUP_PLIES: usize = 2;
/// More moves than this are not valued unasked.
const MAX_MOVES_UNASKED: u64 = 5000;
/// The vertices that a sentence names, and the cops whose moves a refusal explains. The rest are counted.
const MAX_VERTICES_NAMED: usize = 20;
const MAX_COPS_EXPLAINED: usize = 10;

const LEGEND: &[(Tone, &str)] = &[
    (Tone::Won, "held by a cop"),
    (Tone::Lost, "a robber here is caught by the cops' next move"),
    (Tone::Plain, "a robber here is caught in so many rounds"),
    (Tone::Drawn, "a robber here stays free for ever"),
];

impl Chase<'_> {
    /// Which cop goes where in a move to the sorted `targets`, if it is legal.
    pub fn steps_to(&self, targets: &[u32]) -> Option<Vec<Step>> {
        matching::steps(&self.memo().components, &self.cops, targets)
    }

    /// The move of the side whose turn it is to these vertices.
    fn move_to(&self, vertices: Vec<u32>) -> Move {
        if self.cops_to_move() {
            Move::Vertices(vertices)
        } else {
            Move::Vertex(vertices[0])
        }
    }

    fn read_robbers_move(&self, typed: &Typed) -> Result<Move> {
        let graph = self.game.graph;
        let meaning = format!("the robber's {}", noun(graph));
        let to = typed.vertices(graph, 1, &meaning)?[0];
        if let Some(from) = self.robber
            && from != to
        {
            check_edge(graph, from, to)?;
        }
        Ok(Move::Vertex(to))
    }

    fn read_cops_move(&self, typed: &Typed) -> Result<Move> {
        let cops = self.game.placement.len();
        let mut targets = typed.vertices(self.game.graph, cops, "one for each cop")?;
        targets.sort_unstable();
        if self.played > 0 && self.steps_to(&targets).is_none() {
            let options = some(&self.cops, MAX_COPS_EXPLAINED, "; ", |&cop| {
                self.options_of(cop)
            });
            return Err(Error::input(format!(
                "each cop stays or takes one step: {options}"
            )));
        }
        Ok(Move::Vertices(targets))
    }

    /// Where a cop may go, in words.
    fn options_of(&self, cop: u32) -> String {
        let near: Vec<u32> = self.memo().components.near(cop).collect();
        format!(
            "from {} to {}",
            name(self.game.graph, cop),
            self.names(&near)
        )
    }

    fn names(&self, vertices: &[u32]) -> String {
        some(vertices, MAX_VERTICES_NAMED, ", ", |&vertex| {
            name(self.game.graph, vertex)
        })
    }
}

impl Play for Chase<'_> {
    fn value(&self) -> Value {
        self.value
    }

    fn turn(&self) -> usize {
        usize::from(!self.cops_to_move())
    }

    fn moves(&self, limits: &Limits) -> Result<ValuedMoves<'_>> {
        let moves = self.list_moves(limits)?.into_iter();
        let valued = |(vertices, value)| (self.move_to(vertices), value);
        Ok(Box::new(moves.map(valued)))
    }

    fn is_broad(&self) -> bool {
        self.breadth() > MAX_MOVES_UNASKED
    }

    fn best(&mut self) -> Result<Option<Move>> {
        let best = self.best_move(&self.game.limits.renewed())?;
        Ok(best.map(|vertices| self.move_to(vertices)))
    }

    fn read(&self, typed: &Typed) -> Result<Move> {
        if self.is_over() {
            return Err(Error::input("the robber has been caught"));
        }
        if self.cops_to_move() {
            self.read_cops_move(typed)
        } else {
            self.read_robbers_move(typed)
        }
    }

    fn next_part(&self, picked: &[u32]) -> Option<Part> {
        let graph = self.game.graph;
        if !self.cops_to_move() || picked.len() >= self.game.placement.len() {
            return None;
        }
        Some(match self.cops.get(picked.len()) {
            Some(&cop) => Part {
                wanted: format!("where the cop on {} goes or stays", name(graph, cop)),
                options: self.memo().components.near(cop).collect(),
            },
            None => Part {
                wanted: format!("where cop {} starts", picked.len() + 1),
                options: (0..graph.vertex_count()).collect(),
            },
        })
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        self.make_move(choice.vertices(), &self.game.limits.renewed())
    }
}

impl Tell for Chase<'_> {
    fn players(&self) -> &'static [&'static str] {
        &["the cops", "the robber"]
    }

    fn rules(&self) -> String {
        let nouns = nouns(self.game.graph);
        format!(
            "The cops choose their {nouns}, and then the robber his. In each round every cop, and then the robber, moves \
         along an edge or stays. The cops win by standing on him."
        )
    }

    fn sentence(&self) -> String {
        let number = self.game.placement.len() as u64;
        let cops = count(number, "cop");
        let Some(rounds) = self.rounds() else {
            return format!("A draw: the robber escapes from {cops} for ever.");
        };
        if let Some(robber) = self.robber
            && self.is_over()
        {
            let vertex = name(self.game.graph, robber);
            return format!("The cops win: the robber is caught on {vertex}.");
        }

        let when = match rounds {
            0 => format!("at once, since no {} is free", noun(self.game.graph)),
            _ => format!("in {}", count(rounds, "round")),
        };
        let tells_cop_number = self.played == 0 && self.game.cop_number.is_some();
        if !tells_cop_number {
            let catch = if number == 1 { "catches" } else { "catch" };
            return format!("The cops win: {cops} {catch} the robber {when}.");
        }
        if number == 1 {
            return format!("The cop number is 1: a lone cop catches the robber {when}.");
        }
        let too_few = count(number - 1, "cop");
        format!(
            "The cop number is {number}: the robber escapes from {too_few}, but {cops} catch him {when}."
        )
    }

    fn reason(&self) -> String {
        let noun = noun(self.game.graph);
        if self.value == Value::DRAW {
            return format!("Whatever they do, he has a move to a {noun} where he stays free.");
        }
        format!(
            "Wherever he goes they can close in, and he always picks the {noun} where that takes longest."
        )
    }

    fn tell(&self, choice: &Move) -> String {
        let (who, ending) = match (self.cops_to_move(), self.game.placement.len()) {
            (false, _) => ("robber", "s"),
            (true, 1) => ("cop", "s"),
            (true, _) => ("cops", ""),
        };
        let to = self.names(choice.vertices());
        if self.played < SETUP_PLIES as u64 {
            format!("The {who} start{ending} on {to}.")
        } else if self.steps(choice).iter().all(|step| step.is_stay()) {
            format!("The {who} stay{ending} on {to}.")
        } else {
            format!("The {who} move{ending} to {to}.")
        }
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::new(COP_NUMBER, self.game.cop_number()),
            Fact::new("rounds", self.rounds()),
        ]
    }
}

impl Depict for Chase<'_> {
    fn scene(&self, limits: &Limits) -> Result<Scene<'_>> {
        let mut scene = if self.played == 0 {
            Scene::new(|_| Mark::bare(Tone::Plain), LEGEND)
        } else {
            let marker = Marker {
                deployment: self.deployment(),
                pacer: Pacer::new(limits),
                failed: RefCell::default(),
            };
            Scene::new(move |vertex| marker.mark(vertex as u32), LEGEND)
        };
        scene.numbers = "rounds that a robber here lasts";
        scene.setup = SETUP_PLIES;
        Ok(scene)
    }

    fn bare_scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let mut scene = Scene::blank();
        scene.setup = SETUP_PLIES;
        Ok(scene)
    }

    fn question(&self) -> String {
        // Until they are placed, the number of the cops is the answer, unless the user has chosen it.
        if self.played == 0 && self.game.cop_number.is_some() {
            return "How few cops can catch the robber, and in how many rounds?".into();
        }
        let cops = count(self.game.placement.len() as u64, "cop");
        format!("Can {cops} catch the robber, and in how many rounds?")
    }

    fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::with_capacity(1 + self.cops.len());
        if let Some(vertex) = self.robber {
            pieces.push(Piece {
                player: ROBBER,
                ..Piece::new(vertex, "robber")
            });
        }
        pieces.extend(self.cops.iter().map(|&vertex| Piece::new(vertex, "cop")));
        pieces
    }

    fn steps(&self, choice: &Move) -> Vec<Step> {
        let Some(robber) = self.robber else {
            return Vec::new();
        };
        if let Move::Vertex(to) = *choice {
            return vec![Step::new(robber, to)];
        }
        self.steps_to(choice.vertices()).unwrap_or_default()
    }
}

/// Marks each vertex with the rounds that a robber there would last, if the cops were to move. All the marks of a scene
/// share one deployment, so the cops' moves are listed once.
struct Marker<'a> {
    deployment: Deployment<'a>,
    pacer: Pacer,
    /// The components whose tables could not be had. They are not tried again, and their figures are left out.
    failed: RefCell<foldhash::HashSet<usize>>,
}

impl Marker<'_> {
    fn mark(&self, vertex: u32) -> Mark {
        let Some((squad, vertex)) = self.deployment.squad_at(vertex) else {
            return mark_of(None);
        };
        let robber = Robber::Waiting(vertex);
        if let Some(rounds) = squad.obvious_time(robber) {
            return mark_of(Some(rounds));
        }
        let component = squad.subgame.component;
        if !self.failed.borrow().contains(&component)
            && let Ok(time) = squad.time(robber, &self.pacer)
        {
            return mark_of(time);
        }
        self.failed.borrow_mut().insert(component);
        Mark::bare(Tone::Plain)
    }
}

fn mark_of(rounds: Option<u32>) -> Mark {
    match rounds {
        None => Mark::new(Tone::Drawn, "free").with_number(Mark::FOR_EVER),
        Some(0) => Mark::bare(Tone::Won),
        Some(1) => Mark::new(Tone::Lost, "in 1").with_number(1),
        Some(rounds) => Mark::new(Tone::Plain, format!("in {rounds}")).with_number(rounds),
    }
}
