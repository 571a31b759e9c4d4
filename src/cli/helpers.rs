//! The programs that help `gen` and `stress`: a reference, a generator and a checker.

use std::ffi::OsString;
use std::time::Duration;

use crate::error::Result;
use crate::limits::Limits;
use crate::stress::{Allowance, Oracle, Program, Role, Runner, Target};

/// A command line, split into words as a shell would. No shell runs.
#[derive(Clone)]
pub struct Words(pub Vec<OsString>);

pub fn parse_words(text: &str) -> Result<Words, &'static str> {
    let words = shlex::split(text).unwrap_or_default();
    if words.is_empty() {
        return Err("the command is empty, or has a quote that is never closed");
    }
    Ok(Words(words.into_iter().map(OsString::from).collect()))
}

/// What the helpers of a program with this `time_limit` are run by, and held to.
pub struct Helpers<'a> {
    pub runner: Runner,
    pub time_limit: Duration,
    pub limits: &'a Limits,
}

impl Helpers<'_> {
    pub fn program(&self, role: Role, Words(words): &Words) -> Program<'_> {
        Program {
            runner: &self.runner,
            words: words.clone(),
            allowance: Allowance::for_helper(role, self.time_limit, self.limits),
        }
    }

    /// The reference, or else the judge of a contest target.
    pub fn oracle<'a>(
        &'a self,
        reference: Option<&Words>,
        target: Option<&'a Target>,
    ) -> Option<Oracle<'a>> {
        match reference {
            Some(words) => Some(Oracle::Reference(self.program(Role::Reference, words))),
            None => target
                .filter(|target| target.is_contest())
                .map(Oracle::Contest),
        }
    }
}
