//! The manual's `shell` blocks, which need pipes or write files. Its `console` blocks are run by trycmd.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn shell_blocks_are_true() {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md".into()]);
    let bin = Path::new(env!("CARGO_BIN_EXE_outplay")).parent().unwrap();
    // A version manager's `python3` is a slow script, with which `stress` could run out of time for shrinking.
    let tools = tempfile::tempdir().unwrap();
    if let Ok(python) = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable, end='')"])
        .output()
    {
        std::os::unix::fs::symlink(
            String::from_utf8(python.stdout).unwrap(),
            tools.path().join("python3"),
        )
        .unwrap();
    }
    let path = format!(
        "{}:{}:{}",
        bin.display(),
        tools.path().display(),
        std::env::var("PATH").unwrap()
    );
    let mut commands = 0;
    for page in pages.filter(|page| page.extension().unwrap() == "md") {
        let (text, folder) = (
            fs::read_to_string(page).unwrap(),
            tempfile::tempdir().unwrap(),
        );
        fs::create_dir(folder.path().join("docs")).unwrap();
        for name in ["boards", "examples"] {
            std::os::unix::fs::symlink(fs::canonicalize(name).unwrap(), folder.path().join(name))
                .unwrap();
        }
        let blocks = text
            .split("```shell")
            .skip(1)
            .map(|block| block.split_once("\n```").unwrap().0);
        for step in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
            let is_missing = |tool: &&str| {
                command.contains(tool) && Command::new(tool).arg("--help").output().is_err()
            };
            if let Some(tool) = ["nauty-geng", "python3"].into_iter().find(is_missing) {
                crate::skip(command, tool);
                break;
            }
            let done = Command::new("sh")
                .args(["-c", command])
                .env("PATH", &path)
                .current_dir(&folder)
                .output()
                .unwrap();
            assert_eq!(
                String::from_utf8([done.stderr, done.stdout].concat())
                    .unwrap()
                    .trim_end(),
                expected,
                "{command}"
            );
            commands += 1;
        }
    }
    assert!(commands > 0);
}
