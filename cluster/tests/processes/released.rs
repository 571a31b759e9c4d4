//! A program written against a release, which every later release must run. It is frozen, as tests/released/README.md
//! says. Of `run` it needs only free ports on loopback, and a process that does not outlive the test.

// Frozen code is not edited to please a linter.
#![allow(clippy::all)]

use std::fmt::Debug;
use std::fs;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use outplay::{Error, ErrorKind, Game, Moves, Outcome, Pack, Solver, Table};
use outplay_cluster::{Cluster, Finished};

use crate::run::Run;

type Result<T> = std::result::Result<T, Error>;

const SECRET: &str = "a released secret";
/// The variable that gives the second host its folder.
const FOLDER: &str = "RELEASED_FOLDER";
const PATIENCE: Duration = Duration::from_secs(120);

#[allow(dead_code)]
fn signatures<G, S, P, K>()
where
    G: Game<State: Pack + Debug>,
    S: IntoIterator<Item = G::State>,
    P: AsRef<Path>,
    K: AsRef<[u8]>,
{
    let _: fn(P, usize, K) -> Result<Cluster> = Cluster::new;
    let _: fn(P, usize) -> Result<Cluster> = Cluster::from_env;
    let _: fn(Cluster, Duration) -> Cluster = Cluster::timeout;
    let _: fn(&Cluster, &Solver, G, S, P) -> Result<Finished<G>> = Cluster::tabulate;
}

#[allow(dead_code)]
fn finished<G: Game>() {
    let _: fn(Finished<G>) -> Option<Table<G>> = Finished::into_table;
    let _: fn(&Finished<G>) -> u64 = Finished::bytes_sent;
}

#[allow(dead_code)]
fn traits<G: Game<State: Unpin> + Send + Unpin>() {
    fn is_movable<T: Send + Sync + Unpin + Debug>() {}
    fn is_plain<T: UnwindSafe + RefUnwindSafe + Clone + 'static>() {}
    is_movable::<Finished<G>>();
    is_movable::<Cluster>();
    is_plain::<Cluster>();
}

/// Take one to three sticks. Whoever takes the last one wins, so the multiples of 4 are lost.
struct Sticks;

impl Game for Sticks {
    type State = u32;

    fn moves(&self, &sticks: &u32, moves: &mut Moves<u32>) {
        for taken in 1..=sticks.min(3) {
            moves.push(sticks - taken);
        }
    }
}

fn tabulate(cluster: Cluster, path: &Path) -> Finished<Sticks> {
    let solver = Solver::new().threads(1);
    let cluster = cluster.timeout(PATIENCE);
    cluster.tabulate(&solver, Sticks, [21], path).unwrap()
}

#[test]
#[ignore = "it is a host, which another test starts"]
fn second_host() {
    let Some(folder) = std::env::var_os(FOLDER) else {
        return;
    };
    let folder = Path::new(&folder);
    let cluster = Cluster::from_env(folder.join("hosts"), 1).unwrap();
    let finished = tabulate(cluster, &folder.join("second"));
    assert!(finished.bytes_sent() > 0);
    assert!(finished.into_table().is_none());
}

#[test]
fn host_0_ends_with_the_table_of_one_machine() {
    let run = Run::new(2);
    let folder = tempfile::tempdir().unwrap();
    let [hosts, shared, alone] = ["hosts", "shared", "alone"].map(|name| folder.path().join(name));
    let lines = format!("{} # host 0\n\n{}\n", run.address(0), run.address(1));
    fs::write(&hosts, lines).unwrap();

    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "released::second_host", "--ignored"]);
    let second = run
        .launch(command)
        .with("OUTPLAY_SECRET", SECRET)
        .with(FOLDER, folder.path().display())
        .start();
    let finished = tabulate(Cluster::new(&hosts, 0, SECRET).unwrap(), &shared);
    second.succeeds();

    let table = finished.into_table().unwrap();
    assert_eq!((table.len(), table.count(Outcome::Loss)), (22, 6));
    assert_eq!(table.value(&21).unwrap().unwrap().plies(), Some(11));
    Solver::new().tabulate(Sticks, [21], &alone).unwrap();
    assert_eq!(fs::read(shared).unwrap(), fs::read(alone).unwrap());
}

#[test]
fn faults_of_a_host_file_or_a_secret() {
    let folder = tempfile::tempdir().unwrap();
    let hosts = folder.path().join("hosts");
    let failure = |host, secret| Cluster::new(&hosts, host, secret).unwrap_err().kind();
    assert_eq!(failure(0, SECRET), ErrorKind::Io);

    fs::write(&hosts, "127.0.0.1:7000\n").unwrap();
    assert_eq!(failure(1, SECRET), ErrorKind::Input);
    assert_eq!(failure(0, ""), ErrorKind::Input);
    let cluster = Cluster::new(&hosts, 0, SECRET).unwrap();
    assert!(!format!("{cluster:?}").contains(SECRET));

    fs::write(&hosts, "127.0.0.1:7000\nno address\n").unwrap();
    let error = Cluster::new(&hosts, 0, SECRET).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Input, Some(2)));
}
