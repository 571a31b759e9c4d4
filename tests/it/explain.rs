//! Pictures and pages, as files.

use std::fs;

use quick_xml::events::Event;

use crate::cli::{command, run_command};

pub const MARKUP: &str = "from,to\n</title><script>alert(1)</script>,\"&amp;\"\"'\"\n\"&amp;\"\"'\",]]><img src=x>\u{1b}[2J\n";

pub fn explain(args: &str, extension: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("out.{extension}"));
    run_command(command(&format!("explain {args} -o")).arg(&path), input).fails(0, "");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fs::read_to_string(path).unwrap()
}

/// The words of a picture, which must be sound XML of known elements, with finite numbers.
fn words(svg: &str) -> String {
    let (mut reader, mut words) = (quick_xml::Reader::from_str(svg), String::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                assert!(
                    [
                        "svg", "title", "g", "rect", "text", "path", "circle", "polygon"
                    ]
                    .contains(&tag.name().as_ref())
                );
                assert!(tag.attributes().all(|pair| {
                    !["NaN", "inf"]
                        .iter()
                        .any(|bad| pair.as_ref().unwrap().value.contains(bad))
                }));
            }
            Event::Text(text) => words += &format!("{} ", text.trim()),
            Event::Eof => return words.split_whitespace().collect::<Vec<_>>().join(" "),
            _ => {}
        }
    }
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    for (args, file) in [
        ("fire boards/country.txt", "docs/fire.svg"),
        ("siege boards/fort.txt", "docs/siege.svg"),
    ] {
        assert!(
            explain(args, "svg", "") == fs::read_to_string(file).unwrap(),
            "run: outplay explain {args} -o {file}"
        );
    }
}

#[test]
fn each_picture_gives_the_reason() {
    for (args, input, parts) in [
        (
            "fire --move 2",
            "4 3\n1 2\n1 3\n2 4\n",
            &["Vladimir (second player) wins", "1?", "A mistake", "loss 0"][..],
        ),
        ("fire", "1 0\n", &["has no safe move"]),
        ("race", "3 1\n1 2\n", &["not reached", "goal"]),
        (
            "race --shared-token 2",
            "3 3\n1 2\n2 3\n2 2\n",
            &["2 players"],
        ),
        (
            "siege",
            "3 3\n1 1 1\n1 -1 9\n1 1 1\n",
            &["4 outside the wall + 12 in it − 4 last points = 12"],
        ),
        ("siege", "1 2\n-1 5\n", &["no stone stands between"]),
        (
            "token --start 1 --start 2",
            "3 3\n1 2\n2 3\n1 3\n",
            &["2 xor 1 gives 3"],
        ),
        ("token", "2 1\n1 1\n", &["repeats for ever"]),
        ("cops", "1 0\n", &["held by a cop", "at once"]),
        (
            "cops boards/dodecahedron.g6",
            "",
            &["Placement", "Round 3", "2 cops", "robber"],
        ),
        ("cops --line 0", "3 1\n1 2\n", &["cop number is 2"]),
        ("fire", MARKUP, &["alert(1)", "\\u{1b}[2J"]),
    ] {
        let words = words(&explain(args, "svg", input));
        assert!(
            parts.iter().all(|part| words.contains(part)),
            "{args}: {words}"
        );
        assert!(explain(args, "html", input).ends_with("</html>\n"));
    }
}

#[test]
fn large_boards_are_drawn_in_part() {
    let mut random = fastrand::Rng::with_seed(61);
    let tangle = (0..20_000)
        .map(|_| format!("v{} v{}\n", random.u32(..1000), random.u32(..1000)))
        .collect::<String>();
    let path = (1..5000)
        .map(|vertex| format!("v{vertex} v{}\n", vertex + 1))
        .collect::<String>();
    let cell = |index| {
        format!(
            "{}{}",
            if index == 45_150 {
                -1
            } else {
                random.i32(0..100)
            },
            if index % 300 == 299 { '\n' } else { ' ' }
        )
    };
    let grid = (0..90_000).map(cell).collect::<String>();
    for (args, input) in [
        ("fire", &tangle),
        ("token", &tangle),
        ("fire", &path),
        ("race --goal v5000", &path),
        ("siege", &grid),
    ] {
        let (picture, page) = (explain(args, "svg", input), explain(args, "html", input));
        assert!(
            words(&picture).contains("too large to draw whole")
                && page.contains("too large to draw whole")
        );
        assert!(picture.len() < 1 << 20 && page.len() < 2 << 20);
    }
}

#[test]
fn a_failure_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.svg");
    fs::write(&path, "old").unwrap();
    run_command(
        command("explain fire boards/country.txt --move 9 -o").arg(&path),
        "",
    )
    .fails(2, "not legal");
    run_command(
        command("explain fire boards/country.txt --board 2 -o").arg(&path),
        "",
    )
    .fails(2, "only 1 board");
    run_command(
        command("explain fire boards/country.txt -o").arg(path.with_extension("png")),
        "",
    )
    .fails(2, ".svg");
    assert_eq!(
        (
            fs::read_to_string(path).unwrap(),
            fs::read_dir(&folder).unwrap().count()
        ),
        ("old".into(), 1)
    );
}
