//! The fast path for names against the careful reader, which alone takes lines that end in a bare CR.

use std::path::Path;

use proptest::prelude::*;

use super::Columns;
use super::named::NamedRows;
use crate::board::NameHasher;
use crate::read::input::row::Separator;
use crate::read::input::runs::FastPath;
use crate::testing::config;
use crate::{Format, Reader};

/// Fields that the fast path must decline, or take as the careful reader does.
#[rustfmt::skip]
const ODD_FIELDS: &[&[u8]] = &[
    b"", b" ", b" x", b"x ", b"x y", b"x\ty", b"x,y", b"x;y", b"x\x1a", b"x\0", b"x\"y", b"7", b"007", b"1.5", b"-3",
    b"1,250", b"1.250", b"word", b"NA", b"\"NA\"", b"#N/A", b"\"#N/A\"", b"#x", b"\"#x\"", b"%x", b"//x", b"/x", b"{}",
    b"(1, 2)", b"[x", b"\"\"", b"\" x \"", b"\"x,y\"", b"\"x\"\"y\"", b"\"x\"y", b"\"x\" ", b"source", b"caf\xe9",
    b"caf\xc3\xa9", b"\xc2\xa0x", b"x\xc2\xa0", b"\xef\xbb\xbfx", b"99999999999999999999999",
];
/// What stands around the number in a name: short, long, quoted, and a number of more than 32 bits.
const STYLES: [[&str; 2]; 4] = [
    ["v", ""],
    ["a-name-that-no-key-holds-", ""],
    ["\"v ", "\""],
    ["50000000", "00"],
];

/// A table of plain rows, with a few that are odd.
fn rows(random: &mut fastrand::Rng) -> Vec<Vec<u8>> {
    let separator = random.choice(b" \t,;").unwrap();
    let width = random.usize(2..=4);
    let [before, after] = random.choice(STYLES).unwrap();
    let header = ["source", "target", "weight", "year"].map(Vec::from)[..width].to_vec();

    let mut rows = Vec::from_iter(random.bool().then(|| header.clone()));
    let longest = random.choice([200, 4000]).unwrap();
    for _ in 0..random.usize(longest / 2..longest) {
        let field = |column| match column {
            0 | 1 => format!("{before}{}{after}", random.u8(..)).into_bytes(),
            _ => format!("{}", random.u8(..)).into_bytes(),
        };
        rows.push((0..width).map(field).collect());
    }
    for _ in 0..random.usize(..3) {
        let place = random.usize(rows.len() / 2..rows.len());
        let row = &mut rows[place];
        let odd = random.choice(ODD_FIELDS).unwrap().to_vec();
        match random.u8(..10) {
            0 => row.push(odd),
            1 => row.truncate(width - 1),
            2 => row.clone_from(&header),
            _ => *random.choice(row.iter_mut()).unwrap() = odd,
        }
    }
    rows.iter().map(|row| row.join(separator)).collect()
}

/// All that a user learns from the file: its graph and its notes, or its error.
fn read(reader: &Reader, path: &Path, text: Vec<u8>) -> Result<String, String> {
    std::fs::write(path, text).unwrap();
    let mut graphs = reader.graphs(path).map_err(|error| error.to_string())?;
    let graph = graphs.next().unwrap().map_err(|error| error.to_string())?;
    let notes: Vec<_> = graphs
        .notes
        .take()
        .iter()
        .map(ToString::to_string)
        .collect();
    Ok(format!("{notes:?} {graph:?}"))
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn batches_of_names_agree_with_reading_row_by_row(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let rows = rows(&mut random);
        let mut reader = Reader::new().format(Format::Edges).threads(random.usize(1..4));
        match random.u8(..4) {
            0 => reader = reader.weights("weight"),
            1 => reader = reader.columns("2", "1"),
            _ => {}
        }
        let ending = random.choice([&b"\n"[..], b"\r\n"]).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        let careful = read(&reader, file.path(), rows.join(&b'\r'));
        let fast = read(&reader, file.path(), rows.join(ending));
        prop_assert!(fast == careful, "{:.300?}\n{:.300?}", fast.err(), careful.err());
    }
}

#[test]
fn plain_rows_are_taken_up_to_the_first_odd_one() {
    let rows = NamedRows {
        separator: Separator::Byte(b','),
        width: 3,
        columns: Columns::from(0),
        numeric_column: None,
        header_start: None,
        has_bare_words: true,
        hasher: NameHasher::default(),
        slots: Default::default(),
    };
    let plain = "a,b c,1\n\"d, e\",a name of more than sixteen bytes,\"x\"\r\n/f,é,2.5\n";
    let text = format!("{plain}g, h,1\ni,j,1\n");
    let taken = rows.parse(
        text.as_bytes(),
        usize::MAX,
        &mut NamedRows::new_batch(false),
    );
    assert_eq!((taken.lines, taken.bytes), (3, plain.len()));
}
