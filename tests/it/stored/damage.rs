//! A file that is not a sound table gets an error: never a panic, and by accident never a wrong value.

use std::fs;
use std::path::Path;

use outplay::internal::Archive;
use outplay::{Error, ErrorKind, Solution, Solver, Table, solve};

use super::games::{Countdown, Funnel};
use super::plain::{Contents, header, with_directory};
use super::reading::funnel_bytes;
use super::{assert_fails, file_of};

const GAME: Funnel = Funnel::SMALL;

/// Its budget is given, which spares each of many openings a look at the system's memory.
fn solver() -> Solver {
    Solver::new().max_memory(64 << 20)
}

fn open(bytes: &[u8]) -> Result<Archive, Error> {
    Archive::open(&solver(), file_of(bytes))
}

/// Requires a damaged file to be refused at the latest by `verify`, and each answer until then to be right.
fn assert_caught(bytes: &[u8], solution: &Solution<Funnel>) {
    let file = file_of(bytes);
    let name = file.path().to_str().unwrap();
    // The table is so small that opening it with rules reads all of it.
    assert_fails(solver().open(GAME, &file), ErrorKind::Input, name);

    let Ok(archive) = Archive::open(&solver(), &file) else {
        return;
    };
    for (state, value) in solution.iter() {
        if let Ok(found) = archive.find(state.into()) {
            assert_eq!(found, Some(value));
        }
    }
    for (key, value) in archive.entries(0).flatten() {
        assert_eq!(solution.value(&(key as u64)), Some(value));
    }
    assert_fails(archive.verify(), ErrorKind::Input, "damaged");
}

#[test]
fn every_flipped_byte_and_every_cut_is_caught() {
    let solution = solve(GAME, [Funnel::START]).unwrap();
    let saved = file_of(&[]);
    solution.save(&saved).unwrap();
    for sound in [fs::read(&saved).unwrap(), funnel_bytes(GAME, 3, 8)] {
        for place in 0..sound.len() {
            assert_caught(&sound[..place], &solution);
            for bits in [0x01, 0x80, 0xff] {
                let mut flipped = sound.clone();
                flipped[place] ^= bits;
                assert_caught(&flipped, &solution);
            }
        }
        assert_caught(&[&sound[..], b"\n"].concat(), &solution);
        assert_caught(&sound.repeat(2)[..2 * sound.len() - 1], &solution);
    }
}

/// Each number of a file in turn, under checksums that are right.
#[test]
fn no_forged_number_panics_or_passes_with_a_wrong_value() {
    let forgeries: [fn(u128) -> u128; 9] = [
        |number| number + 1,
        |number| number.wrapping_sub(1),
        |number| number + 2,
        |_| 0,
        |_| 1 << 16,
        |_| u32::MAX.into(),
        |_| u64::MAX.into(),
        |_| 1 << 64,
        |_| u128::MAX,
    ];
    let solution = solve(GAME, [Funnel::START]).unwrap();
    let contents = Contents::of(&solution, [Funnel::START], 3, 8);
    let mut numbers = 0;
    contents.write_with(&[], &mut |number| {
        numbers += 1;
        number
    });

    for target in 0..numbers {
        for forge in forgeries {
            let mut places = 0..;
            let mut tamper = |number| {
                if places.next() == Some(target) {
                    forge(number)
                } else {
                    number
                }
            };
            let file = file_of(&contents.write_with(&[], &mut tamper));
            ask_everything(file.path(), &solution);
        }
    }
}

fn ask_everything(path: &Path, solution: &Solution<Funnel>) {
    let Ok(archive) = Archive::open(&solver(), path) else {
        return;
    };
    let is_sound = archive.verify().is_ok();
    for (state, _) in solution.iter() {
        assert!(archive.find(state.into()).is_ok() || !is_sound);
    }
    for entry in archive.entries(0) {
        assert!(entry.is_ok() || !is_sound);
    }

    if let Ok(table) = solver().open(GAME, path) {
        for (state, value) in solution.iter() {
            assert_eq!(table.value(&state).unwrap(), Some(value));
        }
    }
}

