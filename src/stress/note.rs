//! Why a search may have shown less than was hoped for.

use std::fmt;

use super::run::Role;
use crate::error::Error;

pub enum Note {
    /// The generator has refused the sizes below this one.
    LeastSize(u32),
    SameInput,
    /// The reference has been slow at this size.
    SlowReference(u32),
    NoOutput(Role),
    CheckerRejectsAnswer,
    CheckerHasNoAnswer,
    ShrinkingStalled,
    ShrinkingFailed(Error),
    NotShrunk,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::LeastSize(size) => {
                &format!("the generator fails below size {size}, so sizes start there")
            }
            Self::SameInput => {
                "the generator printed the same input every time; does it use the seed?"
            }
            Self::SlowReference(size) => {
                &format!("the reference has become slow at size {size}, so inputs grew no further")
            }
            Self::NoOutput(role) => &format!(
                "{} printed nothing in any run; is a freopen left in it?",
                role.noun()
            ),
            Self::CheckerRejectsAnswer => {
                "the checker rejects the expected answer too, so it may be at fault; it is run as CMD INPUT OUTPUT ANSWER"
            }
            Self::CheckerHasNoAnswer => "without --reference, the checker's ANSWER file is empty",
            Self::ShrinkingStalled => {
                "shrinking had stalled and was given up, so a smaller input may fail too"
            }
            Self::ShrinkingFailed(error) => {
                &format!("shrinking was cut short ({error}), so a smaller input may fail too")
            }
            Self::NotShrunk => {
                "a limit that is broken by sheer size is not shrunk, so a smaller input may fail too"
            }
        };
        f.write_str(text)
    }
}
