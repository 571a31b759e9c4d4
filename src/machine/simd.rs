//! Run-time dispatch. The crate is built for any x86-64; hot loops get a second copy that uses AVX2 and BMI.

/// The bytes that are compared at once, on any processor.
pub const WINDOW: usize = 16;

/// Whether the vector paths may run. Setting `OUTPLAY_SCALAR` in the environment turns them off.
#[cfg(target_arch = "x86_64")]
#[inline]
pub fn has_avx2() -> bool {
    static ALLOWED: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        processor_has_avx2() && std::env::var_os("OUTPLAY_SCALAR").is_none()
    });
    *ALLOWED
}

/// Whether the processor has every feature that a `#[target_feature]` in this crate enables.
#[cfg(target_arch = "x86_64")]
fn processor_has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

/// Whether a test of a vector path can run here. If not, it says so past the harness's capture; with
/// `OUTPLAY_TEST_ALL` set, that is a failure.
#[cfg(all(test, target_arch = "x86_64"))]
pub fn can_test_avx2(test: &str) -> bool {
    use std::io::Write;

    if processor_has_avx2() {
        return true;
    }
    let cause = "the processor lacks AVX2";
    assert!(std::env::var_os("OUTPLAY_TEST_ALL").is_none(), "{cause}");
    let note = format!("skipped {test}: {cause}\n");
    std::io::stderr().write_all(note.as_bytes()).unwrap();
    false
}

/// Runs `work` compiled for the best instructions at hand. Only what is inlined into it gains, so mark the closure
/// and what it calls `#[inline(always)]`.
#[inline(always)]
pub fn tuned<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: the processor has the features.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// The first bytes of `text`, with zeros for those that it lacks.
#[inline(always)]
pub fn window(text: &[u8]) -> [u8; WINDOW] {
    text.first_chunk().copied().unwrap_or_else(|| padded(text))
}

#[cold]
fn padded(short: &[u8]) -> [u8; WINDOW] {
    let mut window = [0; WINDOW];
    window[..short.len()].copy_from_slice(short);
    window
}

/// Bit `i` of the result tells whether `bytes[i]` is less than `bound`, which is a power of two.
#[inline(always)]
pub fn below(bytes: &[u8; WINDOW], bound: u8) -> u16 {
    debug_assert!(bound.is_power_of_two());
    let high_bits = bytes.map(|byte| byte & !(bound - 1));
    matches(&high_bits, 0)
}

/// Bit `i` of the result tells whether `bytes[i]` is `wanted`.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn matches(bytes: &[u8; WINDOW], wanted: u8) -> u16 {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_movemask_epi8, _mm_set1_epi8};

    let bytes = bytemuck::cast(*bytes);
    // SAFETY: SSE2 is part of x86-64.
    unsafe {
        let is_equal = _mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted as i8));
        _mm_movemask_epi8(is_equal) as u16
    }
}

/// Bit `i` of the result tells whether `bytes[i]` is `wanted`.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn matches(bytes: &[u8; WINDOW], wanted: u8) -> u16 {
    matches_in_words(bytes, wanted)
}

/// `matches` in ordinary registers, eight bytes at a time (SWAR).
#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn matches_in_words(bytes: &[u8; WINDOW], wanted: u8) -> u16 {
    /// All but the top bit of each byte.
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    /// Multiplying by this gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let matches_in = |word: u64| {
        let difference = word ^ u64::from_le_bytes([wanted; 8]);
        // The sum carries into a byte's top bit if any other bit is set, and never into the next byte.
        let differs = ((difference & LOW_BITS) + LOW_BITS) | difference;
        let top_bits = !(differs | LOW_BITS);
        let lowest_bits = top_bits >> (u8::BITS - 1);
        (lowest_bits.wrapping_mul(GATHER) >> (u64::BITS - u8::BITS)) as u8
    };
    let both = u128::from_le_bytes(*bytes);
    let low = matches_in(both as u64);
    let high = matches_in((both >> u64::BITS) as u64);
    u16::from_le_bytes([low, high])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    /// The bytes at which a carry or a sign could go wrong.
    const BYTES: &[u8] = &[0, 1, 127, 128, 255];

    proptest! {
        #![proptest_config(crate::testing::config(500))]

        #[test]
        fn matching_agrees_with_a_loop(
            bytes in prop::array::uniform16(select(BYTES)),
            wanted in select(BYTES),
        ) {
            let expected: u16 = (0..16).map(|i| u16::from(bytes[i] == wanted) << i).sum();
            prop_assert_eq!(super::matches(&bytes, wanted), expected);
            prop_assert_eq!(super::matches_in_words(&bytes, wanted), expected);

            let expected: u16 = (0..16).map(|i| u16::from(bytes[i] < 128) << i).sum();
            prop_assert_eq!(super::below(&bytes, 128), expected);
        }
    }
}
