//! The two ends of a table: the header, which says what the file is, and the footer, which finds its directory.

use super::code::Kind;
use super::directory::Directory;
use super::parts::{Part, Parts};
use crate::error::{Error, Result};
use crate::machine::file::read_exact_at;

/// The high bit and the line ends show a file that was copied as text.
const MAGIC: [u8; 12] = *b"\x89OUTPLAY\r\n\x1a\n";
const VERSION: u32 = 1;
/// The bytes of the magic number that survive a copy as text.
const NAME: &[u8] = b"OUTPLAY";

/// The magic number, the version, the kind of value, and a checksum.
pub const HEADER_BYTES: u64 = 24;
/// The directory's offset, length and checksum, and a checksum of those.
const FOOTER_BYTES: u64 = 20;

const CUT_SHORT: &str = "the table is cut short";
const NO_FOOTER: &str =
    "the table is cut short, unfinished or damaged: it does not end with a sound footer";

pub fn write_header(file: &Parts, kind: Kind) -> Result<()> {
    let mut header = MAGIC.to_vec();
    header.extend(VERSION.to_le_bytes());
    header.extend((kind as u32).to_le_bytes());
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
pub fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&bytes);
    bytes.extend(checksum.to_le_bytes());
    bytes
}

/// Checks both ends of a file of `size` bytes, and tells what its values are and where its directory is.
pub fn read_frame(file: &Parts, size: u64) -> Result<(Kind, Part)> {
    let refuse = |cause| file.named(Error::input(cause));

    let header = read(file, 0, size.min(HEADER_BYTES))?;
    let kind = check_header(&header).map_err(refuse)?;
    if size < HEADER_BYTES + FOOTER_BYTES {
        return Err(refuse(CUT_SHORT.into()));
    }

    let footer_offset = size - FOOTER_BYTES;
    let footer = read(file, footer_offset, FOOTER_BYTES)?;
    match parse_footer(&footer) {
        Some(part) if part.offset >= HEADER_BYTES && part.end() == footer_offset => {
            Ok((kind, part))
        }
        _ => Err(refuse(NO_FOOTER.into())),
    }
}

fn check_header(header: &[u8]) -> Result<Kind, String> {
    if header.is_empty() {
        return Err("this is not a table: the file is empty".into());
    }
    let magic = &header[..header.len().min(MAGIC.len())];
    if !MAGIC.starts_with(magic) {
        if memchr::memmem::find(magic, NAME).is_some_and(|place| place > 0) {
            return Err("the table is damaged, perhaps by being copied as text".into());
        }
        return Err("this is not a table: it does not start as Outplay's tables do".into());
    }
    if header.len() < HEADER_BYTES as usize {
        return Err(CUT_SHORT.into());
    }

    let mut fields = &header[MAGIC.len()..];
    let version = u32::from_le_bytes(take(&mut fields));
    let kind = u32::from_le_bytes(take(&mut fields));
    if unsealed(header).is_none() {
        return Err(format!(
            "the table is damaged: its header, which claims version {version}, fails its checksum"
        ));
    }
    if version != VERSION {
        return Err(format!(
            "the table's format is version {version}, but this Outplay reads only version {VERSION}: it needs a newer one"
        ));
    }
    let known = Kind::ALL.into_iter().find(|&known| known as u32 == kind);
    known.ok_or_else(|| {
        format!(
            "the table holds values of kind {kind}, which this Outplay does not know: it needs a newer one"
        )
    })
}

fn parse_footer(footer: &[u8]) -> Option<Part> {
    let mut fields = unsealed(footer)?;
    Some(Part {
        offset: u64::from_le_bytes(take(&mut fields)),
        len: u32::from_le_bytes(take(&mut fields)),
        checksum: u32::from_le_bytes(take(&mut fields)),
    })
}

fn read(file: &Parts, offset: u64, len: u64) -> Result<Vec<u8>> {
    let mut bytes = vec![0; len as usize];
    read_exact_at(file.file(), &mut bytes, offset).map_err(|error| file.named(error))?;
    Ok(bytes)
}

/// Takes the next field.
fn take<const N: usize>(fields: &mut &[u8]) -> [u8; N] {
    let (field, rest) = fields.split_first_chunk().expect("the length is checked");
    *fields = rest;
    *field
}

/// What was `sealed`, unless it fails its checksum.
pub fn unsealed(bytes: &[u8]) -> Option<&[u8]> {
    let (body, &checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(body) == u32::from_le_bytes(checksum)).then_some(body)
}
