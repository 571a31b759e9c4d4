//! The `outplay` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    outplay::internal::run(std::env::args_os()).into()
}
