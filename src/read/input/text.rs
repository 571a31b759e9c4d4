//! What counts as white space, as the end of a line, and as a comment.

/// What a spreadsheet writes for a formula that failed.
const SPREADSHEET_ERRORS: [&[u8]; 7] = [
    b"#N/A", b"#REF!", b"#DIV/0!", b"#VALUE!", b"#NAME?", b"#NUM!", b"#NULL!",
];

/// The byte-order mark, in UTF-8.
pub const BOM: &[u8] = "\u{feff}".as_bytes();

/// White space as `scanf` knows it.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Whether `byte` is part of a line's ending: LF, CRLF or CR.
#[inline]
pub fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// How many of `bytes` come before a line's ending, up to `most`.
pub fn count_on_line<'a>(bytes: impl Iterator<Item = &'a u8>, most: usize) -> usize {
    let on_line = bytes.take(most).take_while(|&&byte| !ends_line(byte));
    on_line.count()
}

/// Whether `text` starts with what a spreadsheet writes for a formula that failed.
#[inline(always)]
pub fn is_spreadsheet_error(text: &[u8]) -> bool {
    let starts_with = |error: &&[u8]| text.starts_with(error);
    text.starts_with(b"#") && SPREADSHEET_ERRORS.iter().any(starts_with)
}

/// Whether a row is a comment.
#[inline(always)]
pub fn is_comment(row: &[u8]) -> bool {
    let row = row.trim_ascii_start();
    match row {
        // A column that is called "#".
        [b'#', b',' | b';', ..] => false,
        [b'#', ..] => !is_spreadsheet_error(row),
        [b'%', ..] | [b'/', b'/', ..] => true,
        _ => false,
    }
}
