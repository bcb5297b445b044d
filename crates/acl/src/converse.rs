//! The converse function: who may or must speak next, and whether an act complies.

use syntax::Span;

use crate::ast::{Condition, Specification, Statement, StatementKind};
use crate::evaluate::{Evaluator, Failure};
use crate::input::Act;
use crate::state::{Conversation, Ledger, Made, Relation, State};

/// What a protocol's rules come to in one conversation.
#[derive(Default)]
pub(crate) struct Ruling<'a> {
    pub(crate) relations: Ledger<Made<Relation>>,
    /// The performatives that may open a conversation.
    pub(crate) openers: Vec<(&'a str, Span)>,
    /// Rules that did not apply, with the condition that failed and its text.
    pub(crate) idle: Vec<(&'a Statement, &'a Condition, &'a str)>,
}

pub(crate) enum Compliance {
    /// With the rule that allows the act, if one is needed.
    Complies(Option<Span>),
    Violation(String),
}

impl Specification {
    pub(crate) fn ruling(
        &self,
        protocol: Option<&str>,
        state: &State,
        conversation: &Conversation,
    ) -> Result<Ruling<'_>, Failure> {
        let evaluator = Evaluator::new(state, conversation, conversation.last_compliant.as_ref());
        let rules = protocol.and_then(|protocol| self.converse.get(protocol)).filter(|_| !conversation.is_terminated());
        let mut ruling = Ruling::default();
        rules.into_iter().flatten().try_for_each(|rule| ruling.apply(rule, rule.span, evaluator))?;
        Ok(ruling)
    }

    pub(crate) fn compliance(
        &self,
        act: &Act,
        state: &State,
        conversation: &Conversation,
    ) -> Result<Compliance, Failure> {
        let Act { sender, receivers, performative, .. } = act;
        let held: Vec<_> = conversation
            .contingent
            .in_order()
            .map(|(_, made)| made)
            .filter(|made| made.value.holder == *sender)
            .collect();
        let is_named = |relation: &Relation| relation.performative == performative.shown();
        if let Some(made) = held.iter().find(|made| is_named(&made.value) && made.value.receivers == *receivers) {
            return Ok(Compliance::Complies(made.by));
        }
        Ok(Compliance::Violation(match (conversation.protocol(), act.protocol()) {
            (None, None) => return Ok(Compliance::Complies(None)),
            (None, Some(protocol)) if conversation.acts == 0 => {
                let openers = self.ruling(Some(protocol.key()), state, conversation)?.openers;
                match (openers.iter().find(|(name, _)| *name == performative.shown()), openers.first()) {
                    (Some((_, rule)), _) => return Ok(Compliance::Complies(Some(*rule))),
                    (None, Some((opener, _))) => format!("`{protocol}` opens with `{opener}`, not `{performative}`."),
                    (None, None) => format!("No `Initiator` rule opens a protocol named `{protocol}`."),
                }
            }
            (None, Some(protocol)) => format!("Only a conversation's first act can open `{protocol}`."),
            _ if conversation.is_terminated() => "The conversation has terminated.".into(),
            _ => match held.iter().find(|made| is_named(&made.value)) {
                Some(made) => {
                    format!("{sender} may `{performative}` to `{}`, not to `{receivers}`.", made.value.receivers)
                }
                None if state.is_committed(sender, performative) => format!(
                    "{sender} is committed to `{performative}`, but only a rule of the converse function gives a turn to say it."
                ),
                None => format!("{sender} is neither obliged nor permitted to `{performative}` now."),
            },
        }))
    }
}

impl<'a> Ruling<'a> {
    /// `whole` is the rule with the conditions in front of it.
    fn apply(&mut self, rule: &'a Statement, whole: Span, evaluator: Evaluator) -> Result<(), Failure> {
        match &rule.kind {
            StatementKind::Group(rules) => rules.iter().try_for_each(|rule| self.apply(rule, rule.span, evaluator))?,
            StatementKind::If { condition, then, .. } if evaluator.holds(condition)? => {
                self.apply(then, whole, evaluator)?
            }
            StatementKind::If { condition, written, then, otherwise } => {
                self.idle.push((then, condition, written));
                otherwise.iter().try_for_each(|rule| self.apply(rule, rule.span, evaluator))?;
            }
            StatementKind::Initiator(act) => self.openers.push((&act.performative, whole)),
            StatementKind::Contingent { force, holders, act } => {
                let audience = evaluator.value(&act.receivers)?;
                let content = act.content.as_ref().map(|content| evaluator.value(content)).transpose()?;
                for holder in evaluator.value(holders)?.members() {
                    let receivers =
                        if audience.members().contains(holder) { audience.without(holder) } else { audience.clone() };
                    let (holder, performative, content) = (holder.clone(), act.performative.clone(), content.clone());
                    let value = Relation { force: *force, holder, performative, receivers, content };
                    self.relations.keep_first(value.key(), Made { value, by: Some(whole) });
                }
            }
            _ => unreachable!("the parser keeps effects out of the converse function"),
        }
        Ok(())
    }
}
