//! The one table by which an input of graphs is recognised. The first sign that the input shows decides.
//!
//! Signatures come first, then the names that only one format has, then traits of the first rows. Rows that show
//! nothing else are an edge list, whose reader accounts for each of their fields.

use super::head::{self, Line};
use super::probe::{self, Probe};
use super::rows::{Table, lists, sizes, square, traits};
use super::{contest, konect, maze, metis, sections};
use crate::error::Result;
use crate::read::formats::Format::{self, *};
use crate::read::formats::refusal::CONVERT;

use Advice::{Edit, MazeOrMatrix, ReadAs};
use Test::{Begins, FirstLine, Named, Rows, Shows};
use Verdict::{ContestOrEdges, Foreign, LooksLike, Read, Sif, Title};

pub enum Test {
    /// A first line starts with one of these, in any case. Comments may come before it.
    Begins(&'static [&'static str]),
    /// The first line that is no comment passes.
    FirstLine(fn(&Line) -> bool),
    /// The file's name has one of these extensions.
    Named(&'static [&'static str]),
    /// The first rows pass, split into fields.
    Rows(fn(&Table) -> bool),
    /// The input passes a test that may look at any of these, and at more of its text.
    Shows(fn(&mut Probe) -> Result<bool>),
}

pub enum Verdict {
    Read(Format),
    /// Cytoscape's edge lists.
    Sif,
    /// Rows of numbers that may open with `n m`, or else an edge list.
    ContestOrEdges,
    /// The first lines are passed over, and the rest is examined afresh.
    Title,
    /// A format that is not read: what completes "this is …", and what to do.
    Foreign(&'static str, &'static str),
    /// A likelier meaning than edges, but no certain one: what completes "this looks like …", and what to do.
    LooksLike(&'static str, Advice),
}

pub enum Advice {
    Edit(&'static str),
    ReadAs(Format),
    MazeOrMatrix,
}

const AS_PAIRS: &str = "write one edge a row, each a pair of vertices";
const AS_MOVES: &str = "write its moves as an edge list, a row for each";

#[rustfmt::skip]
pub const SIGNS: &[(Test, Verdict)] = &[
    // Before anything is taken for a comment, since a maze's rows may all start with "#".
    (Shows(head::is_sound_graph6), Read(Graph6)),
    (Shows(|probe| Ok(head::opens_with_a_mark(probe)? && is_a_maze(probe)?)), Read(Maze)),

    // Signatures.
    (Shows(head::opens_dot), Read(Dot)),
    (Begins(&["%%matrixmarket", "%matrixmarket", "%% matrixmarket"]), Read(Mtx)),
    // Its reader names other kinds of XML, such as GEXF.
    (FirstLine(head::opens_xml), Read(Graphml)),
    (Begins(&["*vertices", "*network", "*partition", "*vector"]), Read(Pajek)),
    (FirstLine(head::opens_gml), Read(Gml)),
    (FirstLine(head::opens_json), Read(Json)),
    (Begins(&["p cnf ", "p wcnf "]), Foreign("a DIMACS formula", CONVERT)),
    (Begins(&["p hs ", "p htd "]), Foreign("a hypergraph", AS_PAIRS)),
    (FirstLine(head::opens_dimacs), Read(Dimacs)),
    (FirstLine(head::opens_parity_game), Foreign("a parity game for PGSolver", AS_MOVES)),
    (Begins(&["dl n=", "dl n =", "nodedef>", "leda.graph", "(tlp "]), Foreign("a UCINET, GDF, LEDA or Tulip file", CONVERT)),
    (Begins(&["33d32945 ", "section graph", "section comment"]), Foreign("a SteinLib file", CONVERT)),
    (Begins(&["adjacencygraph", "weightedadjacencygraph"]), Foreign("a graph for Ligra", CONVERT)),
    (Shows(konect::opens), Read(Edges)),
    (Shows(head::is_from_networkx), Read(Adjlist)),

    // Names.
    (Named(&["mtx"]), LooksLike("Matrix Market without its banner", ReadAs(Mtx))),
    (Named(&["g6", "s6", "d6"]), Read(Graph6)),
    (Named(&["dot", "gv"]), Read(Dot)),
    (Named(&["gml"]), Read(Gml)),
    (Named(&["metis"]), Read(Metis)),
    (Named(&["tgf"]), Foreign("Trivial Graph Format (TGF)", CONVERT)),
    (Named(&["lgl"]), Foreign("LGL", CONVERT)),
    (Named(&["hgr"]), Foreign("a hypergraph", AS_PAIRS)),

    // Traits that hold whatever the name says.
    (Shows(is_a_maze), Read(Maze)),
    (Shows(head::is_like_graph6), Read(Graph6)),
    (Shows(probe::has_chosen_columns), Read(Edges)),
    (Shows(lists::is_sif), Sif),
    (Rows(konect::is_meta), LooksLike("KONECT's description of a network", Edit("give the file out.NAME beside it"))),
    (Rows(square::is_labelled), Read(Adjmatrix)),
    (Rows(square::is_packed), LooksLike("a table of 0 and 1", MazeOrMatrix)),
    (Rows(square::is_bare), LooksLike("an adjacency matrix", ReadAs(Adjmatrix))),
    (Rows(square::is_binary), LooksLike("a table of 0 and 1", MazeOrMatrix)),
    (Rows(lists::has_colons), Read(Adjlist)),
    (Named(&["adjlist", "adj"]), Read(Adjlist)),
    (Shows(metis::fits), Read(Metis)),
    (Named(&["in"]), Read(Contest)),
    (Shows(sections::is_tgf), LooksLike("Trivial Graph Format (TGF), which Outplay does not read", Edit(CONVERT))),
    (Shows(sections::is_lgl), LooksLike("LGL, which Outplay does not read", Edit(CONVERT))),
    (Rows(traits::is_parity_game), Foreign("a parity game for PGSolver", AS_MOVES)),
    (Rows(traits::is_in_brackets), LooksLike("a list in brackets", Edit("write one edge a row, without them"))),
    (Rows(traits::lists_vertices), LooksLike("a table of vertices", Edit("give the table of edges"))),
    (Named(&["edges", "edgelist", "el"]), Read(Edges)),
    (Rows(lists::has_bare_colons), LooksLike("an adjacency list", ReadAs(Adjlist))),
    (Rows(lists::has_commas_after_a_space), LooksLike("an adjacency list", ReadAs(Adjlist))),
    (Rows(sizes::has_a_row_of_values), LooksLike("a contest file with a number for each vertex", Edit("remove that row"))),
    (Rows(lists::is_ragged), LooksLike("an adjacency list", ReadAs(Adjlist))),
    (Named(&["csv", "tsv"]), Read(Edges)),

    // Traits of files whose name says nothing.
    (Shows(probe::has_a_stated_header), Read(Edges)),
    (Rows(contest::title::is_beyond_doubt), Title),
    (Rows(konect::heads), Read(Edges)),
    (Rows(sizes::opens_with_a_number), Read(Contest)),
    (Shows(sizes::is_a_contest_on_one_row), Read(Contest)),
    (Shows(sizes::is_one_long_row), LooksLike("a contest file that has lost its line breaks, and does not fit without them", Edit("restore them"))),
    (Shows(sizes::is_one_edge_under_its_header), LooksLike("a contest file on one line", ReadAs(Contest))),
    (Rows(traits::is_a_row_of_pairs), LooksLike("a list in brackets", Edit("write one edge a row, without them"))),
    (Rows(traits::has_an_arrow), LooksLike("an arrow between two ends", Edit("leave it out, or write DOT"))),
    (Rows(traits::is_headless_dimacs), LooksLike("DIMACS without its \"p\" line", Edit("add that line"))),
    (Shows(sizes::has_a_wide_header), LooksLike("a contest file with further numbers in its header", ReadAs(Contest))),
    (Shows(sizes::has_a_size_line), LooksLike("Matrix Market without its banner", ReadAs(Mtx))),
];

/// What an input is that shows no sign.
pub const OTHERWISE: Verdict = ContestOrEdges;

fn is_a_maze(probe: &mut Probe) -> Result<bool> {
    maze::shows(probe.source, probe.clues)
}
