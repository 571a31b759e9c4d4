//! The two ends of a table: the header, which says what the file is, and the footer, which finds its directory.

use super::directory::Directory;
use super::parts::Parts;
use crate::error::Result;

/// The high bit and the line ends show a file that was copied as text.
const MAGIC: [u8; 12] = *b"\x89OUTPLAY\r\n\x1a\n";
const VERSION: u32 = 1;
/// The kind of value that is an outcome with its plies.
const PLIES: u32 = 0;

/// The magic number, the version, the kind of value, and a checksum.
pub const HEADER_BYTES: u64 = 24;

pub fn write_header(file: &Parts) -> Result<()> {
    let mut header = MAGIC.to_vec();
    header.extend(VERSION.to_le_bytes());
    header.extend(PLIES.to_le_bytes());
    file.append(&mut 0, &sealed(header))?;
    Ok(())
}

/// Ends a file whose parts reach to `end`, and waits until the disk has it all.
pub fn finish(file: &Parts, mut end: u64, directory: &Directory) -> Result<()> {
    let bytes = postcard::to_stdvec(directory).expect("a directory holds only numbers and lists");
    let part = file.append(&mut end, &bytes)?;

    let mut footer = part.offset.to_le_bytes().to_vec();
    footer.extend(part.len.to_le_bytes());
    footer.extend(part.checksum.to_le_bytes());
    file.append(&mut end, &sealed(footer))?;

    let synced = file
        .file()
        .set_len(end)
        .and_then(|()| file.file().sync_all());
    synced.map_err(|error| file.named(error))
}

/// Appends the checksum of `bytes`.
fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&bytes);
    bytes.extend(checksum.to_le_bytes());
    bytes
}
