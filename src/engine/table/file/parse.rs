//! Reads a directory from bytes that may be forged.
//!
//! postcard writes it, but does not read it: each list's length must be held against the bytes that are left, and
//! against the budget, before it is allocated. That is also faster, which shows in opening a large table.

use super::directory::{Band, Block, Counts, Directory, Keys};
use super::parts::{Part, Parts};
use crate::error::{Error, Result};
use crate::limits::{Limits, MIB};
use crate::machine::varint;

/// A directory that takes no more memory than this is read under any budget, as the solver's least buffers are.
const FREE_BYTES: u64 = 4 * MIB;
/// No entry of a list is written in fewer bytes: each has at least so many numbers.
const MIN_ENTRY_BYTES: u64 = 6;

/// Reads the directory at `part`, which is inside the file.
pub fn parse(file: &Parts, part: Part, limits: &Limits) -> Result<Directory> {
    let mut bytes = Vec::new();
    let mut parser = Parser {
        file,
        limits,
        rest: &[],
        held: 0,
    };
    parser.hold(part.len.into())?;
    file.read(part, &mut bytes)?;
    parser.rest = &bytes;

    let directory = Directory {
        key_bits: parser.take(|bytes| bytes.split_off_first().copied())?,
        starts: parser.list(|parser| parser.take(keys))?,
        bands: parser.list(Parser::band)?,
    };
    if !parser.rest.is_empty() {
        return Err(damaged(file, "goes on after its end"));
    }
    Ok(directory)
}

/// The error for a directory that has this `fault`.
pub fn damaged(file: &Parts, fault: &str) -> Error {
    let cause = format!("the table is damaged: its directory {fault}");
    file.named(Error::input(cause))
}

struct Parser<'a> {
    file: &'a Parts,
    limits: &'a Limits,
    rest: &'a [u8],
    /// The bytes of memory that the directory takes so far.
    held: u64,
}

impl Parser<'_> {
    fn band(&mut self) -> Result<Band> {
        Ok(Band {
            first_tier: self.take(varint::take)?,
            last_tier: self.take(varint::take)?,
            tiers: self.take(varint::take)?,
            counts: self.take(counts)?,
            blocks: self.list(|parser| parser.take(block))?,
        })
    }

    fn list<T>(&mut self, entry: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let len: u64 = self.take(varint::take)?;
        if len > self.rest.len() as u64 / MIN_ENTRY_BYTES {
            return Err(damaged(self.file, "has a list that is longer than itself"));
        }
        // The index adds a number to each entry.
        self.hold(len * (size_of::<T>() + size_of::<u64>()) as u64)?;

        let mut list = Vec::with_capacity(len as usize);
        for _ in 0..len {
            list.push(entry(self)?);
        }
        Ok(list)
    }

    #[inline(always)]
    fn take<T>(&mut self, field: impl FnOnce(&mut &[u8]) -> Option<T>) -> Result<T> {
        // A copy stays in registers.
        let mut rest = self.rest;
        let taken = field(&mut rest);
        self.rest = rest;
        taken.ok_or_else(|| damaged(self.file, "cannot be decoded"))
    }

    fn hold(&mut self, bytes: u64) -> Result<()> {
        self.held += bytes;
        if self.held <= FREE_BYTES {
            return Ok(());
        }
        let job = || "the table's directory".into();
        let afforded = self.limits.afford(self.held, job);
        afforded.map_err(|error| self.file.named(error))
    }
}

fn counts(bytes: &mut &[u8]) -> Option<Counts> {
    Some(Counts {
        wins: varint::take(bytes)?,
        losses: varint::take(bytes)?,
        draws: varint::take(bytes)?,
    })
}

#[inline(always)]
fn block(bytes: &mut &[u8]) -> Option<Block> {
    Some(Block {
        keys: keys(bytes)?,
        values: part(bytes)?,
    })
}

#[inline(always)]
fn keys(bytes: &mut &[u8]) -> Option<Keys> {
    Some(Keys {
        first: varint::take(bytes)?,
        last: varint::take(bytes)?,
        len: take_u32(bytes)?,
        part: part(bytes)?,
    })
}

#[inline(always)]
fn part(bytes: &mut &[u8]) -> Option<Part> {
    Some(Part {
        offset: varint::take(bytes)?,
        len: take_u32(bytes)?,
        checksum: take_u32(bytes)?,
    })
}

#[inline(always)]
fn take_u32(bytes: &mut &[u8]) -> Option<u32> {
    varint::take::<u64>(bytes)?.try_into().ok()
}
