//! Both paths against the ids that were written, and against each other on damaged text.

use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::testing::config;

const MAX_LINES: usize = if cfg!(miri) { 100 } else { 400 };
const SEPARATORS: &[u8] = b" \t,";

/// Bytes to damage a text with: its own, and those next to the digits.
const DAMAGE: &[u8] = b"0009 \t,\r\n-/:a\xb0";

type Pairs = Vec<[u32; 2]>;

/// Lines of text, and the ids on them.
#[derive(Clone, Debug)]
struct Written {
    layout: Layout,
    text: String,
    pairs: Pairs,
}

#[derive(Clone, Debug)]
struct Line {
    pair: [u32; 2],
    weight: u32,
    end: &'static str,
}

impl Written {
    fn new(layout: Layout, lines: &[Line]) -> Self {
        let separator = char::from(layout.separator);
        let mut text = String::new();
        for line in lines {
            if let Some(tag) = layout.tag {
                write!(text, "{}{separator}", char::from(tag)).unwrap();
            }
            write!(text, "{}{separator}{}", line.pair[0], line.pair[1]).unwrap();
            if layout.weighted {
                write!(text, "{separator}{}", line.weight).unwrap();
            }
            text.push_str(line.end);
        }
        let pairs = lines.iter().map(|line| line.pair).collect();
        Self {
            layout,
            text,
            pairs,
        }
    }

    fn damaged(&self, place: Index, byte: u8) -> Vec<u8> {
        let mut text = self.text.clone().into_bytes();
        if !text.is_empty() {
            *place.get_mut(&mut text) = byte;
        }
        text
    }
}

/// Ids up to `max_id`, with each number of digits about as likely as any other.
fn ids(max_id: u32) -> impl Strategy<Value = u32> {
    (0..=max_id, 0..=max_id.ilog10()).prop_map(|(id, dropped)| id / 10u32.pow(dropped))
}

/// Lines of which the given share ends in a space, which only the scalar path takes.
fn lines(max_id: u32, spaced: f64) -> impl Strategy<Value = Line> {
    const ENDS: [[&str; 2]; 2] = [["\n", "\r\n"], [" \n", " \r\n"]];
    let ends = (prop::bool::weighted(spaced), 0..2usize);
    let ends = ends.prop_map(|(spaced, style)| ENDS[usize::from(spaced)][style]);
    let fields = ([ids(max_id), ids(max_id)], 1..=max_id, ends);
    fields.prop_map(|(pair, weight, end)| Line { pair, weight, end })
}

fn layouts() -> impl Strategy<Value = Layout> {
    let tags = prop::option::weighted(0.15, Just(b'a'));
    let fields = (tags, select(SEPARATORS), prop::bool::weighted(0.2));
    fields.prop_map(|(tag, separator, weighted)| Layout {
        tag,
        separator,
        weighted,
    })
}

fn any_written() -> impl Strategy<Value = Written> {
    (layouts(), 0..u32::BITS).prop_flat_map(|(layout, spare_bits)| {
        let lines = vec(lines(u32::MAX >> spare_bits, 0.001), 0..MAX_LINES);
        lines.prop_map(move |lines| Written::new(layout, &lines))
    })
}

/// The length that a parser takes, and the ids that it finds.
fn run(parser: impl FnOnce(&mut Pairs) -> usize) -> (usize, Pairs) {
    let mut pairs = Vec::new();
    let bytes = parser(&mut pairs);
    (bytes, pairs)
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn what_is_written_is_read(
        written in any_written(),
        place in any::<Index>(),
        byte in select(DAMAGE),
        max_lines in 0..MAX_LINES * 3 / 2,
    ) {
        let layout = written.layout;
        let text = written.text.as_bytes();
        let all = (text.len(), written.pairs.clone());
        prop_assert_eq!(&run(|out| parse(text, layout, usize::MAX, out)), &all);
        prop_assert_eq!(&run(|out| parse_scalar(text, layout, usize::MAX, out)), &all);

        let text = written.damaged(place, byte);
        prop_assert_eq!(
            run(|out| parse(&text, layout, max_lines, out)),
            run(|out| parse_scalar(&text, layout, max_lines, out))
        );
    }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn a_word_of_digits_is_read_as_digit_by_digit(
        digits in "[0-9]{0,11}",
        rest in vec(select(DAMAGE), 0..10),
    ) {
        let text = [digits.as_bytes(), &rest].concat();
        let mut by_word = &text[..];
        let mut by_digit = &text[..];
        prop_assert_eq!(weighted::take_id(&mut by_word), take_number(&mut by_digit));
        prop_assert_eq!(by_word, by_digit);
    }

    #[test]
    fn a_weight_is_the_double_that_the_standard_library_reads(number in "[0-9]{1,11}(\\.[0-9]{0,9})?") {
        let text = format!("{number}\n1 2 3\n1 2 3\n");
        let mut rest = text.as_bytes();
        prop_assert_eq!(weighted::take_weight(&mut rest), number.parse().ok());
        prop_assert_eq!(rest, &text.as_bytes()[number.len()..]);
    }
}

