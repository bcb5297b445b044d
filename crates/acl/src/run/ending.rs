//! Whether a social state in which no act is left is a proper end.

use model::{Note, Offer};

use crate::State;
use crate::read::ast::{Force, Specification, Statement, StatementKind};
use crate::run::state::Conversation;

const MOST_TOLD: usize = 8;

impl Specification {
    /// Whether anyone is obliged or permitted to make an act.
    pub(crate) fn has_acts(&self, state: &State) -> bool {
        let mut offers =
            (0..state.agents.len()).flat_map(|agent| self.acts_of(state, agent, crate::run::contents::Contents::Each));
        offers.any(|offer| !matches!(offer, Offer::Ready(step) if step.is_deed()))
    }

    /// The conversations that must not stop where they are. One that a violation has halted is `no_violation`'s to report.
    pub(crate) fn stalled(&self, state: &State) -> Vec<Note> {
        let stalled = state.conversations.in_order().filter_map(|(id, conversation)| {
            let protocol = conversation.protocol().filter(|_| !conversation.is_terminated())?;
            let child = conversation.child.as_ref().and_then(|child| state.conversations.get(child));
            let end = self.terminate_in(protocol).map(|statement| statement.span);
            let text = match end {
                _ if self.is_halted(state, conversation) => return None,
                _ if child.is_some_and(|child| self.is_halted(state, child)) => return None,
                _ if child.is_some() => {
                    format!("Conversation {id} waits for a sub-conversation that cannot terminate.")
                }
                Some(_) => format!("Conversation {id} has not reached `terminate`, and nobody has an act left in it."),
                None if owes_an_act(conversation) => {
                    format!("An act is owed in conversation {id}, and nobody can make it.")
                }
                None => return None,
            };
            Some(Note::new(text).at(end))
        });
        stalled.take(MOST_TOLD).collect()
    }

    /// The conversations that must go on, whether or not anyone has an act left in them.
    pub(crate) fn unfinished(&self, state: &State) -> Vec<Note> {
        let open = state.conversations.in_order().filter(|(_, it)| !it.is_over());
        let unfinished = open.filter_map(|(id, conversation)| match self.terminate_in(conversation.protocol()?) {
            _ if owes_an_act(conversation) => Some(Note::new(format!("An act is owed in conversation {id}."))),
            end => Some(Note::new(format!("Conversation {id} has not reached `terminate`.")).at(end?.span)),
        });
        unfinished.take(MOST_TOLD).collect()
    }

    /// A `terminate` that a conversation under this protocol could come to.
    fn terminate_in(&self, protocol: &str) -> Option<&Statement> {
        let own = self.protocols.iter().filter(|((name, _), _)| name == protocol);
        let blocks = own.flat_map(|((_, act), block)| [Some(block), self.speech_acts.get(act)]).flatten();
        let mut statements = blocks.chain(self.constraints.values()).flatten().flat_map(Statement::with_inner);
        statements.find(|statement| matches!(statement.kind, StatementKind::Terminate))
    }
}

fn owes_an_act(conversation: &Conversation) -> bool {
    conversation.contingent.by_key().any(|(_, made)| made.value.force == Force::Obliged)
}
