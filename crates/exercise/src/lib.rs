//! Exercises: a text with checks, and the marking of an answer against them. `docs/exercises.md` gives the form.

mod check;
mod marking;
mod sheet;

use api::marking::{CheckView, ExerciseError, SheetView};
use api::{Exercise, File, FileKind, meant_name};

pub use check::Check;
pub use marking::{Marking, marks_csv};
pub use sheet::Sheet;

/// The project with each of these files in place of the one of its name, or else added.
pub fn overlay(project: &[File], files: &[File]) -> Vec<File> {
    let mut project = project.to_vec();
    for file in files {
        match project
            .iter_mut()
            .find(|own| meant_name(&own.name).to_lowercase() == meant_name(&file.name).to_lowercase())
        {
            Some(own) => own.text.clone_from(&file.text),
            None => project.push(file.clone()),
        }
    }
    project
}

impl Sheet {
    /// Refuses one that has a flaw.
    pub fn sound(exercise: &Exercise) -> Result<Sheet, ExerciseError> {
        let sheet = Sheet::read(&exercise.text, &exercise.starter);
        match sheet.flaws.first() {
            Some(flaw) => Err(ExerciseError::Flawed(flaw.clone())),
            None => Ok(sheet),
        }
    }

    pub fn into_view(self) -> SheetView {
        let Sheet { title, text, task, hints, solution, checks, flaws, .. } = self;
        let checks = checks.into_iter().map(|Check { title, source, .. }| CheckView { title, source }).collect();
        SheetView { title, text, task, hints, solution, checks, flaws }
    }

    /// The project as the solution leaves it, if there is one.
    pub fn solved(&self) -> Option<Vec<File>> {
        let solution = self.solution.as_ref().filter(|solution| !solution.files.is_empty())?;
        Some(overlay(&self.starter, &solution.files))
    }

    /// The project that one file makes: the starter, with it in place of the file that it can only be meant for.
    pub fn around(&self, file: File) -> Result<Vec<File>, ExerciseError> {
        let is_kept = |own: &&File| self.checks.iter().any(|check| check.files.contains(own));
        let alike =
            Vec::from_iter(self.starter.iter().filter(|own| FileKind::of(&own.name) == FileKind::of(&file.name)));
        let free = Vec::from_iter(alike.iter().copied().filter(|own| !is_kept(own)));
        let name = match (alike.iter().find(|own| meant_name(&own.name) == meant_name(&file.name)), &free[..]) {
            (Some(_), _) | (None, []) => file.name,
            (None, [only]) => only.name.clone(),
            (None, several) => {
                return Err(ExerciseError::Ambiguous(several.iter().map(|it| it.name.clone()).collect()));
            }
        };
        Ok(overlay(&self.starter, &[File { name, text: file.text }]))
    }
}