#[test]
fn weights_are_kept_up_to_a_doubtful_line() {
    let layout = Layout {
        weighted: true,
        ..Layout::PLAIN
    };
    let plain = "1 2 0\n30 40 2.5\r\n5 6 9007199254740991 \n7 8 007\n";
    for doubtful in [
        "-1\n",
        "1e3\n",
        "1.2.3\n",
        ".\n",
        "9007199254740993\n",
        "1 2\n",
        "\n",
        "1",
    ] {
        let text = format!("{plain}1 2 {doubtful}");
        let mut weights = Vec::new();
        let found = run(|out| weighted::parse(text.as_bytes(), layout, 9, out, &mut weights));
        assert_eq!(
            found,
            (plain.len(), vec![[1, 2], [30, 40], [5, 6], [7, 8]]),
            "{doubtful:?}"
        );
        assert_eq!(weights, [0.0, 2.5, 9007199254740991.0, 7.0]);
    }
}

#[test]
fn doubtful_lines_are_left_to_the_caller() {
    for line in [
        "01 2\n",
        "1 4294967296\n",
        "1  2\n",
        "1 2 3\n",
        "1 2\r",
        "1 2",
        "-1 2\n",
    ] {
        let found = run(|out| parse(line.as_bytes(), Layout::PLAIN, 1, out));
        assert_eq!(found, (0, vec![]), "{line:?}");
    }
}

/// These call the vector path itself, whatever `OUTPLAY_SCALAR` says.
#[cfg(target_arch = "x86_64")]
mod vector {
    use super::*;
    use crate::machine::simd::can_test_avx2;

    /// Text that is no line, and lets the last stretch reach past the last line.
    const FILLER: [u8; 2048] = [b'#'; _];

    /// Lines of which the vector path must take every one.
    fn plain_written() -> impl Strategy<Value = Written> {
        (select(SEPARATORS), 1..=8u32).prop_flat_map(|(separator, digits)| {
            let layout = Layout {
                separator,
                ..Layout::PLAIN
            };
            let lines = vec(lines(10u32.pow(digits) - 1, 0.0), 1..MAX_LINES);
            lines.prop_map(move |lines| Written::new(layout, &lines))
        })
    }

    #[test]
    fn it_takes_every_plain_line() {
        if !can_test_avx2("pairs::it_takes_every_plain_line") {
            return;
        }
        proptest!(config(500), |(written in plain_written())| {
            let text = [written.text.as_bytes(), &FILLER].concat();
            let separator = written.layout.separator;
            // SAFETY: the processor has the features.
            let found = run(|out| unsafe { avx2::parse_stretches(&text, separator, usize::MAX, out) });
            prop_assert_eq!(found, (written.text.len(), written.pairs));
        });
    }

    #[test]
    fn it_agrees_with_the_scalar_path() {
        if !can_test_avx2("pairs::it_agrees_with_the_scalar_path") {
            return;
        }
        proptest!(config(2000), |(
            written in plain_written(),
            place in any::<Index>(),
            byte in select(DAMAGE),
            max_lines in 0..MAX_LINES * 3 / 2,
        )| {
            let layout = written.layout;
            let text = [&written.damaged(place, byte)[..], &FILLER].concat();
            // SAFETY: the processor has the features.
            let found = run(|out| unsafe { avx2::parse(&text, layout, max_lines, out) });
            prop_assert_eq!(found, run(|out| parse_scalar(&text, layout, max_lines, out)));
        });
    }
}
