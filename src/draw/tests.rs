//! Counts the work and the memory of drawings, on a toy game that follows a script.

use super::ledger::Ledger;
use super::maze::route::{MAX_PLIES, Route};
use super::meter::{Work, measure};
use super::page::alternatives::{ALLOWANCE, MAX_MOVES};
use super::page::page;
use crate::answer::{
    Answer, Depict, Layers, Mark, Move, Piece, Play, Position, Scene, Settings, Tell, Tone, Typed,
    ValuedMoves,
};
use crate::board::{Board, Graph, Grid};
use crate::error::Result;
use crate::games::GAMES;
use crate::limits::{Budget, KIB, Limits};
use crate::session::{Rules, Session, Story};
use crate::testing::unlimited;
use crate::value::{Outcome, Value};
use crate::{ErrorKind, Reader, Solver};

/// A game in which one pawn makes the moves of `line`.
#[derive(Default)]
struct Script {
    line: Vec<Move>,
    /// How many moves each position has.
    breadth: usize,
    /// The vertices of more pawns, which never move.
    bystanders: Vec<u32>,
    layers: Option<Vec<u32>>,
    search_size: u64,
}

impl Script {
    /// A walk from vertex 0 to 1, 2 and so on.
    fn walk(plies: u32) -> Self {
        Self {
            line: (1..=plies).map(Move::Vertex).collect(),
            ..Self::default()
        }
    }

    fn story(&self, limits: Limits) -> Result<Story<'_>> {
        Story::new(self, &[], self.line.len(), limits)
    }

    fn page(&self, board: Board) -> String {
        page("toy", board, &self.story(unlimited(1)).unwrap())
            .unwrap()
            .text
    }

    /// Why no page can be made within so many bytes.
    fn refusal(&self, board: Board, bytes: u64) -> String {
        let story = self.story(Limits::new(1, Budget::Given(bytes))).unwrap();
        let error = page("toy", board, &story).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        error.to_string()
    }
}

impl Answer for Script {
    fn start(&self) -> Box<dyn Position + '_> {
        Box::new(Scripted {
            script: self,
            made: 0,
        })
    }

    fn verify(&self, _: &Limits) -> Result<()> {
        Ok(())
    }

    fn bytes(&self) -> u64 {
        0
    }
}

#[derive(Clone)]
struct Scripted<'a> {
    script: &'a Script,
    made: usize,
}

impl Play for Scripted<'_> {
    fn value(&self) -> Value {
        Value::new(Outcome::Win, (self.script.line.len() - self.made) as u64)
    }

    fn turn(&self) -> usize {
        0
    }

    fn moves(&self, _: &Limits) -> Result<ValuedMoves<'_>> {
        let only = (Move::Vertex(0), self.value());
        Ok(Box::new(std::iter::repeat_n(only, self.script.breadth)))
    }

    fn best(&mut self) -> Result<Option<Move>> {
        Ok(self.script.line.get(self.made).cloned())
    }

    fn read(&self, _: &Typed) -> Result<Move> {
        unreachable!("nobody types a move")
    }

    fn play(&mut self, _: &Move) -> Result<()> {
        self.made += 1;
        Ok(())
    }
}

impl Tell for Scripted<'_> {
    fn players(&self) -> &'static [&'static str] {
        &["the walker"]
    }

    fn rules(&self) -> String {
        String::new()
    }

    fn sentence(&self) -> String {
        String::new()
    }

    fn reason(&self) -> String {
        String::new()
    }

    fn tell(&self, _: &Move) -> String {
        String::new()
    }
}

impl Depict for Scripted<'_> {
    fn scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let checkered = |index: usize| Mark::bare([Tone::Filled, Tone::Idle][index % 2]);
        let mut scene = Scene::new(checkered, &[]);
        scene.layers = self.script.layers.as_deref().map(|of| Layers {
            of,
            title: |layer| layer.to_string(),
        });
        Ok(scene)
    }

    fn search_size(&self) -> u64 {
        self.script.search_size
    }

    fn pieces(&self) -> Vec<Piece> {
        let mut vertices = vec![self.made as u32];
        vertices.extend(&self.script.bystanders);
        let pawn = |vertex| Piece::new(vertex, "pawn");
        vertices.into_iter().map(pawn).collect()
    }
}

fn path(vertices: u32) -> Graph {
    Graph::directed(vertices, (1..vertices).map(|to| (to - 1, to))).unwrap()
}

/// A path, and a hub after its last vertex. The hub's edges to all the others are listed in descending order.
fn fan(hub: u32) -> Graph {
    let rim = (1..hub).map(|to| (to - 1, to));
    let spokes = (0..hub).rev().map(|to| (hub, to));
    Graph::directed(hub + 1, rim.chain(spokes)).unwrap()
}

/// The layers of a path.
fn one_a_layer(vertices: u32) -> Option<Vec<u32>> {
    Some((1..=vertices).collect())
}

#[test]
fn the_parts_of_a_path_share_one_layout() {
    let graph = path(300);
    let draw = || Script::walk(100).page(Board::Graph(&graph));
    assert_eq!(measure(Work::SpringLayout, draw), 1);
}

#[test]
fn the_row_of_a_hub_is_read_once() {
    let hub = 5000;
    let graph = fan(hub);
    let script = Script {
        bystanders: vec![hub],
        layers: one_a_layer(hub + 1),
        ..Script::walk(200)
    };
    let entries = measure(Work::RowEntry, || script.page(Board::Graph(&graph)));
    assert!((hub..2 * hub).contains(&(entries as u32)), "{entries}");
}

