//! What a race with weights looks like: on each vertex, the cost from there to the goal.

use super::position::Traveller;
use crate::answer::{Depict, Goals, Mark, Piece, Scene, Tone, brief_weight};
use crate::error::Result;
use crate::kernels::Label;
use crate::limits::Limits;

const LEGEND: &[(Tone, &str)] = &[
    (Tone::Won, "the least cost from here to the goal"),
    (Tone::Drawn, "no route to the goal"),
];

impl Traveller<'_> {
    fn mark(&self, label: Label) -> Mark {
        match label.total(self.race.is_real) {
            Ok(Some(cost)) => Mark::new(Tone::Won, format!("{} to go", brief_weight(cost))),
            Ok(None) => Mark::bare(Tone::Drawn),
            Err(_) => Mark::new(Tone::Won, "too much"),
        }
    }

    fn with_goal<'s>(&'s self, mut scene: Scene<'s>) -> Scene<'s> {
        scene.goals = Goals {
            vertices: std::slice::from_ref(&self.race.goal),
            name: "goal",
        };
        scene
    }
}

impl Depict for Traveller<'_> {
    fn scene(&self, _: &Limits) -> Result<Scene<'_>> {
        let labels = self.race.all_labels()?;
        Ok(self.with_goal(Scene::new(|vertex| self.mark(labels[vertex]), LEGEND)))
    }

    fn bare_scene(&self, _: &Limits) -> Result<Scene<'_>> {
        Ok(self.with_goal(Scene::blank()))
    }

    fn question(&self) -> String {
        "Can Lala reach the goal, and at how little cost?".into()
    }

    fn pieces(&self) -> Vec<Piece> {
        vec![Piece::new(self.vertex, "Lala")]
    }
}
