//! With no LCC agents, an ACL's movers are everyone whom it has heard of, and they make the acts that its rules allow.

use api::Gap;
use layer::{Movers, Reaction};
use model::{Note, Offer};

use super::AclLayer;
use crate::run::contents::Contents;

impl Movers for AclLayer {
    fn movers(&self) -> usize {
        self.state.agent_count()
    }

    /// Keeping or breaking a commitment is no speech act, and is left to a script or a person.
    fn moves(&self, mover: usize, visit: &mut dyn FnMut(Offer<Reaction>)) -> Option<(Gap, Note)> {
        let mut gap = None;
        for offer in self.rules.acl.specification.acts_of(&self.state, mover, Contents::Each) {
            match offer {
                Offer::Ready(step) if step.is_deed() => {}
                Offer::Blocked(note) => gap = Some((Gap::Choices, *note)),
                offer => visit(offer.and_then(|step| Ok(self.reaction(step)))),
            }
        }
        gap
    }

    fn stalled(&self) -> Vec<Note> {
        self.rules.acl.specification.stalled(&self.state)
    }
}
