//! `stress` on real programs, right and wrong, and `gen`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::cli::{Run, command, run, run_command};

const CONTEST_TARGETS: [&str; 5] = ["sgu520", "lala", "hdu4101", "uva11624", "abc261ex"];
const GENERIC_TARGETS: [&str; 4] = ["tree", "graph", "dag", "digraph"];

/// `tests/programs/solutions.rs`, compiled.
static SOLUTIONS: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solutions");
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["-O", "--edition=2024", "tests/programs/solutions.rs", "-o"]);
    assert!(rustc.arg(&path).status().unwrap().success());
    path
});

/// Runs `stress` in a folder of its own. `args` is split at spaces, and `words` are not.
fn stress(args: &str, words: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let mut stress = command(&format!("stress {args}"));
    run_command(stress.args(words).current_dir(&folder), "")
}

/// Tests the solution with that mistake. The one with none is the reference of a generic target.
fn stress_solution(target: &str, mistake: &str) -> Run {
    stress_solution_with("", target, mistake)
}

fn stress_solution_with(flags: &str, target: &str, mistake: &str) -> Run {
    let program = SOLUTIONS.to_str().unwrap();
    let reference = format!("'{program}' {target} none");
    let mut words = Vec::new();
    if GENERIC_TARGETS.contains(&target) {
        words.extend(["--reference", &reference]);
    }
    words.extend(["--", program, target, mistake]);
    stress(&format!("{target} --json {flags}"), &words)
}

/// Checks the verdict and the status that goes with it, and returns the report.
#[track_caller]
fn assert_verdict(done: &Run, expected: &str) -> Value {
    let Ok(report) = serde_json::from_str::<Value>(&done.out) else {
        panic!("{}{}", done.out, done.err);
    };
    assert_eq!(report["verdict"], expected, "{report}");
    assert_eq!(done.status, i32::from(expected != "ok"), "{report}");
    report
}

#[test]
fn right_programs_pass() {
    for target in CONTEST_TARGETS.into_iter().chain(GENERIC_TARGETS) {
        let report = assert_verdict(&stress_solution(target, "none"), "ok");
        assert!(report["runs"].as_u64().unwrap() >= 40, "{report}");
    }
}

#[test]
fn wrong_answers_are_shrunk_to_a_handful() {
    for (target, mistake, max_numbers) in [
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
        ("abc261ex", "start-at-one", 12),
        ("abc261ex", "zero-is-no-arc", 9),
        ("abc261ex", "billion-is-infinity", 12),
        ("abc261ex", "signed-32", 12),
        ("abc261ex", "unsigned-32", 21),
        ("abc261ex", "settled-early", 15),
        ("abc261ex", "last-is-dearest", 15),
        ("abc261ex", "memo", 30),
        ("tree", "direction", 3),
        ("graph", "stack", 14),
        ("dag", "direction", 4),
        ("digraph", "dequeues", 10),
    ] {
        let report = assert_verdict(&stress_solution(target, mistake), "wrong-answer");
        let numbers = report["input"].as_str().unwrap().split_whitespace();
        assert!(numbers.count() <= max_numbers, "{mistake}: {report}");
        assert_ne!(report["got"], report["expected"], "{mistake}");
    }
}

#[test]
fn wrong_answers_on_mazes_are_shrunk_to_a_few_cells() {
    for (mistake, max_cells) in [
        ("must-move", 1),
        ("no-last-step", 1),
        ("sides-mixed", 6),
        ("needs-a-fire", 9),
        ("first-fire", 12),
        ("two-fires", 12),
        ("together", 12),
        ("fire-early", 12),
        ("unreached-burn", 12),
        ("stale-fires", 20),
    ] {
        let report = assert_verdict(&stress_solution("uva11624", mistake), "wrong-answer");
        let cells = report["input"]
            .as_str()
            .unwrap()
            .matches(['#', '.', 'J', 'F']);
        assert!(cells.count() <= max_cells, "{mistake}: {report}");
    }
}

#[test]
fn the_largest_mazes_and_weights_find_the_rest() {
    for (target, mistake, verdict) in [
        ("uva11624", "search-per-fire", "time-limit"),
        ("abc261ex", "bellman-ford", "time-limit"),
        ("abc261ex", "recursion", "crash"),
        ("abc261ex", "small-infinity", "wrong-answer"),
    ] {
        // So few runs still try every shape at the largest size.
        assert_verdict(&stress_solution_with("--runs 22", target, mistake), verdict);
    }
}

