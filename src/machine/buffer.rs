//! Large buffers: allocation that fails with an error, huge pages, prefetching, and sharing among threads.

use std::sync::atomic::AtomicU32;

use bytemuck::Zeroable;
use bytemuck::allocation::{try_zeroed_vec, zeroed_vec};

use crate::error::{Error, Result};
use crate::limits::{KIB, MIB, size};

/// A transparent huge page of Linux, where ordinary pages have 4 KiB.
const HUGE_PAGE: usize = 2 * MIB as usize;

/// Room enough for what the allocator puts before a buffer.
const ALLOCATOR_HEADER: usize = 64;

/// A buffer of this size has proved large, and is likely to grow much further.
const LARGE: usize = 256 * KIB as usize;

/// From this size on, glibc always maps a buffer by itself, and then grows it by remapping, without a copy.
const ALWAYS_MAPPED: usize = 32 * MIB as usize;

/// `len` zeros. Pages are not touched until they are used.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    let Ok(mut buffer) = try_zeroed_vec(whole_pages::<T>(len)) else {
        return Err(refused::<T>(len));
    };
    buffer.truncate(len);
    prefer_huge_pages(&buffer);
    Ok(buffer)
}

/// The most bytes to ask [`zeroed`] for, if it may take no more than `room`.
pub fn max_zeroed(room: usize) -> usize {
    let whole_pages = room - room % HUGE_PAGE;
    let mapped = if whole_pages == 0 { room } else { whole_pages };
    mapped.saturating_sub(ALLOCATOR_HEADER)
}

/// `len` zeros that the memory budget has allowed for already.
pub fn afforded<T: Zeroable>(len: usize) -> Vec<T> {
    let mut buffer = zeroed_vec(whole_pages::<T>(len));
    buffer.truncate(len);
    prefer_huge_pages(&buffer);
    buffer
}

/// Makes room for `more` items, in amortised constant time for each.
#[inline]
pub fn reserve<T>(buffer: &mut Vec<T>, more: usize) -> Result<()> {
    if buffer.capacity() - buffer.len() >= more {
        return Ok(());
    }
    grow(buffer, more)
}

/// [`reserve`] for a stack whose memory should follow its length: it neither leaps nor takes huge pages.
#[inline]
pub fn reserve_stack<T>(stack: &mut Vec<T>, more: usize) -> Result<()> {
    let wanted = stack.len().saturating_add(more);
    stack.try_reserve(more).map_err(|_| refused::<T>(wanted))
}

/// Frees most of what a large stack no longer needs. Calling it often takes amortised constant time for each item.
pub fn trim_stack<T>(stack: &mut Vec<T>) {
    let is_large = stack.capacity() * size_of::<T>() > LARGE;
    if is_large && stack.len() < stack.capacity() / 4 {
        stack.shrink_to(2 * stack.len());
    }
}

fn grow<T>(buffer: &mut Vec<T>, more: usize) -> Result<()> {
    let more = more.max(min_growth(buffer));
    let capacity = whole_pages::<T>(buffer.len().saturating_add(more));
    if buffer.try_reserve_exact(capacity - buffer.len()).is_err() {
        return Err(refused::<T>(capacity));
    }
    prefer_huge_pages(buffer);
    Ok(())
}

/// A small buffer doubles. One that proves large leaps to where it is never copied again. From there it grows by
/// halves, since unused room counts against `ulimit`.
fn min_growth<T>(items: &[T]) -> usize {
    let bytes = size_of_val(items);
    if bytes < LARGE {
        items.len()
    } else if bytes < ALWAYS_MAPPED / 2 {
        ALWAYS_MAPPED / size_of::<T>()
    } else {
        items.len() / 2
    }
}

/// A capacity of at least `len`. With the allocator's header, a large one fills whole huge pages, so Linux aligns it.
fn whole_pages<T>(len: usize) -> usize {
    let bytes = len.saturating_mul(size_of::<T>());
    let mapped = bytes.saturating_add(ALLOCATOR_HEADER);
    if mapped <= HUGE_PAGE {
        return len;
    }
    match mapped.checked_next_multiple_of(HUGE_PAGE) {
        Some(mapped) => (mapped - ALLOCATOR_HEADER) / size_of::<T>(),
        None => len,
    }
}

pub(super) fn refused<T>(len: usize) -> Error {
    let bytes = (len as u64).saturating_mul(size_of::<T>() as u64);
    Error::limit(format!("the system refused {} of memory", size(bytes)))
}

/// Huge pages make a large buffer much cheaper to touch for the first time, and to read at random.
#[cfg(all(target_os = "linux", not(miri)))]
#[allow(clippy::ptr_arg)] // The advice covers the capacity, which a slice does not know.
fn prefer_huge_pages<T>(buffer: &Vec<T>) {
    use rustix::mm::{Advice, madvise};

    let bytes = buffer.capacity() * size_of::<T>();
    if bytes < HUGE_PAGE {
        return;
    }
    let start = buffer.as_ptr().cast::<u8>().cast_mut();
    let into_page = start.addr() % rustix::param::page_size();
    let first_page = start.wrapping_sub(into_page);
    // SAFETY: this advice changes no contents and no access rights, so it is harmless for the parts of the first and
    // last page that lie outside the buffer. Covering them keeps the mapping whole, which remapping needs.
    let _ = unsafe { madvise(first_page.cast(), into_page + bytes, Advice::LinuxHugepage) };
}

#[cfg(not(all(target_os = "linux", not(miri))))]
fn prefer_huge_pages<T>(_: &[T]) {}

/// Asks for `items[index]` to be brought into the cache. Any index will do.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    prefetch_address(items.as_ptr().wrapping_add(index).cast());
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch_address(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    // SAFETY: a prefetch is a hint that never faults, and SSE is part of x86-64.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
}

#[cfg(all(target_arch = "aarch64", not(miri)))]
#[inline(always)]
fn prefetch_address(address: *const i8) {
    // SAFETY: a prefetch is a hint that never faults.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address,
            options(nostack, readonly, preserves_flags),
        );
    }
}

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", not(miri)))))]
#[inline(always)]
fn prefetch_address(_: *const i8) {}

/// Lets threads write to one buffer for as long as it is borrowed.
pub fn shared(items: &mut [u32]) -> &[AtomicU32] {
    const { assert!(align_of::<AtomicU32>() == align_of::<u32>()) };
    let atomics = std::ptr::from_mut(items) as *const [AtomicU32];
    // SAFETY: the two types have one size and alignment, and the exclusive borrow rules out any plain access.
    unsafe { &*atomics }
}

/// The same for scores. Where an atomic needs more alignment than they have, it leaves the first and the last out.
#[cfg(not(target_family = "wasm"))]
pub fn shared_scores(scores: &mut [i64]) -> &[std::sync::atomic::AtomicI64] {
    // SAFETY: any 64 bits are valid as either type, and the exclusive borrow rules out any plain access.
    let (_, atomics, _) = unsafe { scores.align_to_mut() };
    atomics
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn only_a_large_capacity_is_rounded_up_to_huge_pages() {
        assert_eq!(whole_pages::<u32>(1000), 1000);
        let two_pages = 2 * HUGE_PAGE - ALLOCATOR_HEADER;
        assert_eq!(whole_pages::<u8>(HUGE_PAGE), two_pages);
        assert_eq!(whole_pages::<u8>(two_pages), two_pages);
        assert_eq!(whole_pages::<u8>(two_pages + 1), two_pages + HUGE_PAGE);
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        let error = zeroed::<u64>(usize::MAX).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        let error = reserve(&mut vec![0u64], usize::MAX).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
    }
}
