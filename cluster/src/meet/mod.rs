//! Opens a connection to every other host, and makes sure of who is there. Timely sees a socket only after that.
//!
//! Each host calls those with lower numbers (`call`), and waits at its own address for the rest (`door`).

mod call;
mod door;
mod proof;

use std::io;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use call::{Calls, News};
use door::Door;
use outplay::internal::{error, report};
use outplay::{ErrorKind, Solver};

use crate::{Cluster, Result};

/// The time between two looks at the door.
const PAUSE: Duration = Duration::from_millis(2);
/// The other end has so long for its part of the proof.
const PROOF_TIME: Duration = Duration::from_secs(5);
/// An error names up to so many hosts.
const MAX_NAMED: usize = 4;

/// How things stand with another host.
enum Contact {
    /// Perhaps with why the last call to it has failed.
    Awaited(Option<String>),
    /// Its socket does not block.
    Met(TcpStream),
    /// It has hung up since, and may be started again.
    Left,
}

/// Returns a socket for each host but this one.
pub fn meet(cluster: &Cluster, solver: &Solver) -> Result<Vec<Option<TcpStream>>> {
    let hosts = cluster.hosts.len();
    let mut door = Door::open(cluster)?;
    let calls = Calls::new(cluster);
    (0..hosts).try_for_each(|host| calls.start(host))?;
    let mut contacts = Vec::from_iter((0..hosts).map(|_| Contact::Awaited(None)));

    let began = Instant::now();
    loop {
        for (host, contact) in contacts.iter_mut().enumerate() {
            if contact.has_hung_up() {
                *contact = Contact::Left;
                calls.start(host)?;
            }
        }
        for (host, news) in calls.news() {
            // Of two hosts that differ, the one that differs from host 0 gives up.
            if let (0, News::Conflict(conflict)) = (host, &news) {
                let cause = format!("{} {conflict}", cluster.hosts.name(host));
                return Err(error(ErrorKind::Input, &cause));
            }
            contacts[host].hear(news);
        }
        for (host, socket) in door.admit()? {
            contacts[host] = Contact::Met(socket);
        }

        let is_met = |contact: &&Contact| matches!(contact, Contact::Met(_));
        let present = 1 + contacts.iter().filter(is_met).count();
        if present == hosts {
            return Ok(contacts.into_iter().map(Contact::into_socket).collect());
        }
        if began.elapsed() >= cluster.timeout {
            return Err(error(ErrorKind::Io, &absence(cluster, &contacts, &door)));
        }
        report(solver, "waiting for the hosts", present, hosts)?;
        std::thread::sleep(PAUSE);
    }
}

impl Contact {
    fn hear(&mut self, news: News) {
        *self = match news {
            News::Met(socket) => Self::Met(socket),
            News::Setback(_) if matches!(self, Self::Left) => Self::Left,
            News::Setback(cause) => Self::Awaited(Some(cause)),
            News::Conflict(conflict) => Self::Awaited(Some(format!("it {conflict}"))),
        };
    }

    fn has_hung_up(&self) -> bool {
        let Self::Met(socket) = self else {
            return false;
        };
        match socket.peek(&mut [0]) {
            Ok(bytes) => bytes == 0,
            Err(error) => error.kind() != io::ErrorKind::WouldBlock,
        }
    }

    fn into_socket(self) -> Option<TcpStream> {
        match self {
            Self::Met(socket) => Some(socket),
            _ => None,
        }
    }
}

/// Says which hosts are missing, and what may be why.
fn absence(cluster: &Cluster, contacts: &[Contact], door: &Door) -> String {
    let timeout = cluster.timeout;
    let mut awaited = Vec::new();
    let mut left = Vec::new();
    for (host, contact) in contacts
        .iter()
        .enumerate()
        .filter(|&(host, _)| host != cluster.host)
    {
        let name = cluster.hosts.name(host);
        match contact {
            Contact::Awaited(None) => {
                awaited.push(format!("{name} has not come within {timeout:?}"))
            }
            Contact::Awaited(Some(setback)) => {
                awaited.push(format!(
                    "{name} has not answered within {timeout:?}: {setback}"
                ));
            }
            Contact::Left => left.push(format!("{name} has come and gone")),
            Contact::Met(_) => {}
        }
    }

    // One that has left has most likely given up on the same hosts.
    let mut causes = if awaited.is_empty() { left } else { awaited };
    if causes.len() > MAX_NAMED {
        let more = causes.len() - MAX_NAMED;
        causes.truncate(MAX_NAMED);
        causes.push(format!("{more} more are missing"));
    }
    causes.extend(door.remarks());
    causes.join("; ")
}
