//! The hosts that share a run, and the few things that they do together.
//!
//! Every host runs the same code, and calls the same methods of its [`Party`] in the same order, as with the
//! collectives of MPI. Each call is one or more *rounds*, in which every host sends a message to every host. A run on
//! one machine is a party of one, which has no rounds. `ranges` says which host holds a key, and `packet` how numbers
//! travel.

mod packet;
mod ranges;
mod spread;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use packet::garbled;
pub use packet::{Bound, Packer, encoded, put_bytes, take, take_bytes};
pub use ranges::{Cost, Ranges};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use spread::spread;

use super::crew::Crew;
use super::file::{sealed, unsealed};
use super::sorted::{Blob, Store};
use crate::error::{Error, ErrorKind, Result};
use crate::machine::clock::Instant;

/// A message takes no more packets once it has so many bytes.
const MESSAGE_BYTES: usize = if cfg!(test) { 64 } else { 1 << 17 };
/// A host that waits for the others reports so often, which is when it can be cancelled.
const WAIT: Duration = Duration::from_millis(50);
/// At first it stays awake, for so long.
const EAGER_WAIT: Duration = Duration::from_millis(1);

/// What carries messages between the hosts of a run.
pub trait Peers: Sync {
    /// How many hosts there are, counting this one.
    fn hosts(&self) -> usize;

    /// The number of this one.
    fn host(&self) -> usize;

    /// A host, in words for an error.
    fn name(&self, host: usize) -> String;

    /// The memory that it needs for messages on their way.
    fn buffer_bytes(&self) -> u64;

    /// Begins a round, with a message for each host.
    fn send(&self, messages: Vec<Vec<u8>>);

    /// Ends the round with the message from each host, unless they take longer than `wait`.
    fn receive(&self, wait: Duration) -> Result<Option<Vec<Vec<u8>>>>;

    /// Fails if a host is lost.
    fn check(&self) -> Result<()>;
}

/// For each host, the packets that go to it or have come from it, in order. They may spill to disk.
pub type Mail<'a> = Vec<Vec<Blob<'a>>>;

#[derive(Clone, Copy)]
pub struct Party<'a> {
    crew: &'a Crew<'a>,
    others: Option<&'a dyn Peers>,
    /// In the background: whether the run has failed meanwhile.
    is_called_off: Option<&'a AtomicBool>,
}

impl<'a> Party<'a> {
    /// All the hosts of a run.
    pub fn of(crew: &'a Crew<'a>) -> Self {
        let others = crew.peers.filter(|peers| peers.hosts() > 1);
        Self {
            others,
            ..Self::alone(crew)
        }
    }

    /// This host, as if there were no other.
    pub fn alone(crew: &'a Crew<'a>) -> Self {
        Self {
            crew,
            others: None,
            is_called_off: None,
        }
    }

    pub fn is_alone(self) -> bool {
        self.others.is_none()
    }

    pub fn hosts(self) -> usize {
        self.others.map_or(1, Peers::hosts)
    }

    pub fn host(self) -> usize {
        self.others.map_or(0, Peers::host)
    }

    pub fn name(self, host: usize) -> String {
        self.others
            .map_or_else(|| "this host".into(), |peers| peers.name(host))
    }

    pub fn bound_for(self, host: usize) -> Bound {
        if host == self.host() {
            Bound::Home
        } else {
            Bound::Abroad
        }
    }

    /// What each host says (an all-gather).
    pub fn gather<T: Serialize + DeserializeOwned>(self, own: T) -> Result<Vec<T>> {
        let Some(peers) = self.others else {
            return Ok(vec![own]);
        };
        let messages = self.round(peers, vec![encoded(&own); peers.hosts()])?;
        let decode = |message: &Vec<u8>| take(&mut &message[..]);
        messages.iter().map(decode).collect()
    }

    /// The least of the numbers that any host has.
    pub fn least(self, own: Option<u64>) -> Result<Option<u64>> {
        Ok(self.gather(own)?.into_iter().flatten().min())
    }

    pub fn most(self, own: usize) -> Result<usize> {
        Ok(self.gather(own)?.into_iter().fold(0, usize::max))
    }

    pub fn sum(self, own: u64) -> Result<u64> {
        Ok(self.gather(own)?.into_iter().sum())
    }

    pub fn no_mail<'s>(self) -> Mail<'s> {
        (0..self.hosts()).map(|_| Vec::new()).collect()
    }

