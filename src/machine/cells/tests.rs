//! Both paths against the numbers that were written, and against each other on damaged text.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::testing::config;

const MAX_NUMBERS: usize = if cfg!(miri) { 60 } else { 300 };
const GAPS: &[&str] = &[" ", " ", " ", "\t", "  ", "\n", "\r\n"];

/// Bytes to damage a text with. The last two have the low bits of a space.
const DAMAGE: &[u8] = b"099 \r-x\0\xa0";

/// Text, and the bytes of the numbers in it.
#[derive(Clone, Debug)]
struct Written {
    text: String,
    cells: Vec<u8>,
}

impl Written {
    /// What a parser gives that takes it all.
    fn all(&self) -> (Taken, Vec<u8>) {
        let bytes = self.text.len();
        let lines = self.text.matches('\n').count() as u64;
        (Taken { bytes, lines }, self.cells.clone())
    }

    fn damaged(&self, place: Index, byte: u8) -> Vec<u8> {
        let mut text = self.text.clone().into_bytes();
        *place.get_mut(&mut text) = byte;
        text
    }
}

fn written(numbers: impl Strategy<Value = i32>) -> impl Strategy<Value = Written> {
    vec((numbers, select(GAPS)), 1..MAX_NUMBERS).prop_map(|items| {
        let mut text = String::new();
        let mut cells = Vec::new();
        for (number, gap) in items {
            text.push_str(&number.to_string());
            text.push_str(gap);
            cells.push(number as u8);
        }
        Written { text, cells }
    })
}

/// The numbers that the vector path takes.
fn short_numbers() -> impl Strategy<Value = i32> {
    (0..100i32, 0..5u32).prop_map(|(number, halvings)| number >> halvings)
}

fn mostly_short_numbers() -> impl Strategy<Value = i32> {
    prop_oneof![80 => short_numbers(), 2 => 0..=i32::from(LARGEST), 1 => Just(-1)]
}

fn run(parser: impl FnOnce(&mut Vec<u8>) -> Taken) -> (Taken, Vec<u8>) {
    let mut cells = Vec::new();
    let taken = parser(&mut cells);
    (taken, cells)
}

fn run_scalar(text: &[u8], max_numbers: usize) -> (Taken, Vec<u8>) {
    let mut taken = Taken::default();
    let mut cells = Vec::new();
    parse_scalar(text, max_numbers, &mut taken, &mut cells);
    (taken, cells)
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn what_is_written_is_read(written in written(mostly_short_numbers())) {
        let text = written.text.as_bytes();
        prop_assert_eq!(run(|out| parse(text, usize::MAX, out)), written.all());
        prop_assert_eq!(run_scalar(text, usize::MAX), written.all());
    }
}

#[test]
fn doubtful_numbers_are_left_to_the_caller() {
    for text in ["254 ", "1000 ", "-2 ", "-10 ", "7", "7x ", "\r7 "] {
        let found = run(|out| parse(text.as_bytes(), 1, out));
        assert_eq!(found, (Taken::default(), vec![]), "{text:?}");
    }
}

/// These call the vector path itself, whatever `OUTPLAY_SCALAR` says.
#[cfg(target_arch = "x86_64")]
mod vector {
    use super::*;
    use crate::machine::simd::can_test_avx2;

    /// Lets the last vector reach past the last number.
    const FILLER: [u8; 64] = [b' '; _];

    #[test]
    fn it_takes_every_short_number() {
        if !can_test_avx2("cells::it_takes_every_short_number") {
            return;
        }
        proptest!(config(500), |(written in written(short_numbers()))| {
            let text = [written.text.as_bytes(), &FILLER].concat();
            let (mut taken, mut cells) = run_scalar(&text, 1);
            // SAFETY: the processor has the features.
            unsafe { avx2::parse_vectors(&text, usize::MAX, &mut taken, &mut cells) };
            let (all, expected) = written.all();
            prop_assert_eq!(cells, expected);
            prop_assert_eq!(taken.lines, all.lines);
            prop_assert!(taken.bytes >= all.bytes);
        });
    }

    #[test]
    fn it_agrees_with_the_scalar_path() {
        if !can_test_avx2("cells::it_agrees_with_the_scalar_path") {
            return;
        }
        proptest!(config(4000), |(
            written in written(mostly_short_numbers()),
            place in any::<Index>(),
            byte in select(DAMAGE),
            max_numbers in 0..MAX_NUMBERS * 4 / 3,
        )| {
            let text = written.damaged(place, byte);
            // SAFETY: the processor has the features.
            let found = run(|out| unsafe { avx2::parse(&text, max_numbers, out) });
            prop_assert_eq!(found, run_scalar(&text, max_numbers));
        });
    }
}
