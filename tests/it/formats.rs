//! A random board, written in every format and spelling, reads back the same.

use std::collections::BTreeSet;
use std::io::{Cursor, Read, Write};

use fastrand::Rng;
use outplay::{Format, Graph, Grid, Reader};

use crate::boards::{random_graphs, random_grid};

type Arcs = BTreeSet<(String, String)>;

fn arcs(graph: &Graph, name: impl Fn(u32) -> String) -> Arcs {
    let name = &name;
    (0..graph.vertex_count())
        .flat_map(|a| graph.neighbors(a).map(move |b| (name(a), name(b))))
        .collect()
}

fn edges(graph: &Graph) -> Vec<(u32, u32)> {
    let all = (0..graph.vertex_count()).flat_map(|a| graph.neighbors(a).map(move |b| (a, b)));
    all.filter(|(a, b)| graph.is_directed() || a >= b).collect()
}

fn lines<T>(items: impl IntoIterator<Item = T>, write: impl FnMut(T) -> String) -> String {
    items
        .into_iter()
        .map(write)
        .map(|line| line + "\n")
        .collect()
}

/// Hands over a few bytes at a time, as a slow pipe does.
struct Drip(Cursor<Vec<u8>>, Rng);

impl Read for Drip {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(self.1.usize(1..40));
        self.0.read(&mut buffer[..most])
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The text with any line ending, in any encoding, and perhaps packed.
fn saved(text: &str, random: &mut Rng) -> Drip {
    let text = if random.bool() {
        text
    } else {
        text.trim_end_matches('\n')
    };
    let text = text.replace('\n', ["\n", "\r\n", "\r"][random.usize(..3)]);
    let marked = format!("\u{feff}{text}");
    let bytes: Vec<u8> = match random.u8(..6) {
        0 => marked.into(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        3 if !text.starts_with('<') => text.chars().map(|c| c as u8).collect(),
        _ => text.into(),
    };
    Drip(
        Cursor::new(if random.u8(..4) == 0 {
            gzip(&bytes)
        } else {
            bytes
        }),
        random.fork(),
    )
}

fn six_bits(bits: impl IntoIterator<Item = bool>, padding: bool) -> String {
    let bits: Vec<_> = bits.into_iter().collect();
    let byte = |six: &[bool]| {
        (0..6).fold(0, |byte, i| {
            2 * byte + u8::from(*six.get(i).unwrap_or(&padding))
        })
    };
    bits.chunks(6)
        .map(|six| char::from(63 + byte(six)))
        .collect()
}

fn binary(number: u32, width: u32) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |bit| number >> bit & 1 == 1)
}

/// graph6 has no loops, so a graph with one is written in sparse6.
pub fn graph6(graph: &Graph) -> String {
    let (n, edges) = (graph.vertex_count(), edges(graph));
    let order = if n < 63 {
        six_bits(binary(n, 6), false)
    } else {
        format!("~{}", six_bits(binary(n, 18), false))
    };
    let has = |a, b| edges.binary_search(&(a, b)).is_ok();
    if graph.is_directed() {
        return format!(
            "&{order}{}",
            six_bits((0..n * n).map(|i| has(i / n, i % n)), false)
        );
    }
    if edges.iter().all(|(a, b)| a != b) {
        return order + &six_bits((0..n).flat_map(|a| (0..a).map(move |b| has(a, b))), false);
    }
    let (width, mut at, mut bits) = (32 - (n - 1).leading_zeros(), 0, Vec::new());
    // A last leap to the last vertex keeps the padding from looking like a loop.
    for (a, neighbor) in edges
        .iter()
        .map(|&(a, b)| (a, Some(b)))
        .chain([(n - 1, None)])
    {
        let leap = (a > std::mem::replace(&mut at, a)).then_some(a);
        bits.extend(
            leap.into_iter()
                .chain(neighbor)
                .flat_map(|x| [false].into_iter().chain(binary(x, width))),
        );
    }
    format!(":{order}{}", six_bits(bits, true))
}

