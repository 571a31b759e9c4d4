//! Programs in C++, Python and Java, as people write them.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use serde_json::Value;

use super::{assert_tells, assert_verdict, stress};
use crate::cli::Run;

const BUILT: &str = env!("CARGO_TARGET_TMPDIR");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Clone, Copy, Debug)]
pub enum Language {
    Cpp,
    Python,
    Java,
}

static HAS_CPP: LazyLock<bool> = LazyLock::new(|| {
    ["siege", "lis"].iter().all(|name| {
        let flags = format!("-O2 -Wall -Wextra -Werror tests/programs/{name}.cpp -o");
        compile("g++", &flags, &Path::new(BUILT).join(name))
    })
});
static HAS_JAVA: LazyLock<bool> = LazyLock::new(|| {
    let flags = "-Xlint -Werror tests/programs/Fire.java tests/programs/Siege.java -d";
    compile("javac", flags, Path::new(BUILT))
});
pub static PYTHON: LazyLock<Option<String>> = LazyLock::new(crate::real_python);

/// Returns whether the compiler is installed. If so, it must succeed.
fn compile(compiler: &str, flags: &str, output: &Path) -> bool {
    let version = Command::new(compiler)
        .arg("--version")
        .stdout(Stdio::null())
        .status();
    if !version.is_ok_and(|status| status.success()) {
        return false;
    }
    let mut compiler = Command::new(compiler);
    assert!(
        compiler
            .args(flags.split(' '))
            .arg(output)
            .status()
            .unwrap()
            .success()
    );
    true
}

impl Language {
    /// The words that run one of `tests/programs`, unless the language is not installed.
    pub fn program(self, name: &str) -> Option<Vec<String>> {
        let words = match self {
            Self::Cpp => HAS_CPP.then(|| vec![format!("{BUILT}/{name}")]),
            Self::Python => PYTHON
                .clone()
                .map(|python| vec![python, format!("{ROOT}/tests/programs/{name}.py")]),
            Self::Java => {
                let class = name[..1].to_uppercase() + &name[1..];
                HAS_JAVA.then(|| vec!["java".into(), "-cp".into(), BUILT.into(), class])
            }
        };
        if words.is_none() {
            crate::skip(name, &format!("{self:?}"));
        }
        words
    }

    fn stress(self, args: &str, name: &str, mistake: &str) -> Option<Run> {
        let program = self.program(name)?;
        let mut words: Vec<&str> = program.iter().map(String::as_str).collect();
        words.push(mistake);
        Some(stress(&format!("{args} --json --"), &words))
    }

    /// The report on a solution to HDU 4101 with that mistake, which must have this verdict.
    #[track_caller]
    fn siege(self, mistake: &str, verdict: &str) -> Option<Value> {
        let done = self.stress("hdu4101", "siege", mistake)?;
        Some(assert_verdict(&done, verdict))
    }
}

/// What `work` gives while a loop spins on every core.
fn beside_busy_loops<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let done = scope.spawn(work).join();
        is_done.store(true, Relaxed);
        done.unwrap()
    })
}

/// The C++ and the Java recurse deeper than their usual stacks allow, and the JVM alone is past the memory limit.
#[test]
fn right_programs_pass_beside_a_busy_loop_on_every_core() {
    for (language, target, name) in [
        (Language::Cpp, "hdu4101", "siege"),
        (Language::Python, "hdu4101", "siege"),
        (Language::Java, "hdu4101", "siege"),
        (Language::Java, "sgu520", "fire"),
    ] {
        if language.program(name).is_none() {
            continue;
        }
        // So few runs still try every shape at the largest size.
        let args = format!("{target} --runs 18");
        let done = beside_busy_loops(|| language.stress(&args, name, "none")).unwrap();
        assert_eq!(assert_verdict(&done, "ok")["runs"], 18);
        if matches!(language, Language::Java) && target == "hdu4101" {
            assert!(
                done.err.contains("for its runtime's own memory"),
                "{}",
                done.err
            );
        }
    }
}

