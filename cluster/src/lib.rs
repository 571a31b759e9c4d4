//! Builds an [Outplay](outplay) table on several machines, from the same rules and with the same bytes as on one.
//!
//! Every host runs the same program with the same host file and secret, and its own number. See [`Cluster`].
//! **The traffic between them is not encrypted.**
//!
//! All the solving is the library's. This crate lets the hosts `meet`, and then moves their messages over timely
//! dataflow: the solver holds a `link`, behind which a `courier` runs on a `wire` to each other host.

mod alarm;
mod courier;
mod hosts;
mod link;
mod meet;
mod wire;

use std::fmt::{self, Debug};
use std::path::Path;
use std::time::Duration;

use hosts::Hosts;
use link::Link;
use outplay::internal::{check_folder, error, tabulate_among};
use outplay::{Error, ErrorKind, Game, Pack, Solver, Table};

type Result<T, E = Error> = std::result::Result<T, E>;

const SECRET_VARIABLE: &str = "OUTPLAY_SECRET";
/// With the time that it takes to tell the others, a run ends within 30 seconds of losing a host.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(25);
const MIN_TIMEOUT: Duration = Duration::from_secs(1);
const MAX_TIMEOUT: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// One machine's place among those that build a table together.
#[derive(Clone)]
pub struct Cluster {
    hosts: Hosts,
    host: usize,
    secret: Vec<u8>,
    timeout: Duration,
}

impl Cluster {
    /// The host with the number `host`, counted from 0, among the `address:port` lines of `hosts_file`. All hosts need
    /// the same lines and the same `secret`. It does not touch the network yet.
    pub fn new(
        hosts_file: impl AsRef<Path>,
        host: usize,
        secret: impl AsRef<[u8]>,
    ) -> Result<Self> {
        let hosts = Hosts::read(hosts_file.as_ref(), host)?;
        let secret = secret.as_ref().to_vec();
        if secret.is_empty() {
            return Err(error(ErrorKind::Input, "the secret is empty"));
        }
        Ok(Self {
            hosts,
            host,
            secret,
            timeout: DEFAULT_TIMEOUT,
        })
    }

    /// [`new`](Self::new), with the secret in the environment variable `OUTPLAY_SECRET`.
    pub fn from_env(hosts_file: impl AsRef<Path>, host: usize) -> Result<Self> {
        let secret = std::env::var_os(SECRET_VARIABLE).unwrap_or_default();
        if secret.is_empty() {
            let cause = format!(
                "{SECRET_VARIABLE} is not set: give all hosts the same long, random secret in it"
            );
            return Err(error(ErrorKind::Input, &cause));
        }
        Self::new(hosts_file, host, secret.as_encoded_bytes())
    }

    /// Waits so long for a host that has not come, or has fallen silent. It is 25 seconds unless set, and is kept
    /// between a second and a week.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout.clamp(MIN_TIMEOUT, MAX_TIMEOUT);
        self
    }

    /// [`Solver::tabulate`], together with the other hosts, which must call it with the same game and starts. Host 0
    /// ends with the table at `path`. Each host keeps its work in progress beside its own `path`.
    ///
    /// The threads, budget and listener of `solver` are this host's alone. If any host fails, all do, and the error
    /// names it. A host that is lost is an error of the kind [`Io`](ErrorKind::Io).
    pub fn tabulate<G: Game>(
        &self,
        solver: &Solver,
        game: G,
        starts: impl IntoIterator<Item = G::State>,
        path: impl AsRef<Path>,
    ) -> Result<Finished<G>>
    where
        G::State: Pack + Debug,
    {
        check_folder(path.as_ref())?;
        let link = Link::open(self, meet::meet(self, solver)?)?;
        let table = tabulate_among(&link, solver, game, starts, path.as_ref());
        let bytes_sent = link.close(table.as_ref().err());
        Ok(Finished {
            table: table?,
            bytes_sent,
        })
    }
}

/// It leaves the secret out.
impl Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cluster")
            .field("hosts", &self.hosts)
            .field("host", &self.host)
            .field("timeout", &self.timeout)
            .finish_non_exhaustive()
    }
}

/// What a host has once the table is whole.
pub struct Finished<G: Game> {
    table: Option<Table<G>>,
    bytes_sent: u64,
}

impl<G: Game> Finished<G> {
    /// The table, on host 0.
    pub fn into_table(self) -> Option<Table<G>> {
        self.table
    }

    /// The bytes that this host has sent to the others.
    pub fn bytes_sent(&self) -> u64 {
        self.bytes_sent
    }
}

impl<G: Game> Debug for Finished<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Finished")
            .field("table", &self.table)
            .field("bytes_sent", &self.bytes_sent)
            .finish()
    }
}

// The page is the crate's readme, which Cargo moves when it makes a package.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Manual;
