//! How two hosts prove to each other that they know the secret, without sending it.
//!
//! | | sends |
//! | --- | --- |
//! | 1. the one that is called | a greeting: the magic bytes, and a random challenge |
//! | 2. the caller | a card: a challenge of its own, its [`Terms`], and a tag |
//! | 3. the one that is called | its own card if the tag is right, and otherwise zeros |
//!
//! A tag is the HMAC-SHA-256, under the secret, of the sender's role, the other's challenge and the rest of the card.
//! So it is worth nothing in another call, or in the other direction. The caller goes first, so whoever merely connects
//! gets nothing to guess the secret from. These three messages keep their shape in every release.

use std::io;

use hmac::{Hmac, Mac};
use outplay::internal::release;
use sha2::{Digest, Sha256};

use crate::Cluster;

const MAGIC: [u8; 16] = *b"outplay cluster\n";
const HASH_BYTES: usize = 32;

pub const GREETING_BYTES: usize = MAGIC.len() + HASH_BYTES;
/// A challenge, two hashes and a tag, and two numbers of hosts.
pub const CARD_BYTES: usize = 4 * HASH_BYTES + 2 * size_of::<u32>();

type Hash = [u8; HASH_BYTES];
pub type Challenge = [u8; HASH_BYTES];
pub type Card = [u8; CARD_BYTES];

/// What a caller with a wrong tag gets.
pub const REFUSAL: Card = [0; CARD_BYTES];

#[derive(Clone, Copy)]
pub enum Role {
    Caller,
    Called,
}

/// Who a host is, whom it takes the other for, and what they must have alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub from: usize,
    pub to: usize,
    release: Hash,
    hosts: Hash,
}

impl Terms {
    pub fn of(cluster: &Cluster, to: usize) -> Self {
        let version = format!("{} {}", env!("CARGO_PKG_VERSION"), release());
        Self {
            from: cluster.host,
            to,
            release: Sha256::digest(version).into(),
            hosts: Sha256::digest(cluster.hosts.text()).into(),
        }
    }

    /// Why their host cannot work with the one that has the terms `own`. It completes "host 1 …".
    pub fn conflict(self, own: Self) -> Option<&'static str> {
        if self.release != own.release {
            Some("runs another version of Outplay")
        } else if self.hosts != own.hosts {
            Some("has another host file")
        } else if self.to != own.from || self.from != own.to {
            Some("is not where the host file says")
        } else {
            None
        }
    }
}

pub fn new_challenge() -> io::Result<Challenge> {
    let mut challenge = Challenge::default();
    getrandom::fill(&mut challenge).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(challenge)
}

pub fn greeting(challenge: &Challenge) -> Vec<u8> {
    [&MAGIC[..], challenge].concat()
}

pub fn challenge_in(greeting: &[u8; GREETING_BYTES]) -> Option<Challenge> {
    greeting.strip_prefix(&MAGIC)?.try_into().ok()
}

/// The card that meets `theirs`.
pub fn card(
    secret: &[u8],
    role: Role,
    theirs: &Challenge,
    own: &Challenge,
    terms: Terms,
) -> Vec<u8> {
    let mut card = own.to_vec();
    card.extend((terms.from as u32).to_le_bytes());
    card.extend((terms.to as u32).to_le_bytes());
    card.extend(terms.release);
    card.extend(terms.hosts);
    card.extend(tag(secret, role, theirs, &card).finalize().into_bytes());
    card
}

/// The challenge and the terms on a card, if its tag meets our `own` challenge. The comparison takes constant time.
pub fn check(
    secret: &[u8],
    role: Role,
    own: &Challenge,
    card: &Card,
) -> Option<(Challenge, Terms)> {
    let (mut body, their_tag) = card.split_last_chunk::<HASH_BYTES>()?;
    tag(secret, role, own, body).verify_slice(their_tag).ok()?;
    let challenge = take(&mut body)?;
    let terms = Terms {
        from: u32::from_le_bytes(take(&mut body)?) as usize,
        to: u32::from_le_bytes(take(&mut body)?) as usize,
        release: take(&mut body)?,
        hosts: take(&mut body)?,
    };
    Some((challenge, terms))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn tag(secret: &[u8], role: Role, challenge: &Challenge, body: &[u8]) -> Hmac<Sha256> {
    let mac = Hmac::<Sha256>::new_from_slice(secret).expect("HMAC takes a key of any length");
    mac.chain_update(MAGIC)
        .chain_update([role as u8])
        .chain_update(challenge)
        .chain_update(body)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TERMS: Terms = Terms {
        from: 2,
        to: 1,
        release: [3; HASH_BYTES],
        hosts: [4; HASH_BYTES],
    };

    #[test]
    fn a_card_holds_only_for_its_secret_role_and_challenge() {
        let theirs = new_challenge().unwrap();
        let own = new_challenge().unwrap();
        let card: Card = card(b"secret", Role::Caller, &theirs, &own, TERMS)
            .try_into()
            .unwrap();
        assert_eq!(
            check(b"secret", Role::Caller, &theirs, &card),
            Some((own, TERMS))
        );

        assert_eq!(check(b"secreT", Role::Caller, &theirs, &card), None);
        assert_eq!(check(b"secret", Role::Called, &theirs, &card), None);
        assert_eq!(check(b"secret", Role::Caller, &own, &card), None);
        assert_eq!(check(b"secret", Role::Caller, &theirs, &REFUSAL), None);
        for place in 0..CARD_BYTES {
            let mut altered = card;
            altered[place] ^= 1;
            assert_eq!(check(b"secret", Role::Caller, &theirs, &altered), None);
        }
    }

    #[test]
    fn terms_must_mirror_each_other() {
        let own = Terms {
            from: 1,
            to: 2,
            ..TERMS
        };
        let other = [0; HASH_BYTES];
        let conflict = |theirs: Terms| theirs.conflict(own);
        assert_eq!(conflict(TERMS), None);
        assert_eq!(
            conflict(Terms {
                release: other,
                ..TERMS
            }),
            Some("runs another version of Outplay")
        );
        assert_eq!(
            conflict(Terms {
                hosts: other,
                ..TERMS
            }),
            Some("has another host file")
        );
        assert_eq!(
            conflict(Terms { to: 0, ..TERMS }),
            Some("is not where the host file says")
        );
    }
}
