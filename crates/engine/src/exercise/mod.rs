//! Exercises: a text with checks, and the marking of an answer against them. `docs/exercises.md` gives the form.

mod check;
mod marking;
mod sheet;

pub use check::Check;
pub use marking::{Failure, Mark, Marking, Trial, marks_csv};
pub use sheet::{Flaw, Sheet, Solution};

use crate::file::meant_name;
use crate::share::Exercise;
use crate::{File, FileKind};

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
    pub fn sound(exercise: &Exercise) -> Result<Sheet, String> {
        let sheet = Sheet::read(&exercise.text, &exercise.starter);
        match sheet.flaws.first() {
            Some(Flaw { line, message }) => Err(format!("{}:{line}: {message}", Exercise::FILE_NAME)),
            None => Ok(sheet),
        }
    }

    /// The project as the solution leaves it, if there is one.
    pub fn solved(&self) -> Option<Vec<File>> {
        let solution = self.solution.as_ref().filter(|solution| !solution.files.is_empty())?;
        Some(overlay(&self.starter, &solution.files))
    }

    /// The project that one file makes: the starter, with it in place of the file that it can only be meant for.
    pub fn around(&self, file: File) -> Result<Vec<File>, String> {
        let is_kept = |own: &&File| self.checks.iter().any(|check| check.files.contains(own));
        let alike =
            Vec::from_iter(self.starter.iter().filter(|own| FileKind::of(&own.name) == FileKind::of(&file.name)));
        let free = Vec::from_iter(alike.iter().copied().filter(|own| !is_kept(own)));
        let name = match (alike.iter().find(|own| meant_name(&own.name) == meant_name(&file.name)), &free[..]) {
            (Some(_), _) | (None, []) => file.name,
            (None, [only]) => only.name.clone(),
            (None, several) => {
                let names = model::list(several.iter().map(|own| &*own.name));
                return Err(format!("It could stand for any of {names}. Put it in a folder, under its own name."));
            }
        };
        Ok(overlay(&self.starter, &[File { name, text: file.text }]))
    }
}
