//! The ways in which a text reaches a reader: any line ending, any encoding, perhaps packed, and in small pieces.

use std::io::{self, Cursor, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Debug)]
pub struct Saving {
    line_ending: &'static str,
    ends_last_line: bool,
    encoding: Encoding,
    is_packed: bool,
    /// The sizes of the pieces, which repeat.
    pieces: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Le,
    Utf16Be,
    Latin1,
}

prop_compose! {
    pub fn any_saving()(
        line_ending in select(&["\n", "\r\n", "\r"][..]),
        ends_last_line in any::<bool>(),
        encoding in select(Encoding::ALL),
        is_packed in proptest::bool::weighted(0.25),
        pieces in vec(1..40usize, 1..20),
    ) -> Saving {
        Saving { line_ending, ends_last_line, encoding, is_packed, pieces }
    }
}

impl Saving {
    pub fn of(&self, mut text: &str) -> Drip {
        if !self.ends_last_line {
            text = text.trim_end_matches('\n');
        }
        let mut bytes = self.encoding.encode(text.replace('\n', self.line_ending));
        if self.is_packed {
            bytes = gzip(&bytes);
        }
        Drip {
            bytes: Cursor::new(bytes),
            pieces: self.pieces.clone(),
        }
    }
}

impl Encoding {
    const ALL: &[Self] = &[
        Self::Utf8,
        Self::Utf8WithMark,
        Self::Utf16Le,
        Self::Utf16Be,
        Self::Latin1,
    ];

    fn encode(self, text: String) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        let is_xml = text.starts_with('<');
        match self {
            // XML that declares no encoding must be Unicode.
            Self::Latin1 if !is_xml => text.chars().map(|letter| letter as u8).collect(),
            Self::Utf8 | Self::Latin1 => text.into(),
            Self::Utf8WithMark => marked.into(),
            Self::Utf16Le => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Hands over a few bytes at a time, as a slow pipe does.
pub struct Drip {
    bytes: Cursor<Vec<u8>>,
    pieces: Vec<usize>,
}

impl Read for Drip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.pieces.rotate_left(1);
        let most = buffer.len().min(self.pieces[0]);
        self.bytes.read(&mut buffer[..most])
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
