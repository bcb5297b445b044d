//! What can be shown of one agent in a social state.

use syntax::Span;

use crate::ast::Force;
use crate::state::State;

/// Something that an agent may or must do.
pub struct Duty {
    pub strength: Strength,
    /// The performative, or for a commitment the whole action.
    pub brief: String,
    pub text: String,
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Permitted,
    Obliged,
    Committed,
}

impl State {
    pub fn time(&self) -> u64 {
        self.time
    }

    pub fn conversations(&self) -> Vec<String> {
        self.conversations.in_order().map(|(id, _)| id.to_string()).collect()
    }

    pub fn latest_conversation(&self) -> Option<&str> {
        self.latest.as_deref()
    }

    /// The variables of the latest conversation that hold this agent. They are the paper's roles.
    pub fn roles(&self, agent: &str) -> Vec<String> {
        let conversation = self.latest.as_ref().and_then(|id| self.conversations.get(id));
        let variables = conversation.into_iter().flat_map(|conversation| conversation.variables.in_order());
        let held = variables.filter(|(_, made)| made.value.members().iter().any(|member| **member.key() == *agent));
        held.map(|(name, _)| name.to_string()).collect()
    }

    pub fn duties(&self, agent: &str) -> Vec<Duty> {
        let mut duties = Vec::new();
        for (id, conversation) in self.conversations.in_order() {
            let place = if self.conversations.len() > 1 { format!(" in {id}") } else { String::new() };
            for (_, made) in conversation.contingent.in_order().filter(|(_, made)| **made.value.holder.key() == *agent)
            {
                let relation = &made.value;
                let strength = if relation.force == Force::Obliged { Strength::Obliged } else { Strength::Permitted };
                let (brief, text) = (format!("{}{place}", relation.performative), format!("{}{place}", relation.act()));
                duties.push(Duty { strength, brief, text, span: made.by });
            }
        }
        for (_, made) in self.persistent.in_order() {
            if made.value.holder.members().iter().any(|member| **member.key() == *agent) {
                let text = made.value.action.to_string();
                duties.push(Duty { strength: Strength::Committed, brief: text.clone(), text, span: made.by });
            }
        }
        duties
    }
}
