//! Runs that several hosts share, against one machine's. Each host is a thread.

use std::fmt::Debug;
use std::fs;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Shape, Tangle, damage, shapes, solvers};
use crate::engine::{Peers, tabulate_among};
use crate::error::Result;
use crate::machine::threads::lock;
use crate::{Error, ErrorKind, Game, Moves, Outcome, Pack, Solver};

const LOST: &str = "a host is lost";

/// A host's ends of the channels to all hosts.
struct Post {
    host: usize,
    senders: Vec<Sender<Vec<u8>>>,
    receivers: Mutex<Vec<Receiver<Vec<u8>>>>,
    /// It dies after so many rounds.
    rounds_left: AtomicU64,
    /// It flips a bit of each message.
    is_faulty: AtomicBool,
}

fn posts(hosts: usize) -> Vec<Post> {
    let mut posts = Vec::from_iter((0..hosts).map(|host| Post {
        host,
        senders: Vec::new(),
        receivers: Mutex::default(),
        rounds_left: AtomicU64::new(u64::MAX),
        is_faulty: AtomicBool::new(false),
    }));
    for from in 0..hosts {
        for to in 0..hosts {
            let (sender, receiver) = channel();
            posts[from].senders.push(sender);
            lock(&posts[to].receivers).push(receiver);
        }
    }
    posts
}

impl Peers for Post {
    fn hosts(&self) -> usize {
        self.senders.len()
    }

    fn host(&self) -> usize {
        self.host
    }

    fn name(&self, host: usize) -> String {
        format!("host {host}")
    }

    fn buffer_bytes(&self) -> u64 {
        0
    }

    fn send(&self, messages: Vec<Vec<u8>>) {
        for (sender, mut message) in self.senders.iter().zip(messages) {
            message[0] ^= u8::from(self.is_faulty.load(Relaxed));
            let _ = sender.send(message);
        }
    }