#[test]
fn the_largest_inputs_find_the_rest() {
    assert_verdict(&stress_solution("sgu520", "no-memo"), "time-limit");
    assert_verdict(&stress_solution("lala", "matrix"), "memory-limit");
    let report = assert_verdict(&stress_solution("sgu520", "short-array"), "crash");
    assert!(report["input"].as_str().unwrap().starts_with("1000 "));
}

#[test]
fn unruly_programs_are_stopped() {
    for (script, expected) in [
        ("sleep 60", "time-limit"),
        ("yes", "wrong-answer"),
        ("true", "wrong-answer"),
        ("kill -SEGV $$", "crash"),
    ] {
        let done = stress("sgu520 --json -- sh -c", &[script]);
        assert_verdict(&done, expected);
    }
    let done = stress("tree --json --reference false -- true", &[]);
    assert_verdict(&done, "reference-failed");
    stress("tree -- true", &[]).fails(2, "--reference");
    stress("lala -- ./missing", &[]).fails(2, "./missing: it cannot be run");
}

/// Whatever holds the pipe that we pass down, as descriptor 3, keeps it open: so it closes only when all are gone.
#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_the_run_or_ctrl_c() {
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    const SIGTERM: i32 = 15;

    for (ending, signal) in [("exit", None), ("sleep 600", Some(SIGTERM))] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("sleep 600 & setsid sleep 600 & echo >&3; {ending}");
        let mut shell = outplay_in_shell(r#"exec "$@" 3>&1 >/dev/null"#, folder.path());
        shell.args(["stress", "sgu520", "--time-limit", "600"]);
        shell.args(["--", "sh", "-c", &script]);
        let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();

        let mut pipe = child.stdout.take().unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        if let Some(signal) = signal {
            let kill = format!("kill -{signal} {}", child.id());
            let killed = Command::new("sh").args(["-c", &kill]).status().unwrap();
            assert!(killed.success());
        }
        pipe.read_to_end(&mut Vec::new()).unwrap();
        assert_eq!(child.wait().unwrap().signal(), signal);
    }
}

/// As under `nohup`. The program itself sends the signal, to the `stress` that runs it.
#[test]
fn an_ignored_signal_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = outplay_in_shell(r#"trap '' HUP; exec "$@""#, folder.path());
    shell.args(["stress", "tree", "--json", "--runs", "3"]);
    shell.args(["--reference", "true", "--", "sh", "-c", "kill -HUP $PPID"]);
    assert_verdict(&run_command(&mut shell, ""), "ok");
}

/// A shell in `folder` that runs `script`, in which `"$@"` is `outplay` with the arguments that are added.
fn outplay_in_shell(script: &str, folder: &Path) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, "sh", env!("CARGO_BIN_EXE_outplay")]);
    shell.current_dir(folder);
    shell
}

#[test]
fn saving_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for name in ["lala-1.in", "lala-2.ans"] {
        fs::write(folder.path().join(name), "mine").unwrap();
    }
    let out = folder.path().to_str().unwrap();
    let done = stress("lala --out", &[out, "--", "printf", r"\033[2J"]);
    assert!(done.out.contains("outplay explain race"), "{}", done.out);
    assert!(done.out.contains(r"\u{1b}[2J"), "{}", done.out);
    assert_eq!(read("lala-1.in"), "mine");
    assert_eq!(read("lala-2.ans"), "mine");
    assert_eq!(read("lala-3.ans"), "1\n");
    assert_eq!(run("judge lala", read("lala-3.in")).out, "1\n");
}

