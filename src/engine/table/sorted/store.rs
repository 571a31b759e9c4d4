//! Bytes that a run needs for a while: in memory while there is room, and then in a file that no other program sees.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use crate::engine::table::file::target::{at, folder_of};
use crate::engine::table::plan::Plan;
use crate::error::{Error, Result};
use crate::machine::file::{read_exact_at, write_all_at};
use crate::machine::pool::{Pool, SLOT_BYTES, Slot};
use crate::machine::threads::lock;

/// What a page costs in the lists that name it.
const BYTES_A_PAGE: usize = 96;
/// Pages on disk come in so many sizes, each twice the last.
const SIZES: usize = 10;
const MIN_EXTENTS_A_SIZE: usize = if cfg!(test) { 16 } else { 2048 };
const RESERVE_SLOTS: usize = if cfg!(test) { 1 } else { 64 };

pub struct Store {
    pool: Pool,
    /// It is kept for short runs. In a deep and narrow game they come and go all the time, beside long ones that stay.
    reserve: Pool,
    file: ScratchFile,
    space: Mutex<Space>,
    /// The extents that are in use.
    extents: AtomicUsize,
    /// After each so many of those, new pages are twice as large, which keeps their lists within the budget.
    extents_a_size: usize,
    /// The most keys that are sorted at once.
    pub sort_keys: usize,
}

/// What is unused of the file.
#[derive(Default)]
struct Space {
    end: u64,
    /// The offsets of free extents, by size.
    free: [Vec<u64>; SIZES],
}

impl Store {
    /// It takes up to `room` bytes of memory, and then the disk that `table` is on.
    pub fn new(table: &Path, room: usize, plan: &Plan) -> Self {
        let slots = room / (SLOT_BYTES + BYTES_A_PAGE);
        let max_extents = plan.list_room / 2 / BYTES_A_PAGE;
        Self {
            pool: Pool::new(slots * SLOT_BYTES),
            reserve: Pool::new(RESERVE_SLOTS * SLOT_BYTES),
            file: ScratchFile::beside(table),
            space: Mutex::default(),
            extents: AtomicUsize::new(0),
            extents_a_size: (max_extents / SIZES).max(MIN_EXTENTS_A_SIZE),
            sort_keys: plan.sort_keys,
        }
    }

    /// A store whose keys are sorted so many at a time.
    pub fn sorting(self, sort_keys: usize) -> Self {
        Self { sort_keys, ..self }
    }

    pub fn allow_more(&self, bytes: usize) {
        let slots = bytes / (SLOT_BYTES + BYTES_A_PAGE);
        self.pool.allow_more(slots * SLOT_BYTES);
    }

    pub fn has_spilled(&self) -> bool {
        self.file.is_open()
    }

    /// The memory that it takes to list the pages on disk.
    pub fn list_bytes(&self) -> usize {
        self.extents.load(Relaxed) * BYTES_A_PAGE
    }

    /// The size of the next page on disk.
    pub fn page_bytes(&self) -> usize {
        let size = self.extents.load(Relaxed) / self.extents_a_size;
        SLOT_BYTES << size.min(SIZES - 1)
    }

