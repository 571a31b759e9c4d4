//! How much of their work in progress the hosts of a run can resume: the records that all have, from one and the same
//! history. Each record has a digest, which differs if another run has shared its band out otherwise.

use serde::{Deserialize, Serialize};

use crate::engine::table::party::Party;
use crate::error::{Error, Result};
use crate::limits::{MIB, size};

/// A host with more work than this keeps it, even if another has none. That one may have been given a wrong path.
const MAX_DROPPED_BYTES: u64 = 64 * MIB;

/// What a host has.
#[derive(Serialize, Deserialize)]
pub struct Standing {
    /// Of the records that it could resume.
    pub digests: Vec<u32>,
    /// Of its file of keys, whatever that holds.
    pub bytes: u64,
}

pub struct Agreement {
    pub records: usize,
    /// If there is no such record, a host that is to blame.
    pub laggard: usize,
}

pub fn agree(own: Standing, party: Party) -> Result<Agreement> {
    let all = party.gather(own)?;
    let shared_with_first = |theirs: &Standing| {
        let pairs = all[0].digests.iter().zip(&theirs.digests);
        pairs.take_while(|(a, b)| a == b).count()
    };
    let records = all.iter().map(shared_with_first).min().unwrap_or(0);
    let laggard = all
        .iter()
        .position(|theirs| shared_with_first(theirs) == 0)
        .unwrap_or(0);

    let bytes = all.iter().map(|theirs| theirs.bytes);
    if records == 0 && !party.is_alone() && bytes.clone().any(|bytes| bytes > MAX_DROPPED_BYTES) {
        return Err(Error::input(format!(
            "the hosts have {} of work in progress, but {} has none that fits this run: check its path, its number \
             and the host file, or delete this table's .partial files on every host to start afresh",
            size(bytes.sum()),
            party.name(laggard)
        )));
    }
    Ok(Agreement { records, laggard })
}
