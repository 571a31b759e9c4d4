//! What Linux's `/proc` tells of a process. One that has gone, or a system without `/proc`, tells nothing.

use std::fs;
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
        sample.is_busy |= stat.is_busy;
        sample.processor_time += stat.processor_time;
        sample.memory = sample.memory.max(peak_memory(pid));
    }
    sample
}

/// The peak resident memory of a process, or 0.
pub fn peak_memory(pid: Pid) -> u64 {
    kibibytes(&read(pid, "status"), "VmHWM:").unwrap_or(0)
}

/// The children of all the threads of a process.
pub fn children(pid: Pid) -> Vec<Pid> {
    let mut children = Vec::new();
    let Ok(threads) = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())) else {
        return children;
    };
    for thread in threads.flatten() {
        let list = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        let numbers = list.split_whitespace().filter_map(|word| word.parse().ok());
        children.extend(numbers.filter_map(Pid::from_raw));
    }
    children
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
    fs::read_to_string(format!("/proc/{}/{file}", pid.as_raw_pid())).unwrap_or_default()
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
