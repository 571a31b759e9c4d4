//! Shows a state that has no `Debug`, by what it gives a hasher. For a derived `Hash` that is its fields, in order.

use std::hash::{Hash, Hasher};

/// What `Hash` writes after the bytes of a string.
const END_OF_STRING: u8 = 0xff;

/// One field as itself, and several in brackets: `7`, or `(3, [1, 2], "a")`.
pub fn fields(state: &impl Hash) -> String {
    let mut recorder = Recorder(Vec::new());
    state.hash(&mut recorder);
    let mut rest = &recorder.0[..];
    let mut fields = Vec::new();
    while let Some(field) = next_field(&mut rest) {
        fields.push(field);
    }
    match &fields[..] {
        [only] => only.clone(),
        all => format!("({})", all.join(", ")),
    }
}

/// One call of the hasher.
enum Write {
    Number(String),
    Byte(u8),
    /// A `usize`, which is also how a list's length is written.
    Size(usize),
    Bytes(Vec<u8>),
}

fn next_field(writes: &mut &[Write]) -> Option<String> {
    let (field, rest) = match *writes {
        [] => return None,
        [Write::Size(len), Write::Bytes(bytes), rest @ ..] if is_list(*len, bytes) => {
            (list(bytes, *len), rest)
        }
        [Write::Bytes(text), Write::Byte(END_OF_STRING), rest @ ..] => {
            (format!("{:?}", String::from_utf8_lossy(text)), rest)
        }
        [Write::Bytes(bytes), rest @ ..] => (format!("{bytes:?}"), rest),
        [Write::Number(number), rest @ ..] => (number.clone(), rest),
        [Write::Byte(byte), rest @ ..] => (byte.to_string(), rest),
        [Write::Size(size), rest @ ..] => (size.to_string(), rest),
    };
    *writes = rest;
    Some(field)
}

/// Whether these are the bytes of `len` integers.
fn is_list(len: usize, bytes: &[u8]) -> bool {
    [1, 2, 4, 8]
        .iter()
        .any(|&width| len.checked_mul(width) == Some(bytes.len()))
}

/// The hasher is not told whether the integers have a sign, so they are shown without.
fn list(bytes: &[u8], len: usize) -> String {
    let width = bytes.len().checked_div(len).unwrap_or(1);
    let number = |bytes: &[u8]| match *bytes {
        [a] => u64::from(a),
        [a, b] => u16::from_ne_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_ne_bytes([a, b, c, d]).into(),
        _ => bytemuck::pod_read_unaligned(bytes),
    };
    let numbers: Vec<u64> = bytes.chunks(width).map(number).collect();
    format!("{numbers:?}")
}

struct Recorder(Vec<Write>);

macro_rules! write_numbers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(&mut self, number: $type) {
            self.0.push(Write::Number(number.to_string()));
        }
    )*};
}

impl Hasher for Recorder {
    write_numbers!(write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);
    write_numbers!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_i128: i128, write_isize: isize);

    fn write_u8(&mut self, byte: u8) {
        self.0.push(Write::Byte(byte));
    }

    fn write_usize(&mut self, size: usize) {
        self.0.push(Write::Size(size));
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.push(Write::Bytes(bytes.to_vec()));
    }

    fn finish(&self) -> u64 {
        0
    }
}

#[cfg(test)]
mod tests {
    use super::fields;

    #[test]
    fn a_derived_hash_shows_the_fields() {
        #[derive(Hash)]
        struct Board {
            pits: [u16; 3],
            name: &'static str,
            lead: i32,
            turn: u8,
        }
        let board = Board {
            pits: [4, 0, 300],
            name: "é",
            lead: -2,
            turn: 255,
        };
        assert_eq!(fields(&board), r#"([4, 0, 300], "é", -2, 255)"#);
        assert_eq!(fields(&7u64), "7");
        assert_eq!(fields(&(3usize, "abcde")), r#"(3, "abcde")"#);
        assert_eq!(fields(&Vec::<u8>::new()), "[]");
        assert_eq!(fields(&()), "()");
    }
}
