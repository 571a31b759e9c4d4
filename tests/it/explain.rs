//! Pictures and pages, as files.

use std::fs;
use std::path::Path;

use quick_xml::events::{BytesStart, Event};

use crate::boards::{TREASURE, random_edges};
use crate::cli::{Run, command, run_command};

/// A board whose names try to break out of XML, HTML and the terminal.
pub const MARKUP: &str = concat!(
    "from,to\n",
    "</title><script>alert(1)</script>,\"&amp;\"\"'\"\n",
    "\"&amp;\"\"'\",]]><img src=x>\u{1b}[2J\n",
);

/// All that a picture is made of.
const ELEMENTS: [&str; 9] = [
    "svg", "title", "g", "rect", "text", "path", "circle", "polygon", "image",
];

fn explain_to(path: &Path, args: &str, input: &str) -> Run {
    run_command(command(&format!("explain {args} -o")).arg(path), input)
}

/// The text of the one file that `explain` writes.
pub fn explain(args: &str, extension: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("out.{extension}"));
    explain_to(&path, args, input).succeeds();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fs::read_to_string(path).unwrap()
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_link_or_a_pipe_stays_one() {
    use std::os::unix::fs::{FileTypeExt, symlink};

    const EDGE: &str = "2 1\n1 2\n";
    let picture = explain("fire", "svg", EDGE);
    let folder = tempfile::tempdir().unwrap();

    let link = folder.path().join("link.svg");
    symlink("named.svg", &link).unwrap();
    for _ in ["makes the file", "replaces it"] {
        explain_to(&link, "fire", EDGE).succeeds();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&link).unwrap(), picture);
    }

    let pipe = folder.path().join("pipe.svg");
    let made = std::process::Command::new("mkfifo").arg(&pipe).status();
    assert!(made.unwrap().success());
    let same_pipe = pipe.clone();
    let reader = std::thread::spawn(move || fs::read_to_string(same_pipe).unwrap());
    explain_to(&pipe, "fire", EDGE).succeeds();
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), picture);
}

/// An element must be a known one, with finite numbers.
fn check_element(tag: &BytesStart) {
    assert!(ELEMENTS.contains(&tag.name().as_ref()), "{tag:?}");
    for attribute in tag.attributes() {
        let value = attribute.unwrap().value;
        let is_bitmap = value.starts_with("data:image/png;base64,");
        let is_finite = !value.contains("NaN") && !value.contains("inf");
        assert!(is_bitmap || is_finite, "{tag:?}");
    }
}

/// The words of a picture, which must be sound XML.
pub fn words(svg: &str) -> String {
    let mut reader = quick_xml::Reader::from_str(svg);
    let mut words = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => check_element(&tag),
            Event::Text(text) => words.extend(text.split_whitespace().map(String::from)),
            Event::Eof => return words.join(" "),
            _ => {}
        }
    }
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    for (args, file) in [
        ("fire boards/country.txt", "docs/fire.svg"),
        ("siege boards/fort.txt", "docs/siege.svg"),
        ("escape boards/burning.txt", "docs/escape.svg"),
        ("geography boards/country.txt", "docs/geography.svg"),
        ("toll boards/tolls.csv", "docs/toll.svg"),
    ] {
        let is_current = explain(args, "svg", "") == fs::read_to_string(file).unwrap();
        assert!(is_current, "run: outplay explain {args} -o {file}");
    }
}

/// Requires a picture with all these phrases, and a complete page.
#[track_caller]
pub fn says(args: &str, input: &str, phrases: &[&str]) {
    let words = words(&explain(args, "svg", input));
    for phrase in phrases {
        assert!(words.contains(phrase), "no {phrase:?} in {words}");
    }
    assert!(explain(args, "html", input).ends_with("</html>\n"));
}

#[test]
fn fire_gives_its_reason() {
    let phrases = ["Vladimir (second player) wins", "1?", "A mistake", "loss 0"];
    says("fire --move 2", "4 3\n1 2\n1 3\n2 4\n", &phrases);
    says("fire", "1 0\n", &["has no safe move"]);
}

#[test]
fn race_gives_its_reason() {
    says("race", "3 1\n1 2\n", &["not reached", "goal"]);
    says(
        "race --shared-token 2",
        "3 3\n1 2\n2 3\n2 2\n",
        &["2 players"],
    );
}

#[test]
fn siege_gives_its_reason() {
    let sum = "4 outside the wall + 12 in it − 4 last points = 12";
    says("siege", "3 3\n1 1 1\n1 -1 9\n1 1 1\n", &[sum]);
    says("siege", "1 2\n-1 5\n", &["no stone stands between"]);
}

#[test]
fn a_treasure_in_reach_has_no_wall_and_no_safe_hits() {
    let open = "2 3\n-1 1 2\n0 0 0\n";
    says("siege --move 1,2", open, &["Ali clears the stone"]);
    let words = words(&explain("siege", "svg", open));
    assert!(
        !words.contains("wall") && !words.contains("safe"),
        "{words}"
    );
}

#[test]
fn token_gives_its_reason() {
    says(
        "token --start 1 --start 2",
        "3 3\n1 2\n2 3\n1 3\n",
        &["2 xor 1 gives 3"],
    );
    says("token", "2 1\n1 1\n", &["repeats for ever"]);
}