#[test]
fn each_kind_of_foreign_file_has_its_own_message() {
    let sound = funnel_bytes(GAME, 3, 8);
    let with_header = |header: Vec<u8>| [&header[..], &sound[header.len()..]].concat();
    let as_text: Vec<u8> = sound
        .iter()
        .copied()
        .filter(|&byte| byte != b'\r')
        .collect();
    let cases = [
        (Vec::new(), "the file is empty"),
        (b"1 2\n2 3\n".to_vec(), "this is not a table"),
        (sound[..5].to_vec(), "cut short"),
        (sound[..sound.len() / 2].to_vec(), "cut short"),
        (as_text, "copied as text"),
        (
            header(2, 0),
            "version 2, but this Outplay reads only version 1",
        ),
        (with_header(header(1, 2)), "values of kind 2"),
    ];
    for (bytes, mention) in cases {
        assert_fails(open(&bytes), ErrorKind::Input, mention);
    }

    assert_fails(
        Table::open(GAME, "tests"),
        ErrorKind::Input,
        "tests: this is not a table, but a directory",
    );
    assert_fails(
        Table::open(GAME, "no such table"),
        ErrorKind::Io,
        "no such table: ",
    );
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_refused_without_waiting_for_a_writer() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    let made = std::process::Command::new("mkfifo").arg(&pipe).status();
    assert!(made.unwrap().success());
    assert_fails(Table::open(GAME, &pipe), ErrorKind::Input, "not a pipe");
}

#[test]
fn a_directory_is_held_against_its_own_length_and_the_budget() {
    let endless_list = [64, 0xff, 0xff, 0xff, 0xff, 0x7f];
    let forged = with_directory(header(1, 0), &endless_list);
    assert_fails(open(&forged), ErrorKind::Input, "longer than itself");

    let long = file_of(&with_directory(header(1, 0), &vec![0; 5 << 20]));
    let opened = Archive::open(&Solver::new().max_memory(1 << 20), &long);
    assert_fails(
        opened,
        ErrorKind::Limit,
        "the table's directory needs about 5 MiB",
    );
}

#[test]
fn plies_beyond_the_number_of_positions_are_damage() {
    for code in [5, u64::MAX.into()] {
        let archive = open(&Contents::untiered(&[(0, 1), (1, code)], 2, 0).write()).unwrap();
        assert_fails(archive.find(0), ErrorKind::Input, "an impossible value");
        assert_fails(archive.verify(), ErrorKind::Input, "an impossible value");
    }
}

#[test]
fn verify_holds_the_starts_and_the_counts_against_the_blocks() {
    let stray_start = Contents::untiered(&[(0, 1), (1, 4)], 2, 2).write();
    assert_fails(
        open(&stray_start).unwrap().verify(),
        ErrorKind::Input,
        "its start 2",
    );
    assert_fails(
        Table::open(Countdown, file_of(&stray_start)),
        ErrorKind::Input,
        "its start 2",
    );

    // No other number in the file is a 4.
    let mut win_to_loss = |number| if number == 4 { 3 } else { number };
    let miscounted = Contents::untiered(&[(0, 1), (1, 4)], 2, 1).write_with(&[], &mut win_to_loss);
    assert_fails(
        open(&miscounted).unwrap().verify(),
        ErrorKind::Input,
        "counts",
    );
}

#[test]
fn damage_after_opening_ends_iterators_with_one_error() {
    const START: u32 = 100_000;

    let solution = solve(Countdown, [START]).unwrap();
    let mut bytes = Contents::of(&solution, [START], usize::MAX, 64).write();
    let file = file_of(&bytes);
    let table = Table::open(Countdown, &file).unwrap();

    let middle = bytes.len() / 2;
    bytes[middle / 2..middle].fill(0);
    fs::write(&file, &bytes).unwrap();
    let listed: Vec<_> = table.iter().map(|entry| entry.is_ok()).collect();
    let played: Vec<_> = table.line(&START).map(|step| step.is_ok()).collect();
    for items in [listed, played] {
        assert_eq!(items.iter().position(|is_ok| !is_ok), Some(items.len() - 1));
    }
    assert_fails(table.verify(), ErrorKind::Input, "fails its checksum");

    fs::write(&file, &bytes[..middle]).unwrap();
    assert_fails(table.verify(), ErrorKind::Input, "cut short");
}
