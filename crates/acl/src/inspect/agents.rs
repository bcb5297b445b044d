//! What can be shown of a social state, beside its table.

use model::Note;
use syntax::{Span, abbreviate};

use super::words::Teller;
use crate::read::ast::Force;
use crate::read::value::Value;
use crate::run::state::{Made, State};

/// Something that an agent may or must do.
pub(crate) struct Duty {
    pub strength: Strength,
    /// The performative, or for a commitment the whole action.
    pub brief: String,
    /// The names of the acts that would meet it.
    pub acts: Vec<String>,
    pub text: String,
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    Permitted,
    Obliged,
    Committed,
    /// By a `commit`. Once that is detached, there is an obligation too.
    Pledged,
}

impl State {
    pub fn time(&self) -> u64 {
        self.time
    }

    pub fn agent_count(&self) -> usize {
        self.agents.len()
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

    pub(crate) fn is_committed(&self, agent: &Value, performative: &Value) -> bool {
        let is_named = |action: &Value| action.shown().split('(').next() == Some(performative.shown());
        self.persistent
            .by_key()
            .any(|(_, made)| made.value.holder.members().contains(agent) && is_named(&made.value.action))
    }

    /// What someone should know of a run that ends here.
    pub fn loose_ends(&self) -> Vec<Note> {
        const MOST_OBLIGATIONS: usize = 8;
        let violations = match self.violations {
            0 => None,
            1 => Some("There was one violation.".into()),
            count => Some(format!("There were {count} violations.")),
        };
        let relations = self.conversations.in_order().flat_map(|(_, conversation)| conversation.contingent.in_order());
        let unmet = relations.map(|(_, made)| made).filter(|made| made.value.force == Force::Obliged).map(|made| {
            Note::new(format!(
                "{} is still obliged to `{}`.",
                made.value.holder,
                abbreviate(made.value.act().to_string(), 160)
            ))
            .about(self.agents.rank(made.value.holder.key()))
            .at(made.by)
        });
        let violations = violations.map(Note::new);
        let usurped = self.usurpers.in_order().map(|(name, Made { value: sender, by })| {
            Note::new(format!(
                "Warning: the content of an act by {sender} set `{name}`, which the protocol assigns with `:=`."
            ))
            .about(self.agents.rank(sender.key()))
            .at(*by)
        });
        violations.into_iter().chain(unmet.take(MOST_OBLIGATIONS)).chain(usurped.take(MOST_OBLIGATIONS)).collect()
    }

    pub(crate) fn duties(&self, agent: &str, teller: Option<Teller>) -> Vec<Duty> {
        let mut duties = Vec::new();
        for (id, conversation) in self.conversations.in_order() {
            let place = if self.conversations.len() > 1 { format!(" (conversation {id})") } else { String::new() };
            for (_, made) in conversation.contingent.in_order().filter(|(_, made)| **made.value.holder.key() == *agent)
            {
                let relation = &made.value;
                let strength = if relation.force == Force::Obliged { Strength::Obliged } else { Strength::Permitted };
                let (brief, text) = (
                    format!(
                        "{}{place}",
                        Vec::from_iter(relation.ways.iter().map(|way| &*way.performative)).join(" or ")
                    ),
                    format!("{}{place}", relation.act()),
                );
                let acts = relation.ways.iter().map(|way| way.performative.to_string()).collect();
                duties.push(Duty { strength, brief, acts, text, span: made.by });
            }
            let pledges = conversation.pledges.in_order().map(|(_, made)| made);
            for Made { value, by } in pledges.filter(|it| it.value.is_live() && **it.value.debtor.key() == *agent) {
                let (brief, text) = (value.consequence.0.to_string(), format!("{value}{place}"));
                let acts = brief.split('(').take(1).map(String::from).collect();
                let brief = teller.map_or(brief, |it| it.promised(&value.consequence).replace('`', ""));
                duties.push(Duty { strength: Strength::Pledged, brief, acts, text, span: *by });
            }
        }
        for (_, made) in self.persistent.in_order() {
            if made.value.holder.members().iter().any(|member| **member.key() == *agent) {
                let text = made.value.action.to_string();
                duties.push(Duty {
                    strength: Strength::Committed,
                    brief: teller.map_or(text.clone(), |it| it.clause(&made.value.action).replace('`', "")),
                    acts: text.split('(').take(1).map(String::from).collect(),
                    text,
                    span: made.by,
                });
            }
        }
        duties
    }
}
