//! The argument that names a game, and the flags for every game's options. All come from the list of games.

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::messages::as_flag;
use super::names::Names;
use crate::answer::{Given, Listing, Setting, SettingKind, Settings};
use crate::error::{Error, Hint, Result};
use crate::games::{GAMES, game_named};
use crate::session::Rules;

const GAME: &str = "game";

/// A game, and the options that were given, be they its own or not.
pub struct GameFlags {
    game: &'static Listing,
    given: Vec<(&'static Setting, Given)>,
}

impl GameFlags {
    /// A flag that means nothing in this game is an error, not ignored.
    pub fn rules(&self) -> Result<Rules> {
        let game = self.game;
        let mut settings = Settings::default();
        for (flag, given) in &self.given {
            let flag_name = as_flag(Hint::Setting(flag.name));
            let Some(setting) = game.setting(flag.name) else {
                return Err(does_not_apply(&flag_name, game));
            };
            let is_repeated = matches!(given, Given::Names(names) if names.len() > 1);
            if is_repeated && setting.kind != SettingKind::Vertices {
                return Err(does_not_apply(&format!("a second {flag_name}"), game));
            }
            settings.give(setting, given.clone());
        }
        Rules::new(game, settings)
    }

    /// Whether the game has an option of this name, which is left at its default.
    pub fn leaves_out(&self, name: &str) -> bool {
        let is_given = self.given.iter().any(|(flag, _)| flag.name == name);
        self.game.setting(name).is_some() && !is_given
    }
}

pub fn does_not_apply(flag: &str, game: &Listing) -> Error {
    Error::input(format!("{flag} does not apply to {}", game.name))
}

/// The names of the games for which something holds, as help puts them before a flag's meaning.
pub fn games_where(holds: impl Fn(&Listing) -> bool) -> String {
    let games = GAMES.iter().filter(|game| holds(game));
    games.map(|game| game.name).collect::<Vec<_>>().join(", ")
}

impl clap::Args for GameFlags {
    fn augment_args(command: Command) -> Command {
        let games = GAMES
            .iter()
            .map(|game| PossibleValue::new(game.name).help(game.about));
        let game = Arg::new(GAME).value_name("GAME").required(true);
        let game = game.value_parser(Names(PossibleValuesParser::new(games)));
        command.arg(game).args(flags().into_iter().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for GameFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let game = matches
            .get_one::<String>(GAME)
            .and_then(|name| game_named(name));
        let given = flags()
            .into_iter()
            .filter_map(|flag| Some((flag, given(flag, matches)?)));
        Ok(Self {
            game: game.expect("clap requires a listed game"),
            given: given.collect(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn all_settings() -> impl Iterator<Item = &'static Setting> {
    GAMES.iter().flat_map(|game| game.settings)
}

/// The first setting of each name.
fn flags() -> Vec<&'static Setting> {
    let mut flags: Vec<&Setting> = Vec::new();
    for setting in all_settings() {
        if flags.iter().all(|flag| flag.name != setting.name) {
            flags.push(setting);
        }
    }
    flags
}

fn long_name(flag: &Setting) -> String {
    flag.name.replace('_', "-")
}

fn argument(flag: &'static Setting) -> Arg {
    let argument = Arg::new(flag.name).long(long_name(flag));
    let argument = argument.help(help(flag)).help_heading("Games");
    match flag.kind {
        SettingKind::Switch => argument.action(ArgAction::SetTrue),
        SettingKind::Count => argument
            .value_name("K")
            .value_parser(clap::value_parser!(u32).range(1..)),
        SettingKind::Vertex | SettingKind::Vertices => {
            let repeats = |setting: &Setting| {
                setting.name == flag.name && setting.kind == SettingKind::Vertices
            };
            let action = if all_settings().any(repeats) {
                ArgAction::Append
            } else {
                ArgAction::Set
            };
            argument
                .value_name("V")
                .action(action)
                .allow_negative_numbers(true)
        }
    }
}

/// Each meaning that the flag has, after the games in which it has it.
fn help(flag: &Setting) -> String {
    let meaning_in = |game: &Listing| game.setting(flag.name).map(|setting| setting.help);
    let mut parts = Vec::new();
    for meaning in GAMES.iter().filter_map(meaning_in) {
        let games = games_where(|game| meaning_in(game) == Some(meaning));
        let part = format!("{games}: {meaning}");
        if !parts.contains(&part) {
            parts.push(part);
        }
    }
    parts.join("; ")
}

fn given(flag: &Setting, matches: &ArgMatches) -> Option<Given> {
    match flag.kind {
        SettingKind::Switch => matches.get_flag(flag.name).then_some(Given::On),
        SettingKind::Count => matches.get_one(flag.name).copied().map(Given::Count),
        SettingKind::Vertex | SettingKind::Vertices => {
            let names = matches.get_many(flag.name)?;
            Some(Given::Names(names.cloned().collect()))
        }
    }
}