    /// Trades the packets for each host for those from each (an all-to-all). It takes as many rounds as keep the
    /// messages small.
    pub fn exchange<'s>(self, mut outgoing: Mail<'s>, store: &'s Store) -> Result<Mail<'s>> {
        let Some(peers) = self.others else {
            return Ok(outgoing);
        };
        let mut incoming = self.no_mail();
        incoming[peers.host()] = std::mem::take(&mut outgoing[peers.host()]);
        let mut unsent = Vec::from_iter(outgoing.into_iter().map(Vec::into_iter));
        loop {
            let messages = unsent.iter_mut().map(next_message);
            let mut messages = messages.collect::<Result<Vec<_>>>()?;
            let has_more = unsent.iter().any(|packets| packets.len() > 0);
            for message in &mut messages {
                message.push(has_more.into());
            }

            let mut any_has_more = false;
            let received = self.round(peers, messages)?;
            for (mut message, packets) in received.into_iter().zip(&mut incoming) {
                any_has_more |= message.pop() == Some(true.into());
                let mut rest = &message[..];
                while !rest.is_empty() {
                    packets.push(store.keep_blob(take_bytes(&mut rest)?)?);
                }
            }
            self.crew.plan.afford_lists(store.list_bytes())?;
            if !any_has_more {
                return Ok(incoming);
            }
            self.check()?;
        }
    }

    /// Lets another thread `trade` while this one does `work`, which must have no rounds. That hides the time that
    /// messages take, and lets the hosts be a little out of step.
    pub fn overlap<R>(
        self,
        trade: impl FnOnce(Party) -> Result<()> + Send,
        work: impl FnOnce() -> Result<R>,
    ) -> Result<R> {
        let is_called_off = AtomicBool::new(false);
        let party = Party {
            is_called_off: Some(&is_called_off),
            ..self
        };
        let (sender, receiver) = channel();
        let work_and_wait = || {
            let done = work()?;
            loop {
                match receiver.recv_timeout(WAIT) {
                    Ok(traded) => return Result::map(traded, |()| done),
                    Err(RecvTimeoutError::Timeout) => self.crew.check()?,
                    // The scope passes the panic on.
                    Err(RecvTimeoutError::Disconnected) => return Err(garbled()),
                }
            }
        };
        thread::scope(|scope| {
            thread::Builder::new()
                .spawn_scoped(scope, move || sender.send(trade(party)).is_ok())?;
            let _however_it_ends = CallOff(&is_called_off);
            work_and_wait()
        })
    }

    /// Each message has a checksum, since that of TCP lets too much through.
    fn round(self, peers: &dyn Peers, messages: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        peers.send(messages.into_iter().map(sealed).collect());
        let mut messages = self.wait(peers)?;
        for (host, message) in messages.iter_mut().enumerate() {
            let Some(body) = unsealed(message) else {
                let cause = format!("a message from {} fails its checksum", peers.name(host));
                return Err(Error::new(ErrorKind::Io, cause));
            };
            message.truncate(body.len());
        }
        Ok(messages)
    }

    /// Fails if the run is cancelled, or has failed on another thread.
    fn check(self) -> Result<()> {
        if self.is_called_off.is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Error::new(ErrorKind::Cancelled, "the run has failed"));
        }
        self.crew.check()
    }

    fn wait(self, peers: &dyn Peers) -> Result<Vec<Vec<u8>>> {
        // In the foreground there is nothing else to do, and a core that has gone to sleep is slow to wake.
        let began = Instant::now();
        while self.is_called_off.is_none() && began.elapsed() < EAGER_WAIT {
            match peers.receive(Duration::ZERO)? {
                Some(messages) => return Ok(messages),
                None => thread::yield_now(),
            }
        }
        loop {
            if let Some(messages) = peers.receive(WAIT)? {
                return Ok(messages);
            }
            self.check()?;
        }
    }
}

/// Raises a flag when it is dropped.
struct CallOff<'f>(&'f AtomicBool);

impl Drop for CallOff<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Takes the next few packets, and puts each after its length.
fn next_message<'s>(packets: &mut impl Iterator<Item = Blob<'s>>) -> Result<Vec<u8>> {
    let mut message = Vec::new();
    while message.len() < MESSAGE_BYTES
        && let Some(packet) = packets.next()
    {
        put_bytes(&mut message, &packet.read()?);
    }
    Ok(message)
}