#[test]
fn graphs_read_back_the_same() {
    let mut random = Rng::with_seed(20);
    for (round, graph) in random_graphs(150, 70, false)
        .chain(random_graphs(150, 70, true))
        .enumerate()
    {
        let (n, directed, edges) = (graph.vertex_count(), graph.is_directed(), edges(&graph));
        let (m, stems) = (
            edges.len(),
            [
                "Zürich",
                "F#",
                "New York",
                "a,b;c",
                "say \"hi\"",
                "<i>&",
                "007",
            ],
        );
        let word = |v: u32| format!("{}{v}", stems[(v as usize + round) % [2, 7][round % 2]]);
        let (from_1, from_0) = (|v: u32| (v + 1).to_string(), |v: u32| v.to_string());
        let quoted = |v| format!("\"{}\"", word(v).replace('"', "\"\""));
        let field = |v| {
            if word(v).contains([' ', ',', '"']) {
                quoted(v)
            } else {
                word(v)
            }
        };
        let id = |v| format!("\"{}\"", word(v).replace('"', "\\\""));
        let xml = |v| {
            word(v)
                .replace('&', "&amp;")
                .replace('<', "&#60;")
                .replace('"', "&quot;")
        };
        let each = |write: &dyn Fn(u32, u32) -> String| lines(&edges, |&(a, b)| write(a, b));
        let [kind, arrow, tag, symmetry, default] = match directed {
            true => ["digraph", "->", "a", "general", "directed"],
            false => ["graph", "--", "e", "symmetric", "undirected"],
        };
        let entry = |a, b| u8::from(edges.contains(&(a, b))).to_string();
        let dense = lines((0..n * n).filter(|i| directed || i % n >= i / n), |i| {
            entry(i % n, i / n)
        });
        let graphml = |key: &str, nodes: String, edges: String| {
            format!(
                "<?xml version=\"1.0\"?>\n<graphml>{key}\n<graph edgedefault=\"{default}\">\n{nodes}{edges}</graph></graphml>\n"
            )
        };
        let banner = "%%MatrixMarket matrix";
        type Namer<'a> = &'a dyn Fn(u32) -> String;
        let files: [(Format, Namer, String); _] = [
            (
                Format::Edges,
                &word,
                each(&|a, b| format!("{} {} {{'weight': 1, 'x': 2}}", field(a), field(b))),
            ),
            (
                Format::Edges,
                &word,
                each(&|a, b| format!("{}\t{}", quoted(a), field(b))),
            ),
            (
                Format::Edges,
                &word,
                "Roads;;\n;;\nkm;TO;From\n".to_owned()
                    + &each(&|a, b| format!("1,5;{};{}", field(b), field(a))),
            ),
            (
                Format::Edges,
                &word,
                ",X1,X2\n".to_owned() + &each(&|a, b| format!("0, {} ,{}", field(a), field(b))),
            ),
            (
                Format::Edges,
                &word,
                "Source,Target,Type\n".to_owned()
                    + &each(&|a, b| format!("{},{},{default}", field(a), field(b))),
            ),
            (
                Format::Edges,
                &from_0,
                "here,there\n".to_owned() + &each(&|a, b| format!("{a}.0,{b}")),
            ),
            (
                Format::Edges,
                &from_0,
                "% note\n\nsrc dst\n".to_owned() + &each(&|a, b| format!("  {a}  {b} # note")),
            ),
            (
                Format::Contest,
                &from_1,
                format!("1\n{n} {m}\n") + &each(&|a, b| format!("{} {} 2.5", a + 1, b + 1)),
            ),
            (
                Format::Dimacs,
                &from_1,
                format!("c note\np sp {n} {m}\n")
                    + &each(&|a, b| format!("{tag} {} {} 7", a + 1, b + 1)),
            ),
            (
                Format::Mtx,
                &from_1,
                format!(
                    "{banner} coordinate real {symmetry}\n%\n{n} {n} {}\n1 1 0.0\n",
                    m + 1
                ) + &each(&|a, b| format!("{} {} 3", a + 1, b + 1)),
            ),
            (
                Format::Mtx,
                &from_1,
                format!("{banner} array integer {symmetry}\n{n} {n}\n{dense}"),
            ),
            (Format::Graph6, &from_0, graph6(&graph) + "\n"),
            (
                Format::Dot,
                &word,
                format!(
                    "/* note */ {kind} {{\n{}{}}}\n",
                    lines(0..n, id),
                    each(&|a, b| format!("{}:n {arrow} {{{}}} [x=<<b>y</b>>];", id(a), id(b)))
                ),
            ),
            (
                Format::Graphml,
                &word,
                graphml(
                    "",
                    lines(0..n, |v| format!("<node id=\"{}\"/>", xml(v))),
                    each(&|a, b| format!("<edge source=\"{}\" target=\"{}\"/>", xml(a), xml(b))),
                ),
            ),
            (
                Format::Graphml,
                &word,
                graphml(
                    "<key id='k' for='node' attr.name='name'/>",
                    lines(0..n, |v| {
                        format!("<node id='n{v}'><data key='k'>{}</data></node>", xml(v))
                    }),
                    each(&|a, b| format!("<edge source='n{a}' target='n{b}'/>")),
                ),
            ),
        ];
        for (format, name, text) in files
            .into_iter()
            .filter(|file| m > 0 || ![Format::Edges, Format::Dimacs].contains(&file.0))
        {
            let silent =
                matches!(format, Format::Edges | Format::Contest) && !text.starts_with("Source");
            let reader = if silent {
                Reader::new().directed(directed)
            } else {
                Reader::new()
            };
            let graphs = reader
                .graphs_from(saved(&text, &mut random))
                .unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(graphs.format(), format, "{text}");
            let [read] = &graphs.collect::<Result<Vec<_>, _>>().unwrap()[..] else {
                panic!("{text}")
            };
            assert_eq!(
                (arcs(read, |v| read.name(v).into()), read.is_directed()),
                (arcs(&graph, name), directed),
                "{text}"
            );
            assert!(
                format == Format::Edges || read.vertex_count() == n,
                "{text}"
            );
        }
    }
}

