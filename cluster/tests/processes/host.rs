//! What a process of the other tests does. It takes its settings from the environment.

use std::fmt::Debug;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use outplay::{Error, Game, Outcome, Pack, Solver};
use outplay_cluster::Cluster;

use crate::games::connect4::Connect4;
use crate::games::{Random, Sinking};

/// A host ends by itself after so long, in case its test has been killed.
const LIFETIME: Duration = Duration::from_secs(300);

fn setting<T: FromStr>(name: &str) -> Option<T> {
    let value = std::env::var(name).ok().filter(|value| !value.is_empty());
    value?.parse().ok()
}

/// It stalls, panics or cancels once its progress shows the text in `STALL`, `PANIC` or `CANCEL`.
fn solver() -> Solver {
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let cancel = Arc::clone(&is_cancelled);
    let shown = Mutex::new(String::new());
    Solver::new()
        .threads(setting("THREADS").unwrap_or(1))
        .max_memory(setting("BUDGET").unwrap_or(1 << 30))
        .cancel_when(move || is_cancelled.load(Relaxed))
        .on_progress(move |progress| {
            let mut shown = shown.lock().unwrap();
            if progress.stage() == "waiting for the hosts" && *shown != progress.to_string() {
                *shown = progress.to_string();
                println!("{progress}");
            }
            progress.note().inspect(|note| println!("{note}"));
            let is_due = |name| {
                setting(name).is_some_and(|text: String| progress.to_string().contains(&text))
            };
            assert!(!is_due("PANIC"), "as asked");
            cancel.store(is_due("CANCEL"), Relaxed);
            if is_due("STALL") {
                println!("stalled");
                std::thread::sleep(LIFETIME);
            }
        })
}

fn tabulate<G: Game<State: Pack + Debug>>(game: G, starts: Vec<G::State>) -> Result<(), Error> {
    let hosts: String = setting("HOSTS").unwrap();
    let timeout = setting("TIMEOUT").map_or(LIFETIME, Duration::from_secs);
    let path = setting("TABLE").unwrap_or(String::from("table"));
    let cluster = Cluster::from_env(hosts, setting("HOST").unwrap())?.timeout(timeout);
    if let Some(table) = cluster
        .tabulate(&solver(), game, starts, path)?
        .into_table()
    {
        let [wins, losses, draws] =
            [Outcome::Win, Outcome::Loss, Outcome::Draw].map(|outcome| table.count(outcome));
        println!("{} positions: {wins} {losses} {draws}", table.len());
    }
    Ok(())
}

#[test]
#[ignore = "it is a host, which the other tests start"]
fn main() {
    let Some(game) = setting::<String>("GAME") else {
        return;
    };
    std::thread::spawn(|| {
        std::thread::sleep(LIFETIME);
        std::process::abort();
    });

    let result = match game.split_once(' ') {
        Some((_, seed)) => {
            let game = Random::new(seed.parse().unwrap());
            tabulate(&game, game.starts())
        }
        None if game == "sinking" => tabulate(Sinking, vec![1]),
        None => {
            let game = Connect4::new(5, 4);
            tabulate(&game, vec![game.start])
        }
    };
    if let Err(error) = result {
        println!("{:?}: {error}", error.kind());
        std::process::exit(1);
    }
}
