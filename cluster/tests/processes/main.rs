//! Runs of real processes, on loopback.

mod games;
mod host;
mod released;
mod run;

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;

use outplay::Solver;
use run::{Run, SHORT_TIMEOUT};

/// Connect Four 5×4, as Tromp counts it; and its wins, losses and draws.
const CONNECT4_COUNTS: &str = "3945711 positions: 1390516 1251559 1303636";

#[test]
fn one_two_and_three_hosts_build_the_table_of_one_machine() {
    for seed in 0..games::SHAPES {
        let game = format!("random {seed}");
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("expected");
        let rules = games::Random::new(seed);
        let table = Solver::new()
            .tabulate(&rules, rules.starts(), &path)
            .unwrap();
        assert!(table.len() > 60_000, "{game} is too small to be shared");

        for hosts in 1..=3 {
            let run = Run::new(hosts);
            // Hosts may differ in their threads and budgets.
            let start = |host| {
                run.host(host, &game)
                    .with("THREADS", host + 1)
                    .with("BUDGET", 1 << (20 + 5 * host))
                    .start()
            };
            for host in Vec::from_iter((0..hosts).map(start)) {
                host.succeeds();
            }
            assert!(
                fs::read(run.table()).unwrap() == fs::read(&path).unwrap(),
                "{game} on {hosts}"
            );
            assert_eq!(run.files(), ["hosts", "table"]);
        }
    }
}

#[test]
fn a_run_resumes_after_a_host_is_killed_on_either_way() {
    let run = Run::new(3);
    let mut expected_note = "";
    for (victim, stall, note) in [
        (
            2,
            "listing positions, tier 13",
            "which is listed up to tier 12",
        ),
        (
            0,
            "solving positions, tier 14",
            "which is solved down to tier 1",
        ),
    ] {
        let start = |host| {
            run.host(host, "connect4")
                .with("STALL", if host == victim { stall } else { "" })
                .start()
        };
        let mut hosts = Vec::from_iter((0..3).map(start));
        let mut killed = hosts.remove(victim);
        killed.wait_for("stalled");
        drop(killed);
        for host in hosts {
            let said = host.fails_with(&format!("{} is gone", run.name(victim)));
            assert!(said.contains("the work so far is kept"), "{said}");
            assert!(said.contains(expected_note), "{said}");
        }
        assert!(!run.table().exists());
        expected_note = note;
    }

    let said = run
        .start_all("connect4")
        .into_iter()
        .map(|host| host.succeeds());
    let said = Vec::from_iter(said);
    assert!(said[0].contains(CONNECT4_COUNTS), "{said:?}");
    assert!(
        said.iter().all(|said| said.contains(expected_note)),
        "{said:?}"
    );
    assert_eq!(run.files(), ["hosts", "table"]);
}

#[test]
fn a_host_that_never_comes_is_named() {
    let run = Run::new(3);
    let [first, last] = [0, 2].map(|host| run.host(host, "connect4").impatient().start());
    first.fails_with(&format!(
        "{} has not come within {SHORT_TIMEOUT}s",
        run.name(1)
    ));
    last.fails_with(&format!(
        "{} has not answered within {SHORT_TIMEOUT}s",
        run.name(1)
    ));
    assert_eq!(run.files(), ["hosts"]);
}

#[test]
fn a_host_may_be_started_again_while_the_others_wait() {
    let run = Run::new(3);
    let mut first = run.host(0, "random 1").start();
    let mut second = run.host(1, "random 1").start();
    second.wait_for("waiting for the hosts: 2 of 3");
    first.wait_for("waiting for the hosts: 2 of 3");
    drop(first);
    for host in [0, 2].map(|host| run.host(host, "random 1").start()) {
        host.succeeds();
    }
    second.succeeds();
}

#[cfg(unix)]
#[test]
fn a_host_that_falls_silent_is_named_but_a_slow_one_is_waited_for() {
    let run = Run::new(3);
    let mut silent = run.host(1, "connect4").with("STALL", "tier 12").start();
    let mut others = [0, 2].map(|host| run.host(host, "connect4").impatient().start());
    silent.wait_for("stalled");
    std::thread::sleep(std::time::Duration::from_secs(SHORT_TIMEOUT + 1));
    assert!(others.iter_mut().all(run::Process::is_running));

    let stop = format!("kill -STOP {}", silent.id());
    assert!(
        Command::new("sh")
            .args(["-c", &stop])
            .status()
            .unwrap()
            .success()
    );
    for host in others {
        host.fails_with(&format!(
            "{} has been silent for {SHORT_TIMEOUT}s",
            run.name(1)
        ));
    }
}

#[test]
fn a_host_that_fails_tells_the_others_why() {
    for (setting, own, told) in [
        (
            "CANCEL",
            "Cancelled: cancelled while",
            "has stopped: cancelled while listing positions, tier 10",
        ),
        ("PANIC", "as asked", "has panicked"),
    ] {
        let run = Run::new(2);
        let failing = run.host(1, "connect4").with(setting, "tier 10").start();
        let other = run.host(0, "connect4").start();
        let said = other.fails_with(&format!("{} {told}", run.name(1)));
        assert_eq!(said.matches("the work so far is kept").count(), 1, "{said}");
        assert!(failing.end().1.contains(own));
    }
}

#[test]
fn rules_that_break_their_contract_fail_everywhere_and_leave_nothing() {
    let run = Run::new(2);
    for host in run.start_all("sinking") {
        let said = host.fails_with("a move lowers the tier");
        assert!(said.contains("Rules: "), "{said}");
    }
    assert_eq!(run.files(), ["hosts"]);
}