#[test]
fn cops_gives_its_reason() {
    let phrases = ["Placement", "Round 3", "2 cops", "robber"];
    says("cops boards/dodecahedron.g6", "", &phrases);
    says("cops", "1 0\n", &["held by a cop", "at once"]);
    says("cops --line 0", "3 1\n1 2\n", &["cop number is 2"]);
}

#[test]
fn escape_gives_its_reason() {
    let path = "4 3\n1 2\n2 3\n3 4\n";
    let phrases = [
        "1 on fire",
        "2 burns at 1",
        "4 here at 1, burns at 3",
        "exit",
    ];
    says("escape --start 3 --fire 1 --exit 4", path, &phrases);
    // By then he is too late for vertex 3, which he could reach at the start.
    let phrases = [
        "2 on fire",
        "3 burns at 2",
        "4 here at 1, burns at 3",
        "loses",
    ];
    says(
        "escape --start 4 --fire 1 --exit 1 --move 4",
        path,
        &phrases,
    );
    says(
        "escape --exit 3",
        "3 1\n1 2\n",
        &["never burns", "neither he nor the fire"],
    );
}

#[test]
fn geography_shows_the_pairs_that_win() {
    const BAR: &str = r#"stroke-width="17""#;
    let path = "5 4\n1 2\n2 3\n3 4\n4 5\n";
    says("geography", path, &["1 single", "pair: the winner"]);
    says(
        "geography --move 2 --move 3",
        path,
        &["1 visited", "2 visited", "3 single"],
    );
    // The legend has one too.
    assert_eq!(
        explain("geography", "svg", path).matches(BAR).count(),
        2 + 1
    );
}

#[test]
fn toll_shows_both_costs_of_a_vertex() {
    let board = "from,to,weight\na,b,7\nb,c,30\nb,b,1\n";
    says("toll", board, &["b 1st: 30 · 2nd: 31", "7 + 31 by b"]);
    let board = "from,to,weight\na,b,7\nb,c,30\nb,a,1\n";
    says("toll", board, &["a 1st: ∞ · 2nd: 37"]);
}

#[test]
fn repeated_edges_each_show_their_weight() {
    let board = |weights: &[&str]| {
        let rows = weights.iter().map(|weight| format!("a,b,{weight}\n"));
        format!("from,to,weight\n{}", rows.collect::<String>())
    };
    let race = "race --weights --goal b";
    says(race, &board(&["50", "30", "50"]), &["30 to go", "30 50 50"]);
    says(race, &board(&["9", "6", "8", "7", "5"]), &["5 3 more 9"]);
    says(
        race,
        &board(&["0.30000000000000004", "1e300"]),
        &["≈0.3 1e300"],
    );
}

#[test]
fn an_arc_that_both_players_take_has_an_arrow_of_each() {
    let picture = explain("token", "svg", "3 3\n1 2\n2 3\n3 1\n");
    // Three arrows, and one in the legend.
    assert_eq!(picture.matches(r#"stroke-width="3"/>"#).count(), 3 + 1);
    assert_eq!(picture.matches(r#"stroke-dasharray="7 3""#).count(), 3 + 1);
    assert!(!words(&picture).contains("1,4"));
}

#[test]
fn names_stay_text() {
    says("fire", MARKUP, &["alert(1)", "\\u{1b}[2J"]);
}

fn edge_list(edges: impl IntoIterator<Item = (u32, u32)>) -> String {
    let rows = edges
        .into_iter()
        .map(|(from, to)| format!("v{from} v{to}\n"));
    rows.collect()
}

/// A square matrix of random stones, with the treasure in the middle.
fn matrix(random: &mut fastrand::Rng, side: usize) -> String {
    let mut text = String::new();
    for row in 0..side {
        for column in 0..side {
            let is_middle = row == side / 2 && column == side / 2;
            let points = if is_middle {
                TREASURE
            } else {
                random.i64(0..100)
            };
            text += &format!("{points} ");
        }
        text += "\n";
    }
    text
}

#[test]
fn large_boards_are_drawn_in_part() {
    const NOTICE: &str = "too large to draw whole";
    const MIB: usize = 1 << 20;
    let mut random = fastrand::Rng::with_seed(61);
    let tangle = edge_list(random_edges(&mut random, 1000, 20_000));
    let path = edge_list((1..5000).map(|vertex| (vertex, vertex + 1)));
    let grid = matrix(&mut random, 300);
    for (args, input) in [
        ("fire", &tangle),
        ("token", &tangle),
        ("fire", &path),
        ("race --goal v5000", &path),
        ("siege", &grid),
    ] {
        let picture = explain(args, "svg", input);
        assert!(words(&picture).contains(NOTICE), "{args}");
        assert!(picture.len() < MIB, "{args}");

        let page = explain(args, "html", input);
        assert!(page.contains(NOTICE), "{args}");
        assert!(page.len() < 2 * MIB, "{args}");
    }
}

#[test]
fn a_failure_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.svg");
    fs::write(&path, "old").unwrap();

    explain_to(&path, "fire boards/country.txt --move 9", "").fails(2, "not legal");
    explain_to(&path, "fire boards/country.txt --board 2", "").fails(2, "only 1 board");
    explain_to(&path.with_extension("png"), "fire boards/country.txt", "").fails(2, ".svg");

    assert_eq!(fs::read_to_string(path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
