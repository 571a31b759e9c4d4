//! The memory that control groups leave to the process (see the kernel's `admin-guide/cgroup-v2.rst`).
//!
//! A group's limit covers all its processes and the groups below it, so each ancestor counts, less what it uses already.
//! That use includes the cache of files, which the kernel gives up on demand, so the cache counts as room. It is read
//! from the two lists of file pages: the plain total would include `tmpfs`, which cannot be given up.

use std::fs::read_to_string;
use std::path::Path;

use super::number_after;

/// Version 1 writes "no limit" as a number near 2⁶³.
const UNLIMITED: u64 = 1 << 62;

/// The names that one version of cgroups uses.
struct Version {
    /// Where its hierarchy is mounted, below the root.
    mount: &'static str,
    limit_files: &'static [&'static str],
    usage_file: &'static str,
    /// The keys in `memory.stat` for the file cache of a group and those below it.
    cache_keys: [&'static str; 2],
}

const V1: Version = Version {
    mount: "memory",
    limit_files: &["memory.limit_in_bytes"],
    usage_file: "memory.usage_in_bytes",
    cache_keys: ["total_active_file", "total_inactive_file"],
};

const V2: Version = Version {
    mount: "",
    // Above `max` a process is killed. Above `high` it is throttled, which without swap all but stops it.
    limit_files: &["memory.max", "memory.high"],
    usage_file: "memory.current",
    cache_keys: ["active_file", "inactive_file"],
};

/// The least room in the process's groups and their ancestors, if any has a limit. `memberships` is the text of
/// `/proc/self/cgroup`.
pub fn room(memberships: &str, root: &Path) -> Option<u64> {
    let mut rooms = Vec::new();
    for (version, group) in memberships.lines().filter_map(memory_group) {
        let mount = root.join(version.mount);
        for ancestor in group.ancestors() {
            rooms.push(version.room_in(&mount.join(ancestor)));
        }
    }
    rooms.into_iter().flatten().min()
}

/// The group in a line `ID:CONTROLLERS:/PATH`, if it can limit memory.
fn memory_group(line: &str) -> Option<(&'static Version, &Path)> {
    let (_id, rest) = line.split_once(':')?;
    let (controllers, path) = rest.split_once(":/")?;
    if controllers.is_empty() {
        return Some((&V2, Path::new(path)));
    }
    if controllers.split(',').any(|name| name == "memory") {
        return Some((&V1, Path::new(path)));
    }
    None
}

impl Version {
    /// What one group has left, if it has a limit.
    fn room_in(&self, group: &Path) -> Option<u64> {
        let read_number = |file: &str| -> Option<u64> {
            let text = read_to_string(group.join(file)).ok()?;
            text.trim().parse().ok()
        };
        let limits = self.limit_files.iter().filter_map(|file| read_number(file));
        let limit = limits.min().filter(|&limit| limit < UNLIMITED)?;

        let usage = read_number(self.usage_file).unwrap_or(0);
        let pinned = usage.saturating_sub(self.cache_in(group));
        Some(limit.saturating_sub(pinned))
    }

    fn cache_in(&self, group: &Path) -> u64 {
        let stat = read_to_string(group.join("memory.stat")).unwrap_or_default();
        let sizes = self.cache_keys.map(|key| number_after(&stat, key));
        sizes.into_iter().flatten().sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The room in a tree of these files and their texts.
    fn room_among(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in files {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, format!("{text}\n")).unwrap();
        }
        room(memberships, root.path())
    }

    #[test]
    fn the_tightest_group_wins() {
        let files = [
            ("a/memory.max", "5000"),
            ("a/b/memory.max", "max"),
            ("memory/c/memory.limit_in_bytes", "300"),
            ("memory/memory.limit_in_bytes", "9223372036854771712"),
        ];
        assert_eq!(room_among("0::/a/b\n", &files), Some(5000));
        assert_eq!(room_among("4:cpu,memory:/c\n0::/a/b\n", &files), Some(300));
        assert_eq!(room_among("4:cpu:/c\n0::/\n", &files), None);
        assert_eq!(room_among("4:memory:/\n", &files), None);
    }

    #[test]
    fn the_throttling_limit_counts() {
        let files = [
            ("a/memory.max", "5000"),
            ("a/memory.high", "4000"),
            ("b/memory.max", "max"),
            ("b/memory.high", "3000"),
        ];
        assert_eq!(room_among("0::/a\n", &files), Some(4000));
        assert_eq!(room_among("0::/b\n", &files), Some(3000));
    }

    #[test]
    fn what_an_ancestor_uses_is_taken_off_but_for_the_file_cache() {
        let stat = "anon 7000\nfile 1800\nshmem 1500\ninactive_file 200\nactive_file 100";
        let files = [
            ("a/memory.max", "9000"),
            ("a/memory.current", "8800"),
            ("a/memory.stat", stat),
            ("a/b/memory.max", "2000"),
            ("a/b/memory.current", "100"),
        ];
        assert_eq!(room_among("0::/a/b\n", &files), Some(500));
    }

    #[test]
    fn version_1_counts_the_cache_of_the_groups_below() {
        let stat = "inactive_file 1\nactive_file 2\ntotal_inactive_file 30\ntotal_active_file 40";
        // In a container the group itself is mounted at the root, and its path leads nowhere.
        let files = [
            ("memory/memory.limit_in_bytes", "1000"),
            ("memory/memory.usage_in_bytes", "900"),
            ("memory/memory.stat", stat),
        ];
        assert_eq!(room_among("4:memory:/docker/c\n", &files), Some(170));
    }

    #[test]
    fn a_group_over_its_limit_has_no_room() {
        let files = [("memory.high", "1000"), ("memory.current", "1200")];
        assert_eq!(room_among("0::/\n", &files), Some(0));
    }
}
