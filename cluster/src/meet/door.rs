//! Takes the calls of the hosts with higher numbers, and drops all others.
//!
//! No socket blocks here, so a stranger that says nothing holds nobody up.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{IpAddr, TcpListener, TcpStream};
use std::time::Instant;

use outplay::ErrorKind;
use outplay::internal::error;

use super::PROOF_TIME;
use super::proof::{self, CARD_BYTES, Card, Challenge, REFUSAL, Role, Terms};
use crate::{Cluster, Result};

/// Beyond so many, the one that has waited longest is dropped. If that was a host, it calls again.
const MAX_VISITORS: usize = 128;

pub struct Door<'c> {
    cluster: &'c Cluster,
    listener: TcpListener,
    visitors: VecDeque<Visitor>,
    /// The last caller that was turned away, and why. It completes "a caller …".
    refused: Option<(IpAddr, &'static str)>,
}

/// A caller that has been greeted, and as much of its card as has come.
struct Visitor {
    socket: TcpStream,
    from: IpAddr,
    since: Instant,
    challenge: Challenge,
    card: Card,
    filled: usize,
}

impl<'c> Door<'c> {
    pub fn open(cluster: &'c Cluster) -> Result<Self> {
        let bind = || {
            let listener = TcpListener::bind(&cluster.hosts.resolve(cluster.host)?[..])?;
            listener.set_nonblocking(true)?;
            Ok(listener)
        };
        let listener = bind().map_err(|failure: io::Error| {
            let name = cluster.hosts.name(cluster.host);
            let hint = match failure.kind() {
                io::ErrorKind::AddrNotAvailable => {
                    "; is that this machine's line of the host file?"
                }
                io::ErrorKind::AddrInUse => "; is that host running already?",
                _ => "",
            };
            error(
                ErrorKind::Io,
                &format!("cannot listen as {name}: {failure}{hint}"),
            )
        })?;
        Ok(Self {
            cluster,
            listener,
            visitors: VecDeque::new(),
            refused: None,
        })
    }

    /// Returns the hosts that have proved themselves since the last look.
    pub fn admit(&mut self) -> Result<Vec<(usize, TcpStream)>> {
        let mut admitted = Vec::new();
        for mut visitor in std::mem::take(&mut self.visitors) {
            match visitor.listen() {
                Ok(true) => admitted.extend(self.answer(visitor)),
                Ok(false) => self.visitors.push_back(visitor),
                Err(_) => {}
            }
        }

        for _ in 0..MAX_VISITORS {
            // A failure is that of one caller, or else there is none.
            let Ok((socket, from)) = self.listener.accept() else {
                break;
            };
            if self.visitors.len() == MAX_VISITORS {
                self.visitors.pop_front();
            }
            self.visitors
                .extend(Visitor::greet(socket, from.ip(), proof::new_challenge()?));
        }
        Ok(admitted)
    }

    /// What may explain why a host is missing.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some((from, cause)) = self.refused {
            remarks.push(format!(
                "a caller from {from} was turned away, since it {cause}"
            ));
        }
        // Debian gives a machine's own name such an address.
        if let Ok(place) = self.listener.local_addr()
            && place.ip().is_loopback()
            && !self.cluster.hosts.names_loopback(self.cluster.host)
        {
            remarks.push(format!(
                "this host's name stands for {} here, which no other machine can reach",
                place.ip()
            ));
        }
        remarks
    }

    /// Judges a whole card.
    fn answer(&mut self, mut visitor: Visitor) -> Option<(usize, TcpStream)> {
        let cluster = self.cluster;
        let secret = &cluster.secret;
        let Some((challenge, theirs)) =
            proof::check(secret, Role::Caller, &visitor.challenge, &visitor.card)
        else {
            self.refused = Some((visitor.from, "does not know the secret"));
            let _ = visitor.socket.write_all(&REFUSAL);
            return None;
        };

        let own = Terms::of(cluster, theirs.from);
        let card = proof::card(secret, Role::Called, &challenge, &visitor.challenge, own);
        visitor.socket.write_all(&card).ok()?;
        if let Some(conflict) = theirs.conflict(own) {
            self.refused = Some((visitor.from, conflict));
            return None;
        }
        let may_call = (cluster.host + 1..cluster.hosts.len()).contains(&theirs.from);
        may_call.then_some((theirs.from, visitor.socket))
    }
}

impl Visitor {
    fn greet(mut socket: TcpStream, from: IpAddr, challenge: Challenge) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        socket.write_all(&proof::greeting(&challenge))?;
        Ok(Self {
            socket,
            from,
            since: Instant::now(),
            challenge,
            card: [0; CARD_BYTES],
            filled: 0,
        })
    }

    /// Reads what has come, and tells whether the card is whole. It fails if it never will be.
    fn listen(&mut self) -> io::Result<bool> {
        match self.socket.read(&mut self.card[self.filled..]) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(read) => self.filled += read,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        if self.since.elapsed() > PROOF_TIME {
            return Err(io::ErrorKind::TimedOut.into());
        }
        Ok(self.filled == CARD_BYTES)
    }
}