#[test]
fn a_jvm_behind_a_script_may_choose_its_own_heap() {
    if let Some(program) = Language::Java.program("fire") {
        let mut words = vec![r#"exec "$0" -Xms512m "$@""#];
        words.extend(program.iter().map(String::as_str));
        assert_verdict(&stress("sgu520 --json --runs 2 -- sh -c", &words), "ok");
    }
}

/// This is the collector that a JVM chooses on one core.
#[test]
fn one_array_may_take_most_of_a_jvms_memory() {
    if let Some(mut program) = Language::Java.program("siege") {
        program.insert(1, "-XX:+UseSerialGC".into());
        program.push("large-array".into());
        let words: Vec<&str> = program.iter().map(String::as_str).collect();
        assert_verdict(&stress("hdu4101 --json --runs 2 --size 9 --", &words), "ok");
    }
}

#[test]
fn an_exception_in_a_thread_is_a_crash() {
    if let Some(python) = PYTHON.as_deref() {
        let script = "import threading; threading.Thread(target=lambda: 1 / 0).start()";
        let report = assert_verdict(
            &stress("sgu520 --json --", &[python, "-c", script]),
            "crash",
        );
        assert_tells(&report["stderr"], "ZeroDivisionError");
    }
}

#[test]
fn a_programs_own_memory_does_not_pass_for_its_runtimes() {
    for (language, mistake) in [(Language::Cpp, "vast-array"), (Language::Java, "hoard")] {
        if let Some(report) = language.siege(mistake, "memory-limit") {
            assert_eq!(report["runs"], 1);
            assert_tells(&report["cause"], "--memory-limit raises it");
        }
    }
}

#[test]
fn an_endless_recursion_is_a_crash_that_says_so() {
    if let Some(report) = Language::Cpp.siege("never-marked", "crash") {
        assert_tells(&report["cause"], "as a recursion does that fills the stack");
        assert_eq!(report["input"], "1 1\n-1\n");
    }
    if let Some(done) = Language::Java.stress("hdu4101 --time-limit 60", "siege", "never-marked") {
        let report = assert_verdict(&done, "crash");
        let first_line = report["stderr"].as_str().unwrap().lines().next().unwrap();
        assert!(first_line.ends_with("StackOverflowError"), "{report}");
    }
}

#[test]
fn standard_error_ends_in_what_went_wrong() {
    if let Some(done) =
        Language::Python.stress("hdu4101 --size 100 --runs 14", "siege", "recursion")
    {
        let report = assert_verdict(&done, "crash");
        let last_line = report["stderr"].as_str().unwrap().lines().last().unwrap();
        assert!(last_line.starts_with("RecursionError"), "{report}");
    }
    let noisy = stress(
        "sgu520 -- sh -c",
        &["seq 5000 >&2; echo the end >&2; exit 1"],
    );
    assert!(noisy.out.contains("  5000\n  the end\n"), "{}", noisy.out);
}

#[test]
fn a_program_that_prints_nothing_is_asked_about_freopen() {
    if let Some(report) = Language::Cpp.siege("freopen", "wrong-answer") {
        assert_tells(&report["cause"], "freopen");
    }
    if let Some(report) = Language::Cpp.siege("small-w", "wrong-answer") {
        let cause = r#"the program printed "win" at token 2, where the answer has "Win""#;
        assert_eq!(report["cause"], cause);
    }
    let silent_reference = stress("tree --json --reference true -- echo 1", &[]);
    assert_tells(
        &assert_verdict(&silent_reference, "wrong-answer")["cause"],
        "the reference printed nothing",
    );
    let no_case = stress(
        "uva11624 --json --gen",
        &["sh -c 'echo 0'", "--", "echo", "1"],
    );
    assert_eq!(
        assert_verdict(&no_case, "wrong-answer")["cause"],
        r#"the program printed "1" at token 1, where the answer has no more"#
    );
    let both_silent = stress("tree --runs 3 --reference true -- true", &[]);
    both_silent.fails(0, "printed nothing in any run");
}

#[test]
fn a_slow_program_is_shrunk_to_the_end() {
    if let Some(done) = Language::Python.stress("hdu4101", "siege", "sealed") {
        let report = assert_verdict(&done, "wrong-answer");
        let input = report["input"].as_str().unwrap();
        assert!(
            input.starts_with("5 5\n") && input.lines().count() == 6,
            "{input}"
        );
        assert_eq!(done.err, "");
    }
    if let Some(report) = Language::Cpp.siege("rows-for-columns", "wrong-answer") {
        assert_tells(&report["input"], "1 3\n");
    }
}