    fn receive(&self, _: Duration) -> Result<Option<Vec<Vec<u8>>>> {
        let lost = || Error::new(ErrorKind::Io, LOST);
        if self.rounds_left.fetch_sub(1, Relaxed) == 0 {
            return Err(lost());
        }
        // Yielding is several times as fast as sleeping, over so many tiny rounds.
        let next = |receiver: &Receiver<_>| loop {
            match receiver.try_recv() {
                Ok(message) => return Ok(Some(message)),
                Err(TryRecvError::Empty) => thread::yield_now(),
                Err(TryRecvError::Disconnected) => return Err(lost()),
            }
        };
        lock(&self.receivers).iter().map(next).collect()
    }

    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// Runs a host for each of the `posts`, and returns their errors.
fn run<G>(
    games: impl Fn(usize) -> G + Sync,
    starts: &[G::State],
    solvers: &[Solver],
    posts: Vec<Post>,
    path: &Path,
) -> Vec<Error>
where
    G: Game<State: Pack + Debug>,
{
    let host = |post: Post| {
        let solver = &solvers[post.host % solvers.len()];
        let table = tabulate_among(&post, solver, games(post.host), starts.to_vec(), path)?;
        assert_eq!(table.is_some(), post.host == 0);
        Ok(())
    };
    thread::scope(|scope| {
        let hosts = Vec::from_iter(posts.into_iter().map(|post| scope.spawn(|| host(post))));
        hosts
            .into_iter()
            .filter_map(|host| host.join().unwrap().err())
            .collect()
    })
}

/// Holds the table of a host for each solver against that of one machine. If the rules fail, it returns what the hosts
/// that found the fault say.
pub(super) fn check<G>(game: G, starts: &[G::State], solvers: &[Solver]) -> Vec<Error>
where
    G: Game<State: Pack + Debug> + Copy,
{
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let mut errors = run(|_| game, starts, solvers, posts(solvers.len()), &path);

    let alone = tempfile::tempdir().unwrap();
    let expected = alone.path().join("table");
    if Solver::new()
        .tabulate(game, starts.to_vec(), &expected)
        .is_err()
    {
        assert_eq!(errors.len(), solvers.len());
        errors.retain(|error| !error.to_string().starts_with(LOST));
        assert!(!errors.is_empty());
        return errors;
    }
    assert!(errors.is_empty(), "{errors:?}");
    assert!(fs::read(path).unwrap() == fs::read(expected).unwrap());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    errors
}

pub(super) fn clusters() -> impl Strategy<Value = Vec<Solver>> {
    vec(solvers(), 1..5)
}

fn check_tangle<K: crate::machine::key::Key>(shape: Shape, solvers: &[Solver]) {
    let game = Tangle::<K>(shape, PhantomData);
    let errors = check(game, &Vec::from_iter(game.starts()), solvers);
    assert!(errors.is_empty(), "{errors:?}");
}

proptest! {
    #![proptest_config(crate::testing::config(150))]

    #[test]
    #[cfg_attr(miri, ignore)]
    fn a_table_has_the_bytes_of_one_machines(shape in shapes(), solvers in clusters(), is_wide: bool) {
        if is_wide {
            check_tangle::<u128>(shape, &solvers);
        } else {
            check_tangle::<u64>(shape, &solvers);
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::config(40))]

    #[test]
    #[cfg_attr(miri, ignore)]
    fn runs_that_lose_a_host_end_in_the_same_bytes(
        shape in shapes(),
        hosts in 2..4usize,
        runs in vec((solvers(), 0..3usize, 0..250u64, any::<bool>()), 1..6),
    ) {
        let game = Tangle::<u64>(shape, PhantomData);
        let starts = Vec::from_iter(game.starts());
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        Solver::new().tabulate(game, game.starts(), &path).unwrap();
        let expected = fs::read(&path).unwrap();
        fs::remove_file(&path).unwrap();

        let mut random = fastrand::Rng::with_seed(shape.seed.into());
        for (solver, victim, rounds, is_damaged) in runs {
            let posts = posts(hosts);
            posts[victim % hosts].rounds_left.store(rounds, Relaxed);
            for error in run(|_| game, &starts, &[solver], posts, &path) {
                prop_assert!(error.to_string().starts_with(LOST), "{error}");
            }
            if let Ok(bytes) = fs::read(&path) {
                prop_assert!(bytes == expected);
                fs::remove_file(&path).unwrap();
            }
            if is_damaged {
                damage(folder.path(), &mut random);
            }
        }
        prop_assert!(run(|_| game, &starts, &[Solver::new()], posts(hosts), &path).is_empty());
        prop_assert!(fs::read(&path).unwrap() == expected);
        prop_assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

/// Ten tiers of a thousand positions, in which all moves lead to the next. One position may be a draw.
#[derive(Clone, Copy)]
struct Ladder {
    draw: Option<u64>,
}

const RUNG: u64 = 1000;
const PLAIN: Ladder = Ladder { draw: None };

impl Game for Ladder {
    type State = u64;

    fn moves(&self, &state: &u64, moves: &mut Moves<u64>) {
        let tier = self.tier(&state);
        if tier < 9 {
            (0..3).for_each(|step| moves.push((tier + 1) * RUNG + (state * 3 + step) % RUNG));
        }
    }

    fn outcome(&self, &state: &u64) -> Option<Outcome> {
        (self.draw == Some(state)).then_some(Outcome::Draw)
    }

    fn tier(&self, &state: &u64) -> u64 {
        state / RUNG
    }
}

/// A solver, and the notes that it hears.
fn noting() -> (Solver, Arc<Mutex<Vec<String>>>) {
    let notes = Arc::new(Mutex::new(Vec::new()));
    let heard = Arc::clone(&notes);
    let solver = Solver::new()
        .on_progress(move |progress| lock(&heard).extend(progress.note().map(String::from)));
    (solver, notes)
}

/// After so many rounds a few tiers of a ladder are listed; and after so many, some are solved.
const EARLY: u64 = 30;
const LATE: u64 = 200;

/// Leaves three hosts' work on a ladder in a folder.
fn interrupt(path: &Path, rounds: u64) {
    let posts = posts(3);
    posts[2].rounds_left.store(rounds, Relaxed);
    assert_eq!(
        run(|_| PLAIN, &[0], &[Solver::new().threads(1)], posts, path).len(),
        3
    );
}

#[test]
#[cfg_attr(miri, ignore)]
fn the_hosts_hold_even_shares() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    interrupt(&path, LATE);
    let keys_of = |host| fs::metadata(folder.path().join(format!("table.host{host}.partial-keys")));
    let bytes = [0, 1, 2].map(|host| keys_of(host).unwrap().len());
    assert!(
        *bytes.iter().min().unwrap() * 5 > *bytes.iter().max().unwrap() * 4,
        "{bytes:?}"
    );
}

#[test]
#[cfg_attr(miri, ignore)]
fn all_hosts_resume_from_one_tier_or_say_why_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let notes_of = |hosts| {
        let (solver, notes) = noting();
        assert!(run(|_| PLAIN, &[0], &[solver], posts(hosts), &path).is_empty());
        let reason = |note: &String| note.rsplit([',', ':']).next().unwrap().to_owned();
        Vec::from_iter(lock(&notes).iter().map(reason))
    };

    interrupt(&path, LATE);
    let notes = notes_of(3);
    assert!(
        notes[0].starts_with(" which is solved down to tier"),
        "{notes:?}"
    );
    assert_eq!(notes, [&notes[0][..]; 3]);

    interrupt(&path, EARLY);
    fs::remove_file(folder.path().join("table.host1.partial-log")).unwrap();
    assert_eq!(
        notes_of(3),
        [" host 1 has none of this work in progress"; 2]
    );

    fs::write(folder.path().join("table.partial-log"), "of one machine").unwrap();
    assert_eq!(notes_of(3), [" and their table will replace it"]);

    interrupt(&path, EARLY);
    assert_eq!(notes_of(2), [" or another host"; 2]);
}

#[test]
#[cfg_attr(miri, ignore)]
fn much_work_outlasts_a_host_that_has_lost_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    interrupt(&path, LATE);
    let log = folder.path().join("table.host1.partial-log");
    fs::remove_file(log).unwrap();
    let keys = folder.path().join("table.host0.partial-keys");
    let keys = fs::File::options().write(true).open(keys).unwrap();
    keys.set_len(100 << 20).unwrap();

