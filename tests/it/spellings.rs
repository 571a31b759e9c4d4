//! Files as people write them, with what each must give. They are data, in `tests/spellings.txt`.

use std::io::Cursor;

use outplay::{Error, Graph, Reader};

pub struct Case {
    pub input: Vec<u8>,
    grid: bool,
    expected: &'static str,
}

pub fn cases() -> impl Iterator<Item = Case> {
    let lines = include_str!("../spellings.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("## "));
    lines.map(|line| {
        let (input, expected) = line.split_once("  =>  ").unwrap();
        let (grid, input) = input
            .strip_prefix("grid ")
            .map_or((false, input), |input| (true, input));
        Case {
            input: input.replace('¶', "\n").replace('→', "\t").into(),
            grid,
            expected,
        }
    })
}

fn describe(graph: Graph) -> String {
    let (graph, mark) = (&graph, if graph.is_directed() { ">" } else { "-" });
    let lone = |a| (0..graph.vertex_count()).all(|b| graph.neighbors(b).all(|c| a != b && a != c));
    let parts = (0..graph.vertex_count()).flat_map(|a| {
        let edges = graph
            .neighbors(a)
            .filter(move |&b| graph.is_directed() || a <= b);
        edges
            .map(move |b| format!("{}{mark}{}", graph.name(a), graph.name(b)))
            .chain(lone(a).then(|| graph.name(a).into()))
    });
    parts.collect::<Vec<_>>().join("|").replace('\n', "¶")
}

fn read(case: &Case) -> Result<Vec<String>, Error> {
    let input = Cursor::new(case.input.clone());
    if !case.grid {
        return Reader::new()
            .graphs_from(input)?
            .map(|graph| graph.map(describe))
            .collect();
    }
    let cells = |grid: outplay::Grid| {
        let row = |row| {
            (0..grid.columns())
                .map(|column| grid.get(row, column).unwrap().to_string())
                .collect::<Vec<_>>()
        };
        (0..grid.rows())
            .map(|index| row(index).join(" "))
            .collect::<Vec<_>>()
            .join("|")
    };
    Reader::new()
        .grids_from(input)?
        .map(|grid| grid.map(cells))
        .collect()
}

#[test]
fn each_file_is_read_rightly_or_refused_with_its_cause() {
    let wrong = cases().filter_map(|case| {
        let (found, right) = match (
            read(&case),
            case.expected
                .strip_prefix("line ")
                .and_then(|rest| rest.split_once(": ")),
        ) {
            (Ok(boards), _) => (boards.join(" / "), boards.join(" / ") == case.expected),
            (Err(error), Some((line, cause))) => (
                error.to_string(),
                error.line() == line.parse().ok() && error.to_string().contains(cause),
            ),
            (Err(error), None) => (error.to_string(), false),
        };
        (!right).then(|| format!("{:?} gave {found}\n", String::from_utf8_lossy(&case.input)))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}
