//! An ACL that is held against a log.

use layer::{Audited, LoggedAct, Obligation, Reaction, Sayable};
use model::{Model, Note, Refusal};
use rust_decimal::prelude::ToPrimitive;

use super::{AclLayer, translate};
use crate::read::ast::Force;
use crate::read::value::Value;

impl AclLayer {
    /// Where an act may belong if its log does not say: wherever its speaker has a turn, or in a new one if it names a protocol.
    fn conversations_for(&self, act: &LoggedAct, content: &str) -> Vec<String> {
        let (specification, state) = (&self.rules.acl.specification, &self.state);
        let ranks = state.agents.rank(&act.said.speaker).into_iter();
        let turns = ranks
            .flat_map(|rank| specification.turns_to_speak(state, rank))
            .map(|(act, ..)| act.conversation.to_string());
        let opens = state.conversations.len() > 0 && content.replace(' ', "").contains("protocol=");
        syntax::order::distinct(turns.chain(opens.then(|| (state.conversations.len() + 1).to_string())))
    }
}

impl Audited for AclLayer {
    fn hear_logged(&self, act: &LoggedAct) -> Result<Vec<Reaction>, Note> {
        let mut chosen = translate::act(&act.said);
        if let Some((performative, content)) = act.text.as_deref().and_then(as_in_a_script) {
            (chosen.path, chosen.terms[1], chosen.terms[2]) =
                (performative.into(), performative.into(), content.into());
        }
        let conversations =
            if act.has_conversation { Vec::new() } else { self.conversations_for(act, &chosen.terms[2]) };
        let others = conversations.into_iter().filter(|it| *it != chosen.terms[3]).filter_map(|conversation| {
            let mut moved = chosen.clone();
            moved.terms[3] = conversation;
            self.rules.acl.resolve(&self.state, &moved).ok()
        });
        // A refusal has lost its place, and whether it is one of the engine's limits.
        let located = |refusal: Refusal| self.apply(&chosen).err().unwrap_or(refusal.into());
        let first = self.rules.acl.resolve(&self.state, &chosen).map_err(located)?;
        Ok([first].into_iter().chain(others).map(|step| self.reaction(step)).collect())
    }

    fn uses_time(&self) -> bool {
        self.rules.acl.reads_time()
    }

    fn vacuity(&self) -> Option<Note> {
        let is_free = self.state.conversations.by_key().all(|(_, it)| it.protocol().is_none());
        let (name, _) = *self.rules.acl.protocols().first().filter(|_| is_free)?;
        Some(Note::new(format!(
            "No act names a protocol, so every act complies. An opening act needs content such as `{{protocol={name}}}`."
        )))
    }

    fn sayable(&self, agent: &str) -> Vec<Sayable> {
        let (specification, state) = (&self.rules.acl.specification, &self.state);
        let turns = state.agents.rank(agent).into_iter().flat_map(|rank| specification.turns_to_speak(state, rank));
        let sayable = turns.map(|(act, _, span)| {
            let content = if act.content.is_null() { String::new() } else { format!("({})", act.content) };
            let place = (state.conversations.len() > 1).then(|| format!(" in conversation {}", act.conversation));
            let to = model::list(act.receivers.members().iter().map(|it| &**it.key())) + &place.unwrap_or_default();
            Sayable { message: format!("{}{content}", act.performative), to, span }
        });
        sayable.collect()
    }

    fn obligations(&self) -> Vec<Obligation> {
        let relations = self.state.conversations.in_order().flat_map(|(_, it)| it.contingent.in_order());
        let contingent = relations.filter(|(_, it)| it.value.force == Force::Obliged).map(|(_, it)| Obligation {
            debtor: it.value.holder.key().to_string(),
            sentence: format!("{} is still obliged to `{}`.", it.value.holder, it.value.act()),
            last_time: it.value.deadline.as_ref().and_then(Value::as_number).and_then(|time| time.to_u64()),
            span: it.by,
        });
        let persistent = self.state.persistent.in_order().map(|(_, it)| Obligation {
            debtor: it.value.holder.key().to_string(),
            sentence: format!("{} is committed to `{}`.", it.value.holder, it.value.action),
            last_time: None,
            span: it.by,
        });
        contingent.chain(persistent).collect()
    }

    fn unfinished(&self) -> Vec<Note> {
        self.rules.acl.specification.unfinished(&self.state)
    }
}

/// The performative and the content of `announce {price=43}` or `announce({price=43})`, neither of which is a term.
fn as_in_a_script(text: &str) -> Option<(&str, &str)> {
    let (performative, rest) = text.trim().split_at(text.trim().find([' ', '(', '{'])?);
    match rest.trim_start().strip_prefix('(').and_then(|it| it.strip_suffix(')')).map(str::trim) {
        Some(inner) if inner.starts_with('{') && inner.ends_with('}') => Some((performative, inner)),
        Some(inner) => inner.contains('{').then_some((performative, text)),
        None => Some((performative, rest.trim_start())),
    }
}
