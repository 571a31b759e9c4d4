//! What users bring: files, bad boards, heavy ones, and random ones.

use std::io::Write;

use flate2::write::GzEncoder;
use outplay::internal::{GAMES, PlayedOn};
use serde_json::json;

use super::{HDU_SAMPLE, Page, on_the_page};
use crate::cli::run;
use crate::explain::MARKUP;

/// The largest size of each judge, with its game.
const JUDGES: [(&str, &str, u32); 5] = [
    ("sgu520", "fire", 1000),
    ("lala", "race", 9999),
    ("hdu4101", "siege", 300),
    ("uva11624", "escape", 1000),
    ("abc261ex", "toll", 200_000),
];
/// The bit of that key among an event's modifiers.
const CONTROL: u8 = 2;
const SEEDS: std::ops::Range<u32> = 0..6;

fn generated(args: &str) -> String {
    let made = run(&format!("gen {args}"), "");
    made.succeeds();
    made.out
}

fn dropped_files_are_read_as_the_command_reads_them(page: &mut Page) {
    page.choose("games", "toll");
    let roads = std::fs::read_to_string("boards/roads.csv").unwrap();
    let marked = format!("\u{feff}{}", roads.replace('\n', "\r\n"));
    let utf_16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut packed = GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(&utf_16).unwrap();
    page.drop_file("roads.csv.gz", &packed.finish().unwrap());
    assert_eq!(page.value("#text"), roads);
    page.shows(
        "#headline",
        run("solve toll", &roads).out.lines().next().unwrap(),
    );

    // Only its name says that the middle column is no end.
    page.choose("games", "token");
    page.drop_file("cell.sif", b"a binds b\nb binds c\n");
    page.shows("#headline", "second player wins in 2 plies from vertex a");

    page.drop_file("book.xlsx", b"PK\x03\x04\x14\0\0\0");
    page.shows(".fault", "workbook");
}

fn names_stay_text(page: &mut Page) {
    page.choose("games", "fire");
    page.drop_file("<img src=x>.csv", MARKUP.as_bytes());
    page.click("#values");
    page.shows("#headline", "</title><script>alert(1)</script>");
    page.click("#choices button");
    page.shows("#history", "]]><img src=x>\\u{1b}[2J");
    assert_eq!(page.count("main script, img"), 0);
}

#[test]
fn a_dropped_file_is_solved() {
    on_the_page(|page| {
        dropped_files_are_read_as_the_command_reads_them(page);
        names_stay_text(page);
    });
}

#[test]
fn a_bad_board_points_at_its_line_and_can_be_mended() {
    on_the_page(|page| {
        page.choose("games", "siege");
        page.paste("3 3\n1 1 1\n1 -7 1\n1 1 1\n");
        page.shows(".fault", "Line 3:");
        page.shows(".fault mark", "-7");
        assert_eq!(page.get("#board", "checkVisibility()"), false);
        assert_eq!(page.get("#fault-line", "checkVisibility()"), true);
        page.click(".fault button");
        let line = [
            page.get("#text", "selectionStart"),
            page.get("#text", "selectionEnd"),
        ];
        assert_eq!(line, [10, 16]);

        page.type_in("#text", HDU_SAMPLE);
        assert_eq!(page.value("#text"), HDU_SAMPLE);
        page.shows("#headline", "Baba (second player) wins");
        assert_eq!(page.count(".fault"), 0);
        assert_eq!(page.get("#fault-line", "checkVisibility()"), false);

        // A doubt is settled by a click.
        page.choose("games", "token");
        page.paste("5 3\n1 2\n2 3\n3 9\n");
        page.shows(".fault button:last-child", "Format: edges");
        page.click(".fault button:last-child");
        page.shows("#reading", "Read as edges: 5 vertices, 4 edges");
    });
}

