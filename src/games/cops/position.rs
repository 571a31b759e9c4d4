//! Cops and robber in progress: its moves, its words and its scene.

use super::Chase;
use super::listing::COP_NUMBER;
use crate::answer::notation::check_edge;
use crate::answer::{
    Fact, Mark, Move, Piece, Play, Scene, Show, Step, Tell, Tone, Typed, ValuedMoves, name, some,
};
use crate::error::{Error, Result, count};
use crate::limits::Limits;
use crate::value::Value;

impl Chase<'_> {
    fn choice(&self, vertices: Vec<u32>) -> Move {
        if self.cops_to_move() {
            Move::Vertices(vertices)
        } else {
            Move::Vertex(vertices[0])
        }
    }

    fn names(&self, vertices: &[u32]) -> String {
        some(vertices, 20, ", ", |&vertex| name(self.game.graph, vertex))
    }
}

impl Play for Chase<'_> {
    fn value(&self) -> Value {
        self.value
    }

    fn turn(&self) -> usize {
        usize::from(!self.cops_to_move())
    }

    fn moves(&self, _: &Limits) -> Result<ValuedMoves<'_>> {
        let moves = Chase::moves(self)?.into_iter();
        Ok(Box::new(
            moves.map(|(vertices, value)| (self.choice(vertices), value)),
        ))
    }

    fn is_broad(&self) -> bool {
        self.breadth() > 5000
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(Chase::best(self)?.map(|vertices| self.choice(vertices)))
    }

    fn read(&self, typed: &Typed) -> Result<Move> {
        let graph = self.game.graph;
        if self.is_over() {
            return Err(Error::input("the robber has been caught"));
        }
        if !self.cops_to_move() {
            let to = typed.vertices(graph, 1, "the robber's vertex")?[0];
            let from = self.robber.filter(|&from| from != to);
            return from
                .map_or(Ok(()), |from| check_edge(graph, from, to))
                .map(|()| Move::Vertex(to));
        }
        let mut cops = typed.vertices(graph, self.game.placement().len(), "one for each cop")?;
        cops.sort_unstable();
        if self.played > 0 && self.matching(&cops).is_none() {
            let reach = self.cops.iter().map(|&cop| {
                format!(
                    "from {} to {}",
                    name(graph, cop),
                    self.names(&self.near(cop))
                )
            });
            return Err(Error::input(format!(
                "each cop stays or takes one step: {}",
                some(reach, 10, "; ", String::from)
            )));
        }
        Ok(Move::Vertices(cops))
    }

    fn play(&mut self, choice: &Move) -> Result<()> {
        self.play(choice.vertices())
    }
}

impl Tell for Chase<'_> {
    fn players(&self) -> &'static [&'static str] {
        &["the cops", "the robber"]
    }

    fn rules(&self) -> String {
        "The cops choose their vertices, and then the robber his. In each round every cop, and then the robber, moves \
         along an edge or stays. The cops win by standing on him."
            .into()
    }

    fn sentence(&self) -> String {
        let cops = self.game.placement().len() as u64;
        let (squad, catch) = (
            count(cops, "cop"),
            if cops == 1 { "catches" } else { "catch" },
        );
        let when = match (self.rounds(), self.robber.filter(|_| self.is_over())) {
            (None, _) => return format!("A draw: the robber escapes from {squad} for ever."),
            (_, Some(robber)) => {
                return format!(
                    "The cops win: the robber is caught on {}.",
                    name(self.game.graph, robber)
                );
            }
            (Some(0), _) => "at once, since no vertex is free".into(),
            (Some(rounds), _) => format!("in {}", count(rounds, "round")),
        };
        match self.game.cop_number().filter(|_| self.played == 0) {
            None => format!("The cops win: {squad} {catch} the robber {when}."),
            Some(1) => format!("The cop number is 1: a lone cop catches the robber {when}."),
            Some(_) => format!(
                "The cop number is {cops}: the robber escapes from {}, but {squad} catch him {when}.",
                count(cops - 1, "cop")
            ),
        }
    }

    fn reason(&self) -> String {
        match self.rounds() {
            Some(_) => "Wherever he goes they can close in, and he always picks the vertex where that takes longest.",
            None => "Whatever they do, he has a move to a vertex where he stays free.",
        }
        .into()
    }

    fn tell(&self, choice: &Move) -> String {
        let (to, cops) = (choice.vertices(), self.game.placement().len());
        let (who, s) = if !self.cops_to_move() {
            ("robber", "s")
        } else if cops == 1 {
            ("cop", "s")
        } else {
            ("cops", "")
        };
        let (verb, at) = match self.steps(choice).iter().all(|step| step.is_stay()) {
            _ if self.played < 2 => ("start", "on"),
            true => ("stay", "on"),
            false => ("move", "to"),
        };
        format!("The {who} {verb}{s} {at} {}.", self.names(to))
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::new(COP_NUMBER, self.game.cop_number()),
            Fact::new("rounds", self.rounds()),
        ]
    }
}

impl Show for Chase<'_> {
    fn scene(&self, _: &Limits) -> Result<Scene<'_>> {
        // A figure that would take more memory than the budget allows is left out.
        let mark = |vertex: usize| match (self.played > 0).then(|| self.time_at(vertex as u32)) {
            None | Some(Err(_)) => Mark::bare(Tone::Plain),
            Some(Ok(None)) => Mark {
                tone: Tone::Drawn,
                note: "free".into(),
            },
            Some(Ok(Some(0))) => Mark::bare(Tone::Won),
            Some(Ok(Some(rounds))) => Mark {
                tone: if rounds == 1 { Tone::Lost } else { Tone::Plain },
                note: format!("in {rounds}"),
            },
        };
        let legend = [
            (Tone::Won, "held by a cop"),
            (Tone::Lost, "a robber here is caught by the cops' next move"),
            (Tone::Plain, "a robber here is caught in so many rounds"),
            (Tone::Drawn, "a robber here stays free for ever"),
        ];
        Ok(Scene {
            setup: 2,
            ..Scene::new(mark, &legend)
        })
    }

    fn pieces(&self) -> Vec<Piece> {
        let robber = self.robber.map(|vertex| Piece {
            player: 1,
            ..Piece::new(vertex, "robber")
        });
        let cops = self.cops.iter().map(|&vertex| Piece::new(vertex, "cop"));
        robber.into_iter().chain(cops).collect()
    }

    fn steps(&self, choice: &Move) -> Vec<Step> {
        let Some(robber) = self.robber else {
            return Vec::new();
        };
        if let Move::Vertex(to) = *choice {
            return vec![Step::new(robber, to)];
        }
        let matching = self.matching(choice.vertices()).unwrap_or_default();
        matching
            .into_iter()
            .map(|(from, to)| Step::new(from, to))
            .collect()
    }
}
