//! How an exercise bears on the project and its run.

use std::rc::Rc;

use api::marking::{Mark, Trial};

use super::Playground;
use crate::analysis::Status;

impl Playground {
    pub fn is_marking_current(&self) -> bool {
        let marking = self.coursework.as_ref().and_then(|coursework| coursework.marking.as_ref());
        marking.is_some_and(|(_, attempt)| attempt.project_of(|files| self.project.has_files(files)).is_some())
    }

    /// Shows the first run that fails, unless the person has moved on.
    pub fn take_marks(&mut self, marks: Rc<[Mark]>) {
        let first = marks
            .iter()
            .position(|mark| mark.failure.as_ref().is_some_and(|it| it.trial.is_some() || it.place.is_some()));
        if let Some((_, attempt)) = self.coursework.as_mut().and_then(|coursework| coursework.marking.as_mut()) {
            attempt.status = Status::Done(marks);
        }
        if self.is_marking_current() {
            self.show_trial(first);
        }
    }

    /// Shows a check's failing run, and lights where that goes wrong. With no check, it goes back to the project's own run.
    pub fn show_trial(&mut self, check: Option<usize>) {
        if self.room.is_some() {
            return;
        }
        self.log = None;
        let failure = check.and_then(|check| self.coursework.as_ref()?.marks().get(check)?.failure.clone());
        let (trial, place) = failure.map(|failure| (failure.trial, failure.place)).unwrap_or_default();
        self.coursework.iter_mut().for_each(|it| it.trial = check.filter(|_| trial.is_some()));
        match trial {
            Some(Trial { files, replay }) => self.borrow_run(files, replay),
            None => self.return_to_own_run(),
        }
        if let Some(place) = place {
            self.chosen_span = Some(place.span);
            self.reveal(place.span, false);
        }
    }

    /// The mark whose run is on screen.
    pub fn trial(&self) -> Option<&Mark> {
        let coursework = self.coursework.as_ref()?;
        coursework.marks().get(coursework.trial?)
    }

    /// Only an author can. With no text, the project is an exercise no more.
    pub(super) fn write_exercise(&mut self, text: Option<String>) {
        self.show_trial(None);
        let Some(coursework) = self.coursework.as_mut().filter(|it| it.exercise.is_being_written()) else { return };
        self.edit_count += 1;
        match text {
            Some(text) => (Rc::make_mut(&mut coursework.exercise).text, coursework.marking) = (text, None),
            None => self.coursework = None,
        }
    }
}
