//! The first misdeed of LCC's agents that each other layer caught. A run may well complete in spite of it.

use std::rc::Rc;

use model::Note;

use super::Step;

#[derive(Clone, Default)]
pub(super) struct Caught {
    steps: usize,
    by_institution: Option<Rc<Note>>,
    by_acl: Option<Rc<Note>>,
}

impl Caught {
    /// `program` is the LCC agent that made the step, if one did.
    pub(super) fn observe(&mut self, step: &Step, program: Option<usize>) {
        self.steps += 1;
        let Some(private) = &step.private else { return };
        let violation = step.change.act.as_ref().and_then(acl::Step::violation);
        for (first, finding, why) in [
            (&mut self.by_institution, "Refused", private.passed_over()),
            (&mut self.by_acl, "The ACL found a violation", violation),
        ] {
            if let (None, Some(why)) = (&first, why) {
                let text = format!("{finding} at step {}: {why}", self.steps);
                *first = Some(Note::new(text).about(program).into());
            }
        }
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = Note> {
        [&self.by_institution, &self.by_acl].into_iter().flatten().map(|note| Note::clone(note))
    }
}
