//! What Linux's `/proc` tells of a process. One that has gone, or a system without `/proc`, tells nothing.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::Pid;

use super::Sample;
use crate::machine::memory::kibibytes;

/// The unit of the times in `/proc/PID/stat`: Linux fixes `USER_HZ` at 100.
const MILLISECONDS_PER_TICK: u64 = 10;
/// In `/proc/PID/stat`, the fields between the state and the times.
const FIELDS_BEFORE_TIMES: usize = 10;
/// The user and system times of the process, and those of its dead children.
const TIME_FIELDS: usize = 4;
/// The most processes whose children are looked up, so that a sample stays quick however a program forks.
const MAX_PARENTS: usize = 256;

/// How a process and its descendants are doing.
pub fn sample(root: Pid) -> Sample {
    let mut sample = Sample::default();
    for pid in family(root) {
        let stat = Stat::parse(&read(pid, "stat"));
        // The times are those of all its threads, but the state is only the first one's.
        sample.processor_time += stat.processor_time;
        sample.is_busy = sample.is_busy || stat.is_busy || has_busy_thread(pid);
        sample.waiting_time = sample.waiting_time.max(longest_wait(pid));

        let status = read(pid, "status");
        sample.memory = sample.memory.max(peak_in(&status));
        sample.code = sample.code.max(kibibytes(&status, "RssFile:"));
    }
    sample
}

/// The peak resident memory of a process, or 0.
pub fn peak_memory(pid: Pid) -> u64 {
    peak_in(&read(pid, "status"))
}

fn peak_in(status: &str) -> u64 {
    kibibytes(status, "VmHWM:").unwrap_or(0)
}

/// The children of all the threads of a process.
pub fn children(pid: Pid) -> Vec<Pid> {
    let mut children = Vec::new();
    for list in read_of_each_thread(pid, "children") {
        let numbers = list.split_whitespace().filter_map(|word| word.parse().ok());
        children.extend(numbers.filter_map(Pid::from_raw));
    }
    children
}

fn has_busy_thread(pid: Pid) -> bool {
    read_of_each_thread(pid, "stat").any(|stat| Stat::parse(&stat).is_busy)
}

fn longest_wait(pid: Pid) -> Duration {
    // The file gives the nanoseconds on a processor, and then those in the queue for one.
    let wait = |times: String| times.split_whitespace().nth(1)?.parse().ok();
    let waits = read_of_each_thread(pid, "schedstat").filter_map(wait);
    Duration::from_nanos(waits.max().unwrap_or(0))
}

/// A process and its descendants, breadth first.
fn family(root: Pid) -> Vec<Pid> {
    let mut family = vec![root];
    let mut head = 0;
    while head < family.len().min(MAX_PARENTS) {
        family.extend(children(family[head]));
        head += 1;
    }
    family
}

fn read(pid: Pid, file: &str) -> String {
    read_text(folder(pid).join(file))
}

fn read_of_each_thread(pid: Pid, file: &str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(folder(pid).join("task")).into_iter().flatten();
    let threads = threads.filter_map(Result::ok);
    threads.map(move |thread| read_text(thread.path().join(file)))
}

fn folder(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_pid()).into()
}

/// A process's name is cut after so many bytes, even within a character.
fn read_text(path: PathBuf) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into()
}

/// The part of `/proc/PID/stat` that a sample needs.
struct Stat {
    is_busy: bool,
    processor_time: Duration,
}

impl Stat {
    fn parse(text: &str) -> Self {
        // The name stands in parentheses, and may hold spaces and parentheses of its own.
        let after_name = text.rsplit(')').next().unwrap_or_default();
        let mut fields = after_name.split_whitespace();
        // The states are "running or runnable" and "waiting for a disk".
        let is_busy = matches!(fields.next(), Some("R" | "D"));
        let times = fields.skip(FIELDS_BEFORE_TIMES).take(TIME_FIELDS);
        let ticks: u64 = times.filter_map(|field| field.parse::<u64>().ok()).sum();
        Self {
            is_busy,
            processor_time: Duration::from_millis(ticks * MILLISECONDS_PER_TICK),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_pass_for_the_fields() {
        let stat = Stat::parse("71 (a) S (b) R 70 71 9 0 -1 4194304 88 0 0 0 100 20 3 4 20 0 1");
        assert!(stat.is_busy);
        assert_eq!(stat.processor_time, Duration::from_millis(1270));
    }
}
