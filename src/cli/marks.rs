//! Notes for whoever gives one game's maze to another.

use crate::answer::Given;
use crate::answer::statement::Family;
use crate::games::problems;
use crate::session::Rules;

/// A note for each mark that means something in another game's contest problem, unless the user has named it.
/// It is for a maze that has the problem's other marks too: beside an `S`, an `F` is more likely a finish.
pub fn notes_on_marks(rules: &Rules) -> Vec<(String, String)> {
    let game = rules.game.name;
    let mut notes = Vec::new();
    for (other, problem) in problems().filter(|(other, _)| other.name != game) {
        let Family::Mazes(mazes) = problem.statement.family else {
            continue;
        };
        let marks = mazes.repeated_marks.chars();
        for mark in marks.filter(|&mark| !is_named(mark, rules)) {
            let note = format!(
                "{mark} is an open cell in the game {game}; for a maze of {}, use the game {}",
                problem.title, other.name
            );
            notes.push((format!("{}{mark}", mazes.single_marks), note));
        }
    }
    notes
}

/// Whether an option is given this mark for a vertex.
fn is_named(mark: char, rules: &Rules) -> bool {
    let has_it = |setting| match rules.settings.given(setting) {
        Some(Given::Names(names)) => names.contains(&mark.into()),
        _ => false,
    };
    rules.game.settings.iter().any(has_it)
}
