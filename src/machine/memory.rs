//! How much memory the process may use. Linux tells through `/proc` and `/sys`; elsewhere those files are missing.

use std::fs::read_to_string;
use std::path::Path;

/// Seven eighths of the least of: available memory, the cgroups' limits, and what `ulimit -d` and `-v` leave.
pub fn default_budget() -> u64 {
    let system = read_to_string("/proc/meminfo")
        .ok()
        .and_then(|text| kibibytes(&text, "MemAvailable:"));
    let cgroups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [
        system.or_else(physical),
        cgroup_limit(&cgroups, Path::new("/sys/fs/cgroup")),
        rlimit_room(),
    ];
    limits.into_iter().flatten().min().unwrap_or(8 << 30) / 8 * 7
}

/// The memory that the process has written to and holds now.
pub fn resident() -> Option<u64> {
    kibibytes(
        &(!cfg!(miri))
            .then(|| read_to_string("/proc/self/status"))?
            .ok()?,
        "RssAnon:",
    )
}

pub(super) fn kibibytes(text: &str, key: &str) -> Option<u64> {
    let number = text
        .lines()
        .find_map(|line| line.strip_prefix(key))?
        .split_whitespace()
        .next()?;
    Some(number.parse::<u64>().ok()? << 10)
}

/// The tightest limit on the process's cgroups and their ancestors, of version 1 or 2.
fn cgroup_limit(memberships: &str, root: &Path) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let read = |group: &Path| {
            read_to_string(root.join(group).join(file))
                .ok()?
                .trim()
                .parse::<u64>()
                .ok()
        };
        Path::new(path).ancestors().filter_map(read).min()
    };
    memberships.lines().filter_map(limit).min()
}

#[cfg(all(unix, not(miri)))]
fn physical() -> Option<u64> {
    // SAFETY: `sysconf` only reads.
    let (pages, page) = unsafe {
        (
            libc::sysconf(libc::_SC_PHYS_PAGES),
            libc::sysconf(libc::_SC_PAGESIZE),
        )
    };
    u64::try_from(pages)
        .ok()?
        .checked_mul(page.try_into().ok()?)
}

#[cfg(all(unix, not(miri)))]
fn rlimit_room() -> Option<u64> {
    let room = |(resource, used)| {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: `limit` is a valid place for the result.
        let found = unsafe { libc::getrlimit(resource, &mut limit) } == 0
            && limit.rlim_cur != libc::RLIM_INFINITY;
        let used = || kibibytes(&read_to_string("/proc/self/status").ok()?, used);
        #[allow(clippy::unnecessary_cast)] // The type of a limit differs between systems.
        found.then(|| (limit.rlim_cur as u64).saturating_sub(used().unwrap_or(0)))
    };
    [(libc::RLIMIT_DATA, "VmData:"), (libc::RLIMIT_AS, "VmSize:")]
        .into_iter()
        .filter_map(room)
        .min()
}

#[cfg(not(all(unix, not(miri))))]
use {unknown as physical, unknown as rlimit_room};
#[cfg(not(all(unix, not(miri))))]
fn unknown() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_cgroup_wins() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("a/memory.max", "5000\n"),
            ("a/b/memory.max", "max\n"),
            ("memory/c/memory.limit_in_bytes", "300\n"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        assert_eq!(cgroup_limit("0::/a/b\n", root.path()), Some(5000));
        assert_eq!(
            cgroup_limit("4:cpu,memory:/c\n0::/a/b\n", root.path()),
            Some(300)
        );
        assert_eq!(cgroup_limit("4:cpu:/c\n0::/\n", root.path()), None);
    }
}
