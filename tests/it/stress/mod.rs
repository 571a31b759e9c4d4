//! `stress` on real programs, right and wrong, and what setters use.

mod generating;
mod languages;
mod own_problem;
mod packs;
mod validating;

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

#[track_caller]
fn assert_tells(text: &Value, words: &str) {
    assert!(
        text.as_str().unwrap().contains(words),
        "no {words:?} in {text}"
    );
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
        ("hdu4101", "sides-mixed", 8),
        ("hdu4101", "sealed", 27),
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
fn shrinking_goes_on_where_no_single_cut_helps() {
    for seed in 1..=6 {
        let done = stress_solution_with(&format!("--seed {seed}"), "hdu4101", "square-outside");
        let report = assert_verdict(&done, "wrong-answer");
        let input = report["input"].as_str().unwrap();
        assert!(input.starts_with("3 5\n"), "seed {seed}: {input}");
        assert_eq!(input.lines().count(), 4, "seed {seed}: {input}");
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
        ("yes >&2", "time-limit"),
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

/// Each run leaves a process behind that is not in its group, and looks for the one of the run before.
#[test]
#[cfg(target_os = "linux")]
fn no_child_lives_into_the_next_run() {
    let script = r#"
        if [ -s stray ] && kill -0 "$(cat stray)"; then exit 1; fi
        rm -f stray
        setsid sh -c 'echo $$ > stray; exec sleep 600' &
        while [ ! -s stray ]; do sleep 0.01; done
        cat
    "#;
    let done = stress(
        "tree --json --runs 4 --threads 1 --reference cat -- sh -c",
        &[script],
    );
    assert_verdict(&done, "ok");
}

/// Nothing tells whose orphan it is, so another run's end must not kill it.
#[test]
#[cfg(target_os = "linux")]
fn a_child_that_has_left_its_group_lives_as_long_as_its_run() {
    let script = r#"(setsid sh -c 'sleep 0.0$(($$ % 9)); echo 1' &) | cat"#;
    let words = ["echo 1", "--", "sh", "-c", script];
    assert_verdict(
        &stress("tree --json --runs 30 --threads 3 --reference", &words),
        "ok",
    );
}

/// The system cannot run a script without `#!`. Some ways to start a program would hand it to a shell instead.
#[test]
#[cfg(target_os = "linux")]
fn nothing_goes_through_a_shell() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("script");
    fs::write(&script, "cat\n").unwrap();
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    stress("tree --reference cat --", &[script.to_str().unwrap()]).fails(2, "it cannot be run");

    let done = stress(
        "--json --reference cat --gen",
        &["echo $HOME; {seed} > *", "--", "true"],
    );
    assert_eq!(
        assert_verdict(&done, "wrong-answer")["input"],
        "$HOME; 1 > *\n"
    );
}

#[test]
fn a_limit_verdict_names_its_flag_and_claims_no_peak_for_a_program_that_was_stopped() {
    let slow = assert_verdict(&stress("sgu520 --json -- sleep 60", &[]), "time-limit");
    assert_tells(&slow["cause"], "was stopped past the time limit of 0.25 s");
    assert_tells(&slow["cause"], "--time-limit raises it");

    let hog = stress("hdu4101 --json --time-limit 60 -- tail /dev/zero", &[]);
    let large = assert_verdict(&hog, "memory-limit");
    assert_tells(
        &large["cause"],
        "was stopped past the memory limit of 32 MiB",
    );
    assert_tells(&large["cause"], "--memory-limit raises it");
}

#[test]
fn a_hang_on_a_small_input_is_shrunk() {
    let script = r#"read n; read row; case " $row " in *" 3 3 "*) sleep 60;; esac; echo $n $row"#;
    let done = stress(
        "array --json --time-limit 0.5 --reference cat -- sh -c",
        &[script],
    );
    assert_eq!(assert_verdict(&done, "time-limit")["input"], "2\n3 3\n");
}

#[test]
fn no_amount_of_standard_error_fails_a_program() {
    let script = "head -c 80000000 /dev/zero >&2; cat";
    let done = stress(
        "tree --json --runs 2 --time-limit 60 --reference cat -- sh -c",
        &[script],
    );
    assert_verdict(&done, "ok");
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
    for target in CONTEST_TARGETS {
        let folder = tempfile::tempdir().unwrap();
        let mut stress = command(&format!("stress {target} -- echo nothing"));
        let report = run_command(stress.current_dir(&folder), "").out;
        let drawing = report.lines().last().unwrap();
        assert_eq!(
            drawing.contains("--directed"),
            target == "abc261ex",
            "{drawing}"
        );

        run_printed(drawing, folder.path());
        assert!(folder.path().join(format!("{target}-1.html")).is_file());
    }
}

#[test]
fn no_picture_is_offered_where_the_game_may_be_another() {
    for (target, flags) in [
        ("sgu520", ""),
        ("tree", ""),
        ("digraph", ""),
        ("maze", " --marks A"),
        ("array", ""),
    ] {
        let args = format!("{target}{flags} --reference cat -- echo nothing");
        let report = stress(&args, &[]).out;
        assert!(report.ends_with(&format!("{target}-1.ans.\n")), "{report}");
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

#[test]
fn a_failure_on_a_generic_maze_says_what_to_try_next() {
    let hint = "as in --marks SE";
    stress("maze --reference false -- true", &[]).fails(1, hint);

    let marked = stress("maze --marks SE --reference true -- false", &[]);
    assert!(!marked.err.contains(hint), "{}", marked.err);
    let drawing = "outplay explain race maze-1.in --wall '#' --start S --goal E -o maze-1.html";
    assert!(marked.out.contains(drawing), "{}", marked.out);
}

#[test]
fn a_source_file_is_to_be_compiled() {
    let done = run("stress lala -- Cargo.toml", "");
    done.fails(2, "compile it, or put its interpreter before it");
}
