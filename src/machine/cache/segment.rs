//! A run of buckets that starts on a cache line. Its pages are not touched until they are used.

use std::marker::PhantomData;
use std::ptr;
use std::slice;

use super::bucket::Bucket;
use crate::error::Result;
use crate::machine::buffer::{max_zeroed, zeroed};

const CACHE_LINE: usize = 64;

pub struct Segment<K, V: Copy> {
    /// Asking the allocator for alignment would make it clear every page. So this is a little longer, and is only ever
    /// reached through `first`.
    memory: Vec<u8>,
    first: *mut Bucket<K, V>,
    len: usize,
    owns: PhantomData<Bucket<K, V>>,
}

// SAFETY: it owns its buckets, as a `Vec` of them would.
unsafe impl<K: Send, V: Copy + Send> Send for Segment<K, V> {}
// SAFETY: the same, and these are the bounds under which a bucket is `Sync`.
unsafe impl<K: Send, V: Copy + Send> Sync for Segment<K, V> {}

impl<K, V: Copy> Segment<K, V> {
    const BUCKET_BYTES: usize = size_of::<Bucket<K, V>>();
    const ALIGN: usize = align_of::<Bucket<K, V>>().next_multiple_of(CACHE_LINE);

    /// `len` empty buckets.
    pub fn new(len: usize) -> Result<Self> {
        let bytes = len.saturating_mul(Self::BUCKET_BYTES);
        let mut memory = zeroed::<u8>(bytes.saturating_add(Self::ALIGN))?;
        let start = memory.as_mut_ptr();
        let first = start.map_addr(|address| address.next_multiple_of(Self::ALIGN));
        Ok(Self {
            memory,
            first: first.cast(),
            len,
            owns: PhantomData,
        })
    }

    /// The most buckets that a segment of so many bytes can have.
    pub fn max_len(bytes: usize) -> usize {
        max_zeroed(bytes).saturating_sub(Self::ALIGN) / Self::BUCKET_BYTES
    }

    pub fn bytes(&self) -> usize {
        self.memory.capacity()
    }

    #[inline(always)]
    pub fn buckets(&self) -> &[Bucket<K, V>] {
        // SAFETY: `first` is aligned, `memory` has room for `len` buckets from there, and zeros are an empty bucket.
        unsafe { slice::from_raw_parts(self.first, self.len) }
    }

    pub fn buckets_mut(&mut self) -> &mut [Bucket<K, V>] {
        // SAFETY: as in `buckets`, and the borrow is exclusive.
        unsafe { slice::from_raw_parts_mut(self.first, self.len) }
    }
}

impl<K, V: Copy> Drop for Segment<K, V> {
    fn drop(&mut self) {
        if std::mem::needs_drop::<K>() {
            // SAFETY: the buckets are valid, and nothing reads them after this.
            unsafe { ptr::drop_in_place(self.buckets_mut()) };
        }
    }
}
