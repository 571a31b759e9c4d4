//! The layout of a pack of tests. The names and the bytes of its inputs are not promised.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What a command that must succeed prints.
fn run(folder: &Path, arguments: &str) -> Vec<u8> {
    let output = Command::new(env!("CARGO_BIN_EXE_outplay"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{arguments}: {output:?}");
    output.stdout
}

/// The inputs in the pack that `gen` writes with these arguments.
fn pack(folder: &Path, arguments: &str) -> Vec<PathBuf> {
    run(
        folder,
        &format!("gen {arguments} --pack pack --seed 3 --size 4 --runs 4"),
    );
    let mut inputs = Vec::new();
    for part in ["sample", "secret"] {
        let before = inputs.len();
        for entry in fs::read_dir(folder.join("pack/data").join(part)).unwrap() {
            let file = entry.unwrap().path();
            if file.extension().is_some_and(|extension| extension == "in") {
                inputs.push(file);
            }
        }
        assert!(inputs.len() > before, "{part} has no input");
    }
    inputs
}

#[test]
fn a_judge_answers_its_own_pack() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for input in pack(folder, "abc261ex") {
        fs::copy(&input, folder.join("case")).unwrap();
        run(folder, "judge abc261ex --validate case");
        let answer = fs::read(input.with_extension("ans")).unwrap();
        assert_eq!(answer, run(folder, "judge abc261ex case"));
    }
}

#[test]
#[cfg(unix)]
fn a_reference_answers_any_other() {
    let folder = tempfile::tempdir().unwrap();
    for input in pack(folder.path(), "array --reference cat") {
        let answer = fs::read(input.with_extension("ans")).unwrap();
        assert_eq!(answer, fs::read(input).unwrap());
    }
}