    /// Keeps a page. `fill` writes the start of the room that it is given, and says how many bytes it has used.
    /// A page that is `brief` may take the reserve. `buffer` is scratch space.
    #[inline(always)]
    pub fn keep(
        &self,
        brief: bool,
        buffer: &mut Vec<u8>,
        fill: impl FnOnce(&mut [u8]) -> usize,
    ) -> Result<Place<'_>> {
        let reserve = || if brief { self.reserve.take() } else { None };
        if let Some(mut slot) = self.pool.take().or_else(reserve) {
            fill(&mut *slot);
            return Ok(Place::Memory(slot));
        }
        buffer.resize(self.page_bytes(), 0);
        let len = fill(buffer);
        self.spill(&buffer[..len]).map(Place::Disk)
    }

    pub fn keep_blob(&self, mut bytes: &[u8]) -> Result<Blob<'_>> {
        let mut parts = Vec::with_capacity(1);
        let mut buffer = Vec::new();
        while !bytes.is_empty() {
            let mut len = 0;
            let place = self.keep(false, &mut buffer, |room| {
                len = room.len().min(bytes.len());
                room[..len].copy_from_slice(&bytes[..len]);
                len
            })?;
            parts.push((place, len));
            bytes = &bytes[len..];
        }
        Ok(Blob(parts))
    }

    fn spill(&self, bytes: &[u8]) -> Result<Extent<'_>> {
        let size = size_for(bytes.len());
        let mut space = lock(&self.space);
        let offset = space.free[size].pop().unwrap_or_else(|| {
            let offset = space.end;
            space.end += (SLOT_BYTES << size) as u64;
            offset
        });
        drop(space);

        self.extents.fetch_add(1, Relaxed);
        let extent = Extent {
            store: self,
            offset,
            len: bytes.len() as u32,
        };
        self.file.write(bytes, offset)?;
        Ok(extent)
    }
}

/// The least size of extent that holds so many bytes.
fn size_for(bytes: usize) -> usize {
    bytes.div_ceil(SLOT_BYTES).next_power_of_two().ilog2() as usize
}

/// Where a page is. Dropping it frees the room.
pub enum Place<'a> {
    Memory(Slot<'a>),
    Disk(Extent<'a>),
}

impl Place<'_> {
    /// The page, and perhaps bytes after it. One on disk is read into `buffer`.
    #[inline(always)]
    pub fn bytes<'b>(&'b self, buffer: &'b mut Vec<u8>) -> Result<&'b [u8]> {
        match self {
            Self::Memory(slot) => Ok(&**slot),
            Self::Disk(extent) => {
                buffer.resize(extent.len as usize, 0);
                extent.store.file.read(buffer, extent.offset)?;
                Ok(buffer)
            }
        }
    }
}

pub struct Extent<'a> {
    store: &'a Store,
    offset: u64,
    len: u32,
}

impl Drop for Extent<'_> {
    fn drop(&mut self) {
        let size = size_for(self.len as usize);
        lock(&self.store.space).free[size].push(self.offset);
        self.store.extents.fetch_sub(1, Relaxed);
    }
}

/// Any number of bytes: its pages, and how much of each is used.
#[derive(Default)]
pub struct Blob<'a>(Vec<(Place<'a>, usize)>);

impl Blob<'_> {
    pub fn len(&self) -> usize {
        self.0.iter().map(|&(_, len)| len).sum()
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.len());
        let mut buffer = Vec::new();
        for (place, len) in &self.0 {
            bytes.extend_from_slice(&place.bytes(&mut buffer)?[..*len]);
        }
        Ok(bytes)
    }
}

/// A file without a name, which is made when it is first written. The system removes it however the process ends.
pub struct ScratchFile {
    table: PathBuf,
    file: OnceLock<File>,
}

impl ScratchFile {
    pub fn beside(table: &Path) -> Self {
        Self {
            table: table.into(),
            file: OnceLock::new(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.file.get().is_some()
    }

    pub fn write(&self, bytes: &[u8], offset: u64) -> Result<()> {
        self.with(|file| write_all_at(file, bytes, offset))
    }

    pub fn read(&self, bytes: &mut [u8], offset: u64) -> Result<()> {
        self.with(|file| read_exact_at(file, bytes, offset))
    }

    /// Fills the file with zeros up to `len`, which takes no time.
    pub fn set_len(&self, len: u64) -> Result<()> {
        self.with(|file| file.set_len(len))
    }

    fn with(&self, action: impl FnOnce(&File) -> io::Result<()>) -> Result<()> {
        self.open().and_then(action).map_err(|error| {
            let error = Error::from(error).prefixed("cannot use a scratch file beside it: ");
            at(&self.table, error)
        })
    }

    fn open(&self) -> io::Result<&File> {
        if let Some(file) = self.file.get() {
            return Ok(file);
        }
        let file = tempfile::tempfile_in(folder_of(&self.table))?;
        Ok(self.file.get_or_init(|| file))
    }
}
