//! One layer's offers, as offers of the whole.

use model::{Flow, Note, Offer, Question, Visitor};

use super::Step;

/// Shows one layer's offers to a visitor of the whole.
pub(super) struct Relay<'a, V, F> {
    pub(super) visitor: &'a mut V,
    pub(super) agent: Option<usize>,
    pub(super) lift: F,
}

impl<Inner, V: Visitor<Step>, F: Fn(Inner) -> Result<Step, Note>> Visitor<Inner> for Relay<'_, V, F> {
    fn visit(&mut self, group: usize, offer: Offer<Inner>) -> Flow {
        let agent = self.agent;
        let lifted = match offer {
            Offer::Ready(step) => (self.lift)(step).map(Offer::Ready),
            Offer::Question(question) => {
                let Question { note, fields, denial } = *question;
                (self.lift)(denial).map(|denial| Offer::Question(Question { note, fields, denial }.into()))
            }
            Offer::Fault(note) => Ok(Offer::Fault(note)),
            Offer::Blocked(note) => Ok(Offer::Blocked(Note { agent, ..*note }.into())),
        };
        self.visitor.visit(group, lifted.unwrap_or_else(|note| Offer::Fault(note.about(agent).into())))
    }

    fn wants_reasons(&self) -> bool {
        self.visitor.wants_reasons()
    }
}

/// A step that is refused is offered as a fault of no agent's.
pub(super) fn offer_of(step: Result<Step, Note>) -> Offer<Step> {
    step.map_or_else(|note| Offer::Fault(note.about(None).into()), Offer::Ready)
}
