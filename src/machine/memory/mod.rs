//! How much memory the process may use, and how much it does. Linux tells through `/proc` and `/sys`; elsewhere those
//! files are missing.

mod cgroup;
pub mod faults;

use std::fs::read_to_string;
use std::path::Path;

use crate::limits::{KIB, MIB};

/// What is taken to be spare on a system that tells nothing.
const ASSUMED_SPARE: u64 = 8192 * MIB;
/// One part in so many of the spare memory is left for what no run counts, and for other programs.
const RESERVE_DIVISOR: u64 = 8;

/// Most of what is spare now: the least of the available memory, and of what cgroups, `ulimit -d` and `-v` leave.
pub fn default_budget() -> u64 {
    let available = read_size("/proc/meminfo", "MemAvailable:").or_else(system::physical_memory);
    let memberships = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let in_cgroups = cgroup::room(&memberships, Path::new("/sys/fs/cgroup"));

    let bounds = [available, in_cgroups, system::rlimit_room()];
    let spare = bounds.into_iter().flatten().min().unwrap_or(ASSUMED_SPARE);
    spare - spare / RESERVE_DIVISOR
}

/// The memory that the process has written to and holds now.
pub fn resident() -> Option<u64> {
    if cfg!(miri) {
        return None;
    }
    read_size("/proc/self/status", "RssAnon:")
}

/// The bytes in a line such as `MemAvailable:  1024 kB`.
pub(super) fn kibibytes(text: &str, key: &str) -> Option<u64> {
    number_after(text, key)?.checked_mul(KIB)
}

fn read_size(path: &str, key: &str) -> Option<u64> {
    kibibytes(&read_to_string(path).ok()?, key)
}

/// The number on the line whose first word is `key`.
fn number_after(text: &str, key: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| {
        let rest = line.strip_prefix(key)?;
        rest.strip_prefix(char::is_whitespace)
    })?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(all(unix, not(miri)))]
mod system {
    use rustix::process::{Resource, getrlimit};

    pub fn physical_memory() -> Option<u64> {
        // SAFETY: `sysconf` only reads.
        let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) };
        let pages = u64::try_from(pages).ok()?;
        pages.checked_mul(rustix::param::page_size() as u64)
    }

    /// What the process may still map under its resource limits, if it has any.
    pub fn rlimit_room() -> Option<u64> {
        let rooms = [
            room(Resource::Data, "VmData:"),
            #[cfg(not(target_os = "openbsd"))]
            room(Resource::As, "VmSize:"),
        ];
        rooms.into_iter().flatten().min()
    }

    fn room(resource: Resource, usage_key: &str) -> Option<u64> {
        let limit = getrlimit(resource).current?;
        let used = super::read_size("/proc/self/status", usage_key).unwrap_or(0);
        Some(limit.saturating_sub(used))
    }
}

#[cfg(not(all(unix, not(miri))))]
mod system {
    pub fn physical_memory() -> Option<u64> {
        None
    }

    pub fn rlimit_room() -> Option<u64> {
        None
    }
}
