//! Parses the name of a game, a problem or a target. One of the wrong kind gets an error that names the right one.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command};

use crate::games::{game_named, problems};

/// A parser of names, whose values are listed in help and completions as those of the inner one are.
#[derive(Clone)]
pub struct Names<Parser>(pub Parser);

impl<Parser: TypedValueParser> TypedValueParser for Names<Parser> {
    type Value = Parser::Value;

    fn parse_ref(
        &self,
        verb: &Command,
        argument: Option<&Arg>,
        name: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let parsed = self.0.parse_ref(verb, argument, name);
        if parsed.is_err()
            && let Some(advice) = self.advice(verb.get_name(), &name.to_string_lossy())
        {
            return Err(verb.clone().error(ErrorKind::InvalidValue, advice));
        }
        parsed
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

impl<Parser: TypedValueParser> Names<Parser> {
    /// What to type instead, if a name that `verb` has refused is a game's or a problem's.
    fn advice(&self, verb: &str, name: &str) -> Option<String> {
        if let Some((game, _)) = problems().find(|(_, problem)| problem.name == name) {
            let game = game.name;
            return Some(format!(
                "{name} is a contest problem, and its game is {game}: \
                use `outplay {verb} {game}`, or `outplay judge {name}` for the judge's answers"
            ));
        }
        let problems = game_named(name)?.problems;
        if problems.is_empty() {
            let values = self.possible_values()?;
            let names: Vec<String> = values.map(|value| value.get_name().into()).collect();
            return Some(format!(
                "{name} is a game, and has no contest problem: use `outplay solve {name}`. {verb} takes {}",
                names.join(", ")
            ));
        }
        let commands = problems
            .iter()
            .map(|problem| format!("`outplay {verb} {}`", problem.name));
        Some(format!(
            "{name} is a game, but {verb} takes its contest problem: use {}",
            commands.collect::<Vec<_>>().join(" or ")
        ))
    }
}
