//! Tips for the slips in a command line on which clap's own would mislead.

use std::ffi::OsString;

use clap::CommandFactory;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::Command;

/// The error of the command line `args`, with a better tip if there is one.
pub fn with_a_tip(mut usage: clap::Error, args: &[OsString]) -> clap::Error {
    if let Some(tip) = tip(&usage, args) {
        let tips = ContextValue::StyledStrs(vec![tip.into()]);
        usage.insert(ContextKind::Suggested, tips);
    }
    usage
}

fn tip(usage: &clap::Error, args: &[OsString]) -> Option<&'static str> {
    if usage.kind() != ErrorKind::UnknownArgument {
        return None;
    }
    let unknown = usage.get(ContextKind::InvalidArg)?.to_string();
    let command = Command::command();
    let verb = args
        .iter()
        .skip(1)
        .find_map(|arg| command.find_subcommand(arg))?;
    match verb.get_name() {
        "solve" if unknown == "--board" => {
            Some("solve answers every board of the file; --board is for explain and play")
        }
        "stress" if !unknown.starts_with('-') => {
            Some("put -- before the program, as in `outplay stress TARGET -- ./solution`")
        }
        _ => None,
    }
}
