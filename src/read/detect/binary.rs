//! Refuses what is not text at all, by name where its first bytes tell.

use crate::error::{Error, Result};
use crate::read::formats::refusal::foreign;
use crate::read::input::source::Source;

/// How many of the first bytes are searched for a zero, if they are there.
const HEAD: usize = 1 << 12;

/// What a tar archive has at this offset.
const TAR_MAGIC: &[u8] = b"ustar";
const TAR_MAGIC_OFFSET: usize = 257;

const UNTAR: &str =
    "unpack it with `tar xf`, and give the board's file (KONECT's is NAME/out.NAME)";

pub fn refuse_binary(source: &mut Source) -> Result<()> {
    let start = source.peek(1)?;
    let has_a_zero = start[..start.len().min(HEAD)].contains(&0);
    let at_the_magic = start.get(TAR_MAGIC_OFFSET..).unwrap_or_default();
    let error = match start {
        [b'P', b'K', 3, 4, ..] => foreign(
            "an xlsx or ods workbook, or another zip archive",
            "save the sheet as CSV, or unzip",
        ),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => foreign("an xls workbook", "save the sheet as CSV"),
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => compressed("bzip2 data", "bunzip2"),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => compressed("xz data", "unxz"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => compressed("Zstandard data", "unzstd"),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            foreign("a NumPy array", "write it with numpy.savetxt")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            foreign("UTF-32 text", "save it as UTF-8")
        }
        _ if has_a_zero && at_the_magic.starts_with(TAR_MAGIC) => foreign("a tar archive", UNTAR),
        _ if has_a_zero || start.starts_with(b"%PDF-") => {
            foreign("binary data", "give the board as text")
        }
        _ => return Ok(()),
    };
    Err(error.at_line(1))
}

/// The refusal of data that this `tool` unpacks.
fn compressed(name: &str, tool: &str) -> Error {
    foreign(
        name,
        &format!("use `{tool}` first; if it is a tar archive, {UNTAR}"),
    )
}
