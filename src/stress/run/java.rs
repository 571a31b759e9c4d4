//! Runs Java as judges do.
//!
//! A JVM takes no notice of the system's limit on its stack, and lets garbage pile up until its heap is a good part of
//! the machine. So it is told both sizes, in a variable that `java` reads from version 9 on. That also reaches a JVM
//! behind a script, and the flags on its own command line prevail.

use std::env;
use std::ffi::OsString;
use std::process::Command;

use super::Run;
use crate::limits::MIB;

const VARIABLE: &str = "JDK_JAVA_OPTIONS";
/// What `java` prints on standard error when it reads the variable.
pub const RECEIPT: &str = "NOTE: Picked up JDK_JAVA_OPTIONS";
const REFUSAL: &str = "Error occurred during initialization of VM";

/// The sizes that a JVM can start with.
const MIN_STACK: u64 = 8 * MIB;
const MAX_STACK: u64 = 512 * MIB;
const MIN_HEAP: u64 = 16 * MIB;
const MAX_HEAP: u64 = 16 * 1024 * MIB;

pub fn set_options(command: &mut Command, stack: u64, memory: Option<u64>) {
    let stack = stack.clamp(MIN_STACK, MAX_STACK) / MIB;
    // A JVM that is killed would leave its file of counters behind.
    let mut options = OsString::from(format!("-XX:-UsePerfData -Xss{stack}m "));
    if let Some(memory) = memory {
        let heap = heap_for(memory).clamp(MIN_HEAP, MAX_HEAP) / MIB;
        options.push(format!("-Xmx{heap}m "));
    }
    options.push(env::var_os(VARIABLE).unwrap_or_default());
    command.env(VARIABLE, options);
}

/// On one core, a JVM keeps a third of its heap for new objects. The rest must hold all the `memory` that is allowed.
pub fn heap_for(memory: u64) -> u64 {
    memory.saturating_add(memory / 2)
}

/// A JVM does so if our greatest heap is less than a first heap that it is given elsewhere, with `-Xms`.
pub fn has_refused_to_start(run: &Run) -> bool {
    run.usage.is_jvm && (run.output.starts_with(REFUSAL.as_bytes()) || run.stderr.contains(REFUSAL))
}

/// Whether the start of standard error shows that a JVM has run, within these sizes.
pub fn has_taken_options(stderr: &str) -> bool {
    stderr.contains(RECEIPT)
}