#[test]
fn other_rules_and_other_starts_are_refused() {
    for (own, other, what) in [
        ("random 0", "random 6", "rules"),
        ("connect4", "random 0", "starts"),
    ] {
        let run = Run::new(3);
        let hosts =
            [(0, own), (1, own), (2, other)].map(|(host, game)| run.host(host, game).start());
        for host in hosts {
            host.fails_with(&format!(
                "{} has other {what} than {}",
                run.name(2),
                run.name(0)
            ));
        }
        assert_eq!(run.files(), ["hosts"]);
    }
}

#[test]
fn a_wrong_secret_or_host_file_is_turned_away_and_the_run_goes_on() {
    let run = Run::new(2);
    let first = run.host(0, "random 1").start();

    let wrong = run
        .host(1, "random 1")
        .with("OUTPLAY_SECRET", "guess")
        .start();
    wrong.fails_with(&format!("{} has another secret", run.name(0)));
    let unset = run.host(1, "random 1").with("OUTPLAY_SECRET", "").start();
    unset.fails_with("OUTPLAY_SECRET is not set");

    let elsewhere = tempfile::tempdir().unwrap();
    let shorter = elsewhere.path().join("hosts");
    let moved = format!("{}\n{}", run.address(0), Run::new(1).address(0));
    fs::write(&shorter, moved).unwrap();
    let wrong = run
        .host(1, "random 1")
        .with("HOSTS", shorter.display())
        .start();
    wrong.fails_with(&format!("{} has another host file", run.name(0)));

    run.host(1, "random 1").start().succeeds();
    first.succeeds();
}

#[test]
fn a_host_with_a_wrong_secret_does_not_drive_a_right_one_away() {
    let run = Run::new(3);
    let mut wrong = run
        .host(1, "random 1")
        .with("OUTPLAY_SECRET", "guess")
        .start();
    wrong.wait_for("waiting for the hosts");
    let right = run.host(2, "random 1").impatient().start();
    right.fails_with(&format!(
        "{} has not answered within {SHORT_TIMEOUT}s: it has another secret",
        run.name(1)
    ));
}

#[test]
fn a_folder_that_is_missing_is_told_before_any_wait() {
    let run = Run::new(2);
    let host = run
        .host(0, "random 1")
        .with("TABLE", "missing/table")
        .start();
    assert!(!host.fails_with("missing/table: ").contains("waiting"));
}

#[test]
fn a_wrong_secret_is_the_likely_reason_for_a_missing_host() {
    let run = Run::new(2);
    let first = run.host(0, "random 1").impatient().start();
    let _wrong = run
        .host(1, "random 1")
        .with("OUTPLAY_SECRET", "guess")
        .start();
    let said = first.fails_with(&format!("{} has not come", run.name(1)));
    assert!(said.contains("since it does not know the secret"), "{said}");
}

#[test]
fn noise_at_the_door_is_dropped() {
    let run = Run::new(2);
    let mut first = run.host(0, "random 1").start();
    first.wait_for("waiting for the hosts");

    let call = || TcpStream::connect(run.address(0)).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut strangers = Vec::new();
    for len in [0, 1, 8, 135, 136, 137, 50_000] {
        let noise = Vec::from_iter((0..len).map(|_| random.u8(..)));
        // The host may hang up in the middle.
        let _ = call().write_all(&noise);
        let mut lingering = call();
        let _ = lingering.write_all(&noise);
        strangers.push(lingering);
    }
    // These say nothing, and are more than the door keeps waiting.
    strangers.extend((0..150).map(|_| call()));

    run.host(1, "random 1").start().succeeds();
    first.succeeds();
}

#[test]
fn a_program_in_a_hosts_place_is_not_trusted_and_never_sees_the_secret() {
    let run = Run::new(2);
    let impostor = TcpListener::bind(run.address(0)).unwrap();
    let in_use = run.host(0, "random 1").start();
    in_use.fails_with(&format!("cannot listen as {}", run.name(0)));

    let caller = run.host(1, "random 1").impatient().start();
    let (mut socket, _) = impostor.accept().unwrap();
    socket
        .write_all(&[&b"outplay cluster\n"[..], &[7; 32]].concat())
        .unwrap();
    let mut card = [0; 136];
    socket.read_exact(&mut card).unwrap();
    assert!(
        !card
            .windows(run::SECRET.len())
            .any(|bytes| bytes == run::SECRET.as_bytes())
    );

    // It plays the caller's own proof back. The next call is left waiting, so this is the last that the caller learns.
    socket.write_all(&card).unwrap();
    caller.fails_with("the program there does not know the secret");
}

/// `cargo test` builds the examples beside the tests, unless it is told to build only some targets.
#[test]
fn the_example_ends_with_the_table_and_its_line_on_host_0() {
    let tests = std::env::current_exe().unwrap();
    let example = tests
        .parent()
        .unwrap()
        .with_file_name("examples")
        .join("connect4_cluster");
    let run = Run::new(2);
    let start = |host: &str| {
        let mut command = Command::new(&example);
        command.args([
            "4",
            "4",
            "--table",
            "table",
            "--hosts",
            "hosts",
            "--host",
            host,
            "--threads",
            "1",
        ]);
        run.launch(command).start()
    };
    let [first, second] = ["0", "1"].map(start);
    assert!(
        first
            .succeeds()
            .contains(r#"{"positions":161029,"outcome":"draw","plies":null,"#)
    );
    assert!(!second.succeeds().contains("positions"));
    assert_eq!(run.files(), ["hosts", "table"]);
}
