//! Turns what a file holds into text: unpacks gzip, decodes UTF-16, and drops a byte-order mark.
//!
//! Bytes that are not UTF-8 are left as they are. Only names can hold them, and each name is decoded by itself.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::error::{Error, Result};
use crate::limits::size;
use crate::read::input::source::{Input, Source};

/// Once gzip has unpacked this many bytes, or the memory budget if that is less, its ratio is held to `MOST_RATIO`.
const FREE_BYTES: u64 = 256 << 20;
const MOST_RATIO: u64 = 100;

pub fn decode(source: &mut Source) -> Result<()> {
    if source.starts_with(b"\x1f\x8b")? {
        let free = FREE_BYTES.min(source.limits.max_memory());
        source.rewrap(|input| Gunzip {
            decoder: MultiGzDecoder::new(input.take(u64::MAX)),
            unpacked: 0,
            free,
        });
    }
    if source.starts_with(b"\xef\xbb\xbf")? {
        source.consume(3, 0);
    }
    match *source.peek(2)? {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] => {}
        [0xff, 0xfe, ..] | [b'\t'..=b'~', 0, ..] => transcode(source, UTF_16LE),
        [0xfe, 0xff, ..] | [0, b'\t'..=b'~', ..] => transcode(source, UTF_16BE),
        _ => {}
    }
    Ok(())
}

/// Reads the rest of the input in this encoding.
pub fn transcode(source: &mut Source, encoding: &'static Encoding) {
    source.rewrap(|input| {
        DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .strip_bom(true)
            .build(input)
    });
}

/// A name as UTF-8 or, if it is not that, as Windows-1252.
#[inline]
pub fn text(name: &[u8]) -> Cow<'_, str> {
    str::from_utf8(name).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(name).0,
        Cow::Borrowed,
    )
}

struct Gunzip {
    /// What is left of the `Take` tells how much it has read.
    decoder: MultiGzDecoder<io::Take<Input>>,
    unpacked: u64,
    free: u64,
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self
            .decoder
            .read(buffer)
            .map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => {
                    io::Error::other(Error::input("the gzip data is cut short"))
                }
                io::ErrorKind::InvalidInput => {
                    io::Error::other(Error::input(format!("the gzip data is bad: {error}")))
                }
                _ => error,
            })?;
        self.unpacked += bytes as u64;
        let packed = u64::MAX - self.decoder.get_ref().limit();
        if self.unpacked > self.free.max(MOST_RATIO * packed) {
            let (packed, unpacked) = (size(packed), size(self.unpacked));
            return Err(io::Error::other(Error::limit(format!(
                "{packed} of gzip data unpacks to over {unpacked}, past the limit of {MOST_RATIO} times its size; \
                 if that is right, unpack it first"
            ))));
        }
        Ok(bytes)
    }
}
