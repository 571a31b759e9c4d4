//! Refuses what is not text at all, by name where its first bytes tell.

use crate::error::Result;
use crate::read::formats::refusal::foreign;
use crate::read::input::source::Source;

/// How many of the first bytes are searched for a zero, if they are there.
const HEAD: usize = 1 << 12;

const UNPACK: &str = "unpack it first";

pub fn refuse_binary(source: &mut Source) -> Result<()> {
    let start = source.peek(1)?;
    let has_a_zero = start[..start.len().min(HEAD)].contains(&0);
    let error = match start {
        [b'P', b'K', 3, 4, ..] => foreign(
            "an xlsx or ods workbook, or another zip archive",
            "save the sheet as CSV, or unzip",
        ),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => foreign("an xls workbook", "save the sheet as CSV"),
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => foreign("bzip2 data", UNPACK),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => foreign("xz data", UNPACK),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => foreign("Zstandard data", UNPACK),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            foreign("a NumPy array", "write it with numpy.savetxt")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            foreign("UTF-32 text", "save it as UTF-8")
        }
        _ if has_a_zero || start.starts_with(b"%PDF-") => {
            foreign("binary data", "give the board as text")
        }
        _ => return Ok(()),
    };
    Err(error.at_line(1))
}
