//! With no LCC agents, an ACL's movers are everyone whom it has heard of, and they make the acts that its rules allow.

use api::Gap;
use layer::{Movers, Reaction};
use model::{Actor, Flow, Model, Note, Offer};

use super::AclLayer;
use crate::Step;

impl Movers for AclLayer {
    fn movers(&self) -> usize {
        self.state.agent_count()
    }

    /// Keeping or breaking a commitment is no speech act, and is left to a script or a person.
    fn moves(&self, mover: usize, visit: &mut dyn FnMut(Offer<Reaction>)) -> Option<(Gap, Note)> {
        self.rules.acl.offers(&self.state, Actor::Agent(mover), &mut |_, offer: Offer<Step>| {
            if !matches!(&offer, Offer::Ready(step) if step.is_deed()) {
                visit(offer.and_then(|step| Ok(self.reaction(step))));
            }
            Flow::More
        });
        None
    }

    fn stalled(&self) -> Vec<Note> {
        self.rules.acl.specification.stalled(&self.state)
    }
}
