//! Run-time dispatch. The crate is built for any x86-64; hot loops get a second copy that uses AVX2 and BMI.

/// Whether the vector paths may run. Setting `OUTPLAY_SCALAR` in the environment turns them off.
#[cfg(target_arch = "x86_64")]
#[inline]
pub fn has_avx2() -> bool {
    static FOUND: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
            && std::env::var_os("OUTPLAY_SCALAR").is_none()
    });
    *FOUND
}

/// Runs `work` compiled for the best instructions at hand. Only what is inlined into it gains, so mark the closure
/// and what it calls `#[inline(always)]`.
#[inline(always)]
pub fn tuned<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has these features.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Bit `i` of the result tells whether `bytes[i]` is `wanted`.
#[inline(always)]
pub fn matches(bytes: &[u8; 16], wanted: u8) -> u16 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the load reads exactly `bytes`, and SSE2 is part of x86-64.
    return unsafe {
        use std::arch::x86_64::*;
        _mm_movemask_epi8(_mm_cmpeq_epi8(
            _mm_loadu_si128(bytes.as_ptr().cast()),
            _mm_set1_epi8(wanted as i8),
        )) as u16
    };
    #[cfg(not(target_arch = "x86_64"))]
    matches_in_words(bytes, wanted)
}

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn matches_in_words(bytes: &[u8; 16], wanted: u8) -> u16 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let half = |word: u64| {
        let difference = word ^ u64::from_le_bytes([wanted; 8]);
        let zeros = !(((difference & LOW) + LOW) | difference | LOW);
        ((zeros >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16
    };
    let both = u128::from_le_bytes(*bytes);
    half(both as u64) | half((both >> 64) as u64) << 8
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
        }
    }
}
