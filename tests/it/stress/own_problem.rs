//! Problems that Outplay has never heard of: generators, checkers, lenient comparisons and the generic targets.

use std::fs;

use super::languages::{Language, PYTHON, ROOT};
use super::{SOLUTIONS, assert_tells, assert_verdict, stress};
use crate::cli::Run;

const OUTPLAY: &str = env!("CARGO_BIN_EXE_outplay");

/// The command that runs Python with these arguments, unless it is not installed.
fn python(arguments: &str) -> Option<String> {
    if PYTHON.is_none() {
        crate::skip(arguments, "python3");
    }
    Some(format!("'{}' {arguments}", PYTHON.as_ref()?))
}

/// Tests `tests/programs/lis.cpp` against the manual's reference and checker.
fn stress_lis(args: &str, mistake: &str) -> Option<Run> {
    let example = |name| python(&format!("'{ROOT}/examples/lis/{name}.py'"));
    let program = Language::Cpp.program("lis")?;
    let reference = example("brute")?;
    let checker = example("check")?;
    let words = [
        "--reference",
        &reference,
        "--checker",
        &checker,
        "--",
        &program[0],
        mistake,
    ];
    Some(stress(&format!("{args} --json"), &words))
}

#[test]
fn a_checker_accepts_another_right_answer_and_no_wrong_one() {
    if let Some(done) = stress_lis("array --size 12 --runs 20", "none") {
        assert_verdict(&done, "ok");
    }
    if let Some(done) = stress_lis("array", "equal") {
        let report = assert_verdict(&done, "wrong-answer");
        assert_eq!(report["input"], "2\n1 1\n");
        assert_tells(&report["cause"], "the checker rejects: the length is 1");
        assert_eq!(done.err, "");
    }
}

/// A few runs of `cat`, which is right, under this checker.
fn check_with(checker: &str) -> Run {
    stress(
        "array --json --runs 3 --reference cat --checker",
        &[checker, "--", "cat"],
    )
}

#[test]
fn a_checker_has_testlibs_arguments_and_statuses() {
    for (status, verdict) in [
        (0, "ok"),
        (1, "wrong-answer"),
        (2, "wrong-answer"),
        (3, "checker-failed"),
        (4, "wrong-answer"),
        (7, "checker-failed"),
        (8, "wrong-answer"),
    ] {
        let done = check_with(&format!("sh -c 'exit {status}'"));
        assert_verdict(&done, verdict);
        let is_doubted = done.err.contains("rejects the expected answer too");
        assert_eq!(is_doubted, verdict == "wrong-answer", "{}", done.err);
    }

    let checker = r#"sh -c 'echo $(cat "$@") >&2; exit 1' sh"#;
    let words = [
        "--reference",
        "echo answer",
        "--checker",
        checker,
        "--",
        "echo",
        "output",
    ];
    let report = assert_verdict(&stress("array --json", &words), "wrong-answer");
    assert_tells(&report["cause"], "rejects: 1 1 output answer");
}

#[test]
fn a_checker_may_do_without_a_reference() {
    let checker = r#"sh -c 'cmp "$1" "$2" && [ ! -s "$3" ]' sh"#;
    let right = stress("array --json --runs 5 --checker", &[checker, "--", "cat"]);
    assert_verdict(&right, "ok");
    let wrong = stress("array --json --checker", &[checker, "--", "tr", "3", "4"]);
    let report = assert_verdict(&wrong, "wrong-answer");
    assert_eq!(report["input"], "1\n3\n");
    assert!(report["expected"].is_null());
    assert_eq!(wrong.err, "");
    stress("array --checker false -- cat", &[]).fails(1, "ANSWER file is empty");
}

#[test]
fn a_checker_that_dies_or_hangs_is_blamed() {
    let hung = assert_verdict(&check_with("sh -c 'sleep 600'"), "checker-failed");
    assert_tells(&hung["cause"], "a --time-limit above 2.5 raises it");
    assert_verdict(&check_with("sh -c 'kill -SEGV $$'"), "checker-failed");
    check_with("./missing").fails(2, "the checker cannot be run");

    assert_verdict(&check_with("sh -c 'if'"), "checker-failed");
    assert_verdict(&check_with("sh missing.sh"), "checker-failed");

    // Python has the statuses of rejections for all of these.
    for (arguments, verdict) in [
        ("-c 'undefined'", "checker-failed"),
        ("-c 'not python!'", "checker-failed"),
        ("missing.py", "checker-failed"),
        ("-c 'assert False'", "wrong-answer"),
    ] {
        if let Some(checker) = python(arguments) {
            assert_verdict(&check_with(&checker), verdict);
        }
    }
}

