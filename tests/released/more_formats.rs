//! Mazes, adjacency lists and matrices, METIS, GML, Pajek and JSON; and a choice of columns.

use outplay::{Format, Graph, Reader};

#[allow(dead_code)]
fn signatures() {
    let _: fn(Reader, &str, &str) -> Reader = Reader::columns;
    let _: fn(Reader, &str) -> Reader = Reader::wall;
}

/// A graph's vertices in board order, each with its neighbours: `a>b b>a,c c>b`.
fn describe(graph: &Graph) -> String {
    let describe_vertex = |vertex| {
        let neighbors: Vec<_> = graph.neighbors(vertex).map(|to| graph.name(to)).collect();
        format!("{}>{}", graph.name(vertex), neighbors.join(","))
    };
    let vertices: Vec<_> = (0..graph.vertex_count()).map(describe_vertex).collect();
    vertices.join(" ")
}

fn read(reader: Reader, text: &'static str) -> (Format, String) {
    let mut graphs = reader.graphs_from(text.as_bytes()).unwrap();
    let graph = graphs.next().unwrap().unwrap();
    (graphs.format(), describe(&graph))
}

#[test]
fn each_is_recognised_and_may_be_named() {
    let gml = "graph [ directed 1 node [ id 1 ] node [ id 2 ] edge [ source 2 target 1 ] ]";
    let json =
        r#"{"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": "a", "target": "b"}]}"#;
    let maze = "r1c1>r2c1 r2c1>r1c1,r2c2 r2c2>r2c1,r2c3 r2c3>r2c2";
    for (format, name, text, graph) in [
        (Format::Maze, "maze", "A##\n..B\n", maze),
        (
            Format::Adjlist,
            "adjlist",
            "a: b c\nb: c\n",
            "a>b,c b>a,c c>a,b",
        ),
        (
            Format::Adjmatrix,
            "adjmatrix",
            ",a,b,c\na,0,1,0\nb,0,0,1\nc,0,0,0\n",
            "a>b b>c c>",
        ),
        (Format::Metis, "metis", "3 2\n2\n1 3\n2\n", "1>2 2>1,3 3>2"),
        (Format::Gml, "gml", gml, "1> 2>1"),
        (
            Format::Pajek,
            "pajek",
            "*Vertices 3\n*Arcs\n1 2\n",
            "1>2 2> 3>",
        ),
        (Format::Json, "json", json, "a>b b>a"),
    ] {
        assert_eq!(format.to_string(), name);
        assert_eq!(read(Reader::new(), text), (format, graph.into()));
        assert_eq!(
            read(Reader::new().format(format), text),
            (format, graph.into())
        );
    }
}

#[test]
fn columns_and_walls() {
    let roads = "road,here,there\nx,a,b\ny,b,c\n";
    let reader = Reader::new().directed(true);
    assert_eq!(
        read(reader.clone().columns("here", "there"), roads).1,
        "a>b b>c c>"
    );
    assert_eq!(
        read(reader.columns("2", "3"), "x,a,b\ny,b,c\n").1,
        "a>b b>c c>"
    );
    assert_eq!(
        read(Reader::new().wall("12"), "001\n202\n"),
        (Format::Maze, "r1c1>r1c2 r1c2>r1c1,r2c2 r2c2>r1c2".into())
    );
}
