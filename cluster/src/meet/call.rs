//! Calls the hosts with lower numbers, again and again, until each is met. A thread does so for each, since a name
//! server or a firewall can keep a call waiting.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use super::PROOF_TIME;
use super::proof::{self, CARD_BYTES, GREETING_BYTES, REFUSAL, Role, Terms};
use crate::Cluster;

/// The pause after a call that fails doubles from the one to the other.
const MIN_PAUSE: Duration = Duration::from_millis(2);
const MAX_PAUSE: Duration = Duration::from_millis(250);

pub enum News {
    Met(TcpStream),
    /// The call has failed.
    Setback(String),
    /// The host is there, but of no use. It completes "host 1 …".
    Conflict(&'static str),
}

/// Once it is dropped, each thread ends after its call.
pub struct Calls<'c> {
    cluster: &'c Cluster,
    sender: Sender<(usize, News)>,
    receiver: Receiver<(usize, News)>,
}

impl<'c> Calls<'c> {
    pub fn new(cluster: &'c Cluster) -> Self {
        let (sender, receiver) = channel();
        Self {
            cluster,
            sender,
            receiver,
        }
    }

    /// Begins to call a host, unless it is for that one to call.
    pub fn start(&self, host: usize) -> io::Result<()> {
        if host < self.cluster.host {
            let sender = self.sender.clone();
            let cluster = self.cluster.clone();
            thread::Builder::new().spawn(move || keep_calling(&cluster, host, &sender))?;
        }
        Ok(())
    }

    /// What has happened since the last look, by host.
    pub fn news(&self) -> impl Iterator<Item = (usize, News)> {
        self.receiver.try_iter()
    }
}

fn keep_calling(cluster: &Cluster, host: usize, sender: &Sender<(usize, News)>) {
    let mut pause = MIN_PAUSE;
    loop {
        let news = call(cluster, host).unwrap_or_else(setback);
        let is_final = matches!(news, News::Met(_));
        if sender.send((host, news)).is_err() || is_final {
            return;
        }
        thread::sleep(pause);
        pause = MAX_PAUSE.min(2 * pause);
    }
}

fn setback(error: io::Error) -> News {
    News::Setback(match error.kind() {
        io::ErrorKind::WouldBlock => "it takes the call, but says nothing".into(),
        io::ErrorKind::UnexpectedEof => "it takes the call, but hangs up".into(),
        _ => error.to_string(),
    })
}

fn call(cluster: &Cluster, host: usize) -> io::Result<News> {
    let mut socket = connect(cluster, host)?;
    socket.set_read_timeout(Some(PROOF_TIME))?;
    let mut greeting = [0; GREETING_BYTES];
    socket.read_exact(&mut greeting)?;
    let Some(theirs) = proof::challenge_in(&greeting) else {
        return Ok(News::Setback("another program listens there".into()));
    };

    let own = proof::new_challenge()?;
    let terms = Terms::of(cluster, host);
    socket.write_all(&proof::card(
        &cluster.secret,
        Role::Caller,
        &theirs,
        &own,
        terms,
    ))?;
    let mut card = [0; CARD_BYTES];
    socket.read_exact(&mut card)?;
    if card == REFUSAL {
        return Ok(News::Conflict("has another secret than this host"));
    }
    let Some((_, their_terms)) = proof::check(&cluster.secret, Role::Called, &own, &card) else {
        return Ok(News::Setback(
            "the program there does not know the secret".into(),
        ));
    };
    socket.set_nonblocking(true)?;
    Ok(their_terms
        .conflict(terms)
        .map_or(News::Met(socket), News::Conflict))
}

fn connect(cluster: &Cluster, host: usize) -> io::Result<TcpStream> {
    let mut failure = io::ErrorKind::AddrNotAvailable.into();
    for place in cluster.hosts.resolve(host)? {
        match TcpStream::connect_timeout(&place, PROOF_TIME) {
            Ok(socket) => return Ok(socket),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}
