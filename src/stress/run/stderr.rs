//! Picks the lines of standard error that say what went wrong.

use super::java::RECEIPT;

const MAX_LINES: usize = 20;
const MAX_BYTES: usize = 4000;

/// How a line of a Java stack trace starts.
const FRAME: &str = "\tat ";
/// A trace starts with its exception, which would not be among the last lines if all its frames were kept.
const MAX_FRAMES: usize = 5;
/// AddressSanitizer's summary is followed by this, and by a screen of bytes.
const MEMORY_DUMP: &str = "Shadow bytes around the buggy address";

/// The last lines that are worth reading, as one short text.
pub fn last_lines(stderr: &str) -> String {
    let lines = without_noise(stderr);
    let mut text = String::new();
    for line in &lines[lines.len().saturating_sub(MAX_LINES)..] {
        text += line;
        text.push('\n');
    }
    let mut start = text.len().saturating_sub(MAX_BYTES);
    while !text.is_char_boundary(start) {
        start += 1;
    }
    text[start..].into()
}

fn without_noise(stderr: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut frames = 0;
    for line in stderr
        .lines()
        .take_while(|line| !line.starts_with(MEMORY_DUMP))
    {
        frames = if line.starts_with(FRAME) {
            frames + 1
        } else {
            0
        };
        if frames == MAX_FRAMES + 1 {
            lines.push("\t…");
        } else if frames <= MAX_FRAMES && !line.starts_with(RECEIPT) {
            lines.push(line);
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sanitizers_summary_comes_last() {
        let dump = "  0x1000: 00 00 f1\n".repeat(40);
        let stderr = format!("SUMMARY: overflow a.cpp:7\n{MEMORY_DUMP}:\n{dump}==1==ABORTING\n");
        assert_eq!(last_lines(&stderr), "SUMMARY: overflow a.cpp:7\n");
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let text = last_lines(&"é".repeat(MAX_BYTES));
        assert_eq!(text, "é".repeat(MAX_BYTES / 2 - 1) + "\n");
    }
}
