//! The first move of an LCC agent that was refused, and the first that a layer found fault with. A run may well complete
//! in spite of them, so its ending tells of both.

use std::rc::Rc;

use model::Note;

use super::Step;

#[derive(Clone, Default)]
pub(super) struct Caught {
    steps: usize,
    refusal: Option<Rc<Note>>,
    complaint: Option<Rc<Note>>,
}

impl Caught {
    /// `program` is the LCC agent that made the step, if one did.
    pub(super) fn observe(&mut self, step: &Step, program: Option<usize>) {
        self.steps += 1;
        let Some(private) = &step.private else { return };
        let (refusal, complaint) =
            (private.passed_over().map(|why| ("Refused", why)), step.layer_steps().find_map(|it| it.complaint()));
        for (first, found) in [(&mut self.refusal, refusal), (&mut self.complaint, complaint)] {
            if let (None, Some((finding, why))) = (&first, found) {
                *first = Some(Note::new(format!("{finding} at step {}: {why}", self.steps)).about(program).into());
            }
        }
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = Note> {
        [&self.refusal, &self.complaint].into_iter().flatten().map(|note| Note::clone(note))
    }
}
