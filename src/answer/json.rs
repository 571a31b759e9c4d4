//! A report as one JSON object. It is written field by field, since a line or a table can have millions of entries.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Board, Move, Report, VertexValue};
use crate::value::Value;

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.board;
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("game", self.game)?;
        object.serialize_entry("board", &Reading(self))?;
        value_entries(&mut object, self.value)?;
        if !self.played.is_empty() {
            let played = self
                .played
                .iter()
                .map(|ply| Valued(Named(board, &ply.choice), ply.value, Some(ply.mistake)));
            object.serialize_entry("played", &List(played))?;
            object.serialize_entry("to_move", &(self.turn + 1))?;
        }
        self.facts
            .iter()
            .try_for_each(|(name, number)| object.serialize_entry(name, number))?;
        object.serialize_entry(
            "line",
            &List(self.line.iter().map(|choice| Named(board, choice))),
        )?;
        object.serialize_entry("line_complete", &self.line_complete)?;
        if let Some(moves) = &self.moves {
            object.serialize_entry(
                "moves",
                &List(
                    moves
                        .iter()
                        .map(|(choice, value)| Valued(Named(board, choice), *value, None)),
                ),
            )?;
        }
        if let (Some(values), Board::Graph(graph)) = (&self.values, board) {
            let table = (0..)
                .zip(values)
                .map(|(vertex, value)| (graph.name(vertex), WithNimber(value)));
            object.serialize_entry("values", &Object(table))?;
        }
        if self.verified {
            object.serialize_entry("verified", &true)?;
        }
        object.end()
    }
}

struct WithNimber<'a>(&'a VertexValue);

impl Serialize for WithNimber<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        value_entries(&mut object, self.0.0)?;
        object.serialize_entry("nimber", &self.0.1)?;
        object.end()
    }
}

fn value_entries<M: SerializeMap>(object: &mut M, value: Value) -> Result<(), M::Error> {
    object.serialize_entry("outcome", value.outcome().word())?;
    object.serialize_entry("plies", &value.plies())
}

struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub struct Object<I>(pub I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Object<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

/// How the board was read.
struct Reading<'a>(&'a Report<'a>);

impl Serialize for Reading<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("format", &self.0.format.map(|format| format.name()))?;
        match self.0.board {
            Board::Graph(graph) => {
                object.serialize_entry("vertices", &graph.vertex_count())?;
                object.serialize_entry("edges", &graph.edge_count())?;
                object.serialize_entry("directed", &graph.is_directed())?;
            }
            Board::Grid(grid) => {
                object.serialize_entry("rows", &grid.rows())?;
                object.serialize_entry("columns", &grid.columns())?;
            }
        }
        object.end()
    }
}

struct Named<'a>(Board<'a>, &'a Move);

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.1, self.0) {
            (&Move::Vertex(vertex), Board::Graph(graph)) => {
                graph.name(vertex).serialize(serializer)
            }
            (Move::Vertices(vertices), Board::Graph(graph)) => {
                serializer.collect_seq(vertices.iter().map(|&vertex| graph.name(vertex)))
            }
            (Move::Cell(row, column), _) => [row + 1, column + 1].serialize(serializer),
            (_, Board::Grid(_)) => serializer.serialize_none(),
        }
    }
}

/// A move, its value and, if it was played, whether it was a mistake.
struct Valued<'a>(Named<'a>, Value, Option<bool>);

impl Serialize for Valued<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("move", &self.0)?;
        value_entries(&mut object, self.1)?;
        self.2.map_or(Ok(()), |mistake| {
            object.serialize_entry("mistake", &mistake)
        })?;
        object.end()
    }
}