#[test]
fn a_map_is_not_read_for_each_ply() {
    let side = 299;
    let mut cells = vec![1; side * side];
    cells[0] = -1;
    let grid = Grid::new(side, side, cells).unwrap();
    let hashed = |plies| {
        let script = Script {
            line: vec![Move::Cell { row: 0, column: 0 }; plies],
            ..Script::default()
        };
        measure(Work::HashedByte, || script.page(Board::Grid(&grid)))
    };
    assert!(hashed(10) < 2 * hashed(0));
}

#[test]
fn a_long_page_stops_counting_the_moves_of_broad_positions() {
    let graph = path(50);
    let script = Script {
        breadth: ALLOWANCE / 2,
        layers: one_a_layer(50),
        ..Script::walk(20)
    };
    let mut page = String::new();
    let valued = measure(Work::ValuedMove, || {
        page = script.page(Board::Graph(&graph));
    });
    assert_eq!(page.matches("<table>").count(), 2);
    assert_eq!(page.matches("too many moves").count(), 19);
    assert_eq!(valued, ALLOWANCE + 19 * (MAX_MOVES + 1));
}

#[test]
fn a_narrow_position_has_its_table_on_any_page() {
    let graph = path(50);
    let script = Script {
        breadth: MAX_MOVES,
        layers: one_a_layer(50),
        ..Script::walk(20)
    };
    let page = script.page(Board::Graph(&graph));
    assert_eq!(page.matches("<table>").count(), 21);
}

#[test]
fn a_story_keeps_few_of_many_pieces() {
    let script = Script {
        bystanders: (0..1000).collect(),
        ..Script::walk(10)
    };
    let story = script.story(unlimited(1)).unwrap();
    let kept: usize = story.occupied.iter().map(Vec::len).sum();
    assert_eq!(kept, 11 * Story::MAX_OCCUPIED);
}

#[test]
fn the_sizes_of_layers_count_against_the_budget() {
    let vertices = 1 << 16;
    let script = Script {
        layers: one_a_layer(vertices),
        ..Script::walk(0)
    };
    let refusal = script.refusal(Board::Graph(&path(vertices)), 200 * KIB);
    assert!(refusal.contains("the drawing needs about 256"), "{refusal}");
}

#[test]
fn the_sorted_row_of_a_hub_counts_against_the_budget() {
    let hub = 1 << 16;
    let script = Script {
        bystanders: vec![hub],
        ..Script::walk(0)
    };
    let refusal = script.refusal(Board::Graph(&fan(hub)), 200 * KIB);
    assert!(refusal.contains("the drawing needs about 256"), "{refusal}");
}

#[test]
fn a_long_page_stops_searching_a_large_board_for_its_tables() {
    let graph = path(50);
    let tables = |search_size: usize| {
        let script = Script {
            breadth: 1,
            layers: one_a_layer(50),
            search_size: search_size as u64,
            ..Script::walk(20)
        };
        script.page(Board::Graph(&graph)).matches("<table>").count()
    };
    assert_eq!(tables(ALLOWANCE / 2), 2);
    assert_eq!(tables(MAX_MOVES), 21);
}

/// A race from the first cell to the last of a maze without walls.
fn race_across(rows: usize, columns: usize) -> Session {
    let mut text = (".".repeat(columns) + "\n").repeat(rows);
    text.replace_range(..1, "A");
    text.replace_range(text.len() - 2.., "B\n");
    let reader = Reader::new().format(crate::Format::Maze);
    let mut mazes = reader.graphs_from(std::io::Cursor::new(text)).unwrap();
    let is_goal = |setting: &crate::answer::Setting| setting.name == "goal";
    let rules = Rules {
        game: GAMES
            .iter()
            .find(|game| game.settings.iter().any(is_goal))
            .unwrap(),
        settings: Settings::default(),
    };
    Session::solve(
        &rules,
        mazes.next().unwrap().unwrap().into(),
        None,
        &Solver::new(),
    )
    .unwrap()
}

#[test]
fn one_more_ply_in_a_maze_costs_a_window_and_neither_the_map_nor_the_route() {
    let window = 13 * 13;
    let session = race_across(200, 200);
    let work = |work, line| measure(work, || super::page(&session, line).unwrap());
    assert_eq!(work(Work::Mark, 120) - work(Work::Mark, 100), 20 * window);
    assert_eq!(work(Work::RoutePly, 120), 398);
    let hashed_per_ply = (work(Work::HashedByte, 120) - work(Work::HashedByte, 100)) / 20;
    assert!(hashed_per_ply < 200 * window, "{hashed_per_ply}");
}

#[test]
fn a_map_asks_for_no_more_marks_than_it_has_dots() {
    let session = race_across(400, 900);
    let marks = measure(Work::Mark, || super::picture(&session, 0).unwrap());
    assert_eq!(marks, 300 * 300 + 9 * 13);
}

#[test]
fn a_route_that_is_cut_says_so() {
    let session = race_across(1, MAX_PLIES + 2);
    let notice = format!("Play goes on after the {MAX_PLIES} plies shown");
    assert!(super::page(&session, 100).unwrap().contains(&notice));
    let session = race_across(1, MAX_PLIES + 1);
    assert!(!super::page(&session, 100).unwrap().contains(&notice));
}

#[test]
fn a_route_counts_against_the_budget() {
    let session = race_across(1, MAX_PLIES);
    let story = session.story(100).unwrap();
    let follow_within = |bytes| {
        let limits = Limits::new(1, Budget::Given(bytes));
        Route::follow(&story, &Ledger::new(&limits)).map(|route| route.plies)
    };
    assert_eq!(follow_within(100 * KIB).unwrap(), MAX_PLIES - 1);
    assert_eq!(
        follow_within(50 * KIB).unwrap_err().kind(),
        ErrorKind::Limit
    );
}
