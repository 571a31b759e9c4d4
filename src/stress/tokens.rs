//! Holds an output against its answer, token by token.

/// What rounding may add to the difference of two decimals, so that one of exactly the tolerance passes.
const ROUNDING: f64 = 1e-15;

/// How two tokens may differ, and still match.
#[derive(Clone, Copy, Default)]
pub struct Leniency {
    pub ignores_case: bool,
    /// The error that is allowed in a number, absolute or relative, whichever is more.
    pub tolerance: Option<f64>,
}

/// The first place at which two outputs differ. A token is `None` where its output has ended.
pub struct Difference<'a> {
    /// Counted from 0.
    pub index: usize,
    pub expected: Option<&'a [u8]>,
    pub got: Option<&'a [u8]>,
}

/// The runs between white space.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = text.split(u8::is_ascii_whitespace);
    pieces.filter(|piece| !piece.is_empty())
}

pub fn is_blank(text: &[u8]) -> bool {
    tokens(text).next().is_none()
}

impl Difference<'_> {
    /// If so, it is no matter of rounding.
    pub fn is_of_integers(&self) -> bool {
        let is_integer = |token: &[u8]| {
            token
                .iter()
                .all(|byte| byte.is_ascii_digit() || *byte == b'-')
        };
        self.expected.is_some_and(is_integer) && self.got.is_some_and(is_integer)
    }
}

impl Leniency {
    pub fn first_difference<'a>(self, expected: &'a [u8], got: &'a [u8]) -> Option<Difference<'a>> {
        let mut expected = tokens(expected);
        let mut got = tokens(got);
        for index in 0.. {
            match (expected.next(), got.next()) {
                (None, None) => break,
                (Some(expected), Some(got)) if self.matches(expected, got) => {}
                (expected, got) => {
                    return Some(Difference {
                        index,
                        expected,
                        got,
                    });
                }
            }
        }
        None
    }

    fn matches(self, expected: &[u8], got: &[u8]) -> bool {
        if expected == got {
            return true;
        }
        let Ok(expected) = str::from_utf8(expected) else {
            return false;
        };
        let Ok(got) = str::from_utf8(got) else {
            return false;
        };
        if self.ignores_case && expected.to_lowercase() == got.to_lowercase() {
            return true;
        }
        self.tolerance
            .is_some_and(|tolerance| is_close(expected, got, tolerance))
    }
}

fn is_close(expected: &str, got: &str, tolerance: f64) -> bool {
    // Long integers would be rounded as doubles.
    if let Ok(expected) = expected.parse::<i128>()
        && let Ok(got) = got.parse::<i128>()
    {
        let scale = expected.unsigned_abs().max(1) as f64;
        return expected.abs_diff(got) as f64 <= tolerance * scale;
    }
    if let Some(expected) = number(expected)
        && let Some(got) = number(got)
    {
        let scale = expected.abs().max(1.0);
        return (expected - got).abs() <= (tolerance + ROUNDING) * scale;
    }
    false
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differs_at(leniency: Leniency, expected: &str, got: &str) -> Option<usize> {
        let difference = leniency.first_difference(expected.as_bytes(), got.as_bytes());
        difference.map(|difference| difference.index)
    }

    #[test]
    fn only_white_space_is_free_by_default() {
        let strict = Leniency::default();
        assert_eq!(differs_at(strict, "1 2\n3\n", " 1\r\n2\t3"), None);
        assert_eq!(differs_at(strict, "1 2", "1"), Some(1));
        assert_eq!(differs_at(strict, "1 2", "1 2 3"), Some(2));
        assert_eq!(differs_at(strict, "1 YES", "1 Yes"), Some(1));
        assert_eq!(differs_at(strict, "1", "1.0"), Some(0));
        assert!(strict.first_difference(b"\xfe", b"\xff").is_some());
    }

    #[test]
    fn case_may_be_ignored() {
        let lenient = Leniency {
            ignores_case: true,
            tolerance: None,
        };
        assert_eq!(differs_at(lenient, "YES ДА", "yEs да"), None);
        assert_eq!(differs_at(lenient, "YES", "NO"), Some(0));
    }

    #[test]
    fn no_tolerance_at_all_still_tells_long_integers_apart() {
        let exact = Leniency {
            ignores_case: false,
            tolerance: Some(0.0),
        };
        assert_eq!(
            differs_at(exact, "1 1000000000000000001", "1.0 1000000000000000002"),
            Some(1)
        );
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative() {
        let lenient = Leniency {
            ignores_case: false,
            tolerance: Some(1e-6),
        };
        for (expected, got, matches) in [
            ("0.300000", "0.300001", true),
            ("0.300000", "0.3000011", false),
            ("0", "-0.0000004", true),
            ("-2000000", "-2.000002e6", true),
            ("2000000", "2000003", false),
            ("1", "nan", false),
            ("1e308", "inf", false),
            ("inf", "inf", true),
            ("YES", "yes", false),
        ] {
            assert_eq!(
                differs_at(lenient, expected, got).is_none(),
                matches,
                "{expected} {got}"
            );
        }
    }
}
