//! The records of the log. Only the release that wrote them reads them.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::sample::Sample;
use crate::engine::table::bands::Span;
use crate::engine::table::file::{Band, Keys, Kind};
use crate::engine::table::party::{Ranges, encoded};

/// It changes whenever records or blocks would, within a version.
const LAYOUT: u32 = 4;

/// They come in this order. Bands are listed upwards, and solved downwards.
#[derive(Serialize, Deserialize)]
pub enum Record {
    Begun(Identity),
    Listed(ListedBand, Sample),
    AllListed,
    Solved(SolvedBand),
}

/// What a run must share with the one whose work it resumes.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub release: String,
    pub hosts: usize,
    pub host: usize,
    pub kind: Kind,
    pub key_bits: u32,
    pub starts: Vec<Keys>,
    pub sample: Sample,
}

impl Identity {
    pub fn this_release() -> String {
        let zstd = zstd::zstd_safe::version_number();
        format!("{} {LAYOUT} {zstd}", env!("CARGO_PKG_VERSION"))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ListedBand {
    pub span: Span,
    /// Which host has which of its blocks. Those below are this one's.
    pub ranges: Ranges,
    /// Its maps group the keys that differ only in so many low bits.
    pub shift: u32,
    pub blocks: Vec<ListedBlock>,
}

impl ListedBand {
    pub fn len(&self) -> u64 {
        self.blocks
            .iter()
            .map(|block| u64::from(block.keys.len))
            .sum()
    }

    /// The memory that it takes, listed or solved.
    pub fn bytes(&self) -> usize {
        /// A band's records and its slice.
        const BAND_BYTES: usize = 400;
        BAND_BYTES + size_of_val(self.ranges.cuts()) + size_of_val(&self.blocks[..])
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ListedBlock {
    /// Its part is in the file of keys.
    pub keys: Keys,
    pub groups: u32,
    /// It is counted only in a band with inner moves.
    pub unfinished: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SolvedBand {
    pub band: Band,
    pub max_code: u64,
}

impl Record {
    /// A checksum of what the hosts of one run have alike in it.
    pub fn digest(&self) -> u32 {
        let band = match self {
            Self::Listed(band, _) => Some((band.span, &band.ranges)),
            _ => None,
        };
        crc32fast::hash(&encoded(&band))
    }

    /// Its length, its checksum, and itself.
    pub fn framed(&self) -> Vec<u8> {
        let body = postcard::to_stdvec(self).expect("a record holds only numbers, lists and text");
        let mut bytes = (body.len() as u64).to_le_bytes().to_vec();
        bytes.extend(crc32fast::hash(&body).to_le_bytes());
        bytes.extend(body);
        bytes
    }

    /// The next record and its bytes in the log, if it is whole and sound. The log has so many bytes `left`.
    pub fn read(log: &mut impl Read, left: u64) -> Option<(Self, u64)> {
        let mut len = [0; size_of::<u64>()];
        let mut checksum = [0; size_of::<u32>()];
        log.read_exact(&mut len).ok()?;
        log.read_exact(&mut checksum).ok()?;
        let frame = (len.len() + checksum.len()) as u64;
        let len = u64::from_le_bytes(len);
        if len > left.saturating_sub(frame) {
            return None;
        }

        let mut body = vec![0; len as usize];
        log.read_exact(&mut body).ok()?;
        if crc32fast::hash(&body) != u32::from_le_bytes(checksum) {
            return None;
        }
        Some((postcard::from_bytes(&body).ok()?, frame + len))
    }
}