#[test]
fn grids_read_back_the_same() {
    let mut random = Rng::with_seed(21);
    for round in 0..500 {
        let grid = random_grid(&mut random, 40, [9, 1000][round % 2]);
        let (rows, columns) = (grid.rows(), grid.columns());
        let row = |row, mark: &str, cell: &dyn Fn(i64) -> String| {
            (0..columns)
                .map(|column| cell(grid.get(row, column).unwrap()))
                .collect::<Vec<_>>()
                .join(mark)
        };
        let table = |mark: &str, cell: &dyn Fn(i64) -> String| {
            lines(0..rows, |index| row(index, mark, cell))
        };
        let (plain, sparse) = (
            |cell: i64| cell.to_string(),
            |cell: i64| {
                if cell == 0 {
                    "".into()
                } else {
                    cell.to_string()
                }
            },
        );
        let numbers: String = (0..columns).map(|column| format!(",{column}")).collect();
        let mut files = vec![(format!("{rows} {columns}\n{}", table(" ", &plain)), 2)];
        // A matrix that starts with a stone can fit a contest header by chance.
        if columns > 2 && rows > 3 && grid.get(0, 0) == Some(0) {
            files.extend([
                (table(" ", &plain), 1),
                (table(" ", &plain) + "\n", 2),
                (table(" ", &plain).replace('\n', "\n\n"), 1),
                (table(",", &sparse), 1),
                (table(";", &|cell| format!("{cell},0")), 1),
                (table("\t", &plain), 1),
                (
                    "# saved\n".to_owned() + &table(" ", &|cell| format!("{:.18e}", cell as f64)),
                    1,
                ),
                (
                    format!(
                        "{numbers}\n{}",
                        lines(0..rows, |index| format!(
                            "{index},{}",
                            row(index, ",", &plain)
                        ))
                    ),
                    1,
                ),
            ]);
        }
        for (text, times) in files {
            let grids = Reader::new().grids_from(saved(&text.repeat(times), &mut random));
            let read: Result<Vec<Grid>, _> = grids.and_then(Iterator::collect);
            assert_eq!(
                read.map_err(|error| error.to_string()),
                Ok(vec![grid.clone(); times]),
                "{text}"
            );
        }
    }
}

/// Damage must give a board or an error, never a panic.
#[test]
fn damaged_files_fail_cleanly() {
    let (mut random, mut errors) = (Rng::with_seed(22), 0);
    let samples: Vec<_> = crate::spellings::cases().map(|case| case.input).collect();
    for _ in 0..20_000 {
        let mut bytes = random.choice(&samples).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            let (at, other) = (
                random.usize(..=bytes.len()),
                random.choice(&samples).unwrap(),
            );
            let piece = other
                .iter()
                .skip(random.usize(..=other.len()))
                .take(random.usize(..6))
                .copied();
            bytes.splice(at..bytes.len().min(at + random.usize(..4)), piece);
        }
        let reader = Reader::new().max_memory(1 << 24);
        let graphs = reader
            .graphs_from(Cursor::new(bytes.clone()))
            .and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let grids = reader
            .grids_from(Cursor::new(bytes))
            .and_then(Iterator::collect::<Result<Vec<_>, _>>);
        for error in [graphs.err(), grids.err()].into_iter().flatten() {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
            errors += 1;
        }
    }
    assert!((10_000..39_000).contains(&errors));
}

#[test]
fn limits_refuse_quickly() {
    let refused = |bytes: Vec<u8>, cause: &str| {
        let error = Reader::new()
            .max_memory(1 << 22)
            .graphs_from(Cursor::new(bytes))
            .err()
            .unwrap()
            .to_string();
        assert!(error.contains(cause), "{error}");
    };
    refused(gzip(&[b'\n'; 1 << 20]).repeat(5000), "budget");
    refused(
        [
            gzip(b"a b\n".repeat(100).as_slice()),
            gzip(&[b'\n'; 1 << 20]).repeat(5000),
        ]
        .concat(),
        "unpacks to",
    );
    refused(gzip(&b"a b\n".repeat(100))[..20].to_vec(), "cut short");
    refused(format!("a {}", "b".repeat(5000)).into(), "limit of 4096");
    refused(
        format!("a b\nc {}", "d".repeat(2 << 20)).into(),
        "limit of 1 MiB",
    );
    refused(
        format!("graph {}", "{".repeat(5000)).into(),
        "deeper than the limit",
    );
    refused(
        format!("<graphml>{}", "<a>".repeat(5000)).into(),
        "deeper than the limit",
    );
    refused(
        format!(
            "graph {{ {{{0}}} -- {{{0}}} }}",
            lines(0..2000, |v| v.to_string())
        )
        .into(),
        "budget",
    );
    refused(b":~~~~~~~~\n".into(), "budget");
}
