//! The list of games, and what each says of its boards and options.

use std::collections::BTreeMap;

use outplay::internal::{GAMES, Given, Listing, PlayedOn, Rules, SettingKind, Settings};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::run::exception;

#[pyclass(frozen, module = "outplay._native")]
pub struct Game(pub &'static Listing);

/// Every game, by its name.
#[pyfunction]
pub fn games() -> BTreeMap<&'static str, Game> {
    GAMES.iter().map(|game| (game.name, Game(game))).collect()
}

#[pymethods]
impl Game {
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name
    }

    #[getter]
    fn is_on_a_grid(&self) -> bool {
        self.0.played_on == PlayedOn::Grid
    }

    #[getter]
    fn is_directed_by_default(&self) -> bool {
        self.0.played_on.is_directed_by_default()
    }

    /// What each option takes.
    #[getter]
    fn options(&self) -> BTreeMap<&'static str, &'static str> {
        let settings = self.0.settings.iter();
        settings
            .map(|setting| (setting.name, kind_name(setting.kind)))
            .collect()
    }
}

/// What the package calls a game's option. A flag that is repeated for each vertex is a plural there.
pub fn keyword(option: &str) -> String {
    let settings = GAMES.iter().flat_map(|game| game.settings);
    let namesakes = settings.filter(|setting| setting.name == option);
    let kinds: Vec<_> = namesakes.map(|setting| setting.kind).collect();
    let is_plural = !kinds.is_empty() && kinds.iter().all(|&kind| kind == SettingKind::Vertices);
    match option {
        // The keyword names the weights, and so turns them on.
        "weights" => "weight".into(),
        _ if is_plural => format!("{option}s"),
        _ => option.into(),
    }
}

fn kind_name(kind: SettingKind) -> &'static str {
    match kind {
        SettingKind::Vertex => "vertex",
        SettingKind::Vertices => "vertices",
        SettingKind::Count => "count",
        SettingKind::Switch => "switch",
    }
}

impl Game {
    /// The game with the `options` that are given: names of vertices, counts and switches.
    pub fn rules(&self, options: &Bound<PyDict>) -> PyResult<Rules> {
        let mut settings = Settings::default();
        for setting in self.0.settings {
            let Some(option) = options.get_item(setting.name)? else {
                continue;
            };
            let given = match setting.kind {
                SettingKind::Vertex => Given::Names(vec![option.extract()?]),
                SettingKind::Vertices => Given::Names(option.extract()?),
                SettingKind::Count => Given::Count(option.extract()?),
                SettingKind::Switch if option.is_truthy()? => Given::On,
                SettingKind::Switch => continue,
            };
            settings.give(setting, given);
        }
        Rules::new(self.0, settings).map_err(exception)
    }
}
