//! The host file: a line of `address:port` for each host. Blank lines, and all from a `#` on, are passed over.

use std::fs::File;
use std::io::{self, Read};
use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::path::Path;

use outplay::ErrorKind;
use outplay::internal::{error, error_in, quoted};

use crate::Result;

/// Each host keeps two threads and some buffers for every other.
const MAX_HOSTS: usize = 256;
const MAX_FILE_BYTES: u64 = 1 << 20;

/// The addresses, each spelt in one way.
#[derive(Clone, Debug, PartialEq)]
pub struct Hosts(Vec<String>);

impl Hosts {
    /// Reads a file that must list `host`.
    pub fn read(path: &Path, host: usize) -> Result<Self> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|failure| error_in(failure.into(), path, None))?;

        let refuse = |line, cause: &str| error_in(error(ErrorKind::Input, cause), path, line);
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(refuse(
                None,
                "this is no host file: it is longer than 1 MiB",
            ));
        }
        let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
        let hosts = Self::parse(&text).map_err(|(line, cause)| refuse(Some(line), &cause))?;
        match hosts.len().checked_sub(1) {
            None => Err(refuse(
                None,
                "it lists no host: expected a line of address:port for each",
            )),
            Some(last) if host > last => {
                let cause =
                    format!("there is no host {host}: they count from 0, and the last is {last}");
                Err(refuse(None, &cause))
            }
            Some(_) => Ok(hosts),
        }
    }

    /// An error has its line.
    fn parse(text: &str) -> Result<Self, (u64, String)> {
        let mut addresses = Vec::new();
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let line = line.split('#').next().unwrap_or_default().trim();
            if line.is_empty() {
                continue;
            }
            let address =
                address(line).map_err(|fault| (number, format!("{} {fault}", quoted(line))))?;
            if let Some(other) = addresses.iter().position(|known| *known == address) {
                return Err((number, format!("{address} is host {other} already")));
            }
            if addresses.len() == MAX_HOSTS {
                return Err((
                    number,
                    format!("the limit of {MAX_HOSTS} hosts was reached"),
                ));
            }
            addresses.push(address);
        }
        Ok(Self(addresses))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// A host, in words for an error.
    pub fn name(&self, host: usize) -> String {
        format!("host {host} ({})", self.0[host])
    }

    /// Whether a host's line says in so many words that it is for this machine alone.
    pub fn names_loopback(&self, host: usize) -> bool {
        let address = &self.0[host];
        address.starts_with("localhost:")
            || address
                .parse()
                .is_ok_and(|place: SocketAddr| place.ip().is_loopback())
    }

    /// All of them, as the hosts compare them.
    pub fn text(&self) -> String {
        self.0.join("\n")
    }

    /// The places that a host's address stands for. It may ask a name server.
    pub fn resolve(&self, host: usize) -> io::Result<Vec<SocketAddr>> {
        let places = Vec::from_iter(self.0[host].to_socket_addrs()?);
        if places.iter().any(|place| is_wildcard(place.ip())) {
            return Err(io::Error::other(format!("the name {WILDCARD}")));
        }
        Ok(places)
    }
}

const WILDCARD: &str =
    "stands for every address of a machine: give the one that the other hosts reach";

fn is_wildcard(ip: IpAddr) -> bool {
    ip.to_canonical().is_unspecified()
}

/// An address in its usual spelling, or else what is wrong with it.
fn address(text: &str) -> Result<String, &'static str> {
    const MALFORMED: &str = "is not an address:port, such as 10.0.0.1:7000 or node1:7000";

    if text.parse::<Ipv6Addr>().is_ok() {
        return Err("needs brackets and a port, as in [fd00::1]:7000");
    }
    let (name, port) = text.rsplit_once(':').ok_or(MALFORMED)?;
    let numeric = text.parse::<SocketAddr>().ok();
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
    let is_name = name.chars().all(is_in_name) && name.contains(char::is_alphabetic);
    let is_ip = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    if numeric.is_none() && !is_name && !is_ip {
        return Err(MALFORMED);
    }
    let Ok(port @ 1..) = port.parse::<u16>() else {
        return Err("needs a port from 1 to 65535, and nothing after it");
    };
    match numeric {
        Some(place) if is_wildcard(place.ip()) => Err(WILDCARD),
        Some(place) => Ok(place.to_string()),
        None if is_name => Ok(format!("{}:{port}", name.to_ascii_lowercase())),
        None => Err(MALFORMED),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: impl AsRef<[u8]>, host: usize) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hosts");
        std::fs::write(&path, bytes).unwrap();
        let without_path =
            |error: outplay::Error| error.to_string().replace(path.to_str().unwrap(), "");
        Hosts::read(&path, host)
            .map(|hosts| hosts.text())
            .map_err(without_path)
    }

    #[test]
    fn a_file_as_people_save_it_gives_the_same_hosts() {
        let clean = "10.0.0.1:7000\nnode-2:7000\n[fd00::1]:7001";
        let typed = "\u{feff}# the rack\r\n  10.0.0.1:7000\t# first\r\n\r\nNode-2:7000\r[FD00:0::1]:7001\n\n";
        let wide = Vec::from_iter(typed.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [clean.as_bytes(), typed.as_bytes(), &wide] {
            assert_eq!(read(bytes, 2).as_deref(), Ok(clean));
        }
    }

    #[test]
    fn a_bad_file_is_refused_with_its_line_and_cause() {
        let many: String = (1..=257).map(|port| format!("a:{port}\n")).collect();
        for (text, expected) in [
            ("", ": it lists no host"),
            (
                "a:1",
                ": there is no host 1: they count from 0, and the last is 0",
            ),
            ("a:1\nnode2", ":2: \"node2\" is not an address:port"),
            ("a:1 b:2", ":1: \"a:1 b:2\" is not an address:port"),
            (
                "10.0.0.300:1",
                ":1: \"10.0.0.300:1\" is not an address:port",
            ),
            ("0:1", ":1: \"0:1\" is not an address:port"),
            ("tcp://a:1", ":1: \"tcp://a:1\" is not an address:port"),
            ("\x1b[2J:1", ":1: \"\\u{1b}[2J:1\" is not an address:port"),
            ("fd00::1:7000", ":1: \"fd00::1:7000\" needs brackets"),
            ("a:0", ":1: \"a:0\" needs a port from 1"),
            (
                "10.0.0.1:70000",
                ":1: \"10.0.0.1:70000\" needs a port from 1",
            ),
            ("a:1 slots=4", ":1: \"a:1 slots=4\" needs a port from 1"),
            ("0.0.0.0:1", ":1: \"0.0.0.0:1\" stands for every address"),
            ("[::]:1", ":1: \"[::]:1\" stands for every address"),
            ("a:1\n\nA:01", ":3: a:1 is host 0 already"),
            (&many, ":257: the limit of 256 hosts"),
            (&"#".repeat(2 << 20), ": this is no host file"),
        ] {
            let message = read(text, 1).unwrap_err();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