/// Runs a command that `stress` has printed, in a shell in `folder`.
#[track_caller]
fn run_printed(printed: &str, folder: &Path) -> Run {
    let binaries = Path::new(env!("CARGO_BIN_EXE_outplay")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", printed]).env("PATH", &path);
    let done = run_command(shell.current_dir(folder), "");
    assert_eq!(done.status, 0, "{printed}: {}", done.err);
    done
}

#[test]
fn the_command_that_draws_a_failure_works() {
    for target in CONTEST_TARGETS.into_iter().chain(GENERIC_TARGETS) {
        let folder = tempfile::tempdir().unwrap();
        let mut stress = command(&format!("stress {target} --reference true -- echo 1"));
        let report = run_command(stress.current_dir(&folder), "").out;
        let drawing = report.lines().last().unwrap();
        let is_directed = matches!(target, "dag" | "digraph" | "abc261ex");
        assert_eq!(drawing.contains("--directed"), is_directed, "{drawing}");

        run_printed(drawing, folder.path());
        assert!(folder.path().join(format!("{target}-1.html")).is_file());
    }
}

#[test]
fn the_picture_of_a_failure_has_its_start_and_its_case() {
    for (target, mistake, flag) in [
        ("abc261ex", "start-at-one", "--start"),
        ("uva11624", "stale-fires", "--board 2"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut stress = command(&format!("stress {target} --"));
        stress.arg(&*SOLUTIONS).args([target, mistake]);
        let report = run_command(stress.current_dir(&folder), "").out;
        let drawing = report.lines().last().unwrap();
        assert!(drawing.contains(flag), "{drawing}");
        run_printed(drawing, folder.path());

        let read = |extension| {
            let name = format!("{target}-1.{extension}");
            fs::read_to_string(folder.path().join(name)).unwrap()
        };
        let answers = read("ans");
        let told = match (target, answers.lines().last().unwrap().parse::<u64>()) {
            ("abc261ex", Ok(cost)) => format!("wins at a cost of {cost} "),
            (_, Ok(minutes)) => format!("escapes in {} step", minutes - 1),
            (_, Err(_)) => "A draw".into(),
        };
        assert!(read("html").contains(&told), "no {told:?} for {report}");
    }
}

/// What the judge answers to the input that `gen` prints.
fn judge_generated(problem: &str, args: &str) -> String {
    let input = run(&format!("gen {problem} {args}"), "").out;
    let judged = run(&format!("judge {problem}"), input);
    judged.succeeds();
    judged.out.trim().into()
}

#[test]
fn generated_inputs_have_answers_of_both_kinds() {
    const SEEDS: usize = 30;
    for (problem, shape, word) in [
        ("uva11624", "corridors", "IMPOSSIBLE"),
        ("abc261ex", "tangle", "INFINITY"),
    ] {
        let answer = |seed| judge_generated(problem, &format!("--shape {shape} --seed {seed}"));
        let words = (0..SEEDS).filter(|&seed| answer(seed) == word).count();
        assert!(
            (SEEDS / 10..=SEEDS * 2 / 3).contains(&words),
            "{word}: {words}"
        );
    }
}

#[test]
fn a_spiral_is_one_corridor_through_half_of_a_maze() {
    let minutes = judge_generated("uva11624", "--shape spiral --size 400");
    assert!(minutes.parse::<u32>().unwrap() > 79_000, "{minutes}");
}

#[test]
fn a_cycle_with_a_way_out_costs_twice_as_much_as_any_path() {
    let cost = judge_generated("abc261ex", "--shape cycle --size 1000");
    assert!(cost.parse::<u64>().unwrap() > 1_950_000_000_000, "{cost}");
}

/// What `solve` says of the board that `gen` prints.
fn solve_generated(game: &str, args: &str) -> Value {
    let input = run(&format!("gen {args}"), "").out;
    let solved = run(&format!("solve {game} --json --format contest"), input);
    solved.json().remove(0)
}

#[test]
fn generated_boards_have_their_size_and_shape() {
    let path = solve_generated("race", "lala --shape path --size 20000");
    assert_eq!(path["steps"], 19_999);
    let diamonds = solve_generated("race", "lala --shape diamonds --size 31");
    assert_eq!(diamonds["steps"], 20);
    let dense = solve_generated("race", "lala --shape dense --size 9999");
    assert_eq!(dense["board"]["edges"], 99_999);
    let spiral = solve_generated("siege", "hdu4101 --shape spiral --size 31");
    assert_eq!(spiral["board"]["rows"], 31);
}

#[test]
fn the_seed_changes_the_board() {
    let first = run("gen dag --seed 1", "");
    let second = run("gen dag --seed 2", "");
    assert_ne!(first.out, second.out);
}

#[test]
fn a_foreign_shape_and_a_vast_size_are_refused() {
    run("gen tree --shape spiral", "").fails(2, "only path, star");
    run("gen hdu4101 --size 100000000", "").fails(3, "memory budget");
}
