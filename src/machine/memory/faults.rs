//! Page faults, by thread. A page becomes resident through a fault in the thread that first touches it, so these counts
//! tell which threads have made the process grow. Only Linux keeps them; elsewhere they are all 0.

use std::cell::Cell;

pub use system::page_bytes;

thread_local! {
    /// The faults of the workers that this thread has joined.
    static ADOPTED: Cell<u64> = const { Cell::new(0) };
}

/// The faults so far of the calling thread, and of the workers that it has joined.
pub fn own() -> u64 {
    system::of_thread() + ADOPTED.get()
}

/// The faults so far of all other threads, alive or not.
pub fn foreign() -> u64 {
    system::of_process().saturating_sub(own())
}

/// Counts a worker's faults as the calling thread's own.
pub fn adopt(faults: u64) {
    ADOPTED.set(ADOPTED.get() + faults);
}

#[cfg(all(target_os = "linux", not(miri)))]
mod system {
    /// The least that a fault makes resident. A huge page is more.
    pub fn page_bytes() -> u64 {
        rustix::param::page_size() as u64
    }

    pub fn of_thread() -> u64 {
        minor_faults(libc::RUSAGE_THREAD)
    }

    pub fn of_process() -> u64 {
        minor_faults(libc::RUSAGE_SELF)
    }

    /// `rustix` has no `getrusage`.
    fn minor_faults(whose: libc::c_int) -> u64 {
        // SAFETY: the struct holds only integers, for which zero is valid.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: `usage` is a valid place for the result. A failure leaves it as it is.
        unsafe { libc::getrusage(whose, &mut usage) };
        usage.ru_minflt as u64
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
mod system {
    pub fn page_bytes() -> u64 {
        0
    }

    pub fn of_thread() -> u64 {
        0
    }

    pub fn of_process() -> u64 {
        0
    }
}