#[test]
fn a_heavy_board_is_stopped_and_a_limit_is_a_message() {
    on_the_page(|page| {
        page.choose("games", "cops");
        page.get("#text", "select()");
        // Two cops take many seconds on this.
        page.paste_here(&generated("graph --shape lattice --size 1089"));
        page.wait_until("/\\d/.test(document.getElementById('progress').textContent)");
        page.wait_until(
            "document.getElementById('stop').checkVisibility({visibilityProperty: true})",
        );
        page.click("#stop");
        page.shows("#headline", "Stopped");
        assert_eq!(page.text(":focus"), "Solve again");

        page.type_in("#field-cops", "9");
        page.shows(".fault", "the memory budget is 1 GiB");
        page.type_in("#field-cops", "1");
        page.shows("#headline", "the robber escapes from 1 cop for ever");
    });
}

fn undo_in_the_text(page: &mut Page) {
    page.get("#text", "focus()");
    let undo = json!({"type": "keyDown", "key": "z", "modifiers": CONTROL, "commands": ["undo"]});
    page.browser.call("Input.dispatchKeyEvent", undo);
    page.settle();
}

#[test]
fn an_undo_with_no_earlier_board_keeps_the_moves() {
    on_the_page(|page| {
        page.click("#best");
        assert_eq!(page.count("#history li"), 2);
        undo_in_the_text(page);
        assert_eq!(page.count("#history li"), 2);
    });
}

#[test]
fn a_board_that_was_replaced_comes_back() {
    on_the_page(|page| {
        let own = "a b\nb c\nc d\n";
        page.paste(&own.replace(' ', "\u{a0}"));
        assert_eq!(page.value("#text"), own);
        page.click("#clear");
        page.shows("#headline", "Paste a board");
        page.click("#bring-back");
        assert_eq!(page.value("#text"), own);

        page.type_in("#text", "x y");
        page.drop_file("other.txt", b"p q\n");
        undo_in_the_text(page);
        assert_eq!(page.value("#text"), "x y");
        page.shows("#headline", "from vertex x");
    });
}

/// The headline and the best line must be the command's.
#[track_caller]
fn agrees_with_the_command(page: &mut Page, args: &str, board: &str) {
    page.paste(board);
    let solved = run(&format!("solve {args} --line 12"), board);
    solved.succeeds();
    let text = solved.out.replace(" (--line N shows more)", "");
    let mut lines = text.lines();
    assert_eq!(page.text("#headline"), lines.next().unwrap(), "{board}");
    let best_line = lines.next().filter(|line| line.starts_with("Best line"));
    assert_eq!(page.text("#line"), best_line.unwrap_or(""), "{board}");
}

#[test]
fn random_boards_get_the_answers_of_the_command() {
    on_the_page(|page| {
        for game in GAMES {
            page.choose("games", game.name);
            let targets: &[&str] = match game.name {
                _ if game.played_on == PlayedOn::Grid => &["hdu4101", "hdu4101 --shape rings"],
                "toll" => &["dag --weights 9", "digraph --weights 1000000000"],
                "escape" => &["maze --marks AF", "maze --marks JF --shape open"],
                _ => &["graph", "maze"],
            };
            for target in targets {
                for seed in SEEDS {
                    let board = generated(&format!("{target} --seed {seed} --size {}", 4 + seed));
                    agrees_with_the_command(page, game.name, &board);
                }
            }
        }
    });
}

#[test]
fn the_judges_output_is_shown_up_to_their_largest_boards() {
    on_the_page(|page| {
        for (problem, game, largest) in JUDGES {
            page.choose("games", game);
            for size in [5, largest] {
                let input = generated(&format!("{problem} --size {size}"));
                page.paste(&input);
                assert_eq!(
                    page.text("#output"),
                    run(&format!("judge {problem}"), &input).out
                );
                page.shows("#reading", "Read as");
                assert_eq!(page.count(".fault"), 0);
            }
        }
        // The last input is too long to type in, so only its start is shown.
        assert_eq!(page.get("#text", "readOnly"), true);

        page.choose("games", "siege");
        page.paste(&format!("{HDU_SAMPLE}1 1\n-1\n"));
        assert_eq!(page.text("#output"), "Baba Win\nAli Win\n");
        page.type_in("#board-number", "2");
        page.shows("#headline", "Ali (first player) wins in 1 ply");
    });
}
