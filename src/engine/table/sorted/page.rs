//! A page of ascending keys. Each is kept as its distance from the first, in as few bytes as the last one needs (frame
//! of reference), so a page can be searched as it is.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::store::{Place, Store};
use crate::error::Result;
use crate::machine::key::Key;
use crate::machine::narrow::{self, Narrow};

/// A page holds at most one part in so many of the keys that are sorted at once, or merging could not make headway.
const SORT_DIVISOR: usize = 4;

pub struct Page<'a, K> {
    pub first: K,
    pub last: K,
    len: u32,
    /// The bytes of each distance.
    width: u8,
    place: Place<'a>,
}

impl<'a, K: Key> Page<'a, K> {
    /// A page of as many of the first `keys` as fit. There must be one. The rest is as for [`Store::keep`].
    #[inline(always)]
    pub fn of_first(
        store: &'a Store,
        keys: &[K],
        brief: bool,
        buffer: &mut Vec<u8>,
    ) -> Result<Self> {
        let keys = &keys[..keys.len().min(store.sort_keys / SORT_DIVISOR)];
        let first = keys[0];
        let mut shape = Shape::default();
        let place = store.keep(
            brief,
            buffer,
            #[inline(always)]
            |room| {
                shape = Shape::best(keys, room.len());
                narrow::write(&keys[..shape.len], first, shape.width, room);
                narrow::bytes_for::<K>(shape.len, shape.width)
            },
        )?;
        Ok(Self {
            first,
            last: keys[shape.len - 1],
            len: shape.len as u32,
            width: shape.width as u8,
            place,
        })
    }

    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Its keys. If it is on disk, it is read into `buffer`.
    #[inline(always)]
    pub fn open<'b>(&'b self, buffer: &'b mut Vec<u8>) -> Result<View<'b, K>> {
        let distances = Narrow::new(self.place.bytes(buffer)?, self.len(), self.width.into());
        // One burst takes less time than the misses of one search, which wait for each other.
        distances.prefetch();
        Ok(View {
            distances,
            first: self.first,
            last: self.last,
        })
    }
}

#[derive(Default)]
struct Shape {
    len: usize,
    width: usize,
}

impl Shape {
    /// The one that puts the most of the first `keys` in so many `bytes`.
    fn best<K: Key>(keys: &[K], bytes: usize) -> Self {
        let mut best = Self::default();
        for width in 1..=size_of::<K>() {
            let capacity = keys.len().min((bytes - size_of::<K>()) / width);
            if capacity <= best.len {
                break;
            }
            let farthest = K::mask(u8::BITS * width as u32);
            let len = keys[..capacity].partition_point(|&key| key - keys[0] <= farthest);
            if len > best.len {
                best = Self { len, width };
            }
        }
        best
    }
}

#[derive(Clone, Copy)]
pub struct View<'b, K> {
    distances: Narrow<'b, K>,
    first: K,
    last: K,
}

impl<K: Key> View<'_, K> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.distances.len()
    }

    /// An index past the end gives the last key.
    #[inline(always)]
    pub fn get(&self, index: usize) -> K {
        self.first + self.distances.get(index)
    }

    #[inline(always)]
    pub fn append_to(&self, range: Range<usize>, keys: &mut Vec<K>) {
        self.distances.append_to(range, self.first, keys);
    }

    /// How many keys are less than `key`.
    #[inline(always)]
    pub fn rank(&self, key: K) -> usize {
        if key <= self.first {
            return 0;
        }
        self.ranks([key])[0]
    }

    /// Where the keys from `low` to `high`, both included, are.
    #[inline(always)]
    pub fn between(&self, low: K, high: K) -> Range<usize> {
        if high >= self.last {
            return self.rank(low)..self.len();
        }
        self.rank(low)..self.rank(high + K::from(1))
    }

    /// `rank` for several keys. The searches run in step, so that their loads overlap.
    #[inline(always)]
    pub fn ranks<const LANES: usize>(&self, keys: [K; LANES]) -> [usize; LANES] {
        let mut places = [0; LANES];
        let mut len = self.len();
        while len > 1 {
            let half = len / 2;
            for (place, &key) in places.iter_mut().zip(&keys) {
                let middle = *place + half;
                *place = select_unpredictable(self.get(middle) < key, middle, *place);
            }
            len -= half;
        }
        for (place, &key) in places.iter_mut().zip(&keys) {
            *place += usize::from(self.get(*place) < key);
        }
        places
    }
}
