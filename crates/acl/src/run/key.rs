//! A canonical form of a social state, which leaves out whatever neither the future nor the goals that are `asked` can tell.

use logic::{Term, resembles};

use crate::read::ast::Specification;
use crate::read::value::Value;
use crate::run::state::{Conversation, Made, Relation, State};

impl Specification {
    pub(crate) fn key(&self, state: &State, asked: &[Term]) -> String {
        let mut lines = Vec::from_iter(state.persistent.by_key().map(|(key, _)| key.to_string()));
        lines.push(self.offences_key(state, asked));
        lines.extend(
            state.conversations.by_key().map(|(id, it)| format!("conversation {id} {}", it.key(asked, state.time))),
        );
        lines.join("\n")
    }

    pub(crate) fn evicts(&self) -> bool {
        self.sentinel.is_some_and(|sentinel| sentinel.evicts.is_some())
    }

    pub(crate) fn offences_key(&self, state: &State, asked: &[Term]) -> String {
        if self.reads_reputation {
            let counts = state
                .reputations
                .by_key()
                .map(|(agent, it)| (agent, layer::REPUTATION_COUNTS.map(|measure| it.count(measure))));
            return counts.map(|(agent, counts)| format!("{agent} has {counts:?}\n")).collect();
        }
        let most = if self.evicts() { u32::MAX } else { asks(asked, "violator", [Term::Anonymous]).into() };
        let offences = state.reputations.by_key().map(|(agent, it)| (agent, it.offences().min(most)));
        offences.filter(|(_, count)| *count > 0).map(|(agent, count)| format!("{agent} offended {count}\n")).collect()
    }
}

/// Whether some goal that is asked could be this one.
pub(crate) fn asks<const N: usize>(asked: &[Term], name: &str, arguments: [Term; N]) -> bool {
    let goal = Term::named(name, arguments);
    asked.iter().any(|it| resembles(it, &goal))
}

impl Conversation {
    /// If so, any further act in it is a violation, whatever it holds.
    pub(crate) fn has_ended(&self) -> bool {
        self.is_over() && self.protocol().is_some()
    }

    /// Deadlines are counted from `now`.
    pub(crate) fn key(&self, asked: &[Term], now: u64) -> String {
        let has_ended = self.has_ended();
        let is_kept =
            |name: &str| !has_ended || asks(asked, "variable", [Term::Anonymous, Term::atom(name), Term::Anonymous]);
        let variables = self.variables.by_key().filter(|(name, _)| is_kept(name));
        let variables = variables.map(|(name, made)| format!("#{name}={}", made.value.key()));
        let sees_stages = self.pledges.len() > 0 && asks(asked, "commitment", [const { Term::Anonymous }; 5]);
        let pledges = self.pledges.by_key().filter(|(_, made)| sees_stages || made.value.is_live());
        let mut shown =
            Vec::from_iter(variables.chain(pledges.map(|(key, made)| format!("{key} {}", made.value.standing(now)))));
        shown.extend(self.parent.iter().map(|(parent, _)| format!("inside {parent}")));
        shown.extend(self.child.iter().map(|child| format!("waits for {child}")));
        if !has_ended || asks(asked, "expressed", [Term::Anonymous, Term::Anonymous]) {
            shown.extend(self.propositions.by_key().map(|(key, _)| format!("holds {key}")));
        }
        if has_ended {
            return [vec!["has ended".into()], shown].concat().join("\n");
        }
        let last = self.last_compliant.iter().flat_map(|act| [&act.sender, &act.receivers, &act.content]);
        let mut lines = vec![format!("after {}", Vec::from_iter(last.map(|value| &**value.key())).join(" "))];
        lines.extend(shown);
        lines.extend(self.said.by_key().map(|(key, _)| format!("said {key}")));
        let relation = |(key, made): (&std::rc::Rc<str>, &Made<Relation>)| match made
            .value
            .deadline
            .as_ref()
            .and_then(Value::as_number)
        {
            Some(due) => format!(
                "{} in {}",
                Relation { deadline: None, ..made.value.clone() }.key(),
                due.saturating_sub(now.into()).normalize()
            ),
            None => key.to_string(),
        };
        lines.extend(syntax::order::distinct(self.contingent.by_key().map(relation)));
        lines.join("\n")
    }
}
