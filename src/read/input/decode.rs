//! Turns what a file holds into text: unpacks gzip, decodes UTF-16, and drops a byte-order mark.
//!
//! Bytes that are not UTF-8 are left as they are. Only names can hold them, and each name is decoded by itself.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::source::Source;
use super::stream::Stream;
use super::text::BOM;
use crate::error::{Error, Result};
use crate::limits::{MIB, size};

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
/// Once gzip has unpacked this many bytes, or the memory budget if that is less, its ratio is held to `MAX_RATIO`.
const FREE_BYTES: u64 = 256 * MIB;
const MAX_RATIO: u64 = 100;

/// Puts the decoders that the input's first bytes call for between it and its readers.
pub fn decode(source: &mut Source) -> Result<()> {
    if source.starts_with(GZIP_MAGIC)? {
        let free = FREE_BYTES.min(source.limits.max_memory());
        source.rewrap(|stream| Gunzip::new(stream, free));
    }
    if source.starts_with(BOM)? {
        source.consume(BOM.len(), 0);
    }
    if let Some(encoding) = utf_16(source.peek(2)?) {
        transcode(source, encoding);
    }
    Ok(())
}

/// The UTF-16 that a text starts in: by its byte-order mark, or by the zero beside an ASCII character.
fn utf_16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        // UTF-32, which is refused by name.
        [0xff, 0xfe, 0, 0, ..] => None,
        [0xff, 0xfe, ..] | [b'\t'..=b'~', 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, b'\t'..=b'~', ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Reads the rest of the input in this encoding.
pub fn transcode(source: &mut Source, encoding: &'static Encoding) {
    source.rewrap(|stream| {
        DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .strip_bom(true)
            .build(stream)
    });
}

/// A name as UTF-8 or, if it is not that, as Windows-1252.
#[inline]
pub fn name(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(name) => Cow::Borrowed(name),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// A gzip decoder that refuses a decompression bomb.
struct Gunzip {
    /// What is left of the `Take` tells how much it has read.
    decoder: MultiGzDecoder<io::Take<Stream>>,
    unpacked: u64,
    /// How much may be unpacked at any ratio.
    free: u64,
}

impl Gunzip {
    fn new(stream: Stream, free: u64) -> Self {
        Self {
            decoder: MultiGzDecoder::new(stream.take(u64::MAX)),
            unpacked: 0,
            free,
        }
    }

    fn check_ratio(&self) -> Result<()> {
        let packed = u64::MAX - self.decoder.get_ref().limit();
        if self.unpacked <= self.free.max(MAX_RATIO * packed) {
            return Ok(());
        }
        Err(Error::limit(format!(
            "{} of gzip data unpacks to over {}, past the limit of {MAX_RATIO} times its size; \
             if that is right, unpack it first",
            size(packed),
            size(self.unpacked)
        )))
    }
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.decoder.read(buffer).map_err(blame_the_data)?;
        self.unpacked += bytes as u64;
        self.check_ratio().map_err(io::Error::other)?;
        Ok(bytes)
    }
}

/// Makes the decoder's complaints errors of the input, and leaves failures to read as they are.
fn blame_the_data(error: io::Error) -> io::Error {
    let cause = match error.kind() {
        io::ErrorKind::UnexpectedEof => "the gzip data is cut short".into(),
        io::ErrorKind::InvalidInput => format!("the gzip data is bad: {error}"),
        _ => return error,
    };
    io::Error::other(Error::input(cause))
}