    let errors = run(|_| PLAIN, &[0], &[Solver::new()], posts(3), &path);
    assert_eq!(errors.len(), 3);
    for error in errors {
        assert!(
            error
                .to_string()
                .contains("but host 1 has none that fits this run"),
            "{error}"
        );
    }
    assert_eq!(keys.metadata().unwrap().len(), 100 << 20);
}

#[test]
#[cfg_attr(miri, ignore)]
fn other_rules_are_refused_and_leave_the_work_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    interrupt(&path, LATE);
    let logs = || {
        [0, 1, 2].map(|host| {
            fs::read(folder.path().join(format!("table.host{host}.partial-log"))).unwrap()
        })
    };
    let before = logs();

    let games = |host| Ladder {
        draw: (host == 0).then_some(2 * RUNG + 4),
    };
    let errors = run(games, &[0], &[Solver::new()], posts(3), &path);
    assert_eq!(
        Vec::from_iter(errors.iter().map(Error::to_string)),
        ["host 0 has other rules than host 1"; 3]
    );
    assert_eq!(logs(), before);
}

#[test]
#[cfg_attr(miri, ignore)]
fn rules_that_differ_at_the_end_of_a_late_tier_are_found_there() {
    let folder = tempfile::tempdir().unwrap();
    let games = |host| Ladder {
        draw: (host == 1).then_some(9 * RUNG - 1),
    };
    let errors = run(
        games,
        &[0],
        &[Solver::new()],
        posts(2),
        &folder.path().join("table"),
    );
    assert_eq!(errors.len(), 2);
    assert!(
        errors
            .iter()
            .any(|error| error.to_string().contains("has other rules than")),
        "{errors:?}"
    );
}

#[test]
#[cfg_attr(miri, ignore)]
fn a_damaged_message_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let posts = posts(2);
    posts[1].is_faulty.store(true, Relaxed);
    let errors = run(
        |_| PLAIN,
        &[0],
        &[Solver::new()],
        posts,
        &folder.path().join("table"),
    );
    assert_eq!(
        errors[0].to_string(),
        "a message from host 1 fails its checksum"
    );
}
