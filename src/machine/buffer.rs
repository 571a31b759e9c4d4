//! Large buffers: allocation that fails with an error, huge pages, prefetching, and sharing among threads.

use std::sync::atomic::AtomicU32;

use bytemuck::Zeroable;

use crate::error::{Error, Result};
use crate::limits::size;

const HUGE_PAGE: usize = 2 << 20;

/// `len` zeros. Pages are not touched until they are used.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    let mut buffer = bytemuck::allocation::try_zeroed_vec(whole_pages::<T>(len))
        .map_err(|()| refused::<T>(len))?;
    buffer.truncate(len);
    prefer_huge_pages(&buffer);
    Ok(buffer)
}

/// `len` zeros that the memory budget has allowed for already.
pub fn afforded<T: Zeroable>(len: usize) -> Vec<T> {
    let buffer = bytemuck::allocation::zeroed_vec(len);
    prefer_huge_pages(&buffer);
    buffer
}

/// Makes room for `more` items. A buffer that proves large leaps to 32 MiB, from where the allocator remaps it
/// without copying. Then it grows by halves, since unused room counts against `ulimit`.
#[inline]
pub fn reserve<T>(buffer: &mut Vec<T>, more: usize) -> Result<()> {
    if buffer.capacity() - buffer.len() >= more {
        Ok(())
    } else {
        grow(buffer, more)
    }
}

fn grow<T>(buffer: &mut Vec<T>, more: usize) -> Result<()> {
    let more = more.max(match size_of_val(&buffer[..]) {
        ..0x4_0000 => buffer.len(),
        0x4_0000..0x100_0000 => 0x200_0000 / size_of::<T>(),
        _ => buffer.len() / 2,
    });
    let more = whole_pages::<T>(buffer.len().saturating_add(more)) - buffer.len();
    buffer
        .try_reserve_exact(more)
        .map_err(|_| refused::<T>(buffer.len().saturating_add(more)))?;
    prefer_huge_pages(buffer);
    Ok(())
}

/// A capacity of at least `len`. With the allocator's header, a large one fills whole huge pages, so Linux aligns it.
fn whole_pages<T>(len: usize) -> usize {
    match len
        .checked_mul(size_of::<T>())
        .and_then(|bytes| bytes.checked_add(HUGE_PAGE + 63))
    {
        Some(bytes) if bytes > 2 * HUGE_PAGE => {
            (bytes / HUGE_PAGE * HUGE_PAGE - 64) / size_of::<T>()
        }
        _ => len,
    }
}

fn refused<T>(len: usize) -> Error {
    Error::limit(format!(
        "the system refused {} of memory",
        size((len as u64).saturating_mul(size_of::<T>() as u64))
    ))
}

/// Huge pages make a large buffer much cheaper to touch for the first time, and to read at random.
#[allow(clippy::ptr_arg)] // The advice covers the capacity, which a slice does not know.
fn prefer_huge_pages<T>(buffer: &Vec<T>) {
    let bytes = buffer.capacity() * size_of::<T>();
    if bytes >= HUGE_PAGE && !cfg!(miri) {
        #[cfg(target_os = "linux")]
        // SAFETY: this advice changes no contents and no access rights, so it is harmless for the parts of the first
        // and last page that lie outside the buffer. Covering them keeps the mapping whole, which remapping needs.
        unsafe {
            let slack = buffer.as_ptr().addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let start = buffer.as_ptr().cast::<u8>().wrapping_sub(slack);
            libc::madvise(start.cast_mut().cast(), bytes + slack, libc::MADV_HUGEPAGE);
        }
    }
}

/// Asks for `items[index]` to be brought into the cache. Any index will do.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that never faults, and SSE is part of x86-64.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    // SAFETY: a prefetch is a hint that never faults.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

/// Lets threads write to one buffer for as long as it is borrowed.
pub fn shared(items: &mut [u32]) -> &[AtomicU32] {
    const { assert!(align_of::<AtomicU32>() == align_of::<u32>()) };
    // SAFETY: the two types have one size and alignment, and the exclusive borrow rules out any plain access.
    unsafe { &*(std::ptr::from_mut(items) as *const [AtomicU32]) }
}
