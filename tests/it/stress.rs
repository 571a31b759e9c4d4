//! `stress` on real programs, right and wrong, and `gen`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

use crate::cli::{Run, command, run, run_command};

static SOLUTIONS: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solutions");
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    assert!(
        rustc
            .args(["-O", "--edition=2024", "tests/programs/solutions.rs", "-o"])
            .arg(&path)
            .status()
            .unwrap()
            .success()
    );
    path
});

fn stress(args: &str, more: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    run_command(
        command(&format!("stress {args}"))
            .args(more)
            .current_dir(&folder),
        "",
    )
}

#[track_caller]
fn verdict(done: &Run, expected: &str) -> Value {
    let report: Value =
        serde_json::from_str(&done.out).unwrap_or_else(|_| panic!("{}{}", done.out, done.err));
    assert_eq!(
        (report["verdict"].as_str().unwrap(), done.status),
        (expected, i32::from(expected != "ok")),
        "{report}"
    );
    report
}

fn solution(target: &str, mistake: &str) -> Run {
    let program = SOLUTIONS.to_str().unwrap();
    let reference = format!("--reference='{program}' {target} none");
    let args = [&reference[..], "--", program, target, mistake];
    stress(
        &format!("{target} --json"),
        &args[usize::from(["sgu520", "lala", "hdu4101"].contains(&target))..],
    )
}

#[test]
fn right_programs_pass() {
    for target in [
        "sgu520", "lala", "hdu4101", "tree", "graph", "dag", "digraph",
    ] {
        assert!(verdict(&solution(target, "none"), "ok")["runs"].as_u64() >= Some(40));
    }
}

#[test]
fn wrong_answers_are_shrunk_to_a_handful() {
    for (target, mistake, most_numbers) in [
        ("sgu520", "day-early", 4),
        ("sgu520", "one-way", 6),
        ("sgu520", "search-tree", 10),
        ("sgu520", "depth-parity", 8),
        ("sgu520", "stack", 20),
        ("lala", "one-way", 6),
        ("lala", "dequeues", 10),
        ("lala", "stale-lists", 20),
        ("hdu4101", "sides-mixed", 14),
        ("hdu4101", "sealed", 32),
        ("hdu4101", "untouched", 66),
        ("hdu4101", "full-wall", 18),
        ("tree", "direction", 3),
        ("graph", "stack", 14),
        ("dag", "direction", 4),
        ("digraph", "dequeues", 10),
    ] {
        let report = verdict(&solution(target, mistake), "wrong-answer");
        let input = report["input"].as_str().unwrap();
        assert!(
            input.split_whitespace().count() <= most_numbers && report["got"] != report["expected"],
            "{mistake}: {report}"
        );
    }
}

#[test]
fn the_largest_inputs_find_the_rest() {
    verdict(&solution("sgu520", "no-memo"), "time-limit");
    verdict(&solution("lala", "matrix"), "memory-limit");
    assert!(
        verdict(&solution("sgu520", "short-array"), "crash")["input"]
            .as_str()
            .unwrap()
            .starts_with("1000 ")
    );
}

#[test]
fn unruly_programs_are_stopped() {
    for (script, expected) in [
        ("sleep 60", "time-limit"),
        ("yes", "wrong-answer"),
        ("true", "wrong-answer"),
        ("kill -SEGV $$", "crash"),
    ] {
        verdict(
            &stress("sgu520 --json", &["--", "sh", "-c", script]),
            expected,
        );
    }
    verdict(
        &stress("tree --json --reference false", &["--", "true"]),
        "reference-failed",
    );
    stress("tree", &["--", "true"]).fails(2, "--reference");
    stress("lala", &["--", "./missing"]).fails(2, "./missing: it cannot be run");
}

/// Whatever holds the pipe that we pass down, as descriptor 3, keeps it open: so it closes only when all are gone.
#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_the_run_or_ctrl_c() {
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;

    for (last, signal) in [("exit", None), ("sleep 600", Some(15))] {
        let (folder, script) = (
            tempfile::tempdir().unwrap(),
            format!("sleep 600 & setsid sleep 600 & echo >&3; {last}"),
        );
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            r#"exec "$@" 3>&1 >/dev/null"#,
            "sh",
            env!("CARGO_BIN_EXE_outplay"),
            "stress",
            "sgu520",
        ]);
        shell
            .args(["--time-limit", "600", "--", "sh", "-c", &script])
            .current_dir(&folder);
        let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdout.take().unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        if let Some(signal) = signal {
            assert!(
                Command::new("sh")
                    .args(["-c", &format!("kill -{signal} {}", child.id())])
                    .status()
                    .unwrap()
                    .success()
            );
        }
        pipe.read_to_end(&mut Vec::new()).unwrap();
        assert_eq!(child.wait().unwrap().signal(), signal);
    }
}

#[test]
fn saving_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    ["lala-1.in", "lala-2.ans"]
        .iter()
        .for_each(|name| std::fs::write(folder.path().join(name), "mine").unwrap());
    let done = stress(
        "lala --out",
        &[folder.path().to_str().unwrap(), "--", "printf", r"\033[2J"],
    );
    assert!(
        done.out.contains("outplay explain race") && done.out.contains(r"\u{1b}[2J"),
        "{}",
        done.out
    );
    assert_eq!(
        ["lala-1.in", "lala-2.ans", "lala-3.ans"].map(read),
        ["mine", "mine", "1\n"]
    );
    assert_eq!(run("judge lala", read("lala-3.in")).out, "1\n");
}

#[test]
fn generated_boards_have_their_size_and_shape() {
    let solve = |game: &str, args: &str| {
        run(
            &format!("solve {game} --json --format contest"),
            run(&format!("gen {args}"), "").out,
        )
        .json()
        .remove(0)
    };
    assert_eq!(
        solve("race", "lala --shape path --size 20000")["steps"],
        19_999
    );
    assert_eq!(
        solve("race", "lala --shape diamonds --size 31")["steps"],
        20
    );
    assert_eq!(
        solve("race", "lala --shape dense --size 9999")["board"]["edges"],
        99_999
    );
    assert_eq!(
        solve("siege", "hdu4101 --shape spiral --size 31")["board"]["rows"],
        31
    );
    assert_ne!(
        run("gen dag --seed 1", "").out,
        run("gen dag --seed 2", "").out
    );
    run("gen tree --shape spiral", "").fails(2, "only path, star");
    run("gen hdu4101 --size 100000000", "").fails(3, "memory budget");
}
