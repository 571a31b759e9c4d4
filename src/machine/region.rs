//! Memory that goes back to the system when it is dropped. An allocator may keep what it is given back, so a run that
//! spends its whole budget on one thing after another would hold several budgets.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use super::buffer::refused;
use crate::error::Result;

/// Fewer bytes are not worth a call to the system.
const MIN_MAPPED: usize = 64 << 10;

/// A slice that starts as zeros. Its pages are not touched until they are used.
pub struct Region<T>(Memory<T>);

enum Memory<T> {
    Heap(Vec<T>),
    Mapped(MmapMut),
}

impl<T: Pod> Region<T> {
    pub fn zeroed(len: usize) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < MIN_MAPPED || cfg!(miri) {
            return Ok(Self(Memory::Heap(vec![T::zeroed(); len])));
        }
        let mapped = MmapMut::map_anon(bytes).map_err(|_| refused::<T>(len))?;
        #[cfg(target_os = "linux")]
        let _ = mapped.advise(memmap2::Advice::HugePage);
        Ok(Self(Memory::Mapped(mapped)))
    }
}

impl<T: Pod> Deref for Region<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Memory::Heap(items) => items,
            Memory::Mapped(bytes) => bytemuck::cast_slice(bytes),
        }
    }
}

impl<T: Pod> DerefMut for Region<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Memory::Heap(items) => items,
            Memory::Mapped(bytes) => bytemuck::cast_slice_mut(bytes),
        }
    }
}
