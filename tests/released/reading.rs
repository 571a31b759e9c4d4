//! Boards read from files and streams.

use outplay::{ErrorKind, Format, Graph, Graphs, Grid, Reader};

use crate::{failure, path};

/// A graph's vertices in board order, each with its neighbours: `a>b b>a,c c>b`.
fn describe(graph: &Graph) -> String {
    let describe_vertex = |vertex| {
        let neighbors: Vec<_> = graph.neighbors(vertex).map(|to| graph.name(to)).collect();
        format!("{}>{}", graph.name(vertex), neighbors.join(","))
    };
    let vertices: Vec<_> = (0..graph.vertex_count()).map(describe_vertex).collect();
    vertices.join(" ")
}

fn describe_all(graphs: Graphs) -> String {
    let described: Vec<_> = graphs.map(|graph| describe(&graph.unwrap())).collect();
    described.join(" / ")
}

fn read(reader: Reader, text: &'static str) -> String {
    describe_all(reader.graphs_from(text.as_bytes()).unwrap())
}

#[test]
fn graphs_in_every_format() {
    let towns = "Lisboa>Évora Évora>Lisboa,Bragança Bragança>Évora";
    for (file, format, graphs) in [
        ("counted.in", Format::Contest, "1>2 2>1,3 3>2 / 1>2 2>1"),
        ("names.txt", Format::Edges, "a>b b>a,c,d c>b,d d>b,c"),
        ("gephi.csv", Format::Edges, "a>b b>c c>b"),
        ("utf16.csv", Format::Edges, towns),
        ("windows1252.csv", Format::Edges, towns),
        ("bom.csv", Format::Edges, towns),
        ("path.col", Format::Dimacs, "1>2 2>1,3 3>2 4>"),
        ("arcs.gr", Format::Dimacs, "1>2 2>3 3>"),
        ("symmetric.mtx", Format::Mtx, "1>2 2>1,3 3>2"),
        ("general.mtx", Format::Mtx, "1>2 2>3 3>"),
        ("directed.d6", Format::Graph6, "0>1 1>2 2>"),
        (
            "two.dot",
            Format::Dot,
            "a>b b>a,c c>b d> / x>y,z y>far end z> far end>",
        ),
        ("named.graphml", Format::Graphml, "Ann>Bob Bob>"),
    ] {
        let path = path("boards").join(file);
        let guessed = Reader::new().graphs(&path).unwrap();
        assert_eq!(guessed.format(), format, "{file}");
        assert_eq!(describe_all(guessed), graphs, "{file}");
        let told = Reader::default().format(format).graphs(path).unwrap();
        assert_eq!(describe_all(told), graphs, "{file}");
    }
}

#[test]
fn grids_in_every_format() {
    let grid = Grid::new(3, 3, [1, 2, 1, 1, -1, 3, 0, 1, 1]).unwrap();
    for file in ["cells.csv", "pandas.csv", "savetxt.txt"] {
        let mut grids = Reader::new().grids(path("boards").join(file)).unwrap();
        assert_eq!(grids.format(), Format::Matrix);
        assert_eq!(grids.next().unwrap().unwrap(), grid, "{file}");
        assert!(grids.next().is_none());
    }

    let text = "3 3\n1 2 1\n1 -1 3\n0 1 1\n1 1\n-1\n";
    let mut grids = Reader::new().grids_from(text.as_bytes()).unwrap();
    assert_eq!(grids.format(), Format::Contest);
    assert_eq!(grids.next().unwrap().unwrap(), grid);
    assert_eq!(grids.count(), 1);
}

#[test]
fn formats_display_as_their_names() {
    for (format, name) in [
        (Format::Contest, "contest"),
        (Format::Edges, "edges"),
        (Format::Dimacs, "dimacs"),
        (Format::Mtx, "mtx"),
        (Format::Graph6, "graph6"),
        (Format::Dot, "dot"),
        (Format::Graphml, "graphml"),
        (Format::Matrix, "matrix"),
    ] {
        assert_eq!(format.to_string(), name);
    }
}

#[test]
fn settings_override_the_content() {
    let new = Reader::new;
    assert_eq!(read(new().directed(true), "a b\n"), "a>b b>");
    assert_eq!(read(new().directed(false), "digraph { a -> b }"), "a>b b>a");
    assert_eq!(read(new().header(true), "a,b\nc,d\n"), "c>d d>c");
    assert_eq!(read(new().header(false), "from,to\n"), "from>to to>from");
    assert_eq!(read(new().format(Format::Edges), "2 1\n1 2\n"), "1>2 2>1");
    assert_eq!(read(new().threads(0), "10 9\n9 -1\n"), "-1>9 9>-1,10 10>9");
}

#[test]
fn the_first_error_names_its_line_and_ends_the_boards() {
    let text = "2 1\n1 2\n2 1\n1 x\n2 1\n1 2\n";
    let reader = Reader::new().format(Format::Contest);
    let mut graphs = reader.graphs_from(text.as_bytes()).unwrap();
    assert!(graphs.next().unwrap().is_ok());
    let error = graphs.next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert_eq!(error.line(), Some(4));
    assert!(graphs.next().is_none());
}

#[test]
fn a_missing_file_is_an_io_error() {
    assert_eq!(
        failure(Reader::new().graphs(path("missing"))),
        ErrorKind::Io
    );
    assert_eq!(failure(Reader::new().grids(path("missing"))), ErrorKind::Io);
}

#[test]
fn a_board_beyond_the_budget_is_a_limit() {
    let reader = Reader::new().max_memory(1 << 20);
    let graphs = reader.graphs_from("p edge 100000000 1\ne 1 2\n".as_bytes());
    let graph = graphs.and_then(|mut graphs| graphs.next().unwrap());
    assert_eq!(failure(graph), ErrorKind::Limit);
}
