//! The other hosts, as the solver sees them: it hands over a round's messages, and waits for theirs.

use std::net::{Shutdown, TcpStream};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use outplay::internal::{Peers, error};
use outplay::{Error, ErrorKind};
use timely::communication::Hooks;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::allocator::{Allocator, ProcessBuilder};
use timely::worker::{Config, Worker};

use crate::alarm::Failure;
use crate::courier::{Command, Courier, Round};
use crate::wire::{Shared, Wire};
use crate::{Cluster, Result};

/// Timely's buffers for one other host, and the messages of a round that are on their way to it and from it.
const BUFFER_BYTES_A_HOST: u64 = 4 << 20;
/// After a failure, the others have so long to hear of it and say goodbye.
const GRACE: Duration = Duration::from_secs(2);

pub struct Link<'c> {
    cluster: &'c Cluster,
    shared: Arc<Shared>,
    sockets: Vec<TcpStream>,
    courier: JoinHandle<()>,
    commands: Sender<Command>,
    rounds: Mutex<Receiver<Round>>,
    /// Its other end is dropped once timely's threads have ended. It is taken when this host leaves.
    ended: Mutex<Option<Receiver<()>>>,
}

impl<'c> Link<'c> {
    /// Starts timely on a socket for each host but this one.
    pub fn open(cluster: &'c Cluster, sockets: Vec<Option<TcpStream>>) -> Result<Self> {
        const WORKERS_A_HOST: usize = 1;

        let shared = Arc::<Shared>::default();
        let mut wires = Vec::new();
        for (host, socket) in sockets.iter().enumerate() {
            let name = cluster.hosts.name(host);
            let wire = |socket: &TcpStream| {
                Wire::new(
                    socket.try_clone()?,
                    name,
                    cluster.timeout,
                    Arc::clone(&shared),
                )
            };
            wires.push(socket.as_ref().map(wire).transpose()?);
        }

        let mut hooks = Hooks::default();
        hooks.refill.limit = Some(0);
        let local = ProcessBuilder::new_typed_vector(WORKERS_A_HOST, hooks.refill.clone(), None);
        let (mut builders, threads) =
            initialize_networking_from_sockets(local, wires, cluster.host, WORKERS_A_HOST, hooks)?;
        let builder = builders.remove(0);

        let (commands, their_commands) = channel();
        let (their_rounds, rounds) = channel();
        let (running, ended) = channel();
        let their_shared = Arc::clone(&shared);
        let courier = thread::Builder::new()
            .name("courier".into())
            .spawn(move || {
                // Without a clock a worker never sleeps.
                let clock = Some(Instant::now());
                let worker = Worker::new(Config::default(), Allocator::Tcp(builder.build()), clock);
                Courier::new(worker, their_shared).run(&their_commands, their_rounds);
                drop(threads);
                drop::<Sender<()>>(running);
            })?;
        Ok(Self {
            cluster,
            shared,
            sockets: sockets.into_iter().flatten().collect(),
            courier,
            commands,
            rounds: Mutex::new(rounds),
            ended: Mutex::new(Some(ended)),
        })
    }

    /// Ends the run, and tells the others if it ends in an `error`. Returns the bytes that this host has sent.
    pub fn close(mut self, error: Option<&Error>) -> u64 {
        let name = self.name(self.host());
        self.leave(error.map(|error| Failure::of(&name, error)));
        self.shared.bytes_sent.load(Relaxed)
    }

    fn command(&self, command: Command) {
        // If the courier has gone, the alarm says why.
        let _ = self.commands.send(command);
        self.courier.thread().unpark();
    }

    fn leave(&mut self, failure: Option<Failure>) {
        let Some(ended) = self
            .ended
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
        else {
            return;
        };
        let has_failed = failure.is_some() || self.shared.alarm.failure().is_some();
        self.command(Command::Leave(failure));
        let _ = ended.recv_timeout(if has_failed {
            GRACE
        } else {
            self.cluster.timeout
        });
        for socket in &self.sockets {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }
}

impl Drop for Link<'_> {
    /// Unless it is closed already, the rules have panicked.
    fn drop(&mut self) {
        let cause = format!("{} has panicked", self.name(self.host()));
        self.leave(Some(Failure::lost(cause)));
    }
}

impl Peers for Link<'_> {
    fn hosts(&self) -> usize {
        self.cluster.hosts.len()
    }

    fn host(&self) -> usize {
        self.cluster.host
    }

    fn name(&self, host: usize) -> String {
        self.cluster.hosts.name(host)
    }

    fn buffer_bytes(&self) -> u64 {
        self.sockets.len() as u64 * BUFFER_BYTES_A_HOST
    }

    fn send(&self, messages: Round) {
        self.command(Command::Send(messages));
    }

    fn receive(&self, wait: Duration) -> Result<Option<Round>> {
        let rounds = self.rounds.lock().unwrap_or_else(PoisonError::into_inner);
        match rounds.recv_timeout(wait) {
            Ok(messages) => Ok(Some(messages)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                self.check()?;
                Err(error(ErrorKind::Io, "this host's timely worker has failed"))
            }
        }
    }

    fn check(&self) -> Result<()> {
        self.shared
            .alarm
            .failure()
            .map_or(Ok(()), |failure| Err(failure.error()))
    }
}
