//! What goes with a message besides its roles: its conversation, and the common knowledge that its sender has.

use std::rc::Rc;

use logic::{Bindings, Facts, Term};

use super::Turn;
use super::advance::Attempt;
use crate::run::agent::StepError;
use crate::run::expectation::UNNAMED_CONVERSATION;
use crate::run::mail::{Context, Envelope, FIRST_CONVERSATION};
use crate::run::scope::Scope;

/// What an agent has from an envelope, while it tries to take the message.
#[derive(Clone)]
pub(super) struct Heard {
    pub(super) facts: Facts,
    pub(super) changes: Vec<logic::Change>,
    pub(super) conversation: Term,
}

impl Turn<'_> {
    /// Under an institution, what follows `in` is an instance, and no conversation.
    #[cold]
    pub(super) fn context(
        &self,
        attempt: &Attempt,
        scope: &Scope,
        bindings: &mut Bindings,
    ) -> Result<Option<Rc<Context>>, StepError> {
        let is_governed = self.agent.outside.is_some_and(|outside| outside.governs());
        let written = attempt.node.exchange().and_then(|it| it.instance.as_ref()).filter(|_| !is_governed);
        let live = bindings.instantiate(written.unwrap_or(&FIRST_CONVERSATION), &mut scope.clone())?;
        let conversation = bindings.resolve(&live)?;
        if conversation.is_variable() && self.agent.expectation().is_some_and(|it| it.names_conversations) {
            return Ok(Context::new(Term::atom(UNNAMED_CONVERSATION), attempt.learning.facts.common().collect()));
        } else if !conversation.is_ground() {
            return Err(StepError::Other(format!(
                "the conversation `{conversation}` has no value yet. Take one with a receive's `in`, or make one with `new_conversation`"
            )));
        }
        Ok(Context::new(conversation, attempt.learning.facts.common().collect()))
    }

    #[cold]
    pub(super) fn hear(&self, envelope: &Envelope) -> Box<Heard> {
        let (mut facts, conversation) = (self.local().facts.clone(), envelope.conversation());
        if self.invitation.is_some() {
            facts.join(&conversation);
        }
        let news = envelope.common().iter().filter(|fact| facts.add_common(fact));
        let changes = news.cloned().map(logic::Change::Learned).collect();
        Heard { facts, changes, conversation }.into()
    }
}