#[test]
fn case_and_rounding_are_forgiven_on_request() {
    for (flags, output, verdict, advice) in [
        ("", "yes 0.1234567", "wrong-answer", "--ignore-case would"),
        ("", "YES 0.123457", "wrong-answer", "--tolerance 1e-6 would"),
        ("--ignore-case --tolerance 1e-6", "yes 0.123457", "ok", ""),
        (
            "--tolerance 1e-9",
            "YES 0.123457",
            "wrong-answer",
            "at token 2",
        ),
        (
            "--ignore-case",
            "no 0.1234567",
            "wrong-answer",
            "at token 1",
        ),
    ] {
        let words = ["--reference", "echo YES 0.1234567", "--", "echo", output];
        let done = stress(&format!("array --json --runs 2 {flags}"), &words);
        let report = assert_verdict(&done, verdict);
        assert!(
            report["cause"]
                .as_str()
                .unwrap_or_default()
                .contains(advice),
            "{report}"
        );
    }
    let off_by_one = stress(
        "array --reference",
        &["echo 1000000007", "--", "echo", "1000000008"],
    );
    assert!(
        off_by_one
            .out
            .contains(r#"the answer has "1000000007". Found"#),
        "{}",
        off_by_one.out
    );
    stress("sgu520 --checker true --ignore-case -- cat", &[]).fails(2, "cannot be used with");
    stress("sgu520 --tolerance=-1 -- cat", &[]).fails(2, "not negative");
}

/// The inputs that a generator is run for, in order.
fn inputs_of(generator: &str, flags: &str) -> Vec<String> {
    let log = tempfile::NamedTempFile::new().unwrap();
    let words = [generator, "--", "tee", "-a", log.path().to_str().unwrap()];
    let done = stress(
        &format!("--json --threads 1 --reference cat {flags} --gen"),
        &words,
    );
    assert_verdict(&done, "ok");
    fs::read_to_string(log)
        .unwrap()
        .lines()
        .map(String::from)
        .collect()
}

#[test]
fn a_generator_gets_its_seed_and_its_size() {
    assert_eq!(inputs_of("echo go", "--runs 3"), ["go 1", "go 2", "go 3"]);
    assert_eq!(
        inputs_of("echo {seed}-{seed} go", "--runs 2 --seed 2"),
        ["100001-100001 go", "100002-100002 go"]
    );
    for seed in [0, u64::MAX] {
        let seeds = inputs_of("echo", &format!("--runs 2 --seed {seed}"));
        assert!(seeds.iter().all(|seed| seed.parse::<i32>().unwrap() > 0));
    }

    for (runs, largest) in [(200, 1_000_000_000), (2, 100), (30, 13), (20, 5), (3, 1)] {
        let sizes = inputs_of("echo {size}", &format!("--runs {runs} --size {largest}"));
        let sizes: Vec<u32> = sizes.iter().map(|size| size.parse().unwrap()).collect();
        assert!(sizes.is_sorted(), "{sizes:?}");
        assert_eq!((sizes.len(), sizes[0], sizes[runs - 1]), (runs, 1, largest));
    }
}

#[test]
fn a_generators_failure_is_shrunk_by_size_and_by_seed() {
    let words = ["seq {size}", "--", "head", "-n", "776"];
    let by_size = stress("--json --size 5000 --reference cat --gen", &words);
    let report = assert_verdict(&by_size, "wrong-answer");
    assert_eq!(report["input"].as_str().unwrap().lines().count(), 777);
    assert_eq!(report["saved"], "stress-1.in");

    // The first seed makes 20 lines, and only every tenth makes no more than 11.
    let generator = "sh -c 'seq $((20 - ($0 - 1) % 10))'";
    let by_seed = stress("--reference cat --gen", &[generator, "--", "head"]).out;
    assert!(by_seed.contains("\nInput, from sh -c 'seq "), "{by_seed}");
    assert!(by_seed.contains("  11\n\nExpected"), "{by_seed}");
}

#[test]
fn a_generator_that_fails_or_hangs_is_blamed() {
    for (generator, runs, cause) in [
        ("false", 1, "ended with exit status: 1"),
        ("true", 1, "printed nothing"),
        ("sh -c 'sleep 600' {size}", 1, "past the time limit of 5 s"),
        (
            "sh -c 'echo 1; echo oops >&2; [ $0 != 7 ]'",
            7,
            "ended with",
        ),
    ] {
        let done = stress("--json --reference cat --gen", &[generator, "--", "cat"]);
        let report = assert_verdict(&done, "generator-failed");
        assert_tells(&report["cause"], cause);
        assert_eq!(report["runs"], runs);
        assert_eq!(report["stderr"] == "oops\n", generator.contains("oops"));
    }
    stress("--gen ./missing --reference cat -- cat", &[]).fails(2, "the generator cannot be run");
    stress("--gen true -- cat", &[]).fails(2, "--gen needs --reference");
    stress("--reference cat -- cat", &[]).fails(2, "TARGET");
}

#[test]
fn a_search_that_shows_little_says_so() {
    let constant = ["sh -c 'echo 1'", "--", "cat"];
    let done = stress("--runs 10 --size 50 --reference cat --gen", &constant);
    done.fails(0, "the same input every time");
    done.fails(0, "--size changes nothing");

    let trees = format!("'{OUTPLAY}' gen tree --size {{size}}");
    let done = stress("--runs 4 --reference cat --gen", &[&trees, "--", "cat"]);
    done.fails(0, "fails below size 2");
}

#[test]
fn inputs_stop_growing_where_the_reference_becomes_slow() {
    for (slow_size, seconds) in [(8, "0.7"), (8, "600"), (100, "600")] {
        let reference =
            format!("sh -c 'read n; [ $n -lt {slow_size} ] || sleep {seconds}; echo $n'");
        let words = ["echo {size}", "--reference", &reference, "--", "cat"];
        let done = stress("--json --runs 20 --gen", &words);
        done.fails(0, &format!("become slow at size {slow_size}"));
        // The 15 small runs are all made, but for one that had to be stopped.
        assert!(assert_verdict(&done, "ok")["runs"].as_u64().unwrap() >= 14);
    }
}

/// So few runs go from size 5 straight to 8, and then back to 7.
#[test]
fn a_stop_at_a_larger_size_does_not_make_a_smaller_one_a_hang() {
    let reference = "sh -c 'read n; [ $n -lt 7 ] || sleep 600; echo $n'";
    let words = ["echo {size}", "--reference", reference, "--", "cat"];
    let done = stress("--json --runs 8 --gen", &words);
    assert_verdict(&done, "ok");
    done.fails(0, "become slow at size 7");
}

#[test]
fn a_reference_that_is_stopped_at_a_size_that_it_has_managed_has_hung() {
    let reference = "sh -c 'read size seed; [ $seed != 39 ] || sleep 600; echo $size $seed'";
    let words = ["echo {size} {seed}", "--reference", reference, "--", "cat"];
    let report = assert_verdict(
        &stress("--json --runs 100 --gen", &words),
        "reference-failed",
    );
    assert_eq!(report["input"], "7 39\n");
}

#[test]
fn a_generator_for_a_contest_problem_is_held_to_its_statement() {
    let stress_fire = |target: &str, mistake| {
        let generator = format!("'{OUTPLAY}' gen {target} --seed {{seed}} --size {{size}}");
        let words = [
            &generator,
            "--",
            SOLUTIONS.to_str().unwrap(),
            "sgu520",
            mistake,
        ];
        stress("sgu520 --json --gen", &words)
    };
    let loose = assert_verdict(&stress_fire("graph", "none"), "generator-failed");
    assert_tells(&loose["cause"], "line 1: the graph must be connected");
    let wrong = assert_verdict(&stress_fire("sgu520", "search-tree"), "wrong-answer");
    assert_tells(&wrong["input"], "4 4\n");
}

#[test]
fn generic_inputs_are_shrunk_by_structure() {
    let is_changed = |args: &str, edit: &str| {
        let done = stress(&format!("{args} --json --reference cat -- sed -E"), &[edit]);
        let report = assert_verdict(&done, "wrong-answer");
        String::from(report["input"].as_str().unwrap())
    };
    assert_eq!(
        is_changed(
            "array --weights -1000..1000",
            "s/-(1[7-9]|[2-9][0-9]|[0-9]{3})//"
        ),
        "1\n-17\n"
    );
    assert_eq!(
        is_changed("array --weights 5..99 --cases", "5d"),
        "2\n1\n5\n1\n5\n"
    );
    assert_eq!(is_changed("maze --marks=", "/^[#.]*#[#.]*$/d"), "1 1\n#\n");
    assert_eq!(
        is_changed("maze", "/#/d")
            .matches(['#', '.', 'A', 'B'])
            .count(),
        3
    );

    let heavy_edge = is_changed("dag --weights 1000000", "/ [0-9]{4,}$/d");
    assert!(
        heavy_edge.starts_with("2 1\n") && heavy_edge.ends_with(" 1000\n"),
        "{heavy_edge}"
    );
}
