//! The manual's `shell` blocks, which need pipes or write files. Its `console` blocks are run by trycmd.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// What the manual's commands use, and a machine may lack.
const OPTIONAL_TOOLS: [&str; 2] = ["nauty-geng", "python3"];

/// A command of a `shell` block, and all that it prints.
struct Step<'a> {
    command: &'a str,
    output: &'a str,
}

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![PathBuf::from("README.md")];
    for entry in fs::read_dir("docs").unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
    pages
}

fn steps(page: &str) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    for rest in page.split("```shell").skip(1) {
        let (block, _) = rest.split_once("\n```").unwrap();
        for step in block.split("\n$ ").skip(1) {
            let (command, output) = step.split_once('\n').unwrap_or((step, ""));
            steps.push(Step { command, output });
        }
    }
    steps
}

/// A folder for the front of `PATH`, with the binary and the real Python.
fn tools() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    symlink(env!("CARGO_BIN_EXE_outplay"), folder.path().join("outplay")).unwrap();
    if let Some(python) = crate::real_python() {
        symlink(python, folder.path().join("python3")).unwrap();
    }
    folder
}

/// A folder that stands in for the clone, so that commands may write files.
fn scratch_clone() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("docs")).unwrap();
    for name in ["boards", "examples"] {
        symlink(fs::canonicalize(name).unwrap(), folder.path().join(name)).unwrap();
    }
    folder
}

fn missing_tool(command: &str) -> Option<&'static str> {
    OPTIONAL_TOOLS
        .into_iter()
        .filter(|tool| command.contains(tool))
        .find(|tool| Command::new(tool).arg("--help").output().is_err())
}

/// What a command prints: its standard error, and then its output.
fn shell(command: &str, tools: &Path, folder: &Path) -> String {
    let path = format!("{}:{}", tools.display(), std::env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", command])
        .env("PATH", path)
        .current_dir(folder)
        .output()
        .unwrap();
    String::from_utf8([output.stderr, output.stdout].concat()).unwrap()
}

#[test]
fn shell_blocks_are_true() {
    let tools = tools();
    let mut commands_run = 0;
    for page in pages() {
        let text = fs::read_to_string(page).unwrap();
        let folder = scratch_clone();
        for Step { command, output } in steps(&text) {
            if let Some(tool) = missing_tool(command) {
                // The page's later commands may need this one's files.
                crate::skip(command, tool);
                break;
            }
            let printed = shell(command, tools.path(), folder.path());
            assert_eq!(printed.trim_end(), output, "{command}");
            commands_run += 1;
        }
    }
    assert!(commands_run > 0);
}
