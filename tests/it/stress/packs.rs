//! `gen --pack`

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{SOLUTIONS, assert_verdict, stress};
use crate::cli::{Run, command, run, run_command};

fn pack(args: &str, words: &[&str], package: &Path) -> Run {
    let mut pack = command(&format!("gen {args}"));
    run_command(pack.args(words).arg("--pack").arg(package), "")
}

/// The inputs of a package, in a judge's order.
fn inputs(package: &Path) -> Vec<PathBuf> {
    let groups =
        ["data/sample", "data/secret"].map(|group| package.join(group).read_dir().unwrap());
    let files = groups
        .into_iter()
        .flatten()
        .map(|file| file.unwrap().path());
    let mut inputs: Vec<PathBuf> = files
        .filter(|file| file.extension().unwrap() == "in")
        .collect();
    inputs.sort();
    inputs
}

fn answer_to(input: &Path) -> String {
    fs::read_to_string(input.with_extension("ans")).unwrap()
}

#[test]
fn a_pack_holds_exactly_the_inputs_of_stress_once_each() {
    let package = tempfile::tempdir().unwrap();
    let flags = "graph --weights 50 --cases --seed 4 --size 30 --runs 50";
    pack(flags, &["--reference", "wc -l"], package.path()).succeeds();
    let mut packed = BTreeSet::new();
    for input in inputs(package.path()) {
        let text = fs::read_to_string(&input).unwrap();
        assert_eq!(answer_to(&input).trim(), text.lines().count().to_string());
        assert!(packed.insert(text));
    }

    let log = tempfile::NamedTempFile::new().unwrap();
    let words = [
        r#"tee -a "$0"; echo END >> "$0""#,
        log.path().to_str().unwrap(),
    ];
    let args = format!("{flags} --json --threads 1 --reference cat -- sh -c");
    assert_verdict(&stress(&args, &words), "ok");
    let log = fs::read_to_string(log).unwrap();
    assert_eq!(
        packed,
        log.split_terminator("END\n").map(String::from).collect()
    );
}

#[test]
fn a_pack_is_valid_and_kills_what_stress_kills() {
    let package = tempfile::tempdir().unwrap();
    let done = pack("sgu520", &[], package.path());
    assert!(
        done.out.starts_with("Wrote 1 sample and 1"),
        "{}{}",
        done.out,
        done.err
    );
    let inputs = inputs(package.path());
    for input in &inputs {
        run("judge sgu520 --validate", fs::read(input).unwrap()).succeeds();
    }

    let passes = |mistake, input: &Path| {
        let mut solution = Command::new(&*SOLUTIONS);
        solution
            .args(["sgu520", mistake])
            .stdin(File::open(input).unwrap());
        solution.output().unwrap().stdout == answer_to(input).as_bytes()
    };
    assert!(inputs.iter().all(|input| passes("none", input)));
    for mistake in [
        "day-early",
        "one-way",
        "search-tree",
        "depth-parity",
        "stack",
        "short-array",
    ] {
        assert!(
            !inputs.iter().all(|input| passes(mistake, input)),
            "{mistake}"
        );
    }

    // A generator that prints a file hands it to `stress`, which can stop an exponential solution.
    let is_diamonds = |input: &&PathBuf| input.to_str().unwrap().ends_with("diamonds-751.in");
    let diamonds = inputs.iter().find(is_diamonds).unwrap();
    let generator = format!("sh -c 'cat \"$0\"' '{}'", diamonds.display());
    let words = [
        &generator,
        "--",
        SOLUTIONS.to_str().unwrap(),
        "sgu520",
        "no-memo",
    ];
    assert_verdict(
        &stress("sgu520 --json --runs 1 --gen", &words),
        "time-limit",
    );
}

#[test]
fn a_pack_reaches_its_size_though_the_reference_is_slow() {
    let package = tempfile::tempdir().unwrap();
    let reference = "sh -c 'read n; [ $n != 33 ] || sleep 0.7'";
    let done = pack("array", &["--reference", reference], package.path());
    done.fails(0, "the reference printed nothing in any run");
    let names = inputs(package.path());
    let has_size = |size: &str| {
        names
            .iter()
            .any(|name| name.to_str().unwrap().ends_with(size))
    };
    assert!(has_size("-33.in") && has_size("-100.in"), "{names:?}");
}

#[test]
fn a_pack_overwrites_nothing() {
    let package = tempfile::tempdir().unwrap();
    let sample = package.path().join("data/sample");
    fs::create_dir_all(&sample).unwrap();
    fs::write(sample.join("mine.in"), "mine").unwrap();

    pack(
        "array",
        &["--reference", r"printf '1\r\n2'"],
        package.path(),
    )
    .succeeds();
    assert_eq!(sample.read_dir().unwrap().count(), 1);
    let first = package.path().join("data/secret/001-least.in");
    assert_eq!(answer_to(&first), "1\n2\n");

    pack("array", &["--reference", "cat"], package.path()).fails(2, "secret/ holds files already");
    assert_eq!(answer_to(&first), "1\n2\n");
}

#[test]
fn a_pack_appears_whole_or_not_at_all() {
    let package = tempfile::tempdir().unwrap();
    let reference = "sh -c 'read n; echo too long >&2; [ $n -lt 9 ]'";
    let nested = package.path().join("contest/a");
    let done = pack("array", &["--reference", reference], &nested);
    done.fails(2, "the reference ended with exit status: 1");
    done.fails(2, "too long");
    assert_eq!(package.path().read_dir().unwrap().count(), 0);

    pack("array --runs 4", &["--reference", "cat"], &nested).succeeds();
    assert_eq!(package.path().read_dir().unwrap().count(), 1);
    assert!(nested.join("data/secret/1-least.in").is_file());

    pack("array", &[], package.path()).fails(2, "needs --reference");
    pack("sgu520 --size 1001", &[], package.path()).fails(2, "no --size above 1000");
    pack("sgu520 --shape path", &[], package.path()).fails(2, "cannot be used with");
}
